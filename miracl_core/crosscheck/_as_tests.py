"""A cross-check as tests for pytest, one for each operation."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .._algebra.curve import Curve
from ._drive import Driver
from ._sections import SUITE
from ._session import DEFAULT_TIMEOUT
from ._suite import DEFAULT_COUNT

OPTIONS = {
    "seed": "crosscheck_seed",
    "count": "crosscheck_count",
    "duration": "crosscheck_for",
    "update_baseline": "crosscheck_update",
}
"""The options that pytest's command line can set, and what the plugin calls them."""


def operation_tests(
    curve: str | Curve,
    command: Sequence[str | os.PathLike[str]] | Mapping[str, Callable[..., Any]],
    *,
    seed: str = "0",
    count: int = DEFAULT_COUNT,
    sections: Iterable[str] | None = None,
    conventions: Mapping[str, object] | None = None,
    edges: bool = True,
    suite: int = SUITE,
    max_terms: int | None = None,
    lacks: Iterable[str] = (),
    exclude: Iterable[str] = (),
    baseline: str | os.PathLike[str] | None = None,
    update_baseline: bool = False,
    duration: float | str | None = None,
    replay_dir: str | os.PathLike[str] = ".",
    shard: tuple[int, int] = (1, 1),
    timeout: float = DEFAULT_TIMEOUT,
) -> Callable[..., None]:
    """Return a test for pytest that runs once for each operation of a port.

    Give it a name that starts with `test_`. A command is started at once, to ask what it offers,
    and again for each test. The plugin `miracl_core.crosscheck.plugin` adds options to pytest's
    command line, and is not needed otherwise.

    Args:
        curve: A curve, or its name.
        command: The port's program and arguments, or its functions, as for `crosscheck`.
        seed: Text from which the random inputs follow.
        count: The number of random cases for each operation.
        sections: The sections to take. By default, all.
        conventions: As for `Vectors`. They override those that the port declares.
        edges: Whether to include the edge cases.
        suite: The version of the set of cases.
        max_terms: The length of the longest list to ask.
        lacks: The contracts that the port does not offer.
        exclude: Shell-style patterns of operations or case ids to skip.
        baseline: The file of the port's known differences.
        update_baseline: Whether each test writes its differences there.
        duration: How long each test asks mutants, in seconds or as text such as "10m".
        replay_dir: The folder in which a mutant that fails is saved.
        shard: A pair (i, n), to take every nth case from the ith.
        timeout: The seconds allowed for each reply.

    Raises:
        InvalidParameter: An option is wrong, as for `crosscheck`, or the port fails at "hello" or
            has no operation.
        ModuleNotFoundError: pytest is not installed.

    Example:
        >>> from miracl_core import crosscheck
        >>> port = {"fp.neg": lambda a: -a % (2**255 - 19)}
        >>> test_port = crosscheck.operation_tests("ED25519", port, sections=["fp"])
    """
    # A baseline may yet be made, by an option that is not known before the tests run.
    options: dict[str, Any] = locals() | {"baseline": None, "update_baseline": False}
    driver = Driver(**options)
    layers, notes = driver.operations(baseline)

    import pytest  # noqa: PLC0415 (it is optional)

    def test(request: pytest.FixtureRequest, operation: str) -> None:
        __tracebackhide__ = True
        given = {key: request.config.getoption(name, None) for key, name in OPTIONS.items()}
        changes: dict[str, Any] = {"baseline": baseline, "update_baseline": update_baseline}
        changes |= {key: value for key, value in given.items() if value is not None}
        changes["update_baseline"] &= baseline is not None
        if changes["update_baseline"] and hasattr(request.config, "workerinput"):
            pytest.fail("update a baseline in one process, with -n0", pytrace=False)
        report = replace(driver, **changes).report((layers[operation], operation))
        report.notes += notes
        if not (
            report.passed or report.known or report.failed or report.vanished or report.stopped
        ):
            pytest.skip("no case of it is left to ask")
        if not report:
            pytest.fail(str(report), pytrace=False)
        print(report)

    parametrized: Callable[..., None] = pytest.mark.parametrize("operation", list(layers))(test)
    return parametrized
