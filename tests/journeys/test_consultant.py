"""Import a job, copy, attach a paper, write the report and check it. docs/consultant.md tells the same story."""

import docx
import pytest
from PySide6.QtWidgets import QApplication

from tests.support.jobs import open_jobs
from tests.support.papers import bori_pdf
from tests.support.sheets import sheet
from tests.support.user import User
from vescheck.app.job_files import export_job
from vescheck.earth.layers import LayerModel
from vescheck.files.pdf.pdfium import Pdf
from vescheck.files.sheets.read import read_text
from vescheck.jobs.soundings import JobSounding


@pytest.fixture
def user(qtbot):
    return User(qtbot)


def job_file(folder, model, layer):
    """As a surveyor sends it: one sounding near BMGS, with the verdict on one layer."""
    jobs = open_jobs(folder / "field")
    [measured] = read_text(sheet(model)).soundings
    sounding = JobSounding(measured=measured, aquifer=(layer, model.layer_count), place="4.6772, 7.3621")
    job_id = jobs.store.add_job("Community school")
    jobs.store.add_point(job_id, "VES 1", soundings=[sounding.with_layer_count(model.layer_count)])
    jobs.interpreted(job_id)
    export_job(jobs, job_id, folder / "school.vesjob")
    return folder / "school.vesjob"


def recommend_drilling(user):
    user.open_point("VES 1", "Borehole")
    user.pick("Your recommendation", "Drill")
    user.type("Total depth (m)", "40", enter=True)


def word_report(user, path):
    user.press("Word report…")
    user.give_file(path)
    user.sees(f"Wrote {path.name}.")
    report = docx.Document(str(path))
    cells = (cell for table in report.tables for row in table.rows for cell in row.cells)
    return "\n".join(part.text for part in (*report.paragraphs, *cells)).replace("\xa0", " ")


def test_from_a_job_file_to_a_checked_report(user, library, tmp_path):
    user.go_to("Jobs")
    user.choose("Job", "Import")
    user.give_file(job_file(tmp_path, LayerModel((200, 2134.567, 150), (4, 30)), 2))
    user.sees("Imported “Community school”, with 1 point.")
    user.open_point("VES 1", "Checks")
    user.sees("It was imported, and has been recomputed")

    user.press("Show the answer")
    user.press("Copy")
    copied = QApplication.clipboard().mimeData()
    assert "2950 Ω·m (Menegbo et al., 2024, Figure 2(c), layer 5)" in copied.text()
    assert all(part in copied.html() for part in ("<img", "<table", "Set aside", "https://doi.org/"))

    (tmp_path / "paper.pdf").write_bytes(bori_pdf(library))
    user.follow("2950 Ω·m")
    user.press("Attach PDF…")
    user.give_file(tmp_path / "paper.pdf")
    user.sees("241 of 241 transcribed figures found")
    user.press("Close")
    user.go_to("Findings")
    user.press("Copy")
    assert "3706 Ω·m in Figure 2(b), PDF page 4" in " ".join(QApplication.clipboard().text().split())
    user.press("Save as RIS…")
    user.give_file(tmp_path / "sources")
    assert "DO  - 10.30574/wjarr.2024.24.2.3293" in (tmp_path / "sources.ris").read_text("utf-8")

    user.go_to("Jobs")
    user.sees("The active snapshot gives the same answer.")
    recommend_drilling(user)
    user.open_tab("Hazards")
    user.type("Septic tank or soakaway", "42", enter=True)
    user.sees("✓ Met")
    user.go_to("Reports")
    user.open_tab("Firm and backup")
    user.type("Firm", "Example Geoservices", enter=True)
    user.go_to("Jobs")
    report = word_report(user, tmp_path / "report.docx")
    assert all(words in report for words in ("drilling at VES 1, to a total depth of 40 m", "layer 5, PDF page 4"))
    assert "Normal (2135 Ω·m)\nRange that fits: " in report and "cannot exclude clay" not in report
    user.press("PDF…")
    user.give_file(tmp_path / "report.pdf")
    user.sees("Wrote report.pdf.")
    assert "Geoservices" in {word.text for word in Pdf.open(tmp_path / "report.pdf").page(1).words}

    user.go_to("Reports")
    user.open_tab("Check a draft")
    user.press("Open a file…")
    user.give_file(tmp_path / "report.docx")
    user.sees("Nothing found wrong")
    user.press("Back")
    user.paste("The draft's text", "The aquifer at Kenpoly Convocation Arena has a resistivity of 3,706 Ω·m.")
    user.press("Check this text")
    user.sees("1 wrong")
    user.sees("3488 Ω·m")


def test_the_doubts_about_a_thin_layer_reach_the_client(user, tmp_path):
    user.drop(job_file(tmp_path, LayerModel((300, 70, 1000), (6, 8)), 2))
    recommend_drilling(user)
    report = word_report(user, tmp_path / "report.docx")
    assert "cannot separate the thickness of the aquifer from its resistivity: a thinner, less resistive" in report
    assert "Our sounding there cannot exclude clay or brackish water." in report
