"""ECDSA and ECDH on the binary curves, beside `openssl speed`, as a Markdown table.

That command counts processor time, and so do we. It takes a second for each figure, so ours is
timed just before and just after it.
"""

import argparse
import random
import shutil
import statistics
import subprocess
import time
from functools import partial

from curves import MESSAGE, MESSAGES, loaded
from rows import agree, cycling, native, one_cpu
from timing import duration, machine, ratio_text

from miracl_core.schemes import ECDH, ECDSA

NAMES = [f"{kind}{m}" for m in (163, 233, 283, 409, 571) for kind in "KB"]
GOAL, BATCH_SECONDS = 0.5, 0.1


def openssl(*arguments: str) -> str:
    return subprocess.run(
        ["openssl", *arguments], capture_output=True, text=True, check=True
    ).stdout


def their_times(name: str) -> list[float]:
    """Return the seconds to sign, to verify and to exchange."""
    tests = (f"{scheme}{name.lower()}" for scheme in ("ecdsa", "ecdh"))
    lines = (line.split(":") for line in openssl("speed", "-mr", "-seconds", "1", *tests).split())
    # After its tag, an index and the bits, each line has its operations in a second.
    rates = {tag: rest[2:] for tag, *rest in lines}
    return [1 / float(rate) for rate in (*rates["+F4"], rates["+F5"][0])]


def our_calls(name: str) -> list:
    """Return the same three. The public key has no table, as theirs has none."""
    ecdsa, ecdh = ECDSA(native(name)), ECDH(native(name))
    secret, public = ecdsa.keygen(random.Random(1))
    sk, pk = ecdsa.load_secret(secret), loaded(ecdsa, public, "no tables")
    signed = [(msg, ecdsa.sign(sk, msg)) for msg in MESSAGES]
    agree(True, *(ecdsa.verify(pk, *pair) for pair in signed))
    verify = cycling(partial(ecdsa.verify, pk), signed)
    return [partial(ecdsa.sign, sk, MESSAGE), verify, partial(ecdh.exchange, sk, pk)]


def processor_seconds(call) -> float:
    start, calls = time.process_time(), 0
    while (spent := time.process_time() - start) < BATCH_SECONDS:
        for _ in range(8):
            call()
        calls += 8
    return spent / calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curves", nargs="*", metavar="CURVE", help="such as K163 (default: all)")
    names = [name.upper() for name in parser.parse_args().curves] or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"{unknown[0]} is not one of {', '.join(NAMES)}")
    if not shutil.which("openssl"):
        raise SystemExit("install the openssl command")
    print(f"{machine()}, {openssl('version').strip()}, kernel {native(names[0]).kernel}\n")
    print("| curve | sign | ratio | verify | ratio | exchange | ratio |\n" + "|---" * 7 + "|")
    ratios = []
    for name in names:
        calls, cells = our_calls(name), [name]
        with one_cpu():
            before, theirs = [*map(processor_seconds, calls)], their_times(name)
            after = [*map(processor_seconds, calls)]
        for *ours, their_time in zip(before, after, theirs, strict=True):
            ratios.append(statistics.mean(ours) / their_time)
            cells += [duration(statistics.mean(ours)), ratio_text(ratios[-1])]
        print(f"| {' | '.join(cells)} |", flush=True)
    print(f"\n{sum(ratio <= GOAL for ratio in ratios)} of {len(ratios)} within the goal of {GOAL}")


if __name__ == "__main__":
    main()
