"""From a field sheet, and from typed readings, to a verdict and a job file. docs/surveyor.md tells the same story."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.support.jobs import open_jobs
from tests.support.sheets import sheet
from tests.support.user import User
from vescheck.app.job_files import import_job
from vescheck.earth.layers import LayerModel


@pytest.fixture
def user(qtbot):
    return User(qtbot)


def test_from_the_sheet_and_typed_readings_to_a_job_file(user, qtbot, tmp_path):
    (tmp_path / "sheet.csv").write_text(sheet(), "utf-8")
    user.go_to("Jobs")
    user.press("Open field sheets…")
    user.give_file(tmp_path / "sheet.csv")
    user.sees("3 layers, curve type K")
    user.choose("Change", "Rename")
    user.dialog.findChild(QLineEdit).setText("North peg")
    user.press("Rename")
    assert user.field("Point").currentText() == "North peg"

    user.sees("name the nearest town or the LGA")
    assert "as the aquifer" not in user.text
    user.type("Town, LGA, station or position", "Kenpoly", enter=True)
    user.sees("is ambiguous")
    user.press("Kenpoly Convocation Arena")
    user.press("Take layer 2 as the aquifer")
    user.sees("at Kenpoly Convocation Arena")
    user.type("Town, LGA, station or position", "4.6772, 7.3621", enter=True)
    user.sees("✓ Normal")
    user.press("Move to job…")
    user.type("Site", "Community school")
    user.type("Position", "4.6772, 7.3621")
    user.type("Elevation (m)", "18")
    user.press("Move")
    [point] = user.page.open.job.points
    assert (user.page.open.job.site, point.position, point.elevation_m) == ("Community school", (4.6772, 7.3621), 18)

    user.choose("Add", "Type a Schlumberger sounding")
    for line in sheet(LayerModel((300, 25), (6,))).splitlines()[1::2]:
        ab2, mn2, apparent = line.split(",")
        user.type("Spacing", ab2)
        user.type("MN/2", mn2)
        user.type("Apparent resistivity", apparent, enter=True)
    user.sees("2 layers")
    layers = user.field("Layers")
    layers.setCurrentIndex(layers.model().index(1, 0))
    qtbot.keyClick(layers, Qt.Key.Key_Space)
    user.open_tab("Verdict")
    user.type("Town, LGA, station or position", "Bori", enter=True)
    user.sees("✗ Anomalous")
    user.sees("clay or hold brackish water")

    user.choose("Export", "Job file")
    user.give_file(tmp_path / "school")
    user.sees("Wrote school.vesjob.")
    job = import_job(open_jobs(tmp_path / "consultant"), tmp_path / "school.vesjob").job
    saved = [(point.name, point.sounding.aquifer_layer, point.checks[0].verdict) for point in job.points]
    assert saved == [("North peg", 2, "normal"), ("VES 2", 2, "anomalous")]


def test_several_real_sheets_open_at_once(user, shared):
    folder = shared / "field-data" / "other"
    user.go_to("Jobs")
    user.press("Open field sheets…")
    user.dialog.setDirectory(str(folder))
    user.give_file('"ves_gbalo.csv" "UgandaPIM.txt"')
    user.pick("Array", "Schlumberger")
    user.press("Read it this way")
    assert [point.name for point in user.page.open.job.points] == ["SE1", "SE2", "SE3", "SE4", "Uganda PIM well site"]
    user.open_point("SE1")
    user.sees("Repeat the readings at AB/2 = 5,")


def test_tab_follows_the_layout_even_to_buttons_made_late(user, qtbot):
    def tab():
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        return QApplication.focusWidget()

    user.window.activateWindow()
    qtbot.waitUntil(user.window.isActiveWindow)
    user.type("Aquifer resistivity", "300")
    user.type("Place", "Etche", enter=True)
    user.page.form.submit.setFocus()
    assert [tab().text() for _ in range(2)] == ["Save to job", "Copy"]
    user.go_to("Findings")
    assert [tab().accessibleName() for _ in range(3)] == ["Any severity", "Any kind", "Findings"]
    assert tab().text() == "Settle…"
    user.go_to("Sync")
    reached = [tab() for _ in range(14)]
    assert reached[12] is user.page.tabs.tabBar() and reached[13] is user.page.sync_button
    sending = ["Export…", "Send my work to the office…", "Publish…", "Save the Studio schema…"]
    assert [each.text() for each in reached[5:12]] == [*sending, "Check", "Help", "Preferences"]
