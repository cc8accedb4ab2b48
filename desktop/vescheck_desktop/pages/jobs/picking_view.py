"""A plate whose points can be clicked."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF

from vescheck_desktop import theme
from vescheck_desktop.drawing.plates.view import PlateView
from vescheck_desktop.tasks import Tasks

_REACH_EM, _RING_EM = 1.6, 0.45


class PickingView(PlateView):
    clicked = Signal(str)
    """With a point's id, while points are being picked."""

    def __init__(self, tasks: Tasks) -> None:
        super().__init__(tasks, fills=True)
        self._picked: Sequence[str] | None = None
        self.setMouseTracking(True)

    def show_picked(self, point_ids: Sequence[str] | None) -> None:
        """Ring these, or stop picking with None."""
        self._picked = point_ids
        self.unsetCursor()
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        is_over_one = self._point_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_over_one else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (point_id := self._point_at(event.position())):
            self.clicked.emit(point_id)

    def paintEvent(self, event: QPaintEvent, /) -> None:
        super().paintEvent(event)
        places = self.places()
        if spots := [places[point_id] for point_id in self._picked or () if point_id in places]:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme.LIGHT.accent), 1.2, Qt.PenStyle.DashLine))
                painter.drawPolyline(QPolygonF(spots))
                painter.setPen(QPen(QColor(theme.LIGHT.accent), 2.5))
                for spot in spots:
                    painter.drawEllipse(spot, theme.em(_RING_EM), theme.em(_RING_EM))

    def _point_at(self, at: QPointF) -> str | None:
        if self._picked is None:
            return None
        near = [(QLineF(at, spot).length(), point_id) for point_id, spot in self.places().items()]
        return min(near)[1] if near and min(near)[0] <= theme.em(_REACH_EM) else None
