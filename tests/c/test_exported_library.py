"""The functions and examples of exported libraries, on this machine, against the package."""

import ctypes
import hashlib
import hmac
import random
from ctypes import c_size_t as size_t
from functools import cache
from types import SimpleNamespace

import pytest
from support.curves import ETA
from support.exported import LIBRARIES, WIDE_LIBRARIES, call, load, selftest, sized, written
from support.modular import rsa_numbers
from support.toolchains import need, output

import miracl_core as mc
from miracl_core import hashing
from miracl_core._algebra import internal
from miracl_core._backends import select
from miracl_core._base.hashes import HASHES
from miracl_core.modular import Modulus
from miracl_core.schemes import AES, AESGCM, BLS, ECDH, ECDSA

pytestmark = pytest.mark.builds


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Return a function that builds each library once. Its curves are those of the examples."""

    @cache
    def build(key):
        folder, arguments = tmp_path_factory.mktemp("library"), (LIBRARIES | WIDE_LIBRARIES)[key]
        assert selftest(folder, *arguments)[-1] == "self-test passed"
        curves = [mc.curve(name) for name in arguments if not name.startswith("--")]
        paired = next(E for E in curves if E.family)
        return SimpleNamespace(folder=folder, curves=curves, plain=curves[0], paired=paired)

    return build


@pytest.fixture(params=["small", "quick"])
def library(request, built):
    return built(request.param)


EVERY_LIBRARY = [
    *map(pytest.param, LIBRARIES),
    *(pytest.param(key, marks=pytest.mark.wide) for key in WIDE_LIBRARIES),
]


@pytest.fixture(params=EVERY_LIBRARY)
def any_library(request, built):
    return built(request.param)


@pytest.fixture(params=[each for each in EVERY_LIBRARY if each.values[0] not in ETA])
def with_examples(request, built):
    return built(request.param)


def test_no_example_keeps_secrets_on_a_broken_curve(built):
    folder = built("SS2_379").folder
    assert {path.stem for path in (folder / "examples").glob("*.c")} == {"rsa"}
    assert "broken" in (folder / "include" / "mc_curve_ss2379.h").read_text()


def c_name(E):
    return E.name.lower().replace("_", "")


def printed(library, example):
    lines = output(library.folder / "examples" / example).splitlines()
    return [bytes.fromhex(line.split()[1]) for line in lines]


def test_the_ecc_example(with_examples):
    E, c, rng = with_examples.plain, load(with_examples.folder, "examples/ecc"), random.Random(1)
    ecdsa, ecdh, size = ECDSA(E, encoding="raw"), ECDH(E), E.Fr._size

    def expected(sk, msg):
        pk = ecdsa.public_key(sk)
        point = E.G1.from_bytes(pk).to_bytes("miracl", compressed=False)
        return [point, ecdh.exchange(sk, pk), ecdsa.sign(sk, msg)]

    assert printed(with_examples, "ecc") == expected((3).to_bytes(size), b"abc")
    for length in range(0, 200, 10):
        sk, msg = ecdsa.keygen(rng).secret, rng.randbytes(length)
        pk, shared, sig = expected(sk, msg)
        assert call(c.ecc_public_key, len(pk), sk) == pk
        assert call(c.ecdh, len(shared), sk, pk) == shared
        assert call(c.ecdsa_sign, len(sig), sk, *sized(msg)) == sig
        assert c.ecdsa_verify(pk, msg, size_t(length), sig) == 1
        assert c.ecdsa_verify(pk, msg + b"?", size_t(length + 1), sig) == 0
    for bad in (bytes(size), E.order.to_bytes(size)):
        assert call(c.ecc_public_key, len(pk), bad) is None
        assert call(c.ecdsa_sign, len(sig), bad, *sized(msg)) is None
        assert c.ecdsa_verify(pk, msg, size_t(length), sig[:size] + bad) == 0
    assert call(c.ecdh, len(shared), sk, pk[:-1] + bytes([pk[-1] ^ 1])) is None


def test_the_bls_example(with_examples):
    E, c, rng = with_examples.paired, load(with_examples.folder, "examples/bls"), random.Random(2)
    bls = BLS(E, scheme="basic", signatures="G1")

    def expected(sk, msg):
        points = E.G2.from_bytes(bls.public_key(sk)), E.G1.from_bytes(bls.sign(sk, msg))
        return [point.to_bytes("miracl") for point in points]

    assert printed(with_examples, "bls") == expected((3).to_bytes(E.Fr._size), b"abc")
    for length in (0, 1, 200):
        sk, msg = bls.keygen(rng).secret, rng.randbytes(length)
        pk, sig = expected(sk, msg)
        assert call(c.bls_public_key, len(pk), sk) == pk
        assert call(c.bls_sign, len(sig), sk, *sized(msg)) == sig
        assert c.bls_verify(pk, msg, size_t(length), sig) == 1
        assert c.bls_verify(pk, msg + b"?", size_t(length + 1), sig) == 0
    assert call(c.bls_sign, len(sig), bytes(len(sk)), *sized(msg)) is None
    assert c.bls_verify(bytes(len(pk)), msg, size_t(length), bytes(len(sig))) == 0


def test_the_rsa_example(library):
    c, rng, key = load(library.folder, "examples/rsa"), random.Random(3), rsa_numbers("2048")
    p, q, e = key.p, key.q, key.e
    n, d = p * q, pow(e, -1, (p - 1) * (q - 1))
    halves = p, q, d % (p - 1), d % (q - 1), pow(q, -1, p)
    key = n.to_bytes(256) + e.to_bytes(4) + b"".join(x.to_bytes(128) for x in halves)
    assert printed(library, "rsa") == [pow(int.from_bytes(b"abc"), d, n).to_bytes(256)]
    for m in (0, 1, p, q, n - 1, rng.randrange(n)):
        expected = Modulus(n).pow(m, d).to_bytes(256)
        assert call(c.rsa_private, 256, key, m.to_bytes(256)) == expected
    assert call(c.rsa_private, 256, key, n.to_bytes(256)) is None
    assert call(c.rsa_private, 256, key[:-1] + b"?", m.to_bytes(256)) is None


class Functions:
    """A group's exported functions, on points as their encodings."""

    def __init__(self, library, E, label):
        self.c, self.prefix = (
            load(library.folder, f"src/curve_{c_name(E)}"),
            f"mc_{c_name(E)}_",
        )
        self.label = label.lower()

    def __getattr__(self, name):
        return getattr(self.c, f"{self.prefix}{self.label}_{name}")

    def read(self, data):
        return call(self.from_bytes, 4096, *sized(data))

    def write(self, value, compressed):
        out = ctypes.create_string_buffer(4096)
        size = self.to_bytes(out, value, compressed)
        return out.raw[:size]


def encodings(G, rng):
    """Yield good and bad encodings of points, some outside the subgroup."""
    outside = [G.map2point(u) for u in range(4)]
    small = [point * G.order for point in outside]
    for point in (G.identity, G.generator, G.random(rng), *outside, *small):
        for data in {point.to_bytes("miracl", compressed=form) for form in (True, False)}:
            yield from (data, data[:-1], data + b"\0", data[:-1] + bytes([data[-1] ^ 1]))
            yield from (bytes([first]) + data[1:] for first in (0, 1, 2, 3, 4, 5, 0x82))
            yield data[:1] + b"\xff" * (len(data) - 1)


def test_points_are_read_and_written_as_in_python(any_library):
    rng = random.Random(4)
    for G in (G for E in any_library.curves for G in internal.point_groups(E)):
        c, verdicts = Functions(any_library, G.curve, G._label), set()
        for data in encodings(G, rng):
            try:
                point = G.from_bytes(data, "miracl")
            except (mc.InvalidEncoding, mc.InvalidPoint):
                point = None
            verdicts.add(point is None)
            value = c.read(data)
            assert (value is None) == (point is None), data.hex()
            for form in (True, False) if value else ():
                assert c.write(value, form) == point.to_bytes("miracl", compressed=form)
        assert verdicts == {True, False}
        for tag in (b"t", b"t" * 255):
            hashed = call(c.hash, 4096, *sized(b"abc", tag))
            assert c.write(hashed, True) == G.hash(b"abc", tag).to_bytes("miracl")
        assert [call(c.hash, 4096, *sized(b"abc", t)) for t in (b"", bytes(256))] == [None] * 2


def test_the_ladder_is_rfc_7748s(library):
    E, rng = library.curves[2], random.Random(5)
    c, ecdh, size = Functions(library, E, "G1"), ECDH(E), E.Fp._size
    for _ in range(8):
        sk, u = rng.randbytes(size), E.Fp.random(rng).to_bytes()
        k = ecdh._ladder.scalar(sk)
        assert written(c.ladder, size, u, *sized(k))[::-1] == ecdh.exchange(sk, u[::-1])
    assert written(c.ladder, size, (1).to_bytes(size), *sized(k)) == bytes(size)


def test_products_of_pairings(any_library):
    E, rng = any_library.paired, random.Random(6)
    c1, c2, ct = (Functions(any_library, E, label) for label in ("G1", E.G2._label, "GT"))
    pairs = [(E.G1.random(rng), E.G2.random(rng)) for _ in range(3)]
    pairs[1:1] = [(E.G1.identity, E.G2.generator)]
    pairs.append((E.G1.generator, E.G2.identity))
    header = (any_library.folder / "include" / f"mc_curve_{c_name(E)}.h").read_text()
    sizes = [int(header.split(f"_{c.label}_SIZE = ")[1].split()[0]) for c in (c1, c2)]
    p, q = (
        b"".join(c.read(pair[i].to_bytes("miracl"))[: sizes[i]] for pair in pairs)
        for i, c in enumerate((c1, c2))
    )
    for count in range(len(pairs) + 1):
        value = written(getattr(ct.c, f"{ct.prefix}pair"), 4096, p, q, count)
        expected = E.multi_pair(pairs[:count]).to_bytes("miracl")
        assert written(ct.to_bytes, len(expected), value) == expected
    assert call(ct.from_bytes, 4096, expected) is not None
    for bad in (bytes(len(expected)), b"\xff" * len(expected), E.GT.field.random(rng).to_bytes()):
        assert call(ct.from_bytes, 4096, bad) is None


def test_hashes(library):
    c, rng = load(library.folder, "src/hash"), random.Random(7)
    for name in HASHES:
        kind, size = ctypes.byref(ctypes.c_char.in_dll(c, f"mc_{name}")), int(name[-3:]) // 8
        for length in range(300):
            msg, key = rng.randbytes(length), rng.randbytes(299 - length)
            assert written(c.mc_hash, size, kind, *sized(msg)) == hashlib.new(name, msg).digest()
            assert written(c.mc_hmac, size, kind, *sized(key, msg)) == hmac.digest(key, msg, name)
        nonce = select.nonces("python", name).candidate(name, msg, 70, 2)
        assert written(c.mc_rfc6979, 70, 70, kind, *sized(msg), 2) == nonce
        for n in (0, 1, 255 * size):
            expected = hashing.expand_message_xmd(msg, b"tag", n, hash=name)
            assert call(c.mc_expand_xmd, n, n, kind, *sized(msg, b"tag")) == expected
        assert call(c.mc_expand_xmd, n + 1, n + 1, kind, *sized(msg, b"tag")) is None
    for bits in (128, 256):
        expected = hashlib.new(f"shake_{bits}", msg).digest(400)
        assert written(getattr(c, f"mc_shake{bits}"), 400, 400, *sized(msg)) == expected
    expected = hashing.expand_message_xof(msg, b"tag", 65535)
    assert call(c.mc_expand_xof, 65535, 65535, *sized(msg, b"tag")) == expected
    assert call(c.mc_expand_xof, 65536, 65536, *sized(msg, b"tag")) is None
    both = ctypes.create_string_buffer(b"tag", 200)
    assert c.mc_expand_xmd(both, size_t(200), kind, msg, size_t(1), both, size_t(3)) == 0


def test_aes(library):
    c, rng = load(library.folder, "src/aes"), random.Random(8)
    for size in (16, 24, 32):
        key, iv, msg = rng.randbytes(size), rng.randbytes(16), rng.randbytes(160)
        prepared = call(c.mc_aes_prepare, 4096, *sized(key))

        def chain(iv=iv):
            return ctypes.create_string_buffer(iv)

        ecb, cbc = AES(key, mode="ECB").encrypt(None, msg), AES(key, mode="CBC").encrypt(iv, msg)
        assert call(c.mc_aes_ecb_encrypt, 160, prepared, *sized(msg)) == ecb
        assert call(c.mc_aes_ecb_decrypt, 160, prepared, *sized(ecb)) == msg
        assert call(c.mc_aes_cbc_encrypt, 160, chain(), prepared, *sized(msg)) == cbc
        assert call(c.mc_aes_cbc_decrypt, 160, chain(), prepared, *sized(cbc)) == msg
        ctr = AES(key, mode="CTR").encrypt(iv, msg[:-3])
        assert written(c.mc_aes_ctr, 157, chain(), prepared, *sized(msg[:-3])) == ctr
        sealed = AESGCM(key).encrypt(iv, msg, aad=key)
        assert call(c.mc_aes_gcm_encrypt, 176, prepared, *sized(iv, key, msg)) == sealed
        assert call(c.mc_aes_gcm_decrypt, 160, prepared, *sized(iv, key, sealed)) == msg
    for name, given, expected, arguments in (
        ("ecb_encrypt", msg, ecb, [prepared]),
        ("ecb_decrypt", ecb, msg, [prepared]),
        ("cbc_encrypt", msg, cbc, [chain(), prepared]),
        ("cbc_decrypt", cbc, msg, [chain(), prepared]),
        ("ctr", msg[:-3], ctr, [chain(), prepared]),
        ("gcm_encrypt", msg, sealed, [prepared, iv, size_t(16), key, size_t(32)]),
        ("gcm_decrypt", sealed, msg, [prepared, iv, size_t(16), key, size_t(32)]),
    ):
        in_place = ctypes.create_string_buffer(given, 176)
        getattr(c, f"mc_aes_{name}")(in_place, *arguments, in_place, size_t(len(given)))
        assert in_place.raw.startswith(expected), name
    assert call(c.mc_aes_prepare, 4096, *sized(bytes(20))) is None
    assert call(c.mc_aes_ecb_encrypt, 160, prepared, *sized(msg[1:])) is None
    assert call(c.mc_aes_gcm_encrypt, 176, prepared, *sized(b"", key, msg)) is None
    assert call(c.mc_aes_gcm_encrypt, 176, prepared, *sized(iv, key), msg, 2**36 - 31) is None
    for bad in (sealed[:15], sealed[:-1], bytes([sealed[0] ^ 1]) + sealed[1:]):
        assert call(c.mc_aes_gcm_decrypt, 160, prepared, *sized(iv, key, bad)) is None


class Number(ctypes.Structure):
    _fields_ = (("bytes", ctypes.c_char_p), ("size", ctypes.c_size_t))


def test_modular_arithmetic(library):
    c, rng = load(library.folder, "src/modular"), random.Random(9)

    def numbers(*strings):
        return [Number(data, len(data)) for data in strings]

    for m in (b"\3", b"\1\1", b"\xff" * 33, b"\x80" + rng.randbytes(254) + b"\1"):
        a, b, e = (rng.randbytes(size) for size in (2 * len(m) + 1, 0, 20))
        x, n, k = map(int.from_bytes, (a, m, e))
        assert call(c.mc_modular_pow, len(m), *numbers(a, e, m)) == pow(x, k, n).to_bytes(len(m))
        assert call(c.mc_modular_pow, len(m), *numbers(a, b, m)) == (1).to_bytes(len(m))
        expected = ((x * k + x) % n).to_bytes(len(m))
        assert call(c.mc_modular_mul_add, len(m), *numbers(a, e, a, m)) == expected
    for m in (b"", b"\0", b"\1", b"\4", b"\0\3", b"\1" * 257):
        assert call(c.mc_modular_pow, 300, *numbers(a, e, m)) is None
        assert call(c.mc_modular_mul_add, 300, *numbers(a, e, a, m)) is None
    assert call(c.mc_modular_pow, 1, *numbers(a, bytes(4097), b"\3")) is None


@pytest.mark.uninstrumented
def test_the_library_has_no_writable_data_and_exports_only_its_own_names(any_library):
    need("nm")
    lines = [
        line.split()
        for line in output("nm", "libmiracl_core.a", cwd=any_library.folder).splitlines()
    ]
    defined = [line[2] for line in lines if len(line) == 3 and line[1].isupper()]
    assert len(defined) > 40 + 30 * len(any_library.curves)
    assert all(name.startswith("mc_") for name in defined)
    needed = {line[1] for line in lines if line[:1] == ["U"]} - set(defined)
    assert needed <= {"memcpy", "memset", "_GLOBAL_OFFSET_TABLE_", "__stack_chk_fail"}
    assert not [line for line in lines if len(line) == 3 and line[1] in "bBC"]


@pytest.mark.uninstrumented
def test_the_headers_serve_cpp(any_library):
    need("c++")
    headers = "".join(
        f'#include "{path.name}"\n' for path in any_library.folder.glob("include/*.h")
    )
    (any_library.folder / "user.cpp").write_text(
        headers + "int main() { return mc_hash_size(&mc_sha256) != 32; }"
    )
    output(
        "c++",
        "-Wall",
        "-Werror",
        "-Iinclude",
        "user.cpp",
        "libmiracl_core.a",
        cwd=any_library.folder,
    )
    assert output(any_library.folder / "a.out") == ""
