"""Checks that each operation on a vector equals the same on its single values."""

import math
import operator
import pickle
import random
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from unittest import mock

import miracl_core as mc
from miracl_core import poly
from miracl_core._algebra.vector import internal
from miracl_core._backends.native import group_vectors

from . import strategies
from .curves import fields


@contextmanager
def short_calls(owner, limit):
    """Have a backend cut its work into calls of so many turns. None leaves its own limit."""
    with mock.patch.object(owner._vectors, "limit", limit or owner._vectors.limit):
        yield


@contextmanager
def planned(window, is_split):
    """Have the C sum by Pippenger's method with this window, however few the terms."""

    def plan(count, bits, parts, part_bits):
        splits = is_split and parts > 1
        return group_vectors._plan(count, part_bits if splits else bits + 1, window, splits)

    with mock.patch.multiple(group_vectors, best_plan=plan, _FEW_TERMS=0):
        yield


def outcome(operation):
    """Return a result as a list, or the type of its error."""
    try:
        return list(operation())
    except (mc.MiraclError, ZeroDivisionError) as error:
        return type(error)


def check_elementwise(function, *operands):
    """Each operand is a vector, or one value that goes with every item."""
    length = next(len(each) for each in operands if hasattr(each, "concat"))
    columns = [list(each) if hasattr(each, "concat") else [each] * length for each in operands]
    expected = outcome(lambda: map(function, *columns))
    assert outcome(partial(function, *operands)) == expected, function


def check_sequence(owner, items):
    vector, n = owner.vector(items), len(items)
    assert (len(vector), list(vector), vector) == (n, items, items)
    for part in (slice(1, None), slice(None, None, -1), slice(n // 2, 0, -2), slice(1, n + 9, 3)):
        assert list(vector[part]) == items[part]
    indices = [(7 * i) % n - n * (i % 2) for i in range(n + 2)] if n else []
    assert list(vector.take(indices)) == [items[i] for i in indices] == [vector[i] for i in indices]
    assert list(vector.concat(items[:2], vector)) == items + items[:2] + items
    if n:
        bits = n.bit_length() - 1
        order = [int(f"{i:0{bits}b}"[::-1], 2) for i in range(2**bits)]
        assert list(vector[: 2**bits].bit_reversed()) == [items[i] for i in order]
    assert (vector == vector[::-1]) == (items == items[::-1])
    assert bytes(vector) == b"".join(map(bytes, items))
    return vector


def check_field(field, a, b, x):
    """a and b are equally long lists of elements, and x is one."""
    v, w = check_sequence(field, a), field.vector(b)
    n = 1 if field.polynomial else 3
    for function in (operator.add, operator.sub, operator.mul, operator.truediv):
        for operands in ((v, w), (v, x), (x, w), (n, v)) if a or x else ((v, w),):
            check_elementwise(function, *operands)
    for function in (
        operator.neg,
        lambda y: y.inverse(),
        *(lambda y, k=k: y**k for k in (0, 5, -2)),
    ):
        check_elementwise(function, v)
    assert (v.sum(), v.prod()) == (sum(a), math.prod(a))
    assert (v.cumsum(), v.cumprod()) == ([*accumulate(a)], [*accumulate(a, operator.mul)])
    assert v.dot(w) == sum(map(operator.mul, a, b))
    assert list(field.powers(x, min(len(a), 9))) == [x**i for i in range(min(len(a), 9))]
    numbers = (element._numbers() if field.polynomial else element.to_ints() for element in a)
    assert v.to_ints() == [n for each in numbers for n in each]
    for order in ("big", "little"):
        data = b"".join(element.to_bytes(byteorder=order) for element in a)
        assert v.to_bytes(byteorder=order) == data
        assert field.vector_from_bytes(data, byteorder=order) == v
    if a:
        _check_schoolbook(v[:6], w[:4], x)


def _check_schoolbook(a, b, x):
    """The steps that `poly` stands on, by their values at x."""

    def at_x(coefficients):
        return sum(c * x**i for i, c in enumerate(coefficients))

    assert list(internal.horner(a, x.field.vector([x, 1]))) == [at_x(a), sum(a)]
    assert at_x(internal.convolve(a, b, 0, len(a) + len(b) - 1)) == at_x(a) * at_x(b)
    monic = internal.expand(b[1:])
    assert at_x(monic) == math.prod(x - root for root in b[1:])
    quotient, remainder = internal.divide(a, monic)
    assert at_x(quotient) * at_x(monic) + at_x(remainder) == at_x(a)


def law(group):
    """Return a group's sum, difference, multiple and two sums of multiples, in its own notation."""
    if isinstance(group, mc.GTGroup):
        return (
            operator.mul,
            operator.truediv,
            operator.pow,
            group.multi_pow,
            group.multi_pow_vartime,
        )
    return operator.add, operator.sub, operator.mul, group.msm, group.msm_vartime


def check_linear(group, a, b):
    """a and b are equally long lists of values, which may be outside the subgroup."""
    ps, qs = check_sequence(group, a), group.vector(b)
    add, sub, times, *_ = law(group)
    check_elementwise(times, ps, -3)
    if group.curve.form != "montgomery":
        for function in (add, sub):
            for operands in ((ps, qs), (ps, group.generator), (group.generator, qs)):
                check_elementwise(function, *operands)
        total = ps.prod if isinstance(group, mc.GTGroup) else ps.sum
        running = outcome(lambda: [math.prod(a) if add is operator.mul else sum(a)])
        # A partial sum may have no affine form, which a vector never asks for.
        assert running is mc.InvalidPoint or [total()] == running
    assert ps.in_subgroup() == all(value.in_subgroup() for value in a)


def check_multiples(group, a, ks):
    """a is a list of values in the subgroup, and ks has an element of Fr for each."""
    (add, _, times, *sums), ps, v = law(group), group.vector(a), group.curve.Fr.vector(ks)
    multiples = list(map(times, a, ks))
    assert list(times(ps, v)) == multiples
    if group.curve.form != "montgomery":
        total = group.identity
        for multiple in multiples:
            total = add(total, multiple)
        assert [method(ps, v) for method in sums] == [total, total]


def _check_buckets(group, values, logs):
    """Sum with equal and opposite terms in a bucket, and then with neither; and with a table."""
    (_, _, times, _, summed), Fr, rng = law(group), group.curve.Fr, random.Random(1)
    ps, short = group.vector(values), [rng.randrange(2**9) for _ in logs]
    full = Fr.random_vector(len(logs), rng)
    for window, is_split, scalars in (
        (2, False, [5] * len(logs)),
        (3, False, short),
        (4, True, full),
    ):
        ks = Fr.vector(scalars)
        with planned(window, is_split):
            assert summed(ps, ks) == times(group.generator, ks.dot(logs))
    table = ps._ops.shifts(ps[:2]._packed)
    with mock.patch.object(group_vectors, "best_plan", lambda *_: table.plan._replace(cost=1e99)):
        value = ps._ops.msm_vartime(ps[1:2]._packed, bytes(ks[:1]), True, (table, 1))
    assert group._element(value, True) == times(values[1], ks[0])


def _check_group(group):
    (add, sub, times, *_), g, Fr = law(group), group.generator, group.curve.Fr
    k = Fr.random(random.Random(1))
    values = [g, times(g, 2), group.identity, g, times(g, -2)]
    if isinstance(group, mc.Group):
        marks = [strategies.point(group, mark) for mark in strategies.landmarks(group)][-5:]
        check_linear(group, marks, marks[::-1])
        data = group.vector(marks).to_bytes()
        assert group.vector_from_bytes(data, check_subgroup=False).to_bytes() == data
    check_linear(group, values, values[::-1])
    check_multiples(group, values[1:3], [k, k])
    if group.curve.form == "montgomery":
        return
    assert list(times(g.precompute(), Fr.vector([k]))) == [times(g, k)]
    _check_buckets(
        group, values + [times(g, n) for n in range(3, 12)], [1, 2, 0, 1, -2, *range(3, 12)]
    )
    if isinstance(group, mc.Group) and Fr.order % 4 == 1:
        i, (a, b, c, d) = Fr.root_of_unity(4), values[:4]
        assert poly.Domain(Fr, 4).ntt(values[:4])[1] == add(sub(a, c), times(sub(b, d), i))


def check_curve(curve):
    """Take every path of the C's loops once, which in a checked build proves their bounds."""
    rng = random.Random(1)
    for field in fields(curve):
        a = [field.random(rng) or field.one for _ in range(3)]
        check_field(field, a, [field.zero, -field.one, a[0]], a[1])
        assert field.random_vector(2, random.Random(2))[0] == field.random(random.Random(2))
    for group in (*curve._groups, *([curve.GT] if curve.family else [])):
        _check_group(group)


def round_trip(value):
    return pickle.loads(pickle.dumps(value))
