"""What a document would add to the library, once the user's edits are laid over what was read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from vescheck.app.inbox.items import Edits, State
from vescheck.app.inbox.place import proposed_area
from vescheck.app.library import Library
from vescheck.app.office.areas import AreaForm, known_area, placed, position_of
from vescheck.app.office.duplicates import positions_of
from vescheck.app.office.forms import RangeForm, SourceForm, with_typed_figure
from vescheck.app.office.layer_tables import StationEntry, entries_of, with_aquifers
from vescheck.app.office.surveys import Preview, Survey, preview_survey
from vescheck.app.records import Draft
from vescheck.errors import InputError
from vescheck.files.read_stations import Extract
from vescheck.files.sheets.contents import Aside, Front
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.progress import Progress
from vescheck.spots import Spot
from vescheck.wording import count, folded, number

_MOST_CAUTIONS = 2
NEEDS_COMPARING = "Its figures were machine-read. Compare each with the picture, and say that you have."


@dataclass(frozen=True)
class Proposal:
    state: State
    detail: str
    source: SourceForm
    area: AreaForm
    stations: Mapping[str, StationEntry]
    """By the key that edits go under. It includes those that the user has left out."""
    warnings: Sequence[str] = ()
    suggested: Sequence[str] = ()
    """The keys of the stations whose aquifer is only our suggestion."""
    question: NeedsAnswer | None = None
    survey: Survey | None = None
    preview: Preview | None = None
    lacks_description: bool = False
    """What it waits for is about its source or its place."""

    @property
    def cautions(self) -> list[str]:
        """Each thing that a person should look at before accepting it."""
        findings = self.preview.audited.findings if self.preview else ()
        notes = self.preview.plan.remarks if self.preview and any(n.notes for n in self.preview.plan.notices) else ()
        guessed = (
            f"It names no aquifer at {count(len(self.suggested), 'station')}, so the ticked layers are suggestions."
        )
        return [
            *(warning for warning in self.warnings if not isinstance(warning, Aside)),
            *(f"{found.title} at {found.where}." for found in findings if found.severity != "note"),
            *([guessed] if self.suggested else []),
            *notes,
        ]

    @property
    def is_clean(self) -> bool:
        return self.state == "ready" and not self.cautions

    @property
    def status(self) -> str:
        """Where it stands, and the first few cautions."""
        cautions = [caution for caution in self.cautions if caution != self.detail]
        more = [f"{number(len(cautions) - _MOST_CAUTIONS)} more are under Review."] if cautions[_MOST_CAUTIONS:] else []
        return " ".join(
            [f"Ready: {self.detail}." if self.state == "ready" else self.detail, *cautions[:_MOST_CAUTIONS], *more]
        )

    def doubted(self, key: str) -> set[str]:
        """The facts of a station that an audit puts in doubt."""
        if self.preview is None or self.stations[key] not in self.preview.plan.survey.entries:
            return set()
        station = self.preview.audited.stations[self.preview.plan.survey.entries.index(self.stations[key])]
        findings = (found for found in self.preview.audited.audit.of(station) if found.severity != "note")
        return {fact for found in findings for whose, fact in found.facts if whose is station}

    @property
    def spots(self) -> list[Spot]:
        return [spot for entry in self.stations.values() for spot in entry.spots.values()]

    @property
    def citation(self) -> str:
        """What the source would be called, in one line."""
        kind = {"paper": "Published", "own": "In-house"}.get(self.source.kind)
        place = ", ".join(filter(None, [self.area.name, self.area.state, self.area.setting]))
        return " · ".join(
            filter(None, [kind, ", ".join(filter(None, [self.source.authors, self.source.dated])), place])
        )


def propose(library: Library, extract: Extract, digest: str, edits: Edits, now: datetime) -> Proposal:
    """Never raises for what the document holds: that becomes its state."""
    source = replace(_source_of(extract.front), **edits.source)
    area = _area(library, proposed_area(library, extract.front, ()), edits)
    proposal = Proposal("needs an answer", "", source, area, {}, extract.notes)
    try:
        contents = extract.contents(replace(ReadOptions.of(edits.answers), near=position_of(library, area)), Progress())
        read = _keyed(entries_of(contents)) if contents.models else {}
        area = _area(library, proposed_area(library, extract.front, positions_of(list(read.values()))), edits)
        proposal = replace(proposal, area=area, stations=read, warnings=contents.warnings)
        proposal = _edited(library, proposal, digest, edits)
        kept = [entry for key, entry in proposal.stations.items() if not edits.stations.get(key, {}).get("left out")]
        stated = _range_of(extract.front, digest) if edits.with_range else None
        if not (kept or stated):
            return _without_stations(proposal, extract.front)
        proposal = replace(proposal, survey=(survey := Survey(edits.known_source or source, area, kept, stated)))
        return _checked(library, proposal, survey, Draft(library.reference.parts.office, "", now))
    except NeedsAnswer as question:
        return replace(proposal, detail=str(question), question=question)
    except InputError as error:
        return replace(proposal, detail=str(error), lacks_description=proposal.survey is not None)


def _area(library: Library, proposed: AreaForm, edits: Edits) -> AreaForm:
    """What was proposed for one place is never mixed with another's name."""
    typed = replace(AreaForm(), **edits.area)
    if folded(typed.name) in ("", folded(proposed.name)):
        return replace(proposed, **edits.area)
    known = known_area(library.reference, typed)
    return AreaForm.of(library.reference.areas[known]) if isinstance(known, str) else known


def _source_of(front: Front) -> SourceForm:
    dated = str(front.year or "")
    return SourceForm(front.kind or "", front.title or "", "; ".join(front.authors), dated, doi=front.doi or "")


def _range_of(front: Front, digest: str) -> RangeForm | None:
    stated = front.range
    if stated is None:
        return None
    return RangeForm(stated.low, stated.high, printed_in="Abstract", page=str(stated.page or ""), read_from=digest)


def _keyed(entries: Sequence[StationEntry]) -> dict[str, StationEntry]:
    """What was typed over a station stays with its name while other tables are boxed or mended."""
    seen: Counter[str] = Counter()
    keyed = {}
    for entry in entries:
        seen[entry.name] += 1
        keyed[f"{entry.name} {seen[entry.name]}"] = entry
    return keyed


def _edited(library: Library, proposal: Proposal, digest: str, edits: Edits) -> Proposal:
    stations = {key: _typed_over(entry, edits.stations.get(key, {}), edits) for key, entry in proposal.stations.items()}
    open_ones = [key for key, entry in stations.items() if entry.needs_aquifer]
    area, _ = placed(library.reference, proposal.area, positions_of(list(stations.values())))
    setting, inferred = area.known_setting(library.reference), not edits.aquifers_stated
    named = with_aquifers(list(stations.values()), edits.aquifer, setting, inferred=inferred)
    stations = {key: replace(entry, read_from=digest) for key, entry in zip(stations, named, strict=True)}
    are_ours = edits.aquifer == "suggested" and not edits.suggestions_accepted
    suggested = [key for key in open_ones if are_ours and stations[key].aquifer_layer]
    return replace(proposal, stations=stations, suggested=suggested)


def _typed_over(entry: StationEntry, typed: Mapping[str, str], edits: Edits) -> StationEntry:
    entry = replace(entry, machine_read=entry.machine_read and not edits.compared)
    for field, text in typed.items():
        if field == "name":
            entry = replace(entry, name=text)
        elif field == "position":
            entry = replace(entry, position=text, converted=set(entry.converted) - {"latitude", "longitude"})
        elif field == "aquifer":
            with suppress(InputError):  # Its table has since been mended, and has fewer layers.
                is_as_read = int(text) == entry.aquifer_layer
                entry = entry.with_aquifer(int(text), inferred=not (is_as_read or edits.aquifers_stated))
        elif field != "left out":
            entry = with_typed_figure(entry, field, text)
    return entry


def _without_stations(proposal: Proposal, front: Front) -> Proposal:
    if doubts := [warning for warning in proposal.warnings if not isinstance(warning, Aside)]:
        return replace(proposal, detail=doubts[0])
    if proposal.stations:
        return replace(proposal, detail="Every station is left out.")
    if front.range:
        return replace(proposal, detail="It has no table of stations, but its abstract gives a range. Is it right?")
    return replace(proposal, state="no tables", detail="No table of layers or aquifers was found.")


def _checked(library: Library, proposal: Proposal, survey: Survey, draft: Draft) -> Proposal:
    preview = preview_survey(library, draft, survey)
    proposal = replace(proposal, preview=preview)
    if refusal := preview.plan.refusal:
        return replace(proposal, detail=refusal)
    if not draft.records:
        return replace(proposal, state="already in the library", detail="The library has all its figures.")
    if any(entry.machine_read for entry in survey.entries):
        return replace(proposal, detail=NEEDS_COMPARING)
    stations = len(preview.plan.named("add")) + len(preview.plan.named("replace"))
    what = count(stations, "station") if stations else "A range"
    return replace(proposal, state="ready", detail=f"{what} at {proposal.area.name}")
