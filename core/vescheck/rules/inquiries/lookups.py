"""What is on record at a station, in an area, or in the whole snapshot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from statistics import median

from vescheck.earth.setting import Setting
from vescheck.reference.areas import Area
from vescheck.reference.stations import PublishedRange, Station
from vescheck.rules.answer import MOST_LISTED, Answer, Bar, Edition, Picture, Statement
from vescheck.rules.depths import depths_in
from vescheck.rules.evidence import Engine, Evidence
from vescheck.rules.inquiries.comparisons import answer_ranking
from vescheck.rules.inquiries.inquiry import (
    Inquiry,
    evidence_of,
    findings_on,
    stations_of,
    title_of,
)
from vescheck.rules.inquiries.source_checks import not_on_record
from vescheck.rules.inquiries.station_lookups import DETAILS, layer_table, station_cautions, tell
from vescheck.rules.range_words import range_statement
from vescheck.rules.reasons import INTERVAL, evidence_statements, stations_in_words
from vescheck.wording import count, day, distance, listing, number, ohm_m

_MOST_IN_HEADLINE = 3


def answer_lookup(engine: Engine, inquiry: Inquiry, snapshot: Edition) -> Answer:
    on, topic = inquiry.as_of, inquiry.topic
    blank = Answer(verdict=None, intent="lookup", headline="", snapshot=snapshot, as_of=on, area=inquiry.area)
    stations = stations_of(engine, inquiry.subjects, on)
    if topic == "findings":
        return _problems(engine, inquiry, stations, blank)
    if inquiry.named and len(inquiry.named) == len(inquiry.subjects):
        told = [tell(engine, station, inquiry) for station in stations]
        with_layers = stations if topic not in DETAILS or topic == "curve label" else []
        return replace(
            blank,
            headline=" ".join(headline for headline, _ in told) or not_on_record(inquiry).headline,
            stations=inquiry.named,
            reasons=tuple(cited for _, cited in told),
            layers=tuple(layer_table(engine, station, on) for station in with_layers if station.cells),
            cautions=tuple(line for station in stations for line in station_cautions(station)),
            findings=engine.facts.findings(on, stations),
        )
    if stations and (topic in ("thickness", "depth") or inquiry.layer):
        return replace(answer_ranking(engine, inquiry, snapshot), intent="lookup", stations=())
    if stations and inquiry.subjects and topic in DETAILS and topic != "citation":
        shown = stations[:MOST_LISTED]
        which = "Each is" if shown == stations else f"The first {MOST_LISTED} are"
        return replace(
            blank,
            headline=f"The snapshot has {count(len(stations), 'station')} {inquiry.where}. {which} listed below.",
            reasons=tuple(tell(engine, station, inquiry)[1] for station in shown),
            findings=findings_on(engine, shown, topic, on),
        )
    places = [subject for subject in inquiry.subjects if not isinstance(subject, Station)]
    if places and topic in ("thickness", "depth"):
        return _published_lengths(engine, places, inquiry, blank)
    return _area(engine, places[0], inquiry, blank) if len(places) == 1 else _coverage(engine, places, inquiry, blank)


def _published_lengths(engine: Engine, places: Sequence[Area | Setting], inquiry: Inquiry, blank: Answer) -> Answer:
    """The depths or thicknesses that ranges give, where no station is on record. The nearest come first."""
    evidence = [evidence_of(engine, place, inquiry.as_of) for place in places]
    ranges = [published for each in evidence for published in each.ranges]

    def away_m(published: PublishedRange) -> float:
        centre = engine.reference.extents[published.area.id].centre
        return centre.distance_m(inquiry.near) if centre and inquiry.near else inf

    told = []
    for published in sorted(ranges, key=away_m):
        if ends := published.depths if inquiry.topic == "depth" else published.thicknesses:
            span = " to ".join(dict.fromkeys(end.shown for end in ends))
            far = f", {distance(away_m(published))} away" if away_m(published) < inf else ""
            told.append(f"In {published.area.name}{far}, the aquifer's {ends[0].quantity} is {span}.")
    rest = [f"The rest of the {number(len(told))} are listed below."] if len(told) > _MOST_IN_HEADLINE else []
    return replace(
        blank,
        headline=" ".join([*told[:_MOST_IN_HEADLINE], *rest]) or f"No {inquiry.topic} is on record {inquiry.where}.",
        depths=tuple(line for each in evidence for line in depths_in(engine, each, inquiry.as_of)),
    )


def _area(engine: Engine, place: Area | Setting, inquiry: Inquiry, blank: Answer) -> Answer:
    on, name = inquiry.as_of, place.name
    evidence = evidence_of(engine, place, on)
    ranges = evidence.ranges
    sentences = []
    if inquiry.topic == "stations" and (stations := stations_of(engine, [place], on)):
        titles = listing((station.title for station in stations), most=20)
        sentences.append(f"{name} has {count(len(stations), 'station')}: {titles}.")
    if inquiry.topic == "citation" and evidence.sources:
        sentences.append(f"The stations in {name} come from {listing(source.short for source in evidence.sources)}.")
    sentences += [_spread(evidence)] if evidence.members else []
    sentences += [
        f"Aquifer resistivities in {name} run from {span.low.text} to {span.high.shown} ({span.source.short})."
        for span in (ranges if isinstance(place, Area) else ())
    ]
    if ranges and isinstance(place, Setting):
        sentences.append(f"{name} has {count(len(ranges), 'published range')}, listed below.")
    sentences += ["No single station is on record there."] if ranges and not evidence.members else []
    bars = [Bar(f"{span.area.name}, range in {span.source.short}", span.span, "observed") for span in ranges]
    if bands := evidence.bands:
        bars.append(Bar(f"{name}, {'central ' if bands.trimmed else ''}range of stations", bands.observed, "observed"))
        bars.append(Bar(f"{name}, {INTERVAL}", bands.predicted, "predicted"))
    picture = Picture(None, None, tuple(bars), evidence.members, f"{name}, {stations_in_words(evidence)}")
    return replace(
        blank,
        headline=" ".join(sentences) or f"No aquifer resistivity is on record for {name} as of {day(on)}.",
        reasons=(*evidence_statements(evidence), *map(range_statement, ranges)),
        picture=picture if bars else None,
        depths=tuple(depths_in(engine, evidence, on)),
        findings=findings_on(engine, evidence.restated[:MOST_LISTED], "resistivity", on),
        records=evidence.members,
        record_sources=evidence.sources,
    )


def _spread(evidence: Evidence) -> str:
    members = evidence.members
    low, high = members[0], members[-1]
    terms = {member.station.aquifer_term for member in members}
    term = terms.pop() if len(terms) == 1 else f"aquifer (inferred at {count(evidence.inferred, 'station')})"
    if low is high:
        return f"Only {low.station.title} counts in {evidence.name}. Its {term} has {low.figure.shown}."
    return (
        f"Across the {stations_in_words(evidence)} in {evidence.name}, the resistivity of the {term} runs from "
        f"{low.figure.text} to {high.figure.shown}, with a median of {ohm_m(median(m.value for m in members), 4)}."
    )


def _coverage(engine: Engine, places: Sequence[Area | Setting], inquiry: Inquiry, blank: Answer) -> Answer:
    on = inquiry.as_of
    everywhere: Sequence[Area | Setting] = places or list(engine.reference.areas.values())
    reasons: list[Statement] = []
    restated: list[Station] = []
    for place in everywhere[:MOST_LISTED]:
        evidence = evidence_of(engine, place, on)
        reasons += list(evidence_statements(evidence))[:1]
        reasons += map(range_statement, evidence.ranges)
        restated += evidence.restated
    stations = count(len(stations_of(engine, places, on)), "station")
    return replace(
        blank,
        headline=f"The snapshot holds {stations} for {listing(map(title_of, everywhere)) or 'no area'}.",
        reasons=tuple(reasons),
        findings=findings_on(engine, restated[:MOST_LISTED], "resistivity", on),
    )


def _problems(engine: Engine, inquiry: Inquiry, stations: Sequence[Station], blank: Answer) -> Answer:
    findings = engine.facts.findings(inquiry.as_of, stations)
    errors = [finding for finding in findings if finding.severity == "error"]
    inside = set(stations)
    faulty = tuple(dict.fromkeys(station for finding in errors for station in finding.stations if station in inside))
    lesser = Counter(finding.severity for finding in findings if finding.severity != "error")
    headline = f"The audits find no error {inquiry.where}." if stations else not_on_record(inquiry).headline
    if errors:
        share = f"{number(len(faulty))} of the {count(len(stations), 'station')} {inquiry.where}"
        share = f"all {count(len(faulty), 'station')} {inquiry.where}" if len(faulty) == len(stations) > 2 else share
        titles = listing((station.title for station in faulty), most=15)
        where = inquiry.where if inquiry.named == faulty else f"at {share}: {titles}"
        headline = f"The audits find {count(len(errors), 'error')} {where}."
    if lesser:
        headline += f" They raise {listing(count(total, severity) for severity, total in lesser.items())} besides."
    if len(errors) > MOST_LISTED:
        headline += f" The first {MOST_LISTED} errors are shown."
    shown = tuple(errors or findings)[:MOST_LISTED]
    return replace(blank, headline=headline, stations=inquiry.named or faulty[:MOST_LISTED], findings=shown)
