"""The command `identify`."""

import argparse

from .. import explore
from .._algebra import internal
from .._base.errors import InvalidParameter
from .._registry import curve
from ..explore._identify import identify_on
from ..explore._pasted import as_data
from . import streams
from .own_curves import all_params
from .report import Command, Report, table
from .values import read_value


def _identify_arguments(parser: argparse.ArgumentParser) -> None:
    value = streams.Value.of("the value")
    parser.add_argument("value", type=value, help="the bytes in hex, or - for standard input")
    parser.add_argument(
        "--expect",
        nargs=3,
        type=streams.Value.of("the expected value"),
        metavar=("CURVE", "GROUP", "HEX"),
        help="say how the bytes relate to this value, given in its group's standard format",
    )


def _explain(data: bytes, name: str, label: str, expected: str) -> Report:
    found = curve(name)
    if (label := label.upper()) not in ("G1", "G2", "GT"):
        raise InvalidParameter("the group must be G1, G2 or GT")
    if label != "G1":
        internal.require_pairing(found)
    value = getattr(found, label).from_bytes(read_value(expected, "the expected value"))
    explanation = explore.explain(data, value)
    return Report([m._asdict() for m in explanation.matches], str(explanation), bool(explanation))


def _identify(args: argparse.Namespace) -> Report:
    data = read_value(args.value, "the value")
    if args.expect:
        return _explain(data, *args.expect)
    found = identify_on(all_params(args), as_data(data))
    facts = [
        {
            "curve": c,
            "group": g,
            "format": f,
            "in_subgroup": v.in_subgroup(),
            "value": bytes(v).hex(),
        }
        for c, g, f, v in found
    ]
    rows = [(c, g, f, "" if v.in_subgroup() else "outside the subgroup") for c, g, f, v in found]
    return Report(facts, table(rows) or "no curve has a value with these bytes", bool(found))


IDENTIFY = Command("identify", "say what some bytes can be", _identify_arguments, _identify)
