"""The files of an exported library that depend on its curves and options."""

import re
from collections.abc import Sequence

from .._algebra import internal
from .._algebra.curve import Curve
from .._codegen.curve_source import CurveWriter
from .._codegen.options import Options, identifier, preamble
from .._codegen.sources import CSRC
from .._codegen.writer import Writer, string_literal
from .._params.hashing import miracl_suite
from .._params.quotients import is_quotient
from .._version import VERSION


def _guarded(name: str, *includes: str) -> Writer:
    out = Writer.generated()
    out.line(f"#ifndef {name}\n#define {name}\n")
    for include in includes:
        out.line(f"#include {include}")
    out.line()
    return out


def config(options: Options, modular_bits: int) -> str:
    out = _guarded("MC_CONFIG_H", "<stddef.h>", "<stdint.h>")
    small = " --small" * options.small
    out.line(f"/* Exported by version {VERSION}, with --word {options.word}{small}. */")
    out.defines("MC_", MODULAR_BITS=modular_bits)
    out.line(f"\ntypedef int{options.word}_t mc_alignment;")
    out.line(f"typedef uint_fast{options.word}_t mc_fast_word;\n")
    out.line("#ifdef __cplusplus")
    out.defines("MC_", BEGIN_DECLARATIONS='extern "C" {', END_DECLARATIONS="}")
    out.line("#else\n#define MC_BEGIN_DECLARATIONS\n#define MC_END_DECLARATIONS\n#endif\n\n#endif")
    return out.text()


def options_header(options: Options) -> str:
    out = preamble(options)
    out.defines("MC_", PLAIN_C=1)
    return out.text()


class ExportedCurve:
    def __init__(self, curve: Curve, options: Options) -> None:
        self.curve, self.name = curve, identifier(internal.params(curve)).lower()
        self.prefix, self.header_name = f"mc_{self.name}_", f"mc_curve_{self.name}.h"
        self.groups = {
            internal.label(group).lower(): group for group in internal.point_groups(curve)
        }
        self._options = options

    def _declarations(self, out: Writer, part: str, *templates: str, **sizes: int) -> None:
        """Write out templates of csrc/export/include, so that a reader finds the real names."""
        constants = ", ".join(f"{self.prefix}{part}_{key} = {n}" for key, n in sizes.items())
        out.line(f"\nenum {{ {constants} }};\n")
        for template in templates:
            text = (CSRC / "export" / "include" / f"{template}.h").read_text(encoding="utf-8")
            text = re.sub(r"API\((\w+)\)", rf"CURVE({part}_\1)", text)
            out.line(re.sub(r"CURVE\((\w+)\)", rf"{self.prefix}\1", text).rstrip())

    def _g2_as_g1(self, out: Writer) -> None:
        """Give each name of G1 so far a twin in G2, so that one program suits every pairing."""
        out.line("\n/* The pairing is symmetric: G2 is G1. */")
        for name in dict.fromkeys(re.findall(rf"\b{self.prefix}g1_(\w+)", out.text())):
            out.line(f"#define {self.prefix}g2_{name} {self.prefix}g1_{name}")

    def header(self) -> str:
        out = _guarded(f"MC_CURVE_{self.name.upper()}_H", '"mc_config.h"')
        if internal.params(self.curve).is_broken:
            out.line("/* This curve is broken. It is for study only: keep no secret on it. */\n")
        out.line("MC_BEGIN_DECLARATIONS")
        writer, limb = (
            CurveWriter(internal.params(self.curve), self._options),
            self._options.word // 8,
        )
        for part, field, layout, bits in (
            ("fr", self.curve.Fr, writer.fr, self.curve.order.bit_length()),
            ("fp", self.curve.Fp, writer.fp, writer.curve.field_bits),
        ):
            sizes = {"BYTES": internal.element_size(field), "SIZE": layout.length * limb}
            templates = ["field", "binary_field"] if field.polynomial else ["field"]
            self._declarations(out, part, *templates, BITS=bits, **sizes)
        size, form = writer.fp.length * limb, self.curve.form
        quotient = is_quotient(form)
        coordinates = {"montgomery": 2, "weierstrass": 3, "binary-supersingular": 3}.get(form, 4)
        for part, group in self.groups.items():
            length, x_only = internal.element_size(group.field), internal.is_x_only(group)
            self._declarations(
                out,
                part,
                "points",
                "x_only_points" if x_only else "full_points",
                *["hashed_points"] * internal.has_map(group),
                *["quotient_points"] * quotient,
                BYTES=length if x_only or quotient else 2 * length + 1,
                COMPRESSED_BYTES=length if x_only or quotient else length + 1,
                SIZE=coordinates * internal.number_count(group.field) * size,
            )
        if self.curve.family:
            if internal.family(self.curve).is_symmetric:
                self._g2_as_g1(out)
            field = self.curve.GT.field
            self._declarations(
                out,
                "gt",
                "pairing",
                BYTES=internal.element_size(field),
                SIZE=internal.number_count(field) * size,
            )
        out.line("\nMC_END_DECLARATIONS\n\n#endif")
        return out.text()

    def source(self) -> str:
        writer, suite = (
            CurveWriter(internal.params(self.curve), self._options, "core/", is_exported=True),
            internal.suite(self.curve),
        )
        writer.constants()
        out = writer.out
        out.section("For the exported functions")
        for part, group in self.groups.items():
            params = internal.group_params(group)
            writer.element(f"{part}_generator_x", params.generator[0])
            writer.element(f"{part}_generator_y", params.generator[1])
        out.defines(
            HASH_WIDTH=internal.hash_width(self.curve.Fp), IS_QUOTIENT=is_quotient(self.curve.form)
        )
        call = "xof(out, size," if "shake" in suite.hash else f"xmd(out, size, &mc_{suite.hash},"
        out.line(f"#define EXPAND(out, size, ...) mc_expand_{call} __VA_ARGS__)")
        out.line(f"#define CURVE(name) {self.prefix}##name\n")
        for include in (self.header_name, "mc_hash.h", "curve.h"):
            out.line(f'#include "{include}"')
        return out.text()


def example_choices(curves: Sequence[ExportedCurve]) -> tuple[str, list[str]]:
    """Return the header that gives each example the first curve to suit it, and their names."""
    out, examples = Writer.generated(), ["rsa"]
    out.line('#include "mc_hash.h"')

    def choose(example: str, chosen: ExportedCurve, **defines: str) -> None:
        out.line(f'\n#include "{chosen.header_name}"')
        out.line(f"#define {example.upper()}(name) {chosen.prefix}##name")
        out.defines(f"{example.upper()}_", **defines)
        examples.append(example)

    if full := [c for c in curves if c.curve.form in ("weierstrass", "edwards", "binary")]:
        choose("ecc", full[0], HASH=f"mc_{miracl_suite(internal.params(full[0].curve)).hash}")
    sound = [c for c in curves if not internal.params(c.curve).is_broken]
    if paired := [c for c in sound if c.curve.family and internal.has_map(c.curve.G1)]:
        tag = f"BLS_SIG_{paired[0].curve.G1.hash_suite}_RO_NUL_"
        choose("bls", paired[0], TAG=string_literal(tag))
    return out.text(), sorted(examples)


def make_variables(
    curves: Sequence[ExportedCurve], options: Options, examples: Sequence[str], core: Sequence[str]
) -> str:
    stems = ["aes", "hash", "modular", *(f"curve_{curve.name}" for curve in curves)]
    return (
        f"OPTIMISE = {'-Os' if options.small else '-O2'}\n"
        f"OBJECTS = {' '.join(f'src/{stem}.o' for stem in stems)}\n"
        f"EXAMPLES = {' '.join(f'examples/{name}' for name in examples)}\n"
        f"CORE = {' '.join(core)}\n"
    )
