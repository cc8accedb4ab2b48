"""Syncing with Sanity, and taking in what a new release ships. Each gives a proposal and changes nothing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from vescheck.app.library import Library
from vescheck.app.snapshots.bundled import open_bundled
from vescheck.app.snapshots.proposals import Proposal, propose, staying_beside
from vescheck.app.workspace import Workspace
from vescheck.errors import SnapshotError
from vescheck.progress import Progress
from vescheck.reference.parts import Dataset, Parts
from vescheck.reference.records import union
from vescheck.sync.connection import Connection
from vescheck.sync.dataset import fetch_dataset, has_changed
from vescheck.sync.doctor import Report, examine
from vescheck.sync.knowledge import FetchedKnowledge, Unavailable, fetch_knowledge
from vescheck.sync.merge import merged
from vescheck.sync.secrets import PROJECT_TOKEN, SANITY_TOKEN, Secret
from vescheck.sync.transport import DEFAULT_LIMITS, Limits
from vescheck.wording import listing

_SECTION = "sync"


def saved_connection(workspace: Workspace) -> Connection:
    return Connection.from_json(workspace.settings.get(_SECTION).get("connection", {}))


def save_connection(workspace: Workspace, connection: Connection) -> None:
    workspace.settings.update(_SECTION, {"connection": connection.to_json()})


def token_for(workspace: Workspace, connection: Connection) -> Secret | None:
    """The keyring, which may ask to be unlocked, is left alone unless the connection needs a token."""
    return workspace.secrets.get(SANITY_TOKEN) if connection.needs_token else None


def project_token_for(workspace: Workspace, connection: Connection) -> Secret | None:
    """It is never sent to the public project, which is somebody else's."""
    return None if connection.is_the_public_project else workspace.secrets.get(PROJECT_TOKEN)


def examine_connection(workspace: Workspace, connection: Connection, progress: Progress | None = None) -> Report:
    project_token = project_token_for(workspace, connection)
    return examine(connection, token_for(workspace, connection), progress, project_token=project_token)


def propose_sync(
    workspace: Workspace, connection: Connection, progress: Progress | None = None, limits: Limits = DEFAULT_LIMITS
) -> Proposal:
    """Replaces this connection's dataset and Knowledge Base, and no other. Raises `SyncError` or `Cancelled`."""
    progress, token, today = progress or Progress(), token_for(workspace, connection), workspace.today()
    documents = fetch_dataset(connection, token, progress, limits, project_token_for(workspace, connection))
    knowledge = fetch_knowledge(connection, token, progress, limits) if connection.knowledge_endpoint else None

    progress.step("Working out what would change")
    base = workspace.open_library()
    dataset = Dataset(documents, today)
    parts = _with_dataset(with_release(base.signed), connection.origin, dataset)
    if knowledge:
        bases = merged(parts.knowledge_bases, knowledge, connection.origin, today)
        parts = replace(parts, knowledge_bases=bases)
    warnings = _unavailable(knowledge) if knowledge else []
    proposal = _to_sign(workspace, base, parts, f"Sync with {connection.origin}.", warnings)
    progress.check()
    return proposal


def propose_release(workspace: Workspace) -> Proposal:
    """Take the newer additions that came with this release. It needs no network."""
    base = workspace.open_library()
    return _to_sign(workspace, base, with_release(base.signed), "Take in the data that this release ships.", [])


def with_release(parts: Parts) -> Parts:
    """With this release's curated part if that is newer, and its copy of each dataset that was never synced."""
    with suppress(SnapshotError):
        shipped = open_bundled().parts
        if shipped.curated.revision > parts.curated.revision:
            ours = parts.datasets
            synced = {origin: dataset for origin, dataset in ours.items() if dataset.synced_on}
            datasets = {**ours, **shipped.datasets, **synced}
            return replace(parts, datasets=datasets, curated=shipped.curated)
    return parts


def release_is_newer(library: Library) -> bool:
    return with_release(library.signed) is not library.signed


def update_available(workspace: Workspace, library: Library, progress: Progress | None = None) -> bool:
    """Whether the dataset in Sanity differs from ours. It only reads."""
    connection = saved_connection(workspace)
    token = token_for(workspace, connection)
    ours = library.signed.datasets.get(connection.origin, Dataset(())).documents
    project_token = project_token_for(workspace, connection)
    if all(document.revision for document in ours):
        return has_changed(connection, ours, token, progress, project_token=project_token)
    # The bundled documents have no revisions to compare.
    dataset = Dataset(fetch_dataset(connection, token, progress, project_token=project_token))
    return not library.review(_with_dataset(library.reference.parts, connection.origin, dataset)).is_empty


def _to_sign(workspace: Workspace, base: Library, parts: Parts, what: str, warnings: Sequence[str]) -> Proposal:
    active = workspace.snapshots.ledger().active
    current = parts == base.signed and active in (None, base.snapshot.stamp.id)
    # Other signers' records stay in their own snapshots, so that they go when their signer is removed.
    ours = {signer.fingerprint for signer in workspace.keys.signers() if signer.own}
    in_force = staying_beside(workspace, None)
    others = [one for one in in_force if one.stamp.key.fingerprint not in ours]
    own = (one.parts.office for one in in_force if one.stamp.key.fingerprint in ours)
    parts = replace(parts, office=union(*own, workspace.records.read()))
    proposal = propose(workspace, "sign", what, base, parts, warnings, others)
    return replace(proposal, action="nothing") if current else proposal


def _unavailable(knowledge: FetchedKnowledge) -> list[str]:
    names: dict[str, list[str]] = {}
    for name in ("entries", "issues", "instructions", "links"):
        if isinstance(part := getattr(knowledge, name), Unavailable):
            names.setdefault(part.reason, []).append(name)
    return [
        f"The Knowledge Base's {listing(parts)} were unavailable, so any read earlier are kept. {reason}"
        for reason, parts in names.items()
    ]


def _with_dataset(parts: Parts, origin: str, dataset: Dataset) -> Parts:
    return replace(parts, datasets={**parts.datasets, origin: dataset})
