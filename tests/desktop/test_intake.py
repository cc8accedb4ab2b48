import pytest
from hypothesis import HealthCheck, given, settings
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMessageBox, QTableView, QWidget

from tests.support import unclear_workbooks
from tests.support.awkward_sheets import workbook
from tests.support.sheets import sheet
from tests.support.window import PATIENCE_MS, click, visible_text
from vescheck.app.intake.adding import add_paths
from vescheck.earth.layers import LayerModel
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import read_file
from vescheck_desktop.pages.jobs.intake import Intake
from vescheck_desktop.pages.jobs.sounding.view import SoundingView
from vescheck_desktop.pages.jobs.unpaired import UnpairedPane
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.reader_question import ReaderQuestion, ask_reader_question

POSITIONS = "Name,Latitude,Longitude\nGate,7.6405,5.251\nTank,7.641,5.2515\nWell,7.6415,5.252\nYard,7.642,5.252"


@pytest.fixture
def session(qtbot):
    session = Session()
    session.reload()
    qtbot.waitUntil(lambda: session.ready, timeout=PATIENCE_MS)
    yield session
    session.close()


@pytest.fixture
def job_id(session):
    return session.work.store.add_job("Site")


@pytest.fixture
def page(qtbot):
    page = QWidget()
    qtbot.addWidget(page)
    page.show()
    return page


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def outcome_of(qtbot, intake, action):
    with qtbot.waitSignal(intake.finished, timeout=PATIENCE_MS) as finished:
        action()
    return finished.args[0]


def question(qtbot, page):
    def shown():
        return [dialog for dialog in page.findChildren(ReaderQuestion) if dialog.isVisible()]

    qtbot.waitUntil(lambda: bool(shown()), timeout=PATIENCE_MS)
    [dialog] = shown()
    return dialog


def unclear_sheets(tmp_path):
    """Each lacks MN, and its spacing's heading does not give the array."""
    paths = []
    for n in (1, 2, 3):
        rows = [line.split(",") for line in sheet(LayerModel((100 * n, 900), (4,))).splitlines()[1:]]
        text = "\n".join(["Spacing (m),Resistivity", *(f"{ab2},{rho}" for ab2, _, rho in rows)])
        paths.append(written(tmp_path / f"VES {n}.csv", text))
    return paths


def test_one_answer_serves_files_that_are_alike_and_the_batch_is_written_once(qtbot, session, job_id, page, tmp_path):
    intake, writes = Intake(session, page), []
    session.work.store.observe(lambda: writes.append(1))
    intake.add_paths(job_id, [*unclear_sheets(tmp_path), written(tmp_path / "VES 4.csv", sheet())])
    dialog = question(qtbot, page)
    assert "VES 1.csv" in visible_text(dialog) and "2 other files" in visible_text(dialog)
    dialog.choices[0].setCurrentIndex(dialog.choices[0].findData("wenner"))
    outcome = outcome_of(qtbot, intake, lambda: click(dialog, "Read it this way"))
    assert len(outcome.point_ids) == 4 and not outcome.refused and len(writes) == 1
    arrays = [point.sounding.measured.array for point in session.work.store.job(job_id).points]
    assert arrays == ["wenner"] * 3 + ["schlumberger"]


def test_a_question_that_is_not_answered_leaves_out_only_its_files(qtbot, session, job_id, page, tmp_path):
    intake = Intake(session, page)
    intake.add_paths(job_id, [*unclear_sheets(tmp_path), written(tmp_path / "VES 4.csv", sheet())])
    first = question(qtbot, page)
    first.findChild(QCheckBox).setChecked(False)
    click(first, "Cancel")
    second = question(qtbot, page)
    assert "VES 2.csv" in visible_text(second)
    outcome = outcome_of(qtbot, intake, lambda: click(second, "Cancel"))
    assert outcome.added == ["VES 4"] and len(outcome.refused) == 3


@settings(max_examples=10, suppress_health_check=list(HealthCheck))
@given(sheets=unclear_workbooks.unclear_sheets)
def test_every_question_can_be_answered_sheet_by_sheet(page, tmp_path, sheets):
    path, answers = unclear_workbooks.save(sheets, tmp_path / "book.xlsx"), [ReadOptions()]
    for _ in range(unclear_workbooks.MOST_QUESTIONS):
        try:
            contents = read_file(path, answers[-1])
            break
        except NeedsAnswer as asked:
            dialog = ask_reader_question(page, asked, answers[-1], answers.append)
            answer = unclear_workbooks.true_answer(sheets, next(iter(asked.parts), None), asked.option)
        for box, choice in zip(dialog.choices, answer.split(","), strict=True):
            box.setCurrentIndex(box.findData(choice))
        if dialog.for_alike:
            dialog.for_alike.setChecked(False)
        click(dialog, "Read it this way")
    curves = [[(x.ab2_m, x.apparent_resistivity_ohm_m) for x in each.readings] for each in contents.soundings]
    unclear_workbooks.assert_read_rightly(sheets, curves, contents.warnings)


def test_one_answer_serves_a_workbooks_sheets_that_are_alike(qtbot, session, job_id, page, tmp_path):
    sheets = {f"VES {n}": [["AB", "Rho"], [2, 10 * n], [4, 12 * n]] for n in (1, 2, 3)}
    (path := tmp_path / "book.xlsx").write_bytes(workbook(sheets))
    (intake := Intake(session, page)).add_paths(job_id, [path])
    dialog = question(qtbot, page)
    assert "2 other tables" in visible_text(dialog)
    dialog.choices[0].setCurrentIndex(dialog.choices[0].findData("half"))
    assert len(outcome_of(qtbot, intake, lambda: click(dialog, "Read it this way")).point_ids) == 3


def test_a_rejected_row_arrives_unticked_and_stays_ticked_once_it_is(session, job_id, tmp_path):
    store, path = (
        session.work.store,
        written(tmp_path / "VES 1.csv", sheet().replace("\n", ",Remark\n", 1) + ",rejected"),
    )
    [point_id] = add_paths(store, job_id, [path]).point_ids
    sounding = store.point(point_id).sounding
    last = len(sounding.measured.readings) - 1
    assert sounding.settings.left_out == {last}
    store.change_sounding(sounding.id, lambda stored: stored.using(last, True))
    add_paths(store, job_id, [path])
    assert not store.point(point_id).sounding.settings.left_out


def test_cancel_adds_nothing_and_the_next_paste_works(qtbot, session, job_id, page, tmp_path):
    intake = Intake(session, page)
    session.tasks.changed.connect(cancel := lambda: [task.cancel() for task in session.tasks.running])
    paths = [written(tmp_path / f"VES {n}.csv", sheet()) for n in range(50)]
    assert str(outcome_of(qtbot, intake, lambda: intake.add_paths(job_id, paths))).startswith("Cancelled")
    session.tasks.changed.disconnect(cancel)
    QGuiApplication.clipboard().setText(sheet(separator="\t"))
    outcome_of(qtbot, intake, lambda: intake.paste(job_id))
    assert [point.name for point in session.work.store.job(job_id).points] == ["Pasted"]


def test_a_lone_model_of_any_name_is_laid_over_a_sounding(qtbot, session, job_id, page, tmp_path):
    store, intake, path = session.work.store, Intake(session, page), written(tmp_path / "VES 1.csv", sheet())
    [point_id] = add_paths(store, job_id, [path]).point_ids
    sounding_id = store.point(point_id).sounding.id
    assert "no layer model" in str(outcome_of(qtbot, intake, lambda: intake.add_model_for(sounding_id, path)))
    model = written(tmp_path / "m.csv", "Station,ρ1,ρ2,h1\nOther,100,900,4")
    outcome_of(qtbot, intake, lambda: intake.add_model_for(sounding_id, model))
    assert store.point(point_id).sounding.overlay == LayerModel((100, 900), (4,))


def test_the_user_pairs_the_rest(qtbot, session, job_id, tmp_path):
    store, pane = session.work.store, UnpairedPane(session)
    qtbot.addWidget(pane)
    add_paths(store, job_id, [written(tmp_path / "VES 1.csv", sheet()), written(tmp_path / "gps.csv", POSITIONS)])
    pane.show()

    def press(text):
        click(pane, text)
        pane.show_job(session.work.jobs.assess(store.job(job_id)))

    pane.show_job(session.work.jobs.assess(store.job(job_id)))
    pane.points.setCurrentIndex(0)
    press("Pair")
    assert store.job(job_id).points[0].position == (7.6405, 5.251) and pane.points.currentIndex() == -1
    pane.points.setCurrentIndex(0)
    press("Pair")
    assert store.job(job_id).points[0].position == (7.6405, 5.251)
    click(pane.findChild(QMessageBox), "Replace")
    pane.show_job(session.work.jobs.assess(store.job(job_id)))
    press("Make a point")
    press("Discard")
    job = store.job(job_id)
    assert [(point.name, point.position.latitude) for point in job.points] == [("VES 1", 7.641), ("Well", 7.6415)]
    assert not job.unpaired and "Nothing is waiting" in visible_text(pane)


def test_readings_are_typed_as_v_and_i_corrected_in_place_and_undone(qtbot, session, job_id, tmp_path):
    store = session.work.store
    [point_id] = add_paths(store, job_id, [written(tmp_path / "VES 1.csv", sheet())]).point_ids
    original = store.point(point_id).sounding
    view = SoundingView(session)
    panel = view.readings
    for widget in (view, panel, view.verdict, view.notes):
        qtbot.addWidget(widget)

    def show():
        point = store.point(point_id)
        view.show_sounding(point, point.sounding, None)

    view.edited.connect(show)
    show()
    panel.show()
    panel.way.setCurrentText("V and I")
    for field, text in ((panel.spacing, "400"), (panel.mn2, "20"), (panel.voltage, "1.2"), (panel.current, "0.1 A")):
        qtbot.keyClicks(field, text)
    qtbot.keyClick(panel.current, Qt.Key.Key_Return)
    assert view.sounding.measured.readings[-1].apparent_resistivity_ohm_m == pytest.approx(150.4, abs=0.1)

    table, cell = panel.findChild(QTableView), panel.table.index(2, 3)
    was = cell.data()
    table.edit(cell)
    table.findChild(QLineEdit).setText("123")
    qtbot.keyClick(table.findChild(QLineEdit), Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: cell.data() == "123", timeout=PATIENCE_MS)
    assert f"ρa was {was}" in panel.table.index(2, 4).data()
    assert store.point(point_id).sounding.earlier_readings(2) == (original.measured.readings[2],)
    click(panel, "Undo")
    assert cell.data() == was
    click(panel, "Undo")
    assert store.point(point_id).sounding.measured == original.measured and not panel.undo.isEnabled()
