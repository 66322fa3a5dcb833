"""The curves that tests run on, and how much testing each can afford."""

import os
from pathlib import Path

from hypothesis import settings

from miracl_core._params import catalog
from miracl_core._params.groups import g1_params
from miracl_core._params.layout import WORDS, is_full
from miracl_core._params.modulus import base_modulus
from miracl_core._params.quotients import is_quotient
from miracl_core._params.tower import levels

ROOT = Path(__file__).resolve().parents[2]
ALL = list(catalog.entries())
# The supersingular curves over GF(2^m). They are in neither PAIRING, whose curves are over Fp and
# have schemes, nor BINARY, whose curves have a point of order 2.
ETA = [name for name in ALL if catalog.find(name).form == "binary-supersingular"]
PAIRING = [name for name in ALL if catalog.find(name).pairing and name not in ETA]
QUOTIENTS = [name for name in ALL if is_quotient(catalog.find(name).form)]
BINARY = [name for name in ALL if catalog.find(name).form == "binary"]
PRIME = [name for name in ALL if name not in BINARY + ETA]
IS_DEEP = os.environ.get("MIRACL_CORE_TEST_PROFILE") == "deep"
IS_WIDE = IS_DEEP or os.environ.get("MIRACL_CORE_TEST_PROFILE") == "wide"


def traits(name):
    """Return what decides which formulas and kernels a curve runs. A new choice belongs here."""
    params = catalog.find(name)
    found = {("form", params.form)}
    if name in ETA:
        return found
    if params.polynomial:
        return found | {("binary", params.cofactor, params.b == 1)}
    found |= {("modulus", word, base_modulus(params, word).form) for word in WORDS}
    if g1_params(params).is_incomplete:
        found.add(("form", "incomplete"))
    if params.pairing:
        found |= {("family", params.pairing.family), ("twist", params.pairing.twist)}
        member, steps = params.member, levels(params.pairing)
        found |= {("loop", member.loops_on_g1, member.g2_degree == 1, steps[-1].arity)}
        found |= {("step", s.arity, s.is_binomial, is_full(params.pairing, s)) for s in steps}
    return found


def sample(first):
    """Return these curves, and for each trait that they lack the curve with the smallest field."""
    chosen, covered = list(first), set().union(*map(traits, first))
    for name in sorted(ALL, key=lambda name: catalog.find(name).field_order):
        if not traits(name) <= covered:
            chosen.append(name)
            covered |= traits(name)
    return chosen


# The curves that tests take where they cannot afford all. It starts from the most used ones, which
# also bring a large xi and an even order. A new curve joins only if it has a new trait.
SAMPLE = sample(["BN158", "ALT_BN128", "BLS12381", "ED448", "C25519", "NIST256", "BRAINPOOLP256R1"])
# On the Python backend, these cost as much as all the others together.
LARGEST = ["BLS48556", "BLS48581", "SS2_1223"]
AFFORDABLE = [name for name in ALL if IS_WIDE or name not in LARGEST]


def groups(names=ALL):
    """Return (curve name, group label) for each group of points."""
    twisted = [name for name in PAIRING if catalog.find(name).pairing.twist]
    return [(name, label) for name in names for label in ("G1", "G2")[: 1 + (name in twisted)]]


def fields(curve):
    """Return Fr, then the tower from Fp up."""
    tower = [getattr(curve, f"Fp{n}", None) for n in ("", 2, 3, 4, 6, 8, 12, 16, 18, 24, 48)]
    return [curve.Fr, *(field for field in tower if field is not None)]


def examples(cost):
    """Return settings with the profile's number of examples, divided by an example's cost."""
    return settings(max_examples=max(3 if IS_DEEP else 2, int(settings().max_examples / cost)))
