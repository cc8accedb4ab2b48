"""Sending this computer's work to the office, and vetting what another has sent."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vescheck.app.office.offers import Offer
from vescheck.app.office.recording import recorder
from vescheck.app.snapshots import handover, vetting
from vescheck.app.snapshots.proposals import Proposal, apply
from vescheck.errors import VesCheckError
from vescheck.wording import count, day
from vescheck_desktop.office.reviewing import after_a_pause, fit
from vescheck_desktop.pages.sync.dialogs import WorkDialog
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.file_dialogs import choose_folder
from vescheck_desktop.widgets.form import abreast
from vescheck_desktop.widgets.parts import Field, Text, button, column, labelled, panel, row
from vescheck_desktop.widgets.tick_list import TickList


class SendWorkDialog(WorkDialog):
    def __init__(self, parent: QWidget, session: Session, sent: Callable[[str], object]) -> None:
        super().__init__(parent, session, "Send my work to the office", "Save the file")
        self._sent = sent
        self.sender_name, self.folder = Field("Your name", recorder(session.workspace)), Field("A stick or a folder")
        self.folder.setAccessibleName("Save to")
        choose = button("Choose…", lambda: choose_folder(self, "Save to", lambda path: self.folder.setText(str(path))))
        self.lay_out(
            Text(
                "The surveys, decisions and boreholes that were recorded on this computer go in one file, for the "
                "office to accept or decline. Anyone who has the file can read it."
            ),
            labelled("From", self.sender_name),
            column(Text("Save to"), row(self.folder, choose), spacing=4),
        )

    def submit(self) -> None:
        name, folder = self.sender_name.text(), Path(self.folder.text().strip().strip('"'))
        if not folder.is_absolute():
            self.message.say("Choose where to save the file.", "bad")
            return
        self.work("Saving…", lambda _: handover.send_work(self.session.workspace, name, folder), self._done)

    def _done(self, result: tuple[int, Path]) -> None:
        self._sent(f"Wrote {count(result[0], 'record')} to {result[1]}. The office imports it on its own Sync page.")


class VettingDialog(WorkDialog):
    """The review always shows the outcome of the ticks as they stand."""

    def __init__(self, parent: QWidget, session: Session, proposal: Proposal, applied: Callable[[str], object]) -> None:
        super().__init__(parent, session, "Vet what was sent", "Apply")
        self._sent, self._proposal, self._applied = proposal, proposal, applied
        self.offers = TickList("Records to accept", [(_in_words(offer), True) for offer in proposal.offers])
        self.outcome = DocumentView(session)
        self.by, self.why = Field("Your name", recorder(session.workspace)), Field("Optional")
        self.smaller = self.smaller_box()
        self._refusal = panel(abreast(panel(labelled("Declined by", self.by)), panel(labelled("Because", self.why))))
        self._timer = after_a_pause(self, self._review)
        for changed in (self.offers.toggled, self.by.textChanged, self.why.textChanged):
            changed.connect(self._outdate)
        self.lay_out(
            Text(f"{proposal.what} Untick any to decline it; it will not be offered again."),
            *(Text(warning, "doubt") for warning in proposal.warnings),
            abreast(self.offers, self.outcome),
            self._refusal,
            self.smaller,
        )
        fit(self, 84, 48)
        self._reviewed(proposal)

    def submit(self) -> None:
        workspace, proposal, smaller = self.session.workspace, self._proposal, self.smaller.isChecked()
        self.work("Applying…", lambda _: apply(workspace, proposal, smaller=smaller), lambda _: self._done())

    def _outdate(self) -> None:
        self.go.setEnabled(False)
        self.session.tasks.drop(self)
        self._timer.start()

    def _review(self) -> None:
        workspace, by, why = self.session.workspace, self.by.text(), self.why.text()
        declined = [place for place, is_ticked in enumerate(self.offers.ticks) if not is_ticked]
        self._refusal.setVisible(bool(declined))
        self.session.tasks.run(
            lambda _: vetting.with_declined(workspace, self._sent, declined, by, why),
            self._reviewed,
            self._refused,
            key=self,
            owner=self,
        )

    def _reviewed(self, proposal: Proposal) -> None:
        self._proposal = proposal
        self.offers.set_ticks([not offer.is_declined for offer in proposal.offers])
        self.outcome.show_blocks(proposal.outcome)
        self._refusal.setVisible(not all(self.offers.ticks))
        self.smaller.setVisible(proposal.review.much_smaller)
        self.message.say("")
        self.go.setEnabled(True)

    def _refused(self, error: VesCheckError) -> None:
        self.message.say(str(error), "bad")

    def _done(self) -> None:
        declined = sum(offer.is_declined for offer in self._proposal.offers)
        self._applied(f"Accepted {count(len(self._proposal.offers) - declined, 'record')}, and declined {declined}.")


def _in_words(offer: Offer) -> str:
    made = f"By {offer.by}, {day(offer.on)}" + (f": {offer.why}" if offer.why else ".")
    return f"{offer.what}\n{made}\n{offer.effect}"
