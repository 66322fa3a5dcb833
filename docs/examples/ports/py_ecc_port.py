"""py_ecc as a port, on BLS12381 and ALT_BN128.

    miracl-core crosscheck BLS12381 -- python docs/examples/ports/py_ecc_port.py

It translates values and checks nothing itself, so each verdict is about py_ecc.
"""

import json
import math
import operator
import sys
from collections import namedtuple
from functools import partial
from hashlib import sha256
from importlib import import_module
from itertools import cycle, islice

# Each curve's module, and the power of the exact pairing that it computes.
CURVES = {"BLS12381": ("bls12_381", -1), "ALT_BN128": ("bn128", 1)}

# What py_ecc refuses on purpose, or leaves to its caller.
LACKS = ["long-tag", "checks-length:zcash.*", "checks-subgroup:zcash.*"]
# A secret key is an int, which has no length.
LACKS += [f"checks-length:bls.*.{op}" for op in ("public_key", "sign", "prove_possession")]

# How a value is read from JSON, and written to it.
Kind = namedtuple("Kind", "read write")
INTEGER = Kind(partial(int, base=16), hex)
BYTES = Kind(bytes.fromhex, bytes.hex)
BOOLEAN = Kind(bool, bool)
SECRET = Kind(INTEGER.read, "{:064x}".format)


def list_of(kind):
    return Kind(lambda items: [*map(kind.read, items)], lambda items: [*map(kind.write, items)])


def element(field):
    if not hasattr(field, "degree"):
        return Kind(lambda text: field(int(text, 16)), lambda a: hex(a.n))
    read, write = list_of(INTEGER)
    return Kind(lambda items: field(read(items)), lambda a: write(map(int, a.coeffs)))


def point(lib, field, identity):
    read, write = list_of(element(field))
    return Kind(
        lambda xy: identity if xy == "infinity" else (*read(xy), field.one()),
        lambda p: "infinity" if lib.is_inf(p) else write(lib.normalize(p)),
    )


# A row is an operation's name, its function, its output, and its inputs in the function's order.


def field_rows(name, field):
    F = element(field)
    for op in ("add", "sub", "mul"):
        yield f"{name}.{op}", getattr(operator, op), F, {"a": F, "b": F}
    yield f"{name}.neg", operator.neg, F, {"a": F}
    yield f"{name}.square", lambda a: a**2, F, {"a": F}
    yield f"{name}.inverse", lambda a: field.one() / a, F, {"a": F}
    yield f"{name}.double", lambda a: a * 2, F, {"a": F}
    yield f"{name}.halve", lambda a: a / 2, F, {"a": F}
    if name != "fp12":
        yield f"{name}.sgn0", lambda a: a.sgn0, BOOLEAN, {"a": F}
    if name == "fp":
        yield "fp.pow", operator.pow, F, {"a": F, "k": INTEGER}


def scaled(p, z):
    return tuple(coordinate * z for coordinate in p)


def on_scaled(function):
    return lambda p, pz, q, qz: function(scaled(p, pz), scaled(q, qz))


def group_rows(name, lib, field, G, b):
    def is_on_curve(xy):
        return lib.is_on_curve((*xy, field.one()), b)

    F = element(field)
    both = {"p": G, "pz": F, "q": G, "qz": F}
    yield f"{name}.is_on_curve", is_on_curve, BOOLEAN, {"coordinates": list_of(F)}
    yield f"{name}.double_projective", lambda p, z: lib.double(scaled(p, z)), G, {"p": G, "pz": F}
    yield f"{name}.add_projective", on_scaled(lib.add), G, both
    yield f"{name}.equals_projective", on_scaled(lib.eq), BOOLEAN, both
    yield f"{name}.double", lib.double, G, {"p": G}
    yield f"{name}.neg", lib.neg, G, {"p": G}
    for suffix in ("", "_any"):
        yield f"{name}.add{suffix}", lib.add, G, {"p": G, "q": G}
        yield f"{name}.mul{suffix}", lib.multiply, G, {"p": G, "k": INTEGER}


def pairing_rows(lib, G1, G2):
    def product(ps, qs):
        values = (lib.pairing(q, p, final_exponentiate=False) for p, q in zip(ps, qs, strict=True))
        return lib.final_exponentiate(math.prod(values, start=lib.FQ12.one()))

    GT = element(lib.FQ12)
    yield "pairing.final_exp", lib.final_exponentiate, GT, {"f": GT}
    yield "pairing.pair", lib.pairing, GT, {"q": G2, "p": G1}
    yield "pairing.product", product, GT, {"ps": list_of(G1), "qs": list_of(G2)}
    yield "gt.mul", operator.mul, GT, {"a": GT, "b": GT}
    yield "gt.inverse", lib.FQ12.inv, GT, {"a": GT}
    yield "gt.pow", operator.pow, GT, {"a": GT, "k": INTEGER}


def two_elements(hash_to_field, msg, dst):
    return hash_to_field(msg, 2, dst, sha256)


def bls12381_rows(lib, G1, G2):
    """Encodings, hashing and signatures, which py_ecc has on this curve alone."""
    bls = import_module("py_ecc.bls")
    codec, h2c, message = bls.g2_primitives, bls.hash_to_curve, {"msg": BYTES, "dst": BYTES}
    yield "zcash.g1.encode", codec.G1_to_pubkey, BYTES, {"p": G1}
    yield "zcash.g1.decode", codec.pubkey_to_G1, G1, {"data": BYTES}
    yield "zcash.g2.encode", codec.G2_to_signature, BYTES, {"p": G2}
    yield "zcash.g2.decode", codec.signature_to_G2, G2, {"data": BYTES}
    expand = partial(h2c.expand_message_xmd, hash_function=sha256)
    yield "expand_message", expand, BYTES, message | {"length": INTEGER}
    for n, G, field in ((1, G1, "FQ"), (2, G2, "FQ2")):
        F = element(getattr(lib, field))
        to_field = partial(two_elements, getattr(h2c, f"hash_to_field_{field}"))
        to_curve = partial(getattr(h2c, f"hash_to_G{n}"), hash_function=sha256)
        yield f"g{n}.in_subgroup", codec.subgroup_check, BOOLEAN, {"p": G}
        yield f"g{n}.clear_cofactor", getattr(h2c, f"clear_cofactor_G{n}"), G, {"p": G}
        yield f"hash_to_field.g{n}", to_field, list_of(F), message
        yield f"map_to_curve.g{n}", getattr(h2c, f"map_to_curve_G{n}"), G, {"u": F}
        yield f"hash_to_curve.g{n}", to_curve, G, message

    many = list_of(BYTES)
    one_signer = {"pk": BYTES, "msg": BYTES, "sig": BYTES}
    signers = {"pks": many, "msgs": many, "sig": BYTES}
    schemes = {
        "basic": bls.G2Basic,
        "aug": bls.G2MessageAugmentation,
        "pop": bls.G2ProofOfPossession,
    }
    for name, scheme in schemes.items():
        yield f"bls.{name}-g2.public_key", scheme.SkToPk, BYTES, {"sk": SECRET}
        yield f"bls.{name}-g2.sign", scheme.Sign, BYTES, {"sk": SECRET, "msg": BYTES}
        yield f"bls.{name}-g2.verify", scheme.Verify, BOOLEAN, one_signer
        yield f"bls.{name}-g2.aggregate", scheme.Aggregate, BYTES, {"sigs": many}
        yield f"bls.{name}-g2.aggregate_verify", scheme.AggregateVerify, BOOLEAN, signers
    pop = schemes["pop"]
    yield "bls.pop-g2.prove_possession", pop.PopProve, BYTES, {"sk": SECRET}
    yield "bls.pop-g2.verify_possession", pop.PopVerify, BOOLEAN, {"pk": BYTES, "proof": BYTES}
    cosigners = {"pks": many, "msg": BYTES, "sig": BYTES}
    yield "bls.pop-g2.fast_aggregate_verify", pop.FastAggregateVerify, BOOLEAN, cosigners
    yield "bls.derive_key", bls.G2Basic.KeyGen, SECRET, {"ikm": BYTES}


def load(module, power):
    """Return the curve's operations by name, and its conventions."""
    lib = import_module(f"py_ecc.optimized_{module}")
    G1, G2 = point(lib, lib.FQ, lib.Z1), point(lib, lib.FQ2, lib.Z2)
    rows = [
        *field_rows("fp", lib.FQ),
        *field_rows("fp2", lib.FQ2),
        *field_rows("fp12", lib.FQ12),
        *group_rows("g1", lib, lib.FQ, G1, lib.b),
        *group_rows("g2", lib, lib.FQ2, G2, lib.b2),
        *pairing_rows(lib, G1, G2),
        *(bls12381_rows(lib, G1, G2) if module == "bls12_381" else ()),
    ]
    conventions = {
        "tower": "polynomial",
        "pairing_power": power,
        "final_exp_power": 1,
        "inv0": True,
    }
    return {name: rest for name, *rest in rows}, conventions


def expanded(value):
    """Return the list or the hex that a compact value stands for, and any other as it is."""
    if (items := value.get("cycle")) is None:
        return value
    if isinstance(items, str):
        return "".join(islice(cycle(items), 2 * value["length"]))
    return [*islice(cycle(items), value["length"])]


def answer(row, values):
    function, output, inputs = row
    arguments = [kind.read(values[name]) for name, kind in inputs.items()]
    try:
        return {"out": output.write(function(*arguments))}
    except Exception as error:
        return {"error": repr(error)}


def main():
    if (curve := json.loads(input())["curve"]) not in CURVES:
        print(json.dumps({"error": f"py_ecc has no {curve}"}))
        return
    table, conventions = load(*CURVES[curve])
    hello = {"name": "py_ecc", "operations": [*table], "conventions": conventions}
    hello |= {"suite": 2, "compact": True, "max_terms": 4, "lacks": LACKS}
    print(json.dumps(hello), flush=True)
    for line in sys.stdin:
        request = json.loads(line, object_hook=expanded)
        reply = answer(table[request["op"]], request["in"])
        print(json.dumps({"id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()
