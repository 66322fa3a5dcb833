"""What holds for all operations, and that docs/vectors.md lists them as they are."""

import re
from functools import cache

import pytest
from support.curves import BINARY, IS_WIDE, ROOT

from miracl_core.crosscheck import _conventions, _offer, _spelling
from miracl_core.crosscheck._contracts import Contract
from miracl_core.crosscheck._sections import SECTIONS
from miracl_core.crosscheck._suite import Plan

CURVES = ("NIST192", "BN158", "ED25519", "C25519", "RISTRETTO255", "SECP256K1", "BLS12381")
CURVES += ("K163",)
CURVES += ("ALT_BN128", "BLS24479", "SS512", "MNT159", "ED448") * IS_WIDE


@cache
def operations():
    """Return each with its plan and section: on every curve if wide, or else on its first."""
    found = {}
    for name in CURVES:
        limbs = {} if name in BINARY else {"word": 64, "limb_bits": 56}
        plan = Plan(name, count=1, conventions=limbs)
        for section, operation in plan.operations():
            is_apart = IS_WIDE or section == "ecdh"  # X25519 shares its names with SEC 1's.
            found.setdefault((operation.name, name * is_apart), (plan, section, operation))
    return list(found.values())


def rows(heading):
    """Return the cells of the table whose first row starts so."""
    text = (ROOT / "docs" / "vectors.md").read_text(encoding="utf-8")
    lines = text.partition(f"\n| {heading} |")[2].partition("\n\n")[0].split("\n")[2:]
    return [line.strip("| ").split(" | ") for line in lines]


def quoted(text):
    return re.findall("`([^`]+)`", text)


def signature(section, name, inputs):
    """A row serves several fields, groups or formats, so those are left out."""
    layer = re.sub(r"^f[pr]\d*$", "fp", section).replace("g2", "g1")
    return layer, re.sub(r"\.g[12]$", "", name).rpartition(".")[2], inputs


def test_the_manual_has_every_operation_with_its_inputs_and_no_other():
    table = rows("section")
    documented = {
        signature(quoted(sections)[0], name, inputs)
        for sections, cell, _ in table
        for names, inputs in re.findall(r"([^()]+)\(([^()]+)\)", cell)
        for name in quoted(names)
    }
    assert documented == {signature(s, op.name, ", ".join(op.inputs)) for _, s, op in operations()}
    layers = [signature(quoted(row[0])[0], "", "")[0] for row in table]
    assert [*dict.fromkeys(layers)] == [*{signature(s.name, "", "")[0]: 0 for s in SECTIONS}]


def test_the_manual_has_every_contract_as_ops_words_it():
    assert rows("contract") == [[f"`{contract}`", contract.meaning] for contract in Contract]


@pytest.mark.parametrize(("heading", "keys"), [("name", _conventions.KEYS), ("key", _offer.KEYS)])
def test_the_manual_has_every_convention_and_key_of_hello(heading, keys):
    assert {name for row in rows(heading) for name in quoted(row[0])} == set(keys)


def test_no_name_is_taken_for_a_misspelling_and_no_ending_is_unused():
    used = {operation.name for _, _, operation in operations()}
    assert used - _spelling.names() == set()
    for starts, ends in _spelling.ENDINGS.items():
        for end in ends.split():
            assert used & {f"{start}.{end}".lstrip(".") for start in starts.split(" ")}, end


def test_every_family_has_an_aim_and_a_name_that_a_baseline_can_hold():
    for _, _, operation in operations():
        for name, aim, _ in operation.edges:
            assert re.fullmatch("[a-z]+", name), operation.name
            assert name not in ("random", "mutant", "replay"), operation.name
            assert re.fullmatch(r"\S.{8,}[^.\s]", aim), operation.name


def test_every_case_is_admitted_and_every_contract_is_leaned_on():
    used = set()
    for plan, section, operation in operations():
        for case in plan.cases(section, operation):
            assert operation.admits(*case.values), (plan.curve.name, case.id)
            used.update(case.contracts)
    assert used == set(Contract)
