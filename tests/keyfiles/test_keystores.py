"""BLS keys in the keystores of EIP-2335."""

import base64
import hashlib
import json
import os
import stat
import uuid
from pathlib import Path
from unittest import mock

import pytest
from support.command import contents
from support.keys import KEY, PEM, assert_no_secret, make
from support.keystores import BLS_KEY, changed, cheap, keystore

import miracl_core as mc
from miracl_core.keyfiles import Key, _keystore, load, read
from miracl_core.schemes import AES, BLS

TEXT, HEX = keystore(), BLS_KEY.public.hex()
REAL_KDFS = dict(_keystore.KDFS)


@pytest.fixture(autouse=True)
def _cheap():
    with cheap():
        yield


@pytest.mark.parametrize(
    ("format", "costs"),
    [(None, {"n": 2**18, "r": 8, "p": 1}), ("eip2335-pbkdf2", {"c": 600_000})],
)
def test_a_new_file_has_the_costs_that_the_manual_states(format, costs):
    with (
        mock.patch.dict(_keystore.KDFS, REAL_KDFS),
        mock.patch.object(_keystore, "_derivation", return_value=lambda password: bytes(32)),
    ):
        store = json.loads(BLS_KEY.to_text(format, password="pw"))
    assert costs.items() <= store["crypto"]["kdf"]["params"].items()


@pytest.mark.parametrize("format", [None, "eip2335", "eip2335-pbkdf2"])
def test_saved_and_read(folder, format):
    BLS_KEY.save("a.json", format, password="pw")
    key = read("a.json", "pw", private=True)
    assert (key, repr(key)) == (BLS_KEY, "<private BLS key on BLS12381>")
    assert key.public == BLS(key.curve, scheme="pop").public_key(key.secret)
    assert uuid.UUID(key.metadata["uuid"]).version == 4
    assert dict(key.metadata) == {**BLS_KEY.metadata, "uuid": key.metadata["uuid"]}
    assert os.name != "posix" or stat.S_IMODE(os.stat("a.json").st_mode) == 0o600
    before = contents()
    with pytest.raises(FileExistsError):
        key.save("a.json", password="new")
    assert contents() == before
    key.save("a.json", password="new", overwrite=True)
    assert read("a.json", "new").metadata == key.metadata


def test_each_file_has_its_own_salt_and_iv():
    first, second = (json.loads(BLS_KEY.to_text(password="pw"))["crypto"] for _ in range(2))
    assert first["kdf"]["params"]["salt"] != second["kdf"]["params"]["salt"]
    assert first["cipher"]["params"]["iv"] != second["cipher"]["params"]["iv"]


def test_the_public_key_is_hex():
    public = Key.from_public("bls", BLS_KEY.public)
    assert BLS_KEY.to_text("hex") == public.to_text() == f"0x{HEX}\n"
    for text in (public.to_text(), HEX.upper(), f'"0x{HEX}"\r\n'.encode("utf-16")):
        assert load(text) == public != BLS_KEY


def test_a_password_is_normalised():
    text = keystore(password="caf\u00e9 \ufb01")
    for same in ("cafe\u0301 fi", "\0ca\x1f\x7ff\x80\x9f\u00e9\u00a0fi\r\n", "café fi".encode()):
        assert load(text, same) == BLS_KEY
    for other in ("cafe fi", "caféfi", "Café fi", "café fi ", ""):
        with pytest.raises(mc.DecryptionError, match="password is wrong"):
            load(text, other)
    with pytest.raises(mc.InvalidKey, match="not valid UTF-8") as caught:
        load(text, "café fi".encode("latin-1"))
    assert caught.value.__context__ is None


def test_the_key_is_derived_from_the_decomposed_password():
    crypto = json.loads(keystore("eip2335-pbkdf2", password="\u00e9"))["crypto"]
    derived = hashlib.pbkdf2_hmac("sha256", b"e\xcc\x81", bytes(range(32)), 2)
    checksum = hashlib.sha256(derived[16:] + bytes.fromhex(crypto["cipher"]["message"]))
    assert crypto["checksum"]["message"] == checksum.hexdigest()


KEPT = {
    "windows": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "text with a bom": "\ufeff" + TEXT,
    "base64": base64.b64encode(TEXT.encode()),
    "a list of one": f"[{TEXT}]",
    "0x": changed("pubkey", lambda old: "0x" + old.upper()),
    "null description": changed("description", None),
    "pem in the description": changed("description", PEM),
    "a number with a point": changed("crypto.kdf.params.n", float),
    "another field": changed("name", None),
    "a longer derived key": changed("crypto.kdf.params.dklen", 2**40),
}


@pytest.mark.parametrize("name", KEPT)
def test_as_people_keep_them(name):
    assert load(KEPT[name], "pw") == BLS_KEY


def test_json_around_pem_is_no_keystore():
    assert load(json.dumps({"crypto": {"key": PEM}})) == KEY


def test_a_secret_whose_leading_zeros_were_dropped():
    key = Key.from_secret("BLS", b"\7".rjust(32, b"\0"))
    store = json.loads(keystore("eip2335-pbkdf2", key=key))
    derived = hashlib.pbkdf2_hmac("sha256", b"pw", bytes(range(32)), 2)
    short = AES(derived[:16], mode="CTR").encrypt(bytes(range(16)), b"\7")
    store["crypto"]["cipher"]["message"] = short.hex()
    store["crypto"]["checksum"]["message"] = hashlib.sha256(derived[16:] + short).hexdigest()
    assert load(json.dumps(store), "pw") == key


REFUSED = [
    (TEXT[:-9], "not valid JSON at line"),
    (TEXT + TEXT, "Extra data"),
    (f"[{TEXT}, {TEXT}]", "a list of 2"),
    (TEXT.replace('"path"', '"uuid"'), "appears twice"),
    (changed("version", 3), "Web3 Secret Storage"),
    (changed("version", 5), "version is not 4"),
    (changed("version", "4"), "version is not a whole number"),
    (changed("pubkey", ""), "no pubkey"),
    (changed("pubkey", HEX * 2), "48 bytes, got 96"),
    (changed("path", 1), "path is not a string"),
    (changed("description", "a" * (2**14 + 1)), "limited to 16384"),
    (changed("crypto.kdf.function", "argon2id"), r"\(argon2id\) is not supported"),
    (changed("crypto.kdf.params", []), "no crypto.kdf.params.salt"),
    (changed("crypto.kdf.params.salt", "zz"), "salt is not hex"),
    (changed("crypto.kdf.params.salt", "00" * 1025), "salt is limited"),
    (changed("crypto.kdf.params.dklen", 16), "at least 32"),
    (changed("crypto.kdf.params.n", 2**19), "scrypt is limited"),
    (changed("crypto.kdf.params.n", 6), "not valid"),
    (changed("crypto.kdf.params.p", True), "p is not a whole number"),
    (changed("crypto.kdf.params.c", 10**7 + 1, "eip2335-pbkdf2"), "PBKDF2 is limited"),
    (changed("crypto.kdf.params.prf", "hmac-sha512", "eip2335-pbkdf2"), "only hmac-sha256"),
    (changed("crypto.checksum.function", "keccak256"), "only sha256"),
    (changed("crypto.cipher.function", "aes-256-ctr"), "only aes-128-ctr"),
    (changed("crypto.cipher.params.iv", "00"), "16 bytes, got 1"),
    (changed("crypto.cipher.message", "00" * 64), "holds 64 bytes"),
    ("8" + "0" * 95, "only as a BLS public key"),
    (BLS_KEY.secret.hex(), "hex text"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_refused_before_the_password_is_asked_for(text, cause):
    with pytest.raises(mc.InvalidKey, match=cause) as caught:
        load(text, lambda: pytest.fail("the password cannot help"))
    assert_no_secret(caught.value, BLS_KEY)


@pytest.mark.parametrize(
    ("place", "value", "error"),
    [
        ("crypto.cipher.params.iv", "00" * 16, mc.InvalidKey),
        ("pubkey", make("BLS", 1).public.hex(), mc.InvalidKey),
        ("crypto.cipher.message", "00" * 32, mc.DecryptionError),
    ],
)
def test_damage_never_gives_another_key(place, value, error):
    with pytest.raises(error, match="damaged") as caught:
        load(changed(place, value), "pw")
    assert_no_secret(caught.value, BLS_KEY)


def test_misuse(folder):
    public = load(HEX)
    for call, error, cause in [
        (lambda: load(TEXT), mc.InvalidKey, "no password was given"),
        (lambda: BLS_KEY.save("a"), mc.InvalidParameter, "always encrypted"),
        (lambda: BLS_KEY.save("a", password=False), mc.InvalidParameter, "always encrypted"),
        (lambda: BLS_KEY.save("a", password="\n"), mc.InvalidParameter, "is empty"),
        (lambda: BLS_KEY.save("a", der=True, password="pw"), mc.InvalidParameter, "no PEM or DER"),
        (lambda: BLS_KEY.save("a", "hex", password="pw"), mc.InvalidParameter, "public key alone"),
        (lambda: BLS_KEY.save("a", "spki"), mc.InvalidParameter, "one of eip2335"),
        (BLS_KEY.to_pem, mc.InvalidParameter, "to_text"),
        (lambda: public.save("a", "eip2335", password="pw"), mc.InvalidKey, "is a public key"),
        (lambda: make("BLS12381").save("a", "eip2335"), mc.InvalidParameter, 'the kind "BLS"'),
        (lambda: BLS_KEY.with_metadata(path="a.json"), mc.InvalidParameter, "EIP-2334"),
        (lambda: BLS_KEY.with_metadata(description=b""), TypeError, "must be a str"),
        (lambda: KEY.with_metadata(path="m"), mc.InvalidParameter, "only a private BLS"),
        (lambda: Key.from_secret("BLS", KEY.secret), mc.InvalidKey, "NIST256"),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert not contents()


def test_the_commands(run):
    Path("pw").write_text("pw\n")
    Path("data").write_bytes(b"m")
    assert "always encrypted" in run("keygen BLS --out k")[1]
    made = run("keygen BLS --out k --format eip2335-pbkdf2 --password-file pw")
    assert made == (0, "wrote a private BLS key on BLS12381 to k, and its public key to k.pub\n")
    assert run("sign data --key k --password-file pw --out sig") == (0, "wrote sig: BLS\n")
    key = read("k", "pw")
    assert Path("sig").read_bytes() == BLS("BLS12381", scheme="pop").sign(key.secret, b"m")
    assert run("verify data --key k.pub --signature sig") == (0, "valid: BLS\n")
    assert run("verify pw --key k.pub --signature sig") == (1, "NOT valid: BLS\n")


@pytest.mark.parametrize("text", [TEXT, f"0x{HEX}\n"], ids=["keystore", "public"])
def test_a_key_files_content_is_not_blamed_on_the_signature(text):
    bls, data = BLS("BLS12381", scheme="pop"), text.encode()
    sig = bls.sign(BLS_KEY.secret, b"m")
    for verify in (
        lambda: bls.verify(data, b"m", sig),
        lambda: bls.batch_verify([(data, b"m", sig)]),
        lambda: bls.fast_aggregate_verify(iter([BLS_KEY.public, data]), b"m", sig),
        lambda: bls.verify_possession(data, bls.prove_possession(BLS_KEY.secret)),
    ):
        with pytest.raises(mc.InvalidKey, match="content of a key file"):
            verify()
    assert not bls.verify(b'{"checksum":'.ljust(48), b"m", sig)


def test_a_keystore_inside_other_json():
    assert load(json.dumps(TEXT), "pw") == load(TEXT, "pw")
    with pytest.raises(mc.InvalidKey, match="inside other JSON"):
        load(json.dumps({"keystore": json.loads(TEXT)}), "pw")


def test_scrypt_without_its_memory_says_how_much_it_needs():
    with (
        mock.patch.dict(_keystore.KDFS, REAL_KDFS),
        mock.patch.object(hashlib, "scrypt", side_effect=ValueError("malloc failure")),
        pytest.raises(MemoryError, match="needs 256 MiB"),
    ):
        BLS_KEY.to_text(password="pw")
