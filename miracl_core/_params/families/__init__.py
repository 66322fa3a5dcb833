"""The families of pairing-friendly curves. Each is one module."""

from ..._base.errors import InvalidParameter
from .base import DOUBLE, Distortion, Family, Member, Numbers, SeededFamily
from .bls import BLS12, BLS24, BLS48
from .bn import BN
from .bw6 import BW6
from .cocks_pinch import CP
from .eta import ETA
from .kss18 import KSS18
from .mnt6 import MNT6
from .supersingular import SUPERSINGULAR

__all__ = [
    "DOUBLE",
    "FAMILIES",
    "SEEDED",
    "Distortion",
    "Family",
    "Member",
    "Numbers",
    "SeededFamily",
    "family_named",
    "member",
]

SEEDED: dict[str, SeededFamily] = {
    "BN": BN,
    "BLS12": BLS12,
    "BLS24": BLS24,
    "BLS48": BLS48,
    "KSS18": KSS18,
    "BW6": BW6,
}
"""The families in which a seed fixes the curve."""

FAMILIES: dict[str, Family | SeededFamily] = {
    **SEEDED,
    "MNT6": MNT6,
    "CP": CP,
    "supersingular": SUPERSINGULAR,
    "eta-T": ETA,
}


def family_named(name: str) -> Family | SeededFamily:
    if name not in FAMILIES:
        raise InvalidParameter(f"family must be one of {', '.join(FAMILIES)}")
    return FAMILIES[name]


def member(family: str, seed: int) -> Member:
    """Evaluate a family at a seed. Nothing here says that p and the order are prime."""
    if family not in SEEDED:
        raise InvalidParameter(f"family must be one of {', '.join(SEEDED)}")
    return SEEDED[family].at(seed)
