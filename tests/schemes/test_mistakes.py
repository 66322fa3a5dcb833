"""A key or a signature that is refused gets its likely cause, and verification only False."""

import base64
import random
from unittest import mock

import pytest
from support.keys import ED, KEY, assert_no_secret, make
from support.keystores import BLS_KEY, keystore
from support.pss_keys import PLAIN

import miracl_core as mc
from miracl_core.keyfiles import Key
from miracl_core.schemes import (
    AESGCM,
    BLS,
    ECDH,
    ECDSA,
    MLDSA,
    RSAPKCS1,
    EdDSA,
    Schnorr,
    _key_mistakes,
    _signature_mistakes,
)

RAW, DER = ECDSA("P-256", encoding="raw"), ECDSA("P-256")
SIG = RAW.sign(KEY.secret, b"m")
X25519, DILITHIUM = make("X25519"), make("ML-DSA-44")
SCHEMES = [
    (DER, KEY),
    (Schnorr("secp256k1"), make("secp256k1")),
    (BLS("BLS12381", scheme="pop"), make("BLS")),
    (EdDSA("Ed25519"), ED),
    (ECDH("X25519"), X25519),
    (MLDSA(44), DILITHIUM),
    (RSAPKCS1(), PLAIN),
]


def refused(call, data, cause, key):
    with pytest.raises(mc.InvalidKey, match=cause) as caught:
        call(data)
    assert_no_secret(caught.value, key)


@pytest.mark.parametrize(("scheme", "key"), SCHEMES, ids=str)
def test_a_secret_as_text(scheme, key):
    for text in (key.secret.hex(), f"0x{key.secret.hex().upper()}\r\n"):
        refused(scheme.load_secret, text.encode(), "hex text", key)
    refused(scheme.load_secret, base64.encodebytes(key.secret), "base64 text", key)


@pytest.mark.parametrize(("scheme", "key"), SCHEMES, ids=str)
def test_a_public_key_as_text(scheme, key):
    refused(scheme.load_public, key.public.hex().encode(), "hex text", key)


def test_half_of_hex_text_is_never_advised():
    for call in (EdDSA("Ed25519").load_secret, Schnorr("secp256k1").load_public):
        refused(call, ED.secret.hex().encode(), "got 64; it is hex text[^;]*$", ED)


@pytest.mark.parametrize(("scheme", "key"), [s for s in SCHEMES if s[1] is not X25519], ids=str)
def test_a_verifier_works_out_no_advice(scheme, key):
    with mock.patch.object(_key_mistakes, "_form", side_effect=AssertionError):
        assert scheme.verify(key.public.hex().encode(), b"m", SIG) is False


@pytest.mark.parametrize(
    ("scheme", "key"), [s for s in SCHEMES if s[1].algorithm != "BLS"], ids=str
)
def test_a_key_file(scheme, key):
    for call, format, half in [
        (scheme.load_secret, "pkcs8", "secret"),
        (scheme.load_public, "spki", "public"),
    ]:
        for data in [key.to_pem(format).encode()] + [key.to_der(format)] * (key is not PLAIN):
            refused(call, data, rf"keyfiles\.load\(data\)\.{half}", key)


def test_a_keystore_and_pem_after_a_comment():
    for scheme, key, text in [
        (BLS("BLS12381", scheme="pop"), BLS_KEY, keystore()),
        (DER, KEY, "Bag Attributes\n" + KEY.to_pem()),
    ]:
        refused(scheme.load_secret, text.encode(), r"keyfiles\.load\(data\)\.secret", key)


def test_a_good_signature_is_not_blamed_for_an_ml_dsa_key_file():
    scheme = MLDSA(44)
    sig = scheme.sign(DILITHIUM.secret, b"m")
    for data in (DILITHIUM.to_pem("spki").encode(), DILITHIUM.to_der("spki")):
        with pytest.raises(mc.InvalidKey, match="content of a key file"):
            scheme.verify(data, b"m", sig)


def test_other_keys_as_hex():
    for call in (AESGCM, MLDSA(44).derive_key, Schnorr("secp256k1").load_public):
        refused(call, KEY.secret.hex().encode(), "hex text", KEY)


def test_a_scalar_that_is_nearly_right():
    key = Key.from_secret("BLS", bytes(range(32))[:-1] + b"\xff")
    load = BLS("BLS12381", scheme="pop").load_secret
    refused(load, key.secret[::-1], "in the other byte order, though that may be chance$", key)
    refused(load, b"\0" + key.secret, "an extra zero byte", key)
    refused(load, key.secret[1:], "zero byte was dropped", key)
    refused(load, b"\xff" * 32, "not below the prime$", key)
    refused(load, random.Random(1).randbytes(64), "got 64$", key)


def test_damaged_der_is_not_called_a_key_file():
    refused(RSAPKCS1().load_secret, PLAIN.secret[:-1], "cut short", PLAIN)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SIG + b"\x1b", r"like r, s and then a recovery byte.*sig\[:-1\]$"),
        (b"\x1f" + SIG[1:] + b"\0", r"sig\[:-1\].*sig\[1:\].*different keys"),
        (b"\x1f" + SIG[1:] + b"\x25", r"sig\[:-1\].*sig\[1:\].*different keys"),
        (b"\x1f" + SIG[1:] + b"\x93", r"sig\[:-1\].*sig\[1:\].*different keys"),
        (b"\x1f" + SIG[1:] + b"\x10", r"like a recovery byte and then r and s.*sig\[1:\]$"),
        (RAW.raw_to_der(SIG) + b"\1", "DER and then one byte"),
        (SIG.hex().encode(), "hex text"),
        (base64.b64encode(RAW.raw_to_der(SIG)), "base64 text"),
    ],
    ids=[
        "v last",
        "either",
        "either, EIP-155",
        "another chain",
        "v first",
        "hash type",
        "hex",
        "base64",
    ],
)
def test_a_signature(data, cause):
    for call in (
        RAW.raw_to_der,
        RAW.der_to_raw,
        lambda sig: RAW.recover(b"m", sig),
        lambda sig: DER.recover_key(b"m", sig, 0),
    ):
        with pytest.raises(mc.InvalidEncoding, match=cause):
            call(data)
    with mock.patch.object(_signature_mistakes, "_of_pair", side_effect=AssertionError):
        assert RAW.verify(KEY.public, b"m", data) is DER.verify(KEY.public, b"m", data) is False


def test_der_as_long_as_r_s_and_v_is_called_der():
    data = RAW.raw_to_der(bytes(2) + b"\1" * 30 + bytes(3) + b"\1" * 29)
    assert len(data) == 65
    with pytest.raises(mc.InvalidEncoding, match=r"a DER signature, not a raw one$"):
        RAW.raw_to_der(data)


def test_a_key_as_x_and_y():
    xy = KEY.curve.G1.from_bytes(KEY.public).to_bytes(compressed=False)[1:]
    for call in (DER.load_public, lambda data: Key.from_public("P-256", data)):
        refused(call, xy, "without the prefix 04", KEY)
    assert RAW.verify(xy, b"m", SIG) is False


def test_a_key_of_nostr_is_not_called_base64():
    with pytest.raises(mc.InvalidKey, match="Nostr's bech32"):
        mc.schemes.Schnorr("secp256k1").load_public(b"npub1" + b"q" * 58)
