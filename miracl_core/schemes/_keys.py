"""Keys in their two forms: bytes that are marked with their use, and loaded objects."""

# `KeyKind` makes and reads the keys of this file, which show users none of their insides.
# ruff: noqa: SLF001

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, ClassVar, Generic, NamedTuple, NoReturn, TypeAlias, TypeVar

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.structure import Structure
from .._base.arguments import BytesLike, as_bytes
from .._base.errors import InvalidEncoding, InvalidKey, InvalidPoint
from .._base.frozen import Immutable, Unstored, Value
from .._base.published import published
from .._params.record import CurveParams
from ._key_mistakes import refusal

_T = TypeVar("_T")
_Loaded = TypeVar("_Loaded", bound="_LoadedKey")

Use = tuple[str, Hashable]
"""What a key is for: a name, and the field, group, curve or backend that reads it."""


def _meaning(use: Use) -> Hashable:
    """Return what two uses have in common exactly if they read the same bytes as the same key."""
    name, owner = use
    if not isinstance(owner, Structure):
        return name
    # Neither the backend nor the name of a curve changes a key.
    curve = internal.params(owner.curve)
    field = curve.polynomial or curve.p
    return internal.label(owner), curve.form, field, curve.a, curve.b, curve.generator


def _params(use: Use) -> CurveParams | None:
    owner = use[1].curve if isinstance(use[1], Structure) else use[1]
    return internal.params(owner) if isinstance(owner, Curve) else None


class KeyBytes(Immutable, bytes):
    """The bytes of a key, which remember how they are to be read.

    The same 32 bytes may be a seed, a scalar or a point, on many curves, and are another key each
    time. `bytes(key)`, like any way of storing them, forgets which they were.
    """

    _kind: str
    _use: Use

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (bytes(self),)

    def __int__(self) -> NoReturn:
        # NumPy tries `int` on a subclass of bytes, whose own error would show the whole key.
        raise TypeError("a key is not a number; for an array of keys, pass bytes(key)")

    @classmethod
    def fromhex(cls, string: str, /) -> Any:
        return bytes.fromhex(string)


@published("miracl_core.schemes")
class KeyPair(NamedTuple):
    """A secret key and its public key, as `keygen` returns them.

    It is a named tuple, whose `repr` hides the secret. On curves, the bytes remember which kind of
    key they are, so a scheme that would read them as another raises `InvalidKey`. `bytes(key)`, a
    pickle or a file holds plain bytes, which do not.

    Attributes:
        secret: The bytes of the secret key.
        public: The bytes of the public key.

    Example:
        >>> from miracl_core.schemes import EdDSA
        >>> pair = EdDSA("Ed25519").keygen()
        >>> pair
        KeyPair(secret=<hidden>, public=b...)
        >>> sk, pk = pair
        >>> len(sk), len(pk)
        (32, 32)
    """

    secret: bytes
    public: bytes

    def __repr__(self) -> str:
        return f"KeyPair(secret=<hidden>, public={self.public!r})"


class _LoadedKey(Unstored, Value):
    """A validated key. `_use` says which schemes may take it, and `_value` is their form of it."""

    __slots__ = ("_use", "_value")
    _made_by = "a scheme's load_secret or load_public"
    _kind: ClassVar[str]
    _use: Use
    _value: Any

    def __repr__(self) -> str:
        return f"<{self._kind} key for {self._use[0]}>"


@published("miracl_core.schemes")
class SecretKey(_LoadedKey):
    """A secret key that a scheme's `load_secret` has validated.

    It is accepted wherever its bytes are, and saves reading and checking them on each call. It
    belongs to one backend, never shows the secret, and cannot be pickled: store the bytes.

    Example:
        >>> from miracl_core.schemes import EdDSA
        >>> eddsa = EdDSA("Ed25519")
        >>> sk, pk = eddsa.keygen()
        >>> key = eddsa.load_secret(sk)
        >>> key
        <secret key for EdDSA on ED25519>
        >>> eddsa.sign(key, b"hello") == eddsa.sign(sk, b"hello")
        True
    """

    __slots__ = ()
    _kind = "secret"


@published("miracl_core.schemes")
class PublicKey(_LoadedKey):
    """A public key that a scheme's `load_public` has validated.

    It is accepted wherever its bytes are, saves reading and checking them on each call, and may
    hold tables that make each use faster. It belongs to one backend, and cannot be pickled: store
    the bytes.

    Example:
        >>> from miracl_core.schemes import EdDSA
        >>> eddsa = EdDSA("Ed25519")
        >>> sk, pk = eddsa.keygen()
        >>> key = eddsa.load_public(pk)
        >>> key
        <public key for EdDSA on ED25519>
        >>> eddsa.verify(key, b"hello", eddsa.sign(sk, b"hello"))
        True
    """

    __slots__ = ()
    _kind = "public"


SecretKeyLike: TypeAlias = SecretKey | BytesLike
"""A secret key, as bytes or from `load_secret`."""
PublicKeyLike: TypeAlias = PublicKey | BytesLike
"""A public key, as bytes or from `load_public`."""


class KeyKind(Generic[_Loaded]):
    """How schemes make and read the keys of one kind: `SECRET` or `PUBLIC`."""

    def __init__(self, loaded_type: type[_Loaded]) -> None:
        self._type, self._name = loaded_type, loaded_type._kind

    def loaded(self, use: Use, value: object) -> _Loaded:
        """Wrap a validated value as a loaded key."""
        key = object.__new__(self._type)
        key._use, key._value = use, value
        return key

    def marked(self, use: Use, data: bytes, bytes_type: type[KeyBytes] = KeyBytes) -> KeyBytes:
        """Return a key's bytes, marked so that `open` refuses to read them as another key."""
        key = bytes_type(data)
        key._kind, key._use = self._name, use
        return key

    def is_loaded_for(self, key: object, use: Use) -> bool:
        """Say whether this is a loaded key for the use, on whichever backend."""
        return isinstance(key, self._type) and key._use[0] == use[0]

    def _check_mark(self, key: KeyBytes, use: Use) -> None:
        cause = f"not a {self._name} key for {use[0]}: it is a {key._kind} key for {key._use[0]}"
        if key._kind != self._name:
            raise InvalidKey(cause)
        if key._use != use and _meaning(key._use) != _meaning(use):
            cause += ", on another curve of the same name" * (key._use[0] == use[0])
            raise InvalidKey(f"{cause}; to read its bytes as another key, pass bytes(key)")

    def open(
        self,
        key: _Loaded | BytesLike,
        use: Use,
        read: Callable[[bytes], _T],
        bytes_use: Use | None = None,
        *,
        is_der: bool = False,
    ) -> _T:
        """Return the value of a loaded key, or `read` it from bytes.

        Marked bytes must be for `use` too, or for `bytes_use` if that is given: HPKE, for one, has
        loaded keys of its own but takes the bytes of ECDH's.
        """
        if isinstance(key, _LoadedKey):
            if not isinstance(key, self._type) or key._use[0] != use[0]:
                raise InvalidKey(f"expected a {self._name} key for {use[0]}, got {key!r}")
            if key._use != use:
                if _params(key._use) != _params(use):
                    raise InvalidKey(f"{key!r} is for another curve of the same name")
                raise TypeError(f"{key!r} was loaded on another backend; load its bytes again")
            value: _T = key._value
            return value
        if isinstance(key, KeyPair):
            raise TypeError(f"expected a key, got a KeyPair: pass its .{self._name}")
        if isinstance(key, KeyBytes):
            self._check_mark(key, bytes_use or use)
        data = as_bytes(key)
        try:
            return read(data)
        except (InvalidEncoding, InvalidPoint) as error:
            raise refusal(error, data, self._name, use[0], is_der=is_der) from None


SECRET, PUBLIC = KeyKind(SecretKey), KeyKind(PublicKey)
