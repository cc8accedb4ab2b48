"""Places, the ground and the map, in the real window."""

import re
from functools import partial

import pytest
from PySide6.QtCore import QLineF, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QWheelEvent
from PySide6.QtWidgets import QPlainTextEdit

from tests.support.jobs import open_jobs
from tests.support.sheets import sheet
from tests.support.surveys import Office
from tests.support.user import User
from tests.support.window import click, open_window, settle, visible_text
from vescheck.app.ask import ask
from vescheck.app.office.areas import AreaForm
from vescheck.app.office.boreholes import BoreholeForm, record_borehole
from vescheck.earth.position import Position
from vescheck_desktop.drawing.country_map import plane_of
from vescheck_desktop.drawing.pictures import picture_widget
from vescheck_desktop.office.fields import AreaFields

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
    user.go_to("Jobs")
    user.open_tab("Details")
    user.type("Place", "Warri", enter=True)
    user.sees("Warri South LGA, Delta State. Ground: Niger Delta sediments")
    (tmp_path / "sheet.csv").write_text(sheet(), "utf-8")
    user.drop(tmp_path / "sheet.csv")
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


def pixel_of(tab, position):
    return tab.chart.frame().pixel(*plane_of(tab._drawn).metres(position))


def go_to(qtbot, tab, typed):
    tab.search.setText(typed)
    qtbot.keyClick(tab.search, Qt.Key.Key_Return)
    assert not tab.chart.grab().isNull()


def test_the_map_is_to_scale_and_zooms_about_the_pointer(qtbot, tab):
    here, north, east = Position(9, 8), Position(10, 8), Position(9, 9)
    across, up = (
        QLineF(pixel_of(tab, here), pixel_of(tab, there)).length() / here.distance_m(there) for there in (east, north)
    )
    assert across == pytest.approx(up, rel=0.01)
    at, before = pixel_of(tab, east), QLineF(pixel_of(tab, here), pixel_of(tab, east)).length()
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    tab.chart.wheelEvent(QWheelEvent(at, at, QPoint(), QPoint(0, 480), *none))
    assert QLineF(at, pixel_of(tab, east)).length() < 1 < QLineF(pixel_of(tab, here), at).length() / before / 2


def test_a_drag_moves_the_map_and_chooses_nothing(qtbot, tab):
    start = pixel_of(tab, Position(11, 5)).toPoint()
    qtbot.mousePress(tab.chart, LEFT, pos=start)
    qtbot.mouseMove(tab.chart, start + QPoint(60, 0))
    qtbot.mouseRelease(tab.chart, LEFT, pos=start + QPoint(60, 0))
    assert pixel_of(tab, Position(11, 5)).x() == pytest.approx(start.x() + 60, abs=1)
    assert "click to choose" in tab.chosen.text()


def test_a_click_chooses_a_place_for_a_check(qtbot, tab):
    go_to(qtbot, tab, "Warri")
    qtbot.mouseClick(tab.chart, LEFT, pos=pixel_of(tab, Position(5.53, 5.79)).toPoint())
    assert "Delta State. Ground: Niger Delta sediments" in tab.chosen.text()
    click(tab, "Check a reading here")
    window = tab.window()
    place = window.session.library.where(window.page("Check").form.place.text()).place
    assert window.current == "Check" and getattr(place, "position", place).distance_m(Position(5.53, 5.79)) < 500


def test_stations_surveys_and_boreholes_can_be_picked(qtbot, tab):
    go_to(qtbot, tab, "Ibadan")
    qtbot.mouseClick(tab.chart, LEFT, pos=pixel_of(tab, Position(7.40, 3.95)).toPoint())
    assert "BH1" in tab.chosen.text() and "was dry" in tab.chosen.text()
    tab.copy()
    assert QGuiApplication.clipboard().image().width() > 1000
    go_to(qtbot, tab, "4.675, 7.372")
    kor = tab.window().session.library.places.station("Kor Road")
    qtbot.mouseClick(tab.chart, LEFT, pos=pixel_of(tab, kor.position).toPoint())
    click(tab, "Open its record")
    assert tab.window().page("Library").stations.current is kor


def test_the_sea_is_not_drawn_as_land_and_the_ground_is_credited(qtbot, tab):
    def colour(latitude, longitude):
        return tab.chart.grab().toImage().pixelColor(pixel_of(tab, Position(latitude, longitude)).toPoint()).name()

    land = tab.chart.colours.window
    assert colour(7.3, 14.5) == land != colour(5.3, 3.3)
    go_to(qtbot, tab, "4.7481, 6.7662")
    assert colour(4.7465, 6.7625) == land
    assert "British Geological Survey" in visible_text(tab)


def test_port_harcourt_is_named_on_the_whole_map(tab, monkeypatch):
    written, write = [], tab.chart.text
    monkeypatch.setattr(tab.chart, "text", lambda *given, **style: written.append(given[2]) or write(*given, **style))
    tab.chart.image(1160, 490, 1)
    assert {"Lagos", "Kano", "Ibadan", "Port Harcourt"} <= set(written)


@pytest.mark.parametrize("width", [400, 515, 760])
@pytest.mark.parametrize("town", ["Ibadan", "Warri"])
def test_every_bar_keeps_its_distance_and_its_citation(qtbot, library, town, width):
    picture = ask(library, f"120 ohm-m in {town}").picture
    chart = picture_widget(picture)
    qtbot.addWidget(chart)
    chart.resize(width, chart.height())
    for bar in picture.bars:
        drawn = " ".join(chart.frame().lines_of(bar.label))
        assert drawn.endswith(re.search(r"(?:[\d.]+ km )?\(.*", bar.label)[0])
        assert width < 515 or drawn == bar.label


def test_a_ground_that_is_asked_about_stays_in_the_form(qtbot, home):
    user = User(qtbot, Office(home).workspace)
    page = user.window.page("Check")
    page.findChild(QPlainTextEdit).setPlainText("3000 ohm-m in Bori on basement")
    user.press("Ask")
    page.check()
    assert (page.answer.verdict, page.form.ground.chosen) == ("anomalous", "Basement Complex")


def test_a_new_area_shows_what_the_map_gives(qtbot, library):
    fields = AreaFields(library.reference, AreaForm())
    qtbot.addWidget(fields)
    fields.fill(name="Ikere-Ekiti")
    lines = fields.inputs["state"], fields.inputs["lga"], fields.inputs["setting"].lineEdit()
    given = ["Ekiti", "Ikere", "Basement Complex"]
    assert [line.placeholderText() for line in lines] == [f"{name} (from the map)" for name in given]
    assert "Ikere LGA, Ekiti State" in fields.found.text() and fields.form() == AreaForm("Ikere-Ekiti")
    fields.fill(name="Xyzzy")
    assert lines[0].placeholderText() == "Optional" and fields.found.isHidden()
