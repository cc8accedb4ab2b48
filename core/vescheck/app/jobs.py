"""Saving answers and soundings into jobs, and asking saved questions again."""

from contextlib import suppress
from dataclasses import replace

from vescheck.app.library import Library
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError, SnapshotError
from vescheck.jobs.checks import Origin, Rechecked, day_to_ask, question_again, saved_check, says_the_same
from vescheck.jobs.model import Job, SavedCheck, SavedSounding
from vescheck.jobs.store import JobStore
from vescheck.rules.answer import Answer
from vescheck.rules.question import ReadingQuestion


def job_store(workspace: Workspace) -> JobStore:
    return JobStore(workspace.home, workspace.now)


class Jobs:
    """A point's reading is never judged against a station that was made from that point."""

    def __init__(self, workspace: Workspace, library: Library) -> None:
        self.workspace, self.library, self.store = workspace, library, job_store(workspace)
        self._earlier: dict[str, list[Library]] = {}

    def save(self, point_id: str, question: ReadingQuestion | None, sounding: SavedSounding | None = None) -> None:
        """A check, a sounding, or a sounding with the check of its aquifer layer."""
        check = None
        if question:
            answer = self.library.answer(replace(question, leave_out=question.leave_out | {point_id}))
            check = saved_check(answer, self.workspace.now())
            self.workspace.snapshots.keep(check.snapshot_id)
        if sounding:
            self.store.put_sounding(point_id, sounding, check)
        elif check:
            self.store.add_check(point_id, check)

    def recheck(self, point_id: str, check: SavedCheck) -> Rechecked:
        """What the active snapshot says now, and how far the saved answer can be believed."""
        library, origin = self.library, self._origin(point_id, check)
        try:
            question = question_again(check.question, library.reference, point_id, day_to_ask(check, library.today()))
        except InputError as error:
            return Rechecked(check, origin, None, str(error))
        return Rechecked(check, origin, library.answer(question))

    def recheck_all(self, job: Job) -> dict[str, Rechecked]:
        """By the id of each check."""
        return {check.id: self.recheck(point.id, check) for point in job.points for check in point.checks}

    def _origin(self, point_id: str, check: SavedCheck) -> Origin:
        if not check.imported:
            return "saved here"
        answers = [_as_first_asked(library, point_id, check) for library in self._libraries(check.snapshot_id)]
        if any(answer and says_the_same(check, answer) for answer in answers):
            return "recomputed"
        return "not reproduced" if answers else "unverified"

    def _libraries(self, snapshot_id: str) -> list[Library]:
        """The snapshot with this computer's records and without, since the sender may or may not have had them."""
        if snapshot_id not in self._earlier:
            snapshot = self.library.snapshot if self.library.edition.id == snapshot_id else None
            with suppress(SnapshotError):
                snapshot = snapshot or self.workspace.snapshots.open(snapshot_id)
            both = (self.workspace.records.read(), ())
            self._earlier[snapshot_id] = [Library(snapshot, self.library.today, local) for local in both if snapshot]
        return self._earlier[snapshot_id]


def _as_first_asked(library: Library, point_id: str, check: SavedCheck) -> Answer | None:
    try:
        return library.answer(question_again(check.question, library.reference, point_id, check.question.as_of))
    except InputError:
        return None
