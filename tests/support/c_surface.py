"""The interface of an exported library, as lines that each state one fact."""

import re

from miracl_core._codegen.options import Options
from miracl_core._export import library_files
from miracl_core._params import catalog

# Between them, every template of a curve's header.
CURVES = ("ED25519", "C25519", "BN254")


def declarations(header):
    """Yield what a program may rely on. The size and alignment of opaque values may change."""
    text = re.sub(r"/\*.*?\*/", "", header, flags=re.S)
    # A macro with no value is an include guard.
    yield from (f"macro {name}" for name in re.findall(r"^#define (\w+) +\d", text, re.M))
    text = " ".join(re.sub(r"^(#.*|MC_\w+_DECLARATIONS)$", "", text, flags=re.M).split())
    text = re.sub(r"(struct|union) \{[^}]*opaque[^}]*\}( \w+; \})?", "opaque", text)
    for statement in re.findall(r" ?((?:[^;{]|\{.*?\})+);", text):
        if constants := re.fullmatch(r"enum \{ (.*) \}", statement):
            yield from (re.sub(r"(?<=_SIZE) = .*", "", one) for one in constants[1].split(", "))
        elif objects := re.fullmatch(r"(extern const \w+) (.*)", statement):
            yield from (f"{objects[1]} {name}" for name in objects[2].split(", "))
        elif not statement.endswith((" mc_alignment", " mc_fast_word")):
            yield statement


def facts():
    files = library_files([catalog.find(name) for name in CURVES], Options(32), 2048)
    for path in sorted(name for name in files if name.startswith("include/")):
        yield from (f"{path}: {declaration}" for declaration in declarations(files[path]))
