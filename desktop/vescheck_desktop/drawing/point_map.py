"""A map that needs no tiles: points, their names where there is room, a scale bar and a north arrow."""

import math
from collections.abc import Sequence
from statistics import fmean

from PySide6.QtCore import QRectF

from vescheck.reference.geography import METRES_PER_DEGREE, Position
from vescheck.reports.pictures import MapPoint, PointMap
from vescheck.wording import distance
from vescheck_desktop.drawing.chart import Axis, Chart, Mark, Symbol

_LEAST_SPAN_M = 200
_MOST_LABELS = 80
_LOOKS: dict[str, tuple[Symbol, str, int, str]] = {
    "station": ("o", "accent", 10, "published station"),
    "own": ("s", "accent", 10, "in-house station"),
    "marked": ("x", "bad", 12, "marked station"),
    "focus": ("t1", "doubt", 15, ""),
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
    furniture: list[Mark] = []

    def redraw() -> None:
        chart.remove(furniture)
        furniture[:] = _labels(chart, placed) + _furniture(chart, kinds, middle)

    chart.follow_view(redraw)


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


def _labels(chart: Chart, placed: Sequence[_Placed]) -> list[Mark]:
    """Each name goes on the first side of its point where it covers nothing."""
    (left, right), (low, high) = chart.visible()
    width, height = chart.plot_size()
    in_view = [entry for entry in placed if left <= entry[0] <= right and low <= entry[1] <= high]
    if len(in_view) > _MOST_LABELS:
        in_view = [entry for entry in in_view[:_MOST_LABELS] if entry[2].kind == "focus"]
    metres = (right - left) / width
    pixels = [((x - left) / metres, (high - y) / metres) for x, y, _ in in_view]
    taken, marks = [QRectF(x - 5, y - 5, 10, 10) for x, y in pixels], []
    for (x, y), (_, _, point) in zip(pixels, in_view, strict=True):
        wide, tall = chart.text_size(point.label)
        wide = round(wide * 1.08) if point.kind == "focus" else wide
        for dx, dy in ((9, -tall / 2), (-wide - 9, -tall / 2), (-wide / 2, -tall - 7), (-wide / 2, 7)):
            room = QRectF(x + dx, y + dy, wide, tall)
            if QRectF(0, 0, width, height).contains(room) and not any(map(room.intersects, taken)):
                taken.append(room)
                at = left + room.center().x() * metres, high - room.center().y() * metres
                marks.append(chart.text(*at, point.label, chart.colours.text, (0.5, 0.5), bold=point.kind == "focus"))
                break
    return marks


def _furniture(chart: Chart, kinds: Sequence[str], middle: Position) -> list[Mark]:
    (left, right), (low, high) = chart.visible()
    pixel, ink, quiet = (right - left) / chart.plot_size()[0], chart.colours.text, chart.colours.quiet
    power = 10 ** math.floor(math.log10(150 * pixel))
    length = max(step * power for step in (1, 2, 5) if step * power <= 150 * pixel)
    x, y = left + 16 * pixel, low + 14 * pixel
    north_x, north_y = right - 24 * pixel, high - 34 * pixel
    marks = [
        chart.line([x, x, x + length, x + length], [y + 5 * pixel, y, y, y + 5 * pixel], ink),
        chart.text(x + length / 2, y, distance(length), ink, (0.5, 1)),
        chart.line([north_x] * 2, [north_y, north_y - 28 * pixel], ink),
        chart.points([north_x], [north_y], ink, "t1", 14),
        chart.text(north_x, north_y + 5 * pixel, "N", ink, (0.5, 1), bold=True),
        chart.text(right - 6 * pixel, low + 2 * pixel, f"WGS 84, around {middle}", quiet, (1, 1)),
    ]
    for line, (symbol, colour, size, name) in enumerate(_LOOKS[kind] for kind in kinds if kind != "focus"):
        key_y = high - (16 + 20 * line) * pixel
        marks.append(chart.points([x], [key_y], getattr(chart.colours, colour), symbol, size))
        marks.append(chart.text(x + 6 * pixel, key_y, name, quiet))
    return marks
