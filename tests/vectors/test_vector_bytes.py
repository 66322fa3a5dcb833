"""Vectors of points and of GT as bytes, and every vector as a pickle."""

import pickle
from functools import partial

import pytest
from support import vectors

import miracl_core as mc
from miracl_core import _pickles
from miracl_core._algebra.formats import points as formats
from miracl_core._algebra.vector import base

GROUPS = ("BLS12381.G1", "ALT_BN128.G1", "ALT_BN128.G2", "BN158.G2", "NIST256.G1", "ED448.G1")
GROUPS += ("K233.G1",)
GROUPS += ("C25519.G1", "RISTRETTO255.G1", "MNT159.G2", "BABYJUBJUB.G1", "BN254.G1")


def multiples(group, logs):
    times = vectors.law(group)[2]
    return [times(group.generator, log) for log in logs]


@pytest.mark.owners(*GROUPS)
def test_every_format_is_that_of_single_points(owner):
    # A Montgomery identity is written as another point.
    logs = [1, -1, 5] if owner.curve.form == "montgomery" else [0, 0, 1, -1, 0, 5, 5, 0]
    given = multiples(owner, logs)
    for name in owner.formats:
        for compressed in formats.forms(owner, name):
            points = [
                P
                for P in given
                if isinstance(outcome(partial(P.to_bytes, name, compressed=compressed)), bytes)
            ]
            assert len(points) >= len(given) // 2
            for some in (points, points[:1], points[2:3], []):
                data = b"".join(P.to_bytes(name, compressed=compressed) for P in some)
                assert owner.vector(some).to_bytes(name, compressed=compressed) == data
                assert owner.vector_from_bytes(data, name, compressed=compressed) == some
            data = owner.vector(points[2:]).to_bytes(name, compressed=compressed)
            with vectors.short_calls(owner, 1):
                read = outcome(lambda: owner.vector_from_bytes(data, name, threads=2))  # noqa: B023
            if (owner.curve.name, name) == ("ALT_BN128", "arkworks"):
                assert "pass compressed=" in read
            else:
                assert read == points[2:]


def outcome(call):
    try:
        return call()
    except mc.MiraclError as error:
        return f"{type(error).__name__}: {error}"


@pytest.mark.owners("BLS12381.G1", "NIST256.G1", "ED448.G1", "RISTRETTO255.G1", "BN158.GT")
def test_each_changed_byte_gives_what_it_gives_in_a_single_value(owner):
    first, second = multiples(owner, [2, 3])
    before, intact, kinds = bytes(first) * 2, bytes(second), set()
    for at, mask in ((0, 0x20), (0, 0x40), (0, 0x80), (0, 0x1F), *((-1, 2**n) for n in range(8))):
        changed = bytearray(intact)
        changed[at] ^= mask
        for check in (True, False):
            single = outcome(lambda: owner.from_bytes(changed, check_subgroup=check))  # noqa: B023
            if isinstance(single, str):
                kinds.add(single)
                single = single.replace(": ", ": at index 2: ", 1)
            else:
                single = [first, first, single, second]
            data = before + changed + intact
            for threads in (1, 3):
                options = {"check_subgroup": check, "threads": threads}
                assert outcome(lambda: owner.vector_from_bytes(data, **options)) == single  # noqa: B023
    assert kinds


def test_the_first_fault_is_the_one_reported(E):
    P, outside = bytes(E.G1.generator), bytes(E.G1(0, 2, check_subgroup=False))
    for data, error, message in (
        (P + bytes(E.G1.identity) + outside + bytes(48), mc.InvalidPoint, "at index 2: .*outside"),
        (P + bytes(48) + outside, mc.InvalidEncoding, "at index 1: .*compression flag"),
        (P * 3 + P[:5], mc.InvalidEncoding, "at index 3: .*48 bytes, got 5"),
    ):
        for threads in (1, 2, 4):
            with pytest.raises(error, match=message):
                E.G1.vector_from_bytes(data, threads=threads)
    assert not E.G1.vector_from_bytes(P + outside, check_subgroup=False).in_subgroup()
    with pytest.raises(mc.InvalidEncoding, match=r"at index 1: .*576 bytes, got 1"):
        E.GT.vector_from_bytes(bytes(E.GT.identity) + b"\0")
    with pytest.raises(mc.InvalidPoint, match=r"at index 0: .*zero"):
        E.GT.vector_from_bytes(bytes(576), check_subgroup=False)


@pytest.mark.parametrize(
    ("name", "format"),
    [("NIST256", "sec1"), ("BLS12381", "zcash"), ("ALT_BN128", "gnark"), ("BN254", "amcl")],
)
def test_a_bad_first_point_is_refused_in_its_own_form(name, format, backend):
    G = mc.curve(name, backend=backend).G1
    for compressed in (True, False):
        first, rest = (P.to_bytes(format, compressed=compressed) for P in multiples(G, [1, 2]))
        changed = (first[:-1] + bytes([first[-1] ^ mask]) for mask in range(1, 99))
        singles = ((data, outcome(partial(G.from_bytes, data, format))) for data in changed)
        bad, error = next(pair for pair in singles if str(pair[1]).startswith("NotOnCurve"))
        read = partial(G.vector_from_bytes, format=format)
        assert outcome(partial(read, bad + rest * 2)) == error.replace(": ", ": at index 0: ", 1)
        with pytest.raises(mc.InvalidEncoding, match=rf"index 0: .* is {len(first)} bytes, got"):
            read(first[:-3])


def test_a_point_in_the_other_form_is_the_one_at_fault(backend):
    G = mc.curve("NIST256", backend=backend).G1
    short, long = (G.generator.to_bytes(compressed=form) for form in (True, False))
    for data in (short + long * 3, long + short * 3):
        with pytest.raises(mc.InvalidEncoding, match=r"at index 1: .*compressed point is"):
            G.vector_from_bytes(data)


def test_short_identities_count_towards_the_limit(monkeypatch):
    G = mc.curve("NIST256").G1
    monkeypatch.setattr(base, "MAX_LENGTH", 4)
    assert G.vector_from_bytes(bytes(4)) == [0] * 4
    for count in (5, 6, 100):
        with pytest.raises(mc.InvalidParameter, match="from 0 to 4 items"):
            G.vector_from_bytes(bytes(count))


@pytest.mark.parametrize("name", ["pbc", "charm"])
def test_a_whole_point_that_starts_like_a_compressed_one(name, backend):
    """Here the first byte of y is 0 or 1, so every whole point starts with a compressed one."""
    G = mc.curve("MNT201", backend=backend).G1
    points = G.vector(multiples(G, [1, 2, 3]))
    for some in (points, points[:1]):
        assert G.vector_from_bytes(some.to_bytes(name, compressed=False), name) == some


def test_a_point_that_a_format_cannot_write(E):
    ps = E.G1.vector([E.G1.generator, E.G1(0, 2, check_subgroup=False)])
    with pytest.raises(mc.InvalidPoint, match="at index 1: the mcl format"):
        ps.to_bytes("mcl")


def test_more_points_than_share_an_inversion(needs_c):
    G = mc.curve("BN158").G1
    points = multiples(G, [0, 1, 2]) * 342
    assert bytes(G.vector(points)) == b"".join(map(bytes, points))


def test_gt_in_every_format(E):
    values = multiples(E.GT, [0, 1, -5])
    for name in {*E.GT.formats} - {"py_ecc"}:
        data = b"".join(g.to_bytes(name) for g in values)
        assert E.GT.vector(values).to_bytes(name) == data
        assert E.GT.vector_from_bytes(data, name, threads=2) == values
    for call in (E.GT.vector([]).to_bytes, lambda name: E.GT.vector_from_bytes(b"", name)):
        with pytest.raises(mc.InvalidParameter, match="py_ecc"):
            call("py_ecc")


@pytest.mark.owners(*GROUPS, "BN158.GT", "BN158.Fp2", "BLS12381.Fr")
def test_a_pickle_is_the_coordinates_and_little_more(owner):
    is_field = isinstance(owner, mc.Field)
    items = [*map(owner, range(3))] if is_field else multiples(owner, [0, 1, -7])
    for count in (0, 1, 3):
        vector = owner.vector(items * count)
        assert vectors.round_trip(vector) == items * count
        assert len(pickle.dumps(vector)) < len(vector) * owner._item_size + 120


def test_a_pickle_is_validated(E):
    outside, g = E.G1(0, 2, check_subgroup=False), E.GT(2, check_subgroup=False)
    for group, value in ((E.G1, outside), (E.GT, g)):
        vector = group.vector([group.generator, value])
        assert vectors.round_trip(vector) == vector
        assert not vectors.round_trip(vector).in_subgroup()
        *start, data, _, is_vector = vector.__reduce__()[1]
        with pytest.raises(mc.InvalidPoint, match="at index 1"):
            _pickles.load(*start, data, True, is_vector)
        with pytest.raises(mc.InvalidEncoding):
            _pickles.load(*start, data[:-1], False, is_vector)
    with pytest.raises(mc.InvalidPoint, match=r"at index 0: .*off the curve"):
        _pickles.load(1, "BLS12381", "G1", bytes(95) + b"\1", False, True)
    with pytest.raises(mc.InvalidEncoding, match="at index 0"):
        _pickles.load(1, "BLS12381", "Fr", b"\xff" * 32, False, True)


@pytest.mark.parametrize("label", ["G1", "G2"])
def test_a_format_with_no_flag_for_its_form_is_not_guessed(label):
    """A damaged whole point would pass for two compressed ones, half of the time."""
    G = getattr(mc.curve("ALT_BN128"), label)
    for compressed in (True, False):
        data = G.generator.to_bytes("arkworks", compressed=compressed)
        assert G.vector_from_bytes(data, "arkworks", compressed=compressed) == [G.generator]
        with pytest.raises(mc.InvalidParameter, match="pass compressed="):
            G.vector_from_bytes(data, "arkworks")


def test_a_bad_item_is_named_before_bytes_that_are_left_over():
    E = mc.curve("BLS12381")
    with pytest.raises(mc.InvalidEncoding, match="at index 0"):
        E.Fr.vector_from_bytes(b"\xff" * 32 + bytes(33))
    with pytest.raises(mc.InvalidPoint, match="at index 0"):
        E.GT.vector_from_bytes(bytes(577))
