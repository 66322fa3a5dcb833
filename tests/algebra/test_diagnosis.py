"""Mix-ups that people have had with other libraries' bytes, and what they are told."""

import base64
import pickle
import random

import pytest
from support.process import python

import miracl_core as mc
from miracl_core import compat, schemes
from miracl_core._algebra.formats import advice
from miracl_core._algebra.formats import points as formats
from miracl_core._cli import main
from miracl_core.explore import explain, identify

SAME = "the same value"
REFUSED = (mc.InvalidEncoding, mc.InvalidPoint)


def message(call, *arguments):
    with pytest.raises(REFUSED) as caught:
        call(*arguments)
    return str(caught.value)


def test_gnarks_points_on_alt_bn128():
    G = mc.curve("ALT_BN128").G1.generator
    assert explain("80" + "00" * 30 + "01", G).matches == ((SAME, "format='gnark'"),)
    found = identify("c769bf9ac56bea3ff40232bcb1b6bd159315d84715b8e679f2d355961915abf0")
    assert found[0] == ("ALT_BN128", "G1", "gnark", 3 * G)


def test_the_python_editions_generator_has_two_readings(backend):
    data = bytes.fromhex(
        "02061a10bb519eb62feb8d8c7e8c61edb6a4648bbb4898bf0d91ee4224c803fb2b"
        "0516aaf9ba737833310aa78c5982aa5b1f4d746bae3784b70d8c34c1e7d54cf3"
    )
    G2 = mc.curve("BN254", backend=backend).G2
    assert G2.from_bytes(data, "miracl-python") == G2.generator != G2.from_bytes(data, "miracl")
    ours, theirs = identify(data)[:2]
    assert (ours[:3], theirs[:3]) == (("BN254", "G2", "miracl"), ("BN254", "G2", "miracl-python"))
    assert theirs.value == mc.curve("BN254").G2.generator != ours.value
    assert "'miracl' or 'miracl-python'; these give different values" in message(
        G2.from_bytes, data, "mcl"
    )


def test_swapped_coefficients_are_named(backend):
    G2 = mc.curve("ALT_BN128", backend=backend).G2
    x, y = G2.generator.x.to_ints(), G2.generator.y.to_ints()
    assert "coefficients swapped: that of i first" in message(G2, x[::-1], y[::-1])
    assert "swapped" in message(G2, G2.field.from_ints(x[::-1]), G2.field.from_ints(y[::-1]))
    data = b"".join(n.to_bytes(32) for n in x + y)
    assert "with the coefficients swapped (lowest first)" in message(G2.from_bytes, data)
    other = message(mc.curve("BN254", backend=backend).G2, x[::-1], y[::-1])
    assert "it is on ALT_BN128.G2 if read another way (Fp2 coefficients swapped" in other


def test_other_mistakes_in_coordinates(E):
    x, y = (int(c) for c in (E.G1.generator.x, E.G1.generator.y))
    assert "(y before x)" in message(E.G1, y, x)
    assert "R = 2^384" in message(E.G1, x * 2**384 % E.p, y * 2**384 % E.p)
    assert "other byte order" in message(
        E.G1, *(int.from_bytes(n.to_bytes(48)[::-1]) for n in (x, y))
    )
    assert message(E.G1, x, y + 1) == "BLS12381.G1: the point is not on the curve"
    assert message(E.G1, x + E.p, y) == "BLS12381.G1: a coordinate is not below the prime"
    assert "the ints fit BLS12381.GT with format='py_ecc'" in message(
        E.GT.from_ints, E.GT.generator.to_ints("py_ecc")
    )


@pytest.mark.parametrize("label", ["G1", "G2"])
def test_a_hint_never_leads_to_another_point_without_saying_so(label):
    """arkworks 0.3 and mcl both write x little-endian, and their sign bits agree half the time."""
    group, rng, seen = getattr(mc.curve("BLS12381"), label), random.Random(1), set()
    for point in (group.random(rng) for _ in range(8)):
        zcash = bytes(point)
        old = (bytes([zcash[0] & 0x1F | (zcash[0] & 0x20) << 2]) + zcash[1:])[::-1]
        text = message(group.from_bytes, old, "miracl")
        assert "format='mcl' or the format of arkworks 0.3" in text
        seen.add(is_same := group.from_bytes(old, "mcl") == point)
        assert ("agree here but not on every point" if is_same else "different values") in text
        assert ("BLS12381", label, "(the format of arkworks 0.3)", point) in identify(old)
        assert {match.relation for match in explain(old, point).matches} == {SAME}
    assert seen == {True, False}


def test_a_curves_own_symmetry_is_not_taken_for_a_mistake():
    """On ED448, (y, x) is on the curve too, and outside the subgroup if (x, y) is inside."""
    P = mc.curve("ED448").G1.generator
    data = b"\4" + bytes(P.y) + bytes(P.x)
    assert message(P.group.from_bytes, data, "miracl").endswith("the prime-order subgroup")
    assert "y before x" in explain(data, P).matches[0].layout


def test_mistakes_that_leave_no_point_to_read(E):
    G = mc.curve("NIST256", backend=E.backend).G1
    assert "its prefix is missing" in message(G.from_bytes, bytes(G.generator.x))
    assert "hex text" in message(G.from_bytes, b"ab" * 20)
    assert "zeros for the identity" in message(E.G1.from_bytes, b"\4" + bytes(96), "miracl-python")
    assert "identity that AMCL computed" in message(E.G2.from_bytes, bytes(191) + b"\5", "amcl")


@pytest.mark.parametrize("label", ["G1", "G2"])
def test_a_symmetric_pairing_is_suggested(E, label):
    P = getattr(E, label).generator
    with pytest.raises(TypeError, match="a symmetric pairing needs a curve such as SS512"):
        E.pair(P, P)


def test_only_a_message_that_is_read_is_worked_out(monkeypatch):
    calls = []
    monkeypatch.setattr(advice, "for_encoding", lambda *a: calls.append(a) or "; advice")
    bls = schemes.BLS("BLS12381", scheme="basic")
    for scheme in (bls, schemes.ECDSA("P-256"), schemes.EdDSA("ED25519")):
        sk, pk = scheme.keygen(random.Random(1))
        sig = scheme.sign(sk, b"")
        assert not scheme.verify(pk[1:], b"", sig)
        assert not scheme.verify(pk, b"", sig[1:])
    with pytest.raises(mc.InvalidKey) as caught:
        bls.load_public(b"")
    assert not calls
    assert str(caught.value) == str(caught.value) == f"{caught.value.args[0]}; advice"
    assert len(calls) == 1


def test_advice_is_imported_only_when_it_is_read():
    code = (
        "import sys, contextlib, miracl_core as mc\n"
        "with contextlib.suppress(mc.InvalidEncoding): mc.curve('P-256').G1.from_bytes(b'')\n"
        "names = 'advice', 'readings', 'refusals'\n"
        "print([n for n in names if 'miracl_core._algebra.formats.' + n in sys.modules])"
    )
    assert python("-c", code).stdout.strip() == "['refusals']"


def test_a_pickled_error_keeps_its_advice_and_not_the_data(E):
    data = E.G1.generator.to_bytes("eip2537")
    with pytest.raises(mc.InvalidEncoding) as caught:
        E.G1.from_bytes(data)
    stored = pickle.dumps(caught.value)
    assert "format='eip2537'" in str(pickle.loads(stored))
    assert data[-16:] not in stored


@pytest.mark.parametrize(
    ("name", "format"), [("BN254", "miracl-python"), ("MNT159", "pbc"), ("MNT159", "charm")]
)
def test_formats_without_an_identity_refuse_it(name, format):
    for group in (mc.curve(name).G1, mc.curve(name).G2):
        assert "no encoding of the identity" in message(group.identity.to_bytes, format)
        with pytest.raises(mc.InvalidEncoding):
            group.from_bytes(b"\0", format)


def test_amcl_is_uncompressed_unless_asked(E):
    P = 5 * E.G1.generator
    assert P.to_bytes("amcl") == P.to_bytes("miracl", compressed=False)
    assert P.to_bytes("amcl", compressed=True) == P.to_bytes("miracl")
    with pytest.raises(mc.InvalidPoint, match="no compressed encoding of the identity"):
        E.G1.identity.to_bytes("amcl", compressed=True)
    with pytest.raises(mc.InvalidParameter, match="no compressed form"):
        E.G2.generator.to_bytes("amcl", compressed=True)


def test_charms_text_is_strict(backend):
    E = mc.curve("MNT159", backend=backend)
    charm = compat.Charm(E)
    text = charm.serialize(E.G2.generator)
    assert "starts with '1:', and this is one of G2" in message(E.G1.from_bytes, text, "charm")
    # The last has a bit set that base64 leaves unused.
    for wrong in (text + b"\n", text.rstrip(b"="), text[:9] + b"*" + text[9:], text[:-3] + b"B=="):
        assert "not padded base64" in message(charm.deserialize, wrong)
    assert "digit from 0 to 3" in message(charm.deserialize, b"4" + text[1:])
    assert "not below" in message(charm.deserialize, b"0:" + base64.b64encode(b"\xff" * 20))
    for foreign in (5, E.Fp(5), mc.curve("SS512").G1.generator):
        with pytest.raises(TypeError, match="an element of Fr, G1, G2 or GT"):
            charm.serialize(foreign)


def test_on_a_symmetric_curve_charms_g2_is_g1():
    P = mc.curve("SS512").G1.generator
    assert P.group.from_bytes(b"2" + P.to_bytes("charm")[1:], "charm") == P


def test_a_signature_has_one_encoding_in_a_format_that_reads_several():
    G2 = mc.curve("MNT159").G2
    point, other = G2.generator, G2.order * G2.map2point(1)
    data = (point + other).to_bytes("pbc")
    assert G2.from_bytes(data, "pbc") == point
    assert G2.from_bytes(other.to_bytes("pbc"), "pbc") == G2.identity
    assert "usual pbc encoding" in message(schemes._scheme.standard_point, G2, data, "pbc")


@pytest.mark.parametrize("pasted", ["{}", " {}\r\n", "b'{}'", '"{}"'])
def test_charms_text_can_be_pasted(pasted, capsys):
    P = mc.curve("SS512").G1.generator
    text = P.to_bytes("charm").decode()
    assert identify(pasted.format(text)) == [("SS512", "G1", "charm", P)]
    assert (
        main(["convert", "SS512", "G1", pasted.format(text), "--from", "charm", "--to", "charm"])
        == 0
    )
    assert capsys.readouterr().out.strip() == text


@pytest.mark.parametrize(
    ("variant", "name", "cause"),
    [
        (compat.PythonBLS, "BN254CX", "another G2 generator on BN254CX"),
        (compat.PythonMPin, "ALT_BN128", "no curve ALT_BN128; use one of BN254, "),
        (compat.Charm, "BN254", "does not have our BN254, only SS512"),
    ],
)
def test_variants_refuse_curves_that_their_library_lacks(variant, name, cause):
    with pytest.raises(mc.InvalidParameter, match=cause):
        variant(name)


@pytest.mark.parametrize(
    ("name", "label", "format"), [("BABYJUBJUB", "G1", "gnark"), ("MNT159", "G2", "pbc")]
)
def test_codecs_that_compute_give_one_shape_for_good_and_bad_points(name, label, format):
    """A reader of many points hands all their coordinates to the backend at once."""
    group, rng = getattr(mc.curve(name), label), random.Random(1)
    good = [p.to_bytes(format) for p in (group.generator, *map(group.map2point, range(1, 9)))]
    damaged = [data[:5] + rng.randbytes(1) + data[6:] for data in good]
    codec = formats._codec(group, format)
    parsed = [codec.decode(group._equation, data) for data in good + damaged]
    assert len({(x is None, y is None, rule) for x, y, rule, _ in parsed}) == 1


def test_charms_scalars_are_explained():
    k = mc.curve("MNT159").Fr.random(random.Random(1))
    text = compat.Charm("MNT159").serialize(k)
    assert explain(text.decode(), k).matches == ((SAME, "Charm's text, big-endian"),)
    assert explain(text, -k).matches == (("its negative", "Charm's text, big-endian"),)
    assert not explain(text, k + 1)


def test_a_fit_that_may_be_chance_says_so():
    """Half of all x give a point of this G1, so only an uncompressed one is certain."""
    P = 3 * mc.curve("ALT_BN128").G1.generator
    assert "though that may be chance" in message(P.group.from_bytes, P.to_bytes("gnark"))
    whole = message(P.group.from_bytes, P.to_bytes("miracl", compressed=False))
    assert "the bytes fit ALT_BN128.G1 with format='miracl' or 'sec1'" in whole
    assert "chance" not in whole


def test_long_data_is_not_searched():
    G = mc.curve("NIST256").G1
    assert "hex text" in message(G.from_bytes, b"a" * 2**14)
    assert message(G.from_bytes, b"a" * (2**14 + 2)).endswith("got 16386")


def test_the_python_editions_schemes_claim_no_tag():
    bls = pickle.loads(pickle.dumps(compat.PythonBLS("BN254")))
    assert (bls.dst, bls.pop_dst, bls.hash, bls.format) == (b"", None, "shake_256", "miracl-python")
    assert compat.PythonMPin("BN254").dst == b""
    with pytest.raises(mc.InvalidKey, match="in the miracl-python format, not in miracl"):
        compat.BLS("BN254").load_public(bls.keygen(random.Random(1)).public)


@pytest.mark.parametrize("name", ["BLS12377", "BW6761"])
def test_the_points_of_arkworks_are_read_with_their_own_sign(name):
    G = mc.curve(name).G1
    for point in (G.generator, -G.generator):
        is_larger = 2 * int(point.y) > G.curve.p
        data = (int(point.x) | is_larger << 8 * len(bytes(point.x)) - 1).to_bytes(
            len(bytes(point.x)), "little"
        )
        assert "the format of arkworks" in message(G.from_bytes, data)
        assert explain(data, point).matches == ((SAME, "the format of arkworks"),)


def test_a_bare_x_is_given_no_sign():
    G = mc.curve("BLS12381").G1
    assert "but the point's negative if" in message(G.from_bytes, bytes(G.generator.x))
    relations = {explain(bytes(P.x), P).matches[0].relation for P in (G.generator, -G.generator)}
    assert relations == {SAME, "the same x"}
    text = (-G.generator).to_bytes("sec1").hex().encode()
    assert explain(text, G.generator).matches[0].relation == "its negative"


def test_a_number_without_its_leading_zeros_is_the_same():
    x = mc.curve("P-521").G1.generator.x
    assert explain(hex(int(x)), x).matches == ((SAME, "big-endian, without its leading zeros"),)
