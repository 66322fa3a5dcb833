"""The exported library, on emulated processors."""

import pytest
from support.toolchains import BOARDS, export

pytestmark = pytest.mark.boards


def selftest(board, folder, level):
    board.make(folder, level, "selftest/selftest")
    return board.run(folder / "selftest" / "selftest")


def test_each_part_of_the_self_test_passes_on_an_avr(tmp_path):
    """An AVR copies constants to its RAM, whose 16 KiB are too few for all parts at once."""
    board = BOARDS["AVR"]
    export(tmp_path, "ED25519", "BN254", "K163", "--word", board.word, "--small")
    parts = ["hashes", "hmac", "aes", "modular", "ed25519_fr", "ed25519_fp", "ed25519_g1"]
    parts += [f"bn254_{part}" for part in ("fr", "fp", "g1", "g2", "gt")]
    parts += [f"k163_{part}" for part in ("fr", "fp", "g1")]
    for index, part in enumerate(parts):
        board.make(tmp_path, "-Os", "part", f"PART={index}")
        assert f"{part} ok" in board.run(tmp_path / "selftest" / "part")


@pytest.mark.parametrize("name", [name for name in BOARDS if name != "AVR"])
def test_the_small_library_passes_its_self_test(name, tmp_path):
    board = BOARDS[name]
    export(tmp_path, "ED25519", "BN254", "K163", "--word", board.word, "--small")
    lines = selftest(board, tmp_path, "-Os")
    assert {"ed25519_g1 ok", "bn254_gt ok", "k163_g1 ok", "self-test passed"} <= set(lines), lines


@pytest.mark.parametrize(
    ("name", "word"), [("Cortex-M4", 32), ("PowerPC", 64), ("WebAssembly", 32)]
)
def test_the_quick_library_passes_its_self_test(name, word, tmp_path):
    export(tmp_path, "NIST256", "BLS12381", "--word", word)
    lines = selftest(BOARDS[name], tmp_path, "-O2")
    assert {"nist256_g1 ok", "bls12381_gt ok", "self-test passed"} <= set(lines), lines
