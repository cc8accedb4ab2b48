"""The snapshot file. Trust is decided here on bytes alone.

Invariants:
- Nothing is extracted. Members have fixed names, and each is read in memory under a cap.
- The manifest's signature is checked first, then every member's hash, and only then is a part parsed.
- The key inside the file shows only that the file is whole. Whether that key is trusted is for the caller.
- The ZIP's comment is a checksum of all before it, which shows damage to the bytes that no signature covers.
- Optional sections that this version does not know are kept; required ones are refused.
"""

import hashlib
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from vescheck.disk import MEGABYTE, zip_member
from vescheck.errors import InputError, SnapshotError
from vescheck.reference.parts import Parts, StoredParts
from vescheck.snapshot.signing import PublicKey, SecretKey
from vescheck.wording import listing, quoted

FORMAT = 2
SUFFIX = ".vessnap"
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_CONTENT_BYTES = 200 * MEGABYTE
MAX_MEMBERS = 32
MAX_SIGNER_NAME = 100

_MANIFEST, _SIGNATURE, _KEY = "manifest.json", "manifest.json.minisig", "signer.pub"
_SECTIONS = "upstream.json", "curated.json", "office.json"
_MAX_HEADER_BYTES = 65_536
_CHECKSUM_BYTES = 64
_BARE_ZIP_END = re.compile(rb"PK\x05\x06.{16}\0\0", re.DOTALL)
_MEMBER_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,63}")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


@dataclass(frozen=True)
class Stamp:
    """Which snapshot this is, as every answer records it."""

    id: str
    """The SHA-256 of its manifest."""
    sequence: int
    created_at: datetime
    signer: str
    """A label only: the key is what is trusted."""
    key: PublicKey


@dataclass(frozen=True)
class Snapshot:
    stamp: Stamp
    parts: Parts
    other_sections: Mapping[str, bytes] = field(default_factory=dict)


def next_sequence(last: int, now: datetime) -> int:
    """Rises even when the clock is wrong, and even when the last number has been lost."""
    return max(last + 1, int(now.timestamp()))


def is_signer_name(name: str) -> bool:
    return bool(name.strip()) and len(name) <= MAX_SIGNER_NAME and name.isprintable()


def pack(
    parts: Parts,
    key: SecretKey,
    *,
    signer: str,
    sequence: int,
    created_at: datetime,
    other_sections: Mapping[str, bytes] | None = None,
) -> bytes:
    """Sign the parts. Raises `VesCheckError` if no computer would open the result."""
    parts.check_size()
    sections = {**(other_sections or {}), **dict(zip(_SECTIONS, map(_encode, parts.to_json()), strict=True))}
    _within(sum(map(len, sections.values())), MAX_CONTENT_BYTES, "The snapshot's contents are")
    listed = {
        name: {"sha256": hashlib.sha256(data).hexdigest(), "required": name in _SECTIONS}
        for name, data in sections.items()
    }
    when = created_at.astimezone(UTC).isoformat(timespec="seconds")
    fields = {
        "format": FORMAT,
        "sequence": sequence,
        "created_at": when,
        "signer": signer,
        "sections": listed,
    }
    manifest = json.dumps(fields, indent=1).encode()
    signature = key.sign(manifest, f"VES Check snapshot {sequence}")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in {
            _MANIFEST: manifest,
            _SIGNATURE: signature,
            _KEY: key.public.to_file(),
            **sections,
        }.items():
            archive.writestr(zip_member(name), data)
        archive.comment = bytes(_CHECKSUM_BYTES)
    _within(buffer.tell(), MAX_FILE_BYTES, "The snapshot is")
    body = buffer.getvalue()[:-_CHECKSUM_BYTES]
    return body + _checksum(body)


def unpack(data: bytes, expected_key: PublicKey | None = None) -> Snapshot:
    """Verify and parse. With `expected_key`, any other signer is refused. Raises `SnapshotError`."""
    with _opened(data) as archive:
        stamp, listed = _verified_manifest(archive, expected_key)
        sections = {name: _verified_section(archive, name, entry) for name, entry in listed.items()}
    upstream, curated, office = (_decode(sections.pop(name), name) for name in _SECTIONS)
    if not (isinstance(upstream, dict) and isinstance(curated, dict) and isinstance(office, list)):
        raise SnapshotError("The snapshot's sections do not have the expected form.")
    try:
        return Snapshot(stamp, Parts.from_json(StoredParts(upstream, curated, office)), sections)
    except InputError as error:
        raise SnapshotError(f"The snapshot is correctly signed, but cannot be used. {error}") from error


def read_stamp(data: bytes, expected_key: PublicKey | None = None) -> Stamp:
    """Verify the manifest alone, for listing. It says nothing about the sections."""
    with _opened(data) as archive:
        return _verified_manifest(archive, expected_key)[0]


def has_section(data: bytes, name: str) -> bool:
    """By its signed manifest."""
    with _opened(data) as archive:
        return name in _verified_manifest(archive, None)[1]


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    _within(len(data), MAX_FILE_BYTES, "The snapshot is")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_members(archive.infolist())
            yield archive
    except _ZIP_ERRORS as error:
        cause = "is damaged or cut short" if data.startswith(b"PK") else "is not a VES Check snapshot"
        raise SnapshotError(f"The file {cause}. Ask for a fresh copy.") from error
    if not _BARE_ZIP_END.fullmatch(data[-22:]) and data[-_CHECKSUM_BYTES:] != _checksum(data[:-_CHECKSUM_BYTES]):
        raise SnapshotError("The snapshot has been changed or damaged since it was made. Ask for a fresh copy.")


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    names = [member.filename for member in members]
    if _MANIFEST not in names:
        raise SnapshotError("The file is not a VES Check snapshot: it has no manifest.")
    if len(names) > MAX_MEMBERS or len(set(names)) < len(names):
        raise SnapshotError("The snapshot has repeated entries, or too many.")
    for member in members:
        if not _MEMBER_NAME.fullmatch(member.filename):
            raise SnapshotError(f"The snapshot holds an entry that no snapshot has: {quoted(member.filename)}.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise SnapshotError("The snapshot has been changed: it is not compressed as snapshots are.")
        if member.filename in (_MANIFEST, _SIGNATURE, _KEY):
            _within(member.file_size, _MAX_HEADER_BYTES, f"The snapshot's {member.filename} is")
    _within(sum(member.file_size for member in members), MAX_CONTENT_BYTES, "The snapshot's contents are")


def _verified_manifest(archive: zipfile.ZipFile, expected_key: PublicKey | None) -> tuple[Stamp, Mapping[str, Any]]:
    names = set(archive.namelist())
    if not {_SIGNATURE, _KEY} <= names:
        raise SnapshotError("The snapshot is not signed, so it cannot be trusted.")
    try:
        key = PublicKey.parse(_read(archive, _KEY))
    except InputError as error:
        raise SnapshotError("The snapshot has been changed: its signer's key is damaged.") from error
    if expected_key and key != expected_key:
        # The file's own fingerprint is never shown: it must reach the user by another route.
        raise SnapshotError(f"The snapshot is signed by the wrong key, not by {expected_key.fingerprint}.")
    manifest = _read(archive, _MANIFEST)
    if not key.signed(manifest, _read(archive, _SIGNATURE)):
        raise SnapshotError("The snapshot's signature does not match: it has been changed since it was signed.")

    stamp, listed = _parse_manifest(manifest, key)
    if unknown := [name for name, entry in listed.items() if name not in _SECTIONS and entry.get("required")]:
        raise SnapshotError(f"The snapshot needs a newer VES Check, which can read {listing(map(quoted, unknown))}.")
    if differing := (names - {_MANIFEST, _SIGNATURE, _KEY}) ^ {*listed, *_SECTIONS}:
        entries = listing(map(quoted, sorted(differing)))
        raise SnapshotError(f"The snapshot has been changed since it was signed: {entries} added or removed.")
    return stamp, listed


def _parse_manifest(manifest: bytes, key: PublicKey) -> tuple[Stamp, Mapping[str, Any]]:
    match _decode(manifest, _MANIFEST):
        case {"format": int(version)} if version > FORMAT:
            raise SnapshotError(
                f"The snapshot has format {version} and needs a newer VES Check; this one reads format {FORMAT}."
            )
        case {
            "format": 1 | 2,
            "sequence": int(sequence),
            "created_at": str(when),
            "signer": str(signer),
            "sections": dict(listed),
        } if all(isinstance(entry, dict) for entry in listed.values()) and listed.keys() >= set(_SECTIONS):
            created_at = datetime.fromisoformat(when).astimezone(UTC)
            if is_signer_name(signer) and 0 < sequence < 2**53 and 1970 <= created_at.year < 3000:
                return Stamp(hashlib.sha256(manifest).hexdigest(), sequence, created_at, signer, key), listed
    raise SnapshotError("The snapshot's manifest does not have the expected form.")


def _verified_section(archive: zipfile.ZipFile, name: str, entry: Mapping[str, Any]) -> bytes:
    data = _read(archive, name)
    if hashlib.sha256(data).hexdigest() != entry.get("sha256"):
        raise SnapshotError(f"The snapshot has been changed since it was signed: {name} does not match its hash.")
    return data


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    # Asking for a size keeps an entry that understates its own from expanding past the cap.
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size + 1)


def _within(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise SnapshotError(f"{what} larger than the limit of {limit / MEGABYTE:g} MB.")


def _encode(value: object) -> bytes:
    try:
        return json.dumps(value, sort_keys=True, separators=(",", ":"), allow_nan=False).encode()
    except (ValueError, RecursionError) as error:
        raise SnapshotError("The data holds a number that is not finite, or is nested too deeply.") from error


def _decode(data: bytes, name: str) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise SnapshotError(f"The snapshot's {name} is not valid JSON, or is nested too deeply.") from error
