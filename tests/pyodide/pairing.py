"""Print a pairing of hashed points, which is the same wherever it is computed."""

import gc

import miracl_core as mc
from miracl_core import explore

E = mc.curve("BLS12381")
P, Q = (group.hash(b"a message", b"a tag") for group in (E.G1, E.G2))
g = E.pair(5 * P, 7 * Q)
assert g == E.pair(P, Q) ** 35 != E.GT.identity
# A trace has a tower of its own, which Pyodide must be able to free.
assert explore.trace_pairing(5 * P, 7 * Q).value == g
gc.collect()
print(g.to_bytes().hex())
