"""The window's one job store, and the jobs as the open library judges them."""

from collections.abc import Callable

from vescheck.app.jobs import Jobs, file_open_soundings, job_store
from vescheck.app.library import Library
from vescheck.app.workspace import Workspace
from vescheck.errors import VesCheckError


class Work:
    """`written` is called after each change to the jobs, on the thread that made it."""

    def __init__(self, workspace: Workspace, library: Callable[[], Library], written: Callable[[], object]) -> None:
        self._workspace, self._library = workspace, library
        self._jobs: Jobs | None = None
        self.store = job_store(workspace)
        self.store.observe(written)

    @property
    def jobs(self) -> Jobs:
        """Kept while the library lasts, with any earlier snapshots that it has opened. Raises if there is none."""
        library = self._library()
        if self._jobs is None or self._jobs.library is not library:
            self._jobs = Jobs(self._workspace, library, self.store)
        return self._jobs

    def file_open_soundings(self) -> str:
        """Take in any that a restore has brought. Returns why that cannot be done, or nothing."""
        try:
            file_open_soundings(self._workspace, self.store)
        except VesCheckError as error:
            return f"The soundings that were left open are not in a job yet. {error}"
        return ""
