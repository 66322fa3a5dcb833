"""ECDH, ECDSA, EdDSA, ECIES, ECCSI and HPKE on every curve, and what they must refuse."""

import copy
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.curves import ALL, ETA, IS_DEEP, QUOTIENTS

import miracl_core as mc
from miracl_core import compat
from miracl_core._backends.select import bitwise
from miracl_core.explore import toy_curve
from miracl_core.schemes import ECCSI, ECDH, ECDSA, ECIES, HPKE, EdDSA, Schnorr

HPKE_CURVES = ["NIST256", "NIST384", "NIST521", "C25519", "X448"]


def hpke_on(curve, aead="AES-128-GCM"):
    return HPKE(curve, kdf="sha256", aead=aead)


def transcript(curve):
    """Run every scheme that the curve has, with fixed randomness, and return all its bytes."""
    rng, found = random.Random(1), []
    is_miracls = curve.form in ("weierstrass", "edwards", "montgomery")
    for ecdh in [ECDH(curve), compat.ECDH(curve)] if is_miracls else [ECDH(curve)]:
        a, b = ecdh.keygen(rng), ecdh.keygen(rng)
        loaded = ecdh.load_secret(b.secret), ecdh.load_public(a.public)
        found += [a, shared := ecdh.exchange(a.secret, b.public)]
        assert (ecdh.exchange(*loaded), ecdh.public_key(loaded[0])) == (shared, b.public)
    signers = [(ECDSA(curve), {})] if curve.form == "binary" else []
    if curve.form in ("weierstrass", "edwards"):
        signers += [(ECDSA(curve), {}), (compat.ECDSA(curve), {"rng": rng})]
        sk, pk = (ecies := ECIES(curve)).keygen(rng)
        found.append(ct := ecies.encrypt(pk, b"message", info=b"i", aad=b"a", rng=rng))
        assert ecies.decrypt(sk, ct, info=b"i", aad=b"a") == b"message"
    signers += [(EdDSA(curve), {})] if curve.name in ("ED25519", "ED448") else []
    for scheme, options in signers:
        sk, pk = scheme.keygen(rng)
        found.append(sig := scheme.sign(scheme.load_secret(sk), b"a\0b", **options))
        assert scheme.verify(pk, b"a\0b", sig)
        assert curve.order < 1000 or not scheme.verify(pk, b"a\0c", sig)
    if curve.form == "weierstrass":
        master, pk = (eccsi := ECCSI(curve)).keygen(rng)
        found.append(sig := eccsi.sign(eccsi.extract(master, b"me", rng=rng), b"m", rng=rng))
        assert eccsi.verify(pk, b"me", b"m", sig)
    if curve.name in HPKE_CURVES:
        sk, pk = (hpke := hpke_on(curve)).keygen(rng)
        found.append(ct := hpke.encrypt(hpke.load_public(pk), b"message", rng=rng))
        assert hpke.decrypt(hpke.load_secret(sk), ct) == b"message"
    return found


@pytest.mark.parametrize("name", [name for name in ALL if name not in ETA])
def test_every_curve_and_both_backends_agree(needs_c, name):
    in_c = transcript(mc.curve(name, backend="c"))
    if IS_DEEP or name in (
        "ED25519",
        "X448",
        "NIST521",
        "SECP160R1",
        "BLS12381",
        "C1665",
        "B163",
        "K233",
        *QUOTIENTS,
    ):
        assert transcript(mc.curve(name, backend="python")) == in_c


@pytest.mark.parametrize("kind", ["weierstrass", "edwards", "montgomery", "BLS12", "binary"])
def test_toy_curves(kind):
    with mock.patch("miracl_core._registry._missing_from_c"):
        assert transcript(toy_curve(kind))


@pytest.mark.parametrize(
    "scheme", [ECIES, ECCSI, EdDSA, Schnorr, hpke_on, compat.ECDH, compat.ECDSA]
)
def test_other_schemes_refuse_binary_curves(scheme):
    with pytest.raises(mc.InvalidParameter, match="K233"):
        scheme("K233")


@pytest.mark.parametrize("name", ["B163", "K233"])
def test_keys_on_binary_curves_are_recovered(name, backend):
    ecdsa = ECDSA(mc.curve(name, backend=backend), low_s=True)
    (sk, pk), ids = ecdsa.keygen(random.Random(1)), set()
    for msg in (bytes([n]) for n in range(12 if backend == "c" else 2)):
        sig, number = ecdsa.sign_recoverable(sk, msg)
        assert ecdsa.recover_key(msg, sig, number) == pk
        assert pk in ecdsa.recover(msg, sig)
        ids.add(number % 2)
    assert backend == "python" or ids == {0, 1}


@pytest.mark.parametrize("name", ["B163", "K233"])
def test_keys_of_even_order_are_refused(name, backend):
    G, ecdh = (curve := mc.curve(name, backend=backend)).G1, ECDH(curve)
    two, secret = G(0, G.b.sqrt(), check_subgroup=False), ecdh.keygen().secret
    for point in (two, G.generator + two):
        with pytest.raises(mc.InvalidKey, match="subgroup"):
            ecdh.exchange(secret, bytes(point))


@given(
    st.integers(0, 70).flatmap(lambda n: st.tuples(*[st.binary(min_size=n, max_size=n)] * 3)),
    st.integers(0, 7),
)
def test_the_bitwise_operations_are_mirrored(needs_c, strings, bits):
    a, b, c = strings
    results = [
        (o.xor(a, b), o.mask(a, b, c), o.shift_right(a, bits))
        for o in map(bitwise, ("c", "python"))
    ]
    assert results[0] == results[1]


def ints_seen(work):
    """Return the large ints that any Python frame holds while the work runs."""
    seen = set()

    def watch(frame, event, value):
        seen.update(n for n in (value, *frame.f_locals.values()) if type(n) is int and n > 2**64)
        return watch

    previous = sys.gettrace()
    sys.settrace(watch)
    try:
        work()
    finally:
        sys.settrace(previous)
    return seen


@pytest.mark.parametrize(
    ("scheme", "name"),
    [
        (ECDSA, "NIST521"),
        (ECDSA, "NIST256"),
        (EdDSA, "ED25519"),
        (ECDH, "X448"),
        (ECDH, "NIST256"),
        (Schnorr, "SECP256K1"),
    ],
)
def test_no_secret_becomes_an_int_on_the_c_backend(backend, scheme, name):
    """Public ints do not depend on the key. The Python backend is the control, which must leak."""
    scheme = scheme(mc.curve(name, backend=backend))
    (first, peer), (second, _) = (scheme.keygen(random.Random(i)) for i in (1, 2))

    def use(sk):
        return scheme.exchange(sk, peer) if isinstance(scheme, ECDH) else scheme.sign(sk, b"m")

    use(first)
    assert (ints_seen(lambda: use(first)) == ints_seen(lambda: use(second))) == (backend == "c")


@pytest.mark.parametrize("name", ["NIST256", "SECP256K1", "SECP160R1", "ED25519", "NIST521"])
def test_recovery_finds_exactly_the_keys_that_verify(name):
    ecdsa = ECDSA(name)
    for i in range(4):
        sk, pk = ecdsa.keygen(random.Random(i))
        keys = ecdsa.recover(b"m", sig := ecdsa.sign(sk, b"m"))
        assert pk in keys
        assert all(ecdsa.verify(key, b"m", sig) for key in keys)
        assert len(keys) == 2 or name == "ED25519"


def test_low_s_and_hedging():
    plain, low, hedged = (
        ECDSA("SECP256K1", encoding="raw", **o) for o in ({}, {"low_s": True}, {"hedged": True})
    )
    sk, pk = plain.keygen(random.Random(1))
    highs = 0
    for msg in (bytes([i]) for i in range(12)):
        sig, normal = plain.sign(sk, msg), low.sign(sk, msg)
        highs += (is_high := 2 * int.from_bytes(sig[32:]) > plain.curve.order)
        assert (sig == normal) == low.verify(pk, msg, sig) == (not is_high)
        assert low.verify(pk, msg, normal)
    assert 0 < highs < 12
    sigs = {
        plain.sign(sk, b"m"),
        plain.sign(sk, b"m"),
        hedged.sign(sk, b"m"),
        hedged.sign(sk, b"m"),
    }
    assert len(sigs) == 3
    assert all(plain.verify(pk, b"m", sig) for sig in sigs)


def test_a_long_digest_gives_its_leftmost_bits():
    ecdsa = ECDSA("ED25519")  # Its order has 253 bits.
    sk, pk = ecdsa.keygen(random.Random(1))
    sig = ecdsa.sign_digest(sk, b"\1" * 31 + b"\x08" + bytes(32))
    assert ecdsa.verify_digest(pk, b"\1" * 31 + b"\x0f" + b"\xff" * 32, sig)
    assert not ecdsa.verify_digest(pk, b"\1" * 31 + b"\x07" + bytes(32), sig)


def test_mixed_up_encodings_are_named():
    der, raw = ECDSA("NIST256"), ECDSA("NIST256", encoding="raw")
    sk, pk = der.keygen(random.Random(1))
    a, b = der.sign(sk, b"m"), raw.sign(sk, b"m")
    assert (der.der_to_raw(a), der.raw_to_der(b)) == (b, a)
    assert (der.verify(pk, b"m", b), raw.verify(pk, b"m", a)) == (False, False)
    with pytest.raises(mc.InvalidEncoding, match="length of a raw signature"):
        der.der_to_raw(b)
    with pytest.raises(mc.InvalidEncoding, match="a DER signature, not a raw"):
        der.raw_to_der(a)


@pytest.mark.parametrize(
    "scheme",
    [ECIES("NIST192"), ECIES("ED25519", tag_length=8), hpke_on("X25519"), hpke_on("P-256")],
    ids=repr,
)
def test_any_change_to_a_ciphertext_is_refused_alike(scheme):
    sk, pk = scheme.keygen(rng := random.Random(1))
    ct = scheme.encrypt(pk, b"message", info=b"i", aad=b"a", rng=rng)
    altered = [ct[:i] for i in range(len(ct))] + [ct + b"\0", bytes(len(ct))]
    altered += [
        ct[:i] + bytes([ct[i] ^ bit]) + ct[i + 1 :] for i in range(len(ct)) for bit in (1, 128)
    ]
    for data, info, aad in [(c, b"i", b"a") for c in altered] + [(ct, b"", b"a"), (ct, b"i", b"")]:
        with pytest.raises(mc.DecryptionError, match=r"^decryption failed$") as caught:
            scheme.decrypt(sk, data, info=info, aad=aad)
        assert caught.value.__context__ is None


def test_eccsi_refuses_any_change():
    eccsi = ECCSI("NIST192")
    master, pk = eccsi.keygen(rng := random.Random(1))
    sk = eccsi.extract(eccsi.load_secret(master), b"me", rng=rng)
    sig = eccsi.sign(eccsi.load_secret(sk), b"m", rng=rng)
    assert eccsi.verify(pk, b"me", b"m", sig)
    for i in range(len(sig)):
        assert not eccsi.verify(pk, b"me", b"m", sig[:i] + bytes([sig[i] ^ 1]) + sig[i + 1 :])
        assert not eccsi.verify(pk, b"me", b"m", sig[:i])
    assert not eccsi.verify(pk, b"you", b"m", sig)
    for i in range(len(sk)):
        with pytest.raises(mc.InvalidKey):
            eccsi.load_secret(sk[:i] + bytes([sk[i] ^ 1]) + sk[i + 1 :])


def test_hpke_contexts():
    hpke = hpke_on("X25519")
    (sk, pk), (sender_sk, sender_pk) = hpke.keygen(), hpke.keygen()
    shared = {"psk": bytes(32), "psk_id": b"id"}
    sender = hpke.sender(pk, sender_secret=sender_sk, **shared)
    first, second = sender.seal(b"1"), sender.seal(b"2")
    for wrong in ({"sender_public": sender_pk}, shared, shared | {"sender_public": pk}):
        with pytest.raises(mc.DecryptionError):
            hpke.receiver(sk, sender.enc, **wrong).open(first)
    receiver = hpke.receiver(sk, sender.enc, sender_public=sender_pk, **shared)
    with pytest.raises(mc.DecryptionError):
        receiver.open(second)
    assert [receiver.open(first), receiver.open(second)] == [b"1", b"2"]
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(sender.seal, [b"same"] * 200))) == 200
    for duplicate in (copy.copy, copy.deepcopy, pickle.dumps):
        with pytest.raises(TypeError):
            duplicate(sender)
    sender._count = 2**96 - 1
    with pytest.raises(mc.InvalidParameter, match="all of its nonces"):
        sender.seal(b"")


@pytest.mark.parametrize(
    "scheme",
    [
        ECDH("X448"),
        ECDSA("P-224", low_s=True),
        EdDSA("ED448", context=b"c"),
        ECIES("P-256", tag_length=12),
        ECCSI("P-256"),
        hpke_on("P-384"),
        compat.ECDH("ED25519"),
        compat.ECDSA("BN254", hash="sha512"),
    ],
    ids=repr,
)
def test_schemes_pickle_and_keys_stay_hidden(scheme):
    assert repr(pickle.loads(pickle.dumps(scheme))) == repr(scheme)
    assert repr(scheme).startswith("compat.") == (type(scheme) in (compat.ECDH, compat.ECDSA))
    sk, _ = pair = scheme.keygen()
    with pytest.raises(mc.InvalidKey) as caught:
        scheme.public_key(sk[:-1])
    shown = f"{pair!r} {scheme.load_secret(sk)!r} {caught.value}"
    assert not any(
        form in shown for form in (sk[:8].hex(), repr(sk)[2:12], str(int.from_bytes(sk))[:12])
    )


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ECDSA("X25519"), mc.InvalidParameter, "Weierstrass or Edwards"),
        (lambda: ECDSA("ED25519", low_s=True), mc.InvalidParameter, "low_s"),
        (lambda: ECDSA("P-256", hash="md5"), mc.InvalidParameter, "sha256"),
        (lambda: ECDSA("P-256", encoding="pem"), mc.InvalidParameter, "der"),
        (lambda: ECDSA("P-256").sign(bytes(32), b""), mc.InvalidKey, "zero"),
        (lambda: ECDSA("P-256").sign(b"\xff" * 32, b""), mc.InvalidKey, "not below"),
        (lambda: ECDSA("P-256").sign(b"\1" * 32, "text"), TypeError, "encode"),
        (
            lambda: ECDSA("P-256").sign(b"\1" * 32, b"", rng=random.Random()),
            mc.InvalidParameter,
            "hedged",
        ),
        (lambda: ECDSA("P-256").sign_digest(b"\1" * 32, b""), mc.InvalidParameter, "got 0"),
        (lambda: ECDSA("BLS12381").recover(b"", b""), mc.InvalidParameter, "cofactor"),
        (lambda: ECDH("P-256").exchange(b"\1" * 32, b"\0"), mc.InvalidKey, "identity"),
        (
            lambda: ECDH("X25519").load_secret(EdDSA("ED25519").load_secret(bytes(32))),
            mc.InvalidKey,
            "X25519",
        ),
        (lambda: ECDSA("ED25519").sign(b"\xff" * 32, b""), mc.InvalidKey, "EdDSA seed"),
        (
            lambda: ECIES("ED25519").encrypt(
                EdDSA("ED25519").load_public(EdDSA("ED25519").keygen().public), b""
            ),
            mc.InvalidKey,
            "EdDSA",
        ),
        (lambda: EdDSA("P-256"), mc.InvalidParameter, "ED25519 and ED448"),
        (lambda: EdDSA("ED448", context=bytes(256)), mc.InvalidParameter, "255"),
        (lambda: EdDSA("ED25519").sign(bytes(64), b""), mc.InvalidKey, "only the seed"),
        (lambda: ECIES("P-256", tag_length=0), mc.InvalidParameter, "8 to 32"),
        (lambda: ECCSI("ED25519"), mc.InvalidParameter, "Weierstrass"),
        (lambda: hpke_on("SECP256K1"), mc.InvalidParameter, "defined on"),
        (lambda: hpke_on("P-256", "ChaCha20Poly1305"), mc.InvalidParameter, "AES-128-GCM"),
        (lambda: hpke_on("X25519").derive_key(bytes(31)), mc.InvalidKey, "32 bytes"),
        (lambda: hpke_on("X25519").encrypt(bytes(32), b""), mc.InvalidKey, "small order"),
        (lambda: hpke_on("X25519").sender(b"\t" * 32, psk=bytes(32)), mc.InvalidParameter, "both"),
        (lambda: hpke_on("X25519").sender(b"\t" * 32, psk=b"a", psk_id=b"b"), mc.InvalidKey, "psk"),
        (
            lambda: hpke_on("X25519", "export-only").encrypt(b"\t" * 32, b""),
            mc.InvalidParameter,
            "no cipher",
        ),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
