"""What a borehole found, and what had been predicted for it."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from vescheck.earth.lithology import Lithology
from vescheck.earth.position import Position
from vescheck.reference.fields import Name, Positive, Stored
from vescheck.wording import number

Water = Literal["passed", "saline", "contaminated"]
"""The result of a borehole's water test."""
Depth = Annotated[float, Field(ge=0, le=100_000)]

USABLE_L_PER_S = 0.1
"""A seep of less than this supplies no hand pump, and may fairly be called dry."""
SALTY_US_PER_CM = 2500
FRESH_US_PER_CM = 1000
"""Water between the two may be called either."""


class LoggedLayer(Stored):
    top_m: Depth
    base_m: Positive
    lithology: Name

    def __str__(self) -> str:
        return f"{number(self.top_m)} to {number(self.base_m)} m {self.lithology}"


class Prediction(Stored):
    """What the point said when its borehole was first recorded, before the log could shape the model."""

    setting: Name | None = None
    verdict: Literal["normal", "typical", "uncertain", "anomalous"] | None = None
    """`typical` is uncertain, but typical of the region."""
    aquifer_top_m: Depth | None = None
    bedrock_m: Depth | None = None
    total_depth_m: Depth | None = None


class Drilling(NamedTuple):
    """What a borehole found. It is shown beside verdicts and never changes one."""

    id: str
    name: str
    outcome: Literal["productive", "dry"]
    drilled_on: date
    position: Position | None = None
    station_id: str | None = None
    area_id: str | None = None
    depth_m: float | None = None
    yield_l_per_s: float | None = None
    water_test: str | None = None
    """In the recorder's own words."""
    water: Water | None = None
    log: Sequence[LoggedLayer] = ()
    strikes_m: Sequence[float] = ()
    static_level_m: float | None = None
    conductivity_us_per_cm: float | None = None
    made_from: str | None = None
    """The id of the job's point where it was drilled."""
    predicted: Prediction | None = None

    @property
    def bedrock_m(self) -> float | None:
        """The top of the rock that goes on to the end of the log. A boulder higher up is not bedrock."""
        top_m = None
        for layer in reversed(self.log):
            if Lithology(layer.lithology).material not in ("fresh rock", "fractured rock"):
                break
            top_m = layer.top_m
        return top_m

    @property
    def has_doubtful_outcome(self) -> bool:
        return any(self._about_its_outcome())

    @property
    def queries(self) -> list[str]:
        """Where the record contradicts itself."""
        return [*self._about_its_outcome(), *self._about_its_water(), *self._about_its_depths()]

    def _about_its_outcome(self) -> Iterator[str]:
        flow = self.yield_l_per_s
        if self.outcome == "dry" and flow and flow >= USABLE_L_PER_S:
            yield f"It is recorded as dry, yet it yields {number(flow)} L/s. Which is right?"
        if self.outcome == "productive" and flow == 0:
            yield "It is recorded as productive, yet it yields nothing. Which is right?"

    def _about_its_water(self) -> Iterator[str]:
        if self.outcome == "dry" and self.water == "passed":
            yield "It is recorded as dry, yet its water passed a test. Was there water?"
        if (conductivity := self.conductivity_us_per_cm) is None:
            return
        if self.water == "passed" and conductivity > SALTY_US_PER_CM:
            yield f"Its water passed, yet {number(conductivity)} µS/cm is brackish. Is the unit right?"
        if self.water == "saline" and conductivity < FRESH_US_PER_CM:
            yield f"Its water is recorded as saline, yet {number(conductivity)} µS/cm is fresh. Is the unit right?"

    def _about_its_depths(self) -> Iterator[str]:
        deepest = {
            "The log ends": max((layer.base_m for layer in self.log), default=0),
            "Water was struck": max(self.strikes_m, default=0),
            "The static level is": self.static_level_m or 0,
        }
        for what, depth_m in deepest.items():
            if self.depth_m and depth_m > self.depth_m:
                yield f"{what} at {number(depth_m)} m, below the {number(self.depth_m)} m that was drilled."
        if self.log and self.log[-1].base_m < (self.depth_m or 0) / 2:
            yield f"The log ends at {number(self.log[-1].base_m)} m, well above the foot of the hole. Is some missing?"
        if self.strikes_m and (self.static_level_m or 0) > max(self.strikes_m):
            yield "The static level is below every water strike. Was it measured while pumping?"
        for upper, lower in pairwise(self.log):
            if upper.base_m != lower.top_m:
                fault = "has a gap" if upper.base_m < lower.top_m else "overlaps"
                yield f"The log {fault} between “{upper}” and “{lower}”."
