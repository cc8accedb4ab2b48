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


def press_enter(qtbot, page):
    qtbot.keyClick(page.window().focusWidget(), Qt.Key.Key_Return)


def test_a_question_that_says_everything_is_answered_at_once(qtbot, page):
    ask(qtbot, page, "Is 2950 ohm-m normal at BMGS?")
    assert page.answer.verdict == "normal"
    assert "Understood as: Is an aquifer resistivity of 2950" in visible_text(page)


def test_with_anything_assumed_the_form_is_filled_and_the_verdict_waits_for_enter(qtbot, page):
    ask(qtbot, page, "one village before Choba we got 480 ohm-m")
    assert (page.answer, page.form.value.text(), page.form.place.text()) == (None, "480", "Choba")
    assert "The point is in “Choba” itself" in visible_text(page)
    page.session.reload()
    settle(qtbot, page.window())
    assert page.answer is None

    press_enter(qtbot, page)
    assert page.answer.verdict == "normal" and "The point is in “Choba” itself" in visible_text(page)
    page.session.reload()
    settle(qtbot, page.window())
    assert page.answer.verdict == "normal"


def test_accepting_keeps_what_the_form_has_no_field_for(qtbot, page):
    ask(qtbot, page, "1500 in Bori, rms 22%")
    click(page, "Yes, answer it")
    assert page.answer.verdict == "uncertain" and page.answer.question.fit is not None


def test_a_change_to_the_form_is_answered_and_not_the_waiting_question(qtbot, page):
    ask(qtbot, page, "1500 in Bori")
    retype(qtbot, page.form.value, "5")
    assert "This had to be assumed" not in visible_text(page)
    press_enter(qtbot, page)
    assert (page.answer.value, page.answer.verdict) == (5, "anomalous")

    ask(qtbot, page, "1500 in Bori")
    choose(page.form.ground, "Basement Complex")
    assert page.answer.locality.setting.name == "Basement Complex"


def test_a_question_about_a_source_waits_too(qtbot, page):
    ask(qtbot, page, "is the Odufor label bogus")
    assert page.answer is None and "“bogus”" in visible_text(page)
    press_enter(qtbot, page)
    assert (page.answer.intent, page.answer.verdict) == ("label", "anomalous")


def test_a_question_that_no_survey_answers_points_to_one_that_does(qtbot, page):
    ask(qtbot, page, "How much for VES survey in Choba")
    assert "holds no prices" in visible_text(page) and "474.3" not in visible_text(page)
    click(page, "What is on record?")
    assert page.answer.intent == "lookup"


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
    assert page.answer is None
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
    page.question.text.setPlainText("700 ohm-m at Court Road, Bori")
    page.question.submitted.emit()
    settle(qtbot, page.window())
    assert page.answer.verdict == "normal"
