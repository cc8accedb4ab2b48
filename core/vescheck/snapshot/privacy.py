"""What in a snapshot is the firm's own, and the parts without it.

Whatever refers to something that is left out is left out too, and so are earlier revisions of what stays.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from vescheck.reference.compose import compose
from vescheck.reference.parts import Json, Parts, latest, rivals, union
from vescheck.wording import count

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_OWNERS = ("source", "station", "range", "drilling", "amendment")
"""The kinds whose subject is the record's own thing, which other records may name."""

_Key = tuple[str, str]


class Private(NamedTuple):
    """One line for each private thing."""

    surveys: list[str]
    knowledge: list[str]


def private_contents(parts: Parts) -> Private:
    current, last = latest(parts.office), _last_bodies(parts)
    stations = Counter(record["body"]["source"] for (kind, _), record in last.items() if kind == "station")
    surveys = []
    for (kind, subject), record in last.items():
        if kind == "source" and record["body"]["kind"] == "own":
            removed = "" if current[kind, subject]["body"] else ", removed but still on record"
            surveys.append(f"{record['body']['title']} ({count(stations[subject], 'station')}{removed})")
    if drillings := sum(kind == "drilling" for kind, _ in last):
        surveys.append(count(drillings, "drilling result"))
    surveys += [f"The Sanity dataset {origin}" for origin in _own_datasets(parts)]
    knowledge = [
        f"Knowledge Base {name}: {count(len(base.get('entries', ())), 'entry', 'entries')}, "
        f"{count(len(base.get('issues', ())), 'issue')} and {count(len(base.get('instructions', ())), 'instruction')}"
        for name, base in parts.upstream.get("knowledge_bases", {}).items()
    ]
    return Private(surveys, knowledge)


def without_knowledge(parts: Parts) -> Parts:
    return replace(parts, upstream={**parts.upstream, "knowledge_bases": {}})


def without_surveys(parts: Parts) -> Parts:
    """Without the firm's surveys, its drilling results, and any dataset that does not ship with the program."""
    own = _own_datasets(parts)
    datasets = {origin: found for origin, found in parts.upstream.get("datasets", {}).items() if origin not in own}
    hidden = _hidden(parts, tuple(f"{origin}/" for origin in own))
    standing = [
        *latest(parts.office).values(),
        *(record for record in rivals(parts.office) if record["kind"] == "mark"),
    ]
    records = [record for record in standing if (record["kind"], record["subject"]) not in hidden]
    public = Parts({**parts.upstream, "datasets": datasets}, parts.curated, records)

    # An area that was made for private stations would still name the client's village.
    reference = compose(public)
    areas = {item.area.id for item in reference.stations.values()} | {item.area.id for item in reference.ranges}
    areas |= compose(replace(public, office=())).areas.keys()
    kept = [record for record in records if record["kind"] != "area" or record["subject"] in areas]
    return replace(public, office=union(kept))


def _own_datasets(parts: Parts) -> list[str]:
    shipped = {credit["origin"] for credit in parts.curated.get("datasets", ())}
    return [origin for origin in parts.upstream.get("datasets", {}) if origin not in shipped]


def _last_bodies(parts: Parts) -> dict[_Key, Json]:
    """Each thing as it last stood, even if it has since been removed."""
    return latest(record for record in parts.office if record["body"] is not None)


def _hidden(parts: Parts, own_prefixes: tuple[str, ...]) -> set[_Key]:
    records = _last_bodies(parts)
    names = {key: set(_ids([record["subject"], record["body"]])) for key, record in records.items()}
    found = {
        key
        for key, record in records.items()
        if key[0] == "drilling"
        or (key[0] == "source" and record["body"]["kind"] == "own")
        or any(name.startswith(own_prefixes) for name in names[key])
    }
    hidden: set[_Key] = set()
    while found:
        hidden |= found
        private = {subject for kind, subject in found if kind in _OWNERS}
        # A decision about a station that was merged with a private one rests on the private figures.
        merged = {name for key in found if key[0] == "merge" for name in names[key]}
        found = {
            key
            for key in records.keys() - hidden
            if names[key] & private or (key[0] == "amendment" and names[key] & merged)
        }
    return hidden


def _ids(value: object) -> Iterator[str]:
    """Every id that a value might be, or be made from."""
    if isinstance(value, str):
        yield from (value, value.partition("#")[0], *_UUID.findall(value))
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _ids(item)
