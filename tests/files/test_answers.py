import pytest
from hypothesis import given, settings

from tests.support.awkward_sheets import CURVE, workbook
from tests.support.unclear_workbooks import MOST_QUESTIONS, assert_read_rightly, save, true_answer, unclear_sheets
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import read_file, read_text


@settings(max_examples=150)
@given(sheets=unclear_sheets)
def test_true_answers_end_the_questions_and_give_the_true_readings(tmp_path_factory, sheets):
    path, options, asked = save(sheets, tmp_path_factory.mktemp("book") / "book.xlsx"), ReadOptions(), []
    for _ in range(MOST_QUESTIONS):
        try:
            contents = read_file(path, options)
            break
        except NeedsAnswer as question:
            part = next(iter(question.parts), None)
            assert (part, question.option) not in asked, question
            asked.append((part, question.option))
            options = options.answered_for(question.parts[:1], question.option, true_answer(sheets, *asked[-1]))
    curves = [[(x.ab2_m, x.apparent_resistivity_ohm_m) for x in each.readings] for each in contents.soundings]
    assert_read_rightly(sheets, curves, contents.warnings)


@pytest.mark.parametrize("roles", ["ab2,mn2,resistivity", "skip,ab2,mn2,resistivity"])
def test_roles_for_one_width_tell_what_the_same_headings_mean_in_another(tmp_path, roles):
    narrow, wide = [["AB/2", "MN/2", "Value"], *CURVE], [["No", "AB/2", "MN/2", "VALUE"], *([1, *x] for x in CURVE)]
    (tmp_path / "book").write_bytes(workbook({"East": narrow, "West": wide}))
    assert len(read_file(tmp_path / "book", ReadOptions().answered("columns", roles)).soundings) == 2


TWO_TABLES = "AB/2,MN/2,Rho\n2,1,10\n4,1,11\nAB,MN,Value\n2,1,10\n4,1,11"


def test_one_table_of_several_can_be_left_out():
    with pytest.raises(NeedsAnswer) as raised:
        read_text(TWO_TABLES)
    question = raised.value
    assert question.parts == ("table 2",)
    options = ReadOptions().answered_for(question.parts, "columns", "skip,skip,skip")
    assert len(read_text(TWO_TABLES, options).soundings) == 1


def test_an_answer_for_a_sheet_that_is_not_there_is_named():
    options = ReadOptions().answered_for(["Wset"], "array", "wenner")
    assert "“Wset” was not used" in read_text("AB/2,Rho\n2,10\n4,11", options).warnings[0]
