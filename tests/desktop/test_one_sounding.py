import docx
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from tests.support.jobs import add_point, job_sounding, open_jobs
from tests.support.sheets import SPACINGS, sheet
from tests.support.user import User
from tests.support.window import click, open_window, settle, visible_text
from vescheck.app import soundings
from vescheck.app.fitting import saved_interpretation
from vescheck.app.intake.arrivals import arrivals_in
from vescheck.app.jobs import job_store
from vescheck.earth.layers import LayerModel
from vescheck.files.pdf.pdfium import Pdf
from vescheck.files.sheets.read import read_file
from vescheck.jobs.soundings import AquiferChoice
from vescheck.progress import Progress
from vescheck.soundings.forward import Spread
from vescheck.wording import range_in_words
from vescheck_desktop.widgets.choose_point import ChoosePoint
from vescheck_desktop.widgets.reader_question import ReaderQuestion


def published(station):
    return LayerModel(
        tuple(layer.resistivity.value for layer in station.layers),
        tuple(layer.thickness.value for layer in station.layers[:-1]),
    )


@pytest.fixture
def page(qtbot, window, tmp_path):
    (tmp_path / "Well 1.csv").write_text(sheet(), encoding="utf-8")
    window.open_file(tmp_path / "Well 1.csv")
    settle(qtbot, window)
    return window.page("Jobs")


def sounding_view(page):
    return page.tabs.point.sounding


def cell(table, row, column):
    return table.data(table.index(row, column)).strip()


def tick(table, row, on=True):
    state = Qt.CheckState.Checked if on else Qt.CheckState.Unchecked
    table.setData(table.index(row, 0), state.value, Qt.ItemDataRole.CheckStateRole)


def judge(qtbot, view, place):
    qtbot.keyClicks(view.verdict.place, place)
    qtbot.keyClick(view.verdict.place, Qt.Key.Key_Return)


def test_a_dropped_sheet_gives_a_model_and_the_named_layer_a_verdict(qtbot, window, page):
    view = sounding_view(page)
    assert window.current == "Jobs" and "3 layers, curve type K" in view.summary.text()
    assert view.verdict.answer is None and "as the aquifer" not in visible_text(view.verdict)
    judge(qtbot, view, "Bori")
    assert "Take layer 2 as the aquifer" in visible_text(view.verdict)
    tick(view.layers, 1)
    answer = view.verdict.answer
    assert answer.verdict == "normal" and answer.value == pytest.approx(2000, rel=0.02)
    assert answer.question.range_ohm_m.holds(2000) and "range that fits" in answer.headline
    assert "commonly classed as poor protection" in visible_text(view.notes)

    view.layer_count.activated.emit(4)
    settle(qtbot, window)
    assert view.layers.rowCount() == 4 and view.verdict.answer is None


def test_a_reading_is_left_out_without_being_altered(qtbot, window, page):
    before = sounding_view(page).sounding.measured
    tick(sounding_view(page).readings.table, 3, on=False)
    settle(qtbot, window)
    assert 3 not in sounding_view(page).result.check.used and sounding_view(page).sounding.measured == before


def test_a_discounted_spike_is_shown_and_can_be_overruled(qtbot, window, page):
    view = sounding_view(page)
    table = view.readings.table
    assert not view.readings.keep_spikes.isVisibleTo(view.readings)
    table.setData(table.index(8, 3), "9000")
    qtbot.wait(1)
    settle(qtbot, window)
    assert "1 spike discounted" in view.summary.text() and view.result.fit.rms_percent < 1
    assert table.data(table.index(8, 0), Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Unchecked

    view.readings.keep_spikes.click()
    settle(qtbot, window)
    assert "discounted" not in view.summary.text() and view.result.fit.rms_percent > 5
    view.readings.keep_spikes.click()
    settle(qtbot, window)
    tick(table, 8)
    settle(qtbot, window)
    assert view.sounding.settings.kept == {8} and 8 in view.result.check.used


def test_an_earlier_fit_is_kept_where_a_new_one_would_move_the_named_aquifer(qtbot, home):
    jobs, earlier = open_jobs(home), LayerModel((400, 150, 1900), (60, 40))
    job_id = jobs.store.add_job("School")
    add_point(jobs, job_id, "A", soundings=[job_sounding(aquifer=AquiferChoice(2, 3))])
    [point] = jobs.interpreted(job_id).points
    jobs.keep_interpretation(point, point.sounding, point.sounding.interpretation.model_copy(update={"model": earlier}))
    user = User(qtbot, jobs.workspace)
    user.go_to("Jobs")
    user.open_point("A")
    user.sees("the model whose layers you named is kept")
    assert jobs.store.point(point.id).sounding.settings.model == earlier
    user.press("Best fit")
    assert sounding_view(user.page).result.fit.model.depths_to_base_m[1] < 10


def test_typing_a_value_locks_it(qtbot, window, page):
    layers = sounding_view(page).layers
    layers.setData(layers.index(1, 5), "25")
    qtbot.wait(1)
    settle(qtbot, window)
    assert sounding_view(page).result.layers[1].depth_to_base_m == pytest.approx(25)
    assert (cell(layers, 1, 5), cell(layers, 1, 6)) == ("25", "locked") and ("depth", 2) not in sounding_view(
        page
    ).curve.handles
    layers.setData(layers.index(0, 1), "-3")
    qtbot.waitUntil(lambda: "must lie between" in sounding_view(page).message.text())
    click(page, "Unlock all")
    settle(qtbot, window)
    assert sounding_view(page).result.layers[1].depth_to_base_m == pytest.approx(34, rel=0.05)


def test_dragging_moves_the_curve_and_the_table_together(qtbot, window, page):
    view = sounding_view(page)
    chart, [(x, y)] = view.curve.chart, view.curve.handles["resistivity", 2].spots
    start, end = (chart.frame().pixel(x, level).toPoint() for level in (y, 1000))
    qtbot.mousePress(chart, Qt.MouseButton.LeftButton, pos=start)
    qtbot.mouseMove(chart, end)
    shown = float(cell(view.layers, 1, 1))
    assert shown == pytest.approx(1000, rel=0.02) and "Your own model" in view.summary.text()
    qtbot.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=end)
    qtbot.wait(1)
    settle(qtbot, window)
    assert (
        view.result.fit.model.resistivities_ohm_m[1] == pytest.approx(shown, abs=0.5)
        and view.result.fit.rms_percent > 15
    )
    tick(view.layers, 1)
    judge(qtbot, view, "Bori")
    assert view.verdict.answer.verdict == "uncertain" and "misfit" in view.verdict.answer.headline


def test_typed_readings_draw_as_they_come_and_outlast_the_program(qtbot, window):
    page = window.show_page("Jobs")
    click(page, "Type readings as you measure")
    entry = sounding_view(page).readings
    entry.mn2.setText("0.5")
    for spacing, resistance in (("1.5", "16"), ("3", "3.7"), ("3", "9")):
        qtbot.keyClicks(entry.spacing, spacing)
        qtbot.keyClicks(entry.resistance, resistance)
        qtbot.keyClick(entry.resistance, Qt.Key.Key_Return)
    click(entry, "Undo")
    settle(qtbot, window)
    assert cell(entry.table, 0, 3) == "100.531" and len(sounding_view(page).curve.plot.check.used) == 2
    assert "Keep going" in visible_text(entry.advice)
    click(entry, "Add")
    assert "Type the AB/2" in sounding_view(page).message.text()
    assert (
        open_window(qtbot).show_page("Jobs").open.candidate.point.sounding.measured
        == sounding_view(page).sounding.measured
    )


def test_a_paste_that_does_not_say_enough_is_asked_about(qtbot, window):
    page = window.show_page("Jobs")
    QGuiApplication.clipboard().setText("p\tc\tq\n" + sheet(separator="\t").partition("\n")[2])
    page.adding.paste()
    settle(qtbot, window)
    assert page.findChild(ReaderQuestion) and page.open.job.points == ()


def test_another_programs_model_is_laid_over_the_sounding_and_can_be_used(qtbot, window, page, tmp_path):
    (tmp_path / "other.csv").write_text("Layer,Resistivity,Thickness\n1,210,4\n2,1800,33\n3,150,", "utf-8")
    user = User(qtbot, window=window)
    user.choose("Change", "Compare with another")
    user.give_file(tmp_path / "other.csv")
    assert page.open.candidate.point.sounding.overlay == LayerModel((210, 1800, 150), (4, 33))
    user.press("Use other")
    user.sees("Your own model")


def test_a_second_aquifer_and_a_lithology_are_kept_and_invert_nothing(qtbot, window, page, monkeypatch):
    view = sounding_view(page)
    judge(qtbot, view, "Bori")
    assert cell(view.layers, 1, 7) == "coarse or gravelly sand" and view.layers.index(1, 7).data(Qt.FontRole).italic()
    settle(qtbot, window)
    monkeypatch.setattr("vescheck.soundings.inversion.Inversion.__init__", None)
    tick(view.layers, 1)
    tick(view.layers, 2)
    view.layers.setData(view.layers.index(2, 7), " Fine  sand ")
    qtbot.wait(1)
    settle(qtbot, window)
    profile = page.open.candidate.profile
    assert [layer.number for layer in profile.aquifers] == [2, 3] and profile.aquifer.number == 2
    assert (str(profile.layers[2].lithology), view.layers.index(2, 7).data(Qt.FontRole)) == ("Fine sand", None)
    tick(view.layers, 1, on=False)
    assert view.verdict.answer.value == pytest.approx(150, rel=0.03)


def move_to_a_new_job(qtbot, window, page):
    tick(sounding_view(page).layers, 1)
    judge(qtbot, sounding_view(page), "Bori")
    click(page, "Move to job…")
    dialog = page.findChild(ChoosePoint)
    dialog.site.setText("School")
    click(dialog, "Move")
    settle(qtbot, window)
    store = job_store(window.session.workspace)
    return store.job(store.find("School"))


def test_a_sounding_is_moved_to_a_job_and_reopened(qtbot, window, page):
    [point] = move_to_a_new_job(qtbot, window, page).points
    assert (point.name, point.sounding.aquifer_layer, point.checks[0].verdict) == ("Well 1", 2, "normal")
    page.open.open(page.open.store.unfiled_job())
    assert page.open.job.points == ()
    window.reveal(point.sounding)
    settle(qtbot, window)
    assert sounding_view(page).verdict.answer.headline == point.checks[0].headline


@pytest.mark.parametrize("waits", [True, False], ids=["after the fit", "before the fit"])
def test_a_layer_locked_in_a_job_is_the_layer_in_its_report(qtbot, window, page, cli, tmp_path, waits):
    job = move_to_a_new_job(qtbot, window, page)
    if waits:
        sounding_view(page).layers.setData(sounding_view(page).layers.index(1, 5), "23.4")
        qtbot.wait(1)
        settle(qtbot, window)
    else:
        store = job_store(window.session.workspace)
        store.change_sounding(job.points[0].sounding.id, lambda one: one.locking("depth", 2, 23.4, 3))
    assert cli("report", "School", "-o", tmp_path / "report.docx").status == 0
    cells = [cell.text for table in docx.Document(tmp_path / "report.docx").tables for cell in table._cells]
    assert any(text.startswith("23.4") for text in cells)


@pytest.mark.parametrize(
    ("ends", "words"),
    [((42.8, 2350.2), "42 to 2351"), ((0.0749, 3.11), "0.074 to 3.2"), ((0.1 + 0.2, 10), "0.3 to 10")],
)
def test_a_range_is_rounded_outwards(ends, words):
    assert range_in_words(*ends) == words


def test_the_field_sheet_prints_on_one_page(window, tmp_path):
    window.show_page("Jobs").adding.write_field_sheet("schlumberger", tmp_path / "sheet.pdf")
    pdf = Pdf.open(tmp_path / "sheet.pdf")
    assert pdf.page_count == 1 and {"6.28", "7037.17"} <= {word.text for word in pdf.page(1).words}


def test_the_example_is_the_published_model_and_says_so(library):
    example = soundings.example_point().sounding
    expected = Spread(*zip(*SPACINGS, strict=True)).curve(published(library.reference.stations[example.leave_out[0]]))
    assert [reading.apparent_resistivity_ohm_m for reading in example.measured.readings] == pytest.approx(
        expected, rel=1e-3
    )
    assert "not a measurement" in example.warnings[0]


def test_all_22_published_models_go_from_sheet_to_a_sensible_answer(library, cli, tmp_path):
    verdicts = []
    for station in library.reference.stations.values():
        truth, path = published(station), tmp_path / f"{station.name}.csv"
        path.write_text(sheet(truth), encoding="utf-8")
        [point] = arrivals_in(read_file(path), path.stem).points
        result = soundings.work_out(point.sounding, Progress()).result
        top = truth.depths_to_top_m[station.aquifer_layer - 1]
        base = (*truth.depths_to_base_m, 2 * top)[station.aquifer_layer - 1]
        aquifer = AquiferChoice(result.fit.model.layer_at((top + base) / 2), len(result.layers))
        sounding = point.sounding.changed(aquifer=aquifer, place=station.area.name)
        question = soundings.aquifer_question(library, point, sounding, saved_interpretation(result))
        verdicts.append(library.answer(question).verdict)
        assert result.fit.rms_percent < 1, station.name
    assert "anomalous" not in verdicts and verdicts.count("normal") >= 16


def test_read_and_invert(cli, tmp_path):
    path = tmp_path / "Well.csv"
    path.write_text(sheet(), encoding="utf-8")
    read = cli("read", path, "--json").json()
    assert read["soundings"][0]["readings"][0]["ab2_m"] == 1.5 and (read["models"], read["warnings"]) == ([], [])
    [found] = cli("invert", path, "--layers", 3, "--lock", "thickness:1=4", "--json").json()["soundings"]
    assert found["name"] == "Well" and found["rms_percent"] < 0.1
    assert [layer["thickness_m"] for layer in found["layers"]] == [pytest.approx(4), pytest.approx(30, rel=0.01), None]
    assert found["layers"][1]["resistivity_range_ohm_m"][0] < 2000 < found["layers"][1]["resistivity_range_ohm_m"][1]
    assert "23 readings" in cli("read", path).out and "curve type K" in cli("invert", path).out
    assert cli("invert", path, "--layers", 0).status == cli("invert", path, "--lock", "x").status == 2


def test_the_command_names_the_flag_that_answers_a_question(cli, shared):
    path = shared / "field-data" / "other" / "UgandaPIM.txt"
    refused = cli("invert", path)
    assert refused.status == 1 and "--array" in refused.err
    assert len(cli("read", path, "--array", "schlumberger", "--json").json()["soundings"][0]["readings"]) == 13
