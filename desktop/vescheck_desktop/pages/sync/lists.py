"""The stored snapshots, and the keys and signers."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from vescheck.app.snapshots.keys import Signer
from vescheck.app.snapshots.store import Listed
from vescheck.errors import VesCheckError
from vescheck.wording import day, number
from vescheck_desktop.pages.sync.dialogs import KeyDialog
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import (
    Slot,
    Text,
    button,
    column,
    confirm,
    heading,
    panel,
    scrolling,
    stretched,
)

_A_PAGE = 50


def card(words: QWidget | QLayout, *actions: QWidget) -> QWidget:
    return panel(stretched(words, *actions, margin=12), "card")


class CardList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._cards = Slot(spacing=8)
        self.setLayout(column(scrolling(panel(column(self._cards, None)))))

    def refresh(self) -> None:
        try:
            self._cards.fill(*self.cards())
        except VesCheckError as error:
            self._cards.fill(Text(str(error), "bad"))

    def cards(self) -> Iterator[QWidget]:
        raise NotImplementedError


class SnapshotList(CardList):
    def __init__(self, session: Session, switch: Callable[[str], object]) -> None:
        super().__init__(session)
        self._switch, self._most = switch, _A_PAGE

    def cards(self) -> Iterator[QWidget]:
        yield Text("Earlier snapshots are kept. Records made on this computer stay, whichever you use.", "quiet")
        stored = self.session.workspace.snapshots.listing()
        yield from map(self._card, stored[: self._most])
        if len(stored) > self._most:
            yield button(f"Show older ones ({number(len(stored) - self._most)})", self._show_more, "link")

    def _show_more(self) -> None:
        self._most *= 2
        self.refresh()

    def _card(self, listed: Listed) -> QWidget:
        stamp, made = listed.stamp, listed.stamp.created_at.astimezone()
        words = column(
            Text(f"{day(made)}, {made:%H:%M}", bold=True),
            Text(f"Signed by {stamp.signer} · snapshot {stamp.id[:12]}", "quiet"),
            spacing=2,
        )
        if stamp.id == self.session.library.edition.id:
            fallback = [] if listed.active else [button("Keep using it…", partial(self._switch, stamp.id))]
            return card(words, Text("✓ In use", "good", bold=True, wrap=False), *fallback)
        if listed.beside:
            return card(words, Text("✓ Adds to the one in use", "good", wrap=False))
        if listed.active or not listed.trusted:
            return card(words, Text("Damaged" if listed.active else "Signer removed", "bad", wrap=False))
        return card(words, button("Switch…", partial(self._switch, stamp.id)))


class KeyList(CardList):
    def cards(self) -> Iterator[QWidget]:
        keys = self.session.workspace.keys
        office = keys.office()
        create = partial(self._create, replace=office is not None)
        yield heading("This office's signing key")
        if office:
            advice = "Give this fingerprint to each laptop's user by phone or in person, never with the snapshot."
            words = column(
                Text(office.name, bold=True),
                _selectable(office.public.fingerprint, 1.4),
                Text(advice, "quiet"),
                spacing=4,
            )
            yield card(words, button("Replace…", create))
        else:
            about = Text("There is none. You need one only to hand snapshots to other computers.")
            yield card(about, button("Create a key…", create))
        others = [signer for signer in keys.signers() if not signer.own]
        yield heading("Trusted signers")
        if not others:
            yield Text("None yet. You accept a signer by their fingerprint when you first import from them.", "quiet")
        for signer in others:
            words = column(Text(signer.name, bold=True), _selectable(signer.fingerprint, 1), spacing=2)
            yield card(words, button("Remove…", partial(self._ask_to_remove, signer)))

    def _create(self, *, replace: bool) -> None:
        KeyDialog(self, self.session, self.refresh, replace=replace).open()

    def _ask_to_remove(self, signer: Signer) -> None:
        keys, session = self.session.workspace.keys, self.session
        question = (
            f"Stop trusting {signer.name}? Their snapshots, and the records that came in them, will no longer be "
            "used here."
        )
        confirm(
            self,
            question,
            "Remove signer",
            lambda: session.tasks.run(lambda _: keys.remove_signer(signer.fingerprint), lambda _: session.reload()),
        )


def _selectable(text: str, scale: float) -> Text:
    label = Text(text, scale=scale)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label
