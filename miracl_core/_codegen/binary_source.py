"""The constants of csrc/binary, for a curve over GF(2^m), and the includes of its two fields."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._backends.reference.binary.curve import BinaryCurve
from .._backends.reference.binary.field import BinaryField
from .._params.groups import g1_params
from .._params.koblitz import Expansion
from .eta_source import write_eta, write_tower
from .kernels.field import prime_field
from .writer import Writer

if TYPE_CHECKING:
    from .curve_source import CurveWriter

TEMPLATES = {"binary": "binary/points.h", "binary-supersingular": "binary/supersingular.h"}
"""The header of each form's points."""


def _coefficient(writer: CurveWriter, name: str, value: int) -> None:
    """Write an mc_coefficient, which costs no product if it is 0 or 1."""
    if value > 1:
        writer.element(f"{name}_limbs", (value,))
    members = (f"{name}_limbs", 0) if value > 1 else ("NULL", value)
    writer.out.struct("mc_coefficient", name, *members, 0)


def _expansion(out: Writer, expansion: Expansion, bits: int) -> None:
    """Write what binary/koblitz.h needs, for parts of so many bits."""
    # A limb has 8 bits to spare: for its sign, a digit's value, a carry and these factors.
    assert all(abs(c) + abs(d) <= 32 for c, d in expansion.division)
    out.defines("g1_", TAU_LENGTH=expansion.length(bits), TAU_RESIDUE=expansion.residue)
    out.limbs("g1_tau_division", expansion.division)
    out.limbs("g1_tau_digits", (value for u, value in sorted(expansion.values.items()) if u))
    out.array("int8_t", "g1_tau_chain", (n for link in expansion.chain for n in link))


def _points(writer: CurveWriter) -> None:
    out, curve, points = writer.out, writer.curve, g1_params(writer.curve)
    field = BinaryField(curve.polynomial)
    model = BinaryCurve(field, points)
    out.section("g1: binary form")
    out.defines(
        "g1_",
        IS_EDWARDS=0,
        IS_MONTGOMERY=0,
        MAP=1,
        HAS_A=curve.a != 0,
        HAS_OWN_MUL=1,
        COFACTOR=curve.cofactor,
    )
    out.integer("g1_order", curve.order)
    for key, value in {"a": model.a, "b": model.b}.items():
        writer.element(f"g1_equation_{key}", (value.bits,))
        _coefficient(writer, f"g1_{key}", value.bits)
        _coefficient(writer, f"g1_root_of_{key}", field.root(value).bits)
    writer.element("g1_map_factors", tuple(t.bits for t in model.map_factors))
    writer.element("g1_map_inverses", tuple(field.inverse(t).bits for t in model.map_factors))
    writer.group("g1", points, clearing=points.clearing)
    # An exported library keeps to the ladder, which is smaller and needs no table.
    out.defines(HAS_TAU_MUL=bool(points.split) and not writer.is_exported)
    if points.split and not writer.is_exported:
        _expansion(out, Expansion(2 * curve.a - 1, writer.window), points.split.bits)


def write_binary(writer: CurveWriter) -> None:
    """Write both fields and G1, and include the fields' templates."""
    out, folder = writer.out, writer.folder
    writer.fp.write(out, "fp")
    prime_field(out, "fr", writer.fr)
    (write_eta if writer.curve.pairing else _points)(writer)
    out.section("The fields")
    out.defines(HAS_FULL_NON_RESIDUE=0)
    for name, kernel, template in (
        ("fr", writer.fr.template, "field/prime_field.h"),
        ("fp", writer.fp.template, "binary/field.h"),
    ):
        out.line(f"\n#define F(name) {name}_##name")
        out.line(f'#include "{folder}{kernel}"\n#include "{folder}{template}"')
    if writer.curve.pairing:
        write_tower(writer)
