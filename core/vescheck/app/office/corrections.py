"""Changing what is on record. Each function only drafts records: nothing holds until the draft is saved."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from vescheck.app.library import Library
from vescheck.app.office.duplicates import same_source
from vescheck.app.office.forms import AreaForm, BoreholeForm, RangeForm, SourceForm, checked, station_body
from vescheck.app.office.layer_tables import Entry
from vescheck.app.office.on_record import noun
from vescheck.app.office.surveys import near_setting
from vescheck.app.records import Draft
from vescheck.errors import InputError
from vescheck.reference.geography import Position
from vescheck.reference.model import Flag
from vescheck.reference.parts import Json
from vescheck.reference.stations import Mark, Station
from vescheck.rules.policy import NEARBY_M
from vescheck.snapshot.records import ConfirmationBody, MarkBody, MergeBody, WithdrawalBody
from vescheck.wording import folded, listing, quoted

MARKS: tuple[Mark, ...] = get_args(Mark)


def own_body(draft: Draft, kind: str, subject: str) -> Json:
    if (body := draft.current(kind).get(subject)) is None:
        raise InputError(f"That {noun(kind)} is not one of the office's records, so it cannot be changed.")
    return body


def edit_source(library: Library, draft: Draft, source_id: str, form: SourceForm) -> None:
    own_body(draft, "source", source_id)
    body = form.body(library.today())
    if (other := same_source(library.reference, doi=body.doi)) not in (None, source_id):
        raise InputError(f"That DOI belongs to {library.reference.sources[other or ''].short}.")
    draft.put(body, source_id)


def describe_area(library: Library, draft: Draft, area_id: str, form: AreaForm) -> list[str]:
    """Any area, a synced one included. The description outlasts every sync."""
    body = form.body(library.reference)
    draft.put(body, area_id)
    return list(near_setting(library.reference, body.setting))


def edit_station(draft: Draft, station_id: str, entry: Entry, area_id: str | None = None) -> None:
    old = own_body(draft, "station", station_id)
    draft.put(station_body(entry, old["source"], area_id or old["area"]), station_id)


def edit_range(draft: Draft, range_id: str, form: RangeForm) -> None:
    old = own_body(draft, "range", range_id)
    draft.put(form.body(old["source"], old["area"]), range_id)


def record_borehole(library: Library, draft: Draft, form: BoreholeForm, borehole_id: str | None = None) -> None:
    """It takes the area of its station, or of one near its position, so that answers for that area show it too."""
    if station := library.reference.station_of(form.station):
        form = replace(form, area=station.area.id)
    body = form.body(library.today())
    if body.position and not body.area:
        position = Position(float(body.position.latitude), float(body.position.longitude))
        nearest = library.reference.nearest(position, lambda _: True)
        body = body.model_copy(update={"area": nearest[0].area.id}) if nearest and nearest[1] <= NEARBY_M else body
    for subject, other in draft.current("drilling").items():
        same = (folded(other["name"]), other["drilled_on"], other.get("area"))
        if subject != borehole_id and same == (folded(body.name), body.drilled_on, body.area):
            raise InputError(f"The borehole {other['name']} of {body.drilled_on} is already on record.")
    draft.put(body, borehole_id)


def mark(library: Library, draft: Draft, station: Station, marks: Sequence[str], why: str = "") -> None:
    """These marks take the place of any that it has. With none, it counts again."""
    if unknown := [name for name in marks if name not in MARKS]:
        raise InputError(f"{quoted(unknown[0])} is not a mark. A station can be {listing(MARKS, 'or')}.")
    for subject in sorted({*draft.current("mark"), *draft.contested("mark")}):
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
    if station.aquifer_layer and not into.aquifer_layer:
        raise InputError(
            f"{into.title} has no aquifer. Merge the other way round, so that the one with an aquifer stays."
        )
    draft.put(MergeBody(into=into.id), station.id)


def merged_into(library: Library, draft: Draft, station: Station) -> list[str]:
    return [subject for subject in draft.current("merge") if library.reference.station_of(subject) is station]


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
    own_body(draft, kind, subject)
    draft.remove(kind, subject)
    stations = {subject} if kind == "station" else set()
    if kind == "source" or (kind == "area" and not _outlasts_its_record(library, subject)):
        stations = {station for station, body in draft.current("station").items() if body[kind] == subject}
        for part in ("station", "range", "drilling"):
            for part_id, body in draft.current(part).items():
                stands_alone = part == "drilling" and "position" in body
                if body.get(kind) == subject and not stands_alone:
                    draft.remove(part, part_id)
    _forget(draft, stations)


def _outlasts_its_record(library: Library, area_id: str) -> bool:
    parts = library.reference.parts
    origin, _, document_id = area_id.rpartition("/")
    documents = parts.upstream.get("datasets", {}).get(origin, {}).get("documents", ())
    shipped = any(area["id"] == area_id for area in parts.curated.get("areas", ()))
    return shipped or any(document["_id"] == document_id for document in documents)


def _forget(draft: Draft, stations: set[str]) -> None:
    """Ends what was said about stations that have gone, which would otherwise wait for review for ever."""
    for kind in ("mark", "merge"):
        for subject, body in draft.current(kind).items():
            if subject in stations or body.get("into") in stations:
                draft.remove(kind, subject)
    withdrawn = draft.current("withdrawal")
    for subject, body in draft.current("amendment").items():
        if body["station"] in stations and subject not in withdrawn:
            draft.put(WithdrawalBody(why="Its station was removed."), subject)
