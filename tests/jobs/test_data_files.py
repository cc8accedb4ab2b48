"""The workbook, the CSV and the map files, read back with other programs' readers."""

import csv
import io
from xml.etree import ElementTree

import pytest

from tests.support.jobs import add_point, open_jobs
from vescheck.app.data_files import DataFiles
from vescheck.errors import InputError

AWKWARD = '=1+1 <b>&amp;</b> "Ọ̀ṣun" 😀\x07'


def csv_rows(files):
    return list(csv.DictReader(io.StringIO(files.written(".csv").decode("utf-8-sig"), newline="")))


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
