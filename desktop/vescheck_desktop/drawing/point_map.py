"""A map of one survey's points, with nothing behind them."""

from collections.abc import Sequence

from vescheck.earth.plane import plane_around
from vescheck.reports.pictures import PointMap
from vescheck_desktop.drawing.axes import Axis
from vescheck_desktop.drawing.chart import Chart
from vescheck_desktop.drawing.frame import Frame
from vescheck_desktop.drawing.map_parts import Labels, draw_points, scale_and_north

_LEAST_SPAN_M = 200
_MOST_LABELS = 80


def height_em(_: PointMap) -> float:
    return 30


def draw(chart: Chart, subject: PointMap) -> None:
    positions = [point.position for point in subject.points]
    plane = plane_around(positions)
    xs, ys = zip(*map(plane.metres, positions), strict=True)
    chart.begin(_axis(xs), _axis(ys), to_scale=True)
    chart.key(draw_points(chart, plane, subject.points))
    named = sorted(subject.points, key=lambda point: point.kind != "focus")
    if len(named) > _MOST_LABELS:
        named = [point for point in named[:_MOST_LABELS] if point.kind == "focus"]

    def furnish(frame: Frame) -> None:
        labels = Labels(chart, frame, plane)
        labels.keep_clear(point.position for point in named)
        scale_and_north(chart, frame, labels)
        for point in named:
            labels.add(point.position, point.label, chart.colours.text, bold=point.kind == "focus")
        chart.text(frame.x.high, frame.y.low, f"WGS 84, around {plane.middle}", chart.colours.quiet, (1, 1))

    chart.furnish(furnish)


def _axis(places: Sequence[float]) -> Axis:
    middle, reach = (min(places) + max(places)) / 2, max(max(places) - min(places), _LEAST_SPAN_M) * 0.64
    return Axis(middle - reach, middle + reach, shown=False)
