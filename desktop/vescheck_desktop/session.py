"""What the pages share: the workspace, the open library, the jobs, the task runner, and a way to reach each other.

The core is imported on first use, so that the window is ready to type in before the rules and numpy are loaded.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from vescheck.app.settings import Settings
from vescheck.app.unsaved import Unsaved
from vescheck.app.watching import FolderWatch
from vescheck.errors import VesCheckError
from vescheck.paths import default_home
from vescheck_desktop.tasks import Tasks

if TYPE_CHECKING:
    from vescheck.app.library import Library
    from vescheck.app.workspace import Workspace
    from vescheck.reports.citations import Style
    from vescheck_desktop.work import Work

WATCH_MS = 1000
RETRY_MS = 5000


class Session(QObject):
    library_changed = Signal()
    """It has been opened, replaced, or refused."""
    jobs_changed = Signal()
    settings_changed = Signal()
    """These two follow a change by this window or by any other program, a restore included."""
    unsaved_changed = Signal()
    saving_typed = Signal()
    """Forms must save what is being typed in them now, as before closing or writing a report."""
    appearance_changed = Signal()
    revealed = Signal(object)
    """A link was followed to a station, a figure or anything else that a page can show."""
    notified = Signal(str)
    """A few words for the status bar."""
    _jobs_written = Signal()

    def __init__(self, workspace: "Workspace | None" = None) -> None:
        super().__init__()
        if workspace:
            self.workspace = workspace
        self.home = workspace.home if workspace else default_home()
        self.settings = Settings(self.home)
        self.tasks = Tasks(self)
        self.unsaved = Unsaved(self.unsaved_changed.emit)
        self.refusal: VesCheckError | None = None
        self._library: Library | None = None
        self._waiting: list[Callable[[], object]] = []
        self._watch = FolderWatch(self.home)
        # Queued, so that pages read the jobs again only after whatever changed them has finished.
        self._jobs_written.connect(self._announce_jobs, Qt.ConnectionType.QueuedConnection)
        self.every(WATCH_MS, self.follow_changes)
        self.every(RETRY_MS, self.unsaved.try_again)

    @cached_property
    def workspace(self) -> "Workspace":
        from vescheck.app.workspace import Workspace  # noqa: PLC0415

        return Workspace(self.home)

    @cached_property
    def work(self) -> "Work":
        """The user's jobs."""
        from vescheck_desktop.work import Work  # noqa: PLC0415

        return Work(self.workspace, lambda: self.library, self._on_jobs_written)

    @property
    def ready(self) -> bool:
        return self._library is not None

    @property
    def library(self) -> "Library":
        if self._library is None:
            raise self.refusal or VesCheckError("The snapshot is still being verified. Try again in a moment.")
        return self._library

    @property
    def citation_style(self) -> "Style":
        return "harvard" if self.settings.preferences("reports").get("style") == "harvard" else "apa"

    def every(self, milliseconds: int, action: Callable[[], object]) -> None:
        timer = QTimer(self, interval=milliseconds)
        timer.timeout.connect(action)
        timer.start()

    def reload(self, then: Callable[[], object] | None = None) -> None:
        """Verify and open the active snapshot again, after anything that changes it or the office's records."""
        if then:
            self._waiting.append(then)
        self._watch.mark_seen("library")
        self.tasks.run(lambda _: self.workspace.open_library(), self._opened, self._refused, key="library")

    def follow_changes(self) -> None:
        """Catch up with whatever has changed in the data folder."""
        changed = self._watch.changed()
        if "library" in changed:
            self.reload()
        if "jobs" in changed:
            self._announce_jobs()
        if "settings" in changed:
            self._watch.mark_seen("settings")
            self.settings_changed.emit()

    def when_ready(self, action: Callable[[], object]) -> None:
        """Now, or once the first attempt to open the library has ended."""
        if self.ready or self.refusal:
            action()
        else:
            self._waiting.append(action)

    def close(self) -> None:
        for timer in self.findChildren(QTimer):
            timer.stop()
        self.tasks.close()

    def _on_jobs_written(self) -> None:
        """On any thread."""
        if isValid(self):
            self._jobs_written.emit()

    def _announce_jobs(self) -> None:
        self._watch.mark_seen("jobs")
        self.jobs_changed.emit()

    def _opened(self, library: "Library") -> None:
        self._library, self.refusal = library, None
        self._announce_library()

    def _refused(self, error: VesCheckError) -> None:
        self._library, self.refusal = None, error
        self._announce_library()

    def _announce_library(self) -> None:
        self.library_changed.emit()
        waiting, self._waiting = self._waiting, []
        for action in waiting:
            action()
