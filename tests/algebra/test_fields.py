"""Fields, against Python's ints and against the laws that define the towers."""

import random
from itertools import product

import pytest
from hypothesis import given
from support import strategies
from support.curves import ALL, PAIRING, PRIME, examples, fields

import miracl_core as mc


@pytest.mark.parametrize(("name", "label"), [*product(PRIME, ["Fp"]), *product(ALL, ["Fr"])])
def test_prime_fields_agree_with_ints(name, label, backend):
    field = getattr(mc.curve(name, backend=backend), label)
    p = field.order

    @examples(3)
    @given(strategies.residues(p), strategies.residues(p))
    def check(x, y):
        a, b = field(x), field(y)
        results = [a + b, a - b, a * b, -a, a**5, y - a]
        assert [int(r) for r in results] == [n % p for n in (x + y, x - y, x * y, -x, x**5, y - x)]
        assert a.to_bytes() == x.to_bytes((p.bit_length() + 7) // 8)
        assert a.is_square() == (pow(x, p // 2, p) != p - 1)
        assert int((a * a).sqrt()) == (x if x % 2 == 0 else p - x)
        if y:
            assert int(a / b) == x * pow(y, -1, p) % p

    check()


@pytest.mark.parametrize("name", PAIRING)
def test_towers(name, needs_c):
    """The mirror tests carry these results over to the Python backend."""
    rng = random.Random(name)
    for field in fields(mc.curve(name, backend="c"))[2:]:
        a, b, c = (field.random(rng) for _ in range(3))
        assert (a + b) * c == a * c + b * c
        assert a * b * c == a * (b * c)
        assert a / b * b == a
        assert a.frobenius() == a**field.characteristic
        assert field(*a.coefficients()) == a == field.from_ints(a.to_ints())
        # An element of Fp gains a root in every extension of even degree, and in no other.
        p = field.characteristic
        squares = [n for n in range(4) if field.degree % 2 == 0 or pow(n, p // 2, p) != p - 1]
        assert [n for n in range(4) if field(n).is_square()] == squares
        # Roots of elements of a subfield are where MIRACL Core's Fp2 goes wrong.
        for root in (
            a,
            field(a.coefficients()[0]),
            field.zero,
            *(field(n).sqrt() for n in squares),
        ):
            assert (root * root).sqrt() == (-root if root.sign() else root)


def test_generators_satisfy_their_relations(backend):
    curve = mc.curve("BLS48581", backend=backend)
    i, j, s, t = (field(0, 1) for field in (curve.Fp2, curve.Fp4, curve.Fp8, curve.Fp16))
    assert (i * i, j * j, s * s, t * t, curve.Fp48(0, 1, 0) ** 3) == (-1, -(1 + i), -j, -s, t)


def test_zero_has_no_inverse(E):
    for field in fields(E):
        for divide in (
            lambda z: z.field.one / z,
            lambda z: 1 / z,
            lambda z: z**-1,
            lambda z: z / 0,
        ):
            with pytest.raises(ZeroDivisionError):
                divide(field.zero)
        assert (field.zero**0, field.zero ** (field.order - 1)) == (1, 0)


def test_huge_and_negative_exponents(E):
    assert int(E.Fp(7) ** -(2**2000)) == pow(7, -(2**2000), E.p)


def test_a_non_square_has_no_root(E):
    for a in (E.Fp(-1), E.Fp2(1, 1)):
        assert not a.is_square()
        with pytest.raises(mc.InvalidParameter, match="not a square"):
            a.sqrt()


def test_equality_and_hashing(E):
    assert E.Fp(5) == 5 == E.Fp2(5, 0) == E.Fp(5) == 5 + E.p
    assert {5, E.Fp(5 - E.p), E.Fp12(5)} == {5}
    assert hash(E.Fp2(1, 2)) == hash(E.Fp4(E.Fp2(1, 2), 0))
    assert E.Fp(5) != E.Fr(5)
    assert E.Fp(5) != mc.curve("BN254").Fp(5)
    assert E.Fp(5) != "5"
    assert E.Fp2(1, 2) == mc.curve("BLS12381", backend="python").Fp2(1, 2) != 1
    assert int(E.Fr(2**200)) == 2**200


def test_subfields_mix_and_other_fields_do_not(E):
    assert (E.Fp(3) - E.Fp2(1, 2)).to_ints() == [2, E.p - 2]
    assert (E.Fp12(6) / E.Fp2(2, 0)).field is E.Fp12
    for other in (E.Fr(1), mc.curve("BN254").Fp(1), 1.0, "1", None):
        with pytest.raises(TypeError):
            E.Fp(1) + other
    for bad in (lambda: E.Fp(E.Fp2(1, 2)), lambda: E.Fp2(1, 2, 3), E.Fp, lambda: int(E.Fp2(1, 2))):
        with pytest.raises(TypeError):
            bad()


def test_decoding_is_strict(E):
    assert E.Fp2(1, 2).to_bytes() == (2).to_bytes(48) + (1).to_bytes(48)
    assert E.Fp.from_bytes(memoryview(bytearray((E.p - 1).to_bytes(48)))) == -1
    for data in (b"", bytes(47), bytes(49), E.p.to_bytes(48), b"\xff" * 48):
        with pytest.raises(mc.InvalidEncoding):
            E.Fp.from_bytes(data)
    with pytest.raises(TypeError, match=r"bytes\.fromhex"):
        E.Fp.from_bytes("00" * 48)
    with pytest.raises(TypeError):
        E.Fp.from_bytes(48)
    with pytest.raises(mc.InvalidParameter, match="takes 2 ints, got 3"):
        E.Fp2.from_ints([1, 2, 3])


@pytest.mark.parametrize("name", ["BLS12381", "NIST521", "SECP160R1"])
def test_random_scalars_are_drawn_as_documented(name, backend):
    curve = mc.curve(name, backend=backend)
    data = random.Random(7).randbytes(-(-(curve.order.bit_length() + 128) // 8))
    assert int(curve.Fr.random(random.Random(7))) == int.from_bytes(data) % curve.order
    assert curve.G1.random(random.Random(7)) == int.from_bytes(data) * curve.G1.generator
    assert curve.Fr.random() != curve.Fr.random()


def test_a_faulty_rng_is_refused(E):
    class Short:
        def randbytes(self, n):
            return bytes(n - 1)

    with pytest.raises(mc.InvalidParameter, match="returned 47 bytes"):
        E.Fr.random(Short())
    with pytest.raises(TypeError, match="randbytes"):
        E.Fr.random(42)
