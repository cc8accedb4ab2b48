"""The workbook, the CSV and the map files, read back with other programs' readers."""

import csv
import io
import json
import shutil
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest

from tests.support.jobs import add_point, job_sounding, open_jobs
from tests.support.whole_surveys import yenagoa_job
from vescheck.app import report
from vescheck.app.data_files import DATA_FORMATS, DataFiles
from vescheck.earth.limits import MAX_TEXT
from vescheck.errors import InputError
from vescheck.jobs.accepting import accept_all
from vescheck.jobs.model import Distance, OwnHazard
from vescheck.soundings.sounding import FieldDetails, Reading

FIRST = Path(__file__).parents[1] / "fixtures" / "format-1" / "home"
RELEASED_HEADER = (
    "Preference,Point,Latitude,Longitude,Datum,Position as recorded,Elevation (m),GPS accuracy (m),Verdict,"
    "Recommendation,Target: depth to top (m),Target: depth to base (m),Total depth (m),Screen from (m),Screen to (m),"
    "Sanitary seal to (m),Expected lithology,Remarks,Breaches,Another supply borehole (m),Hand-dug well (m),"
    "Other well (m),Septic tank or soakaway (m),Stream or ditch (m),Building (m),Dump (m),Burial ground (m),"
    "Coastline (m),Pipeline (m),Wellhead (m),Oil spill (m),Artisanal refinery (m),Filling station (m),Tidal creek (m),"
    "Notes"
)
AWKWARD = '=1+1 <b>&amp;</b> "Ọ̀ṣun" 😀\x07'


def csv_rows(files):
    return list(csv.DictReader(io.StringIO(files.written(".csv").decode("utf-8-sig"), newline="")))


def workbook(files):
    return openpyxl.load_workbook(io.BytesIO(files.written(".xlsx")))


def cells(sheet):
    """Each row's cells, by their titles."""
    titles, *rows = sheet.rows
    return [{title.value: cell for title, cell in zip(titles, row, strict=True)} for row in rows]


def values(sheet):
    return [{title: cell.value for title, cell in row.items()} for row in cells(sheet)]


def features(files):
    return json.loads(files.written(".geojson").decode("utf-8"))["features"]


@pytest.fixture(scope="module")
def surveyed(tmp_path_factory):
    """Three points with nothing accepted, the first with its sheet's details and a hazard each way."""
    jobs = open_jobs(tmp_path_factory.mktemp("surveyed"))
    job_id = yenagoa_job(jobs)
    point = jobs.store.job(job_id).points[0]
    details = FieldDetails(date(2026, 11, 23), "B. Sample", "Terrameter", 45)
    jobs.store.change_sounding(point.sounding.id, lambda one: one.changed(details=details))
    hazards = {"hazards.latrine": Distance(metres=35), "hazards.dump": Distance(metres=1000, beyond=True)}
    jobs.store.edit(point.id, hazards)
    return jobs, job_id


@pytest.fixture(scope="module")
def files(surveyed):
    return DataFiles(*surveyed)


@pytest.fixture
def awkward(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job(AWKWARD, notes=AWKWARD)
    add_point(jobs, job_id, AWKWARD, "-4.5, -7.25", elevation_m=-2, notes="\t@SUM(A1)")
    add_point(jobs, job_id, "Peg", "4.6, 7.3", datum="unknown")
    return DataFiles(jobs, job_id)


def test_users_text_stays_text_in_the_csv(awkward):
    first, second = csv_rows(awkward)
    assert (first["Point"], first["Notes"]) == (f"'{AWKWARD[:-1]}", "'\t@SUM(A1)")
    assert (first["Latitude"], first["Elevation (m)"], first["Dump (m)"]) == ("-4.5", "-2", "not checked")
    assert (second["Latitude"], second["Datum"], second["Position as recorded"]) == ("", "unknown", "4.6, 7.3")


def test_kml_and_gpx_hold_the_points_on_wgs_84(awkward):
    (placemark,) = ElementTree.fromstring(awkward.written(".kml")).findall(".//{*}Placemark")
    assert placemark.findtext(".//{*}coordinates") == "-7.2500000,-4.5000000,-2.00"
    assert "<" not in placemark.findtext("{*}name")
    (waypoint,) = ElementTree.fromstring(awkward.written(".gpx")).findall("{*}wpt")
    assert (float(waypoint.get("lat")), float(waypoint.get("lon"))) == (-4.5, -7.25)
    assert waypoint.findtext("{*}name") == AWKWARD[:-1]
    assert awkward.gaps(".gpx") == ["Left out for want of a position on a known datum: Peg."]


@pytest.mark.parametrize("suffix", [".kml", ".gpx", ".geojson"])
def test_a_job_without_positions_gives_no_map_file(home, suffix):
    jobs = open_jobs(home)
    with pytest.raises(InputError, match="No point"):
        DataFiles(jobs, jobs.store.add_job("Bori")).written(suffix)


def test_the_released_csv_columns_keep_their_places_and_their_values(home):
    jobs = open_jobs(shutil.copytree(FIRST, home))
    rows = csv_rows(DataFiles(jobs, jobs.store.find("Community school")))
    released = RELEASED_HEADER.split(",")
    assert list(rows[0])[: len(released)] == released
    assert ["|".join(row[title] for title in released if title != "Verdict") for row in rows[::2]] == [
        "1|VES 1|4.6772|7.3621|WGS 84|4.67720, 7.36210|18|3|Drill|30|60|62|48|60|6|Medium to coarse sand under clay|||"
        "180|65|>100|42|310|14|>1000|1400|>1000|850|>1000|>1000|>1000|420|>1000|"
        "North-east corner of the playing field.",
        "3|VES 3|4.6761|7.3633|WGS 84|4.67610, 7.36330||5|Do not drill||||||||"
        "The reading is low, and the latrine block is too close.|septic tank or soakaway at 12 m (least distance 20 m)|"
        "not checked|not checked|not checked|12|not checked|6|>300|not checked|not checked|90|"
        "not checked|not checked|not checked|not checked|not checked|",
    ]
    assert [row["Verdict"].partition(",")[0] for row in rows[1:]] == ["Normal (3100 Ω·m)", "Anomalous (45 Ω·m)"]
    assert (rows[2]["Dump, found at (m)"], rows[2]["Dump, none within (m)"]) == ("", "300")


def test_inland_the_csv_still_has_the_hazards_of_the_coast(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("School", place="Ado-Ekiti")
    add_point(jobs, job_id, "A")
    assert csv_rows(DataFiles(jobs, job_id))[0]["Tidal creek (m)"] == "not checked"


def test_the_points_sheet_holds_numbers_ranges_and_dates(files):
    row, candidate = values(workbook(files)["Points"])[1], files.assessment.preferred[1]
    aquifer = candidate.profile.aquifer
    assert (row["Preference"], row["Point"], row["Latitude"]) == (2, "VES 1", candidate.point.position.latitude)
    found = [row[f"Aquifer resistivity{end} (Ω·m)"] for end in ("", ", low", ", high")]
    assert found == pytest.approx([aquifer.resistivity_ohm_m, *aquifer.ranges.resistivity_ohm_m], rel=1e-12)
    assert (row["Date of the sounding"], row["Azimuth (°)"]) == (datetime(2026, 11, 23), 45)  # noqa: DTZ001
    assert (row["Pit latrine, found at (m)"], row["Dump, none within (m)"]) == (35, 1000)
    assert row["Dump, found at (m)"] is None


def test_every_column_with_a_unit_holds_only_numbers_under_a_frozen_filter(files):
    book = workbook(files)
    assert [(sheet.title, sheet.max_row - 1) for sheet in book] == [("Points", 3), ("Layers", 13), ("Readings", 48)]
    for sheet in book:
        assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("C2", sheet.dimensions)
        assert len(cells(sheet)[0]) == sheet.max_column
        kinds = {cell.data_type for row in cells(sheet) for title, cell in row.items() if title.endswith(")")}
        assert kinds == {"n"}


def test_the_layers_sheet_holds_each_model_with_an_open_last_layer(files):
    profile = files.assessment.preferred[0].profile
    rows = values(workbook(files)["Layers"])[: len(profile.layers)]
    assert [row["Resistivity (Ω·m)"] for row in rows] == pytest.approx(profile.model.resistivities_ohm_m)
    assert all(row["Thickness, low (m)"] <= row["Thickness (m)"] <= row["Thickness, high (m)"] for row in rows[:-1])
    assert [rows[-1][title] for title in ("Thickness (m)", "Depth to base (m)", "Conductance, S (siemens)")] == [
        None
    ] * 3
    assert [row["Layer"] for row in rows if row["Aquifer"]] == [profile.aquifer.number]


def test_the_readings_sheet_shows_what_was_corrected_and_left_out(home):
    jobs, sounding = open_jobs(home), job_sounding().with_reading(Reading(250, 10, -4))
    job_id = jobs.store.add_job("School")
    corrected = sounding.corrected(1, replace(sounding.measured.readings[1], apparent_resistivity_ohm_m=375))
    add_point(jobs, job_id, "A", soundings=[corrected])
    rows = values(workbook(DataFiles(jobs, job_id))["Readings"])
    assert [row["Reading"] for row in rows if not row["In use"]] == [10, 19]
    assert [row["Apparent resistivity before correction (Ω·m)"] for row in rows[:3]] == [None, 371, None]
    for row in rows:
        measured = pytest.approx(row["Apparent resistivity (Ω·m)"], rel=0.1)
        assert row["Model's apparent resistivity (Ω·m)"] == (measured if row["In use"] else None)


def test_geojson_is_flat_and_typed_and_agrees_with_the_workbook(files):
    found = features(files)
    for feature, row in zip(found, values(workbook(files)["Points"]), strict=True):
        assert feature["geometry"] == {"type": "Point", "coordinates": [row["Longitude"], row["Latitude"]]}
        expected = [value.date().isoformat() if isinstance(value, datetime) else value for value in row.values()]
        assert list(feature["properties"].values()) == pytest.approx(expected)
    for key in found[0]["properties"]:
        assert key.isidentifier() and len({type(one["properties"][key]) for one in found} - {type(None)}) <= 1
    assert isinstance(found[1]["properties"]["azimuth_degrees"], float)


def test_suggestions_are_marked_and_kept_out_of_the_consultants_columns_until_accepted(surveyed, files, home):
    marks = ("preference_is_suggested", "aquifer_is_suggested")
    before = features(files)[0]["properties"]
    assert all(before[mark] for mark in marks) and before["screen_top_m"] is None
    assert [gap.split()[0] for gap in files.gaps(".xlsx")] == ["Suggestions", "The"]
    assert b"Suggested preference 1 of 3" in files.written(".gpx")
    jobs = open_jobs(shutil.copytree(surveyed[0].workspace.home, home))
    accept_all(jobs.store, files.assessment)
    accepted = DataFiles(jobs, surveyed[1])
    after = features(accepted)[0]["properties"]
    assert not any(after[mark] for mark in marks) and accepted.gaps(".xlsx") == []
    assert (after["screen_top_m"], after["suggested_screen_top_m"]) == (before["suggested_screen_top_m"], None)


def test_a_point_without_a_position_is_left_off_the_map_only(awkward):
    assert [one["properties"]["name"] for one in features(awkward)] == [AWKWARD[:-1]]
    assert (awkward.gaps(".geojson"), awkward.gaps(".xlsx")) == (awkward.gaps(".kml"), [])


def test_own_hazards_take_no_other_columns_name(home):
    jobs, names = open_jobs(home), ("Dump", "dump!", "=Dump 2", "???")
    own = {f"own-{place}": OwnHazard(name=name) for place, name in enumerate(names, 1)}
    distances = {key: Distance(metres=place) for place, key in enumerate(own, 1)}
    job_id = jobs.store.add_job("School", own_hazards=own, hazards=distances)
    add_point(jobs, job_id, "A", "4.6, 7.3")
    files = DataFiles(jobs, job_id)
    [row], [feature] = csv_rows(files), features(files)
    assert row["Dump (m)"] == "not checked"
    assert [value for title, value in row.items() if "found at" in title and value] == ["1", "2", "3", "4"]
    assert [value for key, value in feature["properties"].items() if key.endswith("_at_m") and value] == [1, 2, 3, 4]


TEXTS = ("=1+1", "{=SUM(A1)}", "https://example.com/a", "007", "TRUE", "<r>a & <b</r>", "Ọ̀ṣun\nline", "n" * MAX_TEXT)


@pytest.fixture
def wordy(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job(AWKWARD, surveyed_on=date(1026, 11, 24))
    for place, text in enumerate((*TEXTS, "a\x00b\x1b", "😀" * MAX_TEXT)):
        add_point(jobs, job_id, f"Peg {place}", "4.6, 7.3", notes=text)
    return DataFiles(jobs, job_id)


def test_users_text_stays_text_in_the_workbook_and_on_the_map(wordy):
    rows = cells(workbook(wordy)["Points"])
    *notes, overlong = (row["Notes"].value for row in rows)
    assert notes == [*TEXTS, "ab"] == [one["properties"]["notes"] for one in features(wordy)[:-1]]
    assert all(row["Notes"].data_type == "s" and row["Notes"].hyperlink is None for row in rows)
    assert overlong == "😀" * 16_383 + "…"
    assert rows[0]["Date of the survey"].value == "1026-11-24"


def test_an_empty_job_gives_only_the_titles(home):
    jobs = open_jobs(home)
    files = DataFiles(jobs, jobs.store.add_job("Bori"))
    assert ([sheet.max_row for sheet in workbook(files)], csv_rows(files)) == ([1, 1, 1], [])


def test_the_command_writes_data_files_without_building_the_report(surveyed, cli, home, tmp_path, monkeypatch):
    shutil.copytree(surveyed[0].workspace.home, home)
    monkeypatch.setattr(report.SitingReport, "__init__", lambda *_: pytest.fail("The report was built."))
    done = cli("report", "Yenagoa", *(f"--output={tmp_path / f'job{suffix}'}" for suffix in DATA_FORMATS))
    assert (done.status, len(list(tmp_path.glob("job.*")))) == (0, len(DATA_FORMATS))
    assert done.err.count("The order of preference is only suggested.") == 1
