"""ristretto255 and decaf448, beyond what holds of every curve."""

import pickle
import random
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import classes
from support.curves import QUOTIENTS

import miracl_core as mc
from miracl_core import compat, explore, hashing, schemes, testing
from miracl_core._cases import quotients
from miracl_core._cases.stream import Stream
from miracl_core._define.records import from_json
from miracl_core._pickles import load
from miracl_core.crosscheck import Failure, Vectors
from miracl_core.crosscheck._judge import relation
from miracl_core.crosscheck._sections.quotients import derivation

pytestmark = pytest.mark.parametrize("name", QUOTIENTS)


@pytest.fixture
def G(name, backend):
    return mc.curve(name, backend=backend).G1


def test_the_record_is_its_edwards_curve_with_a_point_of_the_quartic(name):
    curve = mc.curve(name)
    edwards = mc.curve({"ristretto": "ED25519", "decaf": "ED448"}[curve.form])
    for key in ("p", "a", "b", "order"):
        assert getattr(curve._params, key) == getattr(edwards._params, key)
    (s, t), d, G = map(curve.Fp, curve._params.generator), curve.G1.b, curve.G1
    if curve.form == "decaf":
        assert t**2 == (1 + s**2) ** 2 - 4 * d * s**2
    else:
        assert (1 + d) * t**2 == d * (1 - s**2) ** 2 + (1 + s**2) ** 2
    base = edwards.G1.generator * (2 if curve.form == "decaf" else 1)
    assert classes.s_of(G, (curve.Fp(int(base.x)), curve.Fp(int(base.y)))) == s
    assert curve.cofactor == G.cofactor == 1


def test_users_cannot_define_the_form(name):
    with pytest.raises(mc.InvalidParameter, match="form must be one of"):
        from_json(mc.curve(name)._params.json.replace(name, "mine"))


def test_every_point_of_a_class_is_the_same_element(name):
    G = mc.curve(name, backend="python").G1
    for element in (G.identity, G.generator, G.random(random.Random(1))):
        s = G.field.from_bytes(bytes(element)[::-1])
        for x, y in classes.members(G, classes.point_of(G, s)):
            other = mc.Point._of(G, tuple(int(7 * c) for c in (x, y, G.field.one, x * y)), True)
            assert (other, hash(other), repr(other)) == (element, hash(element), repr(element))
            assert bytes(other) == bytes(element)
            assert other != element + G.generator


def test_nothing_shows_which_point_a_computation_reached(G):
    """A hash has a part of small order, which these two ways to its multiple treat differently."""
    for i in range(12):
        P = G.hash(bytes([i]), b"tag")
        minus, zero = (G.order - 1) * P, (G.order - 1) * P + P
        assert (minus, hash(minus), bytes(minus)) == (-P, hash(-P), bytes(-P))
        assert pickle.dumps(minus) == pickle.dumps(-P)
        assert (zero, hash(zero), bool(zero), any(bytes(zero))) == (0, hash(0), False, False)
        assert pickle.loads(pickle.dumps(P)) == P == G.from_bytes(bytes(P)) != -P
        assert G.msm([zero, P], [5, 3]) == G.msm_vartime([zero, P], [5, 3]) == P + P + P
        assert 5 * zero.precompute() == 0
    assert pickle.loads(pickle.dumps(G.identity)) == 0


def test_a_pickle_holds_s_big_endian(name):
    """This is a stored format, which must never change."""
    P = 2 * mc.curve(name).G1.generator
    stored = (1, name, "G1", bytes(P)[::-1], True)
    assert P.__reduce__() == (load, stored)
    assert load(*stored) == P
    with pytest.raises(mc.InvalidEncoding):
        load(1, name, "G1", b"", True)


def test_what_has_no_meaning_is_refused(G):
    for point in (G.generator, G.identity):
        for coordinate in "xy":
            with pytest.raises(AttributeError, match="no coordinates"):
                getattr(point, coordinate)
    for arguments in ((0,), (0, 1)):
        with pytest.raises(TypeError, match="no coordinates"):
            G(*arguments)
    for reason, call in {
        "no coordinates": lambda: G.hap2point(1),
        "no encode_to_curve": lambda: G.encode(b"", b"tag"),
        "no uncompressed form": lambda: G.generator.to_bytes(compressed=False),
        "miracl": lambda: G.generator.to_bytes("miracl"),
        "must not be empty": lambda: G.hash(b"", b""),
        "too large to list": lambda: explore.all_points(G),
        "not a group of RFC 9496": lambda: mc.curve("ED25519").G1.from_uniform_bytes(bytes(64)),
    }.items():
        with pytest.raises(mc.InvalidParameter, match=reason):
            call()
    size = 2 * len(bytes(G.identity))
    for wrong in (0, size // 2, size - 1, size + 1):
        with pytest.raises(mc.InvalidEncoding, match=f"from {size} bytes, got {wrong}"):
            G.from_uniform_bytes(bytes(wrong))
    with pytest.raises(TypeError, match="ED25519"):
        G.generator + mc.curve("ED25519").G1.generator


def test_schemes_that_need_coordinates_refuse(name):
    others = ("ECDSA", "ECIES", "ECCSI", "EdDSA", "IBE", "MPin")
    hpke = partial(schemes.HPKE, kdf="HKDF-SHA256", aead="AES-128-GCM")
    bls = partial(schemes.BLS, scheme="basic")
    for scheme in (
        hpke,
        bls,
        compat.ECDH,
        compat.ECDSA,
        *(getattr(schemes, other) for other in others),
    ):
        with pytest.raises(mc.InvalidParameter, match=name):
            scheme(name)


def test_decoding_accepts_exactly_the_encodings_of_classes(G):
    p, size, rng = G.curve.p, len(bytes(G.identity)), random.Random(1)
    for n in (*range(24), *range(p - 12, p + 12), *(rng.randrange(p) for _ in range(40))):
        data = n.to_bytes(size, "little")
        if n >= p or n % 2:
            with pytest.raises(mc.InvalidEncoding, match=r"not below the prime|negative"):
                G.from_bytes(data)
        elif classes.point_of(G, G.field(n)) is None:
            with pytest.raises(mc.NotOnCurve, match="no element"):
                G.from_bytes(data, check_subgroup=False)
        else:
            # Adding leaves nothing remembered of the bytes.
            assert bytes(G.from_bytes(data) + G.identity) == data


def test_there_is_a_refused_case_for_each_check(G):
    cases = dict(quotients.bad_encodings(G, Stream("test")))
    expected = {"s = p", "p added to a valid s", "a valid s negated", "s = -1", "no square root"}
    if G.curve.form == "ristretto":
        expected |= {"the spare bit set", "a negative xy", "s^2 = -1"}
    assert expected <= cases.keys()
    for data in cases.values():
        with pytest.raises((mc.InvalidEncoding, mc.NotOnCurve)):
            G.from_bytes(data)
    written = {case.reason: case for case in Vectors(G.curve, sections=["encodings"], count=1)}
    assert not any(written[reason].valid for reason in cases)


def test_hashing_is_expansion_and_then_derivation(G):
    for dst in (b"tag", bytes(300)):
        if G.curve.form == "decaf":
            uniform = hashing.expand_message_xof(b"abc", dst, 112, level=224)
            assert G.hash_suite == "decaf448_XOF:SHAKE256_D448MAP"
        else:
            uniform = hashing.expand_message_xmd(b"abc", dst, 64, hash="sha512")
            assert G.hash_suite == "ristretto255_XMD:SHA-512_R255MAP"
        assert G.hash(b"abc", dst) == G.from_uniform_bytes(uniform)


def test_ecdh_has_the_rfcs_scalars_and_gives_an_encoding(G):
    ecdh, size = schemes.ECDH(G.curve), len(bytes(G.identity))
    assert ecdh.public_key((3).to_bytes(size, "little")) == bytes(3 * G.generator)
    sk, pk = ecdh.keygen(random.Random(1))
    assert pk == bytes(int.from_bytes(sk, "little") * G.generator)
    for secret in (sk, bytes(sk), ecdh.load_secret(sk)):
        assert ecdh.exchange(secret, bytes(5 * G.generator)) == bytes(5 * G.from_bytes(pk))
    for secret, public in (
        (sk, bytes(size)),
        (sk, b"\1" + bytes(size - 1)),
        (G.order.to_bytes(size, "little"), pk),
        (schemes.ECDH("ED25519").keygen().secret, pk),
    ):
        with pytest.raises(mc.InvalidKey):
            ecdh.exchange(secret, public)


def test_tools_show_and_find_the_encoding(name, run):
    curve = mc.curve(name)
    P = 5 * curve.G1.generator
    data = bytes(P)
    assert eval(repr(P), {name: curve}) == P
    assert data.hex() in P._repr_html_()
    assert "classes of points" in curve._repr_html_()
    assert (name, "G1", "rfc9496", P) in explore.identify(data)
    assert explore.explain(bytes(-P), P).matches == (("its negative", "format='rfc9496'"),)
    assert "reversed" in explore.explain(data[::-1], P).matches[0].layout
    assert not explore.explain(bytes(2 * P), P)
    assert bytes(curve.G1.generator).hex() in run(f"info {name}")[1]
    assert run(f"convert {name} G1 {data.hex()}")[1].split() == [data.hex()]
    hashed = bytes(curve.G1.hash(b"abc", b"tag")).hex()
    assert run(f"hash {name} abc --dst tag")[1].split() == [hashed]


def test_a_ports_wrong_element_is_explained(name):
    G = mc.curve(name).G1
    case = [c for c in Vectors(name, sections=["maps"], count=1) if "uniform" in c.op][-1]
    negative = bytes(-G.from_bytes(bytes.fromhex(case.output))).hex()
    failure = Failure(*case[:4], "mismatch", case.inputs, case.output, negative)
    assert "its negative" in relation(failure, derivation("g1", G))


@given(st.data())
def test_strategies(name, data):
    G = mc.curve(name).G1
    point = data.draw(testing.points(G, subgroup=False))
    assert G.from_bytes(bytes(point)) == point
    with pytest.raises((mc.InvalidEncoding, mc.NotOnCurve)):
        G.from_bytes(data.draw(testing.malformed_encodings(G)))


def test_counting(name):
    twin, counts = explore.counting(name)
    P = twin.G1.hash(b"abc", b"tag")
    assert (counts.g1_map, counts.g1_add) == (2, 1)
    assert bytes(twin.Fr(5) * P) == bytes(5 * mc.curve(name).G1.hash(b"abc", b"tag"))
    assert counts.g1_mul == 1
