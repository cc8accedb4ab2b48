"""Whatever a released version stored must always open, whole. These fixtures are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.generated import NOW
from tests.support.handover import OFFICE, PASSWORD
from tests.support.jobs import open_jobs
from vescheck.app.studies import Desk
from vescheck.app.workspace import Workspace
from vescheck.reference.records import BODIES
from vescheck.snapshot.signing import SecretKey

each_format = pytest.mark.parametrize(
    "stored", sorted(Path(__file__).parent.glob("fixtures/format-*/")), ids=lambda path: path.name
)


def assert_the_reference_is_whole(home):
    library = Workspace(home, lambda: NOW).open_library()
    reference, kor = library.reference, library.places.station("Kor Road")
    assert (library.edition.signer, len(reference.stations), len(reference.ranges)) == (OFFICE, 27, 4)
    assert library.answer(library.question(1700, kor)).picture.highlights[0].value == 1700
    assert (kor.table.page, kor.aquifer.resistivity.found_in_pdf, reference.drillings[0].name) == (5, True, "Well")
    assert library.places.station("VES 6").marks == ("saline",) and not reference.flags
    assert len(library.history.items(NOW.date())) == 17
    return library


def assert_the_job_is_whole(home):
    jobs = open_jobs(home)
    [summary] = jobs.store.jobs()
    job = jobs.store.job(summary.id)
    assert [point.checks[0].verdict for point in job.points] == ["normal", "normal", "anomalous"]
    assert len(job.points[0].sounding.sounding.readings) == 18 and job.points[0].recommendation.drill
    assert all(rechecked.answer for rechecked in jobs.recheck_all(job).values())


def assert_the_folder_is_whole(home):
    assert_the_reference_is_whole(home)
    assert_the_job_is_whole(home)
    assert Desk(home).read()[0].settings.locks[0].value == 8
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
