"""What the chapters say, which are printed, and whose words they are in."""

import shutil

import pytest

from tests.support.jobs import add_point, job_sounding, open_jobs
from tests.support.reports import decide, text_of
from tests.support.whole_surveys import yenagoa_job
from vescheck.app.job_files import export_job, import_job
from vescheck.app.report import SitingReport, material_for
from vescheck.app.report_editing import ReportEditor
from vescheck.errors import Cancelled, InputError
from vescheck.jobs.model import Distance, OwnHazard
from vescheck.progress import Progress
from vescheck.reports.document import TableBlock
from vescheck.reports.jobs.chapters.for_client import for_client, shared
from vescheck.reports.jobs.chapters.outline import CHAPTERS, GEOLOGY, SUMMARY, chapter_with
from vescheck.reports.jobs.clashes import clash_title, version_in_words
from vescheck.reports.jobs.preview import preview
from vescheck.reports.paper import TEXT_WIDTH_PT
from vescheck.reports.table_layout import table_layout
from vescheck.soundings.sounding import FieldDetails, Reading

METHOD = chapter_with("method")


@pytest.fixture(scope="module")
def fitted_home(tmp_path_factory):
    jobs = open_jobs(tmp_path_factory.mktemp("fitted"))
    jobs.assessed(yenagoa_job(jobs))
    return jobs.workspace.home


@pytest.fixture
def jobs(fitted_home, home):
    return open_jobs(shutil.copytree(fitted_home, home))


@pytest.fixture
def job_id(jobs):
    return jobs.store.find("Yenagoa")


def editor(jobs, job_id):
    return ReportEditor(jobs, material_for(jobs, jobs.assessed(job_id)))


def summary_of(text):
    return text.split("\n1. Summary\n")[1].split("\n2. ")[0]


def test_suggestions_are_printed_as_such_and_named_until_they_are_accepted(jobs, job_id):
    first = jobs.assessed(job_id).preferred[0].name
    text, gaps = text_of(jobs, job_id), " ".join(SitingReport(jobs, job_id).gaps(".pdf"))
    assert "NO POINT IS RECOMMENDED YET" in text
    assert f"{first} comes first in the suggested order" in summary_of(text)
    assert all(words in text for words in ("below ground (suggested)", "Sand*. Aquifer*", "not yet confirmed"))
    assert all(words in gaps for words in ("No point has been chosen", "not been accepted", "only suggested"))
    decide(jobs, job_id)
    assert "*" not in text_of(jobs, job_id)
    assert "suggest" not in " ".join(SitingReport(jobs, job_id).gaps(".pdf")).lower()


def test_leaving_out_every_chapter_hides_no_breach_or_warning(jobs, job_id):
    decide(jobs, job_id)
    for chapter in CHAPTERS:
        if not chapter.required:
            editor(jobs, job_id).include(chapter, False)
    editor(jobs, job_id).write(SUMMARY, "")
    text = text_of(jobs, job_id)
    assert all(words in text for words in ("pit latrine at 12 m", "brackish water", "rules version"))
    for candidate in jobs.assessed(job_id).candidates:
        assert candidate.name in text
        assert all(warning.rpartition("the layer may")[2] in text for warning in candidate.answer.warnings)
    assert not any(words in text for words in ("\n2. ", "References", "resistivity survey"))
    with pytest.raises(InputError, match="without its summary"):
        editor(jobs, job_id).include(SUMMARY, False)


def test_chapters_are_numbered_as_they_are_printed_and_follow_the_form(jobs, job_id, cli):
    editor(jobs, job_id).include(GEOLOGY, False)
    assert "\n3. Method\n" in text_of(jobs, job_id)
    assert "Contents" in cli("report", job_id).out
    assert "Contents" not in cli("report", job_id, "--short").out
    editor(jobs, job_id).choose_form(short=True)
    editor(jobs, job_id).include(chapter_with("cover"), True)
    text = text_of(jobs, job_id)
    assert "Prepared for" in text and "Contents" not in text and "Geology" not in text


def test_the_firms_text_goes_to_the_next_job_with_that_jobs_names(jobs, job_id):
    editor(jobs, job_id).write(SUMMARY, "Example Water Trust engaged us at Health centre, Yenagoa.\n- <b>One</b> day")
    assert "Example Water Trust engaged us" in text_of(jobs, job_id)
    other = jobs.store.add_job("Market", client="Town council")
    assert "engaged" not in text_of(jobs, other)
    editor(jobs, job_id).keep_for_the_firm(SUMMARY)
    assert "Town council engaged us at Market.\n\n- <b>One</b> day" in text_of(jobs, other)
    jobs.store.edit(other, {"client": ""})
    assert "has {client}, for which the job has no value" in " ".join(SitingReport(jobs, other).gaps(".pdf"))
    editor(jobs, other).forget_the_firms(SUMMARY)
    assert "engaged" not in text_of(jobs, other)
    editor(jobs, job_id).revert(SUMMARY)
    assert "We made a resistivity survey" in text_of(jobs, job_id)


@pytest.mark.parametrize("leak", ["ves-2", "Yenagoa", "Bayelsa State", "{depth} m", "{ohm_m} ohm-m", "4.93005"])
def test_nothing_of_one_job_is_kept_for_the_next(jobs, job_id, leak):
    first = jobs.assessed(decide(jobs, job_id)).preferred[0]
    leak = leak.format(depth=round(first.plan.total_depth_m), ohm_m=round(first.profile.aquifer.resistivity_ohm_m))
    editor(jobs, job_id).write(METHOD, f"As we found, {leak} is usual.")
    with pytest.raises(InputError, match="cannot go into other jobs"):
        editor(jobs, job_id).keep_for_the_firm(METHOD)


def test_the_firms_geology_belongs_to_its_setting(jobs, job_id):
    editor(jobs, job_id).write(GEOLOGY, "The sands are those of the Benin Formation.")
    editor(jobs, job_id).keep_for_the_firm(GEOLOGY)
    delta, basement, nowhere = (jobs.store.add_job("Site", place=place) for place in ("Bori", "Ado-Ekiti", ""))
    assert ["Formation" in text_of(jobs, one) for one in (delta, basement, nowhere)] == [True, False, False]
    editor(jobs, nowhere).write(GEOLOGY, "Sand.")
    with pytest.raises(InputError, match="one kind of ground"):
        editor(jobs, nowhere).keep_for_the_firm(GEOLOGY)


def test_two_peoples_text_merges_chapter_by_chapter(jobs, job_id, tmp_path):
    desk, file = open_jobs(tmp_path / "desk"), tmp_path / "job.vesjob"
    export_job(jobs, job_id, file)
    import_job(desk, file)
    for side, chapter, text in ((jobs, METHOD, "Ours."), (desk, METHOD, "Theirs."), (jobs, GEOLOGY, "Only ours.")):
        editor(side, job_id).write(chapter, text)
    export_job(jobs, job_id, file)
    job = import_job(desk, file).job
    [clash] = desk.store.clashes(job_id)
    assert job.prose["geology"].text == "Only ours."
    assert clash_title(job, clash) == "Text of “Method”"
    assert {version_in_words(job, one, clash).split(": ")[1] for one in clash.versions} == {"“Ours.”", "“Theirs.”"}


def test_the_method_tells_only_what_was_done(jobs, job_id):
    assert not any(words in text_of(jobs, job_id) for words in ("corrected", "left some", "Instrument"))
    other = jobs.store.add_job("Bori", place="Bori")
    sounding = job_sounding(details=FieldDetails(instrument="Ohmega", azimuth_degrees=45))
    add_point(jobs, other, "Peg", soundings=[sounding.corrected(0, Reading(1, 0.25, 405))])
    text = text_of(jobs, other)
    for words in ("At Peg, we corrected", "we left some readings out", "we chose the number of layers", "Ohmega"):
        assert words in text
    assert all(words in text for words in ("402 Ω·m at AB/2 = 1 m", "c 405"))
    assert "fewest layers" not in text
    typed = jobs.store.add_job("Typed")
    add_point(jobs, typed, "Peg", checks=[(2000, "Bori")])
    text = text_of(jobs, typed)
    assert "readings are not in this report" in text
    assert not any(words in text for words in ("electrodes", "least squares", "We made a resistivity survey"))


def test_a_least_distance_of_ours_is_not_credited_to_the_guide(jobs, job_id):
    own = OwnHazard(name="Abattoir", least_m=150)
    jobs.store.edit(job_id, {"own_hazards.own_1": own, "hazards.own_1": {"metres": 90}})
    text = " ".join(text_of(jobs, job_id).split())
    assert "Abattoir 150 m, ours 90 m at every point: breach" in text
    assert "too close to a hazard: abattoir at 90 m" in text


def test_a_warning_whose_figure_differs_is_said_once_and_different_ones_are_all_kept():
    said = [
        ("A", "Warning: the borehole BH1, 900 m away, was dry."),
        ("B", "Warning: the borehole BH1, 1.1 km away, was dry."),
        ("B", "Warning: the borehole BH2, 40 m away, was dry."),
    ]
    assert [(one.points, one.text) for one in shared(said)] == [
        (["A", "B"], "the borehole BH1, 900 m to 1.1 km away, was dry."),
        (["B"], "the borehole BH2, 40 m away, was dry."),
    ]
    assert for_client("It is 8 km from the other points. Check its position.") == "It is 8 km from the other points."


def test_a_wide_table_takes_smaller_text_rather_than_break_a_word():
    narrow, wide = (table_layout(TableBlock(["Overburden"] * columns, [[["1"]] * columns])) for columns in (7, 8))
    assert (narrow.small, wide.small) == (False, True)
    assert sum(wide.widths_pt) == pytest.approx(TEXT_WIDTH_PT)


def test_every_chapter_has_a_preview_even_in_an_empty_job(jobs, job_id):
    for one in (job_id, jobs.store.add_job("Empty")):
        material = material_for(jobs, jobs.assessed(one))
        assert all(preview(chapter, material, Progress()) for chapter in CHAPTERS)


def test_writing_can_be_cancelled(jobs, job_id):
    progress = Progress(lambda doing, _: progress.cancel() if doing == "Writing the chapters" else None)
    with pytest.raises(Cancelled):
        SitingReport(jobs, job_id, progress)


def test_a_breach_that_every_point_shares_never_excepts_the_recommended_one(home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("Bori", hazards={"latrine": Distance(metres=12)})
    for number in range(1, 6):
        add_point(jobs, job_id, f"VES {number}", recommendation={"decision": "drill"} if number == 3 else {})
    summary = summary_of(text_of(jobs, job_id))
    assert "Too close to a hazard at every other point: pit latrine" in summary
    assert "but VES 3" not in summary and "a doubt to settle before drilling" in summary


def test_the_summary_gives_what_is_amiss_at_a_reserve_and_names_a_second_point_to_drill(jobs, job_id):
    first, second, third = jobs.assessed(job_id).preferred
    jobs.store.decide([first.id, second.id], "drill")
    jobs.store.decide([third.id], "reserve")
    jobs.store.edit(third.id, {"recommendation.screen_top_m": 70, "recommendation.screen_base_m": 76})
    summary = summary_of(text_of(jobs, job_id))
    assert f"We also recommend {second.name}. If these cannot be used, drill at {third.name}." in summary
    assert f"At {third.name}, the screen is outside the aquifer" in summary
