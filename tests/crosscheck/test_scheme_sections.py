"""The schemes' cases can be made on every curve, and are the same on both backends."""

from contextlib import suppress
from unittest import mock

import pytest
from support.curves import BINARY, IS_WIDE, PRIME

import miracl_core as mc
from miracl_core import explore
from miracl_core.crosscheck import Vectors
from miracl_core.crosscheck._suite import Plan

ON_CURVES = ["bls", "mpin", "ibe", "ecdh", "ecdsa", "eddsa", "schnorr", "eccsi", "ecies", "hpke"]
OTHERS = ["aes", "kdf", "modular", "rsa", "dh", "dsa", "mlkem", "mldsa", "newhope"]
SOME = ("BN158", "SECP256K1", "NIST521", "ED448", "C25519", "RISTRETTO255", "BANDERSNATCH", "K163")
TOYS = ("weierstrass", "edwards", "montgomery", "BN", "BLS12", "binary")

pytestmark = pytest.mark.filterwarnings("ignore:.*bits of security")


def assert_well_made(curve, sections):
    plan, count = Plan(curve, count=1), 0
    for section, operation in plan.operations():
        for case in plan.cases(section, operation) if section in sections else ():
            assert case.aim, case.id
            assert operation.admits(*case.values), case.id
            solved = case.solved()
            assert solved.inputs == operation.normal_inputs(solved.inputs)
            count += "/edge" not in case.id
    assert count > 10


@pytest.mark.unsampled
@pytest.mark.parametrize("name", PRIME + BINARY if IS_WIDE else SOME)
def test_on_built_in_curves(name, needs_c):
    assert_well_made(mc.curve(name, backend="c"), ON_CURVES)


@pytest.mark.parametrize("kind", [*TOYS, "of order 13"])
def test_on_toy_curves(kind):
    with mock.patch("miracl_core._registry._missing_from_c"):
        if kind in TOYS:
            assert_well_made(explore.toy_curve(kind), ON_CURVES)
        else:
            assert_well_made(
                mc.define_pairing_curve("thirteen", family="BLS12", seed=-2), ON_CURVES
            )


def test_without_a_curve():
    assert_well_made(mc.curve("NIST192"), OTHERS)


@pytest.mark.unsampled
@pytest.mark.parametrize(
    ("name", "sections"),
    [("C25519", ["ecdh", "hpke"]), ("NIST192", ["ecdh", "ecies"])]
    + [("SECP256K1", ["ecdsa", "schnorr", "aes", "mlkem", "mldsa"]), ("ED25519", ["eddsa"])]
    * IS_WIDE
    + [("BN158", ["bls", "mpin", "ibe"])] * IS_WIDE,
)
def test_both_backends_give_the_same_cases(name, sections, needs_c):
    c, python = (
        [
            (*case, case.contracts, case.alternatives)
            for case in Vectors(curve, sections=sections, count=1)
        ]
        for curve in (mc.curve(name, backend="c"), mc.curve(name, backend="python"))
    )
    assert c == python


@pytest.mark.parametrize(
    ("name", "sections"),
    [
        ("BN158", ON_CURVES + OTHERS),
        ("SECP256K1", ["schnorr"]),
        ("ED448", ["eddsa"]),
        ("X448", ["ecdh"]),
    ],
)
def test_a_replay_of_any_inputs_gets_an_answer_or_a_typed_error(name, sections):
    plan, answered = Plan(name, count=1, edges=False), 0
    for section, operation in plan.operations():
        for case in plan.cases(section, operation) if section in sections else ():
            for i, value in enumerate(case.values):
                for odd in (0, 5) if isinstance(value, int) else (value[:0], value[:1], value * 2):
                    values = [*case.values[:i], odd, *case.values[i + 1 :]]
                    operation.admits(*values)
                    with suppress(mc.MiraclError):
                        answered += bool(case._replace(values=values).solved())
    assert answered >= 9  # X448 has three inputs in all.
