"""The number guard: one assertion set against the record of the station that it is about, and no other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Literal

from vescheck.language.drafts.assertions import Assertion
from vescheck.language.drafts.cues import LayerName
from vescheck.language.drafts.records import Measure, RecordedValue, station_record
from vescheck.reference.areas import Area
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
_LENGTHS: tuple[Measure, ...] = ("depth to base", "thickness", "depth to top")
_MOST_NAMESAKES = 12
_NOT_STATED = {
    "bound": "It is a limit or a difference",
    "denied": "The draft itself rejects it",
    "contested": "It is given as one side of a disagreement",
}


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

    @property
    def warned(self) -> bool:
        """A disputed or discredited figure that the text itself warns of."""
        return self.status == "disputed" and _is_warned(self.assertion)

    @property
    def needs_correcting(self) -> bool:
        return self.status == "wrong" or (self.status == "disputed" and not self.warned)


def _is_warned(said: Assertion) -> bool:
    return said.stance in ("denied", "contested") or (said.warned and said.stance != "affirmed")


class Guard:
    def __init__(self, engine: Engine, on: date) -> None:
        self._engine, self._on = engine, on
        self._records: dict[Station, list[RecordedValue]] = {}

    def check(self, said: Assertion) -> Checked:
        subject = said.subject
        if subject.own:
            return _unverified(said, "The author's own figure, which no published record can confirm.")
        if said.topic in ("works", "apparent"):
            what = "apparent resistivities" if said.topic == "apparent" else "drilling depths or water levels"
            return _unverified(said, f"The snapshot holds layers, and no {what}.")
        if said.quote.kind == "length" and said.quote.written < 0:
            return _unverified(said, "A negative length may be a level. The snapshot holds depths below ground.")
        if not subject.stations:
            if subject.area:
                return self._for_area(said, subject.area)
            return _unverified(said, "It is not attributed to any station in the snapshot.")
        results = [self._for_station(said, station) for station in subject.stations[:_MOST_NAMESAKES]]
        gravest = min(results, key=lambda result: STATUSES.index(result.status))
        if not subject.ambiguous:
            return gravest
        if all(result.status == "wrong" for result in results) and len(results) == len(subject.stations):
            return gravest
        repeated = [result for result in results if result.figure]
        if repeated and all(result.status != "supported" for result in repeated):
            return repeated[0]
        if said.quote.part and repeated:
            return next(result for result in repeated if result.status == "supported")
        choices = listing((station.title for station in subject.stations), "or", 6)
        return _unverified(said, f"The text does not say which station it belongs to: {choices}.")

    def _for_area(self, said: Assertion, area: Area) -> Checked:
        """Only the ends of an area's range are figures of the area itself."""
        evidence = self._engine.evidence(area, Selection(self._on))
        members = evidence.members
        ends = [member.figure for member in (*members[:1], *members[-1:])]
        ends += [end for span in evidence.ranges for end in (span.low, span.high)]
        lowest, highest = ends[::2], ends[1::2]
        for end in {"from": lowest, "to": highest, None: []}[said.quote.part] if said.topic == "resistivity" else ():
            if said.quote.rounds(Decimal(end.text)):
                return Checked(said, "supported", (f"The range in {area.name} has an end at ", end, "."), figure=end)
        if ends and said.quote.part and said.topic == "resistivity":
            why = (
                f"It names no station. The aquifers on record in {area.name} run from ",
                ends[0],
                " to ",
                ends[1],
                ".",
            )
            return Checked(said, "unverified", why)
        return _unverified(said, f"It names {area.name}, but no station there.")

    def _for_station(self, said: Assertion, station: Station) -> Checked:
        if said.quote.kind == "label":
            checked = self._label(said, station)
        else:
            if station not in self._records:
                self._records[station] = station_record(self._engine.facts, station, self._on)
            checked = _number(said, station, self._records[station])
        return replace(checked, station=station)

    def _label(self, said: Assertion, station: Station) -> Checked:
        letters, derived, name = said.quote.letters, station_curve_type(station), station.title
        resolution = self._engine.facts.resolve(station, None, "curve label", self._on)
        claims = (*resolution.live, *resolution.put_aside)
        printed = next((claim.source for claim in claims if label_letters(claim.source.text) == letters), None)
        outcome = check_label(letters, derived)
        if outcome == "cannot be checked":
            return _unverified(said, f"{name} has under three distinct layers, so it has no curve type.")
        if outcome != "wrong":
            short = f", for which {letters} is short" if letters != derived else ""
            return Checked(
                said, "supported", (f"The layers at {name} give {derived}{short} ", station.source, "."), figure=printed
            )
        if printed is None:
            return _mismatch(said, (f"The layers at {name} give {derived} ", station.source, "."), derived)
        findings = self._engine.facts.findings(self._on, [station])
        finding = next((found for found in findings if found.kind == "curve_label"), None)
        why = (f"{name} is wrongly labelled ", printed, f": its layers give {derived}.")
        return _discredited(said, why, printed, derived, finding)


def _number(said: Assertion, station: Station, record: Sequence[RecordedValue]) -> Checked:
    quote = said.quote
    measures = _measures(said)
    alike = sorted((e for e in record if e.measure in measures), key=lambda entry: measures.index(entry.measure))
    named = {"aquifer": station.aquifer_layer, "deepest": len(station.cells)}.get(str(said.layer), said.layer)
    if isinstance(named, int):
        meant = [entry for entry in alike if entry.layer == named]
    elif said.layer in ("another", "aquitard", "above", "below"):
        meant = [entry for entry in alike if _lies(entry, said.layer, station)]
    elif said.layer == "extreme":
        ranked = sorted(alike, key=lambda entry: entry.value)
        meant = [entry for entry in alike if entry.layer == station.aquifer_layer] + ranked[:1] + ranked[-1:]
    else:
        meant = [entry for entry in alike if entry.layer == station.aquifer_layer] or ([] if said.layer else alike)
    fits = quote.equals if said.subject.loose or said.stance == "bound" else quote.rounds
    others = [entry for entry in alike if entry not in meant]
    matches = [entry for entry in meant if fits(entry.value)]
    if said.layer is None:
        matches = matches or [entry for entry in others if entry.standing == "disputed" and quote.equals(entry.value)]
    if said.layer != "aquifer":
        # A discredited figure stays discredited, whichever layer it is said to be.
        matches = matches or [entry for entry in others if entry.standing == "set aside" and quote.equals(entry.value)]
    if said.layer in ("aquifer", "deepest") and not matches and station.inferred:
        matches = [entry for entry in others if entry.standing == "disputed" and quote.rounds(entry.value)]
    if matches:
        best = min(matches, key=lambda entry: (entry.standing == "set aside", abs(entry.value - quote.value)))
        return _matched(said, station, best, record)
    elsewhere = next((entry for entry in others if entry.standing != "set aside" and quote.rounds(entry.value)), None)
    if elsewhere and (doubt := _which_layer(said, station, elsewhere)):
        return Checked(said, "unverified", (*_on_record(station, elsewhere), f". {doubt}"))
    if said.topic is None:
        return _unverified(said, f"The text does not say whether it is a depth or a thickness at {station.title}.")
    return _unmatched(said, station, [entry for entry in meant if entry.standing != "set aside"] or None, record)


def _lies(entry: RecordedValue, side: LayerName | None, station: Station) -> bool:
    if side == "another" or not (entry.layer and station.aquifer_layer) or station.inferred:
        return True
    if side == "aquitard":
        return entry.layer != station.aquifer_layer
    return entry.layer < station.aquifer_layer if side == "above" else entry.layer > station.aquifer_layer


def _measures(said: Assertion) -> tuple[Measure, ...]:
    match said.topic:
        case "depth":
            return ("depth to base", "depth to top")
        case "resistivity" | "thickness" | "depth to base" | "depth to top":
            return (said.topic,)
    return _LENGTHS


def _matched(said: Assertion, station: Station, entry: RecordedValue, record: Sequence[RecordedValue]) -> Checked:
    finding = entry.finding
    if entry.standing == "holds" and said.stance == "denied":
        return Checked(
            said, "unverified", ("The draft rejects a figure that holds. ", *_on_record(station, entry), ".")
        )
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
    return _discredited(said, why, entry.figure, right.figure if right else None, finding)


def _discredited(
    said: Assertion, why: Statement, figure: Figure, expected: Figure | str | None, finding: Finding | None
) -> Checked:
    status: Status = "disputed" if _is_warned(said) else "wrong"
    return Checked(said, status, why, figure=figure, expected=expected, finding=finding)


def _which_layer(said: Assertion, station: Station, entry: RecordedValue) -> str | None:
    """Why a figure that fits another layer is neither supported nor wrong, if there is a reason."""
    if said.layer is None:
        return "The draft names no layer: if that is the one meant, name it."
    if said.layer == "aquitard":
        return "The draft gives it to a layer other than the aquifer."
    if said.layer == "extreme":
        return "That is neither its highest nor its lowest."
    if said.layer in ("above", "below"):
        return f"That layer is not {said.layer} the aquifer."
    if said.layer != "aquifer":
        return None
    if station.inferred or station.aquifer_layer is None:
        return "The source does not say which layer is the aquifer."
    return station.note if station.note and f"layer {entry.layer}" in station.note else None


def _unmatched(
    said: Assertion, station: Station, meant: Sequence[RecordedValue] | None, record: Sequence[RecordedValue]
) -> Checked:
    if meant is None:
        if isinstance(said.layer, int) and said.layer > len(station.cells):
            return _mismatch(
                said, (f"{station.title} has only {len(station.cells)} layers ", station.source, "."), None
            )
        if not record:
            return _unverified(said, f"Nothing about {station.title} was on record by that date.")
        return _unverified(
            said, f"No {said.topic} is on record for {_layer_name(station, said.layer)} at {station.title}."
        )
    several = len({entry.layer for entry in meant}) > 1
    right = min(meant, key=lambda entry: abs(entry.value - said.quote.value)) if several else meant[0]
    why: Statement = (
        *_on_record(station, right),
        ", though that is disputed." if right.standing == "disputed" else ".",
    )
    mistaken = next(
        (e for e in record if e.standing == "holds" and _same_kind(e, right) and said.quote.equals(e.value)), None
    )
    if mistaken:
        why += (f" The draft's figure is the {mistaken.measure} of layer {mistaken.layer}.",)
    partner = [e.value for e in meant if e.measure == "resistivity"]
    if (
        said.quote.part
        and partner
        and said.layer
        and not several
        and (said.quote.value < partner[0]) == (said.quote.part == "from")
    ):
        return Checked(said, "unverified", ("It is one end of a range. ", *why))
    return _mismatch(said, why, right.figure)


def _same_kind(one: RecordedValue, other: RecordedValue) -> bool:
    return (one.measure == "resistivity") == (other.measure == "resistivity")


def _mismatch(said: Assertion, why: Statement, expected: Figure | str | None) -> Checked:
    """A figure that matches nothing is wrong only if the text plainly states it of the station."""
    if said.stance in _NOT_STATED:
        return Checked(said, "unverified", (f"{_NOT_STATED[said.stance]}. ", *why))
    if said.subject.loose:
        return Checked(said, "unverified", ("The text does not plainly give it as a published figure. ", *why))
    return Checked(said, "wrong", why, expected=expected)


def _on_record(station: Station, entry: RecordedValue) -> Statement:
    return (f"At {station.title}, the {entry.measure} of {_layer_name(station, entry.layer)} is ", entry.figure)


def _layer_name(station: Station, layer: object) -> str:
    if layer == "deepest":
        return "the deepest layer"
    if isinstance(layer, int) and layer != station.aquifer_layer:
        return f"layer {layer}"
    return f"the {station.aquifer_term}"


def _unverified(said: Assertion, why: str) -> Checked:
    return Checked(said, "unverified", (why,))
