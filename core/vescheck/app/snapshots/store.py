"""The snapshots that this computer has accepted, the signers it trusts, and which snapshot is active.

A snapshot's file is written first and never changed. One write of `store.json` then trusts its signer, lists it
and activates it, so a crash at any point leaves the earlier state or the later one. Reading writes nothing.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

from vescheck.app.snapshots import bundled
from vescheck.app.stored import StoredJson
from vescheck.disk import write_atomically
from vescheck.errors import DamagedFile, InputError, SnapshotError, StorageError
from vescheck.snapshot.archive import SUFFIX, Snapshot, Stamp, unpack
from vescheck.snapshot.signing import PublicKey
from vescheck.wording import day, quoted

FORMAT = 2
BUNDLED = "bundled"
_SHORTEST_ID = 4


@dataclass
class Ledger:
    """What `store.json` holds."""

    stamps: dict[str, Stamp] = field(default_factory=dict)
    """Every snapshot ever taken in or signed here. None is forgotten, so no sequence number is."""
    signers: dict[str, str] = field(default_factory=dict)
    """The name of each trusted fingerprint."""
    shipped: list[str] = field(default_factory=list)
    """Snapshots that came with a release. Their keys vouch for them alone."""
    used: list[str] = field(default_factory=list)
    """Snapshots that have been active, ending with the one that is. With none, the bundled one is."""
    beside: dict[str, list[str]] = field(default_factory=dict)
    """For each snapshot, those of other signers whose data adds to it while it is active."""

    @property
    def active(self) -> str | None:
        return self.used[-1] if self.used else None

    def trusts(self, stamp: Stamp) -> bool:
        return stamp.id in self.shipped or stamp.key.fingerprint in self.signers

    def activate(self, snapshot_id: str) -> None:
        self.used = [*(earlier for earlier in self.used if earlier != snapshot_id), snapshot_id]

    def in_force_with(self, snapshot_id: str | None) -> list[str]:
        return [name for name in self.beside.get(snapshot_id or "", ()) if self.trusts(self.stamps[name])]

    def staying_beside(self, key: PublicKey | None) -> list[str]:
        """What is in force now, and would stay so beside a new snapshot with this key: one from each other signer."""
        now = [*self.in_force_with(self.active), *self.used[-1:]]
        return [name for name in now if name not in self.shipped and self.stamps[name].key != key]

    def to_json(self) -> dict[str, Any]:
        snapshots = {
            stamp.id: {
                "sequence": stamp.sequence,
                "created_at": stamp.created_at.isoformat(),
                "signer": stamp.signer,
                "key": stamp.key.base64,
            }
            for stamp in self.stamps.values()
        }
        return {
            "snapshots": snapshots,
            "signers": self.signers,
            "shipped": self.shipped,
            "used": self.used,
            "beside": self.beside,
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        stamps = {
            name: Stamp(
                name,
                int(entry["sequence"]),
                datetime.fromisoformat(entry["created_at"]),
                str(entry["signer"]),
                PublicKey(str(entry["key"])),
            )
            for name, entry in fields.get("snapshots", {}).items()
        }
        if not all(re.fullmatch(r"[0-9a-f]{64}", name) for name in stamps):
            raise ValueError("not a snapshot's id")
        shipped, used = ([stamps[name].id for name in fields.get(key, ())] for key in ("shipped", "used"))
        beside = {name: [stamps[other].id for other in others] for name, others in fields.get("beside", {}).items()}
        return cls(stamps, dict(fields.get("signers", {})), shipped, used, beside)


class Listed(NamedTuple):
    stamp: Stamp
    active: bool
    trusted: bool
    beside: bool = False
    """Its data adds to that of the active one."""

    @property
    def state(self) -> str:
        if self.active or self.beside:
            return "active" if self.active else "adds to the active one"
        return "kept" if self.trusted else "signer removed"


class SnapshotStore:
    def __init__(self, home: Path) -> None:
        self._folder = home / "snapshots"
        self._file = StoredJson(self._folder / "store.json", FORMAT)

    def ledger(self) -> Ledger:
        return self._parsed(self._file.read())

    @contextmanager
    def editing(self) -> Iterator[Ledger]:
        """Yields the ledger under a lock, and saves it unless the block raises."""
        with self._file.editing() as fields:
            ledger = self._parsed(fields)
            for left_by_a_crash in self._folder.glob(".*.tmp"):
                with suppress(OSError):
                    left_by_a_crash.unlink()
            if not ledger.used:
                # The bundled snapshot has been in use, and the next release will replace its file.
                with suppress(SnapshotError):
                    ledger.activate(self._add_bundled(ledger))
            yield ledger
            fields.update(ledger.to_json())

    def add(self, ledger: Ledger, data: bytes, stamp: Stamp) -> None:
        """Inside `editing`, for a file that has been verified. It replaces a damaged copy."""
        write_atomically(self._path(stamp.id), data)
        ledger.stamps[stamp.id] = stamp

    def open_active(self) -> tuple[Snapshot, list[str]]:
        """The active snapshot or else the last good one, with a notice if it is not the active one."""
        try:
            ledger = self.ledger()
        except StorageError as error:
            return bundled.open_bundled(), [f"The bundled snapshot is used in place of the active one. {error}"]
        fault = None
        for snapshot_id in reversed(ledger.used):
            try:
                snapshot = self._open(ledger, snapshot_id)
                break
            except SnapshotError as error:
                fault = fault or error
        else:
            snapshot = bundled.open_bundled()
        if fault is None:
            return snapshot, []
        notice = (
            f"The active snapshot is damaged, so the last good one, of {day(snapshot.stamp.created_at.astimezone())}, "
            f"is used. Import or sync again to mend it. {fault}"
        )
        return snapshot, [notice]

    def open(self, snapshot_id: str) -> Snapshot:
        """Any stored snapshot, or the bundled one, verified. Raises `SnapshotError`."""
        return self._open(self.ledger(), snapshot_id)

    def open_beside(self, snapshot_id: str) -> tuple[list[Snapshot], list[str]]:
        """The other signers' snapshots that add to one, and a notice for each that cannot be used."""
        try:
            ledger = self.ledger()
        except StorageError:
            return [], []  # Opening the active one says so.
        return self.open_each(ledger, ledger.in_force_with(snapshot_id))

    def open_each(self, ledger: Ledger, snapshot_ids: Sequence[str]) -> tuple[list[Snapshot], list[str]]:
        snapshots, notices = [], []
        for name in snapshot_ids:
            try:
                snapshots.append(self._open(ledger, name))
            except SnapshotError as error:
                notices.append(f"The records of {ledger.stamps[name].signer} are left out. Import them again. {error}")
        return snapshots, notices

    def read(self, snapshot_id: str) -> bytes:
        """A stored snapshot's file, not verified."""
        return bundled.read_snapshot_file(self._path(snapshot_id))

    def keep(self, snapshot_id: str) -> None:
        """Make sure that a snapshot that saved work relies on outlasts an upgrade."""
        if snapshot_id not in self.ledger().stamps and _is_bundled(snapshot_id):
            with self.editing() as ledger:
                self._add_bundled(ledger)

    def use(self, snapshot_id: str) -> Stamp:
        """Switch to a snapshot, once it has been verified."""
        with self.editing() as ledger:
            if _is_bundled(snapshot_id):
                self._add_bundled(ledger)
            stamp = self._open(ledger, snapshot_id).stamp
            ledger.activate(snapshot_id)
        return stamp

    def listing(self) -> list[Listed]:
        """Newest first, the bundled one included."""
        ledger = self.ledger()
        with suppress(SnapshotError):
            stamp = bundled.bundled_stamp()
            ledger.stamps[stamp.id] = stamp
            ledger.shipped.append(stamp.id)
            ledger.used.insert(0, stamp.id)
        stamps = sorted(ledger.stamps.values(), key=lambda stamp: (stamp.created_at, stamp.sequence), reverse=True)
        beside = ledger.in_force_with(ledger.active)
        return [Listed(one, one.id == ledger.active, ledger.trusts(one), one.id in beside) for one in stamps]

    def find(self, typed: str) -> str:
        """The id that starts with what was typed. `bundled` names the snapshot of this release."""
        start = typed.strip().lower()
        if start == BUNDLED:
            return bundled.bundled_stamp().id
        found = [listed.stamp.id for listed in self.listing() if listed.stamp.id.startswith(start)]
        if len(found) != 1 or len(start) < _SHORTEST_ID:
            raise InputError(f"{quoted(typed)} does not name one stored snapshot: give more of an id from the list.")
        return found[0]

    def remove_signer(self, fingerprint: str) -> None:
        """Its snapshots, and so its records, stop counting. If one was active, the one before takes its place."""
        with self.editing() as ledger:
            if ledger.signers.pop(fingerprint, None) is None:
                raise InputError(f"No trusted signer has the fingerprint {fingerprint}.")
            ledger.used = [name for name in ledger.used if ledger.trusts(ledger.stamps[name])]

    def _open(self, ledger: Ledger, snapshot_id: str) -> Snapshot:
        stamp = ledger.stamps.get(snapshot_id)
        if (stamp is None or snapshot_id in ledger.shipped) and _is_bundled(snapshot_id):
            return bundled.open_bundled()
        if stamp is None:
            raise SnapshotError(f"The snapshot {quoted(snapshot_id[:12])} is not stored on this computer.")
        if not ledger.trusts(stamp):
            raise SnapshotError(
                f"The snapshot {stamp.id[:12]} cannot be used, because its signer {quoted(stamp.signer)} was removed."
            )
        snapshot = unpack(self.read(snapshot_id), stamp.key)
        if snapshot.stamp.id != snapshot_id:
            raise SnapshotError(f"The file of the snapshot {stamp.id[:12]} has been replaced by another.")
        return snapshot

    def _add_bundled(self, ledger: Ledger) -> str:
        stamp = bundled.open_bundled().stamp
        if stamp.id not in ledger.shipped:
            self.add(ledger, bundled.read_snapshot_file(bundled.SNAPSHOT), stamp)
            ledger.shipped.append(stamp.id)
        return stamp.id

    def _path(self, snapshot_id: str) -> Path:
        return self._folder / f"{snapshot_id}{SUFFIX}"

    def _parsed(self, fields: dict[str, Any]) -> Ledger:
        try:
            ledger = Ledger.from_json(fields)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise DamagedFile(self._file.path) from error
        if _has_used_only_earlier_releases(ledger):
            ledger.used = []
        return ledger


def _has_used_only_earlier_releases(ledger: Ledger) -> bool:
    """Such a computer moves on to this release's snapshot. One that goes back afterwards stays there."""
    if not ledger.used or not set(ledger.used) <= set(ledger.shipped):
        return False
    with suppress(SnapshotError):
        bundled_now = bundled.bundled_stamp()
        return bundled_now.id not in ledger.shipped and all(
            ledger.stamps[used].created_at < bundled_now.created_at for used in ledger.used
        )
    return False


def _is_bundled(snapshot_id: str) -> bool:
    try:
        return bundled.bundled_stamp().id == snapshot_id
    except SnapshotError:
        return False
