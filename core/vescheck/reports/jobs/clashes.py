"""A field that two people changed, in words."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from vescheck.earth.layers import LayerModel
from vescheck.earth.position import Location
from vescheck.jobs.hazards import HAZARDS, distance_in_words
from vescheck.jobs.model import Distance, Job
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.versions import CONTENT, Clash, Version
from vescheck.reports.jobs.chapters.outline import chapter_with
from vescheck.reports.jobs.points import DECISIONS, DEPTHS
from vescheck.soundings.model import InversionSettings
from vescheck.soundings.sounding import Reading
from vescheck.wording import count, day, listing, number, ohm_m, ordinal, quoted

_MOST_QUOTED = 300
_MOST_DIFFERENCES = 6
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


def version_in_words(job: Job, version: Version, clash: Clash) -> str:
    """Whose it is and what it says. Of a sounding, only how it differs from its rivals."""
    is_a_sounding = (version.kind, version.field) == ("sounding", CONTENT)
    value = _sounding(version, clash.versions) if is_a_sounding else _value(job, version)
    when = day(datetime.fromisoformat(version.at).astimezone().date())
    return f"{'Imported' if version.imported else 'This computer'}, {when}: {value}"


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
        case [int(layer), _, list(others)] if version.field == "aquifer":
            return listing(f"layer {one}" for one in (layer, *others))
        case list(names) if version.field == "lithologies":
            return " over ".join(name or "as suggested" for name in names)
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
            least_m = fields.get("least_m")
            return (
                f"{fields['name']}, at least {number(least_m)} m" if least_m else f"{fields['name']}, at any distance"
            )
        case "unpaired":
            return f"{fields['name']}, from {fields['source']}"
        case "traverses":
            return f"{fields['name']}, through {_names(job, fields['point_ids'])}"
        case "prose":
            return quoted(fields["text"], _MOST_QUOTED)
        case "photographs":
            shows = _names(job, [fields.get("point", "")]) or "the site"
            place = ordinal(fields.get("place", 0) + 1)
            return f"{quoted(fields.get('caption', ''), _MOST_QUOTED)}, of {shows}, {place} in order"
    return str(fields)


def _names(job: Job, point_ids: list[str]) -> str:
    return listing(point.name for point in map(job.point, point_ids) if point)


def _sounding(version: Version, rivals: Sequence[Version]) -> str:
    described = {one.id: _aspects(JobSounding.model_validate(one.decoded)) for one in rivals}
    differences = [
        said
        for aspect, said in described[version.id].items()
        if any(other.get(aspect) != said for other in described.values())
    ]
    return listing(differences, most=_MOST_DIFFERENCES) or "the same readings and choices"


def _aspects(sounding: JobSounding) -> dict[object, str]:
    """Each thing about a sounding that a user can change, in words."""
    settings, readings = sounding.settings, sounding.measured.readings
    locks = listing(f"layer {lock.layer}'s {lock.quantity} at {number(lock.value, 3)}" for lock in settings.locks)
    return {
        "readings": count(len(readings), "reading"),
        **{index: _reading(reading, index in settings.left_out) for index, reading in enumerate(readings)},
        "spikes": _spikes(settings),
        "joined": "segments joined" if settings.joined else "segments not joined",
        "layers": count(settings.layer_count, "layer") if settings.layer_count else "the automatic count of layers",
        "locks": f"locks on {locks}" if locks else "no locks",
        "model": f"its own model of {_model(settings.model)}" if settings.model else "the best fit",
        "overlay": f"another program's model of {_model(sounding.overlay)}" if sounding.overlay else "no other model",
        "place": f"compared with {sounding.place or 'its own place'}",
        "setting": f"in {sounding.setting or 'the ground of its place'}",
        "water": f"water level {sounding.water_level or 'not given'}",
    }


def _spikes(settings: InversionSettings) -> str:
    if settings.keep_spikes:
        return "every spike fitted"
    kept = listing(f"reading {index + 1}" for index in sorted(settings.kept))
    return f"{kept} fitted though a spike" if kept else "spikes discounted"


def _reading(reading: Reading, left_out: bool) -> str:
    spacings = f"AB/2 {number(reading.ab2_m)} m" + (f", MN/2 {number(reading.mn2_m)} m" if reading.mn2_m else "")
    return f"{ohm_m(reading.apparent_resistivity_ohm_m, 5)} at {spacings}{' (left out)' if left_out else ''}"


def _model(model: LayerModel) -> str:
    resistivities = " / ".join(number(value, 3) for value in model.resistivities_ohm_m)
    depths = " / ".join(number(value, 3) for value in model.depths_to_base_m)
    return f"{resistivities} Ω·m, parted at {depths} m" if depths else f"{resistivities} Ω·m"
