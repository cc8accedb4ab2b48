"""Fetching a dataset whole or not at all, with the same result from the Content Lake and from MCP."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

from vescheck.progress import Progress
from vescheck.reference.sanity import (
    DOCUMENT_TYPES,
    LIST_FIELDS,
    OWN_PREFIX,
    SURVEY_TYPES,
    Document,
    field_names,
    from_sanity,
    has_real_layers,
)
from vescheck.sync import query_services
from vescheck.sync.connection import Connection
from vescheck.sync.errors import SyncError
from vescheck.sync.mcp import Endpoint
from vescheck.sync.paging import Row, counted, pages
from vescheck.sync.query_services import QueryService
from vescheck.sync.secrets import Secret
from vescheck.sync.transport import DEFAULT_LIMITS, Limits, Transport
from vescheck.wording import count, listing, number, quoted

OUR_TYPES = f"_type in {json.dumps(DOCUMENT_TYPES)}"

_LIST_COUNTS = {name: f"{name.removesuffix('s')}Count" for name in LIST_FIELDS}
_ROUNDS = 3
_REVISIONS_A_PAGE = 1000


def fetch_dataset(
    connection: Connection,
    token: Secret | None = None,
    progress: Progress | None = None,
    limits: Limits = DEFAULT_LIMITS,
    project_token: Secret | None = None,
) -> list[Document]:
    """Every published paper, site and station as they all stood at one moment, valid and sorted by `_id`.

    Raises `SyncError` (`Unreachable` if waiting may help), `InputError` naming invalid documents, or
    `Cancelled`. An empty result is an error; a much smaller one is for the caller to question.
    """
    with Transport(progress, limits) as transport:
        transport.progress.step(f"Connecting to {connection.origin}", 0)
        service = _service(transport, connection, token, project_token)
        lake = query_services.content_lake(transport, connection, project_token) if connection.data_url else None
        after = _revisions(service, connection)
        for _ in range(_ROUNDS):
            before, total = after, counted(service, OUR_TYPES)
            documents: list[Row] = []
            for page in chain.from_iterable(pages_of(kind, service, lake) for kind in _types_among(before)):
                documents += page
                done = f"Read {number(len(documents))} of {count(total, 'document')}"
                transport.progress.step(done, 0.95 * len(documents) / max(total, len(documents)))
            after = _revisions(service, connection)
            if before != after:
                continue
            if len(documents) != total or revisions_of(documents) != after:
                raise SyncError(
                    f"The dataset arrived incomplete: {service.name} counted {count(total, 'document')} and "
                    f"listed {number(len(after))}, but the {number(len(documents))} that it sent do not "
                    "match them; try again."
                )
            checked = from_sanity(sorted(documents, key=lambda row: row["_id"]))
            transport.progress.step(f"Checked {count(total, 'document')}", 1)
            return checked
    raise SyncError(f"The dataset was edited during each of {_ROUNDS} tries; sync when the editing has stopped.")


def has_changed(
    connection: Connection,
    documents: Iterable[Document],
    token: Secret | None = None,
    progress: Progress | None = None,
    limits: Limits = DEFAULT_LIMITS,
    project_token: Secret | None = None,
) -> bool:
    """Whether the dataset differs from `documents`, by ids and revisions alone.

    A document without `_rev` cannot be shown to be current, so it counts as changed.
    """
    with Transport(progress, limits) as transport:
        transport.progress.step(f"Looking for changes in {connection.origin}")
        return _revisions(_service(transport, connection, token, project_token), connection) != {
            document.id: document.revision for document in documents
        }


def revisions_of(documents: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {document["_id"]: document.get("_rev") for document in documents}


def pages_of(kind: str, service: QueryService, lake: QueryService | None, only: str = "") -> Iterator[list[Row]]:
    """The documents of one type. `lake` is given with a service that may crop, and supplies what it crops."""
    condition = " && ".join(filter(None, [f"_type == {json.dumps(kind)}", only]))
    if lake:
        mend = partial(_from_lake, lake, kind)
        found = pages(service, condition, _projection(kind), is_whole=_is_whole, mend=mend)
    else:
        found = pages(service, condition, _projection(kind))
    names = field_names(kind)
    for page in found:
        yield [{name: row[name] for name in names if row.get(name) is not None} for row in page]


def nothing_found(connection: Connection) -> SyncError:
    advice = (
        "check the endpoint's dataset and filter in Sanity"
        if connection.data_url
        else "check the project and dataset; a private dataset looks empty without a project token"
    )
    return SyncError(f"Sanity returned no {listing(SURVEY_TYPES, 'or')} documents: {advice}.")


def _types_among(ids: Iterable[str]) -> tuple[str, ...]:
    """Only a dataset that VES Check has published to has the other types."""
    return DOCUMENT_TYPES if any(name.startswith(OWN_PREFIX) for name in ids) else SURVEY_TYPES


def _service(
    transport: Transport, connection: Connection, token: Secret | None, project_token: Secret | None
) -> QueryService:
    if connection.data_url:
        return query_services.groq_tool(Endpoint(transport, connection.data_url, token))
    return query_services.content_lake(transport, connection, project_token)


def _revisions(service: QueryService, connection: Connection) -> dict[str, object]:
    counted(service, OUR_TYPES)  # Refuses a dataset that is too large before paging through it.
    listed = pages(service, OUR_TYPES, "{_id, _rev}", size=min(_REVISIONS_A_PAGE, 10 * service.page_size))
    revisions = revisions_of(row for page in listed for row in page)
    if not revisions:
        raise nothing_found(connection)
    if not all(revisions.values()):
        raise SyncError(f"Edits cannot be detected, because {service.name} sent documents without a revision.")
    return revisions


def _projection(kind: str) -> str:
    """Fields are named, and references are left as they are, because `groq_query` rewrites other projections."""
    names = field_names(kind)
    counts = [f'"{alias}": count({name})' for name, alias in _LIST_COUNTS.items() if name in names]
    return f"{{{', '.join([*names, *counts])}}}"


def _is_whole(row: Row) -> bool:
    """Each list is as long as the server counts it, and `layers` holds layers rather than an outline."""
    for name, alias in _LIST_COUNTS.items():
        items = row.get(name)
        if (len(items) if isinstance(items, list) else None) != row.get(alias):
            return False
    return has_real_layers(row)


def _from_lake(lake: QueryService, kind: str, row: Row, fault: str) -> Row:
    """The Content Lake's copy of a cropped document, if it is the very same revision."""
    try:
        copy = lake.query(f"*[_id == {json.dumps(row['_id'])}][0]{_projection(kind)}").value
    except SyncError as error:
        reason = str(error)
    else:
        if isinstance(copy, dict) and all(copy.get(key) == row.get(key) for key in ("_id", "_rev")):
            return copy
        reason = (
            "It shows no copy of that revision; check the project and dataset, and give a project token if it is "
            "private."
        )
    raise SyncError(
        f"The document {quoted(row['_id'], 128)} did not arrive whole from the data endpoint ({fault}), "
        f"and the Content Lake could not supply it. {reason}"
    )
