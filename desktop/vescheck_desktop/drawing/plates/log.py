"""A lithology column beside a borehole, both to one scale of depth."""

from collections.abc import Iterator
from typing import NamedTuple

from vescheck.earth.lithology import Lithology
from vescheck.reference.drilling import Drilling
from vescheck.reports.jobs.plates.log import BoreholeLog
from vescheck.reports.jobs.plates.strata import Stratum
from vescheck.wording import OHM_M, measured, number
from vescheck_desktop.drawing.plates.axes import LEFT_ROOM, left_axis, named_ticks
from vescheck_desktop.drawing.plates.borehole import ANNULUS, WATER_LEVEL, draw_annulus, draw_pipe
from vescheck_desktop.drawing.plates.box import Box, Scale, spread
from vescheck_desktop.drawing.plates.hatches import hatch_of, hatched
from vescheck_desktop.drawing.plates.legend import Legend
from vescheck_desktop.drawing.plates.lettering import BOLD, NOTE, PLAIN, QUIET, WARNING, WATER, Lettering
from vescheck_desktop.drawing.plates.sheet import DASHED, DOTTED, EDGE, Sheet

_COLUMN, _HOLE, _PIPE, _LEADER = 48.0, 19.0, 8.0, 16.0
"""The width of the lithology column, and half that of the hole and of the pipe."""
_LEAST_HEIGHT = 120.0
_DETAIL = NOTE._replace(size=7)


class _Label(NamedTuple):
    depth_m: float
    text: str
    style: Lettering = PLAIN
    detail: str = ""
    inset: float = 0
    """How far inside the column's edge its leader starts."""

    @property
    def height(self) -> float:
        return self.style.height(self.text) + (_DETAIL.height(self.detail) if self.detail else 0) + 2


def draw(sheet: Sheet, log: BoreholeLog) -> float:
    has_hole = bool(log.parts or log.total_depth_m)
    right, top = sheet.width - EDGE, EDGE + BOLD.leading + 8
    split = LEFT_ROOM + ((right - LEFT_ROOM) * 0.52 if has_hole or log.drilled else right - LEFT_ROOM) * bool(
        log.strata
    )
    column_right, hole_x = LEFT_ROOM + _COLUMN, split + 20 + _HOLE
    layers = [_fitted(label, split - column_right - _LEADER - 2) for label in _layer_labels(log)]
    parts = [
        _fitted(label, right - hole_x - _HOLE - _LEADER - 2)
        for label in (_drilled_labels(log.drilled) if log.drilled else _part_labels(log))
    ]
    legend = Legend([], _notes(log), LEFT_ROOM, right)
    faults = BOLD.wrapped(" ".join(log.faults), right - LEFT_ROOM)
    below = legend.height + (BOLD.height(faults) if faults else 0) + 8
    least = max(_LEAST_HEIGHT, *(sum(label.height for label in labels) for labels in (layers, parts)))
    frame = Box(LEFT_ROOM, top, right, top + max(sheet.height - top - below - EDGE, least))
    down = Scale(0, log.depth_shown_m, frame.top, frame.bottom)

    sheet.line((frame.left, frame.bottom), (frame.left, frame.top))
    left_axis(sheet, frame, named_ticks(down, 18), "Depth below ground (m)")
    if log.strata:
        sheet.text((frame.left, EDGE), "Interpreted layers", BOLD, (0, 0))
        _column(sheet, log, Box(frame.left, frame.top, column_right, frame.bottom), down)
        _write(sheet, layers, column_right, frame, down)
    if has_hole:
        title = "Borehole (suggested depths)" if log.depths_are_suggested else "Borehole"
        sheet.text((hole_x - _HOLE, EDGE), title, BOLD, (0, 0))
        _hole(sheet, log, hole_x, down)
        _write(sheet, parts, hole_x + _HOLE, frame, down)
    if log.drilled:
        sheet.text((hole_x - _HOLE, EDGE), "As drilled", BOLD, (0, 0))
        _drilled(sheet, log.drilled, Box(hole_x - _HOLE, frame.top, hole_x + _HOLE, frame.bottom), down)
        _write(sheet, parts, hole_x + _HOLE, frame, down)
    bottom = frame.bottom + 8
    if faults:
        bottom = sheet.text((frame.left, bottom), faults, BOLD._replace(colour=WARNING), (0, 0)).bottom
    return legend.draw(sheet, bottom)


def _column(sheet: Sheet, log: BoreholeLog, column: Box, down: Scale) -> None:
    for stratum in log.strata:
        box = column._replace(top=down(stratum.top_m), bottom=min(down(stratum.base_m), column.bottom))
        hatched(sheet, [box.corners], hatch_of(stratum))
        sheet.line(*(box.corners[corner] for corner in (3, 0, 1, 2)))
    for stratum in log.strata:
        if stratum.is_aquifer:
            ends = (stratum.top_m, stratum.base_m) if stratum.has_base else (stratum.top_m,)
            sheet.lines([[(column.left, down(end)), (column.right, down(end))] for end in ends], WATER, 1.3)
    if (reached_m := log.depth_reached_m) and reached_m <= log.depth_shown_m:
        sheet.line((column.left, down(reached_m)), (column.right, down(reached_m)), width=0.9, dashes=DOTTED)
    if log.water_level_m is not None:
        _water(sheet, column.left, column.right, down(log.water_level_m))


def _hole(sheet: Sheet, log: BoreholeLog, x: float, down: Scale) -> None:
    draw_annulus(sheet, log, x, _HOLE, down)
    draw_pipe(sheet, log, x, _PIPE, down)
    sheet.line((x - _HOLE - 10, down(0)), (x - _PIPE, down(0)), width=1.1)
    sheet.line((x + _PIPE, down(0)), (x + _HOLE + 10, down(0)), width=1.1)
    if log.water_level_m is not None and log.water_level_m < log.hole_base_m:
        _water(sheet, x - _PIPE, x + _PIPE, down(log.water_level_m))
    for part in log.parts:
        if part.kind == "target":
            left, top, bottom = x - _HOLE - 6, down(part.top_m), down(part.base_m)
            sheet.line((left + 3, top), (left, top), (left, bottom), (left + 3, bottom), colour=WATER, width=1)
            sheet.upright_text((left - 6, (top + bottom) / 2), "Target", _DETAIL._replace(colour=WATER))


def _drilled(sheet: Sheet, hole: Drilling, column: Box, down: Scale) -> None:
    for layer in hole.log:
        box = column._replace(top=down(layer.top_m), bottom=down(layer.base_m))
        hatched(sheet, [box.corners], hatch_of(Stratum(layer.top_m, layer.base_m, 0, Lithology(layer.lithology))))
        sheet.line(*box.corners, box.corners[0])
    if hole.depth_m:
        box = column._replace(bottom=down(hole.depth_m))
        sheet.line(*box.corners, box.corners[0])
    sheet.lines([[(column.left - 5, down(at_m)), (column.right, down(at_m))] for at_m in hole.strikes_m], WATER, 1.6)
    if hole.static_level_m is not None:
        _water(sheet, column.left, column.right, down(hole.static_level_m))


def _water(sheet: Sheet, left: float, right: float, y: float) -> None:
    sheet.line((left, y), (right, y), colour=WATER, width=0.9, dashes=DASHED)
    sheet.symbols([((left + right) / 2, y - 2.8)], WATER_LEVEL)


def _layer_labels(log: BoreholeLog) -> Iterator[_Label]:
    for place, stratum in enumerate(log.strata, 1):
        name = _sentence_case(stratum.lithology.name) if stratum.lithology else f"Layer {place}"
        middle_m = (stratum.top_m + min(stratum.base_m, log.depth_shown_m)) / 2
        detail = f"{measured(stratum.resistivity_ohm_m)} {OHM_M}, {_depths(stratum)}"
        yield _Label(middle_m, name + " (aquifer)" * stratum.is_aquifer, BOLD if stratum.is_aquifer else PLAIN, detail)
    if log.water_level_m is not None:
        yield _Label(log.water_level_m, f"Water level, {measured(log.water_level_m)} m", PLAIN._replace(colour=WATER))
    if (reached_m := log.depth_reached_m) and reached_m <= log.depth_shown_m:
        yield _Label(reached_m, f"The sounding reaches {measured(reached_m)} m", _DETAIL._replace(face="Italic"))


def _part_labels(log: BoreholeLog) -> Iterator[_Label]:
    screen_m = min((part.top_m for part in log.parts if part.kind == "screen"), default=None)
    for part in log.parts:
        middle_m = (part.top_m + part.base_m) / 2
        if part.kind == "gravel" and screen_m is not None:
            middle_m = (part.top_m + screen_m) / 2
        elif part.kind == "casing":
            middle_m = part.base_m
        if part.kind != "target":
            inset = (_HOLE - _PIPE) / 2 if part.kind in ANNULUS else _HOLE - _PIPE
            yield _Label(middle_m, part.label, BOLD if part.kind == "screen" else PLAIN, inset=inset)
    if log.total_depth_m:
        yield _Label(log.total_depth_m, f"Total depth, {number(log.total_depth_m)} m", BOLD, inset=_HOLE - _PIPE)


def _drilled_labels(hole: Drilling) -> Iterator[_Label]:
    water = PLAIN._replace(colour=WATER)
    for layer in hole.log:
        depths = f"{number(layer.top_m)} to {number(layer.base_m)} m"
        yield _Label((layer.top_m + layer.base_m) / 2, _sentence_case(layer.lithology), PLAIN, depths)
    yield from (_Label(depth_m, f"Water struck, {number(depth_m)} m", water) for depth_m in hole.strikes_m)
    if hole.static_level_m is not None:
        yield _Label(hole.static_level_m, f"Static level, {number(hole.static_level_m)} m", water)
    if hole.depth_m:
        yield _Label(hole.depth_m, f"Drilled to {number(hole.depth_m)} m", BOLD)


def _notes(log: BoreholeLog) -> list[str]:
    notes = [f"{part.label}." for part in log.parts if part.kind == "target"]
    if (reached_m := log.depth_reached_m) and reached_m > log.depth_shown_m:
        notes.append(f"The last layer goes on to the {measured(reached_m)} m that the sounding reaches.")
    if any(part.kind == "gravel" for part in log.parts):
        notes.append("The gravel pack and backfill are drawn as is customary.")
    return [*notes, "Widths are not to scale."] if log.hole_base_m else notes


def _depths(stratum: Stratum) -> str:
    top = measured(stratum.top_m)
    return f"{top} to {measured(stratum.base_m)} m" if stratum.has_base else f"below {top} m"


def _sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def _fitted(label: _Label, width: float) -> _Label:
    return label._replace(text=label.style.wrapped(label.text, width), detail=_DETAIL.wrapped(label.detail, width))


def _write(sheet: Sheet, labels: list[_Label], edge: float, frame: Box, down: Scale) -> None:
    """Down the right of a column, each on a leader from its depth."""
    wanted, left = [down(label.depth_m) for label in labels], edge + _LEADER
    middles = spread(wanted, [label.height for label in labels], frame.top - 4, frame.bottom + 4)
    for label, at, middle in zip(labels, wanted, middles, strict=True):
        sheet.line(
            (edge - label.inset, at), (edge + 3, at), (left - 5, middle), (left - 2, middle), colour=QUIET, width=0.4
        )
        under = sheet.text((left, middle - label.height / 2 + 1), label.text, label.style, (0, 0)).bottom
        if label.detail:
            sheet.text((left, under), label.detail, _DETAIL, (0, 0))
