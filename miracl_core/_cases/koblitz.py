"""Scalars at the edges of the tau-adic method on a Koblitz curve (Solinas, 2000).

Frobenius satisfies tau^2 = mu * tau - 2. A port takes a scalar modulo delta = (tau^m - 1)/(tau - 1)
by rounding, and writes the remainder in signed digits to the base tau.
"""

from collections.abc import Iterator
from itertools import product

from .._algebra import internal
from .._algebra.curve import Curve
from .._params.integers import plane_basis
from .._params.koblitz import eigenvalue
from .scalars import Named
from .stream import Stream

_WIDTHS = range(2, 7)


def _delta(mu: int, tau: int, r: int) -> tuple[int, int]:
    """Return delta or its negative, as a + b * tau: what has the norm r and kills the subgroup."""
    (a, b), (c, d) = plane_basis(r, tau)
    short = (a, b), (c, d), (a + c, b + d), (a - c, b - d)
    return next((x, y) for x, y in short if x * x + mu * x * y + 2 * y * y == r)


def _roundings(mu: int, delta: tuple[int, int]) -> Iterator[tuple[str, int, int]]:
    """Yield remainders at the rim of the hexagon that rounding leaves them in, as a + b * tau.

    Those at its corners have the most digits, and those across a side round another way.
    """
    # In 14ths of delta and of delta * tau.
    rim = {"corner": [(4, 6), (10, -6), (-4, 8)], "side": [(7, 0), (0, 7), (7, -7)]}
    (d0, d1), places = delta, {"inside": -1, "on": 0, "outside": 1}
    for kind, points in rim.items():
        for i, ((s, t), sign) in enumerate(product(points, (1, -1))):
            u, v = sign * s, sign * t * mu
            a, b = (u * d0 - 2 * v * d1) // 14, (u * d1 + v * d0 + mu * v * d1) // 14
            for place, step in places.items():
                name = f"the remainder is {place} {kind} {i} of its range"
                yield name, a + step * (a >> 20), b + step * (b >> 20)


def by_tau(curve: Curve, stream: Stream) -> Iterator[Named]:
    """Yield scalars with rare digits or remainders, if this is a Koblitz curve."""
    if not curve.Fp.polynomial or not internal.group_params(curve.G1).split:
        return
    r, m, mu = curve.order, curve.Fp.degree, 2 * int(curve.G1.a) - 1
    tau = eigenvalue(mu, m, r)

    def spelt(digits: list[int], step: int = 1) -> int:
        return sum(digit * pow(tau, i * step, r) for i, digit in enumerate(digits)) % r

    for i in (1, 2, m // 2, m - 1):
        for name, rest in {"": 0, " + 1": 1, " - 1": -1}.items():
            yield f"tau^{i}{name}", (pow(tau, i, r) + rest) % r
    yield "-tau", -tau % r
    yield "a remainder with no tau in it", stream.below(1 << m // 2 - 2)
    yield "a remainder that is a multiple of tau", stream.below(1 << m // 2 - 2) * tau % r
    for width in _WIDTHS:
        count, most = (m - 3) // width, (1 << width - 1) - 1
        for name, digits in {
            "1": [1] * count,
            "1 and -1 in turn": [(-1) ** i for i in range(count)],
            str(-most): [-most] * count,
        }.items():
            yield f"the digits at every {width} powers of tau are {name}", spelt(digits, width)
    for name, a, b in _roundings(mu, _delta(mu, tau, r)):
        yield name, spelt([a, b])
