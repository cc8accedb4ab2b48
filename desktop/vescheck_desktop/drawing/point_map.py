"""A map that needs no tiles: points, their names where there is room, a scale bar and a north arrow."""

import math
from collections.abc import Sequence
from statistics import fmean

from PySide6.QtCore import QPointF, QRectF

from vescheck.earth.position import METRES_PER_DEGREE, Position
from vescheck.reports.pictures import MapPoint, PointMap
from vescheck.wording import distance
from vescheck_desktop.drawing.axes import Axis
from vescheck_desktop.drawing.chart import Chart, Symbol
from vescheck_desktop.drawing.frame import Frame

_LEAST_SPAN_M = 200
_MOST_LABELS = 80
_LOOKS: dict[str, tuple[Symbol, str, int, str]] = {
    "station": ("circle", "accent", 10, "● published station"),
    "own": ("square", "accent", 10, "■ in-house station"),
    "marked": ("cross", "bad", 12, "× marked station"),
    "focus": ("triangle", "doubt", 15, ""),
}
"""Each kind's symbol, colour, size and name in the key."""
_Placed = tuple[float, float, MapPoint]


def height_em(_: PointMap) -> float:
    return 30


def draw(chart: Chart, subject: PointMap, *, zoomable: bool = False) -> None:
    """Metres east and north of the middle, which is true to scale over the extent of a survey."""
    middle = Position(*(fmean(values) for values in zip(*(point.position for point in subject.points), strict=True)))
    east_per_degree = METRES_PER_DEGREE * math.cos(math.radians(middle.latitude))
    placed = [
        (
            (point.position.longitude - middle.longitude) * east_per_degree,
            (point.position.latitude - middle.latitude) * METRES_PER_DEGREE,
            point,
        )
        for point in sorted(subject.points, key=lambda point: point.kind != "focus")
    ]
    chart.begin(_axis([x for x, _, _ in placed]), _axis([y for _, y, _ in placed]), to_scale=True, zoomable=zoomable)
    kinds = [kind for kind in _LOOKS if any(point.kind == kind for point in subject.points)]
    for kind in kinds:
        _points(chart, [entry for entry in placed if entry[2].kind == kind], kind)
    chart.key([(_LOOKS[kind][3], getattr(chart.colours, _LOOKS[kind][1])) for kind in kinds if kind != "focus"])

    def furnish(frame: Frame) -> None:
        _labels(chart, frame, placed)
        _scale_and_north(chart, frame, middle)

    chart.furnish(furnish)


def _axis(places: Sequence[float]) -> Axis:
    middle, reach = (min(places) + max(places)) / 2, max(max(places) - min(places), _LEAST_SPAN_M) * 0.64
    return Axis(middle - reach, middle + reach, shown=False)


def _points(chart: Chart, placed: Sequence[_Placed], kind: str) -> None:
    symbol, colour, size, _ = _LOOKS[kind]
    xs, ys, points = zip(*placed, strict=True)
    chart.points(
        xs,
        ys,
        getattr(chart.colours, colour),
        symbol,
        size,
        tip=lambda index: f"{points[index].label}: {points[index].position}",
        clicked=lambda index: chart.on_pick and points[index].station and chart.on_pick(points[index].station),
    )


def _labels(chart: Chart, frame: Frame, placed: Sequence[_Placed]) -> None:
    """Each name goes on the first side of its point where it covers nothing."""
    across, up = frame.x, frame.y
    in_view = [entry for entry in placed if across.low <= entry[0] <= across.high and up.low <= entry[1] <= up.high]
    if len(in_view) > _MOST_LABELS:
        in_view = [entry for entry in in_view[:_MOST_LABELS] if entry[2].kind == "focus"]
    pixels = [frame.pixel(x, y) for x, y, _ in in_view]
    taken = [QRectF(at.x() - 5, at.y() - 5, 10, 10) for at in pixels]
    for at, (_, _, point) in zip(pixels, in_view, strict=True):
        size = chart.text_size(point.label, bold=point.kind == "focus")
        wide, tall = size.width(), size.height()
        for dx, dy in ((9, -tall / 2), (-wide - 9, -tall / 2), (-wide / 2, -tall - 7), (-wide / 2, 7)):
            room = QRectF(at + QPointF(dx, dy), size)
            if frame.plot.contains(room) and not any(map(room.intersects, taken)):
                taken.append(room)
                x, y = frame.shares(room.center())
                chart.text(
                    across.value(x),
                    up.value(y),
                    point.label,
                    chart.colours.text,
                    (0.5, 0.5),
                    bold=point.kind == "focus",
                )
                break


def _scale_and_north(chart: Chart, frame: Frame, middle: Position) -> None:
    pixel, ink = (frame.x.high - frame.x.low) / frame.plot.width(), chart.colours.text
    power = 10 ** math.floor(math.log10(150 * pixel))
    length = max(step * power for step in (1, 2, 5) if step * power <= 150 * pixel)
    x, y = frame.x.low + 16 * pixel, frame.y.low + 14 * pixel
    chart.line([x, x, x + length, x + length], [y + 5 * pixel, y, y, y + 5 * pixel], ink)
    chart.text(x + length / 2, y, distance(length), ink, (0.5, 1))
    x, y = frame.x.high - 24 * pixel, frame.y.high - 34 * pixel
    chart.line([x, x], [y, y - 28 * pixel], ink)
    chart.points([x], [y], ink, "triangle", 14)
    chart.text(x, y + 5 * pixel, "N", ink, (0.5, 1), bold=True)
    chart.text(frame.x.high - 6 * pixel, frame.y.low, f"WGS 84, around {middle}", chart.colours.quiet, (1, 1))
