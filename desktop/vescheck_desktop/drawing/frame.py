"""Where a chart's plot lies in pixels, and the axes and key around it."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTransform

from vescheck.wording import number
from vescheck_desktop.drawing.axes import Axis
from vescheck_desktop.drawing.row_names import lines_of, name_and_detail
from vescheck_desktop.theme import Colours

KeyEntry = tuple[str, str]
"""A one-character mark followed by its words, and the mark's colour."""
_GAP = 6
_MOST_FOR_NAMES = 0.42
"""The share of the width that names on the left may take before they go on two lines."""
_MOST_FOR_DETAILS = 0.6
"""The share that they may take to keep both lines whole."""
Align = Qt.AlignmentFlag


class Frame:
    def __init__(
        self, size: QSizeF, x: Axis, y: Axis, key: Sequence[KeyEntry], metrics: QFontMetricsF, *, to_scale: bool
    ) -> None:
        self._size, self._metrics, self._to_scale = size, metrics, to_scale
        line = metrics.height()
        self._key = self._flow(key)
        top = _GAP + (self._key[-1][0].y() + line + _GAP / 2 if key else 0)
        bottom = 2 + (line + _GAP if x.shown and x.names is None else 0) + (line + _GAP / 2 if x.title else 0)
        height = max(size.height() - top - bottom, 1)
        self._y_ticks = y.ticks(max(height / (1.8 * line), 1))
        self._names_width = self._width_for([name for _, name in self._y_ticks])
        left = 2 + (self._names_width + _GAP if y.shown else 0) + (line + _GAP if y.title else 0)
        self.plot = QRectF(left, top, max(size.width() - left - (14 if x.shown else 2), 1), height)
        self.x, self.y = self._same_scale(x, y) if to_scale else (x, y)
        self._x_ticks = self.x.ticks(max(self.plot.width() / (metrics.horizontalAdvance(number(x.high, 1)) + 10), 1))

    def pixel(self, x: float, y: float) -> QPointF:
        down = self.y.share(y) if self.y.downwards else 1 - self.y.share(y)
        return QPointF(
            self.plot.left() + self.x.share(x) * self.plot.width(), self.plot.top() + down * self.plot.height()
        )

    def transform(self) -> QTransform:
        """`pixel`, for linear axes."""
        origin, unit = self.pixel(0, 0), self.pixel(1, 1)
        return QTransform(unit.x() - origin.x(), 0, 0, unit.y() - origin.y(), origin.x(), origin.y())

    def shares(self, pixel: QPointF) -> tuple[float, float]:
        across = (pixel.x() - self.plot.left()) / self.plot.width()
        down = (pixel.y() - self.plot.top()) / self.plot.height()
        return across, down if self.y.downwards else 1 - down

    def lines_of(self, name: str) -> list[str]:
        """A name on the left, as it is drawn."""
        return lines_of(name, lambda text: self._metrics.horizontalAdvance(text) <= self._names_width)

    def paint(self, painter: QPainter, colours: Colours) -> None:
        plot, line = self.plot, self._metrics.height()
        columns = [(self.pixel(value, self.y.low).x(), name) for value, name in self._x_ticks]
        rows = [(self.pixel(self.x.low, value).y(), name) for value, name in self._y_ticks]
        painter.setPen(QColor(colours.border))
        for at, _ in columns if self.x.names is None else ():
            painter.drawLine(QLineF(at, plot.top(), at, plot.bottom()))
        for at, _ in rows if self.y.names is None else ():
            painter.drawLine(QLineF(plot.left(), at, plot.right(), at))
        if self._to_scale:
            painter.drawRect(plot)
        painter.setPen(QColor(colours.outline))
        for axis, end in ((self.x, plot.bottomRight()), (self.y, plot.topLeft())):
            if axis.shown and axis.names is None:
                painter.drawLine(plot.bottomLeft(), end)

        painter.setPen(QColor(colours.text))
        for at, name in columns:
            half = self._metrics.horizontalAdvance(name) / 2 + 1
            middle = min(at, self._size.width() - half)
            painter.drawText(QRectF(middle - half, plot.bottom() + _GAP / 2, 2 * half, line), Align.AlignCenter, name)
        for at, name in rows:
            lines = self.lines_of(name)
            pitch = line if len(lines) == 1 else self._metrics.ascent() + 1
            for index, text in enumerate(lines):
                top = at - line / 2 + pitch * (index - (len(lines) - 1) / 2)
                painter.drawText(QRectF(0, top, plot.left() - _GAP, line), Align.AlignRight, text)
        for corner, (text, colour) in self._key:
            painter.setPen(QColor(colour))
            painter.drawText(corner + QPointF(0, self._metrics.ascent()), text[0])
            painter.setPen(QColor(colours.text))
            painter.drawText(
                corner + QPointF(self._metrics.horizontalAdvance(text[0]), self._metrics.ascent()), text[1:]
            )
        self._paint_titles(painter, colours)

    def _paint_titles(self, painter: QPainter, colours: Colours) -> None:
        plot, line = self.plot, self._metrics.height()
        painter.setPen(QColor(colours.quiet))
        painter.drawText(
            QRectF(plot.left(), self._size.height() - line - 2, plot.width(), line), Align.AlignCenter, self.x.title
        )
        painter.save()
        painter.rotate(-90)
        fits = self._metrics.horizontalAdvance(self.y.title) <= plot.height()
        title = self.y.title if fits else self.y.title.rpartition(" (")[2].rstrip(")")  # Only its unit.
        painter.drawText(QRectF(-plot.bottom(), 2, plot.height(), line), Align.AlignCenter, title)
        painter.restore()

    def _width_for(self, names: Sequence[str]) -> float:
        width, measure = self._size.width(), self._metrics.horizontalAdvance
        whole = max(map(measure, names), default=0) + 2
        halves = (min(measure(name_and_detail(name)[0]), 0.6 * measure(name)) for name in names)
        details = max((*halves, *(measure(name_and_detail(name)[-1]) for name in names)), default=0) + 2
        return max(min(whole, width * _MOST_FOR_NAMES), min(details, width * _MOST_FOR_DETAILS))

    def _flow(self, key: Sequence[KeyEntry]) -> list[tuple[QPointF, KeyEntry]]:
        """Along the top, on as many lines as it takes."""
        placed, x, y = [], float(_GAP), 2.0
        for entry in key:
            width = self._metrics.horizontalAdvance(entry[0])
            if x + width > self._size.width():
                x, y = _GAP, y + self._metrics.height()
            placed.append((QPointF(x, y), entry))
            x += width + 2 * _GAP
        return placed

    def _same_scale(self, x: Axis, y: Axis) -> tuple[Axis, Axis]:
        """Widen one axis about its middle, until a unit is as many pixels on each."""
        ratio = ((y.high - y.low) / self.plot.height()) / ((x.high - x.low) / self.plot.width())
        across, down = max(ratio, 1) / 2, max(1 / ratio, 1) / 2
        return x.between(0.5 - across, 0.5 + across), y.between(0.5 - down, 0.5 + down)
