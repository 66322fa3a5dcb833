"""The compact form of a long input that repeats: `{"cycle": items or hex, "length": n}`.

Item i of the input, or byte i, is that of the cycle at i modulo the cycle's length.
"""

import json
from collections.abc import Mapping

from .._base.errors import InvalidEncoding
from .._cases.kinds import BYTES, Json, map_once
from ._operation import Operation, cycled

MAX_ITEMS, MAX_BYTES = 2**20, 2**26
_MAX_TEXT = 2**28
_LEAST_ITEMS, _LEAST_TEXT = 8, 1024


def _period(text: str | bytes) -> int | None:
    """Return the least period, if it is at most half of the length. It takes linear time.

    The first half recurs at that period. If it recurred sooner, then by the theorem of Fine and
    Wilf (1965) the greatest common divisor of the two shifts would be a shorter period.
    """
    shift = text.find(text[: -(-len(text) // 2)], 1)  # type: ignore[arg-type]
    return shift if shift > 0 and text[shift:] == text[:-shift] else None


def _spelled(items: list[Json]) -> str:
    """Return a string with a character for each item, the same for equal items."""
    codes: dict[str, int] = {}
    return "".join(map_once(lambda item: chr(codes.setdefault(repr(item), len(codes))), items))


def compact(data: Json) -> Json:
    """Return an input's normal JSON in the compact form if it is long and repeats, or as it is."""
    if isinstance(data, str) and len(data) > _LEAST_TEXT and "x" not in data[:3]:
        if period := _period(bytes.fromhex(data)):
            return {"cycle": data[: 2 * period], "length": len(data) // 2}
    elif isinstance(data, list) and _LEAST_ITEMS <= len(data) <= MAX_ITEMS:
        period = _period(_spelled(data))
        if period and len(repr(data[:period])) * len(data) > _LEAST_TEXT * period:
            return {"cycle": data[:period], "length": len(data)}
    return data


def compact_inputs(operation: Operation, inputs: Mapping[str, Json]) -> dict[str, Json]:
    """Compact the inputs that are bytes or lists of any length, and so never an element."""
    return {
        name: compact(inputs[name]) if kind is BYTES or name in operation.lists else inputs[name]
        for name, kind in operation.inputs.items()
    }


def _expanded(data: Json) -> Json:
    if not isinstance(data, dict):
        return data
    if data.keys() != {"cycle", "length"}:
        raise InvalidEncoding('the compact form is an object with "cycle" and "length"')
    cycle, length = data["cycle"], data["length"]
    is_list = isinstance(cycle, list)
    most = MAX_ITEMS if is_list else MAX_BYTES
    if type(length) is not int or not 0 <= length <= most:
        raise InvalidEncoding(f'"length" must be a whole number from 0 to {most}')
    if not (cycle := cycle if is_list else BYTES.normal(cycle)):
        raise InvalidEncoding('"cycle" is empty')
    if not is_list:
        return (cycle * (2 * length // len(cycle) + 1))[: 2 * length]
    if len(json.dumps(cycle, default=repr)) * length > _MAX_TEXT * len(cycle):
        raise InvalidEncoding(f"written out, the list would be over {_MAX_TEXT} bytes")
    return cycled(cycle, length)


def read_inputs(operation: Operation, data: Json) -> dict[str, Json]:
    """Return the normal JSON of a case's inputs, any of which may be compact."""
    if isinstance(data, dict) and data.keys() == operation.inputs.keys():
        data = {name: _expanded(value) for name, value in data.items()}
    return operation.normal_inputs(data)
