"""The office's records: an envelope, and a body for each kind.

Records are only ever added. An edit is a record with the same kind and subject and a higher revision,
and a removal is one with no body. An amendment is never edited or removed, only withdrawn.
"""

import re
from collections.abc import Iterable
from datetime import date, datetime
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from vescheck.errors import InputError
from vescheck.reference.figures import Quantity
from vescheck.reference.limits import LARGEST_FIGURE, MAX_LAYERS, SMALLEST_FIGURE
from vescheck.reference.parts import Json
from vescheck.reference.stations import Mark
from vescheck.snapshot.documents import Name, Positive, Text, Year, first_problem
from vescheck.wording import quoted


def _in_range(text: str) -> str:
    if not SMALLEST_FIGURE <= float(text) <= LARGEST_FIGURE:
        raise ValueError(f"{text} is not a usable positive number")
    return text


def _a_day(text: str) -> str:
    date.fromisoformat(text)
    return text


def _a_moment(text: str) -> str:
    if datetime.fromisoformat(text).tzinfo is None:
        raise ValueError("the time has no UTC offset")
    return text


_DECIMAL = r"^[0-9]{1,12}(\.[0-9]{1,20})?$"
NumberText = Annotated[str, Field(pattern=_DECIMAL), AfterValidator(_in_range)]
Cell = NumberText | Positive
Day = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$"), AfterValidator(_a_day)]
Id = Annotated[str, Field(min_length=1, max_length=1000)]
Page = Annotated[int, Field(ge=1, le=100_000, strict=True)]
Reason = Annotated[Text, Field(pattern=r"\S")]
_Degrees = Annotated[str, Field(pattern=r"^-?[0-9]{1,3}(\.[0-9]{1,20})?$")]


class Stored(BaseModel):
    """Stored values are used as they stand, so none may need converting."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False)


class Coordinates(Stored):
    latitude: _Degrees
    longitude: _Degrees

    @model_validator(mode="after")
    def _on_earth(self) -> Self:
        if abs(float(self.latitude)) > 90 or abs(float(self.longitude)) > 180:
            raise ValueError("the latitude must be within ±90° and the longitude within ±180°")
        return self


class SourceFields(Stored):
    title: Reason
    authors: list[Name] = Field([], max_length=200)
    year: Year | None = None
    published: Day | None = None
    journal: Text | None = None
    volume: Name | None = None
    issue: Name | None = None
    pages: Name | None = None
    doi: Name | None = None
    licence: Name | None = None
    transcriber: Name | None = None


class Body(Stored):
    KIND: ClassVar[str]


class SourceBody(Body, SourceFields):
    KIND = "source"
    kind: Literal["paper", "own"]


class AreaBody(Body):
    """A new area or, with an existing area's id as the subject, a new description of it."""

    KIND = "area"
    name: Name
    aliases: list[Name] = []
    setting: Name | None = None
    state: Name | None = None
    lga: Name | None = None


class StationBody(Body):
    KIND = "station"
    name: Name
    source: Id
    area: Id
    printed_in: Name
    page: Page | None = None
    layers: list[Annotated[list[Cell | None], Field(min_length=3, max_length=3)]] = Field(
        min_length=1, max_length=MAX_LAYERS
    )
    """Resistivity, thickness and depth to base: text where it is as printed, else a number."""
    aquifer_layer: int | None = None
    inferred: bool = False
    curve_label: Name | None = None
    position: Coordinates | None = None
    rms_percent: Annotated[float, Field(ge=0)] | None = None
    lithology: Text | None = None
    note: Text | None = None
    made_from: Id | None = None

    @model_validator(mode="after")
    def _is_a_model(self) -> Self:
        if any(layer[0] is None for layer in self.layers):
            raise ValueError("every layer needs a resistivity")
        if self.aquifer_layer is not None and not 1 <= self.aquifer_layer <= len(self.layers):
            raise ValueError(f"there is no layer {self.aquifer_layer} to be the aquifer")
        return self


class RangeBody(Body):
    KIND = "range"
    source: Id
    area: Id
    printed_in: Name
    page: Page | None = None
    low: NumberText
    high: NumberText
    soundings: Annotated[int, Field(ge=1)] | None = None

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if float(self.low) > float(self.high):
            raise ValueError(f"the lowest value, {self.low}, is above the highest, {self.high}")
        return self


class MarkBody(Body):
    """The subject is the station."""

    KIND = "mark"
    marks: list[Mark] = Field(min_length=1)
    why: Text | None = None


class MergeBody(Body):
    """The subject is the station that stops counting by itself."""

    KIND = "merge"
    into: Id


class AmendmentBody(Body):
    KIND = "amendment"
    type: Literal["erratum", "decision"]
    station: Id
    fact: Annotated[str, Field(pattern=r"^(curve label|(aquifer|layer [1-9][0-9]{0,2}) [a-z ]+)$")]
    quantity: Quantity
    value: Name
    supersedes: list[Id]
    scope: Literal["setting", "state", "lga", "area", "station"] = "station"
    precedence: Annotated[int, Field(ge=0)] = 1
    who: Name
    date: Day
    why: Reason
    published_in: Text | None = None
    relies_on: Id

    @model_validator(mode="after")
    def _fits_its_fact(self) -> Self:
        if not self.fact.endswith(self.quantity):
            raise ValueError(f"the {self.fact} is not a {self.quantity}")
        if self.quantity in ("latitude", "longitude"):
            raise ValueError("a position cannot be amended")
        if self.quantity != "curve label":
            if not re.fullmatch(_DECIMAL, self.value):
                raise ValueError(f"{quoted(self.value)} is not a plain number")
            _in_range(self.value)
        return self


class WithdrawalBody(Body):
    """The subject is the amendment, which ends on the day that this is recorded."""

    KIND = "withdrawal"
    why: Reason


class DrillingBody(Body):
    KIND = "drilling"
    name: Name
    outcome: Literal["productive", "dry"]
    drilled_on: Day
    position: Coordinates | None = None
    station: Id | None = None
    area: Id | None = None
    depth_m: Positive | None = None
    yield_l_per_s: Annotated[float, Field(ge=0, le=LARGEST_FIGURE)] | None = None
    water_test: Text | None = None

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if not (self.position or self.station or self.area):
            raise ValueError("a borehole needs a position, a station or an area")
        return self


class PageBody(Body):
    """The subject is the table."""

    KIND = "page"
    page: Page
    found: dict[str, str] | None = None
    """The text of each cell that was found there. Left out where the page could not be searched."""


class ConfirmationBody(Body):
    """The subject is a flag, which is cleared for as long as the figures keep this hash."""

    KIND = "confirmation"
    relies_on: Id


BODIES = {body.KIND: body for body in Body.__subclasses__()}
_FINAL = (AmendmentBody.KIND, WithdrawalBody.KIND)


class _Envelope(Stored):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")]
    kind: str
    subject: Id
    revision: Annotated[int, Field(ge=1)]
    replaces: list[Id] = Field([])
    """The ids of the earlier records on this subject that its maker had."""
    recorded_at: Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\dT"), AfterValidator(_a_moment)]
    by: Name
    body: dict[str, Any] | None

    @model_validator(mode="after")
    def _is_allowed(self) -> Self:
        if self.kind not in BODIES:
            raise ValueError(f"records of the kind {quoted(self.kind)} are not known to this version")
        if self.kind in _FINAL and (self.body is None or self.revision > 1):
            raise ValueError(f"no {self.kind} can be edited or removed")
        return self


def validate_records(records: Iterable[Json]) -> None:
    """Raises `InputError` naming the first record that is not valid."""
    for number, record in enumerate(records, 1):
        try:
            envelope = _Envelope.model_validate(record)
            if envelope.body is not None:
                BODIES[envelope.kind].model_validate(envelope.body)
        except ValidationError as error:
            raise InputError(f"Office record {number} is not valid ({first_problem(error)}).") from error
