"""The errors for refused points and GT values. Their advice is imported only if it is read."""

# ruff: noqa: PLC0415

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..._base.arguments import int_or_none
from ..._base.errors import InvalidPoint, MiraclError, with_advice
from ..field import FieldElement

if TYPE_CHECKING:
    from ..gt import GTGroup
    from ..point import Group
    from .layouts import Theirs


def of_encoding(
    group: Group | GTGroup,
    name: str,
    error: MiraclError,
    theirs: Theirs,
    check_subgroup: bool = True,
) -> MiraclError:
    """Return the error again, with the group, the format and what the data may be instead."""

    def advice() -> str:
        from .advice import for_encoding

        return for_encoding(group, name, theirs, check_subgroup)

    cause = str(error).removeprefix(f"{group.name}: ")
    return with_advice(type(error)(f"{group.name}, {name} format: {cause}"), advice)


def of_coordinates(group: Group, fault: str, given: Sequence[object]) -> InvalidPoint:
    """Return the error for coordinates that are no point, with what they may be instead."""
    parts = [part for c in given for part in (c if isinstance(c, list | tuple) else [c])]

    def advice() -> str:
        from .advice import for_coordinates

        ints = []
        for part in parts:
            ints += part._numbers() if isinstance(part, FieldElement) else [int_or_none(part) or 0]
        return for_coordinates(group, ints)

    return with_advice(InvalidPoint(f"{group.name}: {fault}"), advice)
