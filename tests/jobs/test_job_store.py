import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.jobs import NOW, add_point, job_sounding, open_jobs
from vescheck.errors import InputError, StorageError
from vescheck.jobs.model import Distance
from vescheck.jobs.store import JobStore
from vescheck.parsing.positions import parse_location
from vescheck.reports.jobs.clashes import clash_title, version_in_words
from vescheck.soundings.interpretation import interpret


def store_in(folder):
    return JobStore(folder, lambda: NOW)


@pytest.fixture
def store(home):
    return store_in(home)


@pytest.fixture
def shared_job(store, tmp_path):
    """A job with one point, on two computers."""
    other, job_id = store_in(tmp_path / "other"), store.add_job("Bori")
    point_id = store.add_point(job_id, "VES 1")
    other.merge(job_id, store.versions(job_id))
    return other, job_id, point_id


def names(job):
    return [point.name for point in job.points]


def test_reading_makes_no_file(store, home):
    assert (store.jobs(), store.deleted(), store.holds("x")) == ([], [], False)
    assert not home.exists()


def test_a_point_keeps_its_datum_elevation_and_accuracy(store, home):
    location = parse_location("32N 284620 552110", "Minna")
    point_id = store.add_point(store.add_job("Bori"), "Peg", location=location, elevation_m=0, accuracy_m=3.5)
    point = store_in(home).point(point_id)
    assert (point.location.typed, point.location.datum) == ("32N 284620 552110", "Minna")
    assert (point.elevation_m, point.accuracy_m, point.position) == (0, 3.5, location.position)


def test_points_keep_their_order_though_the_clock_stands_still(store):
    job_id = store.add_job("Bori")
    ids = [store.add_point(job_id, name) for name in "ABCD"]
    store.edit(ids[0], {"name": "a"})
    assert names(store.job(job_id)) == list("aBCD")
    store.rank(job_id, [ids[2], ids[1]])
    store.add_point(job_id, "E")
    assert names(store.job(job_id)) == list("CBaDE")


@pytest.mark.parametrize(
    "changes", [{"name": " "}, {"accuracy_m": -1}, {"notes": "x" * 20_001}, {"recommendation.total_depth_m": 1e9}]
)
def test_a_refused_edit_changes_nothing(store, changes):
    point_id = store.add_point(store.add_job("Bori"), "VES 1")
    before = store.point(point_id)
    with pytest.raises(InputError):
        store.edit(point_id, {"elevation_m": 5, **changes})
    assert store.point(point_id) == before


def test_deleting_can_be_undone_after_a_restart(store, home):
    job_id = store.add_job("Bori")
    point_id = store.add_point(job_id, "VES 1", notes="By the gate")
    whole = store.job(job_id)
    store.delete(point_id)
    store.delete(job_id)
    store = store_in(home)
    assert store.jobs() == []
    for what in ("Job: Bori", "Point: VES 1, Bori"):
        (deleted,) = store.deleted()
        assert deleted.what == what
        store.undelete(deleted.id)
    assert store.job(job_id) == whole


def test_a_sounding_reopens_as_it_was_and_replacing_it_loses_nothing(home):
    jobs = open_jobs(home)
    store, job_id = jobs.store, jobs.store.add_job("Bori")
    point_id = store.add_point(job_id, "VES 1", soundings=[job_sounding(place="Bori")])
    again = store.point(store.add_point(store.unfiled_job(), "Again", soundings=[job_sounding(place="BMGS")]))
    first = jobs.interpreted(job_id).points[0].sounding
    assert store.point(point_id).sounding == first
    assert interpret(first.measured, first.settings).fit.model == first.interpretation.model

    store.move_sounding(again.sounding.id, point_id)
    assert [one.place for one in store.point(point_id).soundings] == ["BMGS"]
    [deleted] = store.deleted()
    store.undelete(deleted.id)
    assert deleted.what == "Sounding: VES 1, Bori" and first in store.point(point_id).soundings


def test_a_change_to_a_sounding_drops_its_interpretation_and_a_late_one_is_not_kept(home):
    jobs = open_jobs(home)
    store, job_id = jobs.store, jobs.store.add_job("Bori")
    point_id = store.add_point(job_id, "VES 1", soundings=[job_sounding(place="Bori")])
    before = jobs.interpreted(job_id).points[0].sounding
    store.change_sounding(before.id, lambda one: one.locking("depth", 2, 25, 3))
    store.keep_interpretations([(before, before.interpretation)])
    assert (store.point(point_id).sounding.interpretation, store.point(point_id).checks) == (None, ())
    after = jobs.interpreted(job_id).points[0].sounding
    assert after.interpretation.model.depths_to_base_m[1] == pytest.approx(25)
    assert after.check.question.top_m == pytest.approx(25)


def test_moving_a_point_drops_the_verdict_that_its_position_gave(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("Bori")
    point_id = add_point(jobs, job_id, "VES 1", "4.6772, 7.3621", soundings=[job_sounding()])
    assert jobs.interpreted(job_id).points[0].checks
    jobs.store.edit(point_id, {"location": parse_location("9.0, 7.5")})
    assert not jobs.store.point(point_id).checks


def test_every_change_is_announced_once_it_is_on_the_disk(store, home):
    seen = []
    store.observe(lambda: seen.append([job.site for job in JobStore(home, lambda: NOW).jobs()]))
    job_id = store.add_job("Bori")
    store.edit(job_id, {"site": "Kono"})
    with pytest.raises(InputError):
        store.edit(job_id, {"site": ""})
    assert seen == [["Bori"], ["Kono"]]


def test_a_value_stored_since_the_user_last_looked_is_kept_as_a_clash(store):
    job_id = store.add_job("Bori")
    seen = store.job(job_id)
    store.edit(job_id, {"notes": "From one window"}, seen)
    store.edit(job_id, {"notes": "From the other"}, seen)
    [clash] = store.clashes(job_id)
    assert {version.decoded for version in clash.versions} == {"From one window", "From the other"}


def test_changes_to_different_fields_both_hold(store, shared_job):
    other, job_id, point_id = shared_job
    store.edit(point_id, {"recommendation.decision": "reject", "hazards.dump": Distance(metres=5)})
    other.edit(point_id, {"hazards.septic": Distance(metres=9)})
    other.add_point(job_id, "VES 2")
    store.merge(job_id, other.versions(job_id))
    point = store.point(point_id)
    assert (point.recommendation.decision, set(point.hazards)) == ("reject", {"dump", "septic"})
    assert (names(store.job(job_id)), store.clashes(job_id)) == (["VES 1", "VES 2"], [])


def test_changes_to_one_field_are_both_kept_until_one_is_chosen(store, shared_job):
    other, job_id, point_id = shared_job
    store.edit(point_id, {"recommendation.total_depth_m": 60})
    other.edit(point_id, {"recommendation.total_depth_m": 75})
    store.merge(job_id, other.versions(job_id))
    (clash,), job = store.clashes(job_id), store.job(job_id)
    assert clash_title(job, clash) == "VES 1: Total depth"
    ours, theirs = sorted(clash.versions, key=lambda version: version.imported)
    assert version_in_words(job, ours, clash).endswith(": 60 m")
    assert version_in_words(job, theirs, clash).startswith("Imported")
    store.settle(ours)
    other.merge(job_id, store.versions(job_id))
    assert (other.point(point_id).recommendation.total_depth_m, other.clashes(job_id)) == (60, [])


def test_an_old_copy_undoes_nothing(store, shared_job):
    other, job_id, point_id = shared_job
    store.edit(job_id, {"site": "Bori town"})
    store.edit(job_id, {"site": "Bori market"})
    store.delete(point_id)
    store.merge(job_id, other.versions(job_id))
    assert (store.job(job_id).site, store.job(job_id).points, store.clashes(job_id)) == ("Bori market", (), [])


def test_a_deletion_gives_way_to_work_that_it_did_not_see(store, shared_job):
    other, job_id, point_id = shared_job
    other.delete(point_id)
    store.edit(point_id, {"notes": "Best access"})
    store.merge(job_id, other.versions(job_id))
    assert store.point(point_id).notes == "Best access"


_ACTIONS = st.sampled_from(["notes", "name", "add", "delete", "undelete", "move", "merge"])


@settings(max_examples=25)
@given(st.lists(st.tuples(st.booleans(), _ACTIONS), max_size=12))
def test_two_computers_always_end_up_agreeing(steps):
    with tempfile.TemporaryDirectory() as folder:
        stores = store_in(Path(folder, "a")), store_in(Path(folder, "b"))
        job_id = stores[0].add_job("Bori")
        point_id = stores[0].add_point(job_id, "VES 1")
        stores[1].merge(job_id, stores[0].versions(job_id))
        for step, (side, action) in enumerate(steps):
            here, there = stores[side], stores[not side]
            if action == "merge":
                here.merge(job_id, there.versions(job_id))
            elif action == "add":
                here.add_point(job_id, f"Added {step}")
            elif action in ("delete", "undelete"):
                getattr(here, action)(point_id)
            elif here.holds(point_id):
                here.rank(job_id, [point_id]) if action == "move" else here.edit(point_id, {action: f"text {step}"})
        copies = [store.versions(job_id) for store in stores]
        for store, copy in zip(stores, reversed(copies), strict=True):
            store.merge(job_id, copy)
        assert stores[0].job(job_id) == stores[1].job(job_id)
        added = sorted(name for name in names(stores[0].job(job_id)) if name.startswith("Added"))
        assert added == sorted(f"Added {step}" for step, (_, action) in enumerate(steps) if action == "add")


def test_writers_at_once_lose_nothing(store, home):
    job_id = store.add_job("Bori")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: store_in(home).add_point(job_id, f"P{number}"), range(20)))
    assert len(store.job(job_id).points) == 20


_WRITER = """
import sys
from vescheck.app.jobs import job_store
from vescheck.app.workspace import Workspace
store = job_store(Workspace())
for number in range(500):
    print(store.add_point(sys.argv[1], f"P{number}", notes="x" * 15000, elevation_m=number), flush=True)
"""


def test_all_that_was_saved_survives_a_kill(store):
    job_id, confirmed = store.add_job("Bori"), []
    for wanted in (3, 8):
        with subprocess.Popen([sys.executable, "-c", _WRITER, job_id], stdout=subprocess.PIPE, text=True) as writer:
            confirmed += [writer.stdout.readline().strip() for _ in range(wanted)]
            writer.kill()
        points = store.job(job_id).points
        assert set(confirmed) <= {point.id for point in points}
        assert all(len(point.notes) == 15000 and point.elevation_m is not None for point in points)


def test_a_newer_or_damaged_database_is_refused_and_left_alone(store):
    store.add_job("Bori")
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(StorageError, match="newer VES Check"):
        store.jobs()
    store.path.write_bytes(b"not a database" * 100)
    with pytest.raises(StorageError, match="damaged"):
        store.add_job("Etche")
    assert store.path.read_bytes() == b"not a database" * 100


def test_typing_on_after_a_clash_keeps_the_other_value(store):
    job_id = store.add_job("Bori")
    seen = store.job(job_id)
    store.edit(job_id, {"notes": "Theirs"}, seen)
    store.edit(job_id, {"notes": "mi"}, seen)
    store.edit(job_id, {"notes": "mine"}, store.job(job_id))
    [clash] = store.clashes(job_id)
    assert [version.decoded for version in clash.versions] == ["Theirs", "mine"]


def test_an_unfiled_sounding_takes_its_points_records_with_it(home):
    jobs = open_jobs(home)
    store, unfiled = jobs.store, jobs.store.unfiled_job()
    old = add_point(jobs, unfiled, "A", "4.8, 7.1", hazards={"septic": "8"}, notes="Peg", soundings=[job_sounding()])
    new = store.add_point(store.add_job("School"), "VES 1")
    store.move_sounding(store.point(old).sounding.id, new)
    point = store.point(new)
    assert (point.position, point.hazards["septic"].metres, point.notes) == ((4.8, 7.1), 8, "Peg")
    assert (store.job(unfiled).points, store.deleted()) == ((), [])


def test_a_point_that_a_sounding_leaves_keeps_what_did_not_go_with_it(home):
    jobs = open_jobs(home)
    store, job_id = jobs.store, jobs.store.add_job("School")
    first = add_point(jobs, job_id, "VES 1", "4.8, 7.1", elevation_m=18, soundings=[job_sounding()])
    second = add_point(jobs, job_id, "VES 2", "4.9, 7.2", hazards={"septic": "8"})
    third = add_point(jobs, job_id, "VES 3")
    store.move_sounding(store.move_sounding(store.point(first).sounding.id, second), third)
    assert [
        (one.position, one.elevation_m, len(one.hazards), len(one.soundings)) for one in store.job(job_id).points
    ] == [
        ((4.8, 7.1), 18, 0, 0),
        ((4.9, 7.2), None, 1, 0),
        ((4.9, 7.2), None, 0, 1),
    ]


def spoil_field(store, field):
    with closing(sqlite3.connect(store.path)) as database, database:
        database.execute("UPDATE versions SET value = CAST(x'7bff' AS TEXT) WHERE field = ?", (field,))


def test_a_damaged_interpretation_is_worked_out_again(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("Bori")
    jobs.store.add_point(job_id, "VES 1", soundings=[job_sounding(place="Bori")])
    whole = jobs.interpreted(job_id)
    spoil_field(jobs.store, "interpretation")
    assert jobs.store.damaged_jobs() == {} and jobs.interpreted(job_id) == whole


@pytest.mark.parametrize("field", ["notes", "client"])
def test_a_damaged_job_is_listed_and_keeps_no_other_from_being_used(store, field):
    spoiled = store.add_job("Bori", client="A client")
    store.add_point(spoiled, "VES 1", notes="A note")
    spoil_field(store, field)
    store.add_point(store.unfiled_job(), "VES 1")
    assert len(store.jobs()) == 2 and store.job(store.find("Unfiled")).points
    with pytest.raises(StorageError, match="damaged"):
        store.job(spoiled)
