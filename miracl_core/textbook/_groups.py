"""Orders and logarithms in any finite abelian group: a curve's points, or a field's units."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import isqrt
from typing import TYPE_CHECKING, Generic, TypeVar

from .._base.errors import InvalidParameter
from ._integers import factored, partly_factored, unfactored, valuation
from ._limits import require_steps

if TYPE_CHECKING:
    from ._field import GF

_T = TypeVar("_T")


def search_steps(bound: int) -> int:
    """Return the most steps that `Group.search` takes."""
    return 2 * isqrt(bound) + 2


@dataclass(frozen=True)
class Group(Generic[_T]):
    """A group, written additively. For a field's units, `add` multiplies and `times` raises."""

    field: GF
    zero: _T
    add: Callable[[_T, _T], _T]
    times: Callable[[_T, int], _T]

    def order(self, g: _T, multiple: int, hints: Iterable[int] = ()) -> int:
        """Return the least n > 0 with n * g = 0, by dividing primes out of a multiple of it."""
        primes, rest = partly_factored(multiple, tuple(hints))
        n = multiple // rest
        if self.times(g, n) != self.zero:
            if rest > 1:
                raise unfactored(rest)
            raise InvalidParameter("the number given is no multiple of the order")
        for prime in primes:  # Take it all out, and put back as much as is needed.
            n //= prime ** valuation(n, prime)
            h = self.times(g, n)
            while h != self.zero:
                h, n = self.times(h, prime), n * prime
        return n

    def search(self, h: _T, g: _T, bound: int) -> int | None:
        """Return the least n >= 0 with n * g = h, if one is below the bound (Shanks, 1971).

        Write n = i * m + j, with m near the root of the bound. The baby steps j * g go into a
        table, and the giant steps h - i * m * g are looked up in it.
        """
        m = isqrt(bound) + 1
        table: dict[_T, int] = {}
        baby = self.zero
        for j in range(m):
            table.setdefault(baby, j)
            baby = self.add(baby, g)
        stride = self.times(g, -m)
        for i in range(m):
            if h in table:
                return i * m + table[h]
            h = self.add(h, stride)
        return None

    def log(self, h: _T, g: _T, order: int) -> int | None:
        """Return the n below g's order with n * g = h, if any (Pohlig and Hellman, 1978).

        With n known modulo `known`, its next digit is a logarithm in a subgroup of prime order.
        """
        primes = list(factored(order).elements())
        steps = sum(search_steps(prime) + order.bit_length() for prime in primes)
        require_steps(steps, self.field, "this logarithm")
        n, known = 0, 1
        for prime in primes:
            rest = self.times(self.add(h, self.times(g, -n)), order // (known * prime))
            digit = self.search(rest, self.times(g, order // prime), prime)
            if digit is None:
                return None
            n, known = n + digit * known, known * prime
        return n if self.times(g, n) == h else None
