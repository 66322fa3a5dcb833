"""What `verify` says of a good signature in the wrong form, and of one of a kind that it lacks."""

import base64
from pathlib import Path

import pytest
from support.keys import ED, KEY, make
from support.keystores import BLS_KEY
from support.pss_keys import PLAIN

from miracl_core._base.der import oid, sequence
from miracl_core.schemes import BLS, ECDSA, RSAPKCS1, EdDSA, Schnorr

RAW = ECDSA("P-256", encoding="raw").sign(KEY.secret, b"m")
DER = ECDSA("P-256").raw_to_der(RAW)
EDDSA, RSA = EdDSA("Ed25519").sign(ED.secret, b"m"), RSAPKCS1().sign(PLAIN.secret, b"m")
BITCOIN = make("secp256k1")


@pytest.fixture
def verify(run):
    def verify(key, signature, data=b"m"):
        key.save("k", "spki", overwrite=True)
        Path("data").write_bytes(data)
        Path("sig").write_bytes(signature)
        return run("verify data --key k --signature sig")

    return verify


MISTAKES = [
    (KEY, RAW + b"\x1b", "with --encoding raw and without its last byte"),
    (KEY, b"\x1f" + RAW, "with --encoding raw and without its first byte"),
    (KEY, DER + b"\1", "without its last byte"),
    (KEY, RAW[:32][::-1] + RAW[32:][::-1], "with --encoding raw and with r and s in the other"),
    (KEY, f"0x{DER.hex()}\r\n".encode("utf-16"), "once decoded from hex"),
    (ED, base64.encodebytes(EDDSA), "once decoded from base64"),
    (ED, EDDSA + b"\r\n", "without the line end"),
    (PLAIN, RSA + b"\n", "without the line end"),
    (PLAIN, RSA[::-1], "with its bytes in the other order"),
]


@pytest.mark.parametrize(("key", "signature", "hint"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_a_repair_is_named_only_if_it_works(verify, key, signature, hint):
    status, text = verify(key, signature)
    assert (status, f"; it verifies {hint}" in text) == (1, True), text
    status, text = verify(key, signature, b"other")
    assert (status, "it verifies" in text) == (1, False)


def test_doubts(verify):
    status, text = verify(PLAIN, RSAPKCS1(hash="sha512").sign(PLAIN.secret, b"m"))
    assert (status, text.partition("; ")[2]) == (1, "it says that it was made with --hash sha512\n")
    assert verify(PLAIN, RSA, b"other") == (1, "NOT valid: RSA PKCS#1 v1.5 with sha256\n")
    assert "BIP 340" in verify(BITCOIN, Schnorr("secp256k1").sign(BITCOIN.secret, b"m"))[1]


@pytest.mark.parametrize(
    ("signature", "kind"),
    [
        (b"-----BEGIN PGP SIGNATURE-----\n", "OpenPGP"),
        (b"\x88\x75\4" + bytes(116), "OpenPGP"),
        (b"\x89\1\x33\4" + bytes(306), "OpenPGP"),
        (b"\xc2\xc0\x73\4" + bytes(306), "OpenPGP"),
        (b"-----BEGIN SSH SIGNATURE-----\n", "OpenSSH"),
        (b"-----BEGIN PKCS7-----\n", "CMS"),
        (sequence(oid("1.2.840.113549.1.7.2"), bytes(300)), "CMS"),
        (b"untrusted comment: a\n", "minisign"),
        (b"eyJhbGciOiJFUzI1NiJ9..AAAA\n", "JSON Web"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_container_is_named(verify, signature, kind):
    status, text = verify(KEY, signature)
    assert (status, kind in text, "NOT valid" in text) == (2, True, False)


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("dgst -md5 -sign key", "MD5"),
        ("dgst -sha512-256 -sign key", "SHA-512/256"),
        ("dgst -sign key -sigopt rsa_padding_mode:x931", "X9.31"),
        ("pkeyutl -sign -inkey key", "names no hash"),
    ],
)
def test_openssls_other_rsa_signatures_are_named(verify, openssl, command, kind):
    PLAIN.save("key")
    for data in (bytes([i]) for i in range(4)):
        status, text = verify(PLAIN, openssl(command, data), data)
        assert (status, kind in text) == (2, True), text


def test_a_signature_of_another_scheme_is_named(verify, run):
    signature = EdDSA("Ed25519", prehash=True).sign(ED.secret, b"m")
    assert "prehash=True" in str(verify(ED, signature))
    assert "prehash" not in str(verify(ED, signature, b"other data"))
    BLS_KEY.save("bls", "hex")
    for scheme in ("basic", "aug"):
        Path("sig").write_bytes(BLS("BLS12381", scheme=scheme).sign(BLS_KEY.secret, b"other data"))
        assert f'scheme="{scheme}"' in str(run("verify data --key bls --signature sig"))
