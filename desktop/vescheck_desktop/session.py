"""What the pages share: the workspace, the open library, the task runner, and a way to reach each other."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from vescheck.app.settings import Settings
from vescheck.errors import VesCheckError
from vescheck.paths import default_home
from vescheck_desktop.tasks import Tasks

if TYPE_CHECKING:
    from vescheck.app.library import Library
    from vescheck.app.workspace import Workspace
    from vescheck.reports.citations import Style


class Session(QObject):
    library_changed = Signal()
    """It has been opened, replaced, or refused."""
    appearance_changed = Signal()
    restored = Signal()
    """A backup has replaced the data folder, so whatever a page read from it is out of date."""
    revealed = Signal(object)
    """A link was followed to a station, a figure or anything else that a page can show."""
    notified = Signal(str)
    """A few words for the status bar."""

    def __init__(self, workspace: "Workspace | None" = None) -> None:
        super().__init__()
        if workspace:
            self.workspace = workspace
        self.settings = Settings(workspace.home if workspace else default_home())
        self.tasks = Tasks(self)
        self.refusal: VesCheckError | None = None
        self._library: Library | None = None
        self._waiting: list[Callable[[], object]] = []

    @cached_property
    def workspace(self) -> "Workspace":
        """Imported on first use, so that the window is ready to type in before the rules are loaded."""
        from vescheck.app.workspace import Workspace

        return Workspace()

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
        return "harvard" if self.settings.get("reports").get("style") == "harvard" else "apa"

    def reload(self, then: Callable[[], object] | None = None) -> None:
        """Verify and open the active snapshot again, after anything that changes it or the office's records."""
        self._waiting += [then] if then else []
        self.tasks.run(lambda _: self.workspace.open_library(), self._opened, self._refused, key="library")

    def when_ready(self, action: Callable[[], object]) -> None:
        """Now, or once the first attempt to open the library has ended."""
        if self.ready or self.refusal:
            action()
        else:
            self._waiting.append(action)

    def _opened(self, library: "Library") -> None:
        self._library, self.refusal = library, None
        self._announce()

    def _refused(self, error: VesCheckError) -> None:
        self._library, self.refusal = None, error
        self._announce()

    def _announce(self) -> None:
        self.library_changed.emit()
        waiting, self._waiting = self._waiting, []
        for action in waiting:
            action()
