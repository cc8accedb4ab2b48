"""A chart that is drawn in the data's own coordinates, and shown as a widget or an image.

It uses QPainter alone: loading numpy and a plotting library would take longer than the rest of a first verdict.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from vescheck_desktop.drawing.axes import Axis
from vescheck_desktop.drawing.frame import Frame, KeyEntry
from vescheck_desktop.theme import Colours, tooltip

Symbol = Literal["circle", "square", "diamond", "triangle", "cross", "plus"]
_OUTLINES: dict[Symbol, tuple[tuple[float, float], ...]] = {
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "diamond": ((0, -1), (0.8, 0), (0, 1), (-0.8, 0)),
    "triangle": ((0, -1), (1, 0.8), (-1, 0.8)),
}
_STROKES: dict[Symbol, tuple[tuple[float, float], ...]] = {
    "cross": ((0.7, 0.7), (0.7, -0.7)),
    "plus": ((0.8, 0), (0, 0.8)),
}
_REACH_PX = 9
_ARROWS: dict[int, tuple[float, float]] = {
    Qt.Key.Key_Left: (-0.15, 0),
    Qt.Key.Key_Right: (0.15, 0),
    Qt.Key.Key_Up: (0, 0.15),
    Qt.Key.Key_Down: (0, -0.15),
}
_ZOOM_A_NOTCH, _ZOOM_LIMITS = 1.25, (50.0, 2e7)


@dataclass(eq=False)
class Mark:
    """Something drawn. The pointer can reach it at its `spots`, and each callback is given the spot's index."""

    paint: Callable[[QPainter, Frame], None]
    spots: Sequence[tuple[float, float]] = ()
    tip: Callable[[int], str] | None = None
    clicked: Callable[[int], object] | None = None
    moved: Callable[[float, float], object] | None = None
    let_go: Callable[[], object] | None = None


def faded(colour: str, opacity: float) -> str:
    """A colour that lets what is behind it show through."""
    return f"#{round(opacity * 255):02x}{colour[1:]}"


class Chart(QWidget):
    def __init__(self, colours: Colours, font: QFont) -> None:
        super().__init__()
        self.colours, self.text_font = colours, font
        self.on_pick: Callable[[object], object] | None = None
        """For a drawing to call with whatever was clicked."""
        self._held: tuple[Mark, int] | None = None
        self._pointer = self._pressed_at = QPointF()
        self._dragged = False
        self.setMouseTracking(True)
        self.begin(Axis(0, 1, shown=False), Axis(0, 1, shown=False))

    def begin(self, x: Axis, y: Axis, *, to_scale: bool = False, zoomable: bool = False) -> None:
        """Clear the chart and set its axes. With `to_scale`, a unit is as long on one as on the other."""
        self._x, self._y, self._to_scale, self._zoomable = x, y, to_scale, zoomable
        self._marks: list[Mark] = []
        self._key: Sequence[KeyEntry] = ()
        self._furnish: Callable[[Frame], object] | None = None
        self.on_click: Callable[[float, float], object] | None = None
        """Given where a click fell that reached no mark."""
        self._held = None
        self.update()

    def frame(self) -> Frame:
        metrics = QFontMetricsF(self.text_font)
        return Frame(QSizeF(self.size()), self._x, self._y, self._key, metrics, to_scale=self._to_scale)

    def key(self, entries: Sequence[KeyEntry]) -> None:
        self._key = entries

    def furnish(self, draw: Callable[[Frame], object]) -> None:
        """For what depends on pixels, such as labels that must not collide. It is drawn anew at each paint."""
        self._furnish = draw

    def remove(self, marks: Sequence[Mark]) -> None:
        self._marks = [mark for mark in self._marks if mark not in marks]
        self.update()

    def line(
        self, xs: Sequence[float], ys: Sequence[float], colour: str, width: float = 2, *, dashed: bool = False
    ) -> Mark:
        def paint(painter: QPainter, frame: Frame) -> None:
            painter.setPen(QPen(QColor(colour), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
            painter.drawPolyline(QPolygonF(list(map(frame.pixel, xs, ys))))

        return self._add(Mark(paint))

    def polygon(self, xs: Sequence[float], ys: Sequence[float], fill: str, outline: str | None = None) -> Mark:
        def paint(painter: QPainter, frame: Frame) -> None:
            painter.setPen(QPen(QColor(outline)) if outline else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(QColor(fill))
            painter.drawPolygon(QPolygonF(list(map(frame.pixel, xs, ys))))

        return self._add(Mark(paint))

    def outlines(self, lines: Sequence[QPolygonF], colour: str, width: float, fill: str | None = None) -> Mark:
        """Many long lines at once, on linear axes. Qt transforms them, which keeps a map quick to drag."""

        def paint(painter: QPainter, frame: Frame) -> None:
            transform = frame.transform()
            painter.setPen(QPen(QColor(colour), width))
            painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
            for line in map(transform.map, lines):
                if line.boundingRect().adjusted(-1, -1, 1, 1).intersects(frame.plot):
                    (painter.drawPolygon if fill else painter.drawPolyline)(line)

        return self._add(Mark(paint))

    def box(self, xs: tuple[float, float], ys: tuple[float, float], fill: str, outline: str | None = None) -> Mark:
        return self.polygon([xs[0], xs[1], xs[1], xs[0]], [ys[0], ys[0], ys[1], ys[1]], fill, outline)

    def points(
        self,
        xs: Sequence[float],
        ys: Sequence[float],
        colour: str,
        symbol: Symbol = "circle",
        size: float = 9,
        *,
        hollow: bool = False,
        tip: Callable[[int], str] | None = None,
        clicked: Callable[[int], object] | None = None,
    ) -> Mark:
        def paint(painter: QPainter, frame: Frame) -> None:
            lined = hollow or symbol in _STROKES
            painter.setPen(QPen(QColor(colour), 1.8) if lined else QPen(QColor(self.colours.surface), 0.8))
            painter.setBrush(QColor(self.colours.surface if hollow else colour))
            # Of points that cover each other, one is enough.
            distinct = {(at.x() // 2, at.y() // 2): at for at in (frame.pixel(*spot) for spot in mark.spots)}
            for at in filter(frame.plot.adjusted(-size, -size, size, size).contains, distinct.values()):
                _paint_symbol(painter, at, symbol, size / 2)

        mark = Mark(paint, list(zip(xs, ys, strict=True)), tip, clicked)
        return self._add(mark)

    def handle(
        self, x: float, y: float, colour: str, moved: Callable[[float, float], object], let_go: Callable[[], object]
    ) -> Mark:
        """Something to drag. `moved` is given where it now is."""
        grip = self.points([x], [y], colour, "square", hollow=True)
        grip.moved, grip.let_go = moved, let_go
        return grip

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: str,
        anchor: tuple[float, float] = (0, 0.5),
        *,
        bold: bool = False,
        backed: bool = False,
    ) -> Mark:
        """`anchor` is the share of the text that lies left of and above the point. It is never cut off at a side.

        `backed` text hides the lines behind it.
        """

        def paint(painter: QPainter, frame: Frame) -> None:
            size, at = self.text_size(text, bold=bold) + QSizeF(8, 6), frame.pixel(x, y)
            left = max(min(at.x() - anchor[0] * size.width(), self.width() - size.width()), frame.plot.left() - 4)
            painter.setClipping(False)
            painter.setFont(self._font(bold))
            painter.setPen(QColor(colour))
            room = QRectF(QPointF(left, at.y() - anchor[1] * size.height()), size)
            if backed:
                painter.fillRect(room.adjusted(3, 4, -3, -4), QColor(self.colours.surface))
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)

        return self._add(Mark(paint))

    def text_size(self, text: str, *, bold: bool = False) -> QSizeF:
        metrics = QFontMetricsF(self._font(bold))
        return QSizeF(metrics.horizontalAdvance(text), metrics.height())

    def image(self, width: int, height: int, scale: int) -> QImage:
        """The chart laid out at one size, with `scale` times as many pixels each way."""
        self.resize(width, height)
        image = QImage(width * scale, height * scale, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            self._paint(painter)
        return image

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (found := self._under(QPointF(event.pos()))) and found[0].tip:
            QToolTip.showText(event.globalPos(), tooltip(found[0].tip(found[1])), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = self._pressed_at = event.position()
        self._held, self._dragged = self._under(event.position()), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, before, self._pointer = self.frame(), self._pointer, event.position()
        across, up = frame.shares(self._pointer)
        self._dragged |= QLineF(self._pointer, self._pressed_at).length() >= _REACH_PX
        if not event.buttons():
            grip = self._under(self._pointer, grips_only=True)
            self.setCursor(Qt.CursorShape.SizeAllCursor if grip else Qt.CursorShape.ArrowCursor)
        elif self._held and (moved := self._held[0].moved):
            spot = frame.x.value(min(max(across, 0), 1)), frame.y.value(min(max(up, 0), 1))
            self._held[0].spots = [spot]
            moved(*spot)
        elif self._zoomable:
            dx, dy = (was - now for was, now in zip(frame.shares(before), (across, up), strict=True))
            self._look_at(frame.x.between(dx, 1 + dx), frame.y.between(dy, 1 + dy))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        stayed = event.position() == self._pressed_at
        if held and held[0].let_go and not stayed:
            held[0].let_go()
        elif self._dragged:
            return
        elif held and held[0].clicked:
            held[0].clicked(held[1])
        elif self.on_click and (frame := self.frame()).plot.contains(event.position()):
            across, up = frame.shares(event.position())
            self.on_click(frame.x.value(across), frame.y.value(up))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.setAccepted(self._zoomable)
        self.zoom(event.angleDelta().y() / 120, self.frame().shares(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows move a zoomable chart, + and − zoom it, and Enter clicks its middle."""
        frame = self.frame()
        if not self._zoomable:
            super().keyPressEvent(event)
        elif step := _ARROWS.get(event.key()):
            self._look_at(frame.x.between(step[0], 1 + step[0]), frame.y.between(step[1], 1 + step[1]))
        elif event.text() in ("+", "=", "-"):
            self.zoom(-2 if event.text() == "-" else 2)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.on_click:
            self.on_click(frame.x.value(0.5), frame.y.value(0.5))
        else:
            super().keyPressEvent(event)

    def zoom(self, notches: float, about: tuple[float, float] = (0.5, 0.5)) -> None:
        """In, or out if negative, keeping still the point at these shares of the axes."""
        frame, kept = self.frame(), _ZOOM_A_NOTCH**-notches
        if self._zoomable and _ZOOM_LIMITS[0] < (frame.x.high - frame.x.low) * kept < _ZOOM_LIMITS[1]:
            shares = zip((frame.x, frame.y), about, strict=True)
            self._look_at(*(axis.between(at * (1 - kept), at + (1 - at) * kept) for axis, at in shares))

    def _look_at(self, x: Axis, y: Axis) -> None:
        self._x, self._y = x, y
        self.update()

    def _under(self, pointer: QPointF, *, grips_only: bool = False) -> tuple[Mark, int] | None:
        frame = self.frame()
        marks = [mark for mark in self._marks if mark.moved or (not grips_only and (mark.tip or mark.clicked))]
        spots = (
            (QLineF(pointer, frame.pixel(*spot)).length(), mark, index)
            for mark in marks
            for index, spot in enumerate(mark.spots)
        )
        nearest = min(spots, key=lambda spot: spot[0], default=None)
        return nearest[1:] if nearest and nearest[0] <= _REACH_PX else None

    def _add(self, mark: Mark) -> Mark:
        self._marks.append(mark)
        return mark

    def _font(self, bold: bool) -> QFont:
        font = QFont(self.text_font)
        font.setBold(bold)
        return font

    def _paint(self, painter: QPainter) -> None:
        frame, lasting = self.frame(), len(self._marks)
        painter.fillRect(self.rect(), QColor(self.colours.surface))
        painter.setFont(self.text_font)
        frame.paint(painter, self.colours)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._furnish:
            self._furnish(frame)
        for mark in sorted(self._marks, key=lambda mark: mark.moved is not None):
            painter.setClipRect(frame.plot)
            mark.paint(painter, frame)
        del self._marks[lasting:]


def _paint_symbol(painter: QPainter, at: QPointF, symbol: Symbol, radius: float) -> None:
    if symbol in _OUTLINES:
        painter.drawPolygon(QPolygonF([at + QPointF(*corner) * radius for corner in _OUTLINES[symbol]]))
    elif symbol in _STROKES:
        for end in (QPointF(*end) * radius for end in _STROKES[symbol]):
            painter.drawLine(at - end, at + end)
    else:
        painter.drawEllipse(at, radius, radius)
