"""The first attempt of ML-DSA-44's signing loop (FIPS 204, Algorithm 7), with its margins."""

from functools import cache
from hashlib import shake_256

from miracl_core._backends.interface.lattices import MLDSA_SETS
from miracl_core._backends.reference.lattices import mldsa
from miracl_core._backends.reference.lattices.mldsa import RING, decompose

SET = MLDSA_SETS[44]


@cache
def _signer():
    ops = mldsa.ReferenceMlDsa(SET)
    return ops, ops.generate(bytes(32)).handle


def excesses(msg):
    """Say by how much z, r0 and the number of hints exceed the most that is allowed."""
    (ops, key), beta = _signer(), SET.tau * SET.eta
    mu = mldsa._mu(key.tr, msg, b"")
    y = ops._mask(shake_256(key.key + bytes(32) + mu).digest(64), 0)
    y_hat = [*map(RING.ntt, y)]
    w = [RING.inverse_ntt(RING.dot(row, y_hat)) for row in key.matrix]
    c = RING.ntt(ops._in_ball(ops._commit(mu, [*map(ops._high, w)])))
    z = RING.norm(*map(RING.add, y, mldsa._times(c, key.s1)))
    r = [*map(RING.sub, w, mldsa._times(c, key.s2))]
    r0 = max(abs(decompose(x, SET.gamma2)[1]) for poly in r for x in poly)
    hints = sum(map(len, map(ops._make_hint, r, map(RING.add, r, mldsa._times(c, key.t0)))))
    return {
        "z": z - (SET.gamma1 - beta - 1),
        "r0": r0 - (SET.gamma2 - beta - 1),
        "the number of hints": hints - SET.omega,
    }
