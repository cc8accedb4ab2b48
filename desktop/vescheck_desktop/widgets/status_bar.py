"""The snapshot's date, signer and age, and the progress of slow work with its Cancel."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from vescheck.wording import count, day
from vescheck_desktop.session import Session
from vescheck_desktop.tasks import Task
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.parts import Text, button, row

_MESSAGE_MS = 5000


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session = session
        self._progress: _Progress | None = None
        self.snapshot = Text("Verifying the snapshot…", "quiet", wrap=False)
        self.snapshot.setContentsMargins(8, 4, 10, 4)
        self.snapshot.setMinimumWidth(1)
        self.addPermanentWidget(self.snapshot)
        session.tasks.changed.connect(self._show_progress)
        session.library_changed.connect(self._show_snapshot)
        session.notified.connect(self._notify)

    def _notify(self, message: str) -> None:
        self.showMessage(f"  {message}", _MESSAGE_MS)

    def _show_snapshot(self) -> None:
        if not self._session.ready:
            self.snapshot.say("No usable snapshot", "bad")
            return
        library = self._session.library
        edition = library.edition
        made = edition.created_at.astimezone().date()
        days = (library.today() - made).days
        age = f"{count(days, 'day')} old" if days > 0 else "made today" if days == 0 else "dated after today"
        warning = "⚠ " if edition.notices else ""
        text = f"{warning}Snapshot of {day(made)} · signed by {edition.signer[:60]} · {age}"
        self.snapshot.say(text, "doubt" if edition.notices else "quiet")
        self.snapshot.setToolTip(
            tooltip(" ".join([f"Signature verified. Snapshot {edition.id[:12]}.", *edition.notices]))
        )

    def _show_progress(self) -> None:
        task = next((task for task in reversed(self._session.tasks.running) if task.title and not task.dropped), None)
        if task and self._progress is None:
            self._progress = _Progress(self._cancel)
            self.insertPermanentWidget(0, self._progress)
        if self._progress:
            self._progress.follow(task)

    def _cancel(self) -> None:
        for task in self._session.tasks.running:
            if task.title:
                task.cancel()


class _Progress(QWidget):
    def __init__(self, cancel: Callable[[], object]) -> None:
        super().__init__()
        self._doing, self._bar = Text(wrap=False), QProgressBar(textVisible=False)
        self._doing.setMinimumWidth(1)
        self._bar.setMaximumWidth(140)
        self.setLayout(row(self._doing, self._bar, button("Cancel", cancel, "link")))

    def follow(self, task: Task | None) -> None:
        self.setVisible(task is not None)
        if task:
            self._doing.setText(task.title or "")
            self._bar.setMaximum(0 if task.fraction is None else 100)
            self._bar.setValue(round(100 * (task.fraction or 0)))
