"""The limb model, against Python's ints."""

import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import strategies
from support.curves import PRIME

import miracl_core as mc
from miracl_core import big


@pytest.mark.parametrize("word", [16, 32, 64])
def test_no_default_layout_can_overflow(word):
    for bits in range(1, 1100, 7):
        layout = big.Layout(bits, word)
        assert layout.field_excess == 2 ** (layout.radix * layout.limbs - bits) >= 2**18
        full = layout.from_limbs([2**layout.radix - 1] * layout.limbs)
        assert int((full + full) * (-full - full)) == -4 * int(full) ** 2
        assert layout.word_excess * full.limbs[0] < 2 ** (word - 1)


def test_miracl_cores_own_radixes():
    shapes = [(381, 64, 58), (255, 32, 29), (254, 16, 13)]
    assert [big.Layout(*shape).limbs for shape in shapes] == [7, 9, 20]


@given(st.sampled_from([16, 32, 64]), st.integers(-(2**255), 2**255), strategies.uniform(2**255))
def test_bigs(word, m, n):
    layout = big.Layout(256, word)
    x, y = layout.from_int(m), layout.from_int(n)
    assert (x + y).limbs == tuple(map(operator.add, x.limbs, y.limbs))
    assert (x - y).normalise().limbs == layout.from_int(m - n).limbs
    assert len((x * y).limbs) == 2 * layout.limbs
    assert int(x * y + y * y) == (m + n) * n == x * y + y * y


def test_overflow_is_an_error():
    layout = big.Layout(256, 32)
    x = full = layout.from_int(2**256 - 1)
    for _ in range(layout.word_excess - 1):
        x += full
    assert x.normalise() == layout.word_excess * (2**256 - 1)
    with pytest.raises(OverflowError, match="limb"):
        x + full
    with pytest.raises(OverflowError, match="column"):
        x * x
    with pytest.raises(OverflowError):
        layout.from_limbs([2**31 - 1] * 9 + [0]).normalise()
    for other in (x * full, big.Layout(256, 64).from_int(1), 1):
        with pytest.raises(TypeError):
            full + other


@pytest.mark.parametrize(
    "bad",
    [
        lambda: big.Layout(0),
        lambda: big.Layout(10**9),
        lambda: big.Layout(256, 8),
        lambda: big.Layout(256, 32, 31),
        lambda: big.Layout(521, 16, 14),
        lambda: big.Layout(64).from_int(2**200),
        lambda: big.Layout(64).from_limbs([1]),
        lambda: big.Layout(64).from_limbs([2**63, 0]),
    ],
)
def test_bad_parameters(bad):
    with pytest.raises(mc.InvalidParameter):
        bad()


SHAPES = [(word, None) for word in (16, 32, 64)] + [(32, 29), (64, 58), (64, 8)]
STEPS = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": lambda a, b: -a,
    "double": lambda a, b: a + a,
}


@given(st.data())
def test_any_sequence_keeps_its_value_and_its_bounds(data):
    field = big.LazyField(data.draw(st.sampled_from(PRIME)), *data.draw(st.sampled_from(SHAPES)))
    layout, p = field.layout, field.p
    m, n = data.draw(strategies.residues(p)), data.draw(strategies.residues(p))
    a, b = field(m), field(n)
    runs = st.tuples(st.sampled_from(sorted(STEPS)), st.sampled_from([1, 2, 30]))
    for name, count in data.draw(st.lists(runs, min_size=3, max_size=8)):
        for _ in range(count):
            a, m = STEPS[name](a, b), STEPS[name](m, n) % p
            assert max(map(abs, a.limbs)) <= a.word_excess * (2**layout.radix - 1)
            assert abs(int(layout.from_limbs(a.limbs))) < a.excess * p
        assert int(a) == int(a.trim()) == m
        assert a.reduce().limbs == field(m).limbs
        a, b, m, n = b, a, n, m


def test_laziness_is_visible():
    field = big.LazyField(mc.curve("BLS12381"), word=32)
    a = field(5)
    total = a + a + a
    assert (total.excess, total.limbs) == (3, tuple(3 * limb for limb in a.limbs))
    assert field.layout.from_limbs((-total).limbs) == 4 * field.p - 3 * (5 * field.scale % field.p)
    assert ((total * total).excess, total.reduce().excess) == (2, 1)
    assert 1 - total * 2 == -29 == field(mc.curve("BLS12381").Fp(-29))
    assert a == mc.curve("BLS12381").Fp(5) != field(6)
    with pytest.raises(TypeError):
        a + big.LazyField("BLS12381", word=64)(5)
