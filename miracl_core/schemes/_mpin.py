"""M-Pin, in MIRACL Core's bytes: a proof that a client holds a token and knows a PIN.

See Scott, "M-Pin: a multi-factor zero knowledge authentication protocol".
"""

# The scheme makes its two parties, and they draw their scalars as it does.
# ruff: noqa: SLF001

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Generic, Self, TypeVar

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.expand import as_tag, expand_message_xmd
from .._algebra.field import FieldElement
from .._algebra.hash_choice import hash_id
from .._algebra.point import Group, Point
from .._base.arguments import BytesLike, Rng, as_bytes, as_int
from .._base.errors import InvalidEncoding, InvalidKey, InvalidParameter, InvalidPoint
from .._base.frozen import Uncallable
from .._base.published import published
from .._base.stateful import Stateful, step
from .._params.hashing import miracl_suite
from . import _miracl_scalars as scalars
from ._keys import SECRET, SecretKeyLike
from ._scheme import AuthorityScheme, finite, redrawn, total

PINS = 10_000

_T = TypeVar("_T")


def _write(point: Point, format: str = "miracl") -> bytes:
    return point.to_bytes(format, compressed=False)


def _read(group: Group, data: BytesLike, format: str = "miracl") -> Point:
    point = finite(group.from_bytes(data, format))
    if as_bytes(data)[0] != 4:
        raise InvalidEncoding(f"{group.name}: the point must be uncompressed")
    return point


def _secret_point(group: Group, key: BytesLike, format: str = "miracl") -> Point:
    use = f"M-Pin in {group.name}", group
    return SECRET.open(key, use, lambda data: _read(group, data, format))


@published("miracl_core.schemes")
class MPin(AuthorityScheme):
    """M-Pin: a client proves that it holds a token and knows a PIN, to a server that has neither.

    An authority issues secrets to the client and the server. The client takes its PIN out of its
    secret, and keeps the rest as its token. Each login is then three messages, between an
    `MPinClient` and an `MPinServer`. The bytes are MIRACL Core's: points are uncompressed, and
    scalars as long as p.

    There are only 10,000 PINs, so the server must limit failed attempts, and whoever has both a
    token and the server's secret can try them all offline. M-Pin does not authenticate the server
    or stop a relay: run it inside TLS.

    Args:
        curve: A curve with an asymmetric pairing, such as "BLS12381", by name or as a `Curve`.
        dst: The domain separation tag for identities, if not that of MIRACL Core's examples.

    Attributes:
        curve: The `Curve` object.
        dst: The tag under which identities are hashed to G1.

    Raises:
        InvalidParameter: The curve has no pairing, or is supersingular and so has a symmetric one,
            with which a stolen token would give its PIN away. Or the tag is empty.

    Example:
        >>> from miracl_core.schemes import MPin
        >>> mpin = MPin("BLS12381")
        >>> master = mpin.master_secret()
        >>> token = mpin.extract_pin(mpin.client_secret(master, b"alice"), b"alice", 1234)
        >>> client = mpin.client(b"alice", token, 1234)
        >>> server = mpin.server(mpin.server_secret(master), b"alice")
        >>> server.verify(client.respond(server.challenge(client.commit())))
        True
    """

    _format = "miracl"
    """Editions differ only in G2."""

    def __init__(self, curve: str | Curve, *, dst: BytesLike | None = None) -> None:
        super().__init__(curve, **({} if dst is None else {"dst": as_tag(dst)}))
        # A curve of trace 0 has a symmetric pairing, even if its record gives it another.
        if internal.family(self.curve).trace == 0:
            raise InvalidParameter(
                "M-Pin needs decisional Diffie-Hellman to be hard in G1, and the symmetric pairing "
                f"of {self.curve.name} makes it easy: a stolen token would give its PIN away"
            )
        self._hash = miracl_suite(internal.params(self.curve)).hash
        default = f"{self.curve.name}G1_{hash_id(self._hash)}_SVDW_NU_MPIN".encode()
        self.dst = default if dst is None else as_tag(dst)

    def _read_scalar(self, data: bytes) -> FieldElement:
        return scalars.read(self.curve, data)

    def _read_issued(self, data: bytes) -> Point:
        return _read(self.curve.G2, data, self._format)

    def _draw(self, rng: Rng | None) -> FieldElement:
        return redrawn(lambda: scalars.draw_short(self.curve, rng))

    def _identity(self, identity: BytesLike) -> Point:
        """Hash an identity to G1, as RFC 9380's encode_to_curve but with MIRACL Core's length."""
        curve = self.curve
        size = -(-(curve.p.bit_length() + -(-curve.order.bit_length() // 2)) // 8)
        data = expand_message_xmd(identity, self.dst, size, hash=self._hash)
        return internal.map_and_clear(curve.G1, internal.reduced(curve.Fp, [data]))

    def _pin(self, pin: int) -> FieldElement:
        if isinstance(pin, bool) or not 0 <= (pin := as_int(pin, "a PIN")) < PINS:
            raise InvalidParameter(f"a PIN must be from 0 to {PINS - 1}")
        return self.curve.Fr(pin)

    def master_secret(self, rng: Rng | None = None) -> bytes:
        """Make an authority's master secret.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A big-endian scalar as long as p, for `client_secret` and `server_secret`.
        """
        return SECRET.marked(self._secret_use, scalars.write(self._draw(rng)))

    def client_secret(self, master: SecretKeyLike, identity: BytesLike) -> bytes:
        """Issue a client's secret, from which the client makes its token with `extract_pin`.

        Args:
            master: The authority's master secret, as bytes or from `load_secret`.
            identity: The client's name, as any bytes.

        Returns:
            An uncompressed point of G1.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
        """
        return _write(self._scalar(master) * self._identity(identity))

    def server_secret(self, master: SecretKeyLike) -> bytes:
        """Issue the server's secret, which serves for every client of this authority.

        Args:
            master: The authority's master secret, as bytes or from `load_secret`.

        Returns:
            An uncompressed point of G2.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
        """
        return _write(self._scalar(master) * self.curve.G2.generator, self._format)

    def _combine(self, group: Group, shares: Iterable[BytesLike]) -> bytes:
        points = [_secret_point(group, share, self._format) for share in shares]
        if not points or len(set(points)) < len(points):
            raise InvalidParameter("there must be one share from each of one or more authorities")
        if (secret := total(points, group)).is_identity():
            raise InvalidKey("the shares cancel each other")
        return _write(secret, self._format)

    def combine_client_secrets(self, shares: Iterable[BytesLike]) -> bytes:
        """Add up a client's secrets from several authorities, none of which then knows the whole.

        Args:
            shares: The `client_secret` for one identity from each authority, in any order.

        Returns:
            The client's secret, for `extract_pin`.

        Raises:
            InvalidKey: A share is not an uncompressed point of G1, or the shares cancel.
            InvalidParameter: There are no shares, or one is repeated.

        Example:
            >>> from miracl_core.schemes import MPin
            >>> mpin = MPin("BLS12381")
            >>> masters = [mpin.master_secret(), mpin.master_secret()]
            >>> shares = [mpin.client_secret(master, b"alice") for master in masters]
            >>> token = mpin.extract_pin(mpin.combine_client_secrets(shares), b"alice", 1234)
        """
        return self._combine(self.curve.G1, shares)

    def combine_server_secrets(self, shares: Iterable[BytesLike]) -> bytes:
        """Add up the server's secrets from the same authorities as the clients'.

        Args:
            shares: The `server_secret` from each authority, in any order.

        Returns:
            The server's secret, for `server`.

        Raises:
            InvalidKey: A share is not an uncompressed point of G2, or the shares cancel.
            InvalidParameter: There are no shares, or one is repeated.

        Example:
            >>> from miracl_core.schemes import MPin
            >>> mpin = MPin("BLS12381")
            >>> masters = [mpin.master_secret(), mpin.master_secret()]
            >>> shares = [mpin.server_secret(master) for master in masters]
            >>> server = mpin.server(mpin.combine_server_secrets(shares), b"alice")
        """
        return self._combine(self.curve.G2, shares)

    def extract_pin(self, secret: BytesLike, identity: BytesLike, pin: int) -> bytes:
        """Take a PIN out of a client's secret. Keep the token that is left, and not the secret.

        Args:
            secret: The result of `client_secret` or `combine_client_secrets`.
            identity: The name for which the secret was issued.
            pin: The PIN that the client chooses, an int from 0 to 9999.

        Returns:
            The token, an uncompressed point of G1.

        Raises:
            InvalidKey: The secret is not an uncompressed point of G1.
            InvalidParameter: The PIN is out of range.
        """
        point = _secret_point(self.curve.G1, secret)
        return _write(point - self._pin(pin) * self._identity(identity))

    def client(self, identity: BytesLike, token: BytesLike, pin: int) -> MPinClient:
        """Start the client's side of one proof.

        Args:
            identity: The name for which the client's secret was issued.
            token: The result of `extract_pin`.
            pin: The PIN, an int from 0 to 9999. Only the server can tell that it is wrong.

        Returns:
            An `MPinClient`, on which to call `commit` and then `respond`.

        Raises:
            InvalidKey: The token is not an uncompressed point of G1.
            InvalidParameter: The PIN is out of range.
        """
        point = self._identity(identity)
        secret = _secret_point(self.curve.G1, token) + self._pin(pin) * point
        return MPinClient._of(self, point, secret)

    def server(self, secret: SecretKeyLike, identity: BytesLike) -> MPinServer:
        """Start the server's side of one proof.

        Args:
            secret: The server's secret, as bytes or from `load_secret`.
            identity: The name that the client claims.

        Returns:
            An `MPinServer`, on which to call `challenge` and then `verify`.

        Raises:
            InvalidKey: The secret is not an uncompressed point of G2.
        """
        return MPinServer._of(self, self._identity(identity), self._issued(secret))


class _Party(Uncallable, Stateful, Generic[_T]):
    """One side of one proof, in two steps, each of which can be taken once.

    Until the first it has drawn nothing, so a forked child's copy is as good as a new party.
    """

    _made_by = "MPin's client or server"
    _scheme: MPin
    _identity: Point
    _secret: Point
    _is_started: bool
    _pending: _T | None

    @classmethod
    def _of(cls, scheme: MPin, identity: Point, secret: Point) -> Self:
        self = object.__new__(cls)
        Stateful.__init__(self, cls.__name__, starts_blank=True)
        self._scheme, self._identity, self._secret = scheme, identity, secret
        self._is_started, self._pending = False, None
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on {self._scheme.curve.name}>"

    def _start(self, name: str, pending: _T) -> None:
        if self._is_started:
            raise InvalidParameter(f"{name} was already called; start a new proof")
        self._begin_change()
        self._is_started, self._pending = True, pending

    def _finish(self, name: str, first: str) -> _T:
        if (pending := self._pending) is None:
            raise InvalidParameter(f"{name} can be called once, and only after {first}")
        self._begin_change()
        self._pending = None
        return pending


@published("miracl_core.schemes")
class MPinClient(_Party[FieldElement]):
    """The client's side of one M-Pin proof, from `MPin.client`.

    Call `commit` and then `respond`, once each. Two responses to one commitment would give away the
    client's secret, so it cannot be copied, and a child that is forked after `commit` cannot
    respond.

    Example:
        >>> from miracl_core.schemes import MPin
        >>> mpin = MPin("BLS12381")
        >>> master = mpin.master_secret()
        >>> token = mpin.extract_pin(mpin.client_secret(master, b"alice"), b"alice", 1234)
        >>> client = mpin.client(b"alice", token, 1234)
        >>> server = mpin.server(mpin.server_secret(master), b"alice")
        >>> commitment = client.commit()
        >>> response = client.respond(server.challenge(commitment))
        >>> server.verify(response)
        True
    """

    @step
    def commit(self, rng: Rng | None = None) -> bytes:
        """Make the first message, which goes to the server with the identity.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            The commitment, an uncompressed point of G1.

        Raises:
            InvalidParameter: It was already called.
        """
        x = self._scheme._draw(rng)
        self._start("commit", x)
        return _write(x * self._identity)

    @step
    def respond(self, challenge: BytesLike) -> bytes:
        """Answer the server's challenge with the third and last message.

        Args:
            challenge: The result of the server's `challenge`, a scalar as long as p.

        Returns:
            The response, an uncompressed point of G1.

        Raises:
            InvalidEncoding: The challenge has the wrong length.
            InvalidParameter: It was already called, or `commit` was not called in this process.
        """
        y = scalars.read(self._scheme.curve, as_bytes(challenge))
        return _write(-(self._finish("respond", "commit") + y) * self._secret)


@published("miracl_core.schemes")
class MPinServer(_Party[Point]):
    """The server's side of one M-Pin proof, from `MPin.server`.

    Call `challenge` and then `verify`, once each. A second try would be a second guess at the PIN,
    so it cannot be copied, and a child that is forked after `challenge` cannot verify.

    Example:
        >>> from miracl_core.schemes import MPin
        >>> mpin = MPin("BLS12381")
        >>> master = mpin.master_secret()
        >>> token = mpin.extract_pin(mpin.client_secret(master, b"alice"), b"alice", 1234)
        >>> client = mpin.client(b"alice", token, 4321)  # The wrong PIN.
        >>> server = mpin.server(mpin.server_secret(master), b"alice")
        >>> challenge = server.challenge(client.commit())
        >>> server.verify(client.respond(challenge))
        False
    """

    @step
    def challenge(self, commitment: BytesLike, *, rng: Rng | None = None) -> bytes:
        """Take the client's commitment, and draw the second message.

        Args:
            commitment: The result of the client's `commit`.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            The challenge, a big-endian scalar as long as p.

        Raises:
            InvalidEncoding: The commitment is not an uncompressed point.
            InvalidPoint: The commitment is the identity, or not in G1.
            InvalidParameter: It was already called.
        """
        return self._challenge(commitment, lambda: self._scheme._draw(rng))

    @step
    def _challenge_with(self, commitment: BytesLike, draw: Callable[[], FieldElement]) -> bytes:
        """Take the step with a challenge from a test vector."""
        return self._challenge(commitment, draw)

    def _challenge(self, commitment: BytesLike, draw: Callable[[], FieldElement]) -> bytes:
        u, y = _read(self._scheme.curve.G1, commitment), draw()
        self._start("challenge", u + y * self._identity)
        return scalars.write(y)

    @step
    def verify(self, response: BytesLike) -> bool:
        """Check the client's response. There is no second try.

        Args:
            response: The result of the client's `respond`.

        Returns:
            True if the client has the token and the PIN. A malformed response gives False, not an
            error.

        Raises:
            InvalidParameter: It was already called, or `challenge` was not called in this process.
        """
        curve, data = self._scheme.curve, as_bytes(response)
        expected = self._finish("verify", "challenge")
        try:
            v = _read(curve.G1, data)
        except (InvalidEncoding, InvalidPoint):
            return False
        return curve.pairing_check(
            [(v, internal.paired_generator(curve.G2)), (expected, self._secret)]
        )
