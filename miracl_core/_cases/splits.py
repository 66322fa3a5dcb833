"""Scalars at the edges of a split along an endomorphism: k = sum(part[i] * eigenvalue^i).

A port finds the parts by rounding to a lattice, to the nearest point or downwards (Gallant, Lambert
and Vanstone, CRYPTO 2001), or as digits in a base that is a short eigenvalue.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, product, takewhile
from math import ceil

from .._algebra import internal
from .._algebra.curve import Curve
from .._params.glv import Split, split_along
from .._params.integers import centred, plane_basis
from .scalars import Named, of_length
from .stream import Stream

_Parts = Iterator[tuple[str, Sequence[int]]]


def _ends(size: int) -> list[int]:
    """Return the first two and the last two indices, which stand for all in a long split."""
    return [i for i in range(size) if i < 2 or i >= size - 2]


def _shapes(size: int, bits: int, stream: Stream) -> _Parts:
    """Yield parts that are short enough to be found again by rounding."""
    m, *others = (of_length(bits, stream) for _ in range(size + 1))
    values = {"0": 0, "1": 1, "-1": -1, "short": of_length(bits // 3, stream), "negative": -m}
    for i in _ends(size):
        for name, value in values.items():
            yield f"part {i} is {name}", [*others[:i], value, *others[i + 1 :]]
        for name in ("1", "negative"):
            yield f"part {i} is {name} and the rest 0", [0] * i + [values[name]]
    yield "equal parts", [m] * size
    yield "equal negative parts", [-m] * size
    yield "opposite parts", [m * (-1) ** i for i in range(size)]
    yield "even parts", [2 * (n // 2) for n in others]
    # A port that rounds down finds parts of some signs only, which depend on its basis.
    patterns = {"all ones": (1 << max(bits, 1)) - 1, "a single bit": 1 << max(bits - 1, 0)}
    for (name, n), signs in product(patterns.items(), product("+-", repeat=2)):
        parts = [n if signs[i % 2] == "+" else -n for i in range(size)]
        yield f"parts of {name}, with the signs {' and '.join(signs)}", parts


def _extremes(split: Split) -> _Parts:
    """Yield the corners of the lattice's cell, at which a part is as long as rounding leaves it."""
    columns = list(zip(*split.basis, strict=True))
    for i, sign in product(_ends(len(columns)), (1, -1)):
        signs = [sign if entry > 0 else -sign for entry in columns[i]]
        corner = [sum(s * n for s, n in zip(signs, column, strict=True)) for column in columns]
        name = f"part {i} is {'greatest' if sign > 0 else 'least'}"
        yield name, [n // 2 for n in corner]
        # A port's weights are not exact, so the very corner may round to another.
        yield f"{name}, but for 1/256", [n * 255 // 512 for n in corner]


def _meetings(split: Split) -> _Parts:
    """Yield small parts that a port which rounds down finds with a lattice point added.

    Its last digit d then stands beside a sum that is d too, as in `scalars.last_windows`.
    """
    u, v = split.basis
    for s, t, i in product((-1, 0, 1), (-1, 0, 1), (0, 1)):
        if d := centred(-s * u[i] - t * v[i], 32):
            yield f"part {i} is twice the digit {d}", [0] * i + [2 * d]


def _roundings(split: Split, r: int, stream: Stream) -> Iterator[Named]:
    """Yield the scalars on both sides of where a quotient steps up, and carries as it does."""
    for i in _ends(len(split.weights)):
        if not (weight := abs(split.weights[i])):
            continue
        most = int(weight * r)
        carrying = stream.below(most // 2 + 1) | (1 << min(most.bit_length() // 2, 64)) - 1
        steps = {
            "1/2": Fraction(1, 2),
            "ones and 1/2": carrying + Fraction(1, 2),
            "a whole number": Fraction(carrying + 1),
        }
        for name, quotient in steps.items():
            if (k := ceil(quotient / weight)) < r:
                yield f"quotient {i} is just below {name}", k - 1
                yield f"quotient {i} has just reached {name}", k


def _digits(base: int, r: int, stream: Stream) -> Iterator[Named]:
    """Yield scalars at which a division by the base is exact, or leaves the most."""
    powers = list(takewhile(lambda power: power < r // 2, (base**i for i in count())))
    for i in _ends(len(powers)):
        k = stream.below(r // 2)
        without = k - k // powers[i] % base * powers[i]
        named = {
            f"digit {i} is 0": without,
            f"digit {i} is greatest": without + (base - 1) * powers[i],
        }
        if i:
            for name, top in (("", k), (", and the rest too", r - 1)):
                named[f"the digits below {i} are greatest{name}"] = top - top % powers[i] - 1
            named[f"the digits below {i} are 0"] = k - k % powers[i]
        yield from ((name, n % r) for name, n in named.items())


def _along(
    title: str, eigenvalue: int, split: Split, r: int, stream: Stream, is_first: bool = True
) -> Iterator[Named]:
    size = len(split.basis)
    found = [*_shapes(size, r.bit_length() // size - 3, stream)]
    if is_first:  # The lattice of the other cube root is this one in other coordinates.
        found += _extremes(split)
        found += _meetings(split) if size == 2 else ()
        yield from ((f"along {title}, {name}", k) for name, k in _roundings(split, r, stream))
    for name, parts in found:
        yield (
            f"along {title}, {name}",
            sum(n * pow(eigenvalue, i, r) for i, n in enumerate(parts)) % r,
        )
    base = abs(centred(eigenvalue, r))
    if 1 < base < 1 << r.bit_length() // 2 + 2:
        yield from ((f"in the base of {title}, {name}", k) for name, k in _digits(base, r, stream))


def by_cube_roots(curve: Curve, stream: Stream) -> Iterator[Named]:
    """Yield the edges of GLV's split in two, if the curve has a = 0 and so may use it."""
    r = curve.order
    if curve.form != "weierstrass" or curve.G1.a or curve.p % 3 != 1 or r % 3 != 1:
        return
    root = next(root for n in range(2, r) if (root := pow(n, r // 3, r)) != 1)
    least, other = sorted((root, r - 1 - root))
    for title, n in (("the lesser cube root of 1", least), ("the greater cube root of 1", other)):
        yield from _along(title, n, split_along(plane_basis(r, n)), r, stream, n == least)


def by_frobenius(curve: Curve, stream: Stream) -> Iterator[Named]:
    """Yield the edges of the split along p, in G2 and GT (Galbraith and Scott, ePrint 2008/117)."""
    if basis := internal.family(curve).lattice:
        yield from _along("p", curve.p % curve.order, split_along(basis), curve.order, stream)
