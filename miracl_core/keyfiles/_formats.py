"""The table of algorithms, and the formats that hold any of them: SPKI and PKCS#8."""

from collections.abc import Callable
from copy import copy

from .._algebra import internal
from .._algebra.curve import Curve
from .._base import der
from .._base.errors import InvalidKey, InvalidParameter
from .._params import catalog
from ..schemes import ECDH, EdDSA
from ..schemes._group_der import DH_PKCS3, DH_X942
from ..schemes._key_info import shown
from ._algorithm import Algorithm, CurveAlgorithm, Format, Parts, check_halves
from ._dh import DH
from ._dsa import DSA
from ._ec import EC
from ._lattices import LATTICES, Lattice
from ._rfc8410 import RFC8410
from ._rsa import RSA, RSAForPSS

_ON_CURVES: tuple[CurveAlgorithm, ...] = (
    EC(),
    *(
        RFC8410(*facts.rfc8410, name, EdDSA if facts.has_eddsa else ECDH)
        for name, (_, facts) in catalog.entries().items()
        if facts.rfc8410
    ),
)
_ROWS: tuple[Algorithm, ...] = (
    *_ON_CURVES,
    RSA(),
    RSAForPSS(),
    DSA(),
    DH(DH_PKCS3),
    DH(DH_X942),
    *LATTICES.values(),
)
ALGORITHMS = {row.name: row for row in _ROWS}

_ATTRIBUTES, _PUBLIC = der.context(0), der.context(1, constructed=False)


def algorithm_for(curve: Curve) -> CurveAlgorithm:
    for algorithm in _ON_CURVES:
        if algorithm.is_for(curve):
            return algorithm
    if internal.params(curve).is_broken:
        raise InvalidParameter(f"{curve.name} is broken, so no key file holds it")
    raise InvalidParameter(
        f"key files have no form for {curve.name}: they hold Weierstrass and binary curves, and "
        + catalog.names_with(lambda facts: facts.rfc8410)
    )


def _read_algorithm(identifier: der.Reader) -> Algorithm:
    oid = identifier.oid()
    for algorithm in _ROWS:
        if algorithm.oid == oid:
            return algorithm
    names = ", ".join(ALGORITHMS)
    raise InvalidKey(f"the key's algorithm ({shown(oid)}) is not supported, only {names}")


def _identifier(key: Parts) -> bytes:
    return ALGORITHMS[key.algorithm].write_identifier(key)


def _read_spki(data: bytes) -> Parts:
    """SubjectPublicKeyInfo: RFC 5280, section 4.1."""
    with der.Reader(data) as outer, outer.enter() as fields, fields.enter() as identifier:
        return _read_algorithm(identifier).read_public(identifier, fields.bit_string())


def _write_spki(key: Parts) -> bytes:
    public = ALGORITHMS[key.algorithm].write_public(key)
    return der.sequence(_identifier(key), der.bit_string(public))


def _read_pkcs8(data: bytes) -> Parts:
    """OneAsymmetricKey: RFC 5958, section 2. Version 2, stored as 1, adds the public key."""
    with der.Reader(data) as outer, outer.enter() as fields:
        if (version := fields.integer()) not in (0, 1):
            raise fields.error("the version of PKCS#8 is not 1 or 2")
        with fields.enter() as identifier:
            algorithm, parameters = _read_algorithm(identifier), copy(identifier)
            key = algorithm.read_private(identifier, fields.read(der.OCTET_STRING))
        if fields.peek() == _ATTRIBUTES:
            fields.read()
        if version == 1 and fields.peek() == _PUBLIC:
            check_halves(key, algorithm.read_public(parameters, fields.bit_string(_PUBLIC)))
    return key


def _write_pkcs8(key: Parts, private: bytes | None = None) -> bytes:
    private = private or ALGORITHMS[key.algorithm].write_private(key)
    return der.sequence(der.integer(0), _identifier(key), der.octet_string(private))


SPKI = Format("spki", "PUBLIC KEY", False, rb"\x30\x03.*", _read_spki, _write_spki)
PKCS8 = Format("pkcs8", "PRIVATE KEY", True, rb"\x02\x30\x04.*", _read_pkcs8, _write_pkcs8)
FORMATS = (PKCS8, SPKI, *(own for row in ALGORITHMS.values() for own in row.formats))


def _lattice_format(name: str, private: Callable[[Lattice, Parts], bytes]) -> Format:
    def write(key: Parts) -> bytes:
        return _write_pkcs8(key, private(LATTICES[key.algorithm], key))

    return PKCS8._replace(name=name, write=write)


_LATTICE_FORMATS = (
    _lattice_format("pkcs8-expanded", Lattice.write_expanded),
    _lattice_format("pkcs8-both", Lattice.write_both),
)


def format_for(key: Parts, name: str | None) -> Format:
    if name is None:
        return SPKI if key.secret is None else PKCS8
    own = _LATTICE_FORMATS if key.algorithm in LATTICES else ALGORITHMS[key.algorithm].formats
    formats = (PKCS8, SPKI, *own)
    for format in formats:
        if format.name == name:
            if format.is_private and key.secret is None:
                raise InvalidKey(f"{name} holds a private key, and this is a public key")
            return format
    names = ", ".join(format.name for format in formats)
    raise InvalidParameter(f"for {key.algorithm} keys, the format must be one of {names}")
