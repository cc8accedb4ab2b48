"""How the parts of a borehole look."""

from collections.abc import Mapping

import numpy as np

from vescheck.reports.jobs.plates.log import BoreholeLog, Part, PartKind
from vescheck_desktop.drawing.plates.box import Box, Scale
from vescheck_desktop.drawing.plates.hatches import Hatch, Stamp, hatched
from vescheck_desktop.drawing.plates.lettering import INK, WATER
from vescheck_desktop.drawing.plates.sheet import Sheet, Symbol

WATER_LEVEL = Symbol("v", 5, "white", WATER)
ANNULUS: Mapping[PartKind, Hatch] = {
    "seal": Hatch("#8d8d8d", [Stamp([[(-2, -2), (2, 2)], [(-2, 2), (2, -2)]])], (4, 4)),
    "backfill": Hatch("#ece7dc", [Stamp([[(-1.2, -1.2), (1.2, 1.2)]])], (6, 4)),
    "gravel": Hatch("#fbf3d5", [Stamp(diameter=1.8)], (4.2, 2.8)),
}


def draw_screen(sheet: Sheet, box: Box) -> None:
    sheet.box(box, "white", width=0.7)
    slots = np.arange(box.top + 0.9, box.bottom, 1.8)
    sheet.lines([[(box.left, y), (box.right, y)] for y in slots], INK, 0.7)


def draw_pipe(sheet: Sheet, log: BoreholeLog, x: float, half: float, down: Scale) -> None:
    """The casing, the screen and any open hole, `half` points either side of `x`."""
    wall = min(1.6, half / 3.2)
    for part in log.parts:
        box = part_box(part, x, half, down)
        if part.kind == "casing":
            sheet.box(box, "white", "none")
            sheet.lines([[(side, box.top - 3), (side, box.bottom)] for side in (box.left, box.right)], INK, wall)
            if not any(other.kind == "open hole" for other in log.parts):
                sheet.line((box.left, box.bottom), (box.right, box.bottom), width=wall)
        elif part.kind == "screen":
            draw_screen(sheet, box)
        elif part.kind == "open hole":
            sheet.box(box, "white", "none")
            sheet.line(*(box.corners[corner] for corner in (0, 3, 2, 1)), width=0.8, dashes=(2, 1.2))


def draw_annulus(sheet: Sheet, log: BoreholeLog, x: float, half: float, down: Scale) -> None:
    """What fills the hole around the pipe."""
    lined_m = min((part.top_m for part in log.parts if part.kind == "open hole"), default=log.hole_base_m)
    for part in log.parts:
        if part.kind in ANNULUS:
            box = part_box(part, x, half, down)
            hatched(sheet, [box.corners], ANNULUS[part.kind])
            sheet.box(box, width=0.4)
    sheet.box(Box(x - half, down(0), x + half, down(lined_m)), width=0.7)


def part_box(part: Part, x: float, half: float, down: Scale) -> Box:
    return Box(x - half, down(part.top_m), x + half, down(part.base_m))
