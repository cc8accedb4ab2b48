"""A sounding on the desk: its readings, the user's choices about them, and the question that they lead to."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import TypeAdapter, ValidationError

from vescheck.app.library import Library
from vescheck.app.stored import StoredJson
from vescheck.earth.layers import LayerModel, Quantity, model_of
from vescheck.earth.limits import MAX_READINGS
from vescheck.earth.position import Position
from vescheck.earth.ranges import Range
from vescheck.errors import DamagedFile, InputError
from vescheck.files.sheets.contents import Contents, StationModel
from vescheck.files.sheets.geometry import geometric_factor
from vescheck.files.sheets.read import read_file
from vescheck.jobs.model import Point
from vescheck.jobs.typed import parse_name
from vescheck.parsing.typed import parse_number
from vescheck.paths import shipped
from vescheck.progress import Progress
from vescheck.reports.soundings import SectionColumn, SoundingPlot, interpreted_plot
from vescheck.rules.question import FitQuality, ReadingQuestion
from vescheck.soundings.checks import check_sounding
from vescheck.soundings.interpretation import Interpretation, interpret
from vescheck.soundings.model import InversionSettings, Lock
from vescheck.soundings.sounding import Array, Reading, Sounding
from vescheck.wording import count

FORMAT = 1
MOST_OPEN = 200
EXAMPLE = shipped("resources", "example-sounding.csv")
_EXAMPLE_STATION = "c78nb8ch/production/reading-bori-kenpoly-convocation-arena"


@dataclass(frozen=True)
class Study:
    name: str
    sounding: Sounding
    settings: InversionSettings = field(default_factory=InversionSettings)
    typed: int = 0
    """How many of the last readings were typed here. Only those can be taken back."""
    aquifer: tuple[int, int] | None = None
    """The layer that the user named, and how many layers the model had then."""
    place: str = ""
    water_level: str = ""
    position: Position | None = None
    elevation_m: float | None = None
    overlay: LayerModel | None = None
    """Another program's model, for comparison."""
    warnings: tuple[str, ...] = ()
    point_id: str | None = None
    """The job's point that it is saved to."""
    computed_from: str | None = None
    """The station whose model gave these readings, if they were not measured."""

    def with_reading(self, spacing: str, mn2: str, resistance: str, apparent: str) -> Self:
        """Add a typed row. `spacing` is AB/2, or a for Wenner. Without a resistivity, it is K·R."""
        readings = self.sounding.readings
        if len(readings) >= MAX_READINGS:
            raise InputError(f"A sounding may have up to {MAX_READINGS} readings.")
        wenner = self.sounding.array == "wenner"
        length = parse_number(spacing, "spacing a" if wenner else "AB/2")
        ab2_m = 1.5 * length if wenner else length
        mn2_m = 0.5 * length if wenner else parse_number(mn2, "MN/2") if mn2.strip() else None
        if ab2_m <= 0 or (mn2_m is not None and not 0 < mn2_m < ab2_m):
            raise InputError("Spacings must be above zero, and MN/2 must be shorter than AB/2.")
        if bool(apparent.strip()) == bool(resistance.strip()):
            raise InputError("Type either the resistance R or the apparent resistivity.")
        if apparent.strip():
            value = parse_number(apparent, "apparent resistivity")
        elif mn2_m is None:
            raise InputError("A resistance needs its MN/2 to give an apparent resistivity.")
        else:
            value = geometric_factor(ab2_m, mn2_m) * parse_number(resistance, "resistance")
        return self._with_readings((*readings, Reading(ab2_m, mn2_m, value)), self.typed + 1)

    def named(self, typed: str) -> Self:
        name = parse_name(typed, "sounding")
        return replace(self, name=name, sounding=replace(self.sounding, name=name))

    def saved_to(self, point: Point) -> Self:
        """It takes the point's position and elevation, which place it in a section."""
        elevation_m = self.elevation_m if point.elevation_m is None else point.elevation_m
        return replace(self, point_id=point.id, position=point.position or self.position, elevation_m=elevation_m)

    def without_last_typed(self) -> Self:
        return self._with_readings(self.sounding.readings[:-1], self.typed - 1) if self.typed else self

    def using(self, position: int, used: bool) -> Self:
        left_out = self.settings.left_out - {position} if used else self.settings.left_out | {position}
        return replace(self, settings=replace(self.settings, left_out=left_out))

    def joining(self, joined: bool) -> Self:
        return replace(self, settings=replace(self.settings, joined=joined))

    def with_layers(self, layer_count: int | None) -> Self:
        return replace(self, settings=replace(self.settings, layer_count=layer_count, model=None))

    def with_model(self, model: LayerModel) -> Self:
        """A model to judge as it stands. Locks that it does not keep are dropped."""
        locks = tuple(lock for lock in self.settings.locks if lock.kept_by(model))
        return replace(self, settings=replace(self.settings, model=model, locks=locks))

    def freed(self) -> Self:
        """Back to the best fit or, if it is there already, without its locks."""
        settings = self.settings
        return replace(self, settings=replace(settings, model=None, locks=settings.locks if settings.model else ()))

    def same_work_as(self, other: "Study") -> bool:
        return (self.point_id, self.sounding, self.settings) == (other.point_id, other.sounding, other.settings)

    def locking(self, quantity: Quantity, layer: int, typed: str, layer_count: int) -> Self:
        """Lock a value, or free it with empty text. The count is fixed too, so that the layer stays that layer."""
        locks = [lock for lock in self.settings.locks if (lock.quantity, lock.layer) != (quantity, layer)]
        locks += [Lock(quantity, layer, parse_number(typed, quantity))] if typed.strip() else []
        return replace(self, settings=replace(self.settings, locks=tuple(locks), layer_count=layer_count, model=None))

    def aquifer_layer(self, result: Interpretation) -> int | None:
        """The choice lapses when the number of layers changes, since the number then means another layer."""
        return self.aquifer[0] if self.aquifer and self.aquifer[1] == len(result.layers) else None

    def question(self, library: Library, result: Interpretation) -> ReadingQuestion:
        number = self.aquifer_layer(result)
        if number is None:
            raise InputError("Choose the layer that is the aquifer.")
        layer, beneath = result.layers[number - 1], result.layers[number : number + 1]
        return replace(
            library.question(layer.resistivity_ohm_m, self.place, water_level=self.water_level),
            range_ohm_m=Range(layer.resistivity_range_ohm_m.low, layer.resistivity_range_ohm_m.high),
            top_m=layer.depth_to_top_m,
            base_m=layer.depth_to_base_m,
            beneath_ohm_m=beneath[0].resistivity_ohm_m if beneath and not beneath[0].below_reach else None,
            fit=FitQuality(result.fit.rms_percent, result.unresolved_offset, layer.below_reach),
            leave_out=frozenset(filter(None, [self.point_id, self.computed_from])),
        )

    def _with_readings(self, readings: tuple[Reading, ...], typed: int) -> Self:
        settings = replace(self.settings, left_out=frozenset(p for p in self.settings.left_out if p < len(readings)))
        return replace(self, sounding=replace(self.sounding, readings=readings), settings=settings, typed=typed)


def blank_study(name: str, array: Array) -> Study:
    return Study(name, Sounding(name, array, ()))


def studies_of(contents: Contents, fallback_name: str) -> list[Study]:
    """One for each sounding. A model in the same file, as in a WinResist result, is laid over its sounding."""
    studies = []
    for number, sheet in enumerate(contents.sheets, 1):
        alone = len(contents.sheets) == 1
        position = sheet.location.position if sheet.location else None
        study = Study(
            sheet.sounding.name or (fallback_name if alone else f"{fallback_name} {number}"),
            sheet.sounding,
            place=f"{position.latitude:.6f}, {position.longitude:.6f}" if position else "",
            position=position,
            elevation_m=sheet.elevation_m,
            warnings=contents.warnings,
        )
        studies.append(replace(study, overlay=model_for(study, contents.models, alone=alone)))
    return studies


def model_for(study: Study, models: Sequence[StationModel], *, alone: bool) -> LayerModel | None:
    """The model of the same name or, for a study that is `alone` in wanting one, the only model."""
    named = [model for model in models if model.name and model.name.casefold() == study.name.casefold()]
    chosen = named or (models if alone and len(models) == 1 else ())
    if not chosen:
        return None
    return model_of(chosen[0].layers)


def example_study() -> Study:
    [study] = studies_of(read_file(EXAMPLE), "")
    note = (
        "This is an example, not a measurement. Its readings were computed from the model that Menegbo et al. (2024) "
        "publish for Kenpoly Convocation Arena, so that station is left out of its verdict."
    )
    return replace(study, name="Example (computed)", place="Bori", warnings=(note,), computed_from=_EXAMPLE_STATION)


def saved_study(point: Point) -> Study:
    saved = point.sounding
    if saved is None:
        raise InputError(f"{point.name} has no sounding.")
    asked = next((check.question for check in reversed(point.checks) if check.sounding_id == saved.id), None)
    return Study(
        point.name,
        saved.sounding,
        saved.settings,
        aquifer=(saved.aquifer_layer, saved.model.layer_count) if saved.aquifer_layer else None,
        place=asked.place.name if asked else str(point.position or ""),
        water_level="" if asked is None or asked.water_level_m is None else f"{asked.water_level_m:g}",
        position=point.position,
        elevation_m=point.elevation_m,
        point_id=point.id,
    )


class Outcome(NamedTuple):
    plot: SoundingPlot
    result: Interpretation | None
    why_none: str | None = None


def work_out(study: Study, progress: Progress) -> Outcome:
    """The interpretation or, with too few readings so far or impossible locks, the readings alone."""
    try:
        result = interpret(study.sounding, study.settings, progress)
    except InputError as error:
        check = check_sounding(study.sounding, study.settings.left_out)
        return Outcome(SoundingPlot(study.sounding, check, study.settings.joined), None, str(error))
    return Outcome(interpreted_plot(study.sounding, result, study.aquifer_layer(result), study.overlay), result)


def section_columns(studies: Sequence[Study], progress: Progress) -> tuple[list[SectionColumn], list[str]]:
    """A column for each study that has a model, and why each of the others has none."""
    columns, refused = [], []
    for study in studies:
        try:
            result = interpret(study.sounding, study.settings, progress)
        except InputError as error:
            refused.append(f"{study.name}: {error}")
            continue
        where = study.aquifer_layer(result), study.position, study.elevation_m
        columns.append(SectionColumn(study.name, result.fit.model, result.depth_reached_m, *where))
    return columns, refused


def require_room(studies: Sequence[Study]) -> None:
    if len(studies) > MOST_OPEN:
        raise InputError(f"At most {count(MOST_OPEN, 'sounding')} can be open. Close some first.")


class Desk:
    """The soundings that are open, kept as they change so that a flat battery loses no typed reading."""

    def __init__(self, home: Path) -> None:
        self._file = StoredJson(home / "open-soundings.json", FORMAT)

    def read(self) -> list[Study]:
        try:
            return _adapter().validate_python(self._file.read().get("soundings", []))
        except (ValidationError, InputError) as error:
            raise DamagedFile(self._file.path) from error

    def write(self, studies: Sequence[Study]) -> None:
        with self._file.editing() as fields:
            fields["soundings"] = _adapter().dump_python(list(studies), mode="json")


@cache
def _adapter() -> TypeAdapter[list[Study]]:
    return TypeAdapter(list[Study])
