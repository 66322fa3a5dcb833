"""Distinguished names (RFC 5280, section 4.1.2.4), and their text (RFC 4514)."""

from __future__ import annotations

import re
from contextlib import suppress

from .._base import der
from .._base.errors import InvalidParameter
from .._base.frozen import Unstored, Value
from .._base.published import published

MAX_ATTRIBUTES = 256

_SHOWN = {
    "2.5.4.3": "CN",
    "2.5.4.6": "C",
    "2.5.4.7": "L",
    "2.5.4.8": "ST",
    "2.5.4.9": "STREET",
    "2.5.4.10": "O",
    "2.5.4.11": "OU",
    "0.9.2342.19200300.100.1.1": "UID",
    "0.9.2342.19200300.100.1.25": "DC",
}
_OIDS = {name: oid for oid, name in _SHOWN.items()} | {
    "SERIALNUMBER": "2.5.4.5",
    "EMAILADDRESS": "1.2.840.113549.1.9.1",
}
_ENCODINGS = {
    0x0C: "utf-8",
    0x12: "ascii",  # NumericString
    0x13: "ascii",  # PrintableString, whose narrower alphabet issuers have not kept to.
    0x14: "latin-1",  # TeletexString, as issuers have used it.
    0x16: "ascii",  # IA5String
    0x1A: "ascii",  # VisibleString
    0x1C: "utf-32-be",
    0x1E: "utf-16-be",
}
_SPECIAL = re.compile(r'["+,;<>\\]|\A[ #]| \Z')

Attribute = tuple[str, str | bytes]


def printable(text: str) -> str:
    """Write what could steer a terminal, or hide, as RFC 4514's pairs of hex digits."""
    return "".join(c if c.isprintable() else "\\" + c.encode().hex("\\").upper() for c in text)


def _shown(attribute: Attribute) -> str:
    oid, value = attribute
    text = f"#{value.hex()}" if isinstance(value, bytes) else _SPECIAL.sub(r"\\\g<0>", value)
    return f"{_SHOWN.get(oid, oid)}={printable(text)}"


def _read_attribute(reader: der.Reader) -> Attribute:
    with reader.enter() as pair:
        oid, whole = pair.oid(), pair.whole()
    if encoding := _ENCODINGS.get(whole[0]):
        with suppress(UnicodeDecodeError):
            return oid, der.Reader(whole).read().decode(encoding)
    return oid, whole


@published("miracl_core.x509")
class Name(Unstored, Value):
    """A distinguished name: the subject or the issuer of a certificate.

    `str` gives the text of RFC 4514, with whatever is not printable escaped. Names are equal if
    their DER is, which is stricter than the matching of RFC 5280.

    Example:
        >>> from miracl_core import x509
        >>> cert = x509.load(
        ...     "MIIBIjCB1aADAgECAgEFMAUGAytlcDAoMRAwDgYDVQQKDAdFeGFtcGxlMRQwEgYDVQQDDAtleGFtcGxl"
        ...     "Lm9yZzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowKDEQMA4GA1UECgwHRXhhbXBsZTEU"
        ...     "MBIGA1UEAwwLZXhhbXBsZS5vcmcwKjAFBgMrZXADIQCRfMP3AHVLaYXAWGLh+jzjVUuOUIh5Y9lg+nVO"
        ...     "dFNpvaMiMCAwHgYDVR0RBBcwFYINKi5leGFtcGxlLm9yZ4cEwAACATAFBgMrZXADQQDcYKdwjqc1EKyj"
        ...     "HU5bRPGiitYjYTm5j3a0K8zqhbzuNYqB32sYzkTMnKulBvrlQwxJwo1tIc4ANnjvl8KoinUB"
        ... )
        >>> print(cert.subject)
        CN=example.org,O=Example
        >>> cert.subject.values("CN"), cert.subject == cert.issuer
        (('example.org',), True)
        >>> cert.subject.to_der() in cert.to_der()
        True
    """

    __slots__ = ("_data", "_groups")
    _made_by = "a certificate's subject or issuer"
    _data: bytes
    _groups: list[list[Attribute]]

    @classmethod
    def _of(cls, data: bytes, groups: list[list[Attribute]]) -> Name:
        self = object.__new__(cls)
        self._data, self._groups = data, groups
        return self

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """Each attribute as a pair of OID and value, in stored order.

        A value is text, which is not escaped; or if it is not valid text, its DER.
        """
        return tuple(attribute for group in self._groups for attribute in group)

    def values(self, kind: str) -> tuple[str | bytes, ...]:
        """Return every value of one attribute, as `attributes` has them. There may be none.

        Args:
            kind: An OID, or in any case one of "CN", "C", "L", "ST", "STREET", "O", "OU", "UID",
                "DC", "serialNumber" and "emailAddress".

        Raises:
            InvalidParameter: The kind is neither an OID nor one of these.
        """
        if not isinstance(kind, str):
            raise TypeError(f"expected an attribute's name or OID, got {type(kind).__name__}")
        if not re.fullmatch(r"[0-9]+(\.[0-9]+)+", wanted := _OIDS.get(kind.upper(), kind)):
            raise InvalidParameter(f"an attribute is an OID, or one of {', '.join(_OIDS)}")
        return tuple(value for oid, value in self.attributes if oid == wanted)

    def to_der(self) -> bytes:
        """Return the name's DER, exactly as the certificate has it."""
        return self._data

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Name) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)

    def __str__(self) -> str:
        return ",".join("+".join(map(_shown, group)) for group in reversed(self._groups))

    def __repr__(self) -> str:
        return f"<Name {self}>"


def read_name(reader: der.Reader) -> Name:
    """Read the next value as a name: a SEQUENCE of SETs, each of one or more attributes."""
    groups, count = [], 0
    with reader.enter() as sets:
        while sets.peek() is not None:
            members, group = sets.enter(der.SET), list[Attribute]()
            while not group or members.peek() is not None:
                group.append(_read_attribute(members))
                if (count := count + 1) > MAX_ATTRIBUTES:
                    raise members.error(f"a name is limited to {MAX_ATTRIBUTES} attributes")
            groups.append(group)
    return Name._of(reader.last(), groups)  # noqa: SLF001 (the class's own file)
