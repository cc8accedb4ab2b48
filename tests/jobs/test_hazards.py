import pytest

from tests.support.jobs import add_point, open_jobs
from vescheck.earth.setting import BASEMENT
from vescheck.errors import InputError
from vescheck.jobs.hazards import HAZARDS, breaches, hazard_checks
from vescheck.jobs.model import Distance, Job, OwnHazard, Point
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
    far, job = {hazard.key: Distance(metres=2000) for hazard in HAZARDS}, Job(site="School")
    assert hazard_tally(hazard_checks(job, Point(name="A", hazards=far), None)) == ("No breach", "good")
    del far["creek"]
    assert hazard_tally(hazard_checks(job, Point(name="A", hazards=far), None)) == ("1 not checked", "doubt")


def test_the_jobs_distances_stand_for_a_point_that_has_none_and_its_own_hazards_count():
    job = Job(
        site="School",
        hazards={"dump": Distance(metres=1000, beyond=True), "latrine": Distance(metres=80), "own-1": {"metres": 30}},
        own_hazards={"own-1": OwnHazard(name="Abattoir", least_m=100)},
    )
    checks = hazard_checks(job, Point(name="A", hazards={"latrine": Distance(metres=9)}), BASEMENT)
    by_key = {check.hazard.key: (check.standing, check.for_the_job) for check in checks}
    assert (by_key["dump"], by_key["latrine"], by_key["flooding"]) == (
        ("met", True),
        ("breach", False),
        ("not checked", False),
    )
    assert breaches(checks) == ["pit latrine at 9 m (least distance 20 m)", "abattoir at 30 m (least distance 100 m)"]
    assert "creek" not in by_key


def test_a_recommendation_that_contradicts_itself_is_pointed_out(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("School")
    plan = {"decision": "drill", "total_depth_m": 50, "screen_top_m": 45, "screen_base_m": 55}
    add_point(jobs, job_id, "A", hazards={"septic": "12"}, recommendation=plan)
    assert jobs.assessed(job_id).candidates[0].concerns == (
        "The screen goes below the total depth.",
        "Drilling is recommended despite a breach: septic tank or soakaway at 12 m (least distance 20 m).",
    )


def test_a_breach_of_the_whole_site_is_not_a_reason_against_each_point(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("School", hazards={"dump": Distance(metres=300)})
    add_point(jobs, job_id, "A", hazards={"latrine": "8"})
    add_point(jobs, job_id, "B")
    (first, clear), (_, faulty) = jobs.assessed(job_id).suggested_order
    assert (first.name, "hazard" in clear, first.breaches) == ("B", False, ["dump at 300 m (least distance 1000 m)"])
    assert "pit latrine" in faulty and "dump" not in faulty
