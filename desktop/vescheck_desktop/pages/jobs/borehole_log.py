"""The to-scale log of a point's ground and borehole."""

from vescheck.jobs.candidates import Candidate
from vescheck.reference.drilling import Drilling
from vescheck.reports.document import Illustration
from vescheck.reports.jobs.figures import borehole_log, drilled_log
from vescheck.reports.pictures import Plate
from vescheck_desktop.drawing.plates.view import PlateView
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.clipboard import copy_blocks
from vescheck_desktop.widgets.parts import Copyable, column


class BoreholeLog(Copyable):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[Candidate, Drilling | None] | None = None
        self._log: Illustration | None = None
        self.view = PlateView(session.tasks, fills=True)
        self.setLayout(column(self.view))

    def show_point(self, candidate: Candidate, drilled: Drilling | None = None) -> None:
        if (candidate, drilled) == self._shown:
            return
        self._shown = candidate, drilled
        self._log = drilled_log(candidate, drilled) if drilled else borehole_log(candidate)
        plate = self._log.subject if self._log else None
        self.view.show_plate(plate if isinstance(plate, Plate) else None)
        self.view.setAccessibleName(self._log.caption if self._log else "")

    def copy(self) -> None:
        if self._log:
            copy_blocks([self._log], self._session.citation_style)
            self._session.notified.emit("Copied the log.")
