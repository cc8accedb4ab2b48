"""A field that two people changed, in words."""

import json
from datetime import datetime

from vescheck.earth.position import Location
from vescheck.jobs.hazards import HAZARDS, distance_in_words
from vescheck.jobs.model import Distance, Job
from vescheck.jobs.versions import Clash, Version
from vescheck.reports.jobs.points import DECISIONS, DEPTHS
from vescheck.wording import day, listing, number

_TITLES = {
    "order": "Order of preference",
    "location": "Position",
    "elevation_m": "Elevation",
    "accuracy_m": "GPS accuracy",
    "recommendation.drill": "Recommendation",
    **{f"recommendation.{name}": title for name, title in DEPTHS.items()},
    **{f"hazards.{hazard.key}": hazard.name for hazard in HAZARDS},
}


def clash_title(job: Job, clash: Clash) -> str:
    title = _TITLES.get(clash.field) or clash.field.rpartition(".")[2].replace("_", " ").capitalize()
    return f"{point.name}: {title}" if (point := job.point(clash.item)) else title


def version_in_words(job: Job, version: Version) -> str:
    when = day(datetime.fromisoformat(version.at).astimezone().date())
    return f"{'Imported' if version.imported else 'This computer'}, {when}: {_value(job, version)}"


def _value(job: Job, version: Version) -> str:
    match json.loads(version.value):
        case None:
            return "left blank"
        case bool(drill):
            return DECISIONS[drill]
        case float(metres):
            return f"{number(metres)} m"
        case list(order) if version.field == "order":
            return listing(point.name for point in map(job.point, order) if point)
        case dict(fields) if version.field == "location":
            location = Location(**fields)
            return f"{location} ({location.datum})"
        case dict(fields) if version.field.startswith("hazards."):
            return distance_in_words(Distance.model_validate(fields))
        case other:
            return str(other)
