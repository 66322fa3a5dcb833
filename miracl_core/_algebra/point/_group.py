"""The groups of points, G1 and G2: making, reading and hashing to their points."""

# ruff: noqa: PLC0415 (vectors stand on groups, and are imported when one is first wanted)

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from ..._backends.interface.curves import PointHandle, PointOps, TableHandle
from ..._base.arguments import BytesLike, Rng, as_bool, as_bytes
from ..._base.cached import cached_property
from ..._base.errors import InvalidEncoding, InvalidParameter, InvalidPoint
from ..._base.published import published
from ..._params.groups import PointParams
from ..._params.hashing import map_name
from ..._params.quotients import is_quotient
from ..element import PrimeOrderGroup, Scalar
from ..equation import Coordinates, Equation
from ..field import Field, FieldElement, FieldLike
from ..formats import points as formats
from ..formats import refusals
from ._point import Point

if TYPE_CHECKING:
    from ..._backends.interface.vectors import PointVectorOps
    from ..curve import Curve
    from ..vector.points import PointVector

Coordinate: TypeAlias = "FieldLike | list[int] | tuple[FieldLike, ...]"
"""An element, an int, or the coefficients over Fp, lowest first."""


@published("miracl_core")
class Group(PrimeOrderGroup[PointHandle]):
    """A group of points of prime order: a curve's G1 or G2.

    Get one from a curve, as `E.G1` or `E.G2`. Its points come from `generator`, `hash`, `random`
    and `from_bytes`, or from calling it with coordinates. The elements of RISTRETTO255 and DECAF448
    have no coordinates, so those groups refuse such a call, `encode` and `hap2point`.

    Attributes:
        name: The curve's name and the group's, such as "BLS12381.G1".
        curve: The `Curve` that it belongs to.
        field: The field of the coordinates: Fp for G1, and Fp or an extension for G2.
        a: The coefficient a of the equation, in `field`. For G2 it is the twist's.
        b: The coefficient b, likewise.
        order: The prime number of points in the group.
        cofactor: The number of points on the whole curve or twist, divided by `order`.
        generator: The generator that the curve was defined with.
        identity: The neutral point: the point at infinity, or (0, 1) on an Edwards curve.
        formats: The names of the byte formats that its points have. The first is the default.

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> E.G1.formats[:4]
        ('zcash', 'miracl', 'sec1', 'eip2537')
        >>> E.G1.order * E.G1.generator
        BLS12381.G1.identity
    """

    _ops: PointOps
    identity: Point
    _PLURAL = "points"
    _EQUATION = Equation

    def __init__(self, curve: Curve, label: str, field: Field, ops: PointOps, params: PointParams):
        super().__init__(curve, label, field)
        self.cofactor = params.cofactor
        self.a = field._of_numbers(params.a)
        self.b = field._of_numbers(params.b)
        self.formats = formats.names(curve, label)
        self._ops = ops
        self._equation = self._EQUATION(params.form, self.a, self.b)
        self._params = params
        self._x_only = params.form == "montgomery"
        self._is_incomplete = params.is_incomplete
        self._has_whole_law = not (self._is_incomplete or self._x_only)
        self._is_quotient = is_quotient(params.form)
        self._item_size = field._size * (1 if self._x_only or self._is_quotient else 2)
        self.identity = Point._of(self, ops.identity(), True)
        self.generator = self._point(tuple(map(field._of_numbers, params.generator)), True)

    def _point(self, coordinates: Coordinates, proven: bool = False) -> Point:
        """Make a point from coordinates that are known to be on the curve."""
        if not coordinates:
            return self.identity
        coordinates = coordinates[: 1 if self._x_only else 2]
        value = self._ops.from_affine([c._value for c in coordinates])
        point = Point._of(self, value, proven or self.cofactor == 1)
        point._affine = coordinates
        return point

    def _result(self, value: PointHandle, proven: bool) -> Point:
        """Make a point of a sum or multiple, unless it is at infinity on an Edwards curve."""
        point = Point._of(self, value, proven)
        if self._is_incomplete and not proven and not point._coordinates():
            raise InvalidPoint(
                f"{self.name}: the result is a point of order 2 at infinity, which has no affine "
                "Edwards form; only points outside the subgroup lead there"
            )
        return point

    def __call__(
        self, x: Coordinate, y: Coordinate | None = None, *, check_subgroup: bool = True
    ) -> Point:
        """Make a point from its affine coordinates.

        Args:
            x: An element of `field`, an int between -p and p, or a list of the coefficients over
                Fp, lowest first. An element of any prime field with the same p is converted.
                On a binary curve an int gives the bits, and a list is refused.
            y: The same for y. Only on a Montgomery curve may it be left out.
            check_subgroup: False accepts any point of the curve, even outside the subgroup.

        Returns:
            The point (x, y).

        Raises:
            InvalidPoint: A coordinate is out of range, or the point is off the curve or outside the
                subgroup. The message names any usual mistake that fits, such as a swap.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.G1(0, 2, check_subgroup=False).in_subgroup()
            False
        """
        if y is None and not self._x_only:
            raise TypeError(f"a point of {self.name} needs both x and y")
        given = (x,) if y is None else (x, y)
        if fault := self._fault(given):
            raise refusals.of_coordinates(self, fault, given)
        return self._point(tuple(map(self._coordinate, given)))._checked(check_subgroup)

    def _fault(self, given: tuple[Coordinate, ...]) -> str:
        """Return why a user's coordinates are no point of the curve, or "" if they are one."""
        numbers = (n for c in given for n in (c if isinstance(c, list | tuple) else [c]))
        if not all(map(self.field._is_reduced, numbers)):
            return self.field._too_large("a coordinate")
        is_on_curve = self._equation.holds(*map(self._coordinate, given))
        return "" if is_on_curve else "the point is not on the curve"

    def _coordinate(self, given: Coordinate) -> FieldElement:
        if isinstance(given, list | tuple):
            if len(given) != (degree := self.field.degree):
                raise InvalidParameter(f"{self.field.name} takes {degree} ints, got {len(given)}")
            return self.field.from_bytes(b"".join(bytes(self.curve.Fp(c)) for c in given[::-1]))
        return self.field(given)

    def _decode(self, data: bytes, name: str, check_subgroup: bool = False) -> Point:
        """Read a point of the curve, in one call to the backend, with no advice in an error."""
        test = as_bool(check_subgroup, "check_subgroup")
        if not (reading := formats.decode(self, name, data, test)):
            return self.identity
        value, coordinates, is_member = reading
        if test and not is_member:
            raise self._outside()
        point = Point._of(self, value, is_member or self.cofactor == 1)
        point._affine = tuple([FieldElement._of(self.field, c) for c in coordinates])
        return point

    def from_bytes(
        self, data: BytesLike, format: str | None = None, *, check_subgroup: bool = True
    ) -> Point:
        """Read a point. Only what `Point.to_bytes` writes in that format is accepted.

        The exception is G2 of an MNT curve in "pbc" and "charm", where any point of the twist
        stands for the point of G2 that has the same pairings, and is read as that.

        Args:
            data: The point, compressed or not.
            format: One of `formats`. None means the first.
            check_subgroup: False accepts any point of the curve, even outside the subgroup.

        Returns:
            The point, which may be the identity.

        Raises:
            InvalidEncoding: The bytes are malformed. The message names any format, group or usual
                mistake that they would fit.
            NotOnCurve: The bytes are well formed, but no point has these coordinates.
            InvalidPoint: The point is outside the subgroup.
            InvalidParameter: The group has no such format.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.G1.from_bytes(E.G1.generator.to_bytes("mcl"), "mcl") == E.G1.generator
            True
        """
        data, name = as_bytes(data), formats.resolve(self, format)
        try:
            return self._decode(data, name, check_subgroup)
        except (InvalidEncoding, InvalidPoint) as error:
            raise refusals.of_encoding(self, name, error, data, check_subgroup) from None

    def from_uniform_bytes(self, data: BytesLike) -> Point:
        """Derive an element of RISTRETTO255 or DECAF448 from uniform bytes, as RFC 9496 does.

        Args:
            data: Any 64 bytes on RISTRETTO255, or 112 on DECAF448, such as a hash's output. They
                are not hashed again; for a message, use `hash`.

        Returns:
            An element whose discrete logarithm nobody knows, if the bytes are uniform.

        Raises:
            InvalidEncoding: The length is wrong.
            InvalidParameter: The group is not one of these two.

        Example:
            >>> from miracl_core.curves import RISTRETTO255 as E
            >>> bytes(E.G1.from_uniform_bytes(bytes(32) + b"\\x12" + bytes(31))).hex()[:16]
            '304282791023b731'
        """
        raise InvalidParameter(f"{self.name} is not a group of RFC 9496: use hash or map2point")

    def random(self, rng: Rng | None = None) -> Point:
        """Return a uniformly random point: the generator times `curve.Fr.random(rng)`.

        Args:
            rng: Any object with `randbytes(n)`, such as `random.Random(1)`. None means the
                operating system's generator.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.G1.random().in_subgroup()
            True
        """
        return self.generator * self.curve.Fr.random(rng)

    def _map(self, elements: list[FieldElement], clear: bool) -> Point:
        if (value := self._ops.map([u._value for u in elements], clear)) is None:
            raise InvalidParameter(f"none of RFC 9380's maps applies to {self.name}")
        return self._result(value, clear or self.cofactor == 1)

    def hash(self, msg: BytesLike, dst: BytesLike, *, hash: str | None = None) -> Point:
        """Hash a message to a point, by RFC 9380's hash_to_curve with the suite `hash_suite`.

        No standard covers binary curves. There the steps are the RFC's, with our choice of map.

        Args:
            msg: The bytes to hash, of any length.
            dst: The domain separation tag, chosen for your protocol. It must not be empty; one of
                over 255 bytes is hashed first.
            hash: Another hash than the suite's: "keccak256", or `hashlib`'s name for a SHA-2, a
                SHA-3, a SHAKE, a BLAKE2 or SM3, such as "shake_256".

        Returns:
            A uniform point of the subgroup, whose discrete logarithm nobody knows.

        Raises:
            InvalidParameter: The tag is empty, the hash is unknown, or no map of the RFC fits a
                curve that you defined. Or `hash` is None, and the tag names another than the
                suite's, as with "XMD:KECCAK-256".

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.hash(b"abc", b"QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_")
            >>> P.x.to_bytes().hex()[:16]
            '03567bc5ef9c690c'
        """
        return self._map(self.field._hash(msg, dst, 2, hash), clear=True)

    def encode(self, msg: BytesLike, dst: BytesLike, *, hash: str | None = None) -> Point:
        """Hash a message to a point by RFC 9380's encode_to_curve, which is not uniform.

        It is quicker than `hash`. Use it only where a protocol asks for it.

        Args:
            msg: The bytes to hash, of any length.
            dst: The domain separation tag, chosen for your protocol. It must not be empty; one of
                over 255 bytes is hashed first.
            hash: Another hash than the suite's: "keccak256", or `hashlib`'s name for a SHA-2, a
                SHA-3, a SHAKE, a BLAKE2 or SM3, such as "shake_256".

        Returns:
            A point of the subgroup.

        Raises:
            InvalidParameter: The tag is empty, the hash is unknown, or no map of the RFC fits a
                curve that you defined. Or `hash` is None, and the tag names another than the
                suite's, as with "XMD:KECCAK-256".

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.encode(b"abc", b"QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_NU_")
            >>> P.x.to_bytes().hex()[:16]
            '009769f3ab59bfd5'
        """
        return self._map(self.field._hash(msg, dst, 1, hash), clear=True)

    def map2point(self, u: Coordinate) -> Point:
        """Map a field element to a point of the curve, by RFC 9380's map_to_curve.

        On RISTRETTO255 and DECAF448 it is the function MAP of RFC 9496. On a binary curve it is
        Shallue and van de Woestijne's map for characteristic 2, as the manual states it.

        Args:
            u: An element of `field`, an int, or a list of the coefficients over Fp, lowest first.

        Returns:
            A point that may be outside the subgroup; `clear_cofactor` takes it there.

        Raises:
            InvalidParameter: No map of the RFC fits a curve that you defined.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.map2point(5)
            >>> P.in_subgroup(), P.clear_cofactor().in_subgroup()
            (False, True)
        """
        return self._map([self._coordinate(u)], clear=False)

    def hap2point(self, x: FieldLike) -> Point:
        """Map a number to a point of the curve by try-and-increment, as MIRACL Core does.

        It tries h = x, x + 1, ... until a point with y != 0 has the x-coordinate h, or over an
        extension that with the coefficients 1, h, 0, ..., such as 1 + hi. It takes the y whose sign
        is 0. The time depends on x, so x must be public.

        Args:
            x: The first number to try: an int, or an element of Fp.

        Returns:
            A point that may be outside the subgroup; `clear_cofactor` takes it there.

        Raises:
            InvalidParameter: No h gives a point, which can happen only in a tiny field; or the
                curve is binary.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.G1.hap2point(1).x
            BLS12381.Fp(4)
        """
        start, p = int(self.curve.Fp(x)), self.curve.p
        d = self.field.degree
        for h in range(start, start + p):
            candidate = self.field.from_ints([1, h, *[0] * (d - 2)] if d > 1 else [h])
            if (square := self._equation.y_squared(candidate)) and square.is_square():
                return self._point((candidate, square.sqrt()))
        raise InvalidParameter(f"{self.name} has no point for try-and-increment to find")

    @cached_property
    def hash_suite(self) -> str:
        """The name of the RFC 9380 suite of `hash` and `encode`, less its `_RO_` or `_NU_`.

        An example is "BLS12381G1_XMD:SHA-256_SSWU".
        """
        return self._suite_name(self.curve._suite.hash)

    def _suite_name(self, hash: str) -> str:
        from ..hash_choice import hash_id

        label = self._label if self.curve.family else ""
        kind = map_name(self.curve._params, self._params)
        return f"{self.curve._suite.curve_id}{label}_{hash_id(hash)}_{kind}"

    @cached_property
    def _fixed_generator(self) -> Point:
        return self.generator.precompute()

    @cached_property
    def _generator_table(self) -> TableHandle:
        """The generator's table, for signing and verifying. A Montgomery curve has none."""
        table = self._fixed_generator._table
        assert table is not None
        return self.curve._ops.signing.widen(table)

    @cached_property
    def _paired_generator(self) -> Point:
        return self.generator._prepared()

    if TYPE_CHECKING:

        def _member(self, value: object) -> Point: ...

    def _unreduced(self, point: Point, k: int) -> tuple[PointHandle, int]:
        """Return a point and a non-negative scalar with the same product, for any point."""
        value = self._ops.neg(point._value) if k < 0 else point._value
        return value, abs(k) % (self.cofactor * self.order)

    @cached_property
    def _vectors(self) -> PointVectorOps:
        return self.curve._ops.point_vectors(self._ops)

    def vector(self, points: Iterable[Point]) -> PointVector:
        """Return a vector: an immutable, packed sequence of points, for bulk arithmetic.

        Args:
            points: Points of this group. There may be up to 2^26 of them, and 4 GiB of their
                coordinates.

        Raises:
            TypeError: An item is not a point of this group. The message gives its index.
            InvalidParameter: There are too many.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.generator
            >>> (2 * E.G1.vector([P, -P]))[1] == -2 * P
            True
        """
        from ..vector.points import PointVector

        return PointVector._from(self, points)

    def vector_from_bytes(
        self,
        data: BytesLike,
        format: str | None = None,
        *,
        compressed: bool | None = None,
        check_subgroup: bool = True,
        threads: int = 1,
    ) -> PointVector:
        """Return the vector whose bytes these are, as `PointVector.to_bytes` writes them.

        Args:
            data: Each point's bytes in turn, all compressed or all uncompressed.
            format: One of `formats`. None means the first.
            compressed: Which of those two they are. None tells by the first point, but is refused
                for "arkworks" on ALT_BN128, which has no flag for that.
            check_subgroup: False accepts any points of the curve, even outside the subgroup.
            threads: How many threads share the work, from 1 to 1,024. The result does not depend on
                it. The Python backend always uses one.

        Raises:
            InvalidEncoding: The last point is cut short.
            InvalidParameter: The format needs `compressed`.
            InvalidPoint: As `from_bytes` raises this and its other errors, for the first point that
                is refused. The message gives its index.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.generator
            >>> E.G1.vector_from_bytes(bytes(P) + bytes(2 * P), threads=2) == [P, 2 * P]
            True
        """
        from ..vector.reading import from_bytes

        return from_bytes(
            self,
            data,
            format,
            compressed=compressed,
            check_subgroup=check_subgroup,
            threads=threads,
        )

    def msm(self, points: Iterable[Point], scalars: Iterable[Scalar], *, threads: int = 1) -> Point:
        """Compute a multi-scalar multiplication, in constant time on the C backend.

        Args:
            points: Points of this group. The x-only points of a Montgomery curve are refused.
            scalars: An int or an element of Fr for each point. Keep secret ones in Fr.
            threads: How many threads share the work, from 1 to 1,024. The result does not depend on
                it. The Python backend always uses one.

        Returns:
            The sum of `scalars[i] * points[i]`, or the identity if there are no terms.

        Raises:
            InvalidParameter: The lengths differ, or `threads` is out of range.
            InvalidPoint: A point outside the subgroup has an Fr for its scalar.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.generator
            >>> E.G1.msm([P, 2 * P], [E.Fr(3), 4]) == 11 * P
            True
        """
        from ..vector.sums import sum_of_multiples

        return sum_of_multiples(self, points, scalars, vartime=False, threads=threads)

    def msm_vartime(
        self, points: Iterable[Point], scalars: Iterable[Scalar], *, threads: int = 1
    ) -> Point:
        """Compute a multi-scalar multiplication with public scalars, by Pippenger's method.

        For many terms it is faster than `msm`, but its time depends on the points and the scalars.
        It is quickest on vectors, and quicker still after `PointVector.precompute`.

        Args:
            points: Points of this group. The x-only points of a Montgomery curve are refused.
            scalars: An int or an element of Fr for each point.
            threads: How many threads share the work, from 1 to 1,024. The result does not depend on
                it. The Python backend always uses one.

        Returns:
            The sum of `scalars[i] * points[i]`, or the identity if there are no terms.

        Raises:
            InvalidParameter: The lengths differ, or `threads` is out of range.
            InvalidPoint: A point outside the subgroup has an Fr for its scalar.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.generator
            >>> E.G1.msm_vartime([P, 2 * P], [3, 4]) == 11 * P
            True
        """
        from ..vector.sums import sum_of_multiples

        return sum_of_multiples(self, points, scalars, vartime=True, threads=threads)

    def mul_many(
        self, points: Iterable[Point], scalars: Iterable[Scalar], *, threads: int = 1
    ) -> list[Point]:
        """Multiply each point by its own scalar, optionally on several threads.

        A point that comes eight times or more gets a table. For a result that is a vector, write
        `points * scalars` on vectors.

        Args:
            points: Points of this group.
            scalars: An int or an element of Fr for each point.
            threads: How many threads share the work, from 1 to 1,024. The result does not depend on
                it. The Python backend always uses one.

        Returns:
            The list of `scalars[i] * points[i]`.

        Raises:
            InvalidParameter: The lengths differ, or `threads` is out of range.
            InvalidPoint: A point outside the subgroup has an Fr for its scalar.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.generator
            >>> E.G1.mul_many([P, 2 * P], [3, 4]) == [3 * P, 8 * P]
            True
        """
        from ..vector.sums import multiples

        return multiples(self, points, scalars, threads)
