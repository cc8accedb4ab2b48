"""A field that two people changed, in words."""

from datetime import datetime
from typing import Any

from vescheck.earth.position import Location
from vescheck.jobs.hazards import HAZARDS, distance_in_words
from vescheck.jobs.model import Distance, Job
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.versions import CONTENT, Clash, Version
from vescheck.reports.jobs.chapters.outline import chapter_with
from vescheck.reports.jobs.points import DECISIONS, DEPTHS
from vescheck.wording import count, day, listing, number, quoted

_MOST_QUOTED = 300
_GROUP_TITLES = {"unpaired": "Waiting for a point", "traverses": "Traverse", "photographs": "A photograph"}
_TITLES = {
    CONTENT: "Sounding",
    "order": "Order of preference",
    "from_sheets": "Details taken from the sheets",
    "short_report": "Form of the report",
    "location": "Position",
    "lga": "LGA",
    "setting": "Ground",
    "elevation_m": "Elevation",
    "accuracy_m": "GPS accuracy",
    "recommendation.decision": "Recommendation",
    **{f"recommendation.{name}": title for name, title in DEPTHS.items()},
    **{f"hazards.{hazard.key}": hazard.name for hazard in HAZARDS},
}


def clash_title(job: Job, clash: Clash) -> str:
    group, _, key = clash.field.partition(".")
    if group in _GROUP_TITLES:
        return _GROUP_TITLES[group]
    if group in ("prose", "chapters") and (chapter := chapter_with(key)):
        return f"{'Text of' if group == 'prose' else 'Chapter'} “{chapter.title}”"
    title = _TITLES.get(clash.field) or clash.field.rpartition(".")[2].replace("_", " ").capitalize()
    return f"{point.name}: {title}" if (point := job.point_holding(clash.item)) else title


def version_in_words(job: Job, version: Version) -> str:
    when = day(datetime.fromisoformat(version.at).astimezone().date())
    return f"{'Imported' if version.imported else 'This computer'}, {when}: {_value(job, version)}"


def _value(job: Job, version: Version) -> str:
    match version.decoded:
        case None:
            return "left blank"
        case decision if version.field == "recommendation.decision":
            return DECISIONS[decision]
        case float(metres):
            return f"{number(metres)} m"
        case list(order) if version.field == "order":
            return _names(job, order)
        case True if version.field == "short_report":
            return "short"
        case dict(fields):
            return _fields(job, version, fields)
        case other:
            return str(other)


def _fields(job: Job, version: Version, fields: dict[str, Any]) -> str:
    match version.field.partition(".")[0]:
        case "location":
            return Location(**fields).text
        case "hazards":
            return distance_in_words(Distance.model_validate(fields))
        case "own_hazards":
            return str(fields["name"])
        case "unpaired":
            return f"{fields['name']}, from {fields['source']}"
        case "traverses":
            return f"{fields['name']}, through {_names(job, fields['point_ids'])}"
        case "prose":
            return quoted(fields["text"], _MOST_QUOTED)
        case "photographs":
            shows = _names(job, [fields.get("point", "")]) or "the site"
            return f"{quoted(fields.get('caption', ''), _MOST_QUOTED)}, of {shows}"
    return _sounding(JobSounding.model_validate(fields)) if version.kind == "sounding" else str(fields)


def _names(job: Job, point_ids: list[str]) -> str:
    return listing(point.name for point in map(job.point, point_ids) if point)


def _sounding(sounding: JobSounding) -> str:
    settings = sounding.settings
    choices = [
        count(len(sounding.measured.readings), "reading"),
        count(len(sounding.corrections), "correction") if sounding.corrections else "",
        f"{len(settings.left_out)} left out" if settings.left_out else "",
        count(settings.layer_count, "layer") if settings.layer_count else "",
        count(len(settings.locks), "lock") if settings.locks else "",
        "a model of its own" if settings.model else "",
        f"layer {sounding.aquifer.layer} as the aquifer" if sounding.aquifer else "",
        f"compared with {sounding.place}" if sounding.place else "",
        f"in {sounding.setting}" if sounding.setting else "",
    ]
    return ", ".join(filter(None, choices))
