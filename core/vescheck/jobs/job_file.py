"""A job as one file: its versions, its photographs and the office's page records. Nothing in it is trusted."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, JsonValue, ValidationError

from vescheck.disk import MEGABYTE
from vescheck.errors import InputError
from vescheck.jobs.upgrade import upgraded
from vescheck.jobs.versions import Kind, Version, check_whole, encoded
from vescheck.reference.fields import UUID, Uuid, first_problem
from vescheck.reference.records import AnyRecord, PageBody, parse_records

SUFFIX = ".vesjob"
FORMAT = 2
MAX_BYTES = 30 * MEGABYTE
_KIND = "vescheck job"
_MAX_VERSIONS = 50_000


class JobFile(NamedTuple):
    job_id: str
    versions: Sequence[Version]
    pages: Sequence[AnyRecord]
    photographs: Mapping[str, bytes] = {}
    """Each one's file, by its id."""


_VersionId = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]


class _Version(BaseModel):
    id: _VersionId
    item: Uuid
    kind: Kind
    parent: Annotated[str, Field(pattern=f"^({UUID})?$")]
    field: Annotated[str, Field(pattern=r"^[a-z0-9_.]{1,80}$")]
    value: JsonValue
    at: Annotated[str, Field(pattern=r"^[12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00$")]
    replaces: list[_VersionId]

    def stored(self) -> Version:
        value = encoded(self.value)
        return Version(self.id, self.item, self.kind, self.parent, self.field, value, self.at, " ".join(self.replaces))


class _File(BaseModel):
    job: Uuid
    versions: list[_Version] = Field(max_length=_MAX_VERSIONS)
    pages: list[dict[str, Any]] = Field(max_length=_MAX_VERSIONS)
    photographs: dict[str, str] = Field(default={})


def pack(contents: JobFile) -> bytes:
    versions = [
        {name: getattr(version, name) for name in _Version.model_fields}
        | {"value": version.decoded, "replaces": version.replaces.split()}
        for version in sorted(contents.versions, key=lambda version: (version.at, version.id))
    ]
    fields = {
        "kind": _KIND,
        "format": FORMAT,
        "job": contents.job_id,
        "versions": versions,
        "pages": [page.to_json() for page in contents.pages],
        "photographs": {name: b64encode(data).decode() for name, data in contents.photographs.items()},
    }
    return json.dumps(fields).encode()


def unpack(data: bytes, name: str) -> JobFile:
    """Raises `InputError` unless all of it is valid."""
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or fields.get("kind") != _KIND or not isinstance(fields.get("format"), int):
        raise InputError(f"{name} is not a VES Check job file, or it is incomplete. Ask for it to be sent again.")
    if fields["format"] > FORMAT:
        raise InputError(f"{name} was written by a newer VES Check. Upgrade to import it.")
    try:
        file = _File.model_validate(fields)
        versions = [one.stored() for one in file.versions]
        if fields["format"] < FORMAT:
            versions = upgraded(file.job, versions)
        check_whole(file.job, versions)
        pages = parse_records(file.pages)
        if any(record.kind != PageBody.KIND for record in pages):
            raise InputError("It holds office records other than pages, which only a signed snapshot may carry.")
    except ValidationError as error:
        raise InputError(f"{name} is damaged ({first_problem(error)}).") from error
    except InputError as error:
        raise InputError(f"{name} cannot be imported. {error}") from error
    return JobFile(file.job, versions, pages, _decoded(file.photographs))


def _decoded(photographs: Mapping[str, str]) -> dict[str, bytes]:
    """A damaged photograph does not cost the job."""
    files = {}
    for name, text in photographs.items():
        with suppress(ValueError):
            files[name] = b64decode(text)
    return files
