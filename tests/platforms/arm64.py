"""The package on ARM64. `.ci/arm64` names this file, and pytest does not find it alone."""

import platform

import pytest
from support.stored import DIGESTS, digests

import miracl_core as mc


@pytest.mark.parametrize("name", ["NIST256", "ED25519", "K163"])
def test_the_c_gives_the_stored_vectors(name):
    assert (platform.machine(), mc.curve(name).backend) == ("aarch64", "c")
    assert digests(name, 1) == DIGESTS[1][name]
