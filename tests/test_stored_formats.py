"""Whatever a released version stored must always open, whole. These fixtures are never regenerated."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from tests.support.generated import NOW
from tests.support.handover import OFFICE, PASSWORD, members
from tests.support.jobs import open_jobs
from vescheck.app.backups.backup import kept_backups
from vescheck.app.inbox.inbox import Inbox
from vescheck.app.job_files import import_job
from vescheck.app.jobs import job_store
from vescheck.app.publishing.sending import Outbox
from vescheck.app.snapshots.bundled import open_bundled
from vescheck.app.workspace import Workspace
from vescheck.jobs.model import UNFILED
from vescheck.reference.compose import compose
from vescheck.reference.parts import Dataset
from vescheck.reference.records import BODIES
from vescheck.reference.sanity import from_sanity
from vescheck.snapshot.signing import SecretKey

FIRST = Path(__file__).parent / "fixtures" / "format-1"
DYING = Path(__file__).parent / "support" / "dying.py"

FORMATS = sorted(Path(__file__).parent.glob("fixtures/format-*/"))
each_format = pytest.mark.parametrize("stored", FORMATS, ids=lambda path: path.name)
each_later_format = pytest.mark.parametrize("stored", FORMATS[1:], ids=lambda path: path.name)


def assert_the_reference_is_whole(home):
    library = Workspace(home, lambda: NOW).open_library()
    reference, kor = library.reference, library.places.station("Kor Road")
    own_ranges = len(reference.ranges) - len(reference.parts.curated.ranges)
    assert (library.edition.signer, len(reference.stations), own_ranges) == (OFFICE, 27, 1)
    assert len(reference.parts.curated.ranges) == {1: 3, 2: 28}[reference.parts.curated.revision]
    assert library.answer(library.question(1700, kor)).picture.highlights[0].value == 1700
    assert (kor.table.page, kor.aquifer.resistivity.found_in_pdf, reference.drillings[0].name) == (5, True, "Well")
    assert library.places.station("VES 6").marks == ("saline",) and not reference.flags
    assert len(library.history.items(NOW.date())) == 17
    return library


def assert_the_job_is_whole(home):
    jobs = open_jobs(home)
    job = jobs.store.job(jobs.store.find("Community school"))
    assert [point.checks[0].verdict for point in job.points] == ["normal", "normal", "anomalous"]
    assert len(job.points[0].sounding.measured.readings) == 18 and job.points[0].recommendation.decision == "drill"
    assert all(rechecked.answer for rechecked in jobs.recheck_all(job).values())


def assert_the_folder_is_whole(home):
    assert_the_reference_is_whole(home)
    assert_the_job_is_whole(home)
    store = job_store(Workspace(home))
    [example] = store.job(store.find(UNFILED)).points
    assert example.sounding.settings.locks[0].value == 8 and example.sounding.computed
    assert len(example.sounding.measured.readings) == 23 and len(store.jobs()) == 2
    assert Workspace(home).settings.get("reports")["style"] == "harvard"


@each_format
def test_a_data_folder(stored, home):
    shutil.copytree(stored / "home", home)
    assert_the_folder_is_whole(home)


@each_format
def test_a_backup(stored, home, cli):
    assert cli("job", "restore", stored / "everything.vesbackup").status == 0
    assert_the_folder_is_whole(home)


@each_format
def test_a_snapshot(stored, home, cli):
    assert cli("snapshot", "import", stored / "office.vessnap", "--key", stored / "office.pub", "--yes").status == 0
    assert_the_reference_is_whole(home)


@each_format
def test_a_job_file(stored, home, cli):
    assert cli("job", "import", stored / "bori.vesjob").status == 0
    assert_the_job_is_whole(home)


@each_later_format
def test_an_inbox_and_an_outbox(stored, home):
    shutil.copytree(stored / "home", home)
    inbox = Inbox(workspace := Workspace(home))
    [item] = inbox.store.items()
    assert len(inbox.open(item, workspace.open_library()).proposal.survey.entries) == 3
    [waiting] = Outbox(home).transaction_ids("firm/production", [[{"create": {"_id": "a"}}]])
    assert waiting in (stored / "home" / "publishing.json").read_text(encoding="utf-8")


@each_later_format
def test_work_from_the_field(stored, home, cli):
    assert cli("snapshot", "import", stored / "from-the-field.vessnap", "--yes").status == 0
    assert Workspace(home).open_library().reference.drillings[0].log[0].lithology == "clay"


@each_later_format
def test_published_documents(stored):
    documents = from_sanity(list(map(json.loads, (stored / "published.ndjson").read_bytes().splitlines())))
    assert not any(document.was_edited for document in documents)
    parts = open_bundled().parts
    reference = compose(replace(parts, datasets={**parts.datasets, "firm/production": Dataset(documents)}))
    assert (len(reference.stations), reference.drillings[0].predicted.verdict) == (27, "normal")


def test_a_kill_at_each_step_of_the_upgrade_loses_and_repeats_nothing(home):
    for step in count():
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(FIRST / "home", home)
        ended = subprocess.run([sys.executable, DYING, str(step), "job", "list"], capture_output=True, check=False)
        assert b"Traceback" not in ended.stderr
        assert_the_folder_is_whole(home)
        assert not (home / "open-soundings.json").exists()
        if ended.returncode == 0:
            break
    assert step >= 6


def test_the_upgrade_first_keeps_a_backup_of_the_files_as_they_were(home):
    shutil.copytree(FIRST / "home", home)
    job_store(Workspace(home))
    [kept] = kept_backups(Workspace(home))
    held = members(kept.read_bytes())
    assert kept.name.startswith("before-upgrade")
    assert held["data/open-soundings.json"] == (FIRST / "home" / "open-soundings.json").read_bytes()
    (home / "old.sqlite").write_bytes(held["data/jobs.sqlite"])
    assert dump(home / "old.sqlite") == dump(shutil.copy(FIRST / "home" / "jobs.sqlite", home / "first.sqlite"))


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone(), list(database.iterdump())


def test_reading_jobs_of_format_1_changes_nothing(home, cli):
    shutil.copytree(FIRST / "home", home, ignore=shutil.ignore_patterns("open-soundings.json"))
    assert "Community school" in cli("job", "list").out
    assert (home / "jobs.sqlite").read_bytes() == (FIRST / "home" / "jobs.sqlite").read_bytes()


def test_a_job_file_of_format_1_merges_with_the_same_job_upgraded_here(home):
    shutil.copytree(FIRST / "home", home)
    jobs = open_jobs(home)
    job_id = jobs.store.find("Community school")
    sounding = jobs.store.job(job_id).points[0].sounding
    jobs.store.change_sounding(sounding.id, lambda one: one.locking("depth", 2, 7, 3))
    before = jobs.interpreted(job_id)
    assert import_job(jobs, FIRST / "bori.vesjob").job == before
    assert jobs.store.clashes(job_id) == []


def test_every_kind_of_office_record_is_in_some_fixture():
    files = Path(__file__).parent.glob("fixtures/format-*/home/office-records.json")
    assert {record["kind"] for file in files for record in json.loads(file.read_bytes())["records"]} == set(BODIES)


def test_an_office_key_of_format_1(home, cheap_passwords):
    """Written out here, since no secret key may be in the repository."""
    key = SecretKey.generate()
    fields = {"format": 1, "name": OFFICE, "public": key.public.base64, "secret": key.to_file(PASSWORD).decode()}
    (home / "keys").mkdir(parents=True)
    (home / "keys" / "office.json").write_text(json.dumps(fields), encoding="utf-8")
    assert Workspace(home).keys.unlock(lambda: PASSWORD)[1].public == key.public


def test_open_soundings_whose_file_cannot_be_removed_are_filed_and_backed_up_once(home, monkeypatch):
    shutil.copytree(FIRST / "home", home)
    unlink = Path.unlink

    def refusing(path, missing_ok=False):
        if path == home / "open-soundings.json":
            raise PermissionError(13, "In use")
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", refusing)
    for _ in range(4):
        assert_the_folder_is_whole(home)
    assert len(kept_backups(Workspace(home))) == 1


def test_a_check_saved_under_earlier_rules_keeps_its_answer_and_is_not_accused(home, cli):
    assert cli("job", "import", FIRST / "bori.vesjob").status == 0
    jobs = open_jobs(home)
    for rechecked in jobs.recheck_all(jobs.store.job(jobs.store.find("Community school"))).values():
        assert (rechecked.check.rules_version, rechecked.answer.rules_version) == (1, 2)
        assert (rechecked.origin, rechecked.answer.verdict) == ("other rules", rechecked.check.verdict)


def test_a_computer_that_used_only_an_earlier_release_moves_on_and_can_go_back(home):
    shutil.copytree(FIRST / "home" / "snapshots", home / "snapshots")
    ledger = json.loads((home / "snapshots" / "store.json").read_bytes())
    (home / "snapshots" / "store.json").write_text(json.dumps(ledger | {"used": ledger["shipped"]}), "utf-8")
    workspace = Workspace(home)
    assert len(workspace.open_library().reference.ranges) == 28
    workspace.snapshots.use(ledger["shipped"][0])
    assert len(workspace.open_library().reference.ranges) == 3


def test_an_offices_snapshot_from_an_earlier_release_still_places_its_areas(home):
    shutil.copytree(FIRST / "home", home)
    library = Workspace(home, lambda: NOW).open_library()
    assert library.answer(library.question(347, "4.9248, 6.2677")).verdict == "normal"
    assert "more surveys" in library.answer(library.question(120, "Ibadan")).snapshot.notices[0]
