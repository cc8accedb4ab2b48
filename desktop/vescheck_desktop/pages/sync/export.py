"""Choosing where a snapshot goes, and which of the firm's private data goes with it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QWidget

from vescheck.app.snapshots import handover
from vescheck.app.snapshots.keys import OfficeKey
from vescheck.app.snapshots.proposals import described
from vescheck.snapshot.archive import SUFFIX, Stamp
from vescheck.snapshot.privacy import private_contents
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.pages.sync.dialogs import WorkDialog, hidden_field
from vescheck_desktop.session import Session
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.file_dialogs import choose_folder, choose_where_to_save
from vescheck_desktop.widgets.parts import Field, Text, button, column, labelled, row

STICK, FILE, WEB = KINDS = "A USB stick or shared folder", "A file to send", "A folder for a web site"
_MOST_LISTED = 6


class ExportDialog(WorkDialog):
    def __init__(self, parent: QWidget, session: Session, key: OfficeKey, exported: Callable[[str], object]) -> None:
        super().__init__(parent, session, "Export a signed snapshot", "Export")
        self._exported, library = exported, session.library
        private = private_contents(library.reference.parts)
        self.kind, self.path, self.password = QComboBox(), Field(), hidden_field()
        self.kind.addItems(KINDS)
        self.path.setAccessibleName("Save to")
        self.surveys = QCheckBox("Include our own surveys and drilling results")
        self.knowledge = QCheckBox("Include Knowledge Base text")
        self.lay_out(
            *(Text(notice, "doubt") for notice in library.edition.notices),
            labelled("For", self.kind),
            column(Text("Save to"), row(self.path, button("Choose…", self._choose)), spacing=4),
            _choice(self.surveys, private.surveys),
            _choice(self.knowledge, private.knowledge),
            Text(
                "Anyone who has the file can read it. Papers that you added, and your decisions about published "
                "stations, always go with it, with their authors' names.",
                "quiet",
            ),
            labelled(f"Password of the signing key “{key.name}”", self.password),
        )
        self.kind.currentTextChanged.connect(self._set_defaults)
        self._set_defaults(STICK)

    def submit(self) -> None:
        typed, password = self.path.text().strip().strip('"'), self.password.text()
        if not Path(typed).is_absolute():
            self.message.say("Choose where to save the snapshot.", "bad")
            return
        if typed.lower().endswith(SUFFIX):
            path = Path(typed)
        else:
            path = Path(f"{typed}{SUFFIX}") if self.kind.currentText() == FILE else Path(typed)
        if self.kind.currentText() == WEB and path.suffix.lower() != SUFFIX:
            path /= handover.FOLDER_FILE
        workspace, ticks = (
            self.session.workspace,
            {"surveys": self.surveys.isChecked(), "knowledge": self.knowledge.isChecked()},
        )
        self.work(
            "Unlocking the key and signing, which takes a few seconds…",
            # Opened afresh, so that nothing recorded since this dialog opened is left behind.
            lambda _: handover.export(workspace, workspace.open_library(), path, lambda: password, **ticks),
            self._done,
        )

    def _done(self, result: tuple[Stamp, Path]) -> None:
        stamp, path = result
        self._exported(
            f"Wrote {described(stamp)}, to {path}. The first time, tell the laptop's user this fingerprint by phone "
            f"or in person: {stamp.key.fingerprint}"
        )

    def _set_defaults(self, kind: str) -> None:
        self.surveys.setChecked(kind != WEB)
        self.knowledge.setChecked(kind != WEB)

    def _choose(self) -> None:
        def chosen(path: Path) -> None:
            self.path.setText(str(path))

        if self.kind.currentText() == FILE:
            choose_where_to_save(self, "Signed snapshot", "snapshot", SUFFIX, chosen)
        else:
            choose_folder(self, "Export to a folder", chosen)


def _choice(box: QCheckBox, lines: list[str]) -> QLayout:
    box.setEnabled(bool(lines))
    more = [f"and {count(len(lines) - _MOST_LISTED, 'other')}"] if len(lines) > _MOST_LISTED else []
    listed = Text(
        "\n".join([*(line[:160] for line in lines[:_MOST_LISTED]), *more]) or "This snapshot holds none.", "quiet"
    )
    listed.setToolTip(tooltip("; ".join(lines)) if more else "")
    listed.setContentsMargins(theme.em(1.6), 0, 0, 0)
    return column(box, listed, spacing=2)
