"""Suite 2's points, encodings and inputs to maps find faults that suite 1 passes."""

import hashlib
from functools import cache
from math import prod

import pytest
from support.curves import ALL, IS_WIDE

import miracl_core as mc
from miracl_core import explore
from miracl_core._algebra import internal
from miracl_core._cases import rare, torsion
from miracl_core._cases.stream import Stream
from miracl_core.crosscheck import Vectors, crosscheck
from miracl_core.crosscheck._suite import Plan

E = mc.curve("BLS12381")
P = E.p


def sections(curve):
    return [*["g1", "g2"][: len(internal.point_groups(curve))], "encodings", "maps"]


@cache
def cases(name, op, section, **conventions):
    plan = Plan(name, sections=section, count=0, conventions=conventions)
    ((_, operation),) = (row for row in plan.operations() if row[1].name == op)
    return list(plan.cases(section, operation))


def only_suite_2_fails(op, function, section, curve=E):
    reports = [crosscheck(curve, {op: function}, sections=[section], suite=n) for n in (1, 2)]
    assert reports[0].ok, reports[0]
    assert {failure.verdict for failure in reports[1].failures} == {"mismatch"}


def plain(point):
    return [
        c.to_ints() if c.field.degree > 1 else int(c) for c in internal.coordinates(point)
    ] or None


def loaded(G, xy):
    return G.identity if xy is None else G(*xy, check_subgroup=False)


def check_all(curve):
    plan = Plan(curve, sections=sections(curve), count=1)
    for section, operation in plan.operations():
        for case in plan.cases(section, operation):
            assert case.aim
            assert operation.admits(*case.values), case.id
            may_refuse = operation.name.endswith(("decode", "expand_message"))
            assert case.solved().valid or may_refuse, case.id


@pytest.mark.filterwarnings("ignore:.*bits of security")
@pytest.mark.parametrize("name", ALL if IS_WIDE else ["BN158", "C25519", "BANDERSNATCH", "K163"])
def test_every_case_is_admitted_and_answered(name):
    check_all(mc.curve(name))


@pytest.mark.parametrize("kind", ["weierstrass", "edwards", "montgomery", "BLS12", "binary"])
def test_so_it_is_on_toy_curves(kind):
    check_all(explore.toy_curve(kind))


@pytest.mark.filterwarnings("ignore:.*bits of security")
@pytest.mark.parametrize("name", ["C1665", *["BN158", "SECP160R1", "K163"] * IS_WIDE])
def test_both_backends_make_the_same_cases(name, needs_c):
    curves = [mc.curve(name, backend=backend) for backend in ("c", "python")]
    first, second = (list(Vectors(c, sections=sections(c), count=0)) for c in curves)
    assert first == second


@pytest.mark.parametrize("field", [E.Fp, E.Fp2, E.Fr, mc.curve("ED25519").Fp], ids=str)
def test_cube_roots(field):
    stream = Stream("test")
    for value in (field.random(stream) for _ in range(12)):
        assert rare.cube_root(value**3) ** 3 == value**3
        is_cube = field.order % 3 == 2 or value ** (field.order // 3) == 1
        assert (rare.cube_root(value) is not None) == is_cube


@pytest.mark.parametrize(
    "is_larger",
    [
        lambda y: y[1] > P // 2,
        lambda y: (y[1] or y[0]) >= P // 2,
        lambda y: (y[1] or y[0]) >> 64 > P >> 65,
    ],
    ids=["no fall-through", "not strict", "the lowest limb ignored"],
)
def test_a_faulty_sign_rule(is_larger):
    def encode(p):
        data = bytes(loaded(E.G2, p))
        return bytes([data[0] & ~0x20 | 0x20 * bool(p and is_larger(p[1]))]) + data[1:]

    only_suite_2_fails("zcash.g2.encode", encode, "encodings")


def test_a_port_may_refuse_to_encode_a_point_outside_the_subgroup():
    port = {"zcash.g1.encode": lambda p: bytes(E.G1(*p) if p else E.G1.identity)}
    assert crosscheck(E, port, sections=["encodings"]).ok


def test_a_comparison_of_only_one_coefficient():
    def add(p, q):
        if p and q and p[0][0] == q[0][0] and p[0] != q[0]:
            return None
        return plain(loaded(E.G2, p) + loaded(E.G2, q))

    only_suite_2_fails("g2.add_any", add, "g2")


def test_a_result_beyond_the_order():
    G = mc.curve("SECP256K1").G1

    def mul(p, k):
        xy = plain(k * loaded(G, p))
        return xy and [xy[0] % G.order, xy[1]]

    only_suite_2_fails("g1.mul", mul, "g1", G.curve)


def test_the_cofactors_are_factored():
    assert torsion.factors(E.G1.cofactor) == [3, 11, 10177, 859267, 52437899]
    found = torsion.factors(E.G2.cofactor)
    assert found[:5] == [13, 23, 2713, 11953, 262069]
    assert prod(found) * 13 * 23 == E.G2.cofactor


@pytest.mark.parametrize(("label", "q"), [("g1", 859267), ("g1", 52437899), ("g2", 262069)])
def test_a_subgroup_test_that_is_blind_to_one_prime(label, q):
    G = getattr(E, label.upper())
    only_suite_2_fails(f"{label}.in_subgroup", lambda p: not q * G.order * loaded(G, p), label)


def test_both_eigenvectors_of_a_prime_are_there():
    root = next(n for n in (pow(g, P // 3, P) for g in range(2, 9)) if n != 1)
    strays = [p for name, p in torsion.strays(E.G1).items() if "of order 10177" in name]
    values = [n for n in range(2, 10177) if pow(n, 3, 10177) == 1]
    assert {n for n in values for p in strays if (n * p).x == root * p.x} == set(values)


@pytest.mark.parametrize(
    ("op", "forgive"),
    [
        ("eip2537.g1.decode", lambda d: d[:79] + b"\0" + d[80:] if len(d) == 128 else d),
        ("eip2537.g1.decode", lambda d: bytes(128) if d == P.to_bytes(64) + bytes(64) else d),
        (
            "zcash.g2.decode",
            lambda d: d[:47] + b"\0" + d[48:] if d[:1] == b"\xc0" and len(d) == 96 else d,
        ),
        (
            "zcash.g1.decode",
            lambda d: b"\xc0" + d[1:] if d[:1] == b"\xd0" and not any(d[1:]) else d,
        ),
    ],
    ids=["the padding of y", "p for 0", "a byte of the identity", "a bit below the flags"],
)
def test_a_decoder_without_one_check(op, forgive):
    format, label, _ = op.split(".")
    G = getattr(E, label.upper())
    only_suite_2_fails(op, lambda data: plain(G.from_bytes(forgive(data), format)), "encodings")


@pytest.mark.parametrize(
    ("name", "op", "reason", "contracts"),
    [
        ("NIST256", "g1.mul", "k = 0", ["zero-scalar"]),
        ("NIST256", "g1.mul_any", "G, k = r", ["large-scalar"]),
        ("NIST256", "g1.mul_any", "2r", ["large-scalar", "long-scalar"]),
        ("ED25519", "g1.mul_any", "a point of order 8, k = 3", ["outside-subgroup"]),
        ("NIST256", "g1.msm", "no terms", ["empty-list"]),
        ("NIST256", "g1.msm", "2049 terms", []),
        ("NIST256", "sec1.g1.decode", "the identity", ["identity"]),
        ("NIST256", "sec1.g1.decode", "a byte appended", ["checks-length"]),
        ("NIST256", "sec1.g1.decode", "p added to x[0]", []),
        ("NIST256", "miracl.g1.decode", "p added to x[0]", ["checks-range"]),
        (
            "NIST256",
            "sec1-uncompressed.g1.decode",
            "G with bits 0x03 of its first byte flipped",
            ["checks-hybrid"],
        ),
        ("NIST256", "sec1-uncompressed.g1.decode", "G with bit 0x02 of its first byte flipped", []),
        ("ED25519", "rfc8032.g1.decode", "a point of order 8", ["checks-subgroup"]),
        ("NIST256", "hash_to_curve.g1", "a tag of 257 bytes", ["long-tag"]),
    ],
)
def test_contracts(name, op, reason, contracts):
    section = "g1" if op.startswith("g1") else "maps" if "hash" in op else "encodings"
    case = next(case for case in cases(name, op, section) if case.reason == reason)
    assert list(case.contracts) == contracts


def test_mutants_outside_the_manuals_promises_are_not_admitted():
    G, stray = E.G1.generator, E.G1(0, 2, check_subgroup=False)
    admits = {op.name: op.admits for _, op in Plan(E, sections=sections(E)).operations()}
    assert not admits["g1.mul"](G, E.order)
    assert not admits["g1.mul"](stray, 1)
    assert not admits["g1.add"](G, stray)
    assert not admits["g1.add_mixed"](G, E.Fp.zero, G)
    assert not admits["miracl-python.g1.encode"](E.G1.identity)
    assert not admits["zcash.g1.decode"](G.to_bytes(compressed=False))
    assert not admits["expand_message"](b"", b"", 32)


def test_projective_points_that_differ_only_in_z():
    p, pz, q, qz = next(
        c.values for c in cases("BLS12381", "g1.equals_projective", "g1") if "Jacobian" in c.reason
    )
    assert p != q
    assert (p.x * pz**2, p.y * pz**3) == (q.x * qz**2, q.y * qz**3)


@pytest.mark.parametrize(("name", "label"), [("NIST256", "G1"), ("BN254", "G2"), ("C25519", "G1")])
def test_a_map_reaches_the_points_that_were_pulled_back(name, label):
    G = getattr(mc.curve(name), label)
    found = [c for c in cases(name, f"map_to_curve.{label.lower()}", "maps") if "/rare" in c.id]
    shapes = {
        "0 or just above": lambda ns: ns[0] < 64 and not any(ns[1:]),
        "just below p": lambda ns: G.curve.p - ns[0] <= 64 and not any(ns[1:]),
        "in Fp": lambda ns: not ns[1],
        "only its highest coefficient": lambda ns: not ns[0],
    }
    assert len(found) >= 4
    for case in found:
        coordinate, shape = case.reason.split(", ")[1].split(" is ")
        value = getattr(G.map2point(*case.values), coordinate)
        assert any(shapes[shape](v.to_ints()) for v in (value, -value))


def test_sswu_meets_every_eighth_root_with_both_signs():
    F = E.Fp2
    a, b, z = F(0, 240), F(1012, 1012), F(-2, -1)
    seen = set()
    for case in cases("BLS12381", "map_to_curve.g2", "maps"):
        if "/branch" in case.id:
            (u,) = case.values
            x = -b / a * (1 + 1 / (z * z * u**4 + z * u * u))
            seen.add(((x**3 + a * x + b) ** (P * P // 8), u.sign()))
    assert len(seen) == 16


@pytest.mark.parametrize("hash", ["sha256", "sha512"])
def test_an_expander_is_asked_at_its_limits(hash):
    size, block = hashlib.new(hash).digest_size, hashlib.new(hash).block_size
    found = [case.solved() for case in cases("NIST256", "expand_message", "maps", hash=hash)]
    valid = {int(case.inputs["length"], 16): case.valid for case in found}
    assert all(valid[n] for n in (1, size - 1, size + 1, 255 * size))
    assert not any(valid[n] for n in (255 * size + 1, 65535, 65536))
    ends = {(len(case.inputs["msg"] + case.inputs["dst"]) // 2 + 4) % block for case in found}
    assert {block - block // 8 - 1, block - block // 8, block - 1, 0, 1} <= ends
