"""A job: ordered candidate points, each with its checks, soundings, recommendation and hazard distances."""

from datetime import date, datetime
from itertools import count
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from vescheck.earth.layers import LayerModel
from vescheck.earth.limits import AQUIFER_RESISTIVITY_OHM_M, MAX_DEPTH_M, MAX_READINGS, MAX_TEXT, MAX_TYPED
from vescheck.earth.position import Location, Position
from vescheck.earth.ranges import Range
from vescheck.rules.question import FitQuality, Use
from vescheck.rules.verdict import Verdict
from vescheck.soundings.model import InversionSettings
from vescheck.soundings.sounding import Sounding

if TYPE_CHECKING:
    from vescheck.soundings.interpretation import Interpretation

MAX_POINTS = 500
ACCURACY_M = Range(0.001, 100_000)
DISTANCE_M = Range(0, 1e6)
Name = Annotated[str, Field(max_length=MAX_TYPED)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Depth = Annotated[float, Field(ge=0, le=MAX_DEPTH_M)]
Positive = Annotated[float, Field(ge=1e-12, le=1e12)]
Resistivity = Annotated[float, Field(ge=AQUIFER_RESISTIVITY_OHM_M.low, le=AQUIFER_RESISTIVITY_OHM_M.high)]
Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]


class Saved(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Distance(Saved):
    metres: Annotated[float, Field(ge=0, le=1e6)]
    beyond: bool = False
    """None was found within this distance."""


class Recommendation(Saved):
    """The consultant's own. The product never fills it in."""

    drill: bool | None = None
    target_top_m: Depth | None = None
    target_base_m: Depth | None = None
    total_depth_m: Depth | None = None
    screen_top_m: Depth | None = None
    screen_base_m: Depth | None = None
    seal_base_m: Depth | None = None
    lithology: Text = ""
    remarks: Text = ""


class SavedPlace(Saved):
    kind: Literal["station", "area", "setting", "position"]
    id: Text
    name: Text
    position: tuple[Latitude, Longitude] | None = None

    @model_validator(mode="after")
    def _has_its_position(self) -> Self:
        if (self.kind == "position") != (self.position is not None):
            raise ValueError("a position, and no other place, has coordinates")
        return self


class SavedQuestion(Saved):
    """A `ReadingQuestion` that names its place by id, so that any snapshot can be asked it."""

    resistivity_ohm_m: Resistivity
    place: SavedPlace
    as_of: date
    range_ohm_m: tuple[Positive, Positive] | None = None
    top_m: Annotated[float, Field(ge=0, le=1e7)] | None = None
    base_m: Positive | None = None
    water_level_m: Depth | None = None
    beneath_ohm_m: Positive | None = None
    fit: FitQuality | None = None
    use: Use = "all"
    leave_out: tuple[Text, ...] = ()


class SavedCheck(Saved):
    id: str = ""
    saved_at: AwareDatetime
    question: SavedQuestion
    verdict: Verdict
    headline: Text
    answer: dict[str, Any]
    """The whole answer, as `vescheck check --json` prints it."""
    snapshot_id: Annotated[str, Field(pattern=r"^[0-9a-f]{8,128}$")]
    snapshot_date: date
    rules_version: int
    sounding_id: Name | None = None
    """The saved sounding whose aquifer layer it judges."""
    imported: bool = False


class LayerRanges(Saved):
    resistivity_ohm_m: Range
    thickness_m: Range | None = None
    depth_to_base_m: Range | None = None


class SavedSounding(Saved):
    """`interpret(saved.sounding, saved.settings)` reopens it. The rest is the result as it was saved."""

    id: str = ""
    sounding: Sounding
    settings: InversionSettings
    model: LayerModel
    ranges: tuple[LayerRanges, ...]
    rms_percent: Annotated[float, Field(ge=0)]
    depth_reached_m: Positive
    aquifer_layer: int | None = None
    """Counted from 1."""
    doubts: tuple[Text, ...] = ()
    """What must be read beside a verdict on that layer."""

    @classmethod
    def of(cls, sounding: Sounding, result: "Interpretation", aquifer_layer: int | None) -> Self:
        from vescheck.reports.soundings import layer_doubts

        ranges = []
        for layer in result.layers:
            spans = (layer.resistivity_range_ohm_m, layer.thickness_range_m, layer.depth_to_base_range_m)
            ends = (span and (span.low, span.high) for span in spans)
            ranges.append(LayerRanges.model_validate(dict(zip(LayerRanges.model_fields, ends, strict=True))))
        return cls(
            sounding=sounding,
            settings=result.settings,
            model=result.fit.model,
            ranges=tuple(ranges),
            rms_percent=result.fit.rms_percent,
            depth_reached_m=result.depth_reached_m,
            aquifer_layer=aquifer_layer,
            doubts=tuple(layer_doubts(result, aquifer_layer)) if aquifer_layer else (),
        )

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if len(self.ranges) != self.model.layer_count:
            raise ValueError("every layer needs its ranges")
        if self.aquifer_layer is not None and not 1 <= self.aquifer_layer <= self.model.layer_count:
            raise ValueError(f"there is no layer {self.aquifer_layer} to be the aquifer")
        if len(self.sounding.readings) > MAX_READINGS:
            raise ValueError(f"a sounding has at most {MAX_READINGS} readings")
        return self


class Point(Saved):
    id: str = ""
    name: Annotated[Name, Field(pattern=r"\S")]
    location: Location | None = None
    elevation_m: Annotated[float, Field(ge=-500, le=9000)] | None = None
    accuracy_m: Annotated[float, Field(gt=0, le=100_000)] | None = None
    notes: Text = ""
    recommendation: Recommendation = Recommendation()
    hazards: dict[Name, Distance] = {}
    """By `Hazard.key`. One that is absent has not been checked."""
    checks: tuple[SavedCheck, ...] = ()
    soundings: tuple[SavedSounding, ...] = ()
    """Oldest first. There are several only where two people each saved one."""

    @property
    def position(self) -> Position | None:
        """On WGS 84. Coordinates on another datum are kept, but never mapped or converted."""
        location = self.location
        return Position(location.latitude, location.longitude) if location and location.datum == "WGS 84" else None

    @property
    def sounding(self) -> SavedSounding | None:
        return self.soundings[-1] if self.soundings else None


class Job(Saved):
    id: str = ""
    site: Annotated[Name, Field(pattern=r"\S")]
    client: Name = ""
    reference: Name = ""
    surveyor: Name = ""
    surveyed_on: date | None = None
    notes: Text = ""
    order: tuple[Name, ...] = ()
    """Point ids, most preferred first. `points` is in this order, then in the order of adding."""
    points: tuple[Point, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.site}, for {self.client}" if self.client else self.site

    @property
    def next_point_name(self) -> str:
        taken = {point.name for point in self.points}
        return next(name for place in count(len(taken) + 1) if (name := f"VES {place}") not in taken)

    def point_holding(self, item_id: str) -> Point | None:
        """The point with this id, or with a check or sounding that has it."""
        for point in self.points:
            if item_id in (point.id, *(one.id for one in point.checks), *(one.id for one in point.soundings)):
                return point
        return None

    def point(self, point_id: str) -> Point | None:
        return next((point for point in self.points if point.id == point_id), None)


class JobSummary(Saved):
    id: str
    site: str
    client: str
    points: int
    created_at: datetime
    changed_at: datetime
