"""A short, fixed run of each target, and planted bugs that its oracles must find."""

import re
import traceback
from functools import cache
from importlib import import_module

import pytest

import miracl_core as mc
from fuzz import TARGETS, cases
from miracl_core._algebra.formats import point_codecs
from miracl_core._backends.reference.curves.projective import ProjectiveGroup
from miracl_core._base import der, strict_json
from miracl_core.crosscheck._session import Question
from miracl_core.keyfiles import _ec, _pem
from miracl_core.x509._signatures import Method

pytestmark = pytest.mark.usefixtures("needs_c")

CASES = {
    "points": 400,
    "der": 800,
    "pem": 800,
    "keystores": 200,
    "certificates": 200,
    "vectors": 120,
}


@cache
def seeds(target):
    return list(import_module(f"fuzz.{target}").seeds())


def kind(error):
    """Return an error's type and cause, without the places, names and numbers in it."""
    text = re.sub(r"""(?<!\w)('.*'|".*"|['"].*)|\(.*\)""", "_", str(error))
    cause = text.partition("; ")[0].rpartition(": ")[2]
    return type(error).__name__, re.sub(r"\S*\d\S*|\b[A-Z][A-Z ]*(?= block)", "_", cause)


@pytest.mark.parametrize("target", TARGETS)
def test_a_short_run_finds_nothing(target):
    outcomes = []
    for seed, data in cases.sample(seeds(target), CASES[target]):
        try:
            outcomes.append(seed.run(data))
        except (Exception, cases.Stuck) as fault:
            raise AssertionError(f"from {seed.name!r}: {data!r:.2000}") from fault
    # The damage is neither so great that nothing loads, nor all of one kind.
    assert outcomes.count(None) >= 10
    assert len({kind(error) for error in outcomes if error}) >= 10


@pytest.mark.parametrize("target", TARGETS)
def test_a_saved_case_finds_its_seed_again(target):
    afresh = list(import_module(f"fuzz.{target}").seeds())
    for seed, twin in zip(seeds(target), afresh, strict=True):
        assert cases.unpack(afresh, cases.pack(seed, seed.data)) == (twin, twin.data)


def _leak(block):
    raise mc.InvalidEncoding(f"not base64: {''.join(block.body.split())[12:24]}")


_BLOCKS, _LOADS, _DECODE = _pem.blocks, strict_json.json.loads, mc.Group._decode

# Each has a target, the seeds to use, what is replaced and by what, and the oracle that must fail.
BUGS = {
    "a flag is ignored": (
        ("points", "BLS12381.G1 zcash identity"),
        (point_codecs.Zcash, "decode", lambda *_: ()),
        "assert data in",
    ),
    "no subgroup check": (
        ("points", "BLS12381.G1 zcash any"),
        (mc.Group, "_decode", lambda group, data, name, _=False: _DECODE(group, data, name)),
        "assert is_member",
    ),
    "the backends differ": (
        ("points", "ED25519.G1 rfc8032 any"),
        (ProjectiveGroup, "in_subgroup", lambda *_: True),
        "the backends differ",
    ),
    "an INTEGER may be padded": (
        ("der", "reader"),
        (der.Reader, "_integer", lambda reader, tag: reader.read(tag) or b"\0"),
        "found == data",
    ),
    "halves are not compared": (
        ("der", "SECP160R1 sec1|NIST256 sec1"),
        (_ec, "check_halves", lambda *_: None),
        "found.public == original.public",
    ),
    "an error shows a secret": (
        ("pem", "key, cr,"),
        (_pem.Block, "decode", _leak),
        "assert form not in",
    ),
    "a damaged block is passed over": (
        ("pem", "bundle, two"),
        (_pem, "blocks", lambda text, strict: [*_BLOCKS(text)][:1]),
        "a certificate was lost",
    ),
    "any signature will do": (
        ("certificates", "Ed25519"),
        (Method, "verify", lambda *_: True),
        "verdict is True",
    ),
    "any answer will do": (
        ("vectors", "NIST256 fp jsonl"),
        (Question, "is_right", lambda *_: True),
        "a wrong answer passed",
    ),
    "an error has another type": (
        ("vectors", "NIST256 fp jsonl"),
        (strict_json, "loads", lambda text, line=1: _LOADS(text)),
        "JSONDecodeError",
    ),
}


def tracebacks(chosen, count):
    for seed, data in cases.sample(chosen, count):
        try:
            seed.run(data)
        except Exception:
            yield traceback.format_exc()


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_found(monkeypatch, bug):
    (target, names), replacement, oracle = BUGS[bug]
    chosen = [seed for seed in seeds(target) if re.match(names, seed.name)]
    monkeypatch.setattr(*replacement)
    assert any(oracle in text for text in tracebacks(chosen, 500))


def test_a_case_that_never_ends_is_a_finding(monkeypatch):
    monkeypatch.setattr(cases, "CPU_SECONDS", 0.01)

    def spin(data):
        while True:
            pass

    with pytest.raises(cases.Stuck):
        cases.Seed("", b"", spin, []).run(b"")
