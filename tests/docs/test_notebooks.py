"""Each notebook runs in a real kernel, on each backend, and shows what its stored copy shows."""

import base64
import re

import pytest
from support.curves import IS_WIDE, ROOT

import miracl_core as mc

pytestmark = [pytest.mark.docs, pytest.mark.heavy]

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")
pytest.importorskip("ipykernel")
pytest.importorskip("matplotlib")

NOTEBOOKS = sorted((ROOT / "docs" / "notebooks").glob("*.ipynb"))


def shown(notebook):
    """Pictures differ between releases of matplotlib, so only their presence is compared."""
    found = []
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        # A kernel may send printed text in any number of pieces, and matplotlib may log.
        found.append("".join(o.text for o in cell.outputs if o.get("name") == "stdout"))
        for data in (output.data for output in cell.outputs if "data" in output):
            text = "a picture" if "image/png" in data else str(sorted(data.items()))
            found.append(re.sub(r"\b(c|python)\b", "the backend", text))
    return found


def execute(notebook):
    nbclient.NotebookClient(notebook, timeout=600, resources={"metadata": {"path": ROOT}}).execute()
    return notebook


@pytest.mark.parametrize("backend", ["c", "python"] if IS_WIDE else [mc.backend()], indirect=True)
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_true(path, backend, monkeypatch):
    monkeypatch.setenv("MIRACL_CORE_BACKEND", backend)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    stored = shown(nbformat.read(path, 4))
    assert any(stored)
    assert shown(execute(nbformat.read(path, 4))) == stored


@pytest.mark.parametrize("name", ["BN254", "BLS24479"][: 1 + IS_WIDE])
def test_the_schemes_move_to_another_curve_by_one_line(name):
    notebook = nbformat.read(next(path for path in NOTEBOOKS if "kzg" in path.name), 4)
    (cell,) = (c for c in notebook.cells if c.cell_type == "code" and "BLS12381" in c.source)
    cell.source = cell.source.replace("BLS12381", name)
    text = str(shown(execute(notebook)))
    assert (name in text, "BLS12381" in text) == (True, False)


def test_the_readmes_picture_is_a_notebooks():
    cells = (cell for path in NOTEBOOKS for cell in nbformat.read(path, 4).cells)
    (cell,) = (cell for cell in cells if "readme" in cell.metadata.get("tags", ()))
    picture = base64.b64decode(cell.outputs[-1].data["image/png"])
    assert (ROOT / "docs" / "group-law.png").read_bytes() == picture
