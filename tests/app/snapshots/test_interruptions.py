"""A kill or a full disk at each write step leaves one whole snapshot in use."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.handover import in_use, signed
from vescheck.snapshot.signing import SecretKey

DYING = Path(__file__).parents[2] / "support" / "dying.py"


@pytest.fixture(params=["import", "sync"])
def change(request, tmp_path):
    """A command on a new data folder, where it has most to write, and how many files that is."""
    if request.param == "sync":
        request.getfixturevalue("standin")
        return ["sync", "--yes"], 4
    key = SecretKey.generate()
    (tmp_path / "new.vessnap").write_bytes(signed(key, resistivity=900))
    return ["snapshot", "import", str(tmp_path / "new.vessnap"), "--key", key.public.fingerprint, "--yes"], 3


def test_a_kill_at_each_write_step(laptop, change, cli):
    (arguments, files), earlier = change, in_use(laptop)
    for step in range(3 * files):
        shutil.rmtree(laptop.home, ignore_errors=True)
        ended = subprocess.run([sys.executable, DYING, str(step), *arguments], capture_output=True, check=False)
        assert (ended.returncode not in (0, 1), ended.stderr) == (True, b"")
        # Only the very last rename changes anything, and it trusts the signer in the same stroke.
        last = step == 3 * files - 1
        assert (in_use(laptop) != earlier, bool(laptop.snapshots.ledger().signers)) == (last, last)
        assert cli(*arguments).status == 0
        assert in_use(laptop) != earlier
        assert not list((laptop.home / "snapshots").glob(".*.tmp"))


def test_a_full_disk_at_each_write(laptop, change, cli, monkeypatch):
    (arguments, files), earlier = change, in_use(laptop)
    for step in range(files):
        shutil.rmtree(laptop.home, ignore_errors=True)

        def fsync(_, writes=itertools.count(), full_at=step):  # noqa: B008
            if next(writes) >= full_at:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fsync)
        result = cli(*arguments)
        assert (result.status, "No space left on device" in result.err) == (1, True)
        assert in_use(laptop) == earlier
        assert not list(laptop.home.rglob(".*.tmp"))
