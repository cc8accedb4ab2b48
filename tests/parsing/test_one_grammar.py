"""A number means the same in a form, a question, a sheet, a draft and a PDF."""

import pytest

from tests.support import typeset
from vescheck.app.ask import understand
from vescheck.app.drafts import check_file, check_text
from vescheck.files.sheets.read import read_text
from vescheck.parsing.typed import parse_resistivity

SPELLINGS = ["1658", "1,658", "1'658", "1’658", "1 658", "1658.0", "1,658.0", "1.658e3"]
each_spelling = pytest.mark.parametrize("written", SPELLINGS)


@each_spelling
def test_in_a_form_and_a_question(library, written):
    assert parse_resistivity(written) == understand(library, f"Is {written} ohm-m normal at Kor Road?").value == 1658


@each_spelling
def test_in_a_sheet(written):
    rows = ["AB/2\tMN/2\tApparent resistivity", "1.5\t0.5\t900.5", "2\t0.5\t950.5", f"3\t0.5\t{written}"]
    [sounding] = read_text("\n".join(rows)).soundings
    assert sounding.readings[-1].apparent_resistivity_ohm_m == 1658


@each_spelling
def test_in_a_draft_and_its_pdf(library, tmp_path, written):
    sentence = f"The aquifer at Kor Road has a resistivity of {written} ohm-m."
    (tmp_path / "draft.pdf").write_bytes(typeset.typeset([typeset.text(sentence)]))
    for result in (check_text(library, sentence), check_file(library, tmp_path / "draft.pdf")):
        assert result.tally == {"supported": 1}
