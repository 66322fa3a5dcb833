"""The options that choose test cases, which several commands share."""

import argparse
from typing import Any

from ..crosscheck import _conventions, _suite
from ..crosscheck._sections import SUITE
from . import streams
from .report import CURVE_HELP


def _number(text: str) -> int | str:
    """Read a number, which here is decimal unless it starts with 0x, or pass a formula on."""
    try:
        return int(text, 0)
    except ValueError:
        if _conventions.is_hex(text):
            raise argparse.ArgumentTypeError("expected decimal, hex with 0x or a formula") from None
        return text


def _flag(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise argparse.ArgumentTypeError("expected true or false")
    return text.lower() == "true"


def add_suite(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("curve", help=CURVE_HELP)
    add(
        "--seed",
        default="0",
        type=streams.literal,
        metavar="TEXT",
        help="the seed of the random cases (default: 0)",
    )
    add(
        "--count",
        type=int,
        default=_suite.DEFAULT_COUNT,
        help="the number of random cases for each operation (default: %(default)s)",
    )
    add("--sections", metavar="A,B", help="take only these sections, such as fp,g1 (default: all)")
    add("--no-edges", action="store_true", help="leave out the edge cases")
    add("--suite", type=int, default=SUITE, help="the version of the cases (default: %(default)s)")
    add = parser.add_argument_group("the port's conventions").add_argument
    add(
        "--tower",
        help="the order of the top field's coefficients: miracl (default), 2-6-12 or polynomial",
    )
    add(
        "--pairing-power",
        type=_number,
        metavar="N",
        help="its pairing is this power of the exact one: a number, or a formula in the seed x "
        "(default: 1 on BN curves, 3 on BLS)",
    )
    add(
        "--final-exp-power",
        type=_number,
        metavar="N",
        help="the same power for its final exponentiation alone (default: the pairing's)",
    )
    add(
        "--limb-bits",
        type=int,
        metavar="N",
        help="its radix is 2^N, for N from 8 to 64 (default: 64)",
    )
    add("--limbs", type=int, metavar="N", help="its limbs per element (default: the fewest)")
    add(
        "--word",
        type=int,
        metavar="N",
        help="add the section limbs, for words of 16, 32 or 64 bits",
    )
    add("--inv0", type=_flag, metavar="BOOL", help="whether the inverse of 0 is 0 (default: false)")
    add(
        "--subgroup-check",
        type=_flag,
        metavar="BOOL",
        help="whether decoding refuses a point outside the subgroup (default: true)",
    )
    add("--hash", metavar="NAME", help="the hash of its RFC 9380 suite (default: the curve's)")
    for label in ("G1", "G2"):
        add(
            f"--{label.lower()}-cofactor",
            type=_number,
            metavar="N",
            help=f"it clears {label}'s cofactor h with this multiplier (default: as we hash)",
        )


def suite(args: argparse.Namespace) -> dict[str, Any]:
    return {
        "seed": args.seed,
        "count": args.count,
        "sections": args.sections and [name.strip().lower() for name in args.sections.split(",")],
        "conventions": {name: getattr(args, name) for name in _conventions.KEYS},
        "edges": not args.no_edges,
        "suite": args.suite,
    }


def add_limits(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--max-terms", type=int, metavar="N", help="skip the cases that have a longer list")
    add(
        "--lacks",
        action="append",
        default=[],
        metavar="A,B",
        help="skip the cases that lean on these contracts, such as long-tag or "
        "'zero-scalar:*.mul'; may be repeated",
    )


def limits(args: argparse.Namespace) -> dict[str, Any]:
    lacks = [name for names in args.lacks for name in names.split(",")]
    return {"max_terms": args.max_terms, "lacks": lacks}
