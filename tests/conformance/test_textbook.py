"""The worked examples of books on pairings. Each case names its source."""

import json

from miracl_core import textbook


def test_the_books_examples(vectors):
    cases = json.loads((vectors / "computed" / "textbook.json").read_text())["cases"]
    assert len(cases) == 10
    for case in cases:
        field, r = textbook.GF(case["p"], modulus=case["modulus"]), case["r"]
        curve = textbook.EllipticCurve(field, case["a"], case["b"])
        P, Q = curve(*case["P"]), curve(*case["Q"])
        assert (curve.over(field.prime_field).order(), P.order(), Q.order()) == (
            case["order"],
            r,
            r,
        )
        if case["tate"]:
            assert textbook.tate_pairing(P, Q, r).to_ints() == case["tate"], case["name"]
            assert textbook.weil_pairing(P, Q, r).to_ints() == case["weil"], case["name"]
