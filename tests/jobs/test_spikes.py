"""A spike that the fit discounts, and the user's word on it, wherever a job shows or keeps its readings."""

import io
import zipfile

import openpyxl
import pytest

from tests.support.jobs import add_point, job_sounding, open_jobs
from vescheck.app.data_files import DataFiles
from vescheck.app.report import SitingReport
from vescheck.soundings.model import InversionSettings

SPIKE = 9


@pytest.mark.parametrize(("kept", "note"), [((), "A spike, discounted in the fit"), ((SPIKE,), "Doubtful")])
def test_the_workbook_and_the_tables_say_whether_it_was_fitted(home, kept, note):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("School")
    add_point(jobs, job_id, "A", soundings=[job_sounding(settings=InversionSettings(kept=frozenset(kept)))])
    jobs.interpreted(job_id)
    heading, *rows = openpyxl.load_workbook(io.BytesIO(DataFiles(jobs, job_id).written(".xlsx")))["Readings"].values
    assert [at for at, row in enumerate(rows) if not row[heading.index("In use")]] == ([] if kept else [SPIKE])
    tables = zipfile.ZipFile(io.BytesIO(SitingReport(jobs, job_id).undrawn(".zip")))
    [readings] = (tables.read(name).decode() for name in tables.namelist() if "readings" in name)
    assert note in readings.splitlines()[SPIKE + 1]
