"""The office records made on this computer. They live outside any snapshot, and outlast every one."""

import uuid
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from vescheck.app.stored import StoredJson
from vescheck.reference.parts import Json, latest, union

if TYPE_CHECKING:
    from vescheck.snapshot.records import Body

FORMAT = 1


class LocalRecords:
    def __init__(self, home: Path) -> None:
        self._file = StoredJson(home / "office-records.json", FORMAT)

    def read(self) -> list[Json]:
        return list(self._file.read().get("records", ()))

    def add(self, records: Sequence[Json]) -> None:
        """Validates, then stores all or none. A record that is already here is not added twice."""
        from vescheck.snapshot.records import validate_records

        validate_records(records)
        with self._file.editing() as fields:
            fields["records"] = union(fields.get("records", ()), records)


class Draft:
    """New records that follow on from those already known, to be reviewed and then added together."""

    def __init__(self, known: Sequence[Json], by: str, now: datetime) -> None:
        self._revisions = {key: record["revision"] for key, record in latest(known).items()}
        self._by, self._now = by, now
        self.records: list[Json] = []

    def put(self, body: "Body", subject: str | None = None) -> str:
        """Add a thing or, given its id, replace it. Returns its id."""
        return self._append(body.KIND, subject, body.model_dump(exclude_none=True))

    def remove(self, kind: str, subject: str) -> None:
        self._append(kind, subject, None)

    def _append(self, kind: str, subject: str | None, body: Json | None) -> str:
        record_id = str(uuid.uuid4())
        subject = subject or record_id
        revision = self._revisions[kind, subject] = self._revisions.get((kind, subject), 0) + 1
        envelope = {"id": record_id, "kind": kind, "subject": subject, "revision": revision, "by": self._by}
        self.records.append({**envelope, "recorded_at": self._now.isoformat(timespec="seconds"), "body": body})
        return subject
