"""What is on record at a station, in an area, or in the whole snapshot."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from statistics import median

from vescheck.reference.figures import Figure, Quantity
from vescheck.reference.geography import Area
from vescheck.reference.stations import LAYER_QUANTITIES, Station
from vescheck.rules.answer import MOST_LISTED, Answer, Bar, Edition, Picture, Statement
from vescheck.rules.comparisons import answer_ranking
from vescheck.rules.curves import check_label, station_curve_type
from vescheck.rules.evidence import Engine, Evidence, Selection
from vescheck.rules.inquiry import (
    Inquiry,
    evidence_of,
    findings_on,
    layer_term,
    opening,
    stated,
    stations_of,
    title_of,
)
from vescheck.rules.question import Setting
from vescheck.rules.reasons import INTERVAL, evidence_statements, range_statement, stations_in_words
from vescheck.rules.source_checks import not_on_record
from vescheck.rules.verdict import span_of
from vescheck.wording import count, listing, number, ohm_m

Told = tuple[str, list[Statement]]
"""A headline, and the cited statements behind it."""


def answer_lookup(engine: Engine, inquiry: Inquiry, snapshot: Edition) -> Answer:
    on, topic = inquiry.as_of, inquiry.topic
    blank = Answer(verdict=None, intent="lookup", headline="", snapshot=snapshot, as_of=on, area=inquiry.area)
    stations = stations_of(engine, inquiry.subjects, on)
    if topic == "findings":
        return _problems(engine, inquiry, stations, blank)
    if inquiry.named and len(inquiry.named) == len(inquiry.subjects):
        told = [_station(engine, station, inquiry) for station in stations]
        return replace(
            blank,
            headline=" ".join(headline for headline, _ in told) or not_on_record(inquiry).headline,
            stations=inquiry.named,
            reasons=tuple(line for _, lines in told for line in lines),
            cautions=tuple(line for station in stations for line in station_cautions(station)),
            findings=engine.facts.findings(on, stations),
        )
    if stations and (topic in ("thickness", "depth") or inquiry.layer):
        return replace(answer_ranking(engine, inquiry, snapshot), intent="lookup", stations=())
    if stations and inquiry.subjects and topic in ("curve label", "coordinates", "lithology", "misfit"):
        shown = stations[:MOST_LISTED]
        return replace(
            blank,
            headline=f"{count(len(stations), 'station')} {inquiry.where}: {'each' if shown == stations else f'the first {MOST_LISTED}'} listed below.",
            reasons=tuple(_station(engine, station, inquiry)[1][0] for station in shown),
            findings=findings_on(engine, shown, topic, on),
        )
    places = [subject for subject in inquiry.subjects if not isinstance(subject, Station)]
    return _area(engine, places[0], inquiry, blank) if len(places) == 1 else _coverage(engine, places, inquiry, blank)


def station_cautions(station: Station) -> Iterator[Statement]:
    if station.inferred:
        yield (
            f"The source names no aquifer at {station.title}. The value used is that of its {station.aquifer_term}.",
        )
    if station.marks:
        yield (f"{station.title} is marked {listing(station.marks)}, and is not counted in verdicts.",)
    if station.note:
        yield (station.note,)


def _station(engine: Engine, station: Station, inquiry: Inquiry) -> Told:
    title, topic = station.title, inquiry.topic
    source = f"{station.source.short}, {station.table.locator()}"
    if topic == "curve label":
        return _curve(station)
    if topic == "coordinates" and station.coordinates:
        latitude, longitude = station.coordinates
        text = f"{title}, in {station.area.name}, is at latitude {latitude.text}, longitude {longitude.text}."
        return text, [(f"{title}: latitude ", latitude, ", longitude ", longitude, ".")]
    details = {
        "coordinates": f"{title} is in {station.area.name}. No coordinates are on record for it.",
        "lithology": f"The {station.aquifer_term} at {title} is recorded as {station.lithology} ({station.source.short})."
        if station.lithology
        else f"No lithology is on record for {title}.",
        "misfit": f"No misfit is on record for {title}."
        if station.rms_percent is None
        else f"The model at {title} has an RMS misfit of {number(station.rms_percent)}% ({source}).",
        "citation": f"The layers of {title} are in {source}.",
    }
    if topic in details:
        return details[topic], [(f"{details[topic]} Its source: ", station.source, ".")]
    layer = inquiry.layer or station.aquifer_layer
    table = [_layer(engine, station, row, inquiry.as_of) for row in range(1, len(station.cells) + 1)]
    layers = f"{title} has {count(len(station.cells), 'layer')}"
    if layer is None or layer > len(station.cells):
        return f"{layers}, and {'none is named as the aquifer' if layer is None else f'no layer {layer}'}.", table
    term = layer_term(station, layer)

    def brief(number: int, quantity: Quantity) -> str:
        return stated(engine, station, number, quantity, inquiry.as_of).brief

    endless = layer == len(station.cells) and station.cell(layer, "thickness") is None
    top = f"a depth to top of {brief(layer - 1, 'depth to base')}" if layer > 1 else "its top at the surface"
    base = "no base within the sounding's reach" if endless else f"a depth to base of {brief(layer, 'depth to base')}"
    if topic == "thickness":
        thick = (
            "is the last layer, so no thickness is known for it"
            if endless
            else f"has a thickness of {brief(layer, 'thickness')}"
        )
        return f"{opening(term)} at {title} {thick}.", table
    if topic == "depth":
        return f"{opening(term)} at {title} has {top} and {base}.", table
    resistivity = f"has a resistivity of {brief(layer, 'resistivity')}"
    if topic == "layers":
        which = f"Layer {layer}, {term}," if layer == station.aquifer_layer else opening(term)
        return f"{layers}, listed below. {which} {resistivity}, with {top} and {base}.", table
    aside = engine.facts.resolve(station, layer, "resistivity", inquiry.as_of)
    wrong = [claim.source for claim in aside.put_aside if claim.value not in aside.values]
    warning = "".join(f" The {cell.shown} in {cell.table.locator()} is set aside." for cell in wrong[:1])
    return f"{opening(term)} at {title} {resistivity}.{warning}", table


def _layer(engine: Engine, station: Station, layer: int, on: date) -> Statement:
    """One row of the table, cited once at its end unless a figure comes from elsewhere."""
    term = f", the {station.aquifer_term}" if layer == station.aquifer_layer else ""
    parts: list[str | Figure] = []
    for quantity in LAYER_QUANTITIES:
        holds = stated(engine, station, layer, quantity, on)
        if holds.figure or holds.rivals:
            parts += ["; " if parts else "", f"{quantity} ", *holds.cited]  # type: ignore[list-item]
    return (f"Layer {layer}{term}: ", *parts, ".")


def _curve(station: Station) -> Told:
    derived, label = station_curve_type(station), station.label
    text = (
        f"The layers at {station.title} give curve type {derived}."
        if derived
        else f"{station.title} has under three distinct layers, and so no curve type."
    )
    if label is None:
        return f"{text} No label is on record.", [
            (f"{text} They are in {station.table.locator()} ", station.source, ".")
        ]
    how = "wrongly labels" if check_label(label.text, derived) == "wrong" else "labels"
    return f"{text} The source {how} it {label.text}.", [(f"{text} The source {how} it ", label, ".")]


def _area(engine: Engine, place: Area | Setting, inquiry: Inquiry, blank: Answer) -> Answer:
    on = inquiry.as_of
    evidence = evidence_of(engine, place, on)
    ranges = engine.ranges(place, Selection(on)) if isinstance(place, Area) else []
    members, sentences = evidence.members, []
    if members:
        sentences.append(_spread(evidence))
    sentences += [
        f"{span.source.short} gives aquifer resistivities in {place.name} from {span.low.text} to {span.high.shown}."
        for span in ranges
    ]
    if ranges and not members:
        sentences.append("No single station is on record there.")
    stations = stations_of(engine, [place], on)
    if inquiry.topic == "stations" and stations:
        sentences.insert(
            0,
            f"{place.name} has {count(len(stations), 'station')}: {listing((station.title for station in stations), most=20)}.",
        )
    if inquiry.topic == "citation" and evidence.sources:
        sentences.insert(
            0, f"The stations in {place.name} come from {listing(source.short for source in evidence.sources)}."
        )
    bars = [Bar(f"{place.name}, range in {span.source.short}", span_of(span), "observed") for span in ranges]
    if evidence.bands:
        bars += [
            Bar(
                f"{place.name}, {'central range' if evidence.bands.trimmed else 'range'} of stations",
                evidence.bands.observed,
                "observed",
            ),
            Bar(f"{place.name}, {INTERVAL}", evidence.bands.predicted, "predicted"),
        ]
    return replace(
        blank,
        headline=" ".join(sentences) or f"No aquifer resistivity is on record for {place.name} on that date.",
        reasons=(*evidence_statements(evidence), *map(range_statement, ranges)),
        picture=Picture(None, None, tuple(bars), members, f"{place.name}, {stations_in_words(evidence)}")
        if bars
        else None,
        findings=findings_on(engine, evidence.restated[:MOST_LISTED], "resistivity", on),
        records=members,
        record_sources=evidence.sources,
    )


def _spread(evidence: Evidence) -> str:
    members = evidence.members
    terms = {member.station.aquifer_term for member in members}
    term = terms.pop() if len(terms) == 1 else f"aquifer (inferred at {count(evidence.inferred, 'station')})"
    opening = f"Across the {stations_in_words(evidence)} in {evidence.name}, the resistivity of the {term}"
    if len(members) == 1:
        return f"The {term} at {members[0].station.title}, the one station counted in {evidence.name}, has a resistivity of {members[0].figure.shown}."
    middle = ohm_m(median(member.value for member in members), 4)
    return f"{opening} runs from {members[0].figure.text} to {members[-1].figure.shown}, with a median of {middle}."


def _coverage(engine: Engine, places: Sequence[Area | Setting], inquiry: Inquiry, blank: Answer) -> Answer:
    on = inquiry.as_of
    everywhere: Sequence[Area | Setting] = places or list(engine.reference.areas.values())
    reasons: list[Statement] = []
    restated: list[Station] = []
    for place in everywhere[:MOST_LISTED]:
        evidence = evidence_of(engine, place, on)
        reasons += list(evidence_statements(evidence))[:1]
        reasons += map(range_statement, engine.ranges(place, Selection(on)) if isinstance(place, Area) else ())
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
    also = (
        f" They {'also ' if errors else ''}raise {listing(count(total, kind) for kind, total in lesser.items())}."
        if lesser
        else ""
    )
    if not stations:
        headline = not_on_record(inquiry).headline
    elif errors:
        titles = listing((station.title for station in faulty), most=15)
        headline = f"The audits find {count(len(errors), 'error')} at {len(faulty)} of the {count(len(stations), 'station')} {inquiry.where}: {titles}.{also}"
    else:
        headline = f"The audits find no error {inquiry.where}.{also}"
    more = (
        [(f"The first {MOST_LISTED} errors are shown. The Findings page lists them all.",)]
        if len(errors) > MOST_LISTED
        else []
    )
    return replace(
        blank,
        headline=headline,
        stations=inquiry.named or faulty[:MOST_LISTED],
        cautions=tuple(more),
        findings=tuple(errors or findings)[:MOST_LISTED],
    )
