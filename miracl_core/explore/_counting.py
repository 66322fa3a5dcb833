"""Counting operations. To count every level, a twin wraps its own copy of the reference backend."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.displayed import IS_SHOWING, Displayed
from .._base.arguments import as_bool
from .._base.errors import InvalidParameter
from .._base.frozen import Unstored
from .._base.published import published
from .._display import Style, view
from .._params.record import CurveParams
from .._registry import instance
from ._calls import twin_of
from ._show import params_of

if TYPE_CHECKING:
    from .._backends.reference.curves.fields import Field

_FREE_CONSTANT = 2**16


@published("miracl_core.explore")
@dataclass(repr=False)
class Counts(Displayed, Unstored):
    """Running counts of the operations done on a curve from `counting`.

    Levels overlap: a multiple of a point also counts its additions, and they their products in Fp.
    A product of a value with itself is a square, and the formulas' own constants below 2^16 are
    free. These are the reference's counts, which the C follows closely but not exactly. Where G2 is
    G1, all work on points counts as G1's.

    With `inner=False` nothing overlaps: only what the program asked of the groups is counted.

    Attributes:
        fp_mul: Products in Fp.
        fp_square: Squares in Fp.
        fp_inverse: Inversions in Fp.
        fr_mul: Products in Fr.
        fr_square: Squares in Fr.
        fr_inverse: Inversions in Fr.
        g1_add: Additions in G1.
        g1_double: Doublings in G1.
        g1_mul: Scalar multiplications in G1. Each term of an MSM is one.
        g1_map: Field elements mapped to G1, of which a hash has two.
        g2_add: Additions in G2.
        g2_double: Doublings in G2.
        g2_mul: Scalar multiplications in G2. Each term of an MSM is one.
        g2_map: Field elements mapped to G2.
        gt_mul: Products in GT, or of any elements of the top field.
        gt_square: Squares of such values.
        gt_pow: Powers of such values.
        miller_loops: Miller loops. A product of n pairings has n.
        final_exps: Final exponentiations. A product of pairings has one.
        pairings: Pairings, with `inner=False` only. A product of n pairings is n.
        g1_hash: Hashes and other maps to G1, with `inner=False` only.
        g2_hash: The same for G2.
        gt_hash: The same for GT.

    Example:
        >>> from miracl_core import explore
        >>> E, counts = explore.counting("BN254")
        >>> _ = E.multi_pair([(E.G1.generator, E.G2.generator)] * 3)
        >>> counts.miller_loops, counts.final_exps
        (3, 1)
        >>> counts.reset()
        >>> counts.to_dict()
        {}
    """

    fp_mul: int = 0
    fp_square: int = 0
    fp_inverse: int = 0
    fr_mul: int = 0
    fr_square: int = 0
    fr_inverse: int = 0
    g1_add: int = 0
    g1_double: int = 0
    g1_mul: int = 0
    g1_map: int = 0
    g2_add: int = 0
    g2_double: int = 0
    g2_mul: int = 0
    g2_map: int = 0
    gt_mul: int = 0
    gt_square: int = 0
    gt_pow: int = 0
    miller_loops: int = 0
    final_exps: int = 0
    pairings: int = 0
    g1_hash: int = 0
    g2_hash: int = 0
    gt_hash: int = 0

    def reset(self) -> None:
        """Set every count to zero."""
        vars(self).update(asdict(Counts()))

    def to_dict(self) -> dict[str, int]:
        """Return the counts that are not zero, by name."""
        return {name: n for name, n in asdict(self).items() if n}

    def __repr__(self) -> str:
        return f"Counts({', '.join(f'{name}={n}' for name, n in self.to_dict().items())})"


@view.register
def _view(counts: Counts, s: Style) -> str:
    rows = [[s.text(name), s.number(n)] for name, n in counts.to_dict().items()]
    return s.table(s.text("Operations" if rows else "No operations"), rows)


def _add(tally: dict[str, int], name: str, count: int = 1) -> None:
    if not IS_SHOWING.get():
        tally[name] += count


def _counted_ints(tally: dict[str, int], field: str) -> type[int]:
    """Return a subclass of int that counts a field's products. Plain ints pass for constants."""
    mul, square, inverse = (f"{field}_{name}" for name in ("mul", "square", "inverse"))

    def multiply(a: int, b: object) -> Any:
        if not isinstance(b, int):
            return NotImplemented
        if type(b) is kind or abs(b) >= _FREE_CONSTANT:
            _add(tally, square if a is b else mul)
        return kind(int.__mul__(a, b))

    def power(a: int, exponent: int, p: int | None = None) -> int:
        if exponent < 0:
            _add(tally, inverse)
        elif exponent:  # As by squaring and multiplying.
            _add(tally, square, exponent.bit_length() - 1)
            _add(tally, mul, exponent.bit_count() - 1)
        return kind(pow(int(a), exponent, p))

    def free(method: Callable[..., int]) -> Callable[..., int]:
        return lambda *operands: kind(method(*operands))

    names = ("__add__", "__radd__", "__sub__", "__rsub__", "__neg__", "__mod__")
    members = {name: free(getattr(int, name)) for name in names}
    members |= {"__mul__": multiply, "__rmul__": multiply, "__pow__": power}
    kind: type[int] = type("Counted", (int,), {"__slots__": (), **members})
    return kind


def _part_coordinates(group: Any) -> None:
    """Copy each new point's coordinates, or the product of a shared Z would count as a square."""
    field, from_affine = group.field, group.from_affine
    group.from_affine = lambda xy: tuple(c + field.zero for c in from_affine(xy))


def _mark_values(field: Field[Any], kind: type[int]) -> None:
    """Make a field's values counting ints, at the four places where a value enters it."""

    def marked(a: Any) -> Any:
        return None if a is None else field.from_ints([*map(kind, field.to_ints(a))])

    decode, reduce = field.decode, field.reduce
    vars(field).update(
        zero=marked(field.zero),
        one=marked(field.one),
        decode=lambda data: marked(decode(data)),
        reduce=lambda data: marked(reduce(data)),
    )


def _count_calls(
    tally: dict[str, int], owner: object, keys: dict[str, str], by_length: tuple[str, ...] = ()
) -> None:
    """Count calls of these methods, but not those that they make to each other.

    A method in `by_length` counts once for each item of its first argument.
    """
    depth = 0

    def counted(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            nonlocal depth
            if not depth:
                is_square = keys[name] == "gt_mul" and arguments[0] is arguments[1]
                count = len(arguments[0]) if name in by_length else 1
                _add(tally, "gt_square" if is_square else keys[name], count)
            depth += 1
            try:
                return method(*arguments)
            finally:
                depth -= 1

        return call

    vars(owner).update({name: counted(name, getattr(owner, name)) for name in keys})


def _count_group(tally: dict[str, int], group: object, add: str, double: str, mul: str) -> None:
    sums = ("msm", "msm_vartime")
    adds = dict.fromkeys(filter(dir(group).__contains__, ("add", "differential_add")), add)
    _count_calls(tally, group, adds | {"double": double})
    _count_calls(tally, group, dict.fromkeys(("mul", "mul_fixed", *sums), mul), sums)


def _twin_of_all_levels(params: CurveParams, tally: dict[str, int]) -> Curve:
    if params.polynomial:  # Its reference is affine, so the counts would say nothing of any C.
        raise InvalidParameter(f"{params.name} is a binary curve, where only inner=False counts")
    from .._backends.reference.curve import ReferenceCurve  # noqa: PLC0415 (a user of C never needs it)

    ops = ReferenceCurve(params)
    has_g2 = ops.pairing and ops.pairing.g2 is not ops.g1
    groups: dict[str, Any] = {"g1": ops.g1}
    groups |= {"g2": ops.pairing.g2} if ops.pairing and has_g2 else {}
    for label, group in groups.items():
        _ = group.map_choice  # Its constants are worked out once, and are no one's cost.
        _count_group(tally, group, f"{label}_add", f"{label}_double", f"{label}_mul")
        _part_coordinates(group)
        _count_calls(tally, group, {"map": f"{label}_map"}, ("map",))
    if pairing := ops.pairing:
        _count_group(tally, pairing.gt, "gt_mul", "gt_square", "gt_pow")
        # Products and short powers of GT values go straight to the top field.
        _count_calls(tally, pairing.gt.field, {"mul": "gt_mul", "pow_vartime": "gt_pow"})
        _count_calls(tally, pairing, {"miller": "miller_loops"}, ("miller",))
        _count_calls(tally, pairing, {"final_exp": "final_exps"})
    _mark_values(ops.scalars, _counted_ints(tally, "fr"))
    kind = _counted_ints(tally, "fp")
    for field in ops.fields.values():
        _mark_values(field, kind)
    return Curve(params, "python", ops.opaque(), lambda: None)


def counting(curve: str | Curve, *, inner: bool = True) -> tuple[Curve, Counts]:
    """Make a twin of a curve that counts the operations done with it.

    No other curve is slowed. Schemes take the twin like any curve. Its values equal the curve's but
    do not mix with them, and it is for one thread.

    Args:
        curve: A curve, or its name.
        inner: Whether to count also what each operation does inside, down to products in Fp. The
            twin then runs on its own copy of the Python backend. Count with scalars from `Fr`,
            which all cost the same; a short int takes a short way. False counts only the pairings,
            hashes and group operations that the program asks for, as a paper's table does, and
            runs on the curve's own backend.

    Returns:
        The twin, and its `Counts`, which start at zero and grow as you compute.

    Raises:
        UnknownCurve: No curve has this name.
        InvalidParameter: The curve is binary, and `inner` is True.

    Example:
        >>> from miracl_core import explore
        >>> E, counts = explore.counting("BLS12381")
        >>> a, b = E.Fp2(1, 2), E.Fp2(3, 4)
        >>> _ = a * b + a / b
        >>> counts
        Counts(fp_mul=8, fp_square=2, fp_inverse=1)
        >>> E, counts = explore.counting("BLS12381", inner=False)
        >>> _ = E.pair(5 * E.G1.generator, E.G2.hash(b"a message", b"a tag")) ** 7
        >>> counts
        Counts(g1_mul=1, gt_pow=1, pairings=1, g2_hash=1)
    """
    params, counts = params_of(curve), Counts()
    if as_bool(inner, "inner"):
        twin = _twin_of_all_levels(params, vars(counts))
    else:
        original = instance(params, curve.backend if isinstance(curve, Curve) else None)
        twin = twin_of(original, partial(_add, vars(counts)))
    # What a curve works out on first use would make the first of two equal runs cost more.
    for points in internal.point_groups(twin):
        _ = internal.fixed_generator(points), internal.paired_generator(points)
    _ = twin.family and twin.GT.generator
    counts.reset()
    return twin, counts
