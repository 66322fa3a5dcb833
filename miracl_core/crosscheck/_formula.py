"""Whole numbers that are given as formulas, such as "2x(6x^2 + 3x + 1)"."""

import re
from collections.abc import Mapping
from fractions import Fraction

from .._base.errors import InvalidParameter

MAX_LENGTH, MAX_DEPTH, MAX_BITS = 1000, 16, 16_384

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SPELLINGS = str.maketrans(
    _SUPERSCRIPTS + "\N{MINUS SIGN}\N{EN DASH}\N{MULTIPLICATION SIGN}·⋅[]{}",
    "0123456789--***()()",
)


def _tokens(text: str) -> list[str]:
    text = re.sub(f"[{_SUPERSCRIPTS}]+", r"^\g<0> ", text.lower().replace("**", "^"))
    return re.findall(r"0x[0-9a-f]+|[0-9]+|\S", text.translate(_SPELLINGS))


def _check_size(bits: int) -> None:
    if bits > MAX_BITS:
        raise InvalidParameter(f"a value in the formula has over {MAX_BITS} bits")


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


class _Parser:
    """Recursive descent. Each method reads what it is named for, and returns its value."""

    def __init__(self, text: str, names: Mapping[str, int]) -> None:
        self._unread, self._names, self._depth = ["", *reversed(_tokens(text))], names, 0

    def _take(self, *tokens: str) -> str:
        return self._unread.pop() if self._unread[-1] in tokens else ""

    def _unexpected(self, wanted: str) -> InvalidParameter:
        found = f"{self._unread[-1]!r:.20}" if self._unread[-1] else "its end"
        return InvalidParameter(f"the formula has {found} where it needs {wanted}")

    def whole(self) -> Fraction:
        value = self._sum()
        if self._unread[-1]:
            raise self._unexpected("an operator")
        return value

    def _sum(self) -> Fraction:
        value = self._product()
        while self._unread[-1] in ("+", "-"):
            value += self._product()
            _check_size(_bits(value))
        return value

    def _product(self) -> Fraction:
        value, operator = self._signed(), ""
        while self._unread[-1] in ("*", "/", "(") or self._unread[-1].isalpha():
            previous, operator = operator, self._take("*", "/")
            if previous == "/" and not operator:
                raise InvalidParameter("a formula like 1/2x is ambiguous: add brackets")
            factor = self._signed()
            if operator == "/" and not factor:
                raise InvalidParameter("the formula divides by 0")
            value = value / factor if operator == "/" else value * factor
            _check_size(_bits(value))
        return value

    def _signed(self) -> Fraction:
        sign = 1
        while mark := self._take("+", "-"):
            sign = -sign if mark == "-" else sign
        return sign * self._power()

    def _power(self) -> Fraction:
        base = self._atom()
        if not self._take("^"):
            return base
        exponent = self._atom()
        if exponent < 0 or exponent.denominator != 1:
            raise InvalidParameter("an exponent must be a whole number, and not negative")
        _check_size(max(_bits(base) - 1, 1) * int(exponent))
        _check_size(_bits(power := base ** int(exponent)))
        return power

    def _atom(self) -> Fraction:
        token = self._unread[-1]
        if self._take(*self._names):
            return Fraction(self._names[token])
        if re.match("[0-9]", token):
            return Fraction(int(self._unread.pop(), 16 if "x" in token else 10))
        if not self._take("("):
            raise self._unexpected(" or ".join(["a number", *list(self._names)[:1]]))
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise InvalidParameter(f"the formula has over {MAX_DEPTH} levels of brackets")
        value = self._sum()
        if not self._take(")"):
            raise self._unexpected("an operator or a closing bracket")
        self._depth -= 1
        return value


def evaluate(text: str, names: Mapping[str, int]) -> int:
    """Return the value of a formula in these letters. Its numbers are decimal, or hex after 0x."""
    if len(text) > MAX_LENGTH:
        raise InvalidParameter(f"a formula has at most {MAX_LENGTH} characters")
    if (value := _Parser(text, names).whole()).denominator != 1:
        raise InvalidParameter("the formula's value is not a whole number")
    return int(value)
