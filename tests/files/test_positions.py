import io
import zipfile
from datetime import date

import openpyxl
import pytest

from tests.support.sheets import sheet
from vescheck.earth.position import Position
from vescheck.errors import InputError
from vescheck.files.grid import MAX_BYTES
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import read_file, read_text
from vescheck.soundings.sounding import FieldDetails

EXPECTED = [("VES 1", Position(7.6405, 5.251), 402.0), ("VES 2", Position(7.641, 5.2515), 398.5)]
GPX = """<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1"><metadata><name>Not a point</name></metadata>
<wpt lat="7.640500000" lon="5.251"><ele>402.000183</ele><name>VES 1</name><link href="x"><text>y</text></link></wpt>
<wpt lat="7.641" lon="5.2515"><ele>398.5</ele><name><![CDATA[VES 2]]></name></wpt>
<trk><name>Walk</name><trkseg><trkpt lat="7" lon="5"><ele>1</ele></trkpt></trkseg></trk></gpx>"""
KML = """<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Site</name><Folder>
<Placemark><name>VES 1</name><LookAt><longitude>1</longitude></LookAt><Point><coordinates>
  5.251,7.6405,402
</coordinates></Point></Placemark>
<Placemark><name>Fence</name><LineString><coordinates>5,7,0 5.1,7.1,0</coordinates></LineString></Placemark>
<Placemark><name>VES 2</name><Point><gx:drawOrder>1</gx:drawOrder><coordinates>5.2515, 7.641, 398.5</coordinates>
</Point></Placemark></Folder></Document></kml>"""


def assert_expected(contents, within_m=0.1):
    assert not (contents.sheets or contents.models)
    assert [(one.name, one.elevation_m) for one in contents.positions] == [(name, m) for name, _, m in EXPECTED]
    for found, (_, position, _) in zip(contents.positions, EXPECTED, strict=True):
        assert found.location.position.distance_m(position) < within_m


def question_of(text, options=ReadOptions()):  # noqa: B008
    with pytest.raises(NeedsAnswer) as asked:
        read_text(text, options)
    return asked.value


@pytest.mark.parametrize(
    "text",
    [
        "Station,Latitude,Longitude,Elevation (m)\nVES 1,7.6405,5.251,402\nVES 2,7.641,5.2515,398.5",
        "Site survey;;;\n\nName;Long;Lat;Alt\nVES 1;5,251;7,6405;402\nVES 2;5,2515;7,641;398,5\nBy the crew",
        "S/N\tVES No.\tLat\tLon\tHeight (masl)\n1\tVES 1\t7.6405\t5.251\t402\n2\tVES 2\t7.641\t5.2515\t398.5",
        "X,Y,Z,fid,name\n5.2510,7.6405,402,1,VES 1\n5.2515,7.6410,398.5,2,VES 2",
        "ID,lat,lon,ele,time,hdop,sat,name\n1,7.6405,5.251,402,,1.2,9,VES 1\n2,7.641,5.2515,398.5,,1.1,8,VES 2",
        "Point Latitude Longitude Elevation (m)\nVES 1 7.6405 5.251 402\nVES 2 7.641 5.2515 398.5",
        "Point   Latitude   Longitude   Elevation\nVES 1   7.6405   5.251   402\nVES 2   7.641   5.2515   398.5",
        "VES,Lat,Lon,Elev\nVES 1,7° 38' 25.8\"N,5° 15' 03.6\"E,402\nVES 2,7° 38' 27.6\"N,5° 15' 05.4\"E,398.5",
        'Waypoint,Coordinates,Altitude\nVES 1,"7.6405, 5.251",402 m\nVES 2,"7.641, 5.2515",398.5 m',
        "Station,Lat,Lon,Elevation\n,(deg),(deg),(m)\nVES 1,7.6405,5.251,402\nVES 2,7.641,5.2515,398.5",
        GPX,
        KML,
    ],
)
def test_a_list_is_read_however_it_is_laid_out(text):
    assert_expected(read_text(text))


def test_eastings_need_their_zone_and_may_be_on_minna():
    text = "Station,Easting,Northing,Elevation\nVES 1,748310,845220,402\nVES 2,748365,845276,398.5"
    assert question_of(text).option == "zone"
    assert_expected(read_text(text, ReadOptions().answered("zone", "31n-wgs84")), within_m=60)
    [on_wgs, _], [on_minna, _] = (
        read_text(f"UTM 31N, {datum}\n{text}").positions for datum in ("WGS 84", "Minna datum")
    )
    assert on_minna.location.datum == "Minna"
    assert 50 < on_wgs.location.position.distance_m(on_minna.location.position) < 200


def test_a_list_without_headings_is_asked_about_and_never_taken_for_a_sounding():
    text = "\n".join(f"VES {n},7.640{n},5.251{n}" for n in range(1, 8))
    assert question_of(text).option == "columns"
    positions = read_text(text, ReadOptions(columns=("station", "latitude", "longitude"))).positions
    assert [one.name for one in positions] == [f"VES {n}" for n in range(1, 8)]


def test_row_numbers_are_not_taken_for_names_unasked():
    text = "S/N,Latitude,Longitude\n1,7.6405,5.251\n2,7.641,5.2515"
    assert "which column names the stations" in str(question_of(text))
    assert read_text(text, ReadOptions(columns=("station", "latitude", "longitude"))).positions[1].name == "2"


def test_a_table_with_positions_and_unknown_figures_is_still_asked_about():
    assert question_of("Station,Lat,Lon,p,q\nA,7.6405,5.251,1,100\nA,7.6405,5.251,2,90").option == "columns"
    assert question_of("Station,Lat,Lon\nA,7.6405,5.251\np,q,r\n1,2,3\n4,5,6\n7,8,9").option == "columns"


def test_every_row_that_is_left_out_is_named():
    rows = "VES 1,7.6405,5.251,40200\nVES 2,,,\nVES 3,7.6x,5.2,1\nVES 4,0,0,0\n"
    rows += "VES 5,7.64,5.25,1,9\nVES 6,7.64,5.25,1312 ft"
    contents = read_text(f"Station,Latitude,Longitude,Elevation\n{rows}")
    assert [(one.name, one.elevation_m) for one in contents.positions] == [
        ("VES 1", None),
        ("VES 6", pytest.approx(399.9, abs=0.01)),
    ]
    assert [warning.partition(":")[0] for warning in contents.warnings] == [f"Row {n}" for n in range(2, 7)]


def test_a_total_under_a_list_is_no_station():
    contents = read_text("Station,Lat,Lon\n-,degrees N,degrees E\nVES 1,7.64,5.25\nVES 2,7.65,5.26\nTotal,15.29,10.51")
    assert len(contents.positions) == 2 and "sums up other rows" in contents.warnings[0]


def test_a_workbook_s_list_places_the_soundings_on_its_other_sheets(tmp_path):
    book = openpyxl.Workbook()
    for row in [("VES", "Latitude", "Longitude"), (1, 7.6405, 5.251), (9, 7.641, 5.2515)]:
        book.active.append(row)
    for name in ("VES 1", "VES 2"):
        tab = book.create_sheet(name)
        tab.append(("Date", date(2026, 3, 1)))
        for line in sheet().splitlines():
            tab.append(line.split(","))
    book.save(tmp_path / "survey.xlsx")
    contents = read_file(tmp_path / "survey.xlsx")
    assert [one.location and one.location.position for one in contents.sheets] == [(7.6405, 5.251), None]
    assert contents.sheets[0].details.surveyed_on == date(2026, 3, 1)
    assert contents.warnings == ("No station in this file took the position listed for “9”.",)


def kmz(tmp_path, kml):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("doc.kml", kml)
    (tmp_path / "pins.kmz").write_bytes(packed.getvalue())
    return tmp_path / "pins.kmz"


def test_kmz_is_read_and_one_that_unzips_to_too_much_is_refused(tmp_path):
    contents = read_file(kmz(tmp_path, KML))
    assert_expected(contents)
    assert contents.warnings == ("Only points are read, so 1 track or area went unused.",)
    with pytest.raises(InputError, match="unzips to more than"):
        read_file(kmz(tmp_path, KML + " " * MAX_BYTES))


def test_a_pin_on_the_ground_has_no_elevation():
    assert read_text(KML.replace(",402", ",0")).positions[0].elevation_m is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            '<!DOCTYPE gpx [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><gpx><name>&b;</name></gpx>',
            "document type",
        ),
        ('<!DOCTYPE kml [<!ENTITY a SYSTEM "other.txt">]><kml>&a;</kml>', "document type"),
        ("<kml>" + "<Folder>" * 500, "nested"),
        (GPX[:260], "cut short"),
        ("<gpx>" + '<wpt lat="7" lon="5"/>' * 50_001 + "</gpx>", "limit of 50,000"),
        ("<gpx><trk/></gpx>", "only tracks"),
        ('<gpx><wpt lat="nan" lon="500"/></gpx>', "is no position"),
    ],
    ids=lambda value: value[:20],
)
def test_xml_that_is_hostile_huge_or_broken_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


@pytest.mark.parametrize(
    "above",
    [
        "Date: 24/11/2026\nOperator: B. Sample\nInstrument: Ohmega 0134\nAzimuth: 045°",
        "Date of survey,24 November, 2026,Surveyed by,B. Sample\nEquipment,Ohmega 0134,Bearing,N45E",
        "Date,Operator,Instrument,Azimuth\n2026-11-24,B. Sample,Ohmega 0134,45",
        "Date: 24 Nov 2026 10:30 Surveyed by: B. Sample Instrument: Ohmega 0134; Azimuth: 45 deg",
    ],
)
def test_a_sheet_s_details_come_along(above):
    contents = read_text(f"{above}\n{sheet()}")
    assert contents.sheets[0].details == FieldDetails(date(2026, 11, 24), "B. Sample", "Ohmega 0134", 45)
    assert not contents.warnings


def test_details_that_are_unclear_are_left_out_with_a_warning():
    contents = read_text(f"Date: 03/04/2026\nAzimuth: NE-SW\nOperator:,,Instrument:\n{sheet()}")
    assert contents.sheets[0].details == FieldDetails()
    assert contents.warnings == (
        "The azimuth “NE-SW” is not in degrees from north, and was left out.",
        "The date “03/04/2026” could be 3 April 2026 or 4 March 2026, so it was left out.",
    )


def test_a_detail_above_all_the_stations_is_shared_and_one_above_each_is_not():
    first, second = read_text(
        f"Operator: B. Sample\nStation: A\nDate: 2026-11-24\n{sheet()}\nStation: B\nDate: 2026-11-25\n{sheet()}"
    ).sheets
    assert (first.details.surveyed_on.day, second.details.surveyed_on.day) == (24, 25)
    assert second.details.operator == "B. Sample"


def test_one_station_s_azimuth_is_never_given_to_the_next():
    _, second = read_text(f"Station: A\nAzimuth: 45\n{sheet()}\nStation: B\n{sheet()}").sheets
    assert second.details.azimuth_degrees is None
