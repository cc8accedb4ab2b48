from tests.support.jobs import etche_job, open_jobs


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
