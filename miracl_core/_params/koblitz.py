"""Scalars in the base of the Frobenius map tau, on a binary curve whose a is 0 or 1 and b is 1.

Solinas, "Efficient Arithmetic on Koblitz Curves", 2000. There tau^2 = mu * tau - 2, where mu is
2a - 1, and Z[tau] modulo tau^w is the integers modulo 2^w. His digits are odd, and as far apart as
they can be. Ours may be any residue and are always w apart, so all scalars take the same steps.
"""

from itertools import product
from math import isqrt
from typing import NamedTuple

Number = tuple[int, int]
"""(c, d) is c + d * tau."""


class Link(NamedTuple):
    """Digit `target` is tau times digit `source`, which may be negative, plus `unit`."""

    target: int
    source: int
    unit: int


def _times_tau(mu: int, a: Number) -> Number:
    return -2 * a[1], a[0] + mu * a[1]


def eigenvalue(mu: int, m: int, order: int) -> int:
    """Return what tau multiplies the subgroup by, which 1 + tau + ... + tau^(m - 1) kills."""
    c = d = 0
    for _ in range(m):
        c, d = _times_tau(mu, (c, d))
        c += 1
    return -c * pow(d, -1, order) % order


class Expansion:
    """Writes numbers in the base tau^window, with digits up to 2^(window - 1) in size."""

    def __init__(self, mu: int, window: int) -> None:
        self._mu, self.window = mu, window
        c, d = 1, 0
        for _ in range(window):
            c, d = _times_tau(mu, (c, d))
        self.residue: int = -c * pow(d, -1, 2**window) % 2**window
        """The integer that tau equals modulo tau^window."""
        self.division = (c + mu * d, 2 * d), (-d, c)
        """The matrix of the product by the conjugate of tau^window."""
        self.values: dict[int, Number] = {0: (0, 0), 1: (1, 0)}
        """What each digit from 0 up stands for. Its negative stands for the negative of that."""
        self.chain: list[Link] = []
        """How to make each digit above 1 from one that comes before it."""
        while len(self.values) <= 2 ** (window - 1):
            self._add_digit()

    def _norm(self, a: Number) -> int:
        return a[0] * a[0] + self._mu * a[0] * a[1] + 2 * a[1] * a[1]

    def _digit(self, a: Number) -> int:
        """Return a's residue. Of the two that could be largest, it is the negative one."""
        half = 1 << self.window - 1
        return (a[0] + a[1] * self.residue + half) % (2 * half) - half

    def _value(self, digit: int) -> Number:
        c, d = self.values[abs(digit)]
        return (c, d) if digit >= 0 else (-c, -d)

    def _add_digit(self) -> None:
        """Give a value to one more digit: the smallest that one link can make."""
        found = []
        for size, sign, unit in product(self.values, (1, -1), (0, 1, -1)):
            c, d = _times_tau(self._mu, self._value(sign * size))
            value = c + unit, d
            target = self._digit(value) % 2**self.window
            if target <= 2 ** (self.window - 1) and target not in self.values:
                found.append((self._norm(value), Link(target, sign * size, unit), value))
        _, link, value = min(found)
        self.values[link.target] = value
        self.chain.append(link)

    def length(self, bits: int) -> int:
        """Return how many digits any number takes whose two parts fit so many signed bits.

        The root of the norm obeys the triangle inequality, and each division takes 2^window out of
        the norm. A number whose norm is at most 1 is 0, 1 or -1, and so is the last digit.
        """
        largest = max(map(self._norm, self.values.values()))
        norm, count = 4**bits, 1
        while norm > 1:
            smaller = norm + largest + isqrt(4 * norm * largest) >> self.window
            assert smaller < norm
            norm, count = smaller, count + 1
        return count

    def digits(self, a: Number, length: int) -> list[int]:
        """Return so many digits of a, the lowest first."""
        digits = []
        for _ in range(length):
            digits.append(digit := self._digit(a))
            value = self._value(digit)
            c, d = (
                row[0] * (a[0] - value[0]) + row[1] * (a[1] - value[1]) >> self.window
                for row in self.division
            )
            a = c, d
        assert a == (0, 0)
        return digits
