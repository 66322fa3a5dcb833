"""ECParameters (SEC 1, appendix C.2; RFC 5480): a curve, by name or spelt out."""

from .._algebra import internal
from .._algebra.curve import Curve
from .._base import der
from .._base.errors import InvalidKey
from .._params import catalog
from .._params.record import SEC1_FORMS
from .._registry import instance, known_params
from ..schemes._key_info import shown

_PRIME_FIELD, _BINARY_FIELD = "1.2.840.10045.1.1", "1.2.840.10045.1.2"
_TRINOMIAL, _PENTANOMIAL = f"{_BINARY_FIELD}.3.2", f"{_BINARY_FIELD}.3.3"


def read(reader: der.Reader) -> Curve:
    if reader.peek() in (None, der.NULL):
        raise InvalidKey("the key does not say which curve it is on")
    if reader.peek() == der.SEQUENCE:
        return _read_explicit(reader)
    oid = reader.oid()
    for entry in catalog.entries().values():
        if entry.facts.oid == oid:
            return instance(entry.params)
    raise InvalidKey(f"the key's curve ({shown(oid)}) is not supported")


def _read_field(field: der.Reader) -> int | tuple[int, ...]:
    """Return a prime, or the exponents of a polynomial as a curve's record has them."""
    if (kind := field.oid()) == _PRIME_FIELD:
        return field.integer()
    if kind != _BINARY_FIELD:
        raise InvalidKey(f"the key's kind of field ({shown(kind)}) is not supported")
    with field.enter() as binary:
        m, basis = binary.integer(), binary.oid()
        if basis == _TRINOMIAL:
            return m, binary.integer(), 0
        if basis != _PENTANOMIAL:
            raise InvalidKey("only binary fields with a polynomial basis are supported")
        with binary.enter() as exponents:
            return m, *reversed([exponents.integer() for _ in range(3)]), 0


def _write_field(found: Curve) -> bytes:
    if not found.Fp.polynomial:
        return der.sequence(der.oid(_PRIME_FIELD), der.integer(found.p))
    m, *middle, _ = map(der.integer, found.Fp.polynomial)
    basis = der.oid(_PENTANOMIAL if middle[1:] else _TRINOMIAL)
    exponents = der.sequence(*reversed(middle)) if middle[1:] else middle[0]
    return der.sequence(der.oid(_BINARY_FIELD), der.sequence(m, basis, exponents))


def _read_explicit(reader: der.Reader) -> Curve:
    """Find the known curve with all these numbers: another generator could fit anyone's key."""
    with reader.enter() as domain:
        if domain.integer() != 1:
            raise domain.error("the version of the curve's parameters is not 1")
        with domain.enter() as field:
            modulus = _read_field(field)
        with domain.enter() as equation:
            a, b = (int.from_bytes(equation.read(der.OCTET_STRING)) for _ in range(2))
            if equation.peek() is not None:
                equation.read(der.BIT_STRING)  # The seed that a and b came from.
        generator, order = domain.read(der.OCTET_STRING), domain.integer()
        cofactor = None if domain.peek() is None else domain.integer()
    for known in known_params():
        numbers = known.polynomial or known.p, known.a, known.b, known.order
        if known.form in SEC1_FORMS and numbers == (modulus, a, b, order):
            found = instance(known)
            forms = (found.G1.generator.to_bytes("sec1", compressed=c) for c in (False, True))
            if generator in forms and cofactor in (None, known.cofactor):
                return found
    is_prime = isinstance(modulus, int)
    way = "call define_curve first" if is_prime else "build the package with their parameter file"
    raise InvalidKey(
        "the key's explicit parameters are those of no known curve; "
        f"if you trust them, {way}, or give the command --params"
    )


def write(found: Curve) -> bytes:
    if oid := internal.facts(found).oid:
        return der.oid(oid)
    coefficients = (
        found.Fp(c).to_bytes() for c in (internal.params(found).a, internal.params(found).b)
    )
    return der.sequence(
        der.integer(1),
        _write_field(found),
        der.sequence(*map(der.octet_string, coefficients)),
        der.octet_string(found.G1.generator.to_bytes("sec1", compressed=False)),
        der.integer(found.order),
        der.integer(found.cofactor),
    )
