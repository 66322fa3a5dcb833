"""The answers of an exported library's self-test. Each function follows its test in the C."""

import hashlib
import hmac
from collections.abc import Sequence
from itertools import count

from .._algebra import internal
from .._algebra.field import Field
from .._algebra.point import Group, Point
from .._backends.select import nonces
from .._base.errors import InvalidEncoding, InvalidPoint
from .._base.hashes import HASHES
from .._codegen.writer import Writer
from ..schemes import AES, AESGCM
from .generated import ExportedCurve

# Longer than any hash's block, and than any prime, which has at most 2,048 bits.
_MESSAGE = hashlib.shake_256(b"miracl_core self-test").digest(260)
_LONG, _SHORT = int.from_bytes(_MESSAGE), int.from_bytes(_MESSAGE[:7])
_MODULUS = int.from_bytes(_MESSAGE[7:71]) | 1


def _hashes() -> bytes:
    digest = hashlib.shake_128(_MESSAGE).digest(28)
    for name in HASHES:
        digest = hashlib.new(name, digest[:28] + _MESSAGE).digest()
    return hashlib.shake_256(digest).digest(64)


def _field(field: Field) -> bytes:
    a, b = (field.from_bytes(data, reduce=True) for data in (_MESSAGE, _MESSAGE[:7]))
    divisor = a * b - a
    t = b - divisor.inverse() if divisor else b
    return (t * t).sqrt().to_bytes()


def _point(group: Group) -> Point:
    start = group.hash(_MESSAGE, _MESSAGE[:7]) if internal.has_map(group) else group.generator
    point = start * group.curve.Fr(_LONG)
    return point if internal.is_x_only(group) else point - group.generator


def _refused(group: Group) -> bytes:
    """Return a well-formed x outside the subgroup: of a point, if the curve has a cofactor."""
    if internal.is_quotient(group):
        return (group.curve.p - 1).to_bytes(internal.element_size(group.field), "little")
    if group.curve.form == "binary":
        return b"\2" + bytes(group.field.zero)  # The point of order 2.
    off_curve = []
    for n in count():
        data = b"\2" * (not internal.is_x_only(group)) + group.field(n).to_bytes()
        try:
            if not group.from_bytes(data, "miracl", check_subgroup=False).in_subgroup():
                return data
        except (InvalidEncoding, InvalidPoint):
            off_curve.append(data)
        if n >= 64 and off_curve:
            break
    return off_curve[0]


def _curve(out: Writer, exported: ExportedCurve) -> list[str]:
    """Write a curve's answers and tests, and return the names of its parts."""
    curve, parts = exported.curve, []

    def test(part: str, template: str, answer: bytes) -> None:
        parts.append(name := f"{exported.name}_{part}")
        out.octets(f"of_{name}_answer", answer)
        out.line(f"#define API(name) CURVE({part}_##name)\n#define ANSWER(name) of_{name}_##name")
        out.line(f'#include "{template}.h"\n')

    out.line(f'\n#include "{exported.header_name}"\n#define CURVE(name) {exported.prefix}##name\n')
    test("fr", "field", _field(curve.Fr))
    out.defines(f"of_{exported.name}_fp_", HAS_HALF_TRACE=bool(curve.Fp.polynomial))
    test("fp", "field", _field(curve.Fp))
    for part, group in exported.groups.items():
        prefix = f"of_{exported.name}_{part}_"
        out.defines(prefix, HAS_HASH=internal.has_map(group), HAS_ADD=not internal.is_x_only(group))
        out.octets(f"{prefix}refused", _refused(group))
        point = _point(group)
        if internal.is_quotient(group):
            out.octets(f"{prefix}compressed", bytes(point))
            test(part, "points", bytes(point))
            continue
        out.octets(f"{prefix}compressed", point.to_bytes("miracl"))
        if internal.is_x_only(group):
            out.octets(f"{prefix}multiple", (point * _SHORT).to_bytes("miracl"))
        test(part, "points", point.to_bytes("miracl", compressed=False))
    if curve.family:
        value = curve.pair(curve.G1.generator, curve.G2.generator) ** curve.Fr(_LONG)
        test("gt", "pairing", value.to_bytes("miracl"))
    out.line("#undef CURVE")
    return parts


def header(curves: Sequence[ExportedCurve]) -> str:
    out = Writer.generated()
    out.line("#define MC_CONSTANT static const")
    out.octets("message", _MESSAGE)
    out.octets("hashes_answer", _hashes())
    out.octets("hmac_answer", hmac.digest(_MESSAGE, _MESSAGE[:7], "sha256"))
    cipher = AESGCM(_MESSAGE[:32], backend="python")
    out.octets("aes_answer", cipher.encrypt(_MESSAGE[:12], _MESSAGE[:40], aad=_MESSAGE[:7]))
    iv, text = _MESSAGE[:16], _MESSAGE[:48]
    for mode in ("CBC", "CTR"):
        text = AES(_MESSAGE[:16], mode=mode, backend="python").encrypt(iv, text)
    out.octets("modes_answer", text)
    out.octets("nonce_answer", nonces("python", "sha256").candidate("sha256", _MESSAGE, 40, 1))
    out.octets("modulus", _MODULUS.to_bytes(64))
    result = (pow(_LONG, _SHORT, _MODULUS) * _LONG + _SHORT) % _MODULUS
    out.octets("modular_answer", result.to_bytes(64))
    tests = [f'{{"{part}", of_{part}_passes}}' for curve in curves for part in _curve(out, curve)]
    out.line("\n#define CURVE_TESTS \\\n    " + ", \\\n    ".join(tests))
    return out.text()
