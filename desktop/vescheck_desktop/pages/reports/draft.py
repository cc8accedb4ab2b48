"""Check a draft: pasted text or a file in, and each figure's outcome beside its evidence."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QStackedWidget, QWidget

from vescheck.app.drafts import check_file, check_text, write_comments
from vescheck.app.library import Library
from vescheck.errors import Cancelled, VesCheckError
from vescheck.files.document import MAX_CHARACTERS, too_long
from vescheck.files.read_document import SUFFIXES
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.model import JobSummary
from vescheck.language.drafts.check import DraftCheck
from vescheck.language.drafts.guard import Checked
from vescheck.progress import Progress
from vescheck.reports.drafts import (
    OUTCOMES,
    comments_written,
    draft_blocks,
    figure_blocks,
    outcome,
    outcome_tone,
    shown,
    summary,
)
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.browser import Browser, ListItem
from vescheck_desktop.widgets.file_dialogs import choose_file, choose_where_to_save
from vescheck_desktop.widgets.parts import Text, button, column, heading, panel, row

Check = Callable[[Library, Progress, Assessment | None], DraftCheck]


class DraftChecker(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._check: Check | None = None
        self._source = ""
        self._path: Path | None = None
        self.result: DraftCheck | None = None
        self.text = _DraftText()
        self.text.file_dropped.connect(self.open)
        self.text.refused.connect(self._failed)
        self.message = Text(role="bad")
        self.message.hide()
        self._verdict = Text(scale=1.3, bold=True)
        self._counts, self._notes = Text(), Text(role="doubt")
        self.figures: Browser[Checked] = Browser(session, "figure", _entry, figure_blocks, "No figure to show.")
        self.figures.add_filter("All outcomes", {name: partial(_has_outcome, name) for name in OUTCOMES})
        self.job = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.job.setMinimumContentsLength(64)
        self.job.setAccessibleName("Check against")
        self.job.addItem("The library only", "")
        self.job.activated.connect(self.check_again)
        self._comments = button("Save with comments…", self._choose_copy)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._input())
        self._stack.addWidget(self._results())
        self.setLayout(column(row(Text("Check against"), self.job, None), self.message, self._stack))
        session.library_changed.connect(self.check_again)
        session.jobs_changed.connect(self._find_jobs)
        self._find_jobs()

    def _find_jobs(self) -> None:
        session = self._session

        def find() -> None:
            store = session.work.store
            session.tasks.run(lambda _: store.jobs(), self._offer_jobs, self._say, key=self.job, owner=self)

        session.when_ready(find)

    def _offer_jobs(self, jobs: list[JobSummary]) -> None:
        chosen = self.job.currentData()
        while self.job.count() > 1:
            self.job.removeItem(1)
        for job in jobs:
            self.job.addItem(f"The library and the job {job.title}", job.id)
        self.job.setCurrentIndex(max(0, self.job.findData(chosen)))
        if self.job.currentData() != chosen:
            self.check_again()

    def _input(self) -> QWidget:
        QShortcut(QKeySequence("Ctrl+Return"), self.text, self.check_pasted, context=Qt.ShortcutContext.WidgetShortcut)
        layout = column(
            heading("Check a draft's figures before it goes out"),
            Text(
                "Each resistivity, depth, thickness and curve label that the draft gives for a published station is "
                "checked against that station's own record. Choose a job above to check your own points too. "
                "Nothing leaves this computer.",
                "quiet",
            ),
            self.text,
            row(button("Check this text", self.check_pasted, "primary"), button("Open a file…", self._choose), None),
            margin=16,
        )
        return panel(layout, "card")

    def _results(self) -> QWidget:
        actions = (button("Copy all", self._copy), button("Check again", self.check_again), button("Back", self._back))
        top = row(column(self._verdict, self._counts, spacing=2), self._comments, *actions)
        top.setStretch(0, 1)
        layout = column(top, self._notes, self.figures)
        layout.setStretch(2, 1)
        return panel(layout)

    def check_pasted(self) -> None:
        text = self.text.toPlainText()
        self._source, self._path = "Pasted text", None
        self._start(lambda library, progress, job: check_text(library, text, progress, job))

    def open(self, path: Path) -> None:
        self._source, self._path = path.name, path
        self._start(lambda library, progress, job: check_file(library, path, progress, job))

    def check_again(self) -> None:
        """A file is read afresh, so it can be mended in Word and checked again."""
        if self._check:
            self._start(self._check)

    def _choose(self) -> None:
        choose_file(self, "Open a draft", f"Drafts ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})", self.open)

    def _choose_copy(self) -> None:
        if self._path:
            stem = f"{self._path.stem} (checked)"
            choose_where_to_save(self, "A copy with comments", stem, ".docx", partial(self._write_copy, self._path))

    def _write_copy(self, path: Path, copy: Path) -> None:
        def written(result: DraftCheck) -> None:
            self._show(result)
            self.message.say(comments_written(result, copy.name), "good")

        self._run(lambda library, progress, job: write_comments(library, path, copy, progress, job), written, self._say)

    def _start(self, check: Check) -> None:
        self._check = check
        self._run(check, self._show, self._failed)

    def _run(self, check: Check, done: Callable[[DraftCheck], None], failed: Callable[[VesCheckError], None]) -> None:
        session, job_id = self._session, self.job.currentData()

        def run() -> None:
            library, jobs = session.library, session.work.jobs

            def work(progress: Progress) -> DraftCheck:
                return check(library, progress, jobs.assessed(job_id, progress) if job_id else None)

            session.tasks.run(work, done, failed, title="Checking the draft", key=self, owner=self)

        self.message.say("Checking…", "quiet")
        session.when_ready(run)

    def _show(self, result: DraftCheck) -> None:
        self.result, banner = result, summary(result)
        self.message.say("")
        self._verdict.say(banner.word, banner.tone)
        self._counts.say(f"{self._source} · {banner.text}")
        self._notes.say("\n".join(result.notes))
        self.figures.set_items(sorted(result.figures, key=lambda checked: OUTCOMES.index(outcome(checked))))
        self._comments.setVisible(self._path is not None and self._path.suffix.lower() == ".docx")
        self._stack.setCurrentIndex(1)
        self.figures.list.setFocus()

    def _failed(self, error: VesCheckError) -> None:
        self._back()
        self._say(error)

    def _say(self, error: VesCheckError) -> None:
        self.message.say("" if isinstance(error, Cancelled) else str(error), "bad")

    def _back(self) -> None:
        self._session.tasks.drop(self)
        self.result = self._check = None
        self.message.say("")
        self._stack.setCurrentIndex(0)
        self.text.setFocus()

    def _copy(self) -> None:
        if self.result:
            self.figures.view.copy(draft_blocks(self.result))


class _DraftText(QPlainTextEdit):
    file_dropped = Signal(object)
    refused = Signal(object)

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName("The draft's text")
        self.setPlaceholderText("Paste the text here, tables included, or drop a .docx, .pdf, .md, .txt or .html file.")

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            self.file_dropped.emit(Path(files[0]))
        elif len(source.text()) > MAX_CHARACTERS:
            self.refused.emit(too_long("The pasted text"))
        else:
            super().insertFromMimeData(source)


def _has_outcome(name: str, checked: Checked) -> bool:
    return outcome(checked) == name


def _entry(checked: Checked) -> ListItem:
    where = f"{checked.station.title} · {checked.location}" if checked.station else checked.location.capitalize()
    return ListItem(id(checked), shown(checked), where, outcome(checked), outcome_tone(checked), checked.assertion.text)
