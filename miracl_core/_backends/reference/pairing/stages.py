"""The final exponentiation in named stages, for traces. No pairing is computed through this.

Stored traces hold these names, so they may never change.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..curves.elements import Element
from . import bls
from .final import FinalPower


class Stage(NamedTuple):
    """In a formula, f is the Miller value, x the seed and r the order."""

    name: str
    formula: str
    value: Element


_Powers = Iterator[tuple[str, Element]]
"""Powers on the way through a hard part: each is the one before, to an exponent given in words."""


def _bn_powers(power: FinalPower, g: Any) -> _Powers:
    for _ in range(3):
        g = power.to_seed(g)
        yield "x", g


def _bls_powers(power: FinalPower, g: Any) -> _Powers:
    for factor in bls.factors(power.family.k):
        g = bls.to_factor(power.gt, power.to_seed, g, factor)
        n = f"^{factor.n}" if factor.n > 1 else ""
        yield f"(x{n}{f' + p{n}' * factor.plus_p}{' - 1' * factor.minus_one})", g


_POWERS = {"bn": _bn_powers, "bls": _bls_powers}


def stages(power: FinalPower, f: Element) -> Iterator[Stage]:
    """Yield the stages that take the Miller value f to the pairing."""
    family, g = power.family, power.unitary(f)
    yield Stage("unitary", f"f^(p^{family.k // 2} - 1)", g)
    if family.k > 2:
        g = power.cyclotomic(g)
        yield Stage("cyclotomic", f"unitary^(p^{family.k // 6} + 1)", g)
    if isinstance(family.hard_part, str):
        before = "cyclotomic"
        for number, (exponent, value) in enumerate(_POWERS[family.hard_part](power, g), 1):
            yield Stage(f"hard{number}", f"{before}^{exponent}", value)
            before = f"hard{number}"
    multiple = "" if family.power == 1 else family.power
    yield Stage("result", f"f^({multiple}(p^{family.k} - 1)/r)", power.hard_part(g))
