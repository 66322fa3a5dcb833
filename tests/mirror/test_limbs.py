"""The C's kernels equal `miracl_core.big` limb for limb, unreduced values included."""

import ctypes
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import builds, strategies
from support.curves import IS_DEEP, IS_WIDE, PRIME

from miracl_core import big
from miracl_core._codegen.curve_source import constants_file
from miracl_core._codegen.kernels.field import prime_field
from miracl_core._codegen.kernels.portable import PortableField
from miracl_core._codegen.options import Options
from miracl_core._codegen.sources import CSRC
from miracl_core._params.layout import MIN_SPARE_BITS
from miracl_core.big import _kernels

pytestmark = [pytest.mark.builds, pytest.mark.heavy, pytest.mark.usefixtures("needs_c")]
# The probes have their own traps and take no CFLAGS, so the sanitizers' run would only repeat them,
# with a clang that takes over eight minutes on the longest.
pytestmark.append(pytest.mark.uninstrumented)

FORMS = {
    "ED25519": "pseudo-mersenne",
    "NIST521": "pseudo-mersenne",
    "SECP256K1": "pseudo-mersenne",
    "ED448": "generalised-mersenne",
    "NIST256": "montgomery-friendly",
    "BLS12381": "montgomery",
}
VARIANTS = {
    "16": Options(word=16),
    "16-schoolbook": Options(word=16, karatsuba=False),
    "32": Options(word=32),
    "32-schoolbook": Options(word=32, karatsuba=False),
    "64": Options(word=64),
    "64-schoolbook": Options(word=64, karatsuba=False),
    "64-no-int128": Options(word=64, int128=False),
}


def compile_probe(field, options, folder, csrc=CSRC):
    """Return a function that runs one kernel. Signed overflow in it stops the process."""
    out = constants_file(options)
    prime_field(out, "fp", PortableField(field._modulus, MIN_SPARE_BITS, has_tower=False))
    (folder / "probe.c").write_text(out.text() + '#include "limb_probe.h"\n')
    flags = ["-std=c99", "-O2", "-shared", "-fPIC", f"-I{csrc}", f"-I{Path(__file__).parent}"]
    flags += ["-fsanitize=signed-integer-overflow,shift", "-fsanitize-undefined-trap-on-error"]
    command = [*os.environ.get("CC", "cc").split(), *flags, "probe.c", "-o", "probe.so"]
    subprocess.run(command, cwd=folder, check=True)
    library, n = ctypes.CDLL(str(folder / "probe.so")), field.layout.limbs
    array = ctypes.c_int64 * (2 * n)

    def run(name, a, b=(), k=0):
        result = array()
        getattr(library, f"probe_{name}")(result, array(*a), array(*b), k)
        return tuple(result[: 2 * n if name.endswith("wide") else n])

    return run


def stored(field):
    """Carried values between -2p and 2p, as products leave them."""
    p, layout = field.p, field.layout
    edges = st.sampled_from([2 * p - 1, 0, 1, p - 1, p, p + 1])
    sizes = edges | strategies.limb_patterns(layout.radix, layout.bits) | strategies.uniform(2 * p)
    signed = st.tuples(sizes, st.sampled_from([1, -1])).map(lambda pair: pair[0] * pair[1])
    return signed.map(lambda n: big.LazyElement._of(field, layout.from_int(n).limbs, 1, 2))


@st.composite
def lazy(draw, field, limit):
    """Sums of up to `limit` stored values, often of one value, for the fullest limbs."""
    first, second = draw(stored(field)), draw(stored(field))
    count = draw(st.sampled_from([limit, 1, 2]) | st.integers(1, limit))
    j = draw(st.sampled_from([count, -count]) | st.integers(-count, count))
    k = draw(st.sampled_from([1, -1])) * (count - abs(j))
    limbs = tuple(j * x + k * y for x, y in zip(first.limbs, second.limbs, strict=True))
    return big.LazyElement._of(field, limbs, count, 2 * count)


def check_kernels(field, c, options=None):
    modulus, layout, p = field._modulus, field.layout, field.p
    operands = lazy(field, min(modulus.operand_excess, 32))

    def value(limbs):
        return int(layout.from_limbs(limbs))

    @(options or settings(max_examples=settings().max_examples * 2))
    @given(operands, operands, st.data())
    def check(a, b, data):
        shift = (a.excess - 1).bit_length()
        assert c("add", a.limbs, b.limbs) == (a + b).limbs
        assert c("sub", a.limbs, b.limbs) == (a - b).limbs
        assert c("neg", a.limbs, k=shift) == (-a).limbs
        assert c("carry", a.limbs) == a.normalise().limbs
        assert c("trim", a.limbs) == a.trim().limbs
        assert c("reduce", a.limbs, k=shift) == a.reduce().limbs
        assert value(a.reduce().limbs) == value(a.limbs) % p

        limit = modulus.estimate.limit // max(a.excess, a.word_excess + 2)
        k = data.draw(st.sampled_from([limit, -limit]) | st.integers(-limit, limit))
        scaled = c("scale", a.limbs, k=k)
        assert scaled == _kernels.scale(modulus, a.limbs, k)
        assert (value(scaled) - k * value(a.limbs)) % p == 0
        assert abs(value(scaled)) < 2 * p

        x, y = layout.from_limbs(a.limbs), layout.from_limbs(b.limbs)
        assert c("mul_wide", a.limbs, b.limbs) == (x * y).limbs
        assert c("sqr_wide", a.limbs) == (x * x).limbs
        assert c("narrow", (x * y).limbs) == _kernels.narrow(modulus, (x * y).limbs)
        assert (c("mul", a.limbs, b.limbs), c("sqr", a.limbs)) == ((a * b).limbs, (a * a).limbs)
        assert abs(value((a * b).limbs)) < 2 * p
        summed = value(c("mul_add", a.limbs, b.limbs))
        assert (summed * field.scale - int(x * y) - int(x * x)) % p == 0
        assert abs(summed) < 2 * p
        assert int(a * b) == int(a) * int(b) % p

        # Sums of products, up to the most that the word and the field can hold.
        most = min(layout.word_excess, 2 ** (MIN_SPARE_BITS - 1) // (a.excess * b.excess))
        count = data.draw(st.sampled_from([most, -most]) | st.integers(-most, most))
        wide = tuple(count * limb for limb in (x * y).limbs)
        narrowed = c("narrow", wide)
        assert narrowed == _kernels.narrow(modulus, wide)
        assert (value(narrowed) * field.scale - value(wide)) % p == 0
        assert abs(value(narrowed)) < 2 * p

    check()


CASES = [(name, variant) for name in FORMS for variant in VARIANTS]
if not IS_WIDE:  # Each curve and each variant still has a turn.
    CASES = CASES[::4]
if IS_DEEP:
    CASES += [(name, word) for name in PRIME if name not in FORMS for word in ("16", "32", "64")]


@pytest.mark.parametrize(("name", "variant"), CASES)
def test_kernels(name, variant, tmp_path):
    field = big.LazyField(name, word=VARIANTS[variant].word)
    is_fused = (name, field.layout.word) == ("ED448", 64)
    assert field.form == ("montgomery-friendly" if is_fused else FORMS.get(name, field.form))
    check_kernels(field, compile_probe(field, VARIANTS[variant], tmp_path))


BREAKS = {
    "a lost top carry": ("BLS12381", "kernels/portable/reduction.h", "dlimb_low(carry) + (x", "(x"),
    "a lost sign": (
        "ED448",
        "kernels/portable/reduction.h",
        "(dlimb_low(sum) & 1)",
        "(dlimb_low(sum) & 0)",
    ),
    "a rougher estimate": (
        "NIST256",
        "kernels/portable/prime_kernels.h",
        "RECIPROCAL)) + half",
        "RECIPROCAL)) - half",
    ),
}


@pytest.mark.parametrize("fault", BREAKS)
def test_a_broken_kernel_is_caught(fault, tmp_path):
    name, *change = BREAKS[fault]
    field = big.LazyField(name, word=32)
    probe = compile_probe(
        field, VARIANTS["32"], tmp_path, builds.altered_sources(tmp_path, *change)
    )
    with pytest.raises(AssertionError):
        check_kernels(field, probe, settings(phases=[Phase.generate], report_multiple_bugs=False))
