"""What there is to publish, in the pieces that a person chooses between."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from vescheck.app.office.on_record import noun
from vescheck.errors import InputError
from vescheck.reference.fields import UUID
from vescheck.reference.model import Reference
from vescheck.reference.published import Outgoing, Publisher
from vescheck.reference.records import (
    AmendmentBody,
    Body,
    DeclinedBody,
    PageBody,
    RangeBody,
    SourceBody,
    StationBody,
    Thing,
    last_bodies,
    latest,
    owner_of,
)
from vescheck.reference.sanity import title_in
from vescheck.snapshot.privacy import private_things
from vescheck.wording import count, folded, listing, quoted

ALL_OWN = "own"
_SHORT_ID = 8
_OWNERS = ("station", "range", "amendment", "source")
"""The kinds that a note may be about."""


class Choice(NamedTuple):
    """A survey with all that is recorded about it, a borehole, or something recorded about a published station."""

    id: str
    title: str
    is_own: bool
    """It is the firm's own work, or rests on it."""
    documents: Sequence[Outgoing]


class Offering(NamedTuple):
    choices: Sequence[Choice]
    removals: Sequence[Outgoing]
    """They say nothing but that something is gone, so they need no tick."""


def offering_of(reference: Reference, origin: str) -> Offering:
    office, publisher = reference.parts.office, Publisher(reference, origin)
    bodies, private = last_bodies(office), private_things(reference.parts)
    standing = {thing: record.body for thing, record in latest(office).items() if record.body}
    groups: defaultdict[Thing, list[Thing]] = defaultdict(list)
    for thing, body in standing.items():
        home = _home(thing, bodies)
        if home in standing and _is_offered(thing, home):
            groups[thing if thing in private and home not in private else home] += [*publisher.needs(body), thing]
    choices = []
    for home, things in groups.items():
        documents = [publisher.outgoing(thing) for thing in dict.fromkeys([home, *things])]
        places = listing(one.described["name"] for one in documents[1:] if one.thing[0] == "area")
        title = _title(home, standing[home], documents) + (f", with the place {places}" if places else "")
        choices.append(Choice(documents[0].id.rpartition("-")[2][:_SHORT_ID], title, home in private, documents))
    removals = [publisher.outgoing(thing) for thing in bodies if thing not in standing]
    return Offering(sorted(choices, key=lambda choice: (choice.is_own, choice.title)), removals)


def ticked(choices: Sequence[Choice], include: Collection[str] = (), exclude: Collection[str] = ()) -> set[str]:
    """The ids of all that is not the firm's own, with and without those named by an id, a part of a title or `own`."""
    usual = {choice.id for choice in choices if not choice.is_own}
    more, fewer = ({one.id for typed in names for one in _named(choices, typed)} for names in (include, exclude))
    return (usual | more) - fewer


def _named(choices: Sequence[Choice], typed: str) -> list[Choice]:
    if typed == ALL_OWN:
        return [choice for choice in choices if choice.is_own]
    found = [choice for choice in choices if typed == choice.id]
    found = found or [choice for choice in choices if folded(typed) and folded(typed) in folded(choice.title)]
    if len(found) != 1:
        known = listing((f"{choice.id} ({choice.title})" for choice in found or choices), "or") or "none"
        raise InputError(f"{quoted(typed)} names {'several things' if found else 'nothing'} to publish. Give {known}.")
    return found


def _is_offered(thing: Thing, home: Thing) -> bool:
    """A setting, or an area that the office made, goes only with what is in it: its name may be a client's village.

    A page of a paper goes only with the office's own transcription of it.
    """
    kind, subject = thing
    is_a_place = kind == "setting" or (kind == "area" and re.fullmatch(UUID, subject))
    return not (is_a_place or kind == DeclinedBody.KIND or home[0] == PageBody.KIND)


def _home(thing: Thing, bodies: Mapping[Thing, Body]) -> Thing:
    """The thing whose tick decides for this one."""
    body = bodies[thing]
    if isinstance(body, StationBody | RangeBody):
        owners = [("source", body.source)]
    elif isinstance(body, AmendmentBody):
        owners = [("station", body.station)]
    else:
        owners = [(kind, owner_of(thing[1])) for kind in _OWNERS]
    return next((_home(owner, bodies) for owner in owners if owner in bodies and owner != thing), thing)


def _title(home: Thing, body: Body, documents: Sequence[Outgoing]) -> str:
    if isinstance(body, SourceBody):
        kinds = Counter(document.thing[0] for document in documents)
        names = {"station": "station", "range": "range", "amendment": "decision"}
        held = listing(count(kinds[kind], name) for kind, name in names.items() if kinds[kind])
        return f"Survey: {body.title}" + (f" ({held})" if held else "")
    kind = body.type if isinstance(body, AmendmentBody) else noun(home[0])
    return f"{kind.capitalize()}: {title_in(documents[0].described)}"
