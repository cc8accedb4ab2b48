"""Whatever a question leaves to be taken for granted is said, and said first."""

import pytest

import vescheck
from tests.benchmarks.questions import report_ask
from tests.support.questions import AWKWARD_PARTS, PARTS, UNSEEN_PARTS, cases, cases_in, score
from vescheck.app.ask import ask

PLAIN_QUESTIONS = {
    "My aquifer at BMGS inverted to 2,950 Ω·m. Normal?": (
        "Is an aquifer resistivity of 2950 Ω·m normal for BMGS Bori Field?"
    ),
    "Abeg, 120 ohm-m for Ibadan, e dey normal?": "Is an aquifer resistivity of 120 Ω·m normal for Ibadan, Oyo?",
    "The paper gives 3706 for BMGS. May I cite it?": (
        "Is the resistivity that you quote, “3706”, the one on record for BMGS Bori Field?"
    ),
    "Is Opiro really type A?": "Do the layers for Opiro fit the curve's letters that you give, “A”?",
    "Do the depths at Egwi add up?": "Do the printed thicknesses add up to the depths for Egwi?",
    "What is typical in Warri?": "What is on record for Warri, Delta (resistivity)?",
    "Which is higher, Egwi or Opiro?": "How do Egwi and Opiro compare in resistivity?",
}


def assumed(library, text):
    return " ".join(ask(library, text).restatement.assumed)


@pytest.mark.parametrize(("text", "sentence"), PLAIN_QUESTIONS.items())
def test_a_question_that_says_everything_is_restated_and_assumes_nothing(library, text, sentence):
    assert ask(library, text).restatement == (sentence, ())


@pytest.mark.parametrize("text", PLAIN_QUESTIONS)
@pytest.mark.parametrize("word", ["pipeline", "never", "beyond", "xylophone"])
def test_no_strange_word_is_passed_over_wherever_it_stands(library, text, word):
    words = text.split()
    for at in range(len(words) + 1):
        result = ask(library, " ".join([*words[:at], word, *words[at:]]))
        assert result.intent == "unclear" or word in " ".join(result.restatement.assumed), at


@pytest.mark.parametrize(
    ("text", "assumption"),
    [
        ("1500 in Bori", "“1500” is a resistivity in Ω·m"),
        ("my reading was 0.85 ohm at Egwi", "not a resistance"),
        ("layer 2 in Bori is 400 ohm-m", "400 Ω·m is the inverted value of the aquifer"),
        ("layer 1 at Bori is 400 ohm-m and layer 3 is the aquifer", "is the inverted value of the aquifer"),
        ("400 ohm-m at 1 m in Bori", "is the inverted value of the aquifer"),
        ("the basement in Ibadan is 4000 ohm-m", "is the inverted value of the aquifer"),
        ("topsoil 40 ohm-m, aquifer 2200 ohm-m, Bori", "2200 Ω·m, and not “40 ohm-m”"),
        ("Is the aquifer at Kor Road 1500 ohm-m?", "The question is “Is my reading normal?”"),
        ("we measured Egwi, do the depths add up", "not about your own figures"),
        ("is 1300 ohm-m nomal at Odufor", "“nomal”"),
        ("Oduffor 1300 ohm-m", "“Oduffor” was read as Odufor"),
    ],
)
def test_what_is_taken_for_granted_is_named(library, text, assumption):
    assert assumption in assumed(library, text)


@pytest.mark.parametrize(
    "text",
    [
        "Egwi depth is printed as 37.25 but I got 44.25",
        "for Egwi they have 37.25 as the depth, mine is 44.25",
        "Okehi thickness in the table is 35.32 and we got 38",
    ],
)
def test_a_number_is_of_the_quantity_that_the_question_names(library, text):
    result = ask(library, text)
    assert (result.intent, result.value) == ("depths", None)


@pytest.mark.parametrize(
    "text",
    [
        "Our ABEM displayed 1.8 ohms at Okehi",
        "The terrameter showed 640 ohm-m at Kor Road",
        "the Megger indicated 1.8 ohms at Okehi",
        "the box read 14 ohms for Bori",
    ],
)
def test_what_a_meter_shows_gets_no_verdict_and_no_warning(library, text):
    result = ask(library, text)
    assert result.intent == "unclear" and "salt water" not in result.headline


@pytest.mark.parametrize("near", ["one village before", "just past", "close to", "out of", "opposite", "around"])
@pytest.mark.parametrize("place", ["Choba", "Ibadan"])
def test_near_a_place_is_never_silently_in_it(library, near, place):
    assert f"The point is in “{place}” itself" in assumed(library, f"{near} {place} we got 480 ohm-m")


def test_another_trade_is_turned_away_or_its_words_are_shown(library):
    earthing = ask(library, "earthing for a mast in Choba, soil is 400 ohm-m")
    assert earthing.intent == "unclear" and "judges aquifers only" in earthing.headline
    unlisted = assumed(library, "for an archaeological dig in Choba, soil is 400 ohm-m")
    assert "“archaeological dig”" in unlisted and "is the inverted value of the aquifer" in unlisted


@pytest.mark.parametrize(
    ("text", "says", "points_to"),
    [
        ("How much for VES survey in Choba", "holds no prices", "What is typical"),
        ("what yield can I expect at Egwi", "pumping test", "What is typical"),
        ("is the water at Egwi safe to drink", "only a water test", "inverted aquifer resistivity"),
        ("What is a KH curve?", "H dips and K peaks", "What curve type is"),
        ("how deep should I drill at Kor Road", "sounding at the site itself", "Jobs page"),
        ("How long does a VES survey take in Bori?", "answers only about", "Do the depths at Egwi"),
        ("Can you do a sounding for me in Etche?", "answers only about", "Do the depths at Egwi"),
    ],
)
def test_what_no_survey_answers_is_not_looked_up_and_gets_its_own_pointer(library, text, says, points_to):
    result = ask(library, text)
    assert result.intent == "unclear" and says in result.headline
    assert any(points_to in step for (step,) in result.next_steps)


@pytest.mark.parametrize("retyped", [str, str.lower])
def test_no_labelled_question_is_wrong_with_nothing_assumed(library, retyped):
    labelled = [case for name in (*PARTS, *AWKWARD_PARTS) for case in cases(name)]
    total = score(labelled, [ask(library, retyped(case.text)) for case in labelled])
    assert (total.wrong_unassumed, total.clear_right) == (0, total.clear)
    assert total.clear_right_unassumed >= 0.6 * total.clear


@pytest.mark.parametrize("part", UNSEEN_PARTS)
def test_questions_that_it_was_not_tuned_on(library, part):
    total = score(cases(part), [ask(library, case.text) for case in cases(part)])
    assert total.wrong_unassumed == 0 and total.clear_right >= 0.9 * total.clear


def test_any_file_of_questions_can_be_scored(library, tmp_path, capsys):
    file = tmp_path / "questions.txt"
    file.write_text(
        "# A comment, and then a blank line.\n\n"
        "Is 120 ohm-m normal in Ibadan? | reading | | | | 120\n"
        "1500 in Bori | reading | normal | | Bori | 1500\n"
        "write me a poem | lookup | | | |\n"
        "1500 close to Bori | unclear | | | |\n"
        "Is 5 ohm-m normal in Bori? | reading | normal | | Bori | 5\n",
        encoding="utf-8",
    )
    report_ask(library, "mine", cases_in(file), misses=False)
    counts = [int(line.split(" of ")[0].split()[-1]) for line in capsys.readouterr().out.splitlines()[1:]]
    assert counts == [2, 1, 1, 0, 1, 1]


def test_the_command_and_the_function_answer_and_say_the_assumptions_first(cli):
    printed = cli("ask", "1500 in Bori").out
    assert printed.startswith("Assumed\n- “1500” is a resistivity") and "NORMAL" in printed
    assert cli("ask", "Is 1500 ohm-m normal in Bori?").out.startswith("NORMAL")
    result = cli("ask", "1500 in Bori", "--json").json()
    assert result == vescheck.ask("1500 in Bori")
    assert (result["verdict"], len(result["assumed"])) == ("normal", 2)
    assert result["cautions"][:2] == result["assumed"]
    assert result["understood"] == "Is an aquifer resistivity of 1500 Ω·m normal for Bori?"
    refused = vescheck.ask("write me a poem")
    assert (refused["assumed"], refused["understood"]) == ([], None)
    assert "assumed" not in vescheck.check(1500, area="Bori")
