"""A job's report: its form, its chapters and their text, its photographs, what it lacks, and a preview."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from vescheck.app.report import gaps_in, material_for
from vescheck.app.report_editing import ReportEditor
from vescheck.errors import VesCheckError
from vescheck.jobs.assessment import Assessment
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.outline import CHAPTERS, PHOTOGRAPHS, SUMMARY, Chapter
from vescheck.reports.jobs.preview import preview
from vescheck_desktop import theme
from vescheck_desktop.pages.jobs.photographs import PhotographsPane
from vescheck_desktop.pages.jobs.prose import ProsePane
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.form import combo
from vescheck_desktop.widgets.parts import Text, column, heading, labelled, panel, row, scrolling, show_refusal

_FORMS = {False: "Full report", True: "Short form, for a one-day job"}


class ReportTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._material: Material | None = None
        self.form = combo(_FORMS, False)
        self.chapters = _chapter_list()
        self.prose, self.photographs = ProsePane(session), PhotographsPane(session)
        self.gaps = Text(role="doubt")
        self.preview = DocumentView(session)
        self._lay_out()
        self.form.currentIndexChanged.connect(self._choose_form)
        self.chapters.itemChanged.connect(self._tick)
        self.chapters.currentRowChanged.connect(self._turn_to_chapter)
        self.prose.saved.connect(self._read_again)
        self.photographs.saved.connect(self._read_again)
        session.settings_changed.connect(self._follow_settings)

    @property
    def chapter(self) -> Chapter:
        return CHAPTERS[max(self.chapters.currentRow(), 0)]

    def show_job(self, assessment: Assessment) -> None:
        try:
            jobs = self._session.work.jobs
            material = self._material = material_for(jobs, assessment)
        except VesCheckError as error:
            self.gaps.say(str(error), "bad")
            return
        with QSignalBlocker(self.form), QSignalBlocker(self.chapters):
            self.form.setCurrentIndex(material.short)
            for index, chapter in enumerate(CHAPTERS):
                is_in = chapter.is_in(material.job, material.short)
                self.chapters.item(index).setCheckState(Qt.CheckState.Checked if is_in else Qt.CheckState.Unchecked)
        self._show_chapter()
        self._session.tasks.run(
            lambda _: gaps_in(jobs, material), self._show_gaps, self._show_failure, key=(self, "gaps"), owner=self
        )

    def add_photographs(self, paths: Sequence[Path]) -> None:
        self.chapters.setCurrentRow(CHAPTERS.index(PHOTOGRAPHS))
        self.photographs.add(paths)

    def _lay_out(self) -> None:
        choices = panel(column(labelled("Form", self.form), labelled("Chapters", self.chapters), spacing=8))
        choices.setFixedWidth(theme.em(21))
        missing = scrolling(panel(column(self.gaps, None, margin=4)))
        missing.setFixedHeight(theme.em(7.5))
        middle = column(self.photographs, self.prose, heading("Still missing", 1.0), missing, spacing=6)
        middle.setStretch(0, 3)
        middle.setStretch(1, 1)
        layout = row(choices, middle, self.preview, spacing=12, margin=8)
        layout.setStretch(1, 4)
        layout.setStretch(2, 5)
        self.photographs.hide()
        self.setLayout(layout)

    def _turn_to_chapter(self) -> None:
        self.prose.flush()
        self._show_chapter()

    def _show_chapter(self) -> None:
        material, chapter = self._material, self.chapter
        if material is None:
            return
        self.photographs.setVisible(chapter is PHOTOGRAPHS)
        if chapter is PHOTOGRAPHS:
            self.photographs.show_job(material.job)
        self.prose.show_chapter(chapter, material)
        self._session.tasks.run(
            lambda progress: preview(chapter, material, progress),
            self.preview.show_blocks,
            self._show_failure,
            key=(self, "preview"),
            owner=self,
        )

    def _show_gaps(self, gaps: Sequence[str]) -> None:
        self.gaps.say("\n".join(f"• {gap}" for gap in gaps) or "Nothing.", "doubt" if gaps else "quiet")

    def _show_failure(self, error: VesCheckError) -> None:
        self.gaps.say(str(error), "bad")

    def _choose_form(self) -> None:
        self._change(lambda editor: editor.choose_form(short=bool(self.form.currentIndex())))

    def _tick(self, item: QListWidgetItem) -> None:
        chapter, included = CHAPTERS[self.chapters.row(item)], item.checkState() == Qt.CheckState.Checked
        self._change(lambda editor: editor.include(chapter, included))

    def _change(self, change: Callable[[ReportEditor], object]) -> None:
        if self._material is None:
            return
        try:
            change(ReportEditor(self._session.work.jobs, self._material))
        except VesCheckError as error:
            show_refusal(self, error)
        self._read_again()

    def _follow_settings(self) -> None:
        if self.isVisible():
            self._read_again()

    def _read_again(self) -> None:
        """At once, so that the next keystroke is saved over the job as it now is."""
        if self._material is None:
            return
        try:
            jobs = self._session.work.jobs
            self.show_job(jobs.assess(jobs.store.job(self._material.job.id)))
        except VesCheckError as error:
            self._show_failure(error)


def _chapter_list() -> QListWidget:
    chapters = QListWidget()
    chapters.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    chapters.setStyleSheet("QListWidget::item { padding: 3px 4px; }")
    for chapter in CHAPTERS:
        item = QListWidgetItem(chapter.title, chapters)
        item.setCheckState(Qt.CheckState.Checked)
        if chapter.required:
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
            item.setText(f"{chapter.title} (always in)")
    chapters.setCurrentRow(CHAPTERS.index(SUMMARY))
    return chapters
