"""The commands `curves` and `info`."""

import argparse

from .._algebra import internal
from .._algebra.point import Group
from .._display.curves import binary_field, distorted, tower
from .._display.styles import Plain
from .._params import catalog
from .._params.record import CurveParams
from .._params.security import security_bits
from .._registry import curve, find_params
from .own_curves import all_names
from .report import CURVE_HELP, Command, Report, table

_EQUATIONS = {
    "weierstrass": "y^2 = x^3 + ax + b",
    "edwards": "ax^2 + y^2 = 1 + bx^2y^2",
    "montgomery": "by^2 = x^3 + ax^2 + x",
    "binary": "y^2 + xy = x^3 + ax^2 + b",
    "binary-supersingular": "y^2 + y = x^3 + ax + b",
    "ristretto": "classes of points of ax^2 + y^2 = 1 + bx^2y^2",
    "decaf": "classes of points of ax^2 + y^2 = 1 + bx^2y^2",
}


def _summary(params: CurveParams) -> dict[str, object]:
    return {
        "name": params.name,
        "form": params.form,
        "family": params.pairing.family if params.pairing else None,
        "p_bits": params.field_bits,
        "order_bits": params.order.bit_length(),
        "security_bits": security_bits(params),
        "aliases": [*catalog.facts(params).aliases, *catalog.facts(params).later_aliases],
    }


def _shown(value: object) -> str:
    return ", ".join(value) if isinstance(value, list) else "-" if value is None else str(value)


def _curves(args: argparse.Namespace) -> Report:
    rows = [_summary(find_params(name)) for name in all_names(args)]
    return Report(rows, table([rows[0], *(map(_shown, row.values()) for row in rows)]))


def _group(group: Group) -> dict[str, object]:
    label = internal.label(group).lower()
    return {
        f"{label}_a": [hex(n) for n in internal.numbers(group.a)],
        f"{label}_b": [hex(n) for n in internal.numbers(group.b)],
        f"{label}_cofactor": hex(group.cofactor),
        f"{label}_formats": list(group.formats),
        f"{label}_generator": group.generator.to_bytes().hex(),
    }


def _info(args: argparse.Namespace) -> Report:
    found = curve(args.curve)
    pairing, exponents = internal.params(found).pairing, found.Fp.polynomial
    facts = _summary(internal.params(found)) | {
        "note": internal.facts(found).note or None,
        "backend": found.backend,
        "kernel": found.kernel,
        "equation": _EQUATIONS[found.form],
        **({"polynomial": list(exponents)} if exponents else {"p": hex(found.p)}),
        "order": hex(found.order),
    }
    for group in internal.point_groups(found):
        facts |= _group(group)
    in_words: dict[str, object] = {}
    if exponents:
        in_words["polynomial"] = binary_field(exponents, Plain(full=True))
    if pairing:
        facts |= {
            "seed": pairing.seed and hex(pairing.seed),
            "embedding_degree": found.embedding_degree,
        }
        if constants := pairing.constants:
            facts |= constants._asdict() | {"xi": [hex(n) for n in constants.xi]}
        else:
            facts["tower"] = [step.record() for step in pairing.tower] or None
            in_words["tower"] = "; ".join(tower(found.GT.field, Plain(full=True)))
        if internal.family(found).is_symmetric:
            distortion = internal.family(found).distortion
            facts["g2"] = "G1"
            facts["distortion"] = distortion and [[hex(n) for n in factor] for factor in distortion]
            in_words["distortion"] = distorted(found, Plain(full=True))
        facts |= {
            "twist": pairing.twist,
            "gt_formats": list(found.GT.formats),
        }
    rows = (facts | in_words).items()
    shown = ((key, _shown(value)) for key, value in rows if value not in (None, []))
    return Report(facts, table(shown))


CURVES = Command("curves", "list the curves", lambda parser: None, _curves)
INFO = Command(
    "info", "show a curve's parameters", lambda p: p.add_argument("curve", help=CURVE_HELP), _info
)
