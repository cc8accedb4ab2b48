import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from tests.support.jobs import bori_job, open_jobs
from tests.support.window import PATIENCE_MS, click, visible_text
from vescheck.app.report import Letterhead
from vescheck.reports.jobs.chapters.outline import CHAPTERS, chapter_with
from vescheck_desktop.pages.jobs.exporting import export_report
from vescheck_desktop.pages.jobs.report_tab import ReportTab
from vescheck_desktop.session import Session


class Desk:
    def __init__(self, qtbot, home):
        jobs = open_jobs(home)
        self.qtbot, self.job_id, self.session = qtbot, bori_job(jobs), Session(jobs.workspace)
        self.session.reload()
        self.wait()
        self.tab = ReportTab(self.session)
        qtbot.addWidget(self.tab)
        self.tab.resize(1180, 600)
        self.tab.show()
        self.tab.show_job(self.session.work.jobs.assessed(self.job_id))
        self.wait()

    @property
    def job(self):
        return self.session.work.store.job(self.job_id)

    def wait(self):
        for _ in range(2):
            self.qtbot.wait(5)
            self.qtbot.waitUntil(lambda: not self.session.tasks.running, timeout=PATIENCE_MS)

    def choose(self, key):
        self.tab.chapters.setCurrentRow(CHAPTERS.index(chapter_with(key)))
        self.wait()

    def write(self, text):
        self.tab.prose.text.setPlainText(text)
        self.session.saving_typed.emit()
        self.wait()

    def answer(self, button):
        [box] = [box for box in self.tab.findChildren(QMessageBox) if box.isVisible()]
        said = box.text()
        click(box, button)
        self.wait()
        return said


@pytest.fixture
def desk(qtbot, home):
    made = Desk(qtbot, home)
    yield made
    made.session.close()


def test_it_fits_and_shows_the_summary_and_what_is_missing(desk):
    assert "We recommend drilling at VES 1" in visible_text(desk.tab.preview)
    assert "Some hazards have not been checked at VES 2." in desk.tab.gaps.text()
    for chapter in CHAPTERS:
        desk.choose(chapter.key)
        assert (desk.tab.width(), desk.tab.height()) == (1180, 600)


def test_the_form_and_the_ticks_are_saved(desk):
    desk.tab.form.setCurrentIndex(1)
    assert desk.job.short_report
    assert desk.tab.chapters.item(0).checkState() == Qt.CheckState.Unchecked
    desk.choose("method")
    desk.tab.chapters.currentItem().setCheckState(Qt.CheckState.Unchecked)
    desk.wait()
    assert desk.job.chapters == {"method": "out"}
    assert "left out of the report" in visible_text(desk.tab.preview)


def test_text_is_saved_to_the_chapter_that_it_was_typed_in(desk):
    desk.choose("method")
    desk.write("First.")
    desk.tab.prose.text.setPlainText("<i>Second</i>, at {site}.")
    desk.choose("limits")
    desk.choose("method")
    assert desk.tab.prose.text.toPlainText() == "<i>Second</i>, at {site}."
    assert "<i>Second</i>, at Community school, Bori." in visible_text(desk.tab.preview)
    desk.write("Third.")
    assert {key: one.text for key, one in desk.job.prose.items()} == {"method": "Third."}
    assert desk.session.work.store.clashes(desk.job_id) == []


def test_text_is_kept_for_the_firm_and_comes_back_to_the_default(desk):
    desk.choose("method")
    default, letterhead = desk.tab.prose.text.toPlainText(), Letterhead(desk.session.workspace)
    desk.write("We began at VES 2.")
    click(desk.tab, "Keep as the firm's")
    assert "“VES 2”" in desk.answer("OK")
    desk.write("Our cables reach 450 m.")
    click(desk.tab, "Keep as the firm's")
    assert "450 m" in desk.answer("Keep")
    assert letterhead.prose == {"method": "Our cables reach 450 m."}
    for way_back in ("Back to the firm's", "Back to the default"):
        click(desk.tab, way_back)
        desk.answer("Discard")
    assert (desk.tab.prose.text.toPlainText(), letterhead.prose, desk.job.prose) == (default, {}, {})


def test_photographs_are_added_described_and_removed(desk, tmp_path):
    Image.new("RGB", (40, 30), "green").save(tmp_path / "peg.png")
    (tmp_path / "notes.jpg").write_text("no picture", "utf-8")
    desk.tab.add_photographs([tmp_path / "peg.png", tmp_path / "notes.jpg"])
    desk.wait()
    assert "notes.jpg is not a JPEG" in desk.answer("OK")
    desk.tab.photographs.form.fill(caption="The peg", point=desk.job.points[1].id)
    desk.wait()
    assert "VES 2: The peg." in visible_text(desk.tab.preview)
    desk.tab.preview.copy()
    click(desk.tab, "Remove")
    desk.answer("Remove")
    assert desk.job.photographs == {}


def test_a_report_is_one_task_that_shows_progress_and_stops_when_cancelled(desk, tmp_path):
    tasks, gaps, steps = desk.session.tasks, [], set()

    def cancel_while_drawing():
        for task in tasks.running:
            steps.add(task.title)
            if task.title == "Drawing the figures":
                task.cancel()

    tasks.changed.connect(cancel_while_drawing)
    export_report(desk.session, desk.tab, desk.job_id, tmp_path / "report.pdf", gaps.append)
    desk.wait()
    assert "Drawing the figures" in steps
    assert not gaps and not (tmp_path / "report.pdf").exists()
    tasks.changed.disconnect(cancel_while_drawing)
    export_report(desk.session, desk.tab, desk.job_id, tmp_path / "report.pdf", gaps.append)
    desk.wait()
    assert gaps and (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
