"""Any small elliptic curve and its pairings, by the book.

This is plain Python, in affine coordinates and with no shortcuts, and each function opens with the
definition that it implements. It is for learning and checking, and never for secrets.

- `GF` makes a field, and `EllipticCurve` a curve over it, with its points, torsion and twists.
- `Divisor`, `line`, `vertical`, `miller_function` and `function_with_divisor` lead to `miller`.
- `weil_pairing`, `tate_pairing` and `ate_pairing` are a few lines each on top of that.
- `discrete_log` and `mov_reduction` show what the embedding degree means for security.
- `convert`, `convert_back` and `define_subgroup` cross to and from the rest of the package.

Example:
    >>> from miracl_core import textbook
    >>> F = textbook.GF(23, modulus=[1, 0, 1], name="i")
    >>> C, i = textbook.EllipticCurve(F, -1, 0), F.generator
    >>> textbook.weil_pairing(C(2, 11), C(21, 12 * i), 3)
    15*i + 11
"""

from ._convert import convert, convert_back, define_subgroup
from ._curve import EllipticCurve
from ._divisors import Divisor
from ._element import Element
from ._field import GF
from ._functions import Function, Line, line, vertical
from ._logarithms import discrete_log, mov_reduction
from ._maps import Isomorphism
from ._miller import function_with_divisor, miller, miller_function
from ._pairings import ate_pairing, tate_pairing, weil_pairing
from ._point import Point
from ._steps import MillerLoop, MillerStep
from ._terms import Term

__all__ = [
    "GF",
    "Divisor",
    "Element",
    "EllipticCurve",
    "Function",
    "Isomorphism",
    "Line",
    "MillerLoop",
    "MillerStep",
    "Point",
    "Term",
    "ate_pairing",
    "convert",
    "convert_back",
    "define_subgroup",
    "discrete_log",
    "function_with_divisor",
    "line",
    "miller",
    "miller_function",
    "mov_reduction",
    "tate_pairing",
    "vertical",
    "weil_pairing",
]
