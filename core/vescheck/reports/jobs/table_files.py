"""The tables of a job's `.zip`. Programs read them, so their names, order and columns never follow the report's."""

from collections.abc import Iterator, Sequence

from vescheck.jobs.as_fitted import check_as_fitted
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.hazards import HazardCheck, distance_in_words, hazards_of
from vescheck.jobs.model import Job
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.document import Block, Line, TableBlock
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.sources import problems, stations
from vescheck.reports.jobs.measures import UNKNOWN
from vescheck.reports.jobs.points import DECISIONS, hazard_tally, verdict_in_brief
from vescheck.reports.soundings import model_table
from vescheck.wording import OHM_M, number, range_in_words

_POINTS_ACROSS = 4


def job_tables(material: Material) -> Iterator[Block]:
    points = material.assessment.preferred
    soundings = [(one.name, sounding) for one in points for sounding in one.point.soundings]
    if points:
        yield from (_order(points), _positions(points))
    for name, sounding in soundings:
        if found := sounding.interpretation:
            yield model_table(found.model, found.ranges, sounding.aquifer_layer, name, None)
    for start in range(0, len(points), _POINTS_ACROSS):
        yield _hazards(material.job, points[start : start + _POINTS_ACROSS])
    yield from stations(material, [])
    yield from problems(material)
    yield from (_readings(name, sounding) for name, sounding in soundings)


def _table(caption: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> TableBlock:
    cells: list[list[Line]] = [[[cell] for cell in row] for row in rows]
    return TableBlock(header, cells, [caption])


def _order(points: Sequence[Candidate]) -> TableBlock:
    rows = [
        (str(rank), one.name, DECISIONS[one.decision], "\n".join(_verdicts(one)), hazard_tally(one.hazards)[0])
        for rank, one in enumerate(points, 1)
    ]
    header = ("Order", "Point", "Recommendation", "Our aquifer resistivity", "Hazards")
    return _table("Candidate points, in order of preference.", header, rows)


def _verdicts(candidate: Candidate) -> Iterator[str]:
    if not candidate.checks:
        yield "Not checked"
    for rechecked in candidate.checks:
        yield verdict_in_brief(rechecked)[0]
        if ends := rechecked.check.question.range_ohm_m:
            yield f"Range that fits: {range_in_words(*ends)} {OHM_M}"


def _positions(points: Sequence[Candidate]) -> TableBlock:
    rows = [
        (
            point.name,
            str(point.location or "Not recorded"),
            point.location.datum if point.location else UNKNOWN,
            UNKNOWN if point.elevation_m is None else number(point.elevation_m),
            UNKNOWN if point.accuracy_m is None else f"±{number(point.accuracy_m)}",
        )
        for point in (candidate.point for candidate in points)
    ]
    header = ("Point", "Position", "Datum", "Elevation (m)", "GPS accuracy (m)")
    return _table("Positions of the candidate points.", header, rows)


def _hazards(job: Job, points: Sequence[Candidate]) -> TableBlock:
    checks = [{check.hazard: check for check in candidate.hazards} for candidate in points]
    rows = [
        (
            hazard.name,
            f"{number(hazard.least_m)} m" if hazard.least_m else "No limit known",
            *(_distance(by_hazard.get(hazard)) for by_hazard in checks),
        )
        for hazard in hazards_of(job)
    ]
    header = ("Hazard", "Least distance", *(candidate.name for candidate in points))
    return _table("Distance from each point to the nearest hazard of each kind.", header, rows)


def _distance(check: HazardCheck | None) -> str:
    if check is None or check.distance is None:
        return "Not checked"
    found = distance_in_words(check.distance)
    return found if check.standing in ("met", "no published limit") else f"{found}: {check.standing}"


def _readings(name: str, sounding: JobSounding) -> TableBlock:
    flags = check_as_fitted(sounding).flags
    notes = {flag.reading: "Doubtful" for flag in flags if flag.kind != "no_overlap"}
    notes |= dict.fromkeys(sounding.discounted, "A spike, discounted in the fit")
    notes |= dict.fromkeys(sounding.settings.left_out, "Left out of the fit")
    rows = [
        (
            str(index + 1),
            number(reading.ab2_m),
            number(reading.mn2_m) if reading.mn2_m else UNKNOWN,
            number(reading.apparent_resistivity_ohm_m, 6),
            notes.get(index, ""),
        )
        for index, reading in enumerate(sounding.measured.readings)
    ]
    header = ("Reading", "AB/2 (m)", "MN/2 (m)", f"Apparent resistivity ({OHM_M})", "Note")
    caption = f"Our readings for {name}, as measured with the {sounding.measured.array.capitalize()} array."
    return _table(caption, header, rows)
