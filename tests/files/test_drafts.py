import io
import subprocess
import zipfile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import typeset as pdf
from tests.support.needs import program
from vescheck.errors import Cancelled, InputError
from vescheck.files.document import MAX_CHARACTERS, Heading, Paragraph
from vescheck.files.grid import Grid
from vescheck.files.read_document import read_document, read_text
from vescheck.progress import Progress

ROWS = (
    ("Station", "Aquifer resistivity as published (ohm-m)", "Depth to base (m)", "Remark"),
    ("Kenpoly convocation arena, beside the main gate", "3,488", "50.2", "Sand"),
    ("Kor Road", "1,658", "", "The thickest of the aquifers found in the whole of the town"),
    ("BMGS", "2,950", "66.5", "Disputed"),
)
SENTENCES = [f"Point {at} reads {1000 + at} ohm-m. {pdf.FILLER} {pdf.FILLER}" for at in range(36)]


@pytest.fixture
def read(tmp_path):
    def read(data, name="draft.pdf"):
        (tmp_path / name).write_bytes(data)
        return read_document(tmp_path / name)

    return read


def contents(draft):
    return [block.rows if isinstance(block, Grid) else block.text for block in draft.blocks]


def word(body, footnotes=""):
    spaces = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc"'
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {spaces}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/footnotes.xml", f"<w:footnotes {spaces}>{footnotes}</w:footnotes>")
    return data.getvalue()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def report():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Siting report for Bori"
    document.add_heading("Findings")
    for sentence in SENTENCES[:18]:
        document.add_paragraph(sentence)
    grid = document.add_table(len(ROWS), 4, "Table Grid")
    for row, texts in zip(grid.rows, ROWS, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.add_heading("Advice")
    return document


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def test_word_is_read_in_order_with_locations(read):
    blocks = read(saved(report()), "a.docx").blocks
    assert blocks[:2] == (Heading("Findings", "paragraph 1"), Paragraph(SENTENCES[0], "paragraph 2"))
    assert blocks[-2:] == (Grid(ROWS, "a.docx", location="1st table"), Heading("Advice", "paragraph 20"))


def test_a_merged_cell_stands_in_each_place(read):
    document = docx.Document()
    grid = document.add_table(3, 2)
    grid.cell(0, 0).merge(grid.cell(0, 1)).text = "Bori"
    grid.cell(1, 0).merge(grid.cell(2, 0)).text = "BMGS"
    grid.cell(1, 1).text, grid.cell(2, 1).text = "1005", "2950"
    assert contents(read(saved(document), "a.docx")) == [(("Bori", "Bori"), ("BMGS", "1005"), ("BMGS", "2950"))]


def test_word_is_read_as_it_would_print_with_changes_accepted(read):
    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    body = (
        f"<w:sdt><w:sdtContent><w:p><w:hyperlink>{run('BMGS ')}</w:hyperlink>"
        "<w:del><w:r><w:delText>3706</w:delText></w:r></w:del>"
        f"<w:moveFrom>{run('moved')}</w:moveFrom><w:ins>{run('2950 ')}</w:ins>"
        '<w:r><w:sym w:font="Symbol" w:char="F057"/><w:instrText>PAGE</w:instrText></w:r>'
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
        f"<w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        '<w:footnoteReference w:id="2"/></w:r>'
        "</w:p></w:sdtContent></w:sdt>"
    )
    assert read(word(body, f'<w:footnote w:id="2"><w:p>{run("Noted")}</w:p></w:footnote>'), "a.docx").blocks == (
        Paragraph("BMGS 2950 Ω", "paragraph 1"),
        Paragraph("Boxed", "text box 1"),
        Paragraph("Noted", "footnote 1"),
    )


def test_markdown_loses_its_markup():
    draft = read_text(
        "# Findings\nAt **Kor _Road_** it is [1,658](https://doi.org/10.1/a(2)) ~~1,700~~\n"
        "&Omega;m, 2*3*4.\n\n- one_two_three\n- `BMGS`\n\n"
        "Advice\n---\n| Station | m |\n|:--|--:|\n| *a* \\| b | |\n"
    )
    assert contents(draft) == [
        *("Findings", "At Kor Road it is 1,658 Ωm, 2*3*4.", "one_two_three", "BMGS", "Advice"),
        (("Station", "m"), ("a | b", "")),
    ]
    assert [type(block) for block in draft.blocks].count(Heading) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Station\tOhm-m\tBase\nKor Road\t\t111\nBMGS\t2950\t66.5",
        "Station    Ohm-m   Base\n--------   -----   ----\nKor Road            111\nBMGS        2950   66.5",
        "Station | Ohm-m | Base\n--- | --- | ---\nKor Road | | 111\nBMGS | 2950 | 66.5",
    ],
)
def test_text_tables(text):
    rows = (("Station", "Ohm-m", "Base"), ("Kor Road", "", "111"), ("BMGS", "2950", "66.5"))
    assert contents(read_text(f"See below.\n{text}\nThat is all.")) == ["See below.", rows, "That is all."]


def test_colours_copied_from_a_terminal_are_dropped():
    assert read_text("\x1b[32m# Findings\x1b[0m").blocks == (Heading("Findings", "paragraph 1"),)


def test_wrapped_lines_are_rejoined_but_pasted_paragraphs_are_not():
    wrapped = "It is deep.  The aquifer at Kor-\nroad is thick.  Its base is at\n11. That is the deepest."
    assert contents(read_text(wrapped)) == [
        "It is deep. The aquifer at Kor-road is thick. Its base is at 11. That is the deepest."
    ]
    assert contents(read_text("\n".join(["Findings", *SENTENCES]))) == ["Findings", *SENTENCES]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(read, encoding):
    assert contents(read("It’s 5 ohm·m\r\nat 4°N.".encode(encoding), "a.txt")) == ["It’s 5 ohm·m at 4°N."]


@given(st.text("ab1A .*_|\t\n#-[]()>\\`=\xa0"))
def test_any_text_is_read_or_refused(text):
    try:
        assert all(contents(read_text(text)))
    except InputError as error:
        assert "no text" in str(error)


@pytest.mark.parametrize("columns", [1, 2])
def test_pdf_sentences_survive_line_column_and_page_breaks(read, columns):
    story = [pdf.heading("Findings"), *map(pdf.text, SENTENCES * 2)]
    draft = read(pdf.typeset(story, columns=columns, running="Siting report 2026"))
    assert draft.blocks[0] == Heading("Findings", "page 1")
    assert all(text.endswith(".") for text in contents(draft)[1:])
    assert " ".join(contents(draft)[1:]) == " ".join(SENTENCES * 2)
    assert len(draft.blocks) >= 73


@pytest.mark.parametrize("valign", ["TOP", "MIDDLE", "BOTTOM"])
def test_pdf_tables_with_wrapped_cells(read, valign):
    story = [pdf.text("Table 1: Stations"), pdf.table(ROWS, [90, 80, 70, 110], valign), *pdf.filler()]
    assert contents(read(pdf.typeset(story))) == ["Table 1: Stations", ROWS, pdf.FILLER]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_rotated_pdf_reads_like_an_upright_one(read, degrees):
    data = pdf.typeset([pdf.table(ROWS), *map(pdf.text, SENTENCES)], running="Report")
    assert contents(read(pdf.turned(data, degrees))) == contents(read(data))


def test_a_pdf_table_runs_on_over_pages(read):
    rows = (("Station", "Ohm-m"), *((f"VES {at}", str(at * 7)) for at in range(100)))
    [grid] = read(pdf.typeset([pdf.table(rows)], running="Report")).blocks
    assert (grid.rows, grid.location) == (rows, "pages 1 to 3")
    assert [grid.cell(row, 1).page for row in (0, 1, 100)] == [1, 1, 3]


def test_a_row_with_one_cell_filled_stays_in_its_table(read):
    rows = (*ROWS[:2], ("Etche", "", "", ""), *ROWS[2:])
    assert contents(read(pdf.typeset([pdf.table(rows)]))) == [rows]


def test_a_double_spaced_paragraph_among_others_stays_whole(read):
    wide = pdf.text(SENTENCES[1])
    wide.style = pdf.BODY.clone("wide", leading=24, spaceAfter=16)
    story = [*pdf.filler(6), wide, *pdf.filler(6)]
    assert SENTENCES[1] in contents(read(pdf.typeset(story)))


def test_libreoffice_pdf_reads_like_its_word_file(read, tmp_path):
    report().save(tmp_path / "a.docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "pdf", "a.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    printed, source = (contents(read_document(tmp_path / name)) for name in ("a.pdf", "a.docx"))
    assert printed[-2:] == source[-2:]
    assert " ".join(printed[:-2]) == " ".join(source[:-2])


@pytest.mark.usefixtures("qapp")
def test_a_pdf_printed_by_qt(tmp_path):
    from PySide6.QtGui import QFont, QPdfWriter, QTextDocument

    grid = "".join("<tr>" + "".join(f"<td width=25%>{cell}</td>" for cell in row) + "</tr>" for row in ROWS)
    document = QTextDocument()
    document.setDefaultFont(QFont("Sans Serif", 9))  # Not the one that another test's window has set, in pixels.
    document.setHtml(f"<h1>Findings</h1><p>{SENTENCES[0]}</p><table border=1 cellpadding=3>{grid}</table><p>End.")
    document.print_(QPdfWriter(str(tmp_path / "a.pdf")))
    assert contents(read_document(tmp_path / "a.pdf")) == ["Findings", SENTENCES[0], ROWS, "End."]


def test_a_scanned_page_among_others_is_reported(read):
    draft = read(pdf.scanned(pdf.typeset([*pdf.filler(), pdf.new_page(), *pdf.filler()]), [2]))
    assert draft.notes == ("Page 2 is a picture, and figures in pictures were not checked.",)


@pytest.mark.parametrize(
    ("name", "make", "reason"),
    [
        ("a.txt", lambda: b"", "empty"),
        ("a.txt", lambda: b" \n", "no text"),
        ("a.txt", lambda: b"a" * (MAX_CHARACTERS + 1), "5,000,000 characters"),
        ("a.png", lambda: bytes(range(256)), "not text"),
        ("a.doc", lambda: b"\xd0\xcf\x11\xe0 old", "Save it as .docx"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.docx", lambda: word("")[:-30], "damaged"),
        ("a.docx", lambda: word("<w:p>"), "damaged"),
        ("a.docx", lambda: word(" " * 41_000_000), "limit of 40 MB"),
        ("a.docx", lambda: word("<w:sdt>" * 200 + "</w:sdt>" * 200), "limit of 150 levels"),
        ("a.docx", lambda: word(f"<w:p>{run('a' * (MAX_CHARACTERS + 1))}</w:p>"), "5,000,000 characters"),
        ("a.pdf", lambda: pdf.scanned(pdf.typeset(pdf.filler())), "is a scan"),
        ("a.pdf", lambda: pdf.typeset(pdf.filler(), password="x"), "encrypted"),
    ],
)
def test_refusals_name_the_cause(read, name, make, reason):
    with pytest.raises(InputError, match=reason):
        read(make(), name)


def test_reading_can_be_cancelled():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        read_text("Anything", progress)
