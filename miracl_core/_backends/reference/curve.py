"""A curve's fields, groups and pairing, put together."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

from ..._params.groups import PointParams, g1_params, pairing_groups
from ..._params.record import CurveParams
from ..interface.curves import CurveOps, CurveOpsOf, GroupOpsOf, PairingOpsOf, PointOpsOf
from .binary import eta
from .binary.curve import BinaryCurve
from .binary.field import BinaryField
from .binary.points import BinaryPoints
from .binary.supersingular import SupersingularCurve
from .binary.tower import Pair, tower
from .curves.edwards import Edwards
from .curves.elements import Element
from .curves.exchange import Exchange
from .curves.fields import Field, PrimeField, extensions
from .curves.group import Table
from .curves.montgomery import Montgomery
from .curves.projective import Point
from .curves.quotients import Decaf, Ristretto
from .curves.signing import Signing
from .curves.vectors import FieldVectors, GroupVectors
from .curves.weierstrass import Weierstrass
from .pairing.lines import Line
from .pairing.miller import Pairing

Points = Weierstrass[int] | Edwards | Montgomery

POINTS: dict[str, Callable[[Field[Any], PointParams], Points]] = {
    "weierstrass": Weierstrass,
    "edwards": Edwards,
    "montgomery": Montgomery,
    "ristretto": Ristretto,
    "decaf": Decaf,
}
BINARY_POINTS: dict[str, Callable[[BinaryField, PointParams], BinaryPoints]] = {
    "binary": BinaryCurve,
    "binary-supersingular": SupersingularCurve,
}

# The interface, over this backend's own types.
_G1Ops: TypeAlias = PointOpsOf[Any, Point[Any], Table[Point[Any]]]
_G2Ops: TypeAlias = PointOpsOf[Element, Point[Element], Table[Point[Element]]]
_GTOps: TypeAlias = GroupOpsOf[Element, Table[Element]]
_PairingOps: TypeAlias = PairingOpsOf[
    _G2Ops, _GTOps, Point[int], Point[Element], list[Line], Element, Element
]
_EtaOps: TypeAlias = PairingOpsOf[
    _G1Ops, GroupOpsOf[Pair, Table[Pair]], Point[Any], Point[Any], list[eta.Line], Pair, Pair
]
_CurveOps: TypeAlias = CurveOpsOf[
    Element, int, Point[int], Table[Point[int]], _PairingOps | _EtaOps
]


def _base_and_g1(params: CurveParams) -> tuple[Field[Any], _G1Ops]:
    if params.polynomial:
        binary = BinaryField(params.polynomial)
        return binary, BINARY_POINTS[params.form](binary, g1_params(params))
    prime = PrimeField(params.p)
    return prime, POINTS[params.form](prime, g1_params(params))


class ReferenceCurve:
    """Implements `CurveOpsOf`."""

    kernel = "python"

    def __init__(self, params: CurveParams) -> None:
        base, self.g1 = _base_and_g1(params)
        fields: dict[int, Field[Any]] = {1: base}
        self.scalars = PrimeField(params.order)
        self.signing = Signing(self.g1, base, self.scalars)
        self.exchange = Exchange(self.g1, base, self.scalars)
        self.pairing: Pairing | eta.EtaPairing | None = None
        if (groups := pairing_groups(params)) and isinstance(self.g1, Weierstrass):
            assert isinstance(base, PrimeField)
            fields |= extensions(base, groups.tower)
            self.pairing = Pairing(self.g1, fields, groups)
        elif groups and isinstance(self.g1, SupersingularCurve):
            fields |= (levels := tower(self.g1.field))
            self.pairing = eta.EtaPairing(self.g1, levels[4], groups)
        self.fields: dict[int, Field[Element]] = fields

    def field_vectors(self, field: Field[Any]) -> FieldVectors[Any]:
        return FieldVectors(field)

    def point_vectors(self, points: Any) -> GroupVectors[Any]:
        return GroupVectors(points, points.field, self.scalars.p)

    def gt_vectors(self) -> GroupVectors[Any]:
        assert self.pairing
        return self.point_vectors(self.pairing.gt)

    def opaque(self) -> CurveOps:
        """Hide this backend's own types behind handles, once mypy has held it to the interface."""
        checked: _CurveOps = self
        return cast("CurveOps", checked)
