"""A small made-up section, so that tests of the driver do not depend on the real cases."""

import pytest

from miracl_core._base.errors import InvalidParameter
from miracl_core._cases.kinds import BOOLEAN, BYTES, INTEGER, ListOf
from miracl_core.crosscheck import _suite
from miracl_core.crosscheck._contracts import Contract
from miracl_core.crosscheck._operation import Family, Operation, cycled
from miracl_core.crosscheck._sections import SECTIONS, Section

TERMS, SIZE = 30_000, 700_000


def _dot(xs, ys):
    if 13 in xs:
        raise InvalidParameter("unlucky")
    return sum(x * y for x, y in zip(xs, ys, strict=True))


def _contracts(xs, ys):
    return [Contract.EMPTY_LIST] * (not xs) + [Contract.ZERO_SCALAR] * (0 in ys)


def _operations(conventions):
    short = [
        ("none", ([], [])),
        ("a zero", ([5], [0])),
        ("13", ([13], [1])),
        ("two", ([7, 9], [2, 3])),
    ]
    long = [("many", (cycled([2, 3, 2], TERMS), cycled([2**70, 6], TERMS)))]
    yield Operation(
        "toy.dot",
        {"xs": ListOf(INTEGER), "ys": ListOf(INTEGER)},
        INTEGER,
        _dot,
        [
            Family("edge", "a slip at the start", lambda s: short),
            Family("size", "a lost term", lambda s: long),
        ],
        lambda s: ([20 + s.below(99)], [1 + s.below(2**64)]),
        leans_on=_contracts,
        admits=lambda xs, ys: len(xs) == len(ys) and 1 not in xs,
    )
    messages = [("periodic", (b"abc" * (SIZE // 3),))]
    yield Operation(
        "toy.echo",
        {"msg": BYTES},
        BYTES,
        bytes,
        [
            Family("size", "a short buffer", lambda s: messages),
            Family("noise", "a short buffer", lambda s: [("drawn", (s.randbytes(3000),))]),
        ],
        lambda s: (s.randbytes(4),),
        suite=2,
    )
    yield Operation(
        "toy.verify",
        {"sig": BYTES, "msg": BYTES},
        BOOLEAN,
        lambda sig, msg: sig == msg,
        [Family("edge", 'a "*/ ??/ é', lambda s: [("unequal", (b"a", b"b"))])],
        lambda s: (b"same", b"same"),
        is_verdict=True,
        is_shrinkable=False,
    )


@pytest.fixture
def toy_section(monkeypatch):
    fp = next(section for section in SECTIONS if section.name == "fp")
    monkeypatch.setattr(_suite, "SECTIONS", (fp, Section("toy", _operations)))
