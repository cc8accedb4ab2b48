"""The conflict history: Knowledge Base issues, archived and synced, and the office's own amendments.

A recorded decision is shown beside what the figures say, and never stands in for it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, NamedTuple

from vescheck.parsing.numbers import read_number
from vescheck.reference.figures import Figure, Quantity
from vescheck.reference.knowledge import Instruction, Issue, KnowledgeBase
from vescheck.reference.model import Reference
from vescheck.reference.stations import Amendment, Station
from vescheck.rules.curves import check_label, station_curve_type
from vescheck.rules.facts import Facts, trusted
from vescheck.wording import day, words

Assessment = Literal["paper_error", "false_alarm", "entry_error", "unassessed", "erratum", "decision"]
ASSESSMENTS: dict[Assessment, str] = {
    "paper_error": "Error in the paper",
    "false_alarm": "False alarm",
    "entry_error": "Fault in the Knowledge Base's own text",
    "unassessed": "Not assessed",
    "erratum": "Author's erratum",
    "decision": "Office decision",
}
_STATUS = {"open": "open", "accepted": "resolved", "rejected": "dismissed"}
_QUANTITY_WORDS: dict[str, Quantity] = {
    "resistivity": "resistivity",
    "thickness": "thickness",
    "depth": "depth to base",
    "curve": "curve label",
}
_LONGEST_NAME_WORDS = 8


class Event(NamedTuple):
    on: date
    what: str


@dataclass(frozen=True, kw_only=True)
class HistoryItem:
    id: str
    title: str
    origin: Literal["archive", "knowledge base", "office"]
    number: int | None = None
    stations: tuple[Station, ...]
    about: str
    summary: str
    sides: tuple[str, ...]
    status: str
    assessment: Assessment
    decision: str | None
    """The side that was kept."""
    instruction: str | None = None
    events: tuple[Event, ...]
    figure: Figure | None = None
    """What the sources give for the same fact, where the issue is about one."""
    figures_say: str | None = None
    decision_holds: bool | None = None
    """Whether the figures bear the decision out. None where they cannot tell."""


class History:
    def __init__(self, reference: Reference, facts: Facts) -> None:
        self._reference, self._facts = reference, facts
        self._knowledge_bases = reference.parts.knowledge_bases
        self._names: dict[str, dict[str, list[Station]]] = {}
        self._items = [*self._archived(), *self._synced(), *self._amendments()]
        self._by_station = defaultdict(list)
        for item in self._items:
            for station in item.stations:
                self._by_station[station.id].append(item)

    def items(self, on: date, stations: Iterable[Station] | None = None) -> tuple[HistoryItem, ...]:
        """What was on record by a date, about some stations or about anything."""
        items = self._items
        if stations is not None:
            items = list(
                {item.id: item for station in stations for item in self._by_station.get(station.id, ())}.values()
            )
        return tuple(self._checked(item, on) for item in items if not item.events or item.events[0].on <= on)

    def availability(self) -> list[tuple[Literal["not synced", "unavailable", "read"], str]]:
        """For each Knowledge Base, whether its issues could be read. "Unavailable" is never shown as "none"."""
        if not self._knowledge_bases:
            return [
                (
                    "not synced",
                    "Live Knowledge Base issues have not been synced; that needs an organization token.",
                )
            ]
        return [_availability(name, base) for name, base in self._knowledge_bases.items()]

    def _archived(self) -> Iterator[HistoryItem]:
        for issue in self._reference.parts.curated.issues:
            yield HistoryItem(
                id=f"{issue.knowledge_base}/{issue.number}",
                title=f"Issue {issue.number}",
                origin="archive",
                number=issue.number,
                stations=tuple(filter(None, map(self._reference.station_of, issue.stations))),
                about=issue.about,
                summary=issue.summary,
                sides=tuple(issue.sides),
                status="settled",
                assessment=issue.assessment,
                decision=issue.kept,
                events=(Event(date.fromisoformat(issue.recorded_by), "on record by this date"),),
            )

    def _synced(self) -> Iterator[HistoryItem]:
        for name, base in self._knowledge_bases.items():
            events = defaultdict(list)
            for seen in base.sightings:
                events[seen.issue_id].append(Event(seen.seen_on, seen.change))
            standing = {rule.issue_id: _in_words(rule) for rule in base.instructions if rule.active}
            for issue in base.issues:
                sides = tuple(side.value or side.claim for side in issue.sides)
                kept = issue.kept_side
                yield HistoryItem(
                    id=f"{name}/{issue.id}",
                    title=f"Knowledge Base {issue.kind.replace('_', ' ')}",
                    origin="knowledge base",
                    stations=self._stations_of(issue, base.origin),
                    about=" ".join(words((issue.claim_key or "").rpartition(".")[2])),
                    summary=issue.text,
                    sides=sides,
                    status="no longer listed" if issue.id in base.gone else _STATUS[issue.status],
                    assessment="false_alarm" if issue.status == "rejected" else "unassessed",
                    decision=sides[kept] if kept is not None and 0 <= kept < len(sides) else None,
                    instruction=standing.get(issue.id),
                    events=tuple(events[issue.id]),
                )

    def _stations_of(self, issue: Issue, origin: str) -> tuple[Station, ...]:
        """By the documents that it cites, else by a station's whole name. A similar name links nothing."""
        cited = [self._reference.station_of(f"{origin}/{document}") for document in issue.documents]
        if any(cited):
            return tuple(dict.fromkeys(filter(None, cited)))
        if origin not in self._names:
            self._names[origin] = defaultdict(list)
            for station in self._reference.stations.values():
                if station.id.startswith(f"{origin}/"):
                    self._names[origin][" ".join(words(station.name))].append(station)
        names, text = self._names[origin], words(f"{issue.claim_key or ''} {issue.text}")
        found, start = [], 0
        while start < len(text):
            lengths = range(_LONGEST_NAME_WORDS, 0, -1)
            length = next((n for n in lengths if " ".join(text[start : start + n]) in names), 1)
            named = names.get(" ".join(text[start : start + length]), [])
            found += named if len(named) == 1 else []
            start += length
        return tuple(dict.fromkeys(found))

    def _amendments(self) -> Iterator[HistoryItem]:
        for station in self._reference.stations.values():
            for amendment in station.amendments:
                yield self._amendment(station, amendment)

    def _amendment(self, station: Station, amendment: Amendment) -> HistoryItem:
        source = amendment.figure.source
        claims = self._facts.claims(station, _layer_named(amendment.fact), amendment.figure.quantity)
        replaced = [claim.source.shown for claim in claims if claim.id in amendment.supersedes]
        events = [Event(amendment.recorded_on, "recorded"), Event(amendment.start, "takes effect")]
        if amendment.withdrawn_on:
            events.append(Event(amendment.withdrawn_on, f"withdrawn: {amendment.why_withdrawn}"))
        return HistoryItem(
            id=amendment.id,
            title=f"{source.kind.capitalize()} by {source.by}",
            origin="office",
            stations=(station,),
            about=amendment.fact,
            summary=amendment.why,
            sides=tuple(dict.fromkeys([*replaced, amendment.figure.shown])),
            status="withdrawn" if amendment.withdrawn_on else "suspended" if amendment.suspended else "in force",
            assessment="erratum" if source.kind == "erratum" else "decision",
            decision=amendment.figure.shown,
            events=tuple(sorted(events, key=lambda event: event.on)),
        )

    def _checked(self, item: HistoryItem, on: date) -> HistoryItem:
        """The item as it stood on a date, beside what the sources themselves give for the same fact."""
        events = tuple(event for event in item.events if event.on <= on)
        if item.status == "withdrawn" and len(events) < len(item.events):
            item = replace(item, status="in force")
        item = replace(item, events=events)
        quantity = next((_QUANTITY_WORDS[word] for word in words(item.about) if word in _QUANTITY_WORDS), None)
        if len(item.stations) != 1 or quantity is None:
            return item
        [station] = item.stations
        if quantity == "curve label":
            return _with_curve(item, station)
        layer = _layer_named(item.about) or station.aquifer_layer
        if layer and layer > len(station.cells):
            return item
        figure = trusted(self._facts.printed(station, layer, quantity, on))
        if figure is None:
            return item
        findings = self._facts.findings(on, [station])
        if any(figure in finding.figures(station, "disputed") for finding in findings):
            return replace(item, figure=figure, figures_say=f"The printed {figure.shown} is itself disputed.")
        checks = [
            found
            for found in findings
            if found.kind == "summary_mismatch" and figure in found.figures(station, "trusted")
        ]
        working = "".join(f" {line}" for found in checks for line in found.working)
        kept = read_number((item.decision or "").strip())
        holds = float(kept.point) == figure.value if kept and (kept.unit is None or kept.unit.factor == 1) else None
        says = f"The sources support {figure.shown}.{working}"
        return replace(item, figure=figure, figures_say=says, decision_holds=holds)


def _with_curve(item: HistoryItem, station: Station) -> HistoryItem:
    derived = station_curve_type(station)
    if derived is None:
        return item
    kept = item.decision or ""
    outcome = check_label(kept.removeprefix("not "), derived)
    holds = None if outcome == "cannot be checked" else (outcome == "wrong") == kept.startswith("not ")
    return replace(item, figure=station.label, figures_say=f"The layers give {derived}.", decision_holds=holds)


def _layer_named(text: str) -> int | None:
    named = re.search(r"\blayer (\d{1,3})\b", text)
    return int(named[1]) if named else None


def _availability(name: str, base: KnowledgeBase) -> tuple[Literal["unavailable", "read"], str]:
    read_on = day(base.issues_read_on) if base.issues_read_on else None
    if reason := base.issues_unavailable:
        kept = f"Those shown were read on {read_on}." if read_on else "That does not mean that there are none."
        return (
            "unavailable",
            f"The issues of Knowledge Base {name} were unavailable at the last sync. {reason} {kept}",
        )
    listed = [issue for issue in base.issues if issue.id not in base.gone]
    return (
        "read",
        f"Knowledge Base {name} listed {len(listed) or 'no'} issue{'' if len(listed) == 1 else 's'} on {read_on}.",
    )


def _in_words(rule: Instruction) -> str:
    idle = f" (It has no effect, since {rule.why_idle}. Decide the issue again in Sanity.)" if rule.why_idle else ""
    return rule.statement + idle
