"""The snapshot that ships with the program, and how a maintainer builds it."""

from datetime import datetime
from pathlib import Path

from vescheck.disk import read_capped, write_atomically
from vescheck.errors import SnapshotError
from vescheck.paths import shipped
from vescheck.snapshot.archive import MAX_FILE_BYTES, Snapshot, Stamp, next_sequence, pack, read_stamp, unpack
from vescheck.snapshot.signing import PublicKey, SecretKey
from vescheck.snapshot.sources import read_sources

SNAPSHOT = shipped("snapshots", "bundled.vessnap")
PUBLIC_KEY = shipped("resources", "bundled.pub")
SOURCES = shipped("snapshots", "sources")
REVISION = 2
"""That of the bundled sources, so that an older snapshot can be noticed without opening this one."""
SIGNER = "VES Check (bundled)"
MAX_KEY_BYTES = 10_000


def read_public_key(path: Path) -> PublicKey:
    return PublicKey.parse(read_capped(path, MAX_KEY_BYTES, SnapshotError))


def read_snapshot_file(path: Path) -> bytes:
    return read_capped(path, MAX_FILE_BYTES, SnapshotError)


def open_bundled() -> Snapshot:
    """Verified against the shipped key, which vouches for this file and no other."""
    try:
        return unpack(read_snapshot_file(SNAPSHOT), read_public_key(PUBLIC_KEY))
    except SnapshotError as error:
        raise SnapshotError(f"The bundled snapshot cannot be used, so reinstall VES Check. {error}") from error


def bundled_stamp() -> Stamp:
    return read_stamp(read_snapshot_file(SNAPSHOT), read_public_key(PUBLIC_KEY))


def build(sources: Path, output: Path, public_key: Path, key: SecretKey, now: datetime) -> Stamp:
    """Validate the sources, sign them, and write the snapshot and the public key that verifies it."""
    parts = read_sources(sources)
    try:
        last = read_stamp(read_snapshot_file(output)).sequence
    except SnapshotError:
        last = 0
    data = pack(parts, key, signer=SIGNER, sequence=next_sequence(last, now), created_at=now)
    write_atomically(output, data)
    write_atomically(public_key, key.public.to_file())
    return read_stamp(data, key.public)
