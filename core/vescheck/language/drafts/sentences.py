"""Running text read into assertions, sentence by sentence, each with any warning that stands beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from vescheck.language.drafts.assertions import Assertion, Context, Subject
from vescheck.language.drafts.clauses import Sentence
from vescheck.language.drafts.names import Names
from vescheck.language.drafts.terms import Term, find_terms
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
_WARNING = re.compile(
    r"\b(?:wrong(?:ly)?|erroneous\w*|incorrect\w*|mistake\w*(?! to)|typo\w*"
    r"|mis(?:print|label|report|attribut|plac|classif)\w*"
    r"|(?<!rms )(?<!fit )(?<!fitting )errors?(?! of \d)|erratum|swap\w*|transpos\w+"
    r"|(?:ex|inter)changed|belongs to(?! layer)"
    r"|set aside|disputed?|discredited|superseded|amended|in conflict|conflict(?:s|ing)?(?! history)|contradict\w*"
    r"|disagree\w*|inconsisten\w+|discrepan\w+|unreliable|doubtful|in doubt|questionable|suspect|with caution"
    r"|(?:not|n['’]t|never|fails? to) (?:be )?(?:add up|sum|bear out|borne out|trusted|relied|reconciled?|hold|tally)"
    r"|neither (?:\w+ )?is trusted|(?:but|and|though|yet) (?:its|the) layers give)\b",
    re.I,
)
_DENIED = re.compile(r"\b(?:no|not|without|nothing|never|free of|avoid\w*|prevent) (?:\w+ )?$", re.I)
_CLAUSE_ENDS = (";", "while", "whereas", "although", "though", "but")
_WARNING_REACH = 2
"""How many sentences away a warning that names no station still counts."""


class Passage(NamedTuple):
    assertions: list[Assertion]
    context: Context
    """What the text that follows inherits."""


def read_passage(names: Names, text: str, context: Context, progress: Progress | None = None) -> Passage:
    opening, offset = context, 0
    read: list[list[Assertion]] = []
    warnings: list[list[set[Station | Area]]] = []
    for sentence in split_sentences(text):
        if progress:
            progress.check()
        terms = find_terms(names, sentence, context)
        parsed = Sentence(sentence, terms, context)
        numbers = [Assertion(term.quotes[0], sentence) for term in terms if term.kind == "number"]
        in_order = sorted([*parsed.assertions, *numbers], key=lambda said: said.quote.start)
        read.append([replace(said, offset=offset) for said in in_order])
        warnings.append(list(_warned_of(sentence, terms, context.subject)))
        context = replace(parsed.known, cited=context.cited or any(term.kind == "cited" for term in terms))
        offset += len(sentence)
    assertions = []
    for index, sentence_says in enumerate(read):
        near = [one for some in warnings[max(0, index - _WARNING_REACH) : index + _WARNING_REACH + 1] for one in some]
        near += [_places(opening.subject)] if opening.warned else []
        for said in sentence_says:
            whose = {*said.subject.stations, *(station.area for station in said.subject.stations)}
            assertions.append(replace(said, warned=any(not named or named & whose for named in near)))
    return Passage(assertions, context)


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


def warns(text: str) -> bool:
    return next(_warnings(text), None) is not None


def _warnings(text: str) -> Iterator[int]:
    """Where the text warns of a fault. "No errors" is not a warning."""
    for found in _WARNING.finditer(text):
        if not _DENIED.search(text, max(0, found.start() - 24), found.start()):
            yield found.start()


def _warned_of(text: str, terms: Sequence[Term], earlier: Subject) -> Iterator[set[Station | Area]]:
    """The places that each warning is about, which may be none."""
    for at in _warnings(text):
        breaks = [term.start for term in terms if term.text in _CLAUSE_ENDS]
        start = max((cut for cut in breaks if cut <= at), default=0)
        end = min((cut for cut in breaks if cut > at), default=len(text))
        named = [term for term in terms if term.subjects and term.start < end]
        nearest = [term for term in named if term.start >= start] or named
        yield {place for subject in [term.subjects[0] for term in nearest] or [earlier] for place in _places(subject)}


def _places(subject: Subject) -> set[Station | Area]:
    return set(subject.stations or filter(None, [subject.area]))
