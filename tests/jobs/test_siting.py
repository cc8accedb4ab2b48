"""The report in each format, read back with other programs' readers."""

import csv
import io
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import docx
import pytest

from tests.support.earths import measured
from tests.support.jobs import add_point, bori_job, etche_job, open_jobs
from tests.support.reports import libreoffice_pages, part, pdf_pages, written
from vescheck.app.drafts import check_file, check_text
from vescheck.app.report import Letterhead, SitingReport
from vescheck.earth.layers import LayerModel
from vescheck.jobs.model import point_for
from vescheck.jobs.soundings import AquiferChoice, JobSounding
from vescheck.parsing.positions import parse_location
from vescheck.paths import shipped
from vescheck.reports.jobs.firm import Firm
from vescheck.reports.text import to_text

AWKWARD = '=1+1 <b>&amp;</b> "Ọ̀ṣun" 😀\x07'


@pytest.fixture(scope="module")
def made(tmp_path_factory, qapp):
    """The folder that holds bori.docx, bori.pdf, etche.docx and etche.pdf, their jobs, and their reports."""
    folder = tmp_path_factory.mktemp("reports")
    jobs = open_jobs(folder / "home")
    Letterhead(jobs.workspace).set_logo(shipped("resources", "icon.png").read_bytes())
    reports = {"bori": SitingReport(jobs, bori_job(jobs)), "etche": SitingReport(jobs, etche_job(jobs))}
    for name, report in reports.items():
        for suffix in (".docx", ".pdf"):
            (folder / name).with_suffix(suffix).write_bytes(written(report, suffix))
    return folder, jobs, reports


def test_it_holds_all_that_a_client_needs(made):
    folder, jobs, _ = made
    pages = pdf_pages((folder / "bori.pdf").read_bytes())
    for wanted in (
        *("Example Geoservices Ltd", "Example Water Trust", "We recommend drilling at VES 1, to a total depth of 62 m"),
        *("4.67720° N, 7.36210° E 18 ±3", "48 to 60 m below ground", "Medium to coarse sand", "12 m at VES 3: breach"),
        *("not checked", "Rows swapped", "(BTEX and TPH)", "Adekile (2014)", "REG-0000", "x 640"),
        *(jobs.library.edition.id[:12], "rules version", "“x” is left out of the fit", "on WGS 84"),
    ):
        assert wanted in " ".join(pages)
    assert all(f"Page {number} of {len(pages)}" in page for number, page in enumerate(pages[1:], 2))


def test_the_summary_does_not_hide_a_breach_or_a_doubtful_reading(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("Bori")
    add_point(jobs, job_id, "A", hazards={"dump": "40"}, checks=[(45, "Bori")], recommendation={"decision": "drill"})
    summary = to_text(SitingReport(jobs, job_id).paper.blocks).split("\n2. Location")[0]
    assert "too close to a hazard: dump at 40 m" in summary
    assert "A reading from this point is anomalous" in summary


@pytest.mark.parametrize("name", ["bori.docx", "bori.pdf", "etche.docx", "etche.pdf"])
def test_the_draft_checker_finds_nothing_to_correct(made, name):
    folder, jobs, _ = made
    result = check_file(jobs.library, folder / name)
    assert result.to_correct == []
    assert result.tally["supported"] >= 10
    assert result.tally["disputed"] >= 2


def test_a_report_at_any_station_has_nothing_to_correct(home):
    jobs = open_jobs(home)
    for station in jobs.library.reference.stations.values():
        job_id = jobs.store.add_job("Site")
        add_point(jobs, job_id, "Peg", checks=[(3706, station)])
        text = to_text(SitingReport(jobs, job_id).paper.blocks)
        assert [one.assertion for one in check_text(jobs.library, text).to_correct] == [], station.title


def test_word_gets_real_styles_captions_headers_and_page_numbers(made):
    data = (made[0] / "bori.docx").read_bytes()
    document, body = docx.Document(io.BytesIO(data)), part(data, "word/document.xml")
    styles = {paragraph.style.name for paragraph in document.paragraphs}
    assert {
        "Cover Title",
        "Heading 1",
        "Heading 2",
        "Caption",
        "List Bullet",
        "Bibliography",
        "Verdict Plain",
    } <= styles
    captions = [paragraph.text for paragraph in document.paragraphs if paragraph.style.name == "Caption"]
    for label in ("Table", "Figure"):
        numbers = [int(caption.split()[1].rstrip(".")) for caption in captions if caption.startswith(label)]
        assert numbers == list(range(1, body.count(f"SEQ {label} ") + 1))
    assert body.count("<w:tblHeader") == body.count("SEQ Table ") > 5
    assert len(document.inline_shapes) == body.count("SEQ Figure ") >= 4
    assert "<w:color" not in body
    section = document.sections[0]
    assert " NUMPAGES " in section.footer._element.xml
    assert "Logo of Example Geoservices Ltd" in section.first_page_header._element.xml


def test_libreoffice_lays_it_out(made, tmp_path):
    [pages] = libreoffice_pages([made[0] / "etche.docx"], tmp_path)
    assert "Example Geoservices Ltd 1 Sample Road" in pages[0]
    assert all(f"Page {number} of {len(pages)}" in page and len(page) > 250 for number, page in enumerate(pages[1:], 2))


def test_the_citation_style_is_the_one_chosen(home):
    jobs = open_jobs(home)
    jobs.workspace.settings.update("reports", {"style": "harvard"})
    assert "Available at:" in part(written(SitingReport(jobs, etche_job(jobs)), ".docx"), "word/document.xml")


@pytest.fixture
def awkward(home, qapp):
    jobs = open_jobs(home)
    Letterhead(jobs.workspace).firm = Firm(name=AWKWARD, address=AWKWARD)
    job_id = jobs.store.add_job(AWKWARD, notes=AWKWARD)
    add_point(jobs, job_id, AWKWARD, "-4.5, -7.25", elevation_m=-2, notes="\t@SUM(A1)")
    add_point(jobs, job_id, "Peg", "4.6, 7.3", datum="unknown")
    return SitingReport(jobs, job_id)


def test_users_text_stays_text_on_paper(awkward):
    paragraphs = [paragraph.text for paragraph in docx.Document(io.BytesIO(written(awkward, ".docx"))).paragraphs]
    assert AWKWARD[:-1] in paragraphs
    assert "=1+1 <b>&amp;</b>" in pdf_pages(written(awkward, ".pdf"))[0]


RELEASED_TABLES = {
    "table-01-candidate-points-in-order-of-preference.csv": (
        "Order|Point|Recommendation|Our aquifer resistivity|Hazards"
    ),
    "table-02-positions-of-the-candidate-points.csv": "Point|Position|Datum|Elevation (m)|GPS accuracy (m)",
    "table-03-our-layered-model-for-ves-1.csv": "Layer|Resistivity (Ω·m)|Thickness (m)|Depth to base (m)|Note",
    "table-04-distance-from-each-point-to-the-nearest-hazard-of-each-kind.csv": (
        "Hazard|Least distance|VES 1|VES 2|VES 3"
    ),
    "table-05-stations-in-bori-each-with-its-trusted-value.csv": (
        "Station|Resistivity (Ω·m)|Layer|Printed in|Problems in the source"
    ),
    "table-06-rows-swapped-the-figures-for-kenpoly-sec-school-field-and-bm.csv": "Side|Value|Printed in|Standing",
    "table-07-summary-disagrees-with-the-layers-the-figures-for-bmgs-bori.csv": "Side|Value|Printed in|Standing",
    "table-08-our-readings-for-ves-1-as-measured-with-the-schlumberger-arr.csv": (
        "Reading|AB/2 (m)|MN/2 (m)|Apparent resistivity (Ω·m)|Note"
    ),
}


@pytest.mark.parametrize("short", [False, True])
def test_the_zip_keeps_its_released_names_and_columns_in_either_form(home, short):
    jobs = open_jobs(shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1" / "home", home))
    data = SitingReport(jobs, jobs.store.find("Bori"), short=short).undrawn(".zip")
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    headers = {name: "|".join(next(csv.reader(io.StringIO(part(data, name).lstrip("\ufeff"))))) for name in names}
    assert headers == RELEASED_TABLES


def test_every_table_exports_with_its_warnings(made):
    data = made[2]["bori"].undrawn(".zip")
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    rows = [row for name in names for row in csv.reader(io.StringIO(part(data, name)))]
    assert {row[-1] for row in rows if "36.2 m" in row[1]} == {"Set aside"}


def test_an_empty_job_gives_a_report(home, qapp):
    jobs = open_jobs(home)
    report = SitingReport(jobs, jobs.store.add_job("Bori"))
    assert "No point is recommended yet" in pdf_pages(written(report, ".pdf"))[2]


def test_long_text_and_tables_run_over_pages_and_lose_nothing(home, qapp):
    jobs, words = open_jobs(home), [f"w{number}x" for number in range(2500)]
    job_id = jobs.store.add_job("Long")
    add_point(jobs, job_id, "First", notes=" ".join(words))
    for number in range(45):
        add_point(jobs, job_id, f"Peg {number}")
    pages = pdf_pages(written(SitingReport(jobs, job_id), ".pdf"))
    assert re.findall(r"w\d+x", " ".join(pages)) == words
    assert sum("Order Point Our reasons" in page for page in pages) == 2


def test_the_command_needs_no_display(home, tmp_path):
    jobs = open_jobs(home)
    jobs.store.edit(jobs.store.job(etche_job(jobs)).points[0].id, {"hazards.spill": None})
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-c", "from vescheck_desktop.cli.main import main; main()", "report", "etche"]
    done = subprocess.run(
        [*command, "-o", tmp_path / "r.PDF", "-o", tmp_path / "r.docx"],
        env=environment | {"QT_QPA_PLATFORM": "xcb"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "Some hazards have not been checked at Front yard.\n")
    assert "Front yard" in pdf_pages((tmp_path / "r.PDF").read_bytes())[2]
    assert docx.Document(str(tmp_path / "r.docx")).inline_shapes


def test_a_verdict_for_another_position_than_the_points_is_pointed_out(home, cli, tmp_path):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("Bori")
    add_point(jobs, job_id, "Near", "4.6773, 7.3621", checks=[(2000, "4.6772, 7.3621")])
    add_point(jobs, job_id, "Far", "9.05, 7.49", checks=[(2000, "4.6772, 7.3621")])
    assert cli("report", job_id).out.count("but the point's position is") == 1
    assert "another position than the point's own: Far." in cli("report", job_id, "-o", tmp_path / "a.csv").err


def test_a_report_on_basement_speaks_of_its_own_ground(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("School", place="Ado-Ekiti")
    readings = measured(LayerModel(resistivities_ohm_m=(300, 40, 2500), thicknesses_m=(1.5, 20)))
    jobs.store.add_points(job_id, [point_for(JobSounding(measured=readings, aquifer=AquiferChoice(2, 3)), "VES 1")])
    jobs.store.add_point(job_id, "VES 2", location=parse_location("Minna datum 31N 745120 843010"))
    report = SitingReport(jobs, job_id)
    text = " ".join(to_text(report.paper.blocks).split())
    assert all(
        words in text for words in ("overburden", "weathered", "fractured", "Ekiti State", "fluoride", "EPSG:1168")
    )
    assert not re.search(r"(?i)tidal|creek|\boil\b|brackish|salt|coast|hydrocarbon", text)
