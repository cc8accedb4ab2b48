"""Handing a snapshot from one computer to another. A file, a folder and a web address feed one verifier."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from vescheck.app.library import Library
from vescheck.app.snapshots import bundled
from vescheck.app.snapshots.keys import RESERVED_NAMES, Password
from vescheck.app.snapshots.proposals import Proposal, described, propose, propose_switch, sign
from vescheck.app.workspace import Workspace
from vescheck.disk import write_atomically
from vescheck.errors import InputError, SnapshotError
from vescheck.progress import Progress
from vescheck.snapshot.archive import MAX_FILE_BYTES, SUFFIX, Snapshot, Stamp, read_stamp, unpack
from vescheck.snapshot.privacy import without_knowledge, without_surveys
from vescheck.snapshot.trust import check_fingerprint, check_sequence, check_signer, last_of
from vescheck.sync.addresses import origin
from vescheck.sync.transport import Transport
from vescheck.wording import folded, listing, quoted

FOLDER_FILE = f"latest{SUFFIX}"
"""What an export to a folder is called, and what an import from a web folder asks for."""


def fetch(source: str, progress: Progress | None = None) -> bytes:
    """The bytes at a file, a folder or a web address, none of them trusted yet."""
    source = source.strip().strip('"')
    if not source:
        raise InputError("Name a snapshot file, a folder or a web address.")
    if source.lower().startswith(("http://", "https://")):
        return _download(source, progress)
    path = Path(source)
    with suppress(OSError):
        if path.is_dir():
            path = _only_snapshot(path)
    return bundled.read_snapshot_file(path)


def verify(workspace: Workspace, data: bytes, fingerprint: str | None = None) -> Snapshot:
    """Check the signature, the signer, the hashes and then everything inside. It stores nothing.

    A `fingerprint` must be the signer's, who then need not be known. Raises `SnapshotError`.
    """
    stamp = read_stamp(data)
    if workspace.keys.is_retired(stamp.key) and stamp.id not in workspace.snapshots.ledger().stamps:
        raise SnapshotError(
            "The snapshot was signed elsewhere with a key that this office has replaced. Do not use it."
        )
    if fingerprint is not None:
        check_fingerprint(stamp, fingerprint)
    elif not _is_shipped(workspace, stamp):
        check_signer(stamp, {signer.fingerprint: signer.name for signer in workspace.keys.signers()}, RESERVED_NAMES)
    return unpack(data, stamp.key)


def propose_import(
    workspace: Workspace,
    data: bytes,
    fingerprint: str | None = None,
    *,
    go_back: bool = False,
    records_only: bool = False,
) -> Proposal:
    """Raises `UnknownSigner` or `Rollback` where the user may answer, and `SnapshotError` where not.

    With `records_only` the active snapshot stays, and the file's office records join this computer's own.
    """
    snapshot = verify(workspace, data, fingerprint)
    stamp, base, ledger = snapshot.stamp, workspace.open_library(), workspace.snapshots.ledger()
    if records_only:
        return _propose_records(workspace, base, snapshot)
    if stamp.id == base.snapshot.stamp.id and ledger.active in (stamp.id, None):
        return replace(
            propose(workspace, "import", f"This is {described(stamp)}.", base, snapshot.parts), action="nothing"
        )
    if _is_shipped(workspace, stamp):
        return propose_switch(workspace, stamp.id)
    check_sequence(stamp, ledger.stamps.values(), go_back=go_back)
    warnings = _signer_warnings(workspace, stamp)
    if stamp.created_at < base.snapshot.stamp.created_at:
        warnings.append("It was made earlier than the snapshot that is in use.")
    proposal = propose(workspace, "import", f"Import {described(stamp)}.", base, snapshot.parts, warnings)
    return replace(proposal, stamp=stamp, data=data, go_back=go_back)


def export(
    workspace: Workspace, library: Library, destination: Path, password: Password, *, surveys: bool, knowledge: bool
) -> tuple[Stamp, Path]:
    """Sign what the library holds with the office key, and write it to a `.vessnap` file or into a folder."""
    office, store = workspace.keys.office(), workspace.snapshots
    if office is None:
        raise InputError("An export is signed with your office's key, and this computer has none. Create one first.")
    path = _export_path(destination)
    parts = library.reference.parts
    parts = parts if surveys else without_surveys(parts)
    parts = parts if knowledge else without_knowledge(parts)
    # Sections from a newer version may hold anything, so they go only where everything may.
    sections = library.snapshot.other_sections if surveys and knowledge else {}
    stamp = last_of(office.public, store.ledger().stamps.values())
    if stamp is None or not _holds(workspace, stamp, Snapshot(stamp, parts, sections)):
        name, key = workspace.keys.unlock(password)
        with store.editing() as ledger:
            stamp = sign(workspace, ledger, parts, name, key, sections)
    write_atomically(path, store.read(stamp.id))
    return stamp, path


def _holds(workspace: Workspace, stamp: Stamp, wanted: Snapshot) -> bool:
    """Whether a snapshot that was signed today can go out as it is, so that both computers show one id."""
    with suppress(SnapshotError):
        made_today = stamp.created_at.astimezone(workspace.now().tzinfo).date() == workspace.today()
        return made_today and workspace.snapshots.open(stamp.id) == wanted
    return False


def _propose_records(workspace: Workspace, base: Library, snapshot: Snapshot) -> Proposal:
    known = {record.id for record in base.reference.parts.office}
    new = [record for record in snapshot.parts.office if record.id not in known]
    ours = base.snapshot.parts
    parts = replace(ours, office=[*ours.office, *new])
    parts.check_size()
    warnings = _signer_warnings(workspace, snapshot.stamp)
    what = f"Take the office records of {described(snapshot.stamp)}."
    proposal = replace(propose(workspace, "records", what, base, parts, warnings), stamp=snapshot.stamp)
    return proposal if new else replace(proposal, action="nothing")


def _signer_warnings(workspace: Workspace, stamp: Stamp) -> list[str]:
    trusted = {signer.fingerprint: signer.name for signer in workspace.keys.signers()}
    accepted_as = trusted.pop(stamp.key.fingerprint, None)
    warnings = []
    if accepted_as is None:
        warnings.append(f"From now on, this computer will trust snapshots signed by this key of {stamp.signer}.")
    elif folded(accepted_as) != folded(stamp.signer):
        warnings.append(
            f"Warning: this key was accepted as {quoted(accepted_as)}, but now signs as {quoted(stamp.signer)}."
        )
    if accepted_as != stamp.signer and folded(stamp.signer) in map(folded, [*trusted.values(), *RESERVED_NAMES]):
        warnings.append(f"Warning: this computer knows the name {quoted(stamp.signer)} with a different key.")
    return warnings


def _is_shipped(workspace: Workspace, stamp: Stamp) -> bool:
    with suppress(SnapshotError):
        if stamp == bundled.bundled_stamp():
            return True
    ledger = workspace.snapshots.ledger()
    return stamp.id in ledger.shipped and stamp == ledger.stamps[stamp.id]


def _download(address: str, progress: Progress | None) -> bytes:
    origin(address)
    parts = urlsplit(address)
    if not (parts.query or parts.path.lower().endswith(SUFFIX)):
        address = parts._replace(path=f"{parts.path.rstrip('/')}/{FOLDER_FILE}").geturl()
    with Transport(progress) as transport:
        return transport.download(address, MAX_FILE_BYTES, "Downloading the snapshot")


def _only_snapshot(folder: Path) -> Path:
    # A Mac leaves a hidden `._name` beside each file on a stick.
    found = sorted(path for path in folder.iterdir() if path.suffix.lower() == SUFFIX and path.name[0] != ".")
    if not found:
        raise InputError(f"There is no snapshot ({SUFFIX} file) in {folder}.")
    if len(found) > 1:
        names = [path.name for path in found]
        raise InputError(f"{folder} holds several snapshots; choose one of {listing(names, 'or')}.", names)
    return found[0]


def _export_path(destination: Path) -> Path:
    with suppress(OSError):
        if destination.is_dir() or not destination.suffix:
            return destination / FOLDER_FILE
    if destination.suffix.lower() != SUFFIX:
        raise InputError(f"Export to a folder, or to a file whose name ends in {SUFFIX}.")
    return destination
