"""Vectors of points and of GT: their arithmetic."""

import math
import random
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import strategies, vectors
from support.curves import examples

import miracl_core as mc
from miracl_core._algebra.vector import sums

GROUPS = ("BLS12381.G1", "BN158.G2", "BN158.GT", "NIST256.G1", "ED448.G1", "C25519.G1", "K233.G1")
GROUPS += ("BANDERSNATCH.G1", "RISTRETTO255.G1")
LIMITS = st.sampled_from([None, 1, 3, 700])


@cache
def landmarks(group):
    """Return values in the subgroup, and all values, with the identity and opposite ones."""
    if isinstance(group, mc.GTGroup):
        g = group.generator
        values = [g, group.identity, g * g, 1 / g, group(group.field(2), check_subgroup=False)]
    else:
        values = [strategies.point(group, mark) for mark in strategies.landmarks(group)]
    return [value for value in values if value.in_subgroup()], values


def cost(owner):
    return 8 if owner.curve.backend == "python" else 2


@pytest.mark.owners(*GROUPS)
def test_sums_equal_those_of_single_values(owner):
    @examples(cost(owner))
    @given(
        st.data(), st.sampled_from([5, 0, 1, 2, 3, 4, 9]), st.sampled_from(landmarks(owner)), LIMITS
    )
    def check(data, length, pool, limit):
        lists = st.lists(st.sampled_from(pool), min_size=length, max_size=length)
        with vectors.short_calls(owner, limit):
            vectors.check_linear(owner, data.draw(lists), data.draw(lists))

    check()


@pytest.mark.owners(*GROUPS)
def test_multiples_equal_those_of_single_values(owner):
    Fr, times = owner.curve.Fr, vectors.law(owner)[2]
    terms = st.tuples(st.sampled_from(landmarks(owner)[0]), strategies.scalars(Fr.order).map(Fr))
    # Around the uses that pay for a table, the terms of Straus's method, and its batch.
    lengths = [7, 0, 1, 8, 9] + [15, 16, 17] * (owner.curve.backend == "c")

    @examples(cost(owner))
    @given(st.data(), st.sampled_from(lengths), terms, LIMITS)
    def check(data, length, single, limit):
        drawn = data.draw(st.lists(terms, min_size=length, max_size=length))
        a, ks = [value for value, _ in drawn], [k for _, k in drawn]
        with vectors.short_calls(owner, limit):
            vectors.check_multiples(owner, a, ks)
            vectors.check_elementwise(times, single[0], Fr.vector(ks))
            for k in (single[1], int(single[1]) - Fr.order):
                vectors.check_elementwise(times, owner.vector(a[:2]), k)

    check()


def test_operands_on_either_side(E):
    P, v = E.G1.generator, E.Fr.vector([2, 3])
    ps = v * P
    assert ps == P * v == [2 * P, 3 * P]
    assert v * ps == ps * v == [4 * P, 9 * P]
    assert E.Fr(2) * ps == 2 * ps == ps + ps == [4 * P, 6 * P]
    assert (-ps, P - ps, P + ps) == ([-2 * P, -3 * P], [-P, -2 * P], [3 * P, 4 * P])
    assert ps.group is E.G1
    gs = E.GT.generator**v
    assert gs.inverse() * gs == [1, 1]
    assert gs.to_field() == [g.to_field() for g in gs]
    assert gs.group is E.GT
    X = mc.curve("C25519", backend=E.backend).G1
    xs = X.vector([X.generator])
    assert -xs == [-X.generator] == xs.precompute()
    for call in (lambda: xs + xs, xs.sum, lambda: X.msm_vartime(xs, [1])):
        with pytest.raises(TypeError, match="x-only"):
            call()


def test_the_identity_may_be_an_int_as_for_single_values(E):
    v = E.Fr.vector([2, 3])
    ps, gs = E.G1.generator * v, E.GT.generator**v
    assert (sum([ps, ps]), ps - 0, 0 - ps) == (2 * ps, ps, -ps)
    assert (math.prod([gs, gs]), gs / 1, 1 / gs) == (gs**2, gs, gs.inverse())
    for call in (lambda: ps + 1, lambda: gs * 0, lambda: 2 / gs):
        with pytest.raises(TypeError, match="unsupported"):
            call()


def test_a_vector_is_accepted_wherever_a_list_is(E):
    P, Q, v = E.G1.generator, E.G2.generator, E.Fr.vector([2, 3])
    ps, qs = P * v, Q * v
    for points, scalars in ((ps, v), (list(ps), v), (ps, [2, E.Fr(3)]), (iter(ps), iter(v))):
        assert E.G1.msm_vartime(points, scalars) == 13 * P
    assert E.G1.mul_many(ps, v) == [4 * P, 9 * P]
    assert E.multi_pair(zip(ps, qs, strict=True)) == E.GT.generator**13
    assert sum(ps) == 5 * P
    assert E.GT.multi_pow(E.GT.generator**v, [2, -3]) == E.GT.generator**-5
    assert mc.poly.interpolate(E.Fr, v, v * v).evaluate(v) == [4, 9]
    assert E.Fp2.from_ints(E.Fp.vector([1, 2]).to_ints()) == E.Fp2(*E.Fp.vector([1, 2]))


def test_values_outside_the_subgroup(E):
    P, T, k = E.G1.generator, E.G1(0, 2, check_subgroup=False), E.Fr(5)
    ts, v = E.G1.vector([P, P, T]), E.Fr.vector([1, 2, 3])
    assert ts * E.order == [0, 0, E.order * T] != [0, 0, 0]
    assert E.G1.msm_vartime(ts, [1, 2, E.order]) == 3 * P + E.order * T
    assert ts.precompute() is ts
    assert not ts.concat([P])[2:].in_subgroup()
    assert not (E.G1.vector([P]).concat(ts) + P)[3].in_subgroup()
    hs = E.GT.vector([E.GT.generator] * 2 + [E.GT(2, check_subgroup=False)])
    for call in (
        lambda: ts * k,
        lambda: ts * v,
        lambda: E.G1.msm(ts, v),
        lambda: E.G1.msm_vartime(list(ts), list(v), threads=2),
        lambda: mc.poly.Domain(E.Fr, 4).ntt(ts.concat([P])),
        lambda: hs**v,
        lambda: E.GT.multi_pow_vartime(hs, [1, 2, 3]),
    ):
        with pytest.raises(mc.InvalidPoint, match=r"at index 2: .* outside the prime-order"):
            call()
    with pytest.raises(mc.InvalidPoint):
        T * v


def test_a_total_is_not_taken_to_be_in_the_subgroup(E):
    P, T, h = E.G1.generator, E.G1(0, 2, check_subgroup=False), E.GT(2, check_subgroup=False)
    for total in (
        E.G1.vector([P, T]).sum(),
        E.GT.vector([E.GT.generator, h]).prod(),
        E.G1.msm([P, T], [1, 1]),
        E.G1.msm_vartime([T], [1]),
    ):
        assert not total.in_subgroup()


def test_bad_operands(E):
    P, v = E.G1.generator, E.Fr.vector([1, 2])
    ps, qs = P * v, E.G2.generator * v
    for call, error, message in (
        (lambda: E.G1.vector([P, E.G2.generator]), TypeError, "at index 1: .*BLS12381.G2"),
        (lambda: E.GT.vector([1]), TypeError, "at index 0: expected a value of BLS12381.GT"),
        (
            lambda: E.G1.vector(v),
            TypeError,
            "^expected a value of BLS12381.G1, got one of BLS12381.Fr",
        ),
        (lambda: E.G1.msm(qs, v), TypeError, "BLS12381.G2"),
        (lambda: E.G1.msm(ps, E.Fp.vector([1, 2])), TypeError, "BLS12381.Fp"),
        (lambda: E.G1.msm(ps, [1, 2.0]), TypeError, "at index 1"),
        (lambda: ps + qs, TypeError, "BLS12381.G2"),
        (lambda: ps + qs[0], TypeError, "BLS12381.G2"),
        (lambda: ps * E.Fp.vector([1, 2]), TypeError, "BLS12381.Fp"),
        (lambda: P * E.Fp.vector([1, 2]), TypeError, "BLS12381.Fp"),
        (lambda: ps + v, TypeError, "unsupported"),
        (lambda: ps * ps, TypeError, "PointVector"),
        (lambda: ps + ps[:1], mc.InvalidParameter, "index 1"),
        (lambda: ps * v[:1], mc.InvalidParameter, "2 points and 1 scalars"),
        (lambda: E.G1.msm_vartime(ps, v[:1]), mc.InvalidParameter, "2 points and 1 scalars"),
    ):
        with pytest.raises(error, match=message):
            call()


def test_a_point_that_comes_often_gets_a_table(E, monkeypatch):
    P, Q, ops, tables = E.G1.generator, E.G1.random(random.Random(1)), E.G1._ops, []
    precompute = ops.precompute
    monkeypatch.setattr(ops, "precompute", lambda a: tables.append(a) or precompute(a))
    assert E.G1.mul_many([P, Q] * 7 + [P], [E.Fr(3)] * 15) == [3 * P, 3 * Q] * 7 + [3 * P]
    assert tables == [P._value]


def test_repeated_points_are_summed_in_shorter_calls(monkeypatch):
    """Their calls would take seconds otherwise, and Ctrl-C waits for a call."""
    E, lengths = mc.curve("BN254"), []
    slices = sums.slices
    monkeypatch.setattr(sums, "_MOST_TERMS", 40)
    monkeypatch.setattr(sums, "slices", lambda *given: lengths.append(given[2]) or slices(*given))
    for logarithms in (range(1, 41), [0] * 30 + [*range(1, 11)], [1, 2, 3, 4] * 10):
        points = E.G1.vector([k * E.G1.generator for k in logarithms])
        assert E.G1.msm_vartime(points, [3] * 40) == 3 * sum(logarithms) * E.G1.generator
    assert lengths == [40, 40, 11]
