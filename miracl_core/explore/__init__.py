"""Tools for looking inside curves, pairings and other libraries' bytes.

- To see values: `show`, `compare_curves` and the `plot_*` functions.
- To follow a pairing: `trace_pairing`, or by the definitions `weil_pairing` and `tate_pairing`.
- To measure: `counting` counts operations, and `watch_limbs` logs the limb model.
- To get curves: `toy_curve` gives tiny ones, and `find_seeds` new pairing-friendly ones.
- To debug a port: `identify` says what bytes can be, and `explain` how they differ from ours.

`miracl_core.textbook` has any small curve, and several of the plots draw its curves and points.

Nothing here is constant-time, so give it no secrets.
"""

from .._display import Display
from ._comparison import Difference
from ._counting import Counts, counting
from ._explain import Explanation, Match, explain
from ._identify import Identification, identify
from ._limb_log import LimbLog, LimbStep, watch_limbs
from ._petals import plot_torsion
from ._plane import plot_group_law, plot_miller, plot_multiples
from ._plots import plot_cost, plot_excess, plot_limbs, plot_points
from ._seeds import find_seeds
from ._show import compare_curves, show
from ._steps import Stage, Step
from ._textbook import frobenius, tate_pairing, twist, untwist, weil_pairing
from ._toys import all_points, toy_curve
from ._trace import Trace, trace_pairing

__all__ = [
    "Counts",
    "Difference",
    "Display",
    "Explanation",
    "Identification",
    "LimbLog",
    "LimbStep",
    "Match",
    "Stage",
    "Step",
    "Trace",
    "all_points",
    "compare_curves",
    "counting",
    "explain",
    "find_seeds",
    "frobenius",
    "identify",
    "plot_cost",
    "plot_excess",
    "plot_group_law",
    "plot_limbs",
    "plot_miller",
    "plot_multiples",
    "plot_points",
    "plot_torsion",
    "show",
    "tate_pairing",
    "toy_curve",
    "trace_pairing",
    "twist",
    "untwist",
    "watch_limbs",
    "weil_pairing",
]
