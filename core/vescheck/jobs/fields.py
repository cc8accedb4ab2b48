"""The checked values that a job is made of."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from vescheck.earth.limits import AQUIFER_RESISTIVITY_OHM_M, MAX_DEPTH_M, MAX_TEXT, MAX_TYPED
from vescheck.errors import InputError
from vescheck.reference.fields import first_problem

Name = Annotated[str, Field(max_length=MAX_TYPED)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Depth = Annotated[float, Field(ge=0, le=MAX_DEPTH_M)]
Positive = Annotated[float, Field(ge=1e-12, le=1e12)]
Resistivity = Annotated[float, Field(ge=AQUIFER_RESISTIVITY_OHM_M.low, le=AQUIFER_RESISTIVITY_OHM_M.high)]


class Saved(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def checked(cls, called: str, fields: Mapping[str, Any]) -> Self:
        """Raises `InputError` naming the first field that is not valid."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise InputError(f"The {called} is not valid ({first_problem(error)}).") from error
