"""Run notebooks with no kernel and no matplotlib, and compare what they show with what is stored.

Every statement that calls a `plot_*` function is left out. So is a notebook that starts another
Python, as Pyodide has no processes. Printed text and displayed values must be the stored ones.
"""

import ast
import contextlib
import io
import json
import re
import sys
from pathlib import Path


def run(source, names):
    """Return what a cell prints, and the HTML of its last value if that has any."""
    statements = [s for s in ast.parse(source).body if not re.search(r"\bplot_", ast.unparse(s))]
    value = None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for statement in statements:
            if isinstance(statement, ast.Expr):
                value = eval(ast.unparse(statement), names)
            else:
                value = exec(ast.unparse(statement), names)
    return printed.getvalue(), value._repr_html_() if hasattr(value, "_repr_html_") else ""


def stored(cell):
    printed = [o["text"] for o in cell["outputs"] if o.get("name") == "stdout"]
    html = [o.get("data", {}).get("text/html", "") for o in cell["outputs"]]
    return tuple("".join(map("".join, pieces)) for pieces in (printed, html))


def on_any_backend(texts):
    return [re.sub(r"\b(c|python)\b", "the backend", text) for text in texts]


assert sys.argv[1:], "name some notebooks"
for path in map(Path, sys.argv[1:]):
    text, names = path.read_text(encoding="utf-8"), {}
    if "sys.executable" in text:
        print(f"{path.stem}: left out, as it starts a process")
        continue
    cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    for cell in cells:
        got, expected = run("".join(cell["source"]), names), stored(cell)
        assert on_any_backend(got) == on_any_backend(expected), (path.stem, got, expected)
    print(f"{path.stem}: {len(cells)} cells show what is stored")
