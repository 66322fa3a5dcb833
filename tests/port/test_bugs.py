"""Cross-checking passes a correct port, and catches each seeded bug in the layer that has it."""

import pytest
from port import launch
from port.bugs import BUGS, LAYERS, Bug
from support.curves import IS_DEEP, IS_WIDE

from miracl_core.crosscheck import crosscheck

pytestmark = pytest.mark.heavy

ONE_TO_A_LAYER = list({bug.layer: bug for bug in BUGS}.values())


def test_the_unbroken_port_passes_a_default_run():
    report = crosscheck("BLS12381", launch.command(), shard=(1, 1 if IS_DEEP else 5))
    assert report.ok, str(report)
    # It sets max_terms, and so passes over only the longest lists.
    shortened = {op.rpartition(".")[2] for op, n in report.operations.items() if n["skipped"]}
    assert shortened <= {"msm", "product", "check"}
    compared = [name for name, counts in report._sections().items() if counts["passed"]]
    assert compared == LAYERS


@pytest.mark.parametrize(
    "bug", BUGS if IS_WIDE else ONE_TO_A_LAYER, ids=lambda bug: f"{bug.layer}: {bug.name}"
)
def test_a_bug_is_caught_in_its_layer(bug):
    # Both are parts of a default run, as no case depends on the other sections or on the count.
    if IS_DEEP:
        options = {"sections": LAYERS[: LAYERS.index(bug.layer) + 1]}
    else:
        options = {"sections": [bug.layer], "count": 0}
    report = crosscheck("BLS12381", launch.command(bug), **options)
    assert report.lowest_layer == bug.layer, str(report)
    # A change that merely stops the port would be caught by any case at all.
    assert {failure.verdict for failure in report.failures} == {"mismatch"}, str(report)


@pytest.mark.parametrize("old", ["in no file", "return"])
def test_a_bug_must_fit_exactly_one_place(old):
    with pytest.raises(LookupError, match="places, not 1"):
        launch.sources(Bug("misplaced", "fp", old, ""))
