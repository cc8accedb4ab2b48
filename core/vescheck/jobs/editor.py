"""Changes to one job, as new versions inside one transaction."""

import secrets
import uuid
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from vescheck.errors import InputError
from vescheck.jobs.database import Transaction
from vescheck.jobs.model import MAX_POINTS, Decision, Point
from vescheck.jobs.soundings import FITTED_FROM, JobSounding, SavedInterpretation
from vescheck.jobs.typed import parse_name
from vescheck.jobs.versions import (
    CONTENT,
    CREATED,
    DELETED,
    INTERPRETATION,
    MODELS,
    MOVED,
    OF_THE_LAYERS,
    PARENTS,
    Item,
    Kind,
    Tree,
    Version,
    encoded,
    flattened,
)


def read_tree(transaction: Transaction, job_id: str, *, outline: bool = False) -> Tree:
    tree = Tree(job_id, transaction.read(job_id, outline=outline))
    tree.check_outline()
    return tree


class Editor:
    """`tree` is the job as it was when the transaction began, so change each field once, and no item just added."""

    def __init__(self, transaction: Transaction, tree: Tree, now: datetime) -> None:
        self._transaction, self.tree = transaction, tree
        self._kinds = dict(tree.kinds)
        self._points = len(tree.children(tree.job_id, "point"))
        # Things stay in the order of adding even if the clock stands still or is put back.
        self._at = max([now.astimezone(UTC), *(datetime.fromisoformat(version.at) for version in tree.versions())])

    def add(self, kind: Kind, parent: str, item: Item, item_id: str | None = None) -> str:
        """Add an item, without what it holds. Raises `InputError` if it could not be read back."""
        if self._kinds.get(parent) != PARENTS[kind]:
            raise InputError(f"A {kind} can only be added to a {PARENTS[kind]}.")
        item_id = item_id or str(uuid.uuid4())
        self._kinds[item_id] = kind
        for name, value in {CREATED: None, **flattened(_checked(kind, item))}.items():
            self._write(item_id, kind, parent, name, value, ())
        return item_id

    def add_point(self, point: Point) -> str:
        """Add a point with its soundings. Any id that they have is kept."""
        if self._points >= MAX_POINTS:
            raise InputError(f"A job holds at most {MAX_POINTS} points. Start another job.")
        self._points += 1
        point_id = self.add("point", self.tree.job_id, point, point.id)
        for sounding in point.soundings:
            self.add("sounding", point_id, sounding, sounding.id)
        return point_id

    def edit(self, item_id: str, changes: Mapping[str, Any], seen: Item | None = None) -> None:
        """Change fields of a job or a point. A field that is no longer as in `seen` keeps both values, as a clash."""
        kind, before = self._kinds[item_id], self.tree.own(item_id)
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
        old, new = flattened(before), flattened(MODELS[kind].checked(kind, fields))
        expected = flattened(seen or before)
        for name in old | new:
            if old.get(name) != new.get(name):
                unchanged = old.get(name) == expected.get(name)
                shown = self.tree.value(item_id, name) if unchanged else expected.get(name)
                self._put_over(item_id, name, new.get(name), shown)

    def put_sounding(self, sounding: JobSounding) -> None:
        """Only what differs is written, so naming the aquifer here never clashes with a correction made elsewhere."""
        stored = flattened(self.tree.own(sounding.id))[CONTENT]
        content = flattened(_checked("sounding", sounding))[CONTENT]
        changed = {name for name in content if content[name] != stored[name]}
        if changed.difference(OF_THE_LAYERS):
            self._put_over(sounding.id, CONTENT, content, self.tree.value(sounding.id, CONTENT))
        for name in sorted(changed.intersection(OF_THE_LAYERS)):
            self._put_over(sounding.id, name, content[name], self.tree.value(sounding.id, name))

    def keep_interpretation(self, sounding: JobSounding, interpretation: SavedInterpretation) -> None:
        """Store what was worked out from a sounding, or as much as still follows if that has been changed since."""
        stored: JobSounding = self.tree.own(sounding.id)
        if any(getattr(stored, name) != getattr(sounding, name) for name in FITTED_FROM):
            return
        basis = self.tree.basis(sounding.id)
        if sounding.basis != basis:
            if self.tree.sounding(sounding.id).interpretation:
                return
            interpretation = interpretation.with_check(None)
        value = interpretation.model_dump(mode="json", exclude={"check": {"id", "imported"}})
        self.put(sounding.id, INTERPRETATION, value | {"basis": basis, "fit_basis": self.tree.fit_basis(sounding.id)})

    def decide(self, decisions: Mapping[str, Decision | None]) -> None:
        """By the id of each point. In a ranked job, those to drill and then those in reserve go to the top."""
        for point_id, decision in decisions.items():
            self.edit(point_id, {"recommendation.decision": decision})
        job = self.tree.job()
        decided = {point.id: decisions.get(point.id, point.recommendation.decision) for point in job.points}
        chosen = [point_id for kind in ("drill", "reserve") for point_id in decided if decided[point_id] == kind]
        if not job.unranked and chosen != list(decided)[: len(chosen)]:
            self.rank(chosen)

    def rank(self, point_ids: Sequence[str]) -> None:
        """Put these points first, in this order."""
        others = [point.id for point in self.tree.job().points if point.id not in point_ids]
        self.edit(self.tree.job_id, {"order": [*point_ids, *others], "unranked": False})

    def put(self, item: str, field: str, value: object) -> str:
        """Write a field's next version in place of all its others, and return its id."""
        old = self.tree.fields[item].get(field, ())
        return self._write(item, self._kinds[item], self.tree.parents[item], field, value, old)

    def delete(self, item: str, *, moved: bool = False) -> None:
        deletion = self.put(item, DELETED, sorted(self.tree.work_in(item)))
        if moved:
            self.put(item, MOVED, deletion)

    def undelete(self, item: str) -> None:
        if self.tree.is_deleted(item):
            self.put(item, DELETED, None)

    def _put_over(self, item: str, field: str, value: object, seen: object) -> None:
        """Replace only the value that the user saw. Any rival stays until the clash is settled."""
        old = [version for version in self.tree.fields[item].get(field, ()) if version.decoded == seen]
        self._write(item, self._kinds[item], self.tree.parents[item], field, value, old)

    def _write(self, item: str, kind: Kind, parent: str, field: str, value: object, old: Sequence[Version]) -> str:
        self._at += timedelta(microseconds=1)
        replaces = " ".join(sorted({one for version in old for one in (version.id, *version.replaces.split())}))
        at = self._at.isoformat(timespec="microseconds")
        new = Version(secrets.token_hex(8), item, kind, parent, field, encoded(value), at, replaces)
        self._transaction.replace(self.tree.job_id, [version.id for version in old], [new])
        return new.id


def _checked(kind: Kind, item: Item) -> Item:
    """A copy of a model is not validated, so anything is validated again on its way to the disk."""
    return MODELS[kind].checked(kind, item.model_dump())
