"""The public class of test vectors."""

import os
from collections.abc import Iterable, Iterator, Mapping

from .._algebra.curve import Curve
from .._base.arguments import as_bool
from .._base.frozen import Frozen, Unstored
from .._base.published import published
from .._cases.kinds import Json
from . import _writers
from ._sections import SUITE
from ._suite import DEFAULT_COUNT, Case, Pending, Plan


@published("miracl_core.crosscheck")
class Vectors(Unstored, Frozen):
    """A reproducible set of test vectors for one curve.

    Iterate over it for each `Case`, from the lowest layer up, or `write` it to a file. Nothing is
    computed before it is needed. A section's cases are the same on both backends, on every
    platform and in every release.

    Args:
        curve: A curve, or its name.
        seed: Text of up to 256 characters, from which the random inputs follow.
        count: The number of random cases for each operation, from 0 to 100,000.
        sections: The sections to take, such as "fp", "g1" and "pairing". By default, all that the
            curve has, which `header["sections"]` lists.
        conventions: Choices on which correct ports differ. "tower" is the order of the top field's
            coefficients: "miracl", "2-6-12" or "polynomial". "pairing_power" and "final_exp_power"
            are the port's powers of the exact pairing. "limb_bits" and "limbs" say how it holds an
            element, and "word" adds the section "limbs". "inv0" says that the inverse of 0 is 0,
            and "subgroup_check" that decoding has one. "hash" is that of its RFC 9380 suite, and
            "g1_cofactor" and "g2_cofactor" are the multipliers with which it clears a cofactor. A
            power or multiplier may be a formula in the seed, such as "2x(6x^2 + 3x + 1)".
        edges: Whether to include the edge cases, and the inputs that must be refused.
        suite: The version of the set of cases. Suite 2 has all of suite 1, and more.
        max_terms: Leave out the cases that have a longer list than this.
        lacks: Leave out the cases that lean on these contracts, such as "long-tag". With a pattern,
            as in `zero-scalar:*.mul`, one applies to the operations that match.

    Attributes:
        curve: The `Curve`.

    Raises:
        InvalidParameter: An option is unknown or out of range, or the options leave no cases.
        UnknownCurve: No curve has this name.

    Example:
        >>> from miracl_core import crosscheck
        >>> vectors = crosscheck.Vectors("BN254", sections=["fp"], count=2, edges=False)
        >>> [case.id for case in vectors][:3]
        ['fp.add/random-0', 'fp.add/random-1', 'fp.sub/random-0']
    """

    def __init__(
        self,
        curve: str | Curve,
        *,
        seed: str = "0",
        count: int = DEFAULT_COUNT,
        sections: Iterable[str] | None = None,
        conventions: Mapping[str, object] | None = None,
        edges: bool = True,
        suite: int = SUITE,
        max_terms: int | None = None,
        lacks: Iterable[str] = (),
    ) -> None:
        self._plan = Plan(
            curve,
            seed=seed,
            count=count,
            sections=sections,
            conventions=conventions,
            edges=edges,
            suite=suite,
            max_terms=max_terms,
            lacks=lacks,
        )
        self.curve = self._plan.curve

    @property
    def header(self) -> dict[str, Json]:
        """The header of a vector file: the options and the curve, from which all cases follow.

        It names no release or backend, as none changes the cases.
        """
        return self._plan.header

    def __iter__(self) -> Iterator[Case]:
        for section, operation in self._plan.operations():
            yield from map(Pending.solved, self._plan.kept(section, operation))

    def __repr__(self) -> str:
        return f"<Vectors for {self.curve.name}, seed {self._plan.seed!r}>"

    def write(
        self,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        blank: bool = False,
        overwrite: bool = False,
    ) -> int:
        """Write the header and every case to a file, whole or not at all.

        Args:
            path: The file to write.
            format: "json", "jsonl" (JSON Lines) or "h" (a C header). By default, the file's suffix.
            blank: Whether to leave the outputs null, for a port to fill in and `check` to judge.
            overwrite: Whether to replace a file that has other content, such as a port's answers.

        Returns:
            The number of cases.

        Raises:
            FileExistsError: The file has other content, and `overwrite` is false.
            InvalidParameter: The format, or else the suffix, is none of the three.

        Example:
            >>> from miracl_core import crosscheck
            >>> crosscheck.Vectors("NIST256", sections=["fp"], count=1, edges=False).write("v.json")
            16
        """
        blank, overwrite = as_bool(blank, "blank"), as_bool(overwrite, "overwrite")
        return _writers.write(
            self._plan, os.fspath(path), format, blank, overwrite, lambda done, total: None
        )
