"""`miracl-core adapter` writes adapters that build cleanly, pass, and can be filled in."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support.command import contents
from support.curves import IS_WIDE, ROOT
from support.toolchains import STRICT, need, output

from miracl_core.crosscheck import Vectors, crosscheck
from miracl_core.crosscheck._skeletons import LANGUAGES

TOOLS = {"c": ["cc"], "go": ["go", "gofmt"], "js": ["node"], "python": [], "rust": ["cargo"]}
# Neither rustc nor a program with a sanitizer of its own starts under a preloaded one.
MARKS = {
    "c": [pytest.mark.builds, pytest.mark.uninstrumented],
    "go": [pytest.mark.peers],
    "js": [pytest.mark.peers],
    "python": [pytest.mark.plain],
    "rust": [pytest.mark.peers, pytest.mark.uninstrumented],
}
each_language = pytest.mark.parametrize(
    "lang", [pytest.param(lang, marks=MARKS[lang]) for lang in LANGUAGES]
)

# It has what ends or escapes a string or a comment in each language and the shell, and our marks.
ODD_NAME = "-a\"b\\ */ ??/ ${c} `d` 'é𝔽' {} @P@ \\u0041 \\"

# In each language, an operation that answers with its input `points`, and one that refuses.
FILLED_IN = {
    "c": (
        'static json g1_msm(json in) { return member(in, "points"); }\n'
        'static json g1_neg(json in) { (void)in; return refuse("\\"no\\"\\n\\\\"); }\n'
    ),
    "go": (
        'func g1Msm(in object) (any, error) { return in["points"], nil }\n'
        'func g1Neg(in object) (any, error) { return nil, errors.New("\\"no\\"\\n\\\\") }\n'
    ),
    "js": (
        "function g1Msm({ points }) { return points; }\n"
        'function g1Neg() { throw new Refusal("\\"no\\"\\n\\\\"); }\n'
    ),
    "python": (
        "def g1_msm(points, scalars): return points\n"
        'def g1_neg(p): raise Refusal("\\"no\\"\\n\\\\")\n'
    ),
    "rust": (
        'fn g1_msm(inputs: &Json) -> Result<Json, String> { Ok(inputs["points"].clone()) }\n'
        'fn g1_neg(_: &Json) -> Result<Json, String> { Err("\\"no\\"\\n\\\\".into()) }\n'
    ),
}


@pytest.fixture
def generate(run, monkeypatch):
    """Write a skeleton, and enter its folder. Return its README's commands, as lists of words."""

    def generate(lang, *curve):
        need(*TOOLS[lang])
        status, text = run(["adapter", "--lang", lang, "--out", "out", *curve])
        assert status == 0, text
        monkeypatch.chdir("out")
        lines = re.findall(r"(?m)^    (\S.*)", Path("README.md").read_text(encoding="utf-8"))
        assert lines == [line.strip() for line in text.splitlines()[1:]]
        return [shlex.split(line) for line in lines]

    return generate


def build(lang, commands, *c_options):
    """Build with warnings as errors, and return the command of the adapter."""
    for command in commands[:-1]:
        printed = output(*command, *((*STRICT, *c_options) if lang == "c" else ()))
        assert "warning" not in printed, printed
    port = commands[-1][commands[-1].index("--") + 1 :]
    return [sys.executable, "-I", "-S", "-Werror", *port[1:]] if lang == "python" else port


@each_language
@pytest.mark.parametrize(
    # The prime of NIST256 fills its bytes, so that a sum carries out of them.
    "name",
    ["BLS12381", "NIST256", *(["NIST521", "C25519", "RISTRETTO255", "SS512"] if IS_WIDE else [])],
)
def test_a_skeleton_passes_as_generated(generate, lang, name):
    port = build(lang, generate(lang, name))
    if lang == "go":
        assert output("go", "vet") == output("gofmt", "-l", ".") == ""
    report = crosscheck(name, port)
    assert report.ok, str(report)
    passed = {op for op, counts in report.operations.items() if counts["passed"]}
    assert (passed, report.skipped) == ({"fp.add", "fp.neg", "fp.decode"}, 0)


@each_language
@pytest.mark.filterwarnings("ignore:.*is not compiled in")
def test_a_curve_of_the_users_keeps_its_name_as_text(generate, lang, monkeypatch):
    record = json.loads((ROOT / "docs" / "examples" / "my_curves.json").read_text())[0]
    Path("mine.json").write_text(json.dumps([record | {"name": ODD_NAME}]))
    commands = generate(lang, "--params", "mine.json", "--", ODD_NAME)
    port = build(lang, commands)
    os.remove("../mine.json")
    # In a new process, which knows the curve only from the skeleton's own file.
    monkeypatch.setenv("MIRACL_CORE_BACKEND", "python")
    options = commands[-1][1 : commands[-1].index("--")]
    report = json.loads(
        output(sys.executable, "-m", "miracl_core", "--json", *options, "--", *port)
    )
    assert report["ok"]
    assert report["curve"] == ODD_NAME


@each_language
def test_a_skeleton_can_be_filled_in_and_speaks_the_whole_protocol(generate, lang):
    commands, path = generate(lang, "NIST256"), Path(LANGUAGES[lang].files[0])
    text, count = re.subn(r'(?:#|//) (?=.?"g1\.(?:msm|neg)")', "", path.read_text())
    assert count == 2
    table = re.search(r"(?m)^(\w+ )*(OPERATIONS|operations)\b", text).start()
    path.write_text(text[:table] + FILLED_IN[lang] + text[table:])
    port = build(lang, commands, "-fsanitize=address,undefined", "-fno-sanitize-recover=all")

    points = [[["0x1", "0x2"], ["0x3", "0x4"]], "infinity", []]
    exchanges = [
        ("g1.msm", {"points": {"cycle": points, "length": 7}}, {"out": (points * 3)[:7]}),
        ("g1.msm", {"points": {"cycle": "0a0b0c", "length": 4}}, {"out": "0a0b0c0a"}),
        ("g1.msm", {"points": points, "scalars": ["0x" + "f" * 64] * 30_000}, {"out": points}),
        ("g1.neg", {"p": "infinity"}, {"error": '"no"\n\\'}),
    ]
    lines = [{"op": "hello", "protocol": 1, "curve": name} for name in ("NIST384", "NIST256")]
    for i, (op, inputs, _) in enumerate(exchanges):
        defaults = {"scalars": []} if op == "g1.msm" else {}
        lines.append({"id": f"{op}#x/{i}", "op": op, "in": defaults | inputs})
    requests = "".join(json.dumps(line) + "\n" for line in lines)
    done = subprocess.run(port, input=requests, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    refusal, hello, *replies = map(json.loads, done.stdout.splitlines())
    assert refusal == {"error": "this adapter is for another curve"}
    assert (hello["suite"], hello["compact"]) == (2, True)
    assert set(hello["operations"]) == {"fp.add", "fp.neg", "fp.decode", "g1.msm", "g1.neg"}
    assert replies == [{"id": f"{op}#x/{i}"} | out for i, (op, _, out) in enumerate(exchanges)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_table_has_each_operation_once_with_its_inputs(run, lang):
    assert run(f"adapter C25519 --lang {lang} --out out")[0] == 0
    text = Path("out", LANGUAGES[lang].files[0]).read_text()
    rows = re.findall(r'(?m)^\s+(?:#|//) .?"(.+)"[:,] (\w+)\W+ \((.*)\) -> ', text)
    listed = {op: re.findall(r"(\w+): ", inputs) for op, _, inputs in rows}
    assert len(rows) == len(listed) == len({function for _, function, _ in rows})
    cases = Vectors("C25519", edges=False, count=1, sections=["fp", "g1", "ecdh"])
    wanted = {case.op: list(case.inputs) for case in cases}
    assert wanted.keys() - listed.keys() == {"fp.add", "fp.neg", "fp.decode"}
    assert all(listed.get(op, inputs) == inputs for op, inputs in wanted.items())


def test_an_edited_file_is_never_replaced(run):
    line = "adapter P-256 --lang rust --out out"
    assert run(line)[0] == run(line)[0] == 0
    Path("out/src/operations.rs").write_text("my work")
    os.remove("out/Cargo.toml")
    before, (status, text) = contents(), run(line)
    assert (status, contents()) == (2, before)
    assert "operations.rs: it exists, with other content" in text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("adapter P-257 --lang c --out out", "P-257"),
        ("adapter P-256 --lang java --out out", "invalid choice"),
        ("adapter P-256 --lang c --out -", "cannot be standard"),
        ("adapter P-256 --lang c --out taken", "taken"),
    ],
)
def test_a_refusal_writes_nothing(run, line, cause):
    Path("taken").write_text("a file")
    before, (status, text) = contents(), run(line)
    assert (status, cause in text, contents()) == (2, True, before), text
