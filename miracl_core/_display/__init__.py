"""How values look in a notebook. A module above this one adds its types with `view.register`."""

from typing import Any

from .._algebra.displayed import showing
from .._base.frozen import Immutable, Unstored
from .._base.published import published
from .curves import Comparison
from .styles import Html, Latex, Plain, Style
from .values import bare, view

__all__ = ["Comparison", "Display", "Style", "printed", "shown_value", "view"]


@published("miracl_core.explore")
class Display(Unstored, Immutable):
    """A value laid out for reading, as `show` and `compare_curves` return it.

    A notebook renders it as HTML or LaTeX, and `str` gives plain text. The layout may change
    between releases.

    Example:
        >>> import miracl_core as mc
        >>> from miracl_core import explore
        >>> E = mc.curve("BLS12381")
        >>> display = explore.show(E.Fp2(3, -1))
        >>> print(display)
        BLS12381.Fp2: 3 - i
        >>> "BLS12381.Fp2" in display.to_html()
        True
    """

    __slots__ = ("_full", "_value")

    def __init__(self, value: object, full: bool) -> None:
        self._value, self._full = value, full

    @showing()
    def _render(self, kind: type[Style]) -> str:
        style = kind(self._full)
        return style.document(view(self._value, style))

    def __repr__(self) -> str:
        return self._render(Plain)

    def to_html(self) -> str:
        """Return a fragment of HTML, in which a click on a shortened number shows it whole."""
        return self._render(Html)

    def to_latex(self) -> str:
        """Return LaTeX, as a notebook renders it.

        Example:
            >>> from miracl_core import explore
            >>> from miracl_core.curves import BLS12381 as E
            >>> "3 - i" in explore.show(E.Fp2(3, -1)).to_latex()
            True
        """
        return self._render(Latex)

    _repr_html_ = to_html
    _repr_latex_ = to_latex

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        for i, line in enumerate(repr(self).split("\n")):
            if i:
                printer.break_()
            printer.text(line)


def shown_value(display: Display) -> object:
    """Return the value that a display shows."""
    return display._value  # noqa: SLF001 (the class's own file)


@showing()
def printed(value: object) -> str:
    """Return what `print` shows of a small curve's value: all of it, without its group's name."""
    return bare(value, Plain(full=True))
