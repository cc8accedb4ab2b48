"""A job's maps, sections and logs, and its traverses."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QListWidget

from vescheck.disk import write_atomically
from vescheck.jobs.assessment import Assessment
from vescheck.reports.document import Illustration
from vescheck.reports.jobs.figures import Gallery, gallery
from vescheck.reports.jobs.plates.along import Strip
from vescheck.reports.jobs.plates.maps import SiteMap
from vescheck.reports.pictures import Plate
from vescheck_desktop import theme
from vescheck_desktop.drawing.pictures import render, render_png
from vescheck_desktop.pages.jobs.picking_view import PickingView
from vescheck_desktop.pages.jobs.traverses import TraversePanel
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.file_dialogs import choose_where_to_save
from vescheck_desktop.widgets.parts import Copyable, Text, button, column, heading, panel, row, stretched

_SIDE_EM = 21


class MapsTab(Copyable):
    """Lists the figures and shows one large. While a traverse is being picked, that one is the site map."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._assessment: Assessment | None = None
        self._figures: list[Illustration] = []
        self.titles = QListWidget()
        self.titles.setWordWrap(True)
        self.titles.setAccessibleName("Figures")
        self.titles.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.titles.currentRowChanged.connect(lambda _: self._show_chosen())
        self._absent = Text(role="quiet")
        self._listing = panel(column(heading("Figures", 1.0), self.titles, self._absent, spacing=4))
        self.traverses = TraversePanel(session)
        self.traverses.picking_changed.connect(self._follow_picking)
        self.traverses.chosen.connect(self._choose_section)
        side = column(self._listing, self.traverses)
        side.setStretch(0, 1)
        self._side = panel(side)
        self.view = PickingView(session.tasks)
        self.view.clicked.connect(self.traverses.toggle)
        self._caption = Text(role="quiet")
        self._buttons = button("Copy", self.copy), button("Save as PNG…", self._choose_where_to_save)
        shown = column(self.view, stretched(self._caption, *self._buttons), spacing=6)
        shown.setStretch(0, 1)
        whole = row(self._side, shown, spacing=12, margin=8)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self._wanted: str | None = None
        session.appearance_changed.connect(self._fit_side)
        self._fit_side()
        self._show_chosen()

    @property
    def figure(self) -> Illustration | None:
        """The one that is shown."""
        if self.traverses.is_picking:
            return next((one for one in self._figures if isinstance(one.subject, SiteMap)), None)
        return self._figures[self.titles.currentRow()] if self.titles.currentRow() >= 0 else None

    def show_job(self, assessment: Assessment) -> None:
        if self._assessment is None or self._assessment.job.id != assessment.job.id:
            self._wanted = None
            self._list(Gallery([], [], ""))
        self._assessment, reference = assessment, self._session.library.reference
        self.traverses.show_job(assessment)
        self._session.tasks.run(lambda _: gallery(assessment, reference), self._list, key=id(self), owner=self)

    def copy(self) -> None:
        def drawn(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._session.notified.emit("Copied the figure.")

        if figure := self.figure:
            self._session.tasks.run(lambda _: render(figure.subject), drawn, owner=self)

    def _fit_side(self) -> None:
        self._side.setFixedWidth(theme.em(_SIDE_EM))

    def _list(self, found: Gallery) -> None:
        """The figure that was chosen stays so, and otherwise the site map is."""
        before = self.titles.currentItem().text() if self.titles.currentRow() >= 0 else "Site map"
        titles = [_plate(figure).title for figure in found.figures]
        with QSignalBlocker(self.titles):
            self._figures = found.figures
            self.titles.clear()
            self.titles.addItems(titles)
            self.titles.setCurrentRow(titles.index(before) if before in titles else 0)
            if self._wanted and (rows := self._rows_of(self._wanted)):
                self._wanted = None
                self.titles.setCurrentRow(rows[0])
        self.traverses.list_traverses(found.traverses)
        self._absent.say(found.absent)
        self._show_chosen()

    def _rows_of(self, traverse: str) -> list[int]:
        plates = map(_plate, self._figures)
        return [place for place, plate in enumerate(plates) if isinstance(plate, Strip) and plate.traverse == traverse]

    def _choose_section(self, traverse: str) -> None:
        """Now or, if it has only just been saved, once it is listed."""
        rows = self._rows_of(traverse)
        self._wanted = None if rows else traverse
        if rows:
            self.titles.setCurrentRow(rows[0])

    def _show_chosen(self) -> None:
        figure = self.figure
        plate = _plate(figure) if figure else None
        if plate is not self.view.plate:
            self.view.show_plate(plate)
        caption = figure.caption if figure else ""
        self.view.setAccessibleName(caption)
        self._caption.setText(caption)
        for each in self._buttons:
            each.setEnabled(figure is not None)

    def _follow_picking(self) -> None:
        self._listing.setVisible(not self.traverses.is_picking)
        self.view.show_picked(self.traverses.picked if self.traverses.is_picking else None)
        self._show_chosen()

    def _choose_where_to_save(self) -> None:
        figure, assessment = self.figure, self._assessment
        if figure is None or assessment is None:
            return

        def save(path: Path) -> None:
            self._session.tasks.run(
                lambda _: write_atomically(path, render_png(figure.subject)[0]),
                lambda _: self._session.notified.emit(f"Saved {path.name}."),
            )

        choose_where_to_save(self, "Figure as PNG", f"{assessment.job.site} - {_plate(figure).title}", ".png", save)


def _plate(figure: Illustration) -> Plate:
    assert isinstance(figure.subject, Plate)
    return figure.subject
