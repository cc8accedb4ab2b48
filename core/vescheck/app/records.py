"""The office records made on this computer. They live outside any snapshot, and outlast every one."""

import json
import uuid
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from vescheck.app.stored import StoredJson
from vescheck.errors import StorageError
from vescheck.progress import collector_paused
from vescheck.reference.parts import Json, latest, rivals, union

if TYPE_CHECKING:
    from vescheck.snapshot.records import Body

FORMAT = 1
_NAMESPACE = uuid.UUID("6f0d7a52-5b0e-4c0b-9d53-1c6f4be0a7e1")


class LocalRecords:
    def __init__(self, home: Path) -> None:
        self._file = StoredJson(home / "office-records.json", FORMAT)

    def read(self) -> list[Json]:
        with collector_paused():
            return self._records(self._file.read())

    def add(self, records: Sequence[Json]) -> None:
        """Validates, then stores all or none. A record that is already here is not added twice."""
        from vescheck.snapshot.records import validate_records

        if not records:
            return
        with collector_paused():
            validate_records(records)
            with self._file.editing() as fields:
                fields["records"] = union(self._records(fields), records)

    def _records(self, fields: Json) -> list[Json]:
        """They were validated on the way in, so opening checks only their outline."""
        records = fields.get("records", [])
        if not isinstance(records, list) or not all(map(_has_an_envelope, records)):
            raise StorageError(f"{self._file.path} is damaged. Restore it from a backup, or move it away.")
        return records


def _has_an_envelope(record: object) -> bool:
    match record:
        case {"id": str(), "kind": str(), "subject": str(), "revision": int(), "recorded_at": str(), "body": _}:
            return True
    return False


class Draft:
    """New records that follow on from those already known, to be reviewed and then added together."""

    def __init__(self, known: Sequence[Json], by: str, now: datetime) -> None:
        self._latest: defaultdict[str, dict[str, Json]] = defaultdict(dict)
        for (kind, subject), record in latest(known).items():
            self._latest[kind][subject] = record
        self._ids: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for record in known:
            self._ids[record["kind"], record["subject"]].append(record["id"])
        self._contested = {(record["kind"], record["subject"]) for record in rivals(known)}
        self.by, self._recorded_at = by, now.isoformat(timespec="seconds")
        # Ids count up from a random one, so that records of the same second keep the order they were made in.
        self._next_id = uuid.uuid4().int
        self.records: list[Json] = []

    def envelopes(self, kind: str) -> dict[str, Json]:
        """The records of a kind that would stand once the draft is added, by subject."""
        return {subject: record for subject, record in self._latest[kind].items() if record["body"] is not None}

    def current(self, kind: str) -> dict[str, Json]:
        return {subject: record["body"] for subject, record in self.envelopes(kind).items()}

    def contested(self, kind: str) -> list[str]:
        """The subjects that were changed on two computers at once. A new record on one settles it."""
        return [subject for its_kind, subject in self._contested if its_kind == kind]

    def put(self, body: "Body", subject: str | None = None, *, alike: object = None) -> str:
        """Add a thing or, given its id, replace it. Returns its id.

        `alike` is what makes a new thing what it is. Its id is then made from that, so the same thing entered on
        two computers is still one thing when their records meet.
        """
        if subject is None and alike is not None:
            subject = str(uuid.uuid5(_NAMESPACE, json.dumps([body.KIND, alike])))
            subject = None if subject in self._latest[body.KIND] else subject
        fields, before = body.model_dump(exclude_none=True), self._latest[body.KIND].get(subject or "")
        unchanged = before and before["body"] == fields and (body.KIND, subject) not in self._contested
        return subject if subject and unchanged else self._append(body.KIND, subject, fields)

    def remove(self, kind: str, subject: str) -> None:
        self._append(kind, subject, None)

    def _append(self, kind: str, subject: str | None, body: Json | None) -> str:
        self._next_id += 1
        record_id = str(uuid.UUID(int=self._next_id))
        subject = subject or record_id
        before = self._latest[kind].get(subject)
        record = self._latest[kind][subject] = {
            "id": record_id,
            "kind": kind,
            "subject": subject,
            "revision": before["revision"] + 1 if before else 1,
            **({"replaces": self._ids[kind, subject][:]} if before else {}),
            "by": self.by,
            "recorded_at": self._recorded_at,
            "body": body,
        }
        self.records.append(record)
        self._ids[kind, subject].append(record_id)
        return subject
