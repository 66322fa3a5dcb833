"""GT, as a subgroup of the cyclotomic subgroup: the elements of order dividing q^2 - q + 1.

Here q = p^(k/6). For k = 2 the order divides p + 1 instead. In either subgroup the inverse is the
conjugate, and squaring is cheap.
"""

from typing import Any

from ...._params.groups import GroupParams
from ...._params.programs import program
from ..curves.elements import Cubic, Quadratic
from ..curves.fields import Extension, X
from ..curves.flat import Fp4
from ..curves.group import Group


class Target(Group[X]):
    """Written additively, so that it shares the scalar multiplications of the curves."""

    def __init__(self, field: Extension[X], params: GroupParams) -> None:
        super().__init__(params)
        self.field: Extension[X] = field
        self.p = field.p

    def identity(self) -> X:
        return self.field.one

    def equal(self, a: X, b: X) -> bool:
        return self.field.equal(a, b)

    def neg(self, a: X) -> X:
        return a.conjugate() % self.p

    def add(self, a: X, b: X) -> X:
        return a * b % self.p

    def endomorphism(self, a: X) -> X:
        return self.field.frobenius(a)

    def in_subgroup(self, a: X) -> bool:
        """Accept any field element: a^(q^2) * a = a^q comes first (Scott, ePrint 2021/1130)."""
        field, d = self.field, self.field.degree // 6
        if d:
            image = field.frobenius(a, d)
            cyclotomic = bool(a) and field.equal(self.add(field.frobenius(image, d), a), image)
        else:
            cyclotomic = field.equal(self.add(a, self.neg(a)), field.one)
        return cyclotomic and self.equal(self.evaluate(self._group.membership, a), field.one)


class Unitary(Target[Quadratic]):
    """GT under a quadratic top step."""

    def double(self, a: Quadratic) -> Quadratic:
        """The norm c0^2 - c1^2 * w^2 is 1, so the square is 2 * c0^2 - 1 + 2 * c0 * c1 * w."""
        square, cross = a.c0 * a.c0, a.c0 * a.c1
        return type(a)(square + square - self.field.base.one, cross + cross) % self.p


class Cyclotomic(Target[Cubic]):
    """GT under a cubic top step."""

    def double(self, a: Cubic) -> Cubic:
        """Granger and Scott, ePrint 2009/565, section 3.2."""
        p, a0, a1, a2 = self.p, a.c0, a.c1, a.c2

        def combine(square: Quadratic, linear: Quadratic, sign: int) -> Quadratic:
            """Return 3 * square + sign * conjugate(linear)."""
            c0, c1 = square.c0 * 3 + linear.c0 * sign, square.c1 * 3 - linear.c1 * sign
            return type(square)(c0 % p, c1 % p)

        return type(a)(
            combine(a0 * a0, a0, -2),
            combine((a2 * a2).times_generator(), a1, 2),
            combine(a1 * a1, a2, -2),
        )

    def trace_pow(self, trace: Quadratic, k: int) -> Quadratic:
        """Return c[k], where c[n] is the trace of g^n and c[1] is given.

        Lenstra and Verheul, "The XTR public key system", corollary 2.3.5. The ladder holds
        c[n - 1], c[n] and c[n + 1] for an odd n, which each bit takes to 2n - 1 or 2n + 1.
        """
        p = self.p

        def double(c: Quadratic) -> Quadratic:
            return (c * c - 2 * c.conjugate()) % p

        low, middle, high = 3 * self.field.one.c0 % p, trace, double(trace)
        for bit in f"{k >> 1:b}":
            near, far, c = (high, low, trace) if bit == "1" else (low, high, trace.conjugate())
            odd = (near * middle - c * middle.conjugate() + far.conjugate()) % p
            low, high = (middle, near) if bit == "1" else (near, middle)
            low, middle, high = double(low), odd, double(high)
        return middle if k & 1 else low


class FlatCyclotomic(Cyclotomic):
    """GT in a cubic extension of Fp4, where squarings are a third of a pairing's time."""

    def double(self, a: Cubic) -> Cubic:
        """The formula of `Cyclotomic.double`, on the twelve coefficients."""
        p = self.p
        a0: Fp4 = a.c0
        a1: Fp4 = a.c1
        a2: Fp4 = a.c2
        r0, r1, r2, r3 = a0.square_ints()
        s0, s1, s2, s3 = a1.square_ints()
        t2, t3, t0, t1 = a2.square_ints()  # Times the generator, its halves change places.
        t0, t1 = a2.times_xi(t0, t1)
        return type(a)(
            a0.new(
                (3 * r0 - 2 * a0.x0) % p,
                (3 * r1 - 2 * a0.x1) % p,
                (3 * r2 + 2 * a0.x2) % p,
                (3 * r3 + 2 * a0.x3) % p,
            ),
            a1.new(
                (3 * t0 + 2 * a1.x0) % p,
                (3 * t1 + 2 * a1.x1) % p,
                (3 * t2 - 2 * a1.x2) % p,
                (3 * t3 - 2 * a1.x3) % p,
            ),
            a2.new(
                (3 * s0 - 2 * a2.x0) % p,
                (3 * s1 - 2 * a2.x1) % p,
                (3 * s2 + 2 * a2.x2) % p,
                (3 * s3 + 2 * a2.x3) % p,
            ),
        )


class SeedPowers:
    """Raises a value of the cyclotomic subgroup to a power of the seed."""

    def __init__(self, gt: Target[Any], seed: int) -> None:
        self._gt: Target[Cubic] = gt
        self._program = program((seed,))

    def __call__(self, g: Cubic, times: int = 1) -> Cubic:
        for _ in range(times):
            g = self._gt.evaluate(self._program, g)
        return g


def target(field: Extension[Any], params: GroupParams) -> Target[Any]:
    """Return GT, with the squaring that suits the top of its tower."""
    if isinstance(field.one, Quadratic):
        return Unitary(field, params)
    kind = FlatCyclotomic if isinstance(field.base.one, Fp4) else Cyclotomic
    return kind(field, params)
