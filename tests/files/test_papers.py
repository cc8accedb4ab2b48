"""The stations of papers and reports."""

import io
import json
import random

import pytest
from reportlab import platypus

from tests.support import shelf, typeset
from tests.support.needs import program
from tests.support.shelf import SPECIMENS, differences
from vescheck.errors import InputError
from vescheck.files.pdf.pdfium import Pdf
from vescheck.files.pdf.read import boxed_table
from vescheck.files.read_stations import extract_of, read_any
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.pasted import pasted_text
from vescheck.files.sheets.read import read_text
from vescheck.progress import Progress
from vescheck.spots import Box

EXPECTED = json.loads((SPECIMENS / "expected.json").read_text())
NO_ANSWERS = ReadOptions()
SURVEY = shelf.stations(1)
PLAIN = [
    ([312.4, 48.2, 186.5, 2410.7], [0.9, 4.6, 14.2, None]),
    ([254.0, 72.9, 1875.3], [1.2, 11.8, None]),
    ([140.6, 520.1, 95.3, 3320.8], [0.7, 2.9, 17.5, None]),
]


def read(data, options=NO_ANSWERS):
    return extract_of(data, "a document", Progress()).contents(options, Progress())


def specimen(name, options=NO_ANSWERS):
    return read_any(SPECIMENS / name, options)


def layers(contents):
    return [
        (model.name, [one.resistivity for one in model.layers], [one.thickness for one in model.layers[:-1]])
        for model in contents.models
    ]


def as_printed(survey):
    return [(name, resistivities, thicknesses) for name, _, resistivities, thicknesses in survey]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_specimen_paper_gives_its_stations_and_its_source(name):
    expected = EXPECTED[name]
    if expected.get("scan"):
        program("tesseract")
    contents = specimen(name)
    front = contents.front
    assert (front.title, front.doi, front.year) == (expected["title"], expected["doi"], expected["year"])
    assert (front.authors, front.kind, contents.warnings) == (("Author, A.", "Writer, B."), "paper", ())
    assert [model.name for model in contents.models] == [station["name"] for station in expected["stations"]]
    for model, station in zip(contents.models, expected["stations"], strict=True):
        assert differences(model, station | {"page": station["pages"][0]}) == ([], [])
        assert model.machine_read == bool(expected.get("scan"))


@pytest.mark.parametrize("name", sorted(path.name for path in SPECIMENS.glob("[A-EGH]-*")))
def test_one_survey_reads_alike_in_every_shape(name):
    contents = specimen(name)
    assert [model.name.removeprefix("VES ") for model in contents.models] == ["1", "2", "3"]
    assert [model.curve_label for model in contents.models] == ["HA", "H", "KH"]
    for model, (resistivities, thicknesses) in zip(contents.models, PLAIN, strict=True):
        assert differences(model, {"resistivity_ohm_m": resistivities, "thickness_m": thicknesses}) == ([], [])
    assert not contents.warnings


@pytest.mark.parametrize("name", sorted(path.name for path in SPECIMENS.glob("F-*")))
def test_a_station_may_be_known_only_by_its_aquifer(name):
    first, _, last = specimen(name).models
    assert (first.name, first.layers, first.aquifer) == ("VES 1", (), ("186.5", "14.2", "5.5", "top"))
    assert (last.aquifer.resistivity, tuple(last.location.position)) == ("95.3", (7.6241, 5.2208))


def test_a_second_table_gives_positions_and_a_remark_the_aquifer():
    assert tuple(specimen("coords-second-table.txt").models[2].location.position) == (7.6241, 5.2208)
    [model] = specimen("easting-remark.txt", ReadOptions().answered("zone", "31n-wgs84")).models
    assert (model.aquifer_layer, model.lithologies[0].name, round(model.location.latitude, 2)) == (2, "Topsoil", 7.62)


@pytest.mark.parametrize("name", ["over-pages.pdf", "two-columns.pdf", "C-lines-in-cell.pdf", "F-aquifer-only.pdf"])
def test_every_figure_knows_the_box_that_prints_it(name):
    pages = Pdf.open(SPECIMENS / name).pages()
    for model in specimen(name).models:
        figures = {f"layer {at} resistivity": layer.resistivity for at, layer in enumerate(model.layers, 1)}
        figures |= {"aquifer resistivity": model.aquifer_row.resistivity} if model.aquifer_row else {}
        figures |= {"latitude": model.location.typed.split(",")[0]} if model.location else {}
        for fact, text in figures.items():
            page, box = model.printed[fact].spot
            assert [word.text for word in pages[page - 1].words if box.holds_middle_of(word.box)] == [text]


@pytest.mark.parametrize("seed", range(24))
def test_a_table_reads_alike_however_it_is_set(seed):
    rng = random.Random(seed)
    survey = shelf.stations(seed, rng.choice([2, 5, 16]))
    rows, merged = shelf.long_rows(survey), rng.random() < 0.5
    if rng.random() < 0.4:
        rows = [[row[0], *row[2:]] for row in rows]
    style = [("ALIGN", (0, 0), (-1, -1), rng.choice(["LEFT", "CENTER", "RIGHT"])), ("FONTSIZE", (0, 0), (-1, -1), 7)]
    style += [("VALIGN", (0, 0), (-1, -1), rng.choice(["TOP", "MIDDLE"]))]
    style += [("SPAN", (0, top), (0, top + 3)) for top in range(1, len(rows), 4) if merged]
    table = platypus.Table(rows, style=style, repeatRows=rng.choice([0, 1]))
    story = [*typeset.filler(rng.randrange(15)), typeset.text("Table 1: Layers"), table, *typeset.filler(2)]
    contents = read(typeset.turned(typeset.typeset(story, running="Made-up Journal"), rng.choice([0, 0, 90])))
    assert (layers(contents), contents.warnings) == (as_printed(survey), ())
    assert {model.aquifer_layer for model in contents.models} == {3}


@pytest.mark.parametrize("make", [shelf.report, lambda *tables: shelf.paper(1, *tables)])
def test_other_tables_are_passed_over(make):
    wells = [["Well", "Latitude", "Longitude", "pH"], ["1", "5.31", "6.61", "6.1"], ["2", "5.32", "6.62", "5.8"]]
    readings = [["AB/2 (m)", "Resistivity (ohm-m)"], *([str(2**at), str(100 + at)] for at in range(8))]
    rocks = [["Rock", "Resistivity (ohm-m)", "Depth (m)"], ["Clay", "1-100", "0-5"], ["Sand", "60-1000", "5-40"]]
    summed = [*shelf.long_rows(SURVEY), ["Mean", "", "512.0", "11.1", "20.0", ""]]
    contents = read(make(wells, readings, rocks, summed))
    assert (layers(contents), contents.sheets) == (as_printed(SURVEY), ())
    assert not any(model.location for model in contents.models)


def test_a_table_for_each_station_takes_its_name_and_position_from_above():
    parts = []
    for name, (latitude, longitude), *_ in SURVEY:
        rows = [row[1:] for row in shelf.long_rows([one for one in SURVEY if one[0] == name])]
        parts += [f"4.1 {name}", f"Latitude: {latitude}; Longitude: {longitude}", rows]
    contents = read(shelf.report(*parts))
    assert layers(contents) == as_printed(SURVEY)
    assert [model.location.typed for model in contents.models] == [", ".join(one[1]) for one in SURVEY]


def test_a_table_of_aquifers_names_the_layer_or_is_warned_of():
    rows = shelf.aquifer_rows(SURVEY)
    rows[2][3], rows[3][3:] = "777.7", ["888.8", "3.3"]
    contents = read(shelf.report(shelf.long_rows(SURVEY, "abcd"), rows))
    assert [model.aquifer_layer for model in contents.models] == [3, 3, None]
    assert contents.warnings == ("The aquifer of “VES 3” is given as 888.8 Ω·m, which is none of its layers.",)


@pytest.mark.parametrize(
    ("remarks", "layer"),
    [
        (["Topsoil", "Aquitard", "Aquiferous sand", "Clay"], 3),
        (["Topsoil", "Non-aquifer", "Sand", "Clay"], None),
        (["Topsoil", "Minor aquifer", "Main aquifer", "Clay"], 3),
        (["Topsoil", "Aquifer", "Aquifer", "Clay"], None),
        (["", "Good aquifer", "", ""], None),
        (["Aquifer"] * 4, None),
    ],
)
def test_a_layer_is_the_aquifer_only_where_its_row_says_so(remarks, layer):
    assert read(shelf.report(shelf.long_rows(SURVEY[:1], remarks))).models[0].aquifer_layer == layer


def test_one_resistivity_for_each_station_is_asked_about_and_never_read_as_layers():
    text = "No\tResistivity\tThickness\tDepth\n1\t186\t14\t25\n2\t72\t11\t13\n3\t95\t17\t21\n4\t60\t9\t12\n"
    with pytest.raises(NeedsAnswer, match="a station with one resistivity"):
        read_text(text)
    answer = ReadOptions().answered("columns", "station,aquifer_resistivity,aquifer_thickness,aquifer_base")
    assert read_text(text, answer).models[3].aquifer == ("60", "9", "12", "base")
    assert read_text(f"Table 4: Aquifer parameters\n{text}").models[0].aquifer == ("186", "14", "25", None)


def test_a_table_that_cannot_be_read_is_named_and_holds_up_no_other():
    spoilt = shelf.long_rows(shelf.stations(2))
    spoilt[2][2] = "4B.2"
    contents = read(shelf.report(spoilt, shelf.long_rows(SURVEY)))
    assert layers(contents) == as_printed(SURVEY)
    assert contents.warnings[0].startswith("Table 1, row 3: “4B.2” under")


@pytest.mark.parametrize(
    ("sentence", "span"),
    [
        ("The aquifer resistivity ranges from 120.5 to 3,400 ohm-m.", ("120.5", "3400")),
        ("Topsoil has 20-90 ohm-m, and the aquifer lies between 300 and 900 ohm-m.", ("300", "900")),
        ("The aquifer is under a topsoil of 20 to 90 ohm-m.", None),
        ("The aquifer is 20 to 90 m thick.", None),
    ],
)
def test_a_range_is_proposed_from_the_abstract_with_its_sentence(sentence, span):
    stated = read(shelf.paper(1, abstract=f"We made soundings. {sentence} That is all.")).front.range
    assert (stated and (stated.low, stated.high, stated.sentence, stated.page)) == (span and (*span, sentence, 1))


def test_a_reports_cover_gives_its_title_its_firm_and_its_kind():
    front = specimen("cover-title.pdf").front
    assert (front.title, front.authors) == ("BOREHOLE SITING REPORT: Akure school", ("Delta Water",))
    assert (front.year, front.kind) == (2024, "own")


def test_a_scan_without_tesseract_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("vescheck.files.pdf.ocr._WINDOWS_FOLDERS", ())
    with pytest.raises(InputError, match=r"is a scan.*install the free program Tesseract"):
        specimen("scanned.pdf")


def test_a_table_in_a_picture_is_missed_aloud_and_can_be_boxed():
    program("tesseract")
    rows = [
        ["N", "Res (ohm-m)", "h", "d"],
        ["1", "312.4", "0.9", "0.9"],
        ["2", "48.2", "4.6", "5.5"],
        ["3", "2410", "", ""],
    ]
    image = Pdf(typeset.typeset([typeset.table(rows, [60] * 4)]), "").render(1, 3)
    picture = platypus.Image(io.BytesIO(image.png()), 420, 594)
    data = typeset.typeset([*typeset.filler(2), typeset.text("Table 1: Layers at VES 1"), picture])
    assert read(data).warnings == ("Table 1 (page 1) was not read: it may be a picture.",)
    grid = boxed_table(Pdf(data, "a.pdf"), 1, Box(190, 160, 410, 260), Progress())
    assert grid.machine_read
    assert [row[1] for row in grid.rows[1:]] == ["312.4", "48.2", "2410"]


def test_a_paste_keeps_the_merged_cells_and_the_lines_of_its_html():
    html = """<html><body><p>Table 2: Layers</p><table>
    <tr><td rowspan=2><p>VES
    No</p></td><td colspan=2>Layer parameters</td></tr><tr><td>Resistivity (Ωm)</td><td>Thickness (m)</td></tr>
    <tr><td>VES 1</td><td><p>312.4</p><p>48.2</p><p>186.5</p></td><td>0.9<br>4.6</td></tr></table>"""
    contents = read_text(pasted_text(html, "scrambled"))
    assert (layers(contents), contents.models[0].table) == (
        [("VES 1", ["312.4", "48.2", "186.5"], ["0.9", "4.6"])],
        "Table 2",
    )
    assert pasted_text("<p>No table</p>", "plain") == "plain"


LAYOUTS = SPECIMENS.with_name("layouts")


@pytest.mark.parametrize("name", sorted(path.name for path in LAYOUTS.glob("*-*")))
def test_layouts_from_other_programs(name):
    expected = json.loads((LAYOUTS / "expected.json").read_bytes())[name]
    models = read_any(LAYOUTS / name, NO_ANSWERS).models
    assert [differences(*pair) for pair in zip(models, expected["stations"], strict=True)] == [([], [])] * len(models)
    assert all(
        model.name.startswith(station["name"]) for model, station in zip(models, expected["stations"], strict=True)
    )
