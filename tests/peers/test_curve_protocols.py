"""Both ways with pyca/cryptography and the openssl command, and their verdicts on bad input."""

import random
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.curves import examples

import miracl_core as mc
from miracl_core._base import der
from miracl_core._cases import points
from miracl_core._cases.stream import Stream
from miracl_core.crosscheck import Vectors
from miracl_core.schemes import ECDH, ECDSA, HPKE, EdDSA

pytest.importorskip("cryptography")
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, hpke, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, utils, x448, x25519

pytestmark = pytest.mark.peers

CURVES = {
    "NIST192": ec.SECP192R1(),
    "NIST224": ec.SECP224R1(),
    "NIST256": ec.SECP256R1(),
    "NIST384": ec.SECP384R1(),
    "NIST521": ec.SECP521R1(),
    "SECP256K1": ec.SECP256K1(),
    "BRAINPOOLP256R1": ec.BrainpoolP256R1(),
    "BRAINPOOLP384R1": ec.BrainpoolP384R1(),
    "BRAINPOOLP512R1": ec.BrainpoolP512R1(),
}
RAW = {
    "ED25519": (ed25519.Ed25519PrivateKey, ed25519.Ed25519PublicKey),
    "ED448": (ed448.Ed448PrivateKey, ed448.Ed448PublicKey),
    "C25519": (x25519.X25519PrivateKey, x25519.X25519PublicKey),
    "X448": (x448.X448PrivateKey, x448.X448PublicKey),
}
HASHES = {
    "sha1": hashes.SHA1(),
    "sha256": hashes.SHA256(),
    "sha512": hashes.SHA512(),
    "sha3_384": hashes.SHA3_384(),
}
rngs, messages = st.integers(0, 2**32).map(random.Random), st.binary(max_size=200)


def private(name, sk):
    if name in RAW:
        return RAW[name][0].from_private_bytes(sk)
    return ec.derive_private_key(int.from_bytes(sk), CURVES[name])


def public(name, pk):
    if name in RAW:
        return RAW[name][1].from_public_bytes(pk)
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVES[name], pk)


def they_verify(name, pk, *arguments):
    try:
        public(name, pk).verify(*arguments)
    except (InvalidSignature, ValueError):
        return False
    return True


@pytest.mark.parametrize("name", CURVES)
@examples(3)
@given(rngs, messages, st.sampled_from([*HASHES]))
def test_ecdsa(name, rng, msg, hash):
    ecdsa, algorithm = ECDSA(name, hash=hash), ec.ECDSA(HASHES[hash])
    sk, pk = ecdsa.keygen(rng)
    key = private(name, sk)
    assert ecdsa.sign(sk, msg) == key.sign(msg, ec.ECDSA(HASHES[hash], deterministic_signing=True))
    assert ecdsa.verify(pk, msg, key.sign(msg, algorithm))
    hedged = ECDSA(name, hash=hash, hedged=True, low_s=True).sign(sk, msg, rng=rng)
    assert they_verify(name, pk, hedged, msg, algorithm)


@pytest.mark.parametrize("name", [*CURVES, "C25519", "X448"])
def test_the_same_verdict_on_each_bad_peer_key(name):
    """Points off the curve, of small order, on the twist, unreduced; and random ones."""
    found = [c for c in Vectors(name, sections="ecdh") if c.op == "ecdh.exchange"]
    found = [case for case in found if "/key" not in case.id or name in RAW]  # It takes an int.
    for case in found:
        sk, pk = map(bytes.fromhex, case.inputs.values())
        try:
            theirs = (
                private(name, sk).exchange(*[ec.ECDH()] * (name in CURVES), public(name, pk)).hex()
            )
        except ValueError:
            theirs = "invalid"
        assert case.output == theirs, case.reason
    assert {case.valid for case in found} == {True, False}


@pytest.mark.parametrize("name", ["NIST256", "NIST384", "SECP256K1", "BRAINPOOLP512R1"])
def test_the_same_verdict_on_each_odd_signature(name):
    """r and s of 0 and beyond the order, sums that double or vanish, and malformed DER."""
    algorithms = {32: hashes.SHA256(), 48: hashes.SHA384(), 64: hashes.SHA512()}
    found = [c for c in Vectors(name, sections="ecdsa") if c.op == "ecdsa.verify"]
    for case in (case for case in found if len(case.inputs["digest"]) // 2 in algorithms):
        pk, digest, sig = map(bytes.fromhex, case.inputs.values())
        algorithm = ec.ECDSA(utils.Prehashed(algorithms[len(digest)]))
        assert case.output == they_verify(name, pk, sig, digest, algorithm), case.reason
    verdicts = {case.reason: case.output for case in found}
    assert (verdicts["the sum is a doubling"], verdicts["the sum is the identity"]) == (True, False)


def loose(tag, content):
    """Yield every BER spelling of a value that is one step from its DER."""
    n, good = len(content), der.value(tag, content)
    yield from (
        bytes([tag, 0x80 + k]) + n.to_bytes(k) + content for k in (1, 2, 4, 9) if k > 1 or n < 128
    )
    yield bytes([tag, 0x80]) + content + b"\0\0"
    yield from (bytes([tag | 0x1F, tag & 0x1F]) + good[1:], bytes([tag ^ 0x20]) + good[1:])
    yield from (
        good + b"\0",
        good + b"\5\0",
        good[:-1],
        der.value(tag),
        der.value(tag, content, b"\0"),
    )
    yield from (der.value(tag, pad, content) for pad in (b"\0", b"\0\0", b"\xff"))
    if content[0] == 0:
        yield der.value(tag, content[1:])


@pytest.mark.parametrize("name", ["NIST256", "NIST521"])
@examples(5)
@given(rngs)
def test_only_der_is_taken(name, rng):
    ecdsa = ECDSA(name, hash="sha256")
    sk, pk = ecdsa.keygen(rng)
    pair = der.Reader(sig := ecdsa.sign(sk, b"m")).enter()
    r, s = pair.read(), pair.read()
    good_r, good_s, key = der.value(2, r), der.value(2, s), ecdsa.load_public(pk)
    forms = [*loose(0x30, good_r + good_s)]
    forms += [der.sequence(bad, good_s) for bad in loose(2, r)]
    forms += [der.sequence(good_r, bad) for bad in loose(2, s)]
    assert ecdsa.verify(key, b"m", sig)
    for form in forms:
        assert not ecdsa.verify(key, b"m", form)
        assert not they_verify(name, pk, form, b"m", ec.ECDSA(hashes.SHA256()))


def test_an_x_beyond_the_order_is_reduced():
    curve, ecdsa = mc.curve("NIST256"), ECDSA("NIST256")
    point = next(
        p for r in range(1, 99) if (p := points.above(curve.G1, curve.Fp(curve.order + r)))
    )
    r = int(point.x) - curve.order
    sig = der.sequence(der.integer(r), der.integer(5))
    keys = ecdsa.recover(b"m", sig)
    assert len(keys) in (2, 4)
    for pk in keys:
        assert ecdsa.verify(pk, b"m", sig)
        assert they_verify("NIST256", pk, sig, b"m", ec.ECDSA(hashes.SHA256()))


@pytest.mark.parametrize("name", ["ED25519", "ED448"])
@examples(2)
@given(rngs, messages, st.integers(0, 2**16))
def test_eddsa(name, rng, msg, bit):
    eddsa = EdDSA(name)
    sk, pk = eddsa.keygen(rng)
    key, sig, size = private(name, sk), eddsa.sign(sk, msg), len(pk)
    assert (pk, sig) == (key.public_key().public_bytes_raw(), key.sign(msg))
    assert eddsa.verify(pk, msg, sig)
    n = int.from_bytes(sig, "little")
    for changed in (n ^ 1 << bit % (16 * size), n + (eddsa.curve.order << 8 * size)):
        forged = changed.to_bytes(2 * size, "little")
        assert (eddsa.verify(pk, msg, forged), they_verify(name, pk, forged, msg)) == (False, False)


@pytest.mark.parametrize("name", ["ED25519", "ED448"])
def test_eddsa_takes_no_small_or_non_canonical_point(name):
    eddsa, curve = EdDSA(name), mc.curve(name)
    (sk, pk), size, G = eddsa.keygen(random.Random(1)), eddsa._size, curve.G1.generator
    key, one = eddsa._secret(sk), bytes(curve.G1.identity)
    unreduced, signed_zero = (curve.p + 1).to_bytes(size, "little"), one[:-1] + b"\x80"

    def signature(commitment, nonce):
        challenge = curve.Fr(int.from_bytes(eddsa._hashed_number(commitment, pk, b"m")))
        s = nonce + challenge * key.scalar
        return commitment + int(s).to_bytes(size, "little")

    assert eddsa.verify(pk, b"m", signature(one, 0))
    for commitment in (unreduced, signed_zero):
        sig = signature(commitment, 0)
        assert not eddsa.verify(pk, b"m", sig)
        assert name == "ED448" or not they_verify(name, pk, sig, b"m")
    # Under these keys one signature could pass for any message. OpenSSL takes some; we take none.
    for bad in (
        one,
        unreduced,
        signed_zero,
        *map(bytes, points.outside(curve.G1, Stream()).values()),
    ):
        assert not eddsa.verify(bad, b"m", bytes(G) + (1).to_bytes(size, "little"))
    for torsion in points.small_order(curve.G1).values():
        assert not eddsa.verify(pk, b"m", signature(bytes(G + torsion), 1))


@pytest.mark.parametrize(
    ("name", "kem"),
    [("NIST256", "P256"), ("NIST384", "P384"), ("NIST521", "P521"), ("C25519", "X25519")],
)
@examples(4)
@given(rngs, messages, messages, st.sampled_from([256, 384, 512]), st.sampled_from([128, 256]))
def test_hpke(name, kem, rng, msg, info, digest, key_bits):
    ours = HPKE(name, kdf=f"HKDF-SHA{digest}", aead=f"AES-{key_bits}-GCM")
    parts = (hpke.KEM, kem), (hpke.KDF, f"HKDF_SHA{digest}"), (hpke.AEAD, f"AES_{key_bits}_GCM")
    theirs, (sk, pk) = hpke.Suite(*(getattr(*part) for part in parts)), ours.keygen(rng)
    assert (
        theirs.decrypt(ours.encrypt(pk, msg, info=info, rng=rng), private(name, sk), info=info)
        == msg
    )
    assert ours.decrypt(sk, theirs.encrypt(msg, public(name, pk), info=info), info=info) == msg


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl command")
@pytest.mark.parametrize("name", ["NIST256", "NIST521", "SECP256K1", "BRAINPOOLP384R1", *RAW])
def test_the_openssl_command(name, tmp_path):
    def openssl(*words):
        command = ["openssl", "pkeyutl", "-inkey", "key.pem", *words]
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout

    scheme, rng = (EdDSA if name.startswith("ED") else ECDH)(name), random.Random(name)
    (sk, pk), other, pem = scheme.keygen(rng), scheme.keygen(rng), serialization.Encoding.PEM
    pkcs8 = pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    (tmp_path / "key.pem").write_bytes(private(name, sk).private_bytes(*pkcs8))
    spki = public(name, other.public).public_bytes(
        pem, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    (tmp_path / "peer.pem").write_bytes(spki)
    if isinstance(scheme, ECDH):
        assert openssl("-derive", "-peerkey", "peer.pem") == scheme.exchange(other.secret, pk)
    if scheme.curve.form != "montgomery":
        signer = scheme if isinstance(scheme, EdDSA) else ECDSA(name)
        words = ["-rawin", "-in", "msg", *(["-digest", signer.hash] if name in CURVES else [])]
        (tmp_path / "msg").write_bytes(msg := rng.randbytes(100))
        (tmp_path / "sig").write_bytes(signer.sign(sk, msg))
        assert signer.verify(pk, msg, openssl("-sign", *words))
        assert b"Verified Successfully" in openssl("-verify", "-sigfile", "sig", *words)
