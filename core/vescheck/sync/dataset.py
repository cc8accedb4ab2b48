"""Fetching a dataset whole or not at all, with the same result from the Content Lake and from MCP."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

from vescheck.progress import Progress
from vescheck.snapshot.documents import DOCUMENT_TYPES, validate_documents
from vescheck.sync import doors
from vescheck.sync.connection import Connection
from vescheck.sync.doors import Door
from vescheck.sync.errors import SyncError
from vescheck.sync.mcp import Endpoint
from vescheck.sync.paging import Document, counted, pages
from vescheck.sync.secrets import Secret
from vescheck.sync.transport import DEFAULT_LIMITS, Limits, Transport
from vescheck.wording import count, listing, number, quoted

# Fields are named, and references are left as they are, because `groq_query` rewrites other projections.
_COMMON = ("_id", "_type", "_rev", "_createdAt", "_updatedAt", "sourceNotes")
FIELDS = {
    "surveyPaper": (*_COMMON, "title", "authors", "year", "journal", "doi", "citation", "license"),
    "surveySite": (*_COMMON, "name", "state", "lga", "location", "paper"),
    "vesReading": (
        *(*_COMMON, "station", "site", "paper", "layers", "rmsPercent", "curveTypePublished"),
        *("reportedAquiferResistivityOhmM", "reportedAquiferDepthM", "reportedAquiferThicknessM"),
        *("aquiferLithology", "sourceLocation", "transcriptionNote"),
    ),
}
OUR_TYPES = f"_type in {json.dumps(DOCUMENT_TYPES)}"

_LIST_COUNTS = {"layers": "layerCount", "authors": "authorCount"}
_ROUNDS = 3
_REVISIONS_A_PAGE = 1000


def fetch_dataset(
    connection: Connection,
    token: Secret | None = None,
    progress: Progress | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> list[Document]:
    """Every published paper, site and reading as they all stood at one moment, valid and sorted by `_id`.

    Raises `SyncError` (`Unreachable` if waiting may help), `InputError` naming invalid documents, or
    `Cancelled`. An empty result is an error; a much smaller one is for the caller to question.
    """
    with Transport(progress, limits) as transport:
        transport.progress.step(f"Connecting to {connection.origin}", 0)
        door = _door(transport, connection, token)
        lake = doors.content_lake(transport, connection) if connection.data_url else None
        after = _revisions(door, connection)
        for _ in range(_ROUNDS):
            before, total = after, counted(door, OUR_TYPES)
            documents: list[Document] = []
            for page in chain.from_iterable(pages_of(kind, door, lake) for kind in DOCUMENT_TYPES):
                documents += page
                done = f"Read {number(len(documents))} of {count(total, 'document')}"
                transport.progress.step(done, 0.95 * len(documents) / max(total, len(documents)))
            after = _revisions(door, connection)
            if before != after:
                continue
            if len(documents) != total or revisions_of(documents) != after:
                raise SyncError(
                    f"The dataset arrived incomplete: {door.name} counted {count(total, 'document')} and "
                    f"listed {number(len(after))}, but the {number(len(documents))} that it sent do not "
                    "match them; try again."
                )
            documents.sort(key=lambda document: document["_id"])
            validate_documents(documents)
            transport.progress.step(f"Checked {count(total, 'document')}", 1)
            return documents
    raise SyncError(f"The dataset was edited during each of {_ROUNDS} tries; sync when the editing has stopped.")


def has_changed(
    connection: Connection,
    documents: Iterable[Mapping[str, Any]],
    token: Secret | None = None,
    progress: Progress | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> bool:
    """Whether the dataset differs from `documents`, by ids and revisions alone.

    A document without `_rev` cannot be shown to be current, so it counts as changed.
    """
    with Transport(progress, limits) as transport:
        transport.progress.step(f"Looking for changes in {connection.origin}")
        return _revisions(_door(transport, connection, token), connection) != revisions_of(documents)


def revisions_of(documents: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {document["_id"]: document.get("_rev") for document in documents}


def pages_of(kind: str, door: Door, lake: Door | None) -> Iterator[list[Document]]:
    """The documents of one type. `lake` is given with a door that may crop, and supplies what it crops."""
    condition = f"_type == {json.dumps(kind)}"
    if lake:
        mend = partial(_from_lake, lake, kind)
        found = pages(door, condition, _projection(kind), is_whole=_is_whole, mend=mend)
    else:
        found = pages(door, condition, _projection(kind))
    for page in found:
        yield [{name: row[name] for name in FIELDS[kind] if row.get(name) is not None} for row in page]


def nothing_found(connection: Connection) -> SyncError:
    advice = (
        "check the endpoint's dataset and filter in Sanity"
        if connection.data_url
        else "check the project and dataset; a private dataset looks empty without a Context MCP endpoint"
    )
    return SyncError(f"Sanity returned no {listing(DOCUMENT_TYPES, 'or')} documents: {advice}.")


def _door(transport: Transport, connection: Connection, token: Secret | None) -> Door:
    if connection.data_url:
        return doors.groq_tool(Endpoint(transport, connection.data_url, token))
    return doors.content_lake(transport, connection)


def _revisions(door: Door, connection: Connection) -> dict[str, object]:
    counted(door, OUR_TYPES)  # Refuses a dataset that is too large before paging through it.
    listed = pages(door, OUR_TYPES, "{_id, _rev}", size=min(_REVISIONS_A_PAGE, 10 * door.page_size))
    revisions = revisions_of(row for page in listed for row in page)
    if not revisions:
        raise nothing_found(connection)
    if not all(revisions.values()):
        raise SyncError(f"Edits cannot be detected, because {door.name} sent documents without a revision.")
    return revisions


def _projection(kind: str) -> str:
    counts = [f'"{alias}": count({name})' for name, alias in _LIST_COUNTS.items() if name in FIELDS[kind]]
    return f"{{{', '.join([*FIELDS[kind], *counts])}}}"


def _is_whole(row: Document) -> bool:
    """Each list is as long as the server counts it, and `layers` holds layers rather than an outline."""
    for name, alias in _LIST_COUNTS.items():
        items = row.get(name)
        if (len(items) if isinstance(items, list) else None) != row.get(alias):
            return False
    layers = row["layers"] if isinstance(row.get("layers"), list) else []
    return all(isinstance(layer, dict) and "resistivityOhmM" in layer for layer in layers)


def _from_lake(lake: Door, kind: str, row: Document, fault: str) -> Document:
    """The Content Lake's copy of a cropped document, if it is the very same revision."""
    try:
        copy = lake.query(f"*[_id == {json.dumps(row['_id'])}][0]{_projection(kind)}").value
    except SyncError as error:
        reason = str(error)
    else:
        if isinstance(copy, dict) and all(copy.get(key) == row.get(key) for key in ("_id", "_rev")):
            return copy
        reason = "It has no public copy of that revision; check the project and dataset."
    raise SyncError(
        f"The document {quoted(row['_id'], 128)} did not arrive whole from the data endpoint ({fault}), "
        f"and the Content Lake could not supply it. {reason}"
    )
