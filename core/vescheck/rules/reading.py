"""The answer to "is this reading normal here?"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from vescheck.earth.position import Position, was_projected
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import PublishedRange, Station
from vescheck.rules import policy
from vescheck.rules.advice import METHOD_CAUSE, advice_at
from vescheck.rules.answer import MOST_LISTED, Answer, Bar, Basis, Edition, Highlight, Picture, Statement
from vescheck.rules.bands import around
from vescheck.rules.cautions import cautions, ground_warnings
from vescheck.rules.depths import depth_statements
from vescheck.rules.evidence import Engine, Member, Selection
from vescheck.rules.findings import Finding
from vescheck.rules.locality import possible_settings
from vescheck.rules.neighbours import neighbour_statements, neighbour_warnings, neighbours
from vescheck.rules.place_words import where
from vescheck.rules.precision import Precision
from vescheck.rules.question import Place, ReadingQuestion
from vescheck.rules.reasons import INTERVAL, because, reasons, stations_in_words, usual_range
from vescheck.rules.regional_reasons import TYPICAL, standing_elsewhere, survey_bars
from vescheck.rules.verdict import Decision, Ground, Rule, Verdict, decide, ground_at, poor_data, with_region
from vescheck.wording import OHM_M, distance, listing, ohm_m, range_in_words


def answer_reading(engine: Engine, question: ReadingQuestion, snapshot: Edition) -> Answer:
    value, reference = question.resistivity_ohm_m, engine.reference
    selection = Selection(question.as_of, question.use, question.leave_out)
    ground = ground_at(engine, question.place, selection, question.setting, question.lga)
    decision = decide(engine, ground, selection, value)
    ground = with_region(engine, ground, selection, decision)
    poor = poor_data(question.fit)
    verdict = "uncertain" if poor else decision.verdict
    evidence = decision.wider or ground.local
    findings = _findings(engine, ground, question)
    nearby = neighbours(reference, question, ground.locality)
    warnings = [*neighbour_warnings(nearby), *ground_warnings(engine, question, ground, selection)]
    swapped = None if was_projected(question.conversion) else _swapped(reference, question.place, ground)
    is_typical = ground.region is not None and ground.region.standing(value) == "typical"
    word = None if poor else _word(decision, is_typical=is_typical)

    shown = ohm_m(value, 3 if question.fit else 10)
    why = listing(poor) if poor else because(ground, decision, value)
    remarks = (
        *([standing_elsewhere(ground.region, value)] if ground.region and not (poor or ground.local.is_empty) else []),
        *(() if poor else _not_excluded(engine, question, ground, selection, verdict)),
        *_copied(ground, findings, value),
        *([f"Latitude and longitude look swapped: the other way round, the point is {swapped[1]}."] if swapped else []),
    )
    headline = [
        *([f"{word}."] if word == TYPICAL else []),
        f"The reading of {shown} is {verdict} {where(question.place, ground.locality)}: {why}.",
        *warnings,
        *remarks,
    ]
    return Answer(
        verdict=verdict,
        intent="reading",
        headline=" ".join(headline),
        word=word,
        snapshot=snapshot,
        as_of=question.as_of,
        question=question,
        value=value,
        stations=(question.place,) if isinstance(question.place, Station) else (),
        area=_main_area(question.place, ground),
        locality=ground.locality,
        basis=_basis(ground),
        region=ground.region,
        warnings=tuple(warnings),
        because=why,
        remarks=remarks,
        candidates=(f"{swapped[0].latitude}, {swapped[0].longitude}",) if swapped else (),
        possible_settings=possible_settings(reference, ground.locality),
        reasons=tuple(reasons(ground, decision)),
        depths=tuple(depth_statements(engine, ground, selection)),
        picture=_picture(question, ground, decision),
        cautions=(*neighbour_statements(nearby), *cautions(reference, question, ground)),
        findings=findings,
        causes=() if verdict == "normal" or (is_typical and not poor) else _causes(ground, value),
        next_steps=advice_at(ground.locality).next_steps(verdict),
        rules=tuple(_rules(question, ground, decision)),
        records=evidence.members,
        record_sources=evidence.sources,
    )


def _word(decision: Decision, *, is_typical: bool) -> str | None:
    """The banner's word, where "Uncertain" would say too little."""
    if decision.rule is Rule.NO_SETTING:
        return "Which ground?"
    return TYPICAL if decision.rule is Rule.REGIONAL and is_typical else None


def _basis(ground: Ground) -> Basis:
    if ground.at_station:
        return "station"
    if not ground.local.is_empty:
        return "local"
    return "regional" if ground.region and ground.region.has_enough else "none"


def _main_area(place: Place, ground: Ground) -> Area | None:
    """The area asked about, or else the largest that is local."""
    if isinstance(place, Station):
        return place.area
    if isinstance(place, Area):
        return place
    return None if ground.local.is_empty else ground.locality.areas[0]


def _swapped(reference: Reference, place: Place, ground: Ground) -> tuple[Position, str] | None:
    """The position with its two numbers exchanged, if that brings it beside a station, or into Nigeria."""
    if not isinstance(place, Position) or abs(place.longitude) > 90 or not ground.local.is_empty:
        return None
    exchanged = Position(place.longitude, place.latitude)
    if nearest := reference.nearest(exchanged, policy.NEARBY_M):
        return exchanged, f"{distance(nearest[1])} from {nearest[0].title}"
    town = None if ground.locality.state else reference.gazetteer.nearest(exchanged)
    return (exchanged, f"near {town[0].title}") if town else None


def _findings(engine: Engine, ground: Ground, question: ReadingQuestion) -> tuple[Finding, ...]:
    """Everything about the station shown. For an area, whatever touches a resistivity that the bands use."""
    if ground.station:
        return engine.facts.findings(question.as_of, [ground.station])
    findings = engine.facts.findings(question.as_of, ground.local.restated[:MOST_LISTED])
    return tuple(found for found in findings if any(fact.endswith("resistivity") for _, fact in found.facts))


def _copied(ground: Ground, findings: Sequence[Finding], value: float) -> Iterator[str]:
    station = ground.station
    if station is None:
        return
    for figure in ground.set_aside:
        if abs(figure.value - value) <= Precision(station).of(figure).slack:
            swaps = [
                found
                for found in findings
                if found.kind == "table_swap" and figure in found.figures(station, "set aside")
            ]
            owners = [other.title for found in swaps for other in found.stations if other is not station]
            whose = f"belongs to {listing(owners)}" if owners else "has been set aside"
            yield (
                f"It also equals the figure that {figure.table.locator()} wrongly gives for {station.title}, which "
                f"{whose}: was it measured, or copied?"
            )


def _not_excluded(
    engine: Engine, question: ReadingQuestion, ground: Ground, selection: Selection, verdict: Verdict
) -> Iterator[str]:
    """A verdict changes only at an edge, so trying each edge, and a value between each two, finds them all."""
    span = question.range_ohm_m
    if span is None:
        return
    edges = sorted({*span, *filter(span.holds, _edges(engine, ground, selection))})
    trials = [*edges, *((low * high) ** 0.5 for low, high in pairwise(edges))]
    others = {decide(engine, ground, selection, trial).verdict for trial in trials} - {verdict}
    possible: list[str] = [f"{'a' if other == 'normal' else 'an'} {other} value" for other in sorted(others)]
    if span.low < policy.CLAY_OHM_M <= question.resistivity_ohm_m:
        possible.append(f"{'one' if possible else 'a value'} as low as {advice_at(ground.locality).as_low_as}")
    outcome = f"cannot exclude {listing(possible, 'or')}" if possible else f"is {verdict} throughout"
    yield f"The range that fits the readings, {range_in_words(*span)} {OHM_M}, {outcome}."


def _edges(engine: Engine, ground: Ground, selection: Selection) -> Iterator[float]:
    """Every value at which a verdict can change."""
    yield policy.CLAY_OHM_M
    for member in (ground.standing, *ground.local.members[: policy.MIN_STATIONS]):
        if isinstance(member, Member):
            yield from around(member.value)
    for evidence in (ground.local, *ground.wider(engine, selection)):
        yield from (end for published in evidence.ranges for end in published.span)
        if evidence.bands:
            yield from (*evidence.bands.observed, *evidence.bands.predicted)
    if ground.region and ground.region.has_enough:
        yield from ground.region.not_anomalous


def _picture(question: ReadingQuestion, ground: Ground, decision: Decision) -> Picture | None:
    evidence = decision.wider or ground.local
    bars = tuple(_bars(ground, decision, question.resistivity_ohm_m))
    if not bars and not evidence.members:
        return None
    highlights = [Highlight("set aside", figure.value, "set aside") for figure in ground.set_aside]
    if isinstance(ground.standing, Member):
        highlights.insert(0, Highlight(ground.standing.station.title, ground.standing.value, "station"))
    label = f"{evidence.name}, {stations_in_words(evidence)}"
    shown = tuple(highlights) if evidence.members else ()
    return Picture(question.resistivity_ohm_m, question.range_ohm_m, bars, evidence.members, label, shown)


def _bars(ground: Ground, decision: Decision, value: float) -> Iterator[Bar]:
    local = ground.local
    for member in [ground.standing] if ground.at_station else [] if local.bands else local.members:
        if isinstance(member, Member):
            yield Bar(f"{member.station.title}, ×{policy.STATION_FACTOR} either way", around(member.value), "station")
    from_wider = [decision.match] if decision.wider and isinstance(decision.match, PublishedRange) else []
    for published in (*local.ranges, *from_wider):
        yield Bar(f"{published.area.name}, range in {published.source.short}", published.span, "observed")
    for scope in (local, decision.wider):
        if scope and scope.bands:
            share = f"central {policy.CENTRAL_SHARE:.0%}" if scope.bands.trimmed else "range"
            yield Bar(f"{scope.name}, {share} of stations", scope.bands.observed, "observed")
            yield Bar(f"{scope.name}, {INTERVAL}", scope.bands.predicted, "predicted")
    if ground.region:
        yield from survey_bars(ground.region, value)


def _causes(ground: Ground, value: float) -> tuple[Statement, ...]:
    usual, advice = usual_range(ground), advice_at(ground.locality)
    if value < policy.CLAY_OHM_M or (usual and value < usual.low):
        return (*advice.low_causes, METHOD_CAUSE)
    return (*advice.high_causes, METHOD_CAUSE) if usual and value > usual.high else ()


def _rules(question: ReadingQuestion, ground: Ground, decision: Decision) -> Iterator[str]:
    if not ground.local.is_empty:
        yield (
            f"Local evidence is pooled from every survey in the same ground that has a station within "
            f"{distance(policy.NEARBY_M)}, or is of this town or this LGA."
        )
    if decision.unlike_station:
        yield f"{Rule.STATION_MATCH.value} Any other is anomalous if it is so for the area, and else uncertain."
    yield decision.rule.value
    if decision.wider:
        yield Rule.BOTH_BANDS.value
    if decision.too_low:
        yield f"In coastal sediments, a reading below {ohm_m(ground.locality.floor_ohm_m or 0)} is never normal."
    if question.fit:
        yield (
            f"An inversion is uncertain when its misfit exceeds {policy.MAX_MISFIT_PERCENT:g}%, an unresolved "
            f"segment offset exceeds a factor of {policy.MAX_SEGMENT_FACTOR}, or the layer lies too deep to reach."
        )
    yield "These limits are the policy of VES Check, not the finding of any paper."
