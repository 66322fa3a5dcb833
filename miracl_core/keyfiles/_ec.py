"""Keys on Weierstrass and binary curves: RFC 5480, and SEC1's ECPrivateKey (RFC 5915)."""

from .._algebra import internal
from .._algebra.curve import Curve
from .._base import der
from .._base.arguments import BytesLike, Rng
from .._base.errors import InvalidKey
from .._params.record import SEC1_FORMS
from ..schemes import ECDH
from ..schemes._internal import marked_secret, read_point, write_point
from . import _ec_parameters
from ._algorithm import Format, Parts, check_halves

_PARAMETERS, _PUBLIC = der.context(0), der.context(1)


class EC:
    name, oid = "EC", "1.2.840.10045.2.1"

    def __init__(self) -> None:
        shape = rb"\x02\x04.*"
        sec1 = Format("sec1", "EC PRIVATE KEY", True, shape, self._read_sec1, self._write_sec1)
        self.formats: tuple[Format, ...] = (sec1,)

    def is_for(self, curve: Curve) -> bool:
        return curve.form in SEC1_FORMS

    def generate(self, curve: Curve, rng: Rng | None) -> Parts:
        pair = ECDH(curve).keygen(rng)
        return Parts(self.name, curve, pair.public, pair.secret)

    def from_secret(self, curve: Curve, secret: BytesLike) -> Parts:
        scheme = ECDH(curve)
        public = scheme.public_key(secret)
        return Parts(self.name, curve, public, marked_secret(scheme, secret))

    def from_public(self, curve: Curve, public: BytesLike) -> Parts:
        scheme = ECDH(curve)
        return Parts(self.name, curve, write_point(scheme, read_point(scheme, public)))

    def _from_point(self, curve: Curve, data: bytes) -> Parts:
        if (point := curve.G1.from_bytes(data, "sec1")).is_identity():
            raise InvalidKey("the public key is the identity")
        return Parts(self.name, curve, write_point(ECDH(curve), point))

    def read_public(self, parameters: der.Reader, data: bytes) -> Parts:
        return self._from_point(_ec_parameters.read(parameters), data)

    def read_private(self, parameters: der.Reader, data: bytes) -> Parts:
        return self._read_sec1(data, _ec_parameters.read(parameters))

    def _read_sec1(self, data: bytes, curve: Curve | None = None) -> Parts:
        with der.Reader(data) as outer, outer.enter() as fields:
            if fields.integer() != 1:
                raise fields.error("the version of an EC private key is not 1")
            secret, stored = fields.read(der.OCTET_STRING), None
            if fields.peek() == _PARAMETERS:
                with fields.enter(_PARAMETERS) as parameters:
                    own = _ec_parameters.read(parameters)
                if curve not in (None, own):
                    raise InvalidKey("the key names two different curves")
                curve = own
            if fields.peek() == _PUBLIC:
                with fields.enter(_PUBLIC) as public:
                    stored = public.bit_string()
        if curve is None:
            raise InvalidKey("the key does not say which curve it is on")
        # Some writers treat the secret as an INTEGER, and so drop leading zeros or add one.
        size = internal.element_size(curve.Fr)
        if len(secret) == size + 1:
            secret = secret.removeprefix(b"\0")
        key = self.from_secret(curve, secret.rjust(size, b"\0"))
        if stored is not None:
            check_halves(key, self._from_point(curve, stored))
        return key

    def write_identifier(self, key: Parts) -> bytes:
        assert key.curve
        return der.sequence(der.oid(self.oid), _ec_parameters.write(key.curve))

    def write_public(self, key: Parts) -> bytes:
        """Uncompressed, which is the one form that RFC 5480 requires readers to take."""
        assert key.curve
        return key.curve.G1.from_bytes(key.public).to_bytes("sec1", compressed=False)

    def write_private(self, key: Parts, parameters: bytes = b"") -> bytes:
        assert key.secret
        public = der.value(_PUBLIC, der.bit_string(self.write_public(key)))
        return der.sequence(der.integer(1), der.octet_string(key.secret), parameters, public)

    def _write_sec1(self, key: Parts) -> bytes:
        assert key.curve
        return self.write_private(key, der.value(_PARAMETERS, _ec_parameters.write(key.curve)))
