import shlex

import pytest

from tests.support.jobs import bori_job, open_jobs
from tests.support.standin import standin, standin_server  # noqa: F401
from tests.support.surveys import PRINTED
from vescheck.app.jobs import job_store
from vescheck.app.workspace import Workspace

PAPER = "--title Newtown_survey --authors 'Okoro, A.' --date 2021"
NEWTOWN = "--area Newtown --setting 'Niger Delta sediments' --state Rivers"


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """Runs a line as a shell would split it, in a folder that holds the printed table."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VESCHECK_KEY_PASSWORD", "a long test password")
    (tmp_path / "table.txt").write_text(PRINTED, "utf-8")

    def run(line, status=0):
        result = cli(*shlex.split(line))
        assert result.status == status, result.err
        return result

    return run


def test_audit_takes_any_layer_table_and_stores_nothing(run, home):
    result = run("audit table.txt --json").json()
    assert [(station["name"], station["curve_type"]) for station in result["stations"]][:1] == [("VES 1", "HK")]
    assert [(found["kind"], found["stations"], found["layers"]) for found in result["findings"]] == [
        ("depth_arithmetic", ["VES 2"], [3])
    ]
    assert result.keys() == run("audit --json").json().keys()
    assert "6.00 + 28.4 = 34.40 m" in run("audit table.txt").out
    assert not home.exists()


def test_audit_names_the_flag_for_a_question_and_says_what_it_could_not_check(run, tmp_path):
    (tmp_path / "bare.csv").write_text("100,2\n30,5\n900,\n", "utf-8")
    assert "Answer with --columns" in run("audit bare.csv", 1).err
    assert "against thicknesses at none of them" in run("audit bare.csv --columns resistivity,thickness").out
    (tmp_path / "sheet.csv").write_text("AB/2,MN/2,Resistivity\n1,0.5,100\n2,0.5,120\n3,0.5,130\n5,0.5,150\n", "utf-8")
    assert "field sheet of readings, not a layer table" in run("audit sheet.csv", 1).err


def test_the_template_can_be_added_as_it_is(run, tmp_path):
    (tmp_path / "template.csv").write_text(run("survey template").out, "utf-8")
    added = run(f"survey add template.csv {PAPER} {NEWTOWN} --json").json()
    assert ([record["kind"] for record in added["records"]], added["findings"]) == (["source", "area", "station"], [])


def test_add_guesses_nothing_and_a_dry_run_stores_nothing(run, home):
    assert "Use --aquifer." in run(f"survey add table.txt {PAPER} {NEWTOWN}", 1).err
    assert "geological setting" in run(f"survey add table.txt {PAPER} --area Newtown --aquifer 3", 1).err
    assert "layer 7 is not its aquifer" in run(f"survey add table.txt {PAPER} {NEWTOWN} --aquifer 7", 1).err
    run(f"survey add table.txt --range 1 2 {PAPER} {NEWTOWN}", 2)
    assert "Bands that move" in run(f"survey add table.txt {PAPER} {NEWTOWN} --aquifer 3 --dry-run").out
    assert not home.exists()


def test_records_are_added_once_corrected_listed_and_removed(run, tmp_path):
    run(f"survey add table.txt {PAPER} {NEWTOWN} --aquifer 3 --by 'N. Obi'")
    again = "survey add table.txt --source 'Okoro, 2021' --area newtown --aquifer 3"
    assert run(f"{again} --json").json()["saved"] is False
    (tmp_path / "table.txt").write_text(PRINTED.replace("43.4", "34.4"), "utf-8")
    assert "--replace" in run(again, 1).err
    assert "Findings that go" in run(f"{again} --replace").out
    run("survey add --range 900 2400 --printed-in Abstract --source Newtown_survey --area Newtown")
    run("survey merge 'VES 5' --into 'VES 6'")
    run("survey merge 'VES 6' --undo")
    records = run("survey list --json").json()["records"]
    assert (len(records), {record["by"] for record in records}) == (9, {"N. Obi"})
    run(f"survey remove {records[2]['id']}")
    assert "5 stations removed" in run("survey remove Newtown_survey").out
    assert len(run("audit --json").json()["stations"]) == 22


def test_a_jobs_soundings_are_promoted(run, home):
    job_id = bori_job(open_jobs(home))
    job_store(Workspace()).edit(job_id, {"surveyed_on": "2024-11-24"})
    run("survey add --job 'community school, bori' --area Bori")
    assert "B. Sample, 2024, in-house" in run("check 1800 --station 'VES 1'").out
    assert "No job is called" in run("survey add --job Nowhere --area Bori", 1).err


def test_a_new_town_gives_cited_verdicts_on_a_second_laptop(run, standin, tmp_path, monkeypatch):  # noqa: F811
    added = run(f"survey add table.txt {PAPER} {NEWTOWN} --aquifer 3 --json").json()
    assert [(found["kind"], found["stations"]) for found in added["findings"]] == [("depth_arithmetic", ["VES 2"])]
    run("survey settle 'VES 2' 'layer 3 depth to base' 34.4 --who 'N. Obi' --why 'Digits exchanged'")
    run("survey mark 'VES 6' poorly-fitted")
    run("survey borehole BH1 dry --date 2024-05-01 --station 'VES 2' --depth 40")
    standin.edit("reading-bori-kor-road", rmsPercent=1.5)
    assert "Kor Road" in run("sync --yes").out
    fingerprint = run("keys create Office --json").json()["fingerprint"]
    run("snapshot export stick")

    monkeypatch.setenv("VESCHECK_HOME", str(tmp_path / "laptop"))
    run("check 1800 --area Newtown", 1)
    run(f"snapshot import stick --key '{fingerprint}' --yes")
    answer = run("check 1800 --station 'VES 2' --json").json()
    assert (answer["verdict"], answer["snapshot"]["signer"]) == ("normal", "Office")
    cited = {(figure["text"], figure["source"], figure["locator"]) for figure in answer["citations"]}
    assert ("1810.0", "Okoro, 2021", "Table 3, layer 3") in cited
    assert [len(found["amendments"]) for found in answer["findings"]] == [1]
    assert [item["decision"] for item in answer["history"]] == ["34.4 m"]
    assert all(said in " ".join(answer["cautions"]) for said in ("BH1, in Newtown, was dry", "marked poorly fitted"))
    assert run(f"survey add table.txt {PAPER} {NEWTOWN} --aquifer 3 --json").json()["saved"] is False
    run(f"survey withdraw {answer['history'][0]['id']} --why 'The author disagrees'")
    assert run("history --json").json()["issues"][-1]["status"] == "withdrawn"


def test_a_sync_keeps_a_setting_and_suspends_a_decision_whose_figures_it_changes(run, standin):  # noqa: F811
    standin.put({"_id": "site-new", "_type": "surveySite", "name": "Farville"})
    reading = standin.document("reading-bori-kor-road")
    far = {**reading, "_id": "reading-far", "station": "Far", "site": {"_type": "reference", "_ref": "site-new"}}
    standin.put(far)
    run("sync --yes")
    assert run("check 90000 --area Farville --json").json()["verdict"] == "uncertain"
    run("survey area Farville --setting 'niger delta sediments'")
    run("survey settle Far 'aquifer resistivity' 500 --who 'N. Obi' --why 'Sounded again'")

    first, *rest = far["layers"]
    standin.edit("reading-far", layers=[{**first, "resistivityOhmM": 77.0}, *rest])
    run("sync --yes")
    assert run("check 90000 --area Farville --json").json()["verdict"] == "anomalous"
    assert run("check 500 --station Far --json").json()["verdict"] == "uncertain"
    [waiting] = run("survey list --json").json()["waiting"]
    run(f"survey confirm {waiting['id']}")
    assert run("check 500 --station Far --json").json()["verdict"] == "normal"
