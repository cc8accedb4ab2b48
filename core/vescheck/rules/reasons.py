"""A decision in words: the clause that ends the headline, and the cited reasons beneath it."""

from collections.abc import Iterator
from statistics import median

from vescheck.earth.ranges import Range
from vescheck.reference.figures import Figure
from vescheck.reference.stations import PublishedRange
from vescheck.rules import policy
from vescheck.rules.answer import Statement
from vescheck.rules.bands import around
from vescheck.rules.cautions import exclusions
from vescheck.rules.evidence import Evidence, Excluded, Member
from vescheck.rules.locality import Locality
from vescheck.rules.range_words import how_recorded, range_statement
from vescheck.rules.regional_reasons import because_of_region, survey_statements
from vescheck.rules.verdict import Decision, Ground, Rule, by_bands
from vescheck.wording import count, distance, listing, number, ohm_m

INTERVAL = f"{policy.CENTRAL_SHARE:.0%} prediction interval"


def stations_in_words(evidence: Evidence) -> str:
    """`13 published stations`. In-house ones are always told apart."""
    total, own = len(evidence.members), evidence.in_house
    if own in (0, total):
        return count(total, f"{'in-house' if own else 'published'} station")
    return f"{number(total)} stations ({number(total - own)} published, {number(own)} in-house)"


def span_in_words(span: Range) -> str:
    return f"{number(span.low, 3)} to {ohm_m(span.high, 3)}"


def because(ground: Ground, decision: Decision, value: float) -> str:
    if decision.too_low:
        floor = ohm_m(ground.locality.floor_ohm_m or 0)
        return f"it is like others here, but nothing below {floor} is called normal where salt water may reach"
    clause = _by_rule(ground, decision, value)
    if not decision.unlike_station or decision.verdict == "anomalous":
        return clause
    if isinstance(ground.standing, Member):
        own = ground.standing.figure.shown
        return f"it is not within a factor of {policy.STATION_FACTOR} of this station's {own}, and {clause}"
    assert isinstance(ground.standing, Excluded)
    return f"this station's own value cannot be used ({ground.standing.why}), and {clause}"


def _by_rule(ground: Ground, decision: Decision, value: float) -> str:
    match = decision.match
    if decision.rule is Rule.STATION_CONFLICT:
        return "the figures on record for this station conflict, and nothing settles which is right"
    if isinstance(match, Member):
        kind = "in-house" if match.station.source.kind == "own" else "published"
        kind = kind if match.figure.source is match.station.source else "amended"
        where = "this station" if decision.rule is Rule.STATION_MATCH else match.station.title
        return f"it is within a factor of {policy.STATION_FACTOR} of the {kind} value for {where}, {match.figure.shown}"
    if ground.region and ground.local.is_empty:
        return because_of_region(ground.region, value, ground.locality)
    if decision.rule is Rule.NO_SETTING:
        return _no_setting(ground.locality)
    return _by_local_evidence(ground.local, decision, value)


def _no_setting(here: Locality) -> str:
    if here.mapped:
        return f"the ground in {here.lga} LGA is mixed, so say which kind you are on"
    return "no survey is on record there and its ground is not known, so say which kind it is"


def _by_local_evidence(evidence: Evidence, decision: Decision, value: float) -> str:
    match, wider = decision.match, decision.wider
    if isinstance(match, PublishedRange):
        inside = f"inside the range {how_recorded(match)} for {match.area.name}, {match.low.text} to {match.high.shown}"
        if wider:
            return f"it matches nothing on record for {evidence.name}, but is {inside}"
        return f"it is {_among(evidence, value)}, but {inside}" if evidence.bands else f"it is {inside}"
    if decision.rule is Rule.INFERRED and decision.verdict == "uncertain":
        doubt = f"it is not anomalous across {wider.name}" if wider else "no wider survey confirms it"
        return f"it is {_among(evidence, value)}, but their aquifers are only inferred and {doubt}"
    if evidence.bands:
        return f"it is {_among(evidence, value)}"
    unmatched = f"it matches nothing on record for {evidence.name}"
    if wider and decision.verdict == "anomalous":
        return f"{unmatched}, and is {_among(wider, value)}"
    if wider:
        return f"{unmatched}, yet is not anomalous across {wider.name}"
    return f"{unmatched}, and there are too few stations, here or in a wider scope, to call it anomalous"


def _among(evidence: Evidence, value: float) -> str:
    assert evidence.bands is not None
    observed, stations = evidence.bands.observed, f"the {stations_in_words(evidence)} in {evidence.name}"
    part = f"the central {policy.CENTRAL_SHARE:.0%}" if evidence.bands.trimmed else "the range"
    side = "below" if value < observed.low else "above"
    verdict = by_bands(evidence.bands, value)
    if verdict == "normal":
        return f"inside {part} of {stations}"
    if verdict == "anomalous":
        return f"well {side} {part} of {stations}"
    if observed.holds(value):
        return f"inside {part} of {stations}, but outside their {INTERVAL}"
    return f"{side} {part} of {stations}, but inside their {INTERVAL}"


def reasons(ground: Ground, decision: Decision) -> Iterator[Statement]:
    yield from _station(ground)
    yield from evidence_statements(ground.local, but=ground.standing)
    yield from map(range_statement, ground.local.ranges)
    if decision.wider:
        yield (f"The comparison was widened from {ground.local.name} to {decision.wider.name}.",)
        yield from evidence_statements(decision.wider)
        if isinstance(decision.match, PublishedRange):
            yield range_statement(decision.match)
    if ground.region:
        yield from survey_statements(ground.region)


def _station(ground: Ground) -> Iterator[Statement]:
    station, standing, resolution = ground.station, ground.standing, ground.resolution
    if station is None or resolution is None:
        return
    if ground.distance_m is not None:
        yield (
            f"The position is {distance(ground.distance_m)} from {station.title}, and is compared with all of "
            f"{ground.local.name}. Neighbours can differ severalfold, so that station is shown only for comparison.",
        )
    if isinstance(standing, Member):
        matching = f" Readings from {span_in_words(around(standing.value))} match it." if ground.at_station else ""
        yield (
            f"The {station.aquifer_term} at {station.title} has a resistivity of ",
            standing.figure,
            f".{matching}",
        )
    elif resolution.status == "conflicting":
        rivals = {claim.value: claim.source for claim in reversed(resolution.live)}
        parts: list[str | Figure] = [part for cell in reversed(rivals.values()) for part in (" or ", cell)]
        yield (f"The resistivity at {station.title} is in conflict: it is given as ", *parts[1:], ".")
    for amendment in station.amendments:
        if not amendment.suspended and any(claim.id == amendment.id for claim in resolution.live):
            by = listing(amendment.figure.source.authors)
            yield (f"That follows the {amendment.figure.source.kind} by {by}: {amendment.why.rstrip('.')}.",)
    for figure in ground.set_aside:
        yield (f"{station.title} is also given as ", figure, ", which is set aside for the reason shown below.")


def evidence_statements(evidence: Evidence, but: Member | Excluded | None = None) -> Iterator[Statement]:
    members, bands = evidence.members, evidence.bands
    if bands:
        low, high = members[0], members[-1]
        yield (
            f"The {stations_in_words(evidence)} in {evidence.name} run from ",
            *(low.figure, f" at {low.station.title} to ", high.figure, f" at {high.station.title}."),
        )
        central = f"central {policy.CENTRAL_SHARE:.0%}, the range used, is {span_in_words(bands.observed)}, and their "
        yield (
            f"Their {central if bands.trimmed else ''}{INTERVAL}, where one more such station would be expected to "
            f"fall, is computed as {span_in_words(bands.predicted)}.",
        )
    else:
        for member in (member for member in members if member != but):
            yield (
                f"The {member.station.aquifer_term} at {member.station.title} has a resistivity of ",
                member.figure,
                ".",
            )
    yield from exclusions(evidence)


def usual_range(ground: Ground) -> Range | None:
    """The values that the reading was found to be like or unlike, to tell whether it is low or high."""
    if ground.region and ground.region.has_enough:
        spans = [span for survey in ground.region.surveys for span in survey.spans]
        return Range(median(span.low for span in spans), median(span.high for span in spans))
    if ground.at_station and isinstance(ground.standing, Member):
        return around(ground.standing.value)
    return ground.local.bands.observed if ground.local.bands else ground.local.extremes
