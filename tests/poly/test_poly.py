"""Polynomials, against plain ints."""

import itertools
import pickle
import random

import pytest

import miracl_core as mc
from miracl_core import poly
from miracl_core.explore import toy_curve
from miracl_core.poly import Polynomial, _ring, _tree


@pytest.fixture(params=["BLS12381", "BN254"], ids=["with roots of unity", "without"])
def F(request, backend):
    return mc.curve(request.param, backend=backend).Fr


@pytest.fixture(params=[False, True], ids=["as tuned", "fast methods throughout"])
def thresholds(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(_ring, "_SHORT_FACTOR", 1)
        monkeypatch.setattr(_ring, "_SHORT_DIVISION", 1)
        monkeypatch.setattr(_tree, "_LEAF", 2)
        monkeypatch.setattr(_tree, "_SHORT_EVALUATION", 1)


def draw(F, n, seed=0):
    rng = random.Random(f"{n} {seed}")
    return [rng.choice([0, 1, F.order - 1, rng.randrange(F.order)]) for _ in range(n - 1)] + [
        rng.randrange(1, F.order)
    ] * (n > 0)


def ints(f):
    return [*map(int, f.coefficients)]


def product(a, b, p):
    result = [0] * (len(a) + len(b) - 1 if a and b else 0)
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            result[i + j] += x * y
    return [n % p for n in result]


def value(a, x, p):
    return sum(c * pow(x, i, p) for i, c in enumerate(a)) % p


SIZES = [(m, n) for m in range(8) for n in range(8)] + [(65, 65), (65, 64), (200, 66)]


def test_products_and_quotients(F, thresholds):
    for m, n in SIZES:
        a, b = draw(F, m), draw(F, n, 1)
        f, g = Polynomial(F, a), Polynomial(F, b)
        assert ints(f * g) == product(a, b, F.order)
        assert (f + g)(3) == f(3) + g(3) == value(a, 3, F.order) + value(b, 3, F.order)
        assert f - g + g == f
        if g:
            rest = Polynomial(F, draw(F, n - 1, 2))
            assert divmod(f * g + rest, g) == (f, rest)


def test_any_part_of_a_product(F, thresholds):
    for m, n in ((0, 3), (5, 4), (6, 4), (9, 2)):
        a, b = draw(F, m), draw(F, n, 1)
        whole = product(a, b, F.order) + [0] * 20
        for start, stop in itertools.combinations_with_replacement(range(m + n + 2), 2):
            assert _ring.product(F.vector(a), F.vector(b), start, stop) == whole[start:stop]


@pytest.mark.parametrize(
    ("m", "n"), [(0, 3), (3, 0), (1, 1), (4, 1), (2, 2), (5, 3), (8, 2), (3, 9)]
)
def test_composition_and_many_values(F, thresholds, m, n):
    f, g = Polynomial(F, draw(F, m)), Polynomial(F, draw(F, n, 1))
    xs = F.vector([*range(max(m * n, 1)), 0, 7])
    assert f(xs) == [value(ints(f), x, F.order) for x in xs.to_ints()]
    for inner in (g, Polynomial(F, [0, 5])):
        assert f(inner).degree <= max(f.degree, 0) * max(inner.degree, 0)
        assert f(inner)(xs) == f(inner(xs))


def test_roots_are_all_that_a_search_finds():
    E, rng = toy_curve("BN"), random.Random(1)
    for F, degree in itertools.product((E.Fr, E.Fp), range(12)):
        f = Polynomial.random(F, degree, rng) * poly.vanishing(F, rng.choices(range(9), k=degree))
        assert f.roots() == [x for x in range(F.order) if f(x) == 0]


@pytest.mark.parametrize("label", ["Fr", "Fp2"])
def test_roots_in_a_large_field(E, label):
    F = getattr(E, label)
    roots, X = [F.zero, -F.one, *F.random_vector(3, random.Random(1))], Polynomial(F, [0, 1])
    square = next(c for n in range(9) if not (c := F.from_ints([n] * F.degree)).is_square())
    f = 3 * poly.vanishing(F, roots + roots[1:3]) * (X**2 - square)
    assert f.roots() == sorted(roots, key=bytes)
    assert (X**2 - square).roots() == [] == Polynomial(F, [5]).roots()


def test_random_polynomials(E):
    f = Polynomial.random(E.Fr, 3, random.Random(1))
    assert f.to_vector() == E.Fr.random_vector(4, random.Random(1)) == f.coefficients
    assert (
        Polynomial.random(E.Fr, 3) != Polynomial.random(E.Fr, 3) != Polynomial.random(E.Fr, -1) == 0
    )
    with pytest.raises(mc.InvalidParameter, match="a degree must be -1 or more"):
        Polynomial.random(E.Fr, -2)


def test_long_divisions_and_many_values(needs_c):
    F = mc.curve("BLS12381").Fr
    f, g, rest = (Polynomial(F, draw(F, n)) for n in (1001, 300, 250))
    assert divmod(f * g + rest, g) == (f, rest)
    assert f.evaluate(range(1000))[::37] == [f(x) for x in range(0, 1000, 37)]


@pytest.mark.parametrize("n", [1, 2, 3, 8, 21])
def test_interpolation(F, thresholds, n):
    a, xs, p = draw(F, n), [x**5 - 1 for x in range(n)], F.order
    ys = [value(a, x, p) for x in xs]
    assert ints(poly.interpolate(F, xs, iter(ys))) == a
    for at in (0, 7, xs[-1]):
        weights = poly.lagrange_coefficients(F, xs, at=at)
        assert sum(w * y for w, y in zip(weights, ys, strict=True)) == value(a, at, p)
    z = poly.vanishing(F, xs)
    assert (z.degree, z.coefficients[-1], z.evaluate(xs)) == (n, 1, [0] * n)


@pytest.mark.parametrize("n", [1, 2, 4, 32])
def test_the_transform(E, n):
    F, a = E.Fr, draw(E.Fr, n)
    values = poly.ntt(F, a)
    assert values == [value(a, int(F.root_of_unity(n) ** i), F.order) for i in range(n)]
    assert poly.inverse_ntt(F, values) == a


@pytest.mark.parametrize(("name", "generator", "bits"), [("BLS12381", 7, 32), ("ALT_BN128", 5, 28)])
def test_roots_of_unity_are_the_ones_that_others_use(name, generator, bits):
    F = mc.curve(name).Fr
    for n in (1, 2, 3, 12, 2**bits):
        assert F.root_of_unity(n) == pow(generator, (F.order - 1) // n, F.order)
    with pytest.raises(mc.InvalidParameter, match=rf"2\^{bits} is the highest"):
        F.root_of_unity(2 ** (bits + 1))
    with pytest.raises(mc.InvalidParameter, match="below 65536"):
        F.root_of_unity(F.order - 1)


def test_a_root_has_exactly_its_order():
    F = toy_curve("BLS12").Fr
    for n in (n for n in range(1, 241) if 240 % n == 0):
        assert len({F.root_of_unity(n) ** i for i in range(240)}) == n


def test_batch_inverse(E):
    for F in (E.Fr, E.Fp2):
        for n in range(5):
            values = [F.random(random.Random(i)) for i in range(n)]
            assert poly.batch_inverse(F, values) == [1 / a for a in values]
    with pytest.raises(ZeroDivisionError, match="index 1"):
        poly.batch_inverse(E.Fr, [1, E.order, 2])


def test_it_reads_like_mathematics(E):
    X, zero = Polynomial(E.Fr, [0, 1, 0]), Polynomial(E.Fr, [])
    f = 3 + E.Fr(2) * X**2 - X / 2
    assert (f.degree, f(2), f.derivative()) == (2, 10, 4 * X - E.Fr(1) / 2)
    assert (X**4 - 1) / (X - 1) == 1 + X + X**2 + X**3 == (X**4) // (X - 1)
    assert ((1 - X) ** 3).coefficients == (1, -3, 3, -1)
    assert (X**2 + X) ** 2 == X**2 * (X + 1) ** 2
    assert X**2 % X == 0 == zero == zero**5 != zero**0 == X**0 == 1
    assert (zero.degree, zero(5), poly.vanishing(E.Fr, [])) == (-1, 0, 1)
    assert len({f, f + 0, pickle.loads(pickle.dumps(f)), X - X + 5, 5}) == 2
    assert zero != Polynomial(E.Fp, [])
    i = E.Fp2(0, 1)
    assert poly.vanishing(E.Fp2, [i, -i]).coefficients == (1, 0, 1)


def test_bad_input(E):
    F = E.Fr
    X = Polynomial(F, [0, 1])
    for call, error, message in (
        (lambda: Polynomial(E, [1]), TypeError, "a field such as"),
        (lambda: Polynomial(F, [0.5]), TypeError, "float"),
        (lambda: Polynomial(F, {5: 1, 0: 3}), TypeError, "got dict"),
        (lambda: poly.lagrange_coefficients(F, {3, 1}), TypeError, "got set"),
        (lambda: X + Polynomial(E.Fp, [1]), TypeError, "BLS12381.Fp"),
        (lambda: X * E.G1.generator, TypeError, "Polynomial"),
        (lambda: X(E.Fp(1)), TypeError, "BLS12381.Fp"),
        (Polynomial(F, []).roots, mc.InvalidParameter, "every element"),
        (lambda: (X**5000)(X**5000), mc.InvalidParameter, "at most"),
        (lambda: X(Polynomial(E.Fp, [1])), TypeError, "BLS12381.Fp"),
        (lambda: X % 0, ZeroDivisionError, "zero polynomial"),
        (lambda: X / (X + 1), mc.InvalidParameter, "remainder"),
        (lambda: X**-1, mc.InvalidParameter, "0 or more"),
        (lambda: X**F.order, mc.InvalidParameter, "at most"),
        (lambda: poly.interpolate(F, [1, 2], [1]), mc.InvalidParameter, "2 xs and 1 ys"),
        (lambda: poly.interpolate(F, [], []), mc.InvalidParameter, "at least one"),
        (
            lambda: poly.lagrange_coefficients(F, [1, 2, F.order + 1]),
            mc.InvalidParameter,
            "0 and 2",
        ),
        (lambda: poly.ntt(F, [1, 2, 3]), mc.InvalidParameter, "power of 2"),
        (lambda: poly.ntt(mc.curve("BN254").Fr, range(8)), mc.InvalidParameter, r"2\^2"),
    ):
        with pytest.raises(error, match=message):
            call()


def test_a_result_too_long_for_a_vector_is_refused_before_any_work():
    X = Polynomial(mc.curve("BLS12381").Fp12, [0, 1])
    for work in (lambda: (X + 1) ** 2**23, lambda: (X**4096)(X**2048 + 1)):
        with pytest.raises(mc.InvalidParameter, match="7,456,540 items"):
            work()


def test_an_operand_has_no_index(F):
    with pytest.raises(TypeError) as caught:
        2.0 / Polynomial(F, [1])
    assert "index" not in str(caught.value)
