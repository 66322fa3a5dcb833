"""A curve on one backend: its fields, its groups and its pairing."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import TYPE_CHECKING, Any, NoReturn

from .._backends.interface.curves import CurveOps, FieldHandle, PairingOps
from .._base.arguments import as_list
from .._base.cached import cached_property
from .._base.errors import InvalidParameter
from .._base.frozen import Frozen
from .._base.published import published
from .._params import catalog, hashing
from .._params.groups import g1_params, pairing_groups
from .._params.quotients import is_quotient
from .._params.record import CurveParams
from .displayed import Displayed
from .field import BinaryField, Field, FieldElement
from .gt import GTElement, GTGroup
from .point import BinaryGroup, Group, Point, QuotientGroup, SupersingularGroup
from .threads import run, slices, thread_count

PICKLE_VERSION = 1

# The most pairs in one Miller loop. A further loop costs less than one more pair.
_MILLER_PAIRS = 128


def _as_pair(pair: tuple[Point, Point]) -> tuple[Point, Point]:
    try:
        p, q = as_list(pair, "a pair")
    except (TypeError, ValueError):
        raise TypeError("expected pairs (P, Q), with P in G1 and Q in G2") from None
    return p, q


@published("miracl_core")
class Curve(Displayed, Frozen):
    """An elliptic curve on one backend, with its fields, its groups and any pairing.

    Get one from `curve`, `define_curve`, `define_pairing_curve` or `miracl_core.curves`; the class
    is for annotations and `isinstance`. Every curve has `Fp`, `Fr` and `G1`. Only a pairing curve
    has `G2`, `GT` and extension fields: asking for one that is absent raises `AttributeError`.
    Arithmetic that mixes curves, groups or backends raises `TypeError`.

    Attributes:
        name: The curve's own name, such as "NIST256", whichever alias found it.
        backend: "c" or "python".
        kernel: What does the arithmetic. In C it is "portable", "clmul", "adx" or "avx2": the
            quickest that the curve has and the processor runs, unless `MIRACL_CORE_KERNEL` names a
            slower one. On the Python backend it is "python". All give the same values.
        form: "weierstrass", "edwards" or "montgomery"; "ristretto" or "decaf" for the groups of
            RFC 9496; "binary" for y^2 + xy = x^3 + ax^2 + b over GF(2^m), and
            "binary-supersingular" for y^2 + y = x^3 + ax + b there.
        p: The prime of the field that the curve is defined over. A binary curve has no `p`, as
            its coordinates are not integers modulo anything.
        order: The prime order of `G1`, `G2` and `GT`.
        cofactor: The number of points over `Fp`, divided by `order`; 1 for RFC 9496's groups.
        family: "BN", "BLS12", "BLS24", "BLS48", "KSS18", "BW6", "MNT6", "CP", "supersingular" or
            "eta-T"; None without a pairing.
        seed: The family's parameter x, or None if the curve has none.
        embedding_degree: 2, 4, 6, 12, 18, 24 or 48; None without a pairing.
        Fp: The field of integers modulo `p`, or GF(2^m), which holds the coordinates of `G1`.
        Fr: The field of scalars: integers modulo `order`.
        G1: The group of points of prime order over `Fp`.
        G2: The pairing's second group, on a twist of the curve. On a supersingular curve the
            pairing is symmetric, and `G2` is `G1`.
        GT: The group of the pairing's values, in the field whose degree is `embedding_degree`.
        Fp2: The quadratic extension of `Fp`, for embedding degrees 2, 4, 12, 24 and 48.
        Fp3: The cubic extension of `Fp`, for embedding degrees 6 and 18.
        Fp4: The quadratic extension of `Fp2`, for embedding degrees 4, 12, 24 and 48.
        Fp6: The quadratic extension of `Fp3`, for embedding degrees 6 and 18.
        Fp8: The quadratic extension of `Fp4`, for embedding degrees 24 and 48.
        Fp16: The quadratic extension of `Fp8`, for embedding degree 48.
        Fp12: The cubic extension of `Fp4`, for embedding degree 12.
        Fp18: The cubic extension of `Fp6`, for embedding degree 18.
        Fp24: The cubic extension of `Fp8`, for embedding degree 24.
        Fp48: The cubic extension of `Fp16`, for embedding degree 48.

    Example:
        >>> import miracl_core as mc
        >>> E = mc.curve("BLS12381")
        >>> E.family, E.p.bit_length(), E.G2.field
        ('BLS12', 381, BLS12381.Fp2)
        >>> P, Q = E.G1.generator, E.G2.generator
        >>> E.pair(5 * P, Q) == E.pair(P, 5 * Q)
        True
    """

    # Every curve has these three. The rest exist on pairing curves, as far as their tower goes.
    Fp: Field
    Fr: Field
    G1: Group
    G2: Group
    GT: GTGroup
    Fp2: Field
    Fp3: Field
    Fp4: Field
    Fp6: Field
    Fp8: Field
    Fp12: Field
    Fp16: Field
    Fp18: Field
    Fp24: Field
    Fp48: Field

    def __init__(
        self,
        params: CurveParams,
        backend: str,
        ops: CurveOps,
        namesake: Callable[[], Curve | None],
    ) -> None:
        groups = pairing_groups(params)
        self.name = params.name
        self.backend = backend
        self.kernel = ops.kernel
        self.form = params.form
        self.order = params.order
        self.cofactor = params.cofactor
        self.family = groups.params.family if groups else None
        self.seed = groups.params.seed if groups else None
        self.embedding_degree = groups.family.k if groups else None
        self._params, self._ops = params, ops
        self._facts = catalog.facts(params)
        self._suite = hashing.suite(params)
        self._pairing = ops.pairing
        self._namesake = namesake

        self.Fr = Field(self, "Fr", ops.scalars, params.order, 1, None)
        tower: dict[int, Field] = {}
        kind = QuotientGroup if is_quotient(params.form) else Group
        if params.polynomial:
            kind = BinaryGroup if params.form == "binary" else SupersingularGroup
        else:
            self.p = params.p
        below: Field | None = None
        for degree, field in sorted(ops.fields.items()):
            label = f"Fp{degree}" if degree > 1 else "Fp"
            if params.polynomial:
                below = BinaryField(self, label, field, params.polynomial, below)
            else:
                below = Field(self, label, field, params.p, degree, below)
            tower[degree] = below
            setattr(self, label, below)
        self.G1 = kind(self, "G1", self.Fp, ops.g1, g1_params(params))
        if groups and ops.pairing:
            self.G2 = (
                self.G1
                if groups.family.is_symmetric
                else Group(self, "G2", tower[groups.g2.degree], ops.pairing.g2, groups.g2)
            )
            top = tower[groups.family.k]
            self.GT = GTGroup(
                self, top, top.base if groups.family.has_traces else None, ops.pairing
            )
        self._groups = (self.G1, self.G2) if groups and self.G2 is not self.G1 else (self.G1,)
        self._looped = (self.G1 if groups.family.loops_on_g1 else self.G2) if groups else None

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            if name == "p":
                field = f"GF(2^{self.Fp.degree})"
                raise AttributeError(f"{self.name} has no p, as it is over {field}; see its Fp")
            if re.fullmatch(r"G2|GT|Fp\d+", name):
                parts = ", ".join(key for key in vars(self) if key[0].isupper())
                raise AttributeError(f"{self.name} has no {name}, only {parts}")
            raise AttributeError(f"'Curve' object has no attribute {name!r}", name=name, obj=self)

    @cached_property
    def security_bits(self) -> int:
        """The estimated cost of a discrete logarithm on this curve, in bits.

        It is the lesser of Pollard's rho in the group and the number field sieve in the field that
        a pairing leads to. A study of one curve may differ by several bits.
        """
        from .._params.security import security_bits  # noqa: PLC0415 (seldom needed)

        return security_bits(self._params)

    @property
    def _title(self) -> str:
        """The name, with a caution if another curve is known by it too, or if it is broken."""
        if self._params.is_broken:
            return f"{self.name} (broken: for study only)"
        other = self._facts.namesake
        return f"{self.name} (not {other.owner}'s {other.name})" if other else self.name

    def __repr__(self) -> str:
        return f"<Curve {self._title}, {self.backend} backend>"

    def _pickle(self, *path: object) -> tuple[Any, ...]:
        from .._pickles import load  # noqa: PLC0415 (it is a layer above, as it finds curves)

        source = self.name if self._facts.is_built_in else self._params.json
        return load, (PICKLE_VERSION, source, *path)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._pickle()

    def _require_pairing(self) -> PairingOps:
        if not self._pairing:
            raise InvalidParameter(f"{self.name} has no pairing")
        return self._pairing

    def _check_pair(self, p: Point, q: Point) -> None:
        if isinstance(p, Point) and self.G2 is not self.G1:
            if isinstance(q, Point) and p.group is q.group and p.group in self._groups:
                raise TypeError(
                    f"a pairing takes P in {self.G1.name} and Q in {self.G2.name}, but both are in "
                    f"{p.group._label}; a symmetric pairing needs a curve such as SS512"
                )
            if p.group is self.G2:
                raise TypeError("a pairing takes P in G1 first, then Q in G2: swap the arguments")
        self.G1._member(p)._checked()
        self.G2._member(q)._checked()

    def _miller(self, pairs: Iterable[tuple[Point, Point]], finish: bool) -> FieldHandle:
        pairing, terms = self._require_pairing(), []
        for p, q in pairs:
            self._check_pair(p, q)
            if p.is_identity() or q.is_identity():
                continue
            # A symmetric pairing can use either point's lines. Only its Miller value would differ.
            swap = finish and self.G2 is self.G1 and p._lines is None and q._lines is not None
            first, second = (q, p) if swap else (p, q)
            looped = first if self._looped is self.G1 else second
            terms.append((first._value, second._value, looped._lines))
        return pairing.miller(terms, finish) if terms else pairing.gt.identity()

    def pair(self, P: Point, Q: Point) -> GTElement:
        """Compute the pairing e(P, Q).

        It is the Tate pairing on supersingular, eta-T, CP and PBC's MNT curves, and an ate pairing
        on the rest. On BN and BLS curves the value is MIRACL Core's: the exact optimal ate pairing,
        and its cube. `GTElement.to_bytes` gives the values of other libraries.

        Args:
            P: A point of `G1`.
            Q: A point of `G2`. If it is used often, `Q.precompute()` makes pairings quicker. On
                PBC's MNT curves it is `P.precompute()` that does, and on symmetric curves either.

        Returns:
            A value of `GT`, which is 1 if either point is the identity.

        Raises:
            InvalidPoint: A point is outside the prime-order subgroup.
            InvalidParameter: The curve has no pairing.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P, Q = E.G1.generator, E.G2.generator
            >>> E.pair(2 * P, 3 * Q) == E.pair(P, Q) ** 6
            True
        """
        value = self._miller([(P, Q)], finish=True)
        return GTElement._of(self.GT, value, True)

    def multi_pair(self, pairs: Iterable[tuple[Point, Point]], *, threads: int = 1) -> GTElement:
        """Compute a product of pairings, more quickly than one pairing at a time.

        Args:
            pairs: Pairs (P, Q), with P in `G1` and Q in `G2`.
            threads: How many threads share the work, from 1 to 1,024. The result does not depend on
                it. The Python backend always uses one.

        Returns:
            The product of e(P, Q) over the pairs, or 1 if there are none.

        Raises:
            InvalidPoint: A point is outside the prime-order subgroup.
            InvalidParameter: The curve has no pairing, or `threads` is out of range.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P, Q = E.G1.generator, E.G2.generator
            >>> E.multi_pair([(P, Q), (2 * P, Q)]) == E.pair(3 * P, Q)
            True
        """
        pairing, threads = self._require_pairing(), thread_count(threads, self.backend)
        batch = [_as_pair(pair) for pair in pairs]
        parts = slices(len(batch), threads, _MILLER_PAIRS)
        if len(parts) <= 1:
            return GTElement._of(self.GT, self._miller(batch, finish=True), True)
        values = run((partial(self._miller, batch[part], finish=False) for part in parts), threads)
        product = reduce(self.GT.field._ops.mul, values)
        return GTElement._of(self.GT, pairing.final_exp(product), True)

    def pairing_check(self, pairs: Iterable[tuple[Point, Point]], *, threads: int = 1) -> bool:
        """Say whether a product of pairings is 1.

        To test e(A, B) = e(C, D), check the pairs (A, B) and (-C, D).

        Args:
            pairs: Pairs (P, Q), with P in `G1` and Q in `G2`. With no pairs the answer is True.
            threads: How many threads share the work, from 1 to 1,024. The result does not depend on
                it. The Python backend always uses one.

        Raises:
            InvalidPoint: A point is outside the prime-order subgroup.
            InvalidParameter: The curve has no pairing, or `threads` is out of range.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P, Q = E.G1.generator, E.G2.generator
            >>> E.pairing_check([(6 * P, Q), (-2 * P, 3 * Q)])
            True
        """
        return self.multi_pair(pairs, threads=threads).is_identity()

    def miller_loop(self, P: Point, Q: Point) -> FieldElement:
        """Compute the first half of a pairing, which `final_exp` completes.

        Args:
            P: A point of `G1`.
            Q: A point of `G2`.

        Returns:
            An element of `GT.field`. It is the same on both backends, but another release or
            library may differ from it by a factor that `final_exp` removes.

        Raises:
            InvalidPoint: A point is outside the prime-order subgroup.
            InvalidParameter: The curve has no pairing.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P, Q = E.G1.generator, E.G2.generator
            >>> E.final_exp(E.miller_loop(P, Q)) == E.pair(P, Q)
            True
        """
        value = self._miller([(P, Q)], finish=False)
        return FieldElement._of(self.GT.field, value)

    def final_exp(self, f: FieldElement) -> GTElement:
        """Compute the second half of a pairing: the power that takes a Miller value into GT.

        The exponent is (q^k - 1)/order, for q = `Fp.order` and the embedding degree k, times 3 on
        BLS curves, x + 1 on BW6 curves and 3x^2/49 on KSS18 curves, where x is the seed.

        Args:
            f: Any element of `GT.field` but zero, such as a product of `miller_loop` values.

        Returns:
            A value of `GT`.

        Raises:
            InvalidParameter: `f` is zero, or the curve has no pairing.
        """
        pairing = self._require_pairing()
        if not (element := self.GT.field(f)):
            raise InvalidParameter("zero has no final exponentiation")
        return GTElement._of(self.GT, pairing.final_exp(element._value), True)
