"""Each check of a standard fails alone in some case, and rare cases are what they say they are."""

import hashlib
from functools import cache, partial
from itertools import islice

import pytest
from support import lax_verifiers as lax
from support.mldsa_attempt import excesses
from support.scheme_cases import values_of

import miracl_core as mc
from miracl_core.crosscheck import Vectors
from miracl_core.crosscheck._sections.der_pairs import numbers
from miracl_core.crosscheck._sections.modular_keys import dsa_group
from miracl_core.modular import is_prime
from miracl_core.schemes import AES, BLS, _group_der, _rsa_der
from miracl_core.schemes._signatures import nonces

pytestmark = pytest.mark.usefixtures("needs_c")


@cache
def section(name, label):
    return list(Vectors(mc.curve(name, backend="c"), sections=[label], count=1))


def cases(op, name="NIST256", family=""):
    found = [c for c in section(name, op.split(".")[0]) if c.id.startswith(f"{op}/{family}")]
    assert found
    return [(case, values_of(case)) for case in found]


def assert_each_is_caught(found, verify, by_suite_1, by_suite_2):
    """The whole verifier passes. Suite 1 misses the loss of each check in `by_suite_2`."""

    def failures(lacks, some):
        for case, values in some:
            if lax.Checks(lacks).verdict(verify, *values) not in (case.output, *case.alternatives):
                yield case.id

    old = [row for row in found if "/edge" in row[0].id]
    new = [row for row in found if row not in old]
    assert not [*failures(None, found)]
    for lacks in by_suite_1:
        assert any(failures(lacks, old)), lacks
    for lacks in by_suite_2:
        assert any(failures(lacks, new)), lacks
        assert not any(failures(lacks, old)), lacks


def on(name, verify):
    return lambda check, *values: verify(check, mc.curve(name, backend="c"), *values)


@pytest.mark.parametrize("name", ["NIST256", "SECP256K1"])
def test_ecdsa(name):
    old = ["r < n", "s < n", "r, s > 0", "nothing after the sequence", "nothing after s"]
    old += ["no zero in a length"]
    new = ["tag", "short form", "a length fits 32 bits", "enough bytes", "s is not padded"]
    new += ["r is not negative", "s is not negative", "r + n < p", "x is reduced"]
    new += ["all of r is compared", "the digest is cut by its length", "the key is finite"]
    new += ["the key's prefix", "the key's length", "x < p", "x has a point", "on the curve"]
    assert_each_is_caught(cases("ecdsa.verify", name), on(name, lax.ecdsa), old, new)


def test_schnorr():
    checks = ["the key's length", "the signature's length", "the key is a point", "R is finite"]
    checks += ["y is even", "all of r is compared"]
    found = cases("schnorr.verify", "SECP256K1")
    assert_each_is_caught(found, on("SECP256K1", lax.schnorr), [], checks)


def test_eddsa():
    found, verify = cases("eddsa.verify", "ED25519"), on("ED25519", lax.ed25519)
    new = [f"{point}'s {rule}" for point in "AR" for rule in ("y < p", "x is not -0")]
    new += ["S's top bit", "S is not L", "the sign of R"]
    assert_each_is_caught(found, verify, ["S < L", "lengths"], new)
    verdicts = [
        (case, *(lax.Checks(lacks).verdict(verify, *values) for lacks in (None, "no cofactor")))
        for case, values in found
    ]
    assert all(cofactored in (case.output, *case.alternatives) for case, _, cofactored in verdicts)
    assert any(plain != cofactored for _, plain, cofactored in verdicts)


@pytest.mark.parametrize("scheme", ["basic", "aug"])
def test_bls(scheme):
    E = mc.curve("BLS12381", backend="c")
    found = cases(f"bls.{scheme}-g2.aggregate_verify", "BLS12381")
    rules = ("is finite", "is in the subgroup")
    new = [f"the {place} key {rule}" for place in ("first", "middle") for rule in rules]
    new += ["equal counts", "pairs beyond 16"]
    new += [
        "messages apart are distinct" if scheme == "basic" else "the last key is in the subgroup"
    ]

    def verify(check, *values):
        return lax.bls_aggregate(check, E, BLS(E, scheme=scheme), *values)

    assert_each_is_caught(found, verify, ["some keys", "the last key is finite"], new)


def with_rsa_key(verify):
    return lambda check, pk, *rest: verify(check, _rsa_der.read_public(pk)[0], *rest)


def test_rsa_signatures():
    old, ends = (
        ["length", "below n", "padding"],
        ["first of padding", "last of padding", "separator"],
    )
    new = [*ends, "first byte", "block type", "DigestInfo", "end of the digest"]
    assert_each_is_caught(cases("rsa.pkcs1.verify"), with_rsa_key(lax.pkcs1), old, new)
    new = [*ends, "top bit", "top byte", "end of H"]
    assert_each_is_caught(cases("rsa.pss.verify"), with_rsa_key(lax.pss), [*old, "trailer"], new)


def test_mldsa_verification():
    found = [row for row in cases("mldsa.verify") if row[1][0] == 44 and "/rare" not in row[0].id]
    found = [row for row in found if "/edge" not in row[0].id]
    checks = [
        "counts rise",
        "counts are within omega",
        "hints are sorted",
        "hints are distinct",
        "first unused byte",
    ]
    checks += ["other unused bytes", "z is not at the bound", "z may be just inside"]
    assert_each_is_caught(found, lax.mldsa, [], checks)
    assert all(case.output is True for case, _ in cases("mldsa.verify", family="rare"))


def test_one_bound_alone_decides_an_attempt_to_sign_with_mldsa():
    for case, (_, _, msg, _, _) in cases("mldsa.sign", family="bound"):
        name, found = case.reason.split(" is ")[0], excesses(msg)
        assert found.pop(name) == ("too great" in case.reason)
        assert max(found.values()) <= 0


def rejections(order, sk, digest, hash):
    candidates = islice(nonces(order, sk, digest, hash, b"", "c"), 3)
    return [int.from_bytes(k) < order for k in candidates].index(True)


@pytest.mark.parametrize("name", ["NIST256", "SECP256K1"])
def test_signing_meets_numbers_with_two_zero_bytes(name):
    pairs = [numbers(bytes.fromhex(case.output)) for case, _ in cases("ecdsa.sign", name, "rare")]
    assert min(r for r, _ in pairs) < 2**239
    assert min(s for _, s in pairs) < 2**239


def test_signing_meets_short_numbers_and_rejected_nonces():
    order, rare = mc.curve("BRAINPOOLP256R1").order, cases("ecdsa.sign", "BRAINPOOLP256R1", "rare")
    assert {rejections(order, *v, "sha256") for c, v in rare if "nonce" in c.reason} == {1, 2}
    q, more = dsa_group().q, cases("dsa.sign", family="rare")
    x = _group_der.read_secret(more[0][1][0], [_group_der.DSA]).value.rjust(32, b"\0")
    digests = [hashlib.sha256(msg).digest() for _, (_, msg) in more]
    assert {rejections(q, x, digest, "sha256") for digest in digests} == {0, 1, 2}
    assert int.from_bytes(min(digests)) < 2**248 and int.from_bytes(max(digests)) >= q
    for found in (rare, more):
        pairs = [numbers(bytes.fromhex(case.output)) for case, _ in found]
        assert all(min(column) < 2**247 for column in zip(*pairs, strict=True))


@pytest.mark.parametrize("name", ["NIST256", "C25519", "X448"])
def test_shared_secrets_reach_both_ends_of_the_field(name):
    order, p = "big" if name == "NIST256" else "little", mc.curve(name).p
    found = [case.output for case, _ in cases("ecdh.exchange", name, "rare")]
    results = [int.from_bytes(bytes.fromhex(text), order) for text in found]
    assert min(results) < 256 and max(results) > p - 256
    assert any(n and n % 2**248 == 0 for n in results)


def test_gcm_counters_wrap_where_they_say():
    found = [row for row in cases("aes.gcm.encrypt", family="carry") if "counter" in row[0].reason]
    for case, (key, _, _, data) in found:
        bits, blocks = (int(word) for word in case.reason.split() if word.isdigit())
        pad = bytes(a ^ b for a, b in zip(data, bytes.fromhex(case.output), strict=False))
        counters = AES(key, mode="ECB").decrypt(None, pad[: 16 * 17])
        wrapped = int.from_bytes(counters[16 * blocks :][:16])
        assert wrapped % 2 ** min(bits, 32) == 0
        assert bits < 128 or wrapped == 2**128 - 2**32
    assert len(found) == 15


def is_strong_pseudoprime(n, base):
    twos = (n - 1 & 1 - n).bit_length() - 1
    powers = [pow(base, n - 1 >> twos - i, n) for i in range(twos)]
    return powers[0] == 1 or n - 1 in powers


def is_strong_lucas_pseudoprime(n, d, q):
    twos = (n + 1 & -n - 1).bit_length() - 1
    u, v, power, half = 0, 2, 1, (n + 1) // 2
    for bit in f"{n + 1 >> twos:b}":
        u, v, power = u * v % n, (v * v - 2 * power) % n, power * power % n
        if bit == "1":
            u, v, power = (u + v) * half % n, (d * u + v) * half % n, power * q % n
    for _ in range(twos):
        if 0 in (u, v):
            return True
        v, power = (v * v - 2 * power) % n, power * power % n
    return False


def test_pseudoprimes_fool_their_tests():
    for case, (n,) in cases("modular.is_prime", family="pseudoprime"):
        assert case.output is False
        passes = partial(is_strong_pseudoprime, n)
        if "Lucas" in case.reason:
            p = 2**40 + 9073
            ds = (d if d % 4 == 1 else -d for d in range(5, 99, 2))
            d = next(d for d in ds if (pow(d, p // 2, p) == 1) != (pow(d, p // 2 + 1, p + 2) == 1))
            assert n == p * (p + 2) and is_strong_lucas_pseudoprime(n, d, (1 - d) // 4)
        elif "up to" in case.reason:
            most = int(case.reason.split("up to ")[1].split(",")[0])
            assert all(map(passes, (a for a in range(2, most + 1) if is_prime(a))))
        else:
            assert all(map(passes, (2, 7, 61) if "61" in case.reason else (2,)))


def test_contracts_follow_from_the_inputs():
    def leaning(op, name):
        return {case.reason: case.contracts for case, _ in cases(op, name)}

    found = leaning("ecdsa.verify", "SECP256K1")
    assert found["s is the least high one"] == ("high-s",)
    assert found["s is the greatest low one"] == found["s plus the order"] == ()
    found = leaning("bls.pop-g2.fast_aggregate_verify", "BLS12381")
    assert found["the first key is the identity"] == ("checks-keys",)
    assert found["the first key plus a point of the cofactor's subgroup"] == ()
    found = leaning("ecdh.exchange", "C25519")
    assert (found["u = p + 1"], found["u = p + 2"]) == (("checks-zero",), ())


def test_every_bls_verifier_meets_p_added_to_each_input():
    p, met = mc.curve("BLS12381").p, {}
    for case in Vectors("BLS12381", sections="bls", count=0):
        for name in case.inputs.keys() & {"pk", "pks", "sig", "sigs", "proof"}:
            items = value if isinstance(value := case.inputs[name], list) else [value]
            is_met = any(
                int(item[:96], 16) % 2**381 >= p for item in items if len(item) in (96, 192)
            )
            met[case.op, name] = met.get((case.op, name), False) or is_met
    assert len(met) > 30
    assert [key for key, is_met in met.items() if not is_met] == []


@pytest.mark.parametrize(
    ("name", "reason", "is_valid"),
    [("NIST256", "R has the least x", True), ("K283", "added as polynomials", False)],
)
def test_an_ecdsa_case_is_what_its_reason_says(name, reason, is_valid):
    cases = [case for case in Vectors(name, sections="ecdsa", count=0) if reason in case.reason]
    assert {case.output not in (False, "invalid") for case in cases} == {is_valid}


def test_long_inputs_of_hpke_can_be_declined():
    cases = Vectors("NIST256", sections="hpke", lacks=["long-input"])
    sizes = {len(case.inputs.get("ikm") or case.inputs["info"]) // 2 for case in cases}
    assert max(sizes) == 66
