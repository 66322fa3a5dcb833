"""The JSON-lines protocol of docs/vectors.md."""

import json
import operator
import sys
from functools import partial

from . import bls, gt, hashing, jacobian, pairing, primes, zcash
from .groups import G1, G2
from .tower import Fp2, Fp12

OPERATIONS = {}
BYTES, INTEGER = bytes.fromhex, partial(int, base=16)


def offer(name, function, write, **readers):
    """The readers are named as the inputs, and are in the order of the function's arguments."""

    def answer(inputs):
        return write(function(*(read(inputs[key]) for key, read in readers.items())))

    OPERATIONS[name] = answer


def many(convert):
    return lambda values: [convert(value) for value in values]


def read_fp2(texts):
    return Fp2(*map(INTEGER, texts))


def read_fp12(texts):
    return Fp12.from_ints(many(INTEGER)(texts))


def write_extension(a):
    return many(hex)(a.ints())


ELEMENTS = {G1: (INTEGER, hex), G2: (read_fp2, write_extension)}


def read_point(group, value):
    return group.identity if value == "infinity" else (*map(ELEMENTS[group][0], value), group.one)


def write_point(group, point):
    return many(ELEMENTS[group][1])(xy) if (xy := group.affine(point)) else "infinity"


def offer_prime_field(name, field, sqrt):
    def read(text):
        return field.load(INTEGER(text))

    def write(a):
        return hex(field.store(a))

    def equalities(a, b, c):
        return [x == c for x in (field.add(a, b), field.sub(a, b), field.mul(a, b), field.neg(a))]

    offer(f"{name}.equalities", equalities, list, a=read, b=read, c=read)
    for op in ("add", "sub", "mul"):
        offer(f"{name}.{op}", getattr(field, op), write, a=read, b=read)
    for op in ("neg", "square"):
        offer(f"{name}.{op}", getattr(field, op), write, a=read)
    offer(f"{name}.decode", field.decode, write, data=BYTES)
    prime = field.prime
    offer(f"{name}.reduce", lambda data: int.from_bytes(data) % prime, hex, data=BYTES)
    offer(f"{name}.pow", lambda a, k: pow(a, k, prime), hex, a=INTEGER, k=INTEGER)
    offer(f"{name}.inverse", lambda a: pow(a, -1, prime), hex, a=INTEGER)
    offer(f"{name}.is_square", lambda a: primes.is_square(a, prime), bool, a=INTEGER)
    offer(f"{name}.sqrt", sqrt, hex, a=INTEGER)
    offer(f"{name}.sgn0", lambda a: a % 2, bool, a=INTEGER)


def offer_tower():
    for name, field, read in (("fp2", Fp2, read_fp2), ("fp12", Fp12, read_fp12)):
        for op in ("add", "sub", "mul"):
            offer(f"{name}.{op}", getattr(operator, op), write_extension, a=read, b=read)
        offer(f"{name}.neg", operator.neg, write_extension, a=read)
        offer(f"{name}.inverse", field.inverse, write_extension, a=read)
        offer(f"{name}.frobenius", field.frobenius, write_extension, a=read)
    offer("fp2.square", lambda a: a * a, write_extension, a=read_fp2)
    offer("fp2.is_square", Fp2.is_square, bool, a=read_fp2)
    offer("fp2.sqrt", Fp2.sqrt, write_extension, a=read_fp2)
    offer("fp2.sgn0", Fp2.sgn0, bool, a=read_fp2)
    offer("fp12.square", Fp12.square, write_extension, a=read_fp12)


def offer_group(group):
    name, (read_element, write_element) = group.name, ELEMENTS[group]
    read, write = partial(read_point, group), partial(write_point, group)

    def msm(points, scalars):
        return group.sum(map(group.mul, points, scalars))

    def clear_sum(p, q):
        return group.clear_cofactor(jacobian.add(p, q))

    pair = many(read_element)
    offer(f"{name}.is_on_curve", lambda xy: group.is_on_curve(*xy), bool, coordinates=pair)
    offer(f"{name}.double", jacobian.double, write, p=read)
    offer(f"{name}.neg", jacobian.negate, write, p=read)
    for suffix in ("", "_any"):
        offer(f"{name}.add{suffix}", jacobian.add, write, p=read, q=read)
        offer(f"{name}.mul{suffix}", group.mul, write, p=read, k=INTEGER)
    offer(f"{name}.msm", msm, write, points=many(read), scalars=many(INTEGER))
    offer(f"{name}.in_subgroup", group.in_subgroup, bool, p=read)
    offer(f"{name}.clear_cofactor", group.clear_cofactor, write, p=read)
    offer(f"{name}.clear_sum", clear_sum, write, p=read, q=read)

    for form, compressed in (("zcash", True), ("zcash-uncompressed", False)):
        encode = partial(zcash.encode, group, compressed=compressed)
        decode = partial(zcash.decode, group, compressed=compressed)
        offer(f"{form}.{name}.encode", encode, bytes.hex, p=read)
        offer(f"{form}.{name}.decode", decode, write, data=BYTES)

    to_field = partial(hashing.hash_to_field, group, count=2)
    offer(f"hash_to_field.{name}", to_field, many(write_element), msg=BYTES, dst=BYTES)
    offer(f"map_to_curve.{name}", partial(hashing.map_to_curve, group), write, u=read_element)
    for op, count in (("encode_to_curve", 1), ("hash_to_curve", 2)):
        to_curve = partial(hashing.hash_to_curve, group, count=count)
        offer(f"{op}.{name}", to_curve, write, msg=BYTES, dst=BYTES)


def offer_pairing():
    g1, g2 = partial(read_point, G1), partial(read_point, G2)
    read, write = read_fp12, write_extension
    offer("pairing.final_exp", pairing.final_exp, write, f=read)
    offer("pairing.pair", lambda p, q: pairing.product([p], [q]), write, p=g1, q=g2)
    offer("pairing.product", pairing.product, write, ps=many(g1), qs=many(g2))
    offer("pairing.check", pairing.check, bool, ps=many(g1), qs=many(g2))
    offer("gt.mul", operator.mul, write, a=read, b=read)
    offer("gt.square", gt.square, write, a=read)
    offer("gt.inverse", Fp12.conjugate, write, a=read)
    offer("gt.pow", gt.power, write, a=read, k=INTEGER)
    offer("gt.in_subgroup", gt.in_subgroup, bool, f=read)


offer_prime_field("fp", primes.FP, primes.fp_sqrt)
offer_prime_field("fr", primes.FR, primes.fr_sqrt)
offer_tower()
offer_group(G1)
offer_group(G2)
offer("expand_message", hashing.expand_message, bytes.hex, msg=BYTES, dst=BYTES, length=INTEGER)
offer_pairing()
offer("bls.basic-g2.verify", bls.verify, bool, pk=BYTES, msg=BYTES, sig=BYTES)
offer(
    "bls.basic-g2.aggregate_verify",
    bls.aggregate_verify,
    bool,
    pks=many(BYTES),
    msgs=many(BYTES),
    sig=BYTES,
)


def reply(request):
    if request["op"] == "hello":
        if request["curve"] != "BLS12381":
            return {"error": "only BLS12381"}
        # That is suite 1's longest list. Longer ones would show nothing new, one term at a time.
        hello = {"name": "plain", "operations": [*OPERATIONS], "max_terms": 28}
        return hello | {"conventions": {"tower": "2-6-12"}}
    try:
        return {"id": request["id"], "out": OPERATIONS[request["op"]](request["in"])}
    except ValueError as error:
        return {"id": request["id"], "error": str(error)}


def serve():
    for line in sys.stdin:
        print(json.dumps(reply(json.loads(line))), flush=True)
