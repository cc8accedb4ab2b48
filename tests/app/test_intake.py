import random
from datetime import UTC, date, datetime

import pytest

from tests.support.sheets import sheet
from vescheck.app.intake import by_hand, folders
from vescheck.app.intake.adding import add_batch, add_paths
from vescheck.app.intake.batch import read_paths
from vescheck.earth.layers import LayerModel, model_of
from vescheck.errors import Cancelled
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.read import read_file
from vescheck.jobs import draft
from vescheck.jobs.pairing import waiting_in
from vescheck.jobs.store import JobStore
from vescheck.jobs.typed import correcting
from vescheck.parsing.station_names import station_key
from vescheck.progress import Progress


def open_store(home):
    return JobStore(home, lambda: datetime(2026, 12, 1, tzinfo=UTC))


@pytest.fixture
def store(home):
    return open_store(home)


@pytest.fixture
def job_id(store):
    return store.add_job("Site")


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        path = tmp_path / "drop" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return written


def readings(n, above=""):
    return above + sheet(LayerModel((100 + 10 * n, 900, 150), (4, 30)))


def positions(*names, north=0.0):
    rows = (f"{name},{7.64 + north + at / 2000:.6f},5.251000,{400 + at}" for at, name in enumerate(names))
    return "\n".join(["Name,Latitude,Longitude,Elevation", *rows])


def models(*names, top=100):
    rows = (f"{name},{top + at},900,150,4,30" for at, name in enumerate(names))
    return "\n".join(["Station,ρ1,ρ2,ρ3,h1,h2", *rows])


def state(job):
    """All that a job holds, without the ids."""
    soundings = {"__all__": {"id", "basis"}}
    return job.model_dump(exclude={"id": True, "points": {"__all__": {"id": True, "soundings": soundings}}})


def reasons(store, job_id):
    return [(one.item.name, one.reason) for one in waiting_in(store.job(job_id))]


def test_which_names_are_one():
    assert len(set(map(station_key, ["1", "VES 1", "VES-01", "ves1", "VES No. 1", "Point_001", "VES (1)"]))) == 1
    others = ["VES 1", "VES 10", "VES 11", "VES 1.1", "VES 1a", "BH 1", "VES", "Point", "VES (2)", "?", "!"]
    assert len(set(map(station_key, others))) == len(others)


@pytest.mark.parametrize("seed", range(12))
def test_any_order_and_any_number_of_drops_gives_the_same_job(seed, tmp_path, write):
    chance = random.Random(seed)

    def spelled(numbers):
        return [chance.choice(["{}", "VES {}", "VES-{:02}", "ves{}"]).format(n) for n in numbers]

    files = []
    for n in chance.sample(range(1, 13), 6):
        above = f"Date: 2026-11-{chance.choice([24] * 7 + [25])}\nOperator: B. Sample\n" * chance.randrange(2)
        files.append(write(f"{spelled([n])[0]}.csv", readings(n, above)))
        if chance.random() < 0.4:
            files.append(write(f"early/{spelled([n])[0]}.txt", "\n".join(readings(n).splitlines()[:-3])))
    placed = chance.sample(range(1, 13), 9)
    files += [
        write("a.csv", positions(*spelled(placed[:5]))),
        write("b.csv", positions(*spelled(placed[5:]), north=0.003)),
    ]
    files.append(write("models.csv", models(*spelled(chance.sample(range(1, 13), 7)))))
    store = open_store(tmp_path / "home")
    at_once, bit_by_bit = store.add_job("Site"), store.add_job("Site")
    assert not add_paths(store, at_once, files).refused
    files += chance.sample(files, 3)
    chance.shuffle(files)
    while files:
        size = chance.randint(1, 3)
        add_paths(store, bit_by_bit, files[:size])
        del files[:size]
    assert len(store.job(at_once).points) == 6
    assert state(store.job(bit_by_bit)) == state(store.job(at_once))


def test_the_basiri_folder_is_fifteen_points_with_their_published_models(shared, store, job_id):
    folder = shared / "field-data" / "basiri"
    outcome = add_paths(store, job_id, [folder])
    job = store.job(job_id)
    assert [point.name for point in job.points] == [f"VES {n}" for n in range(1, 30, 2)]
    assert job.unranked and not job.unpaired and not (outcome.refused or outcome.queries or outcome.repeated)
    assert outcome.point_ids == [point.id for point in job.points]
    published = {f"VES {one.name}": model_of(one.layers) for one in read_file(folder / "published-models.csv").models}
    assert {point.name: point.sounding.overlay for point in job.points} == published
    backwards = store.add_job("Site")
    for path in sorted(folder.iterdir(), reverse=True):
        add_paths(store, backwards, [path])
    assert state(store.job(backwards)) == state(job)


def test_a_batch_is_one_write_and_the_same_again_adds_nothing_even_after_changes(store, job_id, write):
    paths = [write("VES 1.csv", readings(1)), write("VES 2.csv", readings(2)), write("gps.csv", positions("1", "2"))]
    writes = []
    store.observe(lambda: writes.append(1))
    outcome = add_paths(store, job_id, paths)
    assert str(outcome) == "Added 2 soundings: VES 1 and VES 2. Paired 2 positions." and len(writes) == 1
    first = store.job(job_id).points[0]
    store.edit(first.id, {"name": "By the gate"})
    store.change_sounding(first.sounding.id, correcting(2, "apparent_resistivity_ohm_m", "77"))
    versions = store.versions(job_id)
    assert str(add_paths(store, job_id, paths)) == "Nothing was added. Already in the job: By the gate and VES 2."
    assert store.versions(job_id) == versions


def test_other_readings_of_the_same_name_become_another_point_and_make_the_name_ambiguous(store, job_id, write):
    add_paths(store, job_id, [write("VES 1.csv", readings(1))])
    again = [write("day 2/VES 1.csv", readings(2)), write("gps.csv", positions("1"))]
    assert "so it was added as VES 1 (2nd)" in str(add_paths(store, job_id, again))
    assert reasons(store, job_id) == [("1", "It could be VES 1 or VES 1 (2nd).")]
    assert not add_paths(store, job_id, again).changed


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_fuller_sheet_replaces_the_readings_unless_a_spike_was_overruled(store, job_id, write, is_kept):
    heading, _first, *rest = readings(1).splitlines()
    add_paths(store, job_id, [write("VES 1.csv", "\n".join([heading, *rest]))])
    if is_kept:
        store.change_sounding(store.job(job_id).points[0].sounding.id, lambda stored: stored.using(3, True))
    add_paths(store, job_id, [write("day 2/VES 1.csv", readings(1))])
    assert len(store.job(job_id).points[0].sounding.measured.readings) == len(rest) + (not is_kept)


def test_the_same_readings_under_another_name_are_queried(store, job_id, write):
    outcome = add_paths(store, job_id, [write("VES 1.csv", readings(1)), write("VES 2.csv", readings(1))])
    assert outcome.queries == ["VES 2: It has the same readings as VES 1."]


def test_another_position_or_model_waits_until_the_user_replaces_it(store, job_id, write):
    add_paths(store, job_id, [write("1.csv", readings(1)), write("a.csv", positions("1")), write("m.csv", models("1"))])
    [before] = store.job(job_id).points
    add_paths(store, job_id, [write("b.csv", positions("1", north=0.001)), write("n.csv", models("1", top=50))])
    assert store.job(job_id).points == (before,)
    assert [reason for _, reason in reasons(store, job_id)] == [
        "1 has another position already, 111 m away.",
        "1 has another model already.",
    ]
    for key in store.job(job_id).unpaired:
        by_hand.pair(store, key, before.id)
    [after] = store.job(job_id).points
    assert (after.position.latitude, after.sounding.overlay.resistivities_ohm_m[0]) == (7.641, 50)
    assert not store.job(job_id).unpaired


def test_two_positions_of_one_name_both_wait(store, job_id, write):
    add_paths(store, job_id, [write("VES 1.csv", readings(1)), write("gps.csv", positions("1", "VES-01"))])
    assert store.job(job_id).points[0].location is None
    assert {reason for _, reason in reasons(store, job_id)} == {"Different positions have this name."}


def test_what_waits_is_paired_made_a_point_or_discarded_by_hand(store, job_id, write):
    listed = write("gps.csv", positions("Gate", "VES 7", "Car"))
    add_paths(store, job_id, [write("VES 1.csv", readings(1)), listed])
    keys = {item.name: key for key, item in store.job(job_id).unpaired.items()}
    by_hand.pair(store, keys["Gate"], store.job(job_id).points[0].id)
    [made] = by_hand.make_points(store, job_id, [keys["VES 7"]])
    by_hand.discard(store, job_id, [keys["Car"]])
    assert not store.job(job_id).unpaired
    outcome = add_paths(store, job_id, [write("ves7.csv", readings(7)), listed])
    assert store.point(made).sounding and not outcome.point_ids
    assert [one.item.name for one in outcome.waiting] == ["Car"]


def test_what_waits_in_two_copies_of_a_job_merges(tmp_path, store, job_id, write):
    other = open_store(tmp_path / "other")
    other.merge(job_id, store.versions(job_id))
    add_paths(store, job_id, [write("a/gps.csv", positions("1", "2"))])
    add_paths(other, job_id, [write("b/gps.csv", positions("1", "3"))])
    store.merge(job_id, other.versions(job_id))
    assert [name for name, _ in reasons(store, job_id)] == ["1", "2", "3"] and not store.clashes(job_id)


def test_a_far_point_is_queried(store, job_id, write):
    sheets = [write(f"VES {n}.csv", readings(n)) for n in range(1, 5)]
    outcome = add_paths(store, job_id, [*sheets, write("gps.csv", positions(1, 2, 3) + "\n4,5.251,7.64,400")])
    [query] = outcome.queries
    assert query.startswith("VES 4: It is") and "swapped" in query


def test_a_ranked_job_stays_ranked_and_keeps_what_was_typed(store, write):
    job_id = store.add_job("Site", surveyor="A. Typed")
    store.add_point(job_id, "VES 9")
    add_paths(store, job_id, [write("VES 1.csv", readings(1, "Date: 2026-11-24\nOperator: B. Sample\n"))])
    job = store.job(job_id)
    assert [point.name for point in job.points] == ["VES 9", "VES 1"]
    assert (job.surveyor, job.surveyed_on) == ("A. Typed", date(2026, 11, 24))
    outcome = add_paths(store, job_id, [write("VES 2.csv", readings(2, "Date: 2026-11-25\n"))])
    assert store.job(job_id).surveyed_on is None and "sheets differ" in str(outcome)


def test_a_folder_s_other_files_are_named_and_a_bad_one_stops_nothing(store, job_id, write):
    for name in (".hidden.csv", "~$book.xlsx", "photo.jpg", "notes.txt"):
        write(name, "Nothing but words.")
    write("VES 10.csv", readings(10))
    write("VES 3.csv", "")
    write("day 1/VES 2.csv", readings(2))
    write("a/b/c/d/e/VES 4.csv", readings(4))
    folder = write("VES 5.xlsx", "PK\x03\x04 cut short").parent
    outcome = add_paths(store, job_id, [folder, folder / "missing.csv"])
    assert outcome.added == ["VES 2", "VES 10"]
    assert sorted(outcome.passed_over) == [".hidden.csv", "notes.txt", "photo.jpg", "~$book.xlsx"]
    refused = sorted(refusal.partition(":")[0] for refusal in outcome.refused)
    assert refused == ["VES 3.csv", "VES 5.xlsx", "a/b/c/d/e", "missing.csv"]


def test_the_reader_s_warnings_are_passed_on(store, job_id, write):
    outcome = add_paths(store, job_id, [write("VES 1.csv", readings(1, "Date: 03/04/2026\n"))])
    assert "1 warning" in str(outcome) and "could be 3 April 2026 or" in outcome.in_full()[-1]
    assert store.job(job_id).surveyed_on is None


def test_limits_are_named(store, job_id, write, monkeypatch):
    paths = [write(f"VES {n}.csv", readings(n)) for n in range(3)]
    monkeypatch.setattr(folders, "MAX_ENTRIES", 2)
    assert "limit of 2 files" in add_paths(store, job_id, [paths[0].parent]).refused[0]
    monkeypatch.setattr(draft, "MAX_POINTS", 2)
    outcome = add_paths(store, job_id, paths)
    assert len(outcome.added) == 2 and "at most 2 points" in outcome.refused[0]
    assert "limit is 1000" in add_paths(store, job_id, [write("gps.csv", positions(*range(1001)))]).refused[0]


def test_cancelling_changes_nothing(store, job_id, write):
    batch = read_paths([write(f"VES {n}.csv", readings(n)) for n in range(3)], ReadOptions(), Progress())
    progress = Progress(lambda _, fraction: fraction > 0.5 and progress.cancel())
    with pytest.raises(Cancelled):
        add_batch(store, job_id, batch, progress)
    assert not store.job(job_id).points
