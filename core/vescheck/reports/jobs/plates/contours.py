"""A measure contoured between a job's points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vescheck.earth.plane import Plane, Spot, plane_around
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.model import UNFILED
from vescheck.jobs.traverses import ONE_PEG_M
from vescheck.reports.jobs.measures import CONDUCTANCE, OVERBURDEN, RESISTIVITY, THICKNESS, TOP, Measure
from vescheck.reports.jobs.plates.maps import Mark, mapped_points, mark_of
from vescheck.reports.jobs.plates.triangles import Triangle, are_in_a_line, ground_between
from vescheck.reports.pictures import Plate
from vescheck.soundings.forward import Floats
from vescheck.wording import count

FEWEST_TO_CONTOUR = 5
CONTOURED = (RESISTIVITY, THICKNESS, TOP, OVERBURDEN, CONDUCTANCE)
_BY_RATIO = (RESISTIVITY, CONDUCTANCE)


@dataclass(frozen=True, eq=False)
class ContourMap(Plate):
    measure: Measure
    plane: Plane
    marks: tuple[Mark, ...]
    values: tuple[float | None, ...]
    """One for each mark. Nothing is drawn beside a point that has none."""
    triangles: tuple[Triangle, ...]
    """The ground that is contoured, by the indexes of marks."""

    @property
    def known(self) -> list[float]:
        return [value for value in self.values if value is not None]

    @property
    def is_logarithmic(self) -> bool:
        return self.measure in _BY_RATIO and min(self.known) > 0

    def surface(self, east: Floats, north: Floats) -> Floats:
        """Values on a grid, a row for each `north`, by ordinary kriging with a linear variogram.

        It passes through every point's value, and is kept within their range.
        """
        pairs = zip(self.marks, self.values, strict=True)
        spots = np.array([self.plane.metres(mark.position) for mark, value in pairs if value is not None])
        known = np.log(self.known) if self.is_logarithmic else np.array(self.known)
        system = np.ones((len(spots) + 1, len(spots) + 1))
        system[:-1, :-1], system[-1, -1] = np.linalg.norm(spots[:, None] - spots, axis=2), 0
        *weights, constant = np.linalg.solve(system, np.append(known, 0))
        grid = np.full((len(north), len(east)), constant)
        for weight, (x, y) in zip(weights, spots, strict=True):
            grid += weight * np.sqrt((east - x) ** 2 + (north[:, None] - y) ** 2)
        grid = grid.clip(known.min(), known.max())
        return np.exp(grid) if self.is_logarithmic else grid


def contour_maps_of(assessment: Assessment) -> tuple[list[ContourMap], str]:
    """The maps or, if there are none, a sentence that says why."""
    if assessment.job.site == UNFILED:
        return [], "No contour maps are drawn, because unfiled soundings may be from different sites."
    sounded = [pair for pair in mapped_points(assessment) if pair[0].profile]
    plane = plane_around(position for _, position in sounded) if sounded else None
    points, spots = [], list[Spot]()
    for candidate, position in sounded:
        spot = plane.metres(position) if plane else (0, 0)
        if all(math.dist(spot, other) > ONE_PEG_M for other in spots):
            points.append((candidate, position))
            spots.append(spot)
    if plane is None or len(points) < FEWEST_TO_CONTOUR:
        has = count(len(points), "such sounding") if points else "none"
        return [], _because(
            f"they need {FEWEST_TO_CONTOUR} soundings at known places on one site, and the survey has {has}"
        )
    if are_in_a_line(spots):
        return [], _because("the soundings lie along one line")
    triangles, marks = ground_between(spots), tuple(mark_of(*pair) for pair in points)
    maps: list[ContourMap] = []
    for measure in CONTOURED:
        values = tuple(measure.value(candidate) for candidate, _ in points)
        covered = tuple(one for one in triangles if all(values[corner] is not None for corner in one))
        if _is_worth_drawing(measure, values, covered, spots) and all(values != other.values for other in maps):
            maps.append(ContourMap(measure.name, measure, plane, marks, values, covered))
    return maps, "" if maps else _because("too few neighbouring soundings give values that differ")


def _is_worth_drawing(
    measure: Measure, values: Sequence[float | None], triangles: Sequence[Triangle], spots: Sequence[Spot]
) -> bool:
    corners = {corner for triangle in triangles for corner in triangle}
    if len(corners) < FEWEST_TO_CONTOUR or are_in_a_line([spots[corner] for corner in corners]):
        return False
    return len({measure.in_words(values[corner] or 0) for corner in corners}) > 1


def _because(reason: str) -> str:
    return f"No contour maps are drawn, because {reason}."
