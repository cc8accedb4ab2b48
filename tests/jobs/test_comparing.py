"""The suggested order of a job's points, and those that stand apart."""

from dataclasses import replace
from itertools import permutations

import pytest

from tests.support.known_ground import SAND_OVER_CLAY, candidate_over, profile_over
from tests.support.whole_surveys import ADO_EKITI, grid_position
from vescheck.earth.layers import LayerModel
from vescheck.earth.position import Location
from vescheck.earth.ranges import Range
from vescheck.earth.setting import BASEMENT
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.hazards import HAZARDS, HazardCheck
from vescheck.jobs.model import UNFILED, Distance, Job, Point
from vescheck.jobs.oddities import far_points, unlike_points
from vescheck.jobs.ranking import suggest_order
from vescheck.rules.locality import Locality

TOO_CLOSE = [HazardCheck(HAZARDS[0], Distance(metres=5))]
PEGS = [grid_position(index)[:2] for index in range(8)]
SWAPPED = "Its latitude and longitude look swapped."


def sand(thickness_m, ohm_m=400, **options):
    return profile_over(LayerModel((120, 28, ohm_m, 19), (1, 9, thickness_m)), **options)


def names(ranked):
    return [candidate.name for candidate, _ in ranked]


def assessment_of(candidates, site="School", **fields):
    job = Job(site=site, points=tuple(one.point for one in candidates), **fields)
    return Assessment(job, Locality(), tuple(candidates))


def far(positions):
    points = [Point(id=str(index), name="Peg", location=one and Location(*one)) for index, one in enumerate(positions)]
    return {int(point_id): query for point_id, query in far_points(points).items()}


def test_fewer_faults_come_first_then_more_aquifer_and_each_has_its_reason():
    ranked = suggest_order(
        [
            candidate_over("Unfitted", None),
            candidate_over("Clay", profile_over(LayerModel((120, 19), (2,)))),
            candidate_over("Both", sand(70, rms_percent=30), TOO_CLOSE),
            candidate_over("Close", sand(60), TOO_CLOSE),
            candidate_over("Thin", sand(18)),
            candidate_over("Thick", sand(40)),
        ]
    )
    assert names(ranked) == ["Thick", "Thin", "Close", "Both", "Clay", "Unfitted"]
    assert ranked[0].reason == "It has 40 m of aquifer, of 400 Ω·m."
    assert "too close to a hazard" in ranked[3].reason and "fits the readings poorly" in ranked[3].reason
    assert [one.reason for one in ranked[4:]] == ["Its sounding shows no aquifer.", "It has no fitted sounding."]


def test_only_wet_aquifer_within_reach_counts():
    points = {"Dry": sand(40, water_level="35"), "Unseen": sand(90, reach_m=30), "Wet": sand(25)}
    ranked = suggest_order([candidate_over(*pair) for pair in points.items()])
    assert names(ranked) == ["Wet", "Unseen", "Dry"]
    assert "at least 20 m" in ranked[1].reason and "15 m of aquifer below the water level" in ranked[2].reason


@pytest.mark.parametrize(
    ("options", "where"),
    [({"reach_m": 9}, "deeper than the readings reach"), ({"water_level": "40"}, "above the water")],
)
def test_an_aquifer_of_which_none_counts_is_not_said_to_be_0_m_thick(options, where):
    [(_, reason)] = suggest_order([candidate_over("A", sand(18, aquifers=[3], **options))])
    assert where in reason and " 0 m" not in reason


def test_over_bedrock_the_thicker_overburden_comes_first():
    grounds = {"Shallow": LayerModel((300, 90, 2500), (2, 14)), "Deep": LayerModel((300, 45, 2500), (2, 30))}
    ranked = suggest_order([candidate_over(name, profile_over(model, BASEMENT)) for name, model in grounds.items()])
    assert ranked[0].reason == "It has 32 m of overburden, with an aquifer of 45 Ω·m."


def test_the_order_does_not_depend_on_the_order_of_adding_even_among_equals():
    same = profile_over(SAND_OVER_CLAY)
    twins = [candidate_over(name, same) for name in ("VES 10", "VES 2", "ves-02")]
    candidates = [*twins, candidate_over("VES 2", same, id="again"), candidate_over("VES 11", sand(40))]
    orders = {tuple(one.id for one, _ in suggest_order(order)) for order in permutations(candidates)}
    assert [(order[0], order[-1]) for order in orders] == [("VES 11", "VES 10")]


def test_decisions_come_before_the_suggestion_and_the_consultants_order_before_both():
    decisions = {"Best": (60, "reject"), "Good": (40, None), "Fair": (30, "reserve"), "Poor": (18, "drill")}
    candidates = [
        candidate_over(name, sand(metres), recommendation={"decision": decision})
        for name, (metres, decision) in decisions.items()
    ]
    assert [one.name for one in assessment_of(candidates, unranked=True).preferred] == ["Poor", "Fair", "Good", "Best"]
    assert [one.name for one in assessment_of(candidates).preferred] == list(decisions)


@pytest.mark.parametrize("count", [0, 1, 2, 3, 4, 8])
def test_pegs_on_one_site_are_not_queried(count):
    assert far([*PEGS[:count], None]) == {}


@pytest.mark.parametrize("count", [3, 4, 6, 20])
def test_a_long_even_traverse_is_not_queried(count):
    assert far([(7.6, 5.2 + 0.03 * step) for step in range(count)]) == {}


@pytest.mark.parametrize("others", [2, 3, 7])
def test_a_slipped_digit_is_queried_and_a_swap_is_named(others):
    latitude, longitude = PEGS[-1]
    assert far([*PEGS[:others], (latitude + 0.1, longitude)]) == {
        others: "It is 11 km from the other points. Check its position."
    }
    [(index, query)] = far([*PEGS[:others], (longitude, latitude)]).items()
    assert index == others and query.endswith(SWAPPED)


def test_several_swapped_points_do_not_hide_each_other():
    queries = far([*PEGS[:5], *(peg[::-1] for peg in PEGS[5:])])
    assert set(queries) == {5, 6, 7} and all(query.endswith(SWAPPED) for query in queries.values())


@pytest.mark.parametrize("half", [1, 2, 4])
def test_when_half_are_swapped_all_are_queried_since_either_half_may_be_right(half):
    queries = far([*PEGS[:half], *(peg[::-1] for peg in PEGS[half : 2 * half])])
    assert len(queries) == 2 * half and all("km from the job's other" in query for query in queries.values())


def test_unfiled_soundings_may_be_from_anywhere():
    places = (ADO_EKITI, ADO_EKITI[::-1])
    candidates = [candidate_over(str(place), None, location=Location(*place)) for place in places]
    assert assessment_of(candidates).far and not assessment_of(candidates, UNFILED).far


def unlike(values):
    return unlike_points([candidate_over(str(index), sand(20, value)) for index, value in enumerate(values)])


def test_a_point_unlike_the_others_is_named_with_their_median():
    assert unlike([380, 400, 420, 440, 4000]) == {
        "4": ["Its aquifer's resistivity, 4000 Ω·m, is unlike the other points', whose median is 410 Ω·m."]
    }
    assert set(unlike([400, 400, 400, 400, 70])) == {"4"}


@pytest.mark.parametrize("values", [[400, 400, 400, 4000], [400, 400, 400, 400, 900], [70, 200, 600, 1800, 5400]])
def test_nothing_is_unlike_among_too_few_or_in_ground_that_varies_anyway(values):
    assert unlike(values) == {}


def test_a_thin_sand_over_clay_comes_before_a_thick_one_over_salt_water():
    over_salt = candidate_over("A", profile_over(LayerModel((120, 900, 4), (8, 50))))
    first, second = suggest_order([over_salt, candidate_over("B", profile_over(LayerModel((120, 900, 25), (8, 20))))])
    assert first.candidate.name == "B" and "salt water may lie just beneath" in second.reason


def test_a_low_value_beneath_is_no_fault_while_its_range_leaves_it_open():
    profile = profile_over(LayerModel((120, 900, 4), (8, 50)))
    *above, low = profile.layers
    unsure = replace(low, ranges=low.ranges._replace(resistivity_ohm_m=Range(3, 600)))
    [ranked] = suggest_order([candidate_over("A", replace(profile, layers=(*above, unsure)))])
    assert "salt" not in ranked.reason
