"""A certificate (RFC 5280, section 4.1)."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from types import MappingProxyType
from typing import Any

from .. import keyfiles
from .._base import der as _der
from .._base import hashes
from .._base.arguments import BytesLike, as_bool, as_bytes
from .._base.cached import cached_property
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.frozen import Frozen
from .._base.published import published
from ..keyfiles import Key, _pem
from ..schemes import _group_der
from . import _extensions, _hosts
from ._extensions import ALT_NAMES, BASIC_CONSTRAINTS, KEY_USAGE, Extension, content
from ._names import read_name
from ._signatures import Identifier, Method

MAX_SIZE = 2**18
_MAX_SERIAL_BITS = 1024
_YEAR_DIGITS = {0x17: 2, 0x18: 4}
"""The digits of the year, by the tags of UTCTime and GeneralizedTime."""


def _read_time(reader: _der.Reader) -> datetime:
    """Read a time (section 4.1.2.5), in UTC and whole seconds. A short year is 1950 to 2049."""
    digits, data = _YEAR_DIGITS.get(reader.peek() or 0), reader.read()
    match = digits and re.fullmatch(rb"(\d{%d})" % digits + rb"(\d\d)" * 5 + b"Z", data)
    if not match:
        raise reader.error("expected a time, as YYMMDDHHMMSSZ or YYYYMMDDHHMMSSZ")
    year, month, day, hour, minute, second = map(int, match.groups())
    if digits == 2:
        year += 2000 if year < 50 else 1900
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC)
    except ValueError:
        raise reader.error("no such date or time exists") from None


@published("miracl_core.x509")
class Certificate(Frozen):
    """An X.509 certificate: what it says, none of which is known to be true.

    `x509.load` reads one from PEM as well. Certificates are immutable, hashable and picklable, and
    are equal if their DER is.

    Args:
        der: Exactly one certificate in DER, of at most 256 KiB.

    Attributes:
        version: 1, 2 or 3.
        serial: The serial number, an int, which some issuers have made zero or negative.
        subject: The `Name` of the key's owner.
        issuer: The `Name` of the signer.
        not_before: The first second of validity, as a `datetime` in UTC.
        not_after: The last second of validity, likewise.
        key_algorithm: The OID of the key's algorithm, even if `key` does not support it.
        spki: The key's SubjectPublicKeyInfo, in DER.
        signature_algorithm: The OID of the signature's algorithm, as the signed part gives it.
        signature: The signature's bytes.
        signed_bytes: The DER that the signature covers.
        alt_names: The subject's alternative names, as pairs of kind and text. The kinds are "dns",
            "ip", "email", "uri", "directory", "registered_id", and in hex "other", "x400" and
            "edi". Only a "directory" is escaped.
        key_usage: A frozenset of "digital_signature", "content_commitment", "key_encipherment",
            "data_encipherment", "key_agreement", "key_cert_sign", "crl_sign", "encipher_only" and
            "decipher_only"; or None without that extension.
        is_ca: Whether the basic constraints call the subject a CA, or None without them.
        path_length: Their limit on the length of a path, or None.
        extensions: A read-only mapping from each OID to its `Extension`.

    Raises:
        InvalidEncoding: The bytes are not one certificate in strict DER, or pass a limit.

    Example:
        >>> from datetime import UTC, datetime
        >>> from miracl_core import x509
        >>> cert = x509.load(
        ...     "MIIBIjCB1aADAgECAgEFMAUGAytlcDAoMRAwDgYDVQQKDAdFeGFtcGxlMRQwEgYDVQQDDAtleGFtcGxl"
        ...     "Lm9yZzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowKDEQMA4GA1UECgwHRXhhbXBsZTEU"
        ...     "MBIGA1UEAwwLZXhhbXBsZS5vcmcwKjAFBgMrZXADIQCRfMP3AHVLaYXAWGLh+jzjVUuOUIh5Y9lg+nVO"
        ...     "dFNpvaMiMCAwHgYDVR0RBBcwFYINKi5leGFtcGxlLm9yZ4cEwAACATAFBgMrZXADQQDcYKdwjqc1EKyj"
        ...     "HU5bRPGiitYjYTm5j3a0K8zqhbzuNYqB32sYzkTMnKulBvrlQwxJwo1tIc4ANnjvl8KoinUB"
        ... )
        >>> cert.alt_names
        (('dns', '*.example.org'), ('ip', '192.0.2.1'))
        >>> cert.signature_matches(cert), cert.dates_include(datetime(2030, 1, 1, tzinfo=UTC))
        (True, True)
        >>> cert.host_matches("www.example.org"), cert.host_matches("example.org")
        (True, False)
        >>> [found.to_der() for found in x509.load_bundle(cert.to_pem())] == [cert.to_der()]
        True
        >>> cert.fingerprint().hex()[:16]
        '2129b24acb0c9ce3'
    """

    is_ca: bool | None
    path_length: int | None

    def __init__(self, der: BytesLike, /) -> None:
        self._der = as_bytes(der)
        if len(self._der) > MAX_SIZE:
            raise InvalidEncoding(f"a certificate is limited to {MAX_SIZE} bytes")
        with _der.Reader(self._der) as outer, outer.enter() as parts:
            with parts.enter() as fields:
                self._read_signed(fields)
            self.signed_bytes = parts.last()
            self._outer_algorithm = Identifier.read(parts)
            self.signature, self._signature_bits = parts.bits()
        self.alt_names = content(self.extensions, ALT_NAMES, _extensions.alt_names) or ()
        self.key_usage = content(self.extensions, KEY_USAGE, _extensions.key_usage)
        constraints = content(self.extensions, BASIC_CONSTRAINTS, _extensions.basic_constraints)
        self.is_ca, self.path_length = constraints or (None, None)

    def _read_signed(self, fields: _der.Reader) -> None:
        self.version = 1
        if field := fields.optional(_der.context(0)):
            with field:
                self.version += field.integer()
            if self.version not in (1, 2, 3):
                raise field.error("the version is not 1, 2 or 3")
        self.serial = fields.integer()
        if self.serial.bit_length() > _MAX_SERIAL_BITS:
            raise fields.error(f"a serial number is limited to {_MAX_SERIAL_BITS} bits")
        self._algorithm = Identifier.read(fields)
        self.signature_algorithm = self._algorithm.oid
        self.issuer = read_name(fields)
        with fields.enter() as dates:
            self.not_before, self.not_after = _read_time(dates), _read_time(dates)
        self.subject = read_name(fields)
        with fields.enter() as key:
            self.key_algorithm = Identifier.read(key).oid
            key.bits()
        self.spki = fields.last()
        for unique_id in (_der.context(1, constructed=False), _der.context(2, constructed=False)):
            if self.version > 1 and fields.peek() == unique_id:
                fields.bits(unique_id)
        if (field := fields.optional(_der.context(3))) and self.version < 3:
            raise fields.error("only version 3 has extensions")
        found = _extensions.read(field) if field else {}
        self.extensions: Mapping[str, Extension] = MappingProxyType(found)

    @cached_property
    def key(self) -> Key:
        """The subject's public key, as a `keyfiles.Key`.

        Raises:
            InvalidKey: The key is unsupported or not valid.
        """
        return keyfiles.load(self.spki)

    def signature_matches(self, issuer: Certificate | Key, *, allow_sha1: bool = False) -> bool:
        """Say whether an issuer's key made the signature, and nothing about its right to.

        It checks RSA (PKCS#1 v1.5 and PSS), DSA and ECDSA, with SHA-224 to SHA-512 or SHA-3; and
        Ed25519, Ed448 and ML-DSA. What cannot be checked raises, and is not called false.

        Args:
            issuer: The issuer's certificate or key. Names are not compared.
            allow_sha1: Whether to check a signature that uses SHA-1, which is broken.

        Returns:
            True if the signature is valid, and the inner and outer algorithms agree.

        Raises:
            InvalidKey: The issuer's key is unsupported or not valid, or is an RSA-PSS key that
                made this signature against its own restriction.
            InvalidParameter: The algorithm is unsupported, or uses SHA-1 without `allow_sha1`.
        """
        if not isinstance(issuer, Certificate | Key):
            raise TypeError(f"issuer must be a Certificate or a Key, got {type(issuer).__name__}")
        allow_sha1 = as_bool(allow_sha1, "allow_sha1")
        if self._algorithm != self._outer_algorithm or self._signature_bits % 8:
            return False
        if (method := Method.of(self._algorithm)).hash == "sha1" and not allow_sha1:
            raise InvalidParameter(
                "the signature uses SHA-1, which is broken; allow_sha1=True checks it anyway"
            )
        if isinstance(issuer, Certificate) and has_dh_key(issuer):
            return False
        key = issuer if isinstance(issuer, Key) else issuer.key
        return method.verify(key, self.signed_bytes, self.signature)

    def dates_include(self, when: datetime) -> bool:
        """Say whether a time is within the certificate's dates, whose first and last seconds count.

        Args:
            when: A time with a time zone, such as `datetime.now(UTC)`.

        Raises:
            InvalidParameter: The time has no time zone.
        """
        if not isinstance(when, datetime):
            raise TypeError(f"expected a datetime, got {type(when).__name__}")
        if when.utcoffset() is None:
            raise InvalidParameter("the time needs a time zone, as datetime.now(UTC) has")
        return self.not_before <= when.replace(microsecond=0) <= self.not_after

    def host_matches(self, host: _hosts.Host) -> bool:
        """Say whether an alternative name covers a host, by the rules of RFC 9525.

        The common name is never used. A wildcard is the whole leftmost label, stands for one label,
        and needs two labels after it. A malformed host matches nothing.

        Args:
            host: A DNS name, whose case and final dot are ignored; or an IP address, as text or
                from `ipaddress`.

        Raises:
            InvalidParameter: The host is not ASCII. Give an international name in its xn-- form.
        """
        return _hosts.matches(host, self.alt_names)

    def fingerprint(self, *, hash: str = "sha256") -> bytes:
        """Return the digest of the whole certificate's DER.

        Args:
            hash: SHA-1, or a SHA-2 or SHA-3 hash, named as "sha1", "sha384" or "sha3_256" are.

        Raises:
            InvalidParameter: The hash is unknown.
        """
        return hashes.digest(hashes.hash_name(hash), self._der)

    def to_der(self) -> bytes:
        """Return the certificate's DER, exactly as it was read."""
        return self._der

    def to_pem(self) -> str:
        """Return the certificate as PEM text."""
        return _pem.write("CERTIFICATE", self._der)

    def __eq__(self, other: object) -> bool:
        return self._der == other._der if isinstance(other, Certificate) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._der)

    def __reduce__(self) -> tuple[Any, ...]:
        return Certificate, (self._der,)

    def __repr__(self) -> str:
        return f"<Certificate of {str(self.subject) or 'an empty name'}>"


def has_dh_key(certificate: Certificate) -> bool:
    """Say whether the key is for DH, without loading it: its group can take seconds to validate."""
    return certificate.key_algorithm in _group_der.DH


def signature_method(certificate: Certificate) -> Method:
    """Return how a certificate says that it was signed, or raise `InvalidParameter`."""
    return Method.of(certificate._algorithm)  # noqa: SLF001 (the class's own file)
