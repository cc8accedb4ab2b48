"""The snapshot's date, signer and age, and the progress of slow work with its Cancel."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from vescheck.wording import count, day
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import Text, button, tooltip

_MESSAGE_MS = 5000


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session = session
        self.doing = Text(wrap=False)
        self.doing.setMinimumWidth(1)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setMaximumWidth(140)
        self.cancel = button("Cancel", self._cancel, "link")
        self.snapshot = Text("Verifying the snapshot…", "quiet", wrap=False)
        self.snapshot.setContentsMargins(8, 4, 10, 4)
        self.snapshot.setMinimumWidth(1)
        for widget in (self.doing, self._bar, self.cancel, self.snapshot):
            self.addPermanentWidget(widget)
        self._show_progress()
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
        for widget in (self.doing, self._bar, self.cancel):
            widget.setVisible(task is not None)
        if task:
            self.doing.setText(task.title or "")
            self._bar.setMaximum(0 if task.fraction is None else 100)
            self._bar.setValue(round(100 * (task.fraction or 0)))

    def _cancel(self) -> None:
        for task in self._session.tasks.running:
            if task.title:
                task.cancel()
