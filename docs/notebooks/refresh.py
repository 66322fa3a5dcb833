"""Run notebooks again and save their outputs: python docs/notebooks/refresh.py NOTEBOOK...

The picture of the cell that is tagged "readme" is also written as the README's.
"""

import base64
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

README_PICTURE = Path(__file__).parents[1] / "group-law.png"

for path in sys.argv[1:]:
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute()
    notebook.metadata.language_info = {"name": "python"}  # Its version would only make noise.
    nbformat.write(notebook, path)
    for cell in notebook.cells:
        if "readme" in cell.metadata.get("tags", ()):
            README_PICTURE.write_bytes(base64.b64decode(cell.outputs[-1].data["image/png"]))
