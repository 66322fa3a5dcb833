"""Modular arithmetic word by word, as ports write it, which records where rare carries pass.

It shares nothing with the solvers of miracl_core._cases, and so can judge them.
"""


class Machine:
    """Each addition has a place. A carry through an all-ones word there is an event.

    The word is the first operand ("x"), the second ("y") or their sum. The carry is lost at the
    event `fault`, as in code that adds the three in two steps and checks only one of them.
    """

    def __init__(self, p, bits=64, fault=None):
        self.p, self.bits, self.base, self.fault = p, bits, 2**bits, fault
        self.n = -(-p.bit_length() // bits)
        self.R, self.factor = self.base**self.n, pow(-p, -1, self.base)
        self.events, self.digits = set(), set()

    def words(self, number, count=None):
        return [number >> self.bits * i & self.base - 1 for i in range(count or self.n)]

    def number(self, words):
        return sum(word << self.bits * i for i, word in enumerate(words))

    def chain(self, place, xs, ys, carry=0):
        """Return the words of a sum, and its carry."""
        out, full = [], self.base - 1
        for j, (x, y) in enumerate(zip(xs, ys, strict=True)):
            named = (("x", x), ("y", y), ("sum", x + y)) if carry else ()
            met = {(*place, j, name) for name, word in named if word == full}
            self.events |= met
            carry, word = divmod(x + y + carry, self.base)
            carry *= self.fault not in met
            out.append(word)
        return out, carry

    def subtract(self, place, xs, ys):
        """Return the words of a difference and its borrow, which passes where words are equal."""
        out, carry = self.chain(place, xs, [self.base - 1 - y for y in ys], 1)
        borrow = 0
        for j, (x, y) in enumerate(zip(xs, ys, strict=True)):
            if borrow and x == y:
                self.events.add((*place, j, "borrow"))
            borrow = x < y + borrow
        return out, 1 - carry

    def reduce_once(self, place, t):
        less, borrow = self.subtract(place, t, self.words(self.p, len(t)))
        return self.number(t if borrow else less)

    def add(self, a, b):
        t, carry = self.chain(("add",), self.words(a), self.words(b))
        return self.reduce_once(("trial",), [*t, carry])

    def sub(self, a, b):
        t, borrow = self.subtract(("sub",), self.words(a), self.words(b))
        return self.number(self.chain(("back",), t, self.words(self.p))[0] if borrow else t)

    def halve(self, a):
        t, carry = self.chain(("back",), self.words(a), self.words(self.p * (a % 2)))
        return self.number([*t, carry]) // 2

    def add_multiple(self, place, t, number, digit, order):
        """Add number * digit to t, as two chains of halves or as one row."""
        pad = [0] * (len(t) - self.n - 1)
        high, low = zip(*(divmod(w * digit, self.base) for w in self.words(number)), strict=True)
        halves = {"low": [*low, 0, *pad], "high": [0, *high, *pad]}
        if order == "row":
            row, _ = self.chain((*place, "halves"), halves["low"], halves["high"])
            return self.chain((*place, "row"), t, row)[0]
        for name in order:
            t, _ = self.chain((*place, name), t, halves[name])
        return t

    def interleaved(self, a, b, order):
        """Return a * b / R by CIOS."""
        t = [0] * (self.n + 2)
        for i, digit in enumerate(self.words(b)):
            t = self.add_multiple(("product", i), t, a, digit, order)
            m = t[0] * self.factor % self.base
            self.digits.add((i, m))
            t = [*self.add_multiple(("reduction", i), t, self.p, m, order)[1:], 0]
        return self.reduce_once(("trial",), t)

    def separated(self, a, b, order):
        """Return a * b / R by the whole product, and then its reduction."""
        t = [0] * (2 * self.n + 1)
        for i, digit in enumerate(self.words(b)):
            t[i:] = self.add_multiple(("product", i), t[i:], a, digit, order)
        for i in range(self.n):
            m = t[i] * self.factor % self.base
            t[i:] = self.add_multiple(("reduction", i), t[i:], self.p, m, order)
        return self.reduce_once(("trial",), t[self.n :])
