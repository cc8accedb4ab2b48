"""How a job is kept so that two copies of it always merge: as versions of single fields.

Each version names every earlier one that it replaces. Merging is a union from which replaced versions drop out, so
it gives the same result in any order and however often. Where two people changed one field, both versions stay: the
later is used, and the other is a clash for a person to settle. A deletion lists the versions that it saw, and lapses
if work that it did not see turns up.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from vescheck.errors import InputError
from vescheck.jobs.model import MAX_POINTS, Job, Point, SavedCheck, SavedSounding
from vescheck.reference.fields import first_problem

Kind = Literal["job", "point", "check", "sounding"]
Item = Job | Point | SavedCheck | SavedSounding
MODELS: Mapping[Kind, type[Item]] = {"job": Job, "point": Point, "check": SavedCheck, "sounding": SavedSounding}
PARENTS: Mapping[Kind, Kind | None] = {"job": None, "point": "job", "check": "point", "sounding": "point"}
DELETED, CREATED, CONTENT = "deleted", "created", "content"
_DERIVED = {"id", "points", "checks", "soundings", "imported"}
_GROUPS = ("recommendation", "hazards")


class Version(NamedTuple):
    id: str
    item: str
    kind: Kind
    parent: str
    field: str
    value: str
    """JSON."""
    at: str
    """UTC, in ISO 8601."""
    replaces: str = ""
    """Version ids, with spaces between."""
    imported: bool = False


class Clash(NamedTuple):
    """A field that two people changed. `versions` ends with the one in use."""

    item: str
    field: str
    versions: tuple[Version, ...]


def merged(*copies: Iterable[Version]) -> list[Version]:
    versions = {version.id: version for copy in reversed(copies) for version in copy}
    replaced = {(new.item, new.field, old) for new in versions.values() for old in new.replaces.split()}
    return [version for version in versions.values() if (version.item, version.field, version.id) not in replaced]


def validated(kind: Kind, fields: Mapping[str, Any]) -> Any:
    try:
        return MODELS[kind].model_validate(fields)
    except ValidationError as error:
        raise InputError(f"The {kind} is not valid ({first_problem(error)}).") from error


def flattened(item: Item) -> dict[str, Any]:
    """The fields that are versioned one by one. A check or a sounding is never edited, so it is one field."""
    fields = item.model_dump(mode="json", exclude=_DERIVED)
    if isinstance(item, SavedCheck | SavedSounding):
        return {CONTENT: fields}
    for group in _GROUPS:
        fields |= {f"{group}.{key}": value for key, value in fields.pop(group, {}).items()}
    return {name: value for name, value in fields.items() if value not in (None, "", [])}


def _nested(fields: Mapping[str, Version]) -> dict[str, Any]:
    nested: dict[str, Any] = {group: {} for group in _GROUPS if any(name.startswith(f"{group}.") for name in fields)}
    for name, version in fields.items():
        group, dot, key = name.partition(".")
        if name in (DELETED, CREATED) or (value := json.loads(version.value)) is None:
            continue
        if name in _DERIVED or name in _GROUPS:
            raise InputError(f"The {version.kind} is not valid ({name} is not a stored field).")
        if version.kind in ("check", "sounding"):
            if name != CONTENT or not isinstance(value, dict):
                raise InputError(f"The {version.kind} is not valid ({name} is not its content).")
            nested = value | ({"imported": version.imported} if version.kind == "check" else {})
        elif dot and group in _GROUPS:
            nested[group][key] = value
        else:
            nested[name] = value
    return nested


class Tree:
    """One job's versions, arranged by item and field."""

    def __init__(self, job_id: str, versions: Iterable[Version]) -> None:
        self.job_id = job_id
        self.fields: dict[str, dict[str, list[Version]]] = {}
        self.kinds: dict[str, Kind] = {}
        self.parents: dict[str, str] = {}
        self._children: dict[str, list[str]] = defaultdict(list)
        for version in sorted(versions, key=lambda version: (version.at, version.id)):
            if version.item not in self.fields:
                self.kinds[version.item], self.parents[version.item] = version.kind, version.parent
                self._children[version.parent].append(version.item)
            self.fields.setdefault(version.item, {}).setdefault(version.field, []).append(version)

    def children(self, item: str, kind: Kind) -> list[str]:
        """Those that are not deleted, in the order of adding."""
        return [child for child in self._children[item] if self.kinds[child] == kind and not self.is_deleted(child)]

    def work_in(self, item: str) -> Iterator[str]:
        """The id of every version of the item and of what it holds, deletions aside."""
        for name, versions in self.fields[item].items():
            yield from (version.id for version in versions if name != DELETED)
        for child in self._children[item]:
            yield from self.work_in(child)

    def is_deleted(self, item: str) -> bool:
        seen = [json.loads(version.value) for version in self.fields[item].get(DELETED, ())]
        return bool(seen) and all(seen) and {one for ids in seen for one in ids}.issuperset(self.work_in(item))

    def is_shown(self, item: str) -> bool:
        return not item or (not self.is_deleted(item) and self.is_shown(self.parents[item]))

    def value(self, item: str, field: str) -> Any:
        versions = self.fields[item].get(field)
        return json.loads(versions[-1].value) if versions else None

    def own(self, item: str, instead: Version | None = None) -> Any:
        """The item without what it holds, perhaps with another version of one field."""
        fields = {name: versions[-1] for name, versions in self.fields[item].items()}
        return validated(
            self.kinds[item], _nested(fields | ({instead.field: instead} if instead else {})) | {"id": item}
        )

    def job(self) -> Job:
        job: Job = self.own(self.job_id)
        ranks = {point: rank for rank, point in enumerate(job.order)}
        points = sorted(self.children(job.id, "point"), key=lambda point: ranks.get(point, len(ranks)))
        return job.model_copy(update={"points": tuple(map(self._point, points))})

    def clashes(self) -> list[Clash]:
        return [
            Clash(item, name, tuple(versions))
            for item, fields in self.fields.items()
            for name, versions in fields.items()
            if name != DELETED and len({version.value for version in versions}) > 1 and self.is_shown(item)
        ]

    def _point(self, item: str) -> Point:
        point: Point = self.own(item)
        held = {f"{kind}s": tuple(map(self.own, self.children(item, kind))) for kind in ("check", "sounding")}
        return point.model_copy(update=held)


def check_whole(job_id: str, versions: Sequence[Version]) -> None:
    """Raises `InputError` unless the versions make one job, whichever way its clashes are settled."""
    tree = Tree(job_id, versions)
    if [item for item, kind in tree.kinds.items() if kind == "job"] != [job_id] or tree.parents[job_id]:
        raise InputError("It does not hold exactly one job.")
    for version in versions:
        placed = tree.kinds[version.item], tree.parents[version.item], tree.kinds.get(version.parent)
        if placed != (version.kind, version.parent, PARENTS[version.kind]):
            raise InputError(f"A {version.kind} in it is out of place.")
        seen = json.loads(version.value) if version.field == DELETED else None
        if seen is not None and not (isinstance(seen, list) and all(isinstance(one, str) for one in seen)):
            raise InputError("A deletion in it is not valid.")
    if sum(kind == "point" and not tree.is_deleted(item) for item, kind in tree.kinds.items()) > MAX_POINTS:
        raise InputError(f"It has more than the limit of {MAX_POINTS} points.")
    for item, fields in tree.fields.items():
        for other in (None, *(version for rivals in fields.values() for version in rivals[:-1])):
            tree.own(item, other)
