"""What the arithmetic of G1, G2 and GT needs beyond a curve's record.

Splits, subgroup tests and endomorphisms are worked out when they are first read. The reference and
the generator read them; the C holds its own, so its users never wait for the search.
"""

from __future__ import annotations

from functools import cache
from math import gcd, isqrt
from typing import TYPE_CHECKING

from .._base.cached import cached_property
from . import catalog
from .integers import is_residue, plane_basis
from .programs import Polynomial, Program, cost, program
from .record import CurveParams, PairingParams, Vector
from .tower import FrobeniusMap, Tower

if TYPE_CHECKING:
    from .families import Member
    from .glv import Split


class GroupParams:
    """A subgroup of prime order. One with an endomorphism gives its `_lattice` and `_norm`."""

    def __init__(self, order: int, cofactor: int, seed: int | None = None) -> None:
        self.order, self.cofactor, self._seed = order, cofactor, seed or 0

    def _lattice(self) -> tuple[Polynomial, ...]:
        """Return short, independent polynomials in the endomorphism that kill the subgroup."""
        return ()

    def _norm(self, polynomial: Polynomial) -> int:
        """Return an integer that kills whatever the polynomial kills."""
        raise NotImplementedError

    @cached_property
    def split(self) -> Split | None:
        from .glv import split_along  # noqa: PLC0415 (fractions is slow to import)

        return split_along(basis) if (basis := self._lattice()) else None

    @cached_property
    def membership(self) -> Program:
        """The cheapest sound test: it maps the subgroup, and nothing else, to the identity.

        A row of the lattice kills nothing else if its norm is prime to the cofactor (Dai, Lin, Zhao
        and Zhou, ePrint 2022/348). The order itself is always sound.
        """
        sound = [row for row in self._lattice() if gcd(self._norm(row), self.cofactor) == 1]
        return min((program(row, self._seed) for row in [*sound, (self.order,)]), key=cost)


class PointParams(GroupParams):
    """A group of points. Made directly, it has no endomorphism and belongs to no record."""

    label = "G1"
    curve: CurveParams | None = None
    """None if it belongs to no valid record, when nothing can be hashed to it."""

    def __init__(
        self,
        order: int,
        cofactor: int,
        form: str,
        a: Vector,
        b: Vector,
        generator: tuple[Vector, Vector],
        seed: int | None = None,
    ) -> None:
        super().__init__(order, cofactor, seed)
        self.form, self.a, self.b, self.generator = form, a, b, generator

    @property
    def degree(self) -> int:
        """The degree of the coordinate field over Fp."""
        return len(self.a)

    @property
    def is_incomplete(self) -> bool:
        """Whether this is an Edwards curve with points at infinity, which have order 2."""
        return self.form == "edwards" and not (self.curve and is_residue(self.a[0], self.curve.p))

    @cached_property
    def clearing(self) -> Program:
        """Takes any point into the subgroup."""
        return program((self.cofactor,))

    @cached_property
    def cube_root(self) -> int | None:
        """The endomorphism over Fp multiplies x by this."""
        return None

    @cached_property
    def psi(self) -> tuple[FrobeniusMap, FrobeniusMap] | None:
        """The endomorphism on a twist."""
        return None

    def on(self, form: str, a: Vector, b: Vector) -> PointParams:
        """Return a group of the same size on another curve, with no endomorphism or record."""
        return PointParams(self.order, self.cofactor, form, a, b, self.generator)


class _OnCurve(PointParams):
    """G1, whose endomorphism is of order 3 if it has one."""

    curve: CurveParams

    def __init__(self, curve: CurveParams) -> None:
        (x, y), seed = curve.generator, curve.pairing.seed if curve.pairing else None
        a, b = (curve.a,), (curve.b,)
        super().__init__(curve.order, curve.cofactor, curve.form, a, b, ((x,), (y,)), seed)
        self.curve = curve

    def _lattice(self) -> tuple[Polynomial, ...]:
        return plane_basis(self.order, roots[1]) if (roots := _cube_roots(self.curve)) else ()

    def _norm(self, polynomial: Polynomial) -> int:
        return _quadratic_norm(polynomial, -1, 1)

    @cached_property
    def clearing(self) -> Program:
        family = self.curve.member
        usual = (family and family.g1_clearing) or (self.cofactor,)
        return program(_clearing(self.curve, self.label, usual))

    @cached_property
    def cube_root(self) -> int | None:
        return roots[0] if (roots := _cube_roots(self.curve)) else None


class _OnKoblitz(_OnCurve):
    """G1 of a binary curve whose a and b are in GF(2). Its endomorphism is Frobenius."""

    def _lattice(self) -> tuple[Polynomial, ...]:
        from .koblitz import eigenvalue  # noqa: PLC0415 (no other curve needs it)

        curve = self.curve
        return plane_basis(self.order, eigenvalue(2 * curve.a - 1, curve.field_bits, self.order))

    def _norm(self, polynomial: Polynomial) -> int:
        return _quadratic_norm(polynomial, 2 * self.curve.a - 1, 2)


class _OnTwist(PointParams):
    """G2, whose endomorphism is Frobenius, carried to the twist."""

    label = "G2"
    curve: CurveParams

    def __init__(
        self, curve: CurveParams, pairing: PairingParams, family: Member, tower: Tower
    ) -> None:
        assert pairing.generator
        a, b = tower.twisted(curve.a, curve.b, family.g2_degree)
        cofactor = family.twist_cofactor
        super().__init__(
            curve.order, cofactor, "weierstrass", a, b, pairing.generator, pairing.seed
        )
        self.curve, self._family, self._tower = curve, family, tower

    def _lattice(self) -> tuple[Polynomial, ...]:
        return self._family.lattice

    def _norm(self, polynomial: Polynomial) -> int:
        if self.degree == 1:  # On a sextic twist over Fp, psi is an automorphism of order 6.
            return _quadratic_norm(polynomial, 1, 1)
        return _quadratic_norm(polynomial, self._family.trace, self.curve.p)

    @cached_property
    def clearing(self) -> Program:
        usual = self._family.g2_clearing or (self.cofactor,)
        return program(_clearing(self.curve, self.label, usual), self._seed)

    @cached_property
    def psi(self) -> tuple[FrobeniusMap, FrobeniusMap] | None:
        return self._tower.psi(self.degree) if self._lattice() else None


class _InField(GroupParams):
    """GT, taken within the cyclotomic subgroup, where Frobenius is the power p."""

    def __init__(self, family: Member, seed: int | None) -> None:
        super().__init__(family.order, family.cyclotomic_order // family.order, seed)
        self._family = family

    def _lattice(self) -> tuple[Polynomial, ...]:
        return self._family.lattice

    def _norm(self, polynomial: Polynomial) -> int:
        return sum(c * self._family.p**i for i, c in enumerate(polynomial))


class PairingGroups:
    def __init__(self, curve: CurveParams, params: PairingParams, family: Member) -> None:
        self.params, self.family, self._curve = params, family, curve
        self.g2 = (
            g1_params(curve) if family.is_symmetric else _OnTwist(curve, params, family, self.tower)
        )
        """G1's own, if the pairing is symmetric."""
        self.gt: GroupParams = _InField(family, params.seed)

    @cached_property
    def tower(self) -> Tower:
        """The tower over a prime field. A binary curve has none."""
        return Tower(self._curve.p, self.params)

    @property
    def crossing(self) -> tuple[Vector, Vector]:
        """Under a quadratic top step, where the lines are evaluated: at (c * x, d * y * w).

        That is the image, on the curve that the loop runs on, of the other argument (x, y). It
        does not apply to a distortion map that needs verticals.
        """
        if distortion := self.family.distortion:
            return distortion.x[:1], distortion.y[1:]
        return self.tower.crossing(to_twist=not self.family.loops_on_g1)


def _quadratic_norm(polynomial: Polynomial, trace: int, degree: int) -> int:
    """Return the norm of a polynomial in an endomorphism e with e^2 = trace * e - degree."""
    a = b = 0
    for coefficient in reversed(polynomial):
        a, b = coefficient - b * degree, a + b * trace
    return a * a + a * b * trace + b * b * degree


def _cube_roots(curve: CurveParams) -> tuple[int, int] | None:
    """Return (c, eigenvalue) with (c * x, y) = [eigenvalue](x, y) on the subgroup, if a = 0.

    Frobenius is (t + y * sqrt(-3)) / 2, where 4p = t^2 + 3y^2. It acts as 0 on differentials and
    as 1 on rational points, which fixes matching square roots of -3 modulo p and the order.
    """
    if curve.form != "weierstrass" or curve.a != 0 or curve.p % 3 != 1 or curve.order % 3 != 1:
        return None
    p, order = curve.p, curve.order
    t = p + 1 - curve.cofactor * order
    y = isqrt((4 * p - t * t) // 3)
    return (-t - y) * pow(2 * y, -1, p) % p, (2 - t - y) * pow(2 * y, -1, order) % order


def _clearing(curve: CurveParams, label: str, usual: Polynomial) -> Polynomial:
    h_eff = catalog.facts(curve).h_eff.get(label)
    return (int(h_eff, 0),) if h_eff else usual


@cache
def g1_params(curve: CurveParams) -> PointParams:
    return _OnKoblitz(curve) if curve.is_koblitz else _OnCurve(curve)


@cache
def pairing_groups(curve: CurveParams) -> PairingGroups | None:
    if not curve.pairing or not curve.member:
        return None
    return PairingGroups(curve, curve.pairing, curve.member)
