"""The backend and the kernel that the environment asks for."""

import os

from .errors import InvalidParameter

KERNELS = ("portable", "clmul", "adx", "avx2")
"""The kernels of the C. Each needs more of the processor than the one before.

A curve has only some, of which the last is the quickest: "clmul" is for binary fields, and the two
after it for prime ones.
"""

_NEEDS = {
    "clmul": "PCLMULQDQ",
    "adx": "PCLMULQDQ, BMI2 and ADX",
    "avx2": "PCLMULQDQ, BMI2, ADX and AVX2",
}


def requested_backend() -> str:
    """Return "auto", "c" or "python"."""
    value = os.environ.get("MIRACL_CORE_BACKEND", "").strip().lower() or "auto"
    if value not in ("auto", "c", "python"):
        raise InvalidParameter(f"MIRACL_CORE_BACKEND must be auto, c or python, got {value[:40]!r}")
    return value


def requested_kernel() -> str:
    """Return "auto" or one of `KERNELS`."""
    value = os.environ.get("MIRACL_CORE_KERNEL", "").strip().lower() or "auto"
    if value not in ("auto", *KERNELS):
        hint = "; MIRACL_CORE_BACKEND chooses Python" * (value == "python")
        raise InvalidParameter(
            f"MIRACL_CORE_KERNEL must be auto, {', '.join(KERNELS[:-1])} or {KERNELS[-1]}, "
            f"got {value[:40]!r}{hint}"
        )
    return value


def allowed_kernels(requested: str, count: int) -> tuple[str, ...]:
    """Return the kernels that a curve may take, the best last, if the first `count` can run."""
    if requested == "auto":
        return KERNELS[:count]
    if requested not in KERNELS[:count]:
        raise InvalidParameter(
            f"MIRACL_CORE_KERNEL={requested} needs an x86-64 processor with {_NEEDS[requested]}, "
            f"and a build by GCC or Clang; the best kernel here is {KERNELS[count - 1]}"
        )
    return KERNELS[: KERNELS.index(requested) + 1]
