"""Running text read into assertions: each figure with its subject, quantity and layer, and any warning beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from vescheck.language.drafts import cues
from vescheck.language.drafts.assertions import AUTHOR, NOBODY, Assertion, Context, Subject
from vescheck.language.drafts.meanings import Meanings, runs_of, with_implied_units
from vescheck.language.drafts.quotes import find_quotes
from vescheck.language.drafts.subjects import CLAUSE_END, Actor, Attribution, Names, together
from vescheck.progress import Progress
from vescheck.reference.areas import Area
from vescheck.reference.stations import Station

_LONGEST_SENTENCE = 1200
"""Work within a sentence is quadratic, so text without full stops is cut into pieces of this length."""
_END = re.compile(r"[.!?][\"”’)]? (?=[^a-z])")
_SHORT_FORM = re.compile(
    r"(?:\b(?:al|figs?|no|st|rd|sec|sch|approx|ca?|cf|e\.g|i\.e|vs|pp?|vol|stn|dr|mrs?|prof|engr)"
    r"|(?-i:[,.] [A-Z]))$",
    re.I,
)
_FOLLOWS_ON = re.compile(
    r"^\W*(?:(?:however|also|here|there|at depth),? )?(?:it|they|their|this|that|(?:the |an? )?(?:\S+ ){0,2}"
    r"(?:aquifer|layer|topsoil|curve|resistivit|thickness|depth|base|top"
    r"|first|second|third|last|unit|half-space|station|paper|authors|published|value)\w*)\b"
    r"|\b(?:its|there|(?:this|that|the same) (?:station|location))\b",
    re.I,
)
_ELLIPSIS = re.compile(
    r"§,? (?:it|this) (?:is|was|reads)\b|\b[Tt]he (?:corresponding |equivalent )?(?:figure|value) (?:for|at) (?:the )?§"
    r"|\b[Tt]he (?:corresponding|equivalent|same) (?:layer|unit|horizon)\b"
)
_FIELDWORK = re.compile(r"\b(?:soundings?|gave|yielded|returned|measured|obtained|recorded)\b", re.I)
_AGAINST = re.compile(r",? (?:against|versus|vs\.?) ")
_WARNING_REACH = 2
"""How many sentences away a warning that names no station still counts."""


@dataclass(frozen=True)
class Passage:
    assertions: list[Assertion]
    context: Context
    """What the text that follows inherits."""


@dataclass(frozen=True)
class _Sentence:
    length: int
    assertions: list[Assertion]
    warnings: list[frozenset[Station | Area]]
    """The places that each of its warnings names, which may be none."""


def read_passage(
    names: Names, text: str, context: Context, progress: Progress | None = None, *, is_cell: bool = False
) -> Passage:
    """A table's cell takes its subject and quantity from `context` without needing a pronoun to do so."""
    sentences: list[_Sentence] = []
    opening = context
    for sentence in split_sentences(text):
        if progress:
            progress.check()
        earlier = [said for read in sentences[-1:] for said in read.assertions if said.is_measurement]
        read, context = _read_sentence(names, sentence, context, earlier[-1] if earlier else None, is_cell)
        sentences.append(read)
    assertions, offset = [], 0
    for index, read in enumerate(sentences):
        near = sentences[max(0, index - _WARNING_REACH) : index + _WARNING_REACH + 1]
        warnings = {named for other in near for named in other.warnings}
        for assertion in read.assertions:
            warned = any(not named or named & _places(assertion.subject) for named in warnings)
            warned |= opening.warned and (is_cell or _shares_a_station(opening.subject, assertion.subject))
            subject = assertion.subject
            if _may_be_own(assertion, opening) and not is_cell:
                subject = replace(subject, loose=True)
            assertions.append(replace(assertion, subject=subject, warned=warned, offset=offset))
        offset += read.length
    return Passage(assertions, context)


def _may_be_own(said: Assertion, section: Context) -> bool:
    """Under "Our results", a sounding on Bank Road need not be the published one."""
    own_section = section.subject == AUTHOR and bool(said.subject.stations)
    return own_section and bool(_FIELDWORK.search(said.text)) and not cues.PUBLISHED.search(said.text)


def _places(subject: Subject) -> set[Station | Area]:
    return {*subject.stations, *(station.area for station in subject.stations)}


def _shares_a_station(one: Subject, other: Subject) -> bool:
    return any(station in one.stations for station in other.stations)


def split_sentences(text: str) -> Iterator[str]:
    start = 0
    ends = (
        end.end() for end in _END.finditer(text) if not _SHORT_FORM.search(text, max(0, end.start() - 8), end.start())
    )
    for end in (*ends, len(text)):
        while end - start > _LONGEST_SENTENCE:
            limit = start + _LONGEST_SENTENCE
            cuts = (text.rfind(mark, limit - _LONGEST_SENTENCE // 2, limit) + len(mark) for mark in ("; ", ", ", " "))
            cut = next((cut for cut in cuts if cut > start + 2), limit)
            yield text[start:cut]
            start = cut
        yield text[start:end]
        start = end


def _read_sentence(
    names: Names, text: str, context: Context, earlier: Assertion | None, is_cell: bool
) -> tuple[_Sentence, Context]:
    cited = context.cited or bool(cues.PUBLISHED.search(text))
    actors = names.actors(text, context.subject, cited=cited)
    masked = _without(text, [actor for actor in actors if actor.subject.stations or actor.subject.area])
    inherited = context.subject
    if not (is_cell or cited or _FOLLOWS_ON.search(text)):
        inherited = replace(inherited, loose=True)
    if inherited.own and cited and not is_cell:
        inherited = NOBODY
    names_a_station = any(actor.subject.stations for actor in actors)
    understood = context if is_cell or not names_a_station else Context(layer=_section_layer(context))
    if earlier and _ELLIPSIS.search(masked):  # `At Bank Road it is 84 m` speaks of whatever the last figure did.
        understood = Context(layer=earlier.layer, topic=earlier.topic)
    meanings = Meanings(masked, understood)
    quotes = find_quotes(masked, labels=context.topic == "curve label")
    quotes = with_implied_units(masked, quotes, meanings.topics, context if is_cell else Context())
    attribution = Attribution(text, actors, inherited)
    assertions = [Assertion(quote, text, NOBODY, None, None) for quote in quotes if quote.kind in ("bare", "other")]
    for run in runs_of(masked, [quote for quote in quotes if quote.kind not in ("bare", "other")]):
        assertions += meanings.assertions(text, run, attribution.subjects(run))
    assertions.sort(key=lambda assertion: assertion.quote.start)
    for index, (one, other) in enumerate(pairwise(tuple(assertions))):
        if one.subject == other.subject and _AGAINST.fullmatch(text, one.quote.end, other.quote.start):
            assertions[index : index + 2] = (replace(side, stance="contested") for side in (one, other))
    following = replace(context, subject=_left_in_mind(actors, context.subject), layer=meanings.last_layer)
    return _Sentence(len(text), assertions, list(_warnings(text, actors, context.subject))), following


def _section_layer(context: Context) -> cues.LayerName | None:
    """A sentence that turns to another station is still about aquifers, but no longer about layer 3."""
    return "aquifer" if context.layer == "aquifer" else None


def _without(text: str, actors: Sequence[Actor]) -> str:
    """Names blanked, so that the words and numbers in them are not read as anything else."""
    for actor in actors:
        text = text[: actor.start] + "§" * (min(actor.end, len(text)) - actor.start) + text[actor.end :]
    return text


def _left_in_mind(actors: Sequence[Actor], earlier: Subject) -> Subject:
    """Whom "it" would mean in the next sentence."""
    if not actors:
        return earlier
    stations = list(dict.fromkeys(actor.subject for actor in actors if actor.subject.stations))
    if not stations:
        return AUTHOR if any(actor.subject.own for actor in actors) else actors[-1].subject
    subject = together(stations)
    return replace(subject, loose=True) if any(actor.subject.own for actor in actors) else subject


def _warnings(text: str, actors: Sequence[Actor], earlier: Subject) -> Iterator[frozenset[Station | Area]]:
    for at in cues.warnings(text):
        breaks = [found.start() for found in CLAUSE_END.finditer(text)]
        start = max((cut for cut in breaks if cut <= at), default=0)
        end = min((cut for cut in breaks if cut > at), default=len(text))
        named = [actor for actor in actors if (actor.subject.stations or actor.subject.area) and actor.start < end]
        subjects = [actor.subject for actor in named if actor.start >= start] or [actor.subject for actor in named]
        yield frozenset(place for s in subjects or [earlier] for place in s.stations or filter(None, [s.area]))
