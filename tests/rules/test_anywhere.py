"""Answers by town, LGA and position, from local evidence or the region's."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.generated import DELTA
from vescheck.earth.ranges import Range
from vescheck.earth.setting import setting_meant
from vescheck.errors import InputError
from vescheck.places.nigeria import GAZETTEER
from vescheck.reports.answers import answer_blocks, banner, picture_caption
from vescheck.reports.as_json import answer_json
from vescheck.reports.text import to_text
from vescheck.rules.answer import plain


def ask(library, value, place, changes=None, **typed):
    return library.answer(replace(library.question(value, place, **typed), **changes or {}))


def text_of(answer):
    return " ".join(to_text(answer_blocks(answer)).split())


def test_every_labelled_place(cli):
    with (Path(__file__).parents[1] / "fixtures" / "cases" / "places.csv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file))
    assert len(cases) == 14
    for case in cases:
        answer = json.loads(cli("check", case["value"], case["flag"], case["place"], "--json").out)
        found = {**answer["place"], **answer, **(answer["regional"] or {"standing": None})}
        for key in ("state", "setting", "verdict", "basis", "standing"):
            assert (found[key] or "") == case[key], case


def test_the_bundled_ranges_are_the_published_ones(library, shared):
    with (shared / "reference" / "published-ranges.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row, published in zip(rows, library.reference.ranges, strict=True):
        area, extent = published.area, library.reference.extents[published.area.id]
        assert (area.name, area.extent, area.setting_name or "") == (row["area"], row["extent"], row["setting"])
        assert (published.low.text, published.high.text) == (row["min_ohm_m"], row["max_ohm_m"])
        assert [end.text for end in published.depths or ()] == [
            row[key] for key in ("depth_min_m", "depth_max_m") if row[key]
        ]
        assert (published.source.title, published.source.doi or "") == (row["title"], row["doi"])
        assert bool(published.note or published.water_warning) == bool(row["note"])
        assert (extent.lga.code if extent.lga else "") == row["lga_code"]
        assert (extent.place is not None) == (row["extent"] in ("town", "lga"))
        assert extent.centre == ((float(row["latitude"]), float(row["longitude"])) if row["latitude"] else None)


def what_counts(answer):
    printed = answer_json(answer)
    return {key: printed[key] for key in ("verdict", "basis", "regional", "bands", "warned")} | {
        key: printed["place"][key] for key in ("lga", "state", "setting")
    }


def name_and_position_agree(library, town, value):
    by_name = ask(library, value, library.places.label(town))
    by_position = ask(library, value, f"{town.position.latitude:.4f}, {town.position.longitude:.4f}")
    assert what_counts(by_name) == what_counts(by_position), town


@settings(max_examples=400)
@given(st.integers(0, 21_637), st.floats(0, 5))
@example(0, 3)
def test_a_towns_name_and_its_position_agree(library, index, power):
    """A town that is listed twice answers to its name as its first entry."""
    town = GAZETTEER.towns[index]
    first = min(
        GAZETTEER.towns_named(town.name),
        key=lambda one: (one.lga is not town.lga, one.position.distance_m(town.position)),
    )
    name_and_position_agree(library, first, 10**power)


def test_they_agree_at_every_town_near_a_survey(library):
    centres = [extent.centre for extent in library.reference.extents.values() if extent.centre]
    near = [
        town
        for town in GAZETTEER.towns
        if any(abs(town.position[0] - at[0]) + abs(town.position[1] - at[1]) < 0.07 for at in centres)
    ]
    assert len(near) > 200
    for town in near:
        if town in GAZETTEER.towns_named(town.name):
            name_and_position_agree(library, town, 700)


@pytest.mark.parametrize(
    ("place", "areas"),
    [
        ("Choba", ["Choba", "Obio/Akpor"]),
        ("Obio/Akpor", ["Choba", "Obio/Akpor"]),
        ("4.8617, 7.0225", ["Obio/Akpor"]),
        ("Khana", ["Bori"]),
        ("5.1390, 7.1392", ["Etche"]),
        ("5.0113, 6.2676", ["Yenagoa"]),  # 9.4 km from a city
        ("5.0213, 6.2676", []),
        ("5.6333, 5.7048", ["Jeddo"]),  # 4.4 km from a village
        ("5.6433, 5.7048", []),
        ("Okija", []),
        ("Pompo, Minna", []),
        ("Parts of Bayelsa State", []),
    ],
)
def test_what_is_local(library, place, areas):
    assert [area.name for area in ask(library, 900, place).locality.areas] == areas


def test_a_site_is_regional_evidence_and_comes_first_when_near(library):
    answer = ask(library, 120, "Akure")
    assert (answer.basis, answer.region.surveys[0].area.name) == ("regional", "Ire-Akari Estate, Akure")


def test_each_survey_counts_once_nearest_first_and_every_bar_is_cited(library):
    answer = ask(library, 800, "Port Harcourt")
    surveys = answer.region.surveys
    assert (len(surveys), len(answer.picture.bars)) == (11, 13)  # Uyo and Ukanafun each have two ranges.
    known = [survey.distance_m for survey in surveys if survey.distance_m is not None]
    assert known == sorted(known) and surveys[0].area.name == "Obio/Akpor"
    cited = {source.short for source in answer.sources}
    assert all(bar.label.rpartition("(")[2].rstrip(")") in cited for bar in answer.picture.bars)
    assert [bar.kind == "observed" for bar in answer.picture.bars] == [
        bar.span.holds(800) for bar in answer.picture.bars
    ]
    assert (banner(answer).word, banner(answer).tone) == ("Typical of the region", "doubt")
    assert "no local survey is on record" in banner(answer).text and "May share soundings" in text_of(answer)


@pytest.mark.parametrize(
    ("value", "verdict", "standing"),
    [
        (3.9, "anomalous", "outside"),
        (4, "uncertain", "outside"),
        (1200, "uncertain", "outside"),
        (1201, "anomalous", "outside"),
    ],
)
def test_anomalous_is_more_than_half_again_beyond_every_survey(library, value, verdict, standing):
    answer = ask(library, value, "Ibadan")
    assert (answer.verdict, answer.standing) == (verdict, standing)


@given(st.floats(-1, 6), st.sampled_from(["Warri", "Ibadan", "Enugu", "Kano", "Badagry", DELTA]))
def test_only_local_evidence_makes_a_reading_normal(library, power, place):
    assert ask(library, 10**power, place).verdict != "normal"


def test_with_few_surveys_they_are_shown_and_give_no_standing(library):
    answer = ask(library, 1e6, "Enugu")
    assert (answer.verdict, answer.basis, answer_json(answer)["regional"]) == ("uncertain", "none", None)
    assert [bar.label.split(",")[0] for bar in answer.picture.bars] == ["Ezza North", "Ohafia"]


def test_a_range_in_the_wider_scope_keeps_a_reading_from_being_anomalous(library):
    answer = ask(library, 20_000, "Yenagoa")
    assert answer.verdict == "uncertain" and "published for Ukanafun, 4680 to 30700" in answer.headline
    assert ask(library, 40_000, "Yenagoa").verdict == "anomalous"
    assert ask(library, 30, "Yenagoa").verdict == "anomalous"  # Inside Uyo's range, but below the floor.


def test_mixed_ground_is_asked_for_and_the_user_can_always_overrule(library):
    answer = ask(library, 800, "Asaba")
    assert (answer.verdict, answer.locality.setting, banner(answer).word) == ("uncertain", None, "Which ground?")
    assert [setting.name for setting in answer.possible_settings][:2] == ["River alluvium", DELTA]
    assert ask(library, 800, "Asaba", setting="Niger Delta").standing == "typical"
    overruled = ask(library, 2000, "Bori", setting="basement")
    assert (overruled.verdict, overruled.basis, overruled.locality.setting_from) == ("anomalous", "regional", "user")
    with pytest.raises(InputError, match="No setting is called"):
        ask(library, 800, "Asaba", setting="sandy")


def test_the_user_can_correct_the_lga(library):
    assert ask(library, 800, "Port Harcourt").basis == "regional"
    corrected = ask(library, 800, "Port Harcourt", lga="obio akpor")
    assert (corrected.verdict, corrected.locality.lga) == ("normal", "Obio/Akpor")


def test_an_area_of_no_setting_is_local_but_never_widened(library):
    assert ask(library, 500, "Lokoja").verdict == "normal"
    assert ask(library, 1e6, "Lokoja", setting="Basement").verdict == "uncertain"


def test_depths_come_from_here_or_from_the_nearest_surveys(library):
    def depths(place):
        return " ".join(map(plain, ask(library, 200, place).depths))

    assert "In Onitsha, the aquifer's depth to top is 21 m (Osele et al., 2016" in depths("Onitsha")
    assert "45 m (Menegbo" in depths("Bori") and "at Kor Road" in depths("Bori")
    assert depths("Ibadan").startswith("In Ekiti State University farm, Ado-Ekiti, 148 km away")
    assert "does not say whether the depth is to its top" in depths("Abuja")
    assert "37.25" not in depths("Etche")  # Egwi's is disputed.


def test_advice_follows_the_ground(library):
    for value in (3, 40, 5000):
        inland = text_of(ask(library, value, "Ado-Ekiti")).partition("Sources")[0]
        assert not any(word in inland for word in ("salt", "brackish", "oil", "tidal", "hydrocarbon"))
    assert "clayey weathered rock" in ask(library, 40, "Ado-Ekiti").headline
    coastal = text_of(ask(library, 40, "Bonny"))
    assert all(words in coastal for words in ("brackish", "weathered oil", "The sea or an estuary is"))
    assert "estuary" not in text_of(ask(library, 400, "Bonny"))


def test_no_reference_is_a_placeholder(library):
    references = [one for value in (3, 50_000) for one in answer_json(ask(library, value, "Bori"))["references"]]
    assert "Investigations of geoelectrical signatures" in " ".join(references)
    assert not any("[" in reference for reference in references)


@pytest.mark.parametrize(
    ("place", "changes"),
    [("Bori", {"range_ohm_m": Range(45, 2500)}), ("Bori", {"beneath_ohm_m": 20}), ("Jeddo", {})],
)
def test_a_normal_reading_with_a_warning_does_not_look_reassuring(library, place, changes):
    answer = ask(library, 1000, place, changes)
    assert (answer.verdict, banner(answer).word, banner(answer).tone) == ("normal", "Normal, with a warning", "doubt")
    assert banner(ask(library, 1000, "Bori", {"range_ohm_m": Range(500, 2500)})).tone == "good"


def test_a_converted_position_names_its_transformation(library):
    text = text_of(ask(library, 900, "Minna datum, zone 32 Northing 517050 Easting 319770"))
    assert "Khana LGA" in text and "EPSG:1168" in text


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ("Niger Delta (Benin Formation)", "niger-delta"),
        ("Niger Delta, Nigeria", "niger-delta"),
        ("Eastern Niger Delta", "niger-delta"),
        ("Coastal Plain Sand", "niger-delta"),
        ("Middle Niger Basin", "nupe"),
        ("Basement complex of south-western Nigeria", "basement"),
        ("Coastal Plain Sands of the Dahomey Basin", None),
        ("Coastal alluvium", None),
        ("Sands over basement", None),
        ("Delta sands", None),
    ],
)
def test_text_means_the_one_setting_that_it_mentions(text, setting):
    assert getattr(setting_meant(text), "id", None) == setting


def test_overruling_the_ground_on_the_coast_keeps_the_salt_warning(library):
    bonny = ask(library, 5, "Bonny", setting="alluvium")
    assert "may hold salt water" in bonny.headline and f"geological map shows {DELTA} here" in bonny.headline
    for place in ("Bori", "Kogam Street"):
        answer = ask(library, 30, place, setting="basement")
        assert (answer.verdict, answer.basis, answer.standing) == ("uncertain", "regional", "uncommon")
        assert "no local survey of Basement Complex" in answer.headline and "brackish" in answer.headline
        assert "for Bori is set aside" in answer.headline and "Bori (13 stations)" in text_of(answer)
    assert ask(library, 2950, "BMGS", setting="alluvium").basis == "none"
    assert "Warning from Jeddo" in ask(library, 500, "Jeddo", setting="alluvium").headline


@pytest.mark.parametrize(("place", "setting"), [("BMGS", DELTA), ("Bori", DELTA), ("Asaba", "alluvium")])
def test_ground_that_agrees_with_what_is_known_is_not_warned_of(library, place, setting):
    assert not ask(library, 2950, place, setting=setting).warned


@pytest.mark.parametrize("place", ["Kano", "Enugu", "Maiduguri"])
def test_the_low_warning_contradicts_no_verdict_and_is_stronger_below_ten(library, place):
    [very_low], [low] = (ask(library, value, place).warnings for value in (1, 12))
    assert "below 10" in very_low and "seldom a usable aquifer" in very_low
    assert "below 60" in low and "common" not in low


def test_an_easting_and_a_northing_get_no_hint_about_latitude(library):
    answer = ask(library, 300, "517050 319770 32N")
    assert "swapped" not in answer.headline and not answer.candidates


def test_a_range_of_unknown_ground_on_mixed_ground_is_warned_of(library):
    answer = ask(library, 200, "Lokoja")
    assert banner(answer).word == "Normal, with a warning"
    assert "Lokoja LGA is mixed" in answer.headline and "of unknown ground" in answer.headline


def test_salt_is_warned_of_on_unknown_ground_only_where_the_map_allows_it(library):
    for value in (5, 15):
        inland = text_of(ask(library, value, "Lokoja")).partition("Sources")[0]
        assert "clay" in inland and "salt" not in inland and "brackish" not in inland
    assert all("brackish" in ask(library, 15, place).headline for place in ("Asaba", "51.5, -0.1"))


def test_depths_are_quoted_only_from_nearby(library):
    def depths(place):
        return " ".join(map(plain, ask(library, 200, place).depths))

    assert not any(far in depths("Ibadan") for far in ("Federal Capital", "Zaria", "Minna", "Kumbotso", "Dawakin"))
    assert "Federal Capital" in depths("Abuja") and depths("Jalingo") == ""


def test_the_picture_says_why_it_has_more_bars_than_surveys(library):
    assert "counts once: Ukanafun and Uyo." in picture_caption(ask(library, 800, "Port Harcourt"))
    assert "counts once" not in picture_caption(ask(library, 120, "Ibadan"))


def test_the_geological_map_is_credited(library):
    assert all("British Geological Survey" in text_of(ask(library, 200, place)) for place in ("Ibadan", "Asaba"))
