"""A plugin for pytest, whose options apply to every test from `operation_tests`.

Load it with `-p miracl_core.crosscheck.plugin`, or name it in `pytest_plugins`. It is not loaded
unasked, so it costs other projects nothing.
"""

from typing import TYPE_CHECKING

from ._as_tests import OPTIONS

if TYPE_CHECKING:
    import pytest


def pytest_addoption(parser: "pytest.Parser") -> None:
    add = parser.getgroup("crosscheck", "cross-checking a port with miracl_core").addoption
    add("--crosscheck-seed", dest=OPTIONS["seed"], metavar="TEXT", help="the seed of the cases")
    add(
        "--crosscheck-count",
        dest=OPTIONS["count"],
        type=int,
        metavar="N",
        help="the number of random cases for each operation",
    )
    add(
        "--crosscheck-for",
        dest=OPTIONS["duration"],
        metavar="DURATION",
        help="ask mutants for this long in each test, such as 5s",
    )
    add(
        "--crosscheck-update",
        dest=OPTIONS["update_baseline"],
        action="store_const",
        const=True,
        help="write what the tests find into their baselines",
    )
