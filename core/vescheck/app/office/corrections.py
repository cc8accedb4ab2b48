"""Changing what is on record. Each function only drafts records: nothing holds until the draft is saved."""

from collections.abc import Sequence
from typing import get_args

from vescheck.app.library import Library
from vescheck.app.office.areas import AreaForm, draft_setting
from vescheck.app.office.duplicates import same_source
from vescheck.app.office.forms import RangeForm, SourceForm, checked, station_body
from vescheck.app.office.layer_tables import StationEntry
from vescheck.app.office.on_record import noun
from vescheck.app.records import Draft
from vescheck.errors import InputError
from vescheck.reference.model import Flag
from vescheck.reference.records import (
    BODIES,
    AmendmentBody,
    B,
    ConfirmationBody,
    DrillingBody,
    MarkBody,
    MergeBody,
    RangeBody,
    SourceBody,
    StationBody,
    WithdrawalBody,
)
from vescheck.reference.stations import Mark, Station
from vescheck.wording import listing, quoted

MARKS: tuple[Mark, ...] = get_args(Mark)


def own_body(draft: Draft, body: type[B], subject: str) -> B:
    """What the office has on record about a subject. Raises `InputError` if it has nothing."""
    record = draft.current.get(body, subject)
    if record is None:
        raise InputError(f"That {noun(body.KIND)} is not one of the office's records, so it cannot be changed.")
    return record.body


def edit_source(library: Library, draft: Draft, source_id: str, form: SourceForm) -> None:
    own_body(draft, SourceBody, source_id)
    body = form.body(library.today())
    if (other := same_source(library.reference, doi=body.doi)) not in (None, source_id):
        raise InputError(f"That DOI belongs to {library.reference.sources[other or ''].short}.")
    draft.put(body, source_id)


def describe_area(library: Library, draft: Draft, area_id: str, form: AreaForm) -> list[str]:
    """Any area, a synced one included. The description outlasts every sync."""
    reference = library.reference
    notes = list(draft_setting(reference, draft, form))
    draft.put(form.body(reference, reference.areas[area_id].centre), area_id)
    return notes


def edit_station(draft: Draft, station_id: str, entry: StationEntry, area_id: str | None = None) -> None:
    old = own_body(draft, StationBody, station_id)
    draft.put(station_body(entry, old.source, area_id or old.area), station_id)


def edit_range(draft: Draft, range_id: str, form: RangeForm) -> None:
    old = own_body(draft, RangeBody, range_id)
    draft.put(form.body(old.source, old.area), range_id)


def mark(library: Library, draft: Draft, station: Station, marks: Sequence[str], why: str = "") -> None:
    """These marks take the place of any that it has. With none, it counts again."""
    if unknown := [name for name in marks if name not in MARKS]:
        raise InputError(f"{quoted(unknown[0])} is not a mark. A station can be {listing(MARKS, 'or')}.")
    for subject in sorted({*draft.current.bodies(MarkBody), *draft.contested("mark")}):
        if library.reference.station_of(subject) is station and (subject != station.id or not marks):
            draft.remove("mark", subject)
    if marks:
        draft.put(checked(MarkBody, marks=list(dict.fromkeys(marks)), why=why), station.id)


def merge(draft: Draft, station: Station, into: Station) -> None:
    """Two records of one place then count once. Where their aquifers differ, that is a conflict to settle."""
    if station is into:
        raise InputError("A station cannot be merged into itself.")
    if station.area.id != into.area.id:
        raise InputError(
            f"Only stations of one area can be merged: these are in {station.area.name} and {into.area.name}."
        )
    if station.source.kind != into.source.kind:
        raise InputError("A published and an in-house station stay apart, so that either kind can be left out.")
    if station.aquifer_layer and not (into.aquifer_layer or into.rows):
        raise InputError(
            f"{into.title} has no aquifer. Merge the other way round, so that the one with an aquifer stays."
        )
    draft.put(MergeBody(into=into.id), station.id)


def merged_into(library: Library, draft: Draft, station: Station) -> list[str]:
    return [subject for subject in draft.current.bodies(MergeBody) if library.reference.station_of(subject) is station]


def separate(library: Library, draft: Draft, station: Station) -> None:
    """Undo every merge into a station."""
    merged = merged_into(library, draft, station)
    if not merged:
        raise InputError(f"No station has been merged into {station.title}.")
    for subject in merged:
        draft.remove("merge", subject)


def confirm(draft: Draft, flag: Flag) -> list[str]:
    """Say that an addition still holds for the figures as they now are."""
    if flag.relies_on is None:
        raise InputError("There is nothing to confirm: remove the record, or bring back its source and area.")
    draft.put(ConfirmationBody(relies_on=flag.relies_on), flag.id)
    return [f"This no longer waits for review: {flag.text}"]


def remove(library: Library, draft: Draft, kind: str, subject: str) -> None:
    """A source or an area takes its stations and ranges with it. A synced area only loses its description."""
    if kind == "amendment":
        raise InputError("An erratum or a decision is never removed, only withdrawn.")
    own_body(draft, BODIES[kind], subject)
    draft.remove(kind, subject)
    if kind == "station":
        _forget(draft, {subject})
    elif kind == "source" or (kind == "area" and not _outlasts_its_record(library, subject)):
        _remove_contents(draft, subject)


def _remove_contents(draft: Draft, holder_id: str) -> None:
    """Remove the stations, ranges and boreholes of a source or an area. A borehole with a position stays."""
    current = draft.current
    stations = [
        subject for subject, body in current.bodies(StationBody).items() if holder_id in (body.source, body.area)
    ]
    for subject in stations:
        draft.remove(StationBody.KIND, subject)
    for subject, published in current.bodies(RangeBody).items():
        if holder_id in (published.source, published.area):
            draft.remove(RangeBody.KIND, subject)
    for subject, borehole in current.bodies(DrillingBody).items():
        if borehole.area == holder_id and borehole.position is None:
            draft.remove(DrillingBody.KIND, subject)
    _forget(draft, set(stations))


def _outlasts_its_record(library: Library, area_id: str) -> bool:
    """Whether the area is shipped or synced, so that the office's record only describes it."""
    parts = library.reference.parts
    origin, _, document_id = area_id.rpartition("/")
    documents = parts.datasets[origin].documents if origin in parts.datasets else ()
    shipped = any(area.id == area_id for area in parts.curated.areas)
    return shipped or any(document.id == document_id for document in documents)


def _forget(draft: Draft, stations: set[str]) -> None:
    """Ends what was said about stations that have gone, which would otherwise wait for review for ever."""
    for subject in draft.current.bodies(MarkBody):
        if subject in stations:
            draft.remove(MarkBody.KIND, subject)
    for subject, merged in draft.current.bodies(MergeBody).items():
        if subject in stations or merged.into in stations:
            draft.remove(MergeBody.KIND, subject)
    for subject, amendment in draft.current.bodies(AmendmentBody).items():
        if amendment.station in stations and not draft.current.get(WithdrawalBody, subject):
            draft.put(WithdrawalBody(why="Its station was removed."), subject)
