"""The final exponentiation: the power (p^k - 1)/r, split into factors.

The textbook squares and multiplies through all of its bits. But r divides the last factor of

    p^k - 1 = (p^(k/2) - 1) (q + 1) (q^2 - q + 1),    where q = p^(k/6),

and a power by p is the Frobenius map, which is linear. So the first two factors, the easy part,
take one inversion and two products. They lead into the cyclotomic subgroup, where inverses are
free and squares are cheap, and there the hard part (q^2 - q + 1)/r is taken. For k = 2 the
factors are p - 1 and (p + 1)/r.
"""

from typing import Any

from ...._params.families import Member
from ..curves.elements import Element
from . import bls, bn
from .cyclotomic import SeedPowers, Target

_CHAINS = {"bn": bn.hard_part, "bls": bls.hard_part}


class FinalPower:
    """Raises an element of the top field to `family.power` times (p^k - 1)/r."""

    def __init__(self, gt: Target[Any], family: Member, seed: int | None) -> None:
        self.gt, self.family, self.to_seed = gt, family, SeedPowers(gt, seed or 1)

    def __call__(self, f: Element) -> Element:
        f = self.unitary(f)
        if self.family.k > 2:
            f = self.cyclotomic(f)
        return self.hard_part(f)

    def unitary(self, f: Any) -> Element:
        """Raise to p^(k/2) - 1. The power p^(k/2) is the conjugate."""
        result: Element = f.conjugate() * self.gt.field.inverse(f) % self.gt.p
        return result

    def cyclotomic(self, f: Element) -> Element:
        """Raise to p^(k/6) + 1."""
        result: Element = self.gt.field.frobenius(f, self.family.k // 6) * f % self.gt.p
        return result

    def hard_part(self, g: Any) -> Element:
        """Raise to the rest, by the family's own chain or by its polynomial in Frobenius."""
        if isinstance(self.family.hard_part, str):
            return _CHAINS[self.family.hard_part](self.gt, self.to_seed, g)
        result: Element = self.gt.evaluate(self.family.hard_part, g)
        return result
