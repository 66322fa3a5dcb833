"""The package on Windows. `.ci/windows` names this file, and pytest does not find it alone."""

import ctypes
import json
import os
import re
import subprocess
import sys
from ctypes import wintypes
from pathlib import Path

import pytest
from support.stored import DIGESTS, digests

import miracl_core as mc
from miracl_core import keyfiles
from miracl_core.crosscheck import crosscheck

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "miracl_core"]
PORT = [sys.executable, "-I", str(Path(__file__).with_name("windows_port.py"))]
REQUEST = {"op": "fp.add", "in": {"a": "0x1", "b": "0x2"}}

kernel32, advapi32 = ctypes.WinDLL("kernel32"), ctypes.WinDLL("advapi32")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return tmp_path


def run(*words, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    streams |= {} if "stdin" in options else {"input": b""}
    return subprocess.run([*COMMAND, *words], check=False, timeout=120, **streams | options)


def test_the_c_gives_the_stored_vectors():
    assert (sys.platform, mc.curve("P-256").backend) == ("win32", "c")
    assert digests("NIST256", 2) == DIGESTS[2]["NIST256"]
    assert digests("K163", 1) == DIGESTS[1]["K163"]


class TestDevices:
    @pytest.mark.parametrize("public", [[], ["--public", "p"]])
    def test_a_key_sent_to_nul_is_not_printed(self, public):
        result = run("keygen", "P-256", "--out", "NUL", *public)
        assert b"PRIVATE KEY" not in result.stdout + result.stderr
        if public:
            assert result.returncode == 0, result
            assert keyfiles.read("p").secret is None

    def test_nul_and_a_pipe_are_two_streams(self):
        keyfiles.Key.generate("P-256").save("k")
        result = run("sign", "--key", "k", "--out", "NUL", input=b"data")
        assert (result.returncode, result.stdout.split()[:2]) == (0, [b"wrote", b"NUL:"]), result

    def test_nul_is_no_terminal_to_ask_for_a_password_at(self):
        code = """if True:
            import argparse, getpass
            from miracl_core._cli import passwords
            getpass.getpass = lambda prompt: print("asked")
            passwords.get(argparse.Namespace(password_file=None, password_env=None, key="k"))
        """
        streams = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        result = subprocess.run([sys.executable, "-c", code], check=False, **streams)
        assert (result.returncode, result.stdout) == (1, b"")

    def test_a_closed_pipe_is_no_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as closed:
            result = run("info", "P-256", stdout=closed)
        assert (result.returncode, result.stderr) == (0, b"")


class TestNames:
    @pytest.mark.parametrize("alias", ["KEY.PEM", "key.pem.", "key.pem "])
    def test_the_public_key_does_not_replace_the_private_one_by_another_spelling(self, alias):
        result = run("keygen", "P-256", "--out", "key.pem", "--public", alias, "--force")
        assert (result.returncode, os.listdir()) == (2, []), result

    def test_a_file_is_replaced_only_when_asked(self):
        first, second = keyfiles.Key.generate("P-256"), keyfiles.Key.generate("P-256")
        first.save("k")
        with pytest.raises(FileExistsError):
            second.save("K")
        assert keyfiles.read("k").secret == first.secret
        second.save("k", overwrite=True)
        assert (keyfiles.read("k").secret, os.listdir()) == (second.secret, ["k"])

    def test_a_file_that_is_open_elsewhere_is_kept_and_named(self):
        Path("k").write_bytes(b"old")
        with open("k", "rb"), pytest.raises(PermissionError) as caught:
            keyfiles.Key.generate("P-256").save("k", overwrite=True)
        assert (caught.value.filename, os.listdir(), Path("k").read_bytes()) == ("k", ["k"], b"old")


class TestBytes:
    def test_standard_input_is_signed_as_it_came(self):
        data = b"a\r\nb\n\x1a\xff and more"
        Path("data").write_bytes(data)
        keyfiles.Key.generate("ED25519").save("k")
        assert run("sign", "--key", "k", "--out", "s", input=data).returncode == 0
        key = keyfiles.read("k")
        assert Path("s").read_bytes() == mc.schemes.EdDSA("ED25519").sign(key.secret, data)

    def test_an_argument_is_hashed_as_utf_8(self):
        text, tag = "é€\U0001f511", "ü"
        point = mc.curve("P-256").G1.hash(text.encode(), tag.encode())
        result = run("hash", "P-256", text, "--dst", tag)
        assert result.stdout.decode().strip() == point.to_bytes().hex()

    def test_files_have_the_same_line_ends_everywhere(self):
        assert run("keygen", "P-256", "--out", "ключ").returncode == 0
        assert run("export-c", "C25519", "--word", "32", "--out", "c").returncode == 0
        files = [path for path in Path().rglob("*") if path.is_file()]
        assert {Path("ключ"), Path("c/Makefile")} < set(files)
        assert [path for path in files if b"\r" in path.read_bytes()] == []


def allowed(path):
    """Return those whom a file's DACL names, but for the system, which Wine always adds."""
    descriptor, text = ctypes.create_string_buffer(4096), wintypes.LPWSTR()
    assert advapi32.GetFileSecurityW(path, 4, descriptor, 4096, ctypes.byref(wintypes.DWORD()))
    convert = advapi32.ConvertSecurityDescriptorToStringSecurityDescriptorW
    assert convert(descriptor, 1, 4, ctypes.byref(text), None)
    return set(re.findall(r"\(A;.*?;([^;]*)\)", text.value)) - {"SY"}


class TestSecretFiles:
    """A public file shows what a new file would inherit."""

    def test_from_the_command(self):
        assert run("keygen", "P-256", "--out", "k").returncode == 0
        assert len(allowed("k")) == 1 < len(allowed("k.pub"))

    def test_in_place_of_an_open_one(self):
        Path("k").write_bytes(b"old")
        assert len(allowed("k")) > 1
        keyfiles.Key.generate("P-256").save("k", overwrite=True)
        assert len(allowed("k")) == 1

    def test_whatever_replaces_one_is_as_closed(self):
        keyfiles.Key.generate("P-256").save("k")
        assert run("keygen", "P-256", "--out", "other", "--public", "k", "--force").returncode == 0
        assert (keyfiles.read("k").secret, len(allowed("k"))) == (None, 1)

    @pytest.mark.parametrize("name", ["k", "-"])
    def test_that_the_shell_made(self, name):
        with open("k", "wb") as file:
            result = run("keygen", "P-256", "--out", name, "--public", "p", stdout=file)
        assert result.returncode == 0, result
        assert len(allowed("k")) == 1 < len(allowed("p"))
        assert keyfiles.read("k").public == keyfiles.read("p").public


def has_ended(pid):
    """Left alone, the port would run for ten minutes."""
    if not (handle := kernel32.OpenProcess(0x100000, False, pid)):  # SYNCHRONIZE
        return True
    if is_running := kernel32.WaitForSingleObject(handle, 20_000):
        os.kill(pid, 9)
    kernel32.CloseHandle(handle)
    return not is_running


class TestPorts:
    @pytest.mark.parametrize(
        "words", [[], ["a b", "", "x&y|z>w", 'say "a&b"', "C:\\my dir\\", '\\"', "^", "%PATH%"]]
    )
    def test_the_replay_line_runs_in_cmd(self, words):
        (failure,) = crosscheck("P-256", [*PORT, "wrong", *words], replay=REQUEST).failures
        os.remove("arguments")
        start = subprocess.list2cmdline([*COMMAND, "--json"])
        line = failure.replay.replace("miracl-core", start, 1)
        result = subprocess.run(line, shell=True, input=b"", capture_output=True, check=False)
        assert result.returncode == 1, result
        assert [f["inputs"] for f in json.loads(result.stdout)["failures"]] == [failure.inputs]
        assert json.loads(Path("arguments").read_bytes()) == words

    @pytest.mark.parametrize("launcher", [["cmd", "/c", "port.bat"], ["port"]])
    def test_a_hung_port_is_stopped_with_its_launcher(self, launcher):
        """A timeout stops it by the same call, but would make this test depend on timing."""
        Path("port.bat").write_text("@" + subprocess.list2cmdline([*PORT, "babble"]) + "\n")
        report = crosscheck("P-256", launcher, replay=REQUEST, timeout=120)
        assert [failure.verdict for failure in report.failures] == ["garbage"], report
        assert has_ended(int(Path("pid").read_text()))

    def test_a_port_does_not_outlive_a_command_that_is_killed(self):
        words = ["crosscheck", "P-256", "--timeout", "600", "--", *PORT, "hang"]
        quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen([*COMMAND, *words], **quiet) as process:
            while not Path("pid").exists():
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.1)
            process.kill()
        assert has_ended(int(Path("pid").read_text()))
