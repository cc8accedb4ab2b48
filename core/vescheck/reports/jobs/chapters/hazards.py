"""Distances to what could pollute a borehole. What was not checked is said once, in words."""

from collections import defaultdict
from collections.abc import Iterator

from vescheck.jobs.candidates import Candidate
from vescheck.jobs.hazards import GUIDE, Hazard, distance_in_words, hazards_of
from vescheck.jobs.model import Distance
from vescheck.reports.document import Block, Line, Paragraph, Span, Strong, TableBlock, spaced
from vescheck.reports.jobs.chapters.for_client import sentence
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.points import TONES
from vescheck.wording import listing, number

_Found = dict[Distance | None, list[Candidate]]
"""The points at each distance from one kind of hazard. None is not checked."""


def default_prose(material: Material) -> str:
    return "A borehole must stand clear of anything that could pollute it, or that it could interfere with."


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    found: dict[Hazard, _Found] = {hazard: defaultdict(list) for hazard in hazards_of(material.job)}
    for candidate in material.assessment.preferred:
        for check in candidate.hazards:
            found[check.hazard][check.distance].append(candidate)
    asked = {hazard: points for hazard, points in found.items() if points}
    if not asked:
        return
    measured = {hazard: points for hazard, points in asked.items() if any(points)}
    yield from prose
    yield Paragraph(_whose_limits(list(asked)))
    if measured:
        rows = [
            [[hazard.name], [_least(hazard)], _distances(material, hazard, points)]
            for hazard, points in measured.items()
        ]
        caption = (
            "Our distances to the nearest hazard of each kind. “Over” means that none was found within that distance."
        )
        yield TableBlock(("Hazard", "Least distance", "Distance found"), rows, [caption])
    yield from _unchecked(material, asked)


def _whose_limits(hazards: list[Hazard]) -> Line:
    ours = any(hazard.least_m and not hazard.in_guide for hazard in hazards)
    return [
        "The least distances follow a published guide to supervising drilling ",
        GUIDE,
        ", except those marked as ours." if ours else ".",
        " Where we know of no limit, the distance is a matter of judgement.",
    ]


def _least(hazard: Hazard) -> str:
    return f"{number(hazard.least_m)} m{'' if hazard.in_guide else ', ours'}" if hazard.least_m else "None known"


def _distances(material: Material, hazard: Hazard, found: _Found) -> Line:
    said: list[Span] = []
    for distance, points in found.items():
        if distance:
            text, standing = f"{distance_in_words(distance)} at {material.names(points)}", hazard.standing(distance)
            text = text if said else sentence(text)
            is_amiss = standing in ("breach", "not shown to be met")
            said.append(Strong(f"{text}: {standing}", TONES[standing]) if is_amiss else text)
    return spaced(said, "; ")


def _unchecked(material: Material, asked: dict[Hazard, _Found]) -> Iterator[Block]:
    """A hazard that was checked at some points has a row, which names them."""
    nowhere = [hazard for hazard, points in asked.items() if not any(points)]
    if any(None in points and any(points) for points in asked.values()):
        yield Paragraph(["Where a row does not name a point, that distance was not checked there."])
    if nowhere:
        names = [f"{hazard.name.lower()}{f' (keep {_least(hazard)})' if hazard.least_m else ''}" for hazard in nowhere]
        yield Paragraph(
            [
                Strong("Not checked. "),
                "These may be present, and should be looked for before drilling: ",
                f"{listing(names, most=len(names))}.",
            ]
        )
