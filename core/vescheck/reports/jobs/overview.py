"""A job at a glance, narrow enough for a terminal."""

from collections.abc import Iterator

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.reports.document import Block, Bullets, Heading, Line, Paragraph, TableBlock, section
from vescheck.reports.jobs.measures import MISFIT, OVERBURDEN, RESISTIVITY, THICKNESS, TOP, UNKNOWN, Measure
from vescheck.reports.jobs.points import DECISIONS
from vescheck.rules.locality import Locality
from vescheck.rules.place_words import locality_in_words
from vescheck.rules.regional_reasons import TYPICAL
from vescheck.wording import OHM_M, count, listing

_MEASURES = (MISFIT, RESISTIVITY, TOP, THICKNESS, OVERBURDEN)
_HEADER = ("#", "Point", "Curve", "Misfit", OHM_M, "Top", "Thick", "Overb.", "Verdict")
_NUMERIC = frozenset({0, 3, 4, 5, 6, 7})
_KEY = f"{OHM_M}, Top and Thick are the aquifer's. Lengths are in m, and the misfit in %."
_SUGGESTED, _WARNED, _TYPICAL = "*", "!", "typical"


def overview(assessment: Assessment) -> Iterator[Block]:
    job, preferred = assessment.job, assessment.preferred
    yield Heading(f"{job.title}: {count(len(preferred), 'point')}")
    yield Paragraph([place_in_brief(assessment)])
    if not preferred:
        return
    yield TableBlock(_HEADER, [_row(assessment, candidate) for candidate in preferred], numeric=_NUMERIC)
    yield Bullets([[line] for line in _key(assessment)])
    yield Paragraph([decisions_in_words(assessment)])
    reasons = [[f"{ranked.candidate.name}: {ranked.reason}"] for ranked in assessment.suggested_order]
    yield from section("The suggested order", reasons)
    yield from cautions(assessment)


def place_in_brief(assessment: Assessment) -> str:
    if assessment.locality == Locality():
        return "Its place is not known. The positions of its points will give it."
    return locality_in_words(assessment.locality)


def decisions_in_words(assessment: Assessment) -> str:
    """`Drill: VES 3. Reserve: VES 1 and VES 2.`"""
    said = [
        f"{label}: {listing(one.name for one in decided)}."
        for decision, label in DECISIONS.items()
        if decision and (decided := assessment.decided(decision))
    ]
    return " ".join(said if assessment.decided("drill") else [*said, "No point is chosen for drilling yet."])


def cautions(assessment: Assessment) -> list[Block]:
    lines = [[f"{one.name}: {caution}"] for one in assessment.preferred for caution in assessment.cautions(one)]
    return list(section("To check", lines))


def _row(assessment: Assessment, candidate: Candidate) -> list[Line]:
    profile, answer = candidate.profile, candidate.answer
    verdict = UNKNOWN
    if answer and answer.verdict:
        verdict = _TYPICAL if answer.word == TYPICAL else answer.verdict
        verdict += f" {_WARNED}" if answer.warned else ""
    cells = (
        *(str(assessment.rank_of(candidate)), candidate.name, (profile and profile.curve_type) or UNKNOWN),
        *(_figure(measure, candidate) for measure in _MEASURES),
        verdict,
    )
    return [[cell] for cell in cells]


def _figure(measure: Measure, candidate: Candidate) -> str:
    is_marked = measure is RESISTIVITY and _aquifer_is_suggested(candidate)
    return f"{_SUGGESTED if is_marked else ''}{measure.text(candidate)}"


def _aquifer_is_suggested(candidate: Candidate) -> bool:
    return candidate.profile is not None and candidate.profile.aquifer_is_suggested


def _key(assessment: Assessment) -> Iterator[str]:
    yield _KEY
    if any(map(_aquifer_is_suggested, assessment.candidates)):
        yield f"{_SUGGESTED} marks an aquifer that is only suggested, as is all that follows from it."
    if any(one.answer and one.answer.word == TYPICAL for one in assessment.candidates):
        yield f"“{_TYPICAL}” is typical of the region. Only a local survey could show it to be normal."
    if any(one.answer and one.answer.warned for one in assessment.candidates):
        yield f"{_WARNED} marks a verdict with a warning, which the report gives in full."
    if assessment.job.unranked:
        yield "The order is only suggested."
