"""The outcome of checking a draft, as a document and as JSON."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from vescheck.language.drafts.check import DraftCheck
from vescheck.language.drafts.guard import STATUSES, Checked
from vescheck.language.drafts.records import RecordedValue
from vescheck.reference.figures import Figure
from vescheck.reference.stations import LAYER_QUANTITIES, Station
from vescheck.reports.document import (
    Banner,
    Block,
    Bullets,
    Heading,
    Line,
    Paragraph,
    Span,
    Strong,
    TableBlock,
    Tone,
    Value,
    spaced,
    with_references,
)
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
    if to_compare := sum(map(is_worth_a_comment, result.figures)):
        text += f" Compare {count(to_compare, 'unverified figure')} with the record yourself."
    return Banner("Nothing found wrong", text, "doubt" if result.notes or to_compare else "good")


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
    if checked.station and checked.record:
        blocks.append(record_table(checked.station, checked.record, checked))
    return with_references(blocks + (finding_blocks(checked.finding, working=False) if checked.finding else []))


def record_table(station: Station, record: Sequence[RecordedValue], checked: Checked | None = None) -> TableBlock:
    """What holds today for each layer. The values that the figure could be a rounding of are picked out."""
    rows: list[list[Line]] = []
    for layer in dict.fromkeys(entry.layer for entry in record if entry.measure == "resistivity"):
        cells = [_standing(record, layer, measure) for measure in LAYER_QUANTITIES]
        shown_cells = [spaced((_cell(entry, checked) for entry in cell), " or ") or ["–"] for cell in cells]
        rows.append([[_layer_title(station, layer)], *shown_cells])
    header = ("Layer", f"Resistivity ({OHM_M})", "Thickness (m)", "Depth to base (m)")
    caption: Line = [Strong(f"On record for {station.title}"), " ", station.source]
    return TableBlock(header, rows, caption, numeric=frozenset({1, 2, 3}))


def _standing(record: Sequence[RecordedValue], layer: int | None, measure: str) -> list[RecordedValue]:
    """Each figure once, without those that are set aside."""
    alike = (entry for entry in record if entry[:2] == (layer, measure) and entry.standing != "set aside")
    return list({Decimal(entry.figure.text): entry for entry in alike}.values())


def _cell(entry: RecordedValue, checked: Checked | None) -> Span:
    if entry.standing == "disputed":
        return Strong(f"{entry.figure.text} (disputed)", "doubt")
    quote = checked.assertion.quote if checked else None
    if quote and (quote.kind == "resistivity") == (entry.measure == "resistivity") and quote.rounds(entry.value):
        return Strong(f"▸ {entry.figure.text}")
    return Value(entry.figure, unit=False)


def _layer_title(station: Station, layer: int | None) -> str:
    if layer is None:
        return "Aquifer"
    return f"{layer}, {station.aquifer_term}" if layer == station.aquifer_layer else str(layer)


def is_worth_a_comment(checked: Checked) -> bool:
    """What must be corrected, and what a person should compare with a station's record."""
    return checked.needs_correcting or (checked.status == "unverified" and checked.station is not None)


def comment_on(checked: Checked, *, placed: bool) -> str:
    """A comment's text, a line to a paragraph. One that is not `placed` on its figure says where that is."""
    where = "" if placed else f" in {checked.location}"
    lines = [f"{outcome(checked)}: {shown(checked)}{where}. {plain(checked.why)}{_advice(checked)}"]
    if checked.station and checked.record:
        lines.append(f"On record for {checked.station.title} ({checked.station.source.short}):")
        for layer in dict.fromkeys(entry.layer for entry in checked.record if entry.measure == "resistivity"):
            entries = [entry for measure in LAYER_QUANTITIES for entry in _standing(checked.record, layer, measure)]
            opening = f"Layer {_layer_title(checked.station, layer)}" if layer else "Aquifer"
            lines.append(f"{opening}: {', '.join(map(_in_words, entries))}")
    return "\n".join(lines)


def _in_words(entry: RecordedValue) -> str:
    name = "" if entry.measure == "resistivity" else f"{entry.measure} "
    return f"{name}{entry.figure.shown}{' (disputed)' if entry.standing == 'disputed' else ''}"


def comments_written(result: DraftCheck, name: str) -> str:
    return f"Wrote {name}, with {count(sum(map(is_worth_a_comment, result.figures)), 'comment')}."


def draft_blocks(result: DraftCheck) -> list[Block]:
    blocks: list[Block] = [summary(result), *(Paragraph([note], "doubt") for note in result.notes)]
    for title in OUTCOMES:
        if lines := [_line(checked) for checked in result.figures if outcome(checked) == title]:
            blocks += [Heading(f"{title} ({number(len(lines))})"), Bullets(lines)]
        if title == "Unverified":
            records = {one.station: one.record for one in result.figures if one.station and one.record}
            blocks += [record_table(station, record) for station, record in records.items()]
    return [*with_references(blocks), Paragraph([_LIMITS], "quiet")]


def _line(checked: Checked) -> Line:
    opening: Line = [Strong(shown(checked), outcome_tone(checked)), f" in {checked.location}"]
    quoting = is_worth_a_comment(checked) and checked.assertion.text != checked.assertion.written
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
