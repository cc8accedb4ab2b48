"""A job being changed in memory, step by step, so that each field is then written only once."""

import uuid
from collections.abc import Iterator
from itertools import count

from vescheck.earth.limits import MAX_TYPED
from vescheck.errors import InputError
from vescheck.jobs.editor import Editor
from vescheck.jobs.model import MAX_POINTS, UNFILED, Job, Point
from vescheck.jobs.pairing import clear_pairs, filled, holds
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.unpaired import Unpaired
from vescheck.wording import ordinal

_POINT_FIELDS = ("name", "location", "elevation_m", "accuracy_m")


class JobDraft:
    """Change `points`, `unpaired` and `fields`, and then `write`.

    Of a stored point, only its name, where it is and its soundings are written.
    """

    def __init__(self, editor: Editor) -> None:
        if editor.tree.is_deleted(editor.tree.job_id):
            raise InputError("That job has been deleted.")
        self._editor = editor
        self.before: Job = editor.tree.job()
        self.points: dict[str, Point] = {point.id: point for point in self.before.points}
        self.unpaired: dict[str, Unpaired] = dict(self.before.unpaired)
        self.fields: dict[str, object] = {}
        """Changes to the job's own fields."""

    def add(self, point: Point) -> Point:
        """Returns it with its id, and with a number after its name if that is taken."""
        if len(self.points) >= MAX_POINTS:
            raise InputError(f"A job holds at most {MAX_POINTS} points. Start another job.")
        return self.put(point.model_copy(update={"id": str(uuid.uuid4()), "name": self.free_name(point.name)}))

    def free_name(self, name: str, for_id: str = "") -> str:
        """The name, or `VES 1 (2nd)` if another point has it."""
        taken = {point.name.casefold() for point in self.points.values() if point.id != for_id}
        choices = (name if copy == 1 else f"{name[: MAX_TYPED - 8]} ({ordinal(copy)})" for copy in count(1))
        return next(choice for choice in choices if choice.casefold() not in taken)

    def put(self, point: Point) -> Point:
        self.points[point.id] = point
        return point

    def pair_by_name(self) -> None:
        """Give each waiting position and model to the one point of its name, unless that has another."""
        for item, point_id in clear_pairs(list(self.unpaired.values()), list(self.points.values())):
            if holds(self.put(filled(self.points[point_id], item)), item):
                del self.unpaired[item.key]

    def write(self) -> None:
        stored = {point.id: point for point in self.before.points}
        for point in self.points.values():
            if point.id not in stored:
                self._editor.add_point(point)
            elif point is not stored[point.id]:
                self._write_changes(stored[point.id], point)
        if changes := self.fields | dict(self._job_changes()):
            self._editor.edit(self.before.id, changes)

    def _write_changes(self, stored: Point, point: Point) -> None:
        if changes := {name: getattr(point, name) for name in _POINT_FIELDS if _differs(stored, point, name)}:
            self._editor.edit(point.id, changes)
        for sounding in point.soundings:
            self._write_sounding(stored, sounding)

    def _write_sounding(self, stored: Point, sounding: JobSounding) -> None:
        if not sounding.id:
            self._editor.add("sounding", stored.id, sounding)
        elif sounding not in stored.soundings:
            self._editor.put_sounding(sounding)

    def _job_changes(self) -> Iterator[tuple[str, object]]:
        for key in self.unpaired.keys() ^ self.before.unpaired.keys():
            yield f"unpaired.{key}", self.unpaired.get(key)
        if self.points and not self.before.points and self.before.site != UNFILED:
            yield from {"unranked": True, "order": ()}.items()


def _differs(stored: Point, point: Point, name: str) -> bool:
    return bool(getattr(stored, name) != getattr(point, name))
