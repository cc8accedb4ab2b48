"""Writing to a firm's own dataset, one transaction at a time, and reading what is there first."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import urlencode

from vescheck.reference.sanity import DOCUMENT_TYPES, RECORDS_FIELD, Carrier, from_sanity
from vescheck.sync import query_services, replies
from vescheck.sync.connection import Connection
from vescheck.sync.dataset import pages_of
from vescheck.sync.errors import NotAllowed, SyncError, Unreachable
from vescheck.sync.secrets import Secret
from vescheck.sync.transport import Limits, Reply, Transport
from vescheck.wording import quoted

Mutation = dict[str, Any]
Visibility = Literal["public", "private", "unknown"]

MOST_BYTES = 3_000_000
"""Sanity takes 4,000,000 in a request."""
MOST_MUTATIONS = 200
_CHANGED_MEANWHILE = (
    "Someone changed one of these documents in Sanity after the review, and it was not overwritten. "
    "Publish again to see which"
)
_REJECTED = {
    400: "Sanity found the request invalid",
    402: "The project has used up its plan's quota",
    403: "The project token may not write to this dataset: use one with the Editor role",
    404: "Sanity has no such project or dataset: check the project id and the dataset name",
    409: _CHANGED_MEANWHILE,
    410: "The project or dataset is gone",
    412: _CHANGED_MEANWHILE,
    413: "The request is larger than the server, or a proxy, allows",
    422: "Sanity could not store one of the documents",
}


class Rejected(SyncError):
    """Sanity has refused a transaction for good, and wrote none of it."""


def published_documents(transport: Transport, connection: Connection, token: Secret) -> list[Carrier]:
    """What VES Check has published there, from any computer."""
    lake = query_services.content_lake(transport, connection, token)
    pages = (page for kind in DOCUMENT_TYPES for page in pages_of(kind, lake, None, f"defined({RECORDS_FIELD})"))
    return [
        document for document in from_sanity([row for page in pages for row in page]) if isinstance(document, Carrier)
    ]


def visibility_of(transport: Transport, connection: Connection, token: Secret) -> Visibility:
    """Whether a reader with no token can see a document. An empty dataset looks the same either way."""
    # An id with a dot is hidden from such a reader even in a public dataset.
    any_document = 'count(*[_id in path("*")][0...1])'
    try:
        if query_services.content_lake(transport, connection).query(any_document).value:
            return "public"
    except NotAllowed:
        return "private"
    return (
        "private" if query_services.content_lake(transport, connection, token).query(any_document).value else "unknown"
    )


def batches(mutations: Sequence[Mutation]) -> Iterator[list[Mutation]]:
    batch: list[Mutation] = []
    size = 0
    for mutation in mutations:
        its_size = len(json.dumps(mutation))
        if batch and (len(batch) == MOST_MUTATIONS or size + its_size > MOST_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(mutation)
        size += its_size
    if batch:
        yield batch


def commit(
    transport: Transport,
    connection: Connection,
    token: Secret,
    transaction_id: str,
    batch: Sequence[Mutation],
    limits: Limits,
) -> None:
    """Returns once the batch is written, by this try or an earlier one with the same id.

    Raises `Rejected`, or another `SyncError` after which it may or may not have been written.
    """
    url = f"{connection.mutate_url}?{urlencode({'transactionId': transaction_id})}"
    for attempt in range(limits.attempts):
        reply = transport.post(url, {"mutations": batch}, secret=token)
        if reply.ok or reply.is_web_page or reply.status not in _REJECTED:
            if "transactionId" not in replies.json_object(reply, lake=True):
                raise replies.unexpected(reply.host)
            return
        errors = _errors(reply)
        types = {error.get("type") for error in errors} if reply.status == 409 else set()
        if "transactionAlreadyExistsError" in types:
            return
        if "transactionConflictError" not in types:
            said = next(
                (f": {quoted(str(error['description']), 200)}" for error in errors if error.get("description")), ""
            )
            raise Rejected(f"{_REJECTED[reply.status]} (HTTP {reply.status}{said}).")
        transport.progress.wait(limits.first_wait_s * 2**attempt)
    raise Unreachable("Others kept writing to the same documents; try again in a few minutes.")


def _errors(reply: Reply) -> list[dict[str, Any]]:
    """The errors of each mutation, and then that of the whole."""
    with suppress(SyncError, LookupError, TypeError, AttributeError):
        whole = replies.parse_json(reply.body, reply.host)["error"]
        found = [*(item.get("error") for item in whole.get("items") or ()), whole]
        return [error for error in found if isinstance(error, dict) and isinstance(error.get("type", ""), str)]
    return []
