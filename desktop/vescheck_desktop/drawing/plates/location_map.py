"""The site in its state, with Nigeria inset."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean

import numpy as np
from matplotlib.path import Path

from vescheck.earth.plane import plane_around
from vescheck.earth.position import Position
from vescheck.places.base_map import OUTLINES_CREDIT, BaseMap, Outline
from vescheck.places.model import state_title
from vescheck.reports.jobs.plates.maps import LocationMap
from vescheck_desktop.drawing.plates.box import Box, Point, around
from vescheck_desktop.drawing.plates.hatches import Hatch
from vescheck_desktop.drawing.plates.legend import Legend, hatch_entry, line_entry, symbol_entry
from vescheck_desktop.drawing.plates.lettering import BOLD, INK, SMALL, Lettering
from vescheck_desktop.drawing.plates.map_frame import LEFT, MARKS, MapFrame
from vescheck_desktop.drawing.plates.sheet import EDGE, Sheet, Symbol

_ABROAD, _LAND, _STATE, _SEA, _RIVER, _BORDER = "#efefec", "#efede4", "#fffbe0", "#c9e2f2", "#3f86bd", "#8a8a8a"
_SITE, _TOWN = MARKS["drill"][1], Symbol("o", 3.2, "white")
_STATES = Lettering(7, colour="#666666")
_MOST_TOWNS, _MOST_TOWNS_OUTSIDE, _TOWNS_APART = 12, 6, 20.0
_SHORE_DEGREES = 0.06
_INSET = 92.0, 80.0


def draw(sheet: Sheet, plate: LocationMap) -> float:
    base, own = plate.base_map, plate.base_map.states[plate.state]
    entries = [
        symbol_entry("The site", _SITE),
        symbol_entry("Town", _TOWN),
        hatch_entry(state_title(plate.state), Hatch(_STATE), INK, 1),
        line_entry("State boundary", _BORDER, 0.6),
        line_entry("River or shore", _RIVER, 0.7),
    ]
    legend = Legend(entries, [OUTLINES_CREDIT], LEFT, sheet.width - EDGE)
    frame = MapFrame(sheet, [plate.position, *(corner for line in own for corner in line)], legend.height, 1000, 16)
    frame.slide_within(base.sheet)

    def laid(lines: Iterable[Outline]) -> list[list[Point]]:
        """Those that come into view."""
        return [[frame.at(position) for position in line] for line in lines if frame.may_show(line)]

    sheet.box(frame.box, _ABROAD, "none")
    states = [line for lines in base.states.values() for line in lines if frame.may_show(line)]
    sheet.shapes(laid(states), _LAND)
    sheet.shapes(laid(own), _STATE)
    sheet.lines(laid(_inland(states, states, base)), _BORDER, 0.6)
    sheet.lines(laid(_inland(own, states, base)), INK, 1)
    sheet.shapes(laid([base.sea, *base.lakes]), _SEA)
    islands = laid(base.islands)
    outlines = [Path(line) for line in laid(own)]
    for is_own, fill in ((False, _LAND), (True, _STATE)):
        sheet.shapes([one for one in islands if _is_inside(_middle(one), outlines) == is_own], fill)
    sheet.lines(laid([*base.rivers, *base.coast, *base.lakes]), _RIVER, 0.55)
    frame.graticule("#00000022")
    frame.scale_and_north()
    site = frame.at(plate.position)
    _inset(sheet, frame, plate, [site, *(point for line in laid(own) for point in line)])
    frame.labels.keep_clear(around(site, _SITE.size, _SITE.size))
    frame.labels.add(site, plate.site, BOLD._replace(size=8), _SITE.size / 2 + 1)
    _towns(sheet, frame, plate)
    _state_names(frame, plate, laid)
    sheet.symbols([site], _SITE)
    return legend.draw(sheet, frame.close())


def _inland(outlines: Iterable[Outline], states: Iterable[Outline], base: BaseMap) -> Iterator[Outline]:
    """The stretches that are not a state's own shore, which is coarser than the coast and would double it."""
    uses = Counter(position for line in states for position in line[1:])
    coast = np.array([position for line in base.coast for position in line])

    def is_inland(side: tuple[Position, Position]) -> bool:
        is_shared = all(uses[end] > 1 for end in side)
        return is_shared or all(np.hypot(*(coast - end).T).min() > _SHORE_DEGREES for end in side)

    for line in outlines:
        for keeps, sides in groupby(pairwise(line), is_inland):
            if keeps:
                starts, ends = zip(*sides, strict=True)
                yield [*starts, ends[-1]]


def _towns(sheet: Sheet, frame: MapFrame, plate: LocationMap) -> None:
    """The largest in view, first in the state and then outside it. One that the site hides is named beside it."""
    sized = sorted(
        (town for town in plate.gazetteer.towns if town.population), key=lambda town: -(town.population or 0)
    )
    site, shown = frame.at(plate.position), list[Point]()
    for is_own, most in ((True, _MOST_TOWNS), (False, _MOST_TOWNS + _MOST_TOWNS_OUTSIDE)):
        for town in (town for town in sized if (town.state == plate.state) == is_own):
            spot = frame.at(town.position)
            dot, clearing = around(spot, 4, 4), around(spot, 2 * _TOWNS_APART, _TOWNS_APART)
            is_at_site = dot.meets(around(site, _SITE.size, _SITE.size))
            is_apart = not any(clearing.meets(around(other, 1, 1)) for other in shown)
            if len(shown) < most and is_apart and (is_at_site or frame.labels.is_free(dot)):
                gap = _SITE.size / 2 + 3 if is_at_site else 3.5
                if frame.labels.add(spot, town.name, SMALL, gap, may_lead=False):
                    frame.labels.keep_clear(dot)
                    shown.append(spot)
    sheet.symbols(shown, _TOWN, 0.6)


def _state_names(frame: MapFrame, plate: LocationMap, laid: Callable[[Iterable[Outline]], list[list[Point]]]) -> None:
    """Each is written near the middle of as much of its state as is in view."""
    box = frame.box
    grid = [(box.left + box.width * x / 40, box.top + box.height * y / 30) for x in range(1, 40) for y in range(1, 30)]
    for state, lines in plate.base_map.states.items():
        outlines = [Path(line) for line in laid(lines)]
        inside = [
            spot for one in outlines for spot, is_in in zip(grid, one.contains_points(grid), strict=True) if is_in
        ]
        if len(inside) < 8:
            continue
        style = _STATES._replace(face="Bold", size=9) if state == plate.state else _STATES
        name, (x, y) = style.wrapped(state.upper(), 80), _middle(inside)
        for spot in sorted(inside, key=lambda spot: (spot[0] - x) ** 2 + (spot[1] - y) ** 2):
            corners = around(spot, style.width(name), style.height(name)).corners
            if all(_is_inside(corner, outlines) for corner in corners) and frame.labels.add_over(spot, name, style):
                break


def _inset(sheet: Sheet, frame: MapFrame, plate: LocationMap, in_use: Sequence[Point]) -> None:
    """In the free corner where it hides least of the state, and never the site, which is first of `in_use`."""
    outer, (width, height) = frame.box.grown(-4), _INSET
    corners = [
        Box(outer.left, outer.top, outer.left + width, outer.top + height),
        Box(outer.right - width, outer.bottom - height, outer.right, outer.bottom),
        Box(outer.right - width - 22, outer.top, outer.right - 22, outer.top + height),
    ]

    def hidden(box: Box) -> tuple[bool, int]:
        return box.grown(10).nearest(in_use[0]) == in_use[0], sum(box.nearest(point) == point for point in in_use)

    box, states = min(corners, key=hidden), plate.base_map.states
    country = [line for lines in states.values() for line in lines]
    plane = plane_around(position for line in country for position in line)
    easts, norths = zip(*(plane.metres(position) for line in country for position in line), strict=True)
    per_m = (width - 8) / (max(easts) - min(easts))

    def at(position: Position) -> Point:
        east, north = plane.metres(position)
        return box.left + 4 + (east - min(easts)) * per_m, box.top + 4 + (max(norths) - north) * per_m

    sheet.box(box, "white", width=0.6)
    sheet.shapes([list(map(at, line)) for line in country], _LAND, _BORDER, 0.25)
    sheet.shapes([list(map(at, line)) for line in states[plate.state]], "#b3261a", INK, 0.3)
    sheet.text((box.right - 3, box.bottom - 2), "NIGERIA", Lettering(6, "Bold"), (1, 1))
    frame.labels.keep_clear(box)


def _middle(points: Sequence[Point]) -> Point:
    return fmean(x for x, _ in points), fmean(y for _, y in points)


def _is_inside(point: Point, outlines: Iterable[Path]) -> bool:
    return any(outline.contains_point(point) for outline in outlines)
