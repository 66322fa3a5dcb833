"""The vector files that `check` judges, in JSON and JSON Lines."""

import json
import re
import tempfile
import xml.etree.ElementTree as ET
from functools import partial
from pathlib import Path
from unittest import mock

from support.mutation import flipped, mutated, mutated_json, spliced, stretched, with_words

import miracl_core as mc
from miracl_core._define.records import from_record
from miracl_core._registry import instance
from miracl_core.crosscheck import Vectors, check

from .cases import Seed
from .oracles import agreed, refusal

_TOY = {"form": "weierstrass", "p": 103, "a": 0, "b": 5, "order": 97, "cofactor": 1}
_USERS_CURVE = instance(from_record(_TOY | {"name": "toy", "generator": [2, 42]}))
# Between them, every kind of value. A file's answers are worked out twice for each case, so the
# dearer have less weight.
_FILES = (
    (_USERS_CURVE, ["fr", "g1", "encodings"], {}, 3),
    ("NIST256", ["fp"], {}, 4),
    ("SECP160R1", ["limbs"], {"word": 32, "limb_bits": 29}, 2),
    ("SECP160R1", ["g1", "encodings"], {}, 1),
    ("SECP160R1", ["ecdsa", "kdf"], {}, 0.5),
    ("ED25519", ["g1"], {"subgroup_check": False}, 0.5),
    ("C25519", ["g1", "encodings"], {}, 0.5),
    ("BN254", ["fp2"], {"inv0": True}, 2),
    ("BN254", ["fp12"], {"tower": "2-6-12"}, 1),
    ("BN254", ["g2", "maps"], {}, 0.1),
    ("BN254", ["pairing", "gt"], {"pairing_power": "0x3"}, 0.05),
)
_WORDS = (
    *'{}[]",:\\\n\r\0\ufeff\u2028',
    *("null", "true", "NaN", "1e999", "9" * 5000, "\\ud800", '"cases"', '"id"', '"in"', '"out"'),
)
_MUTATORS = (
    *[mutated_json] * 24,
    *[with_words(*(word.encode() for word in _WORDS)), mutated, flipped, spliced] * 2,
    stretched,
)
_WORD_VALUES = {"true": True, "false": False}


def _meaning(output):
    """Return the same for two fair spellings of an output, without the package's readers."""
    if isinstance(output, list):
        return [_meaning(item) for item in output]
    if not isinstance(output, str):
        return output
    text = "".join(output.lower().split())
    return _WORD_VALUES.get(text, re.sub(r"^(-?)(0x)?0*", r"\1", text).removesuffix("-"))


def _read(data, also=False):
    """Return the header, and the meaning of each output that is given and its alternatives."""
    text = data.decode(json.detect_encoding(data), "surrogateescape")
    try:
        header = json.loads(text)
        cases = header.pop("cases", [])
    except ValueError:
        header, *cases = (json.loads(line) for line in re.split("[\r\n]", text) if line.strip())
    given = (case for case in cases if case.get("out") is not None)
    return header, {
        case["id"].strip(): _meaning([case["out"], *(case.get("alternatives", ()) if also else ())])
        for case in given
    }


def _check(original, data):
    # A renamed curve is a user's, and a scheme rightly warns that it is not compiled in.
    quiet = mock.patch("miracl_core._registry._missing_from_c")
    with quiet, tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "v")).write_bytes(data)
        report = agreed(mc.InvalidEncoding, partial(check, path), lambda found: found.to_json())
    if refusal(report):
        return report
    assert str(report).replace("\n", "").isprintable()
    assert len(ET.fromstring(report.to_junit()).findall(".//failure")) <= report.failed
    json.dumps(report.to_json(), allow_nan=False)
    (header, outputs), (right_header, right) = _read(data), _read(original, also=True)
    if header == right_header and not report.stopped:
        wrong = [key for key, answers in outputs.items() if answers[0] not in right[key]]
        assert report.failed >= len(wrong), "a wrong answer passed"
        assert report.passed + report.failed == len(outputs)
    return None


def seeds():
    with tempfile.TemporaryDirectory() as folder:
        for curve, sections, conventions, weight in _FILES:
            options = {"sections": sections, "conventions": conventions}
            for format in ("json", "jsonl"):
                path = Path(folder, f"v.{format}")
                Vectors(curve, count=1, edges=False, **options).write(path, overwrite=True)
                name, data = (
                    f"{mc.curve(curve).name} {' '.join(sections)} {format}",
                    path.read_bytes(),
                )
                yield Seed(name, data, partial(_check, data), _MUTATORS, weight)
