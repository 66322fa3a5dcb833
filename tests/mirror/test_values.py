"""The installed C equals the Python, for every operation on every curve."""

import random

import pytest
from support import kernels, mirror, vectors
from support.curves import (
    AFFORDABLE,
    ETA,
    IS_DEEP,
    IS_WIDE,
    LARGEST,
    PAIRING,
    QUOTIENTS,
    SAMPLE,
    groups,
)

import miracl_core as mc
from miracl_core._backends import select
from miracl_core._base.hashes import HASHES
from miracl_core._params import catalog

pytestmark = [pytest.mark.sampled, pytest.mark.usefixtures("needs_c")]


@pytest.fixture
def both(name, monkeypatch):
    if not (IS_DEEP or name in SAMPLE or (IS_WIDE and name not in LARGEST)):
        mirror.keep_to_fixed_examples(monkeypatch)
    return mc.curve(name, backend="c"), mc.curve(name, backend="python")


@pytest.mark.parametrize("name", AFFORDABLE)
def test_fields(both):
    mirror.check_fields(both)


@pytest.mark.parametrize(("name", "label"), groups(AFFORDABLE))
def test_points(both, label):
    mirror.check_points(both, label)


@pytest.mark.parametrize(("name", "label"), groups(AFFORDABLE))
def test_maps(both, label):
    mirror.check_maps(both, label)


@pytest.mark.parametrize(
    "name", [name for name in AFFORDABLE if name not in ("C25519", "X448", *QUOTIENTS, *ETA)]
)
def test_signing(both):
    mirror.check_signing(both)


@pytest.mark.parametrize("name", AFFORDABLE)
def test_exchange(both):
    mirror.check_exchange(both)


@pytest.mark.parametrize(("name", "label"), groups(AFFORDABLE))
def test_reading(both, label):
    mirror.check_reading(both, label)


@pytest.mark.parametrize("name", AFFORDABLE)
def test_vectors(name):
    vectors.check_curve(mc.curve(name, backend="c"))


@pytest.mark.parametrize("name", QUOTIENTS)
def test_quotients(both):
    mirror.check_quotient(both)


@pytest.mark.parametrize("is_portable", [False, True])
@pytest.mark.parametrize("hash", HASHES)
def test_nonces(hash, is_portable, monkeypatch):
    """The Python's hashes and HMAC are the standard library's. Seeds end all over a block."""
    c, python = (select.nonces(backend, hash) for backend in ("c", "python"))
    if is_portable:
        monkeypatch.setattr(c, "hardware", 0)
    rng = random.Random(hash)
    for length in (*range(300), 10_000):
        case = hash, rng.randbytes(length), rng.randint(1, 140), rng.randrange(3)
        assert c.candidate(*case) == python.candidate(*case)


@pytest.mark.parametrize("name", [name for name in AFFORDABLE if name in PAIRING + ETA])
def test_pairing(both):
    mirror.check_pairing(both)


@pytest.mark.parametrize(
    ("name", "kernel"),
    [(n, k) for n in (AFFORDABLE if IS_WIDE else SAMPLE) for k in kernels.others(catalog.find(n))],
)
def test_other_kernels(name, kernel, both):
    """The tests above hold the default kernel equal to Python, which is too slow to repeat."""
    other = kernels.installed(name, kernel)
    assert kernel == other.kernel != both[0].kernel
    mirror.check_curve((other, both[0]))
