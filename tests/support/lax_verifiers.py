"""Verifiers written from their standards. Each lacks the one check that `lacks` names."""

import hashlib
from functools import cache
from itertools import pairwise

import miracl_core as mc
from miracl_core._backends.interface.lattices import MLDSA_SETS
from miracl_core._backends.reference.lattices.mldsa import ReferenceMlDsa


class Refused(Exception):
    pass


class Checks:
    def __init__(self, lacks=None):
        self.lacks = lacks

    def __call__(self, name, holds):
        if not holds and name != self.lacks:
            raise Refused

    def verdict(self, verify, *values):
        try:
            return verify(self, *values)
        except (Refused, IndexError):
            return False


def _value(check, data, tag):
    check("tag", data[0] == tag)
    length, start = data[1], 2
    if length > 0x80:
        start += length - 0x80
        length = int.from_bytes(data[2:start])
        check("no zero in a length", data[2] != 0)
        if check.lacks == "a length fits 32 bits":
            length %= 2**32
        else:
            check("short form", length >= 0x80 or data[2] == 0)
    check("enough bytes", start + length <= len(data))
    return data[start : start + length], data[start + length :]


def der_pair(check, sig):
    body, rest = _value(check, sig, 0x30)
    check("nothing after the sequence", not rest)
    numbers = []
    for name in "rs":
        content, body = _value(check, body, 2)
        check(f"{name} is not negative", content[0] < 0x80)
        check(f"{name} is not padded", content[0] or len(content) == 1 or content[1] >= 0x80)
        numbers.append(int.from_bytes(content))
    check("nothing after s", not body)
    return numbers


def _times(E, k, xy):
    """Multiply on the curve where a point lies. Those off ours come with a k of 0 or 1."""
    if xy is None or k in (0, 1):
        return xy if k else None
    if (xy[1] ** 2 - xy[0] ** 3 - int(E.G1.a) * xy[0] - int(E.G1.b)) % E.p:
        raise Refused
    point = k * E.G1(*xy)
    return None if point.is_identity() else (int(point.x), int(point.y))


def _plus(E, a, b):
    if a is None or b is None:
        return a or b
    try:
        total = E.G1(*a) + E.G1(*b)
    except mc.InvalidPoint:
        raise Refused from None
    return None if total.is_identity() else (int(total.x), int(total.y))


def _lifted(check, E, x, parity):
    square = (x**3 + int(E.G1.a) * x + int(E.G1.b)) % E.p
    y = _root(square, E.p)
    check("x has a point", y * y % E.p == square)
    return x % E.p, y if y % 2 == parity else E.p - y


@cache
def _root(square, p):
    return pow(square, (p + 1) // 4, p)


def _sec1(check, E, pk):
    if pk == b"\0":
        check("the key is finite", False)
        return None
    check("the key's prefix", pk[0] in (2, 3, 4))
    check("the key's length", len(pk) == (65 if pk[0] & 4 else 33))
    x, y = int.from_bytes(pk[1:33]), int.from_bytes(pk[33:65])
    check("x < p", x < E.p)
    if not pk[0] & 4:
        return _lifted(check, E, x, pk[0] & 1)
    check("on the curve", (y * y - x**3 - int(E.G1.a) * x - int(E.G1.b)) % E.p == 0)
    return x % E.p, y


def ecdsa(check, E, pk, digest, sig):
    """SEC 1, section 4.1.4, on a curve of 256 bits."""
    n, key, (r, s) = E.order, _sec1(check, E, pk), der_pair(check, sig)
    check("r < n", r < n)
    check("s < n", s < n)
    check("r, s > 0", r and s)
    if check.lacks == "the digest is cut by its length":
        e = int.from_bytes(digest.lstrip(b"\0")[:32])
    else:
        e = int.from_bytes(digest[:32])
    w, g = pow(s, -1, n) if s % n else 0, (int(E.G1.generator.x), int(E.G1.generator.y))
    total = _plus(E, _times(E, e * w % n, g), _times(E, r * w % n, key))
    x = total[0] if total else 0
    if check.lacks == "r + n < p":
        return x in (r, (r + n) % E.p)
    if check.lacks == "x is reduced":
        return x == r
    if check.lacks == "all of r is compared":
        return (x % n - r) % 2**192 == 0
    return x % n == r % n


def schnorr(check, E, pk, msg, sig):
    """BIP 340."""
    check("the key's length", len(pk) == 32)
    check("the signature's length", len(sig) == 64)
    pk, r, s = pk[:32], sig[:32], int.from_bytes(sig[32:64])
    try:
        check("the key is a point", int.from_bytes(pk) < E.p)
        key = _lifted(Checks(), E, int.from_bytes(pk), 0)
    except Refused:
        check("the key is a point", False)
        key = None
    check("s < n", s < E.order)
    tag = hashlib.sha256(b"BIP0340/challenge").digest()
    e = int.from_bytes(hashlib.sha256(tag + tag + r + pk + msg).digest())
    g = int(E.G1.generator.x), int(E.G1.generator.y)
    total = _plus(E, _times(E, s, g), _times(E, -e % E.order, key))
    check("R is finite", total)
    x, y = total or (0, 0)
    check("y is even", y % 2 == 0)
    return (
        x.to_bytes(32)[1:] == r[1:]
        if check.lacks == "all of r is compared"
        else x.to_bytes(32) == r
    )


def _edwards(check, E, name, data):
    sign, y = divmod(int.from_bytes(data, "little"), 2**255)
    check(f"{name}'s y < p", y < E.p)
    square = (E.Fp(y % E.p) ** 2 - 1) / (E.G1.b * (y * y % E.p) + 1)
    check("", square.is_square())
    x = square.sqrt()
    check(f"{name}'s x is not -0", x or not sign)
    return E.G1(x if int(x) % 2 == sign else -x, y % E.p, check_subgroup=False)


def ed25519(check, E, pk, msg, sig):
    """RFC 8032, section 5.1.7. Without the check "no cofactor" it is as right."""
    check("lengths", (len(pk), len(sig)) == (32, 64))
    key, r = _edwards(check, E, "A", pk[:32]), _edwards(check, E, "R", sig[:32])
    s = int.from_bytes(sig[32:64], "little") % 2 ** (255 if check.lacks == "S's top bit" else 256)
    check("S is not L", s != E.order)
    check("S < L", s <= E.order)
    e = int.from_bytes(hashlib.sha512(sig[:32] + pk + msg).digest(), "little") % E.order
    found = s % E.order * E.G1.generator - e * key
    if check.lacks == "no cofactor":
        return 8 * found == 8 * r
    return found.y == r.y and (found.x == r.x or check.lacks == "the sign of R")


def bls_aggregate(check, E, scheme, pks, msgs, sig):
    """The draft's AggregateVerify, with signatures in G2."""
    check("some keys", pks)
    check("equal counts", len(pks) == len(msgs))
    if scheme.dst.endswith(b"NUL_"):
        check("", all(a != b for a, b in pairwise(msgs)))
        check("messages apart are distinct", len(set(msgs)) == len(msgs))
    try:
        keys = [E.G1.from_bytes(pk, check_subgroup=False) for pk in pks]
        pairs = [(-E.G1.generator, E.G2.from_bytes(sig))]
    except mc.MiraclError:
        raise Refused from None
    for i, (key, pk, msg) in enumerate(zip(keys, pks, msgs, strict=False)):
        place = "first" if i == 0 else "last" if i == len(keys) - 1 else "middle"
        check(f"the {place} key is finite", not key.is_identity())
        check(f"the {place} key is in the subgroup", key.in_subgroup())
        # A pairing sees only the key's part in the subgroup.
        part = (E.cofactor * key) * pow(E.cofactor, -1, E.order)
        if i < 16 or check.lacks != "pairs beyond 16":
            prefix = pk if scheme.dst.endswith(b"AUG_") else b""
            pairs.append((part, E.G2.hash(prefix + msg, scheme.dst)))
    return E.pairing_check(pairs)


def _opened(check, key, data):
    n, e = key
    check("length", len(data) == (n.bit_length() + 7) // 8)
    check("below n", int.from_bytes(data) < n)
    return pow(int.from_bytes(data), e, n)


def pkcs1(check, key, msg, sig):
    """RFC 8017, section 8.2.2, by parsing."""
    block = _opened(check, key, sig).to_bytes((key[0].bit_length() + 7) // 8)
    check("first byte", block[0] == 0)
    check("block type", block[1] == 1)
    check("first of padding", block[2] == 0xFF)
    check("padding", set(block[3:-53]) == {0xFF})
    check("last of padding", block[-53] == 0xFF)
    check("separator", block[-52] == 0)
    check("DigestInfo", block[-51:-32].hex() == "3031300d060960864801650304020105000420")
    digest = hashlib.sha256(msg).digest()
    check("end of the digest", block[-1] == digest[-1])
    return block[-32:-1] == digest[:-1]


def pss(check, key, msg, sig):
    """RFC 8017, section 9.1.2."""
    bits, number = key[0].bit_length() - 1, _opened(check, key, sig)
    check("top bit" if bits % 8 else "top byte", number >> bits == 0)
    block = (number % 2**bits).to_bytes(256)
    check("trailer", block[-1] == 0xBC)
    h = block[-33:-1]
    mask = b"".join(hashlib.sha256(h + i.to_bytes(4)).digest() for i in range(7))[:223]
    body = ((int.from_bytes(block[:223]) ^ int.from_bytes(mask)) % 2 ** (bits - 264)).to_bytes(223)
    check("first of padding", not body[0])
    check("padding", not any(body[1:-34]))
    check("last of padding", not body[-34])
    check("separator", body[-33] == 1)
    expected = hashlib.sha256(bytes(8) + hashlib.sha256(msg).digest() + body[-32:]).digest()
    check("end of H", h[-1] == expected[-1])
    return h[:-1] == expected[:-1]


def mldsa(check, number, pk, msg, context, sig):
    """The reference's verifier, with FIPS 204's Algorithm 21 step by step, and a movable bound."""
    parameters = MLDSA_SETS[number]

    class Lax(ReferenceMlDsa):
        def _unpack_hints(self, data):
            omega, index, hints = parameters.omega, 0, []
            for end in data[omega:]:
                check("counts rise", end >= index)
                check("counts are within omega", end <= omega)
                places = data[index:end]
                check("hints are sorted", list(places) == sorted(places))
                check("hints are distinct", len(set(places)) == len(places))
                hints.append(sorted(set(places)))
                index = max(index, end)
            check("first unused byte", not any(data[index:omega][:1]))
            check("other unused bytes", not any(data[index + 1 : omega]))
            return hints

    ops = Lax(parameters)
    ops._beta += {"z is not at the bound": -1, "z may be just inside": 1}.get(check.lacks, 0)
    check("", (len(pk), len(sig)) == (ops.sizes.public, ops.sizes.output) and len(context) < 256)
    return ops.verify(_mldsa_key(number, pk), msg, context, sig)


@cache
def _mldsa_key(number, pk):
    return ReferenceMlDsa(MLDSA_SETS[number]).load_public(pk)
