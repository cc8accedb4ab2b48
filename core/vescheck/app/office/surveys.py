"""Adding a survey: its source, its area, and its stations or its bare range."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from vescheck.app.library import Library
from vescheck.app.office.areas import AreaForm, draft_setting, placed
from vescheck.app.office.duplicates import Notice, notices, positions_of, same_area, same_source
from vescheck.app.office.forms import RangeForm, SourceForm, entry_of, station_body
from vescheck.app.office.layer_tables import Audited, StationEntry, audit_entries
from vescheck.app.records import Draft
from vescheck.earth.limits import MAX_STATIONS
from vescheck.errors import InputError
from vescheck.progress import Progress
from vescheck.reference.model import Reference
from vescheck.reference.records import MarkBody, SourceBody, StationBody
from vescheck.reports.document import Block, Tone
from vescheck.reports.findings import tally
from vescheck.reports.surveys import entry_blocks
from vescheck.rules.policy import MAX_MISFIT_PERCENT
from vescheck.wording import count, folded, listing, number

_OWN_RECORD = "survey record"
_KEPT_ON_REPLACING = ("position", "printed_in", "page", "curve_label", "note", "made_from")


class WouldReplace(InputError):
    """The survey restates stations that are on record, so the user must say that it corrects them."""


@dataclass(frozen=True)
class Survey:
    source: SourceForm | str
    area: AreaForm | str
    """Each is new, or the id of one in the library."""
    entries: Sequence[StationEntry] = ()
    range: RangeForm | None = None
    printed_in: str = ""
    page: str = ""
    """For the entries that give none of their own."""

    @property
    def document(self) -> str | None:
        """The digest of the one that it was read from."""
        return self.entries[0].read_from if self.entries else (self.range and self.range.read_from) or None


class Plan(NamedTuple):
    survey: Survey
    notes: Sequence[str]
    """About the source, the area and the range."""
    notices: Sequence[Notice]
    """One for each entry."""

    def named(self, action: str) -> list[str]:
        pairs = zip(self.survey.entries, self.notices, strict=True)
        return [entry.name for entry, notice in pairs if notice.action == action]

    @property
    def refusal(self) -> str | None:
        """The first thing that must be mended, with every station that it holds for."""
        pairs = zip(self.survey.entries, self.notices, strict=True)
        refused = [(entry.name, notice.notes[0]) for entry, notice in pairs if notice.action == "refuse"]
        if not refused:
            return None
        return f"{listing((name for name, why in refused if why == refused[0][1]), most=5)}: {refused[0][1]}"

    @property
    def remarks(self) -> list[str]:
        """Everything that was noticed, each said once."""
        stations: dict[str, list[str]] = {}
        for entry, notice in zip(self.survey.entries, self.notices, strict=True):
            for note in notice.notes:
                outcome = {"leave out": " Left out.", "replace": " It replaces that."}.get(notice.action, "")
                stations.setdefault(note + outcome, []).append(entry.name)
        return [*self.notes, *(f"{listing(names)}: {note}" for note, names in stations.items())]


class Preview(NamedTuple):
    """A survey as it is going in, station by station."""

    plan: Plan
    audited: Audited

    @property
    def errors(self) -> int:
        return sum(finding.severity == "error" for finding in self.audited.findings)

    @property
    def summary(self) -> str:
        left_out = len(self.plan.named("leave out"))
        repeats = f" {count(left_out, 'repeat')} left out." if left_out else ""
        return f"{count(len(self.plan.notices), 'station')} read: {tally(self.audited.findings)}.{repeats}"

    @property
    def first_to_see(self) -> int:
        """The station with the gravest finding, or else the first with anything to say."""
        if findings := self.audited.findings:
            return self.audited.stations.index(findings[0].stations[0])
        return next((index for index, notice in enumerate(self.plan.notices) if notice.notes), 0)

    def status(self, index: int) -> tuple[str, Tone]:
        notice, findings = self.plan.notices[index], self.audited.audit.of(self.audited.stations[index])
        if notice.action == "leave out":
            return "Repeat: left out", "quiet"
        if findings and findings[0].severity == "error":
            return f"✗ {findings[0].title}", "bad"
        if notice.action != "add":
            return "Not ready" if notice.action == "refuse" else "Replaces its record", "doubt"
        return ("Ready, with a note", "doubt") if findings or notice.notes else ("✓ Ready", "good")

    def blocks(self, index: int) -> list[Block]:
        station = self.audited.stations[index]
        return entry_blocks(station, self.audited.audit.of(station), self.plan.notices[index].notes)


def preview_survey(library: Library, draft: Draft, survey: Survey, progress: Progress | None = None) -> Preview:
    return Preview(plan_survey(library, draft, survey, progress), audit_entries(survey.entries, "this table", progress))


def plan_survey(library: Library, draft: Draft, survey: Survey, progress: Progress | None = None) -> Plan:
    """Drafts whatever is new in the survey. With a `refusal` in the plan, the draft must not be saved.

    Raises `InputError` for a fault in the source, the area or the range.
    """
    reference, progress, start = library.reference, progress or Progress(), len(draft.records)
    if (total := len(reference.stations) + len(reference.filed_under) + len(survey.entries)) > MAX_STATIONS:
        raise InputError(
            f"That would make {number(total)} records of stations, more than the limit of {number(MAX_STATIONS)}."
        )
    notes: list[str] = []
    source_id, own = _source(library, draft, survey, notes)
    area_id, placing = _area(reference, draft, survey, notes)
    described = len(draft.records)
    if survey.range:
        _range(reference, draft, survey.range, source_id, area_id, notes)
    found = notices(reference, draft, survey.entries, source_id, area_id) if survey.entries else []
    for index, entry in enumerate(_completed(survey, found, draft, own)):
        if index % 500 == 0:
            progress.step("Checking the stations", index / len(found))
        if found[index].action in ("add", "replace"):
            found[index] = _station(draft, entry, found[index], source_id, area_id)
    if len(draft.records) == described:
        del draft.records[start:]  # A source or an area that would hold nothing is not worth a record.
    else:
        notes += placing
    return Plan(survey, notes, found)


def add_survey(library: Library, draft: Draft, survey: Survey, *, may_replace: bool = False) -> list[str]:
    """Drafts the survey, or refuses the whole of it. Returns what was noticed."""
    if not (survey.entries or survey.range):
        raise InputError("A survey needs a layer table or a range.")
    plan = plan_survey(library, draft, survey)
    if refusal := plan.refusal:
        raise InputError(refusal)
    if not may_replace and (names := plan.named("replace")):
        raise WouldReplace(f"This source has other figures on record for {listing(names, most=5)}.")
    return plan.remarks


def _station(draft: Draft, entry: StationEntry, notice: Notice, source_id: str, area_id: str) -> Notice:
    try:
        body = station_body(entry, source_id, area_id)
    except InputError as error:
        return Notice("refuse", (str(error), *notice.notes))
    station_id = draft.put(body, notice.replaces, alike=[source_id, area_id, body.name, body.layers])
    if (body.rms_percent or 0) <= MAX_MISFIT_PERCENT:
        return notice
    poor = f"Its misfit is over {MAX_MISFIT_PERCENT:g}%"
    if entry.made_from and not notice.replaces:
        draft.put(MarkBody(marks=["poorly fitted"], why=f"RMS misfit {body.rms_percent:g}%"), station_id)
        return notice._replace(notes=(*notice.notes, f"{poor}, so it is marked poorly fitted and stays out of bands."))
    return notice._replace(notes=(*notice.notes, f"{poor}. Consider marking it poorly fitted."))


def _completed(survey: Survey, found: Sequence[Notice], draft: Draft, own: bool) -> Iterator[StationEntry]:
    """Each entry, with what it leaves out taken from the survey, and then from the record that it replaces."""
    bodies = draft.current.bodies(StationBody)
    for given, notice in zip(survey.entries, found, strict=True):
        entry = replace(given, printed_in=given.printed_in.strip() or survey.printed_in, page=given.page or survey.page)
        if notice.replaces:
            old = entry_of(bodies[notice.replaces])
            entry = replace(entry, **{name: getattr(entry, name) or getattr(old, name) for name in _KEPT_ON_REPLACING})
            if entry.needs_aquifer and len(entry.cells) == len(old.cells):
                entry = entry.with_aquifer(old.aquifer_layer, inferred=old.inferred)
        yield replace(entry, printed_in=_OWN_RECORD) if own and not entry.printed_in.strip() else entry


def _source(library: Library, draft: Draft, survey: Survey, notes: list[str]) -> tuple[str, bool]:
    """Its id, and whether it is the firm's own."""
    source, sources = survey.source, library.reference.sources
    if isinstance(source, str):
        if source not in sources:
            raise InputError("That source is no longer in the library.")
        return source, sources[source].kind == "own"
    doi = None if source.kind == "own" else source.bare_doi
    known = same_source(library.reference, doi=doi)
    if known is None:
        body: SourceBody = source.body(library.today())
        # A firm gives many reports one title, so each document is a job of its own.
        report = survey.document if body.kind == "own" else None
        others = {one.id for digest, one in library.reference.read_from.items() if report and digest != report}
        known = same_source(library.reference, doi=doi, body=body, other_than=others)
        if known is None:
            alike = [body.kind, folded(body.title), body.published or body.year, body.authors, *filter(None, [report])]
            return draft.put(body, alike=[doi.casefold()] if doi else alike), body.kind == "own"
    same = "DOI" if doi and sources[known].doi else "title and year"
    notes.append(f"The library has a source of the same {same}, {sources[known].short}, so that one is used.")
    return known, sources[known].kind == "own"


def _area(reference: Reference, draft: Draft, survey: Survey, notes: list[str]) -> tuple[str, list[str]]:
    """Its id and, if it is new, how it was placed on the map."""
    form, placing = survey.area, list[str]()
    if isinstance(form, str):
        if form not in reference.areas:
            raise InputError("That area is no longer in the library.")
        return form, []
    notes += draft_setting(reference, draft, form)
    known = same_area(reference, form.body(reference)) if folded(form.setting) else None
    if known is None:
        form, placing = placed(reference, form, positions_of(survey.entries))
        known = same_area(reference, form.body(reference))
    body = form.body(reference)
    if known is None:
        if any(folded(other.name) == folded(body.name) for other in reference.areas.values()):
            notes.append(f"Another {body.name} has a different setting, state or LGA, so this is a separate area.")
        alike = [folded(level or "") for level in (body.name, body.setting, body.state, body.lga)]
        return draft.put(body, alike=alike), placing
    notes.append(f"The library has {known.name} already, so the survey goes there.")
    given = {level: getattr(body, level) for level in ("setting", "state", "lga") if not getattr(known, level)}
    if completing := {level: name for level, name in given.items() if name}:
        draft.put(replace(AreaForm.of(known), **completing).body(reference, known.centre), known.id)
    return known.id, []


def _range(reference: Reference, draft: Draft, form: RangeForm, source_id: str, area_id: str, notes: list[str]) -> None:
    body = form.body(source_id, area_id)
    bounds = float(body.low), float(body.high)
    here = [published for published in reference.ranges if published.area.id == area_id]
    if twin := next((other for other in here if (other.low.value, other.high.value) == bounds), None):
        notes.append(f"{twin.area.name} has that range already, from {twin.source.short}. Left out.")
        return
    if others := sum(published.source.id == source_id for published in here):
        notes.append(f"This source gives {count(others, 'other range')} for the area. Each of them counts.")
    draft.put(body, alike=[source_id, area_id, *bounds])
