"""The number guard: one assertion set against the record of the station that it is about, and no other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Literal

from vescheck.language.drafts.assertions import Assertion
from vescheck.language.drafts.clauses import MAY_BE_OWN, WHICH_STATION
from vescheck.language.drafts.records import RecordedValue, station_record
from vescheck.reference.figures import Figure
from vescheck.reference.stations import Station
from vescheck.rules.answer import Statement
from vescheck.rules.curves import check_label, label_letters, station_curve_type
from vescheck.rules.evidence import Engine, Selection
from vescheck.rules.findings import Finding
from vescheck.wording import listing

Status = Literal["wrong", "disputed", "unverified", "supported"]
STATUSES: tuple[Status, ...] = ("wrong", "disputed", "unverified", "supported")
"""Gravest first."""
_ENDS = ("depth to base", "depth to top")
_MEASURES: dict[object, tuple[object, ...]] = {"depth": _ENDS, "level": _ENDS, None: (*_ENDS, "thickness")}
_MOST_NAMESAKES = 12
_ROUGHLY = Decimal("0.2")
"""A figure given as "about" is not called wrong within this share of the record's."""


@dataclass(frozen=True)
class Checked:
    assertion: Assertion
    status: Status
    why: Statement
    station: Station | None = None
    figure: Figure | None = None
    """The cell on record that it repeats."""
    expected: Figure | str | None = None
    """What a wrong figure should be: a cell, or the curve type that the layers give."""
    finding: Finding | None = None
    location: str = ""
    record: Sequence[RecordedValue] = ()
    """All that is on record for the station of an unverified figure."""

    @property
    def warned(self) -> bool:
        """A disputed or discredited figure that the text itself warns of."""
        return self.status == "disputed" and _is_warned(self.assertion)

    @property
    def needs_correcting(self) -> bool:
        return self.status == "wrong" or (self.status == "disputed" and not self.warned)


def _is_warned(said: Assertion) -> bool:
    return said.stance == "denied" or (said.warned and said.stance != "affirmed")


class Guard:
    """`points` are a job's own soundings, each with the engine that holds it."""

    def __init__(self, engine: Engine, on: date, points: Mapping[Station, Engine] | None = None) -> None:
        self._engine, self._on, self._points = engine, on, points or {}
        self._records: dict[Station, list[RecordedValue]] = {}

    def check(self, said: Assertion) -> Checked:
        """Wrong or supported only if the text is explicit, or repeats a figure that is set aside."""
        checked = self.as_likeliest(said)
        station, doubt = checked.station, said.doubt or _left_unsaid(said, checked)
        if checked.needs_correcting and any(self._for_station(said, one).status == "supported" for one in said.rivals):
            doubt = "It fits another station that is named beside it."
        elif checked.figure and checked.status != "supported" and doubt not in (MAY_BE_OWN, WHICH_STATION):
            return checked
        if doubt and (station or checked.figure):
            checked = Checked(said, "unverified", (f"{doubt} ", *checked.why), station)
        return replace(checked, record=self._record(station)) if station and checked.status == "unverified" else checked

    def as_likeliest(self, said: Assertion) -> Checked:
        """The outcome if the likeliest reading of the text is right, however doubtful that is."""
        subject = said.subject
        if subject.own and not subject.stations:
            return _unverified(said, "The author's own figure, which no published record can confirm.")
        if not subject.stations:
            return self._range_end(said) or _unverified(said, "It is not attributed to any station on record.")
        results = [self._for_station(said, station) for station in subject.stations[:_MOST_NAMESAKES]]
        if len(results) == 1 or (said.quote.kind == "label" and not subject.doubt):
            return min(results, key=lambda result: STATUSES.index(result.status))
        choices = listing((station.title for station in subject.stations), "or", 6)
        return _unverified(said, f"The text does not say which station it belongs to: {choices}.")

    def _range_end(self, said: Assertion) -> Checked | None:
        """The two ends of its aquifers' resistivities are all that an area has on record."""
        area, quote = said.subject.area, said.quote
        if not (area and quote.part and said.topic == "resistivity" and said.layer in (None, "aquifer")):
            return None
        evidence = self._engine.evidence(area, Selection(self._on))
        ends = [member.figure for member in (*evidence.members[:1], *evidence.members[-1:])]
        ends += [end for span in evidence.ranges for end in (span.low, span.high)]
        end = next((end for end in ends[quote.part == "to" :: 2] if quote.rounds(Decimal(end.text))), None)
        return end and Checked(said, "supported", (f"The range in {area.name} has an end at ", end, "."), figure=end)

    def _for_station(self, said: Assertion, station: Station) -> Checked:
        if said.quote.kind == "label":
            return replace(self._label(said, station, self._points.get(station, self._engine)), station=station)
        return replace(_number(said, station, self._record(station)), station=station)

    def _record(self, station: Station) -> list[RecordedValue]:
        if station not in self._records:
            self._records[station] = station_record(self._points.get(station, self._engine).facts, station, self._on)
        return self._records[station]

    def _label(self, said: Assertion, station: Station, engine: Engine) -> Checked:
        letters, derived, name = said.quote.letters, station_curve_type(station), station.title
        resolution = engine.facts.resolve(station, None, "curve label", self._on)
        claims = (*resolution.live, *resolution.put_aside)
        printed = next((claim.source for claim in claims if label_letters(claim.source.text) == letters), None)
        outcome = check_label(letters, derived)
        if outcome == "cannot be checked":
            return _unverified(said, f"{name} has under three distinct layers, so it has no curve type.")
        short = f", for which {letters} is short" if outcome != "wrong" and letters != derived else ""
        given = (f"The layers at {name} give {derived}{short} ", station.source, ".")
        if outcome != "wrong":
            return Checked(said, "supported", given, figure=printed)
        if printed is None:
            return Checked(said, "wrong", given, expected=derived)
        findings = engine.facts.findings(self._on, [station])
        finding = next((found for found in findings if found.kind == "curve_label"), None)
        why = (f"{name} is wrongly labelled ", printed, f": its layers give {derived}.")
        return Checked(said, "disputed" if _is_warned(said) else "wrong", why, None, printed, derived, finding)


def _left_unsaid(said: Assertion, checked: Checked) -> str | None:
    """What the text would have to add. A station's one resistivity needs no layer, since it is its aquifer's."""
    if said.topic is None:
        return "The text does not say what it measures."
    if said.layer == "unnamed" or (said.layer is None and said.topic not in ("resistivity", "curve label")):
        return "The text does not say which layer it belongs to."
    if said.quote.kind == "length" and said.quote.written < 0:
        return "A negative length may be a level."
    if said.stance == "denied":
        return "The draft itself questions it."
    if said.quote.hedged and isinstance(checked.expected, Figure):
        true = Decimal(checked.expected.text)
        return "It is only a rough figure." if abs(said.quote.value - true) <= true * _ROUGHLY else None
    return None


def _number(said: Assertion, station: Station, record: Sequence[RecordedValue]) -> Checked:
    quote = said.quote
    measures = _MEASURES.get(said.topic, (said.topic,)) if quote.kind == "length" else ("resistivity",)
    alike = sorted((e for e in record if e.measure in measures), key=lambda entry: measures.index(entry.measure))
    layer = said.layer if isinstance(said.layer, int) else station.aquifer_layer
    layer = len(station.cells) if said.layer == "deepest" else layer
    meant = [entry for entry in alike if said.layer == "unnamed" or entry.layer == layer]
    others = [entry for entry in alike if entry not in meant]
    matches = [entry for entry in meant if quote.rounds(entry.value)]
    if said.layer is None or (said.layer in ("aquifer", "deepest") and station.inferred):
        matches = matches or [entry for entry in others if entry.standing == "disputed" and quote.equals(entry.value)]
    if said.doubt or said.layer == "unnamed":
        matches = [entry for entry in matches if entry.standing == "holds" or entry.value == quote.value]
    if matches:
        best = min(matches, key=lambda entry: (entry.standing == "set aside", abs(entry.value - quote.value)))
        if best.standing == "holds" and (said.topic == "level" or (said.topic, best.measure) == ("depth", _ENDS[1])):
            return Checked(said, "unverified", (*_on_record(station, best), ". Say whether the top or base is meant."))
        return _matched(said, station, best, record)
    elsewhere = next((entry for entry in others if entry.standing != "set aside" and quote.rounds(entry.value)), None)
    if elsewhere and (doubt := _which_layer(said, station, elsewhere)):
        return Checked(said, "unverified", (*_on_record(station, elsewhere), f". {doubt}"))
    return _unmatched(said, station, [entry for entry in meant if entry.standing != "set aside"], record)


def _matched(said: Assertion, station: Station, entry: RecordedValue, record: Sequence[RecordedValue]) -> Checked:
    finding = entry.finding
    if entry.standing == "holds":
        return Checked(said, "supported", (*_on_record(station, entry), "."), figure=entry.figure)
    rivals = [e for e in record if e[:2] == entry[:2] and e.standing != "set aside" and e.value != entry.value]
    if entry.standing == "disputed":
        conflict = (f"The figures on record for {station.title} conflict: ", entry.figure, " against ")
        why: Statement = (finding.text, f" {finding.trust}") if finding else (*conflict, rivals[0].figure, ".")
        return Checked(said, "disputed", why, figure=entry.figure, finding=finding)
    right = rivals[0] if rivals else None
    cause = f" ({finding.title.lower()})" if finding else " by an erratum or a decision"
    instead = (" ", *_on_record(station, right), ".") if right else ()
    why = ("It repeats ", entry.figure, f", which is set aside{cause}.", *instead)
    status: Status = "disputed" if _is_warned(said) else "wrong"
    return Checked(said, status, why, figure=entry.figure, expected=right and right.figure, finding=finding)


def _which_layer(said: Assertion, station: Station, entry: RecordedValue) -> str | None:
    """Why a figure that fits another layer is neither supported nor wrong, if there is a reason."""
    if said.layer is None or said.layer_is_carried:
        return "If that layer is the one meant, name it."
    if said.layer != "aquifer":
        return None
    if station.inferred or station.aquifer_layer is None:
        return "The source does not say which layer is the aquifer."
    return station.note if station.note and f"layer {entry.layer}" in station.note else None


def _unmatched(
    said: Assertion, station: Station, meant: Sequence[RecordedValue], record: Sequence[RecordedValue]
) -> Checked:
    if isinstance(said.layer, int) and said.layer > len(station.cells) > 0:
        return Checked(said, "wrong", (f"{station.title} has only {len(station.cells)} layers ", station.source, "."))
    if not meant or (said.topic in ("depth", "level") and {entry.measure for entry in meant} == {"depth to top"}):
        return _unverified(said, f"No such figure is on record for that layer at {station.title}.")
    several = len({entry.layer for entry in meant}) > 1
    right = min(meant, key=lambda entry: abs(entry.value - said.quote.value)) if several else meant[0]
    ending = ", though that is disputed." if right.standing == "disputed" else "."
    why: Statement = (*_on_record(station, right), ending)
    alike = (entry for entry in record if (entry.measure == "resistivity") == (right.measure == "resistivity"))
    if mistaken := next((e for e in alike if e.standing == "holds" and said.quote.equals(e.value)), None):
        why += (f" The draft's figure is the {mistaken.measure} of layer {mistaken.layer}.",)
    return Checked(said, "wrong", why, expected=right.figure)


def _on_record(station: Station, entry: RecordedValue) -> Statement:
    layer = f"the {station.aquifer_term}" if entry.layer in (None, station.aquifer_layer) else f"layer {entry.layer}"
    return (f"At {station.title}, the {entry.measure} of {layer} is ", entry.figure)


def _unverified(said: Assertion, why: str) -> Checked:
    return Checked(said, "unverified", (why,))
