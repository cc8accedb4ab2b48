"""A survey that two people work on at once, and soundings that move between its points."""

import shutil
from dataclasses import replace

import pytest

from tests.support.jobs import add_point, job_sounding, open_jobs
from tests.support.whole_surveys import delta_point, yenagoa_job
from vescheck.app.job_files import export_job, import_job
from vescheck.earth.position import Location
from vescheck.jobs.accepting import accept_all
from vescheck.jobs.draft import JobDraft
from vescheck.jobs.model import Distance, OwnHazard, Point, Traverse
from vescheck.jobs.report_choices import Photograph
from vescheck.jobs.unpaired import UnpairedPosition
from vescheck.reports.jobs.clashes import clash_title, version_in_words


class Pair:
    """One job in the field and in the office."""

    def __init__(self, field, office, folder):
        self.field, self.office, self._file = field, office, folder / "sent.vesjob"
        self.job_id = field.store.jobs()[0].id

    def to_the_field(self):
        export_job(self.office, self.job_id, self._file)
        return import_job(self.field, self._file)

    def sounding(self):
        return self.field.store.job(self.job_id).points[0].sounding


@pytest.fixture(scope="module")
def fitted_home(tmp_path_factory):
    jobs = open_jobs(tmp_path_factory.mktemp("fitted"))
    jobs.interpreted(yenagoa_job(jobs))
    return jobs.workspace.home


@pytest.fixture
def pair(fitted_home, tmp_path):
    return Pair(*(open_jobs(shutil.copytree(fitted_home, tmp_path / name)) for name in ("field", "office")), tmp_path)


def correct(jobs, sounding, ohm_m):
    reading = replace(sounding.measured.readings[3], apparent_resistivity_ohm_m=ohm_m)
    jobs.store.change_sounding(sounding.id, lambda stored: stored.corrected(3, reading))


def test_accepting_in_the_office_keeps_a_correction_from_the_field(pair):
    sounding = pair.sounding()
    correct(pair.field, sounding, 44)
    accept_all(pair.office.store, pair.office.assessed(pair.job_id))
    imported = pair.to_the_field()
    merged = imported.job.point_holding(sounding.id).sounding
    assert (imported.clashes, merged.measured.readings[3].apparent_resistivity_ohm_m) == (0, 44)
    assert merged.aquifer and merged.lithologies
    assert merged.interpretation is None


def test_an_aquifer_can_be_named_and_taken_back(pair):
    store, sounding = pair.field.store, pair.sounding()
    model = sounding.interpretation.model
    for layers in ([3], [], [2, 3]):
        store.change_sounding(sounding.id, lambda stored, layers=layers: stored.with_aquifers(layers, model))
        assert list(pair.sounding().aquifers_in(model)) == layers


def test_a_clash_over_spikes_says_so(pair):
    sounding = pair.sounding()
    pair.field.store.change_sounding(sounding.id, lambda stored: stored.using(3, True))
    pair.office.store.change_sounding(sounding.id, lambda stored: stored.keeping_spikes(True))
    job = pair.to_the_field().job
    [clash] = pair.field.store.clashes(job.id)
    said = {version_in_words(job, one, clash).split(": ")[1].rstrip(".") for one in clash.versions}
    assert said == {"reading 4 fitted though a spike", "every spike fitted"}


def test_a_clash_says_how_the_two_soundings_differ(pair):
    sounding = pair.sounding()
    model = sounding.interpretation.model
    for jobs, ohm_m, layer in ((pair.field, 44, 2), (pair.office, 55, 3)):
        correct(jobs, sounding, ohm_m)
        jobs.store.change_sounding(sounding.id, lambda stored, layer=layer: stored.with_aquifers([layer], model))
    job = pair.to_the_field().job
    said = {
        clash_title(job, clash): {version_in_words(job, one, clash).split(": ")[1] for one in clash.versions}
        for clash in pair.field.store.clashes(job.id)
    }
    assert said == {
        "VES 1: Sounding": {"44 Ω·m at AB/2 3 m", "55 Ω·m at AB/2 3 m"},
        "VES 1: Aquifer": {"layer 2", "layer 3"},
    }


def test_the_import_names_a_deleted_point_that_comes_back(pair):
    pair.field.store.delete(pair.field.store.job(pair.job_id).points[1].id)
    accept_all(pair.office.store, pair.office.assessed(pair.job_id))
    assert "VES 2 brought back" in str(pair.to_the_field())


def test_a_position_that_waited_here_meets_its_point_from_there(pair):
    waiting = UnpairedPosition(name="4", location=Location(4.9301, 6.2752))
    pair.field.store.edit(pair.job_id, {f"unpaired.{waiting.key}": waiting})
    pair.office.store.add_point(pair.job_id, "VES 4")
    job = pair.to_the_field().job
    assert (job.points[3].location, job.unpaired) == (waiting.location, {})


def test_the_import_names_a_point_that_each_has_added(pair):
    for jobs in (pair.field, pair.office):
        jobs.store.add_points(pair.job_id, [delta_point(3)])
    assert "more than one point called VES 4" in str(pair.to_the_field())
    assert "more than one" not in str(pair.to_the_field())


def test_an_order_outlasts_the_first_points_added_to_another_copy(tmp_path):
    field, office = open_jobs(tmp_path / "field").store, open_jobs(tmp_path / "office").store
    job_id = field.add_job("Bori")
    office.merge(job_id, field.versions(job_id))

    def add(store, names):
        with store.editing(job_id) as editor:
            draft = JobDraft(editor)
            ids = [draft.add(Point(name=name)).id for name in names]
            draft.write()
        return ids

    field.rank(job_id, add(field, "AB")[::-1])
    office.edit(job_id, {"notes": "Later"})
    add(office, "C")
    field.merge(job_id, office.versions(job_id))
    job = field.job(job_id)
    assert ([point.name for point in job.points], job.unranked, field.clashes(job_id)) == (list("BAC"), False, [])


@pytest.mark.parametrize("field", ["photographs", "traverses"])
def test_a_point_in_a_photograph_or_a_traverse_outlasts_its_sounding(home, field):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("Bori")
    old, new = add_point(jobs, job_id, "Old", soundings=[job_sounding()]), add_point(jobs, job_id, "New")
    shown = Photograph(point=old) if field == "photographs" else Traverse(name="Road", point_ids=(old, new))
    jobs.store.edit(job_id, {f"{field}.{'0' * 32}": shown})
    sounding_id = jobs.store.point(old).sounding.id
    assert jobs.store.job(job_id).goes_with(sounding_id) == sounding_id
    jobs.store.move_sounding(sounding_id, new)
    assert jobs.store.holds(old) and jobs.store.point(new).sounding


def test_a_hazard_of_the_users_own_goes_with_an_unfiled_sounding(home):
    jobs = open_jobs(home)
    unfiled, job_id = jobs.store.unfiled_job(), jobs.store.add_job("Bori")
    jobs.store.edit(unfiled, {"own_hazards.own-tannery": OwnHazard(name="Tannery", least_m=200)})
    old = jobs.store.add_point(unfiled, "A", soundings=[job_sounding()], hazards={"own-tannery": Distance(metres=30)})
    jobs.store.move_sounding(jobs.store.point(old).sounding.id, add_point(jobs, job_id, "VES 1"))
    assert jobs.assessed(job_id).candidates[0].breaches == ["tannery at 30 m (least distance 200 m)"]
