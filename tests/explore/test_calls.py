"""`counting(inner=False)` counts what a program asks for, the same on both backends."""

import pytest

import miracl_core as mc
from miracl_core import schemes
from miracl_core.explore import counting


def checker(counts):
    def check(work, **expected):
        counts.reset()
        work()
        assert counts.to_dict() == expected

    return check


def twin(name, backend):
    E, counts = counting(mc.curve(name, backend=backend), inner=False)
    assert (E.backend, counts.to_dict()) == (backend, {})
    return E, checker(counts)


def test_operators_and_methods(backend):
    E, check = twin("BN158", backend)
    P, Q, g, k = E.G1.generator, E.G2.generator, E.GT.generator, E.Fr(2**100)
    f, tabled, trace = E.miller_loop(P, Q), P.precompute(), g.trace()
    check(lambda: (k * P, 2 * P, -3 * P, k * tabled, Q * k), g1_mul=4, g2_mul=1)
    check(lambda: (P + P - P, -Q + Q), g1_add=2, g2_add=1)
    check(lambda: (g**k, g**5, g**-1, g * g / g, 1 / g), gt_pow=3, gt_mul=2)
    check(lambda: (g.trace_pow(k), E.GT.trace_pow(trace, k)), gt_pow=2)
    check(lambda: [G.hash(b"m", b"t") for G in (E.G1, E.G2, E.GT)], g1_hash=1, g2_hash=1, gt_hash=1)
    check(lambda: (E.pair(P, Q), E.pair(E.G1.identity, Q)), pairings=2)
    check(lambda: E.pairing_check(pairs=[(P, Q)] * 3), pairings=3)
    check(lambda: (E.miller_loop(P, Q), E.final_exp(f)), miller_loops=1, final_exps=1)
    check(
        lambda: (E.G1.msm([P] * 3, [k] * 3, threads=2), E.G2.mul_many([Q], [k])), g1_mul=3, g2_mul=1
    )
    check(lambda: E.GT.multi_pow_vartime(values=[g, g], exponents=[k, 3]), gt_pow=2)
    check(lambda: (k * k / k, E.Fp2(1, 2) ** 5, Q.precompute(), Q.clear_cofactor(), tabled == P))
    for group in (E.G1, E.G2, E.GT):
        check(lambda group=group: group.from_bytes(bytes(group.random())))


def test_the_work_of_a_generator_is_the_programs_own(backend):
    E, check = twin("BN158", backend)
    P, Q = E.G1.generator, E.G2.generator
    check(lambda: E.multi_pair((k * P, Q) for k in (2, 3)), g1_mul=2, pairings=2)
    check(
        lambda: E.G2.msm_vartime(points=(Q + Q for _ in "ab"), scalars=iter([1, 2])),
        g2_add=2,
        g2_mul=2,
    )


def test_a_refused_call_is_not_counted_and_counting_goes_on(backend):
    E, check = twin("BN158", backend)
    P, Q = E.G1.generator, E.G2.generator

    def work():
        with pytest.raises(TypeError, match="swap"):
            E.pair(Q, P)
        return 2 * P

    check(work, g1_mul=1)


def test_vectors_count_for_each_item(backend):
    E, check = twin("BN158", backend)
    P, g, ks = E.G1.generator, E.GT.generator, E.Fr.vector(range(1, 10))
    ps, gs = P * ks, g ** ks[:2]
    check(lambda: (P * ks, E.G2.generator * ks[:2]), g1_mul=9, g2_mul=2)
    check(lambda: (ps * ks, ps * E.Fr(5), ps * 2), g1_mul=27)
    check(lambda: (ps + ps, ps - P, ps.sum()), g1_add=26)
    check(lambda: (gs ** ks[:2], gs * g, gs.prod()), gt_pow=2, gt_mul=3)
    check(lambda: E.G1.msm_vartime(ps, ks), g1_mul=9)


def test_schemes(backend):
    E, check = twin("BN158", backend)
    bls = schemes.BLS(E, scheme="basic")
    sk, pk = bls.keygen()
    sig = bls.sign(sk, b"m")
    assert schemes.BLS("BN158", scheme="basic").verify(pk, b"m", sig)
    check(lambda: bls.sign(sk, b"m"), g2_hash=1, g2_mul=1)
    check(lambda: bls.verify(pk, b"m", sig), g2_hash=1, pairings=2)


@pytest.mark.parametrize(("kind", "name"), [(schemes.ECDSA, "NIST256"), (schemes.EdDSA, "ED25519")])
def test_signatures_whose_arithmetic_is_one_call(kind, name, backend):
    E, check = twin(name, backend)
    scheme = kind(E)
    sk, pk = scheme.keygen()
    sk, pk = scheme.load_secret(sk), scheme.load_public(pk)
    sig = scheme.sign(sk, b"m")
    check(lambda: scheme.sign(sk, b"m"), g1_mul=1)
    check(lambda: scheme.verify(pk, b"m", sig), g1_mul=2, g1_add=1)


@pytest.mark.parametrize("name", ["NIST256", "C25519"])
def test_key_agreement(name, backend):
    E, check = twin(name, backend)
    ecdh = schemes.ECDH(E)
    sk, pk = ecdh.keygen()
    check(lambda: ecdh.exchange(sk, pk), g1_mul=1)


def test_where_g2_is_g1_and_the_curve_itself_is_not_counted(backend):
    E, check = twin("SS512", backend)
    P, plain = E.G2.generator, mc.curve("SS512", backend=backend)
    check(lambda: E.pair(2 * P, P), g1_mul=1, pairings=1)
    check(lambda: 2 * plain.G1.generator)
    assert E.pair(2 * P, P) == plain.GT.generator**2


def test_a_nonce_that_is_turned_down_is_not_counted(backend):
    """The order of K233 is just over a power of 2, so half of all candidates are too large."""
    E, check = twin("K233", backend)
    ecdsa = schemes.ECDSA(E)
    sk = ecdsa.load_secret((5).to_bytes(29))
    check(lambda: [ecdsa.sign(sk, bytes([n])) for n in range(6)], g1_mul=6)


def test_try_and_increment_is_a_hash(backend):
    E, check = twin("BN254", backend)
    check(lambda: (E.G1.hap2point(3), E.G2.hap2point(3)), g1_hash=1, g2_hash=1)
