"""The families that suite 2 adds to the operations of Fp and Fr."""

from collections.abc import Callable, Iterator
from functools import partial

from ..._algebra import internal
from ..._algebra.field import Field, FieldElement
from ..._cases import folds, montgomery, powers, sums
from ..._cases.fields import Radix
from ..._cases.stream import Stream
from ..._cases.words import Numbers, Words, held_forms, spread
from .._operation import Edge, Family, each

Solver = Callable[[Words, Stream], Numbers]

# Which of `held_forms` a solver's numbers are taken in.
_PLAIN, _MONTGOMERY, _EVERY = slice(1), slice(1, None), slice(None)

LINEAR: dict[str, tuple[Solver, str]] = {
    "add": (sums.sums, "a carry lost in a sum, or a wrong choice to subtract the modulus from it"),
    "sub": (
        sums.differences,
        "a borrow lost in a difference, or a carry in adding the modulus back",
    ),
    "neg": (sums.negations, "a borrow lost in subtracting from the modulus"),
    "double": (sums.doubles, "a carry lost in doubling, or a wrong choice to subtract the modulus"),
    "halve": (sums.halves, "a carry lost in adding the modulus to an odd number, before the shift"),
}
"""The operations that work on each coefficient alone, with their solvers and aims."""

ROW_AIM = "a carry lost in a row of the Montgomery product or of its reduction"
QUOTIENT_AIM = "a carry lost in the Montgomery reduction where its multiplier m is rare"
WIDE_AIM = "a carry lost in the double-length product, or on the way up its high half in reducing"
_FINAL_AIM = "a wrong last subtraction of the modulus after a product"
_FOLD_AIM = "a carry lost, or a fold too few, in reducing modulo a prime of special form"
_GCD_AIM = "too few steps, or a wrong approximation or sign, in a binary GCD or in divsteps"


def _results(words: Words, _: Stream) -> Numbers:
    named = sums.unreduced(words).items()
    return ((name, (n % words.p,)) for name, n in named)


def _factors(words: Words, stream: Stream, least: int = 0) -> Numbers:
    """Yield factors whose Montgomery product is hard to compare with p, before it is reduced."""
    p = words.p
    for name, n in sums.unreduced(words).items():
        if n < least:
            continue
        # Large factors give the larger of the two numbers that stand for a small result.
        a = p - 1 - stream.below(p // 2)
        yield f"the result is {name}", (a, n * words.unit(words.length) * pow(a, -1, p) % p)


def _inverses(words: Words, _: Stream) -> Numbers:
    """Yield the results from which a last addition or subtraction of p carries furthest."""
    return ((f"the result is {name}", (n % words.p,)) for name, n in sums.runs(words).items())


class PrimeFamilies:
    """Turns the solvers' numbers into the elements that a port with this radix holds as them."""

    def __init__(self, field: Field, radix: Radix) -> None:
        self._field, self._radix = field, radix

    def _held(self, solver: Solver, forms: slice, stream: Stream) -> Iterator[Edge]:
        for form, unit, words in held_forms(self._field, self._radix)[forms]:
            for reason, numbers in solver(words, stream):
                yield reason + (form and f",{form}"), [n * unit for n in numbers]

    def _family(self, name: str, aim: str, solver: Solver, forms: slice = _EVERY) -> Family:
        return Family(name, aim, partial(self._held, solver, forms))

    def _conversions(self, stream: Stream) -> Iterator[Edge]:
        for name, solver, forms in (
            ("into", montgomery.entering, _PLAIN),
            ("out of", montgomery.leaving, _MONTGOMERY),
        ):
            for reason, (a,) in self._held(solver, forms, stream):
                yield f"on the way {name} Montgomery form, {reason}", (a, self._field.zero)

    def _roots(self, solver: Solver, forms: slice, stream: Stream) -> Iterator[Edge]:
        """Yield roots of the solver's numbers, or of those that differ in their lowest bits."""
        for form, unit, words in held_forms(self._field, self._radix)[forms]:
            for reason, (n,) in solver(words, stream):
                nearby = ((n ^ low) * unit for low in range(16) if 0 < n ^ low < words.p)
                if square := next(filter(FieldElement.is_square, nearby), None):
                    yield f"the result is about {reason}{form and f',{form}'}", (square.sqrt(),)

    def _inverted(self, stream: Stream) -> Iterator[Edge]:
        found = self._held(_inverses, _EVERY, stream)
        return ((reason, (a.inverse(),)) for reason, (a,) in found if a)

    def _unreduced_results(self, stream: Stream) -> Iterator[Edge]:
        """Writing a result out may reduce it, so only the port's comparison shows it unreduced."""

        def over_p(words: Words, stream: Stream) -> Numbers:
            totals = {name: n for name, n in sums.unreduced(words).items() if n > words.p}
            for name, n in totals.items():
                yield f"the sum is {name}", (*sums.addends(words, n, stream), n - words.p)

        yield from self._held(over_p, _EVERY, stream)
        products = partial(_factors, least=self._field.order)
        for reason, (a, b) in self._held(products, _MONTGOMERY, stream):
            yield f"of the product, {reason}", (a, b, a * b)

    def _equal_operands(self, stream: Stream) -> Iterator[Edge]:
        """The same for a port's doubling and squaring, if it calls them where a equals b."""
        for form, unit, words in held_forms(self._field, self._radix):
            for name, n in (("(p + 1)/2", words.p // 2 + 1), ("p - 1", words.p - 1)):
                a = n * unit
                yield f"twice {name}{form and f',{form}'}", (a, a, a + a)
        # Only the larger root may give a square that needs the subtraction.
        for reason, (a,) in self._roots(_results, _MONTGOMERY, stream):
            yield from ((f"in a square, {reason}", (root, root, a * a)) for root in (a, -a))

    def _powers(self, stream: Stream) -> Iterator[Edge]:
        field = self._field
        a = field.random(stream) or field.one
        named = powers.exponents(Words(field.characteristic, self._radix), stream)
        yield from ((f"the exponent is {name}", (a, k)) for name, k in named.items())
        yield "0 to the power twice the modulus less 2", (field.zero, 2 * field.order - 2)

    def _encodings(self, _: Stream) -> list[Edge]:
        size = internal.element_size(self._field)
        named = sums.unreduced(Words(self._field.characteristic, self._radix))
        # A decoder that masks the spare bits of the top byte would take these for 1.
        spare = spread(range(self._field.characteristic.bit_length(), 8 * size), 3)
        named |= {f"1, with bit {bit} set": (1 << bit) + 1 for bit in spare}
        return each((name, n.to_bytes(size)) for name, n in named.items() if n < 256**size)

    def _long_bytes(self, stream: Stream) -> list[Edge]:
        size, words = internal.element_size(self._field), Words(self._field.order, self._radix)
        named = folds.wide_numbers(words, size, stream)
        return each((name, n.to_bytes(2 * size)) for name, n in named.items())

    def of(self, op: str) -> list[Family]:
        """Return the families of an operation, given by its name within the section."""
        family = self._family
        found = [family("carry", LINEAR[op][1], LINEAR[op][0])] if op in LINEAR else []
        match op:
            case "add":
                aim = "a carry lost in converting an element to Montgomery form, or back"
                found.append(Family("convert", aim, self._conversions))
            case "mul":
                found += [
                    family("carry", ROW_AIM, montgomery.rows, _MONTGOMERY),
                    family("carry", ROW_AIM, montgomery.limb_products),
                    family("quotient", QUOTIENT_AIM, montgomery.quotients, _MONTGOMERY),
                    family("wide", WIDE_AIM, montgomery.wide_products),
                    family("wide", WIDE_AIM, montgomery.row_tops, _MONTGOMERY),
                    family("final", _FINAL_AIM, _factors, _MONTGOMERY),
                    family("fold", _FOLD_AIM, folds.products, _PLAIN),
                ]
            case "square":
                aim = "a carry lost in summing or doubling the cross terms of a square"
                found += [
                    family("carry", ROW_AIM, montgomery.square_rows, _MONTGOMERY),
                    family("wide", aim, montgomery.wide_squares),
                    Family("final", _FINAL_AIM, partial(self._roots, _results, _MONTGOMERY)),
                    Family("fold", _FOLD_AIM, partial(self._roots, folds.results, _PLAIN)),
                    family("fold", _FOLD_AIM, partial(folds.carrying_squares, self._field), _PLAIN),
                ]
            case "inverse":
                aim = "a wrong last correction of an inverse, by its sign or by the modulus"
                found += [
                    family("gcd", _GCD_AIM, powers.gcd_inputs),
                    Family("final", aim, self._inverted),
                ]
            case "is_square":
                found.append(family("gcd", _GCD_AIM, powers.gcd_inputs))
                aim = "a carry lost in multiplying by one word, in a binary GCD or in divsteps"
                found.append(family("carry", aim, powers.short_product_inputs))
            case "equalities":
                aim = "a comparison that overlooks a limb, or part of one"
                found.append(family("compare", aim, sums.near_misses))
                aim = "a result that is left at or above the modulus, and so compares as unequal"
                found.append(Family("final", aim, self._unreduced_results))
                aim = "a double or a square that is left at or above the modulus"
                found.append(Family("twice", aim, self._equal_operands))
            case "pow":
                aim = "a fault where an exponent's limb or window is empty, full or the last"
                found.append(Family("window", aim, self._powers))
            case "decode":
                aim = "a comparison with the modulus that goes wrong in one limb, or skips top bits"
                found.append(Family("compare", aim, self._encodings))
            case "reduce":
                aim = "a quotient that falls short, or a carry lost, in reducing a long number"
                found.append(Family("wide", aim, self._long_bytes))
        return found
