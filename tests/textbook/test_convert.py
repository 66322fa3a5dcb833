"""The package's own curves in the textbook, whose pairings must be theirs."""

import json

import pytest
from support.curves import IS_WIDE, LARGEST, PAIRING, PRIME, QUOTIENTS, fields

import miracl_core as mc
from miracl_core import _pickles, explore, textbook
from miracl_core._define.records import from_record
from miracl_core._params.families import FAMILIES
from miracl_core._registry import instance
from miracl_core.textbook import convert, convert_back

SEEDS = [("BN", 1), ("BN", -2), ("BLS12", 4), ("BLS12", -2), ("BLS24", -5), ("BLS48", -587)]
SEEDS += [("KSS18", -1540), ("BW6", 76)]
NAMED = ["SS512", "CP512", "MNT159", "MNT160"]
VERTICALS = {"version": 2, "name": "verticals", "form": "weierstrass", "p": 1283, "a": 0, "b": 1}
VERTICALS |= {"order": 107, "cofactor": 12, "generator": [58, 1077]}
VERTICALS |= {"pairing": {"family": "supersingular", "tower": [{"degree": 2, "non_residue": [-1]}]}}
LARGER = [name for name in PAIRING if name not in NAMED + LARGEST] if IS_WIDE else []


def pairing_curve(which):
    if which == "verticals":
        return _pickles.load(1, json.dumps(VERTICALS))
    if isinstance(which, str):
        return mc.curve(which)
    return instance(from_record({"name": "small", "family": which[0], "seed": which[1]}))


def power_of_tate(E):
    """Return the n of docs/textbook.md, for which E.pair(P, Q) is tate_pairing(Q, P, r) ** n."""
    p, r, k, x = E.p, E.order, E.embedding_degree, E.seed
    c, s = {
        "BN": ((6 * x + 2, 1, -1, 1), 1),
        "KSS18": ((x, 3, 0, 0, -1), 3 * x * x // 49),
        "BW6": ((x + 1, x**3 - x**2 - x), x + 1),
        "MNT6": ((x, -1), 1),
        **dict.fromkeys(("BLS12", "BLS24", "BLS48"), ((x, -1), 3)),
    }[E.family]
    m, rest = divmod(sum(c_i * p**i for i, c_i in enumerate(c)), r)
    assert rest == 0
    d = sum(i * c_i * p**i for i, c_i in enumerate(c))
    return s * (m - d * ((p**k - 1) // r) * pow(k, -1, r)) % r


def test_every_family_is_covered():
    """But for the one over GF(2^m), which is not converted."""
    covered = {family for family, _ in SEEDS} | {mc.curve(n).family for n in NAMED}
    assert covered == set(FAMILIES) - {"eta-T"}


@pytest.mark.parametrize("which", [*SEEDS, *NAMED, "verticals", *LARGER], ids=str)
def test_the_pairing_is_the_documented_power_of_tates(which):
    E = pairing_curve(which)
    a, b, r = 3 * E.G1.generator, 5 * E.G2.generator, E.order
    P, Q, expected = convert(a), convert(b, distort=E.G2 is E.G1), convert(E.pair(a, b))
    assert expected != 1
    if E.family == "CP":
        assert textbook.tate_pairing(Q, P, r) ** -1 == expected
    elif E.seed is None:
        assert textbook.tate_pairing(P, Q, r) == expected
    else:
        assert textbook.tate_pairing(Q, P, r) ** power_of_tate(E) == expected
    if E.family.startswith("BLS"):
        assert textbook.ate_pairing(P, Q, r) ** 3 == expected
    elif E.family == "MNT6" and E.seed:
        assert textbook.ate_pairing(P, Q, r) == expected


@pytest.mark.parametrize("which", [SEEDS[0], SEEDS[3], *SEEDS[-2:], "CP512", "MNT159"], ids=str)
def test_a_tower_and_its_groups_go_there_and_back(which):
    E = pairing_curve(which)
    for field in fields(E):
        a, b = (field.hash(message, b"tag") for message in (b"a", b"b"))
        assert convert(a).field == convert(field)
        assert convert_back(convert(a) * convert(b) + 1, field) == a * b + 1
    Q, g = E.G2.generator, E.GT.generator
    assert convert(Q).curve == convert(E.G2) == convert(E).over(convert(E.GT))
    assert convert_back(3 * convert(Q), E.G2) == 3 * Q
    assert convert_back(convert(E.G2.identity), E.G2) == E.G2.identity
    assert convert_back(convert(g) ** 3, E.GT) == g**3
    with pytest.raises(mc.InvalidPoint, match="not the image"):
        convert_back(convert(E.G1.generator), E.G2)
    with pytest.raises(mc.InvalidParameter, match="outside"):
        convert_back(convert(Q), E.G1)
    with pytest.raises(mc.InvalidPoint):
        convert_back(convert(g) + 1, E.GT)


@pytest.mark.parametrize("form", ["weierstrass", "edwards", "montgomery"])
def test_every_point_of_a_toy_curve_goes_there_and_back(form):
    E = explore.toy_curve(form)
    curve, points = convert(E), explore.all_points(E)
    assert curve.order() == len(curve.points()) == E.cofactor * E.order
    for P in points:
        assert convert_back(convert(P), E.G1, check_subgroup=False) == P
        assert convert(3 * P) in (3 * convert(P), -3 * convert(P))
        if form != "montgomery":
            assert convert(P + points[5]) == convert(P) + convert(points[5])


@pytest.mark.parametrize(
    "name",
    [name for name in PRIME if name not in QUOTIENTS]
    if IS_WIDE
    else ["ED25519", "C25519", "BANDERSNATCH", "NIST256"],
)
def test_a_built_in_generator(name):
    E = mc.curve(name)
    P = convert(E.G1.generator)
    assert (P.order(), P.curve.order()) == (E.order, E.cofactor * E.order)
    assert convert_back(5 * P, E.G1) == 5 * E.G1.generator


def test_what_does_not_convert():
    E = explore.toy_curve("BN")
    with pytest.raises(mc.InvalidParameter, match="no Weierstrass"):
        convert(mc.curve("ristretto255").G1.generator)
    with pytest.raises(mc.InvalidParameter, match="no distortion map"):
        convert(E.G1.generator, distort=True)
    with pytest.raises(TypeError, match="got int"):
        convert(5)
    # The same group in another field of that size has twelve ways back, so none is taken.
    elsewhere = convert(E).extension(12)(convert(E.G2.generator))
    with pytest.raises(TypeError, match="different fields"):
        convert_back(elsewhere, E.G2)
    with pytest.raises(TypeError, match="different fields"):
        convert_back(elsewhere.x, E.Fp12)
    bandersnatch = mc.curve("BANDERSNATCH")
    with pytest.raises(mc.InvalidPoint, match="at infinity"):
        for P in convert(bandersnatch).torsion(2):
            convert_back(P, bandersnatch.G1, check_subgroup=False)


def test_a_classroom_curve_is_sent_here_and_its_subgroup_goes_back(monkeypatch):
    monkeypatch.setattr("miracl_core._registry._defined", {})
    record = {"form": "weierstrass", "p": 23, "a": 1, "b": 1, "generator": (3, 10)}
    for change in ({"order": 28, "cofactor": 1}, {"order": 7, "cofactor": 4}):
        with pytest.raises(mc.InvalidParameter, match=r"miracl_core\.textbook"):
            mc.define_curve("classroom", **record, **change)
    for name, change in (("NIST256", {}), ("singular", {"a": -3, "b": 2})):
        with pytest.raises(mc.InvalidParameter) as refusal:
            mc.define_curve(name, **record | change, order=7, cofactor=4)
        assert "textbook" not in str(refusal.value)
    P = textbook.EllipticCurve(textbook.GF(23), 1, 1)(3, 10)
    with pytest.raises(mc.InvalidParameter, match="order is 28"):
        textbook.define_subgroup("classroom", P)
    E = textbook.define_subgroup("classroom", 4 * P)
    assert (convert(E), convert(3 * E.G1.generator)) == (P.curve, 12 * P)
