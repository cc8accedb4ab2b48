"""The same table, saved in every way, is the same grid and the same sounding."""

import docx
import openpyxl
import pytest

from tests.support import typeset
from tests.support.sheets import sheet
from vescheck.files.pdf.pdfium import Pdf
from vescheck.files.read_document import read_document
from vescheck.files.sheets.read import read_file, read_grids, read_text
from vescheck.files.workbook import read_workbook

ROWS = [line.split(",") for line in sheet().splitlines()[:9]]
CAPTION = "Table 2: Field readings"
[SOUNDING] = read_text("\n".join(map(",".join, ROWS))).soundings


def as_markdown(path):
    lines = ["| " + " | ".join(row) + " |" for row in (ROWS[0], ["---"] * 3, *ROWS[1:])]
    path.write_text(f"{CAPTION}\n\n" + "\n".join(lines), "utf-8")


def as_web_page(path):
    rows = "".join("<tr>" + "".join(f"<td><b>{cell}</b></td>" for cell in row) + "</tr>" for row in ROWS)
    path.write_text(f"<html><script>1, 2</script><table><caption>{CAPTION}</caption>{rows}</table></html>", "utf-8")


def as_word(path):
    document = docx.Document()
    document.add_paragraph(CAPTION)
    table = document.add_table(len(ROWS), 3)
    for cell, text in zip(table._cells, (text for row in ROWS for text in row), strict=True):
        cell.text = text
    document.save(path)


def as_pdf(path):
    path.write_bytes(
        typeset.typeset([*typeset.filler(), typeset.new_page(), typeset.text(CAPTION), typeset.table(ROWS)])
    )


@pytest.mark.parametrize(
    ("name", "write"), [("a.md", as_markdown), ("a.html", as_web_page), ("a.docx", as_word), ("a.pdf", as_pdf)]
)
def test_a_documents_table_knows_its_file_and_caption_and_reads_as_a_sheet(tmp_path, name, write):
    write(tmp_path / name)
    [grid] = read_document(tmp_path / name).grids
    cell = grid.cell(2, 2)
    assert (cell.text, cell.file, cell.caption) == (ROWS[2][2], name, CAPTION)
    assert read_grids([grid]).soundings[0].readings == SOUNDING.readings


def test_a_cell_of_a_pdf_knows_its_page_and_box(tmp_path):
    as_pdf(tmp_path / "a.pdf")
    cell = read_document(tmp_path / "a.pdf").grids[0].cell(2, 2)
    words = Pdf.open(tmp_path / "a.pdf").page(cell.page).words
    assert (cell.page, [word.text for word in words if word.box.overlaps(cell.spot.box)]) == (2, [ROWS[2][2]])


def test_a_cell_of_a_workbook_knows_its_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "North"
    for row in ROWS:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    [grid] = read_workbook((tmp_path / "a.xlsx").read_bytes(), "a.xlsx", [])
    assert grid.cell(2, 2)[:3] == (ROWS[2][2], "a.xlsx", "North")


def test_a_web_page_saved_under_a_spreadsheets_name_is_read(tmp_path):
    as_web_page(tmp_path / "export.xls")
    assert read_file(tmp_path / "export.xls").soundings[0].readings == SOUNDING.readings
