"""Lines on the ground, and a job's traverses."""

import math
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support.jobs import open_jobs
from tests.support.made_up_ground import GROUND, assessment_of, candidate, survey
from tests.support.whole_surveys import yenagoa_job
from vescheck.earth.line import line_through
from vescheck.errors import InputError
from vescheck.jobs.model import UNFILED, Traverse
from vescheck.jobs.traverses import (
    MOST_PROPOSED,
    delete_traverse,
    laid_out,
    proposed_traverse,
    rename_traverse,
    save_traverse,
    traverses_of,
)
from vescheck.reports.jobs.clashes import clash_title, version_in_words

SPOTS = st.lists(st.tuples(st.integers(-900, 900), st.integers(-900, 900)), min_size=2, max_size=12, unique=True)


def through(*spots):
    assessment = assessment_of([candidate(f"P{index}", spot) for index, spot in enumerate(spots)])
    return laid_out(assessment, Traverse(name="A", point_ids=tuple(one.id for one in assessment.candidates)))


@given(SPOTS)
def test_projection_keeps_distances_and_starts_at_the_first_point_along(spots):
    positions = [GROUND.position(*spot) for spot in spots]
    line = line_through(positions)
    projected = [line.project(position) for position in positions]
    assert min(one.along_m for one in projected) == pytest.approx(0, abs=1e-6)
    assert projected[0].along_m <= projected[-1].along_m + 1e-6
    assert sum(one.offset_m for one in projected) == pytest.approx(0, abs=1e-5)
    for position, one in zip(positions, projected, strict=True):
        assert math.dist(one, projected[0]) == pytest.approx(position.distance_m(positions[0]), rel=1e-3, abs=1e-3)
        assert line.position_at(one.along_m).distance_m(position) == pytest.approx(
            abs(one.offset_m), rel=1e-3, abs=1e-3
        )


@given(SPOTS, st.floats(0, math.pi))
def test_no_other_line_lies_closer_to_the_points(spots, bearing):
    positions = [GROUND.position(*spot) for spot in spots]
    line = line_through(positions)
    best, other = (
        sum(one.project(position).offset_m ** 2 for position in positions)
        for one in (line, line._replace(start=(0, 0), bearing=bearing))
    )
    assert best <= other * (1 + 1e-9) + 1e-6


def test_points_are_put_in_order_along_the_line_with_their_offsets():
    traverse = through((0, 0), (100, 0), (50, 30), (50.001, -30), (200, 0))
    assert traverse.point_ids == ["P0", "P2", "P3", "P1", "P4"]
    assert [round(stop.along_m) for stop in traverse.stops] == [0, 50, 50, 100, 200]
    assert [round(stop.offset_m) for stop in traverse.stops] == [0, -30, 30, 0, 0]
    assert (traverse.line.compass(), traverse.line.compass(90)) == ("E", "S")


@pytest.mark.parametrize("spots", [[(0, 0), None, (90, 0)], [(5, 5), (5, 5), (5, 5)]])
def test_without_distinct_positions_the_points_are_evenly_spaced_as_picked(spots):
    traverse = through(*spots)
    assert traverse.line is None
    assert [(stop.candidate.name, stop.along_m) for stop in traverse.stops] == [("P0", 0), ("P1", 1), ("P2", 2)]


@given(SPOTS)
def test_a_proposed_traverse_goes_through_the_best_point_and_no_stray(spots):
    assessment = assessment_of([candidate(f"P{index}", spot) for index, spot in enumerate(spots)])
    assume("P0" not in assessment.far)
    point_ids = proposed_traverse(assessment).point_ids
    assert "P0" in point_ids
    assert 2 <= len(set(point_ids)) == len(point_ids) <= MOST_PROPOSED
    assert not set(point_ids) & set(assessment.far)


def test_the_proposed_traverse_is_the_longest_row_from_west_to_east():
    (proposed,) = traverses_of(survey(15))
    assert (proposed.key, proposed.name) == (None, "Traverse 1")
    assert proposed.point_ids == [f"VES {number}" for number in range(1, 6)]


def test_none_is_proposed_for_one_sounding_or_for_unfiled_ones():
    assert traverses_of(survey(1)) == []
    unfiled = survey(3)
    assert proposed_traverse(replace(unfiled, job=unfiled.job.model_copy(update={"site": UNFILED}))) is None


@pytest.fixture
def stored(home):
    jobs = open_jobs(home)
    job_id = yenagoa_job(jobs)
    return jobs, job_id, [point.id for point in jobs.store.job(job_id).points]


def test_a_traverse_is_saved_renamed_and_deleted_and_survives_its_points(stored):
    jobs, job_id, point_ids = stored
    store = jobs.store

    def listed():
        return [(one.name, one.point_ids) for one in traverses_of(jobs.assess(store.job(job_id)))]

    key = save_traverse(store, store.job(job_id), " Along  the road ", point_ids)
    assert listed() == [("Along the road", point_ids)]
    with store.editing(job_id) as editor:
        editor.delete(point_ids[1])
    rename_traverse(store, store.job(job_id), key, "A–A′")
    assert listed() == [("A–A′", [point_ids[0], point_ids[2]])]
    with store.editing(job_id) as editor:
        editor.undelete(point_ids[1])
    assert listed() == [("A–A′", point_ids)]
    delete_traverse(store, store.job(job_id), key)
    assert listed() == []


def test_a_traverse_needs_two_points_and_a_name_of_its_own(stored):
    jobs, job_id, point_ids = stored
    save_traverse(jobs.store, jobs.store.job(job_id), "Road", point_ids)
    for name, picked, words in (
        ("B", point_ids[:1] * 2, "two points"),
        (" ", point_ids, "a name"),
        ("ROAD", point_ids, "Another"),
    ):
        with pytest.raises(InputError, match=words):
            save_traverse(jobs.store, jobs.store.job(job_id), name, picked)


def test_two_people_add_traverses_side_by_side_and_clash_only_over_one(stored):
    jobs, job_id, point_ids = stored
    store, before = jobs.store, jobs.store.job(job_id)
    key = save_traverse(store, before, "Road", point_ids)
    save_traverse(store, before, "Fence", point_ids[:2])
    seen = store.job(job_id)
    assert (len(seen.traverses), store.clashes(job_id)) == (2, [])
    rename_traverse(store, seen, key, "Main road")
    rename_traverse(store, seen, key, "Old road")
    (clash,) = store.clashes(job_id)
    assert clash_title(seen, clash) == "Traverse"
    assert version_in_words(seen, clash.versions[0], clash).endswith("Main road, through VES 1, VES 2 and VES 3")
