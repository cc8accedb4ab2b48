"""Boreholes and bad ground near a question. They change no verdict, but the worst of them go in its headline."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vescheck.earth.position import Position
from vescheck.reference.drilling import Drilling
from vescheck.reference.figures import Figure
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules import policy
from vescheck.rules.answer import Statement
from vescheck.rules.locality import Locality
from vescheck.rules.question import ReadingQuestion
from vescheck.wording import count, day, distance, listing, number, quoted, words

_MOST_LISTED = 5
_MOST_IN_HEADLINE = 3
_GRAVEST_FIRST = ("contaminated", "saline", "not passed", "dry")
_PASSING = frozenset({"passed", "pass", "potable", "fit", "good", "safe", "satisfactory", "clean", "ok", "within"})
_BESIDE_PASSING = frozenset(
    {"all", "the", "for", "to", "is", "was", "and", "water", "drink", "drinking", "test", "tests", "quality"}
    | {"parameters", "limits", "standard", "standards", "guidelines", "who", "nsdwq"}
)


class Neighbour(NamedTuple):
    record: Station | Drilling
    where: str
    """`11 m away`, or `in Bori`."""
    is_near: bool
    """False if it is known to be out of reach of the question's own position, and only shares its area."""

    @property
    def faults(self) -> list[str]:
        return faults_of(self.record)


def faults_of(record: Station | Drilling) -> list[str]:
    """What is wrong with the ground or the water there, the gravest first."""
    found = record.marks if isinstance(record, Station) else (record.outcome, _water(record))
    return [fault for fault in _GRAVEST_FIRST if fault in found]


def neighbours(reference: Reference, question: ReadingQuestion, here: Locality) -> list[Neighbour]:
    """Marked and held-out stations, and boreholes, that are within reach or in a local area. Nearest first."""
    drilled = [hole for hole in reference.drillings if hole.drilled_on <= question.as_of]
    records: list[Station | Drilling] = [*reference.marked_or_doubted, *drilled]
    areas = {area.id: area.name for area in (*here.areas, *here.other_ground)}
    found: list[tuple[float, Neighbour]] = []
    for record in records:
        if record is question.place:
            found.append((-1, Neighbour(record, "the station asked about", True)))
        elif placed := _placed(reference, record, question, here, areas):
            found.append(placed)
    return [neighbour for _, neighbour in sorted(found, key=lambda pair: pair[0])]


def _placed(
    reference: Reference, record: Station | Drilling, question: ReadingQuestion, here: Locality, areas: dict[str, str]
) -> tuple[float, Neighbour] | None:
    """With the distance to put it in order by. None if it is no neighbour."""
    area_id = (record.area.id if isinstance(record, Station) else record.area_id) or ""
    metres = here.position.distance_m(record.position) if here.position and record.position else None
    place = question.place
    exact = isinstance(place, Position) or (isinstance(place, Station) and place.position is not None)
    if metres is not None and metres <= policy.NEARBY_M and not here.whole_lga:
        return metres, Neighbour(record, f"{distance(metres)} {'away' if exact else 'from the centre'}", True)
    if area_id in areas:
        return metres or policy.NEARBY_M, Neighbour(record, f"in {areas[area_id]}", metres is None or not exact)
    extent = reference.extents.get(area_id)
    there = record.position or (extent.centre if extent else None)
    if there is None or here.position is None:
        return None
    if here.whole_lga:
        inside = here.is_in(reference.gazetteer.lga_at(there))
        return (policy.NEARBY_M, Neighbour(record, f"in {here.lga} LGA", True)) if inside else None
    if extent and here.position.distance_m(there) <= policy.NEARBY_M:
        return policy.NEARBY_M, Neighbour(record, f"in {extent.area.name}", True)
    return None


def neighbour_warnings(found: Sequence[Neighbour]) -> Iterator[str]:
    """For the headline: those nearby that are dry, saline or contaminated, the gravest first."""
    bad = [neighbour for neighbour in found if neighbour.is_near and neighbour.faults]
    bad.sort(key=lambda neighbour: _GRAVEST_FIRST.index(neighbour.faults[0]))
    for record, where, _ in bad[:_MOST_IN_HEADLINE]:
        if isinstance(record, Station):
            why = f": {quoted(record.why_marked.rstrip('.'), 200)}" if record.why_marked else ""
            yield f"Warning: {record.title}, {where}, is marked {listing(record.marks)}{why}."
        else:
            yield f"Warning: the borehole {record.name}, {where}, {_what_went_wrong(record)}."
    if len(bad) > _MOST_IN_HEADLINE:
        yield f"The library has {count(len(bad) - _MOST_IN_HEADLINE, 'more such warning')} nearby."


def neighbour_statements(found: Sequence[Neighbour]) -> Iterator[Statement]:
    for kind, noun in ((Station, "more marked or doubted station"), (Drilling, "more borehole")):
        of_kind = [neighbour for neighbour in found if isinstance(neighbour.record, kind)]
        of_kind.sort(key=lambda neighbour: not (neighbour.is_near and neighbour.faults))
        for record, where, _ in of_kind[:_MOST_LISTED]:
            yield _station_in_words(record, where) if isinstance(record, Station) else borehole_in_words(record, where)
        if len(of_kind) > _MOST_LISTED:
            yield (f"The library has {count(len(of_kind) - _MOST_LISTED, noun)} nearby.",)


def borehole_in_words(hole: Drilling, where: str) -> Statement:
    details = [
        *([f"drilled to {number(hole.depth_m)} m"] if hole.depth_m else []),
        *([f"water struck at {listing(map(number, hole.strikes_m))} m"] if hole.strikes_m else []),
        *([f"static level {number(hole.static_level_m)} m"] if hole.static_level_m is not None else []),
        *([f"yield {number(hole.yield_l_per_s)} L/s"] if hole.yield_l_per_s is not None else []),
        *([f"conductivity {number(hole.conductivity_us_per_cm)} µS/cm"] if hole.conductivity_us_per_cm else []),
        *([f"water test: {hole.water_test.rstrip('.')}"] if hole.water_test else []),
    ]
    found = f" ({'; '.join(details)})" if details else ""
    water = {
        "passed": " Its water passed its test.",
        "saline": " Its water is saline.",
        "contaminated": " Its water is contaminated.",
        None: "",
    }[hole.water]
    return (f"The borehole {hole.name}, {where}, was {hole.outcome} on {day(hole.drilled_on)}{found}.{water}",)


def _water(hole: Drilling) -> str | None:
    """The recorded result. A test that is only described counts against the water, unless it says nothing but good."""
    if hole.water or not hole.water_test:
        return hole.water
    said = set(words(hole.water_test))
    return "passed" if said & _PASSING and said <= _PASSING | _BESIDE_PASSING else "not passed"


def _what_went_wrong(hole: Drilling) -> str:
    test = quoted((hole.water_test or "").rstrip("."), 200)
    faults = ["was dry"] if hole.outcome == "dry" else []
    if hole.water in ("saline", "contaminated"):
        faults.append(f"gave {hole.water} water: {test}" if hole.water_test else f"gave {hole.water} water")
    elif _water(hole) == "not passed":
        faults.append(f"has a water test that is not recorded as passed: {test}")
    return listing(faults)


def _station_in_words(station: Station, where: str) -> Statement:
    if not station.marks:
        return (f"{station.title}, {where}, is held out until it is confirmed, since {station.doubt}.",)
    why = f": {station.why_marked.rstrip('.')}" if station.why_marked else ""
    reads: tuple[str | Figure, ...] = (" It read ", station.aquifer.resistivity, ".") if station.aquifer else ()
    return (f"{station.title}, {where}, is marked {listing(station.marks)}{why}.", *reads)
