"""The map of every station that has coordinates."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox

from vescheck.reports.document import Illustration
from vescheck.reports.pictures import PointMap, station_points
from vescheck.wording import listing
from vescheck_desktop import theme
from vescheck_desktop.drawing import point_map
from vescheck_desktop.drawing.chart import Chart
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.clipboard import copy_blocks
from vescheck_desktop.widgets.parts import Copyable, Slot, Text, button, column, panel, row

_HINT = "Drag to move, scroll to zoom, and click a station to open it."


class MapTab(Copyable):
    """Drawn only when it is looked at."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._drawn: PointMap | None = None
        self.area = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.area.setAccessibleName("Area")
        self.area.activated.connect(self._draw)
        self.note = Text(role="quiet")
        self._holder = Slot()
        tools = row(self.area, self.note, button("Fit", self._draw), button("Copy", self.copy))
        tools.setStretch(1, 1)
        layout = column(tools, panel(column(self._holder, margin=8), "card"))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        session.appearance_changed.connect(self.outdate)

    def outdate(self) -> None:
        self._drawn = None
        if self.isVisible():
            self._fill()

    def copy(self) -> None:
        if self._drawn:
            copy_blocks([Illustration(self._drawn, "Stations that have coordinates.")], self._session.citation_style)
            self._session.notified.emit("Copied the map.")

    def showEvent(self, event: QShowEvent) -> None:
        if self._drawn is None:
            self._fill()

    def _fill(self) -> None:
        reference = self._session.library.reference
        unlocated = reference.areas_without_coordinates
        self.area.clear()
        self.area.addItem("All areas")
        for area in sorted(set(reference.areas.values()) - set(unlocated), key=lambda area: area.name):
            self.area.addItem(area.name, area.id)
        missing = (
            f" No coordinates are known for {listing((area.name for area in unlocated), most=6)}." if unlocated else ""
        )
        self.note.setText(_HINT + missing)
        self._draw()

    def _draw(self) -> None:
        stations = self._session.library.reference.stations.values()
        wanted = self.area.currentData()
        points = station_points(station for station in stations if wanted in (None, station.area.id))
        if not points:
            self._holder.fill(Text("No station has coordinates yet. Add a survey that gives them.", "quiet"))
            return
        self._drawn = PointMap(points)
        chart = Chart(theme.colours(), theme.scaled_font(1))
        chart.on_pick = self._session.revealed.emit
        self._holder.fill(chart)
        point_map.draw(chart, self._drawn, zoomable=True)
