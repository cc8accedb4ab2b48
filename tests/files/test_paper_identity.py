import pytest

from tests.support.typeset import filler, front_page, heading, new_page, scanned, text, typeset
from vescheck.files.papers.identity import identify
from vescheck.files.papers.search import Match, Paper
from vescheck.files.pdf.pdfium import Pdf

TITLE = (
    "Assessment of Aquifer Resistivity, Depth, and Thickness using Vertical Electrical Sounding (VES) "
    "in Parts of Bori Metropolis for Groundwater Exploration"
)
AUTHORS = ("Menegbo, B.G.", "Davies, O.A.")
DOI = "https://doi.org/10.30574/wjarr.2024.24.2.3293"
PAPER = Paper(TITLE, AUTHORS, 2024, DOI)
CITATION = f"Menegbo, B.G. (2024). {TITLE}. {DOI}"
NEIGHBOUR = TITLE.replace("Bori", "Onne")


def identity(data):
    return identify(Pdf(data, "a.pdf"), PAPER)


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize(
    "front",
    [
        lambda: front_page(TITLE, AUTHORS, DOI),
        lambda: front_page(TITLE.upper(), ["Barisua Menegbo"]),
        lambda: front_page(TITLE.replace("Parts", "Part"), AUTHORS, DOI),
        lambda: [text("Downloaded from a repository"), new_page(), *front_page(TITLE, AUTHORS)],
    ],
)
def test_the_paper_is_recognised(front, columns):
    assert identity(typeset([*front(), *filler(9)], columns=columns)).match is Match.YES


@pytest.mark.parametrize(
    ("story", "reason"),
    [
        (lambda: [*front_page("Clays", AUTHORS), heading("References"), text(CITATION)], "mentions"),
        (lambda: [*front_page("Clays", AUTHORS), *filler(), text(CITATION)], "mentions"),
        (lambda: [*front_page(NEIGHBOUR, AUTHORS), heading("References"), text(CITATION)], "mentions"),
        (lambda: [*front_page(NEIGHBOUR, AUTHORS), text(f"As found before ({DOI}).")], "mentions"),
        (lambda: front_page(NEIGHBOUR, AUTHORS, DOI + "1"), "does not head"),
        (lambda: front_page(f"Comment on {TITLE}", AUTHORS, DOI), "mentions"),
        (lambda: front_page(TITLE, ["Other, A."]), "neither its DOI nor Menegbo"),
    ],
)
def test_another_paper_is_refused_with_the_reason(story, reason):
    result = identity(typeset(story()))
    assert result.match is Match.NO
    assert reason in result.reason


def test_a_scan_cannot_be_told():
    assert identity(scanned(typeset(front_page(TITLE, AUTHORS, DOI)))).match is Match.CANNOT_TELL


def test_a_later_scan_does_not_excuse_another_title():
    data = typeset([*front_page("Clays", AUTHORS), *filler(6), new_page(), *filler()])
    assert identity(scanned(data, [2])).match is Match.NO
