"""The command `ops`."""

import argparse
from typing import Any

from ..crosscheck._contracts import Contract
from ..crosscheck._operation import Operation
from ..crosscheck._suite import Plan
from . import case_options
from .report import Command, Report, table


def _arguments(parser: argparse.ArgumentParser) -> None:
    case_options.add_suite(parser)
    parser.add_argument(
        "--contracts",
        action="store_true",
        help="say which contracts each operation's cases lean on, which takes seconds",
    )


def _facts(plan: Plan, section: str, operation: Operation, has_contracts: bool) -> dict[str, Any]:
    facts = {
        "name": operation.name,
        "section": section,
        "suite": operation.suite,
        "inputs": {name: kind.describe() for name, kind in operation.inputs.items()},
        "output": operation.output.describe(),
    }
    if has_contracts:
        cases = plan.cases(section, operation)
        facts["contracts"] = sorted({name for case in cases for name in case.contracts})
    return facts


def _line(operation: Operation, facts: dict[str, Any]) -> str:
    inputs = ", ".join(f"{name}: {kind}" for name, kind in operation.inputs.items())
    remarks = [f"suite {operation.suite}"] * (operation.suite > 1) + facts.get("contracts", [])
    signature = f"{operation.name}({inputs}) -> {operation.output}"
    return f"{signature}  [{', '.join(remarks)}]" if remarks else signature


def _ops(args: argparse.Namespace) -> Report:
    plan = Plan(args.curve, **case_options.suite(args))
    operations, lines, last = [], [], None
    for section, operation in plan.operations():
        operations.append(facts := _facts(plan, section, operation, args.contracts))
        lines += [f"{section}:"] * (section != last) + [f"  {_line(operation, facts)}"]
        last = section
    meanings = {str(contract): contract.meaning for contract in Contract}
    lines += ["", "The contracts that a port may lack:"]
    lines.append(table((f"  {name}", meaning) for name, meaning in meanings.items()))
    data = {"curve": plan.curve.name, "operations": operations, "contracts": meanings}
    return Report(data, "\n".join(lines))


OPS = Command("ops", "list a curve's operations, with their types", _arguments, _ops)
