"""What is said beside a verdict on a reading, without changing it."""

from collections.abc import Iterator, Sequence

from vescheck.reference.model import Reference
from vescheck.rules import policy
from vescheck.rules.advice import advice_at
from vescheck.rules.answer import Statement
from vescheck.rules.evidence import Engine, Evidence, Length, Selection
from vescheck.rules.place_words import doubts_of_the_ground
from vescheck.rules.question import ReadingQuestion
from vescheck.rules.range_words import range_statement
from vescheck.rules.verdict import Ground
from vescheck.wording import OHM_M, count, distance, listing, measured, number


def ground_warnings(engine: Engine, question: ReadingQuestion, ground: Ground, selection: Selection) -> Iterator[str]:
    """For the headline: a low layer, bad water that any survey of the place reports, and doubt about the ground."""
    here = ground.locality
    advice = advice_at(here)
    if warning := advice.low_warning(question.resistivity_ohm_m):
        yield f"Warning: below {warning}."
    if question.beneath_ohm_m is not None and (warning := advice.low_warning(question.beneath_ohm_m)):
        yield f"Warning: the layer just beneath reads {measured(question.beneath_ohm_m)} {OHM_M}, and below {warning}."
    pools = ground.local, engine.pooled(here.other_ground, selection)
    for published in (one for pool in pools for one in (*pool.ranges, *pool.held_ranges)):
        if published.water_warning:
            yield f"Warning from {published.area.name} ({published.source.short}): {published.water_warning}"
    yield from doubts_of_the_ground(here)


def cautions(reference: Reference, question: ReadingQuestion, ground: Ground) -> Iterator[Statement]:
    yield from _coast(reference, question, ground)
    yield from _other_ground(reference, ground)
    yield from _weakness(ground, ground.local)
    yield from _geometry(question, ground.local)
    yield from _water_level(question)
    if ground.station and ground.at_station and ground.station.note:
        yield (ground.station.note,)
    for flag in reference.flags:
        if ground.station and flag.station_id == ground.station.id:
            yield (f"Waiting for review: {flag.text}",)
    if question.range_ohm_m:
        yield ("Typed and published values come from inversions too, and carry the same kind of uncertainty.",)


def _coast(reference: Reference, question: ReadingQuestion, ground: Ground) -> Iterator[Statement]:
    """One setting spans the saline coast and the inland sands, so a low reading is told how far the sea is."""
    here = ground.locality
    lowest = min(question.lowest_ohm_m, question.beneath_ohm_m or policy.CLAY_OHM_M)
    if here.position and here.mapped and not here.whole_lga and lowest < (here.floor_ohm_m or 0):
        metres = reference.base_map.distance_to_coast_m(here.position)
        away = "under 1 km" if metres < 1000 else f"about {distance(round(metres, -3))}"
        yield (f"The sea or an estuary is {away} away on the base map, which leaves out the smaller tidal creeks.",)


def _other_ground(reference: Reference, ground: Ground) -> Iterator[Statement]:
    for area in ground.locality.other_ground:
        stations = len(reference.stations_in(area.scope))
        size = f" ({count(stations, 'station')})" if stations else ""
        yield (f"The survey of {area.name}{size} is local, but is set aside because its ground is {area.setting}.",)


def exclusions(evidence: Evidence) -> Iterator[Statement]:
    if evidence.excluded:
        shown = [f"{left.station.title} ({left.why})" for left in evidence.excluded[:8]]
        more = len(evidence.excluded) - len(shown)
        yield (f"Not counted in {evidence.name}: {listing(shown + ([f'{more} more'] if more else []))}.",)
    yield from map(range_statement, evidence.held_ranges)


def _weakness(ground: Ground, evidence: Evidence) -> Iterator[Statement]:
    stations = len(evidence.members)
    if evidence.ranges and not stations:
        yield (f"The evidence is weak: for {evidence.name} only a bare range is known, and no single station.",)
    elif stations and not evidence.bands:
        yield (f"The evidence is weak: only {count(stations, 'station')} in {evidence.name} can be compared with.",)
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
    if base is None or not evidence.members:
        return
    least_top, least_base, least_thickness = map(_least, evidence.lengths)
    where = f"the aquifers on record in {evidence.name}"
    if least_base and base < least_base * policy.MUCH_SMALLER:
        yield (
            f"The layer is much shallower than {where}: its depth to base is {number(base, 3)} m, and the least of "
            f"theirs is {number(least_base)} m.",
        )
    elif least_top and base < least_top:
        yield (
            f"The layer is much shallower than {where}: its depth to base is {number(base, 3)} m, and none of them "
            f"begins above {number(least_top)} m.",
        )
    if top is not None and least_thickness and base - top < least_thickness * policy.MUCH_SMALLER:
        yield (
            f"The layer is much thinner than {where}: it is {number(base - top, 3)} m thick, and the thinnest of "
            f"them is {number(least_thickness)} m.",
        )


def _least(lengths: Sequence[Length]) -> float | None:
    return lengths[0].figure.value if lengths else None


def _water_level(question: ReadingQuestion) -> Iterator[Statement]:
    level = question.water_level_m
    if level is None:
        return
    if question.base_m is not None and question.base_m <= level:
        yield (f"The layer lies above the water level ({number(level)} m), so it may be dry.",)
    elif question.top_m is not None and question.top_m < level:
        yield (f"The top of the layer is above the water level ({number(level)} m), so part of it may be dry.",)
