"""Recording what a borehole found, by itself or at a job's point."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from vescheck.app.library import Library
from vescheck.app.office.forms import checked, coordinates_of, past_day, required
from vescheck.app.records import Draft
from vescheck.earth.layers import written_text
from vescheck.earth.position import degrees_text
from vescheck.errors import InputError
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.drilled import prediction_at
from vescheck.jobs.model import Job
from vescheck.parsing.logs import parse_conductivity, parse_log, parse_strikes
from vescheck.parsing.typed import parse_depth, parse_yield
from vescheck.reference.drilling import Prediction
from vescheck.reference.records import DrillingBody
from vescheck.rules.policy import NEARBY_M
from vescheck.wording import bare, folded

_UNPLACED = "It cannot warn anyone nearby until you give its position or its area."


@dataclass(frozen=True)
class BoreholeForm:
    name: str = ""
    outcome: str = ""
    drilled_on: str = ""
    position: str = ""
    station: str = ""
    area: str = ""
    """The ids of the station that it was drilled at, and of its area."""
    depth: str = ""
    flow: str = ""
    water_test: str = ""
    water: str = ""
    log: str = ""
    strikes: str = ""
    static_level: str = ""
    conductivity: str = ""
    made_from: str = ""
    predicted: Prediction | None = None
    """It is never typed, and an edit keeps it."""

    @classmethod
    def of(cls, body: DrillingBody) -> Self:
        return cls(
            body.name,
            body.outcome,
            body.drilled_on,
            position=str(body.position or ""),
            station=body.station or "",
            area=body.area or "",
            depth=written_text(body.depth_m),
            flow=written_text(body.yield_l_per_s),
            water_test=body.water_test or "",
            water=body.water or "",
            log="\n".join(f"{bare(one.top_m)} to {bare(one.base_m)} m {one.lithology}" for one in body.log or ()),
            strikes=", ".join(map(bare, body.strikes_m or ())),
            static_level=bare(body.static_level_m),
            conductivity=bare(body.conductivity_us_per_cm),
            made_from=body.made_from or "",
            predicted=body.predicted,
        )

    @classmethod
    def at_point(cls, job: Job, candidate: Candidate) -> Self:
        """The client is left out of its name, which travels in snapshots."""
        position, areas = candidate.point.position, candidate.locality.areas
        return cls(
            f"{job.site}, {candidate.name}",
            position=", ".join(map(degrees_text, position or ())),
            area=areas[0].id if areas else "",
            made_from=candidate.id,
            predicted=prediction_at(candidate),
        )

    def body(self, today: date) -> DrillingBody:
        return checked(
            DrillingBody,
            "The borehole",
            name=required(self.name, "Name the borehole."),
            outcome=required(self.outcome, "Say whether the borehole was productive or dry."),
            drilled_on=past_day(self.drilled_on, today, "date of drilling").isoformat(),
            position=coordinates_of(self.position),
            station=self.station,
            area=self.area,
            depth_m=parse_depth(self.depth, "drilled depth"),
            yield_l_per_s=parse_yield(self.flow),
            water_test=self.water_test,
            water=self.water,
            log=[line._asdict() for line in parse_log(self.log)] or None,
            strikes_m=parse_strikes(self.strikes) or None,
            static_level_m=parse_depth(self.static_level, "static level"),
            conductivity_us_per_cm=parse_conductivity(self.conductivity),
            made_from=self.made_from,
            predicted=self.predicted,
        )


def record_borehole(library: Library, draft: Draft, form: BoreholeForm, borehole_id: str | None = None) -> list[str]:
    """It takes the area of its station, or of one near its position, so that answers for that area show it too.

    Returns what should be looked at before it is saved.
    """
    if station := library.reference.station_of(form.station):
        form = replace(form, area=station.area.id)
    body = form.body(library.today())
    if body.position and not body.area:
        nearest = library.reference.nearest(body.position.position, NEARBY_M)
        body = body.model_copy(update={"area": nearest[0].area.id}) if nearest else body
    for subject, other in draft.current.bodies(DrillingBody).items():
        same = (folded(other.name), other.drilled_on, other.area)
        if subject != borehole_id and same == (folded(body.name), body.drilled_on, body.area):
            raise InputError(f"The borehole {other.name} of {body.drilled_on} is already on record.")
        if borehole_id is None and body.made_from and other.made_from == body.made_from:
            body = body.model_copy(update={"predicted": None})  # A prediction is tested once.
    hole = body.drilling(draft.put(body, borehole_id, alike=[folded(body.name), body.drilled_on, body.area]))
    as_read = [f"The log was read as: {'; '.join(map(str, hole.log))}."] if hole.log else []
    unplaced = not (body.position or body.area or body.station)
    return [*hole.queries, *([_UNPLACED] if unplaced else []), *as_read]
