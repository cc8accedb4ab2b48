import json
import re
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.generated import area, library_of, paper, parts_of, reading, site
from tests.support.questions import PARTS, Case, cases, outcome
from tests.support.surveys import Office, entries
from vescheck.app.ask import answer, ask, choices, corrected, understand
from vescheck.app.office.settling import AmendmentForm, find_fact, settle
from vescheck.errors import InputError
from vescheck.language.ask.parser import MAX_QUESTION
from vescheck.language.ask.understanding import KINDS, TOPICS, Understanding
from vescheck.reports.answers import answer_blocks, verdict_word
from vescheck.reports.as_json import answer_json
from vescheck.reports.text import to_text
from vescheck.rules.answer import plain

CASES = [case for name in PARTS for case in cases(name)]
WORDS = sorted({word for case in CASES for word in case.text.split()})


def names(result):
    return [station.name for station in result.stations]


def assumed(result):
    return " ".join(result.restatement.assumed)


def cautions(result):
    return " ".join(map(plain, result.cautions))


@pytest.mark.parametrize("retyped", [str, str.lower, lambda text: f"  Please, {text} \n"])
def test_the_labelled_questions(library, retyped):
    assert [case.text for case in CASES if outcome(case, ask(library, retyped(case.text))) != "right"] == []


def test_shouting_is_never_answered_wrongly(library):
    assert [case.text for case in CASES if outcome(case, ask(library, case.text.upper())) == "wrong"] == []


def test_the_outside_examples(library, shared):
    for example in json.loads((shared / "reference" / "questions.json").read_text(encoding="utf-8"))["questions"]:
        case = Case(example["text"], example["intent"], example["verdict"], example["stations"], None, example["value"])
        assert outcome(case, ask(library, case.text)) == "right", case.text


@pytest.mark.parametrize(
    ("words", "top", "base", "water"),
    [
        ("from 20 to 45 m", 20, 45, None),
        ("between 20m and 45m, water table at 12 m", 20, 45, 12),
        ("top at 20 m, 25 m thick", 20, 45, None),
        ("depth 45 m, thickness 25 m, swl 8", 20, 45, 8),
        ("at 100 ft", None, 30.48, None),
        ("300 m from the stream, elevation 20 m", None, None, None),
    ],
)
def test_depths_reach_the_rules(library, words, top, base, water):
    question = ask(library, f"900 ohm-m in Bori, {words}").question
    assert (question.resistivity_ohm_m, question.top_m, question.base_m, question.water_level_m) == (
        900,
        top,
        base,
        water,
    )


def test_what_was_assumed_or_left_unanswered_is_said(library):
    result = ask(library, "900 ohm at 6 m on Hospital Road, Bori over 8 ohm-m. Safe to drink?")
    assert "“900 ohm” is a resistivity in Ω·m" in assumed(result) and "“Hospital Road”" in assumed(result)
    assert "6 m was taken as" in cautions(result) and "much shallower" in cautions(result)
    assert "just beneath reads 8 Ω·m" in result.headline
    assert result.headline.endswith("only a water test can.")
    assert "not as the place that it is named after" in assumed(ask(library, "2246 at Gokana"))
    assert "holds no water levels" in cautions(ask(library, "how deep is the water at Kogam"))
    assert ask(library, "aquifer 1800 ohm-m in Bori, AB/2 max 200m").question.base_m is None
    assert "is the one in Bori" in assumed(ask(library, "300 at Market Road"))


def test_a_low_reading_is_warned_of_even_where_nothing_is_known(library):
    assert "salt water" in ask(library, "5 ohm-m in Bonny").headline
    assert "salt water" not in ask(library, "apparent resistivity 5 ohm-m in Bori").headline


def test_a_date_in_the_words_counts_only_when_it_says_as_of(library):
    assert ask(library, "2950 at BMGS on 3 March 2020").verdict == "normal"
    assert ask(library, "2950 at BMGS as of March 2020").as_of == date(2020, 3, 31)
    assert ask(library, "2950 at BMGS as of 01/02/2020").intent == "unclear"
    assert ask(library, "do the depths at Egwi add up", as_of="2020-01-01").verdict == "uncertain"
    assert "5634" not in ask(library, "what is at Egwi", as_of="2020-01-01").headline


@pytest.mark.parametrize(
    ("text", "choice", "intent", "stations"),
    [
        ("3000 at Kenpoly, Bori", "Kenpoly Convocation Arena", "reading", ["Kenpoly-convocation-arena"]),
        ("2.950 ohm-m at BMGS", "2950 Ω·m", "reading", ["BMGS-bori-field"]),
        ("transport to bori na 5000", "5000 Ω·m", "reading", []),
        ("how deep should we drill at Kor Road", "What is on record?", "lookup", ["Kor-road"]),
        ("5000 ohm-m at Okohi", "Okehi", "reading", ["Okehi"]),
        ("is 2500 ok for lunch in Bori", "2500 Ω·m", "reading", []),
        ("results of the election at Egwi", "What is on record?", "lookup", ["Egwi"]),
        ("400 ohm-m at Bori or Choba", "Choba", "reading", []),
        ("100-5000 ohm-m in Bori", "5000 Ω·m", "reading", []),
        ("400 ohm-m on Market Road, Warri", "Warri, Delta", "reading", []),
        ("400 ohm-m in Ikoyi", "Ikoyi, Lagos", "reading", []),
        ("compare Kenpoly with Egwi", "Kenpoly Sec School Field", "compare", ["Egwi", "Kenpoly-sec-school-field"]),
        ("is 5634 normal at Egwi and do its depths add up", "Do the depths add up?", "depths", ["Egwi"]),
        ("is 5634 normal at Egwi and do its depths add up", "Is my reading normal?", "reading", ["Egwi"]),
        ("page 7 prints 2950, may I cite it", "BMGS Bori Field", "source", ["BMGS-bori-field"]),
    ],
)
def test_a_candidate_settles_an_unclear_question(library, text, choice, intent, stations):
    understood = understand(library, text)
    assert answer(library, understood).intent == "unclear"
    result = answer(library, dict(choices(library, understood))[choice])
    assert (result.intent, names(result)) == (intent, stations)


def test_a_town_is_a_place_and_a_state_is_not(library):
    assert ask(library, "800 ohm-m in Ibadan").locality.state == "Oyo"
    assert ask(library, "800 ohm-m at Eleme").locality.lga == "Eleme"
    assert ask(library, "800 ohm-m in Bori, Borno State").locality.lga == "Damboa"
    assert ask(library, "800 ohm-m in Oshimili South").locality.state == "Delta"
    assert "not as the whole state" in assumed(ask(library, "800 ohm-m in Kaduna"))
    assert {ask(library, f"800 ohm-m in {state}").intent for state in ("Kaduna State", "Osun")} == {"unclear"}
    assert ask(library, "800 ohm-m in Asaba", setting="Niger Delta").standing == "typical"


def test_minna_is_the_town_unless_it_is_called_the_datum(library):
    town, datum = (ask(library, f"120 ohm-m at 9.6152, 6.5478, {words}") for words in ("Minna", "Minna datum"))
    assert town.question.place == (9.6152, 6.5478) and "taken for the town" in assumed(town)
    assert 50 < datum.question.place.distance_m(town.question.place) < 150
    assert "EPSG:1168" in answer_json(datum)["cautions"][-1]


def test_an_easting_and_northing_are_never_called_a_swapped_latitude_and_longitude(library):
    assert "swapped" not in ask(library, "300 ohm-m at 32N 517050 319770").headline


@pytest.mark.parametrize(
    ("text", "word", "says"),
    [
        ("the paper gives 1700 for Kor Road", "The source holds", "1700 Ω·m is a rounding of 1658 Ω·m"),
        ("the paper gives 3700 for BMGS", "The source does not hold", "belongs to Kenpoly Sec School Field"),
        ("the paper gives 701 for Kor Road", "Not what the source gives", "prints it for Court Road"),
        ("the paper gives 5469 for BMGS", "The source holds", "not that of the aquifer, which is 2950 Ω·m"),
        ("is the printed thickness of 36.2 m at BMGS right", "The source does not hold", "is 36.8 m"),
        ("can I cite 5634.2 for Egwi", "The source holds", "deepest layer (inferred)"),
        ("paper says 900 ohm-m for Uyo", "Cannot be checked", "Only a range"),
        ("is Egwi type H", "That type does not fit", "The label A for Egwi is right"),
        ("is Kor Road type HK", "That type fits", "No curve label is on record"),
        ("how deep is the aquifer at Egwi", "On record", "depth to top of 37.25 m (disputed"),
        ("how thick is the aquifer at Ndashi", "On record", "has no thickness on record"),
        ("what is the topsoil at Kor Road", "On record", "1916 Ω·m"),
        ("which is deeper, Egwi or Opiro", "Comparison", "Egwi (37.25 m (disputed"),
        ("compare Yenagoa and Uyo", "Comparison", "cannot be put in order"),
        ("min and max for Yenagoa", "On record", "run from 60 to 2868 Ω·m"),
        ("rms error at Market Road", "On record", "RMS misfit of 4.01%"),
        ("lowest resistivity in Bori", "Comparison", "is lowest at Kogam Street (149 Ω·m)"),
        ("overburden thickness at kor road", "On record", "depth to top of 3.03 m"),
        ("reference for the choba study", "On record", "Table 5 of Oghonyon"),
        ("1500 ohm-m market road aba", "Not in the snapshot", "The Market Road that it has is in Bori"),
        ("which stations have problems", "On record", "11 errors at 11 of the 22 stations"),
    ],
)
def test_the_headline_answers_what_was_asked(library, text, word, says):
    result = ask(library, text)
    assert verdict_word(result) == word
    assert says in result.headline


def test_other_findings_follow_and_never_replace_the_answer(library):
    depths = ask(library, "do the depths at Choba add up")
    assert (depths.verdict, [finding.kind for finding in depths.findings]) == ("normal", ["curve_label"])
    compared = ask(library, "BMGS vs Kor Road")
    assert compared.headline.startswith("BMGS Bori Field (2950 Ω·m) has a higher resistivity")
    assert compared.findings[0].kind == "table_swap"


def test_every_figure_in_a_headline_is_cited_and_a_doubted_one_has_its_finding(library):
    def doubted(findings):
        sides = [side for finding in findings for side in finding.sides if side.standing in ("set aside", "disputed")]
        return {figure for side in sides for figure in side.figures}

    anywhere = doubted(library.findings())
    for station in library.reference.stations.values():
        for kind in set(KINDS) - {"reading"}:
            for topic in TOPICS.get(kind, ["overview"]):
                places = (station, library.places.find("Bank Road")) if kind == "compare" else (station,)
                result = answer(library, Understanding(kind=kind, places=places, topic=topic))
                computed = {side.computed for finding in result.findings for side in finding.sides}
                shown = set(re.findall(r"[\d.]+ (?:Ω·m|m\b)", result.headline)) - computed
                assert shown <= {figure.shown for figure in result.figures}, result.headline
                assert anywhere.intersection(result.figures) <= doubted(result.findings), result.headline


def test_a_survey_added_by_the_office_is_understood_and_an_erratum_is_followed(home):
    office = Office(home)
    first, *rest = entries()
    office.add([replace(first, name="Good Shepherd School"), replace(rest[1], name="Market Road"), rest[0], *rest[2:]])
    assert names(ask(office.library, "1600 at good sheperd sch")) == ["Good Shepherd School"]
    assert ask(office.library, "is 1600 good in newtown").area.name == "Newtown"
    assert ask(office.library, "300 ohm-m at Market Road").candidates == ("Market Road, Bori", "Market Road, Newtown")
    assert ask(office.library, "300 ohm-m at Market Road, Newtown").stations[0].area.name == "Newtown"
    assert "Did you mean VES 2 in Newtown?" in ask(office.library, "do the depths of VES 2 add up").headline
    assert ask(office.library, "VES 2 in Bori gave 300").area.name == "Bori"
    assert ask(office.library, "do the depths of VES 2 at Newtown add up").verdict == "anomalous"
    assert "43.4 m (disputed" in ask(office.library, "how deep is Newtown VES 2").headline

    form = AmendmentForm("erratum", "34.4", "A. B. Okoro", "2026-01-05", "Digits exchanged")
    office.record(
        lambda library, draft: settle(library, draft, find_fact(office.station("VES 2"), "layer 3 depth to base"), form)
    )
    assert "34.4 m (as amended by an erratum)" in ask(office.library, "how deep is Newtown VES 2").headline
    assert "it has been amended" in ask(office.library, "paper gives a depth of 43.4 m for Newtown VES 2").headline


def test_corrected_fields_are_checked(library):
    understood = understand(library, "the paper gives 2950 for BMGS")
    fields = {"places": ["Kenpoly sec school field"], "figure": "2950", "layer": "", "label": ""}
    assert answer(library, corrected(library, understood, **fields)).verdict == "anomalous"
    for field, typed, why in (
        ("layer", "x", "layer's number"),
        ("label", "Z", "curve type"),
        ("places", ["Atlantis"], "Atlantis"),
    ):
        with pytest.raises(InputError, match=why):
            corrected(library, understood, **fields | {field: typed})


def test_empty_and_overlong_text_is_refused(library):
    assert ask(library, "700 at Court Road".ljust(MAX_QUESTION)).verdict == "normal"
    for text, why in ((" \n", "Type a question"), ("x" * (MAX_QUESTION + 1), "limit of 1000 characters")):
        with pytest.raises(InputError, match=why):
            ask(library, text)


def assert_sound(library, text):
    understood = understand(library, text)
    for result in (answer(library, understood), *(answer(library, meant) for _, meant in choices(library, understood))):
        assert (result.verdict is None) == (result.intent in ("lookup", "compare"))
        assert result.intent != "unclear" or (result.verdict, result.stations) == ("uncertain", ())
        assert json.dumps(answer_json(result), allow_nan=False)
        assert to_text(answer_blocks(result))


@given(st.text(min_size=1, max_size=200).filter(str.strip))
def test_arbitrary_text_gets_an_answer(library, text):
    assert_sound(library, text)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS) | st.from_regex(r"[-0-9.,e°']{1,9}", fullmatch=True), min_size=1, max_size=14))
def test_shuffled_questions_get_an_answer(library, words):
    assert_sound(library, " ".join(words))


def test_a_snapshot_with_little_in_it_still_answers():
    bare = [
        paper(),
        site("s", "Bori"),
        reading("Egwi", [(100, None, None)]),
        reading("Okehi", [(1, 2, None), (3, None, None)], 1),
    ]
    for parts in (parts_of([]), parts_of(bare, [area("s", "Bori")])):
        sparse = library_of(parts)
        for case in CASES:
            assert_sound(sparse, case.text)


def test_the_command(cli):
    result = cli("ask", "Abeg, 40 ohm-m for Bori, e dey normal?", "--json").json()
    assert (result["intent"], result["verdict"], result["value"], result["area"]) == (
        "reading",
        "anomalous",
        40,
        "Bori",
    )
    assert cli("ask", "3000", "at", "Kenpoly", "--json").json()["candidates"][0] == "Kenpoly Convocation Arena"
    assert "above zero" in cli("ask", "-5 ohm-m in Bori").out
    assert "Deepest layer (inferred)" in cli("ask", "layers at Egwi").out
    assert cli("ask", "Egwi", "--jsno").status == 2
    refused = cli("ask", "x" * 5000)
    assert (refused.status, refused.err.count("\n")) == (1, 1)
