"""What every family of pairing-friendly curves supplies."""

from collections.abc import Callable, Sequence
from math import isqrt, prod
from typing import NamedTuple

from ..._base.errors import InvalidParameter
from ..integers import signed_digits
from ..programs import Polynomial, Program

DOUBLE = 0
"""The Miller step that doubles. Any other step n adds sign(n) * psi^(|n| - 1)(Q)."""


class Distortion(NamedTuple):
    """The map (x, y) -> (x * self.x, y * self.y) into the curve over Fp2, where i^2 = -1."""

    x: tuple[int, int]
    y: tuple[int, int]

    @property
    def needs_verticals(self) -> bool:
        """Vertical lines count, as x leaves Fp and the final power no longer removes them."""
        return self.x[1] != 0


class Member(NamedTuple):
    """What its family says about a curve, whatever its tower and generators are."""

    k: int
    """The embedding degree."""
    p: int
    """The size of the field of G1: a prime, or in the eta-T family 2^m."""
    order: int
    cofactor: int
    twist: int
    """The degree of the twist that holds G2: 6, 2, or 1 where G2 is G1."""
    miller_start: int
    """The Miller loop starts from the point that this step would add."""
    miller_steps: tuple[int, ...]
    hard_part: Program | str
    """The rest of the final power, once a value's order divides the cyclotomic polynomial.

    It is a polynomial in Frobenius, or the name of the family's own chain in each backend.
    """
    loops_on_g1: bool = False
    """The Miller loop runs on the first argument, and its lines are evaluated at the second."""
    power: int = 1
    """The final exponent is this multiple of (p^k - 1)/order."""
    distortion: Distortion | None = None
    """That of a symmetric pairing over a prime field."""
    g1_clearing: Polynomial = ()
    g2_clearing: Polynomial = ()
    """Each takes any point into the subgroup. None given means the cofactor."""
    lattice: tuple[Polynomial, ...] = ()
    """Short, independent polynomials that vanish at p modulo the order. None if p is -1."""
    has_traces: bool = False
    """The top step is cubic, so XTR's traces apply."""
    usual_power: int = 1
    """The power of our pairing that arkworks, mcl and noble compute."""
    py_ecc_power: int = 1
    """The power of the exact pairing that py_ecc computes."""
    named_powers: tuple[tuple[str, int], ...] = ()
    """Powers by which libraries differ in this family alone, each after its formula in the seed."""

    @property
    def is_symmetric(self) -> bool:
        """The pairing is of type 1: G2 is G1. Every other is of type 3."""
        return self.twist == 1

    @property
    def g2_degree(self) -> int:
        """The degree over Fp of the field that G2 is defined over."""
        return 1 if self.is_symmetric else self.k // self.twist

    @property
    def trace(self) -> int:
        return self.p + 1 - self.cofactor * self.order

    @property
    def cyclotomic_order(self) -> int:
        """The k-th cyclotomic polynomial at p. Here k is 2, 4, or a product of 6 with 2s and 3s."""
        q: int = self.p ** (self.k // 6)
        return self.p ** (self.k // 2) + 1 if self.k < 6 else q * q - q + 1

    @property
    def twist_cofactor(self) -> int:
        """The cofactor of the curve that holds G2 (Hess, Smart, Vercauteren, ePrint 2006/110)."""
        if self.is_symmetric:
            return self.cofactor
        q, before, t = self.p, 2, self.trace
        for _ in range(self.g2_degree - 1):
            q, before, t = q * self.p, t, self.trace * t - self.p * before
        if self.twist == 2:
            return (q + 1 + t) // self.order
        f = isqrt((4 * q - t * t) // 3)
        sizes = (q + 1 - (t + 3 * f) // 2, q + 1 - (t - 3 * f) // 2)
        return next(size for size in sizes if size % self.order == 0) // self.order


class Numbers(NamedTuple):
    """What a family may need of a curve's record."""

    p: int
    a: int
    b: int
    order: int
    cofactor: int
    seed: int | None


class _Shape:
    def __init__(self, steps: tuple[int, ...], version: int) -> None:
        self.steps = steps
        """The degree of each step of the tower, from Fp up."""
        self.version = version
        """Of its curves' stored records."""
        self.k = prod(steps)
        """The embedding degree."""


class Family(_Shape):
    """A family whose curves take a search to find, so that only a whole record gives one."""

    def __init__(
        self, steps: tuple[int, ...], version: int, member: Callable[[Numbers], Member]
    ) -> None:
        super().__init__(steps, version)
        self.member = member


class SeededFamily(_Shape):
    """A family, as functions of its seed. None of them says that p and the order are prime."""

    def __init__(
        self,
        steps: tuple[int, ...],
        version: int,
        sizes: Callable[[int], tuple[int, int]],
        evaluate: Callable[[int], Member],
        residue: int = 0,
        modulus: int = 1,
    ) -> None:
        super().__init__(steps, version)
        self.sizes = sizes
        """Gives p and the order, quickly and for any seed."""
        self.evaluate = evaluate
        self.residue, self.modulus = residue, modulus
        """Only seeds in this residue class give integers."""

    def takes(self, seed: int) -> bool:
        return seed != 0 and seed % self.modulus == self.residue

    def at(self, seed: int) -> Member:
        if seed == 0:
            raise InvalidParameter("the seed must not be 0")
        if not self.takes(seed):
            raise InvalidParameter(
                f"in this family the seed must be {self.residue} modulo {self.modulus}"
            )
        return self.evaluate(seed)

    def member(self, numbers: Numbers) -> Member:
        if numbers.seed is None:
            raise InvalidParameter("missing seed")
        found = self.at(numbers.seed)
        given = numbers.a, numbers.p, numbers.order, numbers.cofactor
        if given != (0, found.p, found.order, found.cofactor):
            raise InvalidParameter("the curve is not the member of its family that the seed gives")
        return found


def value_at(polynomial: Sequence[int], x: int) -> int:
    """Evaluate a polynomial whose constant term is first."""
    return sum(coefficient * x**i for i, coefficient in enumerate(polynomial))


def miller_loop(
    *counts: int, digits: Callable[[int], Sequence[int]] = signed_digits
) -> tuple[int, tuple[int, ...]]:
    """Return the start and the steps that reach [counts[0]]Q + [counts[1]]psi(Q) + ...

    A negative digit adds -Q. That changes the Miller value by vertical lines only, which the final
    exponentiation removes.
    """
    columns = [digits(count)[::-1] for count in counts]
    steps = []
    for bit in reversed(range(max(map(len, columns)))):
        steps.append(DOUBLE)
        steps += [c[bit] * (i + 1) for i, c in enumerate(columns) if bit < len(c) and c[bit]]
    return steps[1], tuple(steps[2:])


def closed_loop(
    *counts: int, digits: Callable[[int], Sequence[int]] = signed_digits
) -> tuple[int, tuple[int, ...]]:
    """Return a `miller_loop` that reaches the identity, less its last step: a vertical line."""
    start, steps = miller_loop(*counts, digits=digits)
    return start, steps[:-1]
