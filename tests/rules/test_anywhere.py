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
from vescheck.errors import InputError
from vescheck.places.nigeria import GAZETTEER
from vescheck.reports.answers import answer_blocks, banner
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
