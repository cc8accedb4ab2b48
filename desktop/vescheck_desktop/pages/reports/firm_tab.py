"""The firm's details and logo, the citation style, and backups."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader, QPixmap, QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from vescheck.app import backup
from vescheck.app.report import MAX_LOGO_BYTES, Letterhead
from vescheck.disk import read_capped
from vescheck.errors import InputError, VesCheckError
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.pages.reports.form import Form
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.file_dialogs import choose_file, choose_where_to_save
from vescheck_desktop.widgets.parts import Text, button, column, confirm, heading, panel, row

_LOGO_PIXELS = QSize(1200, 600)
_MOST_PIXELS = 40_000_000


def logo_png(path: Path) -> bytes:
    """A PNG or JPEG picture, upright, as a PNG no larger than a letterhead needs."""
    source, png = QBuffer(), QBuffer()
    source.setData(read_capped(path, MAX_LOGO_BYTES))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    if reader.size().width() * reader.size().height() > _MOST_PIXELS:
        raise InputError(f"{path.name} is larger than the limit of {_MOST_PIXELS // 1_000_000} megapixels.")
    if reader.format().data() not in (b"png", b"jpeg") or (image := reader.read()).isNull():
        raise InputError(f"{path.name} is not a PNG or JPEG picture, or it is damaged.")
    size = image.size().boundedTo(_LOGO_PIXELS)
    scaled = image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    scaled.save(png, "PNG")  # type: ignore[call-overload]
    return bytes(png.data().data())


class FirmForm(Form):
    def __init__(self, letterhead: Letterhead) -> None:
        super().__init__()
        self._letterhead, self._logo = letterhead, QLabel()
        self._remove = button("Remove", lambda: self.set_logo(None))
        choose = button(
            "Choose a logo…", lambda: choose_file(self, "Choose a logo", "Pictures (*.png *.jpg *.jpeg)", self.set_logo)
        )
        style = self.choice("style", "Citation style, for reports and for Copy", {"apa": "APA", "harvard": "Harvard"})
        self.lay_out(
            column(
                heading("On every report"),
                self.line("name", "Firm"),
                self.paragraphs("address", "Address", lines=2),
                row(self.line("phone", "Telephone"), self.line("email", "Email"), spacing=14),
                row(self.line("signatory", "Signed by"), self.line("role", "Role or qualification"), spacing=14),
                row(self.line("registration", "Registration number"), style, spacing=14),
                row(choose, self._remove, self._logo, None),
                None,
                spacing=12,
            )
        )

    def showEvent(self, event: QShowEvent) -> None:
        self.load()

    def load(self) -> None:
        logo, preview = None, QPixmap()
        try:
            self.fill({**asdict(self._letterhead.firm), "style": self._letterhead.style})
            logo = self._letterhead.logo
        except VesCheckError as error:
            self.message.say(str(error))
        if logo and preview.loadFromData(logo.data):
            width = round(logo.fitted(theme.em(14), theme.em(4.5))[0])
            preview = preview.scaledToWidth(max(width, 1), Qt.TransformationMode.SmoothTransformation)
        self._logo.setPixmap(preview)
        self._remove.setVisible(logo is not None)

    def write(self, name: str, value: Any) -> None:
        if name == "style":
            self._letterhead.style = value
        else:
            self._letterhead.firm = replace(self._letterhead.firm, **{name: value})

    def set_logo(self, path: Path | None) -> None:
        self.flush()
        try:
            self._letterhead.set_logo(logo_png(path) if path else None)
        except VesCheckError as error:
            self.message.say(str(error))
        else:
            self.load()


class FirmTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.form, self.outcome = FirmForm(Letterhead(session.workspace)), Text()
        about = (
            "One file holds all of your data: jobs, settings, the office's records, snapshots, attached papers and "
            "the signing key, which stays locked by its password. Keep it on another disk."
        )
        replaces = "Restoring replaces all of that. What it replaces is kept, so a restore can be undone."
        buttons = row(
            button("Back up…", self._choose_backup, "primary"), button("Restore…", self._choose_restore), None
        )
        backups = column(
            heading("Backup"), Text(about), Text(replaces, "quiet"), buttons, self.outcome, None, margin=16
        )
        layout = row(panel(column(self.form, margin=16), "card"), panel(backups, "card"), spacing=12)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def back_up(self, path: Path) -> None:
        self.form.flush()
        workspace = self._session.workspace
        self._session.tasks.run(
            lambda progress: backup.back_up(workspace, path, progress),
            lambda files: self.outcome.say(f"Backed up {count(files, 'file')} to {path.name}.", "good"),
            self._refused,
            title="Backing up",
            owner=self,
        )

    def offer_restore(self, path: Path) -> None:
        question = f"Replace all of your data with {path.name}? What is here now will be kept as a backup."
        confirm(self, question, "Restore", lambda: self._restore(path))

    def _restore(self, path: Path) -> None:
        def done(kept: Path) -> None:
            self.outcome.say(f"Restored {path.name}. To undo this, restore {kept}.", "good")
            self.form.load()
            self._session.restored.emit()
            self._session.reload()

        self.form.flush()
        workspace = self._session.workspace
        self._session.tasks.run(
            lambda progress: backup.restore(workspace, path, progress),
            done,
            self._refused,
            title="Restoring",
            owner=self,
        )

    def _refused(self, error: VesCheckError) -> None:
        self.outcome.say(str(error), "bad")

    def _choose_backup(self) -> None:
        stem = f"VES Check {self._session.workspace.today()}"
        choose_where_to_save(self, "VES Check backup", stem, backup.SUFFIX, self.back_up)

    def _choose_restore(self) -> None:
        choose_file(self, "Restore a backup", f"VES Check backup (*{backup.SUFFIX})", self.offer_restore)
