import csv
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vescheck.earth.layers import thicknesses_of
from vescheck.errors import Cancelled, InputError
from vescheck.files.grid import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import MAX_WARNINGS, read_file, read_text
from vescheck.progress import Progress

SHEETS = Path(__file__).parents[1] / "fixtures" / "sheets"
SHEET = "Station: École 1\r\nAB/2 (m);ρa (Ωm)\r\n1,5;120,5\r\n3;240\r\n"
RESULT = """Schlumberger Array
Okoro 2
2
 Thick+Resis   lowlim   uplim   sigma
   1.500   0.0001  100000.0   1.000
 210.000   0.0001  100000.0   1.000
  60.250   0.0001  100000.0   1.000
   Raw Dist   Raw Res.  Smoothed dist Smoothed Res. variances
   4.000   130.000   4.000   125.000 1.000
   4.000   120.000   4.000   125.000 1.000
"""


def triples(sounding):
    return [[r.ab2_m, r.mn2_m, r.apparent_resistivity_ohm_m] for r in sounding.readings]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_usual_encoding_whatever_the_extension(tmp_path, encoding):
    path = tmp_path / "sheet.xls"
    path.write_bytes(SHEET.encode(encoding, errors="replace"))
    (sounding,) = read_file(path).soundings
    assert (sounding.name, triples(sounding)) == ("École 1", [[1.5, None, 120.5], [3, None, 240]])


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_workbooks_whatever_the_extension(tmp_path, kind):
    path = tmp_path / "book.csv"
    path.write_bytes((SHEETS / f"survey.{kind}").read_bytes())
    contents = read_file(path)
    assert [sounding.name for sounding in contents.soundings] == ["Market", "VES 2"]
    assert triples(contents.soundings[0]) == [[1, 0.25, 1.234], [2, 0.25, 348.8]]
    layer = contents.models[0].layers[0]
    assert layer.resistivity == 420.0
    assert layer.thickness == "1.20"
    assert "Sheet “Market”: there is no reading in row 5." in contents.warnings


def test_a_winresist_result_gives_its_model_and_raw_readings():
    contents = read_text(RESULT)
    assert triples(contents.soundings[0]) == [[4, None, 130], [4, None, 120]]
    (model,) = contents.models
    assert (model.name, thicknesses_of(model.layers)) == ("Okoro 2", (1.5, None))
    assert [layer.resistivity for layer in model.layers] == ["210.000", "60.250"]
    with pytest.raises(InputError, match="3 layers"):
        read_text(RESULT.replace("\n2\n", "\n3\n"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "paste"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x01", "neither text nor a spreadsheet"),
        (b"<html><table>", "No table"),
        (b"{\\rtf1 table}", "is a document"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "damaged"),
        (b"1,2\n" * (MAX_ROWS + 1), "limit of 200,000 rows"),
        (b"1," * (MAX_COLUMNS + 1), "limit of 500 columns"),
        (b"1 " * (MAX_COLUMNS + 1), "limit of 500 columns"),
    ],
    ids=range(10),
)
def test_what_is_not_a_table_is_refused(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_file(tmp_path / "file")


def test_too_much_text_is_refused():
    with pytest.raises(InputError, match="limit of 30 MB"):
        read_text("1" * (MAX_BYTES + 1))


def test_a_far_away_cell_is_refused_but_far_away_formatting_is_not(tmp_path):
    book = openpyxl.Workbook()
    for row in (["AB/2", "Rho"], [1, 10], [2, 20]):
        book.active.append(row)
    book.active["XFD1048576"].number_format = "0.00"
    book.save(tmp_path / "formatted.xlsx")
    assert len(read_file(tmp_path / "formatted.xlsx").soundings) == 1
    book.active["XFD1048576"] = 1
    book.save(tmp_path / "stray.xlsx")
    with pytest.raises(InputError, match="stray cell"):
        read_file(tmp_path / "stray.xlsx")


def test_repeated_cells_in_an_ods_file_are_counted(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            '<table:table><table:table-row table:number-rows-repeated="100000">'
            '<table:table-cell office:value="1" table:number-columns-repeated="400"/>'
            "</table:table-row></table:table>",
        )
    with pytest.raises(InputError, match="limit of 1,000,000 cells"):
        read_file(tmp_path / "big.ods")


def test_a_workbook_that_unzips_too_large_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for part in range(21):
            archive.writestr(f"{part}.xml", bytes(10_000_000))
    with pytest.raises(InputError, match="unzips"):
        read_file(tmp_path / "big.xlsx")


def test_warnings_past_the_limit_are_counted():
    warnings = read_text("AB/2,MN/2,Rho\n1,0.5,10\n" + "x,1,5\n" * (MAX_WARNINGS + 3)).warnings
    assert warnings[MAX_WARNINGS:] == ("3 more warnings not shown.",)


def test_reading_can_be_cancelled():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        read_text(SHEET, progress=progress)


WORDS = [
    "AB/2",
    "MN",
    "a",
    "K",
    "R",
    "V",
    "I",
    "Rho",
    "ρ1",
    "ρ2",
    "h1",
    "h",
    "z",
    "Layer",
    "Station",
    "Unit",
    "(m)",
]
VALUES = ["", "0", "1", "2", "3", "-1", "2.5", "1,250", "–", "VES 1", "x", '"', "0-2", "Lat: 4", "1, 2"]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(WORDS), min_size=2, max_size=6),
    st.lists(st.lists(st.sampled_from(VALUES), min_size=1, max_size=6), max_size=6),
    st.sampled_from(",\t "),
)
def test_a_jumble_is_read_or_refused_and_never_crashes(headings, rows, separator):
    with suppress(InputError):
        contents = read_text("\n".join(separator.join(row) for row in [headings, *rows]))
        assert contents.sheets or contents.models
        assert all(reading.ab2_m > 0 for sounding in contents.soundings for reading in sounding.readings)


ANSWERS = {
    "UgandaPIM.txt": {"array": "schlumberger"},
    "input_position_1.csv": {"columns": "mn2,ab2" + ",resistance" * 4, "length_unit": "cm"},
}


def test_outside_files_read_as_their_notes_expect(shared):
    folder = shared / "field-data" / "other"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8"))["files"].items():
        options = ReadOptions()
        for option, answer in ANSWERS.get(name, {}).items():
            with pytest.raises(NeedsAnswer) as asked:
                read_file(folder / name, options)
            assert asked.value.option == option
            options = options.answered(option, answer)
        contents = read_file(folder / name, options)
        for found, station in zip(contents.soundings or contents.models, expected["stations"], strict=True):
            assert found.name == station["name"]
            if expected["kind"] == "layer_model":
                assert list(thicknesses_of(found.layers)) == station["thickness_m"]
                assert [float(layer.resistivity) for layer in found.layers] == station["resistivity_ohm_m"]
                assert found.rms_percent == station["fit_error_percent"]
                continue
            rows, tolerance = triples(found), expected.get("relative_tolerance", 1e-9)
            assert (found.array, len(rows)) == (expected["array"], station["readings"])
            for row, written in ((rows[0], station["first"]), (rows[-1], station["last"])):
                assert row == [*written[:2], pytest.approx(written[2], rel=tolerance)]


def test_outside_files_have_their_known_slips_shown(shared):
    folder = shared / "field-data" / "other"
    myanmar = read_file(folder / "Mawlamyine_data_locations_1.csv").warnings
    assert [warning.partition(":")[0] for warning in myanmar] == ["Row 4", "Row 14"]
    slip, low = read_file(folder / "SEV_01_141025_CAMPO.csv").warnings
    assert slip.startswith("Row 8: R is written") and "too low" in low


def test_winresist_files_agree_with_each_other(shared):
    folder = shared / "field-data" / "basiri"
    published = {model.name: model for model in read_file(folder / "published-models.csv").models}
    assert len(published) == 15
    for name, model in published.items():
        lines = (folder / f"VES {name}.DAT").read_text("ascii").splitlines()[1:]
        written = [[float(line.split()[0]), None, float(line.split()[1])] for line in lines if line.strip()]
        assert triples(read_file(folder / f"VES {name}.DAT").soundings[0]) == written
        if (result := folder / f"VES {name}.RST").exists():
            assert thicknesses_of(read_file(result).models[0].layers) == thicknesses_of(model.layers)


def test_the_reference_layer_table_keeps_every_printed_figure(shared):
    path = shared / "reference" / "layers.csv"
    found = [
        [
            model.name,
            *(cell or "" for cell in layer),
        ]
        for model in read_file(path).models
        for layer in model.layers
    ]
    assert found == [[row[1], *row[3:]] for row in csv.reader(path.read_text("utf-8").splitlines()[1:])]
