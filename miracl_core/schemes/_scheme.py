"""What the schemes on a curve share: their curve, and reading scalars and points strictly."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any, TypeVar

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._algebra.point import Group, Point
from .._base.arguments import as_bytes
from .._base.errors import InvalidEncoding, InvalidKey, InvalidParameter, InvalidPoint
from .._base.frozen import Frozen
from .._base.hashes import hash_name
from .._params.hashing import miracl_suite
from .._registry import scheme_curve
from ._key_mistakes import of_scalar
from ._keys import SECRET, SecretKey, SecretKeyLike, Use

_T = TypeVar("_T")


class CurveScheme(Frozen):
    """The base of schemes on a curve. It keeps the constructor's `options` for repr and pickle."""

    def __init__(self, curve: str | Curve, **options: object) -> None:
        self.curve = scheme_curve(curve)
        self._options = options

    def _require_form(self, *forms: str) -> None:
        if self.curve.form in forms:
            return
        wanted = " or ".join(form.capitalize() for form in forms if form != "binary")
        field = " over a prime field" if self.curve.Fp.polynomial else ""
        raise InvalidParameter(
            f"{type(self).__name__} needs a {wanted} curve{field}, and {self.curve.name} is not one"
        )

    def _hash_name(self, hash: str | None) -> str:
        return miracl_suite(internal.params(self.curve)).hash if hash is None else hash_name(hash)

    def __repr__(self) -> str:
        options = "".join(f", {key}={value!r}" for key, value in self._options.items())
        package = "compat." * (type(self).__module__ == "miracl_core.compat")
        return f"{package}{type(self).__name__}({self.curve.name!r}{options})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.curve, **self._options), ()

    @property
    def _secret_use(self) -> Use:
        """How the bytes of a secret key are read."""
        return self.curve.Fr.name, self.curve.Fr

    @property
    def _public_use(self) -> Use:
        """How the bytes of a public key are read."""
        return self.curve.G1.name, self.curve.G1

    def _read_scalar(self, data: bytes) -> FieldElement:
        return self.curve.Fr.from_bytes(data)

    def _read_nonzero(self, data: bytes) -> FieldElement:
        try:
            scalar = self._read_scalar(data)
        except InvalidEncoding as error:
            raise InvalidEncoding(f"{error}{of_scalar(data, self._read_scalar)}") from None
        if not scalar:
            raise InvalidKey(f"a secret key for {self.curve.Fr.name} must not be zero")
        return scalar

    def _scalar(self, key: SecretKeyLike) -> FieldElement:
        """Return a secret scalar, which is never zero."""
        field = self.curve.Fr
        return SECRET.open(key, (field.name, field), self._read_nonzero)

    def load_secret(self, data: SecretKeyLike) -> SecretKey:
        """Validate a secret key once, for use many times.

        Args:
            data: The secret key, a big-endian scalar as `keygen` writes it.

        Returns:
            A `SecretKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key has the wrong length, is zero or out of range, or is for another
                scheme or curve.

        Example:
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("secp256k1")
            >>> sk, pk = ecdsa.keygen()
            >>> key = ecdsa.load_secret(sk)
            >>> ecdsa.verify(pk, b"hello", ecdsa.sign(key, b"hello"))
            True
        """
        return SECRET.loaded((self.curve.Fr.name, self.curve.Fr), self._scalar(data))


class PairingScheme(CurveScheme):
    def __init__(self, curve: str | Curve, **options: object) -> None:
        super().__init__(curve, **options)
        internal.require_pairing(self.curve)


class AuthorityScheme(PairingScheme):
    """A scheme whose authority has a secret scalar, and issues secret points of G2."""

    def _read_issued(self, data: bytes) -> Point:
        return finite(standard_point(self.curve.G2, data))

    @property
    def _use(self) -> tuple[str, Curve]:
        return f"{type(self).__name__} on {self.curve.name}", self.curve

    def _issued(self, key: SecretKeyLike) -> Point:
        return SECRET.open(key, self._use, self._read_issued)

    def load_secret(self, data: SecretKeyLike) -> SecretKey:
        """Validate a master secret, or a secret that the authority issued, for use many times.

        Args:
            data: The master secret, or an issued point of G2: an identity's key in `IBE`, and the
                server's secret in `MPin`. Their lengths tell them apart.

        Returns:
            A `SecretKey`, which is accepted wherever the bytes are. An issued point gets tables
            that make its pairings faster, if the curve's Miller loop runs on G2.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import IBE
            >>> ibe = IBE("BLS12381")
            >>> master, _ = ibe.keygen()
            >>> ibe.extract(ibe.load_secret(master), b"alice") == ibe.extract(master, b"alice")
            True
        """
        if isinstance(data, SecretKey):
            is_point = SECRET.is_loaded_for(data, self._use)
        else:
            # A master secret is as long as the order or p. A point is a byte longer at least.
            longest = max(map(internal.element_size, (self.curve.Fp, self.curve.Fr)))
            is_point = len(as_bytes(data)) > longest
        if not is_point:
            return super().load_secret(data)
        return SECRET.loaded(self._use, internal.with_lines(self._issued(data)))


def or_false(check: Callable[[], bool]) -> bool:
    """Run a verification, in which a malformed key, point or encoding means False."""
    try:
        return check()
    except (InvalidEncoding, InvalidKey, InvalidPoint):
        return False


def redrawn(draw: Callable[[], _T], is_usable: Callable[[_T], object] = bool) -> _T:
    """Draw until the result is usable. Only a tiny curve or a broken rng needs a second try."""
    for _ in range(128):
        if is_usable(drawn := draw()):
            return drawn
    raise InvalidParameter(
        "every random draw gave a zero: the rng is broken, or the curve too small"
    )


@lru_cache(maxsize=64)
def _usual_size(group: Group, format: str | None) -> int:
    return len(group.generator.to_bytes(format))


def standard_point(group: Group, data: bytes, format: str | None = None) -> Point:
    """Read a subgroup point in the default form of its format, so that it has one encoding."""
    point = group.from_bytes(data, format)
    if len(data) > _usual_size(group, format):
        raise InvalidEncoding(f"{group.name}: the point must be compressed")
    if format and point.to_bytes(format) != data:  # Some formats read more than they write.
        raise InvalidEncoding(f"{group.name}: this is not the point's usual {format} encoding")
    return point


def finite(point: Point) -> Point:
    """Return the point, or raise `InvalidPoint` if it is the identity."""
    if point.is_identity():
        raise InvalidPoint(f"{point.group.name}: the identity is not allowed here")
    return point


def total(points: Iterable[Point], group: Group) -> Point:
    listed = list(points)
    return listed[0] if len(listed) == 1 else group.vector(listed).sum()
