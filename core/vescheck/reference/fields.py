"""The checked values that stored records are made of."""

import re
from datetime import date, datetime
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from vescheck.earth.limits import MAX_NAME, MAX_TEXT, PRINTED_FIGURE
from vescheck.earth.position import Position
from vescheck.wording import quoted

UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME, pattern=r"\S")]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Positive = Annotated[float, Field(ge=PRINTED_FIGURE.low, le=PRINTED_FIGURE.high)]
Year = Annotated[int, Field(ge=1900, le=2200)]


def usable_number(text: str) -> str:
    """Raises `ValueError` unless the text is a plain decimal that a figure can be."""
    if not re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,20})?", text):
        raise ValueError(f"{quoted(text)} is not a plain number")
    if not PRINTED_FIGURE.holds(float(text)):
        raise ValueError(f"{text} is not a usable positive number")
    return text


def _a_day(text: str) -> str:
    date.fromisoformat(text)
    return text


def _a_moment(text: str) -> str:
    if datetime.fromisoformat(text).tzinfo is None:
        raise ValueError("the time has no UTC offset")
    return text


NumberText = Annotated[str, AfterValidator(usable_number)]
Day = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$"), AfterValidator(_a_day)]
Moment = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\dT"), AfterValidator(_a_moment)]
Uuid = Annotated[str, Field(pattern=f"^{UUID}$")]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
"""Names a document: the first half of its SHA-256."""
Id = Annotated[str, Field(min_length=1, max_length=1000)]
Page = Annotated[int, Field(ge=1, le=100_000, strict=True)]
Reason = Annotated[Text, Field(pattern=r"\S")]
_Degrees = Annotated[str, Field(pattern=r"^-?[0-9]{1,3}(\.[0-9]{1,20})?$")]


class Stored(BaseModel):
    """Stored values are used as they stand, so none may need converting."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Coordinates(Stored):
    """A position as a source prints it, with every digit."""

    latitude: _Degrees
    longitude: _Degrees

    def __str__(self) -> str:
        return f"{self.latitude}, {self.longitude}"

    @property
    def position(self) -> Position:
        return Position(float(self.latitude), float(self.longitude))

    @model_validator(mode="after")
    def _on_earth(self) -> Self:
        if abs(float(self.latitude)) > 90 or abs(float(self.longitude)) > 180:
            raise ValueError("the latitude must be within ±90° and the longitude within ±180°")
        return self


def first_problem(error: ValidationError) -> str:
    """Pydantic's first complaint as `field: what is wrong`, without echoing the value."""
    problem = error.errors(include_url=False, include_input=False)[0]
    message = problem["msg"].removeprefix("Value error, ")
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), message]))
