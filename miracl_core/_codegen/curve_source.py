"""The C file of one curve: everything that depends on its record, and nothing else."""

from collections.abc import Sequence

from .._backends.reference.curve import ReferenceCurve
from .._backends.reference.curves.fields import PrimeField
from .._backends.reference.curves.map_choice import choose_map
from .._base.requested import KERNELS
from .._params.groups import GroupParams, PointParams, g1_params, pairing_groups
from .._params.layout import MIN_SPARE_BITS, spare_bits
from .._params.modulus import base_modulus, scalar_modulus
from .._params.programs import Program
from .._params.quotients import is_quotient
from .._params.record import CurveParams, Vector
from . import derived
from .binary_source import TEMPLATES, write_binary
from .kernels.adx import AdxField
from .kernels.binary import ChunkedField
from .kernels.field import FieldKernel, elements, prime_field
from .kernels.lanes import LanesWriter, lanes_of
from .kernels.portable import PortableField
from .options import Options, identifier, identifiers, preamble
from .pairing_source import write_pairing
from .quotient_source import write_quotient
from .tower_source import TowerWriter, prefix
from .writer import Writer, string_literal

# In bits. Unrolled, a product's code grows with the square of the prime's length.
_LONGEST_UNROLLED = 1024

# The values that MC_WINDOW may have, in csrc/group/scalar.h: with MC_SMALL, and without.
_WINDOWS = (3, 5)

# The header that lets a kernel's file use more instructions, and the macro that ends their use.
_TARGETS = {
    "clmul": ("kernels/clmul/chunks.h", "MC_END_CLMUL"),
    "avx2": ("kernels/avx2/vectors.h", "MC_END_AVX2"),
}


def constants_file(options: Options, folder: str = "", has_long_prime: bool = False) -> Writer:
    """Start a file that states the constants of fields or of a curve."""
    out = preamble(options)
    if has_long_prime:
        out.defines(MC_LONG_PRIME=1)
    out.line(f'#include "{folder}constants.h"')
    return out


def _base_field(curve: CurveParams, word: int, kernel: str) -> FieldKernel | ChunkedField:
    if curve.polynomial:
        return ChunkedField(curve.polynomial, word, kernel)
    spare, has_tower = spare_bits(curve.pairing), bool(curve.pairing)
    if kernel == "portable":
        return PortableField(base_modulus(curve, word), spare, has_tower=has_tower)
    return AdxField(curve.p, spare, has_tower=has_tower)


def _scalar_field(curve: CurveParams, word: int, kernel: str) -> FieldKernel:
    if kernel in ("portable", "clmul"):
        return PortableField(scalar_modulus(curve, word), MIN_SPARE_BITS, has_tower=False)
    return AdxField(curve.order, MIN_SPARE_BITS, has_tower=False)


def has_jacobian_mul(points: PointParams) -> bool:
    """Say whether a group meets the conditions of csrc/group/jacobian_multiply.h."""
    if points.psi:
        return False
    bits = points.split.bits if points.split else points.order.bit_length() + 1
    largest = max((1 << bits - 1 >> window) + (1 << window) + 1 for window in _WINDOWS)
    return (3 * largest * largest if points.split else largest) < points.order


class CurveWriter:
    def __init__(
        self,
        curve: CurveParams,
        options: Options,
        folder: str = "",
        kernel: str = "portable",
        is_exported: bool = False,
    ) -> None:
        """`folder` is where the file will find the templates. An exported one leaves some out."""
        self.folder, self.is_exported = folder, is_exported
        self.window = _WINDOWS[not options.small]
        is_long = curve.field_bits > _LONGEST_UNROLLED
        self.curve, self.out = curve, constants_file(options, folder, is_long)
        self.fields = ReferenceCurve(curve).fields
        self.fp = _base_field(curve, options.word, kernel)
        self.fr = _scalar_field(curve, options.word, kernel)
        self.tower = TowerWriter(self.out, curve, self.fp)
        self._has_lanes = kernel == "avx2"
        self._split_layout = scalar_modulus(curve, options.word).layout

    def element(self, name: str, value: Vector) -> None:
        elements(self.out, self.fp, name, value)

    def coefficient(self, name: str, value: Vector) -> None:
        """Write an mc_coefficient of a prime field."""
        assert not isinstance(self.fp, ChunkedField)
        if form := derived.small_form(self.curve, value, self.fp.small_limit):
            self.out.struct("mc_coefficient", name, "NULL", *form)
        else:
            self.element(f"{name}_limbs", value)
            self.out.struct("mc_coefficient", name, f"{name}_limbs", 0, 0)

    def program(self, name: str, stages: Program) -> None:
        digits = (digit for stage in stages for row in stage for digit in row)
        self.out.array("int8_t", f"{name}_digits", digits)
        shape = len(stages), len(stages[0]), len(stages[0][0])
        self.out.struct("mc_program", name, f"{name}_digits", *shape)

    def group(self, name: str, group: GroupParams, **programs: Program) -> None:
        """Write the constants of multiply.h."""
        programs["membership"] = group.membership
        split, layout = group.split, self._split_layout
        self.out.defines(
            f"{name}_",
            PARTS=len(split.basis) if split else 1,
            PART_BITS=split.bits if split else group.order.bit_length() + 1,
            MAX_TERMS=max(len(stages[0][0]) for stages in programs.values()),
        )
        if split:
            # split.h multiplies by these as carried numbers.
            rounders = split.rounders(capacity := layout.radix * layout.limbs)
            assert all(n.bit_length() < capacity for row in (rounders, *split.basis) for n in row)
            self.out.limbs(f"{name}_rounders", map(layout.to_limbs, rounders))
            self.out.limbs(
                f"{name}_basis", (layout.to_limbs(n) for row in split.basis for n in row)
            )
        for key, stages in programs.items():
            self.program(f"{name}_{key}", stages)

    def map(self, name: str, points: PointParams) -> None:
        field = self.fields[points.degree]
        if not (choice := choose_map(field, points)):
            self.out.defines(f"{name}_", MAP=0)
            return
        has_isogeny = bool(choice.isogeny) or (points.form == "edwards" and not choice.c)
        self.out.defines(f"{name}_", MAP=f"MC_{choice.kind}", HAS_ISOGENY=has_isogeny)
        values, polynomials = derived.map_constants(self.curve, field, choice)
        for key, element in values.items():
            self.element(f"{name}_map_{key}", field.to_ints(element))
        for key, coefficients in polynomials.items():
            limbs = f"{name}_map_{key}_limbs"
            self.element(limbs, sum(map(field.to_ints, coefficients), ()))
            self.out.struct("mc_polynomial", f"{name}_map_{key}", limbs, len(coefficients) - 1)

    def points(self, name: str, points: PointParams) -> None:
        out, curve = self.out, self.curve
        out.section(f"{name}: {points.form} form")
        self.map(name, points)
        out.defines(
            f"{name}_",
            IS_EDWARDS=points.form == "edwards",
            IS_MONTGOMERY=points.form == "montgomery",
        )
        self.element(f"{name}_equation_a", points.a)
        self.element(f"{name}_equation_b", points.b)
        out.integer(f"{name}_order", points.order)
        if points.form == "montgomery":
            self.coefficient(f"{name}_a24", ((curve.a + 2) * pow(4, -1, curve.p),))
            out.integer(f"{name}_cofactor", points.cofactor)
            return
        out.defines(f"{name}_", HAS_COFACTOR=points.cofactor > 1)
        self.coefficient(f"{name}_a", points.a)
        if points.form == "edwards":
            out.defines(f"{name}_", IS_INCOMPLETE=points.is_incomplete)
            self.coefficient(f"{name}_b", points.b)
        else:
            self.weierstrass(name, points)
        self.group(name, points, clearing=points.clearing)

    def weierstrass(self, name: str, points: PointParams) -> None:
        self.out.defines(
            f"{name}_",
            HAS_A=any(points.a),
            HAS_AFFINE_TERMS=1,
            HAS_EVEN_ORDER=points.cofactor % 2 == 0,
            HAS_JACOBIAN_MUL=not self.is_exported and has_jacobian_mul(points),
            IS_TWIST=bool(points.psi),
        )
        self.coefficient(f"{name}_b3", tuple(3 * c for c in points.b))
        if points.cube_root:
            self.element(f"{name}_cube_root", (points.cube_root,))
        if points.psi:
            self.tower.matrix(f"{name}_psi_x", points.psi[0])
            self.tower.matrix(f"{name}_psi_y", points.psi[1])

    def constants(self) -> None:
        """Write all that curve.h needs, but for the name of a descriptor."""
        out, curve, groups = self.out, self.curve, pairing_groups(self.curve)
        template = "quotient" if is_quotient(curve.form) else curve.form
        header = TEMPLATES.get(template, f"group/{template}.h")
        out.section("The curve")
        out.defines(
            G1_TEMPLATE=f'"{header}"',
            IS_BINARY=bool(curve.polynomial),
            HAS_LANES=self._has_lanes,
            IS_EXPORTED=self.is_exported,
            HAS_SIGNING=template not in ("montgomery", "quotient") and not curve.is_broken,
            EMBEDDING_DEGREE=groups.family.k if groups else 0,
            FIELD_DESCRIPTORS=", ".join(f"&{prefix(degree)}_descriptor" for degree in self.fields),
            MC_MAX_PARTS=max(2, len(groups.family.lattice) if groups else 0),
            SPLIT_LIMBS=self._split_layout.limbs,
            SPLIT_RADIX=self._split_layout.radix,
        )
        # In pieces, because C promises only 4,095 characters in one literal.
        record = curve.json
        lines = [string_literal(record[i : i + 80]) for i in range(0, len(record), 80)]
        pieces = ["\n    ".join(lines[i : i + 25]) for i in range(0, len(lines), 25)]
        out.line("MC_CONSTANT char *const record[] = {")
        out.line("".join(f"    {piece},\n" for piece in pieces) + "    NULL,\n};")
        if isinstance(self.fp, ChunkedField):
            write_binary(self)
            return
        prime_field(out, "fp", self.fp, derived.non_residue(curve, PrimeField(curve.p)))
        prime_field(out, "fr", self.fr)
        if is_quotient(curve.form):
            write_quotient(self)
        else:
            self.points("g1", g1_params(curve))
        if groups:
            write_pairing(self, groups)
        self.tower.fields(self.folder, self.fr.template)
        if self._has_lanes:
            LanesWriter(out, curve, self.fp).write()


def kernels_of(curve: CurveParams, options: Options) -> tuple[str, ...]:
    """Return the kernels that a build holds for a curve, from the most portable to the quickest."""
    if options != Options(word=64):
        return KERNELS[:1]
    if curve.polynomial:
        return "portable", "clmul"
    return ("portable", "adx", "avx2") if lanes_of(curve) else ("portable", "adx")


def symbol(name: str, kernel: str) -> str:
    """Return the C name of a descriptor, from its curve's identifier."""
    return f"mc_curve_{name}" if kernel == "portable" else f"mc_{kernel}_curve_{name}"


def curve_source(
    curve: CurveParams, options: Options, name: str = "", kernel: str = "portable"
) -> str:
    writer = CurveWriter(curve, options, kernel=kernel)
    out, is_tuned = writer.out, kernel != "portable"
    if is_tuned:
        out.line('#include "kernels/x86.h"\n#if MC_HAS_X86_KERNELS')
    if kernel in _TARGETS:
        out.line(f'#include "{_TARGETS[kernel][0]}"')
    writer.constants()
    out.line()
    out.defines(MC_KERNEL=f'"{kernel}"', MC_CURVE=symbol(name or identifier(curve), kernel))
    out.line('#include "curve.h"')
    if kernel in _TARGETS:
        out.line(_TARGETS[kernel][1])
    if is_tuned:
        out.line("#endif")
    return out.text()


def curve_sources(
    curves: Sequence[CurveParams], options: Options, kernels: Sequence[str] = KERNELS
) -> dict[str, str]:
    """Return the C files of one build, by their stems: an identifier, and any tuned kernel."""
    return {
        name + f"-{kernel}" * (kernel != "portable"): curve_source(curve, options, name, kernel)
        for name, curve in identifiers(curves).items()
        for kernel in kernels_of(curve, options)
        if kernel in kernels
    }
