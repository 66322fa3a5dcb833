"""The formats that vectors cover. Stored files list them, so a suite never gains one."""

from collections.abc import Iterable

FIRST_SUITE = {
    **dict.fromkeys(("miracl", "sec1", "zcash", "rfc8032", "rfc7748", "rfc9496", "eip197"), 1),
    **dict.fromkeys(("eip2537", "arkworks", "mcl", "ietf", "noble", "blst", "py_ecc"), 1),
    **dict.fromkeys(("gnark", "amcl", "miracl-python", "pbc", "charm"), 2),
}


def covered(formats: Iterable[str], suite: int) -> list[str]:
    """Return those of a group's formats that are in this suite."""
    return [name for name in formats if name in FIRST_SUITE and FIRST_SUITE[name] <= suite]
