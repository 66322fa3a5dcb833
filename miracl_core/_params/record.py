"""The record that defines a curve, and its JSON form.

The JSON form is a stored format: the built-in table, parameter files, pickles of user-defined
curves and the compiled extension all hold it. Version 1, which has no "version" key, is that of
curves without a pairing and of the families whose tower three constants give. Version 2 lists the
tower's steps. Version 3 is that of curves over GF(2^m), and has a polynomial in place of p.
"""

import json
from collections.abc import Callable, Mapping
from math import prod
from typing import TYPE_CHECKING, NamedTuple, NoReturn, TypeVar

from .._base.cached import cached_property
from .._base.errors import InvalidParameter
from .integers import centred

if TYPE_CHECKING:
    from .families import Family, Member, SeededFamily

FORMS = ("weierstrass", "edwards", "montgomery")
BINARY_FORMS = ("binary", "binary-supersingular")
"""Those of curves over GF(2^m): y^2 + xy = x^3 + ax^2 + b, and y^2 + y = x^3 + ax + b."""
SEC1_FORMS = ("weierstrass", "binary")
"""Those that SEC 1 covers."""
AFFINE_FORMS = (*SEC1_FORMS, "binary-supersingular")
"""Those in which a point has x and y, and the identity has neither."""
MAX_BITS = 2048
VERSIONS = (1, 2, 3)
MAX_NAME_LENGTH = 64

Vector = tuple[int, ...]
"""A field element as its coefficients over Fp, lowest first."""

_T = TypeVar("_T")


class Step(NamedTuple):
    """An extension by a root t of t^degree = relation[0] + relation[1] * t + ..."""

    degree: int
    relation: tuple[Vector, ...]
    """Elements of the level below: one non-residue, or `degree` coefficients."""

    def record(self) -> dict[str, object]:
        if len(self.relation) == 1:
            return {"degree": self.degree, "non_residue": _hex(self.relation[0])}
        one = (1,) + (0,) * (len(self.relation[0]) - 1)
        lower = [_hex(tuple(-c for c in vector)) for vector in self.relation]
        return {"degree": self.degree, "polynomial": [*lower, _hex(one)]}


class TowerConstants(NamedTuple):
    """A tower of version 1: i^2 = beta, j^2 = xi, s^2 = sigma * j, t^2 = sigma * s.

    The top step adjoins a cube root of the last of these that the embedding degree calls for.
    """

    beta: int
    xi: tuple[int, int]
    sigma: int

    def steps(self, degrees: tuple[int, ...]) -> tuple[Step, ...]:
        steps = [Step(2, ((self.beta,),)), Step(2, (self.xi,))]
        for i, degree in enumerate(degrees[2:], 1):
            factor, zeros = self.sigma if degree == 2 else 1, (0,) * 2**i
            steps.append(Step(degree, ((*zeros, factor, *zeros[1:]),)))
        return tuple(steps)


class PairingParams(NamedTuple):
    """A pairing: its family, its tower, and G2."""

    family: str
    seed: int | None
    tower: tuple[Step, ...]
    """It is empty over GF(2^m), where the tower is fixed."""
    twist: str | None
    """Either "D" or "M". It and the generator are None where G2 is G1."""
    generator: tuple[Vector, Vector] | None
    constants: TowerConstants | None = None
    """The tower as a record of version 1 gives it."""

    def record(self) -> dict[str, object]:
        steps = {"tower": [step.record() for step in self.tower] or None}
        record = {
            "family": self.family,
            "seed": None if self.seed is None else hex(self.seed),
            **(self.constants._asdict() if self.constants else steps),
            "twist": self.twist,
            "generator": self.generator and [_hex(vector) for vector in self.generator],
        }
        return {key: value for key, value in record.items() if value is not None}


class _CurveFields(NamedTuple):
    name: str
    form: str
    p: int
    a: int
    b: int
    order: int
    cofactor: int
    generator: tuple[int, int]
    pairing: PairingParams | None = None
    built_in: bool = False
    """Marks a built-in curve whose name is not reserved.

    A user's curve may have its name and all its numbers, and must not gain its hashes and formats.
    """
    polynomial: tuple[int, ...] = ()
    """Only in `BinaryParams`: the exponents of the field's polynomial, from m down to 0."""


class CurveParams(_CurveFields):
    """A curve over Fp with `cofactor * order` points. Field elements are reduced.

    It is a subclass because a named tuple itself has nowhere to keep a cached property.
    """

    @property
    def version(self) -> int:
        return _family(self.pairing.family).version if self.pairing else 1

    @property
    def field_bits(self) -> int:
        """The length of a coordinate of G1."""
        return self.p.bit_length()

    @property
    def field_order(self) -> int:
        """How many values a coordinate of G1 can have."""
        return self.p

    @property
    def is_broken(self) -> bool:
        """Whether its pairing leads to a binary field, where logarithms are easy.

        They take quasi-polynomial time (Barbulescu, Gaudry, Joux and Thomé, ePrint 2013/400).
        """
        return self.form == "binary-supersingular"

    @property
    def is_koblitz(self) -> bool:
        """Whether it is an ordinary curve with coefficients in GF(2), on which Frobenius acts."""
        return self.form == "binary" and self.a in (0, 1) and self.b == 1

    def _field_record(self) -> dict[str, object]:
        return {"p": hex(self.p)}

    @cached_property
    def member(self) -> "Member | None":
        """What its family says about a pairing curve."""
        if not (pairing := self.pairing):
            return None
        from .families import Numbers  # noqa: PLC0415 (as in `_family`)

        numbers = Numbers(self.field_order, self.a, self.b, self.order, self.cofactor, pairing.seed)
        return _family(pairing.family).member(numbers)

    @cached_property
    def json(self) -> str:
        """The canonical text: two records are equal exactly if their texts are."""
        record: dict[str, object] = {"version": self.version} if self.version > 1 else {}
        record |= {"name": self.name, "form": self.form, **self._field_record()}
        record |= {key: hex(getattr(self, key)) for key in ("a", "b", "order", "cofactor")}
        record["generator"] = [hex(c) for c in self.generator]
        if self.pairing:
            record["pairing"] = self.pairing.record()
        return json.dumps(record | ({"built_in": True} if self.built_in else {}))


class BinaryParams(CurveParams):
    """A curve over GF(2^m). An element is the integer whose bit e is the coefficient of z^e."""

    @property
    def p(self) -> NoReturn:
        """Raise, so that no code for prime fields computes with it."""
        raise AttributeError(f"{self.name} is over GF(2^{self.field_bits}), and so has no p")

    @property
    def version(self) -> int:
        return 3

    @property
    def field_bits(self) -> int:
        return self.polynomial[0]

    @property
    def field_order(self) -> int:
        return 1 << self.field_bits

    def _field_record(self) -> dict[str, object]:
        return {"polynomial": list(self.polynomial)}


def _family(name: str) -> "Family | SeededFamily":
    from .families import family_named  # noqa: PLC0415 (a curve without a pairing needs none)

    return family_named(name)


def _hex(vector: Vector) -> list[str]:
    return [hex(c) for c in vector]


def name_key(name: str) -> str:
    """Return what is left of a curve's name when case and separators are ignored."""
    return name.upper().replace("-", "").replace("_", "").replace(" ", "")


class Reader:
    """Typed access to one JSON object, with errors that name the key."""

    def __init__(self, record: object, required: tuple[str, ...], optional: tuple[str, ...] = ()):
        if not isinstance(record, Mapping):
            raise InvalidParameter(f"expected an object with the keys {', '.join(required)}")
        for key in record:
            if key not in required + optional:
                raise InvalidParameter(
                    f"unknown key {str(key)[:40]!r}; the keys are {', '.join(required + optional)}"
                )
        if missing := [key for key in required if key not in record]:
            raise InvalidParameter(f"missing {', '.join(missing)}")
        self._record = record

    def get(self, key: str, parse: Callable[[object], _T]) -> _T:
        try:
            return parse(self._record[key])
        except InvalidParameter as error:
            raise InvalidParameter(f"{key}: {error}") from None

    def optional(self, key: str, parse: Callable[[object], _T]) -> _T | None:
        return self.get(key, parse) if key in self._record else None


def text(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidParameter(f"expected a string, got {type(value).__name__}")
    return value


def integer(value: object) -> int:
    """Read a JSON integer, or a decimal or 0x string."""
    if isinstance(value, str):
        try:
            value = int(value, 16 if "x" in value.lower() else 10)
        except ValueError:
            raise InvalidParameter("expected a decimal number, or hex that starts 0x") from None
    if isinstance(value, bool) or not isinstance(value, int):
        raise InvalidParameter(f"expected an integer, got {type(value).__name__}")
    # One bit over, as the order of a curve may be longer than its prime.
    if value.bit_length() > MAX_BITS + 1:
        raise InvalidParameter(f"the limit is {MAX_BITS} bits, got {value.bit_length()}")
    return value


def _list(value: object) -> list[object]:
    if not isinstance(value, list | tuple):
        raise InvalidParameter(f"expected a list, got {type(value).__name__}")
    return list(value)


def _vector(value: object) -> Vector:
    return tuple(map(integer, _list(value)))


def _pair_of(parse: Callable[[object], _T]) -> Callable[[object], tuple[_T, _T]]:
    def parse_pair(value: object) -> tuple[_T, _T]:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise InvalidParameter("expected a list of two")
        return parse(value[0]), parse(value[1])

    return parse_pair


def _step(record: object, p: int, degree: int, below: int) -> Step:
    """Read a step of this degree over a level of `below` coefficients, which it centres."""

    def element(value: object) -> Vector:
        vector = _vector(value) if isinstance(value, list | tuple) else (integer(value),)
        if len(vector) != below:
            raise InvalidParameter(f"an element of the level below is {below} coefficient(s)")
        return tuple(centred(c, p) for c in vector)

    def relation(value: object) -> tuple[Vector, ...]:
        terms = [element(term) for term in _list(value)]
        if terms[degree:] != [(1,) + (0,) * (below - 1)]:
            raise InvalidParameter(f"expected {degree + 1} coefficients, of which the last is 1")
        lower = tuple(tuple(-c for c in term) for term in terms[:degree])
        return lower if any(map(any, lower[1:])) else lower[:1]

    reader = Reader(record, ("degree",), ("non_residue", "polynomial"))
    if reader.get("degree", integer) != degree:
        raise InvalidParameter(f"in this family its degree must be {degree}")
    non_residue = reader.optional("non_residue", lambda value: (element(value),))
    given = [r for r in (non_residue, reader.optional("polynomial", relation)) if r]
    if len(given) != 1:
        raise InvalidParameter("give either non_residue or polynomial")
    return Step(degree, given[0])


def _tower(value: object, p: int, degrees: tuple[int, ...]) -> tuple[Step, ...]:
    if len(records := _list(value)) != len(degrees):
        raise InvalidParameter(f"in this family the steps have the degrees {list(degrees)}")
    steps = []
    for i, record in enumerate(records):
        try:
            steps.append(_step(record, p, degrees[i], prod(degrees[:i])))
        except InvalidParameter as error:
            raise InvalidParameter(f"step {i + 1}: {error}") from None
    return tuple(steps)


def _pairing(record: object, p: int, version: int) -> PairingParams:
    if not isinstance(record, Mapping) or "family" not in record:
        raise InvalidParameter("expected an object with the key family")
    family = _family(name := text(record["family"]))
    if family.version == 3:
        raise InvalidParameter(f'the family {name} needs the form "binary-supersingular"')
    if family.version != version:
        raise InvalidParameter(f'the record of a {name} curve has "version": {family.version}')
    if version == 1:
        reader = Reader(record, ("family", "seed", "beta", "xi", "sigma", "twist", "generator"))
        beta, xi = reader.get("beta", integer), reader.get("xi", _pair_of(integer))
        constants = TowerConstants(beta, xi, reader.get("sigma", integer))
        tower = constants.steps(family.steps)
    else:
        reader = Reader(record, ("family", "tower"), ("seed", "twist", "generator"))
        constants, tower = None, reader.get("tower", lambda value: _tower(value, p, family.steps))
    return PairingParams(
        family=name,
        seed=reader.optional("seed", integer),
        tower=tower,
        twist=reader.optional("twist", text),
        generator=reader.optional("generator", _pair_of(_vector)),
        constants=constants,
    )


def _version(record: object) -> int:
    """Read the version before all else, as a later one may have any keys."""
    version = record.get("version", 1) if isinstance(record, Mapping) else 1
    if type(version) is not int or version not in VERSIONS:
        raise InvalidParameter(
            f"this curve's record has version {version!r:.40}, and this release reads "
            f"{VERSIONS[0]} to {VERSIONS[-1]}; upgrade miracl_core"
        )
    return version


def _exponents(value: object) -> tuple[int, ...]:
    exponents = _vector(value)
    is_falling = list(exponents) == sorted(set(exponents), reverse=True)
    if len(exponents) not in (3, 5) or not is_falling or exponents[-1]:
        raise InvalidParameter("expected the 3 or 5 exponents of its terms, from m down to 0")
    if exponents[0] > MAX_BITS:
        raise InvalidParameter(f"the limit of its degree is {MAX_BITS}")
    return exponents


def _binary_pairing(record: object) -> PairingParams:
    if _family(name := Reader(record, ("family",)).get("family", text)).version != 3:
        raise InvalidParameter("over GF(2^m) the family must be eta-T")
    return PairingParams(name, None, (), None, None)


def _binary(record: Mapping[str, object]) -> BinaryParams:
    keys = ("name", "form", "polynomial", "a", "b", "order", "cofactor", "generator")
    has_pairing = str(record["form"]).lower() == "binary-supersingular"
    reader = Reader(record, keys + ("pairing",) * has_pairing, ("version", "built_in"))
    polynomial = reader.get("polynomial", _exponents)

    def element(value: object) -> int:
        if (bits := integer(value)) >> polynomial[0]:
            raise InvalidParameter(f"an element is from 0 to 2^{polynomial[0]} - 1")
        return bits

    return BinaryParams(
        name=reader.get("name", text),
        form=reader.get("form", text).lower(),
        p=2,
        a=reader.get("a", element),
        b=reader.get("b", element),
        order=reader.get("order", integer),
        cofactor=reader.get("cofactor", integer),
        generator=reader.get("generator", _pair_of(element)),
        pairing=reader.optional("pairing", _binary_pairing),
        built_in=record.get("built_in") is True,
        polynomial=polynomial,
    )


def parse(record: Mapping[str, object]) -> CurveParams:
    """Read a record's shape and types. Its mathematics is checked in `_define`."""
    version = _version(record)
    if isinstance(record, Mapping) and str(record.get("form")).lower() in BINARY_FORMS:
        return _binary(record)
    keys = ("name", "form", "p", "a", "b", "order", "cofactor", "generator")
    reader = Reader(record, keys, ("pairing", "version", "built_in"))
    p = reader.get("p", integer)
    if p < 5:
        raise InvalidParameter("p must be a prime of at least 5")
    x, y = reader.get("generator", _pair_of(integer))
    if max(abs(x), abs(y)) >= p:
        raise InvalidParameter("generator: a coordinate is not below p")
    return CurveParams(
        name=reader.get("name", text),
        form=reader.get("form", text).lower(),
        p=p,
        a=reader.get("a", integer) % p,
        b=reader.get("b", integer) % p,
        order=reader.get("order", integer),
        cofactor=reader.get("cofactor", integer),
        generator=(x % p, y % p),
        pairing=reader.optional("pairing", lambda value: _pairing(value, p, version)),
        built_in=record.get("built_in") is True,
    )
