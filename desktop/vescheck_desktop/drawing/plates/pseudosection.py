"""Apparent resistivity against AB/2 along a traverse."""

import math
from collections.abc import Sequence

import numpy as np

from vescheck.reports.jobs.plates.pseudosection import Curve, Pseudosection
from vescheck.soundings.forward import Floats
from vescheck.wording import OHM_M, number
from vescheck_desktop.drawing.plates.axes import BOTTOM_ROOM, left_axis
from vescheck_desktop.drawing.plates.box import Point, Scale, around
from vescheck_desktop.drawing.plates.contouring import BAR_HEIGHT, bands_for, colour_bar, contour, label_contours
from vescheck_desktop.drawing.plates.labels import Labels
from vescheck_desktop.drawing.plates.legend import Legend
from vescheck_desktop.drawing.plates.lettering import INK
from vescheck_desktop.drawing.plates.sheet import Sheet, Symbol, region
from vescheck_desktop.drawing.plates.strip import SOUNDING, frame_strip, offset_note, sides

_READING = Symbol("o", 1.8, INK, "white")
_SKY, _UNDER = 10.0, 5.0
_ROWS, _COLUMNS = 120, 240


def draw(sheet: Sheet, plate: Pseudosection) -> float:
    legend = Legend([], ["Dots are readings.", *offset_note(plate)], *sides(sheet))
    frame, across = frame_strip(sheet, plate, BAR_HEIGHT + legend.height)
    spacings, values = zip(*(reading for curve in plate.curves for reading in curve), strict=True)
    shortest, longest = min(spacings), max(*spacings, 2 * min(spacings))
    down = Scale(math.log(shortest), math.log(longest), frame.top + _SKY, frame.bottom - _UNDER)
    bands = bands_for(min(values), max(values), by_ratio=True, is_resistivity=True)
    places = [across(heading.along_m) for heading in plate.headings]
    readings = [
        [(x, down(math.log(ab2_m))) for ab2_m, _ in curve] for x, curve in zip(places, plate.curves, strict=True)
    ]
    labels = Labels(sheet, frame)
    for column in readings:
        labels.keep_clear(around((column[0][0], frame.middle[1]), 1, frame.height))
    sheet.clip = frame
    outline = _outline(readings, plate.margin_m * across.points_per_unit / 2)
    xs, ys = np.linspace(outline[0][0], max(outline)[0], _COLUMNS), np.linspace(down.start, down.end, _ROWS)
    within = region([outline])
    label_contours(sheet, contour(sheet, xs, ys, _grid(readings, plate.curves, xs, ys), bands, within), within, labels)
    sheet.symbols([point for column in readings for point in column], _READING, 0.3)
    sheet.symbols([(x, frame.top + 4.5) for x in places], SOUNDING)
    sheet.clip = None
    sheet.box(frame)
    left_axis(sheet, frame, _ticks(down), "AB/2 (m)")
    title = f"Apparent resistivity ({OHM_M})"
    return legend.draw(sheet, colour_bar(sheet, bands, title, frame.left, frame.right, frame.bottom + BOTTOM_ROOM + 4))


def _outline(columns: Sequence[Sequence[Point]], margin: float) -> list[Point]:
    """From each sounding's first reading to its last."""
    edges = []
    for end in (0, -1):
        line = [column[end] for column in columns]
        edges.append([(line[0][0] - margin, line[0][1]), *line, (line[-1][0] + margin, line[-1][1])])
    return [*edges[0], *edges[1][::-1]]


def _grid(columns: Sequence[Sequence[Point]], curves: Sequence[Curve], xs: Floats, ys: Floats) -> Floats:
    """Linear in the logarithm, down each sounding and then between them."""
    logs = [
        np.interp(ys, [y for _, y in column], np.log([value for _, value in curve]))
        for column, curve in zip(columns, curves, strict=True)
    ]
    places = [column[0][0] for column in columns]
    return np.exp([np.interp(xs, places, row) for row in np.transpose(logs)])


def _ticks(down: Scale) -> list[tuple[float, str]]:
    factors = (1, 2, 5) if down.points_per_unit > 16 else (1,)
    spacings = [factor * 10.0**power for power in range(-3, 6) for factor in factors]
    return [
        (down(math.log(one)), number(one)) for one in spacings if down.low - 1e-9 <= math.log(one) <= down.high + 1e-9
    ]
