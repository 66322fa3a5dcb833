"""The files of tests/data. For the sake of tests/installed.py, this imports only the package."""

import hashlib
import json
from pathlib import Path

from miracl_core.crosscheck import Vectors

DATA = Path(__file__).resolve().parents[1] / "data"
DIGEST_FILES = {suite: DATA / f"vector_digests_v{suite}.json" for suite in (1, 2)}
DIGESTS = {suite: json.loads(file.read_bytes()) for suite, file in DIGEST_FILES.items()}
"""By suite, curve and section."""
PICKLES = DATA / "pickles_v1.json"
LATER_PICKLES = DATA / "later_pickles_v1.json"
"""Of the classes that the first release lacked."""
SNAPSHOT = DATA / "public_names.txt"


def digests(curve, suite, **options):
    """Return a digest of each section's cases, as DIGESTS has them."""
    found = {}
    for case in Vectors(curve, count=1, suite=suite, **options):
        found.setdefault(case.section, hashlib.sha256()).update(json.dumps(case).encode())
    return {section: digest.hexdigest()[:12] for section, digest in found.items()}
