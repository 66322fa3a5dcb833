"""Hypothesis strategies. Uniform values almost never reach a carry bug, so these favour edges."""

import itertools
import random
from functools import cache

from hypothesis import strategies as st

import miracl_core as mc
from miracl_core._cases import quotients
from miracl_core._cases.points import has_result
from miracl_core._params.layout import choose_layout
from miracl_core._params.modulus import Modulus
from miracl_core._registry import _library_for, instance

from . import textbook


def uniform(bound):
    """Hypothesis's own integers are nearly all short."""
    return st.integers(0, 2**32).map(lambda seed: random.Random(seed).randrange(bound))


def limb_patterns(radix, bits):
    """Numbers below 2^bits whose limbs are empty, full or next to that."""
    full = 2**radix - 1
    limb = st.sampled_from([full, 0, 1, full - 1, full // 2, full // 2 + 1])
    limbs = st.lists(limb, min_size=bits // radix + 1, max_size=bits // radix + 1)
    return limbs.map(lambda ls: sum(n << radix * i for i, n in enumerate(ls)) % 2**bits)


@cache
def residues(p, word=64):
    """Ints in [0, p), among them those that the C holds as edge values."""
    modulus = Modulus(p, choose_layout(p.bit_length(), word))
    edges = st.sampled_from([p - 1, 0, 1, 2, p - 2, p // 2, p // 2 + 1])
    held = edges | limb_patterns(modulus.layout.radix, p.bit_length())
    unscale = pow(modulus.scale, -1, p)
    return st.one_of(uniform(p), held, held.map(lambda n: n * unscale)).map(lambda n: n % p)


def bits_of(field, n):
    """Return the coefficients for `from_ints` of an element of GF(2^m)."""
    return [n >> e & 1 for e in range(field.degree)]


@st.composite
def vectors(draw, field, word=64):
    """Coefficients for `field.from_ints`: dense, or all alike, or of a subfield, or a monomial."""
    p, degree = field.characteristic, field.degree
    if field.polynomial:
        # Full words make the longest columns in a carry-less product.
        edges = st.sampled_from([field.order - 1, 0, 1, 2, field.order // 2])
        return bits_of(field, draw(uniform(field.order) | edges | limb_patterns(word, degree)))
    pool = draw(st.lists(residues(p, word), min_size=1, max_size=min(degree, 4)))
    rng = random.Random(draw(st.integers(0, 2**16)))
    dense = [rng.choice([*pool, rng.randrange(p)]) for _ in range(degree)]
    start, end = draw(
        st.sampled_from([(0, degree), (0, 1), (0, degree // 2), (degree // 2, degree)])
    )
    sparse = [n if start <= i < end else 0 for i, n in enumerate(dense)]
    return draw(st.sampled_from([dense, pool[:1] * degree, sparse]))


def scalars(order):
    bits = order.bit_length()
    edges = st.sampled_from([order - 1, 0, 1, 2, -1, order, order + 1, order // 2, 16, -17])
    return st.one_of(
        uniform(order), edges, limb_patterns(5, bits), uniform(order << 70).map(lambda k: -k)
    )


@cache
def _outside(group):
    """Return points outside the subgroup: a general one, and some of each small order there is."""
    if group.cofactor == 1:
        return []
    general = (textbook.any_point(group, seed) for seed in itertools.count())
    general = (point for point in general if has_result(mc.Point.__mul__, point, group.order))
    found = [next(point for point in general if not point.in_subgroup())]
    for q in (q for q in (2, 3, 5, 7, 11, 13) if group.cofactor % q == 0):
        prime_to_q = group.cofactor * group.order
        while prime_to_q % q == 0:
            prime_to_q //= q
        small = next(part for point in general if not (part := prime_to_q * point).is_identity())
        chain = []
        while not small.is_identity():
            chain.append(small)
            small = q * small
        # BLS12377 has 46 powers of 2, and tests take these points in pairs.
        found += chain if len(chain) <= 8 else [chain[0], *chain[-3:]]
    return found


@cache
def landmarks(group):
    """Return encodings of the points that formulas get wrong. None stands for the identity."""
    fast = mc.curve(group.curve, backend="c" if _is_compiled(group.curve) else "python")
    group = getattr(fast, group.name.rpartition(".")[2])
    g, outside = group.generator, _outside(group)
    points = [group.random(random.Random(1)), group.identity, g, -g, 2 * g, *outside]
    if group.curve.form != "montgomery":
        points += [g + point for point in outside[1:]]
    return [None if p.is_identity() else whole_bytes(p) for p in points]


def whole_bytes(point):
    """Return the encoding that says most: uncompressed, unless the group is of RFC 9496."""
    is_quotient = point.group._is_quotient
    return bytes(point) if is_quotient else point.to_bytes("miracl", compressed=False)


def _is_compiled(curve):
    return not isinstance(_library_for(curve._params), str)


def point(group, encoding, prove=False):
    """Return a landmark as a point of this group. With `prove`, its subgroup has been tested."""
    if encoding is None:
        return group.identity
    found = group.from_bytes(
        encoding, None if group._is_quotient else "miracl", check_subgroup=False
    )
    if prove:
        found.in_subgroup()
    return found


@cache
def exceptional_inputs(group):
    """Return coefficients of 0, 1 and each u at which a denominator in the group's map vanishes."""
    field = group.field
    reference = instance(group.curve._params, "python")
    found = [field.zero, field.one]
    ops = getattr(reference, group._label)._ops
    if group._is_quotient:
        found += quotients.exceptional_inputs(group).values()
    elif field.polynomial:
        # These two solve u^2 + u + a = 0, if any do.
        found += [group.a.half_trace(), group.a.half_trace() + 1]
    elif choice := ops.map_choice:
        z = field.from_ints(ops.field.to_ints(choice.z))
        gz = textbook.y_squared(group, z) if choice.kind == "SVDW" else None
        squares = [-1 / z] if gz is None else [1 / gz, -1 / gz]
        found += [square.sqrt() for square in squares if square.is_square()]
    return [u.to_ints() for u in found]
