"""Every curve runs in a thread whose stack is 128 KiB, on every kernel."""

import pytest
from support import kernels
from support.process import python

# A stack that overflows ends the process, and the last name printed is that of the curve before.
PROGRAM = """
import sys, threading, miracl_core as mc
from miracl_core._algebra.internal import point_groups

def work(E):
    k = E.order // 3
    for G in point_groups(E):
        P = G.from_bytes(bytes(k * G.hash(b"message", b"tag")))
        k * P.precompute()
        if E.form != "montgomery":
            G.msm([P, P], [k, k]), G.msm_vartime([P] * 200, range(1, 201))
            ps = P * E.Fr.vector([k, 1, 2] * 3)
            G.msm_vartime(G.vector_from_bytes(bytes(ps * k - ps)).precompute(), [k] * 9)
            G.msm_vartime(ps, [k] * 9)
    if E.form in ("weierstrass", "binary") and not E.family:
        ecdsa = mc.schemes.ECDSA(E)
        sk, pk = ecdsa.keygen()
        assert ecdsa.verify(pk, b"m", ecdsa.sign(sk, b"m"))
    if E.family:
        P, Q = E.G1.generator, E.G2.generator
        g = E.GT.from_bytes(bytes(E.multi_pair([(P, Q), (k * P, (k * Q).precompute())])))
        g**k * g.precompute() ** k
        gs = E.GT.vector([g] * 8) ** k / g
        E.GT.multi_pow(gs, [k] * 8), E.GT.multi_pow_vartime(gs, [k] * 8), gs[:1].precompute()
        (E.miller_loop(P, Q) ** -2).sqrt()
    print(E.name, E.kernel, flush=True)

threading.stack_size(128 * 1024)
for name in sys.argv[1:]:
    thread = threading.Thread(target=work, args=[mc.curve(name)])
    thread.start()
    thread.join()
"""


@pytest.mark.uninstrumented
@pytest.mark.parametrize("kernel", kernels.IN_USE)
def test_a_small_stack_is_enough(kernel, needs_c):
    names = kernels.curves_with(kernel)
    result = python("-c", PROGRAM, *names, MIRACL_CORE_KERNEL=kernel)
    assert result.stdout.splitlines() == [f"{name} {kernel}" for name in names], result.stderr
