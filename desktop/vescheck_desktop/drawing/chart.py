"""A typed chart over pyqtgraph, which no other module imports. Coordinates are always the data's own."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPolygonF, QWheelEvent
from PySide6.QtWidgets import QGraphicsPolygonItem, QGraphicsRectItem, QLabel, QWidget

from vescheck.wording import number
from vescheck_desktop.quick_start import lazy_qt_for_pyqtgraph
from vescheck_desktop.theme import Colours
from vescheck_desktop.widgets.parts import column, tooltip

with lazy_qt_for_pyqtgraph():
    import pyqtgraph as pg

Symbol = Literal["o", "s", "d", "t1", "x", "+"]
Mark = Any
"""Something drawn, to hand back to `remove`."""
_DASHES = {"solid": Qt.PenStyle.SolidLine, "dashed": Qt.PenStyle.DashLine, "dotted": Qt.PenStyle.DotLine}


class Axis(NamedTuple):
    low: float
    high: float
    title: str = ""
    log: bool = False
    downwards: bool = False
    shown: bool = True
    names: Sequence[tuple[float, str]] | None = None
    """Labels at given places, in place of numbers."""

    def place(self, value: float) -> float:
        return math.log10(value) if self.log else value

    def value(self, place: float) -> float:
        return 10**place if self.log else place


def log_axis(values: Sequence[float], title: str, margin: float = 1.4) -> Axis:
    return Axis(min(values) / margin, max(values) * margin, title, log=True)


def faded(colour: str, opacity: float) -> str:
    """A colour that lets what is behind it show through."""
    return f"{colour}{round(opacity * 255):02x}"


class _View(pg.PlotWidget):  # type: ignore[misc]
    zoomable = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.zoomable:
            super().wheelEvent(event)
        else:
            event.ignore()


class Chart(QWidget):
    def __init__(self, colours: Colours, font: QFont, scale: int = 1) -> None:
        """`scale` is how many of `image`'s pixels make one of the screen's."""
        super().__init__()
        self._scale = scale
        self.colours, self.text_font = colours, font
        self.on_pick: Callable[[object], object] | None = None
        """Called with whatever a drawing says was clicked."""
        self._x = self._y = Axis(0, 1)
        self._on_view: Callable[[], object] | None = None
        self._view = _View(enableMenu=False)
        self._view.setAntialiasing(True)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view.setStyleSheet("border: none")
        self._plot = self._view.getPlotItem()
        self._plot.hideButtons()
        self._plot.setContentsMargins(2, 6, 14, 2)
        self._box = self._plot.getViewBox()
        self._box.sigRangeChanged.connect(self._view_changed)
        self._box.sigResized.connect(self._view_changed)
        self._key = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._key.hide()
        layout = column(self._key, self._view, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def begin(self, x: Axis, y: Axis, *, to_scale: bool = False, zoomable: bool = False) -> None:
        """Clear the chart and set its axes. With `to_scale`, a unit is as long on one as on the other."""
        self._x, self._y, self._on_view = x, y, None
        self._plot.clear()
        self._view.setBackground(self.colours.surface)
        self._view.zoomable = zoomable
        self._box.setMouseEnabled(zoomable, zoomable)
        self._box.setAspectLocked(to_scale)
        self._box.setBorder(pg.mkPen(self.colours.border) if to_scale else None)
        self._box.invertY(y.downwards)
        for side, axis in (("bottom", x), ("left", y)):
            self._set_axis(side, axis)
        ranges = [(axis.place(axis.low), axis.place(axis.high)) for axis in (x, y)]
        self._box.setRange(xRange=ranges[0], yRange=ranges[1], padding=0)
        self._view_changed()

    def line(
        self, xs: Sequence[float], ys: Sequence[float], colour: str, width: float = 2, dash: str = "solid"
    ) -> Mark:
        pen = pg.mkPen(colour, width=width * self._scale, style=_DASHES[dash])
        return self._add(pg.PlotCurveItem(*self._places(xs, ys), pen=pen, antialias=True))

    def points(
        self,
        xs: Sequence[float],
        ys: Sequence[float],
        colour: str,
        symbol: Symbol = "o",
        size: float = 9,
        *,
        hollow: bool = False,
        tip: Callable[[int], str] | None = None,
        clicked: Callable[[int], object] | None = None,
    ) -> Mark:
        """`tip` and `clicked` are given the point's index."""
        marks = pg.ScatterPlotItem(
            *self._places(xs, ys),
            symbol=symbol,
            size=size,
            pen=pg.mkPen(colour, width=1.6) if hollow else pg.mkPen(self.colours.surface, width=0.8),
            brush=pg.mkBrush(self.colours.surface if hollow else colour),
            data=list(range(len(xs))),
            hoverable=tip is not None,
            tip=(lambda data, **_: tooltip(tip(data))) if tip else None,
            antialias=True,
            useCache=len(xs) > 200,
        )
        if clicked:
            marks.sigClicked.connect(lambda _, spots, __: clicked(spots[0].data()))
        return self._add(marks)

    def box(self, xs: tuple[float, float], ys: tuple[float, float], fill: str, outline: str | None = None) -> Mark:
        (left, right), (top, bottom) = self._places(xs, ys)
        shape = QGraphicsRectItem(QRectF(QPointF(left, top), QPointF(right, bottom)).normalized())
        shape.setBrush(pg.mkBrush(fill))
        shape.setPen(pg.mkPen(outline))
        return self._add(shape)

    def text(
        self, x: float, y: float, text: str, colour: str, anchor: tuple[float, float] = (0, 0.5), *, bold: bool = False
    ) -> Mark:
        """`anchor` is the share of the text's width and height that lies left of and above the point."""
        label, font = pg.TextItem(text, color=colour, anchor=anchor), QFont(self.text_font)
        font.setBold(bold)
        label.setFont(font)
        label.setPos(self._x.place(x), self._y.place(y))
        return self._add(label)

    def polygon(self, xs: Sequence[float], ys: Sequence[float], fill: str) -> Mark:
        shape = QGraphicsPolygonItem(QPolygonF(list(map(QPointF, *self._places(xs, ys)))))
        shape.setBrush(pg.mkBrush(fill))
        shape.setPen(pg.mkPen(None))
        return self._add(shape)

    def handle(
        self, x: float, y: float, colour: str, moved: Callable[[float, float], object], let_go: Callable[[], object]
    ) -> Mark:
        """Something to drag. `moved` is given where it now is."""
        look = {"pen": pg.mkPen(colour, width=1.5), "brush": pg.mkBrush(self.colours.surface)}
        grip = pg.TargetItem((self._x.place(x), self._y.place(y)), 9, "s", hoverBrush=pg.mkBrush(colour), **look)
        grip.setCursor(Qt.CursorShape.SizeAllCursor)
        grip.setZValue(10)
        grip.sigPositionChanged.connect(
            lambda item: moved(self._x.value(item.pos().x()), self._y.value(item.pos().y()))
        )
        grip.sigPositionChangeFinished.connect(lambda _: let_go())
        return self._add(grip)

    def key(self, entries: Sequence[tuple[str, str]]) -> None:
        """A legend along the top: each entry is a mark and its words, and the mark's colour."""
        parts = (
            f'<span style="color:{colour}">{escape(text[0])}</span>{escape(text[1:]).replace(" ", "&nbsp;")}'
            for text, colour in entries
        )
        self._key.setFont(self.text_font)
        self._key.setStyleSheet(f"color: {self.colours.text}; background: {self.colours.surface}; padding: 2px 8px")
        self._key.setText(" &nbsp; ".join(parts))
        self._key.setVisible(bool(entries))

    def remove(self, marks: Sequence[Mark]) -> None:
        for mark in marks:
            self._plot.removeItem(mark)

    def follow_view(self, redraw: Callable[[], object]) -> None:
        """For what depends on pixels, such as labels: called now, and whenever the chart is moved or resized."""
        self._on_view = redraw
        redraw()

    def visible(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The x and y limits now in view."""
        (left, right), (low, high) = self._box.viewRange()
        return (self._x.value(left), self._x.value(right)), (self._y.value(low), self._y.value(high))

    def plot_size(self) -> tuple[float, float]:
        """In pixels, without the axes."""
        return max(self._box.width(), 1.0), max(self._box.height(), 1.0)

    def text_size(self, text: str) -> tuple[int, int]:
        metrics = QFontMetrics(self.text_font)
        return metrics.horizontalAdvance(text), metrics.height()

    def image(self, width: int, height: int) -> QImage:
        scale = self._scale
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.resize(width, height)
        self.show()
        self._plot.layout.activate()
        image = QImage(width * scale, height * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(QColor(self.colours.surface))
        with QPainter(image) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
            self._view.scene().prepareForPaint()
            self._view.scene().render(painter, QRectF(self._view.geometry()), QRectF(self._view.rect()))
            if not self._key.isHidden():
                self._key.render(painter, QPoint())
        self.hide()
        image.setDevicePixelRatio(1)
        return image

    def _add(self, item: Mark) -> Mark:
        self._plot.addItem(item, ignoreBounds=True)
        return item

    def _places(self, xs: Sequence[float], ys: Sequence[float]) -> tuple[list[float], list[float]]:
        return [self._x.place(x) for x in xs], [self._y.place(y) for y in ys]

    def _view_changed(self) -> None:
        if self._x.log:
            room = self.plot_size()[0] / (self.text_size(number(self._x.high, 1))[0] + 8)
            self._set_ticks("bottom", self._x, _log_ticks(self._x, room))
        if self._on_view:
            self._on_view()

    def _set_ticks(self, side: str, axis: Axis, ticks: Sequence[tuple[float, str]] | None) -> None:
        self._plot.getAxis(side).setTicks(None if ticks is None else [[(axis.place(at), name) for at, name in ticks]])

    def _set_axis(self, side: str, axis: Axis) -> None:
        self._plot.showAxis(side, axis.shown)
        drawn = self._plot.getAxis(side)
        drawn.enableAutoSIPrefix(False)
        drawn.setStyle(tickFont=self.text_font, tickLength=0, tickTextOffset=6, maxTickLevel=0)
        drawn.setPen(None if axis.names is not None else self.colours.outline)
        drawn.setTextPen(self.colours.text)
        drawn.setTickPen(self.colours.outline)
        drawn.setGrid(70 if axis.shown and axis.names is None else False)
        drawn.setZValue(-1000)
        drawn.setLabel(escape(axis.title) or None, color=self.colours.quiet)
        drawn.label.setFont(self.text_font)
        ticks = axis.names if axis.names is not None else _log_ticks(axis, 12) if axis.log else None
        self._set_ticks(side, axis, ticks)
        if side == "left":
            widest = max((self.text_size(name)[0] for _, name in ticks or ()), default=self.text_size("0000")[0])
            drawn.setWidth(widest + 18 + (self.text_size("")[1] + 6 if axis.title else 0))


def _log_ticks(axis: Axis, room: float) -> list[tuple[float, str]]:
    """1-2-5 ticks, thinned to the `room` that there is for labels. The library's own labels overlap."""
    a_decade = room / math.log10(axis.high / axis.low)
    steps = (1, 2, 5) if a_decade > 3.3 else (1, 3) if a_decade > 2.1 else (1,)
    powers = range(math.floor(math.log10(axis.low)), math.ceil(math.log10(axis.high)) + 1)
    values = (step * 10.0**power for power in powers for step in steps)
    return [(value, number(value)) for value in values if axis.low <= value <= axis.high]
