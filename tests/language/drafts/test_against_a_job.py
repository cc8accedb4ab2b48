"""A draft's own points, set against the soundings of its job."""

import pytest

from tests.support.drafts import faults, letter, marks, unmarked
from tests.support.jobs import bori_job, etche_job, open_jobs
from vescheck.app.drafts import check_text
from vescheck.app.report import SitingReport
from vescheck.errors import InputError
from vescheck.reports.text import to_text


@pytest.fixture
def jobs(home):
    return open_jobs(home)


def test_points_are_judged_by_the_job_and_stations_by_the_library(jobs):
    """VES 1 is fitted by 419, 139 and 1944 Ω·m, to depths of 1.3 and 6.3 m. VES 2 has no sounding."""
    job, records = jobs.assessed(bori_job(jobs)), jobs.workspace.records.read()
    for marked in (
        "Our sounding at VES-01 gave an aquifer of 1,944{S} Ω·m, or about 1,900{U} Ω·m.",
        "At VES 1 the aquifer has a resistivity of 1,494{W} Ω·m and begins at 6.3{S} m.",
        "We found that the second layer at VES 1 is 6.3{W} m thick.",
        "The aquifer at VES 2 has 1,944{U} Ω·m. The aquifer at VES 11 has 1,944{U} Ω·m.",
        "We recommend drilling VES 1 to a depth of 60{U} m.",
        "The aquifer at Kor Road has 1,944{W} Ω·m.",
        "Menegbo et al. (2024) give VES 1 an aquifer of 3,488{U} Ω·m.",
        "| VES | Location | Aquifer resistivity (Ω·m) |\n| VES 1 | Kenpoly Convocation Arena | 3488{U} |",
        "| Point | Aquifer (Ω·m) | Nearest station | Published aquifer (Ω·m) |\n| VES 1 | 1494{W} | BMGS | 2950{S} |",
    ):
        figures = check_text(jobs.library, unmarked(marked), job=job).figures
        assert "".join(map(letter, figures)) == marks(marked), marked
    assert jobs.workspace.records.read() == records


def test_a_report_agrees_with_its_own_job(jobs):
    job_id = bori_job(jobs)
    text = to_text(SitingReport(jobs, job_id).paper.blocks)
    alone, with_job = check_text(jobs.library, text), check_text(jobs.library, text, job=jobs.assessed(job_id))
    assert faults(with_job) == []
    assert with_job.tally["supported"] >= alone.tally["supported"] + 8


def test_a_job_with_no_sounding_is_refused(jobs):
    with pytest.raises(InputError, match="has a measured sounding"):
        check_text(jobs.library, "Kor Road has 1658 Ω·m.", job=jobs.assessed(etche_job(jobs)))


def test_the_command_takes_a_job(cli, jobs, tmp_path):
    bori_job(jobs)
    path = tmp_path / "draft.md"
    path.write_text("The aquifer at VES 1 has a resistivity of 1,494 Ω·m.", encoding="utf-8")
    assert cli("check-report", path, "--json").json()["figures"][0]["status"] == "unverified"
    (figure,) = cli("check-report", path, "--job", "Community school", "--json").json()["figures"]
    assert (figure["status"], figure["station"], figure["expected"]) == ("wrong", "VES 1", 1944)
    refused = cli("check-report", path, "--job", "Nowhere")
    assert (refused.status, refused.out) == (1, "")
