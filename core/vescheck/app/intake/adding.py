"""Adding a batch to a job in one transaction. Nothing that the job holds is replaced by something different."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from vescheck.app.intake.arrivals import arrivals_in, storable
from vescheck.app.intake.batch import Batch, Source, read_paths
from vescheck.app.intake.job_details import take_details_from_sheets
from vescheck.app.intake.outcome import Outcome
from vescheck.errors import InputError
from vescheck.files.sheets.contents import Contents
from vescheck.files.sheets.options import ReadOptions
from vescheck.jobs.draft import JobDraft
from vescheck.jobs.model import UNFILED, Point
from vescheck.jobs.oddities import far_points
from vescheck.jobs.pairing import filled, holds, why_waiting, with_sounding
from vescheck.jobs.repeats import fullness, is_part_of
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.store import JobStore
from vescheck.jobs.unpaired import MAX_UNPAIRED, Unpaired, UnpairedModel, UnpairedPosition
from vescheck.parsing.station_names import ByName, station_key
from vescheck.progress import Progress
from vescheck.wording import count, natural_key, number


def add_paths(store: JobStore, job_id: str, paths: Sequence[Path]) -> Outcome:
    """Read files and folders and add them, where there is nobody to answer the reader's questions."""
    return add_batch(store, job_id, read_paths(paths, ReadOptions(), Progress()))


def add_batch(store: JobStore, job_id: str, batch: Batch, progress: Progress | None = None) -> Outcome:
    """A file whose question is still open is refused. If it is cancelled, nothing is changed."""
    progress = progress or Progress()
    unanswered = [f"{question.source.name}: {question.asked}" for question in batch.questions]
    outcome = Outcome(job_id, refused=[*batch.refused, *unanswered], passed_over=list(batch.passed_over))
    with store.editing(job_id) as editor:
        adding = _Adding(JobDraft(editor), outcome)
        for done, (source, contents) in enumerate(batch.read):
            progress.step("Adding to the job", done / len(batch.read))
            adding.take(source, contents)
        progress.check()
        adding.finish()
    return outcome


class _Adding:
    def __init__(self, draft: JobDraft, outcome: Outcome) -> None:
        self._draft, self._outcome = draft, outcome
        self._sounded: set[str] = set()
        """The ids of the points that have got a sounding."""
        self._repeated: set[str] = set()

    def take(self, source: Source, contents: Contents) -> None:
        try:
            arrivals = arrivals_in(contents, source.stem, source.name)
        except InputError as error:
            self._outcome.refused.append(f"{source.name}: {error}")
            return
        sounded = len(self._sounded)
        for point in arrivals.points:
            try:
                self._take_sounding(point, source.name)
            except InputError as error:
                arrivals.refused.append(f"{point.name} was not added. {error}")
        for item in arrivals.unpaired:
            self._draft.unpaired.setdefault(item.key, item)
        self._outcome.refused += [f"{source.name}: {refusal}" for refusal in arrivals.refused]
        warnings = [f"{source.name}: {warning}" for warning in contents.warnings]
        if len(self._sounded) > sounded:
            self._outcome.warnings += warnings
        elif not arrivals.points:  # No sounding keeps them, so they must be shown now.
            self._outcome.notes += warnings

    def finish(self) -> None:
        draft = self._draft
        draft.pair_by_name()
        self._drop_what_was_paired_before()
        self._drop_what_has_no_room()
        if self._sounded or self._repeated:
            self._outcome.notes += take_details_from_sheets(draft)
        draft.write()
        self._describe()

    def _take_sounding(self, arrived: Point, source: str) -> None:
        [sounding] = arrived.soundings
        points, key = list(self._draft.points.values()), station_key(arrived.name)
        namesakes = [point for point in points if key in map(station_key, _names_of(point))]
        for point in namesakes:
            for stored in point.soundings:
                if merged := _as_one(stored, sounding):
                    self._take_repeat(point, stored, merged, arrived, source)
                    return
        named = ByName((point.name, point) for point in namesakes).matching(arrived.name)
        if len(named) == 1 and not any(one.measured.readings for one in named[0].soundings):
            point = self._draft.put(with_sounding(named[0], _in_place_of(named[0].sounding, sounding)))
            self._take_the_rest(point, arrived, source)
        else:
            point = self._draft.add(arrived)
            if named:
                self._outcome.queries.append(
                    f"{source}: Its readings are not those of {named[0].name}, so it was added as {point.name}."
                )
        self._sounded.add(point.id)
        if twin := next((one for one in points if one.sounding and _are_twins(one.sounding, sounding)), None):
            self._outcome.queries.append(f"{point.name}: It has the same readings as {twin.name}.")

    def _take_repeat(self, point: Point, stored: JobSounding, merged: JobSounding, arrived: Point, source: str) -> None:
        update: dict[str, object] = {"soundings": tuple(merged if one is stored else one for one in point.soundings)}
        if merged.measured == stored.measured:
            self._repeated.add(point.id)
        else:
            if point.name == stored.measured.name:
                update["name"] = self._draft.free_name(arrived.name, point.id)
            if point.id not in self._sounded:
                readings = count(len(merged.measured.readings), "reading")
                self._outcome.notes.append(
                    f"{point.name} now has the fuller copy of its sounding in {source}: {readings}."
                )
        self._take_the_rest(self._draft.put(point.model_copy(update=update)), arrived, source)

    def _take_the_rest(self, point: Point, arrived: Point, source: str) -> None:
        """The position and the model that came with a sounding. Each waits if the point has another."""
        items: list[Unpaired] = []
        about = {"name": arrived.name, "source": storable(source)}
        if arrived.location:
            items.append(UnpairedPosition(**about, location=arrived.location, elevation_m=arrived.elevation_m))
        elif point.elevation_m is None:
            point = point.model_copy(update={"elevation_m": arrived.elevation_m})
        if arrived.sounding and arrived.sounding.overlay:
            items.append(UnpairedModel(**about, model=arrived.sounding.overlay))
        for item in items:
            point = filled(point, item)
            if not holds(point, item):
                self._draft.unpaired.setdefault(item.key, item)
        self._draft.put(point)

    def _drop_what_was_paired_before(self) -> None:
        """What was paired by hand, or with a point since renamed, does not come back to wait when it is added again."""
        draft = self._draft
        by_name = ByName((point.name, point) for point in draft.points.values())
        for key in draft.unpaired.keys() - draft.before.unpaired.keys():
            item = draft.unpaired[key]
            holders = by_name.matching(item.name) or draft.before.points
            if any(_is_copied_at(point, item) and holds(point, item) for point in holders):
                del draft.unpaired[key]

    def _drop_what_has_no_room(self) -> None:
        """The newest are left out."""
        unpaired = self._draft.unpaired
        extra = [key for key in list(unpaired)[MAX_UNPAIRED:] if key not in self._draft.before.unpaired]
        for source in dict.fromkeys(unpaired.pop(key).source for key in extra):
            self._outcome.refused.append(
                f"{source}: Part of it was left out, since at most {number(MAX_UNPAIRED)} positions and models can "
                "wait in a job. Pair or discard some, and add it again."
            )

    def _describe(self) -> None:
        draft, outcome = self._draft, self._outcome
        before = {point.id: point for point in draft.before.points}
        points = sorted(draft.points.values(), key=lambda point: natural_key(point.name))
        far = {} if draft.before.site == UNFILED else far_points(points)
        was_far = far_points(draft.before.points)
        for point in points:
            old = before.get(point.id)
            if old is None:
                outcome.point_ids.append(point.id)
            if point.id in self._sounded:
                outcome.added.append(point.name)
            elif point.id in self._repeated:
                outcome.repeated.append(point.name)
            if point.location and not (old and (old.location, old.elevation_m) == (point.location, point.elevation_m)):
                outcome.positioned.append(point.name)
            if _has_overlay(point) and not (old and _has_overlay(old)):
                outcome.overlaid.append(point.name)
            if point.id in far and point.id not in was_far:
                outcome.queries.append(f"{point.name}: {far[point.id]}")
        outcome.waiting = why_waiting(draft.unpaired.values(), points)
        outcome.changed = draft.points != before or draft.unpaired != draft.before.unpaired


def _names_of(point: Point) -> list[str]:
    """Its own, and those that its soundings came in under."""
    return [point.name, *(name for sounding in point.soundings if (name := sounding.measured.name))]


def _as_one(stored: JobSounding, arrived: JobSounding) -> JobSounding | None:
    """What to keep if they are copies of one sounding, or else None. Readings that were worked on always stay."""
    if stored.measured.array != arrived.measured.array or not stored.measured.readings:
        return None
    ours, theirs = stored.measured.readings, arrived.measured.readings
    worked_on = stored.typed or stored.corrections or stored.settings.left_out or stored.settings.kept
    if not worked_on and fullness(theirs) > fullness(ours) and is_part_of(ours, theirs):
        return _with_readings_of(stored, arrived).changed(details=arrived.details.filled_from(stored.details))
    if is_part_of(theirs, stored.as_read) or is_part_of(theirs, ours):
        return stored.changed(details=stored.details.filled_from(arrived.details))
    return None


def _in_place_of(blank: JobSounding | None, arrived: JobSounding) -> JobSounding:
    """A sounding that has no readings yet keeps whatever else was typed for it."""
    if blank is None:
        return arrived
    return _with_readings_of(blank, arrived).changed(details=arrived.details)


def _with_readings_of(stored: JobSounding, arrived: JobSounding) -> JobSounding:
    settings = replace(stored.settings, left_out=arrived.settings.left_out)
    return stored.changed(measured=arrived.measured, settings=settings, warnings=arrived.warnings)


def _are_twins(first: JobSounding, second: JobSounding) -> bool:
    ours, theirs = first.measured.readings, second.measured.readings
    return len(ours) == len(theirs) and is_part_of(ours[:1], theirs[:1]) and is_part_of(ours, theirs)


def _is_copied_at(point: Point, item: Unpaired) -> bool:
    if isinstance(item, UnpairedPosition):
        return point.location == item.location
    return point.sounding is not None and point.sounding.overlay == item.model


def _has_overlay(point: Point) -> bool:
    return bool(point.sounding and point.sounding.overlay)
