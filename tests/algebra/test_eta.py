"""The supersingular curves over GF(2^m): their fields, their law and their pairing."""

import inspect
import itertools
import json
import pickle
import random

import pytest
from support import builds, mirror, rare_shapes, textbook
from support.curves import ETA, IS_WIDE

import miracl_core as mc
from miracl_core import compat, explore, keyfiles, poly, schemes
from miracl_core import textbook as by_the_book
from miracl_core._cli import main
from miracl_core._codegen.options import Options
from miracl_core._define.records import from_record
from miracl_core._params import catalog
from miracl_core._registry import instance

TOYS = ["eta-5", "eta-7", "eta-11"]
BUILDS = [
    ("eta-5", Options(16, checked=True, small=True), "portable"),
    ("eta-7", Options(64), "clmul"),
    ("eta-7", Options(32, checked=True), "portable"),
]


def toy(name):
    return instance(rare_shapes.find(name), "python")


def tate(E, P, Q):
    """Miller's algorithm for the order itself, with chords and verticals, and the whole power."""
    top, G = E.GT.field, E.G1
    s, t = top(E.Fp2(0, 1)), top(0, 1)
    X, Y = Q.x + s * s, Q.y + s * Q.x + t
    assert X**3 + X + G.b == Y * Y + Y

    def step(a, b):
        if (total := textbook.add(G, a, b)) is None:
            return X + a[0], None
        slope = a[0] ** 2 + 1 if a == b else (a[1] + b[1]) / (a[0] + b[0])
        return (Y + a[1] + slope * (X + a[0])) / (X + total[0]), total

    f, point = top.one, (start := textbook.affine(P))
    for bit in f"{E.order:b}"[1:]:
        line, point = step(point, point)
        f *= f * line
        if bit == "1":
            line, point = step(point, start)
            f *= line
    return f ** ((top.order - 1) // E.order)


def check_pairing(E):
    rng = random.Random(1)
    j, k = (rng.randrange(1, E.order) for _ in range(2))
    P, Q = j * E.G1.generator, k * E.G1.generator
    value = E.pair(P, Q)
    assert value.to_field() == tate(E, P, Q)
    assert value == E.pair(Q, P) == E.GT.generator ** (j * k) != 1
    assert E.final_exp(E.miller_loop(P, Q) * E.miller_loop(Q.precompute(), P)) == value**2
    assert E.multi_pair([(P, Q), (P, E.G1.identity), (Q.precompute(), P)]) == value**2
    f = E.GT.field.random(rng)
    assert E.final_exp(f).to_field() == f ** ((f.field.order - 1) // E.order)


def check_whole_curve(E):
    G, elements = E.G1, [*map(E.Fp, range(E.Fp.order))]
    pairs = itertools.product(elements, repeat=2)
    points = [None, *((x, y) for x, y in pairs if y * y + y == x**3 + x + G.b)]
    assert len(points) == E.cofactor * E.order
    lifted, g = [textbook.lift(G, a) for a in points], textbook.affine(G.generator)
    for a, P in zip(points, lifted, strict=True):
        assert P.in_subgroup() == (textbook.multiply(G, a, E.order) is None)
        assert textbook.affine(G.from_bytes(bytes(P), check_subgroup=False)) == a
        for b, Q in list(zip(points, lifted, strict=True))[:: 1 if E.cofactor == 1 else 12]:
            # The invalid (0 : 0 : 0) would pass for the identity, but for one more addition.
            expected = textbook.add(G, textbook.add(G, a, b), g)
            assert textbook.affine(P + Q + G.generator) == expected
    assert all(textbook.affine(G.map2point(u)) in points[1:] for u in elements)


@pytest.mark.parametrize("name", TOYS)
def test_the_pairing_is_tates_on_small_curves(name):
    check_pairing(toy(name))


@pytest.mark.parametrize("name", ETA)
def test_so_it_is_in_c(name, needs_c):
    check_pairing(mc.curve(name, backend="c"))


@pytest.mark.parametrize("name", TOYS[:2])
def test_every_point_of_a_small_curve(name):
    check_whole_curve(toy(name))


@pytest.mark.builds
@pytest.mark.parametrize(("name", "options", "kernel"), BUILDS)
def test_small_curves_in_c(name, options, kernel, needs_c, monkeypatch):
    if not IS_WIDE:
        mirror.keep_to_fixed_examples(monkeypatch)
    E = builds.compiled(rare_shapes.find(name), options, kernel=kernel)
    check_whole_curve(E)
    check_pairing(E)
    mirror.check_curve((E, toy(name)), options.word)


def test_gt_is_no_more_than_the_subgroup():
    """With a cofactor, the elements of order 5 pass a test for the order of the curve."""
    E, rng = toy("eta-7"), random.Random(1)
    q, top = E.Fp.order, E.GT.field
    unitary = [(top.random(rng) or top.one) ** (q * q - 1) for _ in range(40)]
    values = [top(0, 1), *(f**k for f in unitary for k in (1, 113, 113 * 29, 113 * 5))]
    verdicts = [E.GT(f, check_subgroup=False).in_subgroup() for f in values]
    assert verdicts == [f**E.order == 1 for f in values]
    assert 40 <= sum(verdicts) < 100


def test_the_tower(backend):
    E = mc.curve("SS2_379", backend=backend)
    s, t, a = E.Fp2(0, 1), E.Fp4(0, 1), E.Fp4.random(random.Random(1))
    assert (s * s, t * t) == (s + 1, t + s)
    assert (E.G2, E.GT.field, E.Fp4.base, E.Fp4.degree) == (E.G1, E.Fp4, E.Fp2, 4 * 379)
    assert (a * a.inverse(), a.sqrt() ** 2, a.frobenius()) == (1, a, a * a)
    assert E.Fp4(5) == E.Fp(5) == 5
    assert E.Fp4.from_ints(a.to_ints()) == a == eval(repr(a), {"SS2_379": E})
    assert E.Fp4.vector([a, 6]).to_ints()[4:] == [6, 0, 0, 0]
    with pytest.raises(TypeError, match="no int but 0 and 1"):
        _ = 2 * a
    with pytest.raises(mc.InvalidParameter, match=r"2\^379 - 1"):
        E.Fp4(2**379)
    with pytest.raises(mc.InvalidEncoding, match="a coefficient is outside"):
        E.Fp4.from_bytes(bytes(48) + b"\x08" + bytes(143))
    with pytest.raises(TypeError, match="not in its extension"):
        a.trace()


def test_values_are_kept_and_shown(backend):
    E = mc.curve("SS2_379", backend=backend)
    g, P = E.GT.generator, E.G1.hash(b"message", b"tag")
    for value in (P, g, g.to_field(), E.Fp2(1, 2), E.GT.vector([g]), E.G1.vector([P])):
        assert pickle.loads(pickle.dumps(value)) == value
    assert E.GT.from_ints(g.to_ints()) == g
    assert b"".join(n.to_bytes(48) for n in g.to_ints()[::-1]) == bytes(g)
    with pytest.raises(mc.InvalidEncoding, match="outside the range"):
        E.GT.from_ints([2**379, 0, 0, 0])
    assert "broken" in repr(E)
    shown = str(explore.show(E))
    for line in ("y^2 + y = x^3 + x + 1", "s^2 = 1 + s", "t^2 = s + t", "(x + s^2, y + s*x + t)"):
        assert line in shown
    assert "z + s + (z + 1)*s*t" in str(explore.show(E.Fp4(E.Fp2(2, 1), E.Fp2(0, 3))))


def test_the_eta_t_value_and_classic_miracls_basis_are_recognised(vectors):
    E = mc.curve("SS2_379")
    case = json.loads((vectors / "computed" / "SS2_379.json").read_text())["gt"]["pairing"][0]
    assert "eta-T" in str(explore.explain(bytes.fromhex(case["eta_t"]), E.GT.generator))

    g, t = E.GT.generator, E.Fp4(0, 1)
    c0, c1, c2, c3 = g.to_ints()
    theirs = [c0, c1 ^ c2, c1 ^ c3, c3]
    assert sum(E.Fp(c) * t**i for i, c in enumerate(theirs)) == g.to_field()
    found = explore.identify(b"".join(c.to_bytes(48) for c in theirs))[0]
    assert (found.curve, found.value) == ("SS2_379", g)
    assert "classic MIRACL" in found.format


def curve_schemes():
    classes = [getattr(module, name) for module in (schemes, compat) for name in module.__all__]
    return [
        pytest.param(kind, id=f"{kind.__module__}.{kind.__name__}")
        for kind in classes
        if inspect.isclass(kind)
        and [*inspect.signature(kind.__init__).parameters][1:2] == ["curve"]
    ]


@pytest.mark.parametrize("name", ETA)
@pytest.mark.parametrize("scheme", curve_schemes())
def test_every_scheme_refuses_them(scheme, name):
    options = {
        schemes.BLS: {"scheme": "basic"},
        schemes.HPKE: {"kdf": "sha256", "aead": "aes128gcm"},
    }.get(scheme, {})
    for given in (name, mc.curve(name)):
        with pytest.raises(mc.InvalidParameter, match="is broken"):
            scheme(given, **options)


@pytest.mark.parametrize("name", ETA)
def test_so_do_key_files(name):
    with pytest.raises(mc.MiraclError, match="is broken"):
        keyfiles.Key.from_secret(name, bytes(mc.curve(name).Fr.one))


@pytest.mark.parametrize("name", ETA)
def test_so_does_the_command(name, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["keygen", name, "--out", "key"]) == 2
    assert "is broken" in capsys.readouterr().err
    assert not [*tmp_path.iterdir()]


def test_what_needs_a_prime_field_refuses_them():
    E = mc.curve("SS2_379")
    P, g = E.G1.generator, E.GT.generator
    calls = [(f, P, P) for f in (explore.trace_pairing, explore.tate_pairing, explore.weil_pairing)]
    calls += [(explore.untwist, P), (explore.frobenius, P), (explore.twist, E, 1, 1)]
    calls += [(by_the_book.convert, value) for value in (E, P, g, E.GT, E.Fp2)]
    calls += [(explore.counting, E), (poly.Polynomial, E.Fp4, [1]), (g.trace,)]
    for function, *arguments in calls:
        with pytest.raises(mc.InvalidParameter, match=r"binary|prime field|no traces"):
            function(*arguments)
    twin, counts = explore.counting(E, inner=False)
    twin.pair(twin.G1.generator, twin.G1.generator)
    assert counts.pairings == 1


@pytest.mark.parametrize("name", ETA if IS_WIDE else ETA[:1])
def test_the_built_in_records_are_valid(name):
    params = catalog.find(name)
    assert from_record(json.loads(params.json) | {"name": "mine"}).order == params.order


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"a": 0}, "needs a = 1"),
        ({"b": 2}, "b = 0 or 1"),
        ({"cofactor": 1}, "the cofactor must be 5"),
        ({"order": 31}, "order must be 2"),
        ({"generator": [0, 0]}, "does not have that order"),
        ({"generator": [0, 2]}, "not on the curve"),
        ({"pairing": {"family": "supersingular"}}, "must be eta-T"),
        ({"form": "binary"}, "unknown key 'pairing'"),
    ],
)
def test_a_wrong_record_is_refused(change, message):
    with pytest.raises(mc.InvalidParameter, match=message):
        from_record(json.loads(rare_shapes.find("eta-7").json) | change)


def test_bits_in_place_of_coefficients_are_named():
    GT = mc.curve("SS2_379").GT
    with pytest.raises(mc.InvalidEncoding, match="writes its field's elements"):
        GT.from_ints(GT.generator.to_field().to_ints())
