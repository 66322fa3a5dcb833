"""Every word size and option gives the same values, and the checked build finds no overflow."""

import subprocess
import sys
from itertools import cycle, product

import pytest
from hypothesis import Phase, settings
from support import builds, kernels, mirror, rare_shapes
from support.curves import ALL, IS_DEEP, IS_WIDE, ROOT, SAMPLE

import miracl_core as mc
from miracl_core._codegen.options import Options
from miracl_core._define.records import read_parameter_file
from miracl_core._registry import instance

pytestmark = [pytest.mark.builds, pytest.mark.heavy, pytest.mark.usefixtures("needs_c")]

VARIANTS = {
    "16": Options(word=16, checked=True),
    "32": Options(word=32, karatsuba=False, checked=True),
    "64": Options(word=64, int128=False, checked=True),
}
CASES = list(product(ALL, VARIANTS) if IS_WIDE else zip(SAMPLE, cycle(VARIANTS)))

# Towers that no built-in curve has, primes shorter than a limb, and G1 of even order.
SEEDS = [("BN", -1), ("BN", 20), ("BLS12", -5), ("BLS12", -62), ("BLS24", 10)]
SEEDS += [("BW6", -2), ("BW6", -119), ("KSS18", 3584)]
OWN = ["verticals", "full-CP", "full-BW6", "full-KSS18"]


@pytest.mark.parametrize(("name", "variant"), CASES)
def test_variant_equals_the_installed_build(name, variant, monkeypatch):
    """test_values.py holds the installed build equal to Python, which is too slow to repeat."""
    installed, options, level = mc.curve(name, backend="c"), VARIANTS[variant], "-O1"
    if not (IS_DEEP or name in SAMPLE):
        # Bounds do not depend on the data, so an example on each path proves them.
        mirror.keep_to_fixed_examples(monkeypatch)
        is_costly = installed.family in ("BLS24", "BLS48") or installed._params.field_bits > 1024
        is_costly |= installed.form == "binary"
        level = "-O1" if is_costly else "-O0"
    built = builds.compiled(installed._params, options, level=level)
    mirror.check_curve((built, installed), options.word)


def _check_against_python(params, options, level="-O0", kernel="portable"):
    built = builds.compiled(params, options, level=level, kernel=kernel)
    assert built.kernel == kernel
    mirror.check_curve((built, instance(params, "python")), options.word)


@pytest.mark.parametrize("variant", VARIANTS if IS_WIDE else ["16"])
@pytest.mark.parametrize(("family", "seed"), SEEDS)
def test_tiny_pairing_curves(family, seed, variant):
    _check_against_python(rare_shapes.seeded(family, seed), VARIANTS[variant])


@pytest.mark.parametrize(
    ("name", "variant"),
    list(product([*OWN, "longest"], VARIANTS) if IS_WIDE else zip(OWN, cycle(VARIANTS))),
)
def test_shapes_that_no_built_in_curve_has(name, variant, monkeypatch):
    if not IS_DEEP:
        mirror.keep_to_fixed_examples(monkeypatch)
    _check_against_python(rare_shapes.find(name), VARIANTS[variant], "-O1")


def _check_tuned(params, turn):
    """The record takes too long to find for its kernels to be parameters of a test."""
    for kernel in kernels.spread(
        [k for k in kernels.held(params)[1:] if k in kernels.RUNNABLE], turn
    ):
        _check_against_python(params, Options(64), kernel=kernel)


@pytest.mark.kernel("adx")
@pytest.mark.parametrize(("family", "seed"), SEEDS)
def test_tiny_pairing_curves_on_tuned_kernels(family, seed, monkeypatch):
    if not IS_WIDE:
        mirror.keep_to_fixed_examples(monkeypatch)
    _check_tuned(rare_shapes.seeded(family, seed), SEEDS.index((family, seed)))


@pytest.mark.kernel("adx")
@pytest.mark.parametrize(("turn", "name"), list(enumerate(OWN + ["longest"] * IS_WIDE)))
def test_rare_shapes_on_tuned_kernels(turn, name, monkeypatch):
    if not IS_DEEP:
        mirror.keep_to_fixed_examples(monkeypatch)
    _check_tuned(rare_shapes.find(name), turn)


# The first has beta = -5, xi = 6 + i, an M twist and G1 of even order, and a limb of its split
# is between -2^32 and -2^31. The second has an odd number of limbs on lanes, and G2 of even order.
LANES_SEEDS = [("BLS12", -3535103), ("BLS24", 36508)]
LANES_SEEDS += [("BN", 2147467424)] * IS_WIDE  # Its beta is -29.


@pytest.mark.kernel("avx2")
@pytest.mark.parametrize(("family", "seed"), LANES_SEEDS)
def test_users_curves_on_lanes(family, seed, monkeypatch):
    if not IS_DEEP:
        mirror.keep_to_fixed_examples(monkeypatch)
    _check_against_python(rare_shapes.seeded(family, seed), Options(64), kernel="avx2")


@pytest.mark.parametrize("index", [0, 1])
def test_curves_from_a_parameter_file(index):
    params = read_parameter_file(ROOT / "docs" / "examples" / "my_curves.json")[index]
    _check_against_python(params, Options(checked=True))


BREAKS = {
    "a dropped carry": (
        "kernels/portable/big.h",
        "r[n - 1] = (mc_limb)(r[n - 1] + carry);",
        "(void)carry;",
    ),
    "no last subtraction": (
        "kernels/portable/prime_kernels.h",
        "i >= 0; i--) {\n        big_c",
        "i > 0; i--) {\n big_c",
    ),
    "too few division steps": ("kernels/portable/divstep.h", "9437L", "6000L"),
    "incomplete addition": ("group/weierstrass.h", "!proven && G(HAS_EVEN_ORDER)", "proven == 2"),
    "a root of either sign": ("field/field_interface.h", "F(sign)(r) ^ sign", "sign"),
    "no membership test": ("group/projective.h", "G(HAS_COFACTOR) ?", "0 ?"),
}


@pytest.mark.parametrize("fault", BREAKS)
def test_a_broken_kernel_is_caught(fault, tmp_path, monkeypatch):
    # Shrinking the failure would only take time.
    unshrunk = settings(phases=[Phase.explicit, Phase.generate], report_multiple_bugs=False)
    monkeypatch.setattr(mirror, "examples", lambda cost: unshrunk)
    reference = mc.curve("BLS48286", backend="python")
    sources = builds.altered_sources(tmp_path, *BREAKS[fault])
    curves = builds.compiled(reference._params, Options(), sources), reference
    with pytest.raises(AssertionError):
        mirror._check_field(curves, 1, 64)
        mirror.check_points(curves, "G1")


def test_the_checked_build_aborts_where_an_overflow_is_possible(tmp_path):
    """The operands here are small, and nothing overflows in fact: the bound alone condemns it."""
    sources = builds.altered_sources(tmp_path, "field/products.h", "    F(fit)(r, 3);\n", "")
    program = f"""
import pathlib, miracl_core as mc
from miracl_core._codegen.options import Options
from support.builds import compiled
E = compiled(mc.curve("NIST256")._params, Options(32, checked=True), pathlib.Path({str(sources)!r}))
E.G1.identity + E.G1.identity
"""
    result = subprocess.run(
        [sys.executable, "-c", program],
        cwd=ROOT / "tests",
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode != 0
    assert "overflow is possible in fp_mul_wide" in result.stderr
