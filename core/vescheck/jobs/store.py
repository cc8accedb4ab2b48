"""All of the user's work. Every change is on the disk when its call returns, and is then announced.

Nothing is ever erased by deleting.
"""

import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from vescheck.errors import DamagedFile, InputError
from vescheck.jobs.checks import SavedCheck
from vescheck.jobs.database import Database, Transaction
from vescheck.jobs.editor import Editor, read_tree
from vescheck.jobs.model import UNFILED, Decision, Job, JobSummary, Point
from vescheck.jobs.moving import move_sounding
from vescheck.jobs.soundings import JobSounding, SavedInterpretation
from vescheck.jobs.typed import parse_name
from vescheck.jobs.versions import (
    DELETED,
    INTERPRETATION,
    Clash,
    InvalidJob,
    Item,
    Tree,
    Version,
    check_whole,
    merged,
    without_damaged_interpretations,
)
from vescheck.wording import folded, listing, ohm_m, quoted

FILE_NAME = "jobs.sqlite"
_POINT_DELETED = "That point has been deleted. Bring it back on the Jobs page, under Job."

SoundingChange = Callable[[JobSounding], JobSounding]


class Deleted(NamedTuple):
    id: str
    what: str
    at: datetime


class JobStore:
    """`before_upgrade` is called before jobs that an earlier version stored are first changed."""

    def __init__(
        self, home: Path, now: Callable[[], datetime], before_upgrade: Callable[[], object] = lambda: None
    ) -> None:
        self.path, self._now = home / FILE_NAME, now
        self._database = Database(self.path, before_upgrade)
        self._observers: list[Callable[[], object]] = []

    def observe(self, changed: Callable[[], object]) -> None:
        """`changed` is called after each change made through this store, on the thread that made it."""
        self._observers.append(changed)

    def needs_upgrading(self) -> bool:
        return self._database.needs_upgrading()

    def jobs(self) -> list[JobSummary]:
        """The one changed last comes first."""
        with self._database.reading() as transaction:
            summaries = [_summary(tree) for tree in _outlines(transaction) if not tree.is_deleted(tree.job_id)]
        return sorted(summaries, key=lambda summary: summary.changed_at, reverse=True)

    def job(self, item_id: str) -> Job:
        """The job with this id, or the one that holds the point, check or sounding with it."""
        with self._database.reading() as transaction:
            return read_tree(transaction, _job_of(transaction, item_id)).job()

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
        with self._database.reading() as transaction:
            job_id = transaction.job_of(item_id)
            return job_id is not None and read_tree(transaction, job_id, outline=True).is_shown(item_id)

    def has_ever_held(self, item_id: str) -> bool:
        with self._database.reading() as transaction:
            return transaction.job_of(item_id) is not None

    def point(self, point_id: str) -> Point:
        if point := self.job(point_id).point(point_id):
            return point
        raise InputError(_POINT_DELETED)

    def deleted(self) -> list[Deleted]:
        """What can be brought back, the last deleted first."""
        with self._database.reading() as transaction:
            found = [
                Deleted(item, _described(transaction, tree, item), datetime.fromisoformat(fields[DELETED][-1].at))
                for tree in _outlines(transaction)
                for item, fields in tree.fields.items()
                if tree.can_be_brought_back(item)
            ]
        return sorted(found, key=lambda deleted: deleted.at, reverse=True)

    def clashes(self, job_id: str) -> list[Clash]:
        with self._database.reading() as transaction:
            return read_tree(transaction, _job_of(transaction, job_id)).clashes()

    def versions(self, job_id: str) -> list[Version]:
        """Everything that is stored of a job. Raises `DamagedFile` rather than hand on a damaged one."""
        with self._database.reading() as transaction:
            return _whole(transaction, job_id)

    def damaged_jobs(self) -> dict[str, str]:
        """The site of each job that cannot be read, by its id. Raises `DamagedFile` if none can be relied on."""
        damaged = {}
        with self._database.reading() as transaction:
            if not transaction.is_sound():
                raise DamagedFile(self.path)
            for job_id in transaction.job_ids():
                try:
                    _whole(transaction, job_id)
                except InvalidJob:
                    damaged[job_id] = _site_if_known(transaction, job_id)
        return damaged

    def add_job(self, site: str, **fields: Any) -> str:
        job = Job.checked("job", {"site": parse_name(site, "site"), **fields})
        with self._writing() as transaction:
            return self._add_job(transaction, job)

    def unfiled_job(self) -> str:
        """The id of the job called `UNFILED`, which is made if there is none."""
        with self._writing() as transaction:
            for tree in _outlines(transaction):
                if _summary(tree).site == UNFILED and not tree.is_deleted(tree.job_id):
                    return tree.job_id
            return self._add_job(transaction, Job(site=UNFILED))

    def add_point(self, job_id: str, name: str, **fields: Any) -> str:
        point = Point.checked("point", {"name": parse_name(name, "point"), **fields})
        return self.add_points(job_id, [point])[0]

    def add_points(self, job_id: str, points: Sequence[Point]) -> list[str]:
        """Add all of these, with their soundings, or none. One whose id is in the job already is not added again."""
        with self.editing(job_id) as editor:
            return [point.id if point.id in editor.tree.kinds else editor.add_point(point) for point in points]

    def add_sounding(self, point_id: str, sounding: JobSounding) -> str:
        with self.editing(point_id) as editor:
            return editor.add("sounding", point_id, sounding)

    def add_check(self, point_id: str, check: SavedCheck) -> str:
        with self.editing(point_id) as editor:
            return editor.add("check", point_id, check)

    def edit(self, item_id: str, changes: Mapping[str, Any], seen: Item | None = None) -> None:
        """Change fields of a job or point. `hazards.dump` and `recommendation.decision` name one part of a field.

        `seen` is the item as the user last saw it. A value that was stored since then is never overwritten unseen:
        it stays beside the new one, as a clash.
        """
        with self.editing(item_id) as editor:
            editor.edit(item_id, changes, seen)

    def change_sounding(self, sounding_id: str, *changes: SoundingChange) -> None:
        """Apply changes to the sounding as it is stored now, so that none undoes one made elsewhere."""
        with self.editing(sounding_id) as editor:
            before = sounding = editor.tree.own(sounding_id)
            for change in changes:
                sounding = change(sounding)
            if sounding != before:
                editor.put_sounding(sounding)

    def keep_interpretations(self, found: Sequence[tuple[JobSounding, SavedInterpretation]]) -> None:
        """For soundings of one job. `Editor.keep_interpretation` has the rule."""
        if found:
            with self.editing(found[0][0].id) as editor:
                for sounding, interpretation in found:
                    editor.keep_interpretation(sounding, interpretation)

    def move_sounding(self, sounding_id: str, point_id: str) -> str:
        """Put a sounding at a point of any job, and return its id there. `moving.move_sounding` has the rules."""
        with self._writing() as transaction:
            source, target = self._editor(transaction, sounding_id), self._editor(transaction, point_id)
            return move_sounding(source, sounding_id, target, point_id)

    def rank(self, job_id: str, point_ids: Sequence[str]) -> None:
        """Put these points first in the order of preference."""
        with self.editing(job_id) as editor:
            editor.rank(point_ids)

    def decide(self, point_ids: Sequence[str], decision: Decision | None) -> None:
        """For points of one job."""
        if point_ids:
            with self.editing(point_ids[0]) as editor:
                editor.decide(dict.fromkeys(point_ids, decision))

    def delete(self, item_id: str) -> None:
        with self.editing(item_id) as editor:
            editor.delete(item_id)

    def undelete(self, item_id: str) -> None:
        with self.editing(item_id) as editor:
            editor.undelete(item_id)

    def settle(self, keep: Version) -> None:
        """End a clash in favour of one of its versions."""
        with self.editing(keep.item) as editor:
            editor.put(keep.item, keep.field, keep.decoded)

    def merge(self, job_id: str, theirs: Sequence[Version]) -> None:
        """Take in another copy of a job, which comes back if it was deleted."""
        with self._writing() as transaction:
            ours = without_damaged_interpretations(transaction.read(job_id))
            known = {version.id for version in ours}
            versions = merged(ours, (version._replace(imported=True) for version in theirs))
            try:
                check_whole(job_id, versions)
            except InvalidJob as error:
                raise InputError(f"The job cannot be merged with the copy on this computer. {error}") from error
            new = [version for version in versions if version.id not in known]
            if any(transaction.job_of(item) not in (None, job_id) for item in {version.item for version in new}):
                raise InputError("Part of this job belongs to another job on this computer.")
            transaction.replace(job_id, known - {version.id for version in versions}, new)
            self._editor(transaction, job_id).undelete(job_id)

    def replace_job(self, job_id: str, versions: Sequence[Version]) -> None:
        """Put a whole copy of a job in the place of a damaged one."""
        with self._writing() as transaction:
            transaction.replace_job(job_id, versions)

    def _add_job(self, transaction: Transaction, job: Job) -> str:
        job_id = str(uuid.uuid4())
        return Editor(transaction, Tree(job_id, ()), self._now()).add("job", "", job, job_id)

    def _editor(self, transaction: Transaction, item_id: str) -> Editor:
        return Editor(transaction, read_tree(transaction, _job_of(transaction, item_id)), self._now())

    @contextmanager
    def editing(self, item_id: str) -> Iterator[Editor]:
        """For several changes to the job that holds this item, of which all are saved or none."""
        with self._writing() as transaction:
            yield self._editor(transaction, item_id)

    @contextmanager
    def _writing(self) -> Iterator[Transaction]:
        with self._database.writing() as transaction:
            yield transaction
        for changed in self._observers:
            changed()


def _job_of(transaction: Transaction, item_id: str) -> str:
    job_id = transaction.job_of(item_id)
    if job_id is None:
        raise InputError("That is not among the jobs on this computer.")
    return job_id


def _whole(transaction: Transaction, job_id: str) -> list[Version]:
    versions = without_damaged_interpretations(transaction.read(job_id))
    check_whole(job_id, versions)
    return versions


def _outlines(transaction: Transaction) -> list[Tree]:
    """Every job, without reading its checks and soundings."""
    return [read_tree(transaction, job_id, outline=True) for job_id in transaction.job_ids()]


def _summary(tree: Tree) -> JobSummary:
    try:
        job: Job = tree.own(tree.job_id)
    except InvalidJob:
        job = Job(id=tree.job_id, site=f"Damaged job {tree.job_id[:8]}")
    return JobSummary(
        id=job.id,
        site=job.site,
        client=job.client,
        points=len(tree.children(job.id, "point")),
        created_at=datetime.fromisoformat(min(versions[0].at for versions in tree.fields[job.id].values())),
        changed_at=datetime.fromisoformat(max(one.at for one in tree.versions() if one.field != INTERPRETATION)),
    )


def _site_if_known(transaction: Transaction, job_id: str) -> str:
    try:
        return _summary(read_tree(transaction, job_id, outline=True)).site
    except InvalidJob:
        return str(job_id)[:8]


def _described(transaction: Transaction, outline: Tree, item: str) -> str:
    site, kind = outline.value(outline.job_id, "site"), outline.kinds[item]
    if kind == "job":
        return f"Job: {site}"
    if kind == "point":
        return f"Point: {outline.value(item, 'name')}, {site}"
    what = "Sounding"
    if kind == "check":
        check: SavedCheck = read_tree(transaction, outline.job_id).own(item)
        what = f"Check of {ohm_m(check.question.resistivity_ohm_m, 4)}"
    return f"{what}: {outline.value(outline.parents[item], 'name')}, {site}"
