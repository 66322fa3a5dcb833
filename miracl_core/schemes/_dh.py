"""Diffie-Hellman modulo a prime (NIST SP 800-56A, section 5.7.1.1)."""

from __future__ import annotations

# A package comes before its modules, or a thread that imports it meanwhile can deadlock.
from .. import modular as _modular  # noqa: F401
from .._base.arguments import Rng
from .._base.errors import InvalidParameter
from .._base.published import published
from .._params.integers import byte_length
from ..modular._ring import to_bytes
from . import _group_der, _groups
from ._group_der import GroupKey
from ._groups import PrimeGroup
from ._keys import KeyPair, PublicKeyLike, SecretKeyLike
from ._modular_scheme import ModularScheme, require

_SHORT_BOUND = 2**512 - 1
"""Of new secrets. RFC 7919, appendix A, asks for at least 400 bits in its largest group."""


@published("miracl_core.schemes")
class DH(ModularScheme[GroupKey, GroupKey]):
    """Diffie-Hellman key agreement modulo a prime (NIST SP 800-56A).

    A secret key is PKCS #8 DER and a public key SubjectPublicKeyInfo DER, in the form of PKCS #3 or
    of X9.42.

    Args:
        group: "ffdhe2048", "ffdhe3072", "ffdhe4096", "ffdhe6144" or "ffdhe8192" of RFC 7919, or a
            `PrimeGroup`. Validating one of your own is slow, so keep the scheme.
        backend: "c" or "python". The default is `miracl_core.backend()`.

    Attributes:
        group: The `PrimeGroup` in use.
        backend: The backend in use, "c" or "python".

    Raises:
        InvalidParameter: The name is unknown, or the group is not valid: p must be a prime of 1024
            to 8192 bits, and the order of g a prime q of at least 160.

    Example:
        >>> from miracl_core.schemes import DH
        >>> dh = DH("ffdhe2048")
        >>> alice, bob = dh.keygen(), dh.keygen()
        >>> dh.exchange(alice.secret, bob.public) == dh.exchange(bob.secret, alice.public)
        True
    """

    def __init__(self, group: str | PrimeGroup, *, backend: str | None = None) -> None:
        if not isinstance(group, str | PrimeGroup):
            raise TypeError(f"group must be a name or a PrimeGroup, got {type(group).__name__}")
        if isinstance(group, str) and group not in _groups.NAMED:
            raise InvalidParameter(f"the named groups are {', '.join(_groups.NAMED)}")
        super().__init__("DH", backend, group=group)
        self.group = _groups.named(group) if isinstance(group, str) else group
        self._ring = _groups.validated(self.group, self.backend)
        self._bound = min(self.group.q, _SHORT_BOUND)

    def _own(self, key: GroupKey) -> GroupKey:
        require(key.group == self.group, "the DH key is for another group")
        return key

    def _completed(self, key: GroupKey) -> GroupKey:
        """Check a key's group. PKCS #3 does not state q, so such a key is taken to have ours."""
        if key.algorithm == _group_der.DH_PKCS3:
            key = key._replace(group=PrimeGroup(p=key.group.p, g=key.group.g, q=self.group.q))
        return self._own(key)

    def _read_secret(self, data: bytes) -> GroupKey:
        key, q = self._completed(_group_der.read_secret(data, _group_der.DH)), self.group.q
        require(0 < int.from_bytes(key.value) < q, "a secret DH key is above 0 and below q")
        # Of two lengths, so that the time shows only whether the secret is a short one.
        short = byte_length(self._bound)
        size = short if len(key.value) <= short else byte_length(q)
        return key._replace(value=key.value.rjust(size, b"\0"))

    def _read_public(self, data: bytes) -> GroupKey:
        key = self._completed(_group_der.read_public(data, _group_der.DH))
        is_member = _groups.is_member(self._ring, self.group, int.from_bytes(key.value))
        require(is_member, "the public DH key does not have the order q")
        return key

    # A loaded key may be from a scheme on another group.
    def _secret(self, key: SecretKeyLike) -> GroupKey:
        return self._own(super()._secret(key))

    def _public(self, key: PublicKeyLike) -> GroupKey:
        return self._own(super()._public(key))

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair, whose secret exponent has at most 512 bits.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair` in DER: in the form of PKCS #3 if q is (p - 1) / 2, and otherwise of X9.42.
        """
        group, x = self.group, _groups.random_exponent(self._bound, rng)
        secret = _group_der.write_secret(GroupKey(_group_der.dh_algorithm(group), group, x))
        return KeyPair(secret, self.public_key(secret))

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the public key of a secret key, in the same form: PKCS #3's or X9.42's.

        Args:
            secret: A secret key, as PKCS #8 DER or from `load_secret`.

        Raises:
            InvalidKey: The key is malformed, out of range, or for another group.

        Example:
            >>> from miracl_core.schemes import DH
            >>> dh = DH("ffdhe2048")
            >>> sk, pk = dh.keygen()
            >>> dh.public_key(sk) == pk
            True
        """
        key = self._secret(secret)
        y = self._ring.pow(to_bytes(self.group.g), key.value)
        return _group_der.write_public(key._replace(value=y))

    def exchange(self, sk: SecretKeyLike, peer_pk: PublicKeyLike) -> bytes:
        """Compute the secret that you share with a peer.

        Args:
            sk: Your secret key, as PKCS #8 DER or from `load_secret`.
            peer_pk: The peer's public key, as SubjectPublicKeyInfo DER or from `load_public`.

        Returns:
            The shared number, big-endian and as long as p, leading zeros included. It is not
            uniformly random, so derive keys from it with `kdf.hkdf`.

        Raises:
            InvalidKey: A key is malformed or for another group, or the peer's does not have the
                order q.
        """
        return self._ring.pow(self._public(peer_pk).value, self._secret(sk).value)
