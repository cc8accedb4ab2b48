"""Zones and datums in the window: the reader's question, and a point's position."""

import pytest
import utm

from tests.support.geodesy import from_minna
from tests.support.jobs import add_point, open_jobs
from tests.support.sheets import sheet
from tests.support.user import User
from vescheck.earth.position import Location, Position

ZONE = "The eastings and northings are in"


@pytest.fixture
def jobs(home):
    return open_jobs(home)


@pytest.fixture
def job_id(jobs):
    job_id = jobs.store.add_job("Taraba")
    add_point(jobs, job_id, "Peg", "7.62, 11.22")
    return job_id


def open_sheet(qtbot, jobs, tmp_path, above):
    user = User(qtbot, jobs.workspace)
    user.go_to("Jobs")
    (tmp_path / "Well.csv").write_text(f"{above}\n{sheet()}", "utf-8")
    user.window.open_file(tmp_path / "Well.csv")
    user.wait()
    return user


def open_position(qtbot, jobs):
    user = User(qtbot, jobs.workspace)
    user.go_to("Jobs")
    user.open_point("Peg", "Position")
    return user


def test_the_zone_that_fits_the_job_is_offered_first_but_not_chosen(qtbot, jobs, job_id, tmp_path):
    user = open_sheet(qtbot, jobs, tmp_path, "Easting: 745120,Northing: 843010")
    box = user.field(ZONE)
    assert "UTM zone 32N fits" in user.text and box.currentIndex() == -1
    assert box.itemText(0) == "UTM zone 32N on WGS 84 (near 7.6° N, 11.2° E)"
    user.pick(ZONE, "UTM zone 32N on WGS 84")
    user.press("Read it this way")
    position = jobs.store.job(job_id).points[1].position
    assert position.distance_m(Position(*utm.to_latlon(745120, 843010, 32, "N"))) < 0.2


@pytest.mark.parametrize(("answer", "projection"), [("I do not know", None), ("UTM zone 30N", "UTM zone 30N")])
def test_positions_can_be_left_out_or_be_abroad(qtbot, jobs, job_id, tmp_path, answer, projection):
    user = open_sheet(qtbot, jobs, tmp_path, "Easting: 745120,Northing: 843010")
    user.pick(ZONE, answer)
    user.press("Read it this way")
    location = jobs.store.job(job_id).points[1].location
    assert (location and location.projection) == projection


def test_an_unclear_minna_is_asked_about(qtbot, jobs, job_id, tmp_path):
    user = open_sheet(qtbot, jobs, tmp_path, "GPS: 9.6 N 6.5 E Minna")
    user.pick("The positions' datum", "Minna")
    user.press("Read it this way")
    assert jobs.store.job(job_id).points[1].position == pytest.approx(from_minna(9.6, 6.5), abs=1e-7)


def test_the_form_shows_the_conversion_and_a_typed_datum_goes_with_its_text(qtbot, jobs, job_id):
    user = open_position(qtbot, jobs)
    user.type("Position", "Mid Belt 545500 E 75300 N", enter=True)
    user.sees("(EPSG:1168), whose stated accuracy is 15 m. That is 4.68094° N, 7.37197° E.")
    assert user.field("Datum").currentText() == "Minna"
    user.type("Position", "4.6, 7.3", enter=True)
    assert jobs.store.job(job_id).points[0].position == (4.6, 7.3) and user.field("Datum").currentText() == "WGS 84"
    user.pick("Datum", "Minna")
    user.type("Position", "4.7, 7.3", enter=True)
    assert jobs.store.job(job_id).points[0].position == pytest.approx(from_minna(4.7, 7.3), abs=1e-7)


def test_a_position_that_was_stored_misread_is_pointed_out(qtbot, jobs, job_id):
    misread = Location(*utm.to_latlon(517050, 319770, 32, "N"), typed="Zone 32 Northing 517050 Easting 319770")
    jobs.store.edit(jobs.store.job(job_id).points[0].id, {"location": misread})
    open_position(qtbot, jobs).sees("the text means 4.67592° N, 7.37516° E")
