"""The dialogs of a sync and a hand-over. Each stays open, and says why, when its work is refused."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QProgressBar, QWidget

from vescheck.app.snapshots.keys import SHORTEST_PASSWORD
from vescheck.app.snapshots.proposals import Proposal, apply, described
from vescheck.errors import VesCheckError
from vescheck.progress import Progress
from vescheck.snapshot.archive import Stamp
from vescheck.snapshot.trust import UnknownSigner
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Field, Item, Text, button, column, heading, labelled, row

T = TypeVar("T")


def hidden_field(placeholder: str = "") -> Field:
    field = Field(placeholder)
    field.setEchoMode(QLineEdit.EchoMode.Password)
    return field


class WorkDialog(QDialog):
    """A form with one action, which runs off the main thread."""

    def __init__(self, parent: QWidget, session: Session, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.session, self._working = session, False
        self.message = Text()
        self.message.hide()
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.hide()
        self.go, self.cancel = button(verb, self.submit, "primary"), button("Cancel", self.reject)
        self.go.setDefault(True)

    def lay_out(self, *items: Item) -> None:
        buttons = row(self._busy, None, self.cancel, self.go)
        self.setLayout(column(heading(self.windowTitle(), 1.3), *items, self.message, buttons, margin=18))
        self.setMinimumWidth(theme.em(42))

    @staticmethod
    def smaller_box() -> QCheckBox:
        return QCheckBox("Yes, use the much smaller result")

    def submit(self) -> None:
        raise NotImplementedError

    def work(self, doing: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        def finished(result: T) -> None:
            self._set_working(False)
            self.accept()
            done(result)

        def refused(error: VesCheckError) -> None:
            self._set_working(False)
            self.message.say(str(error), "bad")

        self._set_working(True)
        self.message.say(doing, "quiet")
        self.session.tasks.run(work, finished, refused, owner=self)

    def reject(self) -> None:
        # A write that has begun will finish, so the dialog must stay to report it.
        if not self._working:
            super().reject()

    def _set_working(self, working: bool) -> None:
        self._working = working
        self._busy.setVisible(working)
        self.go.setEnabled(not working)
        self.cancel.setEnabled(not working)


class ReviewDialog(WorkDialog):
    def __init__(self, parent: QWidget, session: Session, proposal: Proposal, applied: Callable[[str], object]) -> None:
        super().__init__(parent, session, "Review what would change", "Apply")
        self._proposal, self._applied = proposal, applied
        view = DocumentView(session)
        view.show_blocks(proposal.blocks)
        self.smaller, self.password = self.smaller_box(), hidden_field()
        items: list[Item] = [view]
        if proposal.review.much_smaller:
            items.append(self.smaller)
        if proposal.action == "sign" and (office := session.workspace.keys.office()):
            items.append(labelled(f"Password of the signing key “{office.name}”", self.password))
            self.password.setFocus()
        self.lay_out(*items)
        self.resize(min(theme.em(64), parent.window().width() - 40), min(theme.em(44), parent.window().height() - 40))

    def submit(self) -> None:
        workspace, password, smaller = self.session.workspace, self.password.text(), self.smaller.isChecked()
        self.work(
            "Applying…", lambda _: apply(workspace, self._proposal, lambda: password, smaller=smaller), self._done
        )

    def _done(self, stamp: Stamp) -> None:
        self._applied(f"Now using {described(stamp)}.")


class FingerprintDialog(WorkDialog):
    """The file's own fingerprint is never shown, so it cannot be copied into the box."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        unknown: UnknownSigner,
        check: Callable[[str], object],
        accepted: Callable[[str], object],
    ) -> None:
        super().__init__(parent, session, "Accept a new signer?", "Check fingerprint")
        self._check, self._accepted = check, accepted
        self.fingerprint = Field("Eight groups of four characters")
        self.lay_out(
            Text(str(unknown), "bad" if unknown.namesake else ""),
            Text("The office finds it on its own Sync page, under Keys and signers.", "quiet"),
            labelled("Fingerprint", self.fingerprint),
        )

    def submit(self) -> None:
        typed = self.fingerprint.text()
        self.work("Checking…", lambda _: self._check(typed), lambda _: self._accepted(typed))


class KeyDialog(WorkDialog):
    def __init__(
        self, parent: QWidget, session: Session, created: Callable[[], object], *, replace: bool = False
    ) -> None:
        super().__init__(
            parent, session, "Replace the signing key" if replace else "Create a signing key", "Create key"
        )
        self._created, self._replace = created, replace
        self.name = Field("Laptops show this beside each snapshot")
        self.password, self.again = hidden_field(f"At least {SHORTEST_PASSWORD} characters"), hidden_field()
        about = (
            "Every laptop will warn of the new key, and will need its fingerprint. If the old key was stolen, remove "
            "it from their signers."
            if replace
            else "The key lets laptops tell that a snapshot comes from your office."
        )
        self.lay_out(
            Text(f"{about} Its password is asked for at each sync and export, and cannot be recovered."),
            labelled("Office name", self.name),
            labelled("Password", self.password),
            labelled("Password again", self.again),
        )

    def submit(self) -> None:
        keys, name, password = self.session.workspace.keys, self.name.text(), self.password.text()
        if password != self.again.text():
            self.message.say("The two passwords differ.", "bad")
            return
        doing = "Encrypting the key, which takes a few seconds…"
        self.work(doing, lambda _: keys.create(name, password, replace=self._replace), lambda _: self._created())
