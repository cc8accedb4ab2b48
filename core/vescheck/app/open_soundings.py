"""The soundings that the first release kept open in a file of their own, read as points for a job."""

import hashlib
import uuid
from pathlib import Path

from pydantic import BaseModel, ValidationError

from vescheck.app.stored import StoredJson
from vescheck.earth.layers import LayerModel
from vescheck.earth.position import Location, Position
from vescheck.errors import DamagedFile, InputError
from vescheck.jobs.model import Point, point_for
from vescheck.jobs.soundings import AquiferChoice, JobSounding
from vescheck.parsing.positions import location_in
from vescheck.soundings.model import InversionSettings
from vescheck.soundings.sounding import Sounding

FILE_NAME = "open-soundings.json"
FORMAT = 1


class OpenSounding(BaseModel, defer_build=True):
    name: str
    sounding: Sounding
    settings: InversionSettings = InversionSettings()
    typed: int = 0
    aquifer: AquiferChoice | None = None
    place: str = ""
    water_level: str = ""
    position: Position | None = None
    elevation_m: float | None = None
    overlay: LayerModel | None = None
    warnings: tuple[str, ...] = ()
    point_id: str | None = None
    """The job's point that a copy of it was saved to."""
    computed_from: str | None = None
    """The station whose model gave these readings, if they were not measured."""


def read(home: Path) -> list[OpenSounding]:
    """Raises `DamagedFile` unless every one can be read."""
    file = StoredJson(home / FILE_NAME, FORMAT)
    fields = file.read()
    try:
        return [OpenSounding.model_validate(stored) for stored in fields["soundings"]] if fields else []
    except (ValidationError, InputError, KeyError, TypeError) as error:
        raise DamagedFile(file.path) from error


def as_point(index: int, old: OpenSounding, job_id: str) -> Point:
    """Its id follows from its job and its contents, so a second attempt after a crash adds nothing."""
    sounding = JobSounding(
        measured=old.sounding,
        settings=old.settings,
        typed=old.typed,
        aquifer=old.aquifer,
        place=old.place,
        water_level=old.water_level,
        overlay=old.overlay,
        warnings=old.warnings,
        computed=old.computed_from is not None,
        leave_out=tuple(filter(None, [old.point_id, old.computed_from])),
    )
    digest = hashlib.sha256(old.model_dump_json().encode()).hexdigest()
    location = Location(*old.position) if old.position else location_in(old.place)
    point = point_for(sounding, old.name, location, old.elevation_m)
    return point.model_copy(update={"id": str(uuid.uuid5(uuid.UUID(job_id), f"{index} {digest}"))})
