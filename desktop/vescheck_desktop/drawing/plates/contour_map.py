"""A measure contoured between a job's points."""

from collections import Counter

import numpy as np

from vescheck.reports.jobs.measures import RESISTIVITY
from vescheck.reports.jobs.plates.contours import ContourMap
from vescheck_desktop.drawing.plates.contouring import BAR_HEIGHT, bands_for, colour_bar, contour, label_contours
from vescheck_desktop.drawing.plates.legend import Legend
from vescheck_desktop.drawing.plates.lettering import QUIET, SMALL, Lettering
from vescheck_desktop.drawing.plates.map_frame import DATUM, LEFT, MapFrame, is_crowded, mark_entries, symbol_of
from vescheck_desktop.drawing.plates.sheet import EDGE, Sheet, region

_LEAST_SPAN_M = 10.0
_CELL = 2.0
"""Points between the nodes of the grid."""


def draw(sheet: Sheet, plate: ContourMap) -> float:
    crowded = is_crowded(plate.marks)
    notes = [DATUM] if crowded else ["Each sounding's value is under its name.", DATUM]
    entries = mark_entries(plate.marks) if any(mark.kind != "undecided" for mark in plate.marks) else []
    legend = Legend(entries, notes, LEFT, sheet.width - EDGE)
    frame = MapFrame(sheet, [mark.position for mark in plate.marks], legend.height + BAR_HEIGHT, _LEAST_SPAN_M, 26)
    frame.graticule()
    spots = [frame.at(mark.position) for mark in plate.marks]
    within = region([spots[corner] for corner in triangle] for triangle in plate.triangles)
    (left, top), (right, bottom) = np.min(within.vertices, axis=0), np.max(within.vertices, axis=0)
    xs, ys = np.arange(left - _CELL, right + 2 * _CELL, _CELL), np.arange(top - _CELL, bottom + 2 * _CELL, _CELL)
    east = np.array([plate.plane.metres(frame.position((x, top)))[0] for x in xs])
    north = np.array([plate.plane.metres(frame.position((left, y)))[1] for y in ys])
    known = plate.known
    bands = bands_for(
        min(known), max(known), by_ratio=plate.is_logarithmic, is_resistivity=plate.measure is RESISTIVITY
    )
    lines = contour(sheet, xs, ys, plate.surface(east, north), bands, within)
    sides = Counter(frozenset((one[side - 1], one[side])) for one in plate.triangles for side in range(3))
    sheet.lines([[spots[end] for end in side] for side, uses in sides.items() if uses == 1], QUIET, 0.5)
    frame.scale_and_north()
    frame.mark(plate.marks)
    for mark, spot, value in zip(plate.marks, spots, plate.values, strict=True):
        if not crowded or mark.kind in ("drill", "reserve"):
            text = f"{mark.label}\n{'no value' if value is None else plate.measure.in_words(value)}"
            style = Lettering(6.5, "Bold") if mark.kind == "drill" else SMALL
            frame.labels.add(spot, text, style, symbol_of(mark.kind, plate.marks).size / 2 + 1.5)
    label_contours(sheet, lines, within, frame.labels)
    return legend.draw(
        sheet, colour_bar(sheet, bands, plate.measure.title, frame.box.left, frame.box.right, frame.close())
    )
