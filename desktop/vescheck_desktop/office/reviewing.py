"""The review that every change passes through, and the dialog that shows it beside a form."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QWidget
from shiboken6 import isValid

from vescheck.app.office.recording import Change, Edit, prepare, recorder, save
from vescheck.errors import VesCheckError
from vescheck.reports.document import Paragraph
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.form import Form
from vescheck_desktop.widgets.parts import Field, Text, button, column, heading, panel, row, scrolling, show_refusal

TYPING_PAUSE_MS = 250
Store = Callable[[Change], None]
"""Saves a change, where more must be done than storing its records."""


def after_a_pause(owner: QWidget, action: Callable[[], object]) -> QTimer:
    timer = QTimer(owner, singleShot=True, interval=TYPING_PAUSE_MS)
    timer.timeout.connect(action)
    return timer


def fit(dialog: QDialog, width_em: float, height_em: float) -> None:
    room = dialog.screen().availableSize()
    dialog.resize(min(theme.em(width_em), room.width() - 40), min(theme.em(height_em), room.height() - 70))


class ReviewPane(DocumentView):
    """Keeps the review up to date, and saves only what it is showing. `footer` and `save_button` are for placing."""

    saved = Signal(object)

    def __init__(self, session: Session, make_edit: Callable[[], Edit], verb: str, store: Store | None = None) -> None:
        super().__init__(session, "Working out what would change…")
        self._make_edit, self._store = make_edit, store or partial(save, session.workspace)
        self._change: Change | None = None
        self._timer = after_a_pause(self, self.review)
        self.by = Field("Your name", recorder(session.workspace))
        self.by.setAccessibleName("Recorded by")
        self.by.setMaximumWidth(theme.em(16))
        self.by.textChanged.connect(self.outdate)
        self.footer = panel(row(Text("Recorded by", wrap=False), self.by))
        self.save_button = button(verb, self._save, "primary")
        self.save_button.setEnabled(False)
        session.library_changed.connect(self._follow_library)

    def outdate(self) -> None:
        self._drop()
        self._timer.start()

    def review(self) -> None:
        self._drop()
        workspace, library, by = self._session.workspace, self._session.library, self.by.text()
        edit = self._make_edit()
        self._session.tasks.run(
            lambda _: prepare(workspace, library, by, edit), self._reviewed, self._refused, key=self, owner=self
        )

    def _follow_library(self) -> None:
        """A review of a library that has since changed is made again, unless this very change is being saved."""
        if self.isVisible() and self.isEnabled() and self._session.ready:
            self.review()

    def _drop(self) -> None:
        self._timer.stop()
        self._session.tasks.drop(self)
        self._change = None
        self.save_button.setEnabled(False)

    def _reviewed(self, change: Change) -> None:
        self._change = change
        self.show_blocks(change.blocks)
        self.save_button.setEnabled(change.review is not None)

    def _refused(self, error: VesCheckError) -> None:
        self.show_blocks([Paragraph([str(error)], "doubt")])
        self.copy_button.hide()

    def _save(self) -> None:
        change, session = self._change, self._session
        assert change is not None
        self.window().setEnabled(False)

        def stored(_: None) -> None:
            # The dialog stays until the library has the change, so that the next one cannot start from the old.
            session.reload(lambda: self.saved.emit(change) if isValid(self) else None)

        session.tasks.run(lambda _: self._store(change), stored, self._not_saved, title="Recording")

    def _not_saved(self, error: VesCheckError) -> None:
        if isValid(self):
            self.window().setEnabled(True)
        show_refusal(self.window() if isValid(self) else None, error)


class ChangeDialog(QDialog):
    """`make_edit` reads the form, on the main thread. The edit that it returns runs on another."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        title: str,
        form: Form | None,
        make_edit: Callable[[], Edit],
        verb: str,
        store: Store | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form, self._session = form, session
        self.pane = ReviewPane(session, make_edit, verb, store)
        self.pane.saved.connect(self._saved)
        body = row(spacing=14)
        if form:
            form.changed.connect(self.pane.outdate)
            inside = column(form, None)
            inside.setContentsMargins(0, 0, 6, 0)
            body.addWidget(scrolling(panel(inside)), 1)
        body.addWidget(self.pane, 1)
        buttons = row(self.pane.footer, None, button("Cancel", self.reject), self.pane.save_button)
        self.setLayout(column(heading(title, 1.3), body, buttons, margin=16))
        fit(self, 80 if form else 52, 46 if form else 34)
        self.pane.review()
        self.open()
        if form and form.inputs:
            next((field for name, field in form.inputs.items() if not form.value(name)), self.pane).setFocus()

    def _saved(self) -> None:
        self._session.notified.emit("Recorded. It travels in the next snapshot that you export.")
        self.accept()
