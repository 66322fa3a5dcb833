"""The C's sums by Pippenger's method, on values whose logarithms are known."""

import random
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import strategies, vectors
from support.curves import examples

import miracl_core as mc
from miracl_core._backends.native import group_vectors

GROUPS = ("BLS12381.G1", "BN158.G2", "BN158.GT", "NIST256.G1", "ED448.G1")
POOL = 600


@cache
def pool(group):
    """Return logarithms and their values. The first few are equal, opposite or the identity."""
    Fr, (add, _, times, *_) = group.curve.Fr, vectors.law(group)
    logs = Fr.vector([0, 1, -1, 2]).concat(Fr.random_vector(26, random.Random(1)))
    values = times(group.generator, logs)
    while len(logs) < POOL:
        logs, values = logs.concat(logs[4:] + logs[-1]), values.concat(add(values[4:], values[-1]))
    return logs, values


def check(group, indices, scalars, change=lambda values: values, threads=1):
    (_, _, times, _, summed), (logs, values) = vectors.law(group), pool(group)
    expected = times(group.generator, logs.take(indices).dot(scalars))
    assert summed(change(values.take(indices)), scalars, threads=threads) == expected


@pytest.mark.owners(*GROUPS, python=False)
def test_any_plan(owner):
    @examples(2)
    @given(
        # Around the lanes, a block of points, and half of one.
        st.sampled_from([9, 1, 2, 3, 4, 5, 7, 8, 127, 129, 255, 256, 257]),
        st.sampled_from([POOL, 2, 4, 6]),
        st.lists(strategies.scalars(owner.order), min_size=1, max_size=3),
        st.tuples(st.integers(2, 10), st.booleans()),
        st.randoms(use_true_random=True),
    )
    def run(length, distinct, edges, plan, rng):
        short = rng.getrandbits(rng.choice([1, 8, 70]))
        scalars = [rng.choice([*edges, short, rng.randrange(owner.order)]) for _ in range(length)]
        with vectors.planned(*plan):
            check(owner, rng.choices(range(distinct), k=length), scalars)

    run()


@pytest.mark.owners("BN158.G1", python=False)
@pytest.mark.parametrize("window", range(2, 17))
def test_every_window(owner, window):
    top = 2 ** (window - 1)
    for is_split, scalars in (
        (False, [2**32 - 1, 2**31, top, top - 1]),
        (True, [-1, top, 3**99, 7**55]),
    ):
        with vectors.planned(window, is_split):
            check(owner, range(4, 8), scalars)


@pytest.mark.owners("BN158.G1", python=False)
def test_the_digits_cover_the_longest_scalar_and_its_carry(owner):
    for window in range(2, 9):
        for bits in range(1, 18):
            with vectors.planned(window, False):
                check(owner, [4, 5], [1, 2**bits - 1])


@pytest.mark.owners(*GROUPS[:2], python=False)
def test_one_bucket_takes_every_number_of_pairs_around_a_batch(owner):
    """No batch is longer than 2,048 pairs. With one distinct point, no pair has a chord."""
    pairs = 4 * max(16, 32768 // (owner._vectors._c.term_size + 16))
    rng = random.Random(1)
    for length in (2 * pairs - 2, 2 * pairs - 1, 2 * pairs, 2 * pairs + 1, 3 * pairs + 3):
        for choices in (range(4, POOL), [1], [1, 2]):
            with vectors.planned(2, False):
                check(owner, rng.choices(choices, k=length), [1] * length)


@pytest.mark.owners(*GROUPS, python=False)
def test_affine_points_and_a_table(owner):
    rng, Fr = random.Random(1), owner.curve.Fr
    indices, scalars = [*range(258), 0, 1, 2], Fr.random_vector(261, rng)
    check(owner, indices, scalars, lambda values: owner.vector_from_bytes(bytes(values)))
    with vectors.short_calls(owner, 100 * 8 * len(bytes(Fr.one))):
        tabled = pool(owner)[1].take(indices).precompute()
    assert tabled.precompute() is tabled
    for part, threads in (
        (slice(None), 1),
        (slice(3, 200), 2),
        (slice(1, 3), 1),
        (slice(0, 99, 2), 1),
    ):
        assert (tabled[part]._shifts is None) == (part.step == 2)
        check(owner, indices[part], scalars[part], lambda _, part=part: tabled[part], threads)
    check(owner, indices[5:100], scalars[5:100], lambda _: tabled[2:][3:98])
    check(owner, indices, [1] * len(indices), lambda _: tabled)


@pytest.mark.parametrize(
    ("point", "longest"), [(0, 2**16 + 1), (4, 2**15 + 1)], ids=["O", "repeats"]
)
def test_no_call_takes_more_terms_than_the_limit(needs_c, monkeypatch, point, longest):
    G, lengths = mc.curve("BN158").G1, []
    ops, summed = G._vectors, G._vectors.msm_vartime
    monkeypatch.setattr(
        ops, "msm_vartime", lambda a, *rest: lengths.append(ops.length(a)) or summed(a, *rest)
    )
    check(G, [point] * (2**17 + 1) + [5], G.curve.Fr.powers(0, 2**17 + 2)[::-1])
    assert (max(lengths), sum(lengths)) == (longest, 2**17 + 2)


def test_a_table_is_used_and_has_a_limit(needs_c, monkeypatch):
    G = mc.curve("BN158").G1
    values, scalars = pool(G)[1][:100], G.curve.Fr.random_vector(100, random.Random(1))
    crossed = values[::-1].precompute()
    crossed._shifts = values.precompute()._shifts
    monkeypatch.setattr(group_vectors, "_MAX_TABLE_SIZE", 1000)
    assert values.precompute()._shifts is None
    assert G.msm_vartime(crossed[1:99], scalars[1:99]) == G.msm_vartime(values[1:99], scalars[1:99])


@pytest.mark.owners("BLS12381.G1", "BLS12377.G1", "BANDERSNATCH.G1", "ED448.G1", python=False)
def test_points_outside_the_subgroup(owner):
    rng = random.Random(1)
    points = [strategies.point(owner, mark) for mark in strategies.landmarks(owner)]
    for bits in (2, 9, 600):
        some, scalars = rng.choices(points, k=40), [rng.getrandbits(bits) - 2 for _ in range(40)]
        with vectors.planned(3, True):
            total = vectors.outcome(lambda: [owner.msm_vartime(some, scalars)])  # noqa: B023
        assert total == vectors.outcome(lambda: [owner.msm(some, scalars)])  # noqa: B023
