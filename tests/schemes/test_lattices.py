"""ML-KEM, ML-DSA and NewHope: their interface, and what they do with altered bytes."""

import hashlib
import pickle
import random
from functools import cache

import pytest
from support.curves import IS_DEEP, ROOT
from support.lattices import KEMS, MLDSAS, MLKEMS, NAMES, flipped, make, outcome

import miracl_core as mc
from miracl_core._backends.interface.lattices import MLDSA_Q, MLDSA_SETS
from miracl_core._backends.reference.lattices.mldsa import ReferenceMlDsa, _mu
from miracl_core._backends.reference.lattices.ring import pack, unpack
from miracl_core.crosscheck import Vectors
from miracl_core.schemes import MLDSA, MLKEM, NewHope

REFUSED = (mc.DecryptionError, "decryption failed")


@cache
def keys(name, backend):
    """Return a scheme, its secret's long form, and its public key."""
    scheme = make(name, backend)
    secret, public = scheme.keygen(random.Random(name))
    return scheme, bytes(secret) if name == "NewHope" else scheme.expand_secret(secret), public


@cache
def signed(name, backend):
    dsa, secret, public = keys(name, backend)
    return dsa, dsa.load_public(public), dsa.sign(secret, b"text", rng=random.Random(1))


def alterations(data, backend):
    """Yield (i, the data with a bit of byte i flipped): in the deep profile on C, for every i."""
    rng, size = random.Random(len(data)), len(data)
    count = {"c": size if IS_DEEP else 250, "python": 40 if IS_DEEP else 1}[backend]
    for i in {0, size - 1, *rng.sample(range(size), min(size, count))}:
        yield i, flipped(data, i, 1 << rng.randrange(8))


@pytest.mark.parametrize("name", NAMES)
def test_an_altered_secret_key_is_refused(name, backend):
    scheme, secret, public = keys(name, backend)
    # Nothing can check ML-KEM's z or ML-DSA's K, which may be any bytes.
    free = {"ML-KEM": range(len(secret) - 32, len(secret)), "ML-DSA": range(32, 64)}
    for i, altered in alterations(secret, backend):
        if i in free.get(name[:6], ()):
            assert scheme.public_key(altered) == public
        else:
            with pytest.raises(mc.InvalidKey, match="do not match"):
                scheme.load_secret(altered)


@pytest.mark.parametrize("name", MLKEMS + MLDSAS)
def test_each_byte_of_a_seed_counts(name, needs_c):
    scheme = make(name, "c")
    seed = scheme.keygen(random.Random(1)).secret
    seeds = [seed, *(flipped(seed, i) for i in range(len(seed)))]
    assert len({scheme.expand_secret(seed) for seed in seeds}) == len(seeds)


@pytest.mark.parametrize("name", KEMS)
def test_an_altered_public_key_shares_no_key(name, backend):
    kem, secret, public = keys(name, backend)
    # A loaded NewHope key opens one ciphertext only. Plain bytes have no memory.
    secret = secret if name == "NewHope" else kem.load_secret(secret)
    for _, altered in alterations(public, backend):
        try:
            shared, ct = kem.encapsulate(altered, rng=random.Random(1))
        except mc.InvalidKey:
            body, bits, q = (
                (altered[32:], 14, 12289) if name == "NewHope" else (altered[:-32], 12, 3329)
            )
            assert max(unpack(body, bits)) >= q
        else:
            assert kem.decapsulate(secret, ct) != shared


@pytest.mark.parametrize("name", MLKEMS)
def test_an_altered_mlkem_ciphertext_is_rejected_implicitly(name, backend):
    kem, secret, public = keys(name, backend)
    key, (shared, ct) = kem.load_secret(secret), kem.encapsulate(public, rng=random.Random(1))
    assert kem.decapsulate(key, ct) == shared
    for _, altered in alterations(ct, backend):
        assert kem.decapsulate(key, altered) == hashlib.shake_256(secret[-32:] + altered).digest(32)


def test_newhope_does_not_authenticate_its_ciphertext(backend):
    kem, secret, public = keys("NewHope", backend)
    shared, ct = kem.encapsulate(public, rng=random.Random(1))
    for i, altered in alterations(ct, backend):
        got = outcome(kem.decapsulate, secret, altered)
        assert (got == REFUSED) == (max(unpack(altered[:1792], 14)) >= 12289)
        # The second part holds each bit of the key four times, which outvotes a change to one.
        assert (got == shared) == (i >= 1792)


def test_newhopes_short_secret(backend):
    kem, secret, _ = keys("NewHope", backend)
    with pytest.raises(mc.InvalidKey, match="short form"):
        kem.public_key(secret[:1792])
    for _, altered in alterations(secret[:1792], backend):
        with pytest.raises(mc.InvalidKey):
            kem.load_secret(altered)


@pytest.mark.parametrize("name", MLDSAS)
def test_an_altered_signature_key_or_message_fails(name, backend):
    dsa, key, sig = signed(name, backend)
    assert dsa.verify(key, b"text", sig) is True
    for _, altered in alterations(sig, backend):
        assert dsa.verify(key, b"text", altered) is False
    for _, altered in alterations(keys(name, backend)[2], backend):
        assert dsa.verify(altered, b"text", sig) is False
    assert not dsa.verify(key, b"ext", sig, context=b"t")


@pytest.mark.parametrize("name", MLDSAS)
def test_hints_have_one_encoding(name, backend):
    dsa, key, sig = signed(name, backend)
    k, omega = (parameters := MLDSA_SETS[int(name[-2:])]).k, parameters.omega
    body, places, ends = sig[: -omega - k], sig[-omega - k : -k], sig[-k:]
    assert ends[0] >= 2
    assert ends[-1] < omega
    for hints in (
        # A lax decoder reads these as the signature's own hints.
        places[1::-1] + places[2:] + ends,
        places[:1] + places[:-1] + bytes(n + 1 for n in ends),
        flipped(places, ends[-1]) + ends,
        flipped(places, omega - 1) + ends,
        # And these would take it out of bounds.
        places + ends[:-1] + bytes([omega + 1]),
        bytes(range(omega)) + bytes(range(omega + 1, omega + 1 + k)),
        bytes(range(omega)) + b"\xff" * k,
        places + ends[:-1] + b"\0",
    ):
        assert not dsa.verify(key, b"text", body + hints)


@cache
def bare_key(number):
    """With s1 and s2 zero, z is the mask itself, and t0 needs no hints."""
    parameters = MLDSA_SETS[number]
    signer = ReferenceMlDsa(parameters)
    signer._beta = 0  # So it signs with a z that is too long.
    zeros = [[0] * 256] * (parameters.k + parameters.ell)
    return signer, signer._complete(bytes(32), bytes(32), zeros)


@cache
def with_first_coefficient(number, z):
    signer, secret = bare_key(number)
    y = [[z % MLDSA_Q] + [0] * 255] * MLDSA_SETS[number].ell
    return signer._attempt(secret.handle, _mu(secret.handle.tr, b"", b""), y)


@pytest.mark.parametrize("number", MLDSA_SETS if IS_DEEP else [44])
def test_the_bound_on_z_is_exact(number, backend):
    parameters, dsa = MLDSA_SETS[number], MLDSA(number, backend=backend)
    bound = parameters.gamma1 - parameters.tau * parameters.eta
    key = dsa.load_public(bare_key(number)[1].public)
    for z in (bound - 1, bound, 1 - bound, -bound):
        assert dsa.verify(key, b"", with_first_coefficient(number, z)) is (abs(z) < bound)


def test_counts_of_hints_must_not_fall(backend):
    # Under this key t1 is zero, so with z zero any hints make a signature.
    (signer, secret), dsa, zero = bare_key(44), MLDSA(44, backend=backend), [0] * 256
    w1 = [signer._use_hint(places, zero) for places in ([0], [], [], [])]
    body = signer._commit(_mu(secret.handle.tr, b"", b""), w1) + pack([2**17] * 1024, 18)
    assert dsa.verify(secret.public, b"", body + bytes(80) + bytes([1, 1, 1, 1]))
    assert not dsa.verify(secret.public, b"", body + bytes(80) + bytes([1, 0, 1, 1]))


def test_a_consistent_key_with_a_long_s_is_refused(backend):
    signer, dsa = bare_key(44)[0], MLDSA(44, backend=backend)
    for value, is_valid in ((-2, True), (-3, False)):
        s = [[0] * 256] * 7 + [[0] * 255 + [value % MLDSA_Q]]
        secret = signer._complete(bytes(32), bytes(32), s)
        assert (outcome(dsa.public_key, secret.expanded) == secret.public) is is_valid


def test_an_unreduced_mlkem_secret_is_refused(backend):
    kem, secret, _ = keys("ML-KEM-512", backend)
    s = unpack(secret[:384], 12)
    s[s.index(min(s))] += 3329
    with pytest.raises(mc.InvalidKey, match="out of range"):
        kem.load_secret(pack(s, 12) + secret[384:])


@pytest.mark.parametrize("name", NAMES)
def test_wrong_lengths(name, backend):
    scheme, secret, public = keys(name, backend)
    for resize in (lambda data: b"", lambda data: data[:-1], lambda data: data + b"\0"):
        with pytest.raises(
            mc.InvalidKey, match=f"secret key for {name}.*got {len(resize(secret))}"
        ):
            scheme.load_secret(resize(secret))
        with pytest.raises(mc.InvalidKey, match=f"must be {len(public)} bytes"):
            scheme.load_public(resize(public))
        if name in KEMS:
            ct = bytes(scheme._ops.sizes.output)
            assert outcome(scheme.decapsulate, secret, resize(ct)) == REFUSED
        else:
            _, key, sig = signed(name, backend)
            assert not scheme.verify(key, b"text", resize(sig))
            assert not scheme.verify(resize(public), b"text", sig)


def test_contexts_and_randomness(backend):
    hedged, secret, public = keys("ML-DSA-44", backend)
    fixed, key = MLDSA(44, deterministic=True, backend=backend), hedged.load_secret(secret)
    sig = fixed.sign(key, bytearray(b"text"), context=memoryview(bytes(255)))
    assert sig == fixed.sign(key, b"text", context=bytes(255))
    assert hedged.verify(public, b"text", sig, context=bytes(255))
    assert hedged.sign(key, b"text") != hedged.sign(key, b"text")
    with pytest.raises(mc.InvalidParameter, match="255"):
        hedged.sign(key, b"text", context=bytes(256))
    assert not hedged.verify(public, b"text", signed("ML-DSA-44", backend)[2], context=bytes(256))
    with pytest.raises(mc.InvalidParameter, match="no rng"):
        fixed.sign(key, b"text", rng=random.Random(1))


@pytest.mark.parametrize("name", ["ML-KEM-512", "NewHope"])
def test_each_key_and_encapsulation_is_new(name, backend):
    kem, _, public = keys(name, backend)
    assert kem.keygen() != kem.keygen()
    assert kem.encapsulate(public) != kem.encapsulate(public)


def test_loaded_keys_belong_to_their_scheme_and_backend(needs_c):
    kem, secret, public = keys("ML-KEM-768", "c")
    sk, pk = kem.load_secret(secret), kem.load_public(public)
    assert (repr(sk), repr(pk)) == ("<secret key for ML-KEM-768>", "<public key for ML-KEM-768>")
    for other in (MLKEM(1024, backend="c"), NewHope(backend="c")):
        with pytest.raises(mc.InvalidKey, match="expected a public key"):
            other.encapsulate(pk)
    with pytest.raises(mc.InvalidKey, match="expected a secret key"):
        kem.decapsulate(pk, bytes(1088))
    with pytest.raises(TypeError, match="another backend"):
        MLKEM(768, backend="python").encapsulate(pk)
    with pytest.raises(TypeError, match="pickled"):
        pickle.dumps(sk)
    dsa, _, sig = signed("ML-DSA-44", "c")
    with pytest.raises(mc.InvalidKey, match="got <public key for ML-KEM-768>"):
        dsa.verify(pk, b"text", sig)


def test_a_chosen_backend_is_kept():
    scheme = pickle.loads(pickle.dumps(MLKEM(512, backend="python")))
    assert (repr(scheme), scheme.backend) == ("MLKEM(512, backend='python')", "python")


def test_the_schemes_as_objects():
    for scheme, shown in (
        (MLKEM(768), "MLKEM(768)"),
        (MLDSA(65, deterministic=True), "MLDSA(65, deterministic=True)"),
        (NewHope(), "NewHope()"),
    ):
        assert repr(scheme) == repr(pickle.loads(pickle.dumps(scheme))) == shown
        assert scheme.backend == mc.backend()
        with pytest.raises(AttributeError):
            scheme.name = "other"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: MLKEM(44), mc.InvalidParameter, "512, 768, 1024"),
        (lambda: MLDSA(768), mc.InvalidParameter, "44, 65, 87"),
        (lambda: MLKEM("768"), TypeError, "int"),
        (lambda: MLDSA(44, deterministic=None), TypeError, "True or False"),
        (lambda: NewHope(backend="rust"), mc.InvalidParameter, "backend"),
        (lambda: MLKEM(512).derive_key(bytes(32)), mc.InvalidKey, "64 bytes, got 32"),
        (lambda: MLDSA(44).derive_key(bytes(2560)), mc.InvalidKey, "32 bytes, got 2560"),
        (lambda: MLDSA(44).sign(bytes(32), "text"), TypeError, "encode"),
        (lambda: MLDSA(44).verify("00", b"", b""), TypeError, "fromhex"),
        (lambda: MLKEM(512).encapsulate(MLKEM(512).keygen()), TypeError, r"\.public"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_vector_sections_refuse_what_they_should(needs_c):
    curve = mc.curve("BLS12381", backend="c")
    cases = Vectors(curve, sections=["mlkem", "mldsa", "newhope"], count=2, suite=1)
    assert [(c.op, c.reason) for c in cases if not c.valid or c.output is False] == [
        ("mlkem.encapsulate", "a coefficient of q"),
        ("mlkem.encapsulate", "a byte appended to the key"),
        ("mlkem.decapsulate", "a byte missing"),
        ("mldsa.sign", "a context of 256 bytes"),
        ("mldsa.verify", "a zero after the context"),
        ("mldsa.verify", "a byte appended"),
        ("mldsa.verify", "the first two hints exchanged"),
        ("mldsa.verify", "the first hint repeated"),
        ("mldsa.verify", "the hints' last byte altered"),
        ("newhope.encapsulate", "a coefficient of q"),
        ("newhope.decapsulate", "a coefficient of q"),
    ]


@pytest.mark.parametrize("name", NAMES)
def test_the_manuals_sizes(name):
    sizes = make(name, None)._ops.sizes
    secrets = f"{sizes.secret} | none" if name == "NewHope" else f"{sizes.seed} | {sizes.secret}"
    text = (ROOT / "docs" / "lattices.md").read_text(encoding="utf-8")
    assert f"| {secrets} | {sizes.public} | {sizes.output} |\n" in text
