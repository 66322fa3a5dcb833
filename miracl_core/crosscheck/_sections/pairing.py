"""The pairing. Miller values are left out: correct ports differ on them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from ..._algebra import internal
from ..._algebra.curve import Curve
from ..._algebra.gt import GTElement
from ..._algebra.point import Point
from ..._cases import binary_tower, cyclotomic, fields, points, towers
from ..._cases.kinds import BOOLEAN, ListOf, PointOf
from ..._cases.stream import Stream
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, cycled, each

_LENGTHS = 3, 4, 5, 8, 9, 17, 33, 65, 129
"""Libraries take pairs 2, 4, 8 or 16 at a time, or share them among threads."""
_FEWER_LENGTHS = 3, 9, 17
"""For embedding degrees over 12, whose Miller loops are slow."""

_IDENTITY_AIM = (
    "an identity that is not left out of the Miller loop, or that takes other pairs with it"
)


def _merged_product(curve: Curve, ps: Sequence[Point], qs: Sequence[Point]) -> GTElement:
    """Return the product of pairings, with one Miller loop for each distinct point of G2."""
    sums: dict[Point, Point] = {}
    for p, q in zip(ps, qs, strict=False):
        sums[q] = sums.get(q, curve.G1.identity) + internal.checked(p)
    return curve.multi_pair((p, q) for q, p in sums.items())


def _short_products(curve: Curve, stream: Stream) -> Iterator[Edge]:
    g1, g2 = curve.G1, curve.G2
    p, q, k = g1.random(stream), g2.random(stream), curve.Fr.random(stream)
    yield "no pairs", ([], [])
    yield "one pair", ([p], [q])
    yield "one pair twice", ([p, p], [q, q])
    yield "e(kP, Q) e(-P, kQ)", ([k * p, -p], [q, k * q])
    yield "e(kP, Q) e(P, kQ)", ([k * p, p], [q, k * q])
    yield "the identity of G1 first", ([g1.identity, p], [q, q])
    yield "the identity of G2 last", ([p, p], [q, g2.identity])
    yield "the identity among pairs that cancel", ([p, g1.identity, -p], [q, q, q])


def _with_identities(curve: Curve, cancels: bool, stream: Stream) -> Iterator[Edge]:
    """Yield pairs with an identity, in each place among two others whose product may be 1."""
    g1, g2, k = curve.G1, curve.G2, 1 + stream.below(curve.order - 1)
    p, q = g1.random(stream), g2.random(stream)
    others = [(k * p, q), (-p if cancels else p, k * q)]
    trivial = {"G1": (g1.identity, g2.random(stream)), "G2": (g1.random(stream), g2.identity)}
    named = {
        "the identities of both groups in one pair": [
            others[0],
            (g1.identity, g2.identity),
            others[1],
        ]
    }
    named["the identity of G1 first, and that of G2 last"] = [trivial["G1"], *others, trivial["G2"]]
    places = {"first": 0, "in the middle": 1, "last": 2}
    for group, pair in trivial.items():
        for place, i in list(places.items())[:: 1 if curve.GT.field.degree <= 12 else 2]:
            named[f"the identity of {group} {place}"] = [*others[:i], pair, *others[i:]]
        # Leaving a pair out may skip the next, or cut a chunk short.
        named[f"the identity of {group} twice in a row"] = [pair, pair, *others]
        if cancels:
            named[f"the identity of {group} alone"] = [pair]
            named[f"the identity of {group} in every pair"] = [pair] * 3
    named["the identity of G1 in every third of 18 pairs"] = cycled([*others, trivial["G1"]], 18)
    for reason, pairs in named.items():
        ending = ", and the product is 1" * cancels
        yield reason + ending, ([p for p, _ in pairs], [q for _, q in pairs])


def _long_products(curve: Curve, cancels: bool, stream: Stream) -> Iterator[Edge]:
    """Yield lists with the odd periods 5 and 3, so that a slip by a power of 2 shows."""
    g1, g2, r = curve.G1, curve.G2, curve.order
    a, b = ([1 + stream.below(r - 1) for _ in range(period)] for period in (5, 3))
    ps, qs = [k * g1.generator for k in a], [k * g2.generator for k in b]
    for n in _LENGTHS if curve.GT.field.degree <= 12 else _FEWER_LENGTHS:
        if not cancels:
            yield f"{n} pairs", (cycled(ps, n), cycled(qs, n))
        elif weight := sum(cycled(b, n)[::5]) % r:
            rest = sum(a[i % 5] * b[i % 3] for i in range(n) if i % 5)
            first = -rest * pow(weight, -1, r) % r * g1.generator
            yield f"{n} pairs whose product is 1", (cycled([first, *ps[1:]], n), cycled(qs, n))


def _leans_on(ps: Sequence[Point], qs: Sequence[Point]) -> Iterator[Contract]:
    if not ps:
        yield Contract.EMPTY_LIST
    if any(point.is_identity() for point in (*ps, *qs)):
        yield Contract.IDENTITY


def _admits(ps: Sequence[Point], qs: Sequence[Point]) -> bool:
    return len(ps) == len(qs) <= max(_LENGTHS) and all(point.in_subgroup() for point in {*ps, *qs})


def _final_exp(conventions: Conventions) -> Operation:
    curve, field = conventions.curve, conventions.curve.GT.field

    def sparse(stream: Stream) -> list[Edge]:
        return each((r, f) for r, f in fields.edges(field, conventions.radix, stream)[:12] if f)

    def rare(stream: Stream) -> list[Edge]:
        if field.polynomial:
            named = binary_tower.subfields(curve, stream)
        else:
            named = dict(towers.subfields(towers.Basis(conventions.top, conventions.radix), stream))
        f = field.random(stream) or field.one
        named |= {
            "cyclotomic": cyclotomic.easy_part(f),
            "in GT": curve.GT.random(stream).to_field(),
        }
        named["an rth power, whose result is 1 only after the hard part"] = f**curve.order
        return each(named | dict(cyclotomic.of_small_order(curve)))

    compressed = (
        "a wrong branch in decompressing after Karabina's squarings, where a coefficient is 0"
    )
    return Operation(
        "pairing.final_exp",
        {"f": conventions.top},
        conventions.target,
        lambda f: conventions.raised(curve.final_exp(f), conventions.final_exp_power),
        [
            Family("edge", "a division by 0 in the hard part, where the easy part gives 1", sparse),
            Family("rare", "a shortcut or a division by 0 where a stage gives 1, or is idle", rare),
            Family("compressed", compressed, lambda _: each(cyclotomic.compressing_badly(curve))),
        ],
        lambda s: (field.random(s),),
        admits=bool,
    )


def operations(conventions: Conventions) -> Iterator[Operation]:
    if not (curve := conventions.curve).family:
        return
    g1, g2 = curve.G1, curve.G2

    def multi_pair(ps: list[Point], qs: list[Point]) -> GTElement:
        return conventions.raised(_merged_product(curve, ps, qs), conventions.pairing_power)

    def arguments(stream: Stream) -> Iterator[Edge]:
        ps, qs = (points.inside(group, stream).items() for group in (g1, g2))
        return ((f"e({a}, {b})", (p, q)) for (a, p), (b, q) in product(ps, qs))

    def two_pairs(stream: Stream) -> tuple[list[Point], ...]:
        return tuple([group.random(stream), group.random(stream)] for group in (g1, g2))

    yield _final_exp(conventions)
    yield Operation(
        "pairing.pair",
        {"p": PointOf(g1), "q": PointOf(g2)},
        conventions.target,
        lambda p, q: multi_pair([p], [q]),
        [
            Family(
                "edge",
                "a pairing with the identity that is not 1, or a sign that is lost",
                arguments,
            )
        ],
        lambda s: (g1.random(s), g2.random(s)),
        leans_on=lambda p, q: _leans_on([p], [q]),
        admits=lambda p, q: _admits([p], [q]),
    )
    short = (
        "a product that goes wrong with no pairs, or with pairs that repeat, cancel or are trivial"
    )
    long = "a pair lost or misplaced where a long product is cut in chunks"
    for is_check in (False, True):
        # A lost pair turns a true check false, and leaves a false one as it was.
        yield Operation(
            "pairing.check" if is_check else "pairing.product",
            {"ps": ListOf(PointOf(g1)), "qs": ListOf(PointOf(g2))},
            BOOLEAN if is_check else conventions.target,
            (lambda *lists: multi_pair(*lists).is_identity()) if is_check else multi_pair,
            [
                Family("edge", short, partial(_short_products, curve)),
                Family("identity", _IDENTITY_AIM, partial(_with_identities, curve, False)),
                Family("identity", _IDENTITY_AIM, partial(_with_identities, curve, True)),
                Family("size", long, partial(_long_products, curve, is_check)),
            ],
            two_pairs,
            leans_on=_leans_on,
            admits=_admits,
        )
