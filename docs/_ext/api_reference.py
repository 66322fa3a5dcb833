"""The API reference: a page for each public module and class, from `__all__` and the docstrings."""

import importlib
import inspect
import pkgutil
import re
import typing
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import FunctionType, ModuleType

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.typing import restify

import miracl_core as mc
from miracl_core._base.cached import cached_property

FRONT_PAGE = "reference/index"
RECORDED_NAMES = Path(__file__).resolve().parents[2] / "tests" / "data" / "public_names.txt"

_SYMBOLS = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "truediv": "/",
    "floordiv": "//",
    "mod": "%",
    "pow": "**",
}
# How each special method is written, where `a` is the instance.
OPERATORS = {
    **{
        method: written
        for name, symbol in _SYMBOLS.items()
        for method, written in ((f"__{name}__", f"a {symbol} b"), (f"__r{name}__", f"b {symbol} a"))
    },
    "__divmod__": "divmod(a, b)",
    "__rdivmod__": "divmod(b, a)",
    "__neg__": "-a",
    "__pos__": "+a",
    "__eq__": "a == b",
    "__getitem__": "a[b]",
    "__index__": "operator.index(a)",
    **{f"__{name}__": f"{name}(a)" for name in ("bool", "bytes", "hash", "int", "iter", "len")},
}


def _modules() -> list[ModuleType]:
    found = (module.name for module in pkgutil.iter_modules(mc.__path__))
    # An installed package has its C headers in csrc.
    names = sorted(name for name in found if not name.startswith("_") and name != "csrc")
    return [mc, *(importlib.import_module(f"miracl_core.{name}") for name in names)]


def _members(kind: type) -> dict[str, object]:
    """Return what a class defines or inherits from the package's classes."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("miracl_core")]
    return {name: value for base in reversed(ours) for name, value in vars(base).items()}


def _section(kind: type, title: str) -> str:
    found = re.search(rf"^{title}:\n((?: .*\n|\n)+)", f"{inspect.getdoc(kind)}\n", re.M)
    return found[1] if found else ""


def _summary(value: object) -> str:
    return " ".join((value.__doc__ or "").strip().partition("\n\n")[0].split())


def _heading(text: str, rule: str) -> str:
    return f"{text}\n{rule * len(text)}\n"


def _table(rows: Iterable[tuple[str, ...]], header: tuple[str, ...] = ()) -> str:
    cells = "".join("   * - " + "\n     - ".join(row) + "\n" for row in (header, *rows) if row)
    return f".. list-table::\n   :class: summary\n   :header-rows: {int(bool(header))}\n\n{cells}"


def _hints(function: FunctionType) -> dict[str, object]:
    """Return the annotations with private aliases spelt out.

    Autodoc cannot: some name a class that is imported only for type checkers, or a quoted alias.
    """
    home = mc.textbook if function.__module__.startswith("miracl_core.textbook") else mc
    scope = vars(typing) | {name: getattr(home, name) for name in home.__all__}
    scope |= function.__globals__
    for name, value in scope.items():
        if isinstance(value, str) and re.match(r"_?[A-Z][a-z]", name):
            scope[name] = typing.ForwardRef(value)
    return typing.get_type_hints(function, scope)


def _as_in(kind: type, hint: object) -> object:
    """Return an inherited hint with the class for `Self`, and its item's type for a variable."""
    if hint is typing.Self:
        return kind
    if typing.get_origin(hint) and hint.__parameters__:
        return hint[typing.get_args(kind.__orig_bases__[0])]
    return hint


def _operator(kind: type, method: str) -> tuple[str, str, str]:
    """Return how an operator is written, the type of its other operand, and its result."""
    function = inspect.unwrap(getattr(kind, method))
    types = {name: restify(_as_in(kind, hint), "smart") for name, hint in _hints(function).items()}
    result = ". ".join(filter(None, (types.pop("return", ""), _summary(function))))
    return f"``{OPERATORS[method]}``", ", ".join(types.values()), result


def _class_page(module: str, name: str, kind: type) -> Iterator[str]:
    # Its module's page leads here. In the sidebar of every page, the classes would slow the build.
    yield ":orphan:\n"
    yield _heading(name, "=")
    yield f".. currentmodule:: {module}\n"
    yield f"In :mod:`{module}`.\n"
    if issubclass(kind, Exception):
        yield f".. autoexception:: {name}\n   :show-inheritance:\n"
        return
    yield f".. autoclass:: {name}\n"
    if issubclass(kind, tuple):
        yield f"   It is a named tuple, ``({', '.join(kind._fields)})``.\n"

    members = _members(kind)
    public = {k: v for k, v in sorted(members.items()) if k[0] != "_" or k == "__call__"}
    for member, value in public.items():
        if isinstance(value, property | cached_property):
            yield f"   .. autoproperty:: {member}\n"
    for member, value in public.items():
        if inspect.isfunction(value) or isinstance(value, classmethod | staticmethod):
            yield f"   .. automethod:: {member}\n"

    if operators := [method for method in OPERATORS if members.get(method)]:
        yield _heading("Operators", "-")
        yield f"Here ``a`` is an instance of ``{name}``.\n"
        rows = [_operator(kind, method) for method in operators]
        yield _table(rows, header=("expression", "``b``", "result"))


def _curves_page() -> Iterator[str]:
    """Yield the names alone: fetching one would build its curve."""
    yield ":doc:`/curves` compares these instances of :class:`~miracl_core.Curve`.\n"
    yield ".. container:: names\n"
    yield from (f"   .. data:: {name}\n      :no-contents-entry:\n" for name in mc.curves.__all__)


def _module_page(module: ModuleType, exports: dict[str, object]) -> Iterator[str]:
    yield _heading(module.__name__, "=")
    yield f".. automodule:: {module.__name__}\n"
    if module is mc.curves:
        yield from _curves_page()
    classes = {name: value for name, value in exports.items() if inspect.isclass(value)}
    if classes:
        yield _heading("Classes", "-")
        yield _table((f":class:`{name}`", _summary(kind)) for name, kind in classes.items())
    if functions := [name for name in exports if callable(exports[name]) and name not in classes]:
        yield _heading("Functions", "-")
        yield from (f".. autofunction:: {name}\n" for name in functions)
    if constants := [name for name in exports if not callable(exports[name])]:
        yield _heading("Constants", "-")
        yield from (f".. data:: {name}\n   :value: {exports[name]!r}\n" for name in constants)


def pages() -> dict[str, str]:
    found = {}
    for module in _modules():
        names = [] if module is mc.curves else sorted(module.__all__, key=str.lower)
        exports = {name: getattr(module, name) for name in names}
        found[module.__name__] = _module_page(module, exports)
        for name, value in exports.items():
            if inspect.isclass(value):
                found[f"{module.__name__}.{name}"] = _class_page(module.__name__, name, value)
    return {f"{name}.rst": "\n".join(blocks) for name, blocks in found.items()}


def list_modules(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname == FRONT_PAGE:
        modules = _modules()
        app.env.note_reread()
        table = _table((f":mod:`{module.__name__}`", _summary(module)) for module in modules)
        entries = "".join(f"   /generated/{module.__name__}\n" for module in modules)
        source[0] += f"\n```{{eval-rst}}\n{table}\n.. toctree::\n   :hidden:\n\n{entries}```\n"


def resolve_annotations(app: Sphinx, function: object, bound_method: bool) -> None:
    function = inspect.unwrap(function)
    # A named tuple's constructor is generated, with a scope of its own.
    if inspect.isfunction(function) and function.__module__.startswith("miracl_core"):
        function.__annotations__ = _hints(function)


def hide_private_constructor(
    app: Sphinx, what: str, name: str, value: object, *rest: object
) -> tuple[str, None] | None:
    """Drop the signature of a class that users do not call, which is one that has no `Args:`."""
    if what == "class" and not _section(value, "Args"):
        app.env.current_document.autodoc_annotations.pop(name, None)
        return "", None
    return None


def keep_colons(
    app: Sphinx, what: str, name: str, value: object, options: object, lines: list[str]
) -> None:
    """Give napoleon an empty type, or it would take the words before a sentence's colon for one."""
    for i, line in enumerate(lines):
        is_result = i > 0 and lines[i - 1] in ("Returns:", "Yields:")
        if line and (is_result or (i == 0 and what == "property")):
            lines[i] = re.sub(r"^ *", r"\g<0>: ", line)


def check_names(app: Sphinx, env: BuildEnvironment) -> None:
    """Warn of each name or member that is recorded as public, and that the reference lacks."""
    entries = env.domains.python_domain.objects
    names = re.findall(r"^miracl_core\.[\w.]+", RECORDED_NAMES.read_text("utf-8"), re.M)
    for name in sorted(set(names) - entries.keys()):
        owner, _, member = name.rpartition(".")
        if owner in entries and entries[owner].objtype == "class":
            kind = pkgutil.resolve_name(owner)
            described = re.findall(r"\w+", _section(kind, "Args") + _section(kind, "Attributes"))
            is_attribute = not callable(getattr(kind, member, None))
            if member in OPERATORS or (is_attribute and member in described):
                continue
        logging.getLogger(__name__).warning("the API reference lacks %s", name)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", list_modules)
    app.connect("autodoc-before-process-signature", resolve_annotations)
    # After autodoc has recorded the arguments' types.
    app.connect("autodoc-process-signature", hide_private_constructor, priority=900)
    app.connect("autodoc-process-docstring", keep_colons, priority=100)  # Before napoleon.
    app.connect("env-check-consistency", check_names)
    return {"parallel_read_safe": True}
