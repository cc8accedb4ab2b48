"""What a file holds, in a job's own terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from vescheck.earth.layers import model_of
from vescheck.earth.limits import ELEVATION_M, MAX_READINGS, MAX_TYPED
from vescheck.errors import InputError
from vescheck.files.grid import one_line
from vescheck.files.sheets.contents import Contents, FieldSheet, StationModel, StationPosition
from vescheck.jobs.model import Point, point_for
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.unpaired import MAX_UNPAIRED, Unpaired, UnpairedModel, UnpairedPosition
from vescheck.parsing.station_names import ByName
from vescheck.soundings.model import InversionSettings
from vescheck.wording import number

T = TypeVar("T")


@dataclass
class Arrivals:
    points: list[Point] = field(default_factory=list)
    """One for each sounding, with any model of it that the same file holds."""
    unpaired: list[Unpaired] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    """Why each station that cannot be used cannot."""


def arrivals_in(contents: Contents, stem: str, source: str = "") -> Arrivals:
    """A station without a name is called `stem`. Raises `InputError` if the file holds more than a job can."""
    if (listed := max(len(contents.models), len(contents.positions))) > MAX_UNPAIRED:
        raise InputError(f"It lists {number(listed)} stations, and the limit is {number(MAX_UNPAIRED)}.")
    arrivals, source = Arrivals(), storable(source)
    sheets = list(_named(contents.sheets, [sheet.sounding.name for sheet in contents.sheets], stem))
    models = list(_named(contents.models, [model.name for model in contents.models], stem))
    if len(sheets) == len(models) == 1:
        models = [(sheets[0][0], models[0][1])]
    for name, sheet in sheets:
        try:
            arrivals.points.append(_point(name, sheet, contents.warnings))
        except InputError as error:
            arrivals.refused.append(str(error))
    for name, model in (named for named in models if named[1].layers):
        try:
            arrivals.unpaired.append(UnpairedModel(name=name, source=source, model=model_of(model.layers)))
        except InputError as error:
            arrivals.refused.append(f"The model of {name} cannot be used. {error}")
    positions = _named(contents.positions, [position.name for position in contents.positions], stem)
    stations: list[tuple[str, StationPosition | StationModel]] = [*positions, *models]
    for name, station in stations:
        arrivals.unpaired += _position(name, station, source)
    _lay_over_their_own(arrivals)
    return arrivals


def _named(stations: Sequence[T], names: Sequence[str | None], stem: str) -> Iterator[tuple[str, T]]:
    """Several without names are told apart by a number, after a word that keeps it from being taken for a station's."""
    for place, (name, station) in enumerate(zip(names, stations, strict=True), 1):
        unnamed = stem if len(stations) == 1 else f"{stem} part {place}"
        yield storable(name or unnamed) or "Unnamed", station


def storable(text: str) -> str:
    """As a name in a job. That of a file may be too long, or hold bytes that are no text."""
    return one_line(text.encode(errors="replace").decode())[:MAX_TYPED].strip()


def _point(name: str, sheet: FieldSheet, warnings: tuple[str, ...]) -> Point:
    if (readings := len(sheet.sounding.readings)) > MAX_READINGS:
        raise InputError(
            f"A sounding may have up to {MAX_READINGS} readings, and {name} has {number(readings)}. "
            "Split it into one sounding for each station."
        )
    measured, settings = replace(sheet.sounding, name=name), InversionSettings(left_out=sheet.left_out)
    unchecked = JobSounding(measured=measured, settings=settings, details=sheet.details, warnings=warnings)
    sounding = JobSounding.checked("sounding", unchecked.model_dump())
    return point_for(sounding, name, sheet.location, sheet.elevation_m)


def _position(name: str, station: StationPosition | StationModel, source: str) -> Iterator[UnpairedPosition]:
    elevation_m = station.elevation_m
    if elevation_m is not None and not ELEVATION_M.low <= elevation_m <= ELEVATION_M.high:
        elevation_m = None
    if station.location:
        yield UnpairedPosition(name=name, source=source, location=station.location, elevation_m=elevation_m)


def _lay_over_their_own(arrivals: Arrivals) -> None:
    """A model that shares its file with its sounding stays with it, whatever else in the job has that name."""
    models = ByName((item.name, item) for item in arrivals.unpaired if isinstance(item, UnpairedModel))
    points = ByName((point.name, point) for point in arrivals.points)
    for at, point in enumerate(arrivals.points):
        own = models.matching(point.name)
        if point.sounding and len(own) == 1 and [one is point for one in points.matching(own[0].name)] == [True]:
            arrivals.points[at] = point.model_copy(
                update={"soundings": (point.sounding.changed(overlay=own[0].model),)}
            )
            arrivals.unpaired.remove(own[0])
