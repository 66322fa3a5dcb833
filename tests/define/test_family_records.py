"""Users' curves whose records have version 2."""

import json
import pickle
import random

import pytest

import miracl_core as mc
from miracl_core._algebra import internal
from miracl_core._define.records import from_record
from miracl_core._params import catalog
from miracl_core._registry import instance

SS59 = {
    "version": 2,
    "name": "SS59",
    "form": "weierstrass",
    "p": 59,
    "a": 0,
    "b": 1,
    "order": 5,
    "cofactor": 12,
    "generator": [18, 13],
    "pairing": {"family": "supersingular", "tower": [{"degree": 2, "non_residue": -1}]},
}
SEEDS = [("KSS18", -1540), ("KSS18", 3584), ("BW6", -2), ("BW6", 76), ("BW6", -119)]


def derived(family, seed):
    return mc.define_pairing_curve(f"{family} at {seed:+}x", family=family, seed=seed)


def record_of(source):
    if source == "SS59":
        return SS59
    params = internal.params(derived("BW6", 76)) if source == "BW6" else catalog.find(source)
    return json.loads(params.json) | {"name": "mine"}


@pytest.mark.parametrize(("family", "seed"), SEEDS)
def test_a_seed_gives_a_bilinear_pairing_with_the_stated_power(family, seed):
    E, rng = derived(family, seed), random.Random(1)
    P, Q = E.G1.hash(b"P", b"tag"), E.G2.hash(b"Q", b"tag")
    a, b, f = E.Fr.random(rng), E.Fr.random(rng), E.GT.field.random(rng)
    assert (E.order * E.G1(P.x, P.y, check_subgroup=False)).is_identity()
    assert (E.order * E.G2(Q.x, Q.y, check_subgroup=False)).is_identity()
    assert E.pair(a * P, b * Q) == E.pair(P, Q) ** (a * b) != 1
    power = seed + 1 if family == "BW6" else 3 * seed * seed // 49
    assert E.final_exp(f).to_field() == f ** (power * (E.GT.field.order - 1) // E.order)
    assert pickle.loads(pickle.dumps(Q)) == Q


@pytest.mark.parametrize(("family", "seed"), [("KSS18", 15), ("BW6", 3)])
def test_a_seed_in_the_wrong_residue_class_is_refused(family, seed):
    with pytest.raises(mc.InvalidParameter, match=r"must be \d+ modulo"):
        derived(family, seed)


@pytest.mark.parametrize("source", ["SS59", "MNT159", "MNT160", "BW6"])
def test_a_record_is_read_back_from_its_own_text(source):
    params = from_record(record_of(source))
    assert from_record(json.loads(params.json)) == params
    g = instance(params, "python").GT.generator
    assert pickle.loads(pickle.dumps(g)) == g != 1


def test_a_binomial_is_the_same_step_as_its_non_residue():
    pairing = SS59["pairing"] | {"tower": [{"degree": 2, "polynomial": [1, 0, 1]}]}
    assert from_record(SS59 | {"pairing": pairing}).json == from_record(SS59).json


@pytest.mark.parametrize("version", [0, 4, "2", True, None])
def test_an_unknown_version_is_named_before_any_unknown_key(version):
    with pytest.raises(mc.InvalidParameter, match=r"has version .* upgrade miracl_core"):
        from_record(SS59 | {"version": version, "novelty": 1})


def steps(*given):
    """Return a tower of (degree, numbers), where four numbers are a polynomial."""
    keys = ("non_residue", "polynomial")
    return {"tower": [{"degree": d, keys[len(v) == 4]: v} for d, v in given]}


@pytest.mark.parametrize(
    ("source", "outer", "inner", "cause"),
    [
        ("SS59", {"version": 1}, {}, '"version": 2'),
        ("BN158", {"version": 2}, {}, '"version": 1'),
        ("SS59", {}, {"family": "MNT4"}, "family must be one of"),
        ("SS59", {}, {"seed": 3}, "has no seed"),
        ("SS59", {}, {"twist": "M"}, "G2 is G1"),
        ("SS59", {}, {"tower": []}, r"the degrees \[2\]"),
        ("SS59", {}, {"tower": [{"degree": 2}]}, "either non_residue or polynomial"),
        ("SS59", {}, {"tower": [{"degree": 2, "polynomial": [1, 0, 2]}]}, "the last is 1"),
        ("SS59", {}, steps((3, [2])), "its degree must be 2"),
        ("SS59", {}, steps((2, [1, 1])), "is 1 coefficient"),
        ("SS59", {}, steps((2, [2])), "needs the non-residue -1"),
        ("MNT159", {}, SS59["pairing"], "embedding degree is not 2"),
        ("MNT159", {}, steps((3, [-6, 11, -6, 1]), (2, [2, 0, 0])), "step 1 is not irreducible"),
        ("MNT159", {}, steps((3, [-1, 1, -1, 1]), (2, [2, 0, 0])), "step 1 is not irreducible"),
        ("MNT160", {}, steps((3, [8]), (2, [-2, 0, 0])), "step 1 is not irreducible"),
        ("MNT160", {}, steps((3, [-2]), (2, [4, 0, 0])), "step 2 is not irreducible"),
        ("MNT160", {}, steps((3, [-2]), (2, [0, 1, 0])), "must be an element of Fp"),
        ("MNT160", {}, {"seed": 5}, "trace less 1"),
        ("MNT160", {}, {"generator": [[1, 2, 3], [4, 5, 6]]}, "G2 generator is not on the curve"),
        ("MNT160", {}, {"generator": [[1], [4]]}, "must be 3 coefficients"),
        ("MNT160", {}, {"twist": "X"}, "must be D or M"),
        ("BW6", {}, {"seed": 112}, "not the member of its family"),
        ("BW6", {}, steps((3, [-2]), (2, [-2, 0, 0])), "the generator of the level below"),
        ("BW6", {}, steps((3, [1, 1, 0, 1]), (2, [0, 1, 0])), "must have a non-residue"),
        ("BW6", {}, {"twist": "M"}, "G2 generator is not on the curve"),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(source, outer, inner, cause):
    record = record_of(source) | outer
    with pytest.raises(mc.InvalidParameter, match=cause):
        from_record(record | {"pairing": record["pairing"] | inner})
