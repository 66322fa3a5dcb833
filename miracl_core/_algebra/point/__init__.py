"""Groups of points, G1 and G2, and their points."""

from ._binary import BinaryGroup, SupersingularGroup
from ._group import Coordinate, Group
from ._point import Point
from ._quotient import QuotientGroup

__all__ = ["BinaryGroup", "Coordinate", "Group", "Point", "QuotientGroup", "SupersingularGroup"]
