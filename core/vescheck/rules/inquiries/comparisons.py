"""Which is higher? Places side by side, or the stations of a place in order. The highest always comes first."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from vescheck.reference.areas import Area
from vescheck.reference.figures import Quantity
from vescheck.reference.stations import Station
from vescheck.rules.answer import MOST_LISTED, Answer, Edition, Statement
from vescheck.rules.evidence import Engine, Selection
from vescheck.rules.inquiries.inquiry import (
    Inquiry,
    Subject,
    findings_on,
    layer_term,
    opening,
    stated,
    stations_of,
    title_of,
)
from vescheck.rules.range_words import range_statement
from vescheck.wording import OHM_M, count, listing, number

_WORDS = {
    "resistivity": ("highest", "lowest", "higher"),
    "thickness": ("greatest", "least", "greater"),
    "depth to base": ("greatest", "least", "greater"),
    "depth to top": ("greatest", "least", "greater"),
}
_NOT_BETTER = "A higher resistivity does not mean more water, or safer water."


class _Entry(NamedTuple):
    subject: Subject
    value: float | None
    """None where nothing can be ranked."""
    brief: str
    reasons: Sequence[Statement]
    stations: Sequence[Station]
    """Those whose figures it shows."""


class _Measure(NamedTuple):
    name: str
    quantity: Quantity
    layers_up: int = 0

    def shown(self, value: float) -> str:
        return f"{number(value, 4)} {OHM_M if self.quantity == 'resistivity' else 'm'}"


def answer_comparison(engine: Engine, inquiry: Inquiry, snapshot: Edition) -> Answer:
    """Its subjects, or else every area. An area is ranked by the median of its stations."""
    subjects = inquiry.subjects or tuple(engine.reference.areas.values())
    measure = _measure(inquiry, stations_of(engine, subjects, inquiry.as_of))
    entries = [
        _station(engine, subject, measure, inquiry)
        if isinstance(subject, Station)
        else _place(engine, subject, measure, inquiry)
        for subject in subjects
    ]
    ranked = _highest_first(entries)
    unranked = [entry for entry in entries if entry.value is None]
    sentences = (
        [_in_order(ranked, measure)] if len(ranked) > 1 else [f"These cannot be put in order of {measure.name}."]
    )
    left = unranked if len(ranked) > 1 else [*ranked, *unranked]
    if left:
        sentences.append(f"{'Not ranked: ' if len(ranked) > 1 else ''}{'; '.join(map(_named, left[:12]))}.")
    return _answer(engine, inquiry, snapshot, " ".join(sentences), [*ranked, *unranked][:MOST_LISTED], measure)


def answer_ranking(engine: Engine, inquiry: Inquiry, snapshot: Edition) -> Answer:
    """The stations inside its subjects; with a value, only those beyond it."""
    stations = stations_of(engine, inquiry.subjects, inquiry.as_of)
    measure = _measure(inquiry, stations)
    ranked = _highest_first([_station(engine, station, measure, inquiry) for station in stations])
    if not ranked:
        return answer_comparison(engine, inquiry, snapshot)
    lowest, limit = inquiry.order == "lowest", inquiry.value
    among = f"the {count(len(ranked), 'station')} {inquiry.where}"
    among += f" that have a trusted {measure.name}" if len(ranked) < len(stations) else ""
    if limit is not None:
        ranked = [entry for entry in ranked if entry.value and (entry.value < limit if lowest else entry.value > limit)]
        side = f"{'below' if lowest else 'above'} {measure.shown(limit)}"
        names = f": {listing(title_of(entry.subject) for entry in ranked)}" if ranked else ""
        headline = f"The {measure.name} is {side} at {len(ranked) or 'none'} of {among}{names}."
    else:
        most, least, _ = _WORDS[measure.name]
        ends = [f"{most} at {_named(ranked[0])}", f"{least} at {_named(ranked[-1])}"]
        headline = f"Of {among}, the {measure.name} is {', and '.join(reversed(ends) if lowest else ends)}."
        if len(ranked) > 2:
            headline += f" The median is {measure.shown(median(entry.value or 0 for entry in ranked))}."
    shown = ranked[-MOST_LISTED:] if lowest else ranked[:MOST_LISTED]
    return _answer(engine, inquiry, snapshot, headline, shown, measure)


def _answer(
    engine: Engine, inquiry: Inquiry, snapshot: Edition, headline: str, entries: Sequence[_Entry], measure: _Measure
) -> Answer:
    shown = [station for entry in entries for station in entry.stations]
    about = findings_on(engine, shown, measure.quantity, inquiry.as_of)
    others = [found for found in engine.facts.findings(inquiry.as_of, inquiry.named) if found not in about]
    cautions = [_NOT_BETTER] if measure.quantity == "resistivity" else []
    if inferred := [station.title for station in shown if station.inferred and not inquiry.layer]:
        cautions.append(
            f"The source names no aquifer at {listing(inferred)}, so the layer compared is an inferred one."
        )
    return Answer(
        verdict=None,
        intent="compare",
        headline=headline,
        snapshot=snapshot,
        as_of=inquiry.as_of,
        stations=tuple(entry.subject for entry in entries if isinstance(entry.subject, Station)),
        area=inquiry.area,
        reasons=tuple(line for entry in entries for line in entry.reasons),
        cautions=tuple((caution,) for caution in cautions),
        findings=(*about, *others),
    )


def _measure(inquiry: Inquiry, stations: Sequence[Station]) -> _Measure:
    """A last layer has no base, so where one is compared, depth means depth to top for all."""
    if inquiry.topic == "thickness":
        return _Measure("thickness", "thickness")
    if inquiry.topic != "depth":
        return _Measure("resistivity", "resistivity")
    endless = any((inquiry.layer or station.aquifer_layer) == len(station.cells) for station in stations)
    return _Measure("depth to top", "depth to base", 1) if endless else _Measure("depth to base", "depth to base")


def _station(engine: Engine, station: Station, measure: _Measure, inquiry: Inquiry) -> _Entry:
    layer = inquiry.layer or station.aquifer_layer
    holds = stated(engine, station, layer - measure.layers_up if layer else None, measure.quantity, inquiry.as_of)
    term = layer_term(station, inquiry.layer)
    asides = [term.removeprefix("the ")] if station.inferred or inquiry.layer else []
    asides += [f"marked {listing(station.marks)}"] if station.marks else []
    reason = (f"{opening(term)} at {station.title}: {measure.name} ", *holds.cited, ".")
    return _Entry(
        station, holds.figure.value if holds.figure else None, ", ".join([holds.brief, *asides]), [reason], [station]
    )


def _place(engine: Engine, place: Subject, measure: _Measure, inquiry: Inquiry) -> _Entry:
    stations = [station for station in stations_of(engine, [place], inquiry.as_of) if not station.marks]
    ranked = _highest_first([_station(engine, station, measure, inquiry) for station in stations])
    if ranked:
        middle = median(entry.value or 0 for entry in ranked)
        inferred = {station.aquifer_term for station in stations if station.inferred and not inquiry.layer}
        doubted = ["some disputed"] if any("disputed" in entry.brief for entry in ranked) else []
        brief = ", ".join(
            [f"a median of {measure.shown(middle)} over {count(len(ranked), 'station')}", *sorted(inferred), *doubted]
        )
        ends = [ranked[0], ranked[-1]][: len(ranked)]
        summary: Statement = (f"{title_of(place)}: {brief}, computed from the trusted figures. Its extremes follow.",)
        return _Entry(
            place, middle, brief, [summary, *(end.reasons[0] for end in ends)], [end.stations[0] for end in ends]
        )
    known = isinstance(place, Area) and measure.quantity == "resistivity"
    ranges = engine.evidence(place, Selection(inquiry.as_of)).ranges if known and isinstance(place, Area) else []
    spans = listing(f"{published.low.text} to {published.high.shown}" for published in ranges)
    return _Entry(
        place, None, f"only a range, {spans}" if spans else "not on record", list(map(range_statement, ranges)), []
    )


def _highest_first(entries: Sequence[_Entry]) -> list[_Entry]:
    return sorted((entry for entry in entries if entry.value is not None), key=lambda entry: -(entry.value or 0))


def _named(entry: _Entry) -> str:
    return f"{title_of(entry.subject)} ({entry.brief})"


def _in_order(ranked: Sequence[_Entry], measure: _Measure) -> str:
    first, last = ranked[0], ranked[-1]
    most, _, more = _WORDS[measure.name]
    if first.value == last.value:
        return f"The {measure.name} is the same at {listing(map(_named, ranked))}."
    if len(ranked) == 2:
        factor = number(first.value / last.value, 3) if first.value and last.value else "1"
        by = f", by a factor of {factor}" if factor != "1" else ""
        return f"{_named(first)} has a {more} {measure.name} than {_named(last)}{by}."
    return f"{_named(first)} has the {most} {measure.name}, followed by {listing(map(_named, ranked[1:]))}."
