"""With several soundings in a job, what is shown and typed always belongs to the one that is named."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.jobs import open_jobs
from tests.support.sheets import sheet
from tests.support.user import User
from vescheck.earth.layers import LayerModel
from vescheck.parsing.positions import parse_location

TOPS_OHM_M = {"C": 100, "A": 200, "B": 400}


@pytest.fixture
def store(home):
    return open_jobs(home).store


@pytest.fixture
def user(qtbot, tmp_path):
    user = User(qtbot)
    for name, top in TOPS_OHM_M.items():
        (tmp_path / f"{name}.csv").write_text(sheet(LayerModel((top, 2000), (5,))), "utf-8")
    (tmp_path / "Photo.csv").write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00\x01")
    user.window.open_files(tmp_path / f"{name}.csv" for name in ("C", "Photo", "A", "B"))
    user.wait()
    user.open_point("B")
    yield user
    for change in user.window.session.unsaved:
        user.window.session.unsaved.let_go(change.key)
    user.window.page("Jobs").tabs.point.sounding.readings.ready_for_next()


def points(store):
    return {point.name: point for point in store.job(store.jobs()[0].id).points}


def test_sheets_dropped_together_start_a_job_and_a_refusal_stays_in_sight(user, store):
    assert list(points(store)) == ["A", "B", "C"] and "Photo.csv" in user.text and "neither text" in user.text


def test_after_reordering_each_name_shows_its_own_sounding(user, store):
    first = points(store)["B"].id
    store.rank(store.job(first).id, [first])
    user.window.session.follow_changes()
    for name, top in TOPS_OHM_M.items():
        user.pick("Point", name)
        assert user.page.tabs.point.sounding.result.layers[0].resistivity_ohm_m == pytest.approx(top, rel=0.02)


def test_a_half_typed_reading_waits_for_its_own_sounding(user, store):
    user.open_tab("Readings")
    user.type("Spacing", "400")
    user.pick("Point", "A")
    assert user.field("Spacing").text() == "" and "The reading 400 (B) is not saved" in user.text
    user.pick("Point", "B")
    user.type("MN/2", "10")
    user.type("Apparent resistivity", "1990", enter=True)
    assert "not saved" not in user.text and points(store)["B"].sounding.measured.readings[-1].ab2_m == 400
    user.type("Spacing", "500")
    user.window.close()
    assert "The reading 500, 10 (B) is not saved" in user.text


def test_typing_does_not_run_on_into_what_replaces_a_deleted_sounding_or_point(qtbot, user, store):
    user.window.activateWindow()
    qtbot.waitUntil(user.window.isActiveWindow)
    user.open_tab("Readings")
    user.type("Spacing", "400")
    store.delete(points(store)["B"].id)
    user.window.session.follow_changes()
    assert QApplication.focusWidget() is user.page.chooser and user.field("Spacing").text() == ""
    user.open_point("C", "Position")
    user.field("Field notes").setFocus()
    store.delete(points(store)["C"].id)
    user.window.session.follow_changes()
    assert QApplication.focusWidget() is user.page.chooser and "C is no longer here" in user.text


def test_a_position_typed_as_the_place_is_the_points_and_another_is_queried(user, store):
    user.type("Town, LGA, station or position", "4.6772, 7.3621", enter=True)
    user.press("Take layer 2 as the aquifer")
    user.sees("✓ Normal")
    assert points(store)["B"].position == (4.6772, 7.3621)
    store.edit(points(store)["B"].id, {"location": parse_location("9.05, 7.49")})
    user.window.session.follow_changes()
    assert "✓ Normal" not in user.text
    user.type("Town, LGA, station or position", "4.6772, 7.3621", enter=True)
    user.sees("but the point's position is 9.05000° N")
