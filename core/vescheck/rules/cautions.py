"""What is said beside a verdict on a reading, without changing it."""

from collections.abc import Iterator

from vescheck.earth.position import Position
from vescheck.reference.figures import Figure
from vescheck.reference.model import Reference
from vescheck.reference.stations import Drilling, Station
from vescheck.rules import policy
from vescheck.rules.answer import Statement
from vescheck.rules.evidence import Evidence
from vescheck.rules.question import ReadingQuestion
from vescheck.rules.verdict import Ground
from vescheck.wording import count, day, distance, listing, number, ohm_m

_MOST_NEIGHBOURS = 5


def low_warnings(question: ReadingQuestion) -> Iterator[str]:
    """For the headline, wherever the reading was taken."""
    if warning := low_warning(question.resistivity_ohm_m):
        yield f"Warning: below {warning}."
    if question.beneath_ohm_m is not None and (warning := low_warning(question.beneath_ohm_m)):
        yield f"Warning: the layer just beneath reads {ohm_m(question.beneath_ohm_m, 3)}, and below {warning}."


def low_warning(value: float) -> str | None:
    if value < policy.SALT_OHM_M:
        return f"{ohm_m(policy.SALT_OHM_M)} the layer may hold salt water"
    if value < policy.CLAY_OR_BRACKISH_OHM_M:
        return f"{ohm_m(policy.CLAY_OR_BRACKISH_OHM_M)} the layer may be clay or hold brackish water"
    return None


def cautions(reference: Reference, question: ReadingQuestion, ground: Ground) -> Iterator[Statement]:
    yield from _neighbours(reference, question, ground)
    if ground.evidence:
        yield from _weakness(ground, ground.evidence)
        yield from _geometry(question, ground.evidence)
    yield from _water_level(question)
    if ground.station and ground.at_station and ground.station.note:
        yield (ground.station.note,)
    shown = ground.station.id if ground.station and ground.evidence else None
    for flag in reference.flags:
        if shown and flag.station_id == shown:
            yield (f"Waiting for review: {flag.text}",)
    if question.range_ohm_m:
        yield ("Typed and published values come from inversions too, and carry the same kind of uncertainty.",)


def exclusions(evidence: Evidence) -> Iterator[Statement]:
    if evidence.excluded:
        shown = [f"{left.station.title} ({left.why})" for left in evidence.excluded[:8]]
        more = len(evidence.excluded) - len(shown)
        yield (f"Not counted in {evidence.name}: {listing(shown + ([f'{more} more'] if more else []))}.",)


def _weakness(ground: Ground, evidence: Evidence) -> Iterator[Statement]:
    stations = len(evidence.members)
    if ground.ranges and not stations:
        yield (f"The evidence is weak: for {evidence.name} only a bare range is known, and no single station.",)
    elif stations and not evidence.bands:
        yield (f"The evidence is weak: {evidence.name} has only {count(stations, 'station')} to compare with.",)
    if ground.station and ground.at_station and ground.station.inferred:
        yield (
            f"The evidence is weak: the value for {ground.station.title} is that of its "
            f"{ground.station.aquifer_term}, which its source does not report as the aquifer.",
        )
    elif evidence.inferred:
        share = "every station" if evidence.inferred == stations else count(evidence.inferred, "station")
        yield (
            f"The evidence is weak: at {share} in {evidence.name} the aquifer is inferred, not reported by the source.",
        )


def _geometry(question: ReadingQuestion, evidence: Evidence) -> Iterator[Statement]:
    top, base = question.top_m, question.base_m
    if base is None:
        return
    least = evidence.least
    where = f"the aquifers on record in {evidence.name}"
    if least.base_m and base < least.base_m * policy.MUCH_SMALLER:
        yield (
            f"The layer is much shallower than {where}: its depth to base is {number(base, 3)} m, and the least of "
            f"theirs is {number(least.base_m)} m.",
        )
    elif least.top_m and base < least.top_m:
        yield (
            f"The layer is much shallower than {where}: its depth to base is {number(base, 3)} m, and none of them "
            f"begins above {number(least.top_m)} m.",
        )
    if top is not None and least.thickness_m and base - top < least.thickness_m * policy.MUCH_SMALLER:
        yield (
            f"The layer is much thinner than {where}: it is {number(base - top, 3)} m thick, and the thinnest of "
            f"them is {number(least.thickness_m)} m.",
        )


def _water_level(question: ReadingQuestion) -> Iterator[Statement]:
    level = question.water_level_m
    if level is None:
        return
    if question.base_m is not None and question.base_m <= level:
        yield (f"The layer lies above the water level ({number(level)} m), so it may be dry.",)
    elif question.top_m is not None and question.top_m < level:
        yield (f"The top of the layer is above the water level ({number(level)} m), so part of it may be dry.",)


def _neighbours(reference: Reference, question: ReadingQuestion, ground: Ground) -> Iterator[Statement]:
    """Bad ground and boreholes in the same area, or within reach of the position."""
    place = question.place
    here = place if isinstance(place, Position) else place.position if isinstance(place, Station) else None
    area_id = ground.area.id if ground.area else None
    near: list[tuple[float, str, Station | Drilling]] = []
    drilled = (hole for hole in reference.drillings if hole.drilled_on <= question.as_of)
    neighbours: list[Station | Drilling] = [*reference.marked, *drilled]
    for neighbour in neighbours:
        its_area = neighbour.area.id if isinstance(neighbour, Station) else neighbour.area_id
        if neighbour is place:
            near.append((-1, "the station asked about", neighbour))
        elif here and (there := neighbour.position) and (metres := here.distance_m(there)) <= policy.NEARBY_M:
            near.append((metres, f"{distance(metres)} away", neighbour))
        elif ground.area and its_area == area_id:
            near.append((policy.NEARBY_M, f"in {ground.area.name}", neighbour))
    near.sort(key=lambda entry: entry[0])
    for kind, noun in ((Station, "more marked station"), (Drilling, "more borehole")):
        of_kind = [(where, neighbour) for _, where, neighbour in near if isinstance(neighbour, kind)]
        for where, neighbour in of_kind[:_MOST_NEIGHBOURS]:
            yield _marked(neighbour, where) if isinstance(neighbour, Station) else borehole_in_words(neighbour, where)
        if len(of_kind) > _MOST_NEIGHBOURS:
            yield (f"The library has {count(len(of_kind) - _MOST_NEIGHBOURS, noun)} nearby.",)


def _marked(station: Station, where: str) -> Statement:
    why = f": {station.why_marked.rstrip('.')}" if station.why_marked else ""
    reads: tuple[str | Figure, ...] = (" It read ", station.aquifer.resistivity, ".") if station.aquifer else ()
    return (f"{station.title}, {where}, is marked {listing(station.marks)}{why}.", *reads)


def borehole_in_words(hole: Drilling, where: str) -> Statement:
    details = [
        *([f"drilled to {number(hole.depth_m)} m"] if hole.depth_m else []),
        *([f"yield {number(hole.yield_l_per_s)} L/s"] if hole.yield_l_per_s is not None else []),
        *([f"water test: {hole.water_test.rstrip('.')}"] if hole.water_test else []),
    ]
    found = f" ({'; '.join(details)})" if details else ""
    return (f"The borehole {hole.name}, {where}, was {hole.outcome} on {day(hole.drilled_on)}{found}.",)
