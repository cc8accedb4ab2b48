"""A job's maps, sections and logs, each with a caption for the client."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.traverses import LaidTraverse, Stop, traverses_of
from vescheck.places.model import state_title
from vescheck.reference.drilling import Drilling
from vescheck.reference.model import Reference
from vescheck.reports.document import Illustration
from vescheck.reports.jobs.measures import CONDUCTANCE, OVERBURDEN, RESISTIVITY, THICKNESS, TOP
from vescheck.reports.jobs.plates.along import Strip, strips_of
from vescheck.reports.jobs.plates.contours import ContourMap, contour_maps_of
from vescheck.reports.jobs.plates.log import log_as_drilled, log_of
from vescheck.reports.jobs.plates.maps import location_map_of, mapped_points, site_map_of
from vescheck.reports.jobs.plates.pseudosection import pseudosection_of
from vescheck.reports.jobs.plates.section import section_of
from vescheck.wording import listing, natural_key

_CONTOURED = {
    RESISTIVITY: "Resistivity of the aquifer.",
    THICKNESS: "Thickness of the aquifer.",
    TOP: "Depth to the top of the aquifer.",
    OVERBURDEN: "Thickness of the overburden.",
    CONDUCTANCE: "Conductance of the layers above the aquifer, S. The higher it is, the better they protect the water.",
}
_MOST_NAMED = 5


class Gallery(NamedTuple):
    figures: list[Illustration]
    traverses: list[LaidTraverse]
    absent: str
    """What the user must do for the figures that are missing, or why there can be none."""


def gallery(assessment: Assessment, reference: Reference) -> Gallery:
    """Every figure of a job, with the logs last."""
    logs = filter(None, map(borehole_log, assessment.preferred))
    if not assessment.candidates:
        absent = "Add soundings to see their logs, sections and maps."
    elif not mapped_points(assessment):
        absent = "Give the points positions for a site map, contour maps, and sections to scale."
    else:
        absent = why_no_contour_maps(assessment)
    return Gallery([*job_figures(assessment, reference), *logs], traverses_of(assessment), absent)


def job_figures(assessment: Assessment, reference: Reference) -> list[Illustration]:
    """All but the logs, in the order of a report."""
    maps = filter(None, [location_map(assessment, reference), site_map(assessment, reference)])
    return [*maps, *sections(assessment, reference), *pseudosections(assessment), *contour_maps(assessment)]


def location_map(assessment: Assessment, reference: Reference) -> Illustration | None:
    """None unless the job has a place or a position in Nigeria."""
    plate = location_map_of(assessment, reference)
    if plate is None:
        return None
    caption = f"Location of the site in {state_title(plate.state)}."
    if not mapped_points(assessment):
        caption += f" The mark is at the centre of {assessment.locality.name}, since no position was recorded."
    return Illustration(plate, caption)


def site_map(assessment: Assessment, reference: Reference) -> Illustration | None:
    """None unless a point has a position."""
    plate = site_map_of(assessment, reference)
    if plate is None:
        return None
    shown = {mark.point_id for mark in plate.marks}
    absent = [one for one in assessment.candidates if one.id not in shown]
    things = ["the points surveyed"]
    things += ["the line of each section" if plate.tracks[1:] else "the line of the section"] if plate.tracks else []
    things += ["what is on record nearby"] if None in shown else []
    sentences = [f"Map of the site, with {listing(things)}."]
    for reason, names in (
        ("with no position", [one.name for one in absent if not one.point.position]),
        ("far from the other points", [one.name for one in absent if one.point.position]),
    ):
        if names:
            sentences.append(f"Not shown, {reason}: {listing(names, most=_MOST_NAMED)}.")
    return Illustration(plate, " ".join(sentences))


def sections(assessment: Assessment, reference: Reference) -> list[Illustration]:
    """One for each traverse that has two fitted soundings, or several for a long one."""
    illustrations = []
    for strip, stops in _strips(assessment, "Geoelectric section"):
        caption = f"{_opening(strip)} Layers are interpreted at each sounding, and inferred between them."
        layers = (layer for stop in stops if stop.candidate.profile for layer in stop.candidate.profile.layers)
        if any(layer.lithology_is_suggested for layer in layers):
            caption += " Lithologies are suggested by resistivity."
        illustrations.append(Illustration(section_of(strip, stops, assessment, reference.drillings), caption))
    return illustrations


def pseudosections(assessment: Assessment) -> list[Illustration]:
    """One for each of `sections`."""
    meaning = "It shows the readings as measured. A wider spacing, AB/2, sees deeper but is not itself a depth."
    return [
        Illustration(pseudosection_of(strip, stops), f"{_opening(strip)} {meaning}")
        for strip, stops in _strips(assessment, "Pseudosection")
    ]


def contour_maps(assessment: Assessment) -> list[Illustration]:
    return [Illustration(plate, _contour_caption(plate)) for plate in contour_maps_of(assessment)[0]]


def why_no_contour_maps(assessment: Assessment) -> str:
    """A sentence for the client, or nothing if there are some."""
    return contour_maps_of(assessment)[1]


def borehole_log(candidate: Candidate) -> Illustration | None:
    """None with neither a fitted sounding nor a depth. A rejected point is given no suggested borehole."""
    log = log_of(candidate)
    if log is None:
        return None
    design = "suggested borehole" if log.depths_are_suggested else "borehole design"
    if not (log.parts or log.total_depth_m):
        caption = f"Layers interpreted at {candidate.name}, to scale."
    elif log.strata:
        caption = f"Layers interpreted at {candidate.name} beside the {design}, to scale in depth."
    else:
        caption = f"The {design} at {candidate.name}, to scale in depth."
    return Illustration(log, caption)


def drilled_log(candidate: Candidate, hole: Drilling) -> Illustration:
    caption = f"Layers interpreted at {candidate.name} beside the driller's log, to scale in depth."
    return Illustration(log_as_drilled(candidate, hole), caption)


def _strips(assessment: Assessment, kind: str) -> Iterator[tuple[Strip, Sequence[Stop]]]:
    for traverse in traverses_of(assessment):
        yield from strips_of(traverse, kind)


def _opening(strip: Strip) -> str:
    opening = f"{strip.title}, from {strip.headings[0].name} to {strip.headings[-1].name}."
    if strip.line is None:
        return f"{opening} The soundings are evenly spaced, not to scale."
    if strip.left_out:
        return f"{opening} Left out, as too far along the line to join: {listing(strip.left_out, most=_MOST_NAMED)}."
    return opening


def _contour_caption(plate: ContourMap) -> str:
    caption = f"{_CONTOURED[plate.measure]} Contours are interpolated between the soundings."
    if without := [mark.label for mark, value in zip(plate.marks, plate.values, strict=True) if value is None]:
        names = listing(sorted(without, key=natural_key), most=_MOST_NAMED)
        caption += f" None are drawn beside {names}, where no value was found."
    return caption
