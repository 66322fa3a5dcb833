"""An adapter for `miracl-core crosscheck`. README.md says how to run it and fill it in."""

import json
import sys
from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

CURVE = "@CURVE@"
MODULUS = bytes.fromhex("@P@")
P = int.from_bytes(MODULUS, "big")

HELLO = {"name": "my port", "conventions": {}, "lacks": []}


class Refusal(Exception):
    """The library refuses the input. Any other exception ends the program, and is a crash."""


# An operation takes its inputs by name and returns its answer, all as they are in JSON.


def fp_add(a: str, b: str) -> str:
    return hex((int(a, 16) + int(b, 16)) % P)


def fp_neg(a: str) -> str:
    return hex(-int(a, 16) % P)


def fp_decode(data: str) -> str:
    encoded = bytes.fromhex(data)
    if len(encoded) != len(MODULUS) or encoded >= MODULUS:
        raise Refusal("not an element")
    return hex(int.from_bytes(encoded, "big"))


OPERATIONS: dict[str, Callable[..., object]] = {
    "fp.add": fp_add,
    "fp.neg": fp_neg,
    "fp.decode": fp_decode,
    # @OPERATIONS@
}


# The rest is the protocol, and needs no change.


def expanded(value: dict[str, Any]) -> object:
    """Return the list or the hex that a compact value stands for, and any other as it is."""
    if "cycle" not in value:
        return value
    if isinstance(value["cycle"], str):
        return "".join(islice(cycle(value["cycle"]), 2 * value["length"]))
    return list(islice(cycle(value["cycle"]), value["length"]))


def reply(request: dict[str, Any]) -> dict[str, object]:
    if request["op"] == "hello":
        if request["curve"] != CURVE:
            return {"error": "this adapter is for another curve"}
        return {**HELLO, "suite": 2, "compact": True, "operations": list(OPERATIONS)}
    try:
        return {"id": request["id"], "out": OPERATIONS[request["op"]](**request["in"])}
    except Refusal as refusal:
        return {"id": request["id"], "error": str(refusal)}


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        print(json.dumps(reply(json.loads(line, object_hook=expanded))), flush=True)
