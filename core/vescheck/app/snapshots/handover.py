"""Handing a snapshot from one computer to another. A file, a folder and a web address feed one verifier."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from vescheck.app.library import Library
from vescheck.app.snapshots import bundled, vetting
from vescheck.app.snapshots.keys import RESERVED_NAMES, Password
from vescheck.app.snapshots.proposals import Proposal, described, propose, propose_switch, sign, staying_beside
from vescheck.app.workspace import Workspace
from vescheck.disk import write_atomically
from vescheck.errors import InputError, SnapshotError
from vescheck.progress import Progress
from vescheck.reference.parts import Parts
from vescheck.reference.records import declined_ids
from vescheck.snapshot.archive import (
    MAX_FILE_BYTES,
    MAX_SIGNER_NAME,
    SUFFIX,
    Snapshot,
    Stamp,
    has_section,
    is_signer_name,
    next_sequence,
    pack,
    read_stamp,
    unpack,
)
from vescheck.snapshot.privacy import without_knowledge, without_surveys
from vescheck.snapshot.signing import PublicKey
from vescheck.snapshot.trust import check_fingerprint, check_sequence, check_signer, last_of
from vescheck.sync.addresses import origin
from vescheck.sync.transport import Transport
from vescheck.wording import folded, listing, quoted, words

FOLDER_FILE = f"latest{SUFFIX}"
"""What an export to a folder is called unless another signer's is, and what an import from a web folder asks for."""


def sources_at(workspace: Workspace, source: str, fingerprint: str | None = None) -> list[str]:
    """Each signer's newest snapshot in a folder that holds several, the trusted first. Else only the source itself.

    This computer's own are passed over, and so are those of any other signer than the one with `fingerprint`.
    """
    with suppress(OSError):
        found = _snapshots_in(Path(source.strip().strip('"'))) if source.strip() else []
        if len(found) > 1:
            stamped = [(stamp, path) for path in found if (stamp := _stamp_of(path)) and not _is_ours(workspace, stamp)]
            stamped.sort(key=lambda pair: pair[0].sequence)
            newest = {stamp.key.fingerprint: str(path) for stamp, path in stamped}
            trusted = {signer.fingerprint for signer in workspace.keys.signers()}
            signers = sorted(newest, key=lambda signer: signer not in trusted)
            return [newest[signer] for signer in signers if fingerprint in (None, signer)] or [source]
    return [source]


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
    alone: bool = False,
) -> Proposal:
    """Raises `UnknownSigner` or `Rollback` where the user may answer, and `SnapshotError` where not.

    The snapshot's data adds to that of other signers, unless it is to be used `alone`. With `records_only`, as
    for any work that was sent from the field, the active snapshot stays, and the file's records are vetted.
    """
    if has_section(data, vetting.FIELD_SECTION) and fingerprint is None:
        return _propose_field_work(workspace, unpack(data))
    snapshot = verify(workspace, data, fingerprint)
    stamp, base, ledger = snapshot.stamp, workspace.open_library(), workspace.snapshots.ledger()
    if records_only or vetting.FIELD_SECTION in snapshot.other_sections:
        return replace(vetting.propose_records(workspace, snapshot, _signer_warnings(workspace, stamp)), stamp=stamp)
    in_force = [one.stamp.id for one in (base.snapshot, *base.beside)]
    if stamp.id in in_force and ledger.active in (in_force[0], None) and not (alone and base.beside):
        proposal = propose(workspace, "import", f"This is {described(stamp)}.", base, base.signed)
        return replace(proposal, action="nothing")
    if _is_shipped(workspace, stamp):
        return propose_switch(workspace, stamp.id)
    check_sequence(stamp, ledger.stamps.values(), go_back=go_back)
    warnings = _signer_warnings(workspace, stamp)
    beside = [] if alone else staying_beside(workspace, stamp.key)
    replaced = [one for one in (base.snapshot, *base.beside) if all(one.stamp != other.stamp for other in beside)]
    if any(stamp.created_at < one.stamp.created_at <= workspace.now() for one in replaced):
        warnings.append("It was made earlier than the snapshot that is in use.")
    staying = listing(dict.fromkeys(one.stamp.signer for one in beside if one.parts.office))
    what = f"Import {described(stamp)}." + (f" The records of {staying} stay, and add to it." if staying else "")
    proposal = propose(workspace, "import", what, base, snapshot.parts, warnings, beside)
    return replace(proposal, stamp=stamp, data=data, go_back=go_back)


def send_work(workspace: Workspace, sender: str, destination: Path) -> tuple[int, Path]:
    """Write the records made here that no snapshot holds yet, for an office to vet. Returns how many, and where.

    It needs no password: the file is signed with this computer's own key, and nothing in it is taken unseen.
    """
    library, sender = workspace.open_library(), " ".join(sender.split())
    if not is_signer_name(sender):
        raise InputError(f"Say who is sending it, in up to {MAX_SIGNER_NAME} characters.")
    settled = {record.id for record in library.signed.office} | declined_ids(library.reference.parts.office)
    records = [record for record in workspace.records.read() if record.id not in settled]
    if not records:
        raise InputError("There is nothing to send: the snapshot in use holds all that was recorded on this computer.")
    key, now = workspace.keys.device(), workspace.now()
    path = _export_path(workspace, destination, f"from {sender}", key.public, shared=False)
    marked = {vetting.FIELD_SECTION: b"{}"}
    data = pack(
        Parts(office=records), key, signer=sender, sequence=next_sequence(0, now), created_at=now, other_sections=marked
    )
    write_atomically(path, data)
    return len(records), path


def export(
    workspace: Workspace, library: Library, destination: Path, password: Password, *, surveys: bool, knowledge: bool
) -> tuple[Stamp, Path]:
    """Sign what the library holds with the office key, and write it to a `.vessnap` file or into a folder."""
    office, store = workspace.keys.office(), workspace.snapshots
    if office is None:
        raise InputError("An export is signed with your office's key, and this computer has none. Create one first.")
    path = _export_path(workspace, destination, office.name, office.public)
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


def _propose_field_work(workspace: Workspace, snapshot: Snapshot) -> Proposal:
    stamp = snapshot.stamp
    if any(signer.fingerprint == stamp.key.fingerprint for signer in workspace.keys.signers()):
        return vetting.propose_records(workspace, snapshot, _signer_warnings(workspace, stamp))
    unproven = f"Nothing proves that it comes from {quoted(stamp.signer)}, so accept only what you expect."
    return vetting.propose_records(workspace, snapshot, [unproven])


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


def _snapshots_in(folder: Path) -> list[Path]:
    # A Mac leaves a hidden `._name` beside each file on a stick.
    return sorted(path for path in folder.iterdir() if path.suffix.lower() == SUFFIX and path.name[0] != ".")


def _only_snapshot(folder: Path) -> Path:
    found = _snapshots_in(folder)
    if not found:
        raise InputError(f"There is no snapshot ({SUFFIX} file) in {folder}.")
    if len(found) > 1:
        names = [path.name for path in found]
        raise InputError(f"{folder} holds several snapshots; choose one of {listing(names, 'or')}.", names)
    return found[0]


def _export_path(workspace: Workspace, destination: Path, name: str, key: PublicKey, *, shared: bool = True) -> Path:
    """Never that of somebody else's file. `shared` takes a folder's usual name while that is free."""
    choices = [destination]
    with suppress(OSError):
        if destination.is_dir() or not destination.suffix:
            own = destination / f"{'-'.join(words(name))[:60]}-{key.fingerprint[:4].lower()}{SUFFIX}"
            choices = [destination / FOLDER_FILE, own] if shared and not own.exists() else [own]
    if choices[0].suffix.lower() != SUFFIX:
        raise InputError(f"Export to a folder, or to a file whose name ends in {SUFFIX}.")
    for path in choices:
        if not os.path.lexists(path) or _is_ours(workspace, _stamp_of(path)):
            return path
    raise InputError(f"{choices[-1]} is not this computer's own snapshot, so it is not replaced. Choose another name.")


def _stamp_of(path: Path) -> Stamp | None:
    with suppress(SnapshotError):
        return read_stamp(bundled.read_snapshot_file(path))
    return None


def _is_ours(workspace: Workspace, stamp: Stamp | None) -> bool:
    own = {signer.fingerprint for signer in workspace.keys.signers() if signer.own}
    return stamp is not None and (stamp.key.fingerprint in own or workspace.keys.is_retired(stamp.key))
