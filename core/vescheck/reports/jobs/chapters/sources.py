"""The stations that a job was compared with, and what is wrong in the papers that it quotes."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from vescheck.reference.areas import Area
from vescheck.reports.document import Block, Line, Paragraph, Span, Strong, TableBlock, Value, Where, spaced
from vescheck.reports.findings import finding_blocks
from vescheck.reports.jobs.chapters.material import Material
from vescheck.rules.answer import MOST_LISTED
from vescheck.rules.evidence import Member
from vescheck.rules.findings import Finding
from vescheck.wording import count


def stations(material: Material, prose: list[Block]) -> Iterator[Block]:
    answers, engine = [answer for _, answer in material.answers], material.engine
    members: dict[tuple[str, str], tuple[Member, date]] = {
        (member.station.id, member.figure.text): (member, answer.as_of)
        for answer in answers
        for member in answer.records
    }
    if not members:
        return
    yield from prose
    if len(members) > MOST_LISTED:
        yield Paragraph([f"The verdicts rest on {count(len(members), 'station')}, from the sources in the references."])
        return
    by_area: dict[Area, list[list[Line]]] = defaultdict(list)
    for (station, figure, _), on in sorted(members.values(), key=lambda one: one[0].value):
        faults: list[Span] = [
            Strong(found.title, "bad") if found.severity == "error" else found.title
            for found in engine.facts.findings(on, [station])
            if found.severity != "note"
        ]
        cells: list[Line] = [[station.title], [Value(figure, unit=False)], [station.aquifer_term.capitalize()]]
        by_area[station.area].append([*cells, [Where(figure)], spaced(faults, "; ") or ["None found"]])
    header = ("Station", "Resistivity (Ω·m)", "Layer", "Printed in", "Problems in the source")
    for area in sorted(by_area, key=lambda area: (all(answer.area != area for answer in answers), area.name)):
        yield TableBlock(
            header, by_area[area], [f"Stations in {area.name}, each with its trusted value."], frozenset({1})
        )


def problems(material: Material) -> Iterator[Block]:
    """Those that an answer raises, and any other error in which a figure that it quotes takes part."""
    findings: dict[object, Finding] = {}
    engine = material.engine
    for _, answer in material.answers:
        quoted = {part for statement in (*answer.reasons, *answer.cautions) for part in statement}
        cited = [member.station for member in answer.records if member.figure in quoted]
        touched = [
            found
            for found in (engine.facts.findings(answer.as_of, cited) if cited else ())
            if found.severity == "error" and any(quoted.intersection(side.figures) for side in found.sides)
        ]
        findings |= {found.key: found for found in (*answer.findings, *touched)}
    if findings:
        yield Paragraph(["These concern the published figures that the verdicts quote, not our own measurements."])
    for finding in findings.values():
        for block in finding_blocks(finding, 4, working=False):
            caption = [f"{finding.title}: the figures for {finding.where}."]
            yield TableBlock(block.header, block.rows, caption) if isinstance(block, TableBlock) else block
