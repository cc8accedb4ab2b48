"""The jobs together with the library: saving answers and interpretations, and asking saved questions again."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from vescheck.app import open_soundings
from vescheck.app.backups.backup import keep_before_upgrade
from vescheck.app.library import Library
from vescheck.app.soundings import aquifer_question, locality_of
from vescheck.app.workspace import Workspace
from vescheck.disk import locked
from vescheck.errors import InputError, SnapshotError, StorageError, VesCheckError
from vescheck.jobs.checks import (
    Change,
    Origin,
    Rechecked,
    SavedCheck,
    change_since,
    day_to_ask,
    question_again,
    saved_check,
)
from vescheck.jobs.model import Job, Point
from vescheck.jobs.soundings import JobSounding, SavedInterpretation
from vescheck.jobs.store import JobStore
from vescheck.progress import Progress
from vescheck.reports.as_json import answer_json
from vescheck.reports.soundings import layer_doubts
from vescheck.rules.answer import Answer
from vescheck.rules.locality import Locality
from vescheck.rules.policy import RULES_VERSION
from vescheck.rules.question import ReadingQuestion
from vescheck.soundings.interpretation import Interpretation, interpret

_log = logging.getLogger(__name__)


def job_store(workspace: Workspace) -> JobStore:
    """The store, with any soundings that an earlier version left open filed in it if they can be."""
    store = JobStore(workspace.home, workspace.now, partial(keep_before_upgrade, workspace))
    try:
        file_open_soundings(workspace, store)
    except VesCheckError as error:
        _log.warning("The open soundings stay in their file for now: %s", error)
    return store


def file_open_soundings(workspace: Workspace, store: JobStore) -> None:
    """Make them points of the unfiled job, after a backup. Their file goes last, so a crash loses nothing."""
    path = workspace.home / open_soundings.FILE_NAME
    if not path.exists():
        return
    with locked(path):
        if not path.exists():
            return
        soundings = open_soundings.read(workspace.home)
        if soundings and not _is_filed(store, soundings[0]):
            if not store.needs_upgrading():  # Otherwise its own first write makes the backup.
                keep_before_upgrade(workspace)
            job_id = store.unfiled_job()
            store.add_points(job_id, [open_soundings.as_point(*pair, job_id) for pair in enumerate(soundings)])
        try:
            path.unlink()
        except OSError as error:
            raise StorageError(f"{path} cannot be removed: {error.strerror or error}.") from error
    _log.info("Filed %d open soundings", len(soundings))


def _is_filed(store: JobStore, first: open_soundings.OpenSounding) -> bool:
    """They are filed all at once, so the first speaks for the rest."""
    return any(store.has_ever_held(open_soundings.as_point(0, first, job.id).id) for job in store.jobs())


class Jobs:
    """A point's reading is never judged against a station that was made from that point."""

    def __init__(self, workspace: Workspace, library: Library, store: JobStore | None = None) -> None:
        self.workspace, self.library, self.store = workspace, library, store or job_store(workspace)
        self._earlier: dict[str, list[Library]] = {}

    def save_check(self, point_id: str, question: ReadingQuestion) -> None:
        self.store.add_check(point_id, self._saved_check(point_id, question))

    def keep_interpretation(self, point: Point, sounding: JobSounding, result: Interpretation) -> SavedInterpretation:
        """Store what was worked out from a sounding, with its verdict, unless the same is stored already.

        A disk that refuses loses nothing, since all of it can be worked out again.
        """
        model, stored = result.fit.model, sounding.interpretation
        question = None
        with suppress(InputError):
            question = aquifer_question(self.library, point, sounding, result)
        if stored and stored.model.is_close_to(model) and (stored.check or question is None):
            return stored
        aquifer_layer = sounding.aquifer_in(model)
        interpretation = SavedInterpretation(
            model=model,
            ranges=result.ranges,
            rms_percent=result.fit.rms_percent,
            depth_reached_m=result.depth_reached_m,
            doubts=tuple(layer_doubts(result, aquifer_layer)) if aquifer_layer else (),
            check=self._saved_check(point.id, question, sounding.id) if question else None,
        )
        try:
            self.store.keep_interpretation(sounding, interpretation)
        except StorageError as error:
            _log.warning("An interpretation was not stored: %s", error)
        return interpretation

    def interpreted(self, job_id: str, progress: Progress | None = None) -> Job:
        """The job, with an interpretation for every sounding that can have one."""
        job, progress = self.store.job(job_id), progress or Progress()
        points = []
        for done, point in enumerate(job.points):
            progress.step("Interpreting the soundings", done / len(job.points))
            soundings = tuple(self._interpreted(point, sounding) for sounding in point.soundings)
            points.append(point.model_copy(update={"soundings": soundings}))
        return job.model_copy(update={"points": tuple(points)})

    def recheck(self, point_id: str, check: SavedCheck) -> Rechecked:
        """What the active snapshot says now, and how far the saved answer can be believed."""
        library, origin = self.library, self._origin(point_id, check)
        try:
            question = question_again(check.question, library.reference, point_id, day_to_ask(check, library.today()))
        except InputError as error:
            return Rechecked(check, origin, "unanswerable", None, str(error))
        answer = library.answer(question)
        return Rechecked(check, origin, _change(check, answer), answer)

    def recheck_all(self, job: Job) -> dict[str, Rechecked]:
        """By the id of each check."""
        return {check.id: self.recheck(point.id, check) for point in job.points for check in point.checks}

    def localities(self, job: Job, answers: Mapping[str, Rechecked]) -> dict[str, Locality]:
        """By the id of each point. One with no place of its own is on the ground that all the others share, if any."""
        found = {}
        for point in job.points:
            checked = (answers[check.id].answer for check in reversed(point.checks) if check.id in answers)
            known = [locality_of(self.library, point, point.sounding)]
            known += [answer.locality for answer in checked if answer and answer.locality]
            found[point.id] = next((here for here in known if here.setting), known[0])
        settings = {here.setting for here in found.values() if here != Locality()}
        shared = Locality(setting=settings.pop()) if len(settings) == 1 else Locality()
        return {point_id: shared if here == Locality() else here for point_id, here in found.items()}

    def _interpreted(self, point: Point, sounding: JobSounding) -> JobSounding:
        if sounding.interpretation:
            return sounding
        try:
            result = interpret(sounding.measured, sounding.settings)
        except InputError:
            return sounding
        return sounding.model_copy(update={"interpretation": self.keep_interpretation(point, sounding, result)})

    def _saved_check(self, point_id: str, question: ReadingQuestion, check_id: str = "") -> SavedCheck:
        answer = self.library.answer(replace(question, leave_out=question.leave_out | {point_id}))
        check = saved_check(answer, answer_json(answer), self.workspace.now())
        try:
            self.workspace.snapshots.keep(check.snapshot_id)
        except StorageError as error:
            _log.warning("The snapshot behind a check was not kept: %s", error)
        return check.model_copy(update={"id": check_id})

    def _origin(self, point_id: str, check: SavedCheck) -> Origin:
        if not check.imported:
            return "saved here"
        if check.rules_version != RULES_VERSION:
            return "other rules"
        answers = [_as_first_asked(library, point_id, check) for library in self._libraries(check.snapshot_id)]
        if any(answer and _change(check, answer) == "none" for answer in answers):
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


def _change(check: SavedCheck, answer: Answer) -> Change:
    return change_since(check, answer, answer_json(answer))


def _as_first_asked(library: Library, point_id: str, check: SavedCheck) -> Answer | None:
    try:
        return library.answer(question_again(check.question, library.reference, point_id, check.question.as_of))
    except InputError:
        return None
