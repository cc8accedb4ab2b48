import json
from contextlib import suppress
from copy import deepcopy
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.handover import signed, station_body, take
from tests.support.jobs import NOW, add_point, bori_job, open_jobs
from vescheck.app.job_files import export_job, import_job
from vescheck.app.report import SitingReport
from vescheck.errors import InputError
from vescheck.jobs.job_file import MAX_BYTES
from vescheck.reference.records import AreaBody, MarkBody, PageBody, SourceBody
from vescheck.reports.jobs.points import history_in_words
from vescheck.reports.text import to_text
from vescheck.snapshot.signing import SecretKey

FIRST_FORMAT = Path(__file__).parents[1] / "fixtures" / "format-1.vesjob"


@pytest.fixture
def field(tmp_path):
    return open_jobs(tmp_path / "field")


@pytest.fixture
def desk(home):
    return open_jobs(home)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "job.vesjob"


def one_check(jobs, value, place):
    job_id = jobs.store.add_job("Site")
    add_point(jobs, job_id, "VES 1", checks=[(value, place)])
    return job_id


def rechecked(jobs, job_id):
    (only,) = jobs.recheck_all(jobs.store.job(job_id)).values()
    return only


def with_records(jobs, make, now=lambda: NOW):
    workspace = open_jobs(jobs.workspace.home, now).workspace
    draft = workspace.draft(jobs.library, "Tester")
    make(draft)
    workspace.records.add(draft.records)
    return open_jobs(workspace.home, now)


def with_choba_at(jobs, resistivity, key):
    data = signed(key, resistivity=resistivity, created_at=NOW)
    take(jobs.workspace, data, key)
    return open_jobs(jobs.workspace.home), data


def test_a_saved_check_shows_when_another_snapshot_answers_differently(desk):
    job_id = one_check(desk, 480, "Choba Lawn Tennis Field")
    assert rechecked(desk, job_id).change == "none"
    newer, _ = with_choba_at(desk, 1500.0, SecretKey.generate())
    now = rechecked(newer, job_id)
    assert (now.check.verdict, now.answer.verdict, now.change) == ("normal", "uncertain", "verdict")
    assert now.check.snapshot_id == desk.library.edition.id != now.answer.snapshot.id
    report = SitingReport(newer, job_id)
    assert "it is now uncertain" in to_text(report.paper.blocks)
    assert "1 verdict is no longer as saved." in report.gaps(".pdf")


def test_later_records_count_unless_the_check_was_about_another_day(desk):
    job_id = one_check(desk, 2000, "Bori")
    point_id = desk.store.job(job_id).points[0].id
    desk.save_check(point_id, desk.library.question(2000, "Bori", as_of="2025-01-01"))
    kogam = desk.library.places.station("Kogam")
    later = with_records(
        desk, lambda draft: draft.put(MarkBody(marks=["saline"]), kogam.id), lambda: NOW + timedelta(9)
    )
    current, pinned = later.recheck_all(later.store.job(job_id)).values()
    assert (current.change, current.answer.as_of) == ("evidence", (NOW + timedelta(9)).date())
    assert str(pinned.answer.as_of) == "2025-01-01"


def test_a_point_is_never_judged_against_the_station_made_from_it(desk):
    job_id = one_check(desk, 9000, "Bori")
    point_id, bori = desk.store.job(job_id).points[0].id, desk.library.places.find("Bori")

    def promote(draft):
        source = draft.put(SourceBody(title="Ours", kind="own", year=2020))
        draft.put(station_body("VES 1", source, bori.id, 9000.0).model_copy(update={"made_from": point_id}))

    jobs = with_records(desk, promote)
    assert jobs.library.answer(jobs.library.question(9000, "Bori")).verdict == "normal"
    assert rechecked(jobs, job_id).answer.verdict == "uncertain"
    jobs.save_check(point_id, jobs.library.question(9000, "Bori"))
    assert [check.verdict for check in jobs.store.point(point_id).checks] == ["uncertain"] * 2


def test_importing_twice_or_a_later_edit_makes_no_duplicates(field, desk, file):
    job_id = bori_job(field)
    export_job(field, job_id, file)
    assert str(import_job(desk, file)) == "Imported “Community school, Bori”, with 3 points."
    assert "already up to date" in str(import_job(desk, file))
    first, _, third = (point.id for point in desk.store.job(job_id).points)
    but_for_its_origin = {"interpretation": {"check": {"imported"}}}
    theirs, ours = (jobs.store.point(first).sounding for jobs in (field, desk))
    assert ours.model_dump(exclude=but_for_its_origin) == theirs.model_dump(exclude=but_for_its_origin)
    assert ours.check.imported
    desk.store.edit(first, {"recommendation.total_depth_m": 70})
    field.store.edit(first, {"notes": "Peg moved"})
    field.store.delete(third)
    export_job(field, job_id, file)
    assert "deleted by the sender" in str(import_job(desk, file))
    point = desk.store.point(first)
    assert (point.notes, point.recommendation.total_depth_m, len(point.checks)) == ("Peg moved", 70, 1)
    assert [job.points for job in desk.store.jobs()] == [2]
    assert {one.origin for one in desk.recheck_all(desk.store.job(job_id)).values()} == {"recomputed"}


def test_importing_a_deleted_job_brings_it_back(desk, file):
    job_id = one_check(desk, 2000, "Bori")
    export_job(desk, job_id, file)
    desk.store.delete(job_id)
    assert import_job(desk, file).is_new
    assert rechecked(desk, job_id).origin == "saved here"


def test_an_answer_is_unverified_until_its_snapshot_arrives(field, desk, file):
    key, bundled_id = SecretKey.generate(), desk.library.edition.id
    field, data = with_choba_at(field, 1500.0, key)
    job_id = one_check(field, 1500, "Choba Lawn Tennis Field")
    export_job(field, job_id, file)
    assert import_job(desk, file).unverified == 1
    assert "unverified" in to_text(SitingReport(desk, job_id).paper.blocks)
    take(desk.workspace, data, key)
    desk.workspace.snapshots.use(bundled_id)
    now = rechecked(open_jobs(desk.workspace.home), job_id)
    assert (now.origin, now.change) == ("recomputed", "verdict")


def test_an_edited_verdict_is_caught_and_never_printed(field, desk, file):
    job_id = one_check(field, 45, "Bori")
    export_job(field, job_id, file)
    file.write_text(file.read_text("utf-8").replace("anomalous", "normal"), "utf-8")
    assert import_job(desk, file).not_reproduced == 1
    text = to_text(SitingReport(desk, job_id).paper.blocks)
    assert "Anomalous (45 Ω·m)" in text
    assert "Normal" not in text and "value is normal" not in text


def test_only_page_records_travel_and_an_unknown_place_gives_no_verdict(field, desk, file):
    table = field.library.places.station("Egwi").table

    def record(draft):
        draft.put(PageBody(page=5), table.id)
        draft.put(AreaBody(name="Privateville"))

    field = with_records(field, record)
    job_id = one_check(field, 500, "Privateville")
    export_job(field, job_id, file)
    assert [import_job(desk, file).new_pages for _ in range(2)] == [1, 0]
    desk = open_jobs(desk.workspace.home)
    assert [record.kind for record in desk.workspace.records.read()] == ["page"]
    assert desk.library.places.station("Egwi").table.page == 5
    assert "has no area “Privateville”" in history_in_words(rechecked(desk, job_id))
    assert "Unverified (500 Ω·m)" in to_text(SitingReport(desk, job_id).paper.blocks)

    contents = json.loads(file.read_bytes())
    file.write_text(
        json.dumps(contents | {"pages": [record.to_json() for record in field.workspace.records.read()]}), "utf-8"
    )
    with pytest.raises(InputError, match="only a signed snapshot"):
        import_job(desk, file)


def test_a_file_of_the_first_format_still_reads(desk):
    job = import_job(desk, FIRST_FORMAT).job
    point = job.points[0]
    assert (job.site, point.recommendation.total_depth_m, point.hazards["dump"].beyond) == ("Format one", 62, True)
    assert (point.sounding.settings.left_out, point.checks[0].verdict) == ({9}, "normal")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-20], "incomplete"),
        (lambda data: b"[" * 100_000, "not a VES Check job file"),
        (lambda data: b"\xff\xfe\x00", "not a VES Check job file"),
        (lambda data: data.replace(b'"format": 1', b'"format": 3'), "newer VES Check"),
        (lambda data: data.replace(b'"kind": "sounding"', b'"kind": "job"'), "exactly one job"),
        (lambda data: data.replace(b'"value": 62.0', b'"value": NaN'), "total_depth_m"),
        (lambda data: data.replace(b'"field": "content"', b'"field": "answer"'), "not its content"),
        (lambda data: b" " * (MAX_BYTES + 1), "larger than the limit"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_stored(desk, file, spoil, message):
    file.write_bytes(spoil(FIRST_FORMAT.read_bytes()))
    with pytest.raises(InputError, match=message):
        import_job(desk, file)
    assert not desk.store.path.exists()


def _places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        if key not in ("answer", "readings"):
            yield from _places(child, (*path, key))


_ODD = (None, "", "x", "\ud800", 0, -1, 1e308, 1e-320, 10**400, True, [], [1], {}, {"a": 1})


def test_whatever_is_imported_can_be_reported(tmp_path_factory):
    original = json.loads(FIRST_FORMAT.read_bytes())

    @settings(max_examples=120)
    @given(st.sampled_from(list(_places(original))), st.sampled_from(_ODD))
    def spoil(path, odd):
        holder = contents = deepcopy(original)
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = odd
        folder = tmp_path_factory.mktemp("odd")
        (folder / "job").write_text(json.dumps(contents), "utf-8")
        jobs = open_jobs(folder)
        with suppress(InputError):
            import_job(jobs, folder / "job")
        for job in jobs.store.jobs():
            assert "Sign-off" in to_text(SitingReport(jobs, job.id).paper.blocks)

    spoil()


def test_a_job_file_cannot_replace_the_data(field):
    job_id = field.store.add_job("Kept")
    with pytest.raises(InputError, match="outside the data folder"):
        export_job(field, job_id, field.workspace.home / "jobs.sqlite")
    assert field.store.job(job_id).site == "Kept"
