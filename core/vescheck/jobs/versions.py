"""How a job is kept so that two copies of it always merge: as versions of single fields.

Each version names every earlier one that it replaces. Merging is a union from which replaced versions drop out, so
it gives the same result in any order and however often. Where two people changed one field, both versions stay: the
later is used, and the other is a clash for a person to settle. A deletion lists the versions that it saw, and lapses
if work that it did not see turns up.

A sounding's interpretation is stored with two hashes: of what its fit was worked out from, and of what its verdict was.
Each part is ignored once its hash no longer matches. So no edit and no merge can leave an old model beside new
readings, and naming the aquifer or the place inverts nothing.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from vescheck.errors import InputError
from vescheck.jobs.checks import SavedCheck
from vescheck.jobs.model import MAX_POINTS, Job, JobPlace, Point
from vescheck.jobs.soundings import FITTED_FROM, JobSounding, SavedInterpretation
from vescheck.wording import natural_key

Kind = Literal["job", "point", "check", "sounding"]
Item = Job | Point | SavedCheck | JobSounding
MODELS: Mapping[Kind, type[Item]] = {"job": Job, "point": Point, "check": SavedCheck, "sounding": JobSounding}
PARENTS: Mapping[Kind, Kind | None] = {"job": None, "point": "job", "check": "point", "sounding": "point"}

CREATED, CONTENT, DELETED, INTERPRETATION = "created", "content", "deleted", "interpretation"
MOVED = "moved"
"""Names the deletion that only took an item to another job, and so is not offered for bringing back."""
_NOT_WORK = (DELETED, MOVED, INTERPRETATION)
_NEVER_CLASH = (*_NOT_WORK, "unranked")
_DERIVED = {"id", "points", "saved_checks", "soundings", "imported", "basis", "job_place", INTERPRETATION}
OF_THE_LAYERS = ("aquifer", "lithologies")
"""What is said of a sounding's layers. Changes to these are versioned apart, and overrule its content."""
_GROUPS = ("recommendation", "hazards", "own_hazards", "traverses", "unpaired", "chapters", "prose", "photographs")
_MOST_KEPT = 3 * MAX_POINTS
"""How many decoded versions are remembered, so that reading a job again costs little."""


class InvalidJob(InputError):
    """Stored or imported versions do not make a job."""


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

    @property
    def decoded(self) -> Any:
        try:
            return json.loads(self.value)
        except (ValueError, TypeError, RecursionError) as error:
            raise InvalidJob(f"A {self.kind} in it cannot be read.") from error


class Clash(NamedTuple):
    """A field that two people changed. `versions` ends with the one in use."""

    item: str
    field: str
    versions: tuple[Version, ...]


def encoded(value: object) -> str:
    return json.dumps(value, sort_keys=True)


def merged(*copies: Iterable[Version]) -> list[Version]:
    versions = {version.id: version for copy in reversed(copies) for version in copy}
    replaced = {(new.item, new.field, old) for new in versions.values() for old in new.replaces.split()}
    return [version for version in versions.values() if (version.item, version.field, version.id) not in replaced]


def flattened(item: Item) -> dict[str, Any]:
    """The fields that are versioned one by one. The parts of a check or a sounding depend on each other, so are one."""
    fields = item.model_dump(mode="json", exclude=_DERIVED)
    if isinstance(item, SavedCheck | JobSounding):
        return {CONTENT: fields}
    for group in _GROUPS:
        fields |= {f"{group}.{key}": value for key, value in fields.pop(group, {}).items()}
    return {name: value for name, value in fields.items() if value is not False and value not in (None, "", [])}


class _StoredInterpretation(NamedTuple):
    basis: object
    fit_basis: object
    interpretation: SavedInterpretation


class Tree:
    """One job's versions, arranged by item and field. Reading from it raises `InvalidJob` where they are not valid."""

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

    def versions(self) -> Iterator[Version]:
        return (version for fields in self.fields.values() for rivals in fields.values() for version in rivals)

    def children(self, item: str, kind: Kind) -> list[str]:
        """Those that are not deleted, in the order of adding."""
        return [child for child in self._children[item] if self.kinds[child] == kind and not self.is_deleted(child)]

    def all_children(self, item: str) -> list[str]:
        """Those that are not deleted, and those that can be brought back."""
        return [child for child in self._children[item] if self.is_shown(child) or self.can_be_brought_back(child)]

    def work_in(self, item: str) -> Iterator[str]:
        """The id of every version that a person made of the item and of what it holds, deletions aside."""
        for name, versions in self.fields[item].items():
            if name not in _NOT_WORK:
                yield from (version.id for version in versions)
        for child in self._children[item]:
            yield from self.work_in(child)

    def is_deleted(self, item: str) -> bool:
        seen = [version.decoded for version in self.fields[item].get(DELETED, ())]
        return bool(seen) and all(seen) and {one for ids in seen for one in ids}.issuperset(self.work_in(item))

    def is_shown(self, item: str) -> bool:
        """Whether neither it nor what holds it is deleted."""
        return not item or (not self.is_deleted(item) and self.is_shown(self.parents[item]))

    def can_be_brought_back(self, item: str) -> bool:
        if not self.is_deleted(item) or not self.is_shown(self.parents[item]):
            return False
        return bool(self.value(item, MOVED) != self.fields[item][DELETED][-1].id)

    def value(self, item: str, field: str) -> Any:
        versions = self.fields[item].get(field)
        return versions[-1].decoded if versions else None

    def own(self, item: str, instead: Version | None = None) -> Any:
        """The item without what it holds, perhaps with another version of one field."""
        fields = {name: versions[-1] for name, versions in self.fields[item].items()}
        if instead:
            fields[instead.field] = instead
        return _item(item, self.kinds[item], tuple(fields.values()))

    def basis(self, sounding_id: str) -> str:
        """A hash of what a sounding's verdict depends on: itself, its job's place, and its position if used."""
        content = _hashed_content(self.fields[sounding_id][CONTENT][-1])
        said = [self.value(sounding_id, name) for name in OF_THE_LAYERS if name in self.fields[sounding_id]]
        location = None if content.names_a_place else self.value(self.parents[sounding_id], "location")
        return _hash([content.whole, location, self._job_place, *said])

    def fit_basis(self, sounding_id: str) -> str:
        """A hash of what its fit alone depends on."""
        return _hashed_content(self.fields[sounding_id][CONTENT][-1]).fitted

    @cached_property
    def _job_place(self) -> dict[str, Any]:
        """Only the fields that are given."""
        return {name: value for name in JobPlace.model_fields if (value := self.value(self.job_id, name))}

    def sounding(self, item: str) -> JobSounding:
        """With its interpretation, if one is stored for it as it now is."""
        sounding: JobSounding = self.own(item)
        basis, current = self.basis(item), None
        for version in self.fields[item].get(INTERPRETATION, ()):
            with suppress(InvalidJob):  # A damaged one is worked out again.
                stored = _interpretation(version)
                if stored.basis == basis:
                    current = stored.interpretation
                elif current is None and stored.fit_basis == self.fit_basis(item):
                    current = stored.interpretation.with_check(None)
        return sounding.model_copy(update={"basis": basis, "interpretation": current})

    def point(self, item: str) -> Point:
        point: Point = self.own(item)
        checks = tuple(map(self.own, self.children(item, "check")))
        soundings = tuple(map(self.sounding, self.children(item, "sounding")))
        job_place = JobPlace.model_construct(**self._job_place)
        return point.model_copy(update={"saved_checks": checks, "soundings": soundings, "job_place": job_place})

    def job(self) -> Job:
        job: Job = self.own(self.job_id)
        ranks = {point: rank for rank, point in enumerate(job.order)}
        points = sorted(map(self.point, self.children(job.id, "point")), key=lambda one: ranks.get(one.id, len(ranks)))
        unranked = job.unranked and not job.order  # An order made on one computer is not undone by another's copy.
        if unranked:
            points.sort(key=lambda point: natural_key(point.name))
        return job.model_copy(update={"points": tuple(points), "unranked": unranked})

    def clashes(self) -> list[Clash]:
        return [
            Clash(item, name, tuple(versions))
            for item, fields in self.fields.items()
            for name, versions in fields.items()
            if name not in _NEVER_CLASH and len({version.value for version in versions}) > 1 and self.is_shown(item)
        ]

    def check_outline(self) -> None:
        """Raises `InvalidJob` unless there is one job, with everything in its place. Contents are not looked at."""
        jobs = [item for item, kind in self.kinds.items() if kind == "job"]
        if jobs != [self.job_id] or self.parents[self.job_id]:
            raise InvalidJob("It does not hold exactly one job.")
        for version in self.versions():
            placed = self.kinds[version.item], self.parents[version.item], self.kinds.get(version.parent)
            if version.kind not in PARENTS or placed != (version.kind, version.parent, PARENTS[version.kind]):
                raise InvalidJob(f"A {version.kind} in it is out of place.")
            if not _is_a_time(version.at):
                raise InvalidJob("A time in it is not valid.")
            seen = version.decoded if version.field == DELETED else None
            if seen is not None and not (isinstance(seen, list) and all(isinstance(one, str) for one in seen)):
                raise InvalidJob("A deletion in it is not valid.")


def check_whole(job_id: str, versions: Sequence[Version]) -> None:
    """Raises `InvalidJob` unless the versions make one job, whichever way its clashes are settled."""
    tree = Tree(job_id, versions)
    tree.check_outline()
    if len(tree.children(job_id, "point")) > MAX_POINTS:
        raise InvalidJob(f"It has more than the limit of {MAX_POINTS} points.")
    for item, fields in tree.fields.items():
        for other in (None, *(version for rivals in fields.values() for version in rivals[:-1])):
            tree.own(item, other)
        for version in fields.get(INTERPRETATION, ()):
            _interpretation(version)


def without_damaged_interpretations(versions: Iterable[Version]) -> list[Version]:
    """They can be worked out again, so they never count against a stored job."""

    def is_damaged(version: Version) -> bool:
        try:
            _interpretation(version)
        except InvalidJob:
            return True
        return False

    return [version for version in versions if version.field != INTERPRETATION or not is_damaged(version)]


def _is_a_time(text: str) -> bool:
    try:
        return datetime.fromisoformat(text).tzinfo is not None
    except (ValueError, TypeError):
        return False


class _HashedContent(NamedTuple):
    whole: str
    fitted: str
    names_a_place: bool


def _hash(value: object) -> str:
    return hashlib.sha256(encoded(value).encode()).hexdigest()[:16]


def _canonical(field: object) -> object:
    """Settings that mean the same must hash the same.

    Sets of readings are not always written in the same order, and format 1 said nothing of spikes.
    """
    if not isinstance(field, dict):
        return field
    said = {name: value for name, value in field.items() if value or name not in ("kept", "keep_spikes")}
    sets = [name for name in ("left_out", "kept") if isinstance(said.get(name), list)]
    return said | {name: sorted(said[name], key=encoded) for name in sets}


@lru_cache(_MOST_KEPT)
def _hashed_content(version: Version) -> _HashedContent:
    content = _content(version, version.decoded)
    fitted = _hash([_canonical(content.get(name)) for name in FITTED_FROM])
    return _HashedContent(_hash(content), fitted, bool(str(content.get("place", "")).strip()))


@lru_cache(_MOST_KEPT)
def _item(item: str, kind: Kind, versions: tuple[Version, ...]) -> Item:
    try:
        return MODELS[kind].checked(kind, _nested({version.field: version for version in versions}) | {"id": item})
    except InputError as error:
        raise InvalidJob(str(error)) from error


@lru_cache(_MOST_KEPT)
def _interpretation(version: Version) -> _StoredInterpretation:
    fields = version.decoded
    if not isinstance(fields, dict):
        raise InvalidJob("An interpretation in it cannot be read.")
    bases = fields.pop("basis", None), fields.pop("fit_basis", None)
    if isinstance(fields.get("check"), dict):
        fields["check"] |= {"id": version.item, "imported": version.imported}
    try:
        return _StoredInterpretation(*bases, SavedInterpretation.checked("interpretation", fields))
    except InputError as error:
        raise InvalidJob(str(error)) from error


def _nested(fields: Mapping[str, Version]) -> dict[str, Any]:
    """An item's fields, put back together as its model takes them."""
    nested: dict[str, Any] = {}
    said = {name: one.decoded for name, one in fields.items() if name in OF_THE_LAYERS and one.kind == "sounding"}
    for name, version in fields.items():
        if name in (CREATED, *_NOT_WORK, *said) or (value := version.decoded) is None:
            continue
        group, dot, key = name.partition(".")
        if version.kind in ("check", "sounding"):
            nested = _content(version, value)
        elif name in _DERIVED or name in _GROUPS:
            raise InvalidJob(f"The {version.kind} is not valid ({name} is not a stored field).")
        elif dot and group in _GROUPS:
            nested.setdefault(group, {})[key] = value
        else:
            nested[name] = value
    return nested | said


def _content(version: Version, value: object) -> dict[str, Any]:
    if version.field != CONTENT or not isinstance(value, dict):
        raise InvalidJob(f"The {version.kind} is not valid ({version.field} is not its content).")
    return value | {"imported": version.imported} if version.kind == "check" else value
