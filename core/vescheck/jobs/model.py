"""A job: ordered candidate points, each with its checks, soundings, recommendation and hazard distances."""

from datetime import date, datetime
from heapq import merge
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from vescheck.earth.limits import ELEVATION_M, MAX_TYPED
from vescheck.earth.position import Location, Position
from vescheck.earth.ranges import Range
from vescheck.jobs.checks import SavedCheck
from vescheck.jobs.fields import Depth, Name, Saved, Text
from vescheck.jobs.report_choices import Inclusion, Photograph, PhotographId, Prose
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.unpaired import Unpaired
from vescheck.wording import number

MAX_POINTS = 500
UNFILED = "Unfiled soundings"
"""The site of the job that takes soundings for which none has been chosen."""
ACCURACY_M = Range(0.001, 100_000)
DISTANCE_M = Range(0, 1e6)

Decision = Literal["drill", "reserve", "reject"]


class Distance(Saved):
    metres: Annotated[float, Field(ge=DISTANCE_M.low, le=DISTANCE_M.high)]
    beyond: bool = False
    """None was found within this distance."""


class OwnHazard(Saved):
    """A kind of hazard that the user has added to a job."""

    name: Annotated[Name, Field(pattern=r"\S")]
    least_m: Annotated[float, Field(gt=0, le=DISTANCE_M.high)] | None = None


class Traverse(Saved):
    """A line of points along which a section is drawn."""

    name: Annotated[Name, Field(pattern=r"\S")]
    point_ids: Annotated[tuple[Name, ...], Field(max_length=MAX_POINTS)]
    """As they were picked. A deleted point stays here, so that bringing it back restores the traverse."""


class Recommendation(Saved):
    """The consultant's own. Suggested depths are stored only once they are accepted."""

    decision: Decision | None = None
    target_top_m: Depth | None = None
    target_base_m: Depth | None = None
    total_depth_m: Depth | None = None
    screen_top_m: Depth | None = None
    screen_base_m: Depth | None = None
    casing_base_m: Depth | None = None
    """Left blank, the casing goes to the total depth. Below it the hole is open."""
    seal_base_m: Depth | None = None
    lithology: Text = ""
    remarks: Text = ""

    @property
    def depths(self) -> dict[str, float]:
        """Those that are given, by the name of their field."""
        return {name: value for name, value in self if name.endswith("_m") and value is not None}


class JobPlace(Saved):
    """Where a job is, as it was typed. The LGA and the setting overrule the map's for all of its points."""

    place: Name = ""
    """A town, an LGA or an area. It stands in for the position of a point that has none."""
    lga: Name = ""
    setting: Name = ""


class Point(Saved):
    id: str = ""
    name: Annotated[Name, Field(pattern=r"\S")]
    location: Location | None = None
    elevation_m: Annotated[float, Field(ge=ELEVATION_M.low, le=ELEVATION_M.high)] | None = None
    accuracy_m: Annotated[float, Field(gt=0, le=ACCURACY_M.high)] | None = None
    notes: Text = ""
    recommendation: Recommendation = Recommendation()
    hazards: dict[Name, Distance] = Field(default={})
    """By `Hazard.key`. One that is absent has not been checked."""
    saved_checks: tuple[SavedCheck, ...] = ()
    """Checks of values that were typed in."""
    soundings: tuple[JobSounding, ...] = ()
    """Oldest first. There are several only where two people each added one."""
    job_place: JobPlace = JobPlace()
    """Its job's. It is not stored with the point."""

    @property
    def position(self) -> Position | None:
        return self.location.position if self.location else None

    @property
    def sounding(self) -> JobSounding | None:
        return self.soundings[-1] if self.soundings else None

    @property
    def checks(self) -> tuple[SavedCheck, ...]:
        """The saved checks and the verdicts on its soundings, oldest first."""
        of_soundings = [sounding.check for sounding in self.soundings if sounding.check]
        return tuple(merge(of_soundings, self.saved_checks, key=lambda check: check.saved_at))

    @property
    def holds_only_a_sounding(self) -> bool:
        """Whether nothing has been recorded here but one sounding and where it was made."""
        decided = self.recommendation != Recommendation()
        return len(self.soundings) == 1 and not (self.notes or self.hazards or self.saved_checks or decided)


def point_for(
    sounding: JobSounding, name: str, location: Location | None = None, elevation_m: float | None = None
) -> Point:
    """A new point for a sounding from a file. An elevation that no ground has is kept only in the notes."""
    notes = ""
    if elevation_m is not None and not ELEVATION_M.low <= elevation_m <= ELEVATION_M.high:
        notes, elevation_m = f"The sheet gives an elevation of {number(elevation_m)} m.", None
    name = " ".join(name.split())[:MAX_TYPED] or "Sounding"
    return Point(name=name, location=location, elevation_m=elevation_m, notes=notes, soundings=(sounding,))


class Job(JobPlace):
    id: str = ""
    site: Annotated[Name, Field(pattern=r"\S")]
    client: Name = ""
    reference: Name = ""
    surveyor: Name = ""
    surveyed_on: date | None = None
    notes: Text = ""
    order: tuple[Name, ...] = ()
    """Point ids, most preferred first. `points` is in this order, then in the order of adding."""
    unranked: bool = False
    """Nobody has put the points in order yet, so `points` is in the natural order of their names."""
    hazards: dict[Name, Distance] = Field(default={})
    """The distances of every point that has none of its own."""
    own_hazards: dict[Name, OwnHazard] = Field(default={})
    """By a key that is unlike any built-in hazard's."""
    unpaired: dict[Name, Unpaired] = Field(default={})
    """Positions and models that wait for a point, each by its `key`."""
    from_sheets: tuple[Literal["surveyed_on", "surveyor"], ...] = ()
    """The fields that were filled in because the sheets agreed, and not typed."""
    traverses: dict[Name, Traverse] = Field(default={})
    """By a key of no meaning, so that one can be renamed."""
    short_report: bool = False
    chapters: dict[Name, Inclusion] = Field(default={})
    """By each chapter's key. One that is absent is in or out as the report's form has it."""
    prose: dict[Name, Prose] = Field(default={})
    """By each chapter's key. One that is absent has the firm's text, or the default."""
    photographs: dict[PhotographId, Photograph] = Field(default={})
    points: tuple[Point, ...] = ()

    @property
    def title(self) -> str:
        return _title(self.site, self.client)

    @property
    def next_point_name(self) -> str:
        taken = {point.name for point in self.points}
        return next(name for place in count(len(taken) + 1) if (name := f"VES {place}") not in taken)

    @property
    def shown_photographs(self) -> dict[str, Photograph]:
        """In their order. Those of a deleted point come back with it."""
        shown = {"", *(point.id for point in self.points)}
        in_order = sorted(self.photographs.items(), key=lambda pair: (pair[1].place, pair[0]))
        return {photograph_id: photograph for photograph_id, photograph in in_order if photograph.point in shown}

    def shows(self, point_id: str) -> bool:
        """Whether a point is in one of its photographs or traverses."""
        photographed = any(photograph.point == point_id for photograph in self.photographs.values())
        return photographed or any(point_id in traverse.point_ids for traverse in self.traverses.values())

    def goes_with(self, sounding_id: str) -> str:
        """The id of what to delete with a sounding: its point, if that stands for nothing else, or only itself."""
        point = self.point_holding(sounding_id)
        return point.id if point and point.holds_only_a_sounding and not self.shows(point.id) else sounding_id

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

    @property
    def title(self) -> str:
        return _title(self.site, self.client)


def _title(site: str, client: str) -> str:
    return f"{site}, for {client}" if client else site
