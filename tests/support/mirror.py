"""Properties that hold two builds of one curve identical, in every result and every error."""

import itertools
import operator
import random
import re
from functools import partial

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

import miracl_core as mc
from miracl_core._backends.interface.curves import SignRule, Verdict

from . import strategies
from . import vectors as packed
from .curves import examples, fields


def keep_to_fixed_examples(monkeypatch):
    """Have each property try only the examples written here, edges and general values."""
    monkeypatch.setitem(globals(), "examples", lambda cost: settings(phases=[Phase.explicit]))


def _general(bound, count):
    rng = random.Random(bound)
    return [rng.randrange(bound) for _ in range(count)]


def _general_pair(field):
    numbers = _general(field.characteristic, 2 * field.degree)
    return numbers[::2], numbers[1::2]


def outcome(operation):
    try:
        result = operation()
    except (mc.MiraclError, ZeroDivisionError, TypeError) as error:
        # Any other error is a fault, and would otherwise pass for agreement.
        if isinstance(error, TypeError) and not re.search("(x-only|full) points", str(error)):
            raise
        return type(error), str(error).partition("; ")[0]
    if isinstance(result, mc.Point):
        return result.is_identity(), strategies.whole_bytes(result)
    return result.to_bytes() if isinstance(result, mc.FieldElement | mc.GTElement) else result


def assert_same(curves, operations):
    """`operations` maps a curve to named functions of no arguments."""
    ours, theirs = ({k: outcome(f) for k, f in operations(curve).items()} for curve in curves)
    assert ours == theirs


def _cost(field):
    if field.polynomial:
        return max(1, field.polynomial[0] / 100) ** 2 * field._numbers**1.6
    return field.degree**1.6 * max(1, field.characteristic.bit_length() / 256) ** 1.6


def _check_field(curves, index, word):
    model = fields(curves[0])[index]
    p, vectors = model.characteristic, strategies.vectors(model, word)
    least_refused = model.curve.Fp.order if model.polynomial else p

    @examples(max(1, _cost(model) / 3))
    @given(vectors, vectors, strategies.scalars(2**40 + 15), st.binary(max_size=2))
    @example([p - 1] * model.degree, [0] * model.degree, -1, b"\xff")
    @example(*_general_pair(model), 2**33 + 5, b"")
    def check(x, y, k, prefix):
        def operations(curve):
            field = fields(curve)[index]
            a, b = field.from_ints(x), field.from_ints(y)
            binary = (operator.add, operator.sub, operator.mul, operator.truediv, operator.eq)
            found = {f.__name__: lambda f=f: f(a, b) for f in binary}
            if field.polynomial and not field.base:
                found |= {"trace": a.trace, "half_trace": a.half_trace}
            return found | {
                "square": lambda: a * a,
                "chain": lambda: (
                    (-(a + b) - a - b) * (a - b + (k % 2 if field.polynomial else k)) + (a - a)
                ),
                "cancel": lambda: bool(a + b - a - b),
                "power": lambda: a**k,
                "frobenius": a.frobenius,
                "sign": a.sign,
                "is_square": a.is_square,
                "sqrt": a.sqrt,
                "random": lambda: field.random(random.Random(k)),
                "decode": lambda: field.from_bytes(prefix + bytes(a)[len(prefix) :]),
                "decode p": lambda: field.from_bytes(least_refused.to_bytes(len(bytes(a)))),
            }

        assert_same(curves, operations)

    check()


def check_fields(curves, word=64):
    for index in range(len(fields(curves[0]))):
        _check_field(curves, index, word)


def _ladder_step(a):
    doubled = a.differential_add(a, a.group.identity)
    return doubled.differential_add(a, a)


def check_points(curves, label):
    model = getattr(curves[0], label)
    marks, scalars = strategies.landmarks(model), strategies.scalars(model.order)

    points = {c: [strategies.point(getattr(c, label), mark) for mark in marks] for c in curves}

    def linear(i, j, curve):
        a, b = points[curve][i], points[curve][j]
        return {
            "add": lambda: a + b,
            "sub": lambda: a - b,
            "equal": lambda: (a == b, a == -b),
            "differential": lambda: a.differential_add(b, b),
        }

    for i, j in itertools.product(range(len(marks)), repeat=2):
        assert_same(curves, partial(linear, i, j))

    @examples(4 * _cost(model.field))
    @given(st.sampled_from(marks), st.sampled_from(marks), scalars, scalars, st.booleans())
    @example(marks[-1], marks[0], -model.order - 3, model.order - 1, False)
    @example(marks[0], marks[4], *_general(model.order, 2), True)
    def check(first, second, j, k, prove):
        def operations(curve):
            group = getattr(curve, label)
            a, b = (strategies.point(group, mark, prove) for mark in (first, second))
            return {
                "mul": lambda: j * a,
                "msm": lambda: group.msm([a, b], [j, k]),
                "msm_vartime": lambda: group.msm_vartime([a, b, a], [j, k, k]),
                "differential": lambda: _ladder_step(a),
                "clear_cofactor": a.clear_cofactor,
                "in_subgroup": a.in_subgroup,
                "by Fr": lambda: curve.Fr(k) * b,
                "fixed base": lambda: k * b.precompute(),
                "decode": lambda: group.from_bytes(a.to_bytes()),
            }

        assert_same(curves, operations)

    check()


def _key(curve, d, has_table):
    point = curve.Fr(d) * curve.G1.generator
    return point._value, point.precompute()._table if has_table else None


def check_signing(curves):
    order, size = curves[0].order, len(bytes(curves[0].Fr.zero))
    scalars = strategies.scalars(order)

    @examples(12 * _cost(curves[0].Fp))
    @given(scalars, scalars, scalars, st.booleans())
    @example(0, 0, 0, False)
    @example(*_general(order, 3), False)
    @example(*_general(order, 3), True)
    def check(d, m, k, has_table):
        e, nonce = (m % order).to_bytes(size), (k % 256**size).to_bytes(size)

        def operations(curve):
            steps, table, secret = curve._ops.signing, curve.G1._generator_table, curve.Fr(d)._value
            key, pair = _key(curve, d, has_table), steps.ecdsa_sign(table, secret, e, nonce)
            found = {"sign": lambda: pair}
            if pair:
                verify = partial(steps.ecdsa_verify_vartime, table, *key)
                assert verify(e, pair[:size], pair[size:])
                found["swapped"] = lambda: verify(e, pair[size:], pair[:size])
            if curve.form == "edwards":
                found["commit"] = lambda: steps.eddsa_commit(table, nonce + e)
                found["respond"] = lambda: steps.eddsa_respond(secret, nonce + e, e + nonce)
                found["recommit"] = lambda: steps.eddsa_recommit_vartime(table, *key, e, nonce + e)
            return found

        assert_same(curves, operations)

    check()


def check_exchange(curves):
    model = curves[0]
    scalars, size = strategies.scalars(model.order), len(bytes(model.Fp.zero))

    @examples(12 * _cost(model.Fp))
    @given(scalars, scalars, st.booleans())
    @example(1, 0, False)
    @example(*_general(model.order, 2), False)
    @example(*_general(model.order, 2), True)
    def check(d, k, has_table):
        def operations(curve):
            steps, u = curve._ops.exchange, (d % 256**size).to_bytes(size)
            found = {"agree": lambda: steps.agree(*_key(curve, d, has_table), curve.Fr(k)._value)}
            if curve.form == "montgomery":
                found["ladder"] = lambda: steps.ladder(u, (k % 256**size).to_bytes(size))
            return found

        assert_same(curves, operations)

    check()


def check_reading(curves, label):
    """Give `read` each landmark's coordinates and some that are none, under every rule and sign."""
    model = getattr(curves[0], label)
    field, form = model.field, curves[0].form
    points = (strategies.point(model, mark) for mark in strategies.landmarks(model))
    given = {tuple(map(bytes, point._coordinates())) for point in points} - {()}
    last = field.order - 1 if field.polynomial else -1
    small = [bytes(field(n)) for n in (0, 1, 2, 3, last)] + [b"\xff" * len(bytes(field.zero))]
    given |= {(a, b) for a, b in itertools.pairwise(small * 2)}
    cases = {(xy[0], None, SignRule.UNSIGNED, 0) for xy in given}
    if form in ("weierstrass", "edwards"):
        signs = list(itertools.product(list(SignRule)[1:], (0, 1)))
        cases = {(x, None, *sign) for x, _ in given for sign in signs}
        cases |= {(x, y, *sign) for x, y in given for sign in [(SignRule.UNSIGNED, 0), *signs[2:4]]}
    if field.polynomial:
        signs = [(SignRule.SGN0, 0), (SignRule.SGN0, 1)]
        cases = {(x, each, *sign) for x, y in given for each in (y, None) for sign in signs}
        cases |= {(x, y, SignRule.UNSIGNED, 0) for x, y in given}
    if form == "edwards":
        cases |= {(None, y, SignRule.SGN0, sign) for _, y in given for sign in (0, 1)}

    def read(curve, case):
        group = getattr(curve, label)
        # The subgroup test is slow, and knows nothing of signs.
        reading = group._ops.read(*case, case[2] <= SignRule.SGN0 and case[3] == 0)
        if isinstance(reading, Verdict):
            return reading
        point, coordinates, is_member = reading
        both = coordinates, group._ops.to_affine(point)
        return [[*map(group.field._ops.encode, each)] for each in both], is_member

    for case in cases:
        assert read(curves[0], case) == read(curves[1], case), case


def check_quotient(curves):
    """Decode any s, derive from any bytes, and compare two points of one class."""
    model = curves[0]
    size, numbers = len(bytes(model.G1.identity)), strategies.residues(model.p)

    def operations(m, n, curve):
        G, first, second = curve.G1, m.to_bytes(size, "little"), n.to_bytes(size, "little")
        derived = G.from_uniform_bytes(first + second)
        return {
            "decode": lambda: G.from_bytes(first) + G.generator,
            # The codec refuses an odd s before a backend sees it.
            "decode any s": lambda: G._point((curve.Fp(n),)) + G.generator,
            "derive": lambda: derived,
            "equal": lambda: (derived == G.from_bytes(bytes(derived)), derived == -derived),
            "small order": lambda: (curve.order - 1) * derived + derived,
        }

    for m in (*range(8), model.p - 1, 256**size - 1, *_general(model.p, 12)):
        assert_same(curves, partial(operations, m, -m % model.p))

    @examples(_cost(model.Fp))
    @given(numbers, numbers)
    @example(*_general(model.p, 2))
    def check(m, n):
        assert_same(curves, partial(operations, m, n))

    check()


def check_maps(curves, label):
    model = getattr(curves[0], label)
    vectors = strategies.vectors(model.field)

    @examples(4 * _cost(model.field))
    @given(vectors, vectors)
    @example(*_general_pair(model.field))
    def check(u, v):
        def operations(curve):
            group = getattr(curve, label)
            a, b = group.field.from_ints(u), group.field.from_ints(v)
            return {
                "map2point": lambda: group.map2point(a),
                # No message is known that hashes to equal or opposite elements.
                "sum": lambda: group._map([a, b], clear=False),
                "double": lambda: group._map([a, a], clear=False),
                "cancel": lambda: group._map([a, -a], clear=False),
                "hash": lambda: group.hash(bytes(a), b"mirror"),
            }

        assert_same(curves, operations)

    for u in strategies.exceptional_inputs(model):
        assert_same(curves, partial(_map2point, label, u))
    check()


def _map2point(label, u, curve):
    group = getattr(curve, label)
    return {"map2point": lambda: group.map2point(group.field.from_ints(u))}


def check_pairing(curves):
    model = curves[0]
    scalars, top = strategies.scalars(model.order), model.GT.field

    @examples(_cost(top) / 8)
    @given(scalars, scalars, strategies.vectors(top))
    @example(model.order // 3, model.order // 7, list(range(1, top.degree + 1)))
    def check(j, k, vector):
        encodings = [
            (n * group.generator).to_bytes() for n, group in ((j, model.G1), (k, model.G2))
        ]

        def operations(curve):
            p, q = curve.G1.from_bytes(encodings[0]), curve.G2.from_bytes(encodings[1])
            f = curve.GT.field.from_ints(vector)
            g = curve.pair(p, q)
            pairs = [(p, q.precompute()), (curve.G1.generator, q), (p.precompute(), q)]
            return {
                "pair": lambda: g,
                "miller_loop": lambda: curve.miller_loop(p, q),
                "multi_pair": lambda: curve.multi_pair(pairs),
                "final_exp": lambda: curve.final_exp(f),
                "divide": lambda: g * g / curve.GT.generator,
                "power": lambda: g**k,
                "fixed base": lambda: g.precompute() ** j,
                "trace_pow": lambda: g.trace_pow(k),
                "member": lambda: curve.GT.from_bytes(g.to_bytes()),
                "not a member": lambda: curve.GT(f),
                "unproven": lambda: curve.GT(f, check_subgroup=False) ** (k % 64 - 32),
            }

        assert_same(curves, operations)

    check()


def check_curve(curves, word=64):
    """The first build is the one under test, and has its vectors held to its single values."""
    packed.check_curve(curves[0])
    check_fields(curves, word)
    for label in ("G1", "G2") if curves[0].family and curves[0].G2 is not curves[0].G1 else ("G1",):
        check_points(curves, label)
        check_reading(curves, label)
        check_maps(curves, label)
    check_exchange(curves)
    if curves[0].G1._is_quotient:
        check_quotient(curves)
    elif curves[0].form not in ("montgomery", "binary-supersingular"):
        check_signing(curves)
    if curves[0].family:
        check_pairing(curves)
