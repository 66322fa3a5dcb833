"""Users' curves that reach the parts of the C that no built-in curve does."""

import json
from functools import cache
from itertools import count

from miracl_core._backends.reference.binary.field import Polynomial
from miracl_core._backends.reference.curve import ReferenceCurve
from miracl_core._backends.reference.curves.fields import PrimeField
from miracl_core._define.plain import PlainCurve
from miracl_core._define.records import from_record
from miracl_core._params import catalog
from miracl_core._params.record import parse


def _supersingular(name, p, order, a, b):
    curve, cofactor = PlainCurve(PrimeField(p), "weierstrass", (a,), (b,)), (p + 1) // order
    points = (curve.times(cofactor, curve.group.from_affine(xy)) for xy in curve.points())
    generator = next(point for point in points if not curve.is_identity(point))
    record = {"version": 2, "name": name, "form": "weierstrass", "p": p, "a": a, "b": b}
    record |= {"order": order, "cofactor": cofactor}
    record["generator"] = list(curve.group.to_affine(generator))
    pairing = {"family": "supersingular", "tower": [{"degree": 2, "non_residue": -1}]}
    return from_record(record | {"pairing": pairing})


def _rescaled(name, params):
    """Return the curve with c * w for its top generator w, so that no non-residue is small."""
    record, p, k = json.loads(params.json), params.p, params.member.k
    pairing, c = record["pairing"], pow(3, 100, p)
    (non_residue,) = params.pairing.tower[0].relation[0]
    pairing["tower"][0]["non_residue"] = non_residue * c**k % p
    sign, step = 1 if pairing["twist"] == "M" else -1, k // params.member.g2_degree
    pairing["generator"] = [
        [n * pow(c, sign * weight - i * step, p) % p for i, n in enumerate(vector)]
        for weight, vector in zip((2, 3), params.pairing.generator, strict=True)
    ]
    return from_record(record | {"name": name})


def _binary(name, polynomial, a, b, order, cofactor):
    record = {"version": 2, "name": name, "form": "binary", "polynomial": polynomial}
    record |= {"a": a, "b": b, "order": order, "cofactor": cofactor}
    curve = ReferenceCurve(parse(record | {"generator": [0, 0]})).g1
    points = (curve.map([Polynomial(u)], True) for u in count(2))
    return from_record(record | {"generator": [c.bits for c in next(filter(None, points))]})


def _eta(name, polynomial, b, order):
    record = {"version": 3, "name": name, "form": "binary-supersingular", "polynomial": polynomial}
    record |= {"a": 1, "b": b, "order": order, "cofactor": 1 if b else 5}
    record["pairing"] = {"family": "eta-T"}
    curve = ReferenceCurve(parse(record | {"generator": [0, 0]})).g1
    points = (curve.map([Polynomial(u)], True) for u in count(2))
    return from_record(record | {"generator": [c.bits for c in next(filter(None, points))]})


def seeded(family, seed):
    return from_record({"name": f"{family} at {seed}", "family": family, "seed": seed})


_MAKERS = {
    # The curve of RFC 5091, section 7.4, on which vertical lines count.
    "verticals": lambda name: _supersingular(
        name, 0xA6A0FFD016103FFFFFFFFFF595F002FE9EF195F002FE9EFB, 2**140 - 2**48 - 1, 0, 1
    ),
    "longest": lambda name: _supersingular(
        name, 4 * (3**1210 + 237) * (2**127 - 1) - 1, 2**127 - 1, 1, 0
    ),
    "full-CP": lambda name: _rescaled(name, catalog.find("CP512")),
    "full-BW6": lambda name: _rescaled(name, seeded("BW6", 76)),
    "full-KSS18": lambda name: _rescaled(name, seeded("KSS18", -1540)),
    # Between them: both b, both m modulo 4, and an odd and an even number of doublings.
    "eta-5": lambda name: _eta(name, [5, 2, 0], 1, 41),
    "eta-7": lambda name: _eta(name, [7, 1, 0], 0, 29),
    "eta-11": lambda name: _eta(name, [11, 2, 0], 1, 2113),
    # An element is shorter than a byte, and a scalar than two digits.
    "binary-tiny": lambda name: _binary(name, [5, 2, 0], 0, 1, 11, 4),
    # A reduction takes four folds, and an element has one bit in its second 16-bit word.
    "binary-folds": lambda name: _binary(name, [17, 12, 0], 1, 1, 65587, 2),
    # Neither a nor b is 0 or 1.
    "binary-general": lambda name: _binary(name, [9, 4, 3, 1, 0], 301, 405, 137, 4),
    # An element's top chunk has three bits, on every kernel.
    "binary-131": lambda name: _binary(
        name, [131, 8, 3, 2, 0], 0, 1, 0x200000000000000004D4FDD5703A3F269, 4
    ),
}
BINARY = [name for name in _MAKERS if name.startswith("binary")]


@cache
def find(name):
    """Return the record of one of these curves, or of a built-in one."""
    return _MAKERS[name](name) if name in _MAKERS else catalog.find(name)
