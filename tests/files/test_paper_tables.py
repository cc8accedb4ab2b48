import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.typeset import (
    filler,
    heading,
    new_column,
    new_page,
    picture,
    scanned,
    table,
    text,
    turned,
    typeset,
)
from vescheck.errors import Cancelled
from vescheck.files.papers.figures import comparable
from vescheck.files.papers.search import Located, PageQuestion, WantedFigure, WantedTable
from vescheck.files.papers.tables import check_page, find_tables
from vescheck.files.pdf.pdfium import Pdf
from vescheck.progress import Progress

HEAD = ["Layer", "Resistivity", "Thickness", "Depth"]
ARENA = [["1", "1434", "2.5", "2.5"], ["2", "1879", "5.42", "7.92"], ["3", "318", "18", "25.9"]]
SCHOOL = [["1", "1874", "2.78", "2.78"], ["2", "2428", "9.13", "11.9"], ["3", "1071", "15.2", "27.1"]]
PLACES = [["Kor-road", "4.676532", "7.379798"], ["Bank-road", "4.67171", "7.36616"]]
SUMMARY = [["Kor-road", "1658", "111", "108"], ["Bank-road", "2594", "97.9", "84.1"]]


def wanted(name, rows, page=None, labelled=True):
    cells = [
        WantedFigure(f"{row[0]}/{at}", value, row[0] if labelled else None)
        for row in rows
        for at, value in enumerate(row[1:], 1)
    ]
    return WantedTable(name, name, tuple(cells), page)


def layers(caption, rows):
    return [text(caption), table([HEAD, *rows])]


def find(story, *tables, **options):
    outcomes = find_tables(Pdf(story if isinstance(story, bytes) else typeset(story, **options), "a.pdf"), tables)
    return outcomes if len(tables) > 1 else outcomes[0]


def check(story, sought):
    return check_page(Pdf(typeset(story), "a.pdf"), sought, 1)


def boxes(located):
    return {cell.id: cell.box for cell in located.found}


def two_tables_numbered_one():
    places = [text("Table 1 Coordinates"), table([["Station", "North", "East"], *PLACES])]
    return [*places, new_page(), *filler(2), new_page(), *layers("Table 1 Summary", SUMMARY)]


def test_figures_tell_two_tables_of_one_number_apart():
    found = find(two_tables_numbered_one(), wanted("Table 1", PLACES), wanted("Table 1", SUMMARY))
    assert [(one.page, one.missing) for one in found] == [(1, ()), (3, ())]


def test_two_pages_that_fit_alike_are_a_question_unless_the_page_is_known():
    data = typeset([*layers("Table 1 First", ARENA), new_page(), *layers("Table 1 Again", ARENA)])
    assert find(data, wanted("Table 1", ARENA)).candidates == (1, 2)
    assert find(data, wanted("Table 1", SCHOOL)).candidates == (1, 2)
    assert find(data, wanted("Table 1", ARENA, page=2)).page == 2


def test_the_only_caption_over_other_figures_is_a_question():
    assert find(layers("Table 1", ARENA), wanted("Table 1", SUMMARY)).candidates == (1,)


def test_a_coordinate_broken_by_a_narrow_cell_is_one_number():
    story = [text("Table 1"), table([["Kor-road", "7.37414778", "5"]], [80, 55, 40])]
    assert check(story, wanted("Table 1", [["Kor-road", "7.37414778", "5"]])).missing == ()


def test_a_known_page_yields_to_the_evidence_of_another_edition():
    assert find(two_tables_numbered_one(), wanted("Table 1", SUMMARY, page=1)).page == 3


@pytest.mark.parametrize(
    "mention",
    [
        "For the layers see Table 1.",
        "Table 1 shows the layers.",
        "Table 1, like the rest, is short.",
        "Table 1 Layers ............ 2",
        "Table 10 Other things",
        "Table 1.2 Other things",
    ],
)
def test_a_mention_is_not_a_caption(mention):
    assert find([text(mention), new_page(), *layers("Table 1 Layers", ARENA)], wanted("Table 1", [])).page == 2


def test_a_mention_that_wraps_to_the_start_of_a_line_is_not_a_caption():
    story = [text(f"{'so ' * count}are given in Table 1. They vary.") for count in range(30, 42)]
    assert find(story, wanted("Table 1", [])).candidates == ()


@pytest.mark.parametrize("caption", ["TABLE I. LAYERS", "Table 1: layers", "Table 1 showing layers", "Table1"])
def test_captions_are_set_in_many_ways(caption):
    assert find(layers(caption, ARENA), wanted("Table 1", ARENA)).missing == ()


@pytest.mark.parametrize("labelled", [True, False])
def test_a_repeated_number_gets_its_own_occurrence(labelled):
    rows = [["1", "1434", "3", "3"], ["2", "318", "2", "5"], ["3", "1434", "18", "23"]]
    box = boxes(find(layers("Table 1", rows), wanted("Table 1", rows, labelled=labelled)))
    assert box["1/1"].top == box["1/2"].top == box["1/3"].top < box["2/2"].top < box["3/1"].top
    assert box["1/2"].left == box["2/2"].left < box["1/3"].left


def test_numbers_match_by_value_and_only_whole():
    printed = [["Kor-road", "2,950", "18.0", "137.5", "4.25", "VES7", "-9"]]
    cells = [["Kor-road", "2950", "18", "37.5", "4.2", "7", "9"]]
    located = check([text("Table 1"), table(printed)], wanted("Table 1", cells))
    assert list(boxes(located)) == ["Kor-road/1", "Kor-road/2"]


@given(st.decimals(0, 10**7, places=2))
def test_grouping_and_trailing_zeros_do_not_change_a_value(value):
    assert comparable(f"{value:,.3f}") == comparable(str(value)) == value


def test_a_number_in_another_row_table_or_sentence_confirms_nothing():
    story = [
        *layers("Table 1 Summary", SUMMARY),
        text("The deepest of the layers there lay at 66.5 metres."),
        *layers("Table 2 Layers", ARENA),
    ]
    rows = [["Kor-road", "1658", "97.9", "108"], ["Court-road", "318", "66.5"]]
    assert check(story, wanted("Table 1", rows)).missing == ("Kor-road/2", "Court-road/1", "Court-road/2")


def test_tables_side_by_side_in_two_columns_keep_their_own_figures():
    left, right = layers("Table 1", ARENA), layers("Table 2", ARENA)
    story = [*filler(2), *left, *filler(9), new_column(), *filler(2), *right, *filler(3)]
    one, two = find(story, wanted("Table 1", ARENA), wanted("Table 2", ARENA), columns=2)
    assert one.missing == two.missing == ()
    assert max(cell.box.right for cell in one.found) < 298 < min(cell.box.left for cell in two.found)


def test_a_table_runs_on_over_a_page():
    rows = [[f"Site {at}x", str(1000 + at), f"{at}.5", f"{at}.25"] for at in range(60)]
    located = find([*filler(15), *layers("Table 3", rows)], wanted("Table 3", rows), running="Journal 1001")
    assert (located.page, located.missing) == (1, ())
    assert {cell.page for cell in located.found} == {1, 2, 3}


def test_stations_sharing_a_figure_each_get_their_own_page():
    story = [table([HEAD, *ARENA]), new_page(), table([HEAD, *SCHOOL]), text("Figure 2 Sounding curves")]
    found = find(story, wanted("Figure 2", ARENA), wanted("Figure 2", SCHOOL), wanted("Figure 2(b)", SCHOOL))
    assert [(one.page, one.missing) for one in found] == [(1, ()), (2, ()), (2, ())]


def test_a_figure_that_is_a_picture_is_located_by_its_caption_only_if_it_has_one_page():
    story = [picture(), text("Fig. 2(b) School"), new_page(), picture(), text("Figure 2 (c) Field")]
    part, whole = find(story, wanted("Figure 2(c)", ARENA), wanted("Figure 2", ARENA))
    assert (part.page, part.found, part.in_picture) == (2, (), True)
    assert whole.candidates == (1, 2)
    spread = [*filler(), new_page(), picture(), new_page(), picture(), text("Figure 2 Curves")]
    assert find(spread, wanted("Figure 2", ARENA)).candidates == (2, 3)


def test_a_scanned_page_is_a_question_and_the_user_can_answer_it():
    pdf = Pdf(scanned(typeset(two_tables_numbered_one()), [3]), "a.pdf")
    places, summary = find_tables(pdf, [wanted("Table 1", PLACES), wanted("Table 1", SUMMARY)])
    assert isinstance(places, Located)
    assert isinstance(summary, PageQuestion)
    assert summary.candidates == (1, 3)
    answer = check_page(pdf, wanted("Table 1", SUMMARY), 3)
    assert (answer.page, answer.found, answer.in_picture) == (3, (), True)


def test_figures_without_a_caption_are_only_a_candidate():
    pdf = Pdf(typeset([*filler(), new_page(), table([HEAD, *ARENA])]), "a.pdf")
    assert find_tables(pdf, [wanted("Table 1", ARENA)])[0].candidates == (2,)
    assert check_page(pdf, wanted("Table 1", ARENA), 2).missing == ()
    assert check_page(pdf, wanted("Table 1", ARENA), 1).found == ()


def test_sections_and_curve_labels():
    story = [
        text("Abstract: Values run from 161-1728 ohm-m."),
        heading("1. Introduction"),
        text("Others found 474.3 there."),
        heading("4. Results and Discussion"),
        text("A survey was made."),
        new_page(),
        text("The curve is A-type."),
        heading("5. Conclusion"),
    ]
    abstract = wanted("Abstract", [["range", "161", "1728", "474.3"]], labelled=False)
    summary, discussion = find(story, abstract, wanted("Discussion", [["Choba", "A"]]))
    assert (summary.page, summary.missing) == (1, ("range/3",))
    assert (discussion.page, discussion.missing) == (2, ())


def test_curve_labels_are_matched_by_station():
    rows = [["Egwi", "A"], ["Okehi", "KH"], ["Opiro", "A"]]
    located = check([text("Table 9 Curves"), table(rows)], wanted("Table 9", [["Opiro", "A"], ["Egwi", "KH"]]))
    assert located.missing == ("Egwi/1",)
    assert boxes(located)["Opiro/1"].top > located.caption.bottom + 34


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_rotated_pages_are_searched(degrees):
    data = turned(typeset([*filler(), *layers("Table 1", ARENA)]), degrees, (20, 300, 580, 830))
    assert find(data, wanted("Table 1", ARENA)).missing == ()


def test_the_search_can_be_cancelled():
    progress = Progress(lambda doing, _: doing.startswith("Looking") and progress.cancel())
    with pytest.raises(Cancelled):
        find_tables(Pdf(typeset(layers("Table 1", ARENA)), "a.pdf"), [wanted("Table 1", ARENA)], progress)
