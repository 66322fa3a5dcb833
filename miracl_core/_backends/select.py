"""The choice of backend, made once at import, and its code for what belongs to no curve.

That code is imported when it is first wanted, which keeps the package's own import quick.
"""

# ruff: noqa: PLC0415

from __future__ import annotations

import os
import sys
import warnings
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, overload

from .._base.errors import InvalidParameter
from .._base.requested import allowed_kernels, requested_backend, requested_kernel
from .native.library import load

if TYPE_CHECKING:
    from .interface.lattices import KemOps, KemOpsOf, SignerOps, SignerOpsOf
    from .interface.modular import ModularOps, ModularOpsOf
    from .interface.symmetric import AesOps, AesOpsOf, BitwiseOps, KeccakOps, NonceOps, SharingOps

_A = TypeVar("_A")
_B = TypeVar("_B")

_warned: set[str] = set()


def _callers_level() -> int:
    """Return the `stacklevel`, for our caller, of the nearest line that the user wrote."""
    frame, level = sys._getframe(1), 1  # noqa: SLF001 (a documented function)
    while frame.f_back:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package != "miracl_core" and package not in sys.stdlib_module_names:
            break
        frame = frame.f_back
        # `warnings` does not count the frames of the import system.
        level += not frame.f_code.co_filename.startswith("<frozen importlib._bootstrap")
    return level


def fall_back(reason: str, subject: str) -> None:
    """Warn that Python stands in for C though the user did not ask for it, once for each subject.

    A warning that a filter turns into an error is not spent: a second try must not pass silently.
    """
    if subject in _warned:
        return
    warnings.warn(
        f"miracl_core is using its Python backend, which is slow and not constant-time: {reason}. "
        "Set MIRACL_CORE_BACKEND=python to choose it without this warning.",
        RuntimeWarning,
        stacklevel=_callers_level(),
    )
    _warned.add(subject)


def _select() -> str:
    if REQUESTED == "python":
        return "python"
    library = load()
    if not isinstance(library, str):
        # A kernel that cannot run is refused now, and not at the first curve.
        allowed_kernels(REQUESTED_KERNEL, library.kernel_count)
        return "c"
    if REQUESTED == "c":
        raise ImportError(f"MIRACL_CORE_BACKEND=c, but there is no C backend: {library}")
    fall_back(library, subject="the extension")
    return "python"


def _is_command() -> bool:
    """Say whether this process is `miracl-core` or `python -m miracl_core`."""
    program = sys.argv[0] if sys.argv else ""
    if program == "-m":  # So it is while Python finds the module, whose name precedes the rest.
        return sys.orig_argv[-len(sys.argv)] in ("miracl_core", "-mmiracl_core")
    return os.path.basename(program) in ("miracl-core", "miracl-core.exe")


try:
    REQUESTED, REQUESTED_KERNEL = requested_backend(), requested_kernel()
    _SELECTED = _select()
except (InvalidParameter, ImportError) as error:
    # Python imports the package before any line of the command, which so cannot catch this.
    if not _is_command():
        raise
    print(f"miracl-core: {error}", file=sys.stderr)
    sys.exit(2)


def backend() -> str:
    """Return the backend that curves and schemes use by default: "c" or "python".

    It is chosen once, at import: C if the extension was built, and otherwise Python, with a
    warning. The environment variable `MIRACL_CORE_BACKEND` can demand either. Both give the same
    values, but only the C is fast and runs in constant time.

    Example:
        >>> import miracl_core as mc
        >>> mc.backend() in ("c", "python")
        True
    """
    return _SELECTED


@overload
def _opaque(ops: AesOpsOf[_A]) -> AesOps: ...
@overload
def _opaque(ops: ModularOpsOf[_A, _B]) -> ModularOps: ...
@overload
def _opaque(ops: KemOpsOf[_A, _B]) -> KemOps: ...
@overload
def _opaque(ops: SignerOpsOf[_A, _B]) -> SignerOps: ...
def _opaque(ops: object) -> object:
    """Hide a backend's own types behind handles, once mypy has held it to its interface."""
    return ops


def chosen(backend: str | None) -> str:
    """Return "c" or "python", for a user's `backend=`."""
    if backend not in (None, "auto", "c", "python"):
        raise InvalidParameter(f"backend must be 'c', 'python' or None, got {backend!r:.40}")
    return _SELECTED if backend is None or backend == "auto" else backend


def native(name: str) -> tuple[Any, Any]:
    """Return the extension's `ffi`, and the descriptor of one of its modules."""
    if isinstance(library := load(), str):
        raise InvalidParameter(f"there is no C backend: {library}")
    return library.ffi, library.module(name)


@cache
def bitwise(backend: str) -> BitwiseOps:
    if backend == "c":
        from .native.bitwise import NativeBitwise

        return NativeBitwise(*native("bitwise"))
    from .reference.symmetric.bitwise import ReferenceBitwise

    return ReferenceBitwise()


@cache
def keccak(backend: str) -> KeccakOps:
    if backend == "c":
        from .native.keccak import NativeKeccak

        return NativeKeccak(*native("keccak"))
    from .reference.symmetric.keccak import ReferenceKeccak

    return ReferenceKeccak()


@cache
def nonces(backend: str, hash: str) -> NonceOps:
    from .._base.hashes import HASHES

    if backend == "c" and hash in HASHES:
        from .native.nonces import NativeNonces

        return NativeNonces(*native("nonces"))
    from .reference.symmetric.nonces import ReferenceNonces

    return ReferenceNonces()


@cache
def aes(backend: str) -> AesOps:
    if backend == "c":
        from .native.symmetric import NativeAes

        return NativeAes(*native("aes"))
    from .reference.symmetric.aes_modes import ReferenceAes

    return _opaque(ReferenceAes())


@cache
def sharing(backend: str) -> SharingOps:
    if backend == "c":
        from .native.symmetric import NativeSharing

        return NativeSharing(*native("sharing"))
    from .reference.symmetric.gf256 import ReferenceSharing

    return ReferenceSharing()


@cache
def modular(backend: str) -> ModularOps:
    if backend == "c":
        from .native.modular import NativeModular

        return _opaque(NativeModular(*native("modular")))
    from .reference.modular import ReferenceModular

    return _opaque(ReferenceModular())


@cache
def mlkem(backend: str, parameter_set: int) -> KemOps:
    from .interface.lattices import MLKEM_SETS

    parameters = MLKEM_SETS[parameter_set]
    if backend == "c":
        from .native.lattice import NativeKem

        ffi, c = native("lattice")
        return NativeKem(ffi, c.mlkem, parameters.k, parameters.sizes)
    from .reference.lattices.mlkem import ReferenceMlKem

    return _opaque(ReferenceMlKem(parameters))


@cache
def mldsa(backend: str, parameter_set: int) -> SignerOps:
    from .interface.lattices import MLDSA_SETS

    parameters = MLDSA_SETS[parameter_set]
    if backend == "c":
        from .native.lattice import NativeSigner

        ffi, c = native("lattice")
        return NativeSigner(ffi, c.mldsa, parameters.k, parameters.sizes)
    from .reference.lattices.mldsa import ReferenceMlDsa

    return _opaque(ReferenceMlDsa(parameters))


@cache
def newhope(backend: str) -> KemOps:
    from .interface.lattices import NEWHOPE_SIZES

    if backend == "c":
        from .native.lattice import NativeKem

        ffi, c = native("lattice")
        return NativeKem(ffi, c.newhope, 1, NEWHOPE_SIZES)
    from .reference.lattices.newhope import ReferenceNewHope

    return _opaque(ReferenceNewHope())
