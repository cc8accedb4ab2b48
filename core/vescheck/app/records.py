"""The office records made on this computer. They live outside any snapshot, and outlast every one."""

import json
import logging
import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from vescheck.app.stored import StoredJson
from vescheck.errors import DamagedFile, InputError
from vescheck.reference.records import AnyRecord, Body, CurrentRecords, Record, parse_records, rivals, union

FILE_NAME = "office-records.json"
FORMAT = 2
_log = logging.getLogger(__name__)
_NAMESPACE = uuid.UUID("6f0d7a52-5b0e-4c0b-9d53-1c6f4be0a7e1")


class LocalRecords:
    def __init__(self, home: Path) -> None:
        self._file = StoredJson(home / FILE_NAME, FORMAT)

    def read(self) -> list[AnyRecord]:
        """Raises `DamagedFile` if any record is not valid."""
        return self._records(self._file.read())

    def add(self, records: Sequence[AnyRecord]) -> None:
        """Stores all or none, and only what can be read back. A record that is already here is not added twice."""
        if not records:
            return
        checked = parse_records(record.to_json() for record in records)
        with self._file.editing() as fields:
            fields["records"] = [record.to_json() for record in union(self._records(fields), checked)]
        _log.info("Stored %d office records", len(checked))

    def _records(self, fields: Mapping[str, Any]) -> list[AnyRecord]:
        stored = fields.get("records", None if fields else [])
        if not isinstance(stored, list):
            raise DamagedFile(self._file.path)
        try:
            return parse_records(stored)
        except InputError as error:
            raise DamagedFile(self._file.path, str(error)) from error


class Draft:
    """New records that follow on from those already known, to be reviewed and then added together."""

    def __init__(self, known: Sequence[AnyRecord], by: str, now: datetime) -> None:
        self.current = CurrentRecords(known)
        """What would stand once the draft is added."""
        self._ids: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for record in known:
            self._ids[record.kind, record.subject].append(record.id)
        self._contested = {(record.kind, record.subject) for record in rivals(known)}
        self.by, self._recorded_at = by, now.isoformat(timespec="seconds")
        # Ids count up from a random one, so that records of the same second keep the order they were made in.
        self._next_id = uuid.uuid4().int
        self.records: list[AnyRecord] = []

    def contested(self, kind: str) -> list[str]:
        """The subjects that were changed on two computers at once. A new record on one settles it."""
        return [subject for its_kind, subject in self._contested if its_kind == kind]

    def put(self, body: Body, subject: str | None = None, *, alike: object = None) -> str:
        """Add a thing or, given its id, replace it. Returns its id.

        `alike` is what makes a new thing what it is. Its id is then made from that, so the same thing entered on
        two computers is still one thing when their records meet.
        """
        if subject is None and alike is not None:
            derived = str(uuid.uuid5(_NAMESPACE, json.dumps([body.KIND, alike])))
            subject = None if self.current.newest(body.KIND, derived) else derived
        before = self.current.newest(body.KIND, subject or "")
        if before and before.body == body and (body.KIND, before.subject) not in self._contested:
            return before.subject
        return self._append(body.KIND, subject, body)

    def remove(self, kind: str, subject: str) -> None:
        self._append(kind, subject, None)

    def _append(self, kind: str, subject: str | None, body: Body | None) -> str:
        self._next_id += 1
        record_id = str(uuid.UUID(int=self._next_id))
        subject = subject or record_id
        before = self.current.newest(kind, subject)
        revision = before.revision + 1 if before else 1
        replaces = tuple(self._ids[kind, subject])
        record = Record(record_id, kind, subject, revision, self.by, self._recorded_at, body, replaces)
        self.current.add(record)
        self.records.append(record)
        self._ids[kind, subject].append(record_id)
        return subject
