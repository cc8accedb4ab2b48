"""Editing one chapter's text, for the job or for the firm."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vescheck.app.report_editing import ReportEditor
from vescheck.errors import VesCheckError
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.outline import GEOLOGY, Chapter
from vescheck.reports.jobs.prose import FIELDS, Origin, figures_in, for_any_job, inherited_prose, prose_of
from vescheck.wording import listing
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.autosave import Autosave, Shown
from vescheck_desktop.widgets.form import Form
from vescheck_desktop.widgets.parts import Text, button, column, confirm, row, show_refusal

_HINT = (
    "Your own words. The job's figures and tables are printed with them. Start a line with a dash for a bullet. "
    f"{listing(f'{{{name}}}' for name in FIELDS)} are filled in."
)
_ORIGINS: dict[Origin, str] = {"job": "This job's own text", "firm": "The firm's text", "default": "The default text"}
_ANY_HEIGHT = 16_777_215


class ProsePane(QWidget):
    saved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[Chapter, Material] | None = None
        self.form, self.origin = Form(), Text(role="quiet")
        self.form.lay_out(self.form.paragraphs("text", "Text of the chapter", _HINT))
        self.text = self.form.inputs["text"]
        self.text.setMinimumHeight(theme.em(3))
        self.text.setMaximumHeight(_ANY_HEIGHT)
        self.text.setToolTip(theme.tooltip(_HINT))
        self.keep = button("Keep as the firm's", self._keep)
        self.revert = button("Back to the default", self._revert)
        self._autosave = Autosave(session, self.form)
        self._autosave.saved.connect(self.saved)
        layout = column(self.form, self.origin, row(self.keep, self.revert, None), spacing=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_chapter(self, chapter: Chapter, material: Material) -> None:
        self._shown = chapter, material
        written, editor = prose_of(chapter, material), ReportEditor(self._session.work.jobs, material)
        self._autosave.show(
            Shown(
                f"{material.job.id} {chapter.key}",
                f"{chapter.title}, {material.job.site}",
                {"text": written.text},
                lambda name, typed: editor.write(chapter, typed[name]),
            )
        )
        self.setEnabled(chapter.blocks is not None)
        for_ground = chapter is GEOLOGY and written.origin != "job" and material.settings
        ground = f", for the {listing(map(str, material.settings))}" if for_ground else ""
        origin = f"{_ORIGINS[written.origin]}{ground}. Words in braces are filled in."
        self.origin.say(origin if chapter.blocks else "It follows from the other chapters.")
        has_firms = inherited_prose(chapter, material).origin == "firm"
        self.keep.setEnabled(written.origin == "job")
        self.revert.setEnabled(written.origin != "default")
        self.revert.setText("Back to the firm's" if written.origin == "job" and has_firms else "Back to the default")

    def flush(self) -> None:
        """Save what is being typed."""
        self._autosave.flush()

    def _keep(self) -> None:
        self._autosave.flush()
        assert self._shown is not None
        chapter, material = self._shown
        try:
            figures = figures_in(for_any_job(prose_of(chapter, material).text, material))
        except VesCheckError as error:
            show_refusal(self, error)
            return
        keep = partial(self._change, ReportEditor.keep_for_the_firm, "Kept as the firm's text.")
        if figures:
            confirm(self, f"It holds {listing(figures)}, which other jobs' reports would repeat.", "Keep", keep)
        else:
            keep()

    def _revert(self) -> None:
        self._autosave.flush()
        assert self._shown is not None
        if prose_of(*self._shown).origin == "job":
            discard = partial(self._change, ReportEditor.revert, "This job's text was discarded.")
            confirm(self, "Discard this job's own text for the chapter?", "Discard", discard)
        else:
            forget = partial(self._change, ReportEditor.forget_the_firms, "The firm's text was discarded.")
            confirm(
                self, "Discard the firm's text? Every job that uses it goes back to the default.", "Discard", forget
            )

    def _change(self, change: Callable[[ReportEditor, Chapter], object], done: str) -> None:
        assert self._shown is not None
        chapter, material = self._shown
        try:
            change(ReportEditor(self._session.work.jobs, material), chapter)
        except VesCheckError as error:
            show_refusal(self, error)
        else:
            self._session.notified.emit(done)
        self.saved.emit()
