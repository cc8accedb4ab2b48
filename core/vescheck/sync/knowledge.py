"""Fetching a Knowledge Base. Each part arrives whole or is unavailable, and no failure is raised."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from vescheck.disk import MEGABYTE
from vescheck.progress import Progress
from vescheck.reference.knowledge import Entry, Instruction, Issue
from vescheck.sync import records
from vescheck.sync.connection import Connection
from vescheck.sync.errors import SyncError
from vescheck.sync.mcp import Endpoint, required
from vescheck.sync.outline import Outline, read_outline
from vescheck.sync.secrets import Secret
from vescheck.sync.store import Store
from vescheck.sync.transport import DEFAULT_LIMITS, Limits, Transport
from vescheck.wording import number, quoted

MOST_ENTRIES = 2000
MOST_ENTRY_BYTES = 20 * MEGABYTE

_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Unavailable:
    """Not the same as none: whoever holds an earlier copy of this part should keep it."""

    reason: str


@dataclass(frozen=True)
class FetchedKnowledge:
    knowledge_base: str
    """The `kb…` id, or empty if it was neither given nor found."""
    entries: tuple[Entry, ...] | Unavailable
    issues: tuple[Issue, ...] | Unavailable
    """Oldest first."""
    instructions: tuple[Instruction, ...] | Unavailable
    links: Mapping[str, str] | Unavailable
    """Context document id to dataset `_id`. When unavailable, every `Issue.documents` is empty."""


def fetch_knowledge(
    connection: Connection,
    token: Secret | None = None,
    progress: Progress | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> FetchedKnowledge:
    """Raises only `Cancelled`, so that a Knowledge Base never stands in the way of the data."""
    if not connection.knowledge_endpoint:
        reason = "The Knowledge Base can be read only through a Context MCP endpoint, and none is set."
        return _nothing(connection.knowledge_base, Unavailable(reason))
    if isinstance(secret := _attempt(lambda: required(token)), Unavailable):
        return _nothing(connection.knowledge_base, secret)
    with Transport(progress, limits) as transport:
        transport.progress.step("Reading the Knowledge Base's outline", 0)
        endpoint = Endpoint(transport, connection.knowledge_endpoint, secret)
        outline = _attempt(lambda: fetch_outline(endpoint, connection.knowledge_base))
        entries: tuple[Entry, ...] | Unavailable
        if isinstance(outline, Unavailable):
            if not connection.knowledge_base:
                return _nothing("", outline)
            name, entries = connection.knowledge_base, outline
        else:
            name = outline.knowledge_base
            entries = _attempt(lambda: _entries(endpoint, outline, transport.progress))
        transport.progress.step("Reading the conflict history", 0.8)
        store = Store(transport, connection, secret, name)
        issues, links = _issues(store)
        instructions = _attempt(lambda: tuple(map(records.instruction_from, store.instructions())))
        transport.progress.step("Read the Knowledge Base", 1)
        return FetchedKnowledge(name, entries, issues, instructions, links)


def fetch_outline(endpoint: Endpoint, knowledge_base: str) -> Outline:
    endpoint.require("knowledge_base_read", "add a Knowledge Base to it in Sanity, or enter a second endpoint")
    return read_outline("\n".join(endpoint.call("initial_context")), knowledge_base)


def fetch_entry(endpoint: Endpoint, knowledge_base: str, path: str) -> Entry:
    """One path a call: how a reply separates several entries, or notes a missed one, is not documented."""
    try:
        texts = endpoint.call("knowledge_base_read", knowledgeBase=knowledge_base, paths=[path])
    except SyncError as error:
        raise type(error)(f"The entry {quoted(path)} could not be read. {error}") from None
    return records.entry_from(path, "\n\n".join(texts))


def _entries(endpoint: Endpoint, outline: Outline, progress: Progress) -> tuple[Entry, ...]:
    paths = outline.paths()
    too_much = SyncError(
        f"The Knowledge Base is larger than the limit of {number(MOST_ENTRIES)} entries "
        f"or {MOST_ENTRY_BYTES / MEGABYTE:g} MB."
    )
    if len(paths) > MOST_ENTRIES:
        raise too_much
    entries, total_bytes = [], 0
    for done, path in enumerate(paths):
        progress.step(f"Reading entry {number(done + 1)} of {number(len(paths))}", 0.8 * done / len(paths))
        entries.append(fetch_entry(endpoint, outline.knowledge_base, path))
        total_bytes += len(entries[-1].markdown.encode())
        if total_bytes > MOST_ENTRY_BYTES:
            raise too_much
    if set(fetch_outline(endpoint, outline.knowledge_base).paths()) != set(paths):
        raise SyncError("The Knowledge Base was rebuilt while it was being read; sync again.")
    return tuple(entries)


def _issues(store: Store) -> tuple[tuple[Issue, ...] | Unavailable, Mapping[str, str] | Unavailable]:
    found = _attempt(store.issues)
    if isinstance(found, Unavailable):
        return found, found
    oldest_first = sorted(found, key=lambda raw: (str(raw.get("_createdAt")), raw["_id"]))
    links = _attempt(lambda: store.links(records.cited_ids(found)))
    known = {} if isinstance(links, Unavailable) else links
    return _attempt(lambda: tuple(records.issue_from(raw, known) for raw in oldest_first)), links


def _attempt(fetch: Callable[[], _Part]) -> _Part | Unavailable:
    try:
        return fetch()
    except SyncError as error:
        return Unavailable(str(error))


def _nothing(knowledge_base: str, why: Unavailable) -> FetchedKnowledge:
    return FetchedKnowledge(knowledge_base, why, why, why, why)
