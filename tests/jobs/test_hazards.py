import pytest

from vescheck.errors import InputError
from vescheck.jobs.hazards import HAZARDS, concerns
from vescheck.jobs.model import Distance, Point
from vescheck.jobs.typed import parse_accuracy, parse_distance, parse_elevation
from vescheck.reports.jobs.points import hazard_tally

SEPTIC, PIPELINE = (next(hazard for hazard in HAZARDS if hazard.key == key) for key in ("septic", "pipeline"))


@pytest.mark.parametrize(
    ("typed", "metres"), [("35", 35), ("12,5 m", 12.5), ("1,200", 1200), ("1.2 km", 1200), ("100ft", 30.48), ("0", 0)]
)
def test_distances_as_people_type_them(typed, metres):
    assert parse_distance(typed) == Distance(metres=metres)
    assert parse_distance(f" > {typed}") == Distance(metres=metres, beyond=True)


@pytest.mark.parametrize("typed", ["none", "-3", ">", "<20", "20-30", "1,200 km", "nan", "5 or 6"])
def test_what_is_not_one_distance_is_refused(typed):
    with pytest.raises(InputError):
        parse_distance(typed)


def test_elevation_may_be_below_the_sea_and_accuracy_may_carry_its_sign():
    assert (parse_elevation("-1.5"), parse_accuracy("±3 m"), parse_elevation(" ")) == (-1.5, 3, None)


@pytest.mark.parametrize(
    ("typed", "standing"),
    [
        ("19.9", "breach"),
        ("0", "breach"),
        ("20", "met"),
        (">20", "met"),
        (">5", "not shown to be met"),
        ("", "not checked"),
    ],
)
def test_standing_against_a_least_distance(typed, standing):
    assert SEPTIC.standing(parse_distance(typed)) == standing


def test_a_hazard_with_no_published_limit_is_never_met_or_breached():
    assert PIPELINE.standing(Distance(metres=1)) == "no published limit"


def test_no_breach_is_said_only_when_everything_was_checked():
    far = {hazard.key: Distance(metres=2000) for hazard in HAZARDS}
    assert hazard_tally(Point(name="A", hazards=far), None) == ("No breach", "good")
    del far["creek"]
    assert hazard_tally(Point(name="A", hazards=far), None) == ("1 not checked", "doubt")


def test_a_recommendation_that_contradicts_itself_is_pointed_out():
    plan = {"drill": True, "total_depth_m": 50, "screen_top_m": 45, "screen_base_m": 55}
    assert list(concerns(Point(name="A", recommendation=plan, hazards={"septic": Distance(metres=12)}))) == [
        "The screen goes below the total depth.",
        "Drilling is recommended despite a breach: septic tank or soakaway at 12 m (least distance 20 m).",
    ]
