"""Record what is new, to be kept for good: public names, pickles, and digests of vectors.

`python tests/record.py [CURVE...]` adds the digests that those curves lack.
"""

import base64
import json
import pickle
import sys

from support import changes, samples, surface
from support.curves import ALL
from support.stored import DIGEST_FILES, DIGESTS, LATER_PICKLES, PICKLES, SNAPSHOT, digests

if __name__ == "__main__":
    facts = surface.facts()
    if broken := changes.broken(SNAPSHOT.read_text("ascii").splitlines(), facts):
        sys.exit("\n".join(["Nothing is recorded, as users' programs would break:", *broken]))
    SNAPSHOT.write_text("".join(f"{fact}\n" for fact in facts), "ascii", newline="\n")

    released, stored = (json.loads(file.read_bytes()) for file in (PICKLES, LATER_PICKLES))
    for name, value in samples.storable().items():
        if name not in released:
            stored.setdefault(name, base64.b64encode(pickle.dumps(value, 4)).decode())
    LATER_PICKLES.write_text(json.dumps(stored, indent=1) + "\n", "ascii", newline="\n")

    for suite, old in DIGESTS.items():
        # Digests that are there already come last in the union, and so never change.
        kept = old | {name: digests(name, suite) | old.get(name, {}) for name in sys.argv[1:]}
        if missing := [name for name in ALL if name not in kept]:
            sys.exit(f"To record the digests of new curves, name them: {' '.join(missing)}")
        rows = ",\n".join(f" {json.dumps(name)}: {json.dumps(row)}" for name, row in kept.items())
        DIGEST_FILES[suite].write_text(f"{{\n{rows}\n}}\n", "ascii", newline="\n")
