"""Reading keys: as people keep them, and malformed."""

import pickle

import pytest
from support.curves import ALL
from support.keys import (
    BODY,
    EC,
    ED,
    ED_ID,
    KEY,
    NULL,
    P256,
    PARAMETERS,
    PASTED,
    PEM,
    assert_no_secret,
    encrypted,
    explicit,
    make,
    pkcs8,
    scrypt,
    sec1,
    spki,
)

import miracl_core as mc
from miracl_core import InvalidKey
from miracl_core._base import der
from miracl_core._base.der import bit_string, octet_string, oid, sequence, value
from miracl_core.keyfiles import Key, _ec_parameters, _pem, load, read
from miracl_core.schemes import ECDH, ECDSA, EdDSA


@pytest.mark.parametrize("name", ALL)
def test_every_curve(name):
    curve = mc.curve(name)
    is_sec1 = curve.form in ("weierstrass", "binary")
    if not is_sec1 and name not in ("ED25519", "ED448", "C25519", "X448"):
        with pytest.raises(mc.InvalidParameter, match=f"no form for {name}|{name} is broken"):
            Key.generate(name)
        return
    key = make(name)
    private, public = load(key.to_pem(), private=True), load(key.to_der("spki"))
    assert (private.curve, private.secret, public.secret) == (curve, key.secret, None)
    assert private == Key.from_secret(name, key.secret) != public
    assert {public} == {Key.from_public(name, key.public)}
    scheme = {"edwards": EdDSA, "montgomery": ECDH}.get(curve.form, ECDSA)(curve)
    assert scheme.public_key(private.secret) == public.public == private.public


def test_keys_are_alike_on_both_backends(backend):
    for key in (KEY, ED, make("X448"), make("BN254")):
        twin = Key.from_secret(mc.curve(key.curve, backend=backend), key.secret)
        assert (twin, twin.to_der(), twin.curve.backend) == (key, key.to_der(), backend)


@pytest.mark.parametrize("name", PASTED)
def test_as_people_keep_them(name):
    assert load(PASTED[name]) == KEY
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
        assert load(PASTED[name].encode(encoding)) == KEY


def test_other_writers_forms():
    small = Key.from_secret("P-256", bytes(31) + b"\7")
    assert load(sec1(b"\7")) == small
    assert load(b"cl\xe9\n" + PEM.encode()) == load(memoryview(sec1(b"\0" + KEY.secret))) == KEY
    assert load(sec1(public=KEY.public)) == KEY
    assert load(sec1(curve=explicit(cofactor=None, compressed=True))) == KEY
    assert load(pkcs8(identifier=sequence(EC, P256), body=sec1())) == KEY
    assert load(pkcs8(value(0xA0, sequence()), value(0x81, b"\0", ED.public), version=1)) == ED
    assert load(encrypted(1, 16), "pw") == load(encrypted(1), lambda: b"pw") == ED
    assert load(PEM, lambda: pytest.fail("no password is needed")) == KEY


def test_a_defined_curve():
    facts = {"form": "weierstrass", "p": 17, "a": 2, "b": 2, "order": 19, "cofactor": 1}
    curve = mc.define_curve("KEYFILE19", generator=(0, 6), **facts)
    assert _ec_parameters.read(der.Reader(_ec_parameters.write(curve))) is curve


REFUSED = [
    (b"", "empty"),
    ("key.pem", "keyfiles.read"),
    (KEY.secret, "Key.from_secret"),
    (KEY.secret.hex(), "Key.from_secret"),
    (bytes(2**20 + 1), "limited to"),
    (PEM + ED.to_pem(), "2 keys"),
    (PEM + KEY.to_pem("spki"), "2 keys"),
    (BODY + "\n" + BODY, "not a key"),
    (PEM[:-20], "no END"),
    (PEM + PEM[:90], "no END"),
    (PEM.replace("END EC", "END"), "no END"),
    (PEM[9:], "no BEGIN"),
    (PEM.replace("-----", "\u2014"), "five hyphens"),
    (PEM.replace("\nM", "\n*"), "not base64"),
    (PARAMETERS, "parameters, with no key"),
    (explicit(), "parameters, with no key"),
    (_pem.write("X509 CRL", b"any"), "X509 CRL block, and no key"),
    (_pem.write("PUBLIC KEY", KEY.to_der()), "labelled PUBLIC KEY, but holds a private"),
    ('{"kty": "EC"}', "JSON Web"),
    (KEY.to_der() + b"\0", "left over"),
    (KEY.to_der()[:-1], "cut short"),
    (sequence(NULL), "none of pkcs8"),
    (sec1(version=2), "version"),
    (sec1(curve=None), "which curve"),
    (sec1(curve=NULL), "which curve"),
    (sec1(curve=oid("1.3.132.0.2")), "curve .OID 1.3.132.0.2. is not"),
    (sec1(curve=value(6, KEY.secret, b"\1")), "a long OID"),
    (sec1(bytes(32)), "zero"),
    (sec1(KEY.curve.order.to_bytes(32)), "not below"),
    (sec1(b"\1" + KEY.secret), "got 33"),
    (sec1(public=bytes(-KEY.curve.G1.from_bytes(KEY.public))), "does not match"),
    (sec1(curve=explicit(multiple=2)), "no known curve"),
    (sec1(curve=explicit(cofactor=2)), "no known curve"),
    (sec1(curve=explicit(b=1)), "no known curve"),
    (pkcs8(identifier=sequence(EC, oid("1.3.132.0.10")), body=sec1()), "two different curves"),
    (pkcs8(version=2), "version"),
    (pkcs8(value(0x81, b"\0", ED.public)), "left over"),
    (pkcs8(value(0x81, b"\0", make("ED25519", 1).public), version=1), "does not match"),
    (pkcs8(identifier=sequence(oid("1.3.101.112"), NULL)), "left over"),
    (pkcs8(identifier=sequence(oid("1.2.3"))), "algorithm .OID 1.2.3. is not"),
    (pkcs8(body=octet_string(ED.secret[1:])), "got 31"),
    (spki(b"\0"), "identity"),
    (spki(b"\4" + bytes(64)), "not on"),
    (spki(b"\2" + bytes(48), _ec_parameters.write(mc.curve("BLS12381"))), "subgroup"),
    (sequence(ED_ID, bit_string(b"\1" + bytes(31))), "identity"),
    (encrypted(1), "no password"),
    (encrypted(0), "iterations"),
    (encrypted(10**7 + 1), "iterations"),
    (encrypted(1, 32), "length of the derived key"),
    (encrypted(1, iv=bytes(8)), "IV"),
    (encrypted(1, salt=bytes(1025)), "salt"),
    (encrypted(1, more=sequence(oid("1.2.840.113549.2.6"))), "openssl pkcs8"),
    (scrypt(2**18, 8, 1), "no password"),
    (scrypt(2**19, 8, 1), "limited"),
    (scrypt(2, 1, 1025), "limited"),
    (scrypt(2**16, 1, 1), "not valid"),
    (scrypt(3, 1, 1), "not valid"),
    (scrypt(1, 1, 1), "not valid"),
    (scrypt(2, 1, 0), "not valid"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_refused(data, cause):
    with pytest.raises(InvalidKey, match=cause) as caught:
        load(data)
    assert_no_secret(caught.value, KEY, ED)


def test_every_wrong_password_gets_one_answer():
    data = encrypted(1)
    for guess in range(600):  # Enough for some to leave valid padding.
        with pytest.raises(mc.DecryptionError, match="password is wrong"):
            load(data, str(guess))
    with pytest.raises(InvalidKey, match="not valid Unicode"):
        load(data, "\ud800")


def test_a_long_path_is_not_taken_for_a_key(tmp_path):
    (folder := tmp_path / ("a" * 50)).mkdir()
    with pytest.raises(FileNotFoundError):
        read(folder / "key")


def test_misuse(tmp_path):
    public = load(KEY.to_pem("spki"))
    assert repr([KEY, public]) == "[<private EC key on NIST256>, <public EC key on NIST256>]"
    assert repr(KEY.secret) not in repr(KEY._parts)
    for call, kind, cause in [
        (lambda: load(public.to_pem(), private=True), InvalidKey, "is a public key"),
        (lambda: public.to_pem("pkcs8"), InvalidKey, "is a public key"),
        (lambda: ED.to_pem("sec1"), mc.InvalidParameter, "one of pkcs8, spki$"),
        (lambda: load(tmp_path), TypeError, "keyfiles.read"),
        (lambda: read(PEM), mc.InvalidParameter, "a key itself"),
        (lambda: read(BODY), mc.InvalidParameter, "a key itself"),
        (lambda: read(repr(BODY)), mc.InvalidParameter, "a key itself"),
        (lambda: read(KEY.secret.hex()), mc.InvalidParameter, "a key itself"),
        (lambda: read(KEY.to_der()), mc.InvalidParameter, "a key itself"),
        (lambda: pickle.dumps(KEY), TypeError, "pickled"),
        (lambda: Key.from_public("P-256", KEY.secret), InvalidKey, "not a public key"),
    ]:
        with pytest.raises(kind, match=cause) as caught:
            call()
        assert_no_secret(caught.value, KEY)
