"""The answer to "is this reading normal here?"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from vescheck.earth.position import Position
from vescheck.earth.setting import NIGER_DELTA, Setting
from vescheck.reference.stations import Station
from vescheck.rules import advice, policy
from vescheck.rules.answer import MOST_LISTED, Answer, Bar, Edition, Highlight, Picture, Statement
from vescheck.rules.bands import around
from vescheck.rules.cautions import cautions, low_warnings
from vescheck.rules.evidence import Engine, Evidence, Member, Selection
from vescheck.rules.findings import Finding
from vescheck.rules.precision import Precision
from vescheck.rules.question import Place, ReadingQuestion
from vescheck.rules.reasons import INTERVAL, because, extent, reasons, span_in_words, stations_in_words
from vescheck.rules.verdict import Decision, Ground, Rule, Verdict, decide, ground_at, poor_data, span_of
from vescheck.wording import distance, listing, ohm_m

_REACH = distance(policy.NEARBY_M)


def answer_reading(engine: Engine, question: ReadingQuestion, snapshot: Edition) -> Answer:
    value = question.resistivity_ohm_m
    selection = Selection(question.as_of, question.use, question.leave_out)
    ground = ground_at(engine, question.place, selection)
    decision = decide(engine, ground, selection, value)
    poor = poor_data(question.fit)
    verdict = "uncertain" if poor else decision.verdict
    evidence = decision.wider or ground.evidence
    findings = _findings(engine, ground, question)
    picture = _picture(question, ground, decision, evidence)

    shown = ohm_m(value, 3 if question.fit else 10)
    why = listing(poor) if poor else because(ground, decision, value)
    headline = [f"The reading of {shown} is {verdict} {_where(question.place, ground)}: {why}."]
    if picture and not poor:
        headline += _not_excluded(engine, ground, selection, picture, verdict)
    headline += [*low_warnings(question), *_copied(ground, findings, value)]
    too_far = decision.rule is Rule.TOO_FAR
    candidates = tuple(map(str, engine.reference.settings)) if too_far else ()
    if too_far and (swapped := _swapped(engine, question.place, ground)):
        headline.append(f"Latitude and longitude look swapped: the other way round, the point is {swapped[1]}.")
        candidates = (f"{swapped[0].latitude}, {swapped[0].longitude}", *candidates)
    return Answer(
        verdict=verdict,
        intent="reading",
        headline=" ".join(headline),
        snapshot=snapshot,
        as_of=question.as_of,
        question=question,
        value=value,
        stations=(question.place,) if isinstance(question.place, Station) else (),
        area=ground.area,
        candidates=candidates,
        reasons=tuple(_too_far(engine) if too_far else reasons(ground, decision)),
        picture=picture,
        cautions=tuple(cautions(engine.reference, question, ground)),
        findings=findings,
        causes=() if verdict == "normal" else _causes(ground, decision, value),
        next_steps=advice.next_steps(verdict),
        rules=tuple(_rules(question, ground, decision)),
        records=evidence.members if evidence else (),
        record_sources=evidence.sources if evidence else (),
    )


def _where(place: Place, ground: Ground) -> str:
    if isinstance(place, Station):
        return f"at {place.title}"
    if isinstance(place, Position):
        return f"at {place}{f' in {ground.area.name}' if ground.area else ''}"
    return f"for {place.name} as a whole" if isinstance(place, Setting) else f"in {place.name}"


def _swapped(engine: Engine, place: Place, ground: Ground) -> tuple[Position, str] | None:
    """The position with its two numbers exchanged, if that brings it ten times nearer to a station."""
    if not isinstance(place, Position) or abs(place.longitude) > 90 or ground.distance_m is None:
        return None
    exchanged = Position(place.longitude, place.latitude)
    nearest = engine.reference.nearest(exchanged, lambda _: True)
    if nearest is None or nearest[1] * 10 > ground.distance_m:
        return None
    return exchanged, f"{distance(nearest[1])} from {nearest[0].title}"


def _too_far(engine: Engine) -> Iterator[Statement]:
    reference = engine.reference
    yield (f"A position, read as WGS 84, is compared only with an area that has a station within {_REACH}.",)
    if unlocated := listing(area.name for area in reference.areas_without_coordinates):
        yield (f"No coordinates are known for {unlocated}. If the point is in one of these, ask by the area's name.",)
    if reference.settings:
        settings = listing(map(str, reference.settings), "or")
        yield (f"If the ground there is {settings}, you can compare with that whole setting.",)


def _findings(engine: Engine, ground: Ground, question: ReadingQuestion) -> tuple[Finding, ...]:
    """Everything about the station shown. For an area, whatever touches a resistivity that the bands use."""
    if ground.evidence is None:
        return ()
    if ground.station:
        return engine.facts.findings(question.as_of, [ground.station])
    findings = engine.facts.findings(question.as_of, ground.evidence.restated[:MOST_LISTED])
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
    engine: Engine, ground: Ground, selection: Selection, picture: Picture, verdict: Verdict
) -> Iterator[str]:
    """A verdict changes only at a band's edge, so trying each edge, and a value between each two, finds them all."""
    span = picture.range_ohm_m
    if span is None:
        return
    bands = [bar.span for bar in picture.bars]
    bands += [band for wider in ground.wider(engine, selection) if wider.bands for band in wider.bands[:2]]
    bands += [
        around(member.value) for member in (ground.evidence.members[: policy.MIN_STATIONS] if ground.evidence else ())
    ]
    edges = sorted({*span, policy.CLAY_OR_BRACKISH_OHM_M, *(edge for band in bands for edge in band)})
    trials = [*edges, *((low * high) ** 0.5 for low, high in pairwise(edges))]
    others = {decide(engine, ground, selection, trial).verdict for trial in trials if span.holds(trial)} - {verdict}
    possible: list[str] = [f"{'a' if other == 'normal' else 'an'} {other} value" for other in sorted(others)]
    if span.low < policy.CLAY_OR_BRACKISH_OHM_M <= (picture.reading_ohm_m or 0):
        possible.append("one as low as clay or brackish water")
    outcome = f"cannot exclude {listing(possible, 'or')}" if possible else f"is {verdict} throughout"
    yield f"The range that fits the readings, {span_in_words(span)}, {outcome}."


def _picture(
    question: ReadingQuestion, ground: Ground, decision: Decision, evidence: Evidence | None
) -> Picture | None:
    if ground.evidence is None or evidence is None:
        return None
    bars, highlights = [], []
    factor = f"×{policy.STATION_FACTOR} either way"
    if isinstance(ground.standing, Member):
        highlights.append(Highlight(ground.standing.station.title, ground.standing.value, "station"))
    highlights += [Highlight("set aside", figure.value, "set aside") for figure in ground.set_aside]
    matched = [ground.standing] if ground.at_station else [] if ground.evidence.bands else ground.evidence.members
    bars += [
        Bar(f"{member.station.title}, {factor}", around(member.value), "station")
        for member in matched
        if isinstance(member, Member)
    ]
    bars += [
        Bar(f"{span.area.name}, range in {span.source.short}", span_of(span), "observed") for span in ground.ranges
    ]
    for scope in (ground.evidence, decision.wider):
        if scope and scope.bands:
            share = f"central {policy.CENTRAL_SHARE:.0%}" if scope.bands.trimmed else "range"
            bars.append(Bar(f"{scope.name}, {share} of stations", scope.bands.observed, "observed"))
            bars.append(Bar(f"{scope.name}, {INTERVAL}", scope.bands.predicted, "predicted"))
    if not bars and not evidence.members:
        return None
    label = f"{evidence.name}, {stations_in_words(evidence)}"
    return Picture(
        question.resistivity_ohm_m,
        question.range_ohm_m,
        tuple(bars),
        evidence.members,
        label,
        tuple(highlights),
    )


def _causes(ground: Ground, decision: Decision, value: float) -> tuple[Statement, ...]:
    usual = extent(ground, decision)
    if value < policy.CLAY_OR_BRACKISH_OHM_M or (usual and value < usual.low):
        return (*advice.LOW_CAUSES, advice.METHOD_CAUSE)
    return (*advice.HIGH_CAUSES, advice.METHOD_CAUSE) if usual and value > usual.high else ()


def _rules(question: ReadingQuestion, ground: Ground, decision: Decision) -> Iterator[str]:
    if ground.distance_m is not None and decision.rule is not Rule.TOO_FAR:
        yield Rule.TOO_FAR.value
    if decision.unlike_station:
        yield f"{Rule.STATION_MATCH.value} Any other is anomalous if it is so for the area, and else uncertain."
    yield decision.rule.value
    if decision.wider:
        yield Rule.BOTH_BANDS.value
    if decision.too_low:
        yield f"Below {ohm_m(policy.CLAY_OR_BRACKISH_OHM_M)} in {NIGER_DELTA} a reading is never normal."
    if question.fit:
        yield (
            f"An inversion is uncertain when its misfit exceeds {policy.MAX_MISFIT_PERCENT:g}%, an unresolved "
            f"segment offset exceeds a factor of {policy.MAX_SEGMENT_FACTOR}, or the layer lies too deep to reach."
        )
    yield "These limits are the policy of VES Check, not the finding of any paper."
