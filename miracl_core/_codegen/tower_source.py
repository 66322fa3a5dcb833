"""The part of a curve's C file that makes its fields: their constants, and their templates."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from .._backends.reference.curves.fields import Field
from .._params.integers import centred
from .._params.layout import is_full
from .._params.record import CurveParams
from .._params.tower import FrobeniusMap, Level, Tower, levels
from . import derived
from .kernels.field import ElementLayout, elements
from .writer import Writer


def prefix(degree: int) -> str:
    """Return the C's name for the level of this degree."""
    return f"fp{degree}" if degree > 1 else "fp"


class TowerWriter:
    """Writes the levels above Fp, and gathers the entries that their matrices share."""

    def __init__(self, out: Writer, curve: CurveParams, fp: ElementLayout) -> None:
        self._out, self._curve, self._fp = out, curve, fp
        self._levels = levels(curve.pairing) if curve.pairing else ()
        self._entries = {1: 0}
        self._longest_row = 0
        self._has_full_non_residue = False

    def matrix(self, name: str, terms: FrobeniusMap) -> None:
        """Write a linear map for field/matrix.h."""
        items = []
        for _, found in groupby(
            sorted(derived.over_fp(self._curve, terms)), key=lambda entry: entry[0]
        ):
            row = [(column, centred(value, self._curve.p)) for _, column, value in found]
            self._longest_row = max(self._longest_row, len(row))
            for number, (column, value) in enumerate(row, 1):
                entry = self._entries.setdefault(abs(value), len(self._entries))
                items.append(f"{{{entry}, {column}, {value < 0:d}, {number == len(row):d}}}")
        self._out.array("mc_matrix_term", name, items)

    def _relation(self, tower: Tower, level: Level) -> None:
        """Write what a step's generator satisfies. A non-residue belongs to the level below."""
        out, name, below = self._out, prefix(level.degree), prefix(level.degree // level.arity)
        out.defines(f"{name}_", DEGREE=level.degree, ARITY=level.arity)
        out.defines(f"{below}_", NEXT_ARITY=level.arity)
        if not level.is_binomial:
            out.defines(f"{name}_", HAS_POLYNOMIAL=1)
            cube, fourth = (tower.power(tower.generator(level), n) for n in (3, 4))
            elements(out, self._fp, f"{name}_high_powers", cube + fourth)
        elif self._curve.pairing and is_full(self._curve.pairing, level):
            out.defines(f"{below}_", NEXT_IS_FULL=1)
            self._has_full_non_residue = True
            elements(out, self._fp, f"{below}_next", (level.u,))
        else:
            out.defines(f"{below}_", NEXT_U=level.u, NEXT_V=level.v)

    def constants(self, tower: Tower, fields: Mapping[int, Field[Any]]) -> None:
        """Write what field/extension.h needs for each level."""
        out, curve = self._out, self._curve
        for level in tower.levels:
            name = prefix(level.degree)
            out.section(name)
            self._relation(tower, level)
            if (level.degree, level.u) == (2, -1) and self._fp.fused_terms >= 2:
                out.defines(f"{name}_", IS_COMPLEX=1)
            self.matrix(f"{name}_frobenius_matrix", tower.frobenius(level.degree))
            for key, value in derived.root_constants(curve, fields[level.degree]).items():
                elements(out, self._fp, f"{name}_{key}", value)
        out.defines(f"{prefix(tower.levels[-1].degree)}_", NEXT_ARITY=0)

    def fields(self, folder: str, kernel_template: str) -> None:
        """Include the template of each field. No matrix may be written after this."""
        out = self._out
        out.section("The fields")
        # With these, the scan of includes can tell which templates no level needs.
        out.defines(
            HAS_CUBIC_STEP=any(level.arity == 3 for level in self._levels),
            HAS_FULL_NON_RESIDUE=self._has_full_non_residue,
        )
        if self._levels:
            out.defines(MATRICES_HAVE_LONG_ROWS=self._longest_row > 2)
            elements(out, self._fp, "matrix_entries", tuple(self._entries))
        for name in ("fr", "fp"):
            out.line(f"\n#define F(name) {name}_##name")
            out.line(f'#include "{folder}{kernel_template}"')
            out.line(f'#include "{folder}field/prime_field.h"')
        for level in self._levels:
            out.line(f"\n#define F(name) {prefix(level.degree)}_##name")
            out.line(f"#define B(name) {prefix(level.degree // level.arity)}_##name")
            out.line(f'#include "{folder}field/extension.h"')
