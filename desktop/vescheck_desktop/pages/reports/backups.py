"""Backing up and restoring. It needs nothing from the data folder, so it works however damaged that is."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vescheck.app.backups.backup import KEPT, Backup, back_up, described, kept_backups
from vescheck.app.backups.restore import Restored, restore
from vescheck.app.backups.swap import BACKUP_SUFFIX
from vescheck.errors import VesCheckError
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.file_dialogs import choose_file, choose_where_to_save
from vescheck_desktop.widgets.parts import Text, button, column, confirm, heading, row

_ABOUT = (
    "One file holds all of your data: jobs, settings, the office's records, snapshots, attached papers and "
    "the signing key, which stays locked by its password. Keep it on another disk."
)
_RESTORING = (
    "Restoring replaces all of that. What it replaces is kept, so a restore can be undone. This computer also keeps "
    f"a backup from each of the last {KEPT['daily']} days of use, and one from before any upgrade."
)
_MOST_OFFERED = 20


class BackupsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.outcome = Text()
        kept, menu = QPushButton("Kept on this computer"), QMenu(self)
        menu.aboutToShow.connect(partial(self._offer_kept, menu))
        kept.setMenu(menu)
        buttons = row(
            button("Back up…", self._choose_backup, "primary"), button("Restore…", self._choose_restore), None
        )
        words = heading("Backup"), Text(_ABOUT), Text(_RESTORING, "quiet")
        self.setLayout(column(*words, buttons, row(kept, None), self.outcome, None))

    def back_up(self, path: Path) -> None:
        def done(made: Backup) -> None:
            self.outcome.say(str(made), "doubt" if made.damage else "good")

        self._session.saving_typed.emit()
        work = partial(back_up, self._session.workspace, path)
        self._session.tasks.run(work, done, self._refused, title="Backing up", owner=self)

    def offer_restore(self, path: Path) -> None:
        question = f"Replace all of your data with {path.name}? What is here now will be kept as a backup."
        confirm(self, question, "Restore", partial(self._restore, path))

    def _restore(self, path: Path) -> None:
        def done(restored: Restored) -> None:
            undo = "To undo this, restore the newest of the backups kept on this computer."
            said = " ".join(filter(None, [f"Restored {path.name}.", restored.warning, undo]))
            self.outcome.say(said, "doubt" if restored.damage else "good")
            self._session.follow_changes()

        self._session.saving_typed.emit()
        work = partial(restore, self._session.workspace, path)
        self._session.tasks.run(work, done, self._refused, title="Restoring", owner=self)

    def _refused(self, error: VesCheckError) -> None:
        self.outcome.say(str(error), "bad")

    def _offer_kept(self, menu: QMenu) -> None:
        menu.clear()
        kept = kept_backups(self._session.workspace)
        menu.addAction("Choose one to restore" if kept else "There are none yet").setEnabled(False)
        for path in kept[:_MOST_OFFERED]:
            menu.addAction(described(path), partial(self.offer_restore, path))

    def _choose_backup(self) -> None:
        stem = f"VES Check {self._session.workspace.today()}"
        choose_where_to_save(self, "VES Check backup", stem, BACKUP_SUFFIX, self.back_up)

    def _choose_restore(self) -> None:
        choose_file(self, "Restore a backup", f"VES Check backup (*{BACKUP_SUFFIX})", self.offer_restore)
