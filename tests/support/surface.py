"""The public interface, as lines that each state one fact."""

import argparse
import importlib
import inspect
import pkgutil

import miracl_core as mc
from miracl_core import _cli
from miracl_core._base.frozen import Uncallable
from miracl_core._codegen import command

from . import c_surface, samples

# Users get these from the package, and the arguments of their constructors are private.
NOT_CALLED = {
    *("Curve", "Field", "Group", "GTGroup", "Report"),
    *("Counts", "Difference", "Display", "LimbLog", "Stage", "Step", "Trace"),
    *("CipherStream", "HPKEReceiver", "HPKESender", "MPinClient", "MPinServer"),
    *("MillerLoop", "MillerStep"),
}
_BINARY = ("add", "sub", "mul", "truediv", "floordiv", "mod", "divmod", "pow")
_OTHERS = ("neg", "pos", "eq", "hash", "bool", "int", "index", "bytes", "len", "iter", "getitem")
_OPERATORS = {f"__{name}__" for name in (*_BINARY, *(f"r{name}" for name in _BINARY), *_OTHERS)}


def modules():
    found = (module.name for module in pkgutil.iter_modules(mc.__path__))
    # An installed package has its C headers in csrc.
    names = sorted(name for name in found if not name.startswith("_") and name != "csrc")
    return [mc, *(importlib.import_module(f"miracl_core.{name}") for name in names)]


def exports():
    """Yield the whole name and the value of all that modules export. Curves are not built."""
    for module in modules():
        for name in sorted(module.__all__):
            yield f"{module.__name__}.{name}", module is mc.curves or getattr(module, name)


def _is_ours(kind):
    return kind.__module__.startswith("miracl_core")


def _signature(function, bound=False):
    parameters = list(inspect.signature(function).parameters.values())[bound:]
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def is_called_by_users(kind):
    return not (issubclass(kind, BaseException | tuple | Uncallable) or kind.__name__ in NOT_CALLED)


def _class(name, kind):
    yield f"{name} is a class"
    if issubclass(kind, BaseException):
        bases = (base for base in kind.__mro__[1:] if base not in Exception.__mro__)
        yield from (f"{name} derives from {base.__name__}" for base in bases)
    elif issubclass(kind, tuple):
        yield f"{name} is a tuple of {', '.join(kind._fields)}"
    elif is_called_by_users(kind):
        is_plain = kind.__init__ is object.__init__
        yield name + _signature(kind.__new__ if is_plain else kind.__init__, bound=True)

    sample = samples.every()[name]
    ours = [base for base in type(sample).__mro__ if _is_ours(base)]
    members = {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}
    for member in sorted(members | set(getattr(sample, "__dict__", ()))):
        value = inspect.getattr_static(kind, member, None)
        if member in _OPERATORS and value:
            yield f"{name}.{member}"
        elif member.startswith("_") and member != "__call__":
            continue
        elif isinstance(value, classmethod | staticmethod):
            yield f"{name}.{member}{_signature(getattr(kind, member))}"
            yield f"{name}.{member} is called on the class"
        else:
            yield f"{name}.{member}{_signature(value, True) if inspect.isfunction(value) else ''}"


def _command(name, parser):
    yield name
    position = 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, subparser in sorted(action.choices.items()):
                yield from _command(f"{name} {word}", subparser)
        elif not isinstance(action, argparse._HelpAction) and action.help != argparse.SUPPRESS:
            position += not action.option_strings
            count = {None: 1, "?": 1, "*": "any number of", "+": "any number of"}.get(
                action.nargs, action.nargs
            )
            repeats = " each time" * isinstance(action, argparse._AppendAction)
            # Whether argparse calls a `*` required depends on the version of Python.
            is_required = action.required and action.nargs != "*"
            default = "" if is_required else f", or else {action.default!r}"
            takes = f" takes {count} value{'s' * (count != 1)}{repeats}{default}" if count else ""
            for label in action.option_strings or [f"#{position}"]:
                yield f"{name} {label}{takes}"
                yield from (f"{name} {label} may be {choice}" for choice in action.choices or ())


def python_facts():
    for name, value in exports():
        if inspect.isclass(value):
            yield from _class(name, value)
        else:
            yield name + (_signature(value) if callable(value) else "")


def command_facts():
    yield from _command("miracl-core", _cli._parser())
    yield from _command("build_curves.py", command._parser())


def facts():
    return [*python_facts(), *command_facts(), *c_surface.facts()]
