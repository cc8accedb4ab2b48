"""What a bundle must do. To check something more, write a function that takes a `Bundle` and mark it `@check`."""

import csv
import json
import math
import os
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from frozen import Bundle, expect, expect_in
from layout import ARCHIVE, ROOT
from notices import UNTRACED
from vescheck.app.fitting import FITS_TO_REPAY_A_WORKER
from vescheck.app.workers import usable_cores
from vescheck_desktop.cli.commands import COMMANDS
from vescheck_desktop.pages.catalogue import PAGES

TARGET_MB, LIMIT_MB = 110, 135
_BORI = ("Figure 2(c)", "2950 Ω·m", "3706 Ω·m", "PDF page 7", "The layer tables are trusted")

Check = Callable[[Bundle], None]
CHECKS: list[Check] = []


def check(function: Check) -> Check:
    CHECKS.append(function)
    return function


def check_on_linux(function: Check) -> Check:
    return check(function) if sys.platform == "linux" else function


@check
def archive_is_small(_: Bundle) -> None:
    size_mb = ARCHIVE.stat().st_size / 1e6
    print(f"{ARCHIVE.name} is {size_mb:.1f} MB; the target is {TARGET_MB} MB.")
    expect(size_mb < LIMIT_MB, f"It must stay under {LIMIT_MB} MB.")


@check
def notices_are_shipped(bundle: Bundle) -> None:
    text = (bundle.folder / "THIRD-PARTY-NOTICES.md").read_text(encoding="utf-8")
    expect_in(text, "| Python |", "| PySide6_Essentials |", "| pypdfium2 |", "| libdlf |", "| pyproj |", "| Inter |")
    expect_in(text, "| matplotlib |", "| pillow |")
    expect((bundle.folder / "licences" / "PySide6_Essentials" / "LGPL-3.0.txt").is_file(), "The LGPL is missing.")
    expect(sys.platform != "linux" or UNTRACED not in text, text[text.find(UNTRACED) :])


@check
def parts_that_would_fail_silently_are_there(bundle: Bundle) -> None:
    keyring = {"win32": "Windows", "darwin": "macOS/api"}.get(sys.platform, "SecretService")
    for pattern in (
        "imageformats/*svg*",
        "networkinformation/*",
        "cacert.pem",
        "proj.db",
        "keyring-*/entry_points.txt",
        f"keyring/backends/{keyring}.pyc",
    ):
        expect(any(bundle.folder.rglob(pattern)), f"Nothing matches {pattern}.")


@check
def every_command_loads(bundle: Bundle) -> None:
    for name in COMMANDS:
        expect_in(bundle.run(name, "--help"), f"vescheck {name}")


@check
def command_line_gives_verdicts(bundle: Bundle) -> None:
    for value, station, verdict in (("2,950", "BMGS Bori Field", "normal"), ("5", "Court Road", "anomalous")):
        answer = bundle.json("check", value, "--station", station)
        expect(answer["verdict"] == verdict, answer["headline"])
    expect_in(bundle.run("check", "2.95 kΩm", "--station", "BMGS Bori Field"), "NORMAL", *_BORI)
    expect(bundle.json("check", "300", "--at", "32N 318200 517300")["verdict"], "A UTM position got no verdict.")
    expect_in(bundle.run("check", "5", "--station", "Curt Raod Bori Strt", status=1), "vescheck: ")


@check
def every_labelled_case_gets_its_answer(bundle: Bundle) -> None:
    for case in _cases("verdicts.csv"):
        answer = bundle.json("check", case["value_ohm_m"], f"--{case['place_kind']}", case["place"])
        expect(answer["verdict"] == case["verdict"], answer["headline"])
    for case in _cases("places.csv"):
        answer = bundle.json("check", case["value"], case["flag"], case["place"])
        found = {**answer["place"], **answer, **(answer["regional"] or {})}
        keys = ("state", "setting", "verdict", "basis", "standing")
        expect(all((found.get(key) or "") == case[key] for key in keys), answer["headline"])
    expect_in(bundle.run("check", "30", "--area", "Bonny"), "The sea or an estuary is")


@check
def minna_and_the_belts_are_converted(bundle: Bundle) -> None:
    """Both need PROJ's database. The expected degrees come from the EPSG parameters, worked without PROJ."""
    for header, cells, flag, expected in (
        ("Latitude,Longitude", "4.6,7.3", ("--datum", "minna"), "4.60067° N, 7.29927° E"),
        ("Easting,Northing", "545500,75300", ("--zone", "mid-belt"), "4.68094° N, 7.37197° E"),
    ):
        table = bundle.scratch / "positions.csv"
        table.write_text(f"{header},Resistivity,Thickness\n{cells},312,0.9\n,,186,\n", encoding="utf-8")
        expect_in(" ".join(bundle.run("read", table, *flag).split()), expected, "Minna to WGS 84 (2)", "EPSG:1168")


@check
def plain_words_are_understood(bundle: Bundle) -> None:
    answer = bundle.json("ask", "Is 2950 ohm-m normal at BMGS Bori Feild?")
    expect(answer["verdict"] == "normal", answer["headline"])


@check
def a_sounding_is_inverted(bundle: Bundle) -> None:
    (sounding,) = bundle.json("invert", _two_layer_sheet(bundle), "--layers", 2)["soundings"]
    top, bottom = sounding["layers"]
    found = (top["resistivity_ohm_m"], top["thickness_m"], bottom["resistivity_ohm_m"])
    expect(all(map(partial(math.isclose, rel_tol=0.05), found, (100, 5, 400))), f"It found {found}.")


@check
def a_folder_is_interpreted_on_several_cores(bundle: Bundle) -> None:
    """The work of a worker that fails is done without it, so only the log shows that."""
    expect(usable_cores() > 1, "This check needs a computer with two cores.")
    folder, stations = bundle.scratch / "survey", range(1, 2 * FITS_TO_REPAY_A_WORKER + 1)
    folder.mkdir()
    for station in stations:
        (folder / f"VES {station}.csv").write_bytes(_two_layer_sheet(bundle).read_bytes())
    waypoints = "".join(f'<wpt lat="7.64{n:02}" lon="5.251"><name>{n:03}</name></wpt>' for n in stations)
    (folder / "waypoints.gpx").write_text(f"<gpx>{waypoints}</gpx>", encoding="utf-8")
    bundle.run("job", "new", "Survey")
    added = bundle.json("job", "add", "Survey", folder)
    expect(len(added["positioned"]) == len(stations) and not added["not_interpreted"], f"It gave {added}.")
    log = bundle.home / "logs" / "vescheck.log"
    logged = log.read_text(encoding="utf-8") if log.exists() else ""
    expect("worker" not in logged, logged)


@check
def a_folder_of_papers_becomes_cited_verdicts(bundle: Bundle) -> None:
    shelve = (
        "import sys, pathlib; from tests.support.shelf import *; shelve(pathlib.Path(sys.argv[1]), "
        "map(clean_document, range(4)))"
    )
    subprocess.run([sys.executable, "-c", shelve, bundle.scratch / "shelf"], cwd=ROOT, check=True)
    states = [one["state"] for one in bundle.json("survey", "add", "shelf", "--by", "A check")["documents"]]
    expect(states == ["added"] * 4, f"The documents are {states}.")
    expect_in(bundle.run("check", "1500", "--area", "Omoku"), "NORMAL", "PDF page")
    expect(bundle.json("publish", "--include", "own", "--ndjson", "firm.ndjson")["documents"], "Nothing was written.")
    expect_in(bundle.run("publish", "--schema"), "vesReading")


@check_on_linux
def a_scan_is_read_with_the_systems_tesseract(bundle: Bundle) -> None:
    scan, path = ROOT / "tests" / "fixtures" / "documents" / "scanned.pdf", {"PATH": os.environ["PATH"]}
    expect(bundle.json("read", scan, variables=path)["models"], "The scan gave no stations.")
    expect_in(bundle.run("read", scan, status=1), "install the free program Tesseract")


@check
def drafts_are_checked(bundle: Bundle) -> None:
    draft = bundle.scratch / "draft.txt"
    draft.write_bytes("The aquifer at BMGS Bori Field has a resistivity of 3706 ohm-m – a “high” one.".encode("cp1252"))
    figures = [(figure["value"], figure["status"]) for figure in bundle.json("check-report", draft)["figures"]]
    expect(figures == [(3706, "wrong")], f"It found {figures}.")


@check
def workbooks_are_read(bundle: Bundle) -> None:
    for kind in ("xlsx", "xls", "ods"):
        stations = bundle.json("audit", ROOT / "tests" / "fixtures" / "sheets" / f"survey.{kind}")["stations"]
        expect(stations, f"The {kind} file gave no stations.")


@check
def reports_are_written_without_a_display_and_read_back(bundle: Bundle) -> None:
    make_job = "import sys, pathlib; from tests.support.jobs import *; bori_job(open_jobs(pathlib.Path(sys.argv[1])))"
    subprocess.run([sys.executable, "-c", make_job, bundle.home], cwd=ROOT, check=True)
    (job,) = bundle.json("job", "list")["jobs"]
    for name, picture in (("report.docx", b"word/media/"), ("report.pdf", b"/Subtype /Image")):
        bundle.run("report", job["id"], "--output", name)
        expect(picture in (bundle.scratch / name).read_bytes(), f"{name} has no picture.")
        values = [figure["value"] for figure in bundle.json("check-report", name)["figures"]]
        expect(2950 in values, f"Reading {name} back found only {values}.")
    bundle.run("check-report", "report.docx", "--job", job["id"], "--comments", "commented.docx")
    with zipfile.ZipFile(bundle.scratch / "commented.docx") as copy:
        expect("word/comments.xml" in copy.namelist(), "The copy has no comments.")


@check
def the_workbook_and_geojson_are_written(bundle: Bundle) -> None:
    job_id = bundle.json("job", "new", "Numbers", "--place", "Yenagoa")["id"]
    add_points = (
        "import sys, pathlib; from tests.support import jobs, whole_surveys; "
        "jobs.open_jobs(pathlib.Path(sys.argv[1])).store.add_points(sys.argv[2], [whole_surveys.delta_point(0)])"
    )
    subprocess.run([sys.executable, "-c", add_points, bundle.home, job_id], cwd=ROOT, check=True)
    expect_in(bundle.run("job", "accept", job_id, "--drill", "VES 1"), "Drill: VES 1.")
    bundle.run("report", job_id, "--output", "job.xlsx", "--output", "job.geojson")
    with zipfile.ZipFile(bundle.scratch / "job.xlsx") as book:
        expect_in(book.read("xl/workbook.xml").decode(), 'name="Points"', 'name="Layers"', 'name="Readings"')
        expect_in(book.read("xl/sharedStrings.xml").decode(), "VES 1", "Apparent resistivity (Ω·m)")
    (feature,) = json.loads((bundle.scratch / "job.geojson").read_bytes())["features"]
    expect(feature["properties"]["aquifer_resistivity_ohm_m"] > 0, f"It wrote {feature}.")


@check
def sections_and_maps_are_drawn_and_leave_no_cache(bundle: Bundle) -> None:
    make_job = (
        "import sys, pathlib; from tests.support import jobs, whole_surveys; "
        "whole_surveys.yenagoa_job(jobs.open_jobs(pathlib.Path(sys.argv[1])), points=6)"
    )
    subprocess.run([sys.executable, "-c", make_job, bundle.home], cwd=ROOT, check=True)
    users = bundle.scratch / "user"
    users.mkdir()
    variables = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LOCALAPPDATA"), str(users))
    bundle.run("report", "Yenagoa", "--output", "figures.docx", variables=variables)
    expect(not list(users.rglob("*matplotlib*")), "matplotlib wrote in the user's folders.")
    with zipfile.ZipFile(bundle.scratch / "figures.docx") as report:
        captions = ("Location of the site", "Geoelectric section", "Pseudosection", "Thickness of the aquifer")
        expect_in(report.read("word/document.xml").decode(), *captions)


@check
def sync_fetches_signs_and_applies(bundle: Bundle) -> None:
    expect_in(bundle.run("sync", "--yes", status=1), "vescheck: ")
    dataset = (ROOT / "snapshots" / "sources" / "dataset.ndjson").read_text(encoding="utf-8")
    changed = bundle.scratch / "dataset.ndjson"
    changed.write_text(dataset.replace('OhmM":701,', 'OhmM":710,'), encoding="utf-8")
    with _stand_in(changed) as variables:
        expect(bundle.json("sync", "--yes", variables=variables)["applied"], "Nothing was applied.")
    expect_in(bundle.run("check", "700", "--station", "Court Road"), "710 Ω·m")


@check_on_linux
def window_gives_verdicts(bundle: Bundle) -> None:
    for value, place, phrases in (
        ("2,950", "BMGS Bori Field", ("is normal at BMGS Bori Field", *_BORI)),
        ("5", "Court Road", ("is anomalous at Court Road",)),
        ("120", "Ibadan", ("Ibadan North East LGA", "inside 5 of the 8 surveys")),
    ):
        with bundle.window() as window:
            window.wait_for_page("Check")
            window.type(f"{value}\t{place}")
            window.press("Return")
            expect_in(window.copy(), *phrases)


@check_on_linux
def every_page_opens(bundle: Bundle) -> None:
    with bundle.window() as window:
        window.wait_for_page("Check")
        pages = list(enumerate(PAGES, 1))
        for number, name in [*pages[1:], pages[0]]:
            window.press(f"ctrl+{number}")
            window.wait_for_page(name)
            time.sleep(1)  # For its first paint, and whatever it starts in the background.


@check_on_linux
def the_manual_opens(bundle: Bundle) -> None:
    with bundle.window() as window:
        window.wait_for_page("Check")
        window.press("F1")
        window.wait_for_title("^VES Check manual$")


@check_on_linux
def window_opens_a_field_sheet(bundle: Bundle) -> None:
    with bundle.window(_two_layer_sheet(bundle)) as window:
        window.wait_for_page("Jobs")
        time.sleep(5)  # For its plots, and the inversion behind them.


@check
def a_real_window_shows(bundle: Bundle) -> None:
    """All that is asked of the window where it cannot be typed into."""
    with bundle.window() as window:
        window.wait_until_showing()
        time.sleep(3)  # For the library to open behind it.


def _cases(name: str) -> list[dict[str, str]]:
    with (ROOT / "tests" / "fixtures" / "cases" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _two_layer_sheet(bundle: Bundle) -> Path:
    """5 m of 100 Ω·m over 400 Ω·m, by the image series for an ideal Schlumberger array."""
    reflection, lines = (400 - 100) / (400 + 100), ["AB/2 (m),Apparent resistivity (ohm-m)"]
    for ab2_m in (1, 1.5, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200):
        images = sum(reflection**n / (1 + (2 * n * 5 / ab2_m) ** 2) ** 1.5 for n in range(1, 100))
        lines.append(f"{ab2_m},{100 * (1 + 2 * images):.1f}")
    sheet = bundle.scratch / "sheet.csv"
    sheet.write_text("\n".join(lines), encoding="utf-8")
    return sheet


@contextmanager
def _stand_in(dataset: Path) -> Iterator[dict[str, str]]:
    """The tests' stand-in for Sanity, on loopback, as the variables that point to it."""
    command = [sys.executable, "-m", "tests.standin", "--port=0", str(dataset)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            settings = [line.strip().partition("=") for line in islice(server.stdout or (), 2)]
            expect(settings, "The stand-in for Sanity did not start.")
            yield {name: value for name, _, value in settings}
        finally:
            server.terminate()
