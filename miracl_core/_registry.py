"""Finding and defining curves. There is one `Curve` object per record and backend."""

import json
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, SupportsIndex

from ._algebra import internal
from ._algebra.curve import Curve
from ._backends import select
from ._backends.interface.curves import CurveOps
from ._backends.native.library import Library, load
from ._backends.native.wrappers import NativeCurve
from ._base.arguments import as_int, as_list
from ._base.errors import InvalidParameter
from ._base.requested import allowed_kernels
from ._params import catalog
from ._params.record import BINARY_FORMS, CurveParams, name_key, parse

if TYPE_CHECKING:
    from pathlib import Path

# No lock guards these, as a forked child could inherit it held. Entries are only ever added, by
# `setdefault`, which is atomic for keys made of strings: threads that race all get the first.
_curves: dict[tuple[str, str], Curve] = {}
_defined: dict[str, CurveParams] = {}
# By a record's JSON: the curves that were asked for in C, and the parameter file that each is from.
_wanted_in_c: set[str] = set()
_files: dict[str, str] = {}


@cache
def _compiled_in() -> dict[str, CurveParams]:
    """Return the users' curves in the extension, which were validated when it was built."""
    library = load()
    if isinstance(library, str):
        return {}
    # Each built-in record is marked as such or has a reserved name, and no user's is or has.
    unmarked = (r for r in map(json.loads, library.records()) if not r.get("built_in"))
    own = (parse(record) for record in unmarked if not catalog.is_reserved(record["name"]))
    return {name_key(params.name): params for params in own}


@cache
def _library_for(params: CurveParams) -> Library | str:
    """Return the extension if it holds exactly this curve, or else the reason."""
    library = load()
    if isinstance(library, str) or library.descriptors(params.json):
        return library
    is_built_in = catalog.facts(params).is_built_in
    other = "a build that has it" if is_built_in else "--params under MIRACL_CORE_BACKEND=c"
    return f'{params.name} is not compiled in (use mc.curve(..., backend="c"), or {other})'


def _missing_from_c(params: CurveParams) -> None:
    reason = str(_library_for(params))
    if select.REQUESTED == "c":
        raise InvalidParameter(f"MIRACL_CORE_BACKEND=c, but {reason}")
    select.fall_back(reason, subject=params.json)


def prefer_c(params: CurveParams) -> None:
    """Make C this curve's default in this process, so that it is compiled when it is first used."""
    if select.REQUESTED != "python":
        _wanted_in_c.add(params.json)


def _default_backend(params: CurveParams) -> str:
    if params.json in _wanted_in_c:
        return "c"
    if select.backend() == "python":
        return "python"
    if not isinstance(_library_for(params), str):
        return "c"
    # That a user's own curve starts in Python is no surprise. That a built-in one does, is.
    if catalog.facts(params).is_built_in:
        _missing_from_c(params)
    return "python"


def _operations(params: CurveParams, backend: str) -> CurveOps:
    if backend == "python":
        from ._backends.reference.curve import ReferenceCurve  # noqa: PLC0415 (a user of C never needs it)

        return ReferenceCurve(params).opaque()
    library = _library_for(params)
    if isinstance(library, str):
        from ._codegen.on_demand import compiled  # noqa: PLC0415 (most programs compile no curve)

        operations = compiled(params, select.REQUESTED_KERNEL)
        prefer_c(params)
        return operations
    allowed = allowed_kernels(select.REQUESTED_KERNEL, library.kernel_count)
    return NativeCurve(library.ffi, library.descriptor(params.json, allowed), library.call)


def instance(params: CurveParams, backend: str | None = None) -> Curve:
    """Return the curve of a valid record."""
    if backend not in (None, "auto", "c", "python"):
        raise InvalidParameter(f"backend must be 'c', 'python' or None, got {backend!r:.40}")

    def namesake() -> Curve | None:
        other = catalog.facts(params).namesake
        return instance(catalog.find(other.name), "python") if other else None

    if backend is None or backend == "auto":
        backend = _default_backend(params)
    if (key := (params.json, backend)) not in _curves:
        _curves.setdefault(key, Curve(params, backend, _operations(params, backend), namesake))
    return _curves[key]


def curve_names() -> list[str]:
    """Return the names of the built-in curves, then of any others that are compiled in.

    Aliases are not listed, nor are curves that were only defined at run time. A name that a
    curve of yours shares with a built-in one is listed once.

    Example:
        >>> import miracl_core as mc
        >>> "BLS12381" in mc.curve_names()
        True
    """
    own = _compiled_in()
    built_in = (name for name in catalog.entries() if name_key(name) not in own)
    return [*built_in, *(params.name for params in own.values())]


def installed_params() -> list[CurveParams]:
    """Return the built-in curves and those compiled in, even two that have one name."""
    return [*(entry.params for entry in catalog.entries().values()), *_compiled_in().values()]


def known_params() -> list[CurveParams]:
    """Return every curve that has a name: the reserved ones, then users', then the rest."""
    known = [*installed_params(), *_defined.copy().values()]
    return sorted(known, key=lambda params: params.built_in)


def find_params(name: str) -> CurveParams:
    if not isinstance(name, str):
        raise TypeError(f"a curve is named by a str, got {type(name).__name__}")
    key = name_key(name)
    own = None if catalog.is_reserved(name) else _defined.get(key) or _compiled_in().get(key)
    return own or catalog.find(name)


def curve(name: str | Curve, *, backend: str | None = None) -> Curve:
    """Return a curve by its name or an alias.

    Case, "-", "_" and spaces are ignored, except in "BN254", which must be spelt so. It is the
    curve of Nogami et al.; what Ethereum and many libraries call bn254 is "ALT_BN128".

    With `backend="c"`, a curve that the extension lacks, such as one that you defined, is compiled
    by your C compiler (`CC`, with `CFLAGS`). That takes seconds, once: the result is kept in a
    private cache, which `MIRACL_CORE_CACHE` can move. C is then that curve's default for the rest
    of the process, unless `MIRACL_CORE_BACKEND` is "python". No other call compiles.

    Args:
        name: One of `curve_names()`, an alias such as "P-256", the name of a curve that you
            defined, or a `Curve`. Yours comes before a built-in curve of the same name.
        backend: "c" or "python". None means the default for a name, and its own for a `Curve`.

    Returns:
        The curve. Each call gives the same object for the same curve and backend.

    Raises:
        UnknownCurve: No curve has this name.
        InvalidParameter: The backend is unknown; the curve cannot be compiled, for want of cffi, a
            working compiler or a private cache; or `MIRACL_CORE_BACKEND` is "c", and the name is of
            a built-in curve that was left out of the build.

    Example:
        >>> import miracl_core as mc
        >>> mc.curve("p-256").name
        'NIST256'
        >>> mc.curve("BLS12381", backend="python")
        <Curve BLS12381, python backend>
    """
    if isinstance(name, Curve):
        return name if backend is None else instance(internal.params(name), backend)
    return instance(find_params(name), backend)


def quietly(params: CurveParams) -> Curve:
    """Return a curve on the best backend that has it, with no warning if that is Python.

    It is for curves that the package needs and the user did not ask for.
    """
    in_c = select.backend() == "c" and not isinstance(_library_for(params), str)
    return instance(params, "c" if in_c else "python")


def scheme_curve(name: str | Curve) -> Curve:
    """Return the curve for a scheme, with a warning if C is in use and does not hold it.

    Secrets would then be handled in Python, which does not run in constant time.
    """
    found = curve(name)
    if internal.params(found).is_broken:
        raise InvalidParameter(
            f"{found.name} is broken, so no scheme takes it: its pairing leads to a binary field, "
            "where discrete logarithms are easy. For a symmetric pairing, use SSP1536"
        )
    is_in_python = select.backend() == "c" and found.backend == "python"
    if is_in_python and isinstance(_library_for(internal.params(found)), str):
        _missing_from_c(internal.params(found))
    return found


def _textbook_advice(form: str, p: int, a: int, b: int) -> str:
    """Return the ending of a refusal, if the equation is that of a classroom curve."""
    if form == "weierstrass" and 2 < p < 2**64 and (4 * a**3 + 27 * b**2) % p:
        return "; miracl_core.textbook takes small curves of any order, over any GF(p^k)"
    return ""


def _define(record: Mapping[str, object], advice: str = "") -> Curve:
    from ._define.records import from_record  # noqa: PLC0415 (most programs define no curve)
    from ._define.validate import check_name  # noqa: PLC0415

    check_name(str(record["name"]))
    try:
        params = from_record(record)
    except InvalidParameter as error:
        raise InvalidParameter(f"{error}{advice}") from None
    return instance(_register(params))


def define_from_file(path: "Path") -> list[CurveParams]:
    """Give the curves of a parameter file their names, and return their records."""
    from ._define.records import read_parameter_file  # noqa: PLC0415 (as above)

    curves = read_parameter_file(path)
    try:
        _files.update({_register(params).json: str(path) for params in curves})
    except InvalidParameter as error:
        raise InvalidParameter(f"{path}: {error}") from None
    return curves


def parameter_file(found: Curve) -> str | None:
    """Return the file that `define_from_file` read this curve from, if it did."""
    return _files.get(internal.params(found).json)


def _register(params: CurveParams) -> CurveParams:
    key = name_key(params.name)
    known = _compiled_in().get(key) or _defined.setdefault(key, params)
    if known != params:
        spelling = "" if known.name == params.name else f", or this one spelt {known.name!r}"
        raise InvalidParameter(f"{params.name!r} already names a different curve{spelling}")
    return params


def _strings(**values: str) -> dict[str, str]:
    for key, value in values.items():
        if not isinstance(value, str):
            raise TypeError(f"{key} must be a str, got {type(value).__name__}")
    return values


def define_curve(
    name: str,
    *,
    form: str,
    p: SupportsIndex,
    a: SupportsIndex,
    b: SupportsIndex,
    order: SupportsIndex,
    cofactor: SupportsIndex,
    generator: tuple[SupportsIndex, SupportsIndex],
) -> Curve:
    """Define a curve over a prime field from its parameters.

    The parameters are validated, which shows that the curve is what it claims to be, not that it is
    safe. The curve runs on the Python backend until it is compiled, as by `curve(E, backend="c")`.

    Args:
        name: Up to 64 printable characters. From now on `curve` knows this name.
        form: "weierstrass" for y^2 = x^3 + ax + b, "edwards" for ax^2 + y^2 = 1 + bx^2y^2, or
            "montgomery" for by^2 = x^3 + ax^2 + x.
        p: The field's prime, of at most 2,048 bits.
        a: The equation's a. On an Edwards curve it must be neither 0 nor b.
        b: The equation's b. On an Edwards curve it must not be a square.
        order: The order of the generator: an odd prime that does not divide the cofactor.
        cofactor: The number of points on the curve, divided by `order`.
        generator: The affine coordinates (x, y) of a point of that order.

    Returns:
        The curve, with `Fp`, `Fr` and `G1`.

    Raises:
        InvalidParameter: The parameters are not those of such a curve, or the name already belongs
            to a different one.

    Example:
        >>> import miracl_core as mc
        >>> E = mc.define_curve(
        ...     "F17", form="weierstrass", p=17, a=2, b=2, order=19, cofactor=1, generator=(5, 1)
        ... )
        >>> 2 * E.G1.generator
        F17.G1(6, 3)
    """
    if isinstance(form, str) and form.lower() in BINARY_FORMS:
        raise InvalidParameter("a binary curve has no p: define it in a parameter file")
    numbers = {"p": p, "a": a, "b": b, "order": order, "cofactor": cofactor}
    record: dict[str, object] = {key: as_int(value, key) for key, value in numbers.items()}
    coordinates = as_list(generator, "the generator's x and y")
    record["generator"] = [as_int(c, "a coordinate of the generator") for c in coordinates]
    record |= _strings(name=name, form=form)
    return _define(record, _textbook_advice(form, *(as_int(numbers[key], key) for key in "pab")))


def define_pairing_curve(name: str, *, family: str, seed: SupportsIndex) -> Curve:
    """Define a pairing-friendly curve from its family and seed.

    The seed fixes p and the order. The equation, the tower and the generators are the first that
    work, so they may differ from a published curve's. The curve runs on the Python backend until
    it is compiled, as by `curve(E, backend="c")`.

    Args:
        name: Up to 64 printable characters. From now on `curve` knows this name.
        family: "BN", "BLS12", "BLS24", "BLS48", "KSS18" or "BW6".
        seed: The family's parameter x, of either sign. `explore.find_seeds` finds some.

    Returns:
        The curve, with its tower of fields, `G1`, `G2` and `GT`.

    Raises:
        InvalidParameter: The family is unknown, the seed does not make p and the order prime, p has
            over 2,048 bits, or the name already belongs to a different curve.

    Example:
        >>> import miracl_core as mc
        >>> E = mc.define_pairing_curve("BN103", family="BN", seed=1)
        >>> E.p, E.order, E.embedding_degree
        (103, 97, 12)
    """
    return _define({"seed": as_int(seed, "seed"), **_strings(name=name, family=family)})
