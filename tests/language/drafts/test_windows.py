import docx
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from tests.support.jobs import bori_job
from tests.support.model_server import STALL
from tests.support.window import click, settle, visible_text
from vescheck.app.explain_settings import Endpoint, turn_on
from vescheck_desktop.widgets.explain import ExplainPanel, ExplainSettings


def checker_of(window):
    page = window.show_page("Reports")
    page.tabs.setCurrentWidget(page.draft)
    return page.draft


def test_pasted_text_is_checked_with_the_gravest_figure_first(qtbot, qapp, window):
    checker = checker_of(window)
    checker.text.setPlainText("Kor Road has 1,658 Ω·m. <img src=x> BMGS has 3,706 Ω·m. Egwi is 37.25 m deep.")
    click(checker, "Check this text")
    settle(qtbot, window)
    text = visible_text(checker)
    assert "2 figures to correct" in text
    assert "<img src=x> BMGS has 3,706 Ω·m" in text
    assert "the resistivity of the aquifer is 2950 Ω·m" in text
    click(checker, "Copy all")
    assert "Disputed, no warning (1)" in qapp.clipboard().text()


def test_a_dropped_file_is_read_afresh_each_time(qtbot, window, tmp_path):
    checker, path, dropped = checker_of(window), tmp_path / "draft.md", QMimeData()
    path.write_text("BMGS has 3,706 Ω·m.", encoding="utf-8")
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    checker.text.insertFromMimeData(dropped)
    settle(qtbot, window)
    assert "1 figure to correct" in visible_text(checker)
    assert "draft.md · 1 figure checked" in visible_text(checker)
    path.write_text("BMGS has 2,950 Ω·m.", encoding="utf-8")
    click(checker, "Check again")
    settle(qtbot, window)
    assert "Nothing found wrong" in visible_text(checker)
    path.write_bytes(b"")
    click(checker, "Check again")
    settle(qtbot, window)
    assert "draft.md is empty" in visible_text(checker)
    assert "Nothing found wrong" not in visible_text(checker)


def test_a_draft_is_checked_against_the_chosen_job(qtbot, window):
    checker = checker_of(window)
    checker.text.setPlainText("The aquifer at VES 1 has 1,494 Ω·m. The clay at Court Road reads 73.3 Ω·m.")
    click(checker, "Check this text")
    settle(qtbot, window)
    assert "Nothing could be verified" in visible_text(checker)
    assert "Save with comments…" not in visible_text(checker)
    bori_job(window.session.work.jobs)
    qtbot.waitUntil(lambda: checker.job.count() == 2)
    settle(qtbot, window)
    qtbot.keyClick(checker.job, Qt.Key.Key_End)
    settle(qtbot, window)
    assert "the resistivity of the aquifer is 1944 Ω·m" in visible_text(checker)
    checker.figures.list.setCurrentIndex(checker.figures.list.model().index(1))
    assert "On record for Court Road" in visible_text(checker)


def test_a_word_draft_is_saved_as_a_copy_with_comments(qtbot, window, tmp_path):
    checker, document = checker_of(window), docx.Document()
    document.add_paragraph("BMGS has 3,706 Ω·m.")
    document.save(tmp_path / "draft.docx")
    checker.open(tmp_path / "draft.docx")
    settle(qtbot, window)
    for name, said in (("draft.docx", "is the draft itself"), ("copy.docx", "Wrote copy.docx, with 1 comment.")):
        click(checker, "Save with comments…")
        dialog = next(dialog for dialog in checker.findChildren(QFileDialog) if dialog.isVisible())
        assert dialog.selectedFiles()[0].endswith("draft (checked).docx")
        dialog.filesSelected.emit([str(tmp_path / name)])
        dialog.close()
        settle(qtbot, window)
        assert said in visible_text(checker)
        assert "1 figure to correct" in visible_text(checker)
    assert [len(docx.Document(tmp_path / name).comments) for name in ("draft.docx", "copy.docx")] == [0, 1]


def test_a_long_check_leaves_the_window_free_to_cancel_it(qtbot, window):
    checker = checker_of(window)
    settle(qtbot, window)
    checker.text.setPlainText("The aquifer at Kor Road has 1,658 Ω·m.\n\n" * 20_000)
    click(checker, "Check this text")
    (task,) = window.session.tasks.running
    qtbot.waitUntil(lambda: task.fraction is not None, timeout=60_000)
    task.cancel()
    settle(qtbot, window)
    assert checker.result is None
    assert checker.text.toPlainText().startswith("The aquifer")


def verdict_with_explain(window):
    page = window.show_page("Check")
    page.form.fill("2800", "BMGS")
    page.check()
    return page, page.findChild(ExplainPanel)


def test_explain_is_off_until_set_up_and_sends_only_when_pressed(qtbot, window, model):
    page, panel = verdict_with_explain(window)
    assert visible_text(panel).strip() == "Set up Explain…"
    click(panel, "Set up Explain…")
    dialog = panel.findChild(ExplainSettings)
    assert "What leaves this computer" in visible_text(dialog)
    dialog.address.setText(model.address)
    click(dialog, "Save")
    settle(qtbot, window)
    assert "Give the model's name" in visible_text(dialog)
    dialog.model.setText("small")
    click(dialog, "Save")
    settle(qtbot, window)
    click(panel, "See what is sent")
    preview = panel.findChild(QPlainTextEdit).toPlainText()
    assert model.requests == []

    model.replies = ["<img src=x> BMGS has 3,100 Ω·m."]
    click(panel, "Explain")
    settle(qtbot, window)
    assert preview == "\n\n".join(message["content"] for message in model.requests[0]["messages"])
    assert "written by a model\n<img src=x> BMGS has [not verified]." in visible_text(panel)
    assert page.answer.verdict == "normal"


def test_the_answer_stands_when_the_model_is_down_and_a_late_reply_is_dropped(qtbot, window, model):
    turn_on(window.session.workspace, Endpoint.typed(model.address, "small"))
    page, panel = verdict_with_explain(window)
    model.replies = [(503, {}), STALL]
    click(panel, "Explain")
    settle(qtbot, window)
    assert "The answer stands without an explanation" in visible_text(panel)
    assert "Normal" in visible_text(page)
    click(panel, "Explain")
    page.form.fill("300", "Etche")
    page.check()
    settle(qtbot, window)
    assert "model" not in visible_text(panel)
