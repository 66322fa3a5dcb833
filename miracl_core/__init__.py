"""Elliptic curves and pairings: a Python reference, mirrored bit for bit by generated C.

Start with `curve`, which returns a `Curve`. Its fields (`E.Fp`, `E.Fr`) and groups (`E.G1`, `E.G2`,
`E.GT`) make the values, and Python's operators compute with them. Values are immutable, hashable,
picklable and safe to share between threads. Every error of ours derives from `MiraclError`; an
argument of the wrong type raises `TypeError`.

These modules are imported when first used, as in `mc.schemes`:

- `curves`: the built-in curves, as constants.
- `schemes`: signatures, key agreement and encryption, on bytes.
- `keyfiles`, `x509`: keys and certificates, in PEM or DER.
- `hashing`, `kdf`, `sharing`: the steps of RFC 9380, key derivation and secret sharing.
- `poly`, `modular`: polynomials over a field; powers modulo large numbers, and primes.
- `textbook`: any small curve and its pairings, by the book.
- `explore`, `big`: the inside of a pairing, and of limb arithmetic.
- `crosscheck`, `testing`: test vectors and Hypothesis strategies, for checking other code.
- `compat`: MIRACL Core's own variants of standard schemes.

Example:
    >>> import miracl_core as mc
    >>> E = mc.curve("BLS12381")
    >>> E.pair(2 * E.G1.generator, 3 * E.G2.generator) == E.GT.generator**6
    True
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from ._backends.select import backend
from ._base.errors import (
    DecryptionError,
    InvalidEncoding,
    InvalidKey,
    InvalidParameter,
    InvalidPoint,
    MiraclError,
    NotOnCurve,
    UnknownCurve,
)
from ._base.lazy import load as _load
from ._version import VERSION as __version__

__all__ = [
    "Curve",
    "DecryptionError",
    "Field",
    "FieldElement",
    "FieldVector",
    "GTElement",
    "GTGroup",
    "GTVector",
    "Group",
    "InvalidEncoding",
    "InvalidKey",
    "InvalidParameter",
    "InvalidPoint",
    "MiraclError",
    "NotOnCurve",
    "Point",
    "PointVector",
    "UnknownCurve",
    "__version__",
    "backend",
    "curve",
    "curve_names",
    "define_curve",
    "define_pairing_curve",
]

# Everything else is imported when first used, which keeps the import quick.
_LAZY = {
    "._algebra.curve": ("Curve",),
    "._algebra.field": ("Field", "FieldElement"),
    "._algebra.gt": ("GTElement", "GTGroup"),
    "._algebra.point": ("Group", "Point"),
    "._algebra.vector.elements": ("FieldVector",),
    "._algebra.vector.points": ("PointVector",),
    "._algebra.vector.target": ("GTVector",),
    "._registry": ("curve", "curve_names", "define_curve", "define_pairing_curve"),
}
_SUBMODULES = (
    "big",
    "compat",
    "crosscheck",
    "curves",
    "explore",
    "hashing",
    "kdf",
    "keyfiles",
    "modular",
    "poly",
    "schemes",
    "sharing",
    "textbook",
    "x509",
)
# Not listed by `dir`, whose callers may fetch every name: it needs an extra.
_OPTIONAL = ("testing",)

if TYPE_CHECKING:
    from . import big as big
    from . import compat as compat
    from . import crosscheck as crosscheck
    from . import curves as curves
    from . import explore as explore
    from . import hashing as hashing
    from . import kdf as kdf
    from . import keyfiles as keyfiles
    from . import modular as modular
    from . import poly as poly
    from . import schemes as schemes
    from . import sharing as sharing
    from . import testing as testing
    from . import textbook as textbook
    from . import x509 as x509
    from ._algebra.curve import Curve
    from ._algebra.field import Field, FieldElement
    from ._algebra.gt import GTElement, GTGroup
    from ._algebra.point import Group, Point
    from ._algebra.vector.elements import FieldVector
    from ._algebra.vector.points import PointVector
    from ._algebra.vector.target import GTVector
    from ._registry import curve, curve_names, define_curve, define_pairing_curve
else:

    def __getattr__(name):
        if name in _SUBMODULES or name in _OPTIONAL:
            return _import_module(f".{name}", __name__)
        return _load(globals(), _LAZY, name)

    def __dir__():
        return [*__all__, *_SUBMODULES]
