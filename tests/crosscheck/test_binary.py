"""A binary curve's vectors, answered by a port on plain ints, with and without planted faults."""

import json
import sys

import pytest
from support.curves import BINARY

import miracl_core as mc
from miracl_core import crosscheck, explore
from miracl_core._cases import koblitz
from miracl_core._cases.stream import Stream
from miracl_core.crosscheck._mutate import Mutator
from miracl_core.crosscheck._suite import Plan

E = mc.curve("K233")
M, MODULUS = 233, 2**233 + 2**74 + 1


def fold(n, times=2):
    for _ in range(times):
        n ^= (high := n >> M) << M ^ high << 74 ^ high
    return n


def mul(a, b):
    total = 0
    for e in range(b.bit_length()):
        total ^= (b >> e & 1) * a << e
    return fold(total)


def conjugates(a):
    for _ in range(M):
        yield a
        a = fold(int(f"{a:b}", 4))


def trace(a):
    return bool((a ^ a >> 159) & 1)


def solve(a):
    """It gives the other root than the half-trace."""
    if trace(a):
        raise ValueError
    total = 1
    for conjugate in list(conjugates(a))[::2]:
        total ^= conjugate
    return total


def decode(data, bound=2**M):
    if (n := int.from_bytes(data)) >= bound:
        raise ValueError
    return n


def on_curve(coordinates):
    x, y = coordinates
    return mul(y, x ^ y) == mul(mul(x, x), x) ^ 1


def encode(p):
    return b"\0" if p is None else bytes([2 + (E.Fp(p[1]) / E.Fp(p[0])).sign()]) + p[0].to_bytes(30)


PORT = {
    "fp.add": lambda a, b: a ^ b,
    "fp.mul": mul,
    "fp.square": lambda a: mul(a, a),
    "fp.sqrt": lambda a: list(conjugates(a))[-1],
    "fp.reduce": lambda data: fold(int.from_bytes(data)),
    "fp.trace": trace,
    "fp.half_trace": lambda a: solve(a ^ trace(a)) ^ 1 ^ trace(a),
    "fp.solve_quadratic": solve,
    "fp.decode": decode,
    "g1.is_on_curve": on_curve,
    "g1.neg": lambda p: p and [p[0], p[0] ^ p[1]],
    "sec1.g1.encode": encode,
}


def test_a_right_port_passes():
    report = crosscheck.crosscheck(E, PORT, count=1)
    assert report.ok, report
    assert report.passed > 500


@pytest.mark.parametrize(
    ("op", "faulty"),
    [
        ("fp.reduce", lambda data: fold(int.from_bytes(data), 1) % 2**M),
        ("fp.mul", lambda a, b: mul(a, b) ^ (a % 2**64 == b % 2**64 == 2**64 - 1)),
        ("fp.trace", lambda a: bool(a & 1)),
        ("fp.decode", lambda data: decode(data, MODULUS)),
        ("g1.in_subgroup", lambda p: p is None or not trace(p[0])),
        ("sec1.g1.encode", lambda p: bytes([2 + p[1] % 2]) + encode(p)[1:] if p else b"\0"),
    ],
)
def test_edges_alone_catch_a_fault(op, faulty):
    report = crosscheck.crosscheck(E, {op: faulty}, count=0)
    assert {failure.op for failure in report.failures} == {op}


@pytest.mark.parametrize("name", BINARY)
def test_scalars_in_the_base_tau(name):
    curve = mc.curve(name)
    named, g = dict(koblitz.by_tau(curve, Stream())), curve.G1.generator
    assert bool(named) == name.startswith("K")
    if named:
        assert named["tau^1"] * g == curve.G1(g.x**2, g.y**2)
        assert named[f"tau^{curve.Fp.degree - 1}"] * g == curve.G1(g.x.sqrt(), g.y.sqrt())


@pytest.mark.parametrize("mu", [1, -1])
def test_the_corners_are_the_longest_remainders(mu):
    """Solinas bounds the norm of a remainder by 4/7 of the modulus's."""

    def norm(a, b):
        return a * a + mu * a * b + 2 * b * b

    delta = 3**50, -(5**33)
    rim = {name: norm(a, b) / norm(*delta) for name, a, b in koblitz._roundings(mu, delta)}
    corners = [size for name, size in rim.items() if "on corner" in name]
    assert corners == pytest.approx([4 / 7] * 6)


def test_there_is_no_section_limbs():
    with pytest.raises(mc.InvalidParameter, match="binary curve"):
        crosscheck.Vectors(E, conventions={"word": 64, "limb_bits": 56})


@pytest.mark.parametrize("curve", ["K163", explore.toy_curve("binary")], ids=str)
def test_a_file_is_judged_from_its_header(tmp_path, curve):
    vectors = crosscheck.Vectors(curve, sections=["fp", "g1"], count=1, edges=False)
    count = vectors.write(path := tmp_path / "v.json")
    assert (crosscheck.check(path).ok, crosscheck.check(path).passed) == (True, count)
    document = json.loads(path.read_bytes())
    (case,) = (case for case in document["cases"] if case["op"] == "g1.double")
    x, y = (int(n, 16) for n in case["out"])
    case["out"][1] = hex(x ^ y)
    path.write_text(json.dumps(document))
    (failure,) = crosscheck.check(path).failures
    assert "its negative" in failure.advice


def test_mutants_are_new_and_a_right_port_answers_them():
    plan, stream = Plan(E, sections="fp", count=0), Stream("mutants")
    (operation,) = (op for _, op in plan.operations() if op.name == "fp.mul")
    cases = list(plan.cases("fp", operation))
    mutator = Mutator(operation, cases, plan.conventions.radix, stream)
    mutants = {tuple(mutator.mutant(stream)[1]) for _ in range(50)}
    assert len(mutants - {tuple(case.values) for case in cases}) > 30
    assert all(operation.compute(a, b) == mul(int(a), int(b)) for a, b in mutants)


def test_a_skeleton_starts_from_the_scalars(run, folder):
    assert run("adapter K163 --lang python --out out")[0] == 0
    report = crosscheck.crosscheck("K163", [sys.executable, folder / "out" / "adapter.py"])
    assert report.ok
    assert set(report.operations) == {"fr.add", "fr.neg", "fr.decode"}
    assert '# "fp.add": fp_add,' in (folder / "out" / "adapter.py").read_text()
