"""The office's records as a list, to look through and to pick from."""

from datetime import date
from typing import NamedTuple

from vescheck.app.library import Library
from vescheck.app.records import Draft
from vescheck.errors import InputError
from vescheck.reference.records import (
    AmendmentBody,
    AreaBody,
    Body,
    CurrentRecords,
    DeclinedBody,
    DrillingBody,
    RangeBody,
    SettingBody,
    SourceBody,
    StationBody,
    WithdrawalBody,
    name_in,
)
from vescheck.reports.document import Block, Heading, Paragraph
from vescheck.reports.drilling import borehole_blocks
from vescheck.reports.findings import history_blocks
from vescheck.reports.library import area_blocks, setting_blocks, source_blocks, station_blocks
from vescheck.rules.range_words import range_statement
from vescheck.wording import day, folded, listing, quoted

_LISTED: tuple[type[Body], ...] = (
    SourceBody,
    SettingBody,
    AreaBody,
    StationBody,
    RangeBody,
    DrillingBody,
    AmendmentBody,
    DeclinedBody,
)
_SHORT_ID = 8


class OnRecord(NamedTuple):
    kind: str
    id: str
    name: str
    by: str
    recorded_at: str

    @property
    def noun(self) -> str:
        return noun(self.kind)

    @property
    def short_id(self) -> str:
        return self.id[-_SHORT_ID:]


def noun(kind: str) -> str:
    return {"drilling": "borehole", "declined": "refusal"}.get(kind, kind)


def on_record(library: Library, draft: Draft) -> list[OnRecord]:
    """What the office has added and not taken back, kind by kind."""
    withdrawn = draft.current.bodies(WithdrawalBody)
    return [
        OnRecord(record.kind, record.subject, _name(library, record.body), record.by, record.recorded_at)
        for body in _LISTED
        for record in draft.current.all(body)
        if record.subject not in withdrawn
    ]


def find_record(library: Library, draft: Draft, typed: str) -> OnRecord:
    """By its id, whole or short, or by its whole name."""
    records, name = on_record(library, draft), folded(typed)
    found = [record for record in records if typed in (record.id, record.short_id)]
    found = found or [record for record in records if name and folded(record.name) == name]
    if len(found) > 1:
        choices = listing((f"{record.short_id} (the {record.noun} {record.name})" for record in found), "or")
        raise InputError(f"{quoted(typed)} could be {choices}. Give its id.")
    if not found:
        raise InputError(f"The office has no record with the id or name {quoted(typed)}.")
    return found[0]


def record_blocks(library: Library, record: OnRecord) -> list[Block]:
    """What the library makes of a record, and who made it."""
    reference, engine, today = library.reference, library.engine, library.today()
    recorded = Paragraph([f"Recorded by {record.by} on {day(date.fromisoformat(record.recorded_at[:10]))}."], "quiet")
    blocks: list[Block] = []
    if record.kind == "station" and (station := reference.station_of(record.id)):
        blocks = station_blocks(engine, station, today)
    elif record.kind == "area":
        blocks = area_blocks(engine, reference.areas[record.id], today)
    elif record.kind == "setting":
        blocks = setting_blocks(reference, reference.setting(record.id))
    elif record.kind == "source":
        blocks = source_blocks(engine, reference.sources[record.id], today)
    elif record.kind == "declined":
        blocks = _refusal_blocks(CurrentRecords(reference.parts.office).bodies(DeclinedBody)[record.id])
    elif record.kind == "amendment":
        blocks = [
            block for item in library.history.items(today) if item.id == record.id for block in history_blocks(item, 1)
        ]
    else:
        blocks = [Paragraph(range_statement(published)) for published in reference.ranges if published.id == record.id]
        for hole in (hole for hole in reference.drillings if hole.id == record.id):
            area = reference.areas.get(hole.area_id or "")
            blocks += borehole_blocks(hole, f"in {area.name}" if area else f"at {hole.position or 'a point of a job'}")
        blocks = [Heading(record.name, 1), *blocks] if blocks else []
    title, *rest = blocks or [Heading(record.name, 1), Paragraph(["It is not in use, and waits for review."], "doubt")]
    return [title, recorded, *rest]


def _refusal_blocks(body: DeclinedBody) -> list[Block]:
    why = f" The reason: {body.why}" if body.why else ""
    return [
        Heading(f"Declined: {body.what}", 1),
        Paragraph([f"{body.made_by} had recorded it.{why}"]),
        Paragraph(["Remove this refusal, and it can be offered again."], "quiet"),
    ]


def _name(library: Library, body: Body) -> str:
    if isinstance(body, RangeBody):
        area = library.reference.areas.get(body.area)
        return f"{area.name if area else 'No area'}, {body.low} to {body.high}"
    if isinstance(body, AmendmentBody):
        station = library.reference.station_of(body.station)
        return f"{station.title if station else 'No station'}, {body.fact} = {body.value} ({body.type})"
    return name_in(body)
