import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from tests.support.handover import add_survey
from tests.support.jobs import bori_job, open_jobs
from tests.support.user import User
from tests.support.window import click, open_window, settle, visible_text
from vescheck.app.backups.backup import keep_daily
from vescheck.app.report import Letterhead
from vescheck.progress import Progress


@pytest.fixture
def jobs(home):
    return open_jobs(home)


@pytest.fixture
def window(qtbot, jobs):
    return open_window(qtbot, jobs.workspace)


def choose(qtbot, window, path):
    (dialog,) = (one for one in window.findChildren(QFileDialog) if one.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    settle(qtbot, window)


def test_the_firm_logo_and_style_are_kept(qtbot, window, jobs, tmp_path):
    page, letterhead = window.show_page("Reports"), Letterhead(jobs.workspace)
    page.tabs.setCurrentWidget(page.firm)
    form = page.firm.form
    qtbot.keyClicks(form.inputs["name"], "A & B Ltd")
    form.inputs["style"].setCurrentIndex(1)
    assert (letterhead.firm.name, window.session.citation_style) == ("A & B Ltd", "harvard")
    image = QImage(2400, 600, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save(str(tmp_path / "logo.jpg"))
    form.set_logo(tmp_path / "logo.jpg")
    (tmp_path / "bad.png").write_bytes(b"text")
    form.set_logo(tmp_path / "bad.png")
    window.session.follow_changes()
    assert "not a PNG or JPEG" in visible_text(form)
    assert letterhead.logo.pixels == (1200, 300)
    click(form, "Remove")
    assert letterhead.logo is None


def test_backup_and_restore(qtbot, window, jobs, tmp_path):
    jobs.store.add_job("Before")
    page = window.show_page("Reports")
    page.tabs.setCurrentWidget(page.firm)
    click(page, "Back up…")
    choose(qtbot, window, tmp_path / "all")
    jobs.store.add_job("After")
    click(page, "Restore…")
    choose(qtbot, window, tmp_path / "all.vesbackup")
    click(page.findChild(QMessageBox), "Restore")
    settle(qtbot, window)
    assert "To undo this, restore" in visible_text(page)
    chooser = window.show_page("Jobs").chooser
    assert (chooser.currentText(), chooser.count()) == ("Before", 1)


@pytest.mark.parametrize("name", ["settings.json", "office-records.json", "jobs.sqlite", "snapshots/store.json"])
def test_whatever_is_damaged_the_page_opens_and_a_kept_backup_mends_it(qtbot, jobs, name):
    bori_job(jobs)
    add_survey(jobs.workspace)
    keep_daily(jobs.workspace, Progress())
    (jobs.workspace.home / name).write_bytes(b"damaged" * 200)
    user = User(qtbot)
    user.go_to("Reports")
    user.open_tab("Firm and backup")
    user.choose("Kept on this computer", "1 December 2026")
    user.press("Restore")
    user.sees("Restored daily")
    user.go_to("Jobs")
    user.open_point("VES 2", "Checks")
    user.sees("The active snapshot gives the same answer")
    assert "damaged" not in user.text
