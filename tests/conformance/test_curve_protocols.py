"""ECDH, ECDSA, EdDSA, Schnorr, ECCSI and HPKE against their published vectors."""

import csv
import gzip
import json
import os
from collections import Counter
from types import SimpleNamespace

import pytest
from support.curves import IS_DEEP

import miracl_core as mc
from miracl_core.schemes import ECCSI, ECDH, ECDSA, HPKE, EdDSA, Schnorr

h = bytes.fromhex
NIST = ["P-192", "P-224", "P-256", "P-384", "P-521"]


def hash_name(name):
    return name.lower().replace("-", "")


def fixed(text, size):
    """Numbers that are too long stay too long."""
    n = int(text, 16)
    return n.to_bytes(max(size, (n.bit_length() + 7) // 8))


def point(curve, x, y):
    return b"\4" + fixed(x, curve.Fp._size) + fixed(y, curve.Fp._size)


def giving(data):
    """Return an rng whose draw stands for these bytes."""
    return SimpleNamespace(randbytes=lambda n: data.rjust(n, b"\0"))


@pytest.mark.parametrize("name", NIST)
def test_ecdsa_verification(load, backend, name):
    curve, cases = mc.curve(name, backend=backend), load(f"nist/ecdsa_sigver_p{name[2:]}")["cases"]
    for case in cases:
        ecdsa = ECDSA(curve, hash=hash_name(case["hash"]), encoding="raw")
        sig = b"".join(fixed(case[key], curve.Fr._size) for key in "rs")
        assert (
            ecdsa.verify(point(curve, case["qx"], case["qy"]), h(case["msg"]), sig) == case["valid"]
        )
    assert Counter(case["valid"] for case in cases) == {True: 12, False: 48}


def test_public_key_validation(load, backend):
    verdicts = []
    for case in (cases := load("nist/ecdsa_pkv")["cases"]):
        ecdh = ECDH(curve := mc.curve(case["curve"], backend=backend))
        try:
            verdicts.append(bool(ecdh.load_public(point(curve, case["qx"], case["qy"]))))
        except mc.InvalidKey:
            verdicts.append(False)
    assert (verdicts, len(cases)) == ([case["valid"] for case in cases], 60)


@pytest.mark.parametrize(("file", "count"), [("ecc_cdh", 100), ("ecdh_brainpool", 6)])
def test_ecdh(load, backend, file, count):
    for case in (cases := load(f"nist/{file}")["cases"]):
        ecdh = ECDH(curve := mc.curve(case["curve"], backend=backend))
        secret = fixed(case["d"], curve.Fr._size)
        assert ecdh.public_key(secret) == bytes(curve.G1(int(case["qx"], 16), int(case["qy"], 16)))
        peer = point(curve, case["peer_qx"], case["peer_qy"])
        assert ecdh.exchange(secret, peer) == fixed(case["z"], curve.Fp._size)
    assert len(cases) == count


def test_rfc6979(load, backend):
    tally = Counter()
    for group in (g for g in load("rfc6979/rfc6979")["groups"] if g["algorithm"] == "ECDSA"):
        curve = mc.curve(group["curve"], backend=backend)
        secret = fixed(group["x"], size := curve.Fr._size)
        for case in group["signatures"]:
            ecdsa, msg = ECDSA(curve, hash=hash_name(case["hash"]), encoding="raw"), case["message"]
            sig = ecdsa.sign(secret, msg.encode())
            assert sig == fixed(case["r"], size) + fixed(case["s"], size)
            assert ecdsa.verify(ecdsa.public_key(secret), msg.encode(), sig)
            tally[curve.form] += 1
    assert tally == {"weierstrass": 50, "binary": 100}


@pytest.mark.parametrize("name", ["X25519", "X448"])
def test_rfc7748(load, backend, name):
    ecdh, cases = ECDH(mc.curve(name, backend=backend)), load("rfc7748/rfc7748")[name]
    for case in cases["scalar_mult"]:
        assert ecdh.exchange(h(case["scalar"]), h(case["u"])) == h(case["output"])
    dh = {key: h(value) for key, value in cases["diffie_hellman"].items()}
    for one, other in (("alice", "bob"), ("bob", "alice")):
        assert ecdh.public_key(dh[f"{one}_private"]) == dh[f"{one}_public"]
        assert ecdh.exchange(dh[f"{one}_private"], dh[f"{other}_public"]) == dh["shared"]
    k = u = h(cases["iterated"]["start"])
    is_long = backend == "c" and os.environ.get("MIRACL_CORE_TEST_MILLION")
    for i in range(1, (10**6 if is_long else 1000) + 1):
        k, u = ecdh.exchange(k, u), k
        if expected := cases["iterated"]["after"].get(str(i)):
            assert k == h(expected)


def test_rfc8032(load, backend):
    for case in (cases := load("rfc8032/rfc8032")["cases"]):
        curve = mc.curve("ED448" if "448" in case["algorithm"] else "ED25519", backend=backend)
        eddsa = EdDSA(curve, prehash=case["algorithm"].endswith("ph"), context=h(case["context"]))
        sk, pk, msg, sig = (
            h(case[k]) for k in ("secret_key", "public_key", "message", "signature")
        )
        assert (eddsa.public_key(sk), eddsa.sign(sk, msg)) == (pk, sig)
        assert eddsa.verify(pk, msg, sig)
        assert not EdDSA(curve, prehash=eddsa._prehash, context=b"other").verify(pk, msg, sig)
    assert len(cases) == 21


def test_rfc6507(load, backend):
    case, eccsi = load("rfc6507/rfc6507"), ECCSI(mc.curve("P-256", backend=backend))
    ksak, v, j, ssk = (fixed(case[key], 32) for key in ("KSAK", "v", "j", "SSK"))
    kpak, identity, pvt, msg, sig = (h(case[key]) for key in ("KPAK", "ID", "PVT", "M", "Sig"))
    assert eccsi.keygen(giving(ksak)) == (ksak, kpak)
    assert eccsi.extract(ksak, identity, rng=giving(v)) == ssk + pvt + kpak + identity
    assert eccsi.sign(ssk + pvt + kpak + identity, msg, rng=giving(j)) == sig
    assert eccsi.verify(kpak, identity, msg, sig)


KEMS = {16: "P-256", 18: "P-521", 32: "X25519", 33: "X448"}
KDFS = {1: "HKDF-SHA256", 3: "HKDF-SHA512"}
AEADS = {1: "AES-128-GCM", 2: "AES-256-GCM", 65535: "export-only"}


def check_hpke(hpke, case):
    data = {key: h(value) for key, value in case.items() if isinstance(value, str)}
    for who in (who for who in "RSE" if f"ikm{who}" in data):
        assert hpke.derive_key(data[f"ikm{who}"]) == (data[f"sk{who}m"], data[f"pk{who}m"])
    options = {key: data[key] for key in ("info", "psk", "psk_id") if key in data}
    rng = giving(data["ikmE"])
    sender = hpke.sender(data["pkRm"], sender_secret=data.get("skSm"), rng=rng, **options)
    receiver = hpke.receiver(data["skRm"], data["enc"], sender_public=data.get("pkSm"), **options)
    assert sender.enc == data["enc"]
    for message in case["encryptions"]:
        while sender._count < message["seq"]:
            if IS_DEEP:
                receiver.open(sender.seal(b""))
            else:
                sender._count = receiver._count = message["seq"]
        pt, aad, ct = (h(message[key]) for key in ("pt", "aad", "ct"))
        assert (sender.seal(pt, aad=aad), receiver.open(ct, aad=aad)) == (ct, pt)
    for export in case["exports"]:
        for side in (sender, receiver):
            assert (
                side.export(h(export["exporter_context"]), export["L"]).hex()
                == export["exported_value"]
            )


@pytest.mark.parametrize("kem", KEMS)
def test_rfc9180(vectors, backend, kem):
    cases = json.loads(
        gzip.decompress((vectors / "public/rfc9180/test-vectors.json.gz").read_bytes())
    )
    tally, curve = Counter(), mc.curve(KEMS[kem], backend=backend)
    for case in (case for case in cases if case["kem_id"] == kem):
        if case["aead_id"] == 3:
            tally["ChaCha20: not applicable"] += 1
            continue
        check_hpke(HPKE(curve, kdf=KDFS[case["kdf_id"]], aead=AEADS[case["aead_id"]]), case)
        tally[case["mode"]] += 1
    assert tally == {0: 6, 1: 6, 2: 6, 3: 6, "ChaCha20: not applicable": 8}


def test_bip340(vectors, backend):
    schnorr = Schnorr(mc.curve("secp256k1", backend=backend))
    lines = (vectors / "public" / "bip340" / "test-vectors.csv").read_text().splitlines()
    seen = Counter()
    for index, *fields, verdict, _ in csv.reader(lines[1:]):
        sk, pk, aux, msg, sig = map(h, fields)
        assert schnorr.verify(pk, msg, sig) == (verdict == "TRUE"), index
        if sk:
            assert (schnorr.public_key(sk), schnorr.sign(sk, msg, aux=aux)) == (pk, sig), index
        seen[verdict, bool(sk)] += 1
    assert seen == {("TRUE", True): 8, ("TRUE", False): 1, ("FALSE", False): 10}
