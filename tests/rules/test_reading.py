import csv
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.generated import DELTA, area, library_of, paper, parts_of, reading, site
from vescheck.earth.ranges import Range
from vescheck.earth.setting import NIGER_DELTA
from vescheck.reports.answers import answer_blocks
from vescheck.reports.text import to_text
from vescheck.rules.answer import plain
from vescheck.rules.question import FitQuality


def ask(library, value, place, changes=None, **typed):
    return library.answer(replace(library.question(value, place, **typed), **changes or {}))


def cautions(answer):
    return " ".join(map(plain, answer.cautions))


def towns(*specs, extra=()):
    """Each is a name, its stations' aquifer resistivities, and its area's fields."""
    documents = [paper(), *extra]
    for name, values, _ in specs:
        documents.append(site(name, name))
        documents += [
            reading(f"{name} {n}", [(5, 10, 10), (value, 30, 40), (5, None, None)], 2, name)
            for n, value in enumerate(values)
        ]
    return library_of(parts_of(documents, [area(name, name, **fields) for name, _, fields in specs]))


def test_every_labelled_case(library):
    with (Path(__file__).parents[1] / "fixtures" / "cases" / "verdicts.csv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file))
    assert len(cases) == 31
    for case in cases:
        place = library.places.one_of(
            *(case["place"] if case["place_kind"] == k else None for k in ("station", "area", "at"))
        )
        assert ask(library, case["value_ohm_m"], place).verdict == case["verdict"], case


@pytest.mark.parametrize(
    ("place", "observed", "predicted"), [("Bori", (149, 3706), (115, 13105)), ("Etche", (1081.5, 5776.1), (546, 13824))]
)
def test_the_bands(library, place, observed, predicted):
    bars = ask(library, 2000, place).picture.bars
    assert (bars[0].span, tuple(map(round, bars[1].span))) == (observed, predicted)


@pytest.mark.parametrize(
    ("value", "place", "verdict", "because"),
    [
        (2950, "BMGS Bori Field", "normal", "within a factor of 1.5 of the published value for this station"),
        (1051.5, "Court Road", "normal", "701 Ω·m"),
        (1052, "Court Road", "uncertain", "not within a factor of 1.5 of this station's 701 Ω·m"),
        (5, "Court Road", "anomalous", "salt water"),
        (3706, "Bori", "normal", "inside the range of the 13 published stations"),
        (3707, "Bori", "uncertain", "above the range of the 13 published stations in Bori, but inside"),
        (300, "Etche", "uncertain", "only inferred and it is not anomalous across Rivers State"),
        (40, "Etche", "anomalous", "clay or hold brackish water"),
        (500, "Choba", "normal", "Choba Lawn Tennis Field, 474.3 Ω·m"),
        (8, "Choba", "anomalous", "22 published stations in Rivers State"),
        (2868, "Yenagoa", "normal", "60 to 2868 Ω·m"),
        (4000, "Yenagoa", "uncertain", f"not anomalous across {DELTA}"),
        (25, "Uyo", "uncertain", "nothing below 60 Ω·m is called normal"),
        (60, "Uyo", "normal", "inside the range published"),
        (1500, DELTA, "uncertain", "only a local survey can show it to be normal"),
    ],
)
def test_verdicts_say_why(library, value, place, verdict, because):
    answer = ask(library, value, place)
    assert answer.verdict == verdict
    assert because in answer.headline
    assert "Have the water tested" in plain(answer.next_steps[-1])


def test_bmgs_shows_both_figures_and_why_one_is_trusted(library):
    text = to_text(answer_blocks(ask(library, "2,950", "BMGS Bori Field")))
    assert "2950 Ω·m (Menegbo et al., 2024, Figure 2(c), layer 5)" in text
    assert "3706 Ω·m (Menegbo et al., 2024, Table 1 (summary), row BMGS Bori Field, PDF page 7)" in text
    assert "The layer tables are trusted: the coordinates" in text


def test_a_discredited_figure_is_queried_in_the_headline(library):
    assert "belongs to Kenpoly Sec School Field: was it measured, or copied?" in ask(library, 3706, "BMGS").headline
    assert "copied" not in ask(library, 3706, "Kenpoly Sec School Field").headline
    assert "copied" not in ask(library, 3700, "BMGS").headline


def test_findings_stand_beside_a_verdict_without_changing_it(library):
    answer = ask(library, 5600, "Egwi")
    assert answer.verdict == "normal"
    assert [finding.kind for finding in answer.findings] == ["depth_arithmetic", "aquifer_mixed_layers"]
    assert "deepest layer (inferred)" in cautions(answer)


def test_a_position_takes_the_area_not_the_nearest_station(library):
    answer = ask(library, 3000, "4.664385, 7.36778")
    assert (answer.verdict, answer.area.name) == ("normal", "Bori")
    assert "0 m from Kogam Street" in plain(answer.reasons[0])


def test_a_position_abroad_is_asked_for_its_ground(library):
    answer = ask(library, 5, "51.5, -0.1")
    assert (answer.verdict, answer.basis, answer.locality.state) == ("uncertain", "none", None)
    assert NIGER_DELTA in answer.possible_settings
    assert "salt water" in answer.headline and "swapped" not in answer.headline


def test_swapped_coordinates_are_pointed_out_not_mended(library):
    answer = ask(library, 2000, "7.37508, 4.67592")
    assert answer.verdict != "normal" and "look swapped" in answer.headline
    assert ask(library, 2000, answer.candidates[0]).verdict == "normal"


def test_a_paper_counts_from_its_year(library):
    assert ask(library, 2950, "BMGS", as_of="2024-01-01").verdict == "normal"
    before = ask(library, 2950, "BMGS", as_of="2023-12-31")
    assert before.verdict == "uncertain" and "not published by that date" in before.headline
    assert ask(library, 900, "Yenagoa", as_of="2011-12-31").verdict == "uncertain"
    assert ask(library, 2950, "4.67, 7.37", as_of="2023-12-31").area is None


def test_inferred_aquifers_alone_never_make_a_reading_anomalous(library):
    assert ask(library, 40, "Etche", as_of="2023-01-01").verdict == "uncertain"


def test_a_station_left_out_is_not_its_own_evidence(library):
    answer = ask(library, 149, "Kogam Street", leave_out=["Kogam Street"])
    assert answer.verdict == "anomalous" and len(answer.records) == 12
    assert ask(library, 1896, "Tigidam Street", leave_out=["Tigidam Street"]).verdict == "uncertain"


def test_a_station_in_conflict_is_uncertain_and_out_of_the_bands():
    layers = [(5, 10, 10), (900, 30, 40), (5, None, None)]
    torn = reading("Torn", layers, 2, "Aba", reportedAquiferResistivityOhmM=90_000)
    library = towns(("Aba", [500, 600, 700, 800, 900], {}), extra=[torn])
    assert {ask(library, value, "Torn").verdict for value in (1, 900, 90_000)} == {"uncertain"}
    answer = ask(library, 700, "Aba")
    assert len(answer.records) == 5 and "Torn (its value is in conflict)" in " ".join(map(plain, answer.reasons))


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ({}, "anomalous"),
        ({"state": "Delta"}, "anomalous"),
        ({"setting": "Basement"}, "uncertain"),
        ({"setting": None}, "uncertain"),
    ],
)
def test_widening_stops_at_the_setting(fields, verdict):
    library = towns(("Aba", [500, 600, 700, 800, 900], {}), ("Eke", [700], fields))
    assert ask(library, 90_000, "Eke").verdict == verdict


def test_the_floor_of_sixty_is_for_the_delta_but_the_warning_is_for_everywhere():
    values = [30, 35, 40, 45, 50]
    library = towns(("Aba", values, {}), ("Eke", values, {"setting": "Basement"}))
    answers = [ask(library, 40, place) for place in ("Aba", "Eke")]
    assert [answer.verdict for answer in answers] == ["uncertain", "normal"]
    assert "brackish" in answers[0].headline
    assert "clayey" in answers[1].headline and "brackish" not in answers[1].headline


def test_a_published_range_keeps_a_reading_from_being_anomalous():
    parts = towns(("Aba", [500, 600, 700, 800, 900], {})).reference.parts.to_json()
    parts.curated["sources"] = [{"id": "r", "title": "Range", "year": 2010}]
    parts.curated["ranges"] = [{"source": "r", "area": "Aba", "printed_in": "Abstract", "low": "100", "high": "9000"}]
    assert [ask(library_of(parts), value, "Aba").verdict for value in (9000, 9001)] == ["uncertain", "anomalous"]


@pytest.mark.parametrize(
    ("fit", "verdict"),
    [
        (FitQuality(15, 1.5), "normal"),
        (FitQuality(15.1), "uncertain"),
        (FitQuality(3, 1.6), "uncertain"),
        (FitQuality(3, 1, True), "uncertain"),
    ],
)
def test_a_poor_inversion_gives_no_verdict(library, fit, verdict):
    assert ask(library, 2000, "Bori", {"fit": fit}).verdict == verdict


def test_the_headline_says_what_a_range_cannot_exclude(library):
    def headline(value, low, high):
        return ask(library, value, "Bori", {"range_ohm_m": Range(low, high)}).headline

    assert "is normal throughout" in headline(2000, 1500, 2500)
    assert "cannot exclude an anomalous value or an uncertain value" in headline(2000, 1500, 20_000)
    assert "a normal value" in headline(20_000, 100, 30_000)


def test_a_range_across_a_gap_between_stations_is_not_normal_throughout():
    answer = ask(towns(("Aba", [300, 3000], {})), 400, "Aba", {"range_ohm_m": Range(350, 2500)})
    assert "cannot exclude an uncertain value" in answer.headline


def test_a_trimmed_range_is_not_called_the_range():
    library = towns(("Aba", range(500, 1000, 10), {}))
    assert "below the central 95% of the 50 published stations" in ask(library, 500, "Aba").headline


def test_low_ground_just_beneath_is_warned_of(library):
    answer = ask(library, 2000, "Bori", {"beneath_ohm_m": 4})
    assert answer.verdict == "normal" and "just beneath reads 4 Ω·m" in answer.headline


def test_depths_add_cautions_but_leave_the_verdict(library):
    answer = ask(library, 2000, "Bori", top="2", base="6", water_level="9")
    assert answer.verdict == "normal"
    assert all(words in cautions(answer) for words in ("much shallower", "much thinner", "above the water level"))
    assert cautions(ask(library, 2000, "Bori", top="25", base="60", water_level="9")) == ""


@given(st.floats(0.001, 1e7), st.data())
def test_any_reading_anywhere_gets_the_same_words_twice(library, value, data):
    place = data.draw(st.sampled_from([*library.reference.stations.values(), *library.reference.areas.values()]))
    answer = ask(library, value, place)
    assert to_text(answer_blocks(answer)) == to_text(answer_blocks(ask(library, value, place)))
    assert value >= 60 or answer.verdict != "normal" or not (answer.locality.setting or NIGER_DELTA).coastal
