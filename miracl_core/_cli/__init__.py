"""The `miracl-core` command.

Exit status 0 is success, 1 a mismatch, 2 bad usage or input, and 3 a failure to reach an answer.
"""

import argparse
import json
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress

from .._base.errors import MiraclError
from .._base.pasted import is_pasted_key
from .._base.signals import as_interrupts
from .._base.system import is_closed_pipe
from .._version import VERSION
from . import streams
from .report import Command

_EPILOG = (
    "The exit status is 0 for success, 1 for a verdict against (a bad signature, a failed check, "
    "nothing identified), 2 for bad usage or input, and 3 if no answer was reached."
)


def _commands() -> tuple[Command, ...]:
    # Imported under `main`, as Python's own status for a failure, such as of memory, is 1.
    from . import (  # noqa: PLC0415
        adapter,
        bench,
        cert,
        describe,
        export,
        hash,
        identify,
        keys,
        operations,
        porting,
        selftest,
        values,
    )

    return (
        describe.CURVES,
        describe.INFO,
        values.PAIR,
        hash.HASH,
        values.CONVERT,
        *keys.COMMANDS,
        cert.CERT,
        *porting.COMMANDS,
        operations.OPS,
        adapter.ADAPTER,
        identify.IDENTIFY,
        export.EXPORT,
        selftest.SELFTEST,
        bench.BENCH,
    )


def _parser() -> argparse.ArgumentParser:
    from . import own_curves  # noqa: PLC0415 (as above)

    # An abbreviation that works today would be ambiguous after the next new option.
    parser = argparse.ArgumentParser(
        prog="miracl-core",
        description="Compute with elliptic curves and pairings, sign files, and check other ports.",
        epilog=_EPILOG,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"miracl-core {VERSION}")
    json_help = "print JSON, with large numbers as hex strings"
    parser.add_argument("--json", action="store_true", help=json_help)
    subparsers = parser.add_subparsers(
        required=True, metavar="COMMAND", help="what to do; `COMMAND --help` has its options"
    )
    for command in _commands():
        sub = subparsers.add_parser(
            command.name, help=command.summary, description=command.summary, allow_abbrev=False
        )
        command.add_arguments(sub)
        if command.defines_curves:
            own_curves.add_option(sub)
            sub.set_defaults(define_curves=own_curves.define)
        # Suppressed, so that a --json before the command's name is not overwritten.
        sub.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help=json_help)
        sub.set_defaults(run=command.run)
    return parser


def _arguments(words: list[str]) -> argparse.Namespace:
    # All after the first -- is the port's command, and no business of the parser's.
    end = words.index("--") if "--" in words and "crosscheck" in words[:2] else len(words)
    parser = _parser()
    args, rest = parser.parse_known_args(words[:end], argparse.Namespace(command=words[end + 1 :]))
    if rest:
        # The value of a mistyped option may be a password.
        shown = (word.partition("=")[0] if word.startswith("--") else "<value>" for word in rest)
        parser.error(f"unrecognized arguments: {' '.join(shown)}")
    return args


def _place(error: OSError) -> str:
    if isinstance(error.filename, str) and is_pasted_key(error.filename):
        return "what looks like a key was given as a file's name: "
    return f"{error.filename}: " if error.filename else ""


def _print(text: str) -> None:
    if sys.stdout is None:
        return
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # The reader has left, as `head` does. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _tell(text: str) -> None:
    """Write to standard error. If it is closed or full, the status must still be right."""
    if text and sys.stderr is not None:
        with suppress(OSError):
            print(text, file=sys.stderr, flush=True)


def _fail(status: int, cause: str) -> int:
    _tell(f"miracl-core: {cause}")
    return status


def _run(args: argparse.Namespace) -> int:
    try:
        streams.check(args)
        if "define_curves" in args:
            args.define_curves(args)
        report = args.run(args)
        _tell(report.note)
        if report.text:
            _print(json.dumps(report.data, indent=2) if args.json else report.text)
    except MiraclError as error:
        return _fail(2, str(error))
    except OSError as error:
        if isinstance(error, FileExistsError) and "force" in args:
            return _fail(2, f"{error.filename} exists; --force replaces it")
        return _fail(2, f"{_place(error)}{error.strerror}")
    return 0 if report.ok else 1


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with as_interrupts():
            return _run(_arguments(list(sys.argv[1:] if argv is None else argv)))
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        cause = "out of memory"
    except Exception as error:
        # Without its message, which no rule of ours has kept free of secrets.
        _tell("".join(traceback.format_tb(error.__traceback__)).rstrip())
        cause = f"stopped by an unexpected {type(error).__name__}"
    # By now the failed call's memory is free again.
    return _fail(3, f"{cause}, so there is no answer")
