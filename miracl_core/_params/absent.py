"""Well-known curves that are not built in: what each is, and what to do instead."""

_SM9 = (
    "that is the 256-bit BN curve of the Chinese standard GM/T 0044, and not the curve SM2. "
    'define_pairing_curve("SM9", family="BN", seed=0x600000000058F98A) has its p and order, but '
    "not its tower or generators, and so not its bytes"
)
_SS1024 = (
    "that is PBC's and Charm's type a1 curve, whose order is composite, and every group here has "
    "prime order. For a symmetric pairing of prime order, use SS512 or the stronger SSP1536"
)

_SEC_2 = (
    "that is a binary curve of SEC 2 which NIST did not adopt, and so is none of B163 to K571 "
    "(B163 is sect163r2). A parameter file can define it"
)
_SEC_2_NAMES = ("113R1", "113R2", "131R1", "131R2", "163R1", "193R1", "193R2", "239K1")

ABSENT = {"SM9": _SM9, "SM9P256V1": _SM9, "SS1024": _SS1024, "PBCA1": _SS1024} | {
    f"SECT{name}": _SEC_2 for name in _SEC_2_NAMES
}
"""By the `name_key` of a name."""
