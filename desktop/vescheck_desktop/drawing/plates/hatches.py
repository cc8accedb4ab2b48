"""The customary pattern for each kind of ground. The patterns alone tell them apart, so they print in grey."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from vescheck.earth.lithology import Material
from vescheck.reports.jobs.plates.strata import Stratum
from vescheck_desktop.drawing.plates.box import Point
from vescheck_desktop.drawing.plates.sheet import Sheet, region

AQUIFER_FILL = "#8cc4ec"
"""Darker than any other fill but the topsoil's, so that it stands out in grey too."""
_INK = "#3a3a3a"


class Stamp(NamedTuple):
    """A mark that is repeated in staggered rows."""

    strokes: Sequence[Sequence[Point]] = ()
    """Around the origin, upwards. With none, it is a circle."""
    diameter: float = 0
    """A small circle is a dot, and a large one a ring."""
    shift: float = 0
    """Along its row, as a share of the spacing."""


class Hatch(NamedTuple):
    fill: str
    stamps: Sequence[Stamp] = ()
    spacing: Point = (9, 4.5)


_DASH, _DOT = Stamp([[(-2.4, 0), (2.4, 0)]]), Stamp(diameter=0.45)
_BETWEEN = _DOT._replace(shift=0.5)
_WAVE = Stamp([[(x, 0.9 * np.sin(x * np.pi / 2.6)) for x in np.linspace(-2.6, 2.6, 11)]])
_CROSS = Stamp([[(-1.8, 0), (1.8, 0)], [(0, -1.8), (0, 1.8)]])
_VEE = Stamp([[(-1.5, 1.3), (0, -1.3), (1.5, 1.3)]])

HATCHES: Mapping[Material, Hatch] = {
    "topsoil": Hatch("#a98f6f", [Stamp([[(-1.2, -1.2), (1.2, 1.2)]])], (3.5, 2.4)),
    "laterite": Hatch("#f3c9b2", [Stamp([[(-1.3, -1), (0, 1.2), (1.3, -1), (-1.3, -1)]]), _BETWEEN], (9, 4.5)),
    "peat": Hatch("#cfc6b8", [Stamp([[(-2, 0), (2, 0)], [(0, 0), (0, 1.6)]])], (7, 4)),
    "saline": Hatch("#e6d6ea", [_DASH, Stamp([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]], shift=0.5)], (13, 5)),
    "clay": Hatch("#e2e4d5", [_DASH], (9, 4)),
    "shale": Hatch("#dadedf", [Stamp([[(-6, 0), (6, 0)]])], (14, 2.4)),
    "silt": Hatch("#e4e0c4", [_DASH, _BETWEEN], (10, 4)),
    "clayey sand": Hatch("#efe6bb", [_DASH, *(_DOT._replace(shift=at) for at in (0.3, 0.5, 0.7))], (18, 4)),
    "sand": Hatch("#fbf0b4", [_DOT], (4.5, 3)),
    "coarse sand": Hatch("#f8e3a0", [Stamp(diameter=1.7), _BETWEEN], (8, 4)),
    "gravel": Hatch("#f4d9a6", [Stamp(diameter=2.5)], (6.5, 4)),
    "sandstone": Hatch("#f1dcae", [Stamp([[(-2, 2.5), (2, 2.5)]]), _DOT], (4, 5)),
    "limestone": Hatch("#dde7df", [Stamp([[(-5, 2.25), (5, 2.25)], [(0, 2.25), (0, -2.25)]])], (10, 4.5)),
    "clayey weathered rock": Hatch("#eee5d0", [_WAVE], (10, 5)),
    "weathered rock": Hatch("#efdfc0", [_VEE, _BETWEEN], (11, 5.5)),
    "fractured rock": Hatch("#f8ebe7", [_CROSS, Stamp([[(-1.6, -2.8), (1.6, 2.8)]], shift=0.5)], (15, 7)),
    "fresh rock": Hatch("#f1d5d6", [_CROSS], (10, 6)),
    "other": Hatch("#f1f1f1"),
}


def hatch_of(stratum: Stratum) -> Hatch:
    hatch = HATCHES[stratum.material]
    return hatch._replace(fill=AQUIFER_FILL) if stratum.is_aquifer else hatch


def hatched(sheet: Sheet, outlines: Sequence[Sequence[Point]], hatch: Hatch) -> None:
    if not outlines:
        return
    sheet.shapes(outlines, hatch.fill)
    shape = region(outlines)
    if sheet.clip:  # Agg ignores a clip box when it stamps markers through a path.
        shape = shape.clip_to_bbox(Bbox.from_extents(*sheet.clip))
    if not len(shape):
        return
    (left, top), (right, bottom) = np.min(shape.vertices, axis=0), np.max(shape.vertices, axis=0)
    across, down = hatch.spacing
    columns, rows = np.meshgrid(np.arange(-1, (right - left) / across + 1), np.arange((bottom - top) / down + 1))
    for stamp in hatch.stamps:
        xs, ys = left + (columns + rows % 2 / 2 + stamp.shift) * across, top + (rows + 0.5) * down
        marks = Line2D(xs.ravel(), ys.ravel(), linestyle="none", marker="o", markersize=stamp.diameter, snap=False)
        if stamp.strokes:
            strokes = Path.make_compound_path(*(Path(np.array(stroke)) for stroke in stamp.strokes))
            marks.set(marker=MarkerStyle(strokes), markersize=2 * np.abs(strokes.vertices).max())
        marks.set(markeredgecolor=_INK, markeredgewidth=0.4, markerfacecolor=_INK if 0 < stamp.diameter < 1 else "none")
        sheet.add(marks, shape)
