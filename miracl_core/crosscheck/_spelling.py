"""Telling a misspelt name from that of an operation which only other curves have."""

import re
from fnmatch import fnmatchcase
from functools import cache

from ._formats import FIRST_SUITE
from ._offer import base_name
from ._sections import SECTIONS

_FIELDS = " ".join(s.name for s in SECTIONS if re.fullmatch(r"f[pr]\d*", s.name))
_CODECS = " ".join(
    f"{name}.gt {name}.g1 {name}.g2 {name}-uncompressed.g1 {name}-uncompressed.g2"
    for name in FIRST_SUITE
)
_BLS = "bls.basic-g1 bls.basic-g2 bls.aug-g1 bls.aug-g2 bls.pop-g1 bls.pop-g2"

ENDINGS = {
    "": "expand_message from_uniform_bytes.g1",
    _FIELDS: """add sub neg double halve mul square inverse is_square sqrt sgn0 equalities
        frobenius""",
    "fp fr": "decode reduce pow",
    "fp fr fp2": "batch_inverse",
    "fp": "trace half_trace solve_quadratic",
    "limbs": "add sub mul normalise montgomery_reduce",
    "g1 g2": """add add_any add_mixed add_projective sub neg double double_projective
        equals_projective is_on_curve in_subgroup clear_cofactor clear_sum mul mul2 mul_any
        mul_generator msm""",
    "g1": "differential_add sum_equals",
    "gt": "mul square inverse pow in_subgroup",
    _CODECS: "encode decode",
    "hash_to_field map_to_curve encode_to_curve hash_to_curve": "g1 g2",
    "pairing": "pair product check final_exp",
    "bls": "derive_key derive_child",
    _BLS: "public_key sign verify aggregate aggregate_verify",
    "bls.pop-g1 bls.pop-g2": "prove_possession verify_possession fast_aggregate_verify",
    "dh ecdh": "public_key exchange",
    "ecdsa dsa rsa.pkcs1 rsa.pss": "sign verify",
    "ecdsa": "recover",
    "eddsa schnorr mldsa": "public_key sign verify",
    "eccsi": "verify",
    "ecies hpke ibe": "decrypt",
    "hpke": "derive_public",
    "ibe": "extract",
    "mpin": "client_secret server_secret extract_pin verify",
    "aes.block aes.cbc aes.cfb aes.cfb8 aes.gcm rsa.oaep": "encrypt decrypt",
    "aes.ctr aes.ofb": "encrypt",
    "kdf": "hkdf kdf2 pbkdf2",
    "modular": "pow pow2 is_prime",
    "mlkem": "public_key encapsulate decapsulate",
    "newhope": "keygen encapsulate decapsulate",
}
"""How the names of operations start, and how each of those may end.

To find them would take setting up many curves. This gives a few too many, as in "sec1.gt".
"""


@cache
def names() -> frozenset[str]:
    return frozenset(
        f"{start}.{end}".lstrip(".")
        for starts, ends in ENDINGS.items()
        for start in starts.split(" ")
        for end in ends.split()
    )


def is_misspelt(pattern: str) -> bool:
    """Say whether a name or pattern fits no operation, on any curve."""
    base = base_name(pattern)
    return base not in names() and not any(fnmatchcase(name, base) for name in names())
