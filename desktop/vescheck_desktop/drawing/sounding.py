"""Readings, fitted curve and stepped model on log-log axes."""

import math
from collections.abc import Sequence

from vescheck.earth.layers import LayerModel
from vescheck.earth.limits import LAYER_LENGTH_M, LAYER_RESISTIVITY_OHM_M
from vescheck.reports.soundings import Drawn, SoundingPlot
from vescheck_desktop.drawing.axes import Axis, log_axis
from vescheck_desktop.drawing.chart import Chart, Mark, Symbol, faded

_BELOW, _ABOVE = -0.15, 1.15
_OPEN_ENDS = (("↓ or less", _BELOW), ("↑ or more", _ABOVE))
_BEYOND_READINGS = 30
"""The axis follows the model no further than this factor beyond the readings."""


def height_em(plot: SoundingPlot) -> float:
    return 22.5 if plot.compact else 30


def draw(chart: Chart, plot: SoundingPlot) -> list[Mark]:
    """Returns the marks of the fitted model, for a page that lets it be dragged."""
    colours = chart.colours
    across, up = axes(plot)
    chart.begin(across, up)
    key: list[tuple[str, str]] = []
    if plot.band:
        depths = [depth for depth, _ in plot.band]
        edges = [span.low for _, span in plot.band] + [span.high for _, span in reversed(plot.band)]
        chart.polygon([*depths, *reversed(depths)], edges, faded(colours.doubt, 0.1))
        key.append(("■ range of models that fit", colours.doubt))
    for model in plot.family:
        chart.line(*steps(model, across), faded(colours.doubt, 0.16), 1)
    if plot.depth_reached_m:
        chart.box((plot.depth_reached_m, across.high), (up.low, up.high), faded(colours.quiet, 0.1))
        ends_low = plot.fitted and plot.fitted.model.resistivities_ohm_m[-1] < (up.low * up.high) ** 0.5
        level, anchor = (up.high, (1, 0)) if ends_low else (up.low, (1, 1))
        chart.text(across.high, level, "depths not reached", colours.quiet, anchor)
    if plot.overlay:
        draw_model(chart, plot.overlay, across, colours.good, colours.good, dashed=True)
        key.append((f"– other model, RMS {plot.overlay.rms_percent:.1f}%", colours.good))
    marks = []
    if plot.fitted:
        marks = draw_model(chart, plot.fitted, across, colours.accent, colours.doubt, aquifer=plot.aquifer_layer)
        marks += _open_ends(chart, plot, plot.fitted, across, up)
        key = [("— fitted curve", colours.accent), ("— layers", colours.doubt), *key]
    chart.key([*_readings(chart, plot), *key])
    return marks


def axes(plot: SoundingPlot) -> tuple[Axis, Axis]:
    points = [point for position in range(len(plot.sounding.readings)) for point in _point(plot, position, False)]
    points += [point for position in plot.check.used for point in _point(plot, position, plot.joined)]
    spacings, values = [x for x, _ in points] or [1, 100], [y for _, y in points] or [10, 1000]
    models = [drawn.model for drawn in (plot.fitted, plot.overlay) if drawn]
    low, high = min(values) / _BEYOND_READINGS, max(values) * _BEYOND_READINGS
    values += [min(max(value, low), high) for model in models for value in model.resistivities_ohm_m]
    spacings += [max(depth, min(spacings) / 10) for model in models for depth in model.depths_to_base_m]
    title = "AB/2, and depth (m)" if models else "AB/2 (m)"
    return log_axis(spacings, title, 1.5), log_axis(values, "Resistivity (Ω·m)", 2)


def steps(model: LayerModel, across: Axis) -> tuple[list[float], list[float]]:
    depths = [across.low / 100, *model.depths_to_base_m, across.high * 100]
    return [depth for depth in depths for _ in range(2)][1:-1], [r for r in model.resistivities_ohm_m for _ in range(2)]


def draw_model(
    chart: Chart,
    drawn: Drawn,
    across: Axis,
    curve: str,
    layers: str,
    *,
    dashed: bool = False,
    aquifer: int | None = None,
) -> list[Mark]:
    xs, ys = steps(drawn.model, across)
    marks = [chart.line(line.ab2_m, line.apparent_resistivity_ohm_m, curve, 2, dashed=dashed) for line in drawn.lines]
    marks.append(chart.line(xs, ys, layers, 2, dashed=dashed))
    if aquifer:
        left, right = max(xs[2 * aquifer - 2], across.low), min(xs[2 * aquifer - 1], across.high)
        level = drawn.model.resistivities_ohm_m[aquifer - 1]
        marks.append(chart.line([left, right], [level] * 2, layers, 5))
        middle = (left * right) ** 0.5
        marks.append(chart.text(middle, level, "aquifer", layers, (0.5, _clear_side(drawn, middle, level)), bold=True))
    return marks


def _clear_side(drawn: Drawn, ab2_m: float, level: float) -> float:
    """A label goes above its layer, unless the curve passes there."""
    curve = [spot for line in drawn.lines for spot in zip(line.ab2_m, line.apparent_resistivity_ohm_m, strict=True)]
    _, value = min(curve, key=lambda spot: abs(spot[0] - ab2_m), default=(ab2_m, level))
    return _BELOW if level < value < 2 * level else _ABOVE


def _open_ends(chart: Chart, plot: SoundingPlot, drawn: Drawn, across: Axis, up: Axis) -> list[Mark]:
    """Says so beside each layer whose resistivity has no limit on one side."""
    marks, model = [], drawn.model
    edges = [min(max(depth, across.low), across.high) for depth in (*model.depths_to_top_m, across.high)]
    for index, ranges in enumerate(plot.ranges):
        top, base, resistivity = edges[index], edges[index + 1], model.resistivities_ohm_m[index]
        middle, level = (top * base) ** 0.5, resistivity
        if not up.low < level < up.high:
            level = min(max(level, up.low * 2.5), up.high / 2.5)
        for is_open, (words, side) in zip(ranges.is_open("resistivity"), _OPEN_ENDS, strict=True):
            if is_open and top < base:
                is_taken = index + 1 == plot.aquifer_layer and side == _clear_side(drawn, middle, level)
                anchor = 0.5, side + math.copysign(0.8, side) * is_taken
                marks.append(chart.text(middle, level, words, chart.colours.doubt, anchor))
    return marks


def _point(plot: SoundingPlot, position: int, joined: bool) -> list[tuple[float, float]]:
    """Nothing for a reading that a log axis cannot hold."""
    reading = plot.sounding.readings[position]
    value = (plot.check.joined_ohm_m[position] if joined else None) or reading.apparent_resistivity_ohm_m
    limits = ((reading.ab2_m, LAYER_LENGTH_M), (value, LAYER_RESISTIVITY_OHM_M))
    return [(reading.ab2_m, value)] if all(low <= number <= high for number, (low, high) in limits) else []


def _readings(chart: Chart, plot: SoundingPlot) -> list[tuple[str, str]]:
    colours, used, doubtful = chart.colours, set(plot.check.used), plot.check.doubtful
    groups: list[tuple[Sequence[int], bool, str, Symbol, str]] = [
        (sorted(used) if plot.joined else (), False, colours.outline, "plus", "+ before joining"),
        (sorted(used - doubtful), plot.joined, colours.text, "circle", "● readings"),
        (sorted(doubtful), plot.joined, colours.bad, "triangle", "▲ doubtful"),
        (plot.check.discounted, False, colours.bad, "cross", "× spike, discounted"),
        (sorted(plot.check.left_out), False, colours.quiet, "cross", "× left out"),
    ]
    key = []
    for positions, joined, colour, symbol, name in groups:
        if points := [point for position in positions for point in _point(plot, position, joined)]:
            chart.points(
                [x for x, _ in points], [y for _, y in points], colour, symbol, 8 if symbol == "circle" else 11
            )
            key.append((name, colours.quiet if symbol == "plus" else colour))
    return key
