"""Rare elements of a pairing's top field: near misses of GT, and those that compress badly.

With a sextic twist over Fq, an element is the sum of A[m] * w^m for m < 6, with A[m] and w^6 in
Fq. The easy part of the final exponentiation raises to (q^3 - 1)(q + 1), which lands in the
cyclotomic subgroup, of order q^2 - q + 1.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import gcd, lcm

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._params.integers import binary_digits, signed_digits, small_factors
from . import binary_tower
from .fields import Labelled
from .stream import Stream
from .towers import conjugates

_TRIES = 64
_LONG_RUN = 4
"""Fewer squarings in a row do not pay for a decompression."""


def easy_part(f: FieldElement) -> FieldElement:
    """Return the cyclotomic element from which the hard part of f's final power starts."""
    if f.field.polynomial:
        return binary_tower.conjugate(f) / f
    k = f.field.degree
    unitary = conjugates(f, k // 2 + 1)[-1] / f
    return unitary * conjugates(unitary, k // 6 + 1)[-1] if k > 2 else unitary


def _with_zero(curve: Curve, m: int, stream: Stream) -> FieldElement | None:
    """Return a cyclotomic element, not 1, whose A[m] is 0, for m = 1 or 5.

    For a in Fq3 and s = w^3, (a + s)/(a - s) is cyclotomic if the second symmetric function of
    a's conjugates is -s^2 (Rubin and Silverberg, "Torus-based cryptography", section 5.2). Then
    A[2], A[3] and A[4] are never 0. A[1] or A[5] is where a = x(1 + t + t^2), for a t in Fq times
    w^2 or w^4, and the condition becomes 3x^2 (t^3 - 1) = s^2.
    """
    top, small = curve.GT.field, curve.G2.field
    assert top.base
    w = top(0, 1, *[0] * (top.degree // top.base.degree - 2))
    s = w**3
    for _ in range(_TRIES):
        t = small.random(stream) * w ** (2 if m == 1 else 4)
        square = small.from_ints((s * s / (3 * (t**3 - 1))).to_ints()[: small.degree])
        if t and square.is_square():
            a = square.sqrt() * (1 + t + t * t)
            return (a + s) / (a - s)
    return None


def _decompressed_powers(seed: int) -> list[int]:
    """Return the powers that end a run of squarings in a power to the seed, longest runs first.

    A port goes through the bits or the signed digits, from either end. It may leave the last
    squaring out, and it may start from the cube.
    """
    runs: dict[int, int] = {}
    for digits in (binary_digits(abs(seed)), signed_digits(abs(seed))):
        low_first = digits[::-1]
        places = [i for i, digit in enumerate(low_first) if digit]
        for below, place in pairwise([0, *places]):
            # From the top, this is the power that the digit below is about to join.
            prefix = sum(d << i - below for i, d in enumerate(low_first) if i >= place)
            powers = [1 << place, 1 << place >> 1, prefix]
            if low_first[place : place + 3] in ((1, 0, -1), (-1, 0, 1)):
                powers.append(3 << place)
            for power in powers if place - below >= _LONG_RUN else ():
                runs.setdefault(power, place - below)
    return sorted(runs, key=lambda power: -runs[power])


def _power_name(power: int) -> str:
    odd, twos = power // (power & -power), (power & -power).bit_length() - 1
    return "1" if power == 1 else f"2^{twos}" if odd == 1 else f"{odd:#x} * 2^{twos}"


@cache
def compressing_badly(curve: Curve) -> list[Labelled]:
    """Return inputs of the final exponentiation whose hard part meets a zero coefficient.

    Karabina's squaring ("Squaring in cyclotomic subgroups", ePrint 2010/542) keeps A[1], A[2], A[4]
    and A[5], and to recover the others it divides by A[1], unless that is 0. Each element is
    pulled back through the squarings before a decompression, and through the easy part.
    """
    family = internal.family(curve)
    if family.twist != 6:
        return []
    order, q = family.cyclotomic_order, curve.G2.field.order
    found = _decompressed_powers(curve.seed or 1)[: 12 if family.k <= 24 else 4]
    powers = [1, *(power for power in found if gcd(power, order) == 1)]
    # On cyclotomic elements the easy part is the power -2(q + 1), which is prime to their order.
    common = lcm(*powers)
    root = pow(-2 * (q + 1) * common, -1, order)
    stream, cases = Stream("compressing badly"), []
    for m in (1, 5):
        if g := _with_zero(curve, m, stream):
            f = g**root
            for power in powers:
                reason = f"the easy part to the power {_power_name(power)} has no term in w^{m}"
                cases.append((reason, f ** (common // power)))
    return cases


@cache
def of_small_order(curve: Curve) -> list[Labelled]:
    """Return cyclotomic elements whose orders are the two least primes of GT's cofactor."""
    order, field = internal.family(curve).cyclotomic_order, curve.GT.field
    stream, found = Stream("small order"), []
    for prime in [n for n in small_factors(order // curve.order) if n != curve.order][:2]:
        draws = (easy_part(field.random(stream) or field.one) for _ in range(_TRIES))
        powers = (g ** (order // prime) for g in draws)
        if g := next((g for g in powers if g != 1), None):
            found.append((f"cyclotomic, of order {prime}", g))
    return found


def _in_subfields(curve: Curve, stream: Stream) -> dict[str, FieldElement]:
    """Return elements of subfields, or of norm 1 over one, on a curve over Fp."""
    field, p, named = curve.GT.field, curve.p, {}
    # These pass the test f^p = f^(t - 1), which holds only among cyclotomic elements (Scott, ePrint
    # 2021/1130). The first do where a port inverts, and the second where it conjugates instead.
    trace = internal.family(curve).trace
    for name, multiple in (("G1's cofactor", curve.G1.cofactor), ("t", trace), ("3", 3)):
        if (order := gcd(multiple, p - 1)) > 2:
            draws = (pow(n, (p - 1) // order, p) for n in range(2, p))
            root = next(root for root in draws if root * root % p != 1)
            named[f"in Fp, of an order that divides {name}"] = field(root)
    named["in Fp"] = field(2 + stream.below(p - 3))
    if field.degree > 2:
        f = field.random(stream) or field.one
        step = field.degree // 3
        images = conjugates(f, 2 * step + 1)
        if small := sum(images[::step], field.zero):
            named["of norm 1, in a subfield"] = conjugates(small, step // 2 + 1)[-1] / small
        named[f"of norm 1 over Fp{step} alone"] = images[step] / f
    return named


def near_misses(curve: Curve, stream: Stream) -> Iterator[Labelled]:
    """Yield elements that pass some of the equations by which a port tests for GT."""
    field, g = curve.GT.field, curve.GT.random(stream).to_field()
    named = dict(of_small_order(curve))
    cyclotomic = easy_part(field.random(stream) or field.one)
    named["cyclotomic, of an order that divides the cofactor"] = cyclotomic**curve.order
    named |= (binary_tower.subfields if field.polynomial else _in_subfields)(curve, stream)
    for name, f in named.items():
        yield name, f
        yield f"a value of GT times one {name}", g * f
    count = internal.number_count(field)
    for i in range(0, count, max(1, count // 6)):
        changed = g + internal.of_numbers(field, [int(i == j) for j in range(count)])
        yield f"a value of GT, but for 1 in coefficient {i}", changed
