import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtWidgets import QApplication, QComboBox, QMessageBox

from tests.support.generated import DELTA
from tests.support.jobs import bori_job, open_jobs
from tests.support.surveys import PRINTED, Office
from tests.support.user import User
from tests.support.window import click, visible_text
from vescheck_desktop.office import reviewing
from vescheck_desktop.office.entry_table import FIELDS


@pytest.fixture
def office(home):
    return Office(home)


@pytest.fixture
def user(qtbot, office, monkeypatch):
    monkeypatch.setattr(reviewing, "TYPING_PAUSE_MS", 0)
    return User(qtbot, office.workspace)


def describe_newtown(user):
    user.press("Add a survey…", user.go_to("Library"))
    dialog = user.dialog
    dialog.new_source.fill(kind="paper", title="Soundings at <b>Newtown</b>", authors="Okoro, A.", dated="2021")
    dialog.new_area.fill(name="Newtown")
    user.press("Next")
    user.sees("Give the geological setting")
    dialog.new_area.fill(setting=DELTA)
    user.press("Next")
    return dialog


def cell(dialog, row, field):
    return dialog.layers.model.index(row, FIELDS.index(field))


def with_newtown(user, office):
    office.add()
    user.window.session.reload()
    user.wait()


def test_a_pasted_table_shows_its_wrong_depth_on_entry_and_is_added(user):
    dialog = describe_newtown(user)
    QApplication.clipboard().setText(PRINTED)
    dialog.layers.paste.paste()
    user.sees("The depths at VES 2 do not add up")
    user.sees("Say which layer is the aquifer")
    with pytest.raises(AssertionError):
        click(dialog, "Next")

    dialog.layers.defaults.fill(aquifer="3 stated")
    table = dialog.layers.table
    table.edit(cell(dialog, 0, "aquifer"))
    box = table.findChild(QComboBox)
    box.setCurrentText("Layer 4 (310.0 Ω·m), inferred")
    user.qtbot.keyClick(box, Qt.Key.Key_Tab)
    dialog.layers.model.setData(cell(dialog, 0, "position"), "5°06'N 6°30'E")
    dialog.layers.paste.setPlainText(PRINTED.replace("43.4", "34.4"))
    user.sees("6 stations read: no findings.")
    user.press("Next")
    user.sees("Bands that move")
    user.press("Add to the library")

    first = user.library.places.station("VES 1")
    assert (first.aquifer_layer, first.inferred, first.position) == (4, True, (5.1, 6.5))
    assert "Soundings at <b>Newtown</b>" in visible_text(user.go_to("Library"))


def test_a_dropped_file_asks_the_readers_question_and_the_answer_stays_with_that_file(user, tmp_path):
    path = tmp_path / "Clinic.csv"
    path.write_text("100,2\n30,5\n900,\n", "utf-8")
    dialog, dropped = describe_newtown(user), QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    dialog.layers.paste.insertFromMimeData(dropped)
    user.sees("What does each column hold?")
    for box, role in zip(user.dialog.choices, ("Resistivity", "Thickness"), strict=True):
        box.setCurrentText(role)
    user.press("Read it this way")
    user.sees("Clinic, as it was read")
    user.press("Show the template")
    user.sees("Example 1, as it was read")
    user.press("Cancel")
    assert isinstance(user.dialog, QMessageBox)
    user.press("Discard it")
    assert len(user.library.reference.stations) == 22


def test_a_table_that_is_already_there_leaves_nothing_to_add(user, office):
    with_newtown(user, office)
    dialog = describe_newtown(user)
    dialog.layers.paste.setPlainText(PRINTED)
    user.sees("6 repeats left out")
    user.press("Next")
    user.sees("There is nothing new to record")
    assert not dialog.pane.save_button.isEnabled()
    dialog.done(0)


def test_a_range_is_added_and_edited_from_the_offices_records(user):
    dialog = describe_newtown(user)
    dialog.kinds.setCurrentIndex(1)
    dialog.range.fill(low="900", high="2400", printed_in="Abstract")
    user.press("Next")
    user.press("Add to the library")
    page = user.go_to("Library")
    user.open_tab("Office records")
    records = page.tabs.currentWidget()
    records.search.setText("range")
    user.choose("Change", "Edit").form.fill(high="2500")
    user.press("Save")
    assert user.library.reference.ranges[-1].high.text == "2500"


def test_a_jobs_soundings_are_offered_as_a_source(user, home):
    bori_job(open_jobs(home))
    user.go_to("Jobs")
    dialog = user.choose("Job", "Add to the library")
    dialog.area.setCurrentIndex(dialog.area.findData("bori"))
    user.press("Next")
    user.sees("VES 1, as it was read")
    user.press("Next")
    user.press("Add to the library")
    assert user.library.places.station("VES 1").made_from


def test_a_station_is_edited_marked_drilled_merged_and_removed(user, office):
    with_newtown(user, office)
    stations = user.go_to("Library").stations

    def change(name, action):
        stations.choose(user.library.places.station(name).id)
        return user.choose("Change", action)

    change("VES 2", "Edit").form.layers.item(2, 2).setText("34.4")
    user.sees("Findings that go")
    user.press("Save")
    change("VES 2", "Mark")
    user.press("Saline")
    user.sees("Bands that move")
    user.press("Save")
    change("VES 2", "Record a borehole").form.fill(name="BH1", outcome="dry", drilled_on="2026-05-01")
    user.press("Save")
    assert "The borehole BH1, at this station, was dry" in visible_text(stations)
    assert "Not counted, marked saline" in visible_text(stations)
    change("VES 3", "Merge").form.fill(into="VES 4")
    user.press("Merge")
    change("VES 5", "Remove")
    user.press("Remove")
    assert len(user.library.reference.stations) == 26


def test_a_finding_is_settled_suspended_confirmed_and_withdrawn(user, office):
    with_newtown(user, office)
    page = user.go_to("Findings")
    page.findings.search.setText("Newtown")
    user.press("Settle…", page)
    user.press("Use 34.40 m")
    user.dialog.form.fill(who="N. Obi", why="Digits exchanged")
    user.sees("will be 34.40 m")
    user.press("Record")
    assert "Decision by N. Obi" in visible_text(page)

    stations = user.go_to("Library").stations
    stations.choose(user.library.places.station("VES 2").id)
    user.choose("Change", "Edit").form.layers.item(0, 0).setText("388.2")
    user.press("Save")
    user.window.reveal(user.library.reference.flags[0])
    user.press("Confirm…", page)
    user.press("Confirm")
    assert not user.library.reference.flags

    page.tabs.setCurrentIndex(1)
    page.history.search.setText("Obi")
    user.press("Withdraw…", page)
    user.dialog.form.fill(why="The author disagrees")
    user.press("Withdraw")
    assert "withdrawn: The author disagrees" in visible_text(page)
