"""What a data file says of each point. The CSV, the workbook and the GeoJSON all take their columns from here."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from operator import attrgetter

from vescheck.earth.ranges import Range
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.hazards import HAZARDS, Hazard, hazards_of
from vescheck.jobs.model import Distance, Job
from vescheck.reports.data_tables import Cell, Column, Kind, Row
from vescheck.reports.jobs import measures
from vescheck.reports.jobs.measures import Measure
from vescheck.reports.jobs.points import DECISIONS, DEPTHS, hazard_tally, verdict_in_brief, verdict_word
from vescheck.wording import OHM_M, bare, words

PointColumn = Column[Candidate]


def point_columns(assessment: Assessment) -> list[PointColumn]:
    return [
        Column("preference", "Preference", "whole", assessment.rank_of),
        field("name", "Point", "name", "name"),
        *_POSITION,
        *_GROUND,
        Column("verdict", "Aquifer verdict", "name", lambda one: verdict_word(one)[0]),
        Column("saved_verdicts", "Saved verdicts", "name", saved_verdicts),
        Column("recommendation", "Recommendation", "word", lambda one: DECISIONS[one.decision]),
        Column("preference_is_suggested", "Preference is only suggested", "flag", lambda _: assessment.job.unranked),
        Column("reason", "Reason for the suggested order", "prose", assessment.reason_for),
        Column("concerns", "Concerns", "prose", lambda one: " ".join(assessment.cautions(one))),
        *_BOREHOLE,
        *_SOUNDING,
        Column("site", "Site", "name", lambda _: assessment.job.site),
        Column("job_date", "Date of the survey", "date", lambda _: assessment.job.surveyed_on),
        field("notes", "Notes", "prose", "point.notes"),
        Column("hazards", "Hazards", "name", lambda one: hazard_tally(one.hazards)[0]),
        Column("breaches", "Breaches", "prose", lambda one: "; ".join(one.breaches)),
        *(column for named in _named_hazards(assessment.job) for column in _distance_columns(*named)),
    ]


def worded_distance_columns(job: Job) -> list[PointColumn]:
    """One for each hazard, holding `35`, `>100` or `not checked`. Only the CSV has them."""
    return [
        Column(key, f"{name} (m)", "word", partial(_worded_distance, hazard))
        for hazard, key, name in _named_hazards(job)
    ]


def saved_verdicts(candidate: Candidate) -> str:
    return "; ".join(verdict_in_brief(rechecked)[0] for rechecked in candidate.checks) or "not checked"


def field(key: str, title: str, kind: Kind, path: str) -> Column[Row]:
    """The column of an attribute, such as `profile.aquifer.top_m`. It is blank where any part of the path is None."""
    return Column(key, title, kind, _along(path))


def range_columns(key: str, name: str, unit: str, path: str) -> list[Column[Row]]:
    """The low and the high end of the `Range` at a path. `key` has `{}` where the end is named."""
    return [field(key.format(end), f"{name}, {end} ({unit})", "fitted", f"{path}.{end}") for end in Range._fields]


def _along(path: str) -> Callable[[object], Cell]:
    steps = [attrgetter(name) for name in path.split(".")]

    def read(row: object) -> Cell:
        for step in steps:
            if (row := step(row)) is None:
                break
        return row  # type: ignore[return-value]

    return read


def _measured(measure: Measure, kind: Kind = "fitted") -> PointColumn:
    return Column(measure.key, measure.title, kind, measure.value)


def _suggested_depth(name: str, candidate: Candidate) -> Cell:
    return candidate.plan.depths.get(name) if candidate.depths_are_suggested else None


def _of_the_aquifer(read: Callable[[object], Cell]) -> Callable[[Candidate], Cell]:
    return lambda one: read(one) if one.profile and one.profile.aquifer else None


def _named_hazards(job: Job) -> Iterator[tuple[Hazard, str, str]]:
    """Each with a key and a name that no other column has, whatever the user has called their own."""
    taken: set[str] = set()
    for hazard in hazards_of(job):
        if hazard in HAZARDS:
            yield hazard, hazard.key, hazard.name
            continue
        names = (f"{hazard.name} {place}" if place > 1 else hazard.name for place in count(1))
        name = next(name for name in names if _own_key(name) not in taken)
        taken.add(_own_key(name))
        yield hazard, _own_key(name), f"Other hazard: {name}"


def _own_key(name: str) -> str:
    return "_".join(["own", *words(name)])


def _distance_columns(hazard: Hazard, key: str, name: str) -> Iterator[PointColumn]:
    """Both are blank until it has been checked."""
    yield Column(f"{key}_at_m", f"{name}, found at (m)", "given", partial(_metres, hazard, False))
    yield Column(f"{key}_none_within_m", f"{name}, none within (m)", "given", partial(_metres, hazard, True))


def _distance(hazard: Hazard, candidate: Candidate) -> Distance | None:
    return next((check.distance for check in candidate.hazards if check.hazard.key == hazard.key), None)


def _metres(hazard: Hazard, beyond: bool, candidate: Candidate) -> float | None:
    found = _distance(hazard, candidate)
    return found.metres if found and found.beyond == beyond else None


def _worded_distance(hazard: Hazard, candidate: Candidate) -> str:
    found = _distance(hazard, candidate)
    return f"{'>' if found.beyond else ''}{bare(found.metres)}" if found else "not checked"


_POSITION: tuple[PointColumn, ...] = (
    field("latitude", "Latitude", "degrees", "point.position.latitude"),
    field("longitude", "Longitude", "degrees", "point.position.longitude"),
    field("elevation_m", "Elevation (m)", "given", "point.elevation_m"),
)
_GROUND: tuple[PointColumn, ...] = (
    field("curve_type", "Curve type", "word", "profile.curve_type"),
    _measured(measures.MISFIT),
    field("aquifer_layer", "Aquifer layer", "whole", "profile.aquifer.number"),
    Column(
        "aquifer_is_suggested",
        "Aquifer is only suggested",
        "flag",
        _of_the_aquifer(_along("profile.aquifer_is_suggested")),
    ),
    _measured(measures.RESISTIVITY),
    *range_columns(
        "aquifer_resistivity_{}_ohm_m", measures.RESISTIVITY.name, OHM_M, "profile.aquifer.ranges.resistivity_ohm_m"
    ),
    _measured(measures.TOP),
    field("aquifer_base_m", "Depth to the aquifer's base (m)", "fitted", "profile.aquifer.base_m"),
    _measured(measures.THICKNESS),
    *range_columns("aquifer_thickness_{}_m", measures.THICKNESS.name, "m", "profile.aquifer.ranges.thickness_m"),
    _measured(measures.OVERBURDEN),
    _measured(measures.CONDUCTANCE, "small"),
    field("protection", "Protection", "word", "profile.cover.protection"),
    _measured(measures.TRANSVERSE_RESISTANCE),
    field("water_level_m", "Water level (m)", "given", "profile.water_level_m"),
    field("depth_reached_m", "Depth reached (m)", "fitted", "profile.depth_reached_m"),
)
_BOREHOLE: tuple[PointColumn, ...] = (
    *(field(name, f"{label} (m)", "given", f"point.recommendation.{name}") for name, label in DEPTHS.items()),
    *(
        Column(f"suggested_{name}", f"Suggested {label.lower()} (m)", "given", partial(_suggested_depth, name))
        for name, label in DEPTHS.items()
    ),
    field("expected_lithology", "Expected lithology", "prose", "point.recommendation.lithology"),
    field("remarks", "Remarks", "prose", "point.recommendation.remarks"),
)
_SOUNDING: tuple[PointColumn, ...] = (
    field("datum", "Datum", "word", "point.location.datum"),
    field("position_as_recorded", "Position as recorded", "name", "point.location.typed"),
    field("accuracy_m", "GPS accuracy (m)", "given", "point.accuracy_m"),
    field("setting", "Setting", "name", "locality.setting.name"),
    field("array", "Array", "word", "point.sounding.measured.array"),
    field("sounding_date", "Date of the sounding", "date", "point.sounding.details.surveyed_on"),
    field("operator", "Operator", "name", "point.sounding.details.operator"),
    field("instrument", "Instrument", "name", "point.sounding.details.instrument"),
    field("azimuth_degrees", "Azimuth (°)", "given", "point.sounding.details.azimuth_degrees"),
)
