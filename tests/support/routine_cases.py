"""What each routine of the ADX kernel computes, and operands aimed at its carries and limits."""

from collections.abc import Callable
from functools import cache
from math import gcd, isqrt
from typing import NamedTuple

from miracl_core._params import catalog
from miracl_core._params.layout import spare_bits

from .curves import ALL, IS_WIDE, PRIME
from .routines import Shape

WORD = 2**64
_EDGES = (0, 0, 1, WORD // 2, WORD - 2, WORD - 1, WORD - 1, WORD - 1)


def _prime(start, step=-2):
    """Return the first probable prime of start, start + step and so on."""
    while any(start % q == 0 for q in range(3, 200, 2)) or pow(2, start - 1, start) != 1:
        start += step
    return start


def _dense(words):
    """Return a prime of no special form, with no spare bit."""
    return _prime(WORD**words * 30 // 31 | 1)


def _with_shortcut(words, share):
    """Return a prime just under a third of R, for which 1/2^64 is about this share of itself."""
    low = -pow(int(WORD * share) | 1, -1, WORD) % WORD
    return _prime((WORD ** (words - 1) // 3 - 1) * WORD + low, -WORD)


# Each takes a path of the generator, or sits on one of its bounds. No tower needs 34 spare bits.
_SHAPES = {
    "3": lambda: Shape(3, True),
    "1-word": lambda: Shape(_dense(1), True),
    "unshifted-estimate": lambda: Shape(_prime(2**38 - 1)),
    "aligned-estimate": lambda: Shape(_prime(2**101 + 1, 2), True),
    "2-words-friendly": lambda: Shape(2**127 - 1),
    "least-top-word": lambda: Shape(_prime(2**192 + 1, 2), True, 34),
    "widest-gap": lambda: Shape(_prime(2**192 - 2**63 + 1, 2)),
    "widest-gap-spare": lambda: Shape(_prime(2**140 - 2**11 + 1, 2)),
    "gap-too-wide": lambda: Shape(2**130 - 5),
    "2^255-19": lambda: Shape(2**255 - 19),
    "sparse-friendly": lambda: Shape(catalog.find("NIST256").p),
    "sparse-friendly-spare": lambda: Shape(_prime(2**316 + 2**128 - 1, 2**256), True),
    "dense-friendly": lambda: Shape(_prime(WORD**3 // 7 * WORD - 1, -WORD), True),
    "4-words": lambda: Shape(_dense(4), True),
    "largest-for-1-term": lambda: Shape(_prime(WORD**4 // 2 - 1), True),
    "largest-for-2-terms": lambda: Shape(_prime(WORD**6 // 3), True),
    "largest-shortcut": lambda: Shape(_with_shortcut(6, 0.33333), True),
    "largest-shortcut-2-words": lambda: Shape(_with_shortcut(2, 0.33333)),
    "largest-shortcut-8-words": lambda: Shape(_with_shortcut(8, 0.33333), True),
    "shortcut-too-large": lambda: Shape(_with_shortcut(4, 0.4), True),
    "5-words": lambda: Shape(_dense(5)),
    "7-words-friendly": lambda: Shape(2**448 - 2**224 - 1),
    "7-words-folded": lambda: Shape(2**414 - 17),
    "8-words": lambda: Shape(_dense(8), True, 34),
    "8-words-folded": lambda: Shape(2**512 - 569),
    "9-words-folded": lambda: Shape(2**521 - 1),
    "9-words-friendly": lambda: Shape(2**521 - 1, True),
    "10-words": lambda: Shape(_dense(10), True),
    "17-words-folded": lambda: Shape(2**1088 - 89),
    "32-words": lambda: Shape(4 * (3**1210 + 237) * (2**127 - 1) - 1, True),
}


def _built_in():
    found = {}
    for params in map(catalog.find, ALL):
        if params.name in PRIME:
            base = Shape(params.p, bool(params.pairing), spare_bits(params.pairing))
            found.setdefault(base, f"{params.name}.Fp")
        found.setdefault(Shape(params.order), f"{params.name}.Fr")
    return {name: lambda shape=shape: shape for shape, name in found.items()}


INVENTED = list(_SHAPES)
if IS_WIDE:
    _SHAPES |= _built_in()
SHAPES = list(_SHAPES)


@cache
def shape(name):
    return _SHAPES[name]()


class Aim:
    """Draws operands for one field. Most are solved for, so that some later value is at an edge."""

    def __init__(self, shape, rng):
        field = shape.field
        self.p, self.n, self.scale, self.rng = shape.p, field.length, field.scale, rng
        self.r, self.unscale = WORD**self.n, pow(field.scale, -1, shape.p)
        self.wide_limit = 2 ** (shape.spare - 1) * shape.p**2
        self.small_limit = max(field.small_limit + 1, 2 ** (shape.spare + 1))

    def one_of(self, *makers):
        return self.rng.choice(makers)()

    def words(self, count):
        """Return a number whose words pass carries on or start them, or else are random."""
        rng = self.rng
        edges, share = rng.choice((_EDGES, _EDGES, (WORD - 1,), (0,))), rng.choice((0, 0.7, 0.9, 1))
        words = (
            rng.choice(edges) if rng.random() < share else rng.getrandbits(64) for _ in range(count)
        )
        return sum(word << 64 * i for i, word in enumerate(words))

    def below(self, bound):
        """Return such a number, or one that far below the bound, or one at either end."""
        count, top = -(-bound.bit_length() // 64), bound - 1
        low = WORD ** self.rng.randrange(count)
        return (
            self.one_of(
                lambda: self.words(count) % 2 ** top.bit_length(),
                lambda: self.rng.randrange(bound) // low * low + self.words(count) % low,
                lambda: max(0, top // low - 1) * low + self.words(count) % low,
                lambda: top - self.words(count) % low,
                lambda: self.rng.choice((0, 1, top, top, top - 1, top // 2)),
            )
            % bound
        )

    def element(self):
        return self.below(self.p)

    def inverse(self, a):
        return pow(a, -1, self.p) if gcd(a, self.p) == 1 else 1

    def terms(self, bound, sign):
        """Return a and b, where a + sign * b is often at an edge."""
        a = self.below(bound)
        return a, self.one_of(
            lambda: self.below(bound), lambda: sign * (self.below(bound) - a)
        ) % bound

    def factors(self):
        p, b = self.p, self.element() or 1
        rows = b % WORD ** self.rng.randint(1, self.n) or b
        a = self.one_of(
            self.element,
            lambda: b,
            # The sum of the first rows, the result, or Montgomery's quotient is at an edge.
            lambda: self.below(p * rows) // rows + self.rng.randrange(2),
            lambda: self.element() * self.scale * self.inverse(b),
            lambda: -self.words(self.n) * p * pow(b, -1, self.r) % self.r if b % 2 else 0,
        )
        return self.rng.sample((a % p, b), 2)

    def two_products(self):
        (a, b), (c, d) = self.factors(), self.factors()
        if self.rng.randrange(2):
            c = (self.element() * self.scale - a * b) * self.inverse(d) % self.p
        return a, b, c, d

    def root(self):
        near = isqrt(self.below(self.p**2)) + self.rng.randrange(2)
        a = self.one_of(self.element, lambda: near % self.p)
        if self.n <= 4 and self.p % 4 == 3 and self.rng.randrange(2):
            a = pow(self.element() * self.scale, (self.p + 1) // 4, self.p)
        return (a,)

    def unreduced(self, bound):
        """Return a number below the bound. What a reduction makes of it is often at an edge."""
        p, t = self.p, self.below(bound)
        step = WORD ** self.rng.randint(1, self.n)
        solved = self.one_of(
            lambda: t,
            lambda: t - (t - self.element() * self.scale) % p,
            lambda: t - (t - self.rng.choice((0, 1, -1)) * self.scale) % p,
            lambda: t - (t + self.words(self.n) * p) % self.r,
            # The low half as it is after some steps of Montgomery's reduction.
            lambda: t - t % self.r + self.element() * step % p,
            # The sum when the high half has been folded.
            lambda: t - (t % self.r + t // self.r * (self.r % p) - self.words(self.n)) % self.r,
        )
        return solved if 0 <= solved < bound else t

    def long(self):
        p, bound = self.p, self.small_limit * self.p
        return (self.one_of(lambda: self.below(bound), lambda: self.small() * p + self.element()),)

    def small(self):
        return self.below(self.small_limit)

    def multiple(self):
        k = self.small() or 1
        near = self.below(k * self.p) // k + self.rng.randrange(2)
        a = self.one_of(self.element, lambda: near, lambda: self.element() * self.inverse(k))
        return a % self.p, self.rng.choice((k, k, k, self.small()))

    def wide(self):
        t = self.unreduced(self.rng.choice((self.wide_limit, self.p**2)))
        # With the bias of `narrow` added, the high half has its words at their edges.
        biased = (
            t - (t - (self.words(self.n) - self.small_limit // 2 * self.p) * self.r) % self.r**2
        )
        return (self.rng.choice((t, -t, biased if abs(biased) < self.wide_limit else t)),)

    def wide_multiple(self):
        k, bound = self.small() or 1, WORD ** (2 * self.n + 1)
        return self.rng.choice((self.below(bound), -(-self.below(bound) // k))), k


class Spec(NamedTuple):
    lengths: str
    """Of r and each operand: single, long by a word, double, wide, or an integer k."""
    operands: Callable
    value: Callable
    """An exact result is taken modulo the size of r, and a single one modulo p."""


def _reduced(aim, t):
    return t * aim.unscale


SPECS = {
    "words_add": Spec("sss", lambda aim: aim.terms(aim.p, 1), lambda _, a, b: a + b),
    "words_sub": Spec("sss", lambda aim: aim.terms(aim.p, -1), lambda _, a, b: a - b),
    "words_scale": Spec("ssk", Aim.multiple, lambda _, a, k: k * a),
    "words_shorten": Spec("sl", Aim.long, lambda _, a: a),
    "words_mul": Spec("sss", Aim.factors, lambda aim, a, b: _reduced(aim, a * b)),
    "words_sqr": Spec("ss", Aim.root, lambda aim, a: _reduced(aim, a * a)),
    "words_mul_add": Spec(
        "sssss", Aim.two_products, lambda aim, a, b, c, d: _reduced(aim, a * b + c * d)
    ),
    "words_product": Spec("dss", Aim.factors, lambda _, a, b: a * b),
    "words_square": Spec("ds", Aim.root, lambda _, a: a * a),
    "words_reduce": Spec("sd", lambda aim: (aim.unreduced(aim.p**2),), _reduced),
    "words_narrow": Spec("sw", Aim.wide, _reduced),
    "wide_words_add": Spec("www", lambda aim: aim.terms(aim.r**2 * WORD, 1), lambda _, a, b: a + b),
    "wide_words_sub": Spec(
        "www", lambda aim: aim.terms(aim.r**2 * WORD, -1), lambda _, a, b: a - b
    ),
    "wide_words_scale": Spec("wwk", Aim.wide_multiple, lambda _, a, k: k * a),
}


class Case(NamedTuple):
    arguments: tuple
    """Those of `Routines.call`."""
    expected: int


def word_bounds(aim, name):
    """Return the largest top word of each operand that is an element or a product of two, and k."""
    bounds, top = {}, aim.n - 1
    for parameter, kind in zip("abcd", SPECS[name].lengths[1:], strict=False):
        if kind == "s":
            bounds[f"{8 * top}(%[{parameter}])"] = aim.p // WORD**top
        elif kind == "d":
            bounds[f"{16 * top + 8}(%[{parameter}])"] = aim.p**2 // WORD ** (2 * top + 1)
        elif kind == "k":
            bounds["%[k]"] = aim.small_limit
    return bounds


def draw(aim, name):
    """Return a case of one routine. Its result may alias any operand of its own length."""
    spec, n = SPECS[name], aim.n
    lengths = [{"s": n, "l": n + 1, "d": 2 * n, "w": 2 * n + 1, "k": 0}[c] for c in spec.lengths]
    operands = spec.operands(aim)
    aliases = [i for i, kind in enumerate(spec.lengths[1:]) if kind == spec.lengths[0]]
    modulus = aim.p if spec.lengths[0] == "s" else WORD ** lengths[0]
    arguments = name, lengths, operands, aim.rng.choice([None, *aliases])
    return Case(arguments, spec.value(aim, *operands) % modulus)
