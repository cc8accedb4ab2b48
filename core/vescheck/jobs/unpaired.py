"""Positions and other programs' models that have been added to a job, and belong to none of its points yet."""

import hashlib
from typing import Annotated

from pydantic import Field

from vescheck.earth.layers import LayerModel
from vescheck.earth.limits import ELEVATION_M
from vescheck.earth.position import Location
from vescheck.jobs.fields import Name, Saved
from vescheck.wording import count, number

MAX_UNPAIRED = 1000


class _FromAFile(Saved):
    name: Annotated[Name, Field(pattern=r"\S")]
    source: Name = ""
    """The name of its file."""

    @property
    def key(self) -> str:
        """It follows from the contents, so the same thing never waits twice, even after two copies are merged."""
        return hashlib.sha256(self.model_dump_json(exclude={"source"}).encode()).hexdigest()[:16]


class UnpairedPosition(_FromAFile):
    location: Location
    elevation_m: Annotated[float, Field(ge=ELEVATION_M.low, le=ELEVATION_M.high)] | None = None

    def __str__(self) -> str:
        return str(self.location) if self.elevation_m is None else f"{self.location}, {number(self.elevation_m, 5)} m"


class UnpairedModel(_FromAFile):
    model: LayerModel

    def __str__(self) -> str:
        return f"A model of {count(self.model.layer_count, 'layer')}"


Unpaired = UnpairedPosition | UnpairedModel
