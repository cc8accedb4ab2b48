"""A job's points and traverses, with what is on record near them."""

import math

from vescheck.reports.jobs.plates.maps import Mark, SiteMap, Track
from vescheck_desktop.drawing.plates.box import Point
from vescheck_desktop.drawing.plates.legend import Legend, line_entry
from vescheck_desktop.drawing.plates.lettering import BOLD, PLAIN, QUIET, WATER, Lettering
from vescheck_desktop.drawing.plates.map_frame import (
    DATUM,
    LEFT,
    MapFrame,
    is_crowded,
    mark_entries,
    symbol_of,
    unlabelled_note,
)
from vescheck_desktop.drawing.plates.sheet import DOTTED, EDGE, Sheet

_LEAST_SPAN_M = 60.0
_TRACK, _OVERSHOOT = "#7a2f8f", 11.0
_NAMES, _ON_RECORD = Lettering(7, "Italic", _TRACK), Lettering(6.5, "Italic", QUIET)


def draw(sheet: Sheet, plate: SiteMap) -> float:
    entries = mark_entries(plate.marks) + [line_entry("Line of section", _TRACK, 1.2)] * bool(plate.tracks)
    below = Legend(entries, [DATUM], LEFT, sheet.width - EDGE).height
    frame = MapFrame(
        sheet, [mark.position for mark in plate.marks], below, _LEAST_SPAN_M, 28 if is_crowded(plate.marks) else 42
    )
    frame.graticule()
    frame.scale_and_north()
    ends = [_draw_track(sheet, frame, track) for track in plate.tracks]
    frame.mark(plate.marks)
    is_crowd, missed = is_crowded(plate.marks), 0
    prefix = _shared_word(plate) if is_crowd else ""
    for mark in plate.marks:
        gap = symbol_of(mark.kind, plate.marks).size / 2 + (0.5 if is_crowd else 1.5)
        is_one_of_many = is_crowd and mark.point_id is not None and mark.kind != "drill"
        label = mark.label.removeprefix(prefix) if is_one_of_many else mark.label
        missed += not frame.labels.add(
            frame.at(mark.position), label, _lettering(mark, plate), gap, may_lead=not is_one_of_many
        )
    for track, (start, end) in zip(plate.tracks, ends, strict=True):
        for spot in (start, end, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)):
            if frame.labels.add(spot, track.name, _NAMES, 3):
                break
    notes = [DATUM, *([f"“{prefix.strip()}” is left off the names."] if prefix else []), *unlabelled_note(missed)]
    return Legend(entries, notes, LEFT, sheet.width - EDGE).draw(sheet, frame.close())


def _shared_word(plate: SiteMap) -> str:
    """`VES `, if every point's name begins so."""
    words = {"".join(mark.label.partition(" ")[:2]) for mark in plate.marks if mark.point_id}
    return word if len(words) == 1 and (word := words.pop()).endswith(" ") else ""


def _lettering(mark: Mark, plate: SiteMap) -> Lettering:
    if mark.point_id is None:
        return _ON_RECORD._replace(colour=WATER) if mark.kind == "borehole" else _ON_RECORD
    if mark.kind == "drill":
        return BOLD
    return Lettering(5.5) if is_crowded(plate.marks) else PLAIN


def _draw_track(sheet: Sheet, frame: MapFrame, track: Track) -> tuple[Point, Point]:
    """A little past its end points, with a bar across each end. Returns those ends."""
    first, last = frame.at(track.start), frame.at(track.end)
    length = math.dist(first, last) or 1
    east, south = (last[0] - first[0]) / length, (last[1] - first[1]) / length
    start = first[0] - east * _OVERSHOOT, first[1] - south * _OVERSHOOT
    end = last[0] + east * _OVERSHOOT, last[1] + south * _OVERSHOOT
    bars = [[(x + 3 * south, y - 3 * east), (x - 3 * south, y + 3 * east)] for x, y in (start, end)]
    sheet.lines([[start, end], *bars], _TRACK, 1.2)
    sheet.lines([[frame.at(point), frame.at(foot)] for point, foot in track.feet], _TRACK, 0.6, DOTTED)
    if length < 10 * frame.box.width:
        frame.labels.avoid([start, end])
    return start, end
