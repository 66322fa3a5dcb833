"""The group GT, and its values."""

from ._element import GTElement
from ._group import GTGroup

__all__ = ["GTElement", "GTGroup"]
