"""GF(2^m), against arithmetic bit by bit, and what ints mean there."""

import pickle
import random
from functools import reduce
from operator import xor

import pytest
from hypothesis import given
from support.curves import BINARY, IS_WIDE, examples

import miracl_core as mc
from miracl_core import big, explore, hashing, poly, testing, textbook

KOBLITZ = [name for name in BINARY if name.startswith("K")]


def remainder(n, exponents):
    for e in reversed(range(exponents[0], n.bit_length())):
        if n >> e & 1:
            n ^= sum(1 << term for term in exponents) << e - exponents[0]
    return n


def product(x, y, exponents):
    return remainder(
        reduce(xor, (x << e for e in range(y.bit_length()) if y >> e & 1), 0), exponents
    )


def conjugates(a):
    found = [a]
    while len(found) < a.field.degree:
        found.append(found[-1] * found[-1])
    return found


def check(a, b):
    field, x, y = a.field, int(a), int(b)
    assert int(a + b) == int(a - b) == x ^ y
    assert int(a * b) == product(x, y, field.polynomial)
    assert int(a * a) == int(a.frobenius()) == product(x, x, field.polynomial)
    assert (-a, a.sqrt() ** 2, a.is_square(), a.sign()) == (a, a, True, x & 1)
    assert not b or a / b * b == a
    assert a.trace() == sum(conjugates(a))
    assert a.half_trace() == sum(conjugates(a)[::2])


@pytest.mark.parametrize("name", KOBLITZ)
def test_arithmetic(name, backend):
    """A B curve has the field of its K curve."""
    elements = testing.field_elements(mc.curve(name, backend=backend).Fp)
    examples(4)(given(elements, elements)(check))()


def test_every_element_of_the_toy_field():
    field = explore.toy_curve("binary").Fp
    for x in range(field.order):
        for y in range(field.order) if IS_WIDE else (x, 0x55):
            check(field(x), field(y))


@pytest.fixture
def F(backend):
    return mc.curve("K163", backend=backend).Fp


def test_what_a_field_says_of_itself(F):
    assert (F.characteristic, F.degree, F.order, F.base) == (2, 163, 2**163, None)
    assert (F.polynomial, F.curve.Fr.polynomial) == ((163, 7, 6, 3, 0), None)
    with pytest.raises(AttributeError, match=r"no p, as it is over GF\(2\^163\)"):
        _ = F.curve.p


def test_an_int_in_a_call_gives_the_bits(F):
    a = F(0b1101)
    assert (int(a), a.to_ints(), bytes(a)) == (13, [1, 0, 1, 1] + [0] * 159, bytes(20) + b"\x0d")
    assert a == F.from_ints(a.to_ints()) == F(a) == pickle.loads(pickle.dumps(a))
    assert (repr(a), a.coefficients()) == ("K163.Fp(13)", (a,))
    assert (a == 13, a == 1, F.zero == 2, F.zero == 2**163, {13: "x"}[a]) == (1, 0, 0, 0, "x")
    assert F.vector([13, 2]).to_ints() == [13, 2]
    for n in (-1, 2**163):
        for make in (F, lambda n: F.vector([n]), F.curve.G1.map2point):
            with pytest.raises(mc.InvalidParameter, match=r"from 0 to 2\^163 - 1"):
                make(n)


@pytest.mark.parametrize("n", [2, 3, -1])
def test_arithmetic_takes_no_int_but_0_and_1(F, n):
    a, v = F(5), F.vector([5, 6])
    assert (a + 1, 0 * a, 1 / a * a, sum([a, a]), v + 1) == (F(4), F.zero, F.one, F.zero, [4, 7])
    for operand in (a, v):
        for name in ("add", "sub", "mul", "truediv", "radd", "rsub", "rmul", "rtruediv"):
            with pytest.raises(TypeError, match="no int but 0 and 1"):
                getattr(operand, f"__{name}__")(n)
    for call in (lambda: v.dot([1, n]), lambda: F.powers(n, 3)):
        with pytest.raises(TypeError, match="no int but 0 and 1"):
            call()


def test_fields_do_not_mix(F):
    scalars, twin = F.curve.Fr, mc.curve("B163", backend=F.curve.backend).Fp
    for call in (lambda: F(scalars(1)), lambda: scalars(F(1)), lambda: F(1) + twin(1)):
        with pytest.raises(TypeError, match="expected a value of"):
            call()
    assert F(1) != scalars(1)
    for method in (scalars(1).trace, scalars(1).half_trace):
        with pytest.raises(TypeError, match="not a binary field"):
            method()


def test_bytes_are_reduced_as_polynomials(F):
    for size in (1, 20, 21, 22, 42, 43, 500):
        data = random.Random(size).randbytes(size)
        assert F.from_bytes(data, reduce=True) == remainder(int.from_bytes(data), F.polynomial)
    ones = remainder(2**168 - 1, F.polynomial)
    assert F.vector_from_bytes(b"\xff" * 42, reduce=True) == [ones, ones]
    for read in (F.from_bytes, F.vector_from_bytes):
        with pytest.raises(mc.InvalidEncoding, match="outside the range"):
            read((2**163).to_bytes(21))


def test_hashes_and_draws_fill_the_field(F):
    uniform = hashing.expand_message_xmd(b"abc", b"tag", 74, hash="sha256")
    halves = [remainder(int.from_bytes(uniform[i : i + 37]), F.polynomial) for i in (0, 37)]
    assert hashing.hash_to_field(F, b"abc", b"tag", 2) == halves
    rng = random.Random(1)
    drawn = [remainder(int.from_bytes(rng.randbytes(37)), F.polynomial) for _ in range(3)]
    assert F.random_vector(3, random.Random(1)) == drawn
    assert F.random(random.Random(1)) == drawn[0]
    assert max(F.random_vector(99).to_ints()).bit_length() == 163


def test_what_needs_a_prime_field_refuses(F):
    E = F.curve
    for call in (
        lambda: poly.Polynomial(F, [1, 1]),
        lambda: poly.Polynomial.random(F, 2),
        lambda: poly.Domain(F, 1),
        lambda: poly.interpolate(F, [0, 1], [1, 0]),
        lambda: poly.lagrange_coefficients(F, [0, 1]),
        lambda: F.root_of_unity(1),
        lambda: E.G1.hap2point(1),
        lambda: big.LazyField(E),
        lambda: explore.counting(E),
        lambda: textbook.convert(F),
        lambda: textbook.convert(F.one),
        lambda: textbook.convert(E.G1.generator),
    ):
        with pytest.raises(mc.InvalidParameter, match=r"binary|prime field|not defined on"):
            call()


def test_concat_takes_the_ints_that_vector_takes(backend):
    F = mc.curve("K233", backend=backend).Fp
    assert F.vector([2, 3]).concat([0, 5]).to_ints() == [2, 3, 0, 5]
