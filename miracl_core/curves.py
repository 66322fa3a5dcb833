"""The built-in curves, as constants. Each is a `Curve`, built when it is first used.

- With a pairing: ALT_BN128, BLS12381, BLS12383, BLS12443, BLS12461, BLS24479, BLS48286, BLS48556,
  BLS48581, BN158, BN254, BN254CX, BN462, FP256BN, FP512BN, BW6761, CP512, KSS18511, MNT159,
  MNT160, MNT201, MNT224, BLS12377, BLS24315, BLS24629.
- With a symmetric pairing: SS512, SSP512, SSP1536, SS2_379, SS2_1223.
- Weierstrass: ANSSI, BRAINPOOL, BRAINPOOLP256R1, BRAINPOOLP384R1, BRAINPOOLP512R1, C13318, NIST192,
  NIST224, NIST256, NIST384, NIST521, NUMS256W, NUMS384W, NUMS512W, PALLAS, SECP160R1, SECP256K1,
  SM2, TWEEDLEDEE, TWEEDLEDUM, VESTA, GRUMPKIN, STARK.
- Edwards: C1174, C1665, C41417, ED25519, ED448, HIFIVE, JUBJUB, MDC, NUMS256E, NUMS384E, NUMS512E,
  BABYJUBJUB, BANDERSNATCH.
- Montgomery: C25519, X448.
- Ristretto: RISTRETTO255.
- Decaf: DECAF448.
- Binary: B163, K163, B233, K233, B283, K283, B409, K409, B571, K571.

SS2_379 and SS2_1223 are over binary fields, and are broken.
BN254 is the curve of Nogami et al.; Ethereum's is ALT_BN128. For aliases such as "P-256", or to
choose a backend, use `miracl_core.curve`. A constant here is always the built-in curve, even if one
of yours has its name.

Example:
    >>> from miracl_core.curves import NIST256
    >>> NIST256.order.bit_length()
    256
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._algebra.curve import Curve

ALT_BN128: Curve
ANSSI: Curve
BLS12381: Curve
BLS12383: Curve
BLS12443: Curve
BLS12461: Curve
BLS24479: Curve
BLS48286: Curve
BLS48556: Curve
BLS48581: Curve
BN158: Curve
BN254: Curve
BN254CX: Curve
BN462: Curve
BRAINPOOL: Curve
BRAINPOOLP256R1: Curve
BRAINPOOLP384R1: Curve
BRAINPOOLP512R1: Curve
C1174: Curve
C13318: Curve
C1665: Curve
C25519: Curve
C41417: Curve
ED25519: Curve
ED448: Curve
FP256BN: Curve
FP512BN: Curve
HIFIVE: Curve
JUBJUB: Curve
MDC: Curve
NIST192: Curve
NIST224: Curve
NIST256: Curve
NIST384: Curve
NIST521: Curve
NUMS256E: Curve
NUMS256W: Curve
NUMS384E: Curve
NUMS384W: Curve
NUMS512E: Curve
NUMS512W: Curve
PALLAS: Curve
SECP160R1: Curve
SECP256K1: Curve
SM2: Curve
TWEEDLEDEE: Curve
TWEEDLEDUM: Curve
VESTA: Curve
X448: Curve
SS512: Curve
SSP512: Curve
SSP1536: Curve
CP512: Curve
MNT159: Curve
MNT160: Curve
MNT201: Curve
MNT224: Curve
KSS18511: Curve
BW6761: Curve
BLS12377: Curve
BLS24315: Curve
BLS24629: Curve
GRUMPKIN: Curve
STARK: Curve
BABYJUBJUB: Curve
BANDERSNATCH: Curve
RISTRETTO255: Curve
DECAF448: Curve
B163: Curve
K163: Curve
B233: Curve
K233: Curve
B283: Curve
K283: Curve
B409: Curve
K409: Curve
B571: Curve
K571: Curve
SS2_379: Curve
SS2_1223: Curve

if not TYPE_CHECKING:
    from ._params.catalog import find as _find
    from ._registry import instance as _instance

    __all__ = list(__annotations__)

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _instance(_find(name))

    def __dir__():
        # help() fetches all that is listed. That would build every curve, and warn or fail at each
        # one that is not compiled in, so help() has only the list in the docstring.
        from traceback import walk_stack  # noqa: PLC0415 (it is slow to import)

        callers = (frame.f_code.co_name for frame, _ in walk_stack(None))
        return [] if "docmodule" in callers else __all__
