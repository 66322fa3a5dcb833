"""The textbook against PARI/GP, on random small curves. Each test asks one process everything."""

import json
import random
import subprocess
from math import gcd

import pytest
from support.classroom import random_curves
from support.curves import IS_WIDE
from support.toolchains import need

from miracl_core import textbook
from miracl_core.textbook import GF

pytestmark = pytest.mark.peers

COUNT = 40 if IS_WIDE else 6
SMALL = [(3, 1), (5, 1), (13, 1), (61, 1), (433, 1), (3, 4), (5, 2), (7, 3), (11, 2), (13, 4)]
LARGER = [(65537, 1), (2**31 - 1, 1), (1009, 2), (5, 6), (3, 9)]
PRELUDE = 'ints(a, k) = Vecrev(if(type(a) == "t_FFELT", a.pol, lift(a)), k);\n'


def ask(curves_and_questions):
    """Return the answer to each question, in which E is the curve and u generates its field."""
    need("gp")
    lines = []
    for curve, question in curves_and_questions:
        p, modulus = curve.field.characteristic, curve.field.modulus
        u = f"ffgen(Mod(1, {p}) * Polrev({list(modulus)}))" if modulus else f"Mod(1, {p})"
        lines.append(f"u = {u}; E = ellinit([{curve.a}, {curve.b}] * u^0); print({question});\n")
    command, script = ["gp", "-q", "-f", "-s", "64M"], PRELUDE + "".join(lines)
    result = subprocess.run(
        command, input=script, capture_output=True, text=True, timeout=300, check=True
    )
    assert not result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def written(P):
    return f"[{P.x}, {P.y}] * u^0" if P else "[0]"


def curves(sizes, count):
    return [curve for p, k in sizes for curve in random_curves(GF(p, k), count)]


def test_counts_and_structure():
    cases = curves(SMALL, COUNT) + curves(LARGER, COUNT // 3)
    cases += curves([(2**64 - 59, 1), (2**20 + 7, 2)], 2 * IS_WIDE)
    answers = ask((curve, "[ellcard(E), ellgroup(E)]") for curve in cases)
    assert [[curve.order(), list(curve.structure())] for curve in cases] == answers
    assert any(len(structure) == 2 for _, structure in answers)


def test_orders_and_logarithms():
    rng, questions, ours = random.Random(1), [], []
    for curve in curves(SMALL + LARGER[:1], COUNT // 2):
        P = curve.random(rng)
        Q = rng.randrange(2**32) * P
        p, q = written(P), written(Q)
        questions.append((curve, f"[n = ellorder(E, {p}), elllog(E, {q}, {p}, n) % n]"))
        ours.append([P.order(), textbook.discrete_log(Q, P)])
    assert ours == ask(questions)


def test_pairings():
    rng, questions, ours = random.Random(2), [], []
    for curve in curves(SMALL[1:], 3 * COUNT):
        q, k = curve.field.order, curve.field.degree
        exponent = max(curve.structure(), default=1)
        r = gcd(exponent, q - 1)
        P, Q = (exponent // r * curve.random(rng) for _ in "PQ")
        if len(curve.structure()) == 2:
            P, Q = curve.torsion_basis(r)
        R = curve.random(rng)
        weil = f"ellweilpairing(E, {written(P)}, {written(Q)}, {r})"
        tate = f"elltatepairing(E, {written(P)}, {written(R)}, {r})^{(q - 1) // r}"
        questions.append((curve, f"[ints({weil}, {k}), ints({tate}, {k})]"))
        ours.append([textbook.weil_pairing(P, Q, r), textbook.tate_pairing(P, R, r)])
    assert [[value.to_ints() for value in pair] for pair in ours] == ask(questions)
    # Values of order over 2 tell each pairing from its inverse.
    assert all(any(value**2 != 1 for value in column) for column in zip(*ours, strict=True))
