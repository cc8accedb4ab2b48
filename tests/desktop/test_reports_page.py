import docx
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from tests.support.handover import add_survey
from tests.support.jobs import bori_job, etche_job, open_jobs
from tests.support.user import User
from tests.support.window import click, open_window, settle, visible_text
from vescheck.app.backups.backup import keep_daily
from vescheck.app.job_files import export_job
from vescheck.app.report import Letterhead
from vescheck.progress import Progress
from vescheck_desktop.widgets.choose_point import ChoosePoint


@pytest.fixture
def jobs(home):
    return open_jobs(home)


@pytest.fixture
def window(qtbot, jobs):
    return open_window(qtbot, jobs.workspace)


def shown(qtbot, window, row=0):
    tab = window.show_page("Reports").jobs
    tab.list.setCurrentRow(row)
    qtbot.wait(5)
    return tab


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def choose(qtbot, window, path):
    (dialog,) = (one for one in window.findChildren(QFileDialog) if one.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    settle(qtbot, window)


def test_a_check_is_saved_to_a_new_job(qtbot, window, jobs):
    check = window.page("Check")
    check.form.fill("2950", "4.6700123, 7.37")
    check.check()
    click(check, "Save to job")
    dialog = check.findChild(ChoosePoint)
    click(dialog, "Save")
    assert "The site needs a name" in visible_text(dialog)
    dialog.site.setText("<b>School</b>")
    dialog.accuracy.setText("good")
    click(dialog, "Save")
    assert "“good” is not a number. Type the GPS accuracy" in visible_text(dialog)
    assert jobs.store.jobs() == []
    dialog.accuracy.setText("3")
    click(dialog, "Save")
    tab = shown(qtbot, window, 1)
    assert (tab.point.position, tab.point.accuracy_m) == ((4.6700123, 7.37), 3)
    assert "VES 1, <b>School</b>" in visible_text(tab)
    assert "The active snapshot gives the same answer" in visible_text(tab)
    click(tab, "Show the answer")
    assert "prediction interval" in visible_text(tab)


def test_an_empty_page_says_what_to_do_and_starts_a_job(qtbot, window, jobs):
    tab = shown(qtbot, window)
    click(tab, "Start a job")
    qtbot.keyClicks(tab.job_pane.form.inputs["site"], "Kor Road")
    click(tab, "Add a point")
    assert [(job.site, job.points) for job in jobs.store.jobs()] == [("Kor Road", 1)]


def test_typing_is_saved_by_itself_and_to_the_right_point(qtbot, window, jobs):
    job_id = etche_job(jobs)
    tab = shown(qtbot, window, 2)
    second, hazards = tab.point.id, tab.point_pane.hazards
    tab.point_pane.setCurrentWidget(hazards)
    retype(qtbot, hazards.inputs["septic"], "12")
    retype(qtbot, hazards.inputs["dump"], "far")
    qtbot.waitUntil(lambda: "septic" in jobs.store.point(second).hazards)
    assert "Breach" in visible_text(hazards)
    assert "Dump (Behind the ward) is not saved" in visible_text(window)
    retype(qtbot, hazards.inputs["dump"], ">1000")
    shown(qtbot, window, 3)
    assert [sorted(point.hazards) for point in jobs.store.job(job_id).points[1:]] == [["dump", "septic"], []]
    plan = tab.point_pane.recommendation
    tab.point_pane.setCurrentWidget(plan)
    plan.inputs["drill"].setCurrentIndex(1)
    qtbot.keyClicks(plan.inputs["remarks"], "Last words")
    window.close()
    saved = jobs.store.job(job_id).points[2].recommendation
    assert (saved.drill, saved.remarks) == (True, "Last words")


def test_points_are_reordered_deleted_and_brought_back(qtbot, window, jobs):
    job_id = etche_job(jobs)
    tab = shown(qtbot, window, 2)
    click(tab, "Move up")
    whole = jobs.store.job(job_id)
    assert whole.points[0].name == "Behind the ward"
    for delete in ("Delete", "Delete point"):
        click(tab, delete)
        assert jobs.store.job(job_id) != whole
        click(tab, "Undo")
        assert (jobs.store.job(job_id), tab.point.name) == (whole, "Behind the ward")
    click(shown(qtbot, window, 0), "Delete job")
    assert tab.list.count() == 0
    tab.deleted_menu.aboutToShow.emit()
    tab.deleted_menu.actions()[1].trigger()
    assert tab.job == whole


def test_the_report_is_previewed_and_written(qtbot, window, jobs, tmp_path):
    bori_job(jobs)
    tab = shown(qtbot, window)
    tab.job_pane.setCurrentWidget(tab.job_pane.preview)
    settle(qtbot, window)
    assert "We recommend drilling at VES 1" in visible_text(tab)
    click(tab, "Word report…")
    choose(qtbot, window, tmp_path / "St. Mary")
    assert "Wrote St. Mary.docx." in visible_text(tab)
    assert len(docx.Document(str(tmp_path / "St. Mary.docx")).inline_shapes) >= 4
    click(tab, "PDF…")
    choose(qtbot, window, tmp_path / "report.pdf")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    assert window.minimumSizeHint().width() <= 1366
    assert window.minimumSizeHint().height() <= 728


def test_large_text_keeps_a_job_and_its_points_on_a_small_screen(qtbot, window, jobs):
    bori_job(jobs)
    window.appearance.choose(text_scale=1.3)
    for row in (0, 1, 0):
        shown(qtbot, window, row)
    assert window.width() == 1366


def test_a_dropped_job_file_is_merged_and_a_clash_settled(qtbot, window, jobs, tmp_path):
    field, file = open_jobs(tmp_path / "field"), tmp_path / "job.vesjob"
    job_id = etche_job(field)
    jobs.store.merge(job_id, field.store.versions(job_id))
    jobs.store.edit(job_id, {"client": "Ours"})
    field.store.edit(job_id, {"notes": "First"})
    field.store.edit(job_id, {"client": "Theirs"})
    export_job(field, job_id, file)
    window.open_file(file)
    settle(qtbot, window)
    text = visible_text(window)
    assert all(words in text for words in ("changed in two places at once", ": Ours", ": Theirs"))
    click(window, "Keep this")
    assert (jobs.store.job(job_id).client, jobs.store.clashes(job_id)) == ("Theirs", [])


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
    page.tabs.setCurrentWidget(page.jobs)
    assert (page.jobs.job.site, page.jobs.list.count()) == ("Before", 1)


def test_a_damaged_database_is_explained_and_restore_stays_in_reach(qtbot, window, jobs):
    jobs.store.add_job("Bori")
    jobs.store.path.write_bytes(b"damaged" * 200)
    assert "Restore it from a backup" in visible_text(shown(qtbot, window))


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
    user.open_tab("Jobs")
    user.open_point(1)
    user.sees("The active snapshot gives the same answer")
    assert "damaged" not in user.text
