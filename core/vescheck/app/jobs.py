"""The jobs together with the library: saving answers and interpretations, and asking saved questions again."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from vescheck.app import open_soundings
from vescheck.app.backups.backup import keep_before_upgrade
from vescheck.app.fitting import fit_each
from vescheck.app.library import Library
from vescheck.app.soundings import aquifer_question, locality_of, locality_of_job
from vescheck.app.workspace import Workspace
from vescheck.disk import locked
from vescheck.errors import InputError, SnapshotError, StorageError, VesCheckError
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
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
from vescheck.jobs.hazards import hazard_checks
from vescheck.jobs.model import UNFILED, Job, Point
from vescheck.jobs.profile import profile_of
from vescheck.jobs.soundings import JobSounding, SavedInterpretation
from vescheck.jobs.store import JobStore
from vescheck.progress import Progress
from vescheck.reports.as_json import answer_json
from vescheck.rules.answer import Answer
from vescheck.rules.locality import Locality
from vescheck.rules.policy import RULES_VERSION
from vescheck.rules.question import ReadingQuestion

_NOWHERE = Locality()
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
        self._candidates: dict[str, Candidate] = {}
        self._judged_by: object = None

    def save_check(self, point_id: str, question: ReadingQuestion) -> None:
        self.store.add_check(point_id, self._saved_check(point_id, question))

    def keep_interpretation(self, point: Point, sounding: JobSounding, found: SavedInterpretation) -> None:
        """Store a fit of a sounding, with its verdict, unless the same is stored already."""
        stored = sounding.interpretation
        if not (stored and stored.model.is_close_to(found.model)):
            self._keep([(sounding, self._judged(point, sounding, found))])
        elif (judged := self._judged(point, sounding, stored)) is not stored:
            self._keep([(sounding, judged)])

    def interpreted(self, job_id: str, progress: Progress | None = None) -> Job:
        """The job, with a fit for every sounding that can have one and a verdict for every aquifer that is chosen."""
        job, progress = self.store.job(job_id), progress or Progress()
        points = {sounding.id: point for point in job.points for sounding in point.soundings}
        soundings = [sounding for point in job.points for sounding in point.soundings]
        found: dict[str, SavedInterpretation] = {}
        for sounding, fitted in fit_each([one for one in soundings if one.interpretation is None], progress):
            found[sounding.id] = self._judged(points[sounding.id], sounding, fitted)
            self._keep([(sounding, found[sounding.id])])
        judged = []
        for sounding in soundings:
            progress.check()
            stored = sounding.interpretation
            if stored and (now := self._judged(points[sounding.id], sounding, stored)) is not stored:
                judged.append((sounding, now))
                found[sounding.id] = now
        self._keep(judged)
        return _with_interpretations(job, found)

    def assess(self, job: Job) -> Assessment:
        """It inverts nothing, so a sounding with no fit yet has no profile. Only changed points are judged again."""
        judged_by = job.hazards, job.own_hazards, self.library.today()
        kept = self._candidates if judged_by == self._judged_by else {}
        candidates = [
            known if (known := kept.get(point.id)) and known.point == point else self._candidate(job, point)
            for point in job.points
        ]
        self._candidates, self._judged_by = {candidate.id: candidate for candidate in candidates}, judged_by
        return Assessment(job, locality_of_job(self.library, job), tuple(self._on_shared_ground(job, candidates)))

    def assessed(self, job_id: str, progress: Progress | None = None) -> Assessment:
        """With every sounding fitted first."""
        return self.assess(self.interpreted(job_id, progress))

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

    def _candidate(self, job: Job, point: Point, unplaced: Locality = _NOWHERE) -> Candidate:
        """`unplaced` is where it is taken to be if nothing says."""
        sounding, checks = point.sounding, tuple(self.recheck(point.id, check) for check in point.checks)
        answers = [rechecked.answer for rechecked in reversed(checks) if rechecked.answer]
        known = [locality_of(self.library, point, sounding), *(one.locality for one in answers if one.locality)]
        here = next((one for one in known if one.setting), unplaced if known[0] == _NOWHERE else known[0])
        profile, answer = None, answers[0] if answers else None
        if sounding and (found := sounding.interpretation):
            profile = profile_of(sounding, found, here.setting)
            if found.check:
                answer = next(rechecked.answer for rechecked in checks if rechecked.check.id == found.check.id)
            elif profile.aquifer:
                with suppress(InputError):
                    question = aquifer_question(self.library, point, sounding, found, profile.aquifer.number)
                    answer = self.library.answer(question)
        return Candidate(point, here, profile, answer, checks, hazard_checks(job, point, here.setting))

    def _on_shared_ground(self, job: Job, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
        """A point with no place of its own is on the ground that all the others share, if they do."""
        settings = {candidate.locality.setting for candidate in candidates if candidate.locality != _NOWHERE}
        if len(settings) != 1 or job.site == UNFILED:
            return candidates
        shared = Locality(setting=settings.pop())
        return [self._candidate(job, one.point, shared) if one.locality == _NOWHERE else one for one in candidates]

    def _judged(self, point: Point, sounding: JobSounding, found: SavedInterpretation) -> SavedInterpretation:
        """With its verdict, if it lacks one and can have one. Otherwise the very same object."""
        if found.check:
            return found
        try:
            question = aquifer_question(self.library, point, sounding, found)
        except InputError:
            return found
        return found.with_check(self._saved_check(point.id, question, sounding.id))

    def _keep(self, found: Sequence[tuple[JobSounding, SavedInterpretation]]) -> None:
        """A disk that refuses loses nothing, since all of it can be worked out again."""
        try:
            self.store.keep_interpretations(found)
        except StorageError as error:
            _log.warning("An interpretation was not stored: %s", error)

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
            both, (beside, _) = (self.workspace.records.read(), ()), self.workspace.snapshots.open_beside(snapshot_id)
            self._earlier[snapshot_id] = [
                Library(snapshot, self.library.today, local, beside=beside) for local in both if snapshot
            ]
        return self._earlier[snapshot_id]


def _with_interpretations(job: Job, found: Mapping[str, SavedInterpretation]) -> Job:
    """`found` is by the id of each sounding."""

    def with_its_own(sounding: JobSounding) -> JobSounding:
        return sounding.model_copy(update={"interpretation": found.get(sounding.id, sounding.interpretation)})

    points = (point.model_copy(update={"soundings": tuple(map(with_its_own, point.soundings))}) for point in job.points)
    return job.model_copy(update={"points": tuple(points)})


def _change(check: SavedCheck, answer: Answer) -> Change:
    return change_since(check, answer, answer_json(answer))


def _as_first_asked(library: Library, point_id: str, check: SavedCheck) -> Answer | None:
    try:
        return library.answer(question_again(check.question, library.reference, point_id, check.question.as_of))
    except InputError:
        return None
