"""A damaged file, a wrong clock or a full disk gives one plain line, and never a traceback."""

import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import docx
import pytest

from tests.support.handover import add_survey
from tests.support.jobs import bori_job, open_jobs
from vescheck.app.backups.backup import back_up
from vescheck.app.backups.restore import restore
from vescheck.app.job_files import export_job
from vescheck.app.workspace import Workspace
from vescheck.progress import Progress
from vescheck.reports.field_sheet import field_sheet
from vescheck_desktop.drawing.report import rendered

BEFORE_1980 = datetime(1970, 1, 2, tzinfo=UTC)


def with_a_bad_byte(data, chance):
    at = chance.randrange(len(data))
    return data[:at] + bytes([chance.choice(b'\xff\x00"}x9-')]) + data[at + 1 :]


def assert_answered_or_plainly_refused(result):
    assert result.status == 0 or (result.status == 1 and len(result.err.splitlines()) == 1), result.err


def test_an_emptied_database_is_not_taken_for_no_jobs(cli, home):
    open_jobs(home).store.add_job("Bori")
    (home / "jobs.sqlite").write_bytes(b"")
    refused = cli("job", "list")
    assert refused.status == 1 and "It has been emptied. Restore it from a backup" in refused.err
    assert (home / "jobs.sqlite").read_bytes() == b""


@pytest.mark.parametrize("kind", ["check", "sounding", "point"])
def test_one_bad_byte_in_a_stored_job(cli, home, kind):
    jobs, chance, refusals = open_jobs(home), random.Random(kind), 0
    job_id = bori_job(jobs)
    whole = jobs.store.path.read_bytes()
    for _ in range(25):
        jobs.store.path.write_bytes(whole)
        with closing(sqlite3.connect(jobs.store.path)) as database, database:
            # The row that says a thing was created has no value to spoil.
            query = "SELECT rowid, value FROM versions WHERE kind = ? AND value != 'null' ORDER BY rowid"
            rows = database.execute(query, (kind,))
            row, value = chance.choice(rows.fetchall())
            spoiled = with_a_bad_byte(value.encode(), chance)
            database.execute("UPDATE versions SET value = CAST(? AS TEXT) WHERE rowid = ?", (spoiled, row))
        result = cli("report", job_id)
        assert_answered_or_plainly_refused(result)
        refusals += "is damaged" in result.err
    assert refusals > 5


def test_one_bad_byte_in_the_offices_records(cli, home):
    add_survey(Workspace(home))
    path, chance, refusals = home / "office-records.json", random.Random(1), 0
    whole = path.read_bytes()
    for _ in range(120):
        path.write_bytes(with_a_bad_byte(whole, chance))
        result = cli("check", "800", "--area", "Bori")
        assert_answered_or_plainly_refused(result)
        refusals += "is damaged" in result.err
    assert refusals > 30


def test_a_clock_before_1980_stops_no_backup_and_no_word_file(qapp, home, tmp_path, monkeypatch):
    jobs = open_jobs(home, lambda: BEFORE_1980)
    job_id = jobs.store.add_job("Bori")
    for path in home.iterdir():
        os.utime(path, (BEFORE_1980.timestamp(),) * 2)
    monkeypatch.setattr("time.time", BEFORE_1980.timestamp)
    back_up(jobs.workspace, tmp_path / "all.vesbackup", Progress())
    export_job(jobs, job_id, tmp_path / "job.vesjob")
    assert restore(Workspace(tmp_path / "other"), tmp_path / "all.vesbackup", Progress()).damage == []
    (tmp_path / "sheet.docx").write_bytes(rendered(field_sheet("wenner", BEFORE_1980), ".docx", []))
    assert docx.Document(tmp_path / "sheet.docx").tables


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no device that is always full")
@pytest.mark.parametrize("arguments", [["audit"], ["audit", "--json"], ["--version"]], ids=" ".join)
def test_output_to_a_full_disk(arguments):
    command = [sys.executable, "-c", "from vescheck_desktop.cli.main import main; main()", *arguments]
    with Path("/dev/full").open("wb") as full:
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (ended.returncode, ended.stderr) == (1, "vescheck: The output cannot be written: No space left on device.\n")
