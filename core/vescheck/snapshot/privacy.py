"""What in a snapshot is the firm's own, and the parts without it.

Whatever refers to something that is left out is left out too, and so are earlier revisions of what stays.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from vescheck.reference.compose import compose
from vescheck.reference.parts import Parts
from vescheck.reference.records import (
    Body,
    DeclinedBody,
    DrillingBody,
    SourceBody,
    StationBody,
    Thing,
    ids_in,
    last_bodies,
    latest,
    rivals,
    union,
)
from vescheck.wording import count

_OWNERS = ("source", "station", "range", "drilling", "amendment")
"""The kinds whose subject is the record's own thing, which other records may name."""


class Private(NamedTuple):
    """One line for each private thing."""

    surveys: list[str]
    knowledge: list[str]


def private_contents(parts: Parts) -> Private:
    current, last = latest(parts.office), last_bodies(parts.office)
    stations = Counter(body.source for body in last.values() if isinstance(body, StationBody))
    surveys = []
    for (kind, subject), body in last.items():
        if isinstance(body, SourceBody) and body.kind == "own":
            removed = "" if current[kind, subject].body else ", removed but still on record"
            surveys.append(f"{body.title} ({count(stations[subject], 'station')}{removed})")
    if drillings := sum(isinstance(body, DrillingBody) for body in last.values()):
        surveys.append(count(drillings, "drilling result"))
    surveys += [f"The Sanity dataset {origin}" for origin in parts.own_datasets]
    knowledge = [
        f"Knowledge Base {name}: {count(len(base.entries), 'entry', 'entries')}, "
        f"{count(len(base.issues), 'issue')} and {count(len(base.instructions), 'instruction')}"
        for name, base in parts.knowledge_bases.items()
    ]
    return Private(surveys, knowledge)


def without_knowledge(parts: Parts) -> Parts:
    return replace(parts, knowledge_bases={})


def without_surveys(parts: Parts) -> Parts:
    """Without the firm's surveys, its drilling results, and any dataset that does not ship with the program."""
    own, hidden = parts.own_datasets, private_things(parts)
    datasets = {origin: dataset for origin, dataset in parts.datasets.items() if origin not in own}
    standing = [*latest(parts.office).values(), *(record for record in rivals(parts.office) if record.kind == "mark")]
    records = [record for record in standing if (record.kind, record.subject) not in hidden]
    public = replace(parts, datasets=datasets, office=records)
    # An area that was made for private stations would still name the client's village.
    reference = compose(public)
    areas = {item.area.id for item in reference.stations.values()} | {item.area.id for item in reference.ranges}
    areas |= compose(replace(public, office=())).areas.keys()
    kept = [record for record in records if record.kind != "area" or record.subject in areas]
    return replace(public, office=union(kept))


def _is_private(body: Body) -> bool:
    return isinstance(body, DrillingBody | DeclinedBody) or (isinstance(body, SourceBody) and body.kind == "own")


def private_things(parts: Parts) -> set[Thing]:
    """The private records, and every record that names one, however indirectly."""
    bodies, own_prefixes = last_bodies(parts.office), tuple(f"{origin}/" for origin in parts.own_datasets)
    names = {key: set(ids_in([key[1], body.model_dump()])) for key, body in bodies.items()}
    found = {
        key
        for key, body in bodies.items()
        if _is_private(body) or any(name.startswith(own_prefixes) for name in names[key])
    }
    hidden: set[Thing] = set()
    while found:
        hidden |= found
        private = {subject for kind, subject in found if kind in _OWNERS}
        # A decision about a station that was merged with a private one rests on the private figures.
        merged = {name for key in found if key[0] == "merge" for name in names[key]}
        found = {
            key
            for key in bodies.keys() - hidden
            if names[key] & private or (key[0] == "amendment" and names[key] & merged)
        }
    return hidden
