"""Accepting suggestions, and what each change to a job keeps of its fits and verdicts."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.jobs import job_sounding, open_jobs
from tests.support.known_ground import counting_fits
from tests.support.sheets import sheet
from tests.support.whole_surveys import yenagoa_job
from vescheck.earth.layers import LayerModel
from vescheck.earth.position import Location
from vescheck.files.sheets.read import read_text
from vescheck.jobs.accepting import accept_all
from vescheck.jobs.model import Distance, OwnHazard, Recommendation
from vescheck.jobs.soundings import JobSounding
from vescheck.soundings.model import InversionSettings

FIRST = Path(__file__).parents[1] / "fixtures" / "format-1" / "home"


@pytest.fixture(scope="module")
def fitted_home(tmp_path_factory):
    jobs = open_jobs(tmp_path_factory.mktemp("fitted"))
    jobs.interpreted(yenagoa_job(jobs))
    return jobs.workspace.home


@pytest.fixture
def jobs(fitted_home, home):
    return open_jobs(shutil.copytree(fitted_home, home))


@pytest.fixture
def job_id(jobs):
    return jobs.store.find("Yenagoa")


@pytest.fixture
def fits(monkeypatch):
    return counting_fits(monkeypatch)


def names(job):
    return [point.name for point in job.points]


def test_accepting_keeps_what_was_shown_and_inverts_nothing(jobs, job_id, fits):
    before = jobs.assessed(job_id)
    assert all(one.profile.aquifer_is_suggested and one.depths_are_suggested for one in before.candidates)
    accept_all(jobs.store, before)
    after = jobs.assessed(job_id)
    assert fits == [] and not after.job.unranked
    for shown, kept in zip(before.preferred, after.candidates, strict=True):
        assert not kept.has_suggestions and kept.decision is None
        assert (kept.id, kept.point.recommendation) == (shown.id, shown.plan)
        assert kept.profile.layers == tuple(replace(one, lithology_is_suggested=False) for one in shown.profile.layers)
        assert kept.point.sounding.check.verdict == shown.answer.verdict


def test_accepting_again_writes_nothing(jobs, job_id):
    accept_all(jobs.store, jobs.assessed(job_id))
    assessment, stored = jobs.assessed(job_id), jobs.store.versions(job_id)
    accept_all(jobs.store, assessment)
    assert jobs.store.versions(job_id) == stored


@pytest.mark.parametrize("assessed_first", [False, True], ids=["said before", "said while it was shown"])
def test_accepting_never_changes_what_the_user_has_said(jobs, job_id, assessed_first):
    shown = jobs.assessed(job_id)
    first, second, third = shown.candidates
    model = first.profile.model
    jobs.store.change_sounding(
        first.point.sounding.id,
        lambda one: one.with_aquifers([2, 3], model),
        lambda one: one.with_lithology(2, "peat", model),
    )
    jobs.store.edit(second.id, {"recommendation.total_depth_m": 75, "recommendation.remarks": "Deep"})
    jobs.store.edit(third.id, {"recommendation.decision": "reject"})
    jobs.store.rank(job_id, [second.id, third.id, first.id])
    accept_all(jobs.store, shown if assessed_first else jobs.assessed(job_id))
    second, third, first = jobs.store.job(job_id).points
    assert [point.name for point in (first, second, third)] == ["VES 1", "VES 2", "VES 3"]
    assert (first.sounding.aquifers_in(model), first.sounding.lithologies[1]) == ((2, 3), "peat")
    assert (second.recommendation.depths, second.recommendation.remarks) == ({"total_depth_m": 75}, "Deep")
    assert third.recommendation == Recommendation(decision="reject") and jobs.store.clashes(job_id) == []


def test_a_decision_made_while_the_order_was_shown_still_comes_first(jobs, job_id):
    shown = jobs.assessed(job_id)
    jobs.store.edit(shown.preferred[-1].id, {"recommendation.decision": "drill"})
    accept_all(jobs.store, shown)
    assert jobs.store.job(job_id).points[0].id == shown.preferred[-1].id


def test_accepting_brings_back_nothing_that_was_deleted_since(jobs, job_id):
    shown = jobs.assessed(job_id)
    jobs.store.delete(shown.candidates[0].id)
    jobs.store.delete(shown.candidates[1].point.sounding.id)
    accept_all(jobs.store, shown)
    assert {point.name: len(point.soundings) for point in jobs.store.job(job_id).points} == {"VES 2": 0, "VES 3": 1}


def test_an_order_is_not_fixed_before_there_are_points_to_put_in_it(jobs):
    job_id = jobs.store.add_job("Empty", unranked=True)
    accept_all(jobs.store, jobs.assessed(job_id))
    assert jobs.store.job(job_id).unranked


def test_an_order_that_leaves_out_a_newer_point_is_not_accepted(jobs, job_id):
    shown = jobs.assessed(job_id)
    jobs.store.add_point(job_id, "VES 4")
    accept_all(jobs.store, shown)
    assert jobs.store.job(job_id).unranked


@pytest.fixture
def judged(jobs, job_id):
    accept_all(jobs.store, jobs.assessed(job_id))
    point = jobs.interpreted(job_id).points[0]
    assert point.sounding.check
    return point


@pytest.mark.parametrize("what", ["aquifer", "lithology", "position", "job's place"])
def test_naming_something_keeps_the_fit_and_drops_only_the_verdict(jobs, job_id, judged, fits, what):
    store, sounding, found = jobs.store, judged.sounding, judged.sounding.interpretation
    {
        "aquifer": lambda: store.change_sounding(sounding.id, lambda one: one.with_aquifers([2], found.model)),
        "lithology": lambda: store.change_sounding(sounding.id, lambda one: one.with_lithology(2, "peat", found.model)),
        "position": lambda: store.edit(judged.id, {"location": Location(4.931, 6.276)}),
        "job's place": lambda: store.edit(job_id, {"setting": "River alluvium"}),
    }[what]()
    assert store.point(judged.id).sounding.interpretation == found.with_check(None)
    assert jobs.interpreted(job_id).point(judged.id).sounding.check and fits == []


def test_a_changed_reading_drops_both_at_that_point_alone(jobs, job_id, judged, fits):
    reading = replace(judged.sounding.measured.readings[4], apparent_resistivity_ohm_m=33)
    jobs.store.change_sounding(judged.sounding.id, lambda one: one.corrected(4, reading))
    stale = jobs.assess(jobs.store.job(job_id)).candidate(judged.id)
    assert (stale.profile, stale.answer, stale.checks) == (None, None, ())
    jobs.interpreted(job_id)
    assert [sounding.id for sounding in fits] == [judged.sounding.id]


@pytest.mark.parametrize("left_out", [(7, 15), (15, 7), (0, 8, 16, 1, 9), (17, 9, 1, 16, 8, 0)])
def test_the_fit_outlasts_a_lithology_whichever_readings_are_left_out(home, left_out):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("School", place="Bori")
    jobs.store.add_point(
        job_id, "A", soundings=[job_sounding(settings=InversionSettings(frozenset(left_out), False, 2))]
    )
    sounding = jobs.interpreted(job_id).points[0].sounding
    model = sounding.interpretation.model
    for name in ("peat", "clay"):
        jobs.store.change_sounding(sounding.id, lambda one, name=name: one.with_lithology(1, name, model))
        assert jobs.store.job(job_id).points[0].sounding.interpretation


@pytest.fixture
def released(home):
    """The job that the first release stored, whose aquifer has no doubt of its own until one is put in here."""
    shutil.copytree(FIRST, home)
    with closing(sqlite3.connect(home / "jobs.sqlite")) as database, database:
        [(version, value)] = database.execute(
            "SELECT id, value FROM versions WHERE kind='sounding' AND field='content'"
        )
        doubted = json.dumps(json.loads(value) | {"doubts": ["It is barely sensed."]})
        database.execute("UPDATE versions SET value = ? WHERE id = ?", (doubted, version))
    jobs = open_jobs(home)
    return jobs, jobs.store.find("Community school")


def test_a_job_of_format_1_keeps_its_decisions_its_order_and_its_doubts(released, fits):
    jobs, job_id = released
    assessment = jobs.assessed(job_id)
    decisions = [(one.name, one.decision) for one in assessment.preferred]
    assert decisions == [("VES 1", "drill"), ("VES 2", "drill"), ("VES 3", "reject")]
    profile = assessment.preferred[0].profile
    assert [layer.doubts for layer in profile.layers] == [(), (), ("It is barely sensed.",)]
    assert (profile.aquifer.number, profile.aquifer_is_suggested, fits) == (3, False, [])


def test_accepting_keeps_the_fit_of_format_1(released, fits):
    jobs, job_id = released
    before = jobs.assessed(job_id)
    accept_all(jobs.store, before)
    after = jobs.assessed(job_id)
    assert fits == [] and after.candidates[0].profile.aquifer.doubts == ("It is barely sensed.",)
    assert [one.point.recommendation for one in after.candidates] == [
        one.point.recommendation for one in before.candidates
    ]


@pytest.fixture
def other(jobs, job_id, tmp_path):
    store = open_jobs(tmp_path / "other").store
    store.merge(job_id, jobs.store.versions(job_id))
    return store


def exchange(one, other, job_id):
    one.merge(job_id, other.versions(job_id))
    other.merge(job_id, one.versions(job_id))
    assert one.job(job_id).model_dump(exclude={"points"}) == other.job(job_id).model_dump(exclude={"points"})


def test_own_hazards_and_the_whole_jobs_distances_merge(jobs, job_id, other):
    first = jobs.assessed(job_id).candidates[0]
    abattoir, tannery = OwnHazard(name="Abattoir", least_m=100), OwnHazard(name="Tannery", least_m=200)
    jobs.store.edit(job_id, {"own_hazards.own-a": abattoir, "hazards.own-a": Distance(metres=60)})
    other.edit(job_id, {"own_hazards.own-b": tannery, "hazards.latrine": Distance(metres=0)})
    other.edit(first.id, {"hazards.own-b": Distance(metres=150), "hazards.latrine": Distance(metres=45)})
    exchange(jobs.store, other, job_id)
    first, second, _ = jobs.assessed(job_id).candidates
    assert {breach.split(" (")[0] for breach in first.breaches} == {"abattoir at 60 m", "tannery at 150 m"}
    assert [breach.split(" (")[0] for breach in second.breaches] == ["pit latrine at 0 m", "abattoir at 60 m"]
    assert jobs.store.clashes(job_id) == []


def test_one_whole_job_distance_changed_on_both_computers_is_a_clash(jobs, job_id, other):
    jobs.store.edit(job_id, {"hazards.dump": Distance(metres=400)})
    other.edit(job_id, {"hazards.dump": Distance(metres=1000, beyond=True)})
    exchange(jobs.store, other, job_id)
    assert [clash.field for clash in jobs.store.clashes(job_id)] == ["hazards.dump"]


def test_a_distance_to_a_hazard_that_the_other_computer_removed_does_no_harm(jobs, job_id, other):
    jobs.store.edit(job_id, {"own_hazards.own-a": OwnHazard(name="Abattoir", least_m=100)})
    exchange(jobs.store, other, job_id)
    jobs.store.edit(job_id, {"own_hazards.own-a": None})
    other.edit(job_id, {"hazards.own-a": Distance(metres=60)})
    exchange(jobs.store, other, job_id)
    assert not any(one.breaches for one in jobs.assessed(job_id).candidates)


def test_two_computers_that_accept_the_same_suggestions_do_not_clash(jobs, job_id, other):
    accept_all(jobs.store, jobs.assessed(job_id))
    accept_all(other, jobs.assess(other.job(job_id)))
    exchange(jobs.store, other, job_id)
    assert jobs.store.clashes(job_id) == []


def test_what_was_accepted_for_one_ground_is_questioned_on_another(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("School", place="Yenagoa", unranked=True)
    [measured] = read_text(sheet(LayerModel((200, 45, 900), (2, 14)))).soundings
    jobs.store.add_point(job_id, "VES 1", soundings=[JobSounding(measured=measured)])
    accept_all(jobs.store, jobs.assessed(job_id))
    assert jobs.assessed(job_id).candidates[0].concerns == ()
    jobs.store.edit(job_id, {"place": "Ado-Ekiti"})
    said = " ".join(jobs.assessed(job_id).candidates[0].concerns)
    assert "Layer 3 is taken as an aquifer, but it is the bedrock." in said and "Layer 3 is called sand," in said
