"""A plate on paper and in the window. matplotlib is loaded when the first one is drawn."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vescheck.errors import VesCheckError
from vescheck.progress import Progress
from vescheck.reports.jobs.plates.log import BoreholeLog
from vescheck.reports.jobs.plates.pseudosection import Pseudosection
from vescheck.reports.paper import TEXT_WIDTH_PT
from vescheck.reports.pictures import Plate
from vescheck_desktop import theme
from vescheck_desktop.tasks import Tasks

_PAPER_PIXELS_PER_POINT = 250 / 72
_POINTS_PER_EM = 8.5
"""On screen, a plate's lettering is a little smaller than the window's."""
_NARROWEST_PT, _WIDEST_PT = 380.0, 680.0
_LEAST_HEIGHT_PT = 280.0
_PADDING = 6
_SETTLING_MS = 120


class PlateImage(NamedTuple):
    image: QImage
    points: Mapping[str, QPointF]
    """Where each of a job's points is, in pixels, by its id."""


def usual_height_pt(plate: Plate) -> float:
    """Across a page. Any two fit on one, with their captions."""
    return 250 if isinstance(plate, BoreholeLog | Pseudosection) else 320


def paper_image(plate: Plate) -> QImage:
    """As wide as a report's text, and sharp enough to print. Any thread may call it."""
    return _image(plate, TEXT_WIDTH_PT, usual_height_pt(plate), _PAPER_PIXELS_PER_POINT).image


class _Request(NamedTuple):
    plate: Plate
    width_pt: float
    height_pt: float
    pixels_per_point: float


class PlateView(QWidget):
    """A white sheet in either theme, drawn again for each size once it is in sight.

    With `tasks` it is drawn in the background. With `fills` it fits the room given, else its height follows its width.
    """

    drawn = Signal()

    def __init__(self, tasks: Tasks | None, plate: Plate | None = None, *, fills: bool = False) -> None:
        super().__init__()
        self._tasks, self._fills, self.plate = tasks, fills, plate
        self._shown: PlateImage | None = None
        self._asked: _Request | None = None
        self._words = "Drawing…"
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw)
        policy = QSizePolicy(
            QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding if fills else QSizePolicy.Policy.Preferred
        )
        policy.setHeightForWidth(not fills)
        self.setSizePolicy(policy)

    @property
    def is_drawn(self) -> bool:
        return self._shown is not None

    def show_plate(self, plate: Plate | None) -> None:
        """A new state of the same plate replaces the old one without a blank between."""
        if not (plate and self.plate and plate.title == self.plate.title):
            self._shown = None
        self.plate, self._asked, self._words = plate, None, "Drawing…"
        if self._tasks:
            self._tasks.drop(id(self))
        self.updateGeometry()
        self.update()

    def places(self) -> dict[str, QPointF]:
        """Where each of a job's points is in the widget, by its id."""
        if self._shown is None:
            return {}
        room = self._room(self._shown.image)
        scale = room.width() / self._shown.image.width()
        return {point_id: room.topLeft() + spot * scale for point_id, spot in self._shown.points.items()}

    def heightForWidth(self, width: int, /) -> int:
        if self.plate is None or self._fills:
            return -1
        width_pt, scale = self._fit(width)
        shape = (
            self._shown.image.height() / self._shown.image.width()
            if self._shown
            else usual_height_pt(self.plate) / width_pt
        )
        return round(width_pt * scale * shape) + 2 * _PADDING

    def sizeHint(self) -> QSize:
        return QSize(theme.em(36), max(self.heightForWidth(theme.em(36)), theme.em(12)))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(12), theme.em(8))

    def paintEvent(self, _: QPaintEvent, /) -> None:
        if self.plate is None:
            return
        if self._request(self.plate) != self._asked:
            self._timer.start(_SETTLING_MS if self._asked else 0)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor("white"))
            painter.drawRoundedRect(self.rect(), 4, 4)
            if self._shown:
                painter.drawImage(self._room(self._shown.image), self._shown.image)
            else:
                painter.setPen(QColor(theme.LIGHT.quiet))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._words)

    def _fit(self, width: int) -> tuple[float, float]:
        """The sheet's width in points, and how many of the widget's pixels make a point."""
        room = max(width - 2 * _PADDING, 1)
        scale = min(theme.em() / _POINTS_PER_EM, room / _NARROWEST_PT)
        if self._fills:
            scale = min(scale, max(self.height() - 2 * _PADDING, 1) / _LEAST_HEIGHT_PT)
        return min(room / scale, _WIDEST_PT), scale

    def _request(self, plate: Plate) -> _Request:
        width_pt, scale = self._fit(self.width())
        height_pt = (self.height() - 2 * _PADDING) / scale if self._fills else usual_height_pt(plate)
        return _Request(plate, width_pt, height_pt, max(scale, 0.5) * self.devicePixelRatioF())

    def _room(self, image: QImage) -> QRectF:
        """Pixel for pixel where it fits, and otherwise shrunk."""
        ratio, size = self.devicePixelRatioF(), QSizeF(image.size()) / self.devicePixelRatioF()
        if size.width() > self.width() or size.height() > self.height():
            size.scale(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        left, top = (
            round(spare / 2 * ratio) / ratio for spare in (self.width() - size.width(), self.height() - size.height())
        )
        return QRectF(QPointF(left, top), size)

    def _draw(self) -> None:
        if self.plate is None:
            return
        request = self._asked = self._request(self.plate)
        if self._tasks:
            self._tasks.run(
                lambda progress: _image(*request, progress), self._show, self._fail, key=id(self), owner=self
            )
        else:
            self._show(_image(*request))

    def _show(self, shown: PlateImage) -> None:
        self._shown = shown
        self.updateGeometry()
        self.update()
        self.drawn.emit()

    def _fail(self, error: VesCheckError) -> None:
        self._shown, self._words = None, str(error)
        self.update()


def _image(
    plate: Plate, width_pt: float, height_pt: float, pixels_per_point: float, progress: Progress | None = None
) -> PlateImage:
    from vescheck_desktop.drawing.plates.draw import draw  # noqa: PLC0415 (it loads matplotlib)

    drawn = draw(plate, width_pt, height_pt, pixels_per_point, progress)
    image = QImage(drawn.rgba, *drawn.pixels, QImage.Format.Format_RGBA8888).convertToFormat(QImage.Format.Format_RGB32)
    image.setDotsPerMeterX(dots := round(pixels_per_point * 72 / 0.0254))
    image.setDotsPerMeterY(dots)
    return PlateImage(image, {point_id: QPointF(*spot) * pixels_per_point for point_id, spot in drawn.points.items()})
