"""Prime fields and their extensions. Every method takes and returns reduced elements."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from ...._base.cached import cached_property
from ...._params.integers import byte_length, is_residue, least_non_residue, two_adicity
from ...._params.record import Vector
from ...._params.tower import FrobeniusMap, Level, Tower
from .elements import Cubic, E, Element, GeneralCubic, Quadratic
from .flat import Fp2, Fp4

X = TypeVar("X", Quadratic, Cubic)
"""The elements of an extension."""


class Field(ABC, Generic[E]):
    """What is the same at every level. Implements `FieldOpsOf`."""

    def __init__(self, p: int, degree: int) -> None:
        self.p, self.degree = p, degree
        self.zero = self.from_ints([0] * degree)
        self.one = self.from_ints([1] + [0] * (degree - 1))

    @abstractmethod
    def from_ints(self, vector: Sequence[int]) -> E: ...
    @abstractmethod
    def to_ints(self, a: E) -> Vector: ...
    @abstractmethod
    def inverse(self, a: E) -> E: ...
    @abstractmethod
    def is_square(self, a: E) -> bool: ...
    @abstractmethod
    def frobenius(self, a: E) -> E: ...

    @abstractmethod
    def root(self, a: E) -> E:
        """Return either square root of a square."""

    def apply(self, constants: FrobeniusMap, a: E) -> E:
        """Apply the Frobenius map, or a multiple of it by a power of w."""
        return self.from_ints(self._transformed(constants, self.to_ints(a)))

    def _transformed(self, constants: FrobeniusMap, vector: Vector) -> list[int]:
        image = [0] * self.degree
        for source, target, (factor,) in constants:
            image[target] += vector[source] * factor
        return [c % self.p for c in image]

    def _split(self, data: bytes) -> list[int]:
        size = len(data) // self.degree
        return [int.from_bytes(data[i : i + size]) for i in range(len(data) - size, -1, -size)]

    def decode(self, data: bytes) -> E | None:
        vector = self._split(data)
        return self.from_ints(vector) if max(vector) < self.p else None

    def reduce(self, data: bytes) -> E:
        return self.from_ints(self._split(data)) % self.p

    def encode(self, a: E) -> bytes:
        size = byte_length(self.p)
        return b"".join(c.to_bytes(size) for c in reversed(self.to_ints(a)))

    def equal(self, a: E, b: E) -> bool:
        return not a - b

    def add(self, a: E, b: E) -> E:
        return (a + b) % self.p

    def sub(self, a: E, b: E) -> E:
        return (a - b) % self.p

    def neg(self, a: E) -> E:
        return -a % self.p

    def mul(self, a: E, b: E) -> E:
        return a * b % self.p

    def div(self, a: E, b: E) -> E:
        """Return a/b, or 0 if b is 0. Neither has to be reduced."""
        return a * self.inverse(b % self.p) % self.p

    def sign(self, a: E) -> int:
        return next((c & 1 for c in self.to_ints(a) if c), 0)

    def pow_vartime(self, a: E, exponent: int) -> E:
        result = a if exponent else self.one
        for bit in f"{exponent:b}"[1:]:
            result = result * result % self.p
            if bit == "1":
                result = result * a % self.p
        return result

    def sqrt(self, a: E) -> E | None:
        if not self.is_square(a):
            return None
        root = self.root(a)
        return self.neg(root) if self.sign(root) else root

    def sqrt_of_square(self, a: E) -> E:
        """Return `sqrt` of an element that is known to be a square."""
        root = self.sqrt(a)
        assert root is not None
        return root


class PrimeField(Field[int]):
    def __init__(self, p: int) -> None:
        super().__init__(p, 1)

    def from_ints(self, vector: Sequence[int]) -> int:
        return vector[0]

    def to_ints(self, a: int) -> Vector:
        return (a,)

    def inverse(self, a: int) -> int:
        return pow(a, -1, self.p) if a else 0

    def pow_vartime(self, a: int, exponent: int) -> int:
        return pow(a, exponent, self.p)

    def is_square(self, a: int) -> bool:
        return is_residue(a, self.p)

    def frobenius(self, a: int) -> int:
        return a

    @cached_property
    def _root_of_unity(self) -> int:
        """An element whose order is the largest power of 2 that divides p - 1."""
        return pow(least_non_residue(self.p), self.p >> two_adicity(self.p - 1), self.p)

    def root(self, a: int) -> int:
        """Tonelli and Shanks. Throughout, root^2 = a * error, and the order of error falls."""
        p, adicity = self.p, two_adicity(self.p - 1)
        power = pow(a, p >> (adicity + 1), p)
        root = a * power % p
        error = root * power % p
        unity = self._root_of_unity if adicity > 1 else p - 1
        for squarings in reversed(range(adicity - 1)):
            if pow(error, 1 << squarings, p) != 1:
                root, error = root * unity % p, error * unity * unity % p
            unity = unity * unity % p
        return root


class Extension(Field[X]):
    """What quadratic and cubic extensions share: both go through the norm to the level below."""

    def __init__(self, base: Field[Any], level: Level, tower: Tower, make: Callable[..., X]):
        # Which level is below is known only at run time, so its elements are just `Element`.
        self.base: Field[Element] = base
        self.make: Callable[..., X] = make
        self._tower = tower
        super().__init__(base.p, level.degree)

    @abstractmethod
    def adjugate(self, a: X) -> X:
        """Return the product of the conjugates of a, other than a."""

    @abstractmethod
    def norm(self, a: X) -> Element:
        """Return a times its adjugate, as an element of the level below."""

    def from_ints(self, vector: Sequence[int]) -> X:
        step = self.base.degree
        parts = (vector[i : i + step] for i in range(0, self.degree, step))
        return self.make(*map(self.base.from_ints, parts))

    def to_ints(self, a: X) -> Vector:
        return tuple(c for part in a.parts() for c in self.base.to_ints(part))

    def inverse(self, a: X) -> X:
        return self.adjugate(a) * self.base.inverse(self.norm(a)) % self.p

    def is_square(self, a: X) -> bool:
        return self.base.is_square(self.norm(a))

    @cached_property
    def lowest(self) -> "Extension[Any]":
        """The first step of the tower."""
        return self.base.lowest if isinstance(self.base, Extension) else self

    @cached_property
    def _frobenius(self) -> FrobeniusMap:
        return self._tower.frobenius(self.degree)

    def _transformed(self, constants: FrobeniusMap, vector: Vector) -> list[int]:
        if self.lowest.degree != 2:
            return super()._transformed(constants, vector)
        fp2, image = self.lowest.make, [0] * self.degree
        for i, j, factor in constants:  # In these towers no two terms share a target.
            product = fp2(vector[2 * i], -vector[2 * i + 1]) * fp2(*factor) % self.p
            image[2 * j : 2 * j + 2] = product.parts()
        return image

    def frobenius(self, a: X, times: int = 1) -> X:
        for _ in range(times):
            a = self.apply(self._frobenius, a)
        return a


def _multiplier(level: Level) -> Callable[[Any], Element]:
    """Return multiplication by the level's non-residue u + v * g, the usual cases made cheap.

    It takes an element of the level below, which is a `Quadratic` unless u or v is 0.
    """
    u, v = level.u, level.v
    if v == 0:
        return operator.neg if u == -1 else lambda a: a * u
    if (u, v) == (0, 1):
        # Not operator.methodcaller: Pyodide's garbage collector crashes when it frees one.
        return lambda a: a.times_generator()
    return lambda a: a * u + a.times_generator() * v


class QuadraticField(Extension[Quadratic]):
    def __init__(self, base: Field[Any], level: Level, tower: Tower) -> None:
        multiply = _multiplier(level)
        kind, constants = self._kind(base, level)
        members = {"__slots__": (), "times_non_residue": staticmethod(multiply), **constants}
        super().__init__(base, level, tower, type(f"Fp{level.degree}", (kind,), members))
        self._non_residue = multiply(base.one) % base.p

    @staticmethod
    def _kind(base: Field[Any], level: Level) -> tuple[type[Quadratic], dict[str, object]]:
        """Return the class that a level's elements derive from, and the constants that it needs."""
        if level.degree == 2:
            return Fp2, {"beta": level.u}
        if level.degree == 4:
            fp2 = type(base.one)
            return Fp4, {"fp2": fp2, "beta": fp2.beta, "xi": (level.u, level.v)}
        return Quadratic, {}

    def adjugate(self, a: Quadratic) -> Quadratic:
        return a.conjugate()

    def norm(self, a: Quadratic) -> Element:
        return (a.c0 * a.c0 - type(a).times_non_residue(a.c1 * a.c1)) % self.p

    def root(self, a: Quadratic) -> Quadratic:
        """The complex method (Adj and Rodriguez-Henriquez, ePrint 2012/685, algorithm 8).

        For a root x0 + x1 * g, the values (a0 +- sqrt(norm)) / 2 are x0^2 and x1^2 * g^2, of which
        only the first is a square. Either one gives a coordinate, and a1 = 2 * x0 * x1 the other.
        """
        base, p = self.base, self.p
        half = (a.c0 + base.root(self.norm(a))) * ((p + 1) // 2) % p if a.c1 else a.c0
        is_first = base.is_square(half)
        known = base.root(half if is_first else half * base.inverse(self._non_residue) % p)
        other = a.c1 * base.inverse(base.add(known, known)) % p
        return self.make(known, other) if is_first else self.make(other, known)


class CubicField(Extension[Cubic]):
    def __init__(self, base: Field[Any], level: Level, tower: Tower) -> None:
        members = {"__slots__": (), **self._members(base.p, level)}
        kind = Cubic if level.is_binomial else GeneralCubic
        super().__init__(base, level, tower, type(f"Fp{level.degree}", (kind,), members))

    @staticmethod
    def _members(p: int, level: Level) -> dict[str, object]:
        if level.is_binomial:
            return {"times_non_residue": staticmethod(_multiplier(level))}
        return {"relation": tuple(c for (c,) in level.relation), "p": p}

    def adjugate(self, a: Cubic) -> Cubic:
        (a0, a1, a2), shifted = a.parts(), type(a).times_non_residue
        c0 = a0 * a0 - shifted(a1 * a2)
        return self.make(c0, shifted(a2 * a2) - a0 * a1, a1 * a1 - a0 * a2) % self.p

    def _norm(self, a: Cubic, adjugate: Cubic) -> Element:
        cross = type(a).times_non_residue(a.c1 * adjugate.c2 + a.c2 * adjugate.c1)
        norm: Element = (a.c0 * adjugate.c0 + cross) % self.p
        return norm

    def norm(self, a: Cubic) -> Element:
        return self._norm(a, self.adjugate(a))

    def inverse(self, a: Cubic) -> Cubic:
        adjugate = self.adjugate(a)
        return adjugate * self.base.inverse(self._norm(a, adjugate)) % self.p

    def root(self, a: Cubic) -> Cubic:
        """With q the size of the level below, a * norm(a) is the square of a^(1 + q(q + 1)/2).

        And (q + 1)/2 = 1 + (1 + p + ... + q/p)(p - 1)/2.
        """
        base, product, power = self.base, a, self.pow_vartime(a, (self.p - 1) // 2)
        for _ in range(base.degree):
            product, power = self.mul(product, power), self.frobenius(power)
        scaled_root = a * self.frobenius(product, base.degree)
        return scaled_root * base.inverse(base.root(self.norm(a))) % self.p


class GeneralCubicField(CubicField):
    """Fp3 modulo any irreducible cubic."""

    def adjugate(self, a: Cubic) -> Cubic:
        """The product of the other two conjugates, by definition."""
        conjugate = self.frobenius(a)
        return self.mul(conjugate, self.frobenius(conjugate))

    def _norm(self, a: Cubic, adjugate: Cubic) -> Element:
        norm: Element = self.mul(a, adjugate).c0
        return norm


def extensions(base: PrimeField, tower: Tower) -> dict[int, Extension[Any]]:
    """Return the levels above Fp, by degree."""
    fields: dict[int, Extension[Any]] = {}
    below: Field[Any] = base
    for level in tower.levels:
        cubic = CubicField if level.is_binomial else GeneralCubicField
        kind = QuadraticField if level.arity == 2 else cubic
        below = fields[level.degree] = kind(below, level, tower)
    return fields
