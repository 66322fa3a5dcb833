"""help(), `?` and `??` work on every public name, and the examples in docstrings run."""

import doctest
import inspect
import pickle
import re
from collections import defaultdict
from functools import cached_property

import pytest
from support import samples, surface

import miracl_core as mc

_NOT_ARGUMENTS = ("self", "cls")


def _members(kind):
    """Yield the name and definition of each public member that a class of ours defines."""
    found = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("miracl_core"):
            found |= {k: v for k, v in vars(base).items() if k[0] != "_" or k == "__call__"}
    for name, member in found.items():
        function = getattr(member, "__func__", None) or getattr(member, "fget", member)
        function = member.func if isinstance(member, cached_property) else function
        if inspect.isfunction(function):
            yield name, function


EXPORTS = {name: value for name, value in surface.exports() if callable(value)}
CLASSES = {name: value for name, value in EXPORTS.items() if inspect.isclass(value)}
FUNCTIONS = {name: value for name, value in EXPORTS.items() if name not in CLASSES} | {
    f"{name}.{member}": function
    for name, kind in CLASSES.items()
    for member, function in _members(kind)
}
MODULES = {module.__name__: module for module in surface.modules()}
EVERYTHING = MODULES | CLASSES | FUNCTIONS


def section(text, title):
    found = re.search(rf"^{title}:\n((?: .*\n|\n)+)", text + "\n", re.M)
    return found[1] if found else ""


def faults_of_summary(text):
    summary = text.partition("\n\n")[0]
    if not re.fullmatch(r"[^\n]{8,}\.", summary):
        yield "it needs a first line of its own that says what it is, and ends with a full stop"


def faults_of_arguments(text, signature):
    wanted = [name for name in signature.parameters if name not in _NOT_ARGUMENTS]
    described = re.findall(r"^    \**(\w+):", section(text, "Args"), re.M)
    if described != wanted:
        yield f"its Args are {described}, and should be {wanted}"


def faults_of_function(function):
    text, signature = inspect.cleandoc(function.__doc__ or ""), inspect.signature(function)
    yield from faults_of_summary(text)
    yield from faults_of_arguments(text, signature)
    has_arguments = any(name not in _NOT_ARGUMENTS for name in signature.parameters)
    says_result = text.startswith(("Return ", "Say whether ", "Yield ")) or not has_arguments
    has_result = signature.return_annotation not in (None, "None")
    if has_result and not (says_result or section(text, "Returns") or section(text, "Yields")):
        yield "it does not say what it returns"


def faults_of_class(name, kind):
    text = inspect.cleandoc(vars(kind).get("__doc__") or "")
    yield from faults_of_summary(text)
    if ">>> " not in section(text, "Example"):
        yield "it has no Example"
    if surface.is_called_by_users(kind):
        yield from faults_of_arguments(text, inspect.signature(kind))
    sample = samples.every()[name]
    fields = getattr(kind, "_fields", None) or getattr(sample, "__dict__", ())
    named = set(re.findall(r"\w+", section(text, "Attributes") + section(text, "Args")))
    members = dict(_members(kind))
    if missing := [f for f in fields if f[0] != "_" and f not in named and f not in members]:
        yield f"its Attributes lack {missing}"


def report(faults):
    lines = [f"{name}: {fault}" for name, found in faults.items() for fault in found]
    assert not lines, "\n".join(lines)


@pytest.mark.parametrize("module", MODULES)
def test_every_name_has_a_docstring(module):
    def owned(table):
        return {
            n: v for n, v in table.items() if re.fullmatch(rf"{module}\.(\w+|[A-Z]\w*\.\w+)", n)
        }

    report(
        {module: faults_of_summary(MODULES[module].__doc__ or "")}
        | {name: faults_of_class(name, kind) for name, kind in owned(CLASSES).items()}
        | {name: faults_of_function(function) for name, function in owned(FUNCTIONS).items()}
    )


def test_a_poor_docstring_is_found():
    def bare(a) -> int: ...

    def outdated(a, *, b) -> int:
        """Add two numbers.

        Args:
            a: The first.
            c: The second.
        """

    assert len(list(faults_of_function(bare))) == 3
    assert ["['a', 'b']" in fault for fault in faults_of_function(outdated)] == [True, False]


def test_every_call_is_shown_in_an_example():
    """That is its own, or another of the same class, or for a function of the same module."""
    shown = defaultdict(str)
    for name, value in (CLASSES | FUNCTIONS).items():
        example = section(inspect.cleandoc(value.__doc__), "Example")
        shown[name] += example
        shown[name.rpartition(".")[0]] += example

    def is_shown(name):
        owner, _, member = name.rpartition(".")
        is_attribute = owner in CLASSES and not callable(getattr(CLASSES[owner], member))
        is_plain = is_attribute or member == "__call__"
        return is_plain or shown[name] or re.search(rf"\.{member}\b", shown[owner])

    assert [name for name in FUNCTIONS if not is_shown(name)] == []


def test_every_name_has_its_source():
    for name, value in (CLASSES | FUNCTIONS).items():
        keyword = "class" if name in CLASSES else "def"
        assert re.search(rf"^ *{keyword} {value.__name__}\b", inspect.getsource(value), re.M), name


def test_every_name_has_its_true_signature():
    errors = [name for name, kind in CLASSES.items() if issubclass(kind, Exception)]
    vague = {
        name
        for name, value in (CLASSES | FUNCTIONS).items()
        if name not in errors
        for parameter in inspect.signature(value).parameters.values()
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }
    assert vague == {
        "miracl_core.Field.__call__",
        *(f"miracl_core.{kind}Vector.concat" for kind in ("Field", "GT", "Point")),
    }
    assert list(inspect.signature(mc.schemes.AESGCM).parameters) == ["key", "tag_length", "backend"]
    assert not inspect.signature(mc.Point).parameters


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_a_class_is_shown_and_pickled_by_its_public_name(protocol):
    for name, kind in CLASSES.items():
        assert repr(kind) == f"<class '{name}'>"
        data = pickle.dumps(kind, protocol)
        assert (pickle.loads(data), b"._" in data) == (kind, False)


# A member that several classes inherit is run once.
WITH_EXAMPLES = {v: n for n, v in reversed(EVERYTHING.items()) if ">>> " in (v.__doc__ or "")}


@pytest.mark.docs
@pytest.mark.parametrize("name", sorted(WITH_EXAMPLES.values()))
def test_the_examples_run(name, tmp_path, monkeypatch):
    """Each starts with no names, so that it can be pasted as it is."""
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(EVERYTHING[name].__doc__, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 0) == (0, True)
