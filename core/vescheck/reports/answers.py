"""An answer as a document, in the one order that every front end shows."""

from vescheck.reports.document import (
    Banner,
    Block,
    Bullets,
    Folded,
    Heading,
    Illustration,
    Line,
    Link,
    Paragraph,
    References,
    TableBlock,
    Tone,
    Value,
    Where,
    section,
)
from vescheck.reports.findings import finding_blocks, history_lines
from vescheck.rules.answer import MOST_LISTED, Answer, Edition, LayerTable, Restatement
from vescheck.rules.place_words import locality_in_words
from vescheck.rules.regional_reasons import TYPICAL, bars_in_words
from vescheck.rules.verdict import Verdict
from vescheck.wording import count, day, listing

VERDICT_TONES: dict[Verdict | None, Tone] = {
    "normal": "good",
    "uncertain": "doubt",
    "anomalous": "bad",
    None: "plain",
}
_SOURCE_WORDS = {
    "normal": "The source holds",
    "anomalous": "The source does not hold",
    "uncertain": "Cannot be checked",
}
_OTHER_WORDS = {"lookup": "On record", "compare": "Comparison", "unclear": "Not understood"}


def verdict_word(answer: Answer) -> str:
    """A question about a source is never worded as a verdict on the ground."""
    if answer.word:
        return answer.word
    if answer.intent in _OTHER_WORDS or answer.verdict is None:
        return _OTHER_WORDS.get(answer.intent, _OTHER_WORDS["lookup"])
    return answer.verdict.capitalize() if answer.intent == "reading" else _SOURCE_WORDS[answer.verdict]


def banner(answer: Answer) -> Banner:
    word = verdict_word(answer)
    text = answer.headline.removeprefix(f"{word}. ")
    return Banner(f"{word}, with a warning" if _is_qualified(answer) else word, text, tone_of(answer))


def tone_of(answer: Answer) -> Tone:
    return "doubt" if _is_qualified(answer) else VERDICT_TONES[answer.verdict]


def _is_qualified(answer: Answer) -> bool:
    """Whether its word alone would reassure someone who ought to be warned."""
    return answer.warned and (answer.verdict == "normal" or answer.word == TYPICAL)


def place_line(answer: Answer) -> list[Block]:
    """The place and the ground that were taken, and how a position was converted."""
    if answer.locality is None or answer.question is None:
        return []
    return [Paragraph([f"{locality_in_words(answer.locality)} {answer.question.conversion}".strip()], "quiet")]


def picture_caption(answer: Answer, reading: str = "The reading") -> str:
    assert answer.picture is not None
    if answer.region:
        surveys = "each survey" if answer.basis in ("regional", "none") else "what is local, then each other survey"
        text = f"{reading} against {surveys} of {answer.region.setting}, nearest first, on a log scale."
        text += f" A hollow bar does not hold it. {bars_in_words(answer.region)}".rstrip()
    elif answer.picture.reading_ohm_m:
        text = f"{reading} among the values on record, on a log scale."
    else:
        text = "The values on record, on a log scale."
    return f"{text} The grey shading is the reading's range." if answer.picture.range_ohm_m else text


def edition_in_words(edition: Edition) -> str:
    local = f", with {count(edition.local_records, 'record')} from this computer" if edition.local_records else ""
    others = f", beside that of {listing(edition.other_signers)}" if edition.other_signers else ""
    return f"Snapshot {edition.id[:12]} of {day(edition.created_at.date())}, signed by {edition.signer}{others}{local}"


def basis(answer: Answer) -> str:
    return f"{edition_in_words(answer.snapshot)}. Rules version {answer.rules_version}, as of {day(answer.as_of)}."


def _opening(answer: Answer, *, accepted: bool) -> list[Block]:
    """The banner, with how a question in plain words was taken."""
    sentence, assumptions = answer.restatement or Restatement()
    understood = [Paragraph([f"Understood as: {sentence}"], "quiet")] if sentence else []
    assumed = section("Assumed", [[assumption] for assumption in assumptions])
    if accepted:
        return [banner(answer), *understood, *assumed]
    return [*assumed, banner(answer), *understood]


def answer_blocks(answer: Answer, *, accepted: bool = False) -> list[Block]:
    """Whatever was assumed comes before the verdict, unless the reader has already `accepted` it."""
    blocks: list[Block] = [
        *_opening(answer, accepted=accepted),
        *(Paragraph([notice], "doubt") for notice in answer.snapshot.notices),
        *place_line(answer),
    ]
    if answer.picture:
        blocks.append(Illustration(answer.picture, picture_caption(answer)))
    blocks += section("Why" if answer.verdict else "Details", answer.reasons)
    blocks += section("Depths on record", answer.depths)
    blocks += map(_layers, answer.layers)
    blocks += section("Bear in mind", answer.cautions)
    if answer.findings:
        blocks.append(Heading("Problems in the sources"))
        blocks += [block for finding in answer.findings for block in finding_blocks(finding)]
    blocks += section("Conflict history", history_lines(answer.history))
    blocks += section("Possible causes", answer.causes)
    blocks += section("What to do next", answer.next_steps)
    if sources := answer.sources:
        blocks += [Heading("Sources"), References(sources)]
    if used := _rules_and_records(answer):
        blocks.append(Folded("Rules and records used", used))
    return [*blocks, Paragraph([basis(answer)], "quiet")]


def _layers(table: LayerTable) -> TableBlock:
    rows: list[list[Line]] = [
        [[str(row.number)], *([Value(cell, unit=False) if cell else "–"] for cell in row.figures), [row.note]]
        for row in table.rows
    ]
    caption: Line = [f"Layers at {table.station.title}, from ", Where(table.station.layers[0].resistivity, row=False)]
    header = ("Layer", "Resistivity (Ω·m)", "Thickness (m)", "Depth to base (m)", "Note")
    return TableBlock(header, rows, caption, numeric=frozenset({1, 2, 3}))


def _rules_and_records(answer: Answer) -> list[Block]:
    blocks: list[Block] = [Bullets([[rule] for rule in answer.rules])] if answer.rules else []
    if len(answer.records) > MOST_LISTED:
        blocks.append(Paragraph([f"{count(len(answer.records), 'station')} were used. The library lists them."]))
    elif answer.records:
        rows = [
            (
                [Link(station.title, station)],
                [Value(figure, unit=False)],
                [station.aquifer_term],
                [Where(figure)],
            )
            for station, figure, _ in answer.records
        ]
        blocks.append(TableBlock(("Station", "Resistivity (Ω·m)", "Layer", "Printed in"), rows, numeric=frozenset({1})))
    return blocks
