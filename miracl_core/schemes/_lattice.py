"""What the lattice schemes share: their keys."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Generic, TypeVar

from .._backends.interface import lattices
from .._backends.interface.lattices import PublicHandle
from .._base.arguments import BytesLike, Rng, as_bytes, as_int, random_bytes
from .._base.errors import InvalidEncoding, InvalidKey, InvalidParameter
from ._key_mistakes import of_text
from ._keyed import KeyedScheme
from ._keys import SECRET, KeyPair, SecretKeyLike

Ops = TypeVar("Ops", bound=lattices.KeyOps)


def one_of(parameter_set: int, known: Collection[int]) -> int:
    if (number := as_int(parameter_set, "the parameter set")) not in known:
        raise InvalidParameter(f"the parameter set must be one of {', '.join(map(str, known))}")
    return number


class LatticeScheme(KeyedScheme[lattices.Secret, PublicHandle], Generic[Ops]):
    def __init__(
        self,
        name: str,
        backend: str | None,
        ops: Callable[..., Ops],
        *arguments: object,
        **options: object,
    ) -> None:
        super().__init__(name, backend, *arguments, **options)
        self.name, self._ops = name, ops(self.backend, *arguments)

    def _read_expanded(self, data: bytes) -> lattices.Secret:
        if (secret := self._ops.load_secret(data)) is None:
            raise InvalidEncoding("a coefficient is out of range, or its parts do not match")
        return secret

    def _read_public(self, data: bytes) -> PublicHandle:
        if len(data) != (size := self._ops.sizes.public):
            raise InvalidEncoding(f"it must be {size} bytes, got {len(data)}")
        if (handle := self._ops.load_public(data)) is None:
            raise InvalidEncoding("a coefficient is not below the modulus")
        return handle

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the public key of a secret key.

        Args:
            secret: A secret key, as bytes or from `load_secret`.

        Raises:
            InvalidKey: The key is malformed, is for another scheme or parameter set, or is
                NewHope's short form, which does not determine a public key.

        Example:
            >>> from miracl_core.schemes import MLKEM
            >>> sk, pk = MLKEM(768).keygen()
            >>> MLKEM(768).public_key(sk) == pk
            True
        """
        if (public := self._secret(secret).public) is None:
            raise InvalidKey(f"this short form of a {self.name} secret does not fix its public key")
        return public


class SeededScheme(LatticeScheme[Ops]):
    """A scheme whose secret key is a seed, or what its standard expands that to."""

    def _read_secret(self, data: bytes) -> lattices.Secret:
        sizes = self._ops.sizes
        if len(data) == sizes.seed:
            return self._ops.generate(data)
        if len(data) == sizes.secret:
            return self._read_expanded(data)
        raise InvalidEncoding(
            f"it must be a seed of {sizes.seed} bytes or an expanded key of {sizes.secret}, "
            f"got {len(data)}"
        )

    def derive_key(self, seed: BytesLike) -> KeyPair:
        """Return the key pair whose secret is a given seed.

        Args:
            seed: Uniformly random bytes: 64 for ML-KEM (d and then z), and 32 for ML-DSA.

        Raises:
            InvalidKey: The seed has the wrong length.

        Example:
            >>> import os
            >>> from miracl_core.schemes import MLKEM
            >>> seed = os.urandom(64)
            >>> MLKEM(768).derive_key(seed).secret == seed
            True
        """
        if len(data := as_bytes(seed)) != (size := self._ops.sizes.seed):
            cause = f"a seed for {self.name} is {size} bytes, got {len(data)}"
            raise InvalidKey(cause + of_text(data))
        return KeyPair(SECRET.marked(self._use, data), self.public_key(data))

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair`, whose secret is a seed: 64 bytes for ML-KEM, and 32 for ML-DSA.
        """
        return self.derive_key(random_bytes(rng, self._ops.sizes.seed))

    def expand_secret(self, secret: SecretKeyLike) -> bytes:
        """Return the standard's long form of a secret key, for software that takes no seeds.

        This package accepts the long form wherever it accepts a seed.

        Args:
            secret: A secret key, as bytes or from `load_secret`.

        Raises:
            InvalidKey: The key is malformed, or is for another scheme or parameter set.

        Example:
            >>> from miracl_core.schemes import MLKEM
            >>> sk, _ = MLKEM(768).keygen()
            >>> len(sk), len(MLKEM(768).expand_secret(sk))
            (64, 2400)
        """
        return self._secret(secret).expanded
