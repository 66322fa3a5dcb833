"""Curves over GF(2^m): every point of small ones, and the points of small order of the rest."""

import json
import pickle
import random
from itertools import product

import pytest
from support import textbook
from support.curves import BINARY, IS_WIDE

import miracl_core as mc
from miracl_core import explore
from miracl_core._define.records import from_json, from_record
from miracl_core._params.security import security_bits
from miracl_core._registry import instance

TOY = explore.toy_curve("binary")
RECORD = json.loads(TOY._params.json)
COFACTOR_2 = {"a": 1, "order": 71, "cofactor": 2, "generator": [3, 86]}


@pytest.fixture(params=[{}, COFACTOR_2], ids=["cofactor 4", "cofactor 2"])
def G(request):
    return instance(from_record(RECORD | request.param), "python").G1


def test_the_points_are_the_solutions_of_the_equation(G):
    elements = [*map(G.field, range(G.field.order))]
    pairs = product(elements, repeat=2)
    solutions = [(x, y) for x, y in pairs if y * (y + x) == x * x * (x + G.a) + G.b]
    assert [(P.x, P.y) for P in explore.all_points(G)[1:]] == solutions
    assert len(solutions) + 1 == G.cofactor * G.order


def test_multiples_are_repeated_sums(G):
    points = explore.all_points(G)
    for P in points if IS_WIDE else points[:4] + points[-4:]:
        total = G.identity
        for k in range(len(points) + 2):
            assert k * P == total == -(-k * P)
            total += P


def test_traces_find_the_subgroup(G):
    members = set(explore.all_points(G, subgroup=True))
    points = explore.all_points(G)
    assert [P.in_subgroup() for P in points] == [P in members for P in points]
    assert {P.clear_cofactor() for P in points} == members


def test_exactly_the_compressed_points_are_read(G):
    written = {bytes(P): P for P in explore.all_points(G)[1:]}
    assert len(written) == G.cofactor * G.order - 1
    for data in map(bytes, product((2, 3), range(256))):
        if data in written:
            assert G.from_bytes(data, check_subgroup=False) == written[data]
        else:
            with pytest.raises(mc.InvalidEncoding):
                G.from_bytes(data, check_subgroup=False)


def by_the_manual(G, u):
    z = G.field(2)
    if not (c := u * u + u + G.a):
        return c, G.b.sqrt()
    for t in (z, 1 + z, z + z * z):
        x = t * c / (1 + z + z * z)
        if not (h := x + G.a + G.b / (x * x)).trace():
            v = h.half_trace()
            return x, x * (v if v.sign() == u.sign() else v + 1)
    raise AssertionError


def test_the_map_is_the_manuals(G):
    for u in map(G.field, range(G.field.order)):
        assert textbook.affine(G.map2point(u)) == by_the_manual(G, u)


@pytest.mark.parametrize("name", BINARY)
def test_so_it_is_on_built_in_curves(name, needs_c):
    G, rng = mc.curve(name, backend="c").G1, random.Random(name)
    for u in (G.field.random(rng) for _ in range(12)):
        assert textbook.affine(G.map2point(u)) == by_the_manual(G, u)


@pytest.mark.parametrize("name", BINARY)
def test_points_of_order_2_and_4(name, backend):
    G = mc.curve(name, backend=backend).G1
    g, two = G.generator, G(0, G.b.sqrt(), check_subgroup=False)
    assert (-two, two + two, 2 * two, 3 * two, G.order * two) == (two, 0, 0, two, two)
    assert bytes(two) == b"\2" + bytes(G.field.zero)
    with pytest.raises(mc.InvalidEncoding, match="has no sign"):
        G.from_bytes(b"\3" + bytes(G.field.zero), check_subgroup=False)
    small = [two]
    if G.cofactor == 4:
        small += [four := G(1, 0, check_subgroup=False), G(1, 1, check_subgroup=False)]
        assert [k * four for k in range(1, 6)] == [four, two, small[2], 0, four]
        assert (four + four, four + two, -four) == (two, small[2], small[2])
    for t in small:
        assert (t.clear_cofactor(), (g + t) - g, (g + t).clear_cofactor()) == (0, t, G.cofactor * g)
        assert G.msm([t, g + t], [3, 5]) == G.msm_vartime([t, g + t], [3, 5]) == 5 * g
        for P in (t, g + t):
            assert not P.in_subgroup()
            assert pickle.loads(pickle.dumps(P)) == P
            for data in (bytes(P), P.to_bytes(compressed=False)):
                assert G.from_bytes(data, check_subgroup=False) == P
                for read in (G.from_bytes, G.vector_from_bytes):
                    with pytest.raises(mc.InvalidPoint, match="subgroup"):
                        read(data)


def test_coordinates_are_ints_of_bits(backend):
    G = mc.curve("K233", backend=backend).G1
    x, y = int(G.generator.x), int(G.generator.y)
    assert repr(G(x, y)) == f"K233.G1({x:#x}, {y:#x})"
    for bad, cause in [((x, -y), "range"), ((x + 2**233, y), "range"), ((y, x), "y before x")]:
        with pytest.raises(mc.InvalidPoint, match=cause):
            G(*bad)
    with pytest.raises(TypeError, match="int of its bits"):
        G([x], [y])


def test_a_point_of_a_users_curve_is_pickled_with_it():
    P = 3 * TOY.G1.generator
    assert pickle.loads(pickle.dumps([P, TOY.G1.vector([P, 0 * P])])) == [P, [P, 0]]


@pytest.mark.parametrize("name", BINARY)
def test_built_in_records_are_valid(name):
    params = mc.curve(name, backend="python")._params
    assert from_json(params.json) == [params._replace(built_in=False)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"p": 7}, "unknown key 'p'"),
        ({"polynomial": [7, 0]}, "3 or 5 exponents"),
        ({"polynomial": [0, 1, 7]}, "3 or 5 exponents"),
        ({"polynomial": [7, 1, 1]}, "3 or 5 exponents"),
        ({"polynomial": [10**9, 1, 0]}, "limit"),
        ({"polynomial": [8, 4, 3, 1, 0]}, "must be odd"),
        ({"polynomial": [7, 6, 0]}, "at most 3/4"),
        ({"polynomial": [7, 2, 0]}, "not irreducible"),
        # The degrees of its factors all divide 15, so z^(2^15) is z.
        ({"polynomial": [15, 11, 10, 2, 0]}, "not irreducible"),
        ({"a": -1}, "a: an element is from 0"),
        ({"generator": [128, 1]}, "generator: an element is from 0"),
        ({"b": 0}, "singular"),
        ({"generator": [1, 2]}, "not on the curve"),
        ({"generator": [0, 1]}, "does not have that order"),
        ({"order": 58}, "not an odd prime"),
        ({"order": 31}, "does not have that order"),
        ({"cofactor": 2}, "Hasse"),
        ({"cofactor": 5}, "must be 4"),
        ({"b": 14, "order": 17, "cofactor": 8, "generator": [28, 60]}, "8 divides"),
    ],
)
def test_bad_records(change, cause):
    with pytest.raises(mc.InvalidParameter, match=cause):
        from_record(RECORD | change)


def test_define_curve_says_where_to_go():
    with pytest.raises(mc.InvalidParameter, match="parameter file"):
        mc.define_curve("B", form="binary", p=2, a=0, b=1, order=29, cofactor=4, generator=(1, 1))


def test_a_curve_of_the_users_is_rated_by_the_attacks_on_its_field():
    koblitz = mc.curve("K233")._params._replace(name="mine")
    assert security_bits(koblitz) == 112
    assert security_bits(ordinary := koblitz._replace(b=2)) == 116
    assert security_bits(ordinary._replace(polynomial=(235, 9, 6, 1, 0))) == 75  # 235 = 5 * 47
