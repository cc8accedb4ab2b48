"""Places, the ground and the map, in the real window."""

from functools import partial

import pytest
from PySide6.QtCore import QLineF, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QWheelEvent

from tests.support.jobs import open_jobs
from tests.support.sheets import sheet
from tests.support.surveys import Office
from tests.support.user import User
from tests.support.window import click, open_window, settle, visible_text
from vescheck.app.office.corrections import record_borehole
from vescheck.app.office.forms import BoreholeForm
from vescheck.earth.position import Position

LEFT = Qt.MouseButton.LeftButton


def test_a_place_completes_with_its_state_and_enter_answers(qtbot, window):
    page = window.page("Check")
    page.form.value.setText("120")
    page.form.place.setFocus()
    qtbot.keyClicks(page.form.place, "ibad")
    popup = page.form.place.completer().popup()
    assert popup.isVisible() and popup.model().index(0, 0).data().startswith("Ibadan, Oyo")
    qtbot.keyClick(popup, Qt.Key.Key_Down)
    qtbot.keyClick(popup, Qt.Key.Key_Return)
    assert (page.form.place.text(), page.answer.standing) == ("Ibadan, Oyo", "typical")
    assert page.form.ground.currentText() == "Basement Complex (from the place)"
    assert "Ibadan North East LGA, Oyo State" in visible_text(page)


def test_mixed_ground_is_asked_and_the_answer_does_not_outlive_its_place(qtbot, window):
    page = window.page("Check")
    page.form.fill("800", "Asaba")
    page.check()
    assert "Which ground?" in visible_text(page)
    click(page, "The ground is Niger Delta sediments")
    assert page.answer.standing == "typical" and "as given" in visible_text(page)
    page.form.place.selectAll()
    qtbot.keyClicks(page.form.place, "Jos")
    page.check()
    assert page.answer.locality.setting_from != "user"


def test_a_job_gives_its_soundings_their_ground_and_a_change_reaches_the_verdict(qtbot, home, tmp_path):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("School")
    user = User(qtbot, jobs.workspace)
    user.go_to("Reports")
    user.type("Place", "Warri", enter=True)
    user.sees("Warri South LGA, Delta State. Ground: Niger Delta sediments")
    (tmp_path / "sheet.csv").write_text(sheet(), "utf-8")
    user.go_to("Soundings")
    user.page.choose(job_id)
    user.page.open_file(tmp_path / "sheet.csv")
    user.sees("Take layer 2 as the aquifer")
    user.press("Take layer 2 as the aquifer")
    user.sees("in Warri, Delta State")
    jobs.store.edit(job_id, {"setting": "Basement Complex"})
    assert jobs.store.job(job_id).points[0].sounding.check is None
    user.sees("well above all 8 surveys of Basement Complex")


@pytest.fixture
def tab(qtbot, home):
    office = Office(home)
    form = BoreholeForm("BH1", "dry", "2026-06-01", "7.40, 3.95")
    office.record(partial(record_borehole, form=form))
    window = open_window(qtbot, office.workspace)
    page = window.show_page("Library")
    page.tabs.setCurrentWidget(page.map)
    settle(qtbot, window)
    return page.map


def go_to(qtbot, tab, typed):
    tab.search.setText(typed)
    qtbot.keyClick(tab.search, Qt.Key.Key_Return)
    assert not tab.chart.grab().isNull()


def test_the_map_is_to_scale_and_zooms_about_the_pointer(qtbot, tab):
    here, north, east = Position(9, 8), Position(10, 8), Position(9, 9)
    across, up = (
        QLineF(tab.pixel_of(here), tab.pixel_of(there)).length() / here.distance_m(there) for there in (east, north)
    )
    assert across == pytest.approx(up, rel=0.01)
    at, before = tab.pixel_of(east), QLineF(tab.pixel_of(here), tab.pixel_of(east)).length()
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    tab.chart.wheelEvent(QWheelEvent(at, at, QPoint(), QPoint(0, 480), *none))
    assert QLineF(at, tab.pixel_of(east)).length() < 1 < QLineF(tab.pixel_of(here), at).length() / before / 2


def test_a_drag_moves_the_map_and_chooses_nothing(qtbot, tab):
    start = tab.pixel_of(Position(11, 5)).toPoint()
    qtbot.mousePress(tab.chart, LEFT, pos=start)
    qtbot.mouseMove(tab.chart, start + QPoint(60, 0))
    qtbot.mouseRelease(tab.chart, LEFT, pos=start + QPoint(60, 0))
    assert tab.pixel_of(Position(11, 5)).x() == pytest.approx(start.x() + 60, abs=1)
    assert "click to choose" in tab.chosen.text()


def test_a_click_chooses_a_place_for_a_check(qtbot, tab):
    go_to(qtbot, tab, "Warri")
    qtbot.mouseClick(tab.chart, LEFT, pos=tab.pixel_of(Position(5.53, 5.79)).toPoint())
    assert "Delta State. Ground: Niger Delta sediments" in tab.chosen.text()
    click(tab, "Check a reading here")
    window = tab.window()
    place = window.session.library.where(window.page("Check").form.place.text()).place
    assert window.current == "Check" and getattr(place, "position", place).distance_m(Position(5.53, 5.79)) < 500


def test_stations_surveys_and_boreholes_can_be_picked(qtbot, tab):
    go_to(qtbot, tab, "Ibadan")
    qtbot.mouseClick(tab.chart, LEFT, pos=tab.pixel_of(Position(7.40, 3.95)).toPoint())
    assert "BH1" in tab.chosen.text() and "was dry" in tab.chosen.text()
    tab.copy()
    assert QGuiApplication.clipboard().image().width() > 1000
    go_to(qtbot, tab, "4.675, 7.372")
    kor = tab.window().session.library.places.station("Kor Road")
    qtbot.mouseClick(tab.chart, LEFT, pos=tab.pixel_of(kor.position).toPoint())
    click(tab, "Open its record")
    assert tab.window().page("Library").stations.current is kor
