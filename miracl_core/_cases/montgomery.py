"""Operands that send a carry through whole limbs inside a product or its Montgomery reduction.

Row i of a Montgomery product adds a times limb i of b to an accumulator, then the multiple m * p
that clears its low limb, and drops that limb (Koç, Acar and Kaliski, "Analyzing and comparing
Montgomery multiplication algorithms", 1996). Fast code adds the low and the high halves of the
limb products in two chains, in either order. Each of those sums is linear in a modulo p, so a can
be solved for to make the sum a run of zeros or of ones in all its inner limbs.

Where b has no limbs above the row, a port that reduces after the whole product has the same sums.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import partial
from itertools import product
from math import isqrt
from typing import TypeVar

from .stream import Stream
from .words import FILLS, Numbers, Words, distinct, least_step, spread, step_to_run

_T = TypeVar("_T")

_TRIES = 48
"""Enough where a top limb has a few spare bits. With more, it seldom carries in the first place."""


class _Sum(Enum):
    PRODUCT = "the product"
    PRODUCT_LOW = "the low halves of the product"
    PRODUCT_HIGH = "the high halves of the product"
    REDUCTION_LOW = "the low halves of m * p"
    REDUCTION_HIGH = "the high halves of m * p"
    REDUCTION = "m * p"


_PRODUCT_HALVES = _Sum.PRODUCT_LOW, _Sum.PRODUCT_HIGH


def _first(attempt: Callable[[], _T | None], tries: int = _TRIES) -> _T | None:
    return next((found for _ in range(tries) if (found := attempt()) is not None), None)


def _accumulator(words: Words, a: int, b: int, row: int) -> int:
    """Return the accumulator before a row."""
    size = words.unit(row)
    t = a * (b % size)
    return (t + t * words.negated_inverse % size * words.p) // size


def _low_halves(words: Words, n: int, digit: int) -> int:
    places, mask = range(0, words.bits * words.count, words.bits), words.base - 1
    return sum(((n >> at & mask) * digit & mask) << at for at in places)


def _value(words: Words, stage: _Sum, a: int, b: int, row: int) -> int:
    """Return one of the sums of a row."""
    t, digit = _accumulator(words, a, b, row), words.limb(b, row)
    if stage is _Sum.PRODUCT_LOW:
        return t + _low_halves(words, a, digit)
    t += a * digit
    if stage is _Sum.PRODUCT:
        return t
    if stage is _Sum.PRODUCT_HIGH:
        return t - _low_halves(words, a, digit)
    m = t * words.negated_inverse % words.base
    if stage is _Sum.REDUCTION:
        return t + m * words.p
    low = _low_halves(words, words.p, m)
    # The high halves start at limb 1. Limb 0 is left out, so that solving leaves m as it is.
    return t + low if stage is _Sum.REDUCTION_LOW else t - t % words.base + m * words.p - low


def _run_near(words: Words, n: int, span: int, fill: int) -> int:
    """Return the number nearest to n whose limb 0 is 0, and whose others below `span` are a run."""
    size = words.unit(span)
    return max(1, (n + size // 2) // size) * size - fill * words.base


def _multiplicand(words: Words, b: int, row: int, slope: int, wanted: int) -> int | None:
    """Return the only a that may make slope * a plus the accumulator as wanted, but for limb 0."""
    p, size = words.p, words.unit(row)
    factor = b % size + slope * size
    if factor % p == 0 or not min(slope, 0) * p <= wanted < (max(slope, 0) + 2) * p:
        return None
    if slope > 1:
        # In wanted * size = a * factor + quotient * p, the quotient must be below the size.
        step = size * pow(p, -1, factor)
        wanted += least_step(step * wanted, step, factor, size) or 0
    return wanted * size * pow(factor, -1, p) % p


def _solve_a(words: Words, stage: _Sum, a: int, b: int, row: int, change: int) -> int | None:
    """Return an a that may change a sum by this much."""
    slope = words.limb(b, row)
    if stage is _Sum.REDUCTION:
        row, slope, change = row + 1, 0, change // words.base
    elif stage in _PRODUCT_HALVES:
        # The digit is base - 1, whose product with a limb x has the halves base - x and x - 1.
        slope = -1 if stage is _Sum.PRODUCT_LOW else words.base
    return _multiplicand(words, b, row, slope, _accumulator(words, a, b, row) + slope * a + change)


def _solve_b(words: Words, a: int, b: int, row: int, change: int) -> int | None:
    """Return a b that may change the accumulator before the last row by about this much."""
    p, size = words.p, words.unit(row)
    if not a or not 0 <= (wanted := _accumulator(words, a, b, row) + change) < p + a:
        return None
    step = size * pow(a, -1, p)
    wanted += least_step(step * wanted, step, p, size) or 0
    return b - b % size + wanted * step % p


def _with_run(
    words: Words, stage: _Sum, row: int, fill: int, draw_b: Callable[[], int], stream: Stream
) -> tuple[int, int] | None:
    """Return operands whose sum is a run, as long as can be found."""
    # The top limb of b cannot be base - 1, so its lower limbs are solved for instead.
    alters_b = stage in _PRODUCT_HALVES and row == words.count - 1

    def attempt(span: int) -> tuple[int, int] | None:
        a, b = stream.below(words.p), draw_b()
        now = _value(words, stage, a, b, row)
        change = _run_near(words, now, span, fill) - now
        x = a if alters_b else _solve_a(words, stage, a, b, row, change)
        y = _solve_b(words, a, b, row, change) if alters_b else b
        if x is None or y is None or y >= words.p:
            return None
        reached = _value(words, stage, x, y, row) + fill * words.base
        # Limb 0 must start the carry, as that of the reduction does by itself.
        starts_low = row and stage in (_Sum.PRODUCT, _Sum.PRODUCT_LOW)
        bound = _accumulator(words, x, y, row) % words.base if starts_low else words.base
        return (x, y) if reached >= words.base and reached % words.unit(span) < bound else None

    # Where p fills its limbs, the accumulator can reach the extra word above them.
    longest = words.count + (stage is _Sum.REDUCTION and 2 * words.p > words.unit(words.count))
    spans = [span for span in (longest, longest - 1) if span > 1]
    return next(filter(None, (_first(partial(attempt, span)) for span in spans)), None)


def _multiplier(words: Words, stage: _Sum, row: int, fill: int, stream: Stream) -> int:
    """Draw a b whose limb in this row makes the sum linear in a."""
    size = words.unit(row)
    if stage is _Sum.REDUCTION and fill:
        return stream.below(words.p)  # The next row is to carry through the ones.
    if stage in (_Sum.REDUCTION_LOW, _Sum.REDUCTION_HIGH):
        return size + stream.below(size)  # This leaves the low limb, and so m, to be chosen.
    if stage in _PRODUCT_HALVES and row < words.count - 1:
        return (words.base - 1) * size + stream.below(size)
    return stream.below(min(words.p, size * words.base))


def _reason(stage: _Sum, row: int, name: str) -> str:
    return f"row {row} has a run of {name} once it adds {stage.value}"


def _both_orders(reason: str, a: int, b: int) -> Numbers:
    yield f"{reason}, by limbs of b", (a, b)
    yield f"{reason}, by limbs of a", (b, a)


def _rows(words: Words, stages: Iterable[_Sum], stream: Stream) -> Numbers:
    for row, stage, (name, fill) in product(spread(range(words.count)), stages, FILLS.items()):
        if row or stage not in _PRODUCT_HALVES:
            draw_b = partial(_multiplier, words, stage, row, fill, stream)
            if found := _with_run(words, stage, row, fill, draw_b, stream):
                yield _reason(stage, row, name), found


def rows(words: Words, stream: Stream) -> Numbers:
    """Yield factors that make each sum of each row a run, whichever factor gives the rows."""
    for reason, (a, b) in _rows(words, _Sum, stream):
        yield from _both_orders(reason, a, b)


def reduction_rows(words: Words, stream: Stream) -> Numbers:
    """Yield those factors that matter to a separate reduction, which sees only their product."""
    return _rows(words, (_Sum.PRODUCT, _Sum.REDUCTION_LOW, _Sum.REDUCTION), stream)


def _by_constant(words: Words, b: int, stages: list[_Sum], stream: Stream) -> Numbers:
    for row, stage, (name, fill) in product(spread(range(words.count)), stages, FILLS.items()):
        if found := _with_run(words, stage, row, fill, lambda: b, stream):
            yield _reason(stage, row, name), found[:1]


def entering(words: Words, stream: Stream) -> Numbers:
    """Yield plain numbers with runs in their product with R^2, which is their Montgomery form."""
    return _by_constant(words, words.unit(2 * words.length) % words.p, [_Sum.REDUCTION], stream)


def leaving(words: Words, stream: Stream) -> Numbers:
    """Yield numbers with runs in their product with 1, which takes them out of Montgomery form."""
    stages = [_Sum.REDUCTION_LOW, _Sum.REDUCTION_HIGH, _Sum.REDUCTION]
    return _by_constant(words, 1, stages, stream)


def _quotient_digits(words: Words) -> dict[str, int]:
    base = words.base
    named = {"0": 0, "1": 1, "all ones": base - 1}
    for i in spread(range(1, words.count), 8):
        if (limb := words.limb(words.p, i)) % 2:
            named[f"such that m times limb {i} of p ends in ones"] = pow(-limb, -1, base)
        for name, fill in FILLS.items():
            bits = range(words.bits * i, words.bits * (i + 1))
            if (m := step_to_run(words.p, words.p, bits, fill)) is not None and m + 1 < base:
                named[f"such that limb {i} of m * p is all {name}"] = m + 1
    return distinct(named)


def quotients(words: Words, stream: Stream) -> Numbers:
    """Yield factors for which m is the same rare digit in every row, or in all but one."""
    p, size = words.p, words.unit(words.count)

    def attempt(digit: int, free_row: int | None) -> tuple[int, int] | None:
        # a * b + quotient * p is a multiple of the size.
        a, quotient = stream.below(p - 1) | 1, words.repeated(digit, words.count)
        step = -p * pow(a, -1, size)
        if free_row is not None:
            unit = words.unit(free_row)
            quotient -= (digit - 1) * unit
            quotient += (least_step(step * quotient, step * unit, size, p) or 0) * unit
        return (a, b) if 0 < (b := step * quotient % size) < p else None

    for name, digit in _quotient_digits(words).items():
        if digit and 16 * p > size and (found := _first(partial(attempt, digit, None))):
            yield f"m is {name} in every row", found
            continue
        # One digit gives way, to keep b between 0 and p.
        for row in sorted({0, words.count - 1}):
            if found := _first(partial(attempt, digit, row)):
                yield f"m is {name} in every row but {row}", found


def limb_products(words: Words, stream: Stream) -> Numbers:
    """Yield factors in which every limb of one gives a rare product with the other."""
    p, count = words.p, words.count
    # The digit is small enough to be a top limb too.
    digit = stream.below(words.limb(p, count - 1)) | 1
    b = words.repeated(digit, count)
    ending_in_ones = words.repeated(pow(-digit, -1, words.base), count - 1)
    named = {"each product of limbs ends in ones": ending_in_ones}
    for name, fill in FILLS.items():
        run = _run_near(words, stream.below(p) * digit, count, fill)
        named[f"each row's product is a run of {name}"] = -(-run // digit)
    for reason, a in named.items():
        if max(a, b) < p:
            yield from _both_orders(reason, a, b)


def _high_runs(words: Words, stream: Stream) -> Iterator[tuple[str, int]]:
    """Yield lower bounds on products whose high half is a run, for a reduction to carry through."""
    bound = words.p**2
    end = (bound.bit_length() - 3) // words.bits
    for start in spread(range(words.count, end)):
        size = words.unit(end)
        n = (bound // 4 + stream.below(bound // 4)) // size * size
        yield f"ones from limb {start}", n - words.unit(start)
        if start == words.count:
            yield f"zeros from limb {start}", n


def wide_products(words: Words, stream: Stream) -> Numbers:
    """Yield factors with runs in the rows of their whole product, which is made before reducing."""
    p = words.p
    for row, (name, fill) in product(spread(range(1, words.count)), FILLS.items()):
        size = words.unit(row)
        b = size + stream.below(min(p, size * words.base) - size)
        run = _run_near(words, stream.below(p) * b // size, words.count, fill)
        if (a := -(-run * size // b)) < p:
            yield from _both_orders(f"row {row} of the whole product has a run of {name}", a, b)
    for name, n in _high_runs(words, stream):
        a = p - 1 - stream.below(p // 2)
        yield f"the whole product has {name}", (a, -(-n // a))


def row_tops(words: Words, stream: Stream) -> Numbers:
    """Yield factors for which a row of a separate reduction just overflows its top limb.

    It does so only by the carry that the row before left there.
    """
    p, count = words.p, words.count

    def attempt(row: int) -> tuple[int, int] | None:
        a, size = p - 1 - stream.below(p // 2), words.unit(row + 1)
        b = stream.below(p // 2)
        start = _accumulator(words, a, b, row + 1) + a * (b // size)
        x = step_to_run(start, a, range(words.bits * (count - 1), words.bits * count), 0)
        if x is None or (b := b + x * size) >= p:
            return None
        edge, quotient = words.unit(count + row), a * b * words.negated_inverse % words.unit(row)
        return (a, b) if a * b % edge + quotient * p >= edge else None

    # With many spare bits in the top limb, a row next to never leaves a carry.
    if 16 * p > words.unit(count):
        for row in spread(range(1, count - 1)):
            if found := _first(partial(attempt, row), 2 * _TRIES):
                yield f"row {row} of a separate reduction carries twice into its top limb", found


def square_rows(words: Words, stream: Stream) -> Numbers:
    """Yield numbers whose squares have runs in each row.

    A sum is linear only in the limbs above its row, so later rows take several shorter runs.
    """
    p, count = words.p, words.count

    def attempt(stage: _Sum, row: int, bits: range, fill: int) -> int | None:
        a, size = stream.below(p // 8), words.unit(row + 1)
        step = a % size * words.base
        if stage is _Sum.PRODUCT_LOW:
            # With a full limb in this row, the low halves are a constant less a.
            a |= size - words.unit(row)
            step = a % words.unit(row) * words.base - size
        x = step_to_run(_value(words, stage, a, a, row), step, bits, fill)
        return a + x * size if x is not None and a + x * size < p else None

    windows = [
        (row, range(start, min(start + width, count)))
        for row in range(count - 1)
        for width in [max(1, count - row - 2)]
        for start in range(1, count, width)
    ]
    stages = _Sum.PRODUCT_LOW, _Sum.PRODUCT, _Sum.REDUCTION_LOW, _Sum.REDUCTION
    for (row, limbs), stage, (name, fill) in product(spread(windows, 20), stages, FILLS.items()):
        if row == 0 and stage is _Sum.PRODUCT_LOW:
            continue
        # A few more bits below the run make sure of a carry into it, where there is room.
        spare = 4 * (row < count - 2 and limbs.start > 1)
        bits = range(words.bits * limbs.start - spare, words.bits * limbs.stop)
        if a := _first(partial(attempt, stage, row, bits, fill)):
            yield f"{_reason(stage, row, name)}, from limb {limbs.start}", (a,)


def wide_squares(words: Words, stream: Stream) -> Numbers:
    """Yield numbers with runs in the sum of the cross terms, which a squaring doubles."""
    p, count = words.p, words.count

    def attempt(limb: int, fill: int) -> int | None:
        a, free = stream.below(p), min(limb, count - 2)
        a -= words.limb(a, free) * words.unit(free)
        diagonal = sum(words.limb(a, i) ** 2 * words.unit(2 * i) for i in range(count))
        # The bit below joins the run when the sum is doubled.
        bits = range(words.bits * limb - (limb > free), words.bits * (limb + 1))
        x = step_to_run((a * a - diagonal) // 2, a * words.unit(free), bits, fill)
        return a + x * words.unit(free) if x is not None and x < words.base else None

    for limb, (name, fill) in product(spread(range(1, 2 * count - 2)), FILLS.items()):
        if (a := _first(partial(attempt, limb, fill), _TRIES // 2)) and a < p:
            yield f"limb {limb} of the cross terms is all {name}", (a,)
    ones = (1 << p.bit_length() - 1) - 1
    for i in spread(range(count - 1)):
        a = ones & ~(words.unit(i) * (words.base // 2 - 1))
        yield f"twice the products with limb {i} have a full high half", (a,)
    for name, n in _high_runs(words, stream):
        yield f"the whole square has {name}", (isqrt(n) + 1,)
