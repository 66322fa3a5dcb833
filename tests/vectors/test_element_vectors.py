"""Vectors of field elements."""

import copy
import itertools
import math
import operator
import random
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import strategies, vectors
from support.curves import examples

import miracl_core as mc
from miracl_core._algebra.vector import base

# Around the four lanes, and around the runs of 1 to 8 turns into which `limit` cuts a call.
LENGTHS = st.sampled_from([5, 0, 1, 2, 3, 4, 7, 8, 9, 16, 17])


@pytest.mark.owners(
    "BLS12381.Fr", "BLS12381.Fp2", "BN158.Fp12", "NIST256.Fp", "C25519.Fp", "K163.Fp"
)
def test_each_operation_equals_that_on_single_values(owner):
    coefficients = strategies.vectors(owner) | st.just([0] * owner.degree)

    @examples(math.sqrt(owner.degree) * 2)
    @given(
        st.lists(coefficients.map(owner.from_ints), min_size=1, max_size=5),
        LENGTHS,
        st.randoms(use_true_random=True),
        st.sampled_from([None, 1, 4, 8]),
    )
    def check(pool, length, rng, limit):
        a, b = (rng.choices([*pool, owner.random(rng)], k=length) for _ in range(2))
        with vectors.short_calls(owner, limit):
            vectors.check_field(owner, a, b, rng.choice(pool))

    check()


@pytest.mark.owners("BN158.Fr")
def test_lengths_around_each_block(owner):
    p, rng = owner.order, random.Random(1)
    for n in (255, 257, 1024, 1025, 4095, 4096, 4097):
        ints = [rng.randrange(p) for _ in range(n)]
        v = owner.vector(ints)
        assert owner.vector(list(v)).to_ints() == ints
        data = b"".join(k.to_bytes(20, "little") for k in ints)
        assert v.to_bytes(byteorder="little") == data
        assert mc.poly.Polynomial(owner, [1, 2, 3])(v) == [(1 + 2 * k + 3 * k * k) for k in ints]
        rng.seed(n)
        assert (
            owner.random_vector(n, random.Random(n))[-2:] == [owner.random(rng) for _ in ints][-2:]
        )
    for bits in (11, 12, 13):
        order = [int(f"{i:0{bits}b}"[::-1], 2) for i in range(2**bits)]
        with vectors.short_calls(owner, 1000):
            assert owner.vector(range(2**bits)).bit_reversed().to_ints() == order


def test_ints_are_converted_a_block_at_a_time(needs_c):
    F, ints = mc.curve("BN158").Fr, [7] * 2**16
    F.vector([1]).to_ints()
    tracemalloc.start()
    try:
        v = F.vector(ints)
        # The vector itself is not traced. A list takes 8 bytes for each int, and their bytes 20.
        assert tracemalloc.get_traced_memory()[1] < 28 * len(ints)
        tracemalloc.reset_peak()
        assert v.to_ints() == ints
        assert tracemalloc.get_traced_memory()[1] < 20 * len(ints)
    finally:
        tracemalloc.stop()


def test_random_vectors(E):
    assert len({*E.Fr.random_vector(50), *E.Fr.random_vector(50)}) == 100
    rng = random.Random(1)
    assert E.Fp2.random_vector(3, random.Random(1)) == [E.Fp2.random(rng) for _ in range(3)]
    assert len({*E.Fp2.random_vector(3).to_ints()}) == 6


def test_it_is_an_immutable_sequence(E):
    v = E.Fr.vector(iter([1, E.Fr(2), np.int64(3), -1, True]))
    assert v == [1, 2, 3, E.order - 1, 1] == v == tuple(v) != [1, 2, 3]
    assert (v.index(3), v.count(1), 2 in v, [*reversed(v)][1]) == (2, 2, True, -1)
    assert hash(v) == hash(tuple(v))
    assert E.Fr.vector(v) is v is v[:] is +v is copy.deepcopy(v)
    assert (
        v == mc.curve("BLS12381", backend="python").Fr.vector(v.to_ints()) != E.Fp.vector([1] * 5)
    )
    assert v != "12345"
    assert v[2 : 3 : 2**70] == [3] == v[2 :: -(2**70)]
    assert np.int64(2) * v == v + v
    with pytest.raises(TypeError):
        v[0] = 1
    with pytest.raises(TypeError, match="cannot be called"):
        mc.FieldVector([1])


def test_fields_mix_as_their_elements_do(E):
    v, w, i = E.Fp.vector([1, 2]), E.Fp2.vector([3, 4]), E.Fp2(0, 1)
    assert (v * i).field is (v + w).field is (w - v).field is (i / v).field is E.Fp2
    assert (v * i, v - w, w / v, w.dot(v)) == ([i, 2 * i], [-2, -2], [3, 2], 11)
    other = mc.curve("JUBJUB", backend=E.backend).Fp.vector([5, 6])
    assert E.Fr.vector(other) == [5, 6] == E.Fr.vector(list(other))
    for call in (lambda: E.Fr.vector([1, 2]) + other, lambda: v.dot(w), lambda: E.Fr.vector(v)):
        with pytest.raises(TypeError, match="expected a value of BLS12381"):
            call()


def test_a_list_is_no_operand(E):
    """`+` could be taken for either a sum or a concatenation."""
    v = E.Fr.vector([1, 2])
    ps = E.G1.generator * v
    for function, vector in itertools.product((operator.add, operator.mul), (v, ps)):
        for operands in ((vector, [1, 2]), ((1, 2), vector)):
            with pytest.raises(TypeError, match="make a vector of it, or use concat"):
                function(*operands)
    for call in (lambda: v / 0.5, lambda: 0.5 / v):
        with pytest.raises(TypeError, match="unsupported"):
            call()


def test_bytes_in_either_order_and_reduced(E):
    rng = random.Random(1)
    for size, order in itertools.product((1, 31, 32, 33, 64, 200), ("big", "little")):
        data = rng.randbytes(size)
        assert E.Fr.from_bytes(data, byteorder=order, reduce=True) == int.from_bytes(data, order)
    assert E.Fp2.from_bytes(b"\1\0\2\0", byteorder="little", reduce=True) == E.Fp2(1, 2)
    assert E.Fr(258).to_bytes(byteorder="little") == (258).to_bytes(32, "little")
    assert E.Fr.vector_from_bytes(b"\xff" * 64, reduce=True) == [2**256 - 1] * 2
    for field, data in ((E.Fr, b""), (E.Fp2, b"abc"), (E.Fr, bytes(2**20 + 1))):
        with pytest.raises(mc.InvalidEncoding, match="reduces from 1 to 1,048,576 bytes"):
            field.from_bytes(data, reduce=True)
    for call in (E.Fr.one.to_bytes, E.Fr.vector([]).to_bytes):
        with pytest.raises(mc.InvalidParameter, match="byteorder"):
            call(byteorder="le")


def test_an_error_gives_the_index(E):
    F, v = E.Fr, E.Fr.vector([1, 2, 0, 0])
    unreduced = bytes(64) + E.order.to_bytes(32) * 2
    for call, error, message in (
        (lambda: F.vector([1, 2, 0.5]), TypeError, "at index 2: .* got float"),
        (lambda: F.vector([F.one, E.Fp.one]), TypeError, "at index 1: .*BLS12381.Fp"),
        (lambda: F.vector_from_bytes(bytes(70)), mc.InvalidEncoding, "at index 2: .* got 6"),
        (lambda: F.vector_from_bytes(unreduced), mc.InvalidEncoding, "at index 2: .* the prime"),
        (v.inverse, ZeroDivisionError, "index 2"),
        (lambda: 1 / v, ZeroDivisionError, "index 2"),
        (lambda: v + v[:1], mc.InvalidParameter, "from index 1 on: got 4 and 1"),
        (lambda: v.dot([1] * 5), mc.InvalidParameter, "index 4"),
        (lambda: v.take([0, 4]), IndexError, "at index 1: a vector of 4"),
        (lambda: v.take([0, 1, -5]), IndexError, "at index 2"),
        (lambda: v.take([0.0]), TypeError, "at index 0"),
        (lambda: v[4], IndexError, "of 4 items"),
        (v[:3].bit_reversed, mc.InvalidParameter, "power of 2, got 3"),
        (lambda: F.vector({1, 2}), TypeError, "got set"),
        (lambda: F.vector(bytes(32)), TypeError, "got bytes"),
    ):
        for limit in (None, 1):
            with vectors.short_calls(F, limit), pytest.raises(error, match=message):
                call()


def test_a_size_past_the_limit_is_refused_at_once(E, monkeypatch):
    for call in (
        lambda: E.Fr.powers(2, 2**26 + 1),
        lambda: E.Fr.powers(2, -1),
        lambda: E.Fr.random_vector(10**30),
        lambda: E.Fr.vector(range(2**27)),
        lambda: E.Fr.vector(range(2**100)),
        lambda: E.Fp12.random_vector(2**23),
        lambda: E.G1.vector(itertools.repeat(E.G1.generator, 2**26)),
        lambda: mc.poly.Domain(E.Fr, 2**27),
    ):
        with pytest.raises(mc.InvalidParameter, match=r"has from 0 to [\d,]+ items"):
            call()
    monkeypatch.setattr(base, "MAX_LENGTH", 10)
    v = E.Fr.vector(range(10))
    for call in (
        lambda: E.Fr.vector(itertools.count()),
        lambda: v.concat([1]),
        lambda: v.take([0] * 11),
        lambda: E.Fr.vector_from_bytes(bytes(32 * 11)),
        lambda: E.G1.vector_from_bytes(bytes(E.G1.generator) * 11),
        lambda: E.GT.vector_from_bytes(bytes(576 * 11)),
    ):
        with pytest.raises(mc.InvalidParameter, match="from 0 to 10 items"):
            call()


def test_it_displays_briefly(E):
    v = E.Fr.powers(2**40, 5000)
    assert repr(v[:3]) == "<BLS12381.Fr vector of 3: 1, 1099511627776, 0x100000...000000>"
    assert (repr(v[:0]), repr(E.Fp2.vector([1]))) == (
        "<BLS12381.Fr vector of 0>",
        "<BLS12381.Fp2 vector of 1>",
    )
    assert len(repr(v)) < 200
    points, values = E.G2.vector([E.G2.generator] * 500), E.GT.vector([E.GT.generator] * 500)
    for vector in (v, points, values):
        lines = str(mc.explore.show(vector)).splitlines()
        assert lines[0].endswith(f"vector of {len(vector)}")
        assert len(lines) < 30
        assert str(len(vector) - 1) in vector._repr_html_()
        assert str(len(vector) - 1) in vector._repr_latex_()
