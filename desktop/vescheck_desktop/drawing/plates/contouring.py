"""Filled contours with round levels, their labels and their colour bar."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex
from matplotlib.path import Path

from vescheck.soundings.forward import Floats
from vescheck.wording import number
from vescheck_desktop.drawing.plates.axes import TICKS
from vescheck_desktop.drawing.plates.box import Box, around, round_step
from vescheck_desktop.drawing.plates.labels import Labels
from vescheck_desktop.drawing.plates.lettering import PLAIN, Lettering
from vescheck_desktop.drawing.plates.sheet import Sheet

BAR_HEIGHT = 34.0
_MOST_BANDS = 12
_SERIES = ((1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8), (1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,))
_LABELS = Lettering(6, "Italic", "#222222")
_SHORTEST_LABELLED = 36.0


class Bands(NamedTuple):
    levels: list[float]
    fills: list[str]
    """One fewer. They run from dark to light or from light to dark, so they keep their order in grey."""


def bands_for(low: float, high: float, *, by_ratio: bool, is_resistivity: bool) -> Bands:
    levels = _ratio_levels(low, high) if by_ratio and high > 3 * low else _even_levels(low, high)
    ramp, ends = ("viridis", (0.34, 1.0)) if is_resistivity else ("YlGnBu", (0.03, 0.66))
    return Bands(levels, [to_hex(colormaps[ramp](share)) for share in np.linspace(*ends, len(levels) - 1)])


def contour(
    sheet: Sheet, xs: Floats, ys: Floats, values: Floats, bands: Bands, within: Path
) -> list[tuple[float, Floats]]:
    """Fill a grid of values, a row for each of `ys`, inside a region. Returns each contour line with its level."""
    inside = values.clip(np.nextafter(bands.levels[0], np.inf), bands.levels[-1])
    sheet.add(sheet.axes.contourf(xs, ys, inside, bands.levels, colors=bands.fills), within)
    inner = [level for level in bands.levels[1:-1] if inside.min() < level < inside.max()]
    if not inner:
        return []
    lines = sheet.add(sheet.axes.contour(xs, ys, inside, inner, colors="#222222", linewidths=0.35), within)
    return [(level, line) for level, found in zip(inner, lines.allsegs, strict=True) for line in found if len(line) > 1]


def label_contours(sheet: Sheet, lines: Sequence[tuple[float, Floats]], within: Path, labels: Labels) -> None:
    """Once on each line that is long enough, as near its middle as there is room."""
    outlines = [Path(outline) for outline in within.to_polygons()]
    for level, line in lines:
        inside = np.any([outline.contains_points(line) for outline in outlines], axis=0)
        if np.hypot(*np.diff(line, axis=0).T)[inside[1:]].sum() < _SHORTEST_LABELLED:
            continue
        text, shown = number(level, 6), line[inside]
        for share in (0.5, 0.35, 0.65, 0.2, 0.8, 0.42, 0.58, 0.1, 0.9):
            box = around(tuple(shown[int(share * len(shown))]), _LABELS.width(text), _LABELS.leading)
            if labels.is_free(box.grown(3)):
                labels.keep_clear(sheet.text(box.middle, text, _LABELS, (0.5, 0.5), halo=True))
                break


def colour_bar(sheet: Sheet, bands: Bands, title: str, left: float, right: float, top: float) -> float:
    """Returns its bottom."""
    sheet.clip = None
    names = [number(level, 6) for level in bands.levels]
    step = min(max(max(map(TICKS.width, names)) + 6, 26), (right - left - 20) / len(bands.fills))
    start, top = (left + right - step * len(bands.fills)) / 2, top + PLAIN.leading + 2
    sheet.text(((left + right) / 2, top - 2), title, anchor=(0.5, 1))
    edges = [start + index * step for index in range(len(names))]
    for fill, (one, other) in zip(bands.fills, pairwise(edges), strict=True):
        sheet.box(Box(one, top, other, top + 8), fill, width=0.4)
    every = math.ceil((max(map(TICKS.width, names)) + 2) / step)
    for x, name in list(zip(edges, names, strict=True))[::every]:
        sheet.text((x, top + 10), name, TICKS, (0.5, 0))
    return top + 10 + TICKS.leading + 3


def _even_levels(low: float, high: float) -> list[float]:
    step = round_step(max(high - low, abs(high) * 1e-3, 1e-9) / (_MOST_BANDS - 1))
    first = math.floor(low / step)
    return [index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _ratio_levels(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 2)
    for series in _SERIES:
        steps = [factor * 10.0**power for power in powers for factor in series]
        first, last = max(step for step in steps if step <= low), min(step for step in steps if step >= high)
        levels = [step for step in steps if first <= step <= last]
        if len(levels) <= _MOST_BANDS + 1:
            break
    return levels
