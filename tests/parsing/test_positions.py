"""UTM, the Nigerian belts and the Minna datum, against the `utm` package and EPSG's parameters worked without PROJ."""

import re
import subprocess
import sys

import pytest
import utm
from hypothesis import given
from hypothesis import strategies as st

from tests.support.geodesy import GRIDS, WGS_84, from_minna, projected
from vescheck.earth.position import Location, Position
from vescheck.errors import InputError
from vescheck.jobs.model import Point
from vescheck.parsing.positions import looks_like_position, parse_location, parse_position, position_patterns

BORI = Position(*utm.to_latlon(319770, 517050, 32, "N"))
IN_BORI = [
    *("Zone 32 Northing 517050 Easting 319770", "Zone 32 Easting 319770 Northing 517050"),
    *("Zone 32 N 517050 E 319770", "Zone 32 E 319770 N 517050", "Zone 32 X 319770 Y 517050"),
    *("32N Y=517050 X=319770", "517050mN 319770mE zone 32", "517,050 m N, 319,770 m E, UTM 32"),
    *("Northing: 517,050, Easting: 319,770, Zone 32N", "32N 517050N 319770E", "32N 319 770 517 050"),
    *("UTM zone 32 319,770 517,050", "EPSG:32632 319770 517050", "32 319770 517050"),
]


def near(position, expected, metres=0.05):
    return position.distance_m(Position(*expected)) < metres


@pytest.mark.parametrize("typed", [*IN_BORI, "32N 319.770,0 517.050,0", "319770,517050,32N", "WGS84 32P 319770 517050"])
def test_utm_however_it_is_labelled(typed):
    assert near(parse_position(typed), BORI) and looks_like_position(typed)
    assert parse_location(typed).typed == typed


@pytest.mark.parametrize("typed", [*IN_BORI, "Mid Belt 545500 E 75300 N", "E 545,500 N 75,300 mid belt"])
def test_the_whole_position_is_found_in_a_sentence(typed):
    found = re.search("|".join(position_patterns("")), f"is 300 ohm-m normal at {typed.lower()} or not?")
    assert parse_position(found[0]) == parse_position(typed)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("21E 500000 3000000", (500000, 3000000, 21, "E")),
        ("EPSG:32736 319770 9517050", (319770, 9517050, 36, "M")),
        ("Northing 5712000 Easting 699000 zone 30U", (699000, 5712000, 30, "U")),
        ("32N 1050000 319770", (319770, 1050000, 32, "P")),
        ("32N 600000 700000", (600000, 700000, 32, "N")),
        ("Zone 32 N: 843010 E: 600000", (600000, 843010, 32, "N")),
    ],
)
def test_utm_elsewhere(typed, expected):
    assert near(parse_position(typed), utm.to_latlon(*expected), 0.5)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("32 600000 700000", "either way round"),
        ("32 517050 319770", "either way round"),
        ("West Belt 200000 300000", "either way round"),
        ("Zone 32 N 843010 E 600000", "may belong to the zone"),
        ("Zone 30 Easting 319770 Northing 517050", "hemisphere"),
        ("Zone 32 Easting 319770 Northing 5170500", "hemisphere"),
        ("32S E 319770 N 517050", "hemisphere"),
        ("32M 319770 5170500", "latitude band M"),
        ("32 south 319770 517050", "nearer the pole"),
        ("319770 517050 32", "needs its zone"),
        ("32N E 319770 E 517050", "labels"),
        ("32N 319770 ft 517050 ft", "metres"),
        ("Mid Belt E 200000 N 75000", "outside that belt"),
        ("Mid Belt E 545500 N 75300 WGS 84", "two datums"),
        ("EPSG:32631 32N 319770 517050", "also names zone 32N"),
        ("EPSG:27700 319770 517050", "cannot be converted"),
        ("32N 319770 517050 datum Accra", "not known"),
        ("51.5, -0.1 Minna datum", "only in Nigeria"),
        ("Minna, 9.6, 6.5", "the town or the datum"),
        ("4.6, 7.3 (datum unknown)", "unknown datum"),
    ],
)
def test_what_is_unclear_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_position(typed)


@given(st.sampled_from(sorted(GRIDS)), st.floats(4.3, 13.5), st.floats(-0.3, 0.3), st.booleans(), st.booleans())
def test_each_grid_on_minna_matches_the_published_parameters(grid, latitude, offset, northing_first, grouped):
    longitude = GRIDS[grid][1] + offset
    easting, northing = (f"{each:{',' * grouped}.3f}" for each in projected(latitude, longitude, grid))
    if "Belt" not in grid and len(northing.partition(".")[0]) < 6:
        return
    figures = [f"Easting {easting}", f"Northing {northing}"][:: -1 if northing_first else 1]
    location = parse_location(f"{grid} {' '.join(figures)}", "Minna")
    assert near(location.position, from_minna(latitude, longitude))
    assert parse_location(location.text).position == location.position


@given(st.floats(4, 14), st.floats(2.5, 15), st.sampled_from(["WGS 84", "Minna", "unknown"]), st.booleans())
def test_a_locations_text_reads_back_as_the_same_place(latitude, longitude, datum, has_text):
    location = Location(latitude, longitude, datum, f"{latitude:.8f}N {longitude:.8f}E" * has_text)
    again = parse_location(location.text)
    assert (again.latitude, again.longitude) == pytest.approx((latitude, longitude), abs=1e-7)
    assert again.datum == datum and (again.position is None) == (datum == "unknown")


def test_the_conversion_is_named():
    assert parse_location("4.6, 7.3").conversion == parse_location("4.6, 7.3", "unknown").conversion == ""
    assert "easting 319770 m and northing 517050 m in UTM zone 32N on WGS 84" in parse_location(IN_BORI[0]).conversion
    assert parse_location("75300 545500 Mid Belt").conversion == (
        "Read as easting 545500 m and northing 75300 m in Nigeria Mid Belt on the Minna datum, "
        "and converted by “Minna to WGS 84 (2)” (EPSG:1168), whose stated accuracy is 15 m."
    )


def test_the_figures_that_the_bundle_is_checked_with():
    assert str(Position(*from_minna(4.6, 7.3))) == "4.60067° N, 7.29927° E"
    location = parse_location("Mid Belt 545500 E 75300 N")
    assert projected(location.latitude, location.longitude, "Mid Belt") == pytest.approx((545500, 75300), abs=0.01)
    assert str(Position(*from_minna(location.latitude, location.longitude))) == "4.68094° N, 7.37197° E"


def test_minna_locations_of_the_released_version_are_converted():
    def stored(latitude, longitude, typed):
        location = {"latitude": latitude, "longitude": longitude, "datum": "Minna", "typed": typed}
        return Point.model_validate({"name": "Peg", "location": location}).location

    assert near(stored(4.6, 7.3, "4.6, 7.3").position, from_minna(4.6, 7.3))
    # It turned UTM into degrees on WGS 84's ellipsoid, even on the Minna datum.
    easting, northing = projected(11.5, 8.2, "32N")
    old = stored(*utm.to_latlon(easting, northing, 32, "N"), f"32N {easting:.2f} {northing:.2f}")
    assert near(old.position, from_minna(11.5, 8.2)) and "UTM zone 32N on the Minna datum" in old.conversion
    assert near(parse_location(old.text).position, old.position)
    assert projected(old.latitude, old.longitude, "32N", WGS_84) == pytest.approx((easting, northing), abs=0.05)


def test_pyproj_loads_only_for_a_conversion_and_stays_off_the_network(monkeypatch):
    monkeypatch.setenv("PROJ_NETWORK", "ON")
    monkeypatch.setenv("PROJ_NETWORK_ENDPOINT", "http://127.0.0.1:9")
    script = """
import sys, vescheck.files.sheets.read
from vescheck.parsing.positions import parse_location
plain = parse_location("4.6, 7.3")
print(plain.position and plain.conversion == "", "pyproj" in sys.modules)
parse_location("4.6, 7.3", "Minna").position
print(sys.modules["pyproj"].network.is_network_enabled())
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["True", "False", "False"]
