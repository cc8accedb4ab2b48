"""Looking at the firm's dataset, and then writing to it so that no retry or kill can double anything."""

import hashlib
import json
import logging
import uuid
from collections.abc import Collection
from pathlib import Path

from vescheck.app.library import Library
from vescheck.app.publishing.choices import Offering, offering_of
from vescheck.app.publishing.plan import Plan, Prospect, documents_of
from vescheck.app.snapshots.syncing import project_token_for
from vescheck.app.stored import StoredJson
from vescheck.app.workspace import Workspace
from vescheck.disk import write_atomically
from vescheck.errors import InputError
from vescheck.paths import shipped
from vescheck.progress import Progress
from vescheck.reference.records import known_ids
from vescheck.sync import mutate
from vescheck.sync.connection import Connection
from vescheck.sync.errors import SyncError
from vescheck.sync.secrets import PROJECT_TOKEN, Secret
from vescheck.sync.transport import DEFAULT_LIMITS, Limits, Transport
from vescheck.wording import count, number

FILE_NAME = "publishing.json"
FORMAT = 1
STUDIO_SCHEMA = shipped("resources", "studio", "vescheck-schema.mjs")
_log = logging.getLogger(__name__)


class Outbox:
    """The transaction id of each batch whose fate is not known yet."""

    def __init__(self, home: Path) -> None:
        self._file = StoredJson(home / FILE_NAME, FORMAT)

    def transaction_ids(self, origin: str, batches: list[list[mutate.Mutation]]) -> list[str]:
        """A batch that was tried before keeps its id. Any other that was waiting is forgotten."""
        digests = [hashlib.sha256(json.dumps(batch, sort_keys=True).encode()).hexdigest() for batch in batches]
        with self._file.editing() as fields:
            earlier = self._waiting(fields, origin)
            fields[origin] = {digest: earlier.get(digest) or str(uuid.uuid4()) for digest in digests}
            return [fields[origin][digest] for digest in digests]

    def settle(self, origin: str, transaction_id: str) -> None:
        with self._file.editing() as fields:
            fields[origin] = {
                digest: one for digest, one in self._waiting(fields, origin).items() if one != transaction_id
            }

    @staticmethod
    def _waiting(fields: dict[str, object], origin: str) -> dict[str, str]:
        waiting = fields.get(origin)
        return waiting if isinstance(waiting, dict) else {}


def look(
    workspace: Workspace,
    library: Library,
    connection: Connection,
    progress: Progress | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Prospect:
    """It only reads. Raises `InputError` without a project of the firm's own and its token, or `SyncError`."""
    token, office = _token(workspace, connection), library.reference.parts.office
    with Transport(progress, limits) as transport:
        transport.progress.step(f"Looking at {connection.origin}")
        there = {document.id: document for document in mutate.published_documents(transport, connection, token)}
        visibility = mutate.visibility_of(transport, connection, token)
    known = known_ids(office)
    return Prospect(connection, visibility, offering_of(library.reference, connection.origin), there, known)


def send(workspace: Workspace, plan: Plan, progress: Progress | None = None, limits: Limits = DEFAULT_LIMITS) -> int:
    """Returns how many documents were written. After a `SyncError`, publishing again sends only what is missing."""
    connection, mutations, outbox = plan.prospect.connection, plan.mutations, Outbox(workspace.home)
    token, batches, sent = _token(workspace, connection), list(mutate.batches(mutations)), 0
    with Transport(progress, limits) as transport:
        for transaction_id, batch in zip(outbox.transaction_ids(connection.origin, batches), batches, strict=True):
            transport.progress.step(
                f"Sent {number(sent)} of {count(len(mutations), 'document')}", sent / len(mutations)
            )
            try:
                mutate.commit(transport, connection, token, transaction_id, batch, limits)
            except mutate.Rejected as error:
                outbox.settle(connection.origin, transaction_id)
                raise mutate.Rejected(
                    f"{error} {number(sent)} of {count(len(mutations), 'document')} were written."
                ) from error
            except SyncError as error:
                raise SyncError(f"{error} Publishing again is safe: nothing is written twice.") from error
            outbox.settle(connection.origin, transaction_id)
            sent += len(batch)
    _log.info("Published %d documents", sent)
    return sent


def write_ndjson(offering: Offering, ticked: Collection[str], path: Path) -> int:
    """For `sanity dataset import`. Returns how many documents it holds."""
    documents = documents_of(offering, ticked)
    if not documents:
        raise InputError("Nothing is chosen, so there is nothing to write.")
    write_atomically(path, "".join(f"{json.dumps(one.document)}\n" for one in documents).encode())
    return len(documents)


def _token(workspace: Workspace, connection: Connection) -> Secret:
    connection.check_writable()
    if token := project_token_for(workspace, connection):
        return token
    raise InputError(
        "Publishing needs a project token with the Editor role. Enter it on the Sync page, under Connection, "
        f"or set {PROJECT_TOKEN.variable}."
    )
