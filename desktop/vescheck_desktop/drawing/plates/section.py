"""A geoelectric section."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from vescheck.earth.lithology import Material
from vescheck.reports.jobs.plates.section import GeoelectricSection, GroundColumn
from vescheck.reports.jobs.plates.strata import Piece, Stratum
from vescheck.wording import OHM_M, measured, number
from vescheck_desktop.drawing.plates.axes import BOTTOM_ROOM, left_axis, named_ticks
from vescheck_desktop.drawing.plates.borehole import WATER_LEVEL, draw_pipe, draw_screen
from vescheck_desktop.drawing.plates.box import Box, Point, Scale, around, spread
from vescheck_desktop.drawing.plates.hatches import HATCHES, hatch_of, hatched
from vescheck_desktop.drawing.plates.legend import Entry, Legend, hatch_entry, line_entry, symbol_entry
from vescheck_desktop.drawing.plates.lettering import INK, QUIET, SMALL, WARNING, WATER, Lettering
from vescheck_desktop.drawing.plates.sheet import DASHED, DOTTED, Sheet, Symbol
from vescheck_desktop.drawing.plates.strip import SOUNDING, frame_strip, offset_note, sides

_SKY, _UNDER = 12.0, 6.0
"""Points left above the highest ground, and below the lowest level."""
_PIPE = 2.8
_HOLES = {False: Symbol("D", 4.5, WATER, WATER), True: Symbol("D", 4.5, "white", WARNING)}
"""By whether it is faulty."""


def draw(sheet: Sheet, section: GeoelectricSection) -> float:
    others = [hole.heading for hole in section.holes]
    entries = list(_entries(section))
    room = Legend(entries, _notes(section, 10.5, is_cut=True), *sides(sheet)).height
    frame, across = frame_strip(sheet, section, room, others)
    highest_m = max(column.ground_m for column in section.columns)
    inner = Scale(highest_m, section.lowest_m, frame.top + _SKY, frame.bottom - _UNDER)
    per_m = inner.points_per_unit
    up = Scale(highest_m + _SKY / per_m, section.lowest_m - _UNDER / per_m, frame.top, frame.bottom)
    drawing = _Drawing(sheet, section, frame, across, up)
    sheet.clip = frame
    drawing.ground()
    drawing.water()
    drawing.soundings()
    drawing.holes()
    drawing.resistivities()
    sheet.clip = None
    sheet.box(frame)
    if section.has_elevations:
        left_axis(sheet, frame, named_ticks(up, 18), "Elevation (m)")
    else:
        depths = Scale(0, -up.high, up(0), frame.bottom)
        left_axis(sheet, frame, named_ticks(depths, 18), "Depth below ground (m)")
    is_cut = any(column.ground_m - column.strata[-1].base_m < up.high for column in section.columns)
    notes = _notes(section, per_m / across.points_per_unit, is_cut=is_cut)
    return Legend(entries, notes, *sides(sheet)).draw(sheet, frame.bottom + BOTTOM_ROOM + 4)


class _Drawing:
    def __init__(self, sheet: Sheet, section: GeoelectricSection, frame: Box, across: Scale, up: Scale) -> None:
        self._sheet, self._section, self._frame, self._across, self._up = sheet, section, frame, across, up

    def ground(self) -> None:
        sheet, pieces = self._sheet, self._section.pieces
        alike: dict[tuple[Material, bool], list[Piece]] = defaultdict(list)
        for piece in pieces:
            alike[piece.stratum.kind].append(piece)
        for group in alike.values():
            hatched(sheet, [[*self._top(one), *self._base(one)[::-1]] for one in group], hatch_of(group[0].stratum))
        sheet.lines(map(self._top, pieces), QUIET, 0.5)
        aquifers = [piece for piece in pieces if piece.stratum.is_aquifer]
        sheet.lines(
            [*map(self._top, aquifers), *(self._base(one) for one in aquifers if one.stratum.has_base)], WATER, 1.2
        )
        sheet.lines([self._zigzag(*change) for change in self._section.changes], QUIET, 0.6)
        sheet.lines([self._outline(is_floor=True)], INK, 0.9, DOTTED)
        sheet.lines([self._outline(is_floor=False)], INK, 1.1)

    def water(self) -> None:
        """Between neighbours that both have a level. One on its own gets a short line."""
        levels, lines = list(map(self._water_at, self._section.columns)), []
        for before, here, after in zip([None, *levels[:-1]], levels, [*levels[1:], None], strict=True):
            if here and after:
                lines.append([here, after])
            elif here and not before:
                lines.append([(here[0] - 18, here[1]), here])
        marks = [((start[0] + end[0]) / 2, (start[1] + end[1]) / 2 - 2.8) for start, end in lines]
        self._sheet.lines(lines, WATER, 0.9, DASHED)
        self._sheet.symbols(marks, WATER_LEVEL)

    def soundings(self) -> None:
        sheet = self._sheet
        for column in self._section.columns:
            x, y = self._at(column.along_m, 0, column)
            levels = [self._up(column.ground_m - stratum.base_m) for stratum in column.strata]
            sheet.line((x, self._frame.top), (x, y), colour=QUIET, width=0.4)
            sheet.lines([[(x, y), (x, levels[-1])], *([(x - 2, level), (x + 2, level)] for level in levels)], INK, 0.7)
            if column.borehole:
                draw_pipe(sheet, column.borehole, x, _PIPE, Scale(0, 1, y, y + self._up.points_per_unit))
            sheet.symbols([(x, y - (6.5 if column.borehole else 3.2))], SOUNDING)

    def holes(self) -> None:
        for hole in self._section.holes:
            (x, y), symbol = self._at(hole.heading.along_m, 0), _HOLES[hole.is_faulty]
            self._sheet.line((x, self._frame.top), (x, y), colour=QUIET, width=0.4)
            if hole.depth_m:
                foot = self._at(hole.heading.along_m, hole.depth_m)
                self._sheet.line((x, y), foot, colour="white", width=3.4)
                self._sheet.lines([[(x, y), foot], [(x - 3, foot[1]), (x + 3, foot[1])]], symbol.edge, 1.8)
            self._sheet.symbols([(x, y - 3.5)], symbol)

    def resistivities(self) -> None:
        """Beside each sounding, on the side with more room. A thin layer's is moved down, on a leader."""
        frame = self._frame
        places = [self._across(column.along_m) for column in self._section.columns]
        holes = [self._across(hole.heading.along_m) for hole in self._section.holes]
        pipes = [x for column, x in zip(self._section.columns, places, strict=True) if column.borehole]
        taken = [Box(x - _PIPE, frame.top, x + _PIPE, frame.bottom) for x in (*pipes, *holes)]
        for column, x in zip(self._section.columns, places, strict=True):
            strata = [one for one in column.strata if self._up(column.ground_m - one.top_m) < frame.bottom]
            ends = [
                [min(self._up(column.ground_m - m), frame.bottom) for m in (one.top_m, one.base_m)] for one in strata
            ]
            wanted = [(top + base) / 2 for top, base in ends]
            middles = spread(wanted, [SMALL.leading + 0.8] * len(strata), ends[0][0] - 9, frame.bottom - 1)
            width = max(_lettering(one).width(measured(one.resistivity_ohm_m)) for one in strata) + 9
            ahead = min([frame.right, *(other - 2 for other in (*places, *holes) if other > x)]) - x
            behind = x - max([frame.left, *(other + 2 for other in (*places, *holes) if other < x)])
            side = 1 if ahead >= min(width, behind) else -1
            for stratum, at, middle in zip(strata, wanted, middles, strict=True):
                taken.append(self._resistivity(stratum, (x, at), middle, side, taken))

    def _resistivity(self, stratum: Stratum, at: Point, y: float, side: int, taken: list[Box]) -> Box:
        text, style = measured(stratum.resistivity_ohm_m), _lettering(stratum)
        width, height = style.width(text) + 2, style.leading
        boxes = [
            around((at[0] + way * (gap + width / 2), y), width, height)
            for gap in range(6, 200, 6)
            for way in (side, -side)
        ]
        box = next((one for one in boxes if self._frame.holds(one) and not any(map(one.meets, taken))), boxes[0])
        near = box.left if box.left > at[0] else box.right
        self._sheet.line(at, (near, y), colour=INK, width=0.35)
        self._sheet.box(box, "white", "none")
        self._sheet.text(box.middle, text, style, (0.5, 0.5))
        return box

    def _at(self, along_m: float, depth_m: float, column: GroundColumn | None = None) -> Point:
        ground_m = column.ground_m if column else self._section.ground_at(along_m)
        return self._across(along_m), self._up(ground_m - depth_m)

    def _top(self, piece: Piece) -> list[Point]:
        return [self._at(edge.along_m, edge.top_m) for edge in (piece.near, piece.far)]

    def _base(self, piece: Piece) -> list[Point]:
        return [self._at(edge.along_m, edge.base_m) for edge in (piece.near, piece.far)]

    def _water_at(self, column: GroundColumn) -> Point | None:
        return None if column.water_level_m is None else self._at(column.along_m, column.water_level_m, column)

    def _zigzag(self, along_m: float, top_m: float, base_m: float) -> list[Point]:
        (x, top), (_, base) = self._at(along_m, top_m), self._at(along_m, base_m)
        levels = np.linspace(top, base, max(round((base - top) / 2.5), 1) + 1)[1:-1]
        return [(x, top), *((x + (-2 if index % 2 else 2), y) for index, y in enumerate(levels)), (x, base)]

    def _outline(self, *, is_floor: bool) -> list[Point]:
        """The ground's surface, or the depth reached."""
        line = [self._at(one.along_m, one.strata[-1].base_m if is_floor else 0, one) for one in self._section.columns]
        return [(self._frame.left, line[0][1]), *line, (self._frame.right, line[-1][1])]


def _lettering(stratum: Stratum) -> Lettering:
    return SMALL._replace(face="Bold") if stratum.is_aquifer else SMALL


def _entries(section: GeoelectricSection) -> Iterator[Entry]:
    yield from _lithologies(section)
    yield symbol_entry("Sounding", SOUNDING)
    if any(column.water_level_m is not None for column in section.columns):
        yield Entry("Water level", _water_sample)
    if any(column.ground_m - column.strata[-1].base_m >= section.lowest_m for column in section.columns):
        yield line_entry("Depth that the soundings reach", INK, 0.9, DOTTED)
    if section.changes:
        yield Entry("Change of ground, position inferred", _change_sample)
    if any(column.borehole for column in section.columns):
        yield Entry(
            f"{'Suggested' if section.borehole_is_suggested else 'Recommended'} borehole and screen", _pipe_sample
        )
    for is_faulty in sorted({hole.is_faulty for hole in section.holes}):
        yield symbol_entry("Dry or poor borehole on record" if is_faulty else "Borehole on record", _HOLES[is_faulty])


def _lithologies(section: GeoelectricSection) -> Iterator[Entry]:
    """From the top down. Those that share a pattern share an entry."""
    alike: dict[tuple[Material, bool], list[Stratum]] = defaultdict(list)
    for column in section.columns:
        for stratum in column.strata:
            alike[stratum.kind].append(stratum)
    for strata in sorted(alike.values(), key=lambda strata: sum(one.top_m for one in strata) / len(strata)):
        names = {str(one.lithology or "not named").casefold(): str(one.lithology or "not named") for one in strata}
        words = "; ".join(names.values())
        if strata[0].is_aquifer:
            yield hatch_entry(
                f"Aquifer: {words}" if any(one.lithology for one in strata) else "Aquifer",
                hatch_of(strata[0]),
                WATER,
                1.2,
            )
        else:
            yield hatch_entry(words[:1].upper() + words[1:], HATCHES[strata[0].material])


def _notes(section: GeoelectricSection, exaggeration: float, *, is_cut: bool) -> list[str]:
    notes = [f"Figures are layer resistivities in {OHM_M}."]
    if section.line:
        notes.append(f"Vertical exaggeration ×{number(exaggeration, 2)}.")
    if not section.has_elevations:
        notes.append("The ground is drawn level, since not every elevation is known.")
    if is_cut:
        notes.append("The soundings reach below the frame.")
    return [*notes, *offset_note(section, [hole.heading for hole in section.holes])]


def _water_sample(sheet: Sheet, box: Box) -> None:
    x, y = box.middle
    sheet.line((box.left, y + 2), (box.right, y + 2), colour=WATER, width=0.9, dashes=DASHED)
    sheet.symbols([(x, y - 0.8)], WATER_LEVEL)


def _change_sample(sheet: Sheet, box: Box) -> None:
    levels = np.linspace(box.top, box.bottom, 5)
    sheet.line(*((box.middle[0] + (-2 if index % 2 else 2), y) for index, y in enumerate(levels)), colour=QUIET)


def _pipe_sample(sheet: Sheet, box: Box) -> None:
    pipe = around(box.middle, 2 * _PIPE, box.height)
    sheet.box(pipe, "white", width=0.8)
    draw_screen(sheet, pipe._replace(top=pipe.middle[1]))
