import pytest
from PySide6.QtCore import Qt

from tests.support.window import click, open_window, settle, visible_text


@pytest.fixture
def page(qtbot):
    window = open_window(qtbot)
    yield window.page("Check")
    window.close()


def ask(qtbot, page, text):
    page.question.text.clear()
    qtbot.keyClicks(page.question.text, text)
    qtbot.keyClick(page.question.text, Qt.Key.Key_Return)


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def choose(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def test_a_reading_fills_the_form_and_a_candidate_completes_it(qtbot, page):
    ask(qtbot, page, "abeg 3000 ohm-m for kenpoly from 20 to 50 m")
    assert "Which place?" in visible_text(page)
    click(page, "Kenpoly Convocation Arena")
    form = page.form
    assert [field.text() for field in (form.value, form.place, form.top, form.base)] == [
        "3000",
        "Kenpoly Convocation Arena",
        "20",
        "50",
    ]
    assert page.answer.verdict == "normal"

    page.session.reload()
    settle(qtbot, page.window())
    assert page.answer.stations[0] is page.session.library.places.find("Kenpoly Convocation Arena")

    retype(qtbot, form.value, "5")
    assert page.answer is None
    click(page, "Check")
    assert page.answer.verdict == "anomalous"


def test_each_field_of_another_question_can_be_corrected(qtbot, page):
    ask(qtbot, page, "do the depths at egwi add up")
    assert (
        page.plain_words.fields.kind.currentText(),
        page.plain_words.fields.places.text(),
        page.form.isVisible(),
    ) == (
        "Do the depths add up?",
        "Egwi",
        False,
    )
    retype(qtbot, page.plain_words.fields.places, "Opiro")
    assert page.answer is None
    click(page, "Answer")
    assert page.answer.verdict == "normal"
    choose(page.plain_words.fields.kind, "Is the curve label right?")
    assert "The label A for Opiro is wrong" in visible_text(page)
    choose(page.plain_words.fields.kind, "What is on record?")
    choose(page.plain_words.fields.topic, "Depth")
    assert "depth to top of 21.625 m" in page.answer.headline
    retype(qtbot, page.plain_words.fields.places, "Kenpoly")
    click(page, "Answer")
    assert (page.answer, "is ambiguous" in visible_text(page)) == (None, True)


def test_a_measured_value_can_be_corrected_to_a_quoted_one_and_back(qtbot, page):
    ask(qtbot, page, "2950 at kenpoly sec school")
    choose(page.plain_words.fields.kind, "Is a printed figure right?")
    assert (page.answer.intent, page.answer.verdict) == ("source", "anomalous")
    choose(page.plain_words.fields.kind, "Is my reading normal?")
    assert (page.answer.intent, page.answer.verdict, page.form.isVisible()) == ("reading", "normal", True)


def test_an_apparent_resistivity_is_not_left_one_click_from_a_verdict(qtbot, page):
    ask(qtbot, page, "apparent resistivity 900 ohm-m in Bori")
    assert (page.form.value.text(), page.form.place.text()) == ("", "Bori")


def test_new_words_take_the_old_answer_away_and_markup_stays_text(qtbot, page):
    click(page, "Do the depths at Egwi add up?")
    assert page.answer.intent == "depths"
    qtbot.keyClicks(page.question.text, "x")
    assert (page.answer, page.form.isVisible()) == (None, True)
    ask(qtbot, page, "<b>300 ohm-m</b> in Atlantis")
    assert "nothing for “Atlantis”" in visible_text(page)
    page.question.text.setPlainText("x" * 1001)
    page.question.submitted.emit()
    assert "longer than the limit" in visible_text(page)


def test_a_wide_question_of_many_stations_is_answered_in_the_background(qtbot, page, monkeypatch):
    monkeypatch.setattr("vescheck.app.ask.MANY_STATIONS", 10)
    ask(qtbot, page, "which stations have problems")
    assert page.answer is None
    settle(qtbot, page.window())
    assert "11 errors" in page.answer.headline

    ask(qtbot, page, "which stations have problems")
    page.question.text.setPlainText("700 at Court Road")
    page.question.submitted.emit()
    settle(qtbot, page.window())
    assert page.answer.verdict == "normal"
