"""Saves a form's fields as they are typed: after a pause, on leaving one, and before anything that needs them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit

from vescheck.app.unsaved import FieldKey
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.form import Form

_PAUSE_MS = 500


class Shown(NamedTuple):
    """The thing that a form is showing, as it is stored."""

    id: str
    name: str
    values: Mapping[str, Any]
    """What each field should hold."""
    write: Callable[[str, Mapping[str, Any]], object]
    """Stores the named field, given what all of them hold. Raises `VesCheckError` if it cannot."""


class Autosave(QObject):
    """Only a field that the user has changed is written, so a form never undoes a change made elsewhere.

    What cannot be saved goes to the session's unsaved changes, and is shown again, marked, whenever its thing is.
    """

    saved = Signal()
    """The owner should now `show` the thing as it is stored."""

    def __init__(self, session: Session, form: Form) -> None:
        super().__init__(form)
        self._unsaved, self._form = session.unsaved, form
        self._shown: Shown | None = None
        self._edited: dict[str, Shown] = {}
        """Each field that is being typed in, with the thing as it was when the typing began."""
        self._just_saved: set[str] = set()
        self._marked: set[str] = set()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.flush)
        form.field_changed.connect(self._on_edit)
        for field in form.inputs.values():
            if isinstance(field, QLineEdit):
                field.editingFinished.connect(self.flush)
        session.saving_typed.connect(self.flush)
        session.unsaved_changed.connect(self._mark)

    def show(self, shown: Shown) -> None:
        """Follow what is stored, except in a field that is being typed in or is not saved."""
        before = self._shown
        if before and before.id != shown.id:
            self._save_edited()
            self._just_saved.clear()
            before = None
        self._shown = shown
        for name, stored in shown.values.items():
            if waiting := self._unsaved.get(FieldKey(shown.id, name)):
                self._put(name, waiting.typed)
            # A field keeps the user's own spelling of what it has saved, so that `1.2 km` is not retyped under them.
            elif before is None or (before.values[name] != stored and name not in self._just_saved):
                self._put(name, stored)
        self._just_saved.clear()
        self._mark()

    def flush(self) -> None:
        if self._edited:
            self._save_edited()
            self.saved.emit()

    def _save_edited(self) -> None:
        self._pause.stop()
        edited, self._edited = self._edited, {}
        values = self._form.values()
        for name, shown in edited.items():
            title = f"{self._form.inputs[name].accessibleName()} ({shown.name})"
            self._just_saved.add(name)
            self._unsaved.save(FieldKey(shown.id, name), title, values[name], partial(shown.write, name, values))

    def _on_edit(self, name: str) -> None:
        if self._shown is None:
            return
        self._edited.setdefault(name, self._shown)
        field = self._form.inputs[name]
        if isinstance(field, QComboBox):
            self.flush()
        # A paragraph does not restart the pause, so that a long one is saved while it is being typed.
        elif isinstance(field, QLineEdit) or not self._pause.isActive():
            self._pause.start()

    def _put(self, name: str, value: object) -> None:
        if name not in self._edited and self._form.value(name) != value:
            with QSignalBlocker(self._form):
                self._form.fill(**{name: value})

    def _mark(self) -> None:
        """Outline the fields that are not saved, and put back the stored value of any that the user has let go."""
        if self._shown is None:
            return
        was, self._marked = self._marked, set()
        for name, field in self._form.inputs.items():
            if self._unsaved.get(FieldKey(self._shown.id, name)):
                self._marked.add(name)
            elif name in was and name not in self._just_saved:
                self._put(name, self._shown.values[name])
            if bool(field.property("unsaved")) != (name in self._marked):
                field.setProperty("unsaved", name in self._marked)
                field.style().polish(field)
