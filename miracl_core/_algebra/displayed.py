"""How a value finds its view in `_display`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .._display import Display

IS_SHOWING = ContextVar("is_showing", default=False)
"""True while a value is put into words, which is no part of a user's work and is not counted."""

SMALL = 2**32
"""Numbers below this are shown in decimal, and a curve whose p is one prints as in a book."""


@contextmanager
def showing() -> Iterator[None]:
    """Mark the enclosed work as done for display, so that `explore.counting` leaves it out."""
    token = IS_SHOWING.set(True)
    try:
        yield
    finally:
        IS_SHOWING.reset(token)


class Displayed:
    """The base of values that notebooks show as HTML or LaTeX, which `_display` draws."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        # IPython takes whichever it meets first among the bases, this or a __repr__.
        cls._repr_pretty_ = Displayed._repr_pretty_  # type: ignore[method-assign]
        super().__init_subclass__()

    def _display(self) -> Display:
        from .._display import Display  # noqa: PLC0415 (it is a layer above, and seldom needed)

        return Display(self, False)

    def _is_small(self) -> bool:
        """Say whether this is a value that `print` shows as a book would."""
        return False

    def __str__(self) -> str:
        if not self._is_small():
            return repr(self)
        from .._display import printed  # noqa: PLC0415 (as above)

        return printed(self)

    def _repr_html_(self) -> str:
        return self._display().to_html()

    def _repr_latex_(self) -> str:
        return self._display().to_latex()

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        self._display()._repr_pretty_(printer, is_cycle)
