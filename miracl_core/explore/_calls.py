"""A twin that counts the group operations which a program asks for, and none that those make.

An operator, such as `k * P`, is one call to the backend, and is counted on its way there. So it
does not matter which backend that is. A method, such as `msm`, may make any number of calls, so it
is counted as a whole, and nothing is counted while it runs.
"""

from collections.abc import Callable, Iterable, Mapping, Sized
from typing import Any, cast

from .._algebra import internal
from .._algebra.curve import Curve
from .._backends.interface.curves import CurveOps

Costs = Mapping[str, int]
Price = Callable[..., Costs]
"""Gives what a call adds to the counts, from the call's arguments."""


class _StandIn:
    """A part of a backend, with some of its attributes replaced."""

    def __init__(self, original: Any, **replaced: Any) -> None:
        self.original = original
        vars(self).update(replaced)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)


class _Meter:
    def __init__(self, add: Callable[[str, int], None]) -> None:
        self._add, self._is_in_call = add, False

    def metered(self, function: Callable[..., Any], price: Price) -> Callable[..., Any]:
        """Return a function whose calls are counted if they succeed, unless another makes them."""

        def call(*arguments: Any, **named: Any) -> Any:
            if self._is_in_call:
                return function(*arguments, **named)
            # What a generator computes is its author's work, so it is done before the call.
            arguments = tuple(map(_drawn, arguments))
            named = {name: _drawn(value) for name, value in named.items()}
            self._is_in_call = True
            try:
                result = function(*arguments, **named)
            finally:
                self._is_in_call = False
            # ECDSA's step gives None for a nonce that it turns down, which no paper counts.
            for name, count in price(*arguments, **named).items() if result is not None else ():
                self._add(name, count)
            return result

        return call

    def methods(self, owner: object, prices: Mapping[str, Price]) -> dict[str, Any]:
        """Return each of these methods that the owner has, metered."""
        names = filter(lambda name: hasattr(owner, name), prices)
        return {name: self.metered(getattr(owner, name), prices[name]) for name in names}

    def stand_in(self, part: object, prices: Mapping[str, Price], **replaced: Any) -> _StandIn:
        return _StandIn(part, **self.methods(part, prices), **replaced)


def _drawn(value: Any) -> Any:
    """Return any iterable that has no length as a list."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, Sized) else value


def _fixed(**costs: int) -> Price:
    return lambda *arguments, **named: costs


def _one(name: str) -> Price:
    return _fixed(**{name: 1})


def _each(name: str, parameter: str) -> Price:
    """Return the price of a method that does one operation for each item of its first argument."""
    return lambda *given, **named: {name: len(given[0] if given else named[parameter])}


def _vectors(meter: _Meter, vectors: Any, factors: Any, add: str, mul: str) -> _StandIn:
    def count(a: object, b: object, others: Any) -> int:
        first, second = vectors.length(a), others.length(b)
        return int(second if first == 1 else first)  # One item goes with each of the other's.

    prices: dict[str, Price] = {
        "add": lambda a, b: {add: count(a, b, vectors)},
        "sub": lambda a, b: {add: count(a, b, vectors)},
        "sum": lambda a: {add: vectors.length(a) - 1},
        "scale": lambda a, ks: {mul: count(a, ks, factors)},
        "scale_fixed": lambda table, ks: {mul: factors.length(ks)},
    }
    return meter.stand_in(vectors, prices)


def _backend(meter: _Meter, ops: CurveOps) -> CurveOps:
    """Return a backend that counts what operators and schemes ask of this one."""

    def points(group: object, label: str) -> _StandIn:
        add, mul = _one(f"{label}_add"), _one(f"{label}_mul")
        prices = {"add": add, "differential_add": add, "mul": mul, "mul_fixed": mul}
        return meter.stand_in(group, prices | {"map": _one(f"{label}_hash")}, label=label)

    def vectors(found: object, add: str, mul: str) -> _StandIn:
        return _vectors(meter, found, ops.field_vectors(ops.scalars), add, mul)

    def point_vectors(group: _StandIn) -> _StandIn:
        found = ops.point_vectors(group.original)
        return vectors(found, f"{group.label}_add", f"{group.label}_mul")

    def field_vectors(field: object) -> object:
        return ops.field_vectors(field.original if isinstance(field, _StandIn) else field)

    multiple, two_terms, power = _one("g1_mul"), _fixed(g1_mul=2, g1_add=1), _one("gt_pow")
    signing = dict.fromkeys(("ecdsa_sign", "eddsa_commit"), multiple)
    signing |= dict.fromkeys(("ecdsa_verify_vartime", "eddsa_recommit_vartime"), two_terms)
    parts: dict[str, object] = {
        "g1": points(ops.g1, "g1"),
        "exchange": meter.stand_in(ops.exchange, {"agree": multiple, "ladder": multiple}),
        "point_vectors": point_vectors,
        "field_vectors": field_vectors,
    }
    if hasattr(ops, "signing"):  # Points that have only an x sign nothing.
        parts["signing"] = meter.stand_in(ops.signing, signing)
    if pairing := ops.pairing:
        # Products and short powers of GT values go straight to the top field.
        k = max(ops.fields)
        top = meter.stand_in(ops.fields[k], {"mul": _one("gt_mul"), "pow_vartime": power})
        g2, gt = (
            points(pairing.g2, "g2"),
            meter.stand_in(pairing.gt, {"mul": power, "mul_fixed": power}),
        )
        parts["fields"] = {**ops.fields, k: top}
        parts["pairing"] = meter.stand_in(pairing, {"trace_pow": power}, g2=g2, gt=gt)
        parts["gt_vectors"] = lambda: vectors(ops.gt_vectors(), "gt_mul", "gt_pow")
    return cast("CurveOps", _StandIn(ops, **parts))


def twin_of(curve: Curve, add: Callable[[str, int], None]) -> Curve:
    """Return a twin on the curve's backend, which reports operations as named in `Counts`."""
    meter = _Meter(add)
    ops = _backend(meter, internal.operations(curve))
    twin = Curve(internal.params(curve), curve.backend, ops, lambda: None)

    def count_methods(owner: object, prices: Mapping[str, Price]) -> None:
        vars(owner).update(meter.methods(owner, prices))

    free = dict.fromkeys(("random", "from_bytes", "from_ints", "vector_from_bytes"), _fixed())
    for group in internal.point_groups(twin):
        label = internal.label(group).lower()
        sums = dict.fromkeys(("msm", "msm_vartime", "mul_many"), _each(f"{label}_mul", "points"))
        count_methods(group, free | sums | {"hap2point": _one(f"{label}_hash")})
    if twin.family:
        powers = dict.fromkeys(("multi_pow", "multi_pow_vartime"), _each("gt_pow", "values"))
        singles = {"hash": _one("gt_hash"), "trace_pow": _one("gt_pow")}
        count_methods(twin.GT, free | powers | singles)
        halves = {"miller_loop": _one("miller_loops"), "final_exp": _one("final_exps")}
        wholes = {"pair": _one("pairings"), "multi_pair": _each("pairings", "pairs")}
        count_methods(twin, halves | wholes)
    return twin
