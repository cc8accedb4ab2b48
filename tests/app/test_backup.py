import json
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.support.handover import OFFICE, PASSWORD, add_survey, in_use, members, office, signed, take, zipped  # noqa: F401
from tests.support.jobs import bori_job, etche_job, open_jobs
from vescheck.app.backups import archive
from vescheck.app.backups.backup import back_up, described, keep_daily, kept_backups
from vescheck.app.backups.restore import restore
from vescheck.app.backups.swap import REPLACED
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
    back_up(other, tmp_path / "all.vesbackup", Progress())
    return tmp_path / "all.vesbackup"


def test_everything_comes_back_on_another_computer(office, desk, tmp_path):  # noqa: F811
    key, path = SecretKey.generate(), tmp_path / "office.vesbackup"
    take(office, signed(key, signer="Partner", resistivity=900.0), key)
    add_survey(office)
    job_store(office).add_job("Bori")
    (office.home / "keys" / "device.key").write_bytes(b"no password")
    back_up(office, path, Progress())
    assert not [name for name in members(path.read_bytes()) if name.endswith(("device.key", ".lock"))]
    restore(desk, path, Progress())
    assert (sites(desk), desk.records.read(), in_use(desk)) == (["Bori"], office.records.read(), in_use(office))
    name, secret = desk.keys.unlock(lambda: PASSWORD)
    assert (name, secret.public.fingerprint) == (OFFICE, office.keys.office().public.fingerprint)


def test_a_restore_can_be_undone(desk, file):
    kept = restore(desk, file, Progress()).replaced
    assert (sites(desk), desk.settings.get("firm")) == (["Backed up"], {})
    restore(desk, kept, Progress())
    assert (sites(desk), desk.settings.get("firm")) == (["Here already"], {"name": "Ours"})
    assert len(list((desk.home / REPLACED).iterdir())) == 2


def test_damaged_data_can_be_restored_over_and_is_kept(desk, file):
    job_store(desk).path.write_bytes(b"damaged" * 200)
    kept = restore(desk, file, Progress()).replaced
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
        (adding("jobs.sqlite", b"garbage" * 200), "jobs.sqlite is damaged"),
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
        restore(desk, file, Progress())
    assert contents(desk.home.parent) == before


def test_an_archive_over_the_limit_is_refused(desk, file, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    file.write_bytes(adding("large", bytes(2_000_000))(file.read_bytes()))
    with pytest.raises(InputError, match="over the limit"):
        restore(desk, file, Progress())


def test_a_file_in_use_puts_everything_back(desk, file, monkeypatch):
    rename = Path.rename

    def refusing(source, target):
        if source.parent.name == "new":
            raise PermissionError(13, "In use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", refusing)
    with pytest.raises(StorageError, match="Close any other VES Check"):
        restore(desk, file, Progress())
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
        restore(desk, file, Progress())
    reopened = Workspace(desk.home)
    expected = (["Backed up"], {}) if renames else (["Here already"], {"name": "Ours"})
    assert (sites(reopened), reopened.settings.get("firm")) == expected
    assert not list(desk.home.glob("*.tmp"))


def test_cancelling_keeps_the_earlier_backup(desk, file):
    before, progress = file.read_bytes(), Progress()
    progress.cancel()
    for action in (back_up, restore):
        with pytest.raises(Cancelled):
            action(desk, file, progress)
    assert (file.read_bytes(), sites(desk)) == (before, ["Here already"])


def test_a_backup_is_not_kept_inside_what_it_protects(desk):
    with pytest.raises(InputError, match="outside the data folder"):
        back_up(desk, desk.home / "papers" / "x.vesbackup", Progress())


DAMAGEABLE = ("settings.json", "office-records.json", "jobs.sqlite")


def overwrite(path):
    path.write_bytes(b"damaged" * 200)


@pytest.mark.parametrize("name", DAMAGEABLE)
@pytest.mark.parametrize("contents_now", [b"damaged" * 200, b""], ids=["overwritten", "emptied"])
def test_a_good_backup_is_never_replaced_by_one_of_damaged_data(desk, cli, tmp_path, name, contents_now):
    add_survey(desk)
    path = tmp_path / "good.vesbackup"
    assert cli("job", "backup", path).status == 0
    good = path.read_bytes()
    (desk.home / name).write_bytes(contents_now)
    refused = cli("job", "backup", path)
    assert (refused.status, path.read_bytes()) == (1, good) and f"{name} is damaged" in refused.err
    assert cli("job", "restore", path).status == 0
    assert (sites(desk), len(desk.records.read()), desk.settings.get("firm")) == (["Here already"], 3, {"name": "Ours"})


@pytest.mark.parametrize("name", DAMAGEABLE)
def test_what_is_whole_in_a_backup_is_restored_and_the_rest_is_named(desk, cli, tmp_path, name):
    add_survey(desk)
    overwrite(desk.home / name)
    made = cli("job", "backup", tmp_path / "new.vesbackup")
    assert made.status == 1 and f"but {name} is damaged" in made.err
    other = Workspace(tmp_path / "other")
    restored = restore(other, tmp_path / "new.vesbackup", Progress())
    assert f"{name} is damaged" in restored.warning
    came_back = (other.settings.get("firm"), other.records.read(), sites(other))
    assert list(map(bool, came_back)) == [each != name for each in DAMAGEABLE]


def test_one_damaged_job_spoils_no_other_and_the_copy_here_is_kept(desk, tmp_path):
    field = open_jobs(tmp_path / "field")
    whole, spoiled = etche_job(field), bori_job(field)
    job_store(desk).merge(spoiled, field.store.versions(spoiled))
    with closing(sqlite3.connect(field.store.path)) as database, database:
        database.execute("UPDATE versions SET value = '{' WHERE job = ? AND kind = 'check'", (spoiled,))
    back_up(field.workspace, tmp_path / "field.vesbackup", Progress())
    restored = restore(desk, tmp_path / "field.vesbackup", Progress())
    assert "the job “Community school, Bori” in jobs.sqlite is damaged" in restored.warning
    assert [len(job_store(desk).job(job_id).points) for job_id in (whole, spoiled)] == [3, 3]


def test_a_few_daily_backups_are_kept_and_damage_pushes_none_out(home):
    clock = [datetime(2026, 12, 1, 9, tzinfo=UTC)]
    workspace = Workspace(home, lambda: clock[0])
    keep_daily(workspace, Progress())
    assert kept_backups(workspace) == []
    for _ in range(16):
        job_store(workspace).add_job("Bori")
        keep_daily(workspace, Progress())
        clock[0] += timedelta(hours=12)
    kept = kept_backups(workspace)
    assert [described(path) for path in kept] == [f"{day} December 2026, 09:00 (daily)" for day in (8, 7, 6, 5, 4)]
    overwrite(home / "jobs.sqlite")
    with pytest.raises(StorageError, match=r"jobs\.sqlite is damaged"):
        keep_daily(workspace, Progress())
    assert kept_backups(workspace)[1:] == kept and "with damage" in described(kept_backups(workspace)[0])
    restore(workspace, kept[0], Progress())
    assert len(sites(workspace)) == 15


def test_a_good_backup_is_not_replaced_from_an_empty_folder_or_one_that_claims_to_be_newer(desk, file, tmp_path):
    good = file.read_bytes()
    with pytest.raises(StorageError, match=r"it holds jobs\.sqlite, which cannot be found"):
        back_up(Workspace(tmp_path / "empty"), file, Progress())
    (desk.home / "settings.json").write_text('{"format": 9}')
    with pytest.raises(StorageError, match="damaged or from a newer VES Check"):
        back_up(desk, file, Progress())
    assert file.read_bytes() == good
