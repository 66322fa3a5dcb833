"""RFC 9380: expand_message_xmd with SHA-256, and the simplified SWU map through an isogeny."""

from functools import cache
from hashlib import sha256

from .parameters import ISOGENIES, P


def expand_message(msg, dst, length):
    if length > 255 * 32:
        raise ValueError("too long an output")
    if len(dst) > 255:
        dst = sha256(b"H2C-OVERSIZE-DST-" + dst).digest()
    suffix = dst + bytes([len(dst)])
    first = sha256(bytes(64) + msg + length.to_bytes(2) + b"\0" + suffix).digest()
    out, block = b"", bytes(32)
    for i in range(1, (length + 31) // 32 + 1):
        mixed = bytes(a ^ b for a, b in zip(first, block, strict=True))
        block = sha256(mixed + bytes([i]) + suffix).digest()
        out += block
    return out[:length]


def hash_to_field(group, msg, dst, count):
    data = expand_message(msg, dst, 64 * group.degree * count)
    ints = [int.from_bytes(data[i : i + 64]) % P for i in range(0, len(data), 64)]
    return [group.element(*ints[i : i + group.degree]) for i in range(0, len(ints), group.degree)]


@cache
def _constants(group):
    def read(value):
        if isinstance(value, list):
            return [read(text) for text in value]
        ints = [int(word, 0) % P for word in value.split()]
        return group.element(*ints)

    return {key: read(value) for key, value in ISOGENIES[group.name.upper()].items()}


def _swu(group, u):
    z, a, b = (_constants(group)[key] for key in "zab")
    t = z * u * u % P
    if denominator := (t * t + t) % P:
        x = -b * (denominator + group.one) * group.invert(a * denominator) % P
    else:
        x = b * group.invert(z * a) % P
    if not group.is_square((x * x * x + a * x + b) % P):
        x = t * x % P
    y = group.sqrt((x * x * x + a * x + b) % P)
    return x, y if group.sgn0(y) == group.sgn0(u) else -y % P


def _evaluate(coefficients, x):
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = (total * x + coefficient) % P
    return total


def map_to_curve(group, u):
    x, y = _swu(group, u)
    names = "x_num", "x_den", "y_num", "y_den"
    x_num, x_den, y_num, y_den = (_evaluate(_constants(group)[name], x) for name in names)
    if not x_den:
        return group.identity
    return x_num * group.invert(x_den) % P, y * y_num * group.invert(y_den) % P, group.one


def hash_to_curve(group, msg, dst, count=2):
    """With a count of 1, this is encode_to_curve."""
    points = [map_to_curve(group, u) for u in hash_to_field(group, msg, dst, count)]
    return group.clear_cofactor(group.sum(points))
