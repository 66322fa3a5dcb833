"""BIG and DBIG: integers as fixed arrays of signed limbs."""

# A layout and its numbers are two halves of one model, and share their insides.
# ruff: noqa: SLF001

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import astuple
from typing import SupportsIndex

from .._algebra.displayed import Displayed
from .._base.arguments import as_int, as_list, int_or_none
from .._base.errors import InvalidParameter
from .._base.frozen import Immutable, Unstored, Value
from .._base.published import published
from .._params.layout import LimbLayout, choose_layout, layout_with_radix
from . import _kernels

MAX_BITS = 16384


@published("miracl_core.big")
class Layout(Unstored, Immutable):
    """A way to cut numbers into limbs: the word size, the radix and the number of limbs.

    Args:
        bits: The length of the numbers to hold, from 1 to 16,384.
        word: The bits in a machine word: 16, 32 or 64.
        radix: The bits used in each limb, from 2 to `word - 2`, to model another port with as few
            limbs as will do. None means the layout that our C has for a prime of this length.

    Raises:
        InvalidParameter: A number is out of range, or products would overflow in this radix.

    Example:
        >>> from miracl_core import big
        >>> L = big.Layout(255, word=32)
        >>> L.radix, L.limbs, L.word_excess
        (28, 10, 8)
    """

    __slots__ = ("_layout",)

    def __init__(self, bits: int, word: int = 64, radix: int | None = None) -> None:
        bits, word = as_int(bits, "bits"), as_int(word, "word")
        if not 1 <= bits <= MAX_BITS:
            raise InvalidParameter(f"bits must be from 1 to {MAX_BITS}")
        if radix is None:
            layout = choose_layout(bits, word)
        else:
            layout = layout_with_radix(bits, word, as_int(radix, "radix"))
        self._layout = layout

    @classmethod
    def _of(cls, layout: LimbLayout) -> Layout:
        self = object.__new__(cls)
        self._layout = layout
        return self

    @property
    def bits(self) -> int:
        """The length in bits of the numbers that the layout is for."""
        return self._layout.bits

    @property
    def word(self) -> int:
        """The bits in a machine word: 16, 32 or 64."""
        return self._layout.word

    @property
    def radix(self) -> int:
        """The bits used in each limb. Limb i has the weight `2 ** (radix * i)`."""
        return self._layout.radix

    @property
    def limbs(self) -> int:
        """The number of limbs in a BIG. A DBIG has twice as many."""
        return self._layout.limbs

    @property
    def word_excess(self) -> int:
        """How many normalised numbers can be added before a limb could overflow."""
        return self._layout.word_excess

    @property
    def field_excess(self) -> int:
        """How many numbers of `bits` bits can be added before the top limb passes the radix."""
        return self._layout.field_excess

    def __eq__(self, other: object) -> bool:
        return self._layout == other._layout if isinstance(other, Layout) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._layout)

    def __repr__(self) -> str:
        return "<Layout of {} bits in {}-bit words: radix 2^{}, {} limbs>".format(
            *astuple(self._layout)
        )

    def from_int(self, n: SupportsIndex) -> Big:
        """Return an int as a normalised BIG: all limbs but the top one are in [0, 2^radix).

        Args:
            n: An int of either sign, of at most `radix * limbs` bits.

        Raises:
            InvalidParameter: `n` is too long.

        Example:
            >>> from miracl_core import big
            >>> big.Layout(255, word=32).from_int(2**28 + 5).limbs[:3]
            (5, 1, 0)
        """
        n, capacity = as_int(n, "n"), self.radix * self.limbs
        if n.bit_length() > capacity:
            raise InvalidParameter(
                f"a BIG of this layout holds {capacity} bits, got {n.bit_length()}"
            )
        return Big._of(self, self._layout.to_limbs(n))

    def from_limbs(self, limbs: Iterable[SupportsIndex]) -> Big:
        """Return the `Big` with exactly these limbs, which are not carried.

        Args:
            limbs: Signed words, lowest first: `self.limbs` for a BIG, or twice that for a DBIG.

        Raises:
            InvalidParameter: The number of limbs is wrong, or one does not fit a signed word.

        Example:
            >>> from miracl_core import big
            >>> int(big.Layout(16, word=16, radix=10).from_limbs([5, 1]))
            1029
        """
        given = tuple(as_int(limb, "a limb") for limb in as_list(limbs, "limbs"))
        if len(given) not in (self.limbs, 2 * self.limbs):
            raise InvalidParameter(
                f"expected {self.limbs} or twice as many limbs, got {len(given)}"
            )
        if not all(-(1 << self.word - 1) <= limb < 1 << self.word - 1 for limb in given):
            raise InvalidParameter(f"a limb does not fit a signed {self.word}-bit word")
        return Big._of(self, given)


def public_layout(layout: LimbLayout) -> Layout:
    """Return a layout that the generator chose, as users see it."""
    return Layout._of(layout)


@published("miracl_core.big")
class Big(Displayed, Unstored, Value):
    """An integer as an array of limbs: MIRACL Core's BIG, or its DBIG of twice as many.

    Make one with `Layout.from_int` or `Layout.from_limbs`. Operators, for `x` and `y` of one layout
    and length:

    - `x + y`, `x - y` and `-x` work limb by limb, and carry nothing until `normalise`.
    - `x * y`, for two BIGs, is their normalised DBIG product.
    - `int(x)` is the value. A `Big` equals, and hashes as, that int.

    Whatever would overflow a machine word raises `OverflowError`.

    Example:
        >>> from miracl_core import big
        >>> x = big.Layout(255, word=32).from_int(2**28 - 1)
        >>> (x + x).limbs[:2], (x + x).normalise().limbs[:2]
        ((536870910, 0), (268435454, 1))
    """

    __slots__ = ("_layout", "_limbs")
    _made_by = "Layout.from_int or Layout.from_limbs"
    _layout: Layout
    _limbs: tuple[int, ...]

    @classmethod
    def _of(cls, layout: Layout, limbs: tuple[int, ...]) -> Big:
        self = object.__new__(cls)
        self._layout, self._limbs = layout, limbs
        return self

    @property
    def layout(self) -> Layout:
        """The `Layout` that the number is held in."""
        return self._layout

    @property
    def limbs(self) -> tuple[int, ...]:
        """The limbs, lowest first, as signed ints."""
        return self._limbs

    def __int__(self) -> int:
        return _kernels.value(self.layout._layout, self.limbs)

    def __eq__(self, other: object) -> bool:
        n = int(other) if isinstance(other, Big) else int_or_none(other)
        return NotImplemented if n is None else int(self) == n

    def __bool__(self) -> bool:
        return int(self) != 0

    def __hash__(self) -> int:
        return hash(int(self))

    def __repr__(self) -> str:
        kind = "BIG" if len(self.limbs) == self.layout.limbs else "DBIG"
        return f"<{kind} in radix 2^{self.layout.radix}: [{', '.join(map(hex, self.limbs))}]>"

    def _like(self, other: object) -> bool:
        if not isinstance(other, Big):
            return False
        if other.layout != self.layout or len(other.limbs) != len(self.limbs):
            raise TypeError("the operands must have one layout, and both be BIGs or both DBIGs")
        return True

    def _combine(self, j: int, k: int, other: Big) -> Big:
        return Big._of(
            self.layout, _kernels.combine(self.layout._layout, j, self.limbs, k, other.limbs)
        )

    def __add__(self, other: Big) -> Big:
        return self._combine(1, 1, other) if self._like(other) else NotImplemented

    def __sub__(self, other: Big) -> Big:
        return self._combine(1, -1, other) if self._like(other) else NotImplemented

    def __neg__(self) -> Big:
        return self._combine(-1, 0, self)

    def __mul__(self, other: Big) -> Big:
        """Return the normalised DBIG product of two BIGs."""
        if not self._like(other):
            return NotImplemented
        if len(self.limbs) != self.layout.limbs:
            raise TypeError("DBIGs cannot be multiplied")
        return Big._of(self.layout, _kernels.multiply(self.layout._layout, self.limbs, other.limbs))

    def normalise(self) -> Big:
        """Return the same number with each limb's excess carried into the next.

        The top limb keeps the sign.

        Raises:
            OverflowError: A limb and its carry do not fit a word.
        """
        return Big._of(self.layout, _kernels.carry(self.layout._layout, self.limbs))
