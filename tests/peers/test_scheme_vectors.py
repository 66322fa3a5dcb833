"""Real libraries answer the schemes' cases rightly, but for the contracts that they lack."""

from functools import cache

import pytest
from support.scheme_cases import values_of

import miracl_core as mc
from miracl_core.crosscheck import Vectors

pytestmark = [pytest.mark.peers, pytest.mark.usefixtures("needs_c")]


def pyca(*names):
    return [pytest.importorskip(f"cryptography.hazmat.primitives.{name}") for name in names]


def differences(name, answers, lacks=()):
    """Return the reasons of the cases that fail. To raise is to refuse."""
    sections, found, asked = {op.split(".")[0] for op in answers}, [], set()
    for case in Vectors(mc.curve(name, backend="c"), sections=sections, count=2):
        if case.op in answers and not set(case.contracts) & set(lacks):
            try:
                got = answers[case.op](*values_of(case))
            except Exception:
                got = "invalid"
            if got is NotImplemented:
                continue
            asked.add(case.op)
            got = True if got is None else got.hex() if isinstance(got, bytes) else got
            if got not in (case.output, *case.alternatives):
                found.append(f"{case.op}: {case.reason}")
    assert asked == set(answers)
    return found


@pytest.mark.parametrize("name", ["NIST256", "NIST384", "SECP256K1", "BRAINPOOLP256R1"])
def test_pyca_signs_as_ecdsa_does(name):
    (hashes,) = pyca("hashes")
    ec, utils = pyca("asymmetric.ec", "asymmetric.utils")

    curves = {"NIST256": ec.SECP256R1, "NIST384": ec.SECP384R1, "SECP256K1": ec.SECP256K1}
    curve = curves.get(name, ec.BrainpoolP256R1)()
    hash = hashes.SHA384() if name == "NIST384" else hashes.SHA256()

    def sign(sk, digest):
        if len(digest) != hash.digest_size:
            return NotImplemented
        algorithm = ec.ECDSA(utils.Prehashed(hash), deterministic_signing=True)
        return ec.derive_private_key(int.from_bytes(sk), curve).sign(digest, algorithm)

    assert not differences(name, {"ecdsa.sign": sign}, ["checks-length", "checks-range"])


def test_libsecp256k1():
    coincurve, ecdsa = map(pytest.importorskip, ("coincurve", "coincurve.ecdsa"))

    def recover(digest, sig, number):
        compact = ecdsa.serialize_compact(ecdsa.der_to_cdata(sig)) + bytes([number])
        return coincurve.PublicKey.from_signature_and_message(compact, digest, None).format()

    answers = {
        "ecdsa.sign": lambda sk, digest: coincurve.PrivateKey(sk).sign(digest, None),
        "ecdsa.verify": lambda pk, digest, sig: coincurve.PublicKey(pk).verify(sig, digest, None),
        "ecdsa.recover": recover,
        "schnorr.public_key": lambda sk: coincurve.PrivateKey(sk).public_key_xonly.format(),
        "schnorr.sign": lambda sk, msg, aux: coincurve.PrivateKey(sk).sign_schnorr(msg, aux),
        "schnorr.verify": lambda pk, msg, sig: coincurve.PublicKeyXOnly(pk).verify(sig, msg),
    }
    assert not differences("SECP256K1", answers, ["high-s", "any-digest", "checks-length"])
    assert not differences(
        "SECP256K1", {"schnorr.verify": answers["schnorr.verify"]}, ["checks-length"]
    )


@pytest.mark.parametrize("name", ["ED25519", "ED448"])
def test_pyca_eddsa(name):
    ed448, ed25519 = pyca("asymmetric.ed448", "asymmetric.ed25519")

    module, prefix = (ed25519, "Ed25519") if name == "ED25519" else (ed448, "Ed448")
    secret = getattr(module, f"{prefix}PrivateKey").from_private_bytes
    public = getattr(module, f"{prefix}PublicKey").from_public_bytes
    answers = {
        "eddsa.public_key": lambda sk: secret(sk).public_key().public_bytes_raw(),
        "eddsa.sign": lambda sk, msg: secret(sk).sign(msg),
        "eddsa.verify": lambda pk, msg, sig: public(pk).verify(sig, msg),
    }
    assert not differences(name, answers, ["checks-canonical", "small-r"])


@pytest.mark.filterwarnings("ignore::cryptography.utils.CryptographyDeprecationWarning")
def test_pyca_rsa_dh_and_dsa():
    hashes, serialization = pyca("hashes", "serialization")
    (padding,) = pyca("asymmetric.padding")

    sha256, public = hashes.SHA256(), serialization.load_der_public_key
    secret = cache(lambda sk: serialization.load_der_private_key(sk, None))
    pss, pkcs1 = padding.PSS(padding.MGF1(sha256), 32), padding.PKCS1v15()

    def decrypt(sk, ct, label):
        return secret(sk).decrypt(ct, padding.OAEP(padding.MGF1(sha256), sha256, label or None))

    answers = {
        "rsa.pkcs1.sign": lambda sk, msg: secret(sk).sign(msg, pkcs1, sha256),
        "rsa.pkcs1.verify": lambda pk, msg, sig: public(pk).verify(sig, msg, pkcs1, sha256),
        "rsa.pss.verify": lambda pk, msg, sig: public(pk).verify(sig, msg, pss, sha256),
        "rsa.oaep.decrypt": decrypt,
        "dh.exchange": lambda sk, pk: secret(sk).exchange(public(pk)),
        "dsa.verify": lambda pk, msg, sig: public(pk).verify(sig, msg, sha256),
    }
    assert not differences("NIST256", answers, ["checks-length", "checks-keys", "checks-subgroup"])


@pytest.mark.parametrize("name", ["NIST256", "C25519"])
def test_pyca_hpke(name):
    (hpke,) = pyca("hpke")
    ec, x25519 = pyca("asymmetric.ec", "asymmetric.x25519")

    def decrypt(sk, ct, info, aad):
        if name == "C25519":
            kem, key = hpke.KEM.X25519, x25519.X25519PrivateKey.from_private_bytes(sk)
        else:
            kem, key = hpke.KEM.P256, ec.derive_private_key(int.from_bytes(sk), ec.SECP256R1())
        suite = hpke.Suite(kem, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_128_GCM)
        return NotImplemented if aad else suite.decrypt(ct, key, info=info)

    assert not differences(name, {"hpke.decrypt": decrypt})


def test_pyca_lattices():
    mldsa, mlkem = pyca("asymmetric.mldsa", "asymmetric.mlkem")

    def decapsulate(number, sk, ct):
        if number == 512:
            return NotImplemented
        return getattr(mlkem, f"MLKEM{number}PrivateKey").from_seed_bytes(sk).decapsulate(ct)

    def verify(number, pk, msg, context, sig):
        getattr(mldsa, f"MLDSA{number}PublicKey").from_public_bytes(pk).verify(sig, msg, context)

    assert not differences("NIST256", {"mlkem.decapsulate": decapsulate, "mldsa.verify": verify})


@pytest.mark.parametrize("scheme", ["basic", "aug", "pop"])
def test_blspy(scheme):
    blspy = pytest.importorskip("blspy")
    mpl = getattr(blspy, f"{scheme.capitalize()}SchemeMPL")
    key, point = blspy.G1Element.from_bytes, blspy.G2Element.from_bytes
    answers = {
        "sign": lambda sk, msg: bytes(mpl.sign(blspy.PrivateKey.from_bytes(sk), msg)),
        "verify": lambda pk, msg, sig: mpl.verify(key(pk), msg, point(sig)),
        "aggregate": lambda sigs: bytes(mpl.aggregate([*map(point, sigs)])),
        "aggregate_verify": lambda pks, msgs, sig: mpl.aggregate_verify(
            [*map(key, pks)], msgs, point(sig)
        ),
    }
    if scheme == "pop":
        answers["verify_possession"] = lambda pk, proof: mpl.pop_verify(key(pk), point(proof))
        answers["fast_aggregate_verify"] = lambda pks, msg, sig: mpl.fast_aggregate_verify(
            [*map(key, pks)], msg, point(sig)
        )
    answers = {f"bls.{scheme}-g2.{op}": answer for op, answer in answers.items()}
    # It aggregates no signatures, which the draft forbids.
    known = [f"bls.{scheme}-g2.{end}" for end in ("aggregate: none", "aggregate_verify: no keys")]
    assert differences("BLS12381", answers, ["checks-range", "checks-keys"]) == known
