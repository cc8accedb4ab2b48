"""From a folder of 15 real sheets and a list of made-up positions to a ranked job and its report."""

import shutil

import docx
import pytest

from tests.support.user import User
from tests.support.whole_surveys import basiri_sheets, grid_position
from vescheck.files.pdf.pdfium import Pdf

NAMES = [f"VES {station}" for station in range(1, 30, 2)]
CHAPTERS = ("Summary", "Location", "Geology", "Method", "Results", "Hazards", "Conclusions", "Limits", "References")


@pytest.fixture
def folder(shared, tmp_path):
    folder = tmp_path / "Basiri quarters"
    folder.mkdir()
    for path in basiri_sheets(shared):
        shutil.copy(path, folder)
    return folder


@pytest.fixture
def positions(tmp_path):
    """The crew's list, which numbers its stations and has them in no order."""
    rows = [",".join(map(str, [name.split()[1], *grid_position(index)])) for index, name in enumerate(NAMES)]
    path = tmp_path / "GPS.csv"
    path.write_text("\n".join(["Station,Latitude,Longitude,Elevation (m)", *sorted(rows, reverse=True)]), "utf-8")
    return path


class CountingUser(User):
    """A click, a drop, and a name typed with its Enter are one action each."""

    actions = 0

    def do(self, action, *arguments, **options):
        self.actions += 1
        action(*arguments, **options)


def assert_is_a_full_report(path, first):
    report = docx.Document(str(path))
    text = "\n".join(paragraph.text for paragraph in report.paragraphs).replace("\xa0", " ")
    headings = " ".join(paragraph.text for paragraph in report.paragraphs if paragraph.style.name.startswith("Heading"))
    assert [chapter for chapter in CHAPTERS if chapter.lower() not in headings.lower()] == []
    assert f"drilling at {first}" in text and "weathered" in text and "creek" not in text
    assert len(report.inline_shapes) > len(NAMES)


def test_in_the_window(qtbot, folder, positions, tmp_path):
    user = CountingUser(qtbot)
    user.do(user.drop, folder)
    user.do(user.drop, positions)
    user.sees("What is in italics is only suggested")
    assert user.column("Point") == NAMES and "–" not in user.column("Misfit")
    user.do(user.press, "Accept all suggestions")
    assert user.column("Rank") == [str(rank) for rank in range(1, 16)]
    first, second, *_ = user.column("Point")
    for name, decision in ((first, "Drill"), (second, "Reserve")):
        user.do(user.select_row, name)
        user.do(user.press, decision)
    user.do(user.open_tab, "Details")
    user.do(user.type, "Client", "Example Water Trust", enter=True)
    for button, name in (("Word report…", "report.docx"), ("PDF…", "report.pdf")):
        user.do(user.press, button)
        user.do(user.give_file, tmp_path / name)
        user.sees(f"Wrote {name}.")
    assert user.actions <= 15
    job = user.page.open.job
    assert job.site == "Basiri quarters" and not job.unranked and all(point.position for point in job.points)
    assert_is_a_full_report(tmp_path / "report.docx", first)
    assert "Trust" in {word.text for word in Pdf.open(tmp_path / "report.pdf").page(1).words}


def test_on_the_command_line(cli, folder, positions, tmp_path):
    assert cli("job", "new", "Basiri quarters").status == 0
    assert cli("job", "add", "Basiri", positions, *sorted(folder.iterdir())).status == 0
    points = cli("job", "show", "Basiri", "--json").json()["points"]
    assert [point["name"] for point in points] == NAMES
    assert [(point["latitude"], point["longitude"]) for point in points] == [grid_position(at)[:2] for at in range(15)]
    assert all(layer["lithology"] for point in points for layer in point["layers"])
    with_aquifers = [point for point in points if point["aquifer"]]
    assert len(with_aquifers) >= 12 and all(point["verdict"] for point in with_aquifers)
    first = min(points, key=lambda point: point["rank"])["name"]
    assert cli("job", "accept", "Basiri", "--drill", first).status == 0
    assert cli("report", "Basiri", "-o", tmp_path / "report.docx").status == 0
    assert_is_a_full_report(tmp_path / "report.docx", first)
