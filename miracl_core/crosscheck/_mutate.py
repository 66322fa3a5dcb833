"""Mutants: new inputs made by small changes to an operation's cases.

A correct port must never fail one. So a mutant stays among what the operation's own cases span:
a number between their least and greatest, a point in the group that theirs generate, and bytes of
a length that one of them has, unless they are free text.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from .._algebra import internal
from .._algebra.field import FieldElement
from .._base.errors import MiraclError
from .._cases.fields import Radix, forms
from .._cases.kinds import Bytes, Element, Integer, Kind, ListOf, PointOf, Target
from .._cases.stream import Stream
from ._limits import size
from ._operation import Operation, cycled
from ._suite import Pending

_T = TypeVar("_T")

_PARENTS, _MAX_SIZE, _MAX_BYTES = 128, 40, 300
_FREE_TEXT = frozenset({"msg", "msgs", "aad", "info", "identity", "label"})
"""Inputs that every scheme takes as any bytes. It is all that changes in keys' company."""


def _pick(stream: Stream, items: Sequence[_T]) -> _T:
    return items[stream.below(len(items))]


def _nudged(n: int, bits: int, radix: Radix, stream: Stream) -> int:
    """Change a number of this many bits, most often at the border of a limb."""
    limb = radix.bits * stream.below(-(-bits // radix.bits))
    ones, step = (1 << radix.bits) - 1 << limb, _pick(stream, (1, -1))
    results = (
        n + step,
        n + (step << limb),
        n ^ 1 << limb,
        n ^ 1 << limb + radix.bits - 1,
        n ^ 1 << stream.below(bits),
        n ^ stream.below(1 << radix.bits) << limb,
        n | ones,
        n & ~ones,
        n | (1 << limb) - 1,
    )
    return _pick(stream, results) & (1 << bits) - 1


def _leaves(kind: Kind, value: Any) -> Iterator[Any]:
    if isinstance(kind, ListOf):
        for item in value:
            yield from _leaves(kind.item, item)
    else:
        yield value


class Mutator:
    """Makes mutants of one operation. It keeps a bounded sample of its cases as their parents."""

    def __init__(
        self, operation: Operation, cases: Iterable[Pending], radix: Radix, stream: Stream
    ) -> None:
        self._operation, self._radix = operation, radix
        self._parents: list[Pending] = []
        # Whatever an edge case of a scheme was built for, another message would undo.
        small = (c for c in cases if size(operation, c.values) <= _MAX_SIZE)
        for seen, case in enumerate(small if operation.is_shrinkable else ()):
            if seen < _PARENTS:
                self._parents.append(case)
            elif (place := stream.below(seen + 1)) < _PARENTS:  # Vitter's Algorithm R (1985).
                self._parents[place] = case
        self._pools = {
            name: [leaf for case in self._parents for leaf in _leaves(kind, case.values[i])]
            for i, (name, kind) in enumerate(operation.inputs.items())
        }

    def _element(self, value: FieldElement, stream: Stream) -> FieldElement:
        field, ints = value.field, internal.numbers(value)
        if field.polynomial:
            i = stream.below(len(ints)) if field.base else 0
            ints[i] = _nudged(ints[i], field.polynomial[0], self._radix, stream)
            return internal.of_numbers(field, ints)
        prime, i = field if field.degree == 1 else field.curve.Fp, stream.below(len(ints))
        unit = _pick(stream, list(forms(prime, self._radix).values()))
        held = _nudged(
            int(prime(ints[i]) / unit), field.characteristic.bit_length(), self._radix, stream
        )
        other = _pick(stream, ints)
        ints[i] = _pick(stream, (*[int(held * unit)] * 12, 0, other, int(-prime(other))))
        return field.from_ints(ints)

    def _bytes(self, name: str, value: bytes, stream: Stream) -> bytes:
        if name in _FREE_TEXT and stream.below(2):
            length = _pick(stream, (len(value) + 1, len(value) - 1, stream.below(_MAX_BYTES)))
            return (value + stream.randbytes(_MAX_BYTES))[: max(length, 0)]
        if not value:
            return value
        bits = 8 * len(value)
        if stream.below(2):
            return _nudged(int.from_bytes(value), bits, self._radix, stream).to_bytes(len(value))
        n = _nudged(int.from_bytes(value, "little"), bits, self._radix, stream)
        return n.to_bytes(len(value), "little")

    def _changed(self, name: str, kind: Kind, value: Any, stream: Stream) -> Any:
        pool = self._pools[name]
        if isinstance(kind, ListOf):
            if not (items := list(value)):
                return items
            i, j = stream.below(len(items)), stream.below(len(items))
            if kind.length is None and not stream.below(4):
                items[j] = items[i]
            items[i] = self._changed(name, kind.item, items[i], stream)
            return items
        if pool and not stream.below(8):
            return _pick(stream, pool)
        if isinstance(kind, Target | PointOf):
            return _pick(stream, _moves(kind, value))(_pick(stream, pool or [value]))
        if isinstance(kind, Element):
            return self._element(value, stream)
        if isinstance(kind, Integer) and pool:
            n = _nudged(value, max(pool).bit_length() or 1, self._radix, stream)
            return n if min(pool) <= n <= max(pool) else value
        return self._bytes(name, value, stream) if isinstance(kind, Bytes) else value

    def _step(self, values: list[Any], names: Sequence[str], stream: Stream) -> None:
        kinds, i = list(self._operation.inputs.values()), stream.below(len(names))
        i, name = list(self._operation.inputs).index(names[i]), names[i]
        kind, choice = kinds[i], stream.below(8) if self._parents else None
        twins = [j for j, other in enumerate(kinds) if other is kind and j != i]
        if choice == 0 and twins and isinstance(kind, Element | PointOf):
            j = _pick(stream, twins)
            values[i], values[j] = values[j], _pick(stream, (values[i], values[j]))
        elif choice in (0, 1) and name in self._operation.lists:
            length = 1 + stream.below(min(2 * len(values[i]) + 2, _MAX_SIZE))
            for j in self._operation.lists.values():
                values[j] = cycled(values[j], length)
        elif isinstance(kind, ListOf) and isinstance(kind.item, Integer) and kind.item.width:
            # Limbs have bounds that no single one shows, so they are only exchanged whole.
            values[i] = _pick(stream, self._parents).values[i]
        else:
            values[i] = self._changed(name, kind, values[i], stream)

    def mutant(self, stream: Stream) -> tuple[str, list[Any]] | None:
        """Return a reason and inputs, or None if this draw gave none that the operation admits."""
        operation, names = self._operation, list(self._operation.inputs)
        try:
            if self._parents and stream.below(8):
                parent = _pick(stream, self._parents)
                reason, values = f"a mutant of {parent.label}: {parent.reason}", list(parent.values)
            else:
                reason, values = "a mutant of a random case", list(operation.uniform(stream))
            steps = 1 + stream.below(3)
            if not self._parents:
                names, steps = [name for name in names if name in _FREE_TEXT], steps - 1
            for _ in range(steps if names else 0):
                self._step(values, names, stream)
        except MiraclError:  # A sum on an incomplete curve, or a draw on a toy one.
            return None
        return (reason, values) if operation.admits(*values) else None


def _moves(kind: Target | PointOf, a: Any) -> Sequence[Callable[[Any], Any]]:
    """Return ways from a group's element to another, each of which is given a second one."""
    if isinstance(kind, Target):
        return (lambda b: a * b, lambda b: a * a, lambda b: a**-1)
    if internal.is_x_only(a.group):
        return (lambda b: 2 * a, lambda b: 3 * a)
    return (lambda b: a + b, lambda b: 2 * a, lambda b: -a)
