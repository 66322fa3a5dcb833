"""Key files and signatures, both ways with the openssl command."""

import random
import re

import pytest
from support.curves import ALL, BINARY, IS_DEEP

import miracl_core as mc
from miracl_core._params import catalog
from miracl_core._registry import instance
from miracl_core.keyfiles import Key, _ec_parameters, load, read
from miracl_core.schemes import ECDH

NAMES = {
    "NIST192": "prime192v1",
    "NIST224": "secp224r1",
    "NIST256": "prime256v1",
    "NIST384": "secp384r1",
    "NIST521": "secp521r1",
    "SECP160R1": "secp160r1",
    "SECP256K1": "secp256k1",
    "BRAINPOOL": "brainpoolP256t1",
    "BRAINPOOLP256R1": "brainpoolP256r1",
    "BRAINPOOLP384R1": "brainpoolP384r1",
    "BRAINPOOLP512R1": "brainpoolP512r1",
    "SM2": "SM2",
    "B163": "sect163r2",
    **{f"B{m}": f"sect{m}r1" for m in (233, 283, 409, 571)},
    **{f"K{m}": f"sect{m}k1" for m in (163, 233, 283, 409, 571)},
}
OIDS = {name: entry.facts.oid for name, entry in catalog.entries().items() if entry.facts.oid}
OPENSSL_ECC_MAX_FIELD_BITS = 661
UNNAMED = [
    curve.name
    for curve in map(mc.curve, ALL)
    if curve.form == "weierstrass" and curve.name not in OIDS
    if curve.p.bit_length() <= OPENSSL_ECC_MAX_FIELD_BITS
]
KEY = Key.generate("P-256", rng=random.Random(0))
PEM = KEY.to_pem().encode()


def test_openssl_lacks_only_one_oid():
    assert OIDS.keys() - NAMES.keys() == {"ANSSI"}


@pytest.mark.parametrize("name", NAMES)
def test_named_curves(openssl, name):
    key = load(openssl(f"ecparam -genkey -name {NAMES[name]}"))
    assert key.curve is mc.curve(name)
    assert openssl("pkey -pubout", key.to_pem().encode()).decode() == key.to_pem("spki")
    spelt_out = openssl(f"ecparam -genkey -name {NAMES[name]} -param_enc explicit")
    assert load(spelt_out).curve is key.curve


@pytest.mark.parametrize("name", BINARY)
def test_binary_curves_share_secrets(openssl, folder, name):
    ours = Key.generate(name, rng=random.Random(name))
    ours.save("ours")
    (folder / "ours.spki").write_text(ours.to_pem("spki"))
    (folder / "theirs").write_bytes(openssl(f"ecparam -genkey -noout -name {NAMES[name]}"))
    compressed = openssl("ec -in theirs -pubout -conv_form compressed")
    (folder / "theirs.spki").write_bytes(compressed)
    shared = ECDH(name).exchange(ours.secret, load(compressed).public)
    assert shared == ECDH(name).exchange(read("theirs").secret, ours.public)
    assert shared == openssl("pkeyutl -derive -inkey theirs -peerkey ours.spki")
    assert shared == openssl("pkeyutl -derive -inkey ours -peerkey theirs.spki")


@pytest.mark.parametrize("name", ["K163", "K233"])
def test_a_binary_curve_with_no_oid_is_spelt_out_as_openssl_does(openssl, name):
    own = instance(catalog.find(name)._replace(name="mine", built_in=False), "python")
    theirs = openssl(f"ecparam -name {NAMES[name]} -param_enc explicit -outform DER")
    assert _ec_parameters.write(own) == theirs


@pytest.mark.parametrize(
    ("name", "option", "cause"),
    [
        ("sect163r1", "named_curve", "not supported"),
        # `define_curve` takes no binary curve, so it is not the advice.
        ("sect239k1", "explicit", "no known curve; if you trust them, build the package with"),
    ],
)
def test_other_binary_curves_are_refused(openssl, name, option, cause):
    with pytest.raises(mc.InvalidKey, match=cause):
        load(openssl(f"ecparam -genkey -noout -name {name} -param_enc {option}"))


@pytest.mark.parametrize(
    "name", UNNAMED if IS_DEEP else ["BLS12381", "ALT_BN128", "PALLAS", "SS512"]
)
def test_openssl_accepts_explicit_parameters(openssl, name):
    key = Key.generate(name, rng=random.Random(name))
    for format in ("pkcs8", "sec1"):
        assert load(openssl("pkey -check", key.to_pem(format).encode())) == key
    assert load(openssl("pkey -pubin -pubcheck", key.to_pem("spki").encode())).public == key.public


@pytest.mark.parametrize(
    "line",
    [
        "ec -conv_form compressed",
        "ec -no_public -outform DER",
        "pkey -text",
        "pkcs8 -topk8 -passout pass:pw",
        "pkcs8 -topk8 -passout pass:pw -scrypt -outform DER",
        "pkcs8 -topk8 -passout pass:pw -v2 aes-128-cbc -v2prf hmacWithSHA1",
        "pkcs8 -topk8 -passout pass:pw -v2 aes-192-cbc -v2prf hmacWithSHA224",
        "pkcs8 -topk8 -passout pass:pw -v2 aes-256-cbc -v2prf hmacWithSHA384",
        "pkcs8 -topk8 -passout pass:pw -v2 aes-256-cbc -v2prf hmacWithSHA512",
    ],
)
def test_forms(openssl, line):
    data = openssl(line, PEM)
    assert load(data, "pw") == KEY
    if "pass:" in line:
        with pytest.raises(mc.DecryptionError, match="password is wrong"):
            load(data, "other")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ec -in key -aes128 -passout pass:pw", "legacy"),
        ("pkcs8 -in key -topk8 -v2 des3 -passout pass:pw", "3DES"),
        ("pkcs8 -in key -topk8 -v1 PBE-SHA1-3DES -passout pass:pw", "3DES"),
        ("pkcs12 -export -nocerts -inkey key -passout pass:pw", "PKCS#12"),
        ("req -new -key key -subj /CN=a", "certificate request"),
        ("req -x509 -key key -subj /CN=a", "a certificate,"),
        ("req -x509 -key key -subj /CN=a -outform DER", "a certificate,"),
    ],
)
def test_the_advice_works(openssl, folder, line, cause):
    KEY.save("key")
    (folder / "FILE").write_bytes(openssl(line))
    with pytest.raises(mc.InvalidKey, match=cause) as caught:
        read("FILE", "pw")
    advice = re.search("`openssl (.*)`", str(caught.value))[1]
    if "NEW" in advice:
        openssl(advice + " -passin pass:pw -passout pass:word")
        assert read("NEW", "word") == KEY
    else:
        assert load(openssl(advice)).public == KEY.public


@pytest.mark.parametrize(
    ("name", "hash"),
    [
        ("P-256", "sha256"),
        ("P-521", "sha512"),
        ("secp256k1", "sha3_384"),
        ("BLS12381", "sha256"),
        ("Ed25519", None),
        ("Ed448", None),
        *((name, "sha256" if name.startswith("B") else "sha512") for name in BINARY),
    ],
)
def test_signatures(openssl, run, folder, name, hash):
    (folder / "data").write_bytes(random.Random(name).randbytes(2**20 + 1))
    option = f"--hash {hash}" if hash else ""
    assert run(f"keygen {name} --out key")[0] == 0
    assert run(f"sign --key key --out ours data {option}")[0] == 0
    if hash:
        openssl(f"dgst -{hash.replace('_', '-')} -verify key.pub -signature ours data")
        openssl(f"dgst -{hash.replace('_', '-')} -sign key -out theirs data")
    else:
        openssl("pkeyutl -verify -rawin -pubin -inkey key.pub -sigfile ours -in data")
        openssl("pkeyutl -sign -rawin -inkey key -out theirs -in data")
    assert run(f"verify --key key.pub --signature theirs data {option}")[0] == 0
    assert run(f"verify --key key.pub --signature theirs key {option}")[0] == 1
