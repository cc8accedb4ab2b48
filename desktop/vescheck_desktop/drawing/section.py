"""Several soundings' layers side by side, coloured by resistivity and labelled with it."""

import math
from itertools import pairwise

from vescheck.reports.soundings import Section
from vescheck.wording import number
from vescheck_desktop.drawing.axes import Axis
from vescheck_desktop.drawing.chart import Chart

_CLASSES = (
    (10, "#3b528b", "#ffffff"),
    (60, "#2c728e", "#ffffff"),
    (300, "#5ab7a5", "#000000"),
    (1000, "#a4db80", "#000000"),
    (5000, "#f3e765", "#000000"),
    (math.inf, "#f8c291", "#000000"),
)
"""The resistivity below which each fill applies, and the ink that reads on it."""
_THINNEST_LABELLED = 0.045


def height_em(_: Section) -> float:
    return 30


def draw(chart: Chart, section: Section) -> None:
    columns, distances, elevations = section.columns, section.distances_m, section.elevations_m
    places = distances or [float(index) for index in range(len(columns))]
    gap = min((right - left for left, right in pairwise(places)), default=1.0)
    half = max(gap * 0.36, places[-1] / 120)
    # Levels run downwards, so an elevation is drawn as its negative.
    tops = [-elevation for elevation in elevations] if elevations else [0.0] * len(columns)
    high, low = min(tops), max(top + column.depth_reached_m for top, column in zip(tops, columns, strict=True))
    names = None if distances else [(place, "") for place in places]
    title = "Distance along the line (m)" if distances else "Evenly spaced: not every position is known"
    sign, extent = -1 if elevations else 1, low - high
    ends = sorted((sign * (high - 0.2 * extent), sign * (low + 0.02 * extent)))
    up = Axis(ends[0], ends[1], "Elevation (m)" if elevations else "Depth (m)", downwards=not elevations)
    chart.begin(Axis(-1.6 * half, places[-1] + 1.6 * half, title, names=names), up)
    for place, surface, column in zip(places, tops, columns, strict=True):
        chart.text(place, sign * surface, column.name[:24], chart.colours.text, (0.5, 1), bold=True)
        model = column.model
        bases = (*model.depths_to_base_m, math.inf)
        for layer, (value, top, base) in enumerate(
            zip(model.resistivities_ohm_m, model.depths_to_top_m, bases, strict=True), 1
        ):
            if top >= column.depth_reached_m:
                break
            upper, lower = surface + top, surface + min(base, column.depth_reached_m)
            fill, ink = next((fill, ink) for limit, fill, ink in _CLASSES if value < limit)
            chart.box((place - half, place + half), (sign * upper, sign * lower), fill, chart.colours.surface)
            if lower - upper > _THINNEST_LABELLED * extent:
                label = number(value, 3) + (" (aquifer)" if layer == column.aquifer_layer else "")
                chart.text(place, sign * (upper + lower) / 2, label, ink, (0.5, 0.5))
    bounds = [f"under {number(limit)}" for limit, _, _ in _CLASSES[:-1]] + ["higher"]
    swatches = [(f"■ {words}", fill) for words, (_, fill, _) in zip(bounds, _CLASSES, strict=True)]
    chart.key([("Ω·m:", chart.colours.text), *swatches])
