"""Skeletons: working adapters in several languages, for a port's author to fill in.

Each folder of `templates` is a program in its language, with marks such as @CURVE@ to replace.
"""

import json
import re
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..._algebra import internal
from ..._algebra.curve import Curve
from ..._algebra.field import Field
from .._suite import Plan

_TEMPLATES = Path(__file__).with_name("templates")
_WORKED = ("add", "neg", "decode")
_PARAMS = "curve.json"


def _escaped(text: str, escape: str) -> str:
    """Spell text for a string literal, with each character but the plainest by its number."""
    return re.sub(r"[^A-Za-z0-9 _.-]", lambda match: escape.format(ord(match[0])), text)


def _snake_case(op: str) -> str:
    return re.sub(r"[.-]", "_", op)


def _camel_case(op: str) -> str:
    return re.sub(r"[._-](.)", lambda match: match[1].upper(), op)


class Language(NamedTuple):
    files: tuple[str, ...]
    """Its templates. The first has the table of operations."""
    build: str
    """The command that builds it, if one is needed."""
    run: str
    row: str
    """A row of the table, from an operation's name and its function's."""
    function: Callable[[str], str]
    """Gives the name of an operation's function."""
    literal: Callable[[str], str]
    """Spells the curve's name for a string literal."""
    comment: str = "//"


LANGUAGES = {
    "c": Language(
        ("operations.c", "adapter.h", "json.c", "protocol.c"),
        "cc -std=c99 -O2 -Wall -Wextra -o adapter operations.c json.c protocol.c",
        "./adapter",
        '{{"{}", {}}},',
        _snake_case,
        # Its reader leaves JSON's escapes as they are.
        lambda name: _escaped(json.dumps(name)[1:-1], r"\{:03o}"),
    ),
    "go": Language(
        ("operations.go", "protocol.go", "go.mod"),
        "go build -buildvcs=false",
        "./adapter",
        '"{}": {},',
        _camel_case,
        lambda name: _escaped(name, r"\U{:08x}"),
    ),
    "js": Language(
        ("adapter.mjs",),
        "",
        "node adapter.mjs",
        '"{}": {},',
        _camel_case,
        lambda name: _escaped(name, r"\u{{{:x}}}"),
    ),
    "python": Language(
        ("adapter.py",),
        "",
        "python3 adapter.py",
        '"{}": {},',
        _snake_case,
        lambda name: _escaped(name, r"\U{:08x}"),
        comment="#",
    ),
    "rust": Language(
        ("src/operations.rs", "src/json.rs", "src/main.rs", "Cargo.toml"),
        "cargo build --release --target-dir target",
        "target/release/adapter",
        '("{}", {}),',
        _snake_case,
        lambda name: _escaped(name, r"\u{{{:x}}}"),
    ),
}


def _worked_field(curve: Curve) -> Field:
    """Return the field of the templates' operations, which compute modulo a prime."""
    return curve.Fr if curve.Fp.polynomial else curve.Fp


def _rows(curve: Curve, language: Language) -> Iterator[str]:
    """Yield a row for each operation still to be written, to follow the mark of a comment."""
    worked = [f"{internal.label(_worked_field(curve)).lower()}.{op}" for op in _WORKED]
    for _, operation in Plan(curve).operations():
        if (name := operation.name) not in worked:
            inputs = ", ".join(f"{key}: {kind}" for key, kind in operation.inputs.items())
            row = language.row.format(name, language.function(name))
            yield f"{row}  {language.comment} ({inputs}) -> {operation.output}"


def commands(curve: Curve, lang: str, is_own_curve: bool) -> list[str]:
    """Return the shell's commands that build a skeleton and check it, from within its folder."""
    language = LANGUAGES[lang]
    # A name means the same without a leading hyphen, with which it would be taken for an option.
    words = [shlex.quote(curve.name.lstrip("-")), *(["--params", _PARAMS] if is_own_curve else [])]
    check = f"miracl-core crosscheck {' '.join(words)} -- {language.run}"
    return [language.build, check] if language.build else [check]


def files(curve: Curve, lang: str, is_own_curve: bool) -> dict[str, str]:
    """Return the text of each file of a skeleton, by its path. A user's curve gets a file too."""
    language, field = LANGUAGES[lang], _worked_field(curve)
    paths = {name: _TEMPLATES / lang / name for name in language.files}
    values = {
        "OPERATIONS": list(_rows(curve, language)),
        "COMMANDS": commands(curve, lang, is_own_curve),
        "CURVE": [language.literal(curve.name)],
        "P": [field.order.to_bytes(internal.element_size(field)).hex()],
        "EDITED": [language.files[0]],
    }

    def lines(mark: re.Match[str]) -> str:
        """Repeat the mark's line for each of its values."""
        return "\n".join(f"{mark[1]}{value}{mark[3]}" for value in values[mark[2]])

    def filled(path: Path) -> str:
        text = path.read_text(encoding="utf-8")
        text = re.sub(r"\bfp(?=[._A-Z])", internal.label(field).lower(), text)
        return re.sub(r"(?m)^(.*)@([A-Z]+)@(.*)$", lines, text)

    paths["README.md"] = _TEMPLATES / "README.md"
    texts = {name: filled(path) for name, path in paths.items()}
    if is_own_curve:
        texts[_PARAMS] = json.dumps([json.loads(internal.params(curve).json)], indent=2) + "\n"
    return texts
