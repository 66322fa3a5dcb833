"""Finite fields and their elements."""

from ._binary import BinaryField
from ._element import FieldElement, FieldLike
from ._field import Field, as_coefficients

__all__ = ["BinaryField", "Field", "FieldElement", "FieldLike", "as_coefficients"]
