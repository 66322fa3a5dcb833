"""What standards and other libraries say of a built-in curve, beside the numbers that define it.

Each fact is a key of the curve's record in curves.json. A user's curve has the defaults.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Suite(NamedTuple):
    """The choices of a hash-to-curve suite (RFC 9380, section 8)."""

    curve_id: str
    hash: str
    """As `hashlib` names it."""
    level: int

    def width(self, prime: int) -> int:
        """Return L: the bytes that are reduced to make one coefficient."""
        return -(-(prime.bit_length() + self.level) // 8)


class Namesake(NamedTuple):
    """Another curve that the world calls by the same name."""

    name: str
    owner: str


class KeyAlgorithm(NamedTuple):
    """An algorithm of RFC 8410: RFC 7748's on a Montgomery curve, RFC 8032's on an Edwards one."""

    name: str
    oid: str


class Kem(NamedTuple):
    """A DHKEM of HPKE (RFC 9180, section 7.1)."""

    kem_id: int
    hash: str


class Facts(NamedTuple):
    is_built_in: bool = False
    is_name_reserved: bool = False
    """No user's curve may bear its name or an alias.

    Only the curves of the first release are so, and they gain only `later_aliases`: any other name
    may already be that of a user's curve.
    """
    aliases: Sequence[str] = ()
    later_aliases: Sequence[str] = ()
    """Aliases that are never reserved."""
    note: str = ""
    """For `miracl-core info`."""
    namesake: Namesake | None = None
    is_name_exact: bool = False
    """Other spellings of the name are refused, as other libraries mean the namesake by them."""

    oid: str = ""
    """Of a named curve in a key file."""
    openssl_signs_with: str = ""
    """The algorithm with which OpenSSL signs on this curve, where that is not ECDSA."""
    rfc8410: KeyAlgorithm | None = None
    hpke: Kem | None = None

    point_formats: Sequence[str] = ()
    """The standard one first. With none, the curve has those that its form implies."""
    same_layouts: Mapping[str, str] = {}
    """Point formats that on this curve are another format under a second name."""
    older_layouts: Mapping[str, str] = {}
    """By a library or its past version: a codec of compressed points that is only recognised."""
    gnark_x_scale: str = "1"
    """gnark-crypto's x on this Edwards curve is ours times this."""
    miracl_python_has_own_generator: bool = False
    """MIRACL Core's Python edition has another generator of G2."""
    gt_formats: Sequence[str] = ("miracl",)
    same_gt_layouts: Mapping[str, str] = {}
    """GT formats that on this curve are another format under a second name."""
    unwritten_formats: Sequence[str] = ()
    """GT formats that are only read, as their library means the namesake by this curve's name."""
    ietf_divides_w_by_i: bool = False
    """The top generator of the IRTF's draft "Pairing-Friendly Curves" is our w/i."""

    security_bits: int = 0
    """A published estimate, where our formula does not apply, as when p has no special form."""

    level: int = 128
    """MIRACL Core's setting, which selects hashes. It is not an estimate of security."""
    miracl_bls_tag_hash: str = ""
    """The hash that MIRACL Core's BLS tag names, where that is not the one that it uses."""
    suite: Suite | None = None
    """The suite that RFC 9380 registers."""
    has_unit_k: bool = False
    """Elligator 2 reaches this Edwards curve from a Montgomery curve that is scaled to K = 1."""
    isogenous_j: int = 0
    """Elligator 2 reaches this Edwards curve by a 4-isogeny from the curve with this J."""
    isogenies: Mapping[str, Mapping[str, Any]] = {}
    """By group: z, a and b of simplified SWU's curve, and x_num, x_den, y_num and y_den.

    An element is its coefficients over Fp, lowest first, with spaces between. Polynomials start at
    the constant term.
    """
    h_eff: Mapping[str, str] = {}
    """By group: the multiplier that clears the cofactor, where it is not the family's usual one."""

    known_answer: str = ""
    """The digest that `miracl-core selftest` expects."""

    @property
    def has_eddsa(self) -> bool:
        return self.rfc8410 is not None and self.rfc8410.name.startswith("Ed")

    @property
    def rfc7748_name(self) -> str:
        """The name of RFC 7748's function on this curve, or "" if it has none."""
        return self.rfc8410.name if self.rfc8410 and not self.has_eddsa else ""


_OBJECTS = {"namesake": Namesake, "rfc8410": KeyAlgorithm, "hpke": Kem, "suite": Suite}


def take_facts(record: dict[str, Any]) -> Facts:
    """Remove the facts from a built-in curve's record, which leaves the keys that define it."""
    given = {key: record.pop(key) for key in Facts._fields if key in record}
    given |= {key: kind(**given[key]) for key, kind in _OBJECTS.items() if key in given}
    return Facts(is_built_in=True, **given)
