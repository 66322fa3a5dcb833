"""The checks that a record passes before anything is computed on it."""

from itertools import islice, pairwise
from math import isqrt
from typing import Any

from .._backends.reference.curve import ReferenceCurve
from .._backends.reference.curves.elements import E
from .._backends.reference.curves.fields import PrimeField
from .._backends.reference.pairing.miller import Pairing
from .._base.errors import InvalidParameter
from .._params import catalog
from .._params.families import DOUBLE, FAMILIES, Member
from .._params.integers import is_residue
from .._params.primality import is_probable_prime
from .._params.record import (
    FORMS,
    MAX_BITS,
    MAX_NAME_LENGTH,
    CurveParams,
    PairingParams,
    Vector,
    name_key,
)
from .._params.tower import Tower, padded
from .plain import PlainCurve, twist_curve

_COUNTING_LIMIT = 2**16
_SAMPLES = 32


def require(condition: object, cause: str) -> None:
    if not condition:
        raise InvalidParameter(cause)


def check_name(name: str) -> None:
    require(
        name_key(name) and len(name) <= MAX_NAME_LENGTH and name.isprintable(),
        f"a curve's name must be 1 to {MAX_NAME_LENGTH} printable characters",
    )
    require(not catalog.is_reserved(name), f"{name!r} names a built-in curve")


def check_primes(p: int, order: int) -> None:
    require(p.bit_length() <= MAX_BITS, f"p has {p.bit_length()} bits; the limit is {MAX_BITS}")
    require(p >= 5 and is_probable_prime(p), "p is not a prime of at least 5")
    require(order >= 3 and is_probable_prime(order), "the order is not an odd prime")


def _check_generator(
    plain: PlainCurve[E], label: str, generator: tuple[Vector, Vector], order: int
) -> None:
    field = plain.field
    require(
        all(len(v) == field.degree and 0 <= min(v) <= max(v) < field.p for v in generator),
        f"each coordinate of the {label} must be {field.degree} coefficients below p",
    )
    x, y = map(field.from_ints, generator)
    require(field.equal(field.mul(y, y), plain.y_squared(x)), f"the {label} is not on the curve")
    point = plain.group.from_affine((x, y))
    require(not plain.is_identity(point), f"the {label} is the identity")
    require(plain.is_identity(plain.times(order, point)), f"the {label} does not have that order")


def _check_equation(curve: CurveParams) -> None:
    p, a, b = curve.p, curve.a, curve.b
    if curve.form == "weierstrass":
        require((4 * a**3 + 27 * b**2) % p, "the curve is singular: 4a^3 + 27b^2 = 0")
    elif curve.form == "montgomery":
        require(b * (a * a - 4) % p, "the curve is singular: b(a^2 - 4) = 0")
    else:
        require(a * (a - b), "the curve is singular: a(a - b) = 0")
        require(not is_residue(b, p), "an Edwards curve needs a non-square b")


def _check_cofactor(curve: CurveParams, plain: PlainCurve[int]) -> None:
    """The order divides the number of points. Prove that the quotient is the cofactor."""
    p, order, size = curve.p, curve.order, curve.cofactor * curve.order
    width = isqrt(4 * p)
    require(abs(p + 1 - size) <= width, "cofactor * order is outside Hasse's bounds for p")
    require(curve.cofactor % order, "the order divides the cofactor, so the subgroup is not unique")
    if abs(p + 1 - size) + width < order:
        return  # No other multiple of the order is within Hasse's bounds.
    if p < _COUNTING_LIMIT:
        at_infinity = 2 * (not is_residue(curve.a, p)) if curve.form == "edwards" else 1
        counted = at_infinity + sum(2 if y else 1 for _, y in plain.points())
        require(counted == size, f"the curve has {counted} points, not cofactor * order")
        return
    # If the claimed size kills every point and is still wrong, the group's exponent is at most
    # 4 * sqrt(p). The group is then Z/n x Z/mn with n | p - 1 and m <= 16; the order divides mn.
    require(order > 16 and (p - 1) % order, "the order is too small to verify the cofactor by")
    for coordinates in islice(plain.points(), _SAMPLES):
        image = plain.times(size, plain.group.from_affine(coordinates))
        require(plain.is_identity(image), "the curve does not have cofactor * order points")


def is_tower(p: int, pairing: PairingParams) -> bool:
    """Say whether every step is irreducible."""
    tower = Tower(p, pairing)
    return all(map(tower.is_irreducible, tower.levels))


def _check_steps(p: int, pairing: PairingParams, family: Member) -> None:
    """Check a listed tower: the lines and the twist rely on the form of its steps."""
    tower = Tower(p, pairing)
    first, *upper = tower.levels
    if family.is_symmetric:
        require(first.relation == ((-1,),), "tower: a distortion map needs the non-residue -1")
    require(
        first.is_binomial or (first.arity, family.twist) == (3, 2),
        "tower: step 1: in this family it must have a non-residue",
    )
    for number, (below, level) in enumerate(pairwise(tower.levels), 2):
        if family.twist == 6:
            wanted, form = tower.generator(below), "the generator of the level below"
        else:
            wanted, form = padded((level.u,), below.degree), "an element of Fp"
        require(
            level.relation == (wanted,), f"tower: step {number}: the non-residue must be {form}"
        )
    for number, level in enumerate([first, *upper], 1):
        require(tower.is_irreducible(level), f"tower: step {number} is not irreducible")


def _check_loop(family: Member) -> None:
    """Follow the multiples that the Miller loop reaches: its chords need distinct x."""
    p, order = family.p, family.order

    def added(step: int) -> int:
        return pow(p, abs(step) - 1, order) * (1 if step > 0 else -1)

    multiple = added(family.miller_start)
    for step in family.miller_steps:
        if step == DOUBLE:
            multiple = 2 * multiple % order
        else:
            require((multiple**2 - added(step) ** 2) % order, "the Miller loop is degenerate")
            multiple += added(step)


def _check_tower(curve: CurveParams, pairing: PairingParams, family: Member) -> None:
    if constants := pairing.constants:
        require(constants.sigma in (1, -1), "sigma must be 1 or -1")
        require(not is_residue(constants.beta, curve.p), "beta is a square")
        require(is_tower(curve.p, pairing), "xi is a square or a cube")
    else:
        _check_steps(curve.p, pairing, family)
        _check_loop(family)


def _check_embedding_degree(curve: CurveParams, k: int) -> None:
    degrees = (n for n in range(1, k + 1) if pow(curve.p, n, curve.order) == 1)
    require(next(degrees, None) == k, f"the embedding degree is not {k}, which its family has")


def _check_g2(curve: CurveParams, pairing: PairingParams, family: Member) -> PlainCurve[Any]:
    """Return the curve that holds G2.

    G1's cofactor is proved, and fixes the size of each twist. Only one has points of the order.
    """
    if family.is_symmetric:
        require(
            pairing.twist is None and pairing.generator is None,
            "G2 is G1 on this curve, so its pairing has no twist and no generator",
        )
        return PlainCurve(PrimeField(curve.p), curve.form, (curve.a,), (curve.b,))
    require(pairing.twist in ("D", "M"), "the twist must be D or M")
    require(family.twist_cofactor % curve.order, "the order divides the cofactor of G2")
    twist = twist_curve(curve.p, curve.a, curve.b, pairing, family.g2_degree)
    _check_generator(twist, "G2 generator", pairing.generator or ((), ()), curve.order)
    return twist


def _check_pairing(curve: CurveParams, pairing: PairingParams) -> None:
    require(curve.form == "weierstrass", "a curve with a pairing must have the Weierstrass form")
    if not pairing.constants:  # Else the seed decides it, and the family's message says more.
        _check_embedding_degree(curve, FAMILIES[pairing.family].k)
    family = curve.member
    assert family
    _check_tower(curve, pairing, family)
    twist = _check_g2(curve, pairing, family)

    # The shortcuts hold for large curves by theory. A tiny one could still meet a coincidence.
    reference = ReferenceCurve(curve)
    assert isinstance(reference.pairing, Pairing)
    g2, gt = reference.pairing.g2, reference.pairing.gt
    cause = "the pairing is degenerate" if pairing.seed is None else "the seed is degenerate"
    sample = map(twist.field.to_ints, next(twist.points()))
    q, other = (
        g2.from_affine([*map(g2.field.from_ints, v)]) for v in (g2.params.generator, sample)
    )
    require(g2.in_subgroup(g2.clear_cofactor(other)), cause)
    g1, plain = reference.g1, PlainCurve(PrimeField(curve.p), curve.form, (curve.a,), (curve.b,))
    require(g1.in_subgroup(g1.clear_cofactor(g1.from_affine(next(plain.points())))), cause)
    value = reference.pairing.miller([((*curve.generator, 1), q, None)], True)
    require(gt.in_subgroup(value) and not gt.equal(value, gt.identity()), cause)


def validate(curve: CurveParams) -> CurveParams:
    """Return the record if it defines what it claims to, or raise `InvalidParameter`."""
    require(curve.form in FORMS, f"form must be one of {', '.join(FORMS)}")
    check_primes(curve.p, curve.order)
    _check_equation(curve)
    plain = PlainCurve(PrimeField(curve.p), curve.form, (curve.a,), (curve.b,))
    x, y = curve.generator
    _check_generator(plain, "generator", ((x,), (y,)), curve.order)
    _check_cofactor(curve, plain)
    if pairing := curve.pairing:
        _check_pairing(curve, pairing)
    return curve
