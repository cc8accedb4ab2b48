"""A sheet's coordinates are converted with a warning, asked about, or left out with a warning."""

import pytest
import utm

from tests.support.geodesy import from_minna, projected
from vescheck.app.office.forms import coordinates_of
from vescheck.earth.position import Position
from vescheck.errors import InputError
from vescheck.files.grid import Grid
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import read_grids, read_text

READINGS = "AB/2\tMN/2\tRho\n1\t0.25\t100\n2\t0.25\t120\n3\t0.25\t150\n"
AKURE = Position(*utm.to_latlon(745120, 843010, 31, "N"))
BORI = Position(*utm.to_latlon(319770, 517050, 32, "N"))
DEGREES = "Latitude: 9.6\tLongitude: 6.5"


def layers(headings="Easting\tNorthing", cells="745120\t843010", above="", below=""):
    gap = "\t" * (headings.count("\t") + 2)
    return (
        f"{above}\nVES No\t{headings}\tLayer\tResistivity (Ωm)\tThickness (m)\n"
        f"VES 1\t{cells}\t1\t312\t0.9\n{gap}2\t186\t14.2\n{gap}3\t2410\t-\n{below}"
    )


def read(text, **answers):
    options = ReadOptions()
    for option, answer in answers.items():
        options = options.answered(option, answer)
    contents = read_text(text, options)
    return (contents.sheets or contents.models)[0].location, " ".join(contents.warnings)


def question(text, **options):
    with pytest.raises(NeedsAnswer) as asked:
        read_text(text, ReadOptions(**options))
    return asked.value


def near(location, expected):
    return location.position.distance_m(Position(*expected)) < 0.2


@pytest.mark.parametrize(
    "text",
    [
        layers(),
        layers("X\tY"),
        layers("N\tE", "843010\t745120"),
        layers("Northing (m)\tEasting (m)", "843,010\t745,120"),
        layers("UTM X\tUTM Y", "745120 mE\t843010 mN"),
        layers("Easting\tNorthing\tZone", "745120\t843010\t31S"),
        layers(above="Site: Wuse Zone 4, Middle Belt"),
        f"Easting,745120,Northing,843010\n{READINGS.replace(chr(9), ',')}",
        f"E: 745120\tN: 843010\n{READINGS}",
        f"Coordinates: 843010 N, 745120 E\n{READINGS}",
    ],
)
def test_eastings_with_no_zone_are_asked_about(text):
    assert question(text).option == "zone"
    location, warnings = read(text, zone="31N")
    assert near(location, AKURE) and "UTM zone 31N on WGS 84" in warnings
    location, warnings = read(text, zone="none")
    assert location is None and "left out" in warnings


def test_the_zone_that_fits_the_job_comes_first():
    offered = ("31n-wgs84", "31n-minna", "32n-wgs84", "32n-minna", "mid-belt", "none")
    assert question(layers()).candidates == offered
    asked = question(layers(), near=Position(11.6, 9.2))
    assert asked.candidates[0] == "mid-belt" and "Nigeria Mid Belt fits" in str(asked)
    assert question(layers(), near=Position(7.6, -0.8)).candidates[0] == "30n-wgs84"
    assert "None of those offered" in str(question(layers(), near=BORI))
    assert question(layers(above="Datum: Minna")).candidates == ("31n", "32n", "mid-belt", "none")


@pytest.mark.parametrize(
    "above",
    [
        "Zone 32 Northing 517050 Easting 319770",
        "Coordinates: 32N 319770 517050",
        "Location: 32N 319770 517050",
        "GPS\t32N 319770\t517050",
        "Zone: 32\tNorthing: 517,050\tEasting: 319,770",
        "Site: Minna\nUTM Zone 32N\nX: 319770\tY: 517050",
        "Easting\tNorthing\tZone\n319770\t517050\t32N",
    ],
)
def test_utm_above_a_field_sheet(above):
    location, warnings = read(f"{above}\n{READINGS}")
    assert near(location, BORI) and "UTM zone 32N" in warnings


@pytest.mark.parametrize(
    ("grid", "form"),
    [
        ("32N", {"above": "Datum: Minna\tZone: 32N"}),
        ("32N", {"above": "Coordinate system: Minna / UTM zone 32N"}),
        ("32N", {"below": "All coordinates are in UTM zone 32N on the Minna datum."}),
        ("32N", {"headings": "Easting (Minna, UTM 32N)\tNorthing (Minna, UTM 32N)"}),
        ("32N", {"above": "EPSG:26332"}),
        ("Mid Belt", {"above": "Projection: Nigeria Mid Belt"}),
        ("Mid Belt", {"above": "Belt: Mid"}),
    ],
)
def test_minna_grids_are_converted_and_reach_the_offices_records(grid, form):
    cells = "{:.2f}\t{:.2f}".format(*projected(6.2, 7.4, grid))
    location, warnings = read(layers(cells=cells, **form))
    assert near(location, from_minna(6.2, 7.4)) and "EPSG:1168" in warnings
    recorded = coordinates_of(location.text)
    assert near(location, (float(recorded.latitude), float(recorded.longitude)))


@pytest.mark.parametrize(
    "above",
    [
        f"Datum: Minna\n{DEGREES}",
        f"Site: Minna\tDatum: Minna\n{DEGREES}",
        f"Location: Bosso (Minna datum)\n{DEGREES}",
        "Coordinates: 9.6, 6.5 (Minna datum)",
    ],
)
def test_degrees_on_the_minna_datum(above):
    location, warnings = read(f"{above}\n{READINGS}")
    assert near(location, from_minna(9.6, 6.5)) and "Minna to WGS 84 (2)" in warnings


@pytest.mark.parametrize(
    "above",
    [
        "Site: Minna",
        "Location\tBosso, Minna",
        "Site\tMinna\tDatum\tWGS 84",
        "Site: Minna\nDatum: mean sea level",
        "Site: Minna\nSystem: ABEM SAS 1000",
    ],
)
def test_a_site_in_minna_is_not_on_its_datum(above):
    location, warnings = read(f"{above}\n{DEGREES}\n{READINGS}")
    assert location.position == (9.6, 6.5) and not warnings


def test_minna_in_a_title_is_warned_of():
    text = f"Groundwater survey, Minna\n{DEGREES}\n{READINGS}"
    location, warnings = read(text)
    assert location.position == (9.6, 6.5) and "taken for the town" in warnings
    assert near(read(text, datum="minna")[0], from_minna(9.6, 6.5))


@pytest.mark.parametrize(
    "above",
    [
        "Coordinates: 9.6, 6.5 (Minna)",
        "Latitude (Minna): 9.6\tLongitude (Minna): 6.5",
        f"GPS set to Minna\n{DEGREES}",
        f"Datum: Adindan\n{DEGREES}",
        f"Datum: local\n{DEGREES}",
        f"Converted between WGS 84 and the Minna datum\n{DEGREES}",
    ],
)
def test_an_unclear_datum_is_asked_about(above):
    text = f"{above}\n{READINGS}"
    assert question(text).option == "datum"
    assert read(text, datum="WGS 84")[0].position == (9.6, 6.5)
    assert near(read(text, datum="minna")[0], from_minna(9.6, 6.5))
    assert read(text, datum="none")[0] is None


def test_a_datum_column_that_is_filled_once_covers_the_stations_under_it():
    text = "Station,Latitude,Longitude,Datum,ρ1,ρ2,h1\nA,4.6,7.3,Minna,420,85,2\nB,4.7,7.3,,400,80,3"
    assert near(read_text(text).models[1].location, from_minna(4.7, 7.3))


def test_minna_as_an_administrative_zone_is_not_the_datum():
    location, warnings = read(f"Zone: Minna\n{DEGREES}\n{READINGS}")
    assert location.position == (9.6, 6.5) and "taken for the town" in warnings


def test_a_datum_named_on_another_sheet_is_asked_about():
    rows = [line.split("\t") for line in f"{DEGREES}\n{READINGS}".splitlines()]
    with pytest.raises(NeedsAnswer, match="names the Minna datum"):
        read_grids([Grid(rows), Grid([["All positions are on the Minna datum"]])])


def test_an_answer_does_not_replace_a_stated_zone():
    location, warnings = read(layers(above="UTM zone 31N"), zone="32n")
    assert near(location, AKURE) and "which was used and not UTM zone 32N" in warnings


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (layers("Easting\tNorthing\tZone", "1745120\t843010\t31N"), "easting must be between"),
        (layers(cells="74512O\t843010"), "could not be read"),
        (layers(cells="120\t40"), "could not be read"),
        (layers("Easting (ft)\tNorthing (ft)"), "not recognised"),
        (f"VES\tEasting\tNorthing\n1\t745120\t843010\n2\t745220\t843110\n{READINGS}", "were not used"),
    ],
)
def test_eastings_that_cannot_be_used_are_named(text, warning):
    location, warnings = read(text)
    assert location is None and warning in warnings


def test_degrees_under_easting_and_northing():
    location, warnings = read(layers(cells="7.375\t4.675"))
    assert location.position == (4.675, 7.375) and "in degrees" in warnings


@pytest.mark.parametrize("answer", ["32", "32s", "61n", "belt", "mid-belt-wgs84"])
def test_an_answer_must_be_one_zone(answer):
    with pytest.raises(InputError, match=r"not a choice for zone|only on the Minna datum"):
        ReadOptions().answered("zone", answer)
