"""The command `adapter`."""

import argparse

from .._algebra import internal
from .._base.atomic import write_tree
from .._codegen.choice import named_path
from .._registry import curve, installed_params
from ..crosscheck import _skeletons
from .report import CURVE_HELP, Command, Report


def _arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("curve", help=CURVE_HELP)
    add("--lang", choices=_skeletons.LANGUAGES, required=True, help="the adapter's language")
    add(
        "--out",
        metavar="DIR",
        type=named_path,
        required=True,
        help="the folder to write, in which no file is replaced",
    )


def _adapter(args: argparse.Namespace) -> Report:
    found = curve(args.curve)
    is_own_curve = internal.params(found) not in installed_params()
    files = _skeletons.files(found, args.lang, is_own_curve)
    write_tree(files, args.out)
    commands = _skeletons.commands(found, args.lang, is_own_curve)
    text = "\n  ".join([f"wrote an adapter to {args.out}; there, run", *commands])
    return Report({"folder": str(args.out), "files": sorted(files), "commands": commands}, text)


ADAPTER = Command("adapter", "write a skeleton of an adapter for crosscheck", _arguments, _adapter)
