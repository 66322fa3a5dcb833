"""Vector files of version 2."""

import json
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest
from support.curves import ROOT
from support.made_up import TERMS, toy_section  # noqa: F401

import miracl_core as mc
from miracl_core._cli import main
from miracl_core.crosscheck import Vectors, check

pytestmark = pytest.mark.usefixtures("folder", "toy_section")


def written(blank=False, **options):
    Vectors("P-192", sections="toy", count=1, **options).write(
        "v.json", blank=blank, overwrite=True
    )
    document = json.loads(Path("v.json").read_text())
    return document, {case["id"]: case for case in document["cases"]}


def test_a_file_has_compact_inputs_aims_contracts_and_alternatives():
    document, cases = written()
    jsonschema.validate(document, json.loads((ROOT / "docs" / "vectors.schema.json").read_text()))
    assert cases["toy.dot/size-0"]["in"]["ys"] == {"cycle": [hex(2**70), "0x6"], "length": TERMS}
    assert document["aims"][cases["toy.dot/size-0"]["aim"]] == "a lost term"
    assert cases["toy.dot/edge-1"]["contracts"] == ["zero-scalar"]
    assert cases["toy.verify/edge-0"]["alternatives"] == ["invalid"]
    assert (document["version"], check("v.json").passed) == (2, len(cases))
    assert not any("alternatives" in case for case in written(blank=True)[1].values())


def test_check_reads_a_long_input_in_either_form_and_notices_a_short_one():
    document, cases = written()
    cases["toy.dot/size-0"]["in"]["xs"] = ["2", "3", "2"] * (TERMS // 3)
    Path("v.json").write_text(json.dumps(document))
    assert check("v.json")
    cases["toy.dot/size-0"]["in"]["ys"]["length"] -= 1
    Path("v.json").write_text(json.dumps(document))
    with pytest.raises(mc.InvalidEncoding, match="not the inputs"):
        check("v.json")


@pytest.mark.parametrize("suite", [1, 2])
def test_limits_leave_cases_out_and_keep_the_ids(suite):
    document, cases = written(suite=suite, max_terms=1, lacks=["empty-list"])
    assert [key[8:] for key in cases if "dot" in key] == ["edge-1", "edge-2", "random-0"]
    assert (document["version"], check("v.json").passed) == (2, len(cases))
    assert check("v.json", lacks="zero-scalar").skipped == 1


def test_the_commands_take_limits(capsys):
    words = ["vectors", "P-192", "--sections=toy", "--out=v.jsonl", "--max-terms=5"]
    assert main([*words, "--lacks=empty-list, zero-scalar:*.dot", "--lacks=identity"]) == 0
    header = json.loads(Path("v.jsonl").read_text().partition("\n")[0])
    assert header["lacks"] == ["empty-list", "identity", "zero-scalar:*.dot"]
    assert main(["check", "v.jsonl", "--max-terms=1"]) == 0
    assert "1 skipped" in capsys.readouterr().out
    assert [main(["check", "v.jsonl", word]) for word in ("--lacks=x", "--exclude=x")] == [2, 2]


PRINTER = r"""
#include "v.h"
#include <stdio.h>
static void show(const mc_vector *c)
{
    printf("\n%s|%s|%d|", c->id, c->aim, c->valid);
    for (const mc_vector_value *v = c->values; v->name; v++) printf("%s:%zu ", v->name, v->size);
    for (const char *const *name = c->contracts; *name; name++) printf("needs %s", *name);
    for (const mc_vector_answer *a = c->alternatives; a->values; a++) printf("or %d", a->valid);
    for (const mc_vector_cycle *y = c->cycles; y->name; y++) printf("%s*%zu", y->name, y->length);
}
int main(void)
{
    for (size_t i = 0; mc_vectors_header[i]; i++) fputs(mc_vectors_header[i], stdout);
    for (size_t i = 0; i < MC_VECTOR_COUNT; i++) show(mc_vectors[i]);
    printf("\nlarge");
    for (size_t i = 0; i < MC_LARGE_VECTOR_COUNT; i++) show(mc_large_vectors[i]);
    return 0;
}
"""


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_c_header_keeps_large_cases_apart_and_its_ids_can_be_found(monkeypatch):
    monkeypatch.setattr("support.made_up.SIZE", 900)
    vectors = Vectors("P-192", seed='"*/ \\ ??/ é\n#error', sections="toy", count=0)
    vectors.write("v.h")
    text = Path("v.h").read_text()
    assert all(f'"{case.id}"' in text for case in vectors)
    assert len(text) < 40_000
    Path("main.c").write_text(PRINTER)
    flags = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    subprocess.run(["cc", *flags, "main.c"], check=True)
    header, *lines = subprocess.check_output(["./a.out"], encoding="utf-8").split("\n")
    assert json.loads(header) == vectors.header
    assert lines == [
        "toy.dot/edge-0|a slip at the start|1|out:1 needs empty-list",
        "toy.dot/edge-1|a slip at the start|1|xs:1 ys:1 out:1 needs zero-scalar",
        "toy.dot/edge-2|a slip at the start|0|xs:1 ys:1 ",
        "toy.dot/edge-3|a slip at the start|1|xs:1 xs:1 ys:1 ys:1 out:1 ",
        "toy.echo/noise-0|a short buffer|1|msg:3000 out:3000 ",
        'toy.verify/edge-0|a "*/ ??/ é|1|sig:1 msg:1 out:1 or 0',
        "large",
        "toy.dot/size-0|a lost term|1|xs:1 xs:1 xs:1 ys:9 ys:1 out:11 xs*30000ys*30000",
        "toy.echo/size-0|a short buffer|1|msg:3 out:900 msg*900",
    ]
