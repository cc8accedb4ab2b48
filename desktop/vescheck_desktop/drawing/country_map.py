"""The map of Nigeria: states, coast, rivers, towns and a graticule, under whatever is on record."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from vescheck.earth.plane import Plane
from vescheck.earth.position import Position
from vescheck.places.base_map import Outline
from vescheck.places.model import CAPITAL_TERRITORY, Town
from vescheck.reports.pictures import CountryMap, MapPoint
from vescheck.wording import number
from vescheck_desktop.drawing.axes import Axis
from vescheck_desktop.drawing.chart import Chart, faded
from vescheck_desktop.drawing.frame import Frame
from vescheck_desktop.drawing.map_parts import Labels, corners_in_view, draw_points, scale_and_north

_WATER = "#3f8fc9"
_MOST_POINT_LABELS = 60
_MOST_TOWNS_TRIED = 150
_PIXELS_A_TOWN = 9000
"""How much of the map each town's name is given, so that the names do not hide the rest."""
_STATIONS_BELOW_M, _VILLAGES_BELOW_M, _STATES_ABOVE_M = 20.0, 120.0, 250.0
"""Metres to a pixel, at which names of each kind appear."""
_PEOPLE_A_METRE = 250
"""As a pixel grows by a metre, a town needs this many more people to be named."""
_GRATICULE_PX = 75


def height_em(_: CountryMap) -> float:
    return 44


def plane_of(subject: CountryMap) -> Plane:
    south_west, north_east = subject.corners
    return Plane(Position(*((low + high) / 2 for low, high in zip(south_west, north_east, strict=True))))


def draw(chart: Chart, subject: CountryMap, *, zoomable: bool = False) -> None:
    """A click gives the chart's `on_pick` the record or the town that is there, or else the position."""
    plane, colours, base = plane_of(subject), chart.colours, subject.base_map
    (west, south), (east, north) = map(plane.metres, subject.corners)
    chart.begin(Axis(west, east, shown=False), Axis(south, north, shown=False), to_scale=True, zoomable=zoomable)
    states = [outline for outlines in base.states.values() for outline in outlines]
    # The states' shores are coarser than the coast, so they do not decide what is land.
    chart.outlines(_polygons(plane, [base.sheet]), colours.border, 1, fill=colours.window)
    chart.outlines(_polygons(plane, states), colours.outline, 1)
    for fill in (colours.surface, faded(_WATER, 0.25)):
        chart.outlines(_polygons(plane, [base.sea]), fill, 0, fill=fill)
    chart.outlines(_polygons(plane, base.islands), colours.window, 0, fill=colours.window)
    chart.outlines(_polygons(plane, base.rivers), faded(_WATER, 0.6), 0.9)
    chart.outlines(_polygons(plane, [*base.lakes, *base.coast]), _WATER, 1.2)
    key = draw_points(chart, plane, subject.points)
    chart.key([*key, ("• town", colours.quiet), ("— coast, lake or river", _WATER)])
    towns = sorted(subject.gazetteer.towns, key=lambda town: -(town.population or 0))
    named_towns: list[Town] = []
    chart.furnish(partial(_furnish, chart, subject, towns, named_towns))

    def clicked(x: float, y: float) -> None:
        frame = chart.frame()
        near = (town for town in named_towns if _pixels_apart(frame, plane.metres(town.position), (x, y)) < 8)
        if chart.on_pick:
            chart.on_pick(next(near, None) or Position(*(round(angle, 5) for angle in plane.position(x, y))))

    chart.on_click = clicked


def _polygons(plane: Plane, outlines: Iterable[Outline]) -> list[QPolygonF]:
    return [QPolygonF([QPointF(*plane.metres(position)) for position in outline]) for outline in outlines]


def _pixels_apart(frame: Frame, one: tuple[float, float], other: tuple[float, float]) -> float:
    return math.dist(one, other) * frame.plot.width() / (frame.x.high - frame.x.low)


def _furnish(chart: Chart, subject: CountryMap, towns: Sequence[Town], named_towns: list[Town], frame: Frame) -> None:
    """Everything that depends on the zoom. `named_towns` is left holding those that were drawn."""
    plane, colours = plane_of(subject), chart.colours
    labels, pixel_m = Labels(chart, frame, plane), (frame.x.high - frame.x.low) / frame.plot.width()
    (south, west), (north, east) = corners_in_view(plane, frame)

    def in_view(position: Position) -> bool:
        return south <= position.latitude <= north and west <= position.longitude <= east

    scale_and_north(chart, frame, labels)
    _graticule(chart, frame, plane, labels)
    points = [point for point in subject.points if in_view(point.position) and _is_named(point, pixel_m)]
    labels.keep_clear(point.position for point in points[:_MOST_POINT_LABELS])
    for point in points if len(points) <= _MOST_POINT_LABELS and pixel_m < _STATES_ABOVE_M * 2 else ():
        labels.add(point.position, point.label, colours.accent, bold=point.kind == "survey")
    labelled = {point.label for point in points if point.kind == "survey" and pixel_m < _STATES_ABOVE_M * 2}
    fewest_people = 0 if pixel_m < _VILLAGES_BELOW_M else _PEOPLE_A_METRE * (pixel_m - _VILLAGES_BELOW_M) + 1
    seen = [town for town in towns if (town.population or 0) >= fewest_people and in_view(town.position)]
    named_towns[:] = _name_towns(chart, frame, labels, [town for town in seen if town.name not in labelled])
    surveyed = {point.position for point in points}
    if dots := [plane.metres(town.position) for town in named_towns if town.position not in surveyed]:
        chart.points([x for x, _ in dots], [y for _, y in dots], colours.quiet, size=6)
    for state, centre in subject.gazetteer.states.items() if pixel_m > _STATES_ABOVE_M else ():
        if in_view(centre):
            name = "FCT" if state == CAPITAL_TERRITORY else state.upper()
            labels.add(centre, name, faded(colours.quiet, 0.7), centred=True)


def _is_named(point: MapPoint, pixel_m: float) -> bool:
    return point.kind == "survey" or pixel_m < _STATIONS_BELOW_M


def _name_towns(chart: Chart, frame: Frame, labels: Labels, largest_first: Sequence[Town]) -> list[Town]:
    room = frame.plot.width() * frame.plot.height() / _PIXELS_A_TOWN
    # Villages are listed LGA by LGA, so an even sample of them is spread over the map.
    sized = [town for town in largest_first if town.population][:_MOST_TOWNS_TRIED]
    villages = [town for town in largest_first if not town.population]
    named: list[Town] = []
    for town in (*sized, *villages[:: len(villages) // _MOST_TOWNS_TRIED + 1]):
        if len(named) < room and labels.add(town.position, town.name, chart.colours.text):
            labels.keep_clear([town.position])
            named.append(town)
    return named


def _graticule(chart: Chart, frame: Frame, plane: Plane, labels: Labels) -> None:
    (south, west), (north, east) = corners_in_view(plane, frame)
    line, ink = faded(chart.colours.outline, 0.35), chart.colours.quiet
    # The same step serves both ways, so that the squares are square.
    least = _GRATICULE_PX * (north - south) / frame.plot.height()
    power = 10.0 ** math.floor(math.log10(max(least, 1e-6)))
    step = next(times * power for times in (1, 2, 5, 10) if times * power >= least)
    for latitude in _multiples(step, south, north):
        y = plane.metres(Position(latitude, west))[1]
        chart.line([frame.x.low, frame.x.high], [y, y], line, 1)
        labels.add(Position(latitude, west), f"{number(abs(latitude))}°{'NS'[latitude < 0]}", ink)
    for longitude in _multiples(step, west, east):
        x = plane.metres(Position(north, longitude))[0]
        chart.line([x, x], [frame.y.low, frame.y.high], line, 1)
        labels.add(Position(north, longitude), f"{number(abs(longitude))}°{'EW'[longitude < 0]}", ink)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [round(index * step, 7) for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
