"""Towns, states and grounds, in a question and in a place field."""

import pytest

from vescheck.app.ask import answer, ask, choices, understand
from vescheck.errors import InputError


@pytest.mark.parametrize(
    ("where", "name", "ground", "said_by"),
    [
        ("in Bori on basement", "Bori", "Basement Complex", "user"),
        ("in Lokoja on basement", "Lokoja", "Basement Complex", "user"),
        ("in the basement at Ibadan", "Ibadan", "Basement Complex", "user"),
        ("in Asaba on alluvium", "Asaba", "River alluvium", "user"),
        ("at 6.2, 6.73 on alluvium", "Asaba", "River alluvium", "user"),
        ("in Port Harcourt, Niger Delta", "Port Harcourt", "Niger Delta sediments", "user"),
        ("in Benin City on the Benin Formation", "Benin City", "Niger Delta sediments", "user"),
        ("in Bori, not on basement", "Bori", "Niger Delta sediments", "stations"),
        ("in Warri in Delta State", "Warri", "Niger Delta sediments", "map"),
        ("in Delta State, at Warri", "Warri", "Niger Delta sediments", "map"),
        ("in Ibadan in Oyo State", "Ibadan", "Basement Complex", "map"),
        ("at Rumuokoro, Port Harcourt", "Rumuokoro", "Niger Delta sediments", "map"),
        ("in Sokoto", "Sokoto", "Sokoto Basin sediments", "map"),
    ],
)
def test_a_place_is_answered_on_the_ground_that_is_stated(library, where, name, ground, said_by):
    for retyped in (str, str.lower):
        here = ask(library, retyped(f"Is 300 ohm-m normal {where}?")).locality
        assert (here.name, here.setting.name, here.setting_from) == (name, ground, said_by)


@pytest.mark.parametrize(
    ("where", "says", "offered"),
    [
        ("in kaduna state", "Kaduna State is too wide", None),
        ("in Ikoyi", "Lagos State and Osun State", "Ikoyi, Lagos"),
        ("in Warri in Oyo State", "not one place", "Warri, Delta"),
        ("in Nnewi, Asaba", "not one place", "Asaba, Delta"),
        ("in Benin", "Did you mean Benin City?", "Benin City, Edo"),
        ("in Asaba on alluvium or basement", "only one ground", None),
    ],
)
def test_a_doubt_is_named_and_the_town_is_offered(library, where, says, offered):
    result = ask(library, f"Is 300 ohm-m normal {where}?")
    assert result.intent == "unclear" and says in result.headline
    assert offered is None or offered in result.candidates


@pytest.mark.parametrize(
    "wording", ["300 ohm-m in {0}", "300 ohm-m in {0} in {1} State on basement", "compare Bori and {0}, {1}"]
)
def test_no_town_of_the_gazetteer_is_said_to_be_unknown(library, wording):
    gazetteer = library.reference.gazetteer
    for town in (*gazetteer.sized_towns[::5], *gazetteer.towns[::150]):
        headline = ask(library, wording.format(town.name, town.state)).headline
        assert "has nothing for" not in headline and "not in the snapshot" not in headline, town.name


@pytest.mark.parametrize(
    ("text", "place", "then"),
    [
        ("what is typical in Warri", "Warri, Delta", "Across the 22 published stations"),
        ("what is typical in Bori on basement", "Bori on Basement Complex", "Basement Complex has 8"),
        ("How deep is the aquifer in Ibadan?", "Ibadan, Oyo", "148 km away, the aquifer's depth to base is 14.1 m"),
        ("How thick is the aquifer in Ibadan?", "Ibadan, Oyo", "143 km away, the aquifer's thickness is 2.5 m"),
    ],
)
def test_a_look_up_says_first_that_the_town_has_no_survey(library, text, place, then):
    result = ask(library, text)
    first, rest = result.headline.split(" as a whole. ")
    assert first.startswith(f"No survey is on record for {place}, so") and then in rest
    assert not text.startswith("How") or (result.depths and not result.reasons and not result.picture)


@pytest.mark.parametrize(
    ("where", "name", "assumption"),
    [
        ("at Bodija, Ibadan", "Ibadan", "do not change the question: “Bodija”"),
        ("in Ogbomosho", "Ogbomosho", "“Ogbomosho” is Ogbomosho, Oyo."),
    ],
)
def test_a_quarter_or_a_small_town_is_taken_as_an_assumption(library, where, name, assumption):
    result = ask(library, f"Is 300 ohm-m normal {where}?")
    assert result.locality.name == name and assumption in " ".join(result.restatement.assumed)


def test_a_town_with_no_survey_has_no_source_to_check(library):
    result = ask(library, "Is the curve label right in Warri?")
    assert result.intent == "unclear" and "No published sounding is on record for Warri, Delta" in result.headline


def test_a_look_up_on_mixed_ground_asks_which(library):
    understood = understand(library, "what is typical in Asaba")
    chosen = answer(library, dict(choices(library, understood))["Niger Delta sediments"])
    assert chosen.headline.startswith("No survey is on record for Asaba, Delta, so this is the record of Niger Delta")


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Ibadan Oyo State Nigeria", "Ibadan, Oyo"),
        ("Warri in Delta State", "Warri, Delta"),
        ("Rumuokoro, Port Harcourt", "Rumuokoro, Rivers"),
        ("rumuokoro port harcourt rivers state", "Rumuokoro, Rivers"),
    ],
)
def test_an_address_finds_its_town(library, typed, label):
    assert library.places.label(library.places.find(typed, "area")) == label


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Benin", ["Benin City, Edo"]),
        ("Bodija, Ibadan", ["Bodija Market, Oyo", "Ibadan, Oyo"]),
        ("Xyzzy Ibadan", ["Ibadan, Oyo"]),
        ("Rumuokoro, Ibadan", ["Rumuokoro, Rivers", "Ibadan, Oyo"]),
    ],
)
def test_part_of_a_name_is_offered_and_never_assumed(library, typed, offered):
    with pytest.raises(InputError) as refusal:
        library.places.find(typed, "area")
    assert list(refusal.value.candidates) == offered
