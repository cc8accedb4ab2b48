"""What another computer sent, thing by thing, for a person to accept or decline."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from vescheck.app.library import Library
from vescheck.app.office.on_record import noun
from vescheck.reference.records import (
    AmendmentBody,
    AnyRecord,
    Body,
    ConfirmationBody,
    CurrentRecords,
    DeclinedBody,
    DoubtBody,
    MarkBody,
    MergeBody,
    PageBody,
    RangeBody,
    StationBody,
    WithdrawalBody,
    ids_in,
    known_ids,
    latest,
    name_in,
    owner_of,
)
from vescheck.reports.document import Block, Line, Strong, TableBlock
from vescheck.rules.evidence import Member, Selection
from vescheck.rules.neighbours import borehole_in_words
from vescheck.rules.review import differences, what_holds
from vescheck.wording import day, ohm_m

_FOLLOW_THEIR_SUBJECT = (DoubtBody.KIND, PageBody.KIND)
_THINGS = ("source", "setting", "area", "station", "amendment")
"""The kinds that other records name."""
_ON_A_FIGURE = (AmendmentBody.KIND, WithdrawalBody.KIND)
_MOST_DETAILS = 4
_Amendments = Mapping[str, AmendmentBody]


@dataclass(frozen=True)
class Offer:
    records: Sequence[AnyRecord]
    """Every new revision of it, and what goes with it."""
    what: str
    by: str
    on: date
    why: str
    """Its maker's reason or note, or nothing."""
    effect: str
    """What it does if all that was sent is accepted."""
    needs: Collection[int] = ()
    """The places of the other offers that it cannot do without."""
    is_declined: bool = False


def unseen(library: Library, sent: Sequence[AnyRecord]) -> list[AnyRecord]:
    """Those that are neither here already nor declined before."""
    known = known_ids(library.reference.parts.office)
    return [record for record in sent if record.id not in known]


def offers_of(library: Library, new: Sequence[AnyRecord], after: Library) -> list[Offer]:
    """`after` is the library with all of them, and with any doubts that they raise."""
    groups, was = _grouped(new), CurrentRecords(library.reference.parts.office)
    brought = {
        record.subject: at
        for at, records in enumerate(groups.values())
        for record in records
        if record.kind in _THINGS and not was.newest(record.kind, record.subject)
        if record.subject not in library.reference.areas
    }
    amendments = CurrentRecords(after.reference.parts.office).bodies(AmendmentBody)
    offers = []
    for at, ((kind, _), records) in enumerate(groups.items()):
        standing = [record for record in latest(records).values() if record.kind == kind]
        last = standing[-1]
        earlier = before.body if (before := was.newest(kind, last.subject)) else None
        named = set(ids_in([record.to_json() for record in standing]))
        verb = "Remove" if last.body is None else "Change" if earlier else ""
        names = (_name(library, after, amendments, record.subject, record.body or earlier) for record in standing)
        what = f"{verb} {noun(kind)}".strip().capitalize() + f": {'; '.join(names)}"
        needs = {brought[name] for name in named if name in brought} - {at}
        effect = " ".join(_effect(library, after, amendments, record) for record in standing)
        offers.append(Offer(records, what, last.by, last.recorded_on, _reason(last.body), effect, needs))
    return offers


def declining(offers: Sequence[Offer], places: Collection[int]) -> list[Offer]:
    """With these declined, and whatever cannot do without one of them."""
    declined = set(places)
    while more := {at for at, offer in enumerate(offers) if declined.intersection(offer.needs)} - declined:
        declined |= more
    return [replace(offer, is_declined=at in declined) for at, offer in enumerate(offers)]


def refusal_of(offer: Offer, why: str) -> DeclinedBody:
    ids = [record.id for record in offer.records]
    return DeclinedBody(records=ids, what=offer.what, made_by=offer.by, why=why.strip() or None)


def offer_blocks(offers: Sequence[Offer]) -> list[Block]:
    rows: list[list[Line]] = [
        [
            [str(number)],
            [offer.what],
            [f"{offer.by}, {day(offer.on)}"],
            [offer.why or "–"],
            [Strong("Declined", "doubt") if offer.is_declined else offer.effect],
        ]
        for number, offer in enumerate(offers, 1)
    ]
    return [TableBlock(("No.", "Record", "Made by", "Reason", "Effect"), rows)] if rows else []


def _grouped(records: Sequence[AnyRecord]) -> dict[tuple[str, str], list[AnyRecord]]:
    """Figures that were settled in one action, as a swapped row's are, stand or fall together."""
    groups = defaultdict(list)
    things = {record.subject: record.kind for record in records if record.kind in ("station", "range")}
    for record in records:
        owner = owner_of(record.subject)
        follows = record.kind in _FOLLOW_THEIR_SUBJECT and owner in things
        if isinstance(record.body, AmendmentBody):
            groups[record.kind, f"{record.by} {record.recorded_at} {record.body.why}"].append(record)
        else:
            groups[(things[owner], owner) if follows else (record.kind, record.subject)].append(record)
    return groups


def _name(before: Library, after: Library, amendments: _Amendments, subject: str, body: Body | None) -> str:
    def station(record_id: str) -> str:
        found = before.reference.station_of(record_id) or after.reference.station_of(record_id)
        return (
            f"{found.title}, {found.area.name}"
            if found
            else "one that is not here, or whose source or area was declined"
        )

    match body:
        case StationBody() | MarkBody() | DoubtBody() | PageBody():
            return station(owner_of(subject))
        case MergeBody():
            return f"{station(subject)} into {station(body.into)}"
        case AmendmentBody():
            return f"the {body.fact} of {station(body.station)} is {body.value}"
        case WithdrawalBody():
            amended = amendments.get(subject)
            return (
                f"that {_name(before, after, amendments, subject, amended)}"
                if amended
                else "of a decision that is not here"
            )
        case RangeBody():
            area = after.reference.areas.get(body.area) or before.reference.areas.get(body.area)
            return f"{ohm_m(float(body.low))} to {ohm_m(float(body.high))}, {area.name if area else 'no area'}"
        case ConfirmationBody():
            return next(
                (flag.text for flag in before.reference.flags if flag.id == subject), station(owner_of(subject))
            )
    return name_in(body)


def _reason(body: Body | None) -> str:
    if isinstance(body, AmendmentBody):
        return f"{body.why} ({body.type} by {body.who})"
    return getattr(body, "why", None) or getattr(body, "note", None) or ""


def _effect(before: Library, after: Library, amendments: _Amendments, record: AnyRecord) -> str:
    return " ".join(_effects(before, after, amendments, record)) or "It changes no verdict."


def _effects(before: Library, after: Library, amendments: _Amendments, record: AnyRecord) -> Iterator[str]:
    reference, today, body = after.reference, after.today(), record.body
    subject = owner_of(record.subject)
    amended = amendments.get(subject) if record.kind in _ON_A_FIGURE else None
    station = reference.station_of(amended.station if amended else subject)
    if changed := differences(before.engine, after.engine, subject, today):
        yield f"Changes {'; '.join(changed[:_MOST_DETAILS])}{'; and more' if changed[_MOST_DETAILS:] else ''}."
    elif repeats := [
        flag
        for flag in reference.flags
        if flag.id.endswith("#repeat") and subject in (flag.station_id, owner_of(flag.id))
    ]:
        yield repeats[0].text
    elif station and amended:
        yield f"The {amended.fact} will be {what_holds(after.engine, station, amended.fact, today)}."
    elif station:
        standing = after.engine.standing(station, Selection(today))
        yield (
            f"Counts, with {standing.figure.shown}."
            if isinstance(standing, Member)
            else f"Not counted: {standing.why}."
        )
    elif body is None:
        yield "It stops counting, with whatever rests on it."
    for published in (one for one in reference.ranges if one.id == subject):
        yield f"Held out: {published.doubt}." if published.doubt else "Counts as a published range does."
    for hole in (one for one in reference.drillings if one.id == subject):
        yield from map(str, borehole_in_words(hole, "as recorded"))
        yield from hole.queries
