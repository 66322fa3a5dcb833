"""Telling a misspelt name from that of an operation which only other curves have."""

import re

from ._formats import FIRST_SUITE
from ._offer import base_name
from ._sections import SECTIONS

_OTHER_WORDS = """
    add add_any add_mixed add_projective aggregate aggregate_verify aug basic batch_inverse block
    cbc cfb cfb8 check clear_cofactor clear_sum client_secret ctr decapsulate decode decrypt
    derive_child derive_key derive_public differential_add double double_projective encapsulate
    encode encode_to_curve encrypt equalities equals_projective exchange expand_message extract
    extract_pin fast_aggregate_verify final_exp frobenius from_uniform_bytes gcm half_trace halve
    hash_to_curve hash_to_field hkdf in_subgroup inverse is_on_curve is_prime is_square kdf2
    keygen map_to_curve montgomery_reduce msm mul mul2 mul_any mul_generator neg normalise oaep
    ofb pair pbkdf2 pkcs1 pop pow pow2 product prove_possession pss public_key recover reduce
    server_secret sgn0 sign solve_quadratic sqrt square sub sum_equals trace uncompressed verify
    verify_possession
"""


def words(name: str) -> list[str]:
    return re.split("[.-]", base_name(name))


WORDS = {
    *(section.name for section in SECTIONS),
    *(word for name in FIRST_SUITE for word in words(name)),
    *_OTHER_WORDS.split(),
}
"""Those in the names of operations. To find them would take setting up many curves."""


def is_misspelt(pattern: str) -> bool:
    """Say whether a name or pattern has a whole word that no operation has, on any curve."""
    return any(word not in WORDS and not re.search(r"[][*?]", word) for word in words(pattern))
