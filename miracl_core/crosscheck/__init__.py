"""Test vectors for other implementations ("ports"), and checking their answers.

`crosscheck` drives a port, as a child process or as Python functions, and `operation_tests` does so
under pytest. For one that runs elsewhere, `Vectors` writes the same cases to a file, and `check`
judges the file that the port filled in. Both ways give a `Report`, which names the lowest layer
that differs.
"""

from ._as_tests import operation_tests
from ._check import check
from ._drive import crosscheck
from ._report import Failure, Report
from ._suite import Case
from ._vectors import Vectors

__all__ = ["Case", "Failure", "Report", "Vectors", "check", "crosscheck", "operation_tests"]
