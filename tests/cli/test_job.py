import subprocess
import sys

import pytest

from tests.support.jobs import bori_job, etche_job, open_jobs
from tests.support.known_ground import counting_fits
from tests.support.whole_surveys import yenagoa_job
from vescheck.app.soundings import EXAMPLE


def test_a_job_goes_from_one_computer_to_another(cli, home, tmp_path, monkeypatch):
    job_id, file = etche_job(open_jobs(home)), tmp_path / "etche.vesjob"
    assert cli("job", "export", job_id[:8], file).status == 0
    monkeypatch.setenv("VESCHECK_HOME", str(tmp_path / "desk"))
    assert "no jobs yet" in cli("job", "list").out
    assert [cli("job", "import", file, "--json").json()["changed"] for _ in range(2)] == [True, False]
    (job,) = cli("job", "list", "--json").json()["jobs"]
    assert (job["id"], job["site"], job["points"]) == (job_id, "Health centre, Etche", 3)
    assert "Borehole siting report" in cli("report", "health centre").out


def test_backup_and_restore(cli, home, tmp_path):
    store, file = open_jobs(home).store, tmp_path / "all.vesbackup"
    store.add_job("Bori")
    assert cli("job", "backup", file).status == 0
    store.add_job("Etche")
    assert "What it replaced is in" in cli("job", "restore", file).out
    assert [job.site for job in store.jobs()] == ["Bori"]


def test_refusals_name_the_cause(cli, home, tmp_path):
    store = open_jobs(home).store
    ids = [store.add_job("Bori") for _ in range(2)]
    several = cli("report", "Bori")
    assert several.status == 1
    assert all(job_id[:8] in several.err for job_id in ids)
    assert "No job matches" in cli("report", "Lagos").err
    assert "must end in .docx" in cli("report", ids[0], "-o", tmp_path / "r.odt").err
    assert "There is no file" in cli("job", "import", tmp_path / "none.vesjob").err


def test_a_new_job_is_unranked_and_says_where_it_is(cli, home):
    made = cli("job", "new", " Town  hall", "--place", "Ado-Ekiti", "--client", "The council", "--json").json()
    assert (made["site"], made["client"], made["points"]) == ("Town hall", "The council", [])
    assert (made["place"]["state"], made["place"]["setting"]) == ("Ekiti", "Basement Complex")
    assert open_jobs(home).store.job(made["id"]).unranked
    assert cli("job", "show", "town hall", "--json").json() == made
    assert "River alluvium" in cli("job", "new", "Town hall 2", "--setting", "alluvium").out
    assert "place is not known" in cli("job", "new", "Farm").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["SCHOOL!"], "already a job at “School”"),
        (["unfiled soundings"], "is kept for"),
        ([" "], "needs a name"),
        (["Farm", "--place", "Yenagoaa"], "Did you mean “Yenagoa”"),
        (["Farm", "--place", "Ado"], "“Ado, Kogi”"),
        (["Farm", "--setting", "rock"], "Basement Complex"),
        (["Farm", "--client", "x" * 201], "client"),
    ],
)
def test_a_new_job_that_is_refused_is_not_made(cli, home, arguments, cause):
    store = open_jobs(home).store
    store.add_job("School")
    refused = cli("job", "new", *arguments)
    assert (refused.status, len(store.jobs())) == (1, 1) and cause in refused.err


def test_show_gives_each_point_and_inverts_it_once(cli, home, monkeypatch):
    yenagoa_job(open_jobs(home))
    fits = counting_fits(monkeypatch)
    shown = cli("job", "show", "Yenagoa", "--json").json()
    assert cli("job", "show", "Yenagoa", "--json").json() == shown and len(fits) == 3
    assert [(point["name"], point["rank"]) for point in shown["points"]] == [("VES 1", 2), ("VES 2", 3), ("VES 3", 1)]
    point = shown["points"][0]
    aquifer, layer = point["aquifer"], point["layers"][2]
    assert (point["curve_type"], point["verdict"], round(point["latitude"], 2)) == ("HK", "normal", 4.93)
    assert (aquifer["layer"], aquifer["resistivity_ohm_m"]) == (3, layer["resistivity_ohm_m"])
    assert (layer["lithology"], layer["thickness_m"]) == ("sand", aquifer["thickness_m"])
    assert shown["order_is_suggested"] and aquifer["is_suggested"] and point["borehole"]["is_suggested"]
    assert set(cli("invert", EXAMPLE, "--json").json()["soundings"][0]["layers"][0]) < set(layer)


def test_show_prints_a_table_that_fits_a_narrow_terminal(cli, home, monkeypatch):
    yenagoa_job(open_jobs(home))
    monkeypatch.setenv("COLUMNS", "80")
    text = cli("job", "show", "Yenagoa").out
    rows = [line.split() for line in text.splitlines() if line[:1].isdigit()]
    assert [row[:3] for row in rows] == [["1", "VES", "3"], ["2", "VES", "1"], ["3", "VES", "2"]]
    assert all(row[5].startswith("*") for row in rows) and "The order is only suggested." in text


def test_show_gives_a_point_without_a_sounding_its_saved_verdict(cli, home):
    bori_job(open_jobs(home))
    point = cli("job", "show", "Bori", "--json").json()["points"][2]
    assert (point["layers"], point["aquifer"], point["rms_percent"], point["borehole"]) == ([], None, None, None)
    assert (point["verdict"], point["decision"]) == ("anomalous", "reject")


def test_accept_records_the_decisions_and_puts_them_first(cli, home):
    yenagoa_job(open_jobs(home))
    done = cli("job", "accept", "Yenagoa", "--drill", "ves2", "--reserve", "VES 1")
    assert "Drill: VES 2. Reserve: VES 1." in done.out
    shown = cli("job", "show", "Yenagoa", "--json").json()
    decisions = [(point["name"], point["decision"]) for point in shown["points"]]
    assert decisions == [("VES 2", "drill"), ("VES 1", "reserve"), ("VES 3", None)]
    assert not shown["order_is_suggested"] and not any(point["aquifer"]["is_suggested"] for point in shown["points"])
    assert "Drill: VES 2 and VES 3." in cli("job", "accept", "Yenagoa", "--drill", "VES 3").out


def test_accept_changes_nothing_unless_every_name_is_one_point(cli, home):
    jobs = open_jobs(home)
    job_id = yenagoa_job(jobs)
    twin = jobs.store.add_point(job_id, "VES 3")
    before = jobs.store.versions(job_id)
    for flags, cause in (
        (["--reserve", "VES 1", "--drill", "VES 9"], "No point is called “VES 9”. Give one of “VES 1”"),
        (["--reserve", "VES 1", "--drill", "VES 1"], "cannot be both"),
        (["--drill", "VES 3"], twin[:8]),
    ):
        refused = cli("job", "accept", job_id, *flags)
        assert refused.status == 1 and cause in refused.err
    assert jobs.store.versions(job_id) == before
    assert cli("job", "accept", job_id, "--reserve", twin[:8]).status == 0
    assert "no points yet" in cli("job", "accept", jobs.store.add_job("Empty")).err


def test_listing_jobs_loads_nothing_that_only_showing_or_writing_one_needs():
    code = "import sys, vescheck_desktop.cli.job; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"vescheck.reports.jobs.job_json", "vescheck.reports.jobs.overview", "xlsxwriter"} & set(loaded)
