"""A port of NIST192's fp.add and fp.mul, which misbehaves as its first argument says."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

P = 2**192 - 2**64 - 1
MARKUP = "</failure>]]><a href='x'>&\x1b[2J\x00\ud800\n::error::"
SEEN = []
mode = sys.argv[1]

if len(sys.argv) > 2:
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    Path(sys.argv[2]).write_text(f"{os.getpid()} {child.pid}")

HELLOS = {
    "nothing": {"operations": ["fp.sum"]},
    "no curve": {"error": "only P-256"},
    "bad contract": {"operations": [], "lacks": ["long-tags"]},
    "bad variant": {"operations": ["fp.add#a/b"]},
    "always crash": {"operations": ["*"]},
    "no list": {"operations": "fp.*"},
    "no room": {"operations": [], "conventions": {"word": 64}},
    "bad convention": {"operations": [], "conventions": {"limb_bits": 1}},
}


def answer(request):
    a, b = (int(request["in"].get(name, "0"), 16) for name in "ab")
    right = (a + b if request["op"] == "fp.add" else a * b) % P
    SEEN.append(request["id"])
    match mode:
        case "wrong for large a" if a >= 2**100 and request["op"] == "fp.mul":
            return {"out": hex(right ^ 1)}
        case "stale" if len(SEEN) > 3:
            return {"out": hex(right ^ 1)}
        case "crash" if a:
            sys.exit("the stack broke")
        case "always crash":
            sys.exit(1)
        case "crash in add" if a == 1 and request["op"] == "fp.add":
            print("panic: first words", "at a frame\n" * 9000, "last words", file=sys.stderr)
            sys.stdout.write('{"id": ')
            sys.exit(2)
        case "crash in add":
            print("an earlier log", file=sys.stderr)
            return {"out": hex(right + (a == 0 or request["op"] == "fp.mul"))}
        case "hang":
            time.sleep(60)
        case "flood":
            for _ in range(1000):
                sys.stdout.write("x" * 65536)
        case "chatter":
            print("x" * 1000, file=sys.stderr)
        case "garbage":
            sys.stdout.buffer.write(b"\xff debug: here\n")
        case "deep":
            print("[" * 100_000)
        case "wrong id":
            return {"id": "x", "out": hex(right)}
        case "number":
            return {"out": right}
        case "skip" if a:
            return {"skip": True}
        case "nulls":
            return {"out": hex(right), "error": None, "skip": False}
        case "markup":
            return {"error": MARKUP}
    return {"out": f"{right:048X}"}


for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        hello = {"name": MARKUP if mode == "markup" else mode, "operations": ["fp.add", "fp.mu*"]}
        reply = HELLOS.get(mode, hello | {"conventions": {"limb_bits": 48}})
    else:
        reply = {"id": request["id"]} | answer(request)
    print(json.dumps(reply), flush=True)
if mode == "linger":
    time.sleep(60)
if mode == "slow leak":
    time.sleep(2.5)
if mode.endswith("leak"):
    sys.exit("8 bytes leaked")
