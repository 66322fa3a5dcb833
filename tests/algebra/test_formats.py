"""Formats are strict: a decoder accepts what its encoder writes, and nothing else."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import strategies, textbook
from support.curves import ETA, PAIRING, examples, groups

import miracl_core as mc

WITH_OWN_FORMATS = [
    "BLS12381",
    "BLS48581",
    "ALT_BN128",
    "BN254",
    "ED25519",
    "ED448",
    "C25519",
    "X448",
    "BABYJUBJUB",
    "MNT159",
]
WITHOUT_IDENTITY = ["miracl-python", "pbc", "charm"]


def encodings(point, name):
    found = set()
    for compressed in (True, False):
        lacks_identity = name in WITHOUT_IDENTITY or (name, compressed) == ("amcl", True)
        if lacks_identity and point.is_identity() and point.group.curve.form == "weierstrass":
            continue
        with contextlib.suppress(mc.InvalidParameter):
            found.add(point.to_bytes(name, compressed=compressed))
    return sorted(found)


@pytest.mark.parametrize(("name", "label"), groups())
def test_points_round_trip_at_one_length_only(name, label):
    group = getattr(mc.curve(name), label)
    points = [strategies.point(group, mark) for mark in strategies.landmarks(group)]
    for layout in group.formats:
        for point in points:
            if point.is_identity() and group.curve.form == "montgomery":
                assert not any(point.to_bytes(layout))
            elif layout != "mcl" or point.is_identity() or point.x:
                for data in encodings(point, layout):
                    assert group.from_bytes(data, layout, check_subgroup=False) == point
        for data in encodings(points[0], layout):
            for wrong in (data[:-1], data[1:], data + b"\0", b"\0" + data, b"", b"\2"):
                with pytest.raises(mc.InvalidEncoding):
                    group.from_bytes(wrong, layout)


@pytest.mark.parametrize(("name", "label"), groups([*WITH_OWN_FORMATS, "NIST521", "JUBJUB"]))
def test_whatever_is_accepted_is_canonical(name, label):
    group = getattr(mc.curve(name), label)
    points = [strategies.point(group, mark) for mark in strategies.landmarks(group)[:3]]
    valid = [(f, data) for f in group.formats for p in points for data in encodings(p, f)]

    def check(layout, data):
        with contextlib.suppress(mc.InvalidEncoding, mc.InvalidPoint):
            point = group.from_bytes(data, layout, check_subgroup=False)
            assert data in encodings(point, layout)

    def flipped(data, bit):
        return (int.from_bytes(data) ^ 1 << bit % (8 * len(data))).to_bytes(len(data))

    for layout, data in valid if group.field.degree <= 2 else ():
        for bit in range(-8, 8):
            check(layout, flipped(data, bit))

    @examples(group.field.degree / 2)
    @given(st.sampled_from(valid), st.integers(0, 2**16))
    def anywhere(case, bit):
        check(case[0], flipped(case[1], bit))

    anywhere()


@pytest.mark.parametrize("name", ["BLS12381", "ALT_BN128", "ED25519", "ED448", "C25519", "NIST256"])
def test_unreduced_coordinates_are_refused(name, backend):
    curve = mc.curve(name, backend=backend)
    group = curve.G1
    # A tiny coordinate leaves room for p to be added below any flags.
    if curve.form == "edwards":
        point = group.identity
    else:
        x = next(x for x in range(1, 99) if textbook.y_squared(group, curve.Fp(x)).is_square())
        point = group(x, textbook.y_squared(group, curve.Fp(x)).sqrt(), check_subgroup=False)
    for layout in group.formats:
        data = point.to_bytes(layout, compressed=True if layout == "amcl" else None)
        is_little = layout in ("rfc7748", "rfc8032", "mcl") or (name, layout) == (
            "ALT_BN128",
            "arkworks",
        )
        order = "little" if is_little else "big"
        # Ethereum's formats have y after x.
        shift = 4 * len(data) if layout.startswith("eip") else 0
        changed = (int.from_bytes(data, order) + (curve.p << shift)).to_bytes(len(data), order)
        with pytest.raises(mc.InvalidEncoding, match="not below the prime"):
            group.from_bytes(changed, layout, check_subgroup=False)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("40" + "00" * 47, "compression flag is clear"),
        ("e0" + "00" * 47, "infinity flag"),
        ("c0" + "00" * 46 + "01", "infinity flag"),
        ("80" + "00" * 46 + "04", "outside the prime-order subgroup"),
        ("80" + "00" * 46 + "01", "no point"),
        ("02", "48 or 96 bytes, got 1"),
    ],
)
def test_zcash_refusals(E, data, cause):
    with pytest.raises((mc.InvalidEncoding, mc.InvalidPoint), match=cause):
        E.G1.from_bytes(bytes.fromhex(data))


def test_signs_that_the_backend_refuses(E):
    G = mc.curve("ALT_BN128", backend=E.backend).G2
    data = bytearray(G.generator.to_bytes("arkworks", compressed=False))
    data[-1] ^= 0x80
    with pytest.raises(mc.InvalidEncoding, match="the sign flag does not match y"):
        G.from_bytes(data, "arkworks")
    with pytest.raises(mc.InvalidEncoding, match="set for a coordinate that has no sign"):
        mc.curve("ED25519", backend=E.backend).G1.from_bytes(b"\1" + bytes(30) + b"\x80")
    # These x have x^3 + 4 + 4i in Fp. Where that is no square there, y is a multiple of i.
    squares = ((x1, (E.Fp(x1) ** 3 - 4) / (3 * x1)) for x1 in range(1, 50))
    xs = (E.Fp2(int(square.sqrt()), x1) for x1, square in squares if square.is_square())
    x = next(x for x in xs if not E.Fp(int(x**3 + E.G2.b)).is_square())
    with pytest.raises(mc.InvalidPoint, match="cannot tell this point from its negative"):
        E.G2.from_bytes(bytes(x)[::-1], "mcl", check_subgroup=False)


def test_identities(E):
    assert E.G1.from_bytes(b"\xc0" + bytes(47)).is_identity()
    assert E.G1.identity.to_bytes("miracl") == E.G2.identity.to_bytes("miracl") == b"\0"
    edwards = mc.curve("ED25519", backend=E.backend).G1
    assert edwards.identity.to_bytes("miracl") == b"\3" + bytes(32)
    with pytest.raises(mc.InvalidEncoding):
        edwards.from_bytes(b"\0", "miracl")
    # x = 0 has no odd root.
    with pytest.raises(mc.InvalidEncoding, match="sign bit"):
        edwards.from_bytes((1 + 2**255).to_bytes(32, "little"))
    montgomery = mc.curve("C25519", backend=E.backend).G1
    assert montgomery.from_bytes(bytes(32), check_subgroup=False).x == 0


def test_mcl_does_not_write_a_point_as_the_identity(E):
    with pytest.raises(mc.InvalidPoint, match="from the identity"):
        E.G1(0, 2, check_subgroup=False).to_bytes("mcl")


@pytest.mark.parametrize(
    ("name", "standard", "size"),
    [
        ("BLS12381", "zcash", 48),
        ("ALT_BN128", "eip197", 64),
        ("ED25519", "rfc8032", 32),
        ("ED448", "rfc8032", 57),
        ("X448", "rfc7748", 56),
        ("NIST256", "sec1", 33),
        ("BN254", "miracl", 33),
        ("BLS48581", "miracl", 74),
        ("JUBJUB", "miracl", 33),
    ],
)
def test_standard_formats(name, standard, size):
    g = mc.curve(name).G1.generator
    assert bytes(g) == g.to_bytes(standard)
    assert len(bytes(g)) == size


def test_undefined_formats(E):
    for refused in (
        lambda: E.G1.generator.to_bytes("rfc8032"),
        lambda: E.G2.from_bytes(b"", "sec1"),
        lambda: E.G1.generator.to_bytes("eip2537", compressed=True),
        lambda: E.G1.generator.to_bytes("mcl", compressed=False),
        lambda: E.GT.generator.to_bytes("py_ecc"),
        lambda: E.GT.from_bytes(bytes(576), "py_ecc"),
        lambda: E.GT.generator.to_bytes(""),
        lambda: mc.curve("BN254").GT.identity.to_bytes("blst"),
    ):
        with pytest.raises(mc.InvalidParameter):
            refused()


def test_none_does_not_turn_a_check_off(E):
    with pytest.raises(TypeError, match="check_subgroup must be True or False"):
        E.G1.from_bytes(b"\x80" + bytes(47), check_subgroup=None)
    with pytest.raises(TypeError, match="compressed must be True or False"):
        E.G1.generator.to_bytes(compressed="no")


def test_errors_name_a_format_that_fits(E):
    g = 7 * E.G1.generator
    with pytest.raises(mc.InvalidEncoding, match=r"fit BLS12381\.G1 with format='eip2537'"):
        E.G1.from_bytes(g.to_bytes("eip2537"))
    with pytest.raises(mc.InvalidEncoding, match=r"fit BLS12381\.G1 with format='zcash'"):
        E.G2.from_bytes(g.to_bytes())
    with pytest.raises(mc.MiraclError, match=r"fit BLS12381\.GT with format='blst'"):
        E.GT.from_bytes(E.GT.generator.to_bytes("blst"))


@pytest.mark.parametrize("name", PAIRING + ETA)
def test_gt_round_trips(name):
    curve = mc.curve(name)
    g = curve.GT.generator**5
    for layout in curve.GT.formats:
        ints = g.to_ints(layout)
        assert curve.GT.from_ints(ints, layout) == g
        for wrong in (
            ints[1:],
            *([ints[0] + n, *ints[1:]] for n in (curve.Fp.order, -curve.Fp.order)),
        ):
            with pytest.raises(mc.InvalidEncoding):
                curve.GT.from_ints(wrong, layout)
        if layout != "py_ecc":
            assert curve.GT.from_bytes(g.to_bytes(layout), layout) == g
            with pytest.raises(mc.InvalidEncoding):
                curve.GT.from_bytes(g.to_bytes(layout) + b"\0", layout)
