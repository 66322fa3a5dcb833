"""A port that remembers its last answer under too short a key fails the family "state"."""

import pytest

from miracl_core.crosscheck._suite import Plan

KEYS = {
    "the tag's length": ("maps", "hash_to_curve.g1", lambda msg, dst: (msg, len(dst))),
    "the tag's start": ("maps", "expand_message", lambda msg, dst, n: (msg, dst[:32], n)),
    "the message's start": ("maps", "hash_to_field.g1", lambda msg, dst: (msg[:64], dst)),
    "message and tag joined": ("maps", "encode_to_curve.g1", lambda msg, dst: msg + dst),
    "the point's x": ("g1", "g1.mul", lambda p, k: (p.x, k)),
    "the point's y": ("g1", "g1.mul", lambda p, k: (p.y, k)),
    "key and signature": ("ecdsa", "ecdsa.verify", lambda pk, digest, sig: (pk, sig)),
    "the key's x": ("ecdsa", "ecdsa.verify", lambda pk, digest, sig: (pk[1:33], digest, sig)),
}


@pytest.mark.parametrize(("section", "op", "key"), KEYS.values(), ids=KEYS)
def test_two_cases_share_the_key_and_differ_in_their_answers(section, op, key):
    plan = Plan("SECP256K1", sections=section, count=0)
    (operation,) = (operation for _, operation in plan.operations() if operation.name == op)
    found = [case for case in plan.cases(section, operation) if "/state-" in case.id]
    remembered = {}
    assert any(
        remembered.setdefault(key(*case.values), answer) != answer
        for case, answer in ((case, operation.answer(case.values)) for case in found)
    )
