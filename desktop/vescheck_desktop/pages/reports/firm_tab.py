"""The firm's details and logo and the citation style, beside the backups."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QHideEvent, QImageReader, QPixmap, QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from vescheck.app.report import MAX_LOGO_BYTES, Letterhead
from vescheck.disk import read_capped
from vescheck.errors import InputError, VesCheckError
from vescheck.jobs.typed import parse_note
from vescheck.reports.jobs.firm import Firm
from vescheck_desktop import theme
from vescheck_desktop.pages.reports.backups import BackupsPanel
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.autosave import Autosave, Shown
from vescheck_desktop.widgets.file_dialogs import choose_file
from vescheck_desktop.widgets.form import Form, abreast
from vescheck_desktop.widgets.parts import Text, button, column, heading, panel, row, scrolling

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
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._letterhead = session, Letterhead(session.workspace)
        self._logo, self.message = QLabel(), Text(role="bad")
        self._logo_refusal = Text(role="bad")
        """Apart from `message`, which is rewritten whenever the settings change."""
        self._logo_refusal.hide()
        self._remove = button("Remove", lambda: self.set_logo(None))
        choose = partial(choose_file, self, "Choose a logo", "Pictures (*.png *.jpg *.jpeg)", self.set_logo)
        styles = {"apa": "APA", "harvard": "Harvard"}
        fields = column(
            heading("On every report"),
            self.line("name", "Firm"),
            self.paragraphs("address", "Address", lines=2),
            abreast(self.line("phone", "Telephone"), self.line("email", "Email")),
            abreast(self.line("signatory", "Signed by"), self.line("role", "Role or qualification")),
            abreast(
                self.line("registration", "Registration number"),
                self.choice("style", "Citation style, for reports and for Copy", styles),
            ),
            row(button("Choose a logo…", choose), self._remove, self._logo, None),
            None,
            spacing=12,
        )
        fields.setContentsMargins(2, 0, 10, 0)
        self.lay_out(scrolling(panel(fields, "sheet")), self._logo_refusal, self.message)
        self.autosave = Autosave(session, self)
        self.autosave.saved.connect(self.load)
        session.settings_changed.connect(self.load)

    def showEvent(self, event: QShowEvent) -> None:
        self.load()

    def hideEvent(self, event: QHideEvent) -> None:
        self.autosave.flush()

    def load(self) -> None:
        firm, logo, preview = Firm(), None, QPixmap()
        self.message.say("")
        try:
            firm = self._letterhead.firm
            logo = self._letterhead.logo
        except VesCheckError as error:
            self.message.say(str(error))
        values = {**asdict(firm), "style": self._letterhead.style}
        self.autosave.show(Shown("firm", "your firm's details", values, self._write))
        if logo and preview.loadFromData(logo.data):
            width = round(logo.fitted(theme.em(14), theme.em(4.5))[0])
            preview = preview.scaledToWidth(max(width, 1), Qt.TransformationMode.SmoothTransformation)
        self._logo.setPixmap(preview)
        self._remove.setVisible(logo is not None)

    def set_logo(self, path: Path | None) -> None:
        try:
            self._letterhead.set_logo(logo_png(path) if path else None)
        except VesCheckError as error:
            self._logo_refusal.say(str(error))
        else:
            self._logo_refusal.say("")
            self.load()

    def _write(self, name: str, typed: Mapping[str, Any]) -> None:
        if name == "style":
            self._letterhead.style = typed[name]
        else:
            self._letterhead.firm = replace(self._letterhead.firm, **{name: parse_note(typed[name])})


class FirmTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.form, self.backups = FirmForm(session), BackupsPanel(session)
        layout = row(
            panel(column(self.form, margin=16), "card"), panel(column(self.backups, margin=16), "card"), spacing=12
        )
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)
