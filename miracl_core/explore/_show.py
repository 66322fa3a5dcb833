"""Asking for a display."""

from collections.abc import Iterable

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.displayed import Displayed
from .._base.arguments import as_bool
from .._display import Comparison, Display, shown_value
from .._params.record import CurveParams
from .._registry import curve_names, find_params


def show(value: object, *, full: bool = False) -> Display:
    """Lay a value out as a notebook would, for use anywhere.

    Elements of extension fields are shown as polynomials in the tower's generators.

    Args:
        value: A curve, field or group, or a value of one; a polynomial; a value of the limb model;
            a trace, step or stage; counts; a limb log; or another `Display`.
        full: Whether to give every digit, term, step and limb. By default long ones are shortened.

    Returns:
        A `Display`, which gives plain text, HTML and LaTeX.

    Example:
        >>> import miracl_core as mc
        >>> from miracl_core import explore
        >>> E = mc.curve("BLS12381")
        >>> explore.show(E.Fp12(0, 1, 0) ** 7 - 2)
        BLS12381.Fp12: -2 + (1 + i)*w
    """
    if isinstance(value, Display):
        value = shown_value(value)
    elif not isinstance(value, Displayed):
        raise TypeError(f"there is no display for a value of type {type(value).__name__}")
    return Display(value, as_bool(full, "full"))


def params_of(curve: str | Curve) -> CurveParams:
    return internal.params(curve) if isinstance(curve, Curve) else find_params(curve)


def records(curves: Iterable[str | Curve]) -> tuple[CurveParams, ...]:
    if isinstance(curves, str | Curve):
        raise TypeError("expected a list of curves, got one curve")
    return tuple(map(params_of, curves))


def compare_curves(curves: Iterable[str | Curve] | None = None) -> Display:
    """Return a table of the sizes and estimated security of curves.

    Args:
        curves: The curves or their names, one for each row. By default, all that have a name.

    Raises:
        UnknownCurve: No curve has one of the names.

    Example:
        >>> from miracl_core import explore
        >>> explore.compare_curves(["BN254", "BLS12381"])
        Curves
          curve     kind   field bits  order bits  cofactor           GT bits  security bits
          BN254     BN     254         254         1                  3048     100
          BLS12381  BLS12  381         255         0x396c8c...00aaab  4572     120
    """
    return Display(Comparison(records(curve_names() if curves is None else curves)), False)
