"""A whole draft, block by block, through the number guard."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from vescheck.files.document import Block, Document, Heading, is_caption, rejoin
from vescheck.files.grid import Grid
from vescheck.language.drafts import cues
from vescheck.language.drafts.assertions import AUTHOR, NOBODY, Assertion, Context
from vescheck.language.drafts.guard import Checked, Guard, Status
from vescheck.language.drafts.sentences import read_passage
from vescheck.language.drafts.subjects import Names
from vescheck.language.drafts.tables import caption_context, read_table
from vescheck.language.mentions import MentionFinder
from vescheck.progress import Progress
from vescheck.rules.evidence import Engine

_LONGEST_TITLE = 110
_SUBHEADING = re.compile(
    r"[\d. ]*(?:(?:the|and|aquifers?|layers?|model|curve|type|resistivity|depths?|thickness|parameters)\b,? ?)+:?", re.I
)
_OWN_SECTION = re.compile(r"\b(?:recommend\w*|candidate\w*|field (?:results?|data|work))\b", re.I)


@dataclass(frozen=True)
class DraftCheck:
    figures: Sequence[Checked]
    """In the draft's order."""
    notes: Sequence[str]
    """What could not be read. Always show them."""
    as_of: date

    @property
    def tally(self) -> Counter[Status]:
        return Counter(checked.status for checked in self.figures)

    @property
    def to_correct(self) -> list[Checked]:
        return [checked for checked in self.figures if checked.needs_correcting]


def check_draft(
    draft: Document, engine: Engine, finder: MentionFinder, on: date, progress: Progress | None = None
) -> DraftCheck:
    guard = Guard(engine, on)
    found = read_blocks(Names(engine.reference, finder), draft.blocks, progress or Progress())
    figures = [replace(guard.check(said), location=location) for location, said in found if said.is_measurement]
    return DraftCheck(figures, draft.notes, on)


def read_blocks(names: Names, blocks: Sequence[Block], progress: Progress) -> Iterator[tuple[str, Assertion]]:
    """Every number and label, with where it stands."""
    section = carried = lead = Context()
    last = NOBODY
    for index, block in enumerate(blocks):
        if index % 20 == 0:
            progress.step("Checking figures", index / len(blocks))
        if isinstance(block, Grid):
            context = _table_context(names, blocks, index, section, lead)
            rows = [[rejoin(cell.split("\n")) for cell in row] for row in block.rows]
            for row, said in read_table(names, rows, context, progress):
                yield f"{block.location}, row {row}", said
            lead = section
            continue
        is_title = isinstance(block, Heading) or _looks_like_title(block.text)
        context = section if section.subject != NOBODY and not is_title else replace(section, subject=carried.subject)
        if re.match(r"Its? ", block.text) and last.stations:
            context = replace(context, subject=last)
        passage = read_passage(names, block.text, Context(carried.subject) if is_title else context, progress)
        yield from ((block.location, said) for said in passage.assertions)
        last = passage.context.subject
        lead = _announced(names, block.text)
        carried = Context(replace(last, loose=True))
        if is_title and not is_caption(block.text):
            if _SUBHEADING.fullmatch(block.text) and lead.subject == NOBODY:
                section = replace(section, layer=lead.layer)
            elif isinstance(block, Heading) or lead.subject != NOBODY or not block.text.endswith(":"):
                section = lead
        elif block.text.endswith(":") and lead.subject != NOBODY:
            carried = Context(lead.subject)


def _looks_like_title(text: str) -> bool:
    """Plain text has no headings, only short lines without a full stop."""
    return (
        len(text) <= _LONGEST_TITLE
        and text[-1] not in ".;,?!"
        and not re.search(r"\d ?(?:m\b|k?Ω|ohm)|: \d|: [AQHK]+\b", text, re.I)
    )


def _announced(names: Names, text: str) -> Context:
    """What a heading, a caption or a line that leads into a table says of whatever follows."""
    text = text[-400:]
    cited = bool(cues.PUBLISHED.search(text))
    subject = read_passage(names, text, Context()).context.subject
    if (cues.OWN.search(text) or _OWN_SECTION.search(text) or (cues.POINT.match(text) and subject.loose)) and not cited:
        subject = AUTHOR
    elif subject.area and not cited:
        subject = replace(subject, loose=subject.loose or len(text.split()) > 3)
    about_aquifers = [cue.meaning for cue in cues.layers(text)] == ["aquifer"] and not re.search(r"\blayer", text, re.I)
    return Context(subject, "aquifer" if about_aquifers else None, warned=cues.warns(text), cited=cited)


def _table_context(names: Names, blocks: Sequence[Block], index: int, section: Context, lead: Context) -> Context:
    before, after = (
        block.text if block and not isinstance(block, Grid) else ""
        for block in (blocks[index - 1] if index else None, blocks[index + 1] if index + 1 < len(blocks) else None)
    )
    another_follows = index + 2 < len(blocks) and isinstance(blocks[index + 2], Grid)
    if is_caption(after) and not is_caption(before) and not another_follows:
        before, lead = after, _announced(names, after)
    captions = bool(before) and (
        is_caption(before) or before[-1] != "." or re.search(r"\b(?:[Tt]able|below)\b", before)
    )
    subject = lead.subject if captions or section.subject == NOBODY else section.subject
    if subject == NOBODY:
        subject = section.subject
    elif not captions and section.subject == NOBODY:
        subject = replace(subject, loose=True, own=False)
    footnote = bool(re.match(r"[*†‡]|Notes?\b", after)) and cues.warns(after)
    warned = (section.warned and bool(section.subject.stations)) or footnote or (bool(captions) and lead.warned)
    context = Context(subject, lead.layer if captions else None, warned=warned, cited=lead.cited or section.cited)
    return caption_context(names, before[-400:], context) if captions else context
