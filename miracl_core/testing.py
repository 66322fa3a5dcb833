"""Hypothesis strategies for your own tests, which favour the values that ports get wrong.

This module needs Hypothesis: install the extra "testing".

Example:
    >>> from hypothesis import given, settings
    >>> from miracl_core import testing
    >>> from miracl_core.curves import BLS12381 as E
    >>> @settings(database=None, deadline=None, max_examples=10)
    ... @given(testing.field_elements(E.Fp, limb_bits=58))
    ... def test_my_square(a):
    ...     assert pow(int(a), 2, E.p) == a * a
    >>> test_my_square()
"""

try:
    from hypothesis import strategies as _st
except ModuleNotFoundError as _error:
    raise ImportError(
        'miracl_core.testing needs Hypothesis: install the extra "testing"'
    ) from _error

from ._algebra import internal as _internal
from ._algebra.curve import Curve
from ._algebra.field import Field, FieldElement
from ._algebra.formats import points as _formats
from ._algebra.gt import GTElement, GTGroup
from ._algebra.point import Group, Point
from ._base.arguments import as_bool as _as_bool
from ._base.arguments import as_int as _as_int
from ._base.errors import InvalidParameter as _InvalidParameter
from ._base.errors import InvalidPoint as _InvalidPoint
from ._cases import encodings as _encodings
from ._cases import fields as _fields
from ._cases import points as _points
from ._cases import scalars as _scalars
from ._cases.stream import Stream as _Stream

__all__ = ["field_elements", "gt_elements", "malformed_encodings", "points", "scalars"]

# Hypothesis's own integers are nearly all short, so uniform values come from a seeded stream.
_streams = _st.integers(0, 2**32).map(lambda seed: _Stream("testing", str(seed)))


def _radix(limb_bits: int) -> _fields.Radix:
    if not 8 <= (bits := _as_int(limb_bits, "limb_bits")) <= 64:
        raise _InvalidParameter("limb_bits must be from 8 to 64")
    return _fields.Radix(bits)


def field_elements(field: Field, *, limb_bits: int = 64) -> _st.SearchStrategy[FieldElement]:
    """Return a strategy for the elements of a field.

    Each coefficient is near 0 or p, at a limb boundary in plain or Montgomery form, or uniform. In
    GF(2^m) an element is sparse, full, at a word boundary, or uniform.

    Args:
        field: Any field of a curve, such as `E.Fp`, `E.Fr` or `E.Fp12`.
        limb_bits: The bits in each limb of the code under test, from 8 to 64.

    Raises:
        InvalidParameter: `limb_bits` is out of range.

    Example:
        >>> from hypothesis import given
        >>> from miracl_core import testing
        >>> from miracl_core.curves import BLS12381 as E
        >>> @given(testing.field_elements(E.Fp2))
        ... def test_square(a):
        ...     assert (a * a).is_square()
        >>> test_square()
    """
    prime = field.curve.Fp if field.base else field
    edges = [int(value) for _, value in _fields.edges(prime, _radix(limb_bits), _Stream())]
    coefficient = _st.sampled_from(edges) | _streams.map(lambda s: s.below(prime.order))
    count = _internal.number_count(field)
    numbers = _st.lists(coefficient, min_size=count, max_size=count)
    return numbers.map(lambda ints: _internal.of_numbers(field, ints))


def scalars(curve: Curve, *, limb_bits: int = 64) -> _st.SearchStrategy[int]:
    """Return a strategy for ints from 0 to the curve's order less 1.

    They are small, near the order, at window and limb boundaries, or uniform.

    Args:
        curve: The `Curve` whose order bounds them.
        limb_bits: The bits in each limb of the code under test, from 8 to 64.

    Raises:
        InvalidParameter: `limb_bits` is out of range.

    Example:
        >>> from hypothesis import given
        >>> from miracl_core import testing
        >>> from miracl_core.curves import BLS12381 as E
        >>> @given(testing.scalars(E))
        ... def test_negative(k):
        ...     assert k * E.G1.generator == (E.order - k) * -E.G1.generator
        >>> test_negative()
    """
    edges = list(_scalars.basic(curve, _radix(limb_bits)).values())
    return _st.sampled_from(edges) | _streams.map(lambda s: s.below(curve.order))


def points(group: Group, *, subgroup: bool = True) -> _st.SearchStrategy[Point]:
    """Return a strategy for points: the generator's multiples by `scalars`, the identity included.

    Args:
        group: `E.G1` or `E.G2`.
        subgroup: False adds points outside the subgroup, if the curve has any: those of small
            order, and random ones.

    Example:
        >>> from hypothesis import given
        >>> from miracl_core import testing
        >>> from miracl_core.curves import BLS12381 as E
        >>> @given(testing.points(E.G1))
        ... def test_bytes(P):
        ...     assert E.G1.from_bytes(bytes(P)) == P
        >>> test_bytes()
    """
    members = scalars(group.curve).map(lambda k: k * group.generator)
    if _as_bool(subgroup, "subgroup") or group.cofactor == 1:
        return members
    special = _st.sampled_from(list(_points.outside(group, _Stream("testing")).values()))
    return members | special | _streams.map(lambda s: _points.any_point(group, s))


def gt_elements(group: GTGroup) -> _st.SearchStrategy[GTElement]:
    """Return a strategy for values of GT: the generator's powers by `scalars`, 1 included.

    Args:
        group: `E.GT`, for a pairing curve E.

    Example:
        >>> from hypothesis import given
        >>> from miracl_core import testing
        >>> from miracl_core.curves import BLS12381 as E
        >>> @given(testing.gt_elements(E.GT))
        ... def test_inverse(g):
        ...     assert g * g.inverse() == 1
        >>> test_inverse()
    """
    return scalars(group.curve).map(lambda k: group.generator**k)


def malformed_encodings(group: Group, format: str | None = None) -> _st.SearchStrategy[bytes]:
    """Return a strategy for bytes that `group.from_bytes` refuses, as a port should too.

    They are known kinds of bad encoding, and good encodings with one bit flipped.

    Args:
        group: `E.G1` or `E.G2`.
        format: One of `group.formats`. None means the first.

    Raises:
        InvalidParameter: The group has no such format.

    Example:
        >>> import pytest
        >>> from hypothesis import given
        >>> from miracl_core import testing
        >>> from miracl_core.curves import BLS12381 as E
        >>> @given(testing.malformed_encodings(E.G1))
        ... def test_refusal(data):
        ...     with pytest.raises(ValueError):
        ...         E.G1.from_bytes(data)
        >>> test_refusal()
    """
    name = _formats.resolve(group, format)
    forms = _formats.forms(group, name)
    kinds = [_encodings.malformed(group, name, form, _Stream("testing")) for form in forms]

    def flipped(point: Point, compressed: bool, bit: int) -> bytes:
        try:
            data = point.to_bytes(name, compressed=compressed)
        except _InvalidPoint:  # Some formats have no identity.
            data = group.generator.to_bytes(name, compressed=compressed)
        return (int.from_bytes(data) ^ 1 << bit % (8 * len(data))).to_bytes(len(data))

    mutants = _st.builds(flipped, points(group), _st.sampled_from(forms), _st.integers(0, 2**14))
    known = _st.sampled_from([data for kind in kinds for data in kind.values()])
    return known | mutants.filter(lambda data: _encodings.is_refused(group, data, name))
