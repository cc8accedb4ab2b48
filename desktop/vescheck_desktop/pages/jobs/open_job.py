"""The job that the page shows and the point that is chosen in it, kept as they are stored."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from vescheck.errors import VesCheckError
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import UNFILED, Job, JobSummary
from vescheck.jobs.versions import Clash
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.notice import Notice

_WHILE_FITTING_MS = 600
"""Each fit is a change, so while they pour in the job is read again only this often."""


class OpenJob(QObject):
    changed = Signal()
    """The jobs have been read again."""
    chosen = Signal()
    """Another point has been chosen, and nothing else has changed."""
    replaced = Signal()
    """What was in sight has gone, so that typing must not run on into whatever takes its place."""

    def __init__(self, session: Session, page: QWidget) -> None:
        super().__init__(page)
        self.session, self.store, self._page = session, session.work.store, page
        self.notice = Notice()
        self.summaries: list[JobSummary] = []
        self.assessment: Assessment | None = None
        self.candidate: Candidate | None = None
        self.clashes: list[Clash] = []
        self.problem = ""
        """Why the jobs cannot be read."""
        self._tried: set[str] = set()
        """The soundings that still wait although they were sent to be interpreted, each with its basis."""
        self._interpreting = False
        self._soon = QTimer(self, singleShot=True, interval=_WHILE_FITTING_MS)
        self._soon.timeout.connect(self.load)
        session.jobs_changed.connect(self._follow)

    @property
    def job(self) -> Job | None:
        return self.assessment.job if self.assessment else None

    @property
    def is_unfiled(self) -> bool:
        return self.job is not None and self.job.site == UNFILED

    def job_id_or_unfiled(self) -> str:
        return self.job.id if self.job else self.store.unfiled_job()

    def open(self, item_id: str) -> None:
        """Show a job, or the one that holds a point, a check or a sounding."""
        self.session.saving_typed.emit()
        self._load(item_id)

    def load(self) -> None:
        """Read the jobs again, and show what was shown, or else the job that was changed last."""
        job, candidate = self.job, self.candidate
        self._load("")
        lost = job.site if job and self.job and self.job.id != job.id else ""
        if candidate and self.candidate and self.candidate.id != candidate.id:
            lost = lost or candidate.name
        if lost:
            self.replaced.emit()
            self.notice.tell(f"{lost} is no longer here: it was deleted, or a backup was restored.")

    def choose(self, point_id: str) -> None:
        """Choose a point of the job in sight. Nothing is read or judged for that."""
        if self.candidate and self.candidate.id == point_id:
            return
        self.session.saving_typed.emit()
        if self.assessment and (candidate := self.assessment.candidate(point_id)):
            self.candidate = candidate
            self.chosen.emit()

    def change(self, make: Callable[[], object], then_open: bool = False) -> bool:
        """Change the jobs, or say why that cannot be done. With `then_open`, `make` gives the id of what to show."""
        self.session.saving_typed.emit()
        try:
            made = make()
        except VesCheckError as error:
            self.notice.tell(str(error), tone="bad")
            return False
        self._load(str(made) if then_open else "")
        return True

    def delete(self, item_id: str, name: str) -> None:
        # The next key press must not land on whichever Delete takes this one's place.
        self.replaced.emit()
        if self.change(partial(self.store.delete, item_id)):
            self.notice.tell(f"Deleted {name}.", ("Undo", partial(self.undelete, item_id)))

    def undelete(self, item_id: str) -> None:
        self.notice.clear()
        if self.change(partial(self.store.undelete, item_id)):
            self.open(item_id)

    def _follow(self) -> None:
        if not self._page.isVisible():
            return
        if not self._interpreting:
            self.load()
        elif not self._soon.isActive():
            self._soon.start()

    def _load(self, item_id: str) -> None:
        self._soon.stop()
        self.problem = self.session.work.file_open_soundings()
        try:
            self._read(item_id)
        except VesCheckError as error:
            self.assessment = self.candidate = None
            self.problem = str(error)
        self._interpret()
        self.changed.emit()

    def _read(self, item_id: str) -> None:
        before, self.summaries = self.candidate, []  # They stay so if the store refuses.
        self.summaries = self.store.jobs()
        wanted = [item_id, self.job.id if self.job else "", *(summary.id for summary in self.summaries)]
        shown = next((one for one in wanted if one and self.store.holds(one)), None)
        if shown is None:
            self.assessment = self.candidate = None
            return
        self.assessment = assessment = self.session.work.jobs.assess(self.store.job(shown))
        self.clashes = self.store.clashes(shown)
        point = assessment.job.point_holding(item_id) if item_id else None
        kept = assessment.candidate(point.id if point else before.id if before else "")
        self.candidate = kept or next(iter(assessment.candidates), None)

    def _interpret(self) -> None:
        """Work out, in the background, whatever a change has left without a fit or a verdict."""
        if self.job is None or self._interpreting:
            return
        soundings = [sounding for point in self.job.points for sounding in point.soundings]
        waiting = {
            f"{one.id} {one.basis}" for one in soundings if not one.interpretation or (one.aquifer and not one.check)
        }
        self._tried &= waiting
        if waiting - self._tried:
            self._tried |= waiting
            self._interpreting = True
            work = partial(self.session.work.jobs.interpreted, self.job.id)
            title = "Interpreting the soundings"
            self.session.tasks.run(work, self._interpreted, self._stopped, title=title, owner=self)

    def _interpreted(self, _: object) -> None:
        self._interpreting = False
        self._follow()

    def _stopped(self, error: VesCheckError) -> None:
        self._interpreting = False
        self._follow()
        self.notice.tell(f"Not every sounding was interpreted. {error}", ("Go on", self._go_on))

    def _go_on(self) -> None:
        self.notice.clear()
        self._tried.clear()
        self.load()
