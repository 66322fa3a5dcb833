"""Time a default BLS12381 run against gnark-crypto, and one of suite 1."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "examples" / "ports" / "gnark"
RUNS = {"suite 1": ["--suite", "1"], "default": []}


def timed(options):
    """Return the CPU seconds of the command and its port, and the seconds on the clock."""
    command = [sys.executable, "-m", "miracl_core", "crosscheck", "BLS12381", *options]
    command += ["--baseline", FOLDER / "gnark-BLS12381.json", "--", FOLDER / "gnark-port"]
    before, start = sum(os.times()[2:4]), time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return sum(os.times()[2:4]) - before, time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    subprocess.run(["go", "build", "-C", FOLDER, "-buildvcs=false"], check=True)
    results = [{name: timed(options) for name, options in RUNS.items()} for _ in range(rounds)]
    for i, clock in enumerate(("CPU", "wall")):
        first, default = (min(result[name][i] for result in results) for name in RUNS)
        print(
            f"{clock}: suite 1 {first:.2f} s, default {default:.2f} s, {default / first:.2f} times"
        )


if __name__ == "__main__":
    main()
