"""The user's jobs. Every change is on the disk when its call returns, and nothing is ever erased by deleting."""

import json
import secrets
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from vescheck.errors import InputError
from vescheck.jobs.database import transaction
from vescheck.jobs.model import MAX_POINTS, Job, JobSummary, Point, SavedCheck, SavedSounding
from vescheck.jobs.typed import parse_name
from vescheck.jobs.versions import (
    CONTENT,
    CREATED,
    DELETED,
    PARENTS,
    Clash,
    Item,
    Kind,
    Tree,
    Version,
    check_whole,
    flattened,
    merged,
    validated,
)
from vescheck.wording import folded, listing, ohm_m, quoted

FILE_NAME = "jobs.sqlite"
_COLUMNS = ", ".join(Version._fields)
_GONE = "That is not among the jobs on this computer."


class Deleted(NamedTuple):
    id: str
    what: str
    at: datetime


class JobStore:
    def __init__(self, home: Path, now: Callable[[], datetime]) -> None:
        self.path, self._now = home / FILE_NAME, now

    def jobs(self) -> list[JobSummary]:
        """The one changed last comes first."""
        summaries = [
            JobSummary(
                id=tree.job_id,
                site=tree.value(tree.job_id, "site"),
                client=tree.value(tree.job_id, "client") or "",
                points=len(tree.children(tree.job_id, "point")),
                created_at=datetime.fromisoformat(min(one[0].at for one in tree.fields[tree.job_id].values())),
                changed_at=_last_change(tree),
            )
            for tree in self._outlines()
            if not tree.is_deleted(tree.job_id)
        ]
        return sorted(summaries, key=lambda summary: summary.changed_at, reverse=True)

    def job(self, item_id: str) -> Job:
        """The job with this id, or the one that holds the point, check or sounding with it."""
        return self._tree(item_id).job()

    def find(self, typed: str) -> str:
        """The id of the one job that has this site, or this start to its id, or else these words in its site."""
        jobs, name = self.jobs(), folded(typed)
        exact = [job for job in jobs if folded(job.site) == name or (len(typed) >= 4 and job.id.startswith(typed))]
        found = exact or [job for job in jobs if name and name in folded(job.site)]
        if len(found) != 1:
            choices = listing((f"{job.id[:8]} ({quoted(job.site)})" for job in found or jobs), "or")
            opening = f"{'Several jobs match' if found else 'No job matches'} {quoted(typed)}."
            raise InputError(f"{opening} Give one of {choices}." if choices else f"{opening} There are no jobs yet.")
        return found[0].id

    def holds(self, item_id: str) -> bool:
        """Whether it is on this computer, and neither it nor what holds it is deleted."""
        try:
            return self._tree(item_id).is_shown(item_id)
        except InputError:
            return False

    def point(self, point_id: str) -> Point:
        if point := self.job(point_id).point(point_id):
            return point
        raise InputError("That point has been deleted. Bring it back on the Reports page.")

    def add_job(self, site: str, **fields: Any) -> str:
        job, job_id = validated("job", {"site": parse_name(site, "site"), **fields}), str(uuid.uuid4())
        with transaction(self.path, write=True) as database:
            return _Editor(database, job_id, self._now()).add("job", "", job, job_id)

    def add_point(self, job_id: str, name: str, **fields: Any) -> str:
        point = validated("point", {"name": parse_name(name, "point"), **fields})
        with self._editing(job_id) as editor:
            if len(editor.tree.children(job_id, "point")) >= MAX_POINTS:
                raise InputError(f"A job holds at most {MAX_POINTS} points. Start another job.")
            return editor.add("point", job_id, point)

    def add_check(self, point_id: str, check: SavedCheck) -> str:
        with self._editing(point_id) as editor:
            return editor.add("check", point_id, check)

    def put_sounding(self, point_id: str, sounding: SavedSounding, check: SavedCheck | None = None) -> str:
        """The point's earlier sounding and that sounding's check are deleted, and so can be brought back."""
        with self._editing(point_id) as editor:
            tree = editor.tree
            old = tree.children(point_id, "sounding")[-1:]
            for item in old + [one for one in tree.children(point_id, "check") if tree.own(one).sounding_id in old]:
                editor.delete(item)
            sounding_id = editor.add("sounding", point_id, sounding)
            if check:
                editor.add("check", point_id, check.model_copy(update={"sounding_id": sounding_id}))
            return sounding_id

    def edit(self, item_id: str, changes: Mapping[str, Any]) -> None:
        """Change fields of a job or point. `hazards.dump` and `recommendation.drill` name one part of a field."""
        with self._editing(item_id) as editor:
            before = editor.tree.own(item_id)
            fields = before.model_dump()
            for name, value in changes.items():
                group, dot, key = name.partition(".")
                if name in ("site", "name"):
                    fields[name] = parse_name(value, "site" if name == "site" else "point")
                elif not dot:
                    fields[name] = value
                elif value is None:
                    fields[group].pop(key, None)
                else:
                    fields[group][key] = value
            old, new = flattened(before), flattened(validated(editor.tree.kinds[item_id], fields))
            for name in old | new:
                if old.get(name) != new.get(name):
                    editor.put(item_id, name, new.get(name))

    def move(self, point_id: str, places: int) -> None:
        """Later in the order of preference, or earlier if `places` is negative."""
        job = self.job(point_id)
        order = [point.id for point in job.points]
        order.insert(max(0, order.index(point_id) + places), order.pop(order.index(point_id)))
        self.edit(job.id, {"order": order})

    def delete(self, item_id: str) -> None:
        with self._editing(item_id) as editor:
            editor.delete(item_id)

    def undelete(self, item_id: str) -> None:
        with self._editing(item_id) as editor:
            editor.undelete(item_id)

    def deleted(self) -> list[Deleted]:
        """What can be brought back, the last deleted first."""
        found = [
            Deleted(item, self._described(tree, item), datetime.fromisoformat(fields[DELETED][-1].at))
            for tree in self._outlines()
            for item, fields in tree.fields.items()
            if tree.is_deleted(item) and tree.is_shown(tree.parents[item])
        ]
        return sorted(found, key=lambda deleted: deleted.at, reverse=True)

    def clashes(self, job_id: str) -> list[Clash]:
        return self._tree(job_id).clashes()

    def settle(self, keep: Version) -> None:
        """End a clash in favour of one of its versions."""
        with self._editing(keep.item) as editor:
            editor.put(keep.item, keep.field, json.loads(keep.value))

    def versions(self, job_id: str) -> list[Version]:
        with transaction(self.path) as database:
            return _read(database, job_id)

    def merge(self, job_id: str, theirs: Sequence[Version]) -> None:
        """Take in another copy of a job, which comes back if it was deleted."""
        with transaction(self.path, write=True) as database:
            ours = _read(database, job_id)
            known = {version.id for version in ours}
            versions = merged(ours, (version._replace(imported=True) for version in theirs))
            check_whole(job_id, versions)
            new = [version for version in versions if version.id not in known]
            for item in {version.item for version in new}:
                if database.execute("SELECT 1 FROM versions WHERE item = ? AND job != ?", (item, job_id)).fetchone():
                    raise InputError("Part of this job belongs to another job on this computer.")
            _replace(database, job_id, known - {version.id for version in versions}, new)
            _Editor(database, job_id, self._now()).undelete(job_id)

    def _tree(self, item_id: str) -> Tree:
        with transaction(self.path) as database:
            job_id = _job_of(database, item_id)
            return Tree(job_id, _read(database, job_id))

    def _outlines(self) -> list[Tree]:
        """Every job, without reading its checks and soundings."""
        columns = _COLUMNS.replace("value", f"CASE field WHEN '{CONTENT}' THEN 'null' ELSE value END")
        by_job = defaultdict(list)
        with transaction(self.path) as database:
            for job_id, *row in database.execute(f"SELECT job, {columns} FROM versions"):
                by_job[job_id].append(Version(*row))
        return [Tree(job_id, versions) for job_id, versions in by_job.items()]

    def _described(self, outline: Tree, item: str) -> str:
        site, kind = outline.value(outline.job_id, "site"), outline.kinds[item]
        if kind in ("job", "point"):
            return f"Job: {site}" if kind == "job" else f"Point: {outline.value(item, 'name')}, {site}"
        what = "Sounding"
        if kind == "check":
            what = f"Check of {ohm_m(self._tree(item).own(item).question.resistivity_ohm_m, 4)}"
        return f"{what}: {outline.value(outline.parents[item], 'name')}, {site}"

    @contextmanager
    def _editing(self, item_id: str) -> Iterator["_Editor"]:
        with transaction(self.path, write=True) as database:
            yield _Editor(database, _job_of(database, item_id), self._now())


class _Editor:
    """Changes to one job, inside one transaction."""

    def __init__(self, database: Connection, job_id: str, now: datetime) -> None:
        self._database, self.tree = database, Tree(job_id, _read(database, job_id))
        # Things stay in the order of adding even if the clock stands still or is put back.
        self._at = max(now.astimezone(UTC), _last_change(self.tree)) if self.tree.fields else now.astimezone(UTC)

    def add(self, kind: Kind, parent: str, item: Item, item_id: str | None = None) -> str:
        if self.tree.kinds.get(parent) != PARENTS[kind]:
            raise InputError(f"A {kind} can only be added to a {PARENTS[kind]}.")
        item_id = item_id or str(uuid.uuid4())
        for name, value in {CREATED: None, **flattened(item)}.items():
            self._write(item_id, kind, parent, name, value, ())
        return item_id

    def put(self, item: str, field: str, value: object) -> None:
        tree = self.tree
        self._write(item, tree.kinds[item], tree.parents[item], field, value, tree.fields[item].get(field, ()))

    def delete(self, item: str) -> None:
        self.put(item, DELETED, sorted(self.tree.work_in(item)))

    def undelete(self, item: str) -> None:
        if self.tree.is_deleted(item):
            self.put(item, DELETED, None)

    def _write(self, item: str, kind: Kind, parent: str, field: str, value: object, old: Sequence[Version]) -> None:
        self._at += timedelta(microseconds=1)
        replaces = " ".join(sorted({one for version in old for one in (version.id, *version.replaces.split())}))
        at, text = self._at.isoformat(timespec="microseconds"), json.dumps(value, sort_keys=True)
        new = Version(secrets.token_hex(8), item, kind, parent, field, text, at, replaces)
        _replace(self._database, self.tree.job_id, {version.id for version in old}, [new])


def _last_change(tree: Tree) -> datetime:
    times = (versions[-1].at for fields in tree.fields.values() for versions in fields.values())
    return datetime.fromisoformat(max(times))


def _job_of(database: Connection, item_id: str) -> str:
    row = database.execute("SELECT job FROM versions WHERE item = ? LIMIT 1", (item_id,)).fetchone()
    if row is None:
        raise InputError(_GONE)
    return str(row[0])


def _read(database: Connection, job_id: str) -> list[Version]:
    return [Version(*row) for row in database.execute(f"SELECT {_COLUMNS} FROM versions WHERE job = ?", (job_id,))]


def _replace(database: Connection, job_id: str, old: set[str], new: Sequence[Version]) -> None:
    database.executemany("DELETE FROM versions WHERE job = ? AND id = ?", [(job_id, one) for one in old])
    marks = ", ?" * len(Version._fields)
    database.executemany(f"INSERT INTO versions (job, {_COLUMNS}) VALUES (?{marks})", [(job_id, *one) for one in new])
