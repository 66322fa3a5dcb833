"""Status 1 means "not valid", and nothing else."""

import json
import subprocess
from pathlib import Path

import pytest
from support.command import PORT, command, needs_linux
from support.process import python

import miracl_core as mc
from miracl_core._cli import identify, selftest
from miracl_core.crosscheck import Vectors, _operation, _pipes
from miracl_core.keyfiles import Key
from miracl_core.schemes import DSA, ECDSA, EdDSA

pytestmark = pytest.mark.usefixtures("folder")

VERIFY = "verify data --key k --signature sig"
MEMORY = {"RLIMIT_AS": 400_000 * 1024}


def zeros(name, size):
    with open(name, "wb") as file:
        file.truncate(size)


@pytest.fixture
def signed_by_openssl(openssl):
    def sign(key, *options):
        key.save("k")
        Path("data").write_bytes(b"abc")
        openssl(" ".join(["dgst -sign k", *options, "-out sig data"]))

    return sign


@needs_linux
@pytest.mark.uninstrumented
@pytest.mark.parametrize("curve", ["ED25519", "ED448"])
def test_eddsa_holds_the_data_once(curve):
    Key.generate(curve).save("k")
    zeros("data", 200 * 2**20)
    assert command("sign data --key k --out sig", limits=MEMORY).returncode == 0
    with subprocess.Popen(["cat", "data"], stdout=subprocess.PIPE) as cat:
        assert command(VERIFY.replace("data", "-"), cat.stdout, limits=MEMORY).returncode == 0


@needs_linux
@pytest.mark.uninstrumented
@pytest.mark.parametrize(
    ("size", "status", "cause"), [(2**30 + 1, 2, b"limited to"), (2**29, 3, b"out of memory")]
)
def test_data_that_does_not_fit_is_not_invalid(size, status, cause):
    Key.generate("ED25519").save("k")
    zeros("data", size)
    zeros("sig", 64)
    result = command(VERIFY, limits=MEMORY)
    assert (result.returncode, cause in result.stderr) == (status, True)
    assert result.stderr.count(b"\n") == 1


@needs_linux
@pytest.mark.uninstrumented
def test_a_small_vector_file_needs_little_memory():
    Vectors("P-192", sections=["fp"], edges=False).write("v.json")
    assert command("check v.json", limits={"RLIMIT_AS": 2**28}).returncode == 0


@pytest.mark.parametrize("error", [MemoryError, RecursionError, ValueError])
@pytest.mark.parametrize(
    ("line", "owner", "name"),
    [
        (VERIFY, EdDSA, "verify"),
        ("check v.json", _operation.Operation, "answer"),
        (["crosscheck", "P-192", "--", *PORT, "right"], _operation.Operation, "answer"),
        ("identify 00", identify, "identify_on"),
        ("selftest P-256", selftest, "known_answer"),
    ],
)
def test_a_failure_is_no_verdict(run, monkeypatch, line, owner, name, error):
    secret = "hunter2"

    def fail(*arguments):
        raise error(secret)

    Key.generate("ED25519").save("k")
    zeros("data", 3)
    zeros("sig", 64)
    Vectors("P-192", sections=["fp"], edges=False).write("v.json")
    monkeypatch.setattr(owner, name, fail)
    status, text = run(line)
    assert (status, "no answer" in text, secret in text) == (3, True, False)


@pytest.mark.parametrize("pipes", [_pipes.Pipes, _pipes.ThreadedPipes])
def test_no_memory_for_a_reply_is_not_the_ports_fault(run, monkeypatch, pipes):
    class Limit:
        def __index__(self):
            raise MemoryError

    monkeypatch.setattr(_pipes, "Pipes", pipes)
    monkeypatch.setattr(_pipes, "_CHUNK", Limit())
    assert run(["crosscheck", "P-192", "--", *PORT, "right"])[0] == 3


@needs_linux
def test_an_error_that_cannot_be_shown_is_no_verdict():
    with open("/dev/full", "wb") as full:
        assert command(VERIFY, stderr=full).returncode not in (0, 1)


@pytest.mark.parametrize(("curve", "own"), [("P-384", "sha384"), ("P-521", "sha512")])
def test_openssls_default_hash_is_valid(signed_by_openssl, run, curve, own):
    signed_by_openssl(Key.generate(curve))
    name = f"ECDSA on {mc.curve(curve).name} with"
    assert run(VERIFY) == (0, f"valid: {name} sha256\n")
    assert json.loads(command(VERIFY.replace("data", "--json"), b"abc").stdout)["hash"] == "sha256"
    hinted = f"NOT valid: {name} {own}; it verifies with --hash sha256\n"
    assert run(f"{VERIFY} --hash {own}") == (1, hinted)
    Path("data").write_bytes(b"abd")
    assert run(VERIFY) == (1, f"NOT valid: {name} {own}\n")


def test_other_options_of_rsa_are_named(signed_by_openssl, run):
    key = Key.generate("RSA", bits=2048)
    signed_by_openssl(key, "-sigopt", "rsa_padding_mode:pss")
    assert run(f"{VERIFY} --padding pss")[0] == 0
    for options, hint in [
        ("", "with --padding pss"),
        ("--padding pss --salt-length 7", "without --salt-length"),
        ("--hash sha512", "with --hash sha256 and with --padding pss"),
    ]:
        status, text = run(f"{VERIFY} {options}")
        assert (status, text.partition("; ")[2]) == (1, f"it verifies {hint}\n")
    signed_by_openssl(key)
    assert run(f"{VERIFY} --padding pss")[1].endswith("with --padding pkcs1\n")


@pytest.mark.parametrize("kind", ["P-256", "DSA"])
def test_a_raw_signature_is_named(run, kind):
    (key := Key.generate(kind)).save("k")
    scheme = ECDSA(kind, encoding="raw") if key.curve else DSA(encoding="raw")
    Path("data").write_bytes(b"abc")
    Path("sig").write_bytes(scheme.sign(key.secret, b"abc"))
    status, text = run(VERIFY)
    assert (status, text.endswith("it verifies with --encoding raw\n")) == (1, True)
    assert run(f"{VERIFY} --encoding raw")[0] == 0
    assert run("sign data --key k --encoding raw --out ours")[0] == 0
    assert Path("ours").read_bytes() == Path("sig").read_bytes()


def test_openssls_sm2_is_named(signed_by_openssl, run):
    signed_by_openssl(Key.generate("SM2"))
    status, text = run(VERIFY)
    assert (status, "the SM2 algorithm, which was not checked" in text) == (2, True)


@pytest.mark.parametrize(
    ("signature", "status", "cause"),
    [
        (b"\x80" * (2**16 + 1), 2, "limited to 65536 bytes"),
        (b"", 1, "is empty"),
        ("3045".encode("utf-16"), 1, "holds text"),
    ],
    ids=["large", "empty", "from PowerShell"],
)
def test_a_file_that_is_no_signature_is_named(run, signature, status, cause):
    Key.generate("P-256").save("k")
    zeros("data", 3)
    Path("sig").write_bytes(signature)
    found, text = run(VERIFY)
    assert (found, cause in text) == (status, True)


@pytest.mark.parametrize(
    ("backend", "error"), [("gpu", "InvalidParameter: MIRACL"), ("c", "ImportError: MIRACL")]
)
def test_a_bad_backend_is_one_line_for_the_command_alone(backend, error):
    # This stands in for a build without the extension, as the current folder is searched first.
    Path("_cffi_backend.py").write_text("raise ImportError('not here')")
    Path("miracl-core").write_text("from miracl_core._cli import main\nraise SystemExit(main())")
    Path("mine").mkdir()
    Path("mine/__init__.py").write_text("import miracl_core")
    for words in (["-m", "miracl_core"], ["-B", "-mmiracl_core"], ["miracl-core"]):
        result = python(*words, "info", "P-256", MIRACL_CORE_BACKEND=backend)
        assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
        assert result.stderr.startswith("miracl-core: MIRACL_CORE_BACKEND")
    for words in (["-c", "import miracl_core"], ["-m", "mine", "miracl_core"]):
        assert error in python(*words, MIRACL_CORE_BACKEND=backend).stderr
