"""Checks of the arguments that several of the textbook's functions take."""

from typing import SupportsIndex

from .._algebra.curve import Curve
from .._algebra.field import Field, FieldElement
from .._algebra.gt import GTElement, GTGroup
from .._algebra.point import Group, Point
from .._base.arguments import as_int
from .._base.errors import InvalidParameter

_CONVERTIBLE = Curve | Group | Point | Field | GTGroup | FieldElement | GTElement


def unexpected(expected: str, *values: object) -> TypeError:
    """Return the error for arguments of the wrong type. The package's own get advice."""
    message = f"expected {expected}, got {' and '.join(type(v).__name__ for v in values)}"
    if any(isinstance(value, _CONVERTIBLE) for value in values):
        message += "; textbook.convert brings the package's own curves and values here"
    return TypeError(message)


def as_positive(n: SupportsIndex, role: str) -> int:
    n = as_int(n, role)
    if n < 1:
        raise InvalidParameter(f"{role} must be at least 1")
    return n
