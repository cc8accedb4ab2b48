from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.known_ground import SAND_OVER_CLAY, candidate_over, profile_over
from vescheck.earth.layers import LayerModel
from vescheck.earth.ranges import Range
from vescheck.earth.setting import BASEMENT, BUILT_IN
from vescheck.jobs.boreholes import contradictions, hole_warnings, screen_warnings, suggest_depths
from vescheck.jobs.model import Recommendation
from vescheck.rules.policy import CLAY_OHM_M

TWO_SANDS = LayerModel((120, 400, 25, 900, 200), (8, 20, 12, 30))
"""From 8 to 28 m and from 40 to 70 m."""
WEATHERED = LayerModel((300, 45, 2500), (2, 22))
CLAY = "which at 19 Ω·m may be clay or hold salty water."


def warnings(profile, top_m, base_m):
    return list(screen_warnings(Recommendation(screen_top_m=top_m, screen_base_m=base_m), profile))


def test_a_screen_in_the_clay_beneath_the_aquifer_is_a_concern_of_its_point():
    plan = {"decision": "drill", "total_depth_m": 75, "screen_top_m": 60, "screen_base_m": 72}
    assert candidate_over("VES 2", profile_over(SAND_OVER_CLAY), recommendation=plan).concerns == (
        "The screen is outside the aquifer, which lies from 10 to 28 m.",
        f"The screen is in layer 4, {CLAY}",
    )


@pytest.mark.parametrize(
    ("top_m", "base_m", "expected"),
    [
        (13, 25, []),
        (None, None, []),
        (20, None, []),
        (20, 26, [f"The screen is only 2 m from layer 4, {CLAY}"]),
        (26, 20, [f"The screen is only 2 m from layer 4, {CLAY}"]),
        (20, 28, [f"The screen is right against layer 4, {CLAY}"]),
        (20, 28.4, [f"The screen is in layer 4, {CLAY}"]),
        (11, 20, ["The screen is only 1 m from layer 2, which at 28 Ω·m may be clay or hold salty water."]),
        (
            24,
            32,
            [
                "4 m of the screen is outside the aquifer, which lies from 10 to 28 m.",
                f"The screen is in layer 4, {CLAY}",
            ],
        ),
        (
            None,
            60,
            ["The screen is outside the aquifer, which lies from 10 to 28 m.", f"The screen is in layer 4, {CLAY}"],
        ),
    ],
)
def test_a_screen_against_its_aquifer_and_the_clays(top_m, base_m, expected):
    assert warnings(profile_over(SAND_OVER_CLAY), top_m, base_m) == expected


def test_a_screen_against_the_water_level():
    profile = profile_over(SAND_OVER_CLAY, water_level="18")
    assert warnings(profile, 14, 18) == ["The screen is above the water level, at 18 m."]
    assert warnings(profile, 14, 22) == ["The top of the screen is above the water level, at 18 m."]
    assert warnings(profile, 18, 22) == []


def test_a_screen_against_the_depth_reached():
    profile = profile_over(LayerModel((120, 900), (8,)), reach_m=50)
    assert warnings(profile, 44, 50) == []
    assert warnings(profile, 44, 51) == ["The screen goes below the 50 m that the sounding reaches."]


def test_a_screen_where_there_is_no_aquifer():
    profile = profile_over(LayerModel((120, 19), (2,)))
    assert warnings(profile, 20, 26)[0] == "The sounding shows no aquifer for the screen."
    assert suggest_depths(profile) is None


def test_weathered_rock_is_the_aquifer_however_low_it_reads():
    assert warnings(profile_over(WEATHERED, BASEMENT), 15, 23) == []


def test_a_screen_may_be_in_either_of_two_aquifers_but_not_between_them():
    one, both = profile_over(TWO_SANDS, aquifers=[4]), profile_over(TWO_SANDS, aquifers=[4, 2])
    assert (both.aquifer.number, [layer.number for layer in both.aquifers]) == (4, [2, 4])
    assert warnings(one, 15, 24) == ["The screen is outside the aquifer, which lies from 40 to 70 m."]
    assert warnings(both, 15, 24) == warnings(both, 50, 60) == []
    assert warnings(both, 20, 50)[0] == (
        "12 m of the screen is outside the aquifer, which lies from 8 to 28 m and from 40 to 70 m."
    )
    assert suggest_depths(both) == suggest_depths(one)


@pytest.mark.parametrize(
    ("depths", "fault"),
    [
        ({"target_top_m": 30, "target_base_m": 20}, "The target's top is below its base."),
        ({"screen_top_m": 30, "screen_base_m": 20}, "The screen's top is below its base."),
        ({"target_top_m": 30, "total_depth_m": 20}, "The borehole stops above the target."),
        ({"screen_base_m": 30, "total_depth_m": 20}, "The screen goes below the total depth."),
        ({"casing_base_m": 30, "total_depth_m": 20}, "The casing goes below the total depth."),
        ({"casing_base_m": 10, "screen_top_m": 40}, "The casing stops above the screen."),
        ({"seal_base_m": 6, "screen_top_m": 0}, "The seal reaches into the screen."),
    ],
)
def test_depths_that_contradict_each_other(depths, fault):
    assert list(contradictions(Recommendation(**depths))) == [fault]


def test_the_suggested_screen_is_low_in_the_sand_and_clear_of_the_clay():
    plan = suggest_depths(profile_over(SAND_OVER_CLAY))
    assert (plan.screen_top_m, plan.screen_base_m, plan.total_depth_m, plan.seal_base_m) == (19, 25, 26, 6)


@pytest.mark.parametrize(
    ("depths", "warning"),
    [
        ({"seal_base_m": 0}, "A seal of under 3 m may let surface water down the hole."),
        ({"screen_top_m": 5}, "A screen less than 10 m down is easily polluted, and may run dry."),
        (
            {"casing_base_m": 15, "total_depth_m": 40},
            "The casing stops above the bedrock, at 24 m, so the hole may collapse.",
        ),
        ({"total_depth_m": 200}, "The hole goes far below the 60 m that the sounding reaches."),
    ],
)
def test_an_unsafe_hole(depths, warning):
    assert list(hole_warnings(Recommendation(**depths), profile_over(WEATHERED, BASEMENT, reach_m=60))) == [warning]


def test_no_screen_is_suggested_in_shallow_weathering_and_drilling_with_no_aquifer_is_a_concern():
    assert suggest_depths(profile_over(LayerModel((300, 45, 2500), (2, 6)), BASEMENT)) is None
    dry = candidate_over("A", profile_over(LayerModel((120, 19), (2,))), recommendation={"decision": "drill"})
    assert dry.concerns == ("No aquifer has been identified at this point.",)


def test_a_rejected_point_is_offered_no_depths():
    rejected = candidate_over("A", profile_over(SAND_OVER_CLAY), recommendation={"decision": "reject"})
    assert (rejected.depths_are_suggested, rejected.plan.depths) == (False, {})


def test_over_bedrock_the_hole_is_cased_to_the_rock_and_open_below():
    plan = suggest_depths(profile_over(WEATHERED, BASEMENT))
    assert (plan.screen_base_m, plan.casing_base_m, plan.total_depth_m) == (24, 25, 35)


def test_no_hole_is_suggested_down_to_bedrock_that_the_readings_do_not_reach():
    plan = suggest_depths(profile_over(LayerModel((300, 90, 2500), (2, 400)), BASEMENT, reach_m=60))
    assert plan.total_depth_m <= 60 and plan.casing_base_m is None


def test_no_depths_are_suggested_beyond_those_that_can_be_stored():
    assert suggest_depths(profile_over(LayerModel((20, 900), (6000,)), reach_m=9000)) is None
    assert suggest_depths(profile_over(LayerModel((900, 20), (6000,)), reach_m=9000)).screen_base_m < 100


@st.composite
def profiles(draw):
    def spread(low, high):
        """Evenly over the decades, and often a whole number, which lands on the limits."""
        values = st.floats(low, high).map(lambda power: 10**power)
        return values | values.map(lambda value: max(1, round(value)))

    count = draw(st.integers(1, 6))
    model = LayerModel(
        tuple(draw(spread(0.5, 4)) for _ in range(count)), tuple(draw(spread(-0.3, 2)) for _ in range(count - 1))
    )
    return profile_over(
        model,
        draw(st.sampled_from(BUILT_IN) | st.just(BASEMENT)),
        aquifers=draw(st.lists(st.integers(1, count), max_size=2, unique=True)),
        reach_m=draw(spread(1, 2.7)),
        water_level=draw(st.just("") | st.floats(0, 60).map("{:.1f}".format)),
    )


@settings(max_examples=600)
@given(profiles())
def test_suggested_depths_draw_no_warning_unless_the_aquifer_itself_is_low(profile):
    plan = suggest_depths(profile)
    if plan is None:
        return
    assert [*contradictions(plan), *hole_warnings(plan, profile)] == []
    is_low = profile.aquifer.resistivity_ohm_m < CLAY_OHM_M
    for warning in screen_warnings(plan, profile):
        assert is_low and warning.startswith(f"The screen is in layer {profile.aquifer.number},")
    assert plan.target_top_m <= plan.screen_top_m < plan.screen_base_m <= plan.target_base_m


def test_over_clay_the_screen_stays_above_the_range_of_the_clays_top():
    sure = profile_over(SAND_OVER_CLAY)
    aquifer = replace(sure.aquifer, ranges=sure.aquifer.ranges._replace(depth_to_base_m=Range(19.5, 40)))
    assert (suggest_depths(sure).screen_base_m, suggest_depths(replace(sure, aquifer=aquifer)).screen_base_m) == (
        25,
        19,
    )
