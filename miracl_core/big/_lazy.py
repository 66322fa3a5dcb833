"""The lazy field: elements that are carried and reduced only when their bounds call for it."""

# A field and its elements are two halves of one model, and share their insides.
# ruff: noqa: SLF001

from __future__ import annotations

from typing import SupportsIndex

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.displayed import Displayed
from .._algebra.field import FieldElement
from .._base.arguments import as_int, int_or_none
from .._base.errors import InvalidParameter
from .._base.frozen import Frozen, Unstored, Value
from .._base.published import published
from .._params.layout import STORED_EXCESS, layout_with_radix
from .._params.modulus import Modulus, base_modulus
from .._registry import curve as find_curve
from . import _kernels
from ._numbers import public_layout


@published("miracl_core.big")
class LazyField(Unstored, Frozen):
    """A curve's Fp as the generated C holds it: in limbs, carried and reduced only when needed.

    Call it to make a `LazyElement`.

    Args:
        curve: A curve, or its name.
        word: The bits in a machine word: 16, 32 or 64.
        radix: The bits used in each limb, from 2 to `word - 2`, to model another port. None means
            the radix of our C.

    Attributes:
        p: The field's prime.
        layout: The `Layout` of an element's limbs.
        form: How products are reduced: "pseudo-mersenne", "generalised-mersenne",
            "montgomery-friendly" or "montgomery".
        scale: The factor by which elements are stored: Montgomery's R, or 1 in a Mersenne form.

    Raises:
        UnknownCurve: No curve has this name.
        InvalidParameter: `word` or `radix` is out of range, products would overflow, or the curve
            is binary.

    Example:
        >>> from miracl_core import big
        >>> F = big.LazyField("ED25519", word=32)
        >>> F.form, F.scale, F(5).limbs[:2]
        ('pseudo-mersenne', 1, (5, 0))
    """

    def __init__(self, curve: Curve | str, word: int = 64, radix: int | None = None) -> None:
        params, word = internal.params(find_curve(curve, backend="python")), as_int(word, "word")
        if params.polynomial:
            raise InvalidParameter(f"{params.name} is a binary curve, whose words have no carries")
        if radix is None:
            self._modulus = base_modulus(params, word)
        else:
            layout = layout_with_radix(params.p.bit_length(), word, as_int(radix, "radix"))
            self._modulus = Modulus(params.p, layout)
        self._name = params.name
        self.p = params.p
        self.layout = public_layout(self._modulus.layout)
        self.form = self._modulus.form
        self.scale = self._modulus.scale

    def __repr__(self) -> str:
        return f"<LazyField of {self._name}, {self.form} form, {self.layout.word}-bit words>"

    def __call__(self, n: SupportsIndex | FieldElement) -> LazyElement:
        """Return a fully reduced element, whose limbs hold `n * scale % p`.

        Args:
            n: Any int, or an element of the curve's Fp.
        """
        if isinstance(n, FieldElement):
            if n.field.order != self.p:
                raise TypeError(f"expected a value of {self._name}.Fp, got one of {n.field.name}")
            n = int(n)
        limbs = self._modulus.layout.to_limbs(as_int(n, "n") * self.scale % self.p)
        return self._made("input", limbs, 1, 1)

    def _made(self, by: str, limbs: tuple[int, ...], word_excess: int, excess: int) -> LazyElement:
        """Make the result of the operation `by`. A subclass overrides this to watch every step."""
        return LazyElement._of(self, limbs, word_excess, excess)


def curve_name(field: LazyField) -> str:
    """Return the name of the curve whose Fp this is."""
    return field._name


def _log2_ceiling(n: int) -> int:
    return (n - 1).bit_length()


def _reduced(a: LazyElement, b: LazyElement) -> tuple[LazyElement, LazyElement]:
    first = a.reduce() if a.excess > 1 else a
    return first, first if b is a else b.reduce() if b.excess > 1 else b


def _normalised(a: LazyElement, b: LazyElement) -> tuple[LazyElement, LazyElement]:
    first = a.normalise() if a.word_excess > 1 else a
    return first, first if b is a else b.normalise() if b.word_excess > 1 else b


@published("miracl_core.big")
class LazyElement(Displayed, Unstored, Value):
    """An element of a `LazyField`: its limbs, and worst-case bounds on them.

    Operators, for elements `a` and `b`, with ints mixing in on either side:

    - `a + b` and `a - b` work limb by limb, and add the operands' bounds.
    - `-a` subtracts from a multiple of p, as MIRACL Core does.
    - `a * b` multiplies, and reduces as far as an excess of 2.
    - `int(a)` is the residue in [0, p). An element equals, and hashes as, that residue.

    Where the bounds would let an operation overflow, it first normalises or reduces its operands,
    as a formula in C must at that place.

    Example:
        >>> from miracl_core import big
        >>> F = big.LazyField("ED25519", word=32)
        >>> a = F(5) + F(6) + F(7)
        >>> a.excess, (a * a).excess, int(a * a)
        (3, 2, 324)
    """

    __slots__ = ("_state",)
    _made_by = "a LazyField, as in F(5)"
    _state: tuple[LazyField, tuple[int, ...], int, int]

    @classmethod
    def _of(
        cls, field: LazyField, limbs: tuple[int, ...], word_excess: int, excess: int
    ) -> LazyElement:
        self = object.__new__(cls)
        self._state = field, limbs, word_excess, excess
        return self

    @property
    def field(self) -> LazyField:
        """The `LazyField` that the element belongs to."""
        return self._state[0]

    @property
    def limbs(self) -> tuple[int, ...]:
        """The limbs, lowest first. Their value is the residue times `field.scale`, modulo p."""
        return self._state[1]

    @property
    def word_excess(self) -> int:
        """The bound on the limbs: none exceeds `word_excess * (2**radix - 1)` in magnitude."""
        return self._state[2]

    @property
    def excess(self) -> int:
        """The bound on the limbs' value: it is below `excess * p` in magnitude."""
        return self._state[3]

    def __int__(self) -> int:
        field = self.field
        return (
            _kernels.value(field._modulus.layout, self.limbs)
            * pow(field.scale, -1, field.p)
            % field.p
        )

    def __eq__(self, other: object) -> bool:
        if isinstance(other, LazyElement):
            return self.field.p == other.field.p and int(self) == int(other)
        if isinstance(other, FieldElement):
            return other.field.order == self.field.p and int(self) == int(other)
        n = int_or_none(other)
        return NotImplemented if n is None else int(self) == n % self.field.p

    def __bool__(self) -> bool:
        return int(self) != 0

    def __hash__(self) -> int:
        return hash(int(self))

    def __repr__(self) -> str:
        bounds = f"word excess {self.word_excess}, excess {self.excess}"
        return f"<LazyElement of {self.field._name}, {bounds}: [{', '.join(map(hex, self.limbs))}]>"

    def normalise(self) -> LazyElement:
        """Return the same value with its limbs carried, so that its word excess is 1.

        Example:
            >>> from miracl_core import big
            >>> F = big.LazyField("ED25519", word=32)
            >>> a = F(5) + F(6) + F(7)
            >>> a.word_excess, a.normalise().word_excess
            (3, 1)
        """
        limbs = _kernels.carry(self.field._modulus.layout, self.limbs)
        return self.field._made("normalise", limbs, 1, self.excess)

    def reduce(self) -> LazyElement:
        """Return the same residue with its value in [0, p), so that both excesses are 1.

        Example:
            >>> from miracl_core import big
            >>> F = big.LazyField("ED25519", word=32)
            >>> a = F(5) + F(6) + F(7)
            >>> a.excess, a.reduce().excess
            (3, 1)
        """
        limbs = _kernels.reduce(self.field._modulus, self.limbs, _log2_ceiling(self.excess))
        return self.field._made("reduce", limbs, 1, 1)

    def trim(self) -> LazyElement:
        """Return the same residue with an excess of at most 2, more cheaply than `reduce`.

        It subtracts one multiple of p, which it estimates from the top bits.

        Example:
            >>> from miracl_core import big
            >>> F = big.LazyField("ED25519", word=32)
            >>> a = F(5) + F(6) + F(7)
            >>> a.excess, a.trim().excess
            (3, 2)
        """
        modulus = self.field._modulus
        if self.excess > modulus.estimate.limit:
            return self.reduce()
        fit = self if self.word_excess + 2 <= modulus.estimate.limit else self.normalise()
        return self.field._made("trim", _kernels.scale(modulus, fit.limbs, 1), 1, STORED_EXCESS)

    def _operand(self, other: LazyElement | int) -> LazyElement:
        if not isinstance(other, LazyElement):
            return self.field(other)
        if other.field._modulus != self.field._modulus:
            raise TypeError(f"cannot combine values of {self.field!r} and {other.field!r}")
        return other

    def _sum(self, other: LazyElement, sign: int) -> LazyElement:
        a, b, layout = self, other, self.field._modulus.layout
        if a.excess + b.excess > layout.field_excess // 2:
            a, b = _reduced(a, b)
        if a.word_excess + b.word_excess > layout.word_excess:
            a, b = _normalised(a, b)
        limbs = _kernels.combine(layout, 1, a.limbs, sign, b.limbs)
        return self.field._made(
            "add" if sign > 0 else "subtract",
            limbs,
            a.word_excess + b.word_excess,
            a.excess + b.excess,
        )

    def __add__(self, other: LazyElement | int) -> LazyElement:
        return self._sum(self._operand(other), 1)

    def __sub__(self, other: LazyElement | int) -> LazyElement:
        """Subtract limb from limb. The value may be negative."""
        return self._sum(self._operand(other), -1)

    def __rsub__(self, other: int) -> LazyElement:
        return self._operand(other) - self

    def __neg__(self) -> LazyElement:
        """Return 2^ceil(log2 excess) * p less the value, which is positive."""
        a, modulus = self, self.field._modulus
        if 2 ** _log2_ceiling(a.excess) + a.excess > modulus.layout.field_excess // 2:
            a = a.reduce()
        if a.word_excess >= modulus.layout.word_excess:
            a = a.normalise()
        shift = _log2_ceiling(a.excess)
        limbs = _kernels.negate(modulus, a.limbs, shift)
        return self.field._made("negate", limbs, a.word_excess + 1, 2**shift + a.excess)

    def __mul__(self, other: LazyElement | int) -> LazyElement:
        """Multiply, and reduce the product as far as an excess of 2."""
        a, b, modulus = self, self._operand(other), self.field._modulus
        if a.excess * b.excess > modulus.layout.field_excess // 2:
            a, b = _reduced(a, b)
        if not modulus.layout.columns_fit(a.word_excess * b.word_excess):
            a, b = _normalised(a, b)
        return self.field._made(
            "multiply", _kernels.product(modulus, a.limbs, b.limbs), 1, STORED_EXCESS
        )

    __radd__ = __add__
    __rmul__ = __mul__
