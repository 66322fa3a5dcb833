"""The choices on which correct implementations differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import gcd

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.expand import expand_message
from .._algebra.formats.gt import TOWERS, our_power, towers_of
from .._algebra.gt import GTElement
from .._algebra.hash_choice import as_hash
from .._algebra.point import Point
from .._base.arguments import int_or_none
from .._base.errors import InvalidEncoding, InvalidParameter
from .._cases.fields import Radix
from .._cases.kinds import INTEGER, Element, Json, Target
from .._cases.points import clears
from .._params.layout import WORDS
from ._formula import evaluate

_FLAGS = {"inv0": False, "subgroup_check": True}
_COFACTORS = {"G1": "g1_cofactor", "G2": "g2_cofactor"}
KEYS: tuple[str, ...] = (
    "tower",
    "pairing_power",
    "final_exp_power",
    "limb_bits",
    "limbs",
    "word",
    *_FLAGS,
)
KEYS += ("hash", *_COFACTORS.values())


def _number(value: object) -> int | None:
    return None if isinstance(value, bool) else int_or_none(value)


def whole_number(value: object, name: str, least: int, most: int) -> int:
    if (n := _number(value)) is None or not least <= n <= most:
        raise InvalidParameter(f"{name} must be a whole number from {least} to {most}")
    return n


@dataclass(frozen=True)
class Conventions:
    """A port's choices, checked and with defaults filled in. `Vectors` says what each means."""

    curve: Curve
    tower: str
    pairing_power: int
    final_exp_power: int
    radix: Radix
    word: int | None
    inv0: bool
    subgroup_check: bool
    hash: str
    multipliers: Mapping[str, int]
    """By the group's label, for those in which the port has its own way to clear the cofactor."""

    @property
    def top(self) -> Element:
        return Element(self.curve.GT.field, TOWERS[self.tower])

    @property
    def target(self) -> Target:
        return Target(self.curve.GT, TOWERS[self.tower])

    def raised(self, ours: GTElement, power: int) -> GTElement:
        """Convert our pairing's value to that of a port with this power of the exact pairing."""
        exponent = power * pow(our_power(self.curve), -1, self.curve.order) % self.curve.order
        return ours if exponent == 1 else ours**exponent

    def cleared(self, point: Point) -> Point:
        """Clear a point's cofactor as the port does."""
        multiplier = self.multipliers.get(internal.label(point.group))
        return point.clear_cofactor() if multiplier is None else multiplier * point

    def to_json(self) -> dict[str, Json]:
        data: dict[str, Json] = {}
        if self.curve.family:
            data["tower"] = self.tower
            data["pairing_power"] = hex(self.pairing_power)
            data["final_exp_power"] = hex(self.final_exp_power)
        data |= {"limb_bits": self.radix.bits, "limbs": self.radix.length, "word": self.word}
        data |= {name: getattr(self, name) for name in _FLAGS}
        # Stored headers lack the rest, which are therefore left out at their defaults.
        if self.hash != internal.suite(self.curve).hash:
            data["hash"] = self.hash
        return data | {_COFACTORS[label]: hex(m) for label, m in self.multipliers.items()}


def is_hex(text: str) -> bool:
    """Say whether a convention's text is read as one hex number, and not as a formula."""
    return bool(re.fullmatch(r"\s*-?(0x)?[0-9a-f]+\s*", text, re.ASCII | re.IGNORECASE))


def _power(curve: Curve, value: Json, name: str, **letters: int) -> int:
    """Read an int, a hex string or a formula, whose value must be prime to the order."""
    seed = {} if curve.seed is None else dict.fromkeys("xuz", curve.seed)
    try:
        if isinstance(value, str) and not is_hex(value):
            power = evaluate(value, seed | letters)
        elif (number := _number(value)) is not None:
            power = number
        else:
            power = INTEGER.load(INTEGER.normal(value))
    except (InvalidEncoding, InvalidParameter) as error:
        raise InvalidParameter(f"{name}: {error}") from None
    if gcd(power, curve.order) != 1:
        raise InvalidParameter(f"{name} must not be a multiple of the order")
    return power


def _multipliers(curve: Curve, given: Mapping[str, Json]) -> dict[str, int]:
    groups = {internal.label(group): group for group in internal.point_groups(curve)}
    found = {}
    for label, name in _COFACTORS.items():
        if name not in given:
            continue
        if label not in groups:
            raise InvalidParameter(f"{name}: {curve.name} has no separate {label}")
        if internal.is_quotient(group := groups[label]):
            raise InvalidParameter(f"{name}: {curve.name} has no cofactor to clear")
        found[label] = _power(curve, given[name], name, h=group.cofactor)
        if not clears(group, found[label]):
            raise InvalidParameter(f"{name} does not take every point into the subgroup")
    return found


def _hash(curve: Curve, given: Mapping[str, Json]) -> str:
    if "hash" not in given:
        return internal.suite(curve).hash
    hash = as_hash(given["hash"])
    # If this Python lacks the hash, that must raise here, and not pass for a case's refusal.
    expand_message(curve, b"", b"tag", 1, hash)
    return hash


def read_conventions(curve: Curve, data: object) -> Conventions:
    """Check the conventions of a header, a port or a caller. Missing or null means the default."""
    if not isinstance(data, Mapping):
        raise InvalidParameter("conventions must be an object")
    if unknown := [key for key in data if key not in KEYS]:
        raise InvalidParameter(f"unknown convention {unknown[0]!r:.40}; they are {', '.join(KEYS)}")
    given = {key: value for key, value in data.items() if value is not None}
    towers = towers_of(curve)
    if (tower := given.get("tower", "miracl")) not in towers:
        raise InvalidParameter(f"on {curve.name}, tower must be {' or '.join(towers)}")
    power = _power(curve, given.get("pairing_power", our_power(curve)), "pairing_power")
    final = _power(curve, given.get("final_exp_power", power), "final_exp_power")
    bits = whole_number(given.get("limb_bits", 64), "limb_bits", 8, 64)
    count = word = None
    if "limbs" in given:
        count = whole_number(given["limbs"], "limbs", Radix(bits).limbs(curve.Fp.order - 1), 256)
    if "word" in given and (word := whole_number(given["word"], "word", 16, 64)) not in WORDS:
        raise InvalidParameter("word must be 16, 32 or 64")
    if word and curve.Fp.polynomial:
        raise InvalidParameter(f"word: {curve.name} is a binary curve, and has no section limbs")
    flags = {name: given.get(name, default) for name, default in _FLAGS.items()}
    if wrong := [name for name, flag in flags.items() if not isinstance(flag, bool)]:
        raise InvalidParameter(f"{wrong[0]} must be true or false")
    radix, hash, multipliers = Radix(bits, count), _hash(curve, given), _multipliers(curve, given)
    return Conventions(
        curve, tower, power, final, radix, word, **flags, hash=hash, multipliers=multipliers
    )
