"""The sections modular, rsa, dh and dsa hold what their reasons say, on both backends."""

import re

import miracl_core as mc
from miracl_core.crosscheck import Vectors

SECTIONS = ["modular", "rsa", "dh", "dsa"]
GOOD = ("random", "a key of 2,049 bits, with e = 3", "an empty message")


def cases(backend):
    return list(Vectors(mc.curve("NIST256", backend=backend), sections=SECTIONS, count=1))


def test_they_are_right_and_the_same_on_both_backends(needs_c):
    found = cases("c")
    assert found == cases("python")
    assert {case.section for case in found} == set(SECTIONS)
    for case in found:
        if case.op == "modular.pow":
            n, g, e = (int(text, 16) for text in case.inputs.values())
            assert case.output == hex(pow(g, e, n))
        elif case.op == "modular.pow2":
            n, g, a, h, b = (int(text, 16) for text in case.inputs.values())
            assert case.output == hex(pow(g, a, n) * pow(h, b, n) % n)
        elif not re.search("/(edge|random)", case.id):
            continue  # test_scheme_checks.py and the peers judge these.
        elif case.op.endswith("verify"):
            assert case.output is (case.reason in GOOD)
        elif case.op.endswith("decrypt"):
            assert case.valid is (case.reason in GOOD)
        elif case.op == "dh.exchange":
            assert case.valid is ("peer" not in case.reason)
