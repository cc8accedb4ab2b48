"""The frame that a section and a pseudosection share, so that one can be read under the other."""

from collections.abc import Sequence

from vescheck.reports.jobs.plates.along import PointHeading, Strip
from vescheck_desktop.drawing.plates.axes import BOTTOM_ROOM, LEFT_ROOM, bottom_axis, named_ticks
from vescheck_desktop.drawing.plates.box import Box, Scale, spread
from vescheck_desktop.drawing.plates.lettering import BOLD, NOTE, QUIET, Lettering
from vescheck_desktop.drawing.plates.sheet import EDGE, Sheet, Symbol

SOUNDING = Symbol("v", 5, "#111111")
_NAMES, _OTHERS, _ENDS = Lettering(7, "Bold"), Lettering(6.5, "Italic"), BOLD._replace(size=9)
_LEADER, _LEAST_HEIGHT, _RIGHT_ROOM = 8.0, 120.0, 6.0


def sides(sheet: Sheet) -> tuple[float, float]:
    return LEFT_ROOM, sheet.width - _RIGHT_ROOM


def frame_strip(sheet: Sheet, strip: Strip, below: float, others: Sequence[PointHeading] = ()) -> tuple[Box, Scale]:
    """Write the headings and the distances, leaving `below` for a legend. Returns the frame, and its scale across."""
    left, right = sides(sheet)
    across = Scale(*strip.limits_m, left, right)
    top = EDGE + (_ENDS.leading if strip.line else 0)
    if strip.line:
        sheet.text((left, EDGE), strip.line.compass(180), _ENDS, (0, 0))
        sheet.text((right, EDGE), strip.line.compass(), _ENDS, (1, 0))
    top = _headings(
        sheet, [*((one, _NAMES) for one in strip.headings), *((one, _OTHERS) for one in others)], across, top
    )
    frame = Box(left, top, right, max(sheet.height - below - BOTTOM_ROOM - EDGE - 4, top + _LEAST_HEIGHT))
    if strip.line:
        ticks = [tick for tick in named_ticks(across, 40) if not tick[1].startswith("−")]
        bottom_axis(sheet, frame, ticks, "Distance along the traverse (m)")
    else:
        bottom_axis(sheet, frame, [], "Soundings evenly spaced: not to scale")
    return frame, across


def offset_note(strip: Strip, others: Sequence[PointHeading] = ()) -> list[str]:
    is_needed = any(heading.offset for heading in (*strip.headings, *others))
    return ["Under a name is how far it lies off the line."] if is_needed else []


def _headings(sheet: Sheet, headings: Sequence[tuple[PointHeading, Lettering]], across: Scale, top: float) -> float:
    """Each is moved aside only as far as its neighbours need. Returns their bottom."""
    start, end = across.start - 12, sheet.width - EDGE
    room = min((end - start) / len(headings) - 4, 110)
    names = [style.wrapped(heading.name, room) for heading, style in headings]
    offsets = [NOTE.wrapped(heading.offset, room) for heading, _ in headings]
    styles = [style for _, style in headings]
    blocks = list(zip(names, offsets, styles, strict=True))
    widths = [max(style.width(name), NOTE.width(offset)) + 4 for name, offset, style in blocks]
    offset_height = max(NOTE.height(offset) if offset else 0 for offset in offsets)
    base = top + max(style.height(name) for name, _, style in blocks)
    wanted = [across(heading.along_m) for heading, _ in headings]
    bottom = base + offset_height + _LEADER
    for (name, offset, style), x, at in zip(blocks, spread(wanted, widths, start, end), wanted, strict=True):
        sheet.text((x, base), name, style, (0.5, 1))
        under = sheet.text((x, base), offset, NOTE, (0.5, 0)).bottom if offset else base
        sheet.line((x, under + 1), (x, bottom - _LEADER + 1), (at, bottom), colour=QUIET, width=0.4)
    return bottom
