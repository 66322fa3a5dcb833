"""Where a group of points over GF(2^m) differs from the others."""

from typing import NoReturn

from ..._base.errors import InvalidParameter
from ..equation import BinaryEquation, Equation, SupersingularEquation
from ..field import FieldElement, FieldLike
from ._group import Coordinate, Group


class BinaryGroup(Group):
    """The points of prime order on a binary curve. Get one from its curve, as `E.G1`.

    It is a `Group` on y^2 + xy = x^3 + ax^2 + b. A coordinate is an element of `field`, or the
    integer of its bits. No standard hashes to such a curve, so `hash` uses a map of our choice.

    Example:
        >>> from miracl_core.curves import K233
        >>> 2 * K233.G1(0, 1, check_subgroup=False)
        K233.G1.identity
    """

    _EQUATION: type[Equation] = BinaryEquation

    def _coordinate(self, given: Coordinate) -> FieldElement:
        if isinstance(given, list | tuple):
            raise TypeError(f"a coordinate of {self.name} is an element, or the int of its bits")
        return self.field(given)

    def hap2point(self, x: FieldLike) -> NoReturn:
        """Raise `InvalidParameter`, as MIRACL Core has no binary curves. Use `hash`."""
        raise InvalidParameter(f"MIRACL Core's hap2point is not defined on {self.name}: use hash")


class SupersingularGroup(BinaryGroup):
    """The points of prime order on y^2 + y = x^3 + ax + b over GF(2^m). Get them as `E.G1`.

    It is a `Group` whose coordinates and `hash` are as on other binary curves. It is broken.

    Example:
        >>> from miracl_core.curves import SS2_379
        >>> P = SS2_379.G1.generator
        >>> (-P).y == P.y + 1
        True
    """

    _EQUATION = SupersingularEquation
