"""The Hypothesis strategies that users get."""

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st
from support.process import python

import miracl_core as mc
from miracl_core import testing

E = mc.curve("BLS12381")


def reaches(strategy, condition):
    return condition(find(strategy, condition, settings=settings(max_examples=3000)))


def test_elements_reach_edges_and_uniform_values():
    elements = testing.field_elements(E.Fp, limb_bits=58)
    assert reaches(elements, lambda a: a == -1)
    assert reaches(elements, lambda a: a == 2**58 - 1)
    assert reaches(elements, lambda a: a * 2**406 == 2**58 - 1)
    assert reaches(testing.field_elements(E.Fp2), lambda a: min(a.to_ints()) > 2**370)
    assert reaches(testing.scalars(E), lambda k: k == E.order - 1)


def test_points_leave_the_subgroup_on_request():
    anywhere = testing.points(E.G1, subgroup=False)
    assert reaches(anywhere, lambda p: not p.is_identity() and (3 * p).is_identity())
    assert reaches(testing.points(E.G1), lambda p: p.is_identity())
    assert reaches(testing.points(mc.curve("K233").G1, subgroup=False), lambda p: p and not p.x)


@given(testing.points(E.G2), testing.gt_elements(E.GT), testing.scalars(E))
def test_members_are_members(q, g, k):
    assert (E.G2.from_bytes(bytes(q)), E.GT.from_bytes(bytes(g))) == (q, g)
    assert 0 <= k < E.order


@pytest.mark.parametrize(
    "group",
    [E.G2, *(mc.curve(n).G1 for n in ("ALT_BN128", "ED25519", "C25519", "NIST256", "K233"))],
    ids=str,
)
def test_malformed_encodings_are_refused(group):
    strategies = {name: testing.malformed_encodings(group, name) for name in group.formats}

    @given(st.fixed_dictionaries(strategies))
    def run(samples):
        for name, data in samples.items():
            with pytest.raises((mc.InvalidEncoding, mc.InvalidPoint)):
                group.from_bytes(data, name)

    run()


def test_without_hypothesis_the_error_names_the_extra():
    code = "import sys, miracl_core; sys.modules['hypothesis'] = None; miracl_core.testing"
    assert 'the extra "testing"' in python("-c", code).stderr
