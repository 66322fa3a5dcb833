import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import miracl_core as mc
from miracl_core._registry import _library_for, find_params

settings.register_profile(
    "quick",
    max_examples=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("wide", settings.get_profile("quick"))
settings.register_profile("deep", settings.get_profile("quick"), max_examples=125)
settings.load_profile(os.environ.get("MIRACL_CORE_TEST_PROFILE", "quick"))

pytest.register_assert_rewrite("support")
pytest_plugins = ["support.selection"]

from support import engines  # noqa: E402 (it must follow the registration above)
from support.command import folder, openssl, run  # noqa: E402, F401 (fixtures)


@pytest.fixture(scope="session")
def needs_c():
    if isinstance(reason := _library_for(find_params("BLS12381")), str):
        pytest.skip(f"there is no C backend: {reason}")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """No test compiles into the cache of the user who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MIRACL_CORE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(params=["c", "python"])
def backend(request):
    if request.param == "c":
        request.getfixturevalue("needs_c")
    return request.param


@pytest.fixture
def E(backend):
    """BLS12381, on each backend in turn."""
    return mc.curve("BLS12381", backend=backend)


@pytest.fixture(scope="session")
def vectors():
    """The directory that holds the folders `miracl`, `public` and `computed`."""
    if not (path := os.environ.get("MIRACL_CORE_VECTORS")):
        pytest.skip("MIRACL_CORE_VECTORS does not name the directory of conformance vectors")
    return Path(path).resolve()


@pytest.fixture(params=engines.NAMES)
def engine(request):
    """A `backend=` for AES, under which each of its implementations runs in turn."""
    if request.param != "python":
        request.getfixturevalue("needs_c")
    with engines.using(request.param) as backend:
        yield backend
