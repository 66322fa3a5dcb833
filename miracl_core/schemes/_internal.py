"""The inside of the schemes, by name, for key files and test vectors. Users get none of it."""

# This file is the one way in from other packages.
# ruff: noqa: SLF001

from .._algebra.point import Point
from .._base.arguments import BytesLike, as_bytes
from ._curve_keys import CurveKeys
from ._ecdsa import ECDSA
from ._ecies import ECIES
from ._eddsa import EdDSA
from ._hpke import HPKE
from ._hpke_context import HPKESender, new_context
from ._keys import PUBLIC, SECRET, PublicKeyLike, SecretKeyLike
from ._mpin import MPin, MPinServer
from ._rsa import RsaScheme
from ._rsa_keys import RsaSecret
from ._rsa_oaep import RSAOAEP
from ._rsa_signatures import RSAPKCS1
from ._scheme import CurveScheme
from ._schnorr import Schnorr

# Keys


def marked_secret(scheme: CurveScheme, data: BytesLike) -> bytes:
    """Mark bytes as a secret key of the scheme, as `keygen` does. They are not validated."""
    return SECRET.marked(scheme._secret_use, as_bytes(data))


def marked_public(scheme: CurveScheme, data: BytesLike) -> bytes:
    """Mark bytes as a public key of the scheme, as `keygen` does. They are not validated."""
    return PUBLIC.marked(scheme._public_use, as_bytes(data))


def read_point(scheme: CurveKeys, key: PublicKeyLike) -> Point:
    """Validate a public key and return its point, without the tables of `load_public`."""
    return scheme._public(key)


def write_point(scheme: CurveKeys, point: Point) -> bytes:
    """Return a point as the marked bytes of a public key."""
    return scheme._write_point(point)


def rsa_secret(scheme: RSAPKCS1, key: SecretKeyLike) -> RsaSecret:
    """Return a validated RSA key, whose primitives take any block."""
    return scheme._secret(key)


# Inputs that test vectors need, and that the public methods refuse or choose for themselves


def sign_any_digest(ecdsa: ECDSA, sk: SecretKeyLike, digest: bytes) -> bytes:
    """Sign a digest whose length need not be that of a hash."""
    return ecdsa._sign(sk, digest)


def verify_any_digest(ecdsa: ECDSA, pk: PublicKeyLike, digest: bytes, sig: bytes) -> bool:
    """Verify a signature on a digest whose length need not be that of a hash."""
    return ecdsa._verify_vartime(pk, digest, sig)


def set_challenge(mpin: MPin, server: MPinServer, commitment: bytes, challenge: bytes) -> None:
    """Take an M-Pin server's first step with a given challenge, in place of a random one."""
    server._challenge_with(commitment, lambda: mpin._read_scalar(challenge))


def oaep_block(oaep: RSAOAEP, label: bytes, rest: bytes, seed: bytes) -> bytes:
    """Mask an OAEP block in which `rest`, well padded or not, follows the label's hash."""
    return oaep._block(oaep._digest(label) + rest, seed)


def rsa_masked(scheme: RsaScheme, data: bytes, seed: bytes) -> bytes:
    """Apply MGF1's mask."""
    return scheme._masked(data, seed)


def ecies_sealed(ecies: ECIES, v: bytes, shared: Point, blocks: bytes) -> bytes:
    """Encrypt whole blocks, well padded or not, under any V, with no info or associated data."""
    cipher, mac_key = ecies._keys(v, shared, b"")
    c = cipher.encrypt(bytes(16), blocks)[: len(blocks)]
    return v + c + ecies._tag(mac_key, c, b"")


def hpke_sealed(hpke: HPKE, enc: bytes, dh: bytes, pk: bytes, msg: bytes) -> bytes:
    """Encrypt under any `enc` and Diffie-Hellman result, with no info or associated data."""
    schedule = hpke._schedule([dh], [enc, pk], b"", b"", b"")
    return enc + new_context(HPKESender, schedule, enc).seal(msg)


def eddsa_challenge(eddsa: EdDSA, r: bytes, pk: bytes, msg: bytes) -> int:
    """Hash any bytes in the places of R and A, and reduce."""
    return int.from_bytes(eddsa._hashed_number(r, pk, msg)) % eddsa.curve.order


def schnorr_challenge(schnorr: Schnorr, r: bytes, pk: bytes, msg: bytes) -> int:
    """Hash any bytes in the places of r and the key, and reduce."""
    return int(schnorr._challenge(r, pk, msg))
