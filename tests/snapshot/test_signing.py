"""The minisign program is the independent counterpart."""

import subprocess

import pytest

from tests.support.handover import PASSWORD, members
from tests.support.needs import program
from vescheck.app.snapshots import bundled
from vescheck.errors import InputError
from vescheck.snapshot.signing import PublicKey, SecretKey


def minisign(folder, *arguments, typed=""):
    command = [program("minisign"), *map(str, arguments)]
    return subprocess.run(command, cwd=folder, input=typed, capture_output=True, text=True, check=False).returncode


def test_minisign_verifies_the_bundled_snapshot_and_refuses_a_changed_manifest(tmp_path):
    for name, data in members(bundled.SNAPSHOT.read_bytes()).items():
        (tmp_path / name).write_bytes(data)
    verify = ("-V", "-H", "-p", bundled.PUBLIC_KEY, "-m", "manifest.json")
    assert minisign(tmp_path, *verify) == 0
    (tmp_path / "manifest.json").write_bytes((tmp_path / "manifest.json").read_bytes() + b" ")
    assert minisign(tmp_path, *verify) != 0


def test_minisign_signs_with_our_key_encrypted_at_the_real_cost(tmp_path):
    key = SecretKey.generate()
    (tmp_path / "office.key").write_bytes(key.to_file(PASSWORD))
    (tmp_path / "note").write_bytes(b"text")
    assert minisign(tmp_path, "-S", "-s", "office.key", "-m", "note", typed=f"{PASSWORD}\n") == 0
    signature = (tmp_path / "note.minisig").read_bytes()
    assert key.public.signed(b"text", signature)
    assert not key.public.signed(b"texts", signature)


@pytest.mark.usefixtures("cheap_passwords")
def test_only_its_password_unlocks_a_key():
    key = SecretKey.generate()
    file = key.to_file("pässword Ω")
    assert SecretKey.unlock(file, "pässword Ω").public == key.public
    for wrong in ("password", ""):
        with pytest.raises(InputError, match="does not unlock"):
            SecretKey.unlock(file, wrong)


@pytest.mark.parametrize("text", [b"", b"hello", b"\xff\xfe", b"untrusted comment: x\nAAAA\n"])
def test_what_is_not_a_key_is_refused(text):
    with pytest.raises(InputError, match="not a minisign"):
        PublicKey.parse(text)
    with pytest.raises(InputError, match="not a minisign"):
        SecretKey.unlock(text, "")
    assert not SecretKey.generate().public.signed(b"data", text)
