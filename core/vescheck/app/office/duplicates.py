"""What the library already holds of a survey. A station that counted twice would narrow the bands falsely."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from statistics import median
from typing import Literal, NamedTuple

from vescheck.app.office.forms import coordinates_of, entry_of
from vescheck.app.office.layer_tables import StationEntry
from vescheck.app.records import Draft
from vescheck.earth.layers import WrittenLayer
from vescheck.earth.position import METRES_PER_DEGREE, Position
from vescheck.errors import InputError
from vescheck.parsing.station_names import is_only_a_number
from vescheck.reference.areas import Area, bare_name
from vescheck.reference.model import Reference
from vescheck.reference.records import AreaBody, SourceBody, StationBody
from vescheck.reference.stations import Station
from vescheck.wording import distance, folded, listing, quoted

SAME_SPOT_M = 10.0
FAR_FROM_AREA_M = 50_000.0
_TELLING_LAYERS = 3
"""With fewer layers than this, equal resistivities may be chance."""


class Notice(NamedTuple):
    action: Literal["add", "leave out", "replace", "refuse"]
    notes: tuple[str, ...] = ()
    replaces: str | None = None


def same_source(
    reference: Reference, *, doi: str | None, body: SourceBody | None = None, other_than: Collection[str] = ()
) -> str | None:
    """By DOI, or else by kind, title and year. Two jobs at one site are told apart by who did them, and when."""
    for source in reference.sources.values():
        if source.id in other_than:
            continue
        if doi and source.doi:
            if doi.casefold() == source.doi.casefold():
                return source.id
        elif body and (source.kind, folded(source.title), source.year) == (body.kind, folded(body.title), body.year):
            other_day = source.published and body.published and source.published.isoformat() != body.published
            other_firm = folded("".join(source.authors)) != folded("".join(body.authors))
            if source.kind == "paper" or not (other_day or other_firm):
                return source.id
    return None


def find_source(reference: Reference, typed: str) -> str:
    """By its id, DOI, title or citation."""
    name = folded(typed)
    found = [
        source
        for source in reference.sources.values()
        if typed in (source.id, source.id[-8:])
        or (name and name in map(folded, (source.title, source.short, source.doi or "")))
    ]
    if len(found) != 1:
        known = listing((quoted(source.short) for source in found or reference.sources.values()), "or")
        problem = "Several sources match" if found else "No source has the DOI, title or citation"
        raise InputError(f"{problem} {quoted(typed)}. It could be {known}.")
    return found[0].id


def same_area(reference: Reference, body: AreaBody) -> Area | None:
    """One of that name that no stated level contradicts. A town on two geologies is two areas."""
    stated = (body.setting, bare_name(body.state, "state"), bare_name(body.lga, "lga"))
    for area in reference.areas.values():
        levels = zip(stated, (area.setting_name, area.state, area.lga), strict=True)
        if area.is_called(body.name) and all(
            folded(ours) == folded(theirs) for ours, theirs in levels if ours and theirs
        ):
            return area
    return None


def positions_of(entries: Sequence[StationEntry]) -> list[Position]:
    """Those that are given and can be read."""
    return [position for entry in entries if (position := _position(entry))]


def notices(
    reference: Reference, draft: Draft, entries: Sequence[StationEntry], source_id: str, area_id: str
) -> list[Notice]:
    """What to do with each entry, and why. Each is compared with the library and with the entries above it."""
    positions = [_position(entry) for entry in entries]
    known = _Known(reference, draft, source_id, area_id)
    centre = known.centre([position for position in positions if position])
    found = []
    for entry, position in zip(entries, positions, strict=True):
        notice = known.notice(entry, position)
        if notice.action != "leave out":
            known.add(f"{entry.name} in this table", _figures(entry), position)
            known.entered.add(folded(entry.name))
            notice = notice._replace(notes=(*notice.notes, *_far_from(centre, position)))
        found.append(notice)
    return found


class _Known:
    """Indexes, so that the work grows with the number of stations and not with its square."""

    def __init__(self, reference: Reference, draft: Draft, source_id: str, area_id: str) -> None:
        self.entered: set[str] = set()
        self._editable = draft.current.bodies(StationBody)
        self._figures: dict[object, str] = {}
        self._spots: dict[tuple[int, int], tuple[Position, str]] = {}
        self._in_area: list[Position] = []
        self._same: dict[str, Station] = {}
        self._namesakes: dict[str, Station] = {}
        self._made_from: dict[str | None, Station] = {}
        for station in reference.stations.values():
            position = station.position
            self.add(_called(station), _figures(station), position)
            if station.made_from:
                self._made_from[station.made_from] = station
            if station.area.id == area_id:
                self._in_area += [position] if position else []
                (self._same if station.source.id == source_id else self._namesakes)[folded(station.name)] = station
        for subject, body in self._editable.items():
            if subject in reference.filed_under and (kept := reference.station_of(subject)):
                self.add(f"a station merged into {_called(kept)}", _figures(entry_of(body)), None)

    def add(self, called: str, cells: Sequence[WrittenLayer], position: Position | None) -> None:
        for key in _keys(cells):
            self._figures.setdefault(key, called)
        if position:
            self._spots.setdefault(_square(position), (position, called))

    def centre(self, entered: Sequence[Position]) -> Position | None:
        positions = self._in_area or entered
        return Position(*map(median, zip(*positions, strict=True))) if positions else None

    def notice(self, entry: StationEntry, position: Position | None) -> Notice:
        name, (resistivities, figures) = folded(entry.name), _keys(_figures(entry))
        same = self._made_from.get(entry.made_from) or self._same.get(name)
        other_point = same and same.made_from and entry.made_from not in (None, same.made_from)
        if same and not other_point and name not in self.entered:
            return self._again(entry, position, same)
        # One resistivity, with nothing beside it, may well be another station's too.
        if (twin := self._figures.get(figures)) and any(layer[1:] != (None, None) for layer in _figures(entry)):
            return Notice("leave out", (f"It has the same figures as {twin}.",))
        if name in self.entered:
            return Notice("refuse", ("Another station in this table has the same name. Rename one.",))
        notes = []
        if len(entry.cells) >= _TELLING_LAYERS and (twin := self._figures.get(resistivities)):
            notes.append(f"It has the same resistivities as {twin}.")
        # Every survey has its VES 1.
        if namesake := same or (None if is_only_a_number(entry.name) else self._namesakes.get(name)):
            notes.append(f"It has the same name as {_called(namesake)}. Both count until they are merged.")
        if position and (neighbour := self._at(position)):
            notes.append(f"It is at the same spot as {neighbour}.")
        return Notice("add", tuple(notes))

    def _again(self, entry: StationEntry, position: Position | None, same: Station) -> Notice:
        label = same.label.text if same.label else None
        unchanged = (
            _numbers(_figures(entry)) == _numbers(_figures(same))
            and entry.aquifer_layer in (None, same.aquifer_layer or 0)
            and entry.curve_label in (None, label)
            and position in (None, same.position)
        )
        if unchanged:
            return Notice("leave out", ("It is already in the library.",))
        if same.id in self._editable:
            return Notice("replace", (f"It differs from the record of {_called(same)}.",), same.id)
        return Notice("leave out", (f"It differs from the synced {_called(same)}. Record a decision to amend that.",))

    def _at(self, position: Position) -> str | None:
        north, east = _square(position)
        for square in product((north - 1, north, north + 1), (east - 1, east, east + 1)):
            if (spot := self._spots.get(square)) and position.distance_m(spot[0]) <= SAME_SPOT_M:
                return spot[1]
        return None


def _called(station: Station) -> str:
    return f"{station.title} ({station.source.short})"


def _figures(station: Station | StationEntry) -> Sequence[WrittenLayer]:
    """Its layers or, if it has none, its aquifer as one."""
    if station.cells:
        return station.cells
    if isinstance(station, StationEntry):
        written = [figure for figure in (station.aquifer_row or ())[:3] if figure is not None]
    else:
        written = [cell.text for row in station.rows[:1] for cell in row.figures]
    return [WrittenLayer(*written)] if written else []


def _numbers(cells: Sequence[WrittenLayer]) -> list[list[float | None]]:
    return [[None if cell is None else float(cell) for cell in layer] for layer in cells]


def _keys(cells: Sequence[WrittenLayer]) -> tuple[object, object]:
    """The resistivities; and those with the thicknesses, whether the table gives these or depths."""
    resistivities, thicknesses, top = [], [], 0.0
    for resistivity, thickness, base in _numbers(cells):
        resistivities.append(resistivity)
        thicknesses.append(round(thickness or (base - top if base else 0), 6))
        top = base or top + thicknesses[-1]
    return tuple(resistivities), (*resistivities, None, *thicknesses)


def _square(position: Position) -> tuple[int, int]:
    scale = METRES_PER_DEGREE / SAME_SPOT_M
    narrowing = math.cos(math.radians(round(position.latitude)))
    return math.floor(position.latitude * scale), math.floor(position.longitude * scale * narrowing)


def _position(entry: StationEntry) -> Position | None:
    try:
        written = coordinates_of(entry.position)
    except InputError:
        return None  # Said when its record is made.
    return written.position if written else None


def _far_from(centre: Position | None, position: Position | None) -> Iterator[str]:
    if centre and position and (metres := position.distance_m(centre)) > FAR_FROM_AREA_M:
        swapped = Position(position.longitude, position.latitude).distance_m(centre) <= FAR_FROM_AREA_M
        advice = "Latitude and longitude look swapped." if swapped else "Check its position."
        yield f"It lies {distance(metres)} from the area's other stations. {advice}"
