"""Ticks and titles along the sides of a frame."""

from collections.abc import Iterable

from vescheck.wording import number
from vescheck_desktop.drawing.plates.box import Box, Scale
from vescheck_desktop.drawing.plates.lettering import Lettering
from vescheck_desktop.drawing.plates.sheet import EDGE, Sheet

TICKS = Lettering(7)
LEFT_ROOM, BOTTOM_ROOM = 38.0, 26.0
_TICK = 3.0


def named_ticks(scale: Scale, apart: float) -> list[tuple[float, str]]:
    """Each one's place on the sheet, and its value in words."""
    return [(scale(value), number(value or 0.0, 7).replace("-", "−")) for value in scale.ticks(apart)]


def left_axis(sheet: Sheet, frame: Box, ticks: Iterable[tuple[float, str]], title: str) -> None:
    for y, name in ticks:
        sheet.line((frame.left - _TICK, y), (frame.left, y))
        sheet.text((frame.left - _TICK - 1.5, y), name, TICKS, (1, 0.5))
    sheet.upright_text((EDGE + 4, frame.middle[1]), title)


def bottom_axis(sheet: Sheet, frame: Box, ticks: Iterable[tuple[float, str]], title: str) -> None:
    for x, name in ticks:
        sheet.line((x, frame.bottom), (x, frame.bottom + _TICK))
        sheet.text((min(x, sheet.width - TICKS.width(name) / 2 - 1), frame.bottom + _TICK + 1), name, TICKS, (0.5, 0))
    sheet.text((frame.middle[0], frame.bottom + _TICK + TICKS.leading + 2), title, anchor=(0.5, 0))
