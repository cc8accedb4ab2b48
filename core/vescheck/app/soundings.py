"""Soundings on their way into a job, and what is worked out from one that is there."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from vescheck.app.library import Library
from vescheck.app.unsaved import FieldKey, Unsaved
from vescheck.earth.position import Location, Position
from vescheck.errors import InputError, StorageError
from vescheck.files.sheets.read import read_file
from vescheck.jobs.model import UNFILED, Job, Point, point_for
from vescheck.jobs.soundings import JobSounding, SavedInterpretation
from vescheck.jobs.store import JobStore, SoundingChange
from vescheck.parsing.positions import location_in
from vescheck.paths import shipped
from vescheck.progress import Progress
from vescheck.reports.soundings import SoundingPlot, interpreted_plot
from vescheck.rules.locality import Locality
from vescheck.rules.question import FitQuality, ReadingQuestion
from vescheck.soundings.checks import check_sounding
from vescheck.soundings.interpretation import Interpretation, interpret
from vescheck.soundings.sounding import Array, Sounding

EXAMPLE = shipped("resources", "example-sounding.csv")
_EXAMPLE_STATION = "c78nb8ch/production/reading-bori-kenpoly-convocation-arena"
_EXAMPLE_NOTE = (
    "This is an example, not a measurement. Its readings were computed from the model that Menegbo et al. (2024) "
    "publish for Kenpoly Convocation Arena, so that station is left out of its verdict."
)


class WorkedOut(NamedTuple):
    plot: SoundingPlot
    result: Interpretation | None
    why_none: str | None = None


class _Waiting(NamedTuple):
    """A sounding whose changes the disk has refused."""

    shown: JobSounding
    changes: tuple[SoundingChange, ...]


def blank_sounding(array: Array) -> JobSounding:
    return JobSounding(measured=Sounding(None, array, ()))


def blank_point(name: str, array: Array) -> Point:
    """A point whose readings are still to be typed."""
    return point_for(blank_sounding(array), name)


def example_point() -> Point:
    [measured] = read_file(EXAMPLE).soundings
    sounding = JobSounding(
        measured=measured, place="Bori", warnings=(_EXAMPLE_NOTE,), computed=True, leave_out=(_EXAMPLE_STATION,)
    )
    return point_for(sounding, "Example (computed)")


def take_as_position(store: JobStore, point: Point, place: str) -> bool:
    """Make a position that was typed as a sounding's place its point's own, if that has none. True if it was."""
    location = None if point.location else location_in(place)
    if location is None:
        return False
    try:
        store.edit(point.id, {"location": location}, seen=point)
    except StorageError:
        return False  # As the sounding's place, it waits among the unsaved changes.
    return True


def with_unsaved(unsaved: Unsaved, stored: JobSounding) -> JobSounding:
    """A sounding as the user has left it, whether or not every change could be saved."""
    return _waiting(unsaved, stored).shown


def change_sounding(unsaved: Unsaved, store: JobStore, stored: JobSounding, name: str, change: SoundingChange) -> None:
    """Save a change, with any earlier ones that are waiting. Raises `InputError` if it cannot be made at all."""
    before = _waiting(unsaved, stored)
    after = _Waiting(change(before.shown), (*before.changes, change))
    if after.shown != before.shown:
        save = partial(store.change_sounding, stored.id, *after.changes)
        unsaved.save(FieldKey(stored.id, "sounding"), f"The sounding {name}", after, save)


def _waiting(unsaved: Unsaved, stored: JobSounding) -> _Waiting:
    waiting = unsaved.get(FieldKey(stored.id, "sounding"))
    return waiting.typed if waiting and isinstance(waiting.typed, _Waiting) else _Waiting(stored, ())


def work_out(sounding: JobSounding, progress: Progress) -> WorkedOut:
    """The interpretation or, with too few readings so far or impossible locks, the readings alone."""
    measured, settings = sounding.measured, sounding.settings
    try:
        result = interpret(measured, settings, progress)
    except InputError as error:
        check = check_sounding(measured, settings.left_out, settings.keeps)
        return WorkedOut(SoundingPlot(measured, check, settings.joined), None, str(error))
    return WorkedOut(
        interpreted_plot(measured, result, sounding.aquifer_in(result.fit.model), sounding.overlay), result
    )


def place_of(point: Point, sounding: JobSounding | None = None) -> tuple[Location | str, str, str]:
    """The place, the setting and the LGA of a point or its sounding, as they were given. Each may be blank."""
    job = point.job_place
    setting = (sounding.setting if sounding else "") or job.setting
    if sounding and sounding.place.strip():
        return sounding.place, setting, ""
    return point.location if point.location and point.position else job.place, setting, job.lga


def locality_of(library: Library, point: Point, sounding: JobSounding | None = None) -> Locality:
    return _locality(library, *place_of(point, sounding))


def _locality(library: Library, place: Location | str, setting: str, lga: str) -> Locality:
    """Nothing is known of a place that is missing or cannot be found."""
    try:
        return library.locality(library.where(place, setting, lga))
    except InputError:
        return Locality()


def locality_of_job(library: Library, job: Job) -> Locality:
    """That of its place or, with none, of its first point that has a position."""
    place = job.place or next((point.location for point in job.points if point.location and point.position), "")
    return _locality(library, place, job.setting, job.lga)


def position_of_job(library: Library, job: Job) -> Position | None:
    """Roughly where a job is: at its place, or else at one of its points. Unfiled soundings may be from anywhere."""
    return None if job.site == UNFILED else locality_of_job(library, job).position


def aquifer_question(
    library: Library, point: Point, sounding: JobSounding, found: SavedInterpretation, layer: int | None = None
) -> ReadingQuestion:
    """The question about a layer, or else the aquifer. Raises `InputError` until that and the place are known."""
    model, (place, setting, lga) = found.model, place_of(point, sounding)
    layer = layer or sounding.aquifer_in(model)
    if layer is None:
        raise InputError("Choose the layer that is the aquifer.")
    if not (place or setting):
        raise InputError("Say where the sounding was made.")
    resistivity, top_m = model.resistivities_ohm_m[layer - 1], model.depths_to_top_m[layer - 1]
    base_m = model.depths_to_base_m[layer - 1] if layer < model.layer_count else None
    return replace(
        library.question(resistivity, place, setting=setting, lga=lga, water_level=sounding.water_level),
        range_ohm_m=found.ranges[layer - 1].resistivity_ohm_m,
        top_m=top_m,
        base_m=base_m,
        beneath_ohm_m=model.resistivities_ohm_m[layer] if base_m and base_m <= found.depth_reached_m else None,
        fit=FitQuality(found.rms_percent, found.unresolved_offset, top_m > found.depth_reached_m),
        leave_out=frozenset([point.id, *sounding.leave_out]),
    )
