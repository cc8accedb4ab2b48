"""The three parts that reference data is stored as, still in the plain form of JSON."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Parts:
    upstream: Json = field(default_factory=dict)
    """`datasets` and `knowledge_bases`, as synced. A sync replaces one of each and nothing else."""
    curated: Json = field(default_factory=dict)
    """What ships on top. A higher `revision` replaces it."""
    office: Sequence[Json] = ()
    """A firm's append-only records."""


def union(*record_sets: Iterable[Json]) -> list[Json]:
    """Office records merged by id, in an order that does not depend on where each came from."""
    merged = {record["id"]: record for records in reversed(record_sets) for record in records}
    return sorted(merged.values(), key=lambda record: (record["recorded_at"], record["id"]))


def latest(records: Iterable[Json]) -> dict[tuple[str, str], Json]:
    """The newest record about each kind and subject, removals included.

    Revisions decide before clocks do, so an edit always follows what it was made from.
    """
    ordered = sorted(records, key=lambda record: (record["revision"], record["recorded_at"], record["id"]))
    return {(record["kind"], record["subject"]): record for record in ordered}


def rivals(records: Sequence[Json]) -> list[Json]:
    """The records that lost to a different one which was made elsewhere, without knowing of them."""
    standing = latest(records)
    if len(standing) == len(records):
        return []
    replaced = {earlier for record in records for earlier in record.get("replaces", ())}
    return [
        record
        for record in records
        if record["id"] not in replaced and record["body"] != standing[record["kind"], record["subject"]]["body"]
    ]


def fingerprint(figures: object) -> str:
    """A short hash of the figures that an addition relies on. `"2.50"` and `2.5` hash alike."""
    return hashlib.sha256(json.dumps(_as_numbers(figures)).encode()).hexdigest()[:16]


def _as_numbers(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_as_numbers(item) for item in value]
    if isinstance(value, str | int):
        try:
            return float(value)
        except ValueError:
            return value
    return value
