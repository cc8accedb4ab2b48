import openpyxl

from tests.support.jobs import etche_job, open_jobs
from vescheck_desktop.pages.jobs.exporting import export_report


def test_the_window_writes_a_workbook_in_the_background(window, home, qtbot, tmp_path):
    job_id, path, said = etche_job(open_jobs(home)), tmp_path / "etche.xlsx", []
    export_report(window.session, window, job_id, path, said.append)
    qtbot.waitUntil(lambda: bool(said), timeout=60_000)
    assert openpyxl.load_workbook(path)["Points"]["B2"].value == "Front yard"
