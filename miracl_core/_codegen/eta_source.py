"""The constants of a supersingular curve over GF(2^m), and of its tower and pairing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._backends.reference.binary.field import BinaryField
from .._backends.reference.binary.supersingular import SupersingularCurve
from .._params.groups import g1_params, pairing_groups

if TYPE_CHECKING:
    from .curve_source import CurveWriter


def write_eta(writer: CurveWriter) -> None:
    """Write what binary/supersingular.h and binary/eta.h need."""
    out, curve, points = writer.out, writer.curve, g1_params(writer.curve)
    model, groups = SupersingularCurve(BinaryField(curve.polynomial), points), pairing_groups(curve)
    assert groups
    out.section("g1: binary-supersingular form")
    out.defines("g1_", IS_EDWARDS=0, IS_MONTGOMERY=0, MAP=1, COFACTOR=curve.cofactor)
    writer.element("g1_equation_b", points.b)
    writer.element("g1_map_scale", (model.map_scale.bits,))
    writer.element("g1_map_factors", model.MAP_FACTORS)
    out.integer("g1_cube_root_exponent", model.cube_root_exponent)
    writer.group("g1", points, clearing=points.clearing)
    out.section("gt, and the pairing")
    writer.group("gt", groups.gt, clearing=points.clearing)
    out.integer("over_cofactor", pow(curve.cofactor, -1, curve.order))
    out.line("#define FK(name) fp4_##name")
    out.defines(GT_HEADER='"../binary/unitary.h"', IS_SYMMETRIC=1, LOOPS_ON_G1=1, HAS_TRACES=0)


def write_tower(writer: CurveWriter) -> None:
    """Include the templates of GF(q^2) and GF(q^4)."""
    for degree, below in ((2, "fp"), (4, "fp2")):
        writer.out.line(f"\n#define F(name) fp{degree}_##name\n#define B(name) {below}_##name")
        writer.out.defines(f"fp{degree}_", DEGREE=degree)
        writer.out.line(f'#include "{writer.folder}binary/extension.h"')
