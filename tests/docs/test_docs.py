"""Every example in the README and the manual runs, and prints what it shows."""

import doctest
import re
import shlex

import pytest
from support.curves import ALL, ROOT
from support.process import python

import miracl_core as mc

pytestmark = pytest.mark.docs

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, monkeypatch):
    # A page may define a curve that would hide a built-in one from later tests.
    monkeypatch.setattr("miracl_core._registry._defined", {})
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, "", 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_command_examples(page, tmp_path):
    for block in blocks(page, "console"):
        for example in block.split("$ miracl-core ")[1:]:
            command, _, shown = example.partition("\n")
            result = python("-m", "miracl_core", *shlex.split(command), cwd=tmp_path)
            printed = result.stdout + result.stderr
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_readme_counts_the_curves():
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    counts = re.search(r"(\d+) curves and groups.*?(\d+) have pairings", text, re.S).groups()
    assert [*map(int, counts)] == [len(ALL), sum(bool(mc.curve(name).family) for name in ALL)]


def test_the_table_of_curves_is_true():
    def bits(field):
        return (field.order - 1).bit_length()

    text = (ROOT / "docs" / "curves.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| [\w -]+ \| (\d+) \| (\d+) \| (\d+) \|", text, re.M)
    curves = [mc.curve(name) for name in ALL]
    facts = [(c.name, bits(c.Fp), bits(c.Fr), c.security_bits) for c in curves]
    assert sorted(rows) == sorted(tuple(map(str, row)) for row in facts)
