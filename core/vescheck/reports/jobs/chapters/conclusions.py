"""The order of preference, the borehole to build, and what to do next."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from vescheck.jobs.candidates import Candidate
from vescheck.reports.document import Block, Heading, Line, Paragraph, Strong
from vescheck.reports.jobs.chapters.for_client import after_a_comma, shared
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.parts import SUGGESTED_MEANS, aquifer_is_suggested, interval, marked, table_of
from vescheck.reports.jobs.measures import UNKNOWN
from vescheck.reports.jobs.points import DECISIONS
from vescheck.wording import listing, measured, number


def default_prose(material: Material) -> str:
    if material.first is None:
        return ""
    return (
        "- Have the drilling supervised, and the cuttings and water strikes logged as it goes.\n"
        "- Set the casing and the screen by that log. Where it differs from this report, the log is right.\n"
        "- Grout the sanitary seal, and raise the top of the casing above any flood water.\n"
        "- Develop the borehole until the water runs clear, and test-pump it before choosing a pump."
    )


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    if material.assessment.preferred:
        yield Heading("Order of preference", 3)
        yield Paragraph([" ".join(_conclusion(material))])
        yield _order(material)
    if design := [*_design(material)]:
        yield from (Heading("Borehole design", 3), *design)
    if prose or material.first:
        yield Heading("Drilling and testing", 3)
        yield from prose
        yield Paragraph([_water_tests(material)])


def _conclusion(material: Material) -> Iterator[str]:
    assessment, first = material.assessment, material.first
    if first and first.decision == "drill":
        yield f"We recommend drilling at {first.name}, on the conditions in the summary."
    else:
        yield "We have not yet recommended a point." if first else "We do not recommend drilling."
    if reserves := material.shortlist[1:]:
        yield f"Our next choice is {listing((one.name for one in reserves), 'or')}."
    if first and (rejected := assessment.decided("reject")):
        yield f"We advise against {material.names(rejected)}."


def _order(material: Material) -> Block:
    points = material.assessment.preferred
    caption = "Our points in order of preference."
    if material.job.unranked and points[1:]:
        caption = "Our points in a suggested order, which we have not yet confirmed."
    if any(map(aquifer_is_suggested, points)):
        caption += " Some reasons rest on a suggested aquifer."
    decisions: list[Line] = [[Strong(DECISIONS[one.decision]) if one.decision else UNKNOWN] for one in points]
    return table_of(
        [
            ("Order", [[str(rank)] for rank in range(1, len(points) + 1)], False),
            ("Point", [[candidate.name] for candidate in points], False),
            ("Recommendation", decisions, False),
            ("Our reasons", [[_reasons(material, candidate)] for candidate in points], False),
        ],
        caption,
    )


def _reasons(material: Material, candidate: Candidate) -> str:
    reason = material.assessment.reason_for(candidate)
    return f"{reason} {candidate.point.recommendation.remarks}".strip()


def _design(material: Material) -> Iterator[Block]:
    """For the shortlist, and for any other open point that the user has described."""
    shortlist = material.shortlist
    others = [one for one in material.assessment.preferred if one not in shortlist and one.decision != "reject"]
    points = [*shortlist, *(one for one in others if one.point.recommendation.lithology)]
    if material.first and (expected := _expected(material.first)):
        yield Paragraph([expected])
    if designed := [candidate for candidate in points if candidate.plan.depths]:
        yield _depths(designed)
    if any(0 < (one.plan.casing_base_m or 0) < (one.plan.total_depth_m or 0) for one in designed):
        yield Paragraph(["Below the casing, the hole is left open."])
    for candidate in points:
        if candidate.plan.lithology:
            yield Paragraph([Strong(f"Expected at {candidate.name}: "), candidate.plan.lithology])
    faulty = [one for one in material.assessment.preferred if one not in shortlist]
    for fault in shared((candidate, text) for candidate in faulty for text in candidate.faults_of_record):
        yield Paragraph([f"At {material.names(fault.points)}, {after_a_comma(fault.text)}"], "doubt")


def _expected(candidate: Candidate) -> str:
    """The layers down to the borehole's depth, for the driller. Neighbours of one kind are one."""
    profile, total_m = candidate.profile, candidate.plan.total_depth_m
    if profile is None or not total_m or not all(layer.lithology for layer in profile.layers):
        return ""
    met = [layer for layer in profile.layers if layer.top_m < total_m]
    runs = [list(layers)[-1] for _, layers in groupby(met, lambda layer: layer.lithology)]
    said = [f"{layer.lithology} to {measured(layer.base_m or 0)} m" for layer in runs[:-1]]
    suggested = " These materials are only suggested." if any(layer.lithology_is_suggested for layer in met) else ""
    sequence = "; ".join([*said, f"{'then ' if said else ''}{runs[-1].lithology}"])
    return f"At {candidate.name} we expect the driller to meet {sequence}.{suggested}"


def _depths(points: Sequence[Candidate]) -> Block:
    def cells(top: str, base: str = "") -> list[Line]:
        return [[marked(_depth(one, top, base) or UNKNOWN, one.depths_are_suggested)] for one in points]

    note = SUGGESTED_MEANS if any(candidate.depths_are_suggested for candidate in points) else ""
    return table_of(
        [
            ("Point", [[candidate.name] for candidate in points], False),
            ("Target", cells("target_top_m", "target_base_m"), True),
            ("Total depth", cells("total_depth_m"), True),
            ("Casing to", cells("casing_base_m"), True),
            ("Screen", cells("screen_top_m", "screen_base_m"), True),
            ("Sanitary seal to", cells("seal_base_m"), True),
        ],
        f"Our design depths, in metres below ground.{note}",
    )


def _depth(candidate: Candidate, top: str, base: str) -> str:
    """`top` and `base` are fields of its plan. With no `base`, a single depth."""
    depths = candidate.plan.depths
    if base:
        return interval(depths.get(top), depths.get(base))
    return number(depths[top]) if top in depths else ""


def _water_tests(material: Material) -> str:
    tests = dict.fromkeys(test for advice in material.advice for test in advice.water_tests)
    return f"Before anyone drinks the water, have a laboratory test it for {listing(tests, most=len(tests))}."
