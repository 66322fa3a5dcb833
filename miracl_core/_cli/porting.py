"""The commands `vectors`, `check` and `crosscheck`."""

import argparse
import re
import shutil
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import crosscheck
from .._algebra.curve import Curve
from .._base import strict_json
from .._base.atomic import replacing
from .._base.errors import InvalidParameter
from .._base.files import is_stdout
from .._params.record import name_key
from .._registry import instance
from ..crosscheck import _check, _replay, _session, _suite, _writers
from ..crosscheck._report import is_junit
from . import case_options, streams
from .progress import progress_bar
from .report import Command, Report


def _vectors_arguments(parser: argparse.ArgumentParser) -> None:
    case_options.add_suite(parser)
    case_options.add_limits(parser)
    add, out = parser.add_argument, streams.Target.of("the vector file")
    add(
        "--out",
        type=out,
        required=True,
        metavar="FILE",
        help="the file to write: JSON, JSON Lines or a C header",
    )
    add("--format", choices=_writers.FORMATS, help="the file's format (default: from its suffix)")
    add("--blank", action="store_true", help="leave the outputs for a port to fill in")
    add("--force", action="store_true", help="replace a file that has other content")


def _vectors(args: argparse.Namespace) -> Report:
    plan = _suite.Plan(args.curve, **case_options.suite(args), **case_options.limits(args))
    out = args.out.place
    with progress_bar() as progress:
        count = _writers.write(plan, out, args.format, args.blank, args.force, progress)
    summary = "" if is_stdout(out) else f"wrote {count} cases to {args.out}"
    return Report({"file": args.out, "cases": count}, summary)


def _baseline(text: str) -> streams.Source:
    if text == "-":
        raise argparse.ArgumentTypeError("it is a file, and not standard input")
    return streams.Source.of("the baseline")(text)


def _verdict_arguments(parser: argparse.ArgumentParser) -> None:
    case_options.add_limits(parser)
    add, skip = parser.add_argument, "skip these operations or case ids; may be repeated"
    add("--exclude", action="append", default=[], metavar="PATTERN", help=skip)
    add(
        "--baseline",
        type=_baseline,
        metavar="FILE",
        help="the known differences: fail only on new ones, and on those that vanish",
    )
    add("--update-baseline", action="store_true", help="write what is found into that file")
    junit = streams.Target.of("the report")
    add("--junit", type=junit, metavar="FILE", help="also write the report as JUnit XML")


def _verdict(judge: Callable[..., crosscheck.Report], args: argparse.Namespace) -> Report:
    options = {key: getattr(args, key) for key in ("exclude", "baseline", "update_baseline")}
    judge = partial(judge, **options, **case_options.limits(args))
    if args.junit is None:
        report = judge()
        return Report(report.to_json(), str(report), report.ok)
    try:
        # The file is opened first, so that a bad path does not cost a whole run.
        with replacing(args.junit.place, overwrite=is_junit) as file:
            report = judge()
            file.write(report.to_junit())
    except FileExistsError:
        raise InvalidParameter(
            f"{args.junit} exists, and is not an earlier report: remove it, or name another file"
        ) from None
    if is_stdout(args.junit.place):
        return Report(None, "", report.ok, note=str(report))
    return Report(report.to_json(), str(report), report.ok)


def _check_arguments(parser: argparse.ArgumentParser) -> None:
    source = streams.Source.of("the file to check")
    parser.add_argument(
        "file", type=source, help="the vectors, as JSON or JSON Lines; - is standard input"
    )
    _verdict_arguments(parser)


def _check_vectors(args: argparse.Namespace) -> Report:
    with streams.opened(args.file) as file:
        return _verdict(partial(_check.check_file, file, streams.name(args.file)), args)


def _request(text: str) -> streams.Source:
    kind = streams.Value if text.lstrip()[:1] in ("{", "[", "'", "") else streams.Source
    return kind.of("the request")(text)


def _read_request(source: streams.Source) -> Any:
    if source != "-" and not isinstance(source, streams.Value):
        request = _replay.read_request(source)
    else:
        request = strict_json.loads(streams.value(source, _replay.MAX_REQUEST))
    if not isinstance(request, dict):
        raise InvalidParameter('a request to replay is an object with "op" and "in", or an "id"')
    return request


def _curve(name: str, request: dict[str, Any] | None) -> str | Curve:
    """Return the curve to use. A request holds its own, if a program defined that."""
    if not request or "curve" not in request:
        return name
    from .._define.records import from_record  # noqa: PLC0415 (slow to import)

    params = from_record(request["curve"])
    if name_key(params.name) != name_key(name):
        raise InvalidParameter(f"the request is for the curve {params.name!r}")
    return instance(params)


def _crosscheck_arguments(parser: argparse.ArgumentParser) -> None:
    case_options.add_suite(parser)
    _verdict_arguments(parser)
    add = parser.add_argument
    add("--shard", default="1/1", metavar="I/N", help="run every Nth case, from the Ith")
    add(
        "--timeout",
        type=float,
        default=_session.DEFAULT_TIMEOUT,
        help="the seconds allowed for each reply (default: %(default)g)",
    )
    add(
        "--for",
        dest="duration",
        metavar="DURATION",
        help="then ask mutants of the cases for this long, such as 90s, 10m or 1.5h",
    )
    add(
        "--replay-dir",
        default=".",
        metavar="DIR",
        help="where a mutant that fails is saved (default: here)",
    )
    add(
        "--replay",
        type=_request,
        metavar="REQUEST",
        help="ask only this request, as a report gives it: JSON, or a file; - is standard input",
    )
    parser.usage = "miracl-core crosscheck CURVE [options] -- COMMAND..."
    parser.epilog = "COMMAND starts the port, which answers each line of JSON with another."


def _crosscheck(args: argparse.Namespace) -> Report:
    if not args.command:
        raise InvalidParameter("give the port's command after --")
    if not (shard := re.fullmatch(r"(\d{1,9})/(\d{1,9})", args.shard)):
        raise InvalidParameter("--shard is I/N, as in 1/4")
    if args.junit:
        for word in (shutil.which(args.command[0]) or "", *args.command):
            streams.check_spared(args.junit, word, "in the port's command")
    replay = None if args.replay is None else _read_request(args.replay)
    with progress_bar() as progress:
        judge = partial(
            crosscheck.crosscheck,
            _curve(args.curve, replay),
            args.command,
            **case_options.suite(args),
            shard=(int(shard[1]), int(shard[2])),
            timeout=args.timeout,
            duration=args.duration,
            replay_dir=args.replay_dir,
            replay=replay,
            progress=progress,
        )
        return _verdict(judge, args)


COMMANDS = (
    Command("vectors", "write test vectors for a port", _vectors_arguments, _vectors),
    Command(
        "check",
        "judge vectors that a port filled in",
        _check_arguments,
        _check_vectors,
        defines_curves=False,
    ),
    Command("crosscheck", "drive a port and judge its answers", _crosscheck_arguments, _crosscheck),
)
