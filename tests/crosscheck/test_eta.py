"""The vectors of SS2_379, answered by a port on plain ints that computes the eta-T pairing."""

import pytest
from support.curves import ETA

import miracl_core as mc
from miracl_core import crosscheck
from miracl_core._cases.stream import Stream
from miracl_core.crosscheck._mutate import Mutator
from miracl_core.crosscheck._suite import Plan

M, H = 379, 2**190
ONE = [1, 0, 0, 0]
# The products of 1, s, t and st, each as the bits of its own coefficients.
TABLE = [[1, 2, 4, 8], [2, 3, 8, 12], [4, 8, 6, 11], [8, 12, 11, 13]]


def mul(a, b):
    """An integer product with two bytes to each bit has no carries between them."""
    x, y = (int("000".join(f"{n:b}"), 16) for n in (a, b))
    n = int(f"{x * y & int('0001' * 2 * M, 16):x}"[::4], 2)
    while high := n >> M:
        n ^= high << M ^ high << 253 ^ high << 251 ^ high << 59 ^ high
    return n


def mul4(a, b, table=TABLE):
    total = [0] * len(a)
    for x, row in zip(a, table, strict=False):
        for y, bits in zip(b, row, strict=False):
            product = x and y and mul(x, y)
            total = [n ^ product * (bits >> i & 1) for i, n in enumerate(total)]
    return total


def eta(p, q):
    """Miller's loop on -P for h + 1. Only the last slope and the final power are borrowed."""
    if p is None or q is None:
        return ONE
    E = mc.curve("SS2_379")

    def line(x, y, slope):
        return [q[1] ^ y ^ mul(slope, q[0] ^ x ^ 1), q[0] ^ slope, 1, 0]

    f, x, y = ONE, p[0], p[1] ^ 1
    for _ in range(190):
        xx, yy = mul(x, x), mul(y, y)
        f = mul4(mul4(f, f), line(x, y, xx ^ 1))
        x, y = mul(xx, xx) ^ 1, mul(xx, xx) ^ mul(yy, yy)
    f = mul4(f, line(x, y, int(E.Fp(y ^ p[1] ^ 1) / E.Fp(x ^ p[0]))))
    return E.final_exp(E.Fp4(E.Fp2(*f[:2]), E.Fp2(*f[2:]))).to_ints()


PORT = {
    "fp2.mul": mul4,
    "fp4.mul": mul4,
    "fp4.square": lambda a: mul4(a, a),
    "fp4.frobenius": lambda a: [a[0] ^ a[1] ^ a[2], a[1] ^ a[2] ^ a[3], a[2] ^ a[3], a[3]],
    "gt.mul": mul4,
    "gt.inverse": lambda a: [a[0] ^ a[2], a[1] ^ a[3], a[2], a[3]],
    "miracl.gt.encode": lambda a: b"".join(n.to_bytes(48) for n in reversed(a)),
    "g1.neg": lambda p: p and [p[0], p[1] ^ 1],
}


def test_a_right_port_passes():
    report = crosscheck.crosscheck("SS2_379", PORT, count=1)
    assert report.ok, report
    assert report.passed > 150


def test_the_eta_t_value_is_a_power_of_ours():
    def check(**conventions):
        port = {"pairing.pair": eta}
        return crosscheck.crosscheck("SS2_379", port, count=1, edges=False, conventions=conventions)

    assert check(pairing_power=H + 1).ok
    assert not check().ok


def has_norm_one(f):
    return mul4(f, PORT["gt.inverse"](f)) == ONE


@pytest.mark.parametrize(
    ("op", "faulty"),
    [
        ("fp4.mul", lambda a, b: mul4(a, b, [*TABLE[:3], [8, 12, 11, 12]])),
        ("fp4.frobenius", lambda a: [a[0] ^ a[1], a[1], a[2] ^ a[3], a[3]]),
        ("gt.in_subgroup", has_norm_one),
    ],
)
def test_edges_alone_catch_a_fault(op, faulty):
    report = crosscheck.crosscheck("SS2_379", {op: faulty}, count=0)
    assert {failure.op for failure in report.failures} == {op}


@pytest.mark.parametrize("name", ETA)
def test_no_section_is_a_schemes(name):
    sections = {section for section, _ in Plan(name).operations()}
    assert sections >= {"fp", "fp2", "fp4", "g1", "encodings", "maps", "pairing", "gt"}
    assert not sections & {"bls", "mpin", "ibe", "ecdh", "ecdsa", "eccsi", "ecies", "hpke"}


def test_elements_of_the_tower_are_mutated():
    plan = Plan("SS2_379", sections="fp4", count=1)
    section, operation = next(iter(plan.operations()))
    stream, a = Stream(), plan.curve.Fp4.one
    mutator = Mutator(operation, plan.cases(section, operation), plan.conventions.radix, stream)
    assert len({mutator._element(a, stream) for _ in range(40)}) > 10
