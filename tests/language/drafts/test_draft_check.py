from itertools import permutations
from pathlib import Path

import docx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.drafts import assert_as_marked, unmarked
from vescheck.app.drafts import check_text
from vescheck.errors import Cancelled
from vescheck.files.document import Document
from vescheck.files.read_document import read_text
from vescheck.language.drafts.check import check_draft
from vescheck.progress import Progress
from vescheck.reports.drafts import draft_blocks, draft_json, figure_blocks, summary
from vescheck.reports.text import to_text

DRAFTS = Path(__file__).parents[2] / "fixtures" / "drafts"
SENTENCES = [
    line
    for path in sorted(DRAFTS.glob("*.txt"), key=lambda path: path.stem != "sentences")
    for line in path.read_text(encoding="utf-8").splitlines()[1:]
]


@pytest.mark.parametrize("marked", SENTENCES, ids=lambda marked: marked[:60])
def test_sentences(library, marked):
    assert_as_marked(library, marked.replace("\\n", "\n"))


@pytest.mark.parametrize("path", sorted(DRAFTS.glob("*.md")), ids=lambda path: path.stem)
def test_whole_drafts(library, path):
    assert_as_marked(library, path.read_text(encoding="utf-8"))


def only(library, text):
    (checked,) = check_text(library, text).figures
    return checked


def every_cell(library):
    return [
        (station, layer.number, cell)
        for station in library.reference.stations.values()
        for layer in station.layers
        for cell in layer.figures
    ]


def test_every_cell_passes_for_its_own_layer_and_fails_when_changed(library):
    for station, number, cell in every_cell(library):
        unit = cell.shown.split()[1]
        opening = f"At {station.title}, layer {number} has a {cell.quantity} of"
        doubted = any(cell in found.figures(station, "disputed") for found in library.findings())
        assert only(library, f"{opening} {cell.shown}.").status == ("disputed" if doubted else "supported")
        assert only(library, f"{opening} {cell.value * 1.37 + 0.011:.3f} {unit}.").status == "wrong"


def test_no_station_is_supported_by_the_aquifer_of_another(library):
    for station, other in permutations(library.reference.stations.values(), 2):
        checked = only(library, f"The aquifer at {station.title} has {other.aquifer.resistivity.shown}.")
        assert checked.status in ("wrong", "unverified"), (station.title, other.title)


def test_the_command_gives_each_figure_in_order_with_the_right_value(cli, tmp_path):
    path = tmp_path / "draft.docx"
    document = docx.Document()
    document.add_paragraph(unmarked(SENTENCES[0]))
    document.save(path)
    figures = cli("check-report", path, "--json").json()["figures"]
    assert [(figure["value"], figure["status"], figure["expected"]) for figure in figures] == [
        (3706, "wrong", 2950),
        (3706, "wrong", 3488),
        (37.25, "disputed", None),
        ("A", "wrong", "KHA"),
        (1658, "supported", None),
    ]
    assert figures[0]["source"] == "Menegbo et al., 2024, Figure 2(c), layer 5"
    assert not figures[2]["warned"]
    assert cli("check-report", path).out.startswith("4 FIGURES TO CORRECT")


def test_the_command_refuses_a_file_that_it_cannot_read(cli, tmp_path):
    path = tmp_path / "draft.pdf"
    path.write_bytes(b"not a PDF")
    result = cli("check-report", path)
    assert (result.status, result.out, len(result.err.splitlines())) == (1, "", 1)


def test_what_could_not_be_read_is_always_said(library):
    draft = Document(read_text("Kor Road has 1658 Ω·m.").blocks, ("Page 2 is a picture.",))
    result = check_draft(draft, library.engine, library.mentions, library.today())
    assert "Page 2 is a picture." in to_text(draft_blocks(result))
    assert draft_json(result)["notes"] == ["Page 2 is a picture."]
    assert summary(result).tone == "doubt"


def test_a_check_reports_progress_and_can_be_cancelled(library):
    progress = Progress(lambda _, fraction: fraction and fraction > 0.5 and progress.cancel())
    with pytest.raises(Cancelled):
        check_text(library, "Kor Road has 1658 Ω·m.\n\n" * 200, progress)


_PIECES = (
    *("Kor Road", "Choba", "Kenpoly", "Bori", "our", "VES 2", "layer 0", "layer 9", "layers 1 and 2", "aquifer", "not"),
    *(
        "1658",
        "0",
        "1,2",
        "1 658",
        "٣",
        "9" * 30,
        "1e6",
        "two",
        "hundred",
        "point",
        "Ω·m",
        "kΩm",
        "m",
        "ft",
        "A",
        "KH",
        "type",
    ),
    *("thick", "depth", "top", "resistivity", "ρ1", "and", "to", "at", "against", "the former", "Table 1", "İ", "ſix"),
    *("(", ")", ",", ".", ":", "-", "|", "|", "\t", "\n", "\n\n", "#", "§", "Layer", "Station"),
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=40), st.sampled_from([" ", ""]))
@example(pieces=["Kor Road", "9" * 30], joiner=" ")
@example(pieces=["(" * 590, "1 m", ")" * 590], joiner="")
def test_any_text_is_checked_and_shown(library, pieces, joiner):
    result = check_text(library, "Document\n\n" + joiner.join(pieces))
    assert len(draft_json(result)["figures"]) == len(result.figures)
    assert all(map(figure_blocks, result.figures))
