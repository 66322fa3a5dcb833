"""Small curves for the tests of `textbook`."""

import itertools
import random

from miracl_core import textbook


def is_smooth(a, b):
    return bool(4 * a**3 + 27 * b**2)


def every_curve(field):
    pairs = itertools.product(field.elements(), repeat=2)
    return [textbook.EllipticCurve(field, a, b) for a, b in pairs if is_smooth(a, b)]


def random_curves(field, count, seed=0):
    """Yield curves, of which many have j = 0 or 1728, or are defined over the prime field."""
    rng = random.Random(f"{field.order} {seed}")
    while count:
        a, b = (
            rng.choice([field.zero, field.prime_field.random(rng), *[field.random(rng)] * 3])
            for _ in "ab"
        )
        if is_smooth(a, b):
            count -= 1
            yield textbook.EllipticCurve(field, a, b)


def costello():
    """Return P and Q of example 5.3.1 in Costello's "Pairings for Beginners". Their order is 17."""
    curve = textbook.EllipticCurve(textbook.GF(47), 21, 15)
    larger = curve.over(textbook.GF(47, modulus=[5, 0, -4, 0, 1]))
    return curve(45, 23), larger([29, 0, 31], [0, 11, 0, 35])
