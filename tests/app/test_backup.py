import json
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.handover import OFFICE, PASSWORD, add_survey, in_use, members, office, signed, take, zipped  # noqa: F401
from vescheck.app import backup
from vescheck.app.jobs import job_store
from vescheck.app.workspace import Workspace
from vescheck.errors import Cancelled, InputError, StorageError
from vescheck.progress import Progress
from vescheck.snapshot.signing import SecretKey


def sites(workspace):
    return [job.site for job in job_store(workspace).jobs()]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def desk(home):
    workspace = Workspace(home)
    job_store(workspace).add_job("Here already")
    workspace.settings.update("firm", {"name": "Ours"})
    return workspace


@pytest.fixture
def file(tmp_path):
    other = Workspace(tmp_path / "other")
    job_store(other).add_job("Backed up")
    backup.back_up(other, tmp_path / "all.vesbackup", Progress())
    return tmp_path / "all.vesbackup"


def test_everything_comes_back_on_another_computer(office, desk, tmp_path):  # noqa: F811
    key, path = SecretKey.generate(), tmp_path / "office.vesbackup"
    take(office, signed(key, signer="Partner", resistivity=900.0), key)
    add_survey(office)
    job_store(office).add_job("Bori")
    (office.home / "keys" / "device.key").write_bytes(b"no password")
    backup.back_up(office, path, Progress())
    assert not [name for name in members(path.read_bytes()) if name.endswith(("device.key", ".lock"))]
    backup.restore(desk, path, Progress())
    assert (sites(desk), desk.records.read(), in_use(desk)) == (["Bori"], office.records.read(), in_use(office))
    name, secret = desk.keys.unlock(lambda: PASSWORD)
    assert (name, secret.public.fingerprint) == (OFFICE, office.keys.office().public.fingerprint)


def test_a_restore_can_be_undone(desk, file):
    kept = backup.restore(desk, file, Progress())
    assert (sites(desk), desk.settings.get("firm")) == (["Backed up"], {})
    backup.restore(desk, kept, Progress())
    assert (sites(desk), desk.settings.get("firm")) == (["Here already"], {"name": "Ours"})
    assert len(list((desk.home / backup.REPLACED).iterdir())) == 2


def test_damaged_data_can_be_restored_over_and_is_kept(desk, file):
    job_store(desk).path.write_bytes(b"damaged" * 200)
    kept = backup.restore(desk, file, Progress())
    assert sites(desk) == ["Backed up"]
    assert members(kept.read_bytes())["data/jobs.sqlite"] == b"damaged" * 200


def adding(name, content=b"x"):
    def spoil(data):
        files = members(data)
        manifest = json.loads(files["backup.json"])
        manifest["files"] = sorted({*manifest["files"], name})
        return zipped(files | {"backup.json": json.dumps(manifest), f"data/{name}": content})

    return spoil


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-30], "damaged"),
        (lambda data: data[:260] + bytes(20) + data[280:], "damaged"),
        (lambda data: zipped({"photo.jpg": b"x"}), "not a VES Check backup"),
        (lambda data: zipped(members(data) | {"data/jobs.sqlite": None}), "damaged"),
        (lambda data: zipped({"backup.json": '{"kind": "vescheck backup", "format": 2, "files": []}'}), "newer"),
        (adding("jobs.sqlite", b"garbage" * 200), "are damaged"),
        (adding("settings.json", b'{"format": 99}'), "newer VES Check"),
        *(
            (adding(name), "no place")
            for name in ("../out", "a/../../out", "C:/out", "a\\b", "nul", "replaced/x", "a//b")
        ),
    ],
)
def test_a_bad_archive_changes_nothing(desk, file, spoil, message):
    file.write_bytes(spoil(file.read_bytes()))
    before = contents(desk.home.parent)
    with pytest.raises(InputError, match=message):
        backup.restore(desk, file, Progress())
    assert contents(desk.home.parent) == before


def test_an_archive_over_the_limit_is_refused(desk, file, monkeypatch):
    monkeypatch.setattr(backup, "MAX_BYTES", 1000)
    file.write_bytes(adding("large", bytes(2_000_000))(file.read_bytes()))
    with pytest.raises(InputError, match="over the limit"):
        backup.restore(desk, file, Progress())


def test_a_file_in_use_puts_everything_back(desk, file, monkeypatch):
    rename = Path.rename

    def refusing(source, target):
        if source.parent.name == "new":
            raise PermissionError(13, "In use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", refusing)
    with pytest.raises(StorageError, match="Close any other VES Check"):
        backup.restore(desk, file, Progress())
    assert (sites(desk), desk.settings.get("firm")) == (["Here already"], {"name": "Ours"})


@pytest.mark.parametrize("renames", range(7))
def test_a_restore_cut_short_at_any_step_leaves_the_old_data_or_the_new(desk, file, monkeypatch, renames):
    rename, done = Path.rename, []

    def dying(source, target):
        if len(done) == renames:
            raise KeyboardInterrupt
        done.append(rename(source, target))

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(Path, "rename", dying)
        backup.restore(desk, file, Progress())
    reopened = Workspace(desk.home)
    expected = (["Backed up"], {}) if renames else (["Here already"], {"name": "Ours"})
    assert (sites(reopened), reopened.settings.get("firm")) == expected
    assert not list(desk.home.glob("*.tmp"))


def test_cancelling_keeps_the_earlier_backup(desk, file):
    before, progress = file.read_bytes(), Progress()
    progress.cancel()
    for action in (backup.back_up, backup.restore):
        with pytest.raises(Cancelled):
            action(desk, file, progress)
    assert (file.read_bytes(), sites(desk)) == (before, ["Here already"])


def test_a_backup_is_not_kept_inside_what_it_protects(desk):
    with pytest.raises(InputError, match="outside the data folder"):
        backup.back_up(desk, desk.home / "papers" / "x.vesbackup", Progress())
