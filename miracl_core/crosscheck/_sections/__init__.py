"""The registry of sections, from the lowest layer up. A new scheme adds a module and a row."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from .._conventions import Conventions
from .._operation import Operation
from . import (
    bls,
    ecdh,
    ecdsa,
    eddsa,
    encodings,
    encryption,
    fields,
    groups,
    gt,
    identity_based,
    limbs,
    maps,
    modular,
    pairing,
    prime_groups,
    rsa,
    schnorr,
    symmetric,
)
from .lattices import mldsa_operations, mlkem_operations, newhope_operations

SUITE = 2
"""The newest suite. Once it is released, new operations and families of cases need a new one."""


class Section(NamedTuple):
    name: str
    operations: Callable[[Conventions], Iterable[Operation]]
    """Gives none on a curve that the section does not apply to."""


_FIELDS = ("Fp", "Fr", *(f"Fp{n}" for n in (2, 3, 4, 6, 8, 12, 16, 18, 24, 48)))

SECTIONS = (
    Section("limbs", limbs.operations),
    *(Section(label.lower(), partial(fields.operations, label)) for label in _FIELDS),
    Section("g1", partial(groups.operations, "G1")),
    Section("g2", partial(groups.operations, "G2")),
    Section("encodings", encodings.operations),
    Section("maps", maps.operations),
    Section("pairing", pairing.operations),
    Section("gt", gt.operations),
    Section("bls", bls.operations),
    Section("mpin", identity_based.mpin_operations),
    Section("ibe", identity_based.ibe_operations),
    Section("ecdh", ecdh.operations),
    Section("ecdsa", ecdsa.operations),
    Section("eddsa", eddsa.operations),
    Section("schnorr", schnorr.operations),
    Section("eccsi", identity_based.eccsi_operations),
    Section("aes", symmetric.aes_operations),
    Section("kdf", symmetric.kdf_operations),
    Section("ecies", encryption.ecies_operations),
    Section("hpke", encryption.hpke_operations),
    Section("modular", modular.modular_operations),
    Section("rsa", rsa.operations),
    Section("dh", prime_groups.dh_operations),
    Section("dsa", prime_groups.dsa_operations),
    Section("mlkem", mlkem_operations),
    Section("mldsa", mldsa_operations),
    Section("newhope", newhope_operations),
)
