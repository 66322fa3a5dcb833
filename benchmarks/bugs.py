"""Count the seeded bugs of tests/port that default cases catch, and that uniform ones catch."""

import argparse
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

from miracl_core.crosscheck import Vectors, crosscheck

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
table, launch = import_module("port.bugs"), import_module("port.launch")

CURVE = "BLS12381"


def unbroken(**options):
    """Return the number of cases that the correct port is asked, and must pass."""
    report = crosscheck(CURVE, launch.command(), **options)
    if not report:
        sys.exit(f"The unbroken port fails.\n{report}")
    return report.passed


def uniform_layer(bug, counts, chosen):
    """Run uniform cases from the lowest layer to the bug's, and return the first that differs."""
    for layer in table.LAYERS[: table.LAYERS.index(bug.layer) + 1]:
        options = {**chosen, "sections": [layer], "edges": False, "count": counts[layer]}
        if not (report := crosscheck(CURVE, launch.command(bug), **options)):
            return report.lowest_layer
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    defaults = Vectors(CURVE).header
    parser.add_argument("--seed", default=defaults["seed"])
    parser.add_argument("--suite", type=int, default=defaults["suite"])
    chosen = vars(parser.parse_args())

    # In each layer, the least count that gives as many uniform cases as there are default ones.
    counts, default_cases, uniform_cases = {}, 0, 0
    for layer in table.LAYERS:
        options = {**chosen, "sections": [layer]}
        cases, operations = unbroken(**options), unbroken(**options, edges=False, count=1)
        counts[layer] = -(-cases // operations)
        default_cases += cases
        uniform_cases += unbroken(**options, edges=False, count=counts[layer])
    print(f"The unbroken port passes {default_cases} default and {uniform_cases} uniform cases.\n")

    tally = {layer: Counter() for layer in table.LAYERS}
    print(f"{'layer':<11}{'default':<11}{'uniform':<11}bug")
    for bug in table.BUGS:
        default = crosscheck(CURVE, launch.command(bug), **chosen).lowest_layer
        uniform = uniform_layer(bug, counts, chosen)
        tally[bug.layer].update(bugs=1, default=default == bug.layer, uniform=uniform == bug.layer)
        print(f"{bug.layer:<11}{default or '-':<11}{uniform or '-':<11}{bug.name}", flush=True)

    print(f"\n{'layer':<11}{'bugs':>8}{'default':>8}{'uniform':>8}")
    for layer, row in (tally | {"all": sum(tally.values(), Counter())}).items():
        print(f"{layer:<11}{row['bugs']:>8}{row['default']:>8}{row['uniform']:>8}")


if __name__ == "__main__":
    main()
