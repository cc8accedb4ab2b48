"""What every map has: symbols, names where there is room, a scale bar and a north arrow."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from vescheck.earth.plane import Plane
from vescheck.earth.position import Position
from vescheck.reports.pictures import MapPoint
from vescheck.wording import distance
from vescheck_desktop.drawing.chart import Chart, Symbol
from vescheck_desktop.drawing.frame import Frame, KeyEntry


def corners_in_view(plane: Plane, frame: Frame) -> tuple[Position, Position]:
    """The south-west and the north-east."""
    return plane.position(frame.x.low, frame.y.low), plane.position(frame.x.high, frame.y.high)


class _Look(NamedTuple):
    symbol: Symbol
    colour: str
    size: int
    in_key: str
    hollow: bool = False


_LOOKS = {
    "station": _Look("circle", "accent", 10, "● published station"),
    "own": _Look("square", "accent", 10, "■ in-house station"),
    "survey": _Look("diamond", "accent", 15, "◆ survey, at its town or LGA"),
    "marked": _Look("cross", "bad", 12, "× marked station"),
    "borehole": _Look("circle", "good", 11, "○ borehole", hollow=True),
    "bad borehole": _Look("square", "bad", 11, "□ dry, or bad water", hollow=True),
    "focus": _Look("triangle", "doubt", 15, ""),
}


def draw_points(chart: Chart, plane: Plane, points: Sequence[MapPoint]) -> list[KeyEntry]:
    """Returns their entries in the key. A click on one is given to the chart's `on_pick`."""
    key = []
    for kind, look in _LOOKS.items():
        if of_kind := [point for point in points if point.kind == kind]:
            colour = getattr(chart.colours, look.colour)
            _draw_kind(chart, plane, of_kind, look, colour)
            key += [(look.in_key, colour)] if look.in_key else []
    return key


def _draw_kind(chart: Chart, plane: Plane, points: Sequence[MapPoint], look: _Look, colour: str) -> None:
    def clicked(index: int) -> None:
        if chart.on_pick and (subject := points[index].subject):
            chart.on_pick(subject)

    xs, ys = zip(*(plane.metres(point.position) for point in points), strict=True)
    chart.points(
        xs,
        ys,
        colour,
        look.symbol,
        look.size,
        hollow=look.hollow,
        tip=lambda index: f"{points[index].label}: {points[index].position}",
        clicked=clicked,
    )


class Labels:
    """Puts each name on the first side of its point where it covers nothing. Make one for each paint."""

    def __init__(self, chart: Chart, frame: Frame, plane: Plane) -> None:
        self._chart, self._frame, self._plane = chart, frame, plane
        self._taken: list[QRectF] = []

    def pixel(self, position: Position) -> QPointF:
        return self._frame.pixel(*self._plane.metres(position))

    def keep_clear(self, positions: Iterable[Position]) -> None:
        self._taken += [QRectF(at.x() - 5, at.y() - 5, 10, 10) for at in map(self.pixel, positions)]

    def keep_room(self, room: QRectF) -> None:
        self._taken.append(room)

    def add(self, position: Position, text: str, colour: str, *, bold: bool = False, centred: bool = False) -> bool:
        """False if there was no room."""
        at, size = self.pixel(position), self._chart.text_size(text, bold=bold)
        wide, tall = size.width(), size.height()
        sides = [(9, -tall / 2), (-wide - 9, -tall / 2), (-wide / 2, -tall - 7), (-wide / 2, 7)]
        corners = [(-wide - 3, 4), (3, 4), (-wide - 3, -tall - 4), (3, -tall - 4)]
        for dx, dy in [(-wide / 2, -tall / 2), *sides[2:]] if centred else [*sides, *corners]:
            room = QRectF(at + QPointF(dx, dy), size)
            if self._frame.plot.contains(room) and not any(map(room.intersects, self._taken)):
                self._taken.append(room.adjusted(-3, 0, 3, 0))
                x, y = self._frame.shares(room.center())
                self._chart.text(self._frame.x.value(x), self._frame.y.value(y), text, colour, (0.5, 0.5), bold=bold)
                return True
        return False


def scale_and_north(chart: Chart, frame: Frame, labels: Labels) -> None:
    pixel, ink, plot = (frame.x.high - frame.x.low) / frame.plot.width(), chart.colours.text, frame.plot
    power = 10 ** math.floor(math.log10(150 * pixel))
    length = max(step * power for step in (1, 2, 5) if step * power <= 150 * pixel)
    x, y = frame.x.low + 16 * pixel, frame.y.low + 14 * pixel
    chart.line([x, x, x + length, x + length], [y + 5 * pixel, y, y, y + 5 * pixel], ink)
    chart.text(x + length / 2, y, distance(length), ink, (0.5, 1))
    labels.keep_room(QRectF(plot.left(), plot.bottom() - 38, length / pixel + 24, 38))
    x, y = frame.x.high - 24 * pixel, frame.y.high - 34 * pixel
    chart.line([x, x], [y, y - 28 * pixel], ink)
    chart.points([x], [y], ink, "triangle", 14)
    chart.text(x, y + 5 * pixel, "N", ink, (0.5, 1), bold=True)
    labels.keep_room(QRectF(plot.right() - 36, plot.top(), 36, 66))
