"""A whole draft, block by block, through the number guard."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import takewhile

from vescheck.files.document import Block, Document, Heading, is_caption, rejoin
from vescheck.files.grid import Grid
from vescheck.language.drafts.assertions import AUTHOR, NOBODY, Assertion, Context
from vescheck.language.drafts.clauses import together, unknown_word
from vescheck.language.drafts.guard import Checked, Guard, Status
from vescheck.language.drafts.names import Names
from vescheck.language.drafts.phrases import clauses_of
from vescheck.language.drafts.sentences import read_passage, split_sentences, warns
from vescheck.language.drafts.tables import read_table
from vescheck.language.drafts.terms import find_terms
from vescheck.language.mentions import MentionFinder
from vescheck.language.vocabulary import word_set
from vescheck.progress import Progress
from vescheck.reference.stations import Station
from vescheck.rules.evidence import Engine
from vescheck.wording import words

_LONGEST_TITLE = 110
_REVIEW = word_set("previous earlier existing review desk")
_NOT_NAMED = "Its paragraph does not name the station."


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
    draft: Document,
    engine: Engine,
    finder: MentionFinder,
    on: date,
    progress: Progress | None = None,
    points: Mapping[Station, Engine] | None = None,
) -> DraftCheck:
    """`points` are a job's own soundings, each with the engine that holds it."""
    guard, names = Guard(engine, on, points), Names(engine.reference, finder, list(points or ()))
    found = read_blocks(names, draft.blocks, progress or Progress())
    figures = [replace(guard.check(said), location=location) for location, said in found if said.is_measurement]
    return DraftCheck(figures, draft.notes, on)


def read_blocks(names: Names, blocks: Sequence[Block], progress: Progress) -> Iterator[tuple[str, Assertion]]:
    """Every number and label, with where it stands."""
    section = lead_in = last = Context()
    for index, block in enumerate(blocks):
        if index % 20 == 0:
            progress.step("Checking figures", index / len(blocks))
        if isinstance(block, Grid):
            rows = [[rejoin(cell.split("\n")) for cell in row] for row in block.rows]
            caption, context = _table_context(names, blocks, index, section, last)
            for row, said in read_table(names, rows, caption, context, progress) if rows else ():
                yield f"{block.location}, row {row}", said
            lead_in = section
            continue
        is_title = isinstance(block, Heading) or _looks_like_title(names, block.text)
        # The readers drop a list's bullets, so an item is known by being one short sentence.
        is_item = len(block.text) <= 2 * _LONGEST_TITLE and len(list(split_sentences(block.text))) == 1
        if not is_item:
            lead_in = section
        context = Context() if is_title else _paragraph_context(block.text, lead_in, last)
        passage = read_passage(names, block.text, context, progress)
        yield from ((block.location, said) for said in passage.assertions)
        last = passage.context
        if block.text.endswith(":") and not isinstance(block, Heading):
            opening = _section(names, list(split_sentences(block.text))[-1], section)
            lead_in = replace(opening, subject=last.subject, own=opening.own or section.own)
        elif is_title and not is_caption(block.text):
            section = lead_in = _section(names, block.text, section)
        elif last.subject.stations != lead_in.subject.stations and not is_item:
            section = lead_in = replace(section, subject=replace(section.subject, doubt=_NOT_NAMED))


def _looks_like_title(names: Names, text: str) -> bool:
    """Plain text has no headings, only short lines without a full stop. `Status: settled` is an item of a list."""
    has_figure = re.search(r"\d ?(?:m\b|k?Ω|ohm)|: \d|: [AQHK]+\b", text, re.I)
    if len(text) > _LONGEST_TITLE or text[-1] in ".;,?!:" or has_figure:
        return False
    return ": " not in text or is_caption(text) or bool(names.find(text, NOBODY, cited=False))


def _paragraph_context(text: str, announced: Context, last: Context) -> Context:
    """A paragraph is about what its heading or its list's opening names. The one before it is only a guess."""
    if (text.startswith(("It ", "Its ")) or " there " in text[:60]) and last.subject.stations:
        return replace(announced, subject=last.subject, layer=last.layer)
    if announced.subject.stations or announced.subject.own:
        return announced
    return replace(announced, subject=replace(last.subject, doubt=_NOT_NAMED))


def _section(names: Names, text: str, outer: Context) -> Context:
    """What a heading, a caption or a list's opening says of what follows. One with only a layer narrows `outer`."""
    terms = [term for clause in clauses_of(find_terms(names, text[-400:], Context()), None) for term in clause]
    kinds = {term.kind for term in terms}
    layers = {layer for term in terms for layer in term.layers}
    topics = {topic for term in terms for topic in term.topics}
    topic = topics.pop() if len(topics) == 1 and text.endswith(":") else None
    layer = layers.pop() if len(layers) == 1 and layers != {"unnamed"} else None
    if kinds & {"layer", "quantity"} and not kinds & {"place", "own", "unknown", "cited"}:
        return replace(outer, layer=layer, topic=topic)
    cited = "cited" in kinds or not _REVIEW.isdisjoint(words(text))
    named = [subject for term in terms for subject in term.subjects]
    subject = together([one for one in named if one.stations] or named or [NOBODY])
    is_dated = any(term.text.isdecimal() for term in terms) and "soundings" in text.lower()
    is_results = not subject.stations and not {"results", "findings"}.isdisjoint(words(text)[:3])
    own = ("own" in kinds or subject.own or is_dated or is_results) and not cited
    if own and not subject.own:
        subject = AUTHOR
    elif not cited and unknown_word(terms if subject.area else list(takewhile(lambda t: not t.subjects, terms))):
        subject = replace(subject, doubt=_NOT_NAMED)
    return Context(subject, layer, topic, warned=warns(text) and bool(subject.stations), cited=cited, own=own)


def _table_context(
    names: Names, blocks: Sequence[Block], index: int, section: Context, last: Context
) -> tuple[str, Context]:
    """The words that introduce a table, and what they and its section say of it."""
    table, before, after = (blocks[at] if 0 <= at < len(blocks) else None for at in (index, index - 1, index + 1))
    above, below = (block.text if block and not isinstance(block, Grid) else "" for block in (before, after))
    caption = (table.caption if isinstance(table, Grid) else None) or list(split_sentences(above))[-1]
    introduces = not caption.endswith(".") or is_caption(caption) or re.search(r"\b(?:[Tt]able|below)\b", caption)
    caption = caption[-400:] if introduces else ""
    said = _section(names, caption, section)
    subject = section.subject if replace(said.subject, doubt=None) == NOBODY else said.subject
    if not subject.stations and not subject.own and last.subject.stations:
        subject = last.subject if above.endswith(":") else replace(last.subject, doubt=_NOT_NAMED)
    warned = section.warned or warns(caption) or (below.startswith(("*", "†", "‡", "Note")) and warns(below))
    own = said.own or (section.own and not said.cited)
    return caption, Context(subject, said.layer, warned=warned, cited=said.cited or section.cited, own=own)
