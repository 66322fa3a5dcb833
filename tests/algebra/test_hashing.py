"""Hashing to curves, beyond what the published vectors cover."""

import hashlib

import pytest
from support import strategies, textbook
from support.curves import QUOTIENTS, groups

import miracl_core as mc
from miracl_core import hashing


@pytest.mark.parametrize(("name", "label"), groups())
def test_hashes_are_in_the_subgroup_and_follow_the_definition(name, label):
    group = getattr(mc.curve(name), label)
    point = group.hash(b"hello world", b"tag")
    assert not point.is_identity()
    assert textbook.lift(group, textbook.affine(point)) == point
    assert group.from_bytes(bytes(point)) == point
    assert point != group.hash(b"hello world", b"tab") != group.hash(b"hello\0world", b"tag")
    if name in QUOTIENTS:  # test_quotients.py has their definition.
        return
    assert (
        group.encode(b"a", b"tag")
        == group.map2point(group.field.hash(b"a", b"tag")).clear_cofactor()
    )
    if group.curve.form != "montgomery":
        u, v = hashing.hash_to_field(group.field, b"hello world", b"tag", 2)
        assert point == (group.map2point(u) + group.map2point(v)).clear_cofactor()


@pytest.mark.parametrize(("name", "label"), groups())
def test_exceptional_inputs_land_on_the_curve(name, label):
    group = getattr(mc.curve(name), label)
    for u in map(group.field.from_ints, strategies.exceptional_inputs(group)):
        point = group.map2point(u)
        assert textbook.lift(group, textbook.affine(point)) == point
        assert group._map([u, u], clear=False) == 2 * point


@pytest.mark.parametrize(
    ("name", "label", "z"),
    [
        ("ALT_BN128", "G1", 1),
        ("ALT_BN128", "G2", 1),
        ("BRAINPOOLP256R1", "G1", -2),
        ("BRAINPOOLP384R1", "G1", -5),
        ("BRAINPOOLP512R1", "G1", 7),
        ("NIST192", "G1", -5),
        ("NIST224", "G1", 31),
    ],
)
def test_z_on_curves_that_have_no_vectors(name, label, z):
    """The values are those of the search in RFC 9380's appendix H, run separately."""
    group = getattr(mc.curve(name, backend="python"), label)
    assert group.field.from_ints(group._ops.field.to_ints(group._ops.map_choice.z)) == z


@pytest.mark.parametrize(
    "name", ["SECP256K1", "PALLAS", "VESTA", "BLS12381", "BLS12443", "BLS12377", "BLS24315"]
)
def test_a_long_walk_stays_on_the_curve_after_an_isogeny(name):
    for group in mc.curve(name)._groups:
        for u in range(2, 12):
            point = group.map2point(u)
            assert point.y**2 == textbook.y_squared(group, point.x)


def test_a_long_tag_is_hashed(E):
    assert bytes(E.G1.hash(b"abc", b"x" * 256)).hex().startswith("a0afe9fc09f3")


def test_scalars_and_gt(E):
    data = hashing.expand_message_xmd(b"m", b"tag", 48)
    assert E.Fr.hash(bytearray(b"m"), memoryview(b"tag")) == int.from_bytes(data)
    g = E.GT.hash(b"m", b"tag")
    assert g == E.final_exp(E.Fp12.hash(b"m", b"tag")) != E.GT.hash(b"n", b"tag")
    assert g.to_field() ** E.order == 1 != g.to_field()


def test_the_largest_field_fits_the_expander():
    assert mc.curve("BLS48581").GT.hash(b"m", b"tag") != mc.curve("BLS48581").GT.identity


def test_a_long_tag_on_the_448_curves_is_hashed_to_their_level():
    tag = hashlib.shake_256(b"H2C-OVERSIZE-DST-" + b"x" * 256).digest(56)
    assert mc.curve("X448").Fp.hash(b"", b"x" * 256) == mc.curve("X448").Fp.hash(b"", tag)


def test_suite_names():
    names = [
        mc.curve(name)._groups[-1].hash_suite for name in ("BN254", "BLS24479", "MDC", "PALLAS")
    ]
    assert names == [
        "BN254G2_XMD:SHA-256_SVDW",
        "BLS24479G2_XMD:SHA-384_SVDW",
        "MDC_XMD:SHA-256_ELL2",
        "PALLAS_XMD:SHA-256_SSWU",
    ]


def test_bad_input(E):
    for refused in (
        lambda: E.G1.hash(b"m", b""),
        lambda: hashing.hash_to_field(E.Fp, b"m", b"t", 0),
        lambda: hashing.hash_to_field(E.Fp, b"m", b"t", 10**9),
        lambda: hashing.expand_message_xmd(b"m", b"t", 255 * 32 + 1),
        lambda: hashing.expand_message_xmd(b"m", b"t", -1),
        lambda: hashing.expand_message_xmd(b"m", b"t", 32, hash="md5"),
        lambda: hashing.expand_message_xof(b"m", b"t", 65536),
        lambda: hashing.expand_message_xof(b"m", b"t", 32, hash="sha256"),
        lambda: hashing.expand_message_xof(b"m", b"t", 32, hash="shake_128", level=256),
    ):
        with pytest.raises(mc.InvalidParameter):
            refused()
    for refused in (lambda: E.G1.hash("m", b"t"), lambda: E.Fr.hash(b"m", "t")):
        with pytest.raises(TypeError, match="encode it"):
            refused()
    with pytest.raises(TypeError):
        E.G1.map2point(E.Fp2(1, 2))


def test_a_curve_that_no_map_fits_says_so():
    """Elligator 2 needs J != 0, and this Montgomery curve is y^2 = x^3 + x."""
    curve = mc.define_curve(
        "J is 0", form="montgomery", p=43, a=0, b=1, order=11, cofactor=4, generator=(4, 5)
    )
    with pytest.raises(mc.InvalidParameter, match="none of RFC 9380's maps"):
        curve.G1.hash(b"m", b"t")


def test_an_input_for_which_simplified_swu_has_no_point_maps_to_the_identity(backend):
    """gnark's Z on this curve does not make g(B / (Z * A)) a square, as RFC 9380 would."""
    assert mc.curve("BLS12377", backend=backend).G1.map2point(0).is_identity()
