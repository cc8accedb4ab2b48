"""What drilling found at a point, and its depths as locks for the model."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from vescheck.app.office.boreholes import BoreholeForm
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.drilled import OfferedLock, borehole_at, offered_locks
from vescheck.jobs.profile import Profile
from vescheck.jobs.store import SoundingChange
from vescheck.reference.drilling import Drilling
from vescheck.reports.drilling import borehole_blocks
from vescheck.wording import measured, number
from vescheck_desktop.office import editing
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Item, Slot, Text, button, column, row, stretched

_NOT_DRILLED = (
    "After drilling, record what was found. It is drawn beside the model, warns others nearby if it was dry or its "
    "water bad, and goes into the firm's track record."
)


class DrilledPane(QWidget):
    def __init__(self, session: Session, edit_sounding: Callable[[SoundingChange], object]) -> None:
        super().__init__()
        self._session, self._edit_sounding = session, edit_sounding
        self.record, self._actions = DocumentView(session, _NOT_DRILLED), Slot(spacing=4)
        self.hole: Drilling | None = None
        layout = column(self.record, self._actions)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_point(self, assessment: Assessment, candidate: Candidate) -> None:
        session = self._session
        self.hole = hole = borehole_at(session.library.reference, candidate.id)
        self.record.show_blocks(borehole_blocks(hole, "at this point") if hole else ())
        if hole is None:
            begin = partial(editing.borehole, session, self, BoreholeForm.at_point(assessment.job, candidate))
            self._actions.fill(row(button("Record what drilling found…", begin, "primary"), None))
            return
        edit = button("Edit the record…", partial(editing.edit, session, self, "drilling", hole.id))
        self._actions.fill(*(self._locks(hole, candidate.profile) if candidate.profile else ()), row(edit, None))

    def _locks(self, hole: Drilling, profile: Profile) -> Iterator[Item]:
        for offer in offered_locks(hole, profile.model):
            logged = f"{offer.boundary.capitalize()} at {number(offer.logged_m)} m"
            if offer.is_kept:
                yield Text(f"✓ {logged} is the base of layer {offer.layer}.", "good")
            else:
                lock = button(
                    f"Lock layer {offer.layer}", partial(self._lock, offer, profile.model.layer_count), "link"
                )
                yield stretched(Text(f"{logged}; layer {offer.layer} ends at {measured(offer.modelled_m)} m."), lock)

    def _lock(self, offer: OfferedLock, layers: int) -> None:
        self._edit_sounding(lambda sounding: sounding.locking("depth", offer.layer, offer.logged_m, layers))
