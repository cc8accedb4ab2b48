"""Jobs, their table of points, and each point's borehole and hazards, in the real window."""

import docx
import pytest
from PySide6.QtCore import QModelIndex, Qt

from tests.support.jobs import bori_job, etche_job, open_jobs
from tests.support.sheets import sheet
from tests.support.user import User
from tests.support.whole_surveys import yenagoa_job
from vescheck.app.job_files import export_job
from vescheck.parsing.positions import parse_location
from vescheck_desktop.pages.jobs.job_tabs import TABS

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def jobs(home):
    return open_jobs(home)


@pytest.fixture
def at_jobs(qtbot, jobs):
    def start():
        user = User(qtbot, jobs.workspace)
        user.go_to("Jobs")
        return user

    return start


def names(jobs, job_id):
    return [point.name for point in jobs.store.job(job_id).points]


def sort_by(user, heading):
    header = user.field("Points").horizontalHeader()
    place = next(place for place, text in enumerate(header.model().HEADER) if text.startswith(heading))
    spot = header.rect().center()
    spot.setX(header.sectionViewportPosition(place) + header.sectionSize(place) // 2)
    user.qtbot.mouseClick(header.viewport(), LEFT, pos=spot)


def drag(user, name, before_row):
    table = user.field("Points").model()
    assert table.flags(user.row(name)) & Qt.ItemFlag.ItemIsDragEnabled
    table.dropMimeData(table.mimeData([user.row(name)]), Qt.DropAction.CopyAction, before_row, 0, QModelIndex())
    user.wait()


def test_a_check_is_saved_to_a_new_job(qtbot, jobs):
    user = User(qtbot, jobs.workspace)
    user.page.form.fill("2950", "4.6700123, 7.37")
    user.page.check()
    user.press("Save to job")
    user.press("Save")
    assert "The site needs a name" in user.text
    user.type("Site", "<b>School</b>")
    user.type("GPS accuracy (m)", "good")
    user.press("Save")
    assert "“good” is not a number. Type the GPS accuracy" in user.text and jobs.store.jobs() == []
    user.type("GPS accuracy (m)", "3")
    user.press("Save")
    point = user.go_to("Jobs").open.candidate.point
    assert (point.position, point.accuracy_m, user.field("Job").currentText()) == (
        (4.6700123, 7.37),
        3,
        "<b>School</b>",
    )
    assert user.column("Verdict") == ["Normal"]
    user.press("Open the point")
    user.sees("The active snapshot gives the same answer")
    user.press("Show the answer")
    user.sees("prediction interval")


def test_an_empty_page_says_what_to_do_and_starts_a_job(at_jobs, jobs):
    user = at_jobs()
    user.press("Start an empty job")
    user.type("Site", "Kor Road")
    user.choose("Add", "A point with no sounding")
    assert [(job.site, job.points) for job in jobs.store.jobs()] == [("Kor Road", 1)]
    user.press("Type a Wenner sounding")
    assert user.field("Spacing").placeholderText() == "a (m)"


def test_a_folder_dropped_on_a_job_with_points_is_asked_about(at_jobs, jobs, tmp_path):
    job_id = etche_job(jobs)
    (tmp_path / "Clinic").mkdir()
    (tmp_path / "Clinic" / "VES 9.csv").write_text(sheet(), "utf-8")
    user = at_jobs()
    user.drop(tmp_path / "Clinic")
    user.press("More of this job")
    assert names(jobs, job_id)[-1] == "VES 9"
    user.drop(tmp_path / "Clinic")
    user.press("A new job")
    assert names(jobs, jobs.store.find("Clinic")) == ["VES 9"]


def test_positions_that_come_before_their_folder_pair_with_it(at_jobs, jobs, tmp_path):
    (tmp_path / "Clinic").mkdir()
    (tmp_path / "Clinic" / "VES 9.csv").write_text(sheet(), "utf-8")
    (tmp_path / "GPS.csv").write_text("Station,Latitude,Longitude\n9,4.6772,7.3621", "utf-8")
    user = at_jobs()
    for dropped in ("GPS.csv", "Clinic", "Clinic"):
        user.drop(tmp_path / dropped)
    [job] = jobs.store.jobs()
    [point] = jobs.store.job(job.id).points
    assert (job.site, point.position, user.dialog) == ("Clinic", (4.6772, 7.3621), None)


def test_a_sounding_changed_and_changed_back_is_fitted_again(at_jobs, jobs):
    job_id = yenagoa_job(jobs, points=1)
    user = at_jobs()
    for used in (False, True):
        sounding_id = jobs.store.job(job_id).points[0].sounding.id
        jobs.store.change_sounding(sounding_id, lambda one, used=used: one.using(3, used))
        user.window.session.follow_changes()
        user.wait()
        user.wait()
        assert user.column("Misfit") != ["–"]


def test_a_point_to_drill_goes_to_the_top_of_a_ranked_job(at_jobs, jobs):
    yenagoa_job(jobs)
    user = at_jobs()
    user.press("Accept all suggestions")
    first, second, third = user.column("Point")
    user.select_row(third)
    user.press("Reserve")
    user.open_point(second, "Borehole")
    user.pick("Your recommendation", "Drill")
    user.open_tab("Points")
    assert (user.column("Point"), user.column("Decision")[:2]) == ([second, third, first], ["Drill", "Reserve"])


def test_the_table_marks_suggestions_until_one_action_accepts_them_all(at_jobs, jobs):
    job_id = yenagoa_job(jobs)
    user = at_jobs()
    user.sees("What is in italics is only suggested")
    assert (user.column("Point"), user.column("Rank")) == (["VES 1", "VES 2", "VES 3"], ["2", "3", "1"])
    assert user.row("VES 1").siblingAtColumn(5).data(Qt.ItemDataRole.FontRole).italic()
    user.press("Accept all suggestions")
    assert user.column("Point") == names(jobs, job_id) == ["VES 3", "VES 1", "VES 2"]
    assert user.row("VES 1").siblingAtColumn(5).data(Qt.ItemDataRole.FontRole) is None
    assert "italics" not in user.text and "Accept all" not in user.text
    assert all(point.checks and point.recommendation.depths for point in jobs.store.job(job_id).points)


def test_sorting_changes_no_rank_and_keeps_the_chosen_point(at_jobs, jobs):
    job_id = yenagoa_job(jobs, points=11)
    jobs.store.add_point(job_id, "VES 0")
    user = at_jobs()
    assert user.column("Point") == [f"VES {place}" for place in range(12)]
    user.select_row("VES 10")
    for descending in (False, True):
        sort_by(user, "Thickness")
        *known, unknown = user.column("Thickness")
        assert (known, unknown) == (sorted(known, key=float, reverse=descending), "–")
    assert user.field("Points").selectionModel().selectedRows(1) == [user.row("VES 10")]
    assert jobs.store.job(job_id).unranked


def test_dragging_ranks_and_the_suggested_order_is_offered_with_reasons(at_jobs, jobs):
    job_id = yenagoa_job(jobs)
    user = at_jobs()
    drag(user, "VES 2", 0)
    assert names(jobs, job_id) == user.column("Point") == ["VES 2", "VES 1", "VES 3"]
    user.press("Undo")
    assert jobs.store.job(job_id).unranked
    drag(user, "VES 1", 3)
    assert (names(jobs, job_id), user.column("Rank")) == (["VES 2", "VES 3", "VES 1"], ["1", "2", "3"])
    user.press("Suggested order…")
    user.sees("m of aquifer")
    user.press("Use this order")
    assert names(jobs, job_id) == ["VES 3", "VES 1", "VES 2"]


def test_several_points_are_decided_at_once_and_a_far_one_is_queried(at_jobs, jobs):
    job_id = yenagoa_job(jobs)
    jobs.store.edit(jobs.store.job(job_id).points[1].id, {"location": parse_location("4.93, 6.375")})
    user = at_jobs()
    user.select_row("VES 2")
    user.sees("11 km from the other points")
    user.field("Points").selectAll()
    user.press("Do not drill")
    user.select_row("VES 3")
    user.press("Reserve")
    assert user.column("Decision") == ["Do not drill", "Do not drill", "Reserve"]


def test_a_borehole_starts_from_suggested_depths_and_a_bad_screen_is_warned_of(at_jobs, jobs):
    job_id = yenagoa_job(jobs)
    user = at_jobs()
    user.open_point("VES 2", "Borehole")
    user.sees("only suggested")
    seal = user.field("Sanitary seal to (m)").text()
    assert seal and not jobs.store.job(job_id).points[1].recommendation.depths
    for name, depth in (("Total depth", "74"), ("Screen to", "72"), ("Screen from", "60")):
        user.type(f"{name} (m)", depth, enter=True)
    user.sees("The screen is outside the aquifer")
    user.sees("may be clay")
    assert jobs.store.job(job_id).points[1].recommendation.seal_base_m == float(seal)
    user.press("Use the suggested depths")
    assert "outside the aquifer" not in user.text and float(user.field("Screen to (m)").text()) < 30


def test_hazards_are_set_for_the_job_overruled_at_a_point_and_added_to(at_jobs, jobs):
    job_id = yenagoa_job(jobs)
    user = at_jobs()
    user.open_tab("Site hazards")
    user.type("Pit latrine", "45", enter=True)
    user.type("Another hazard", "Abattoir")
    user.type("Its least distance", "100", enter=True)
    user.type("Abattoir", ">500", enter=True)
    user.open_point("VES 2", "Hazards")
    assert (user.field("Pit latrine").text(), user.field("Pit latrine").placeholderText()) == ("", "45")
    user.type("Abattoir", "60", enter=True)
    user.sees("✗ Breach")
    user.open_tab("Points")
    assert ["breach" in text for text in user.column("Hazards")] == [False, True, False]
    jobs.store.edit(job_id, {"setting": "Basement Complex", "place": "Akure"})
    for point in jobs.store.job(job_id).points:
        jobs.store.edit(point.id, {"location": None})
    user.window.session.follow_changes()
    user.open_tab("Site hazards")
    assert "Tidal creek" not in user.text and user.text.count("Not checked") == 10


def test_typing_is_saved_by_itself_and_to_the_right_point(qtbot, at_jobs, jobs):
    job_id = etche_job(jobs)
    user = at_jobs()
    user.open_point("Behind the ward", "Hazards")
    user.type("Septic tank or soakaway", "12")
    user.type("Dump", "far")
    user.sees("✗ Breach")
    user.sees("Dump (Behind the ward) is not saved")
    user.type("Dump", ">1000")
    user.open_point("Old survey peg", "Borehole")
    assert [sorted(point.hazards) for point in jobs.store.job(job_id).points[1:]] == [["dump", "septic"], []]
    user.pick("Your recommendation", "Reserve")
    qtbot.keyClicks(user.field("Remarks"), "Last words")
    user.window.close()
    [saved] = [point.recommendation for point in jobs.store.job(job_id).points if point.name == "Old survey peg"]
    assert (saved.decision, saved.remarks) == ("reserve", "Last words")


def test_what_is_deleted_is_brought_back(at_jobs, jobs):
    job_id = etche_job(jobs)
    user, whole = at_jobs(), jobs.store.job(job_id)
    user.open_point("Behind the ward")
    for delete in (lambda: user.press("Delete"), lambda: user.choose("Change", "Delete the point")):
        delete()
        assert jobs.store.job(job_id) != whole
        user.press("Undo")
        assert (jobs.store.job(job_id), user.field("Point").currentText()) == (whole, "Behind the ward")
    user.choose("Job", "Delete this job")
    assert user.field("Job").count() == 0
    user.page.deleted_menu.aboutToShow.emit()
    user.page.deleted_menu.actions()[0].trigger()
    assert user.page.open.job == whole


def test_opening_a_job_inverts_nothing_and_choosing_a_point_reads_nothing(at_jobs, jobs, monkeypatch):
    jobs.interpreted(yenagoa_job(jobs))
    monkeypatch.setattr("vescheck.soundings.inversion.Inversion.__init__", None)
    user = at_jobs()
    assert "–" not in user.column("Aquifer")
    user.window.session.close()  # So that the folder is not looked at.
    monkeypatch.setattr(user.page.open, "store", None)
    user.select_row("VES 3")
    user.sees("VES 3. It has")


def test_the_report_is_written(at_jobs, jobs, tmp_path):
    bori_job(jobs)
    user = at_jobs()
    user.press("Word report…")
    user.give_file(tmp_path / "St. Mary")
    user.sees("Wrote St. Mary.docx.")
    assert len(docx.Document(str(tmp_path / "St. Mary.docx")).inline_shapes) >= 4
    user.press("PDF…")
    user.give_file(tmp_path / "report.pdf")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("text_scale", [1.0, 1.3])
def test_every_tab_fits_a_small_screen(at_jobs, jobs, text_scale):
    bori_job(jobs)
    user = at_jobs()
    user.window.appearance.choose(text_scale=text_scale)
    for tab in (*TABS[:-2], "One point", "Readings", "Borehole", "Hazards", "Position"):
        user.open_tab(tab)
        assert (tab, user.window.width(), user.window.height()) == (tab, 1366, 728)


def test_a_dropped_job_file_is_merged_and_a_clash_settled(at_jobs, jobs, tmp_path):
    field, file = open_jobs(tmp_path / "field"), tmp_path / "job.vesjob"
    job_id = etche_job(field)
    jobs.store.merge(job_id, field.store.versions(job_id))
    jobs.store.edit(job_id, {"client": "Ours"})
    field.store.edit(job_id, {"notes": "First"})
    field.store.edit(job_id, {"client": "Theirs"})
    export_job(field, job_id, file)
    user = at_jobs()
    user.drop(file)
    assert all(words in user.text for words in ("changed in two places at once", ": Ours", ": Theirs"))
    user.press("Keep this")
    assert (jobs.store.job(job_id).client, jobs.store.clashes(job_id)) == ("Theirs", [])


def test_a_damaged_database_is_explained(at_jobs, jobs):
    jobs.store.add_job("Bori")
    jobs.store.path.write_bytes(b"damaged" * 200)
    assert "Restore it from a backup" in at_jobs().text
