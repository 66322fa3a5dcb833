"""Finite fields and their elements."""

import contextlib
import itertools
import math
import operator
import os
import random
import subprocess
import sys

import pytest

import miracl_core as mc
from miracl_core.textbook import GF, Divisor, EllipticCurve, discrete_log

SIZES = [(2, 1), (2, 4), (3, 3), (5, 2), (17, 1), (7, 2)]


@pytest.mark.parametrize(("p", "k"), SIZES)
def test_every_element_of_a_small_field(p, k):
    F = GF(p, k)
    elements = F.elements()
    squares, g = {a * a for a in elements}, F.primitive_element()
    assert len(set(elements)) == F.order == p**k
    assert {g**n for n in range(F.order - 1)} == set(elements[1:])
    for a in elements:
        assert F(a.to_ints()) == a == a**F.order == a.frobenius().frobenius(-1)
        assert a.frobenius() == a**p == math.prod([a] * p)
        assert a ** (p * p + 3) == math.prod([a] * (p * p + 3))
        assert a.norm() == a ** ((F.order - 1) // (p - 1))
        assert a.trace() == sum(a**p**i for i in range(k))
        assert a.is_square() == (a in squares)
        if a in squares:
            assert a.sqrt() == next(b for b in elements if b * b == a)
        else:
            with pytest.raises(mc.InvalidParameter, match="not a square"):
                a.sqrt()
        if a:
            assert a * (1 / a) == 1 == a**-2 * a * a
            assert a.order() == next(n for n in itertools.count(1) if a**n == 1)
            assert g ** discrete_log(a, g) == a


@pytest.mark.parametrize(("p", "k"), [(2**127 - 1, 3), (65537, 4), (3, 20)])
def test_the_laws_of_a_larger_field(p, k):
    F, rng = GF(p, k), random.Random(1)
    a, b, c = (F.random(rng) for _ in "abc")
    assert (a + b) * c - c * b == a * c
    assert (a / b * b, 3 - a, (a * a).sqrt() in (a, -a)) == (a, -(a - 3), True)
    assert sum(n * F.generator**i for i, n in enumerate(F.modulus)) == 0


@pytest.mark.parametrize(("p", "k", "count"), [(2, 6, 9), (3, 4, 18), (5, 3, 40), (2, 5, 6)])
def test_as_many_moduli_are_accepted_as_gauss_counted(p, k, count):
    def makes_a_field(lower):
        try:
            return bool(GF(p, modulus=[*lower, 1]))
        except mc.InvalidParameter:
            return False

    assert sum(map(makes_a_field, itertools.product(range(p), repeat=k))) == count


def test_the_chosen_modulus_never_changes():
    chosen = [GF(*size).modulus for size in [(23, 2), (13, 2), (5, 3), (2, 8), (47, 4), (47, 1)]]
    assert chosen[:4] == [(1, 0, 1), (2, 0, 1), (1, 1, 0, 1), (1, 1, 0, 1, 1, 0, 0, 0, 1)]
    assert chosen[4:] == [(5, 1, 0, 0, 1), None]


@pytest.mark.parametrize(("p", "k"), SIZES)
def test_roots(p, k):
    F, rng = GF(p, k), random.Random(2)
    for degree in range(7):
        f = [*(F.random(rng) for _ in range(degree)), 1]
        expected = [x for x in F.elements() if not sum(c * x**i for i, c in enumerate(f))]
        assert F.roots(f) == expected
    assert F.roots([0, 0, 1, -2, 1, 0]) == [0, 1]


def test_the_prime_field_mixes_with_its_extensions_and_nothing_else_does():
    F, K = GF(7), GF(7, 2)
    u = K.generator
    assert [(F(3) + u).field, (u / F(3)).field, (F(3) / u).field, (F(3) - K(3)).field] == [K] * 4
    assert len({F(3), K(3), GF(7, 3)(3), 3}) == 1
    assert GF(7, 2).generator + u == 2 * u
    for other in (GF(7, modulus=[2, 0, 1]), GF(7, 2, name="i"), GF(7, 4), GF(11, 2), GF(11)):
        if other.characteristic == 7:
            with pytest.raises(TypeError, match="different fields"):
                operator.eq(other.generator, u)
        else:
            assert other.generator != u
        for mix in (u.__add__, u.__sub__, u.__mul__, u.__truediv__, K):
            with pytest.raises(TypeError, match="different fields"):
                mix(other.generator)
    assert F(3) != GF(11)(3)
    for foreign in (1.5, "3", mc.explore.toy_curve("BN").Fp(3)):
        with pytest.raises(TypeError):
            u + foreign
        with pytest.raises(TypeError):
            K(foreign)
    with pytest.raises(TypeError, match="outside the prime field"):
        int(u)


@pytest.mark.parametrize(
    ("small", "large"),
    [(GF(7, 2), GF(7, 6)), (GF(2, 3), GF(2, 6)), (GF(5, modulus=[1, 0, 1, 1]), GF(5, 3))],
    ids=str,
)
def test_an_embedding_is_a_homomorphism_that_can_be_undone(small, large):
    a, b = small.generator + 1, small.generator**2
    up = large.embed
    assert (up(a * b), up(a + b), small.embed(up(a))) == (up(a) * up(b), up(a) + up(b), a)
    if large.degree > small.degree:
        with pytest.raises(mc.InvalidParameter, match="is outside"):
            small.embed(large.generator)


@pytest.mark.parametrize(("p", "degrees"), [(11, (2, 4, 6, 12)), (2, (2, 3, 4, 6, 8, 12, 24))])
def test_an_embedding_is_the_same_by_way_of_any_other_field(p, degrees):
    rng = random.Random(1)

    def with_another_modulus(k):
        while True:
            with contextlib.suppress(mc.InvalidParameter):
                return GF(p, modulus=[*(rng.randrange(p) for _ in range(k)), 1], name="v")

    fields = [*(GF(p, k) for k in degrees), *map(with_another_modulus, degrees)]
    for small in fields:
        a, b = small.generator, small.random(rng)
        larger = [K for K in fields if K.degree % small.degree == 0]
        assert all(K.embed(a * b + a) == K.embed(a) * K.embed(b) + K.embed(a) for K in larger)
        for K, L in itertools.product(larger, repeat=2):
            assert L.embed(K.embed(a)) == L.embed(a)


def test_a_point_is_the_same_by_way_of_any_other_field():
    C = EllipticCurve(GF(11), 0, 4)
    C2, C3, C4, C6, C12 = map(C.extension, (2, 3, 4, 6, 12))
    P, Q = C(0, 2), C2(8, C2.field.generator)
    assert (C12(C6(Q)), C2(C4(C6(Q))), C3(C2(P))) == (C12(Q), Q, P)
    assert (C2(P) in C3, C2.identity in C3, C4(Q) in C6, Q in C3) == (True, True, True, False)
    D = EllipticCurve(GF(5, 2), [0, 1], 1)
    assert D.extension(2).extension(3) == D.extension(6)
    assert D.generators()[0] in D.extension(2).extension(3)
    assert {D.identity, D.extension(2).identity} == {D.identity}


def test_values_of_two_extensions_are_not_called_unequal():
    C2 = EllipticCurve(GF(11, 2), 0, 4)
    C4, u = C2.extension(2), C2.field.generator
    Q, i = C2(8, u), GF(11, 2, name="i").generator
    for a, b in ((u, C4.field.embed(u)), (Q, C4(Q)), (Divisor(Q), Divisor(C4(Q)))):
        with pytest.raises(TypeError, match="different fields"):
            operator.eq(a, b)
    assert (u * u == i * i, u == i * i, len({u, i})) == (True, False, 2)


def test_a_square_root_that_would_take_minutes_is_refused():
    K = GF(2**255 - 19, modulus=[-2, *[0] * 127, 1])
    with pytest.raises(mc.InvalidParameter, match="a square root would take"):
        K(4).sqrt()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: GF(49), r"GF\(p, k\)"),
        (lambda: GF(-7), "not a prime"),
        (lambda: GF(7, 0), "at least 1"),
        (lambda: GF(5, modulus=[1, 0, 1]), "has a factor"),
        (lambda: GF(7, modulus=[1, 0, 2, 0, 1]), "has a factor"),
        (lambda: GF(47, modulus=[1, 0, -4, 0, 5]), "constant first"),
        (lambda: GF(7, 3, modulus=[1, 0, 1]), "has degree 2"),
        (lambda: GF(7, 2, name="<b>"), "letters"),
        (lambda: GF(7, 2, name="x"), "letters"),
        (lambda: GF(7, 2)([1, 2, 3]), "too many"),
        (lambda: GF(7, 3).embed(GF(7, 2).generator), "no subfield"),
        (lambda: GF(7)(0).order(), "zero"),
        (lambda: GF(7)(3).order(multiple=4), "no multiple"),
        (lambda: GF(7).roots([0]), "zero polynomial"),
        (lambda: GF(2**2203 - 1), "limit on p is 2,048"),
        (lambda: GF(7, 10**9), "degree is 128"),
        (lambda: GF(2**521 - 1, 100), "32,768 bits"),
        (lambda: GF(2**127 - 1, 60), "limit on p is 38 bits"),
        (lambda: GF(2**1279 - 1)(3).order(), "needs the factors"),
        (lambda: GF(65537).elements(), "limit is 65,536"),
        (lambda: GF(65537).roots([1] * 1000), "limit in this field"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(mc.InvalidParameter, match=message):
        call()


@pytest.mark.parametrize("F", [GF(7), GF(7, 2)], ids=str)
def test_zero(F):
    assert (F.zero**0, F.zero ** (F.order - 1), F.zero ** (5 * F.order - 5)) == (1, 0, 0)
    for divide in (lambda: 1 / F.zero, lambda: F.one / 7, lambda: F.zero**-1):
        with pytest.raises(ZeroDivisionError):
            divide()


def test_a_set_is_in_the_same_order_in_each_run():
    script = "from miracl_core.textbook import GF; print(set(GF(5, 2).elements()))"
    command = [sys.executable, "-c", script]
    runs = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    assert len({subprocess.check_output(command, env=env) for env in runs}) == 1
