"""The families that suite 2 adds to the operations of extension fields."""

from collections.abc import Iterator
from functools import partial

from ..._base.cached import cached_property
from ..._cases import montgomery, towers
from ..._cases.fields import Radix
from ..._cases.kinds import Element
from ..._cases.stream import Stream
from ..._cases.words import Words, spread
from .._operation import Edge, Family, each
from .prime_families import LINEAR, QUOTIENT_AIM, ROW_AIM, WIDE_AIM, Solver

_LAZY_AIM = "an overflow or a lost borrow in the unreduced sums of Karatsuba's method"
_SUBFIELD_AIM = "a shortcut, or a division by 0, where a norm or a trace is trivial"


class TowerFamilies:
    """Chooses coefficients in the port's basis, and in the Montgomery form that towers use."""

    def __init__(self, kind: Element, radix: Radix) -> None:
        self._kind, self._radix = kind, radix

    @cached_property
    def basis(self) -> towers.Basis:
        return towers.Basis(self._kind, self._radix)

    @cached_property
    def _words(self) -> Words:
        return Words(self._kind.field.characteristic, self._radix)

    def _packed(self, solver: Solver, stream: Stream) -> Iterator[Edge]:
        """Give each coefficient a case of Fp. Fp2 has code of its own, so there each gets all."""
        found, degree = list(solver(self._words, stream)), self.basis.degree
        for start in range(0, len(found), 1 if degree == 2 else degree):
            reasons, rows = zip(
                *(found[(start + i) % len(found)] for i in range(degree)), strict=True
            )
            last = f"in coefficient {degree - 1} {reasons[-1]}"
            operands = [self.basis.held(column) for column in zip(*rows, strict=True)]
            yield f"in Montgomery form, in coefficient 0 {reasons[0]}, and {last}", operands

    def _constant_terms(self, solver: Solver, stream: Stream) -> Iterator[Edge]:
        for reason, numbers in solver(self._words, stream):
            operands = [self.basis.held([n, 0]) for n in numbers]
            yield f"for the constant terms in Montgomery form, {reason}", operands

    def _signs(self, stream: Stream) -> Iterator[Edge]:
        units = [self._words.unit(i) for i in spread(range(self._words.count))]
        return towers.signs(self.basis, units, stream)

    def of(self, op: str) -> list[Family]:
        """Return the families of an operation, given by its name within the section."""
        if op in LINEAR:
            solver, aim = LINEAR[op]
            return [Family("carry", aim, partial(self._packed, solver))]
        lazy = Family("lazy", _LAZY_AIM, lambda stream: towers.extremes(self.basis, stream))
        subfields = Family(
            "subfield", _SUBFIELD_AIM, lambda s: each(towers.subfields(self.basis, s))
        )
        match op:
            case "mul":
                found = [
                    Family("lazy", _LAZY_AIM, lambda s: towers.extreme_products(self.basis, s))
                ]
                if self._kind.field.degree == 2:
                    # Lazy code has a whole product and a separate reduction, which Fp may not use.
                    found += [
                        Family(name, aim, partial(self._constant_terms, solver))
                        for name, aim, solver in (
                            ("carry", ROW_AIM, montgomery.reduction_rows),
                            ("quotient", QUOTIENT_AIM, montgomery.quotients),
                            ("wide", WIDE_AIM, montgomery.wide_products),
                            ("wide", WIDE_AIM, montgomery.row_tops),
                        )
                    ]
                return found
            case "square" | "inverse":
                return [lazy, subfields]
            case "is_square" | "sqrt":
                aim = "a wrong branch in a root by way of the norm"
                return [
                    Family("subfield", aim, lambda s: each(towers.root_branches(self.basis, s)))
                ]
            case "sgn0":
                aim = "a sign taken from the wrong coefficient, or a test for 0 that skips a limb"
                return [Family("zero", aim, self._signs)]
        return []
