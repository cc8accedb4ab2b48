"""The window follows what another window, the command line or a restore does to its data folder."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt

from tests.support.handover import OFFICE, PASSWORD, add_survey, members
from tests.support.jobs import open_jobs
from tests.support.sheets import sheet
from tests.support.surveys import Office
from tests.support.user import User
from tests.support.window import PATIENCE_MS
from vescheck_desktop.single_instance import SingleInstance


@pytest.fixture
def store(home):
    return open_jobs(home).store


def type_reading(user, ab2):
    user.type("Spacing", str(ab2))
    user.type("MN/2", "0.5")
    user.type("Apparent resistivity", "200", enter=True)


def test_readings_typed_in_two_windows_are_all_kept(qtbot, store):
    first, second = User(qtbot), User(qtbot)
    first.go_to("Jobs")
    first.press("Type readings as you measure")
    type_reading(first, 2)
    second.go_to("Jobs")
    second.open_point("VES 1", "Readings")
    for user, ab2 in ((second, 3), (first, 4), (second, 6)):
        type_reading(user, ab2)
    [point] = store.job(store.unfiled_job()).points
    assert [reading.ab2_m for reading in point.sounding.measured.readings] == [2, 3, 4, 6]
    qtbot.waitUntil(lambda: first.page.tabs.point.sounding.readings.table.rowCount() == 4, timeout=PATIENCE_MS)


def test_a_note_typed_in_one_window_does_not_replace_the_others(qtbot, store):
    job_id = store.add_job("Bori")
    first, second = User(qtbot), User(qtbot)
    for user in (first, second):
        user.go_to("Jobs")
        user.open_tab("Details")
    for user, note in ((first, "Dry ground"), (second, "Gate is locked")):
        user.field("Notes").insertPlainText(note)
    qtbot.waitUntil(lambda: bool(store.clashes(job_id)), timeout=PATIENCE_MS)
    first.window.session.follow_changes()
    first.open_tab("To settle")
    first.sees("These were changed in two places at once")
    assert "Dry ground" in first.text and "Gate is locked" in first.text


def test_a_restore_from_outside_is_shown_and_not_overwritten(qtbot, store, cli, tmp_path):
    job_id = store.add_job("Bori", notes="As backed up")
    assert cli("job", "backup", tmp_path / "all.vesbackup").status == 0
    user = User(qtbot)
    user.go_to("Jobs")
    user.choose("Add", "Type a Schlumberger sounding")
    type_reading(user, 2)
    user.open_tab("Details")
    user.type("Notes", "Typed later")
    qtbot.waitUntil(lambda: store.job(job_id).notes == "Typed later", timeout=PATIENCE_MS)
    assert cli("job", "restore", tmp_path / "all.vesbackup").status == 0
    qtbot.waitUntil(lambda: user.field("Notes").toPlainText() == "As backed up", timeout=PATIENCE_MS)
    assert user.page.open.candidate is None
    user.window.close()
    assert (store.job(job_id).notes, store.job(job_id).points) == ("As backed up", ())


def test_the_verdict_in_sight_follows_a_mark_made_by_command(qtbot, home, cli):
    office = Office(home)
    office.add()
    user = User(qtbot)
    user.type("Aquifer resistivity", "1975")
    user.type("Place", "VES 6", enter=True)
    before = user.page.answer
    assert cli("survey", "mark", "VES 6", "saline").status == 0
    now = cli("check", "1975", "--station", "VES 6", "--json").json()["headline"]
    assert now != before.headline
    qtbot.waitUntil(lambda: user.page.answer.headline == now, timeout=PATIENCE_MS)


def test_an_export_holds_a_survey_that_was_added_a_moment_before(qtbot, laptop, cheap_passwords, tmp_path):
    laptop.keys.create(OFFICE, PASSWORD)
    user = User(qtbot)
    user.go_to("Sync")
    user.press("Export…")
    user.dialog.path.setText(str(tmp_path / "out.vessnap"))
    user.dialog.password.setText(PASSWORD)
    add_survey(laptop, "Client Yard")
    user.dialog.submit()
    user.sees("Wrote")
    assert b"Client Yard" in members((tmp_path / "out.vessnap").read_bytes())["office.json"]


def test_starting_again_raises_the_open_window_and_hands_it_the_file(qtbot, home, tmp_path):
    user, instance = User(qtbot), SingleInstance(home)
    assert instance.claim([])
    instance.started_again.connect(user.window.come_forward)
    user.window.showMinimized()
    (tmp_path / "Well 7.csv").write_text(sheet(), "utf-8")
    command = [sys.executable, "-c", "from vescheck_desktop.main import main; main()", "Well 7.csv"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}) as second:
        try:
            qtbot.waitUntil(lambda: second.poll() is not None, timeout=PATIENCE_MS)
        finally:
            second.kill()
    user.sees("3 layers")
    instance.release()
    assert second.returncode == 0 and not user.window.windowState() & Qt.WindowState.WindowMinimized


def test_another_data_folder_gets_a_window_of_its_own(qapp, tmp_path):
    instances = [SingleInstance(tmp_path / name) for name in ("one", "other")]
    assert [instance.claim([]) for instance in instances] == [True, True]
    for instance in instances:
        instance.release()
