"""The limits above which work is refused, so that no call runs for hours."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._base.errors import InvalidParameter

if TYPE_CHECKING:
    from ._field import GF

MAX_PRIME_BITS = 2048
MAX_DEGREE = 128
MAX_FIELD_BITS = 2**15
MAX_MODULUS_SEARCH = 2**23
"""Of the degree squared times the field's bits, which the time to find a modulus follows."""
MAX_LISTED = 2**16
MAX_STEPS = 2**19
"""Of a search, in additions of points over a small prime field."""


def require_steps(steps: int, field: GF, work: str) -> None:
    """Refuse a search that is too long. A step costs more in a larger field, so fewer are taken."""
    k = field.degree
    limit = MAX_STEPS // (k * (k + 8) // 8 * (1 + field.characteristic.bit_length() // 128))
    if steps > limit:
        needed = f"{steps:,}" if steps < 2**32 else f"2^{steps.bit_length() - 1}"
        raise InvalidParameter(
            f"{work} would take about {needed} steps; the limit in this field is {limit:,}"
        )


def require_listable(count: int, what: str) -> None:
    if count > MAX_LISTED:
        raise InvalidParameter(f"{what} is too large to list: the limit is {MAX_LISTED:,} elements")
