"""What every map has: a frame to scale with its graticule, a scale bar and a north arrow."""

import math
from collections.abc import Iterable, Mapping, Sequence

from vescheck.earth.plane import Plane, plane_around
from vescheck.earth.position import Position
from vescheck.reports.jobs.plates.maps import Mark, MarkKind
from vescheck.reports.jobs.points import DECISIONS
from vescheck.wording import count, number
from vescheck_desktop.drawing.plates.box import Box, Point, Scale, around, round_step
from vescheck_desktop.drawing.plates.labels import Labels
from vescheck_desktop.drawing.plates.legend import Entry, symbol_entry
from vescheck_desktop.drawing.plates.lettering import BOLD, INK, SMALL, WARNING, WATER
from vescheck_desktop.drawing.plates.sheet import EDGE, Sheet, Symbol

LEFT, UNDER = 16.0, 18.0
"""The room for the graticule's figures."""
DATUM = "Latitude and longitude are on WGS 84."
MARKS: Mapping[MarkKind, tuple[str, Symbol]] = {
    "drill": (DECISIONS["drill"], Symbol("*", 13, "#d7301f")),
    "reserve": (DECISIONS["reserve"], Symbol("^", 7.5, "#fdb84a")),
    "undecided": ("Survey point", Symbol("o", 5, INK, "white")),
    "reject": (DECISIONS["reject"], Symbol("X", 6.5, "white")),
    "borehole": ("Borehole on record", Symbol("D", 5, WATER, WATER)),
    "bad borehole": ("Dry or poor borehole on record", Symbol("D", 5, "white", WARNING)),
    "station": ("Sounding on record", Symbol("s", 4.5, "#bbbbbb")),
}
_LEAST_HEIGHT = 150.0
_CROWD = 60


class MapFrame:
    """It fills the sheet's width, and shows these positions with `margin` points to spare on every side."""

    def __init__(
        self, sheet: Sheet, positions: Sequence[Position], below: float, least_m: float, margin: float = 36
    ) -> None:
        self._sheet = sheet
        self.plane: Plane = plane_around(positions)
        easts, norths = zip(*map(self.plane.metres, positions), strict=True)
        wide_m, tall_m = max(easts) - min(easts), max(norths) - min(norths)
        width, tallest = sheet.width - EDGE - LEFT, max(sheet.height - below - UNDER - 2 * EDGE, _LEAST_HEIGHT)
        self.per_m = min((width - 2 * margin) / max(wide_m, 2 * least_m), (tallest - 2 * margin) / max(tall_m, least_m))
        height = min(tallest, max(tall_m * self.per_m + 2.5 * margin, 0.4 * width))
        self.box = Box(LEFT, EDGE, LEFT + width, EDGE + height)
        self._middle = (max(easts) + min(easts)) / 2, (max(norths) + min(norths)) / 2
        self.labels = Labels(sheet, self.box)
        sheet.clip = self.box

    def at(self, position: Position) -> Point:
        (east, north), (x, y) = self.plane.metres(position), self.box.middle
        return x + (east - self._middle[0]) * self.per_m, y - (north - self._middle[1]) * self.per_m

    def position(self, point: Point) -> Position:
        x, y = self.box.middle
        return self.plane.position(
            self._middle[0] + (point[0] - x) / self.per_m, self._middle[1] - (point[1] - y) / self.per_m
        )

    def slide_within(self, outline: Sequence[Position]) -> None:
        """Move the view east or west, if that keeps it between an outline's sides."""
        xs = [self.at(position)[0] for position in outline]
        beyond = max(min(xs) - self.box.left, 0) - max(self.box.right - max(xs), 0)
        self._middle = self._middle[0] + beyond / self.per_m, self._middle[1]

    def may_show(self, line: Sequence[Position]) -> bool:
        """Whether the box around a line comes into view."""
        latitudes, longitudes = zip(*line, strict=True)
        north_west, south_east = Position(max(latitudes), min(longitudes)), Position(min(latitudes), max(longitudes))
        return self.box.meets(Box(*self.at(north_west), *self.at(south_east)))

    def graticule(self, colour: str = "#cfcfcf") -> None:
        sheet, box = self._sheet, self.box
        south_west, north_east = self.position((box.left, box.bottom)), self.position((box.right, box.top))
        across = Scale(south_west.longitude, north_east.longitude, box.left, box.right)
        up = Scale(south_west.latitude, north_east.latitude, box.bottom, box.top)
        step = round_step(56 / across.points_per_unit)
        decimals = max(0, -math.floor(math.log10(step) + 1e-9))
        sheet.clip = None
        for longitude in across.ticks(56):
            x, text = across(longitude), f"{abs(longitude):.{decimals}f}° {'EW'[longitude < 0]}"
            sheet.line((x, box.top), (x, box.bottom), colour=colour, width=0.35)
            if SMALL.width(text) / 2 < x < sheet.width - SMALL.width(text) / 2:
                sheet.line((x, box.bottom), (x, box.bottom + 2.5))
                sheet.text((x, box.bottom + 3.5), text, SMALL, (0.5, 0))
        for latitude in up.ticks(0.99 * step * up.points_per_unit):
            y, text = up(latitude), f"{abs(latitude):.{decimals}f}° {'NS'[latitude < 0]}"
            sheet.line((box.left, y), (box.right, y), colour=colour, width=0.35)
            if SMALL.width(text) / 2 < y < box.bottom - SMALL.width(text) / 2 + 3:
                sheet.line((box.left - 2.5, y), (box.left, y))
                sheet.upright_text((box.left - 8, y), text, SMALL)
        sheet.clip = box

    def scale_and_north(self) -> None:
        sheet, box = self._sheet, self.box
        length_m = round_step(min(box.width / 8, 55) / self.per_m)
        unit, divisor = ("km", 1000) if length_m >= 1000 else ("m", 1)
        parts = 5 if number(length_m).startswith("5") else 4
        left, length, y = box.left + 12, length_m * self.per_m, box.bottom - 9
        end = f"{number(length_m / divisor)} {unit}"
        backing = Box(left - 6, y - 12, left + length + SMALL.width(end) / 2 + 3, y + 6)
        sheet.box(backing, "#ffffffdd", "none")
        for part in range(parts):
            piece = Box(left + length * part / parts, y, left + length * (part + 1) / parts, y + 3)
            sheet.box(piece, "white" if part % 2 else INK, width=0.5)
        sheet.text((left, y - 1), "0", SMALL, (0.5, 1))
        sheet.text((left + length, y - 1), end, SMALL, (0.5, 1))
        x, tip = box.right - 14, box.top + 15
        sheet.shapes([[(x, tip), (x - 4.5, tip + 18), (x, tip + 14)]], INK, INK, 0.5)
        sheet.shapes([[(x, tip), (x + 4.5, tip + 18), (x, tip + 14)]], "white", INK, 0.5)
        sheet.text((x, tip - 1), "N", BOLD, (0.5, 1), halo=True)
        self.labels.keep_clear(backing)
        self.labels.keep_clear(Box(x - 7, box.top, x + 7, tip + 20))

    def mark(self, marks: Sequence[Mark]) -> None:
        """The most telling kinds lie on top."""
        for kind in reversed(list(MARKS)):
            points, symbol = [self.at(mark.position) for mark in marks if mark.kind == kind], symbol_of(kind, marks)
            self._sheet.symbols(points, symbol, 0.6)
            for point in points:
                self.labels.keep_clear(around(point, symbol.size, symbol.size))
        self._sheet.points |= {mark.point_id: self.at(mark.position) for mark in marks if mark.point_id}

    def close(self) -> float:
        """Draw the frame's edge. Returns the top of whatever goes under it."""
        self._sheet.clip = None
        self._sheet.box(self.box, width=0.8)
        return self.box.bottom + UNDER


def is_crowded(marks: Sequence[Mark]) -> bool:
    return len(marks) > _CROWD


def symbol_of(kind: MarkKind, marks: Sequence[Mark]) -> Symbol:
    symbol = MARKS[kind][1]
    return symbol._replace(size=symbol.size * 0.7) if is_crowded(marks) and kind != "drill" else symbol


def mark_entries(marks: Iterable[Mark]) -> list[Entry]:
    kinds = {mark.kind for mark in marks}
    return [symbol_entry(*look) for kind, look in MARKS.items() if kind in kinds]


def unlabelled_note(how_many: int) -> list[str]:
    return [f"There is no room for {count(how_many, 'label')}."] if how_many else []
