"""Findings written as comments into a copy of a Word draft."""

import subprocess

import docx
import pytest
from docx.oxml.ns import qn

from tests.support.needs import program
from vescheck.app.drafts import write_comments
from vescheck.errors import InputError
from vescheck.files.read_document import read_document


@pytest.fixture
def draft(tmp_path):
    document = docx.Document()
    document.add_paragraph("The aquifer at Kor Road has 1,658 Ω·m.")
    paragraph = document.add_paragraph("The aquifer at BMGS has 3,")
    paragraph.add_run("706 Ω·m, which is high.").bold = True
    document.add_comment(paragraph.runs[0], "Is this right?", "N. Obi")
    document.add_paragraph("The clay at Court Road reads 73.3 Ω·m. We drilled to 60 m.")
    rows = [["Station", "Aquifer thickness (m)", "Aquifer base (m)"], ["Bank Road", "84.1", "84.1"]]
    for cells, row in zip(rows, document.add_table(2, 3).rows, strict=True):
        for text, cell in zip(cells, row.cells, strict=True):
            cell.text = text
    document.save(tmp_path / "draft.docx")
    return tmp_path / "draft.docx"


def commented(path):
    """Our comments, each with the words that it is anchored to."""
    document, anchors, open_ids = docx.Document(path), {}, set()
    for element in document.element.body.iter():
        if element.tag in (qn("w:commentRangeStart"), qn("w:commentRangeEnd")):
            open_ids ^= {int(element.get(qn("w:id")))}
        for comment_id in open_ids if element.tag == qn("w:t") else ():
            anchors[comment_id] = anchors.get(comment_id, "") + element.text
    return [(anchors[one.comment_id], one.text) for one in document.comments if one.author == "VES Check"]


def test_each_finding_is_a_comment_on_its_figure_and_nothing_else_changes(library, draft):
    before, copy = draft.read_bytes(), draft.with_name("copy.docx")
    write_comments(library, draft, copy)
    anchors, (set_aside, unverified, in_table) = zip(*commented(copy), strict=True)
    assert anchors == ("3,706 Ω·m", "73.3 Ω·m", "84.1")
    assert set_aside.startswith("Wrong: 3,706 Ω·m.")
    assert "2950 Ω·m (Menegbo et al., 2024" in set_aside
    assert "Layer 3, aquifer: 701 Ω·m, thickness 49.9 m, depth to base 62.9 m" in unverified
    assert "97.9 m" in in_table
    written = docx.Document(copy)
    assert ["commentRangeStart" in cell._tc.xml for cell in written.tables[0].rows[1].cells] == [False, False, True]
    assert "".join(run.text for run in written.paragraphs[1].runs if run.bold) == "706 Ω·m, which is high."
    assert "N. Obi" in [comment.author for comment in written.comments]
    assert [getattr(block, "text", None) or block.rows for block in read_document(copy).blocks] == [
        getattr(block, "text", None) or block.rows for block in read_document(draft).blocks
    ]
    assert draft.read_bytes() == before


def test_a_figure_that_cannot_hold_a_comment_has_one_at_the_start(library, tmp_path):
    document = docx.Document()
    document.add_paragraph("Report")
    inner = document.add_table(1, 1).cell(0, 0).add_table(1, 2)
    inner.cell(0, 0).text, inner.cell(0, 1).text = "BMGS", "3,706 Ω·m"
    document.save(tmp_path / "draft.docx")
    write_comments(library, tmp_path / "draft.docx", tmp_path / "copy.docx")
    ((anchor, text),) = commented(tmp_path / "copy.docx")
    assert anchor == "Report"
    assert text.startswith("Wrong: 3,706 Ω·m in 2nd table, row 1.")


def test_the_draft_itself_is_never_written(library, draft):
    before, alias = draft.read_bytes(), draft.with_name("alias.docx")
    alias.hardlink_to(draft)
    for target in (draft, alias):
        with pytest.raises(InputError, match="is the draft itself"):
            write_comments(library, draft, target)
    assert draft.read_bytes() == before


def test_only_a_word_draft_is_copied(library, draft, tmp_path):
    (tmp_path / "draft.md").write_text("BMGS has 3,706 Ω·m.", encoding="utf-8")
    with pytest.raises(InputError, match="only into a Word document"):
        write_comments(library, tmp_path / "draft.md", tmp_path / "copy.docx")
    with pytest.raises(InputError, match=r"must end in \.docx"):
        write_comments(library, draft, tmp_path / "copy.pdf")
    assert list(tmp_path.glob("copy*")) == []


def test_the_command_writes_a_copy_whose_comments_libreoffice_reads(cli, draft, tmp_path):
    assert "with 3 comments." in " ".join(cli("check-report", draft, "--comments", tmp_path / "copy.docx").out.split())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "fodt", "copy.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    opened = (tmp_path / "copy.fodt").read_text(encoding="utf-8")
    assert opened.count("<dc:creator>VES Check</dc:creator>") == 3
    assert "Wrong: 3,706 Ω·m." in opened
