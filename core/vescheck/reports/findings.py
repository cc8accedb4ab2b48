"""Findings and the conflict history as documents."""

from collections.abc import Iterable, Sequence

from vescheck.reports.document import (
    Block,
    Bullets,
    Heading,
    Line,
    Link,
    Paragraph,
    Span,
    Strong,
    TableBlock,
    Tone,
    Value,
    Where,
    spaced,
)
from vescheck.rules.findings import Finding, Severity, Side, Standing
from vescheck.rules.history import ASSESSMENTS, HistoryItem
from vescheck.wording import count, day, listing

SEVERITY_TONES: dict[Severity, Tone] = {"error": "bad", "caution": "doubt", "note": "quiet"}
STANDING_TONES: dict[Standing, Tone] = {
    "trusted": "good",
    "set aside": "bad",
    "disputed": "doubt",
    "stands": "plain",
}


def tally(findings: Sequence[Finding]) -> str:
    """`11 errors, 8 cautions and 3 notes`."""
    totals = ((severity, sum(found.severity == severity for found in findings)) for severity in SEVERITY_TONES)
    return listing(count(total, severity) for severity, total in totals if total) or "no findings"


def finding_blocks(finding: Finding, level: int = 3, *, working: bool = True) -> list[Block]:
    """Both sides with their locators, which is trusted and why, and any erratum or decision."""
    blocks: list[Block] = [
        Heading(f"{finding.title}: {finding.where}", level),
        Paragraph([Strong(f"{finding.severity.capitalize()}. ", SEVERITY_TONES[finding.severity]), finding.text]),
        TableBlock(("Side", "Value", "Printed in", "Standing"), [_side(side) for side in finding.sides]),
        Paragraph([finding.trust]),
    ]
    for station, amendment in finding.amendments:
        source = amendment.figure.source
        settled = f"the {amendment.fact} of {station.title} is taken as "
        opening = Strong(f"{source.kind.capitalize()} by {source.by}: ")
        why = f" from {day(amendment.start)}. {amendment.why}"
        blocks.append(Paragraph([opening, settled, Value(amendment.figure), why]))
    return [*blocks, Bullets([[line] for line in finding.working])] if working else blocks


def _side(side: Side) -> list[Line]:
    shown: list[Span] = [side.computed] if side.computed else []
    for figure in () if side.computed else side.figures:
        named = len(side.figures) > 1 and figure.quantity != "resistivity"
        shown += [*([", "] if shown else []), *([f"{figure.quantity} "] if named else []), Value(figure)]
    one_row = len({figure.row for figure in side.figures}) == 1
    where = [Where(figure, one_row) for figure in side.figures[:1]]
    return [[side.label], shown, where, [Strong(side.standing.capitalize(), STANDING_TONES[side.standing])]]


def decision_in_words(item: HistoryItem) -> str:
    if item.decision is None:
        return "Not decided." if item.status == "open" else "No side was kept."
    against = ", which the figures do not bear out" if item.decision_holds is False else ""
    return f"Kept {item.decision}{against}."


def history_blocks(item: HistoryItem, level: int = 3) -> list[Block]:
    says: list[Span] = [item.figures_say] if item.figures_say else []
    rows: list[tuple[str, Line]] = [
        ("Station", spaced(Link(station.title, station) for station in item.stations)),
        ("About", [item.about] if item.about else []),
        ("Sides", [" against ".join(item.sides)] if item.sides else []),
        ("Assessed as", [ASSESSMENTS[item.assessment]]),
        ("Status", [item.status.capitalize()]),
        (
            "Recorded decision",
            [Strong(decision_in_words(item), "bad" if item.decision_holds is False else "plain")],
        ),
        ("What the figures say", [*says, " See ", Where(item.figure), "."] if item.figure else says),
        ("Standing instruction", [item.instruction] if item.instruction else []),
        (
            "Dates",
            ["\n".join(f"{day(event.on)}: {event.what}" for event in item.events)] if item.events else [],
        ),
    ]
    return [
        Heading(item.title, level),
        Paragraph([item.summary]),
        TableBlock((), [([name], line) for name, line in rows if line]),
    ]


def history_lines(items: Iterable[HistoryItem]) -> list[Line]:
    """One line for each item, to stand beside an answer."""
    lines: list[Line] = []
    for item in items:
        sides = f", {' against '.join(item.sides)}" if item.sides else ""
        seen = f", {day(item.events[-1].on)}" if item.events else ""
        says = f" {item.figures_say}" if item.decision_holds is False else ""
        instruction = f" Standing instruction: {item.instruction}" if item.instruction else ""
        what = f"{item.about or item.summary}{sides}. {ASSESSMENTS[item.assessment]}. {decision_in_words(item)}"
        lines.append([Strong(item.title), f" ({item.status}{seen}): {what}{says}{instruction}"])
    return lines
