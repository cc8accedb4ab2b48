"""The to-scale log of a point's ground and borehole."""

from vescheck.jobs.candidates import Candidate
from vescheck.reports.jobs.figures import borehole_log
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView


class BoreholeLog(DocumentView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "The borehole is drawn here once it has depths.")
        self._shown: Candidate | None = None

    def show_point(self, candidate: Candidate) -> None:
        if candidate is not self._shown:
            self._shown, log = candidate, borehole_log(candidate)
            self.show_blocks([log] if log else [])
