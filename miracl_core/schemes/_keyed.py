"""What the schemes without a curve share: a backend, options, and loading keys."""

from __future__ import annotations

from functools import partial
from typing import Any, Generic, TypeVar

from .._backends import select
from .._base.frozen import Frozen
from ._keys import PUBLIC, SECRET, PublicKey, PublicKeyLike, SecretKey, SecretKeyLike

SecretValue = TypeVar("SecretValue")
PublicValue = TypeVar("PublicValue")


class KeyedScheme(Frozen, Generic[SecretValue, PublicValue]):
    """The base of public-key schemes that have no curve.

    Schemes of one `family`, such as "RSA", take each other's loaded keys. The constructor's
    `arguments` and `options` are kept for repr and pickle.
    """

    _keys_are_der = False

    def __init__(
        self, family: str, backend: str | None, *arguments: object, **options: object
    ) -> None:
        self.backend = select.chosen(backend)
        self._use, self._arguments = (family, self.backend), arguments
        self._options: dict[str, Any] = options | ({} if backend is None else {"backend": backend})

    def __repr__(self) -> str:
        options = (f"{key}={value!r}" for key, value in self._options.items())
        return f"{type(self).__name__}({', '.join([*map(repr, self._arguments), *options])})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._options), self._arguments

    def _read_secret(self, data: bytes) -> SecretValue:
        """Read any of the scheme's forms of a secret key, or raise."""
        raise NotImplementedError

    def _read_public(self, data: bytes) -> PublicValue:
        raise NotImplementedError

    def _secret(self, key: SecretKeyLike) -> SecretValue:
        return SECRET.open(key, self._use, self._read_secret, is_der=self._keys_are_der)

    def _public(self, key: PublicKeyLike) -> PublicValue:
        return PUBLIC.open(key, self._use, self._read_public, is_der=self._keys_are_der)

    def load_secret(self, data: SecretKeyLike) -> SecretKey:
        """Validate a secret key once, for use many times.

        A key that is passed as bytes is validated on every call, which can cost more than the
        call's own work.

        Args:
            data: The secret key: PKCS #8 DER for RSA, DH and DSA, a seed or an expanded key for
                ML-KEM and ML-DSA, and the long or the short form for NewHope.

        Returns:
            A `SecretKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key is malformed, out of range, or for another scheme.

        Example:
            >>> from miracl_core.schemes import MLKEM
            >>> kem = MLKEM(768)
            >>> sk, pk = kem.keygen()
            >>> shared, ct = kem.encapsulate(pk)
            >>> kem.decapsulate(kem.load_secret(sk), ct) == shared
            True
        """
        return SECRET.loaded(self._use, self._secret(data))

    def load_public(self, data: PublicKeyLike) -> PublicKey:
        """Validate a public key once, for use many times.

        A key that is passed as bytes is validated on every call, which can cost more than the
        call's own work.

        Args:
            data: The public key: SubjectPublicKeyInfo DER for RSA, DH and DSA, and the bytes that
                `keygen` gives for the lattice schemes.

        Returns:
            A `PublicKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key is malformed, out of range, or for another scheme.

        Example:
            >>> from miracl_core.schemes import MLKEM
            >>> kem = MLKEM(768)
            >>> sk, pk = kem.keygen()
            >>> shared, ct = kem.encapsulate(kem.load_public(pk))
            >>> kem.decapsulate(sk, ct) == shared
            True
        """
        return PUBLIC.loaded(self._use, self._public(data))
