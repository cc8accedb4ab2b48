"""The outcome of checking a draft, as a document and as JSON."""

from collections.abc import Sequence
from typing import Any

from vescheck.language.drafts.check import DraftCheck
from vescheck.language.drafts.guard import STATUSES, Checked
from vescheck.reference.figures import Figure
from vescheck.reports.document import Banner, Block, Bullets, Heading, Line, Paragraph, Strong, Tone, with_references
from vescheck.reports.findings import finding_blocks
from vescheck.rules.answer import plain
from vescheck.wording import OHM_M, count, listing, number

_TONES: dict[str, Tone] = {
    "Wrong": "bad",
    "Disputed, no warning": "doubt",
    "Disputed, with warning": "plain",
    "Unverified": "quiet",
    "Supported": "good",
}
OUTCOMES = tuple(_TONES)
"""Gravest first."""
_UNITS = {"resistivity": OHM_M, "length": "m"}
_EXCERPT_REACH = 110
_LIMITS = "Only figures are checked, against the transcription. Reasoning and pictures are not."


def outcome(checked: Checked) -> str:
    if checked.status == "disputed":
        return f"Disputed, {'with' if checked.warned else 'no'} warning"
    return checked.status.capitalize()


def outcome_tone(checked: Checked) -> Tone:
    return _TONES[outcome(checked)]


def shown(checked: Checked) -> str:
    """The figure as written, with the unit that it was taken to have if it has none of its own."""
    quote, written = checked.assertion.quote, checked.assertion.written
    if quote.kind == "label" or not written[-1].isdigit():
        return written
    return (
        f"{written} {_UNITS[quote.kind]}" if quote.scale == 1 else f"{number(float(quote.value))} {_UNITS[quote.kind]}"
    )


def summary(result: DraftCheck) -> Banner:
    tally, faults = result.tally, len(result.to_correct)
    if not result.figures:
        return Banner("No figures found", "The draft has no resistivity, depth, thickness or curve label.", "plain")
    warned = sum(checked.warned for checked in result.figures)
    notes = {"disputed": f" ({number(warned)} with a warning)" if warned else ""}
    counts = listing(f"{number(tally[status])} {status}{notes.get(status, '')}" for status in STATUSES if tally[status])
    text = f"{count(len(result.figures), 'figure')} checked: {counts}."
    if faults:
        return Banner(f"{count(faults, 'figure')} to correct", text, "bad" if tally["wrong"] else "doubt")
    if tally["unverified"] == len(result.figures):
        return Banner("Nothing could be verified", text, "doubt")
    return Banner("Nothing found wrong", text, "doubt" if result.notes else "good")


def excerpt(checked: Checked) -> Line:
    """The words around a figure, with the figure picked out."""
    text, quote = checked.assertion.text, checked.assertion.quote
    before, after = text[: quote.start], text[quote.end :].rstrip()
    if len(before) > _EXCERPT_REACH:
        before = "…" + before[-_EXCERPT_REACH:].partition(" ")[2]
    if len(after) > _EXCERPT_REACH:
        after = after[:_EXCERPT_REACH].rpartition(" ")[0] + "…"
    return [f"“{before}", Strong(checked.assertion.written, outcome_tone(checked)), f"{after}”"]


def figure_blocks(checked: Checked) -> list[Block]:
    """One figure in full: where it stands, what the record says, and the finding behind it."""
    blocks: list[Block] = [
        Heading(f"{outcome(checked)}: {shown(checked)}"),
        Paragraph([f"{checked.location.capitalize()}: ", *excerpt(checked)]),
        Paragraph([*checked.why, _advice(checked)]),
    ]
    return with_references(blocks + (finding_blocks(checked.finding, working=False) if checked.finding else []))


def draft_blocks(result: DraftCheck) -> list[Block]:
    blocks: list[Block] = [summary(result), *(Paragraph([note], "doubt") for note in result.notes)]
    for title in OUTCOMES:
        if lines := [_line(checked) for checked in result.figures if outcome(checked) == title]:
            blocks += [Heading(f"{title} ({number(len(lines))})"), Bullets(lines)]
    return [*with_references(blocks), Paragraph([_LIMITS], "quiet")]


def _line(checked: Checked) -> Line:
    opening: Line = [Strong(shown(checked), outcome_tone(checked)), f" in {checked.location}"]
    quoting = checked.needs_correcting and checked.assertion.text != checked.assertion.written
    return [*opening, *([", ", *excerpt(checked)] if quoting else []), ": ", *checked.why, _advice(checked)]


def _advice(checked: Checked) -> str:
    return " Say so beside the figure, or leave it out." if checked.status == "disputed" and not checked.warned else ""


def draft_json(result: DraftCheck) -> dict[str, Any]:
    return {"figures": [_figure_json(checked) for checked in result.figures], "notes": list(result.notes)}


def _figure_json(checked: Checked) -> dict[str, Any]:
    said, expected = checked.assertion, checked.expected
    cited: Sequence[Figure] = [part for part in (expected, checked.figure) if isinstance(part, Figure)]
    return {
        "value": said.quote.letters or float(said.quote.value),
        "status": checked.status,
        "warned": checked.warned,
        "unit": "ohm_m" if said.quote.kind == "resistivity" else "m" if said.quote.kind == "length" else None,
        "text": said.written,
        "location": checked.location,
        "station": checked.station.name if checked.station else None,
        "expected": expected.value if isinstance(expected, Figure) else expected,
        "source": f"{cited[0].source.short}, {cited[0].locator}" if cited else None,
        "reason": plain(checked.why),
    }
