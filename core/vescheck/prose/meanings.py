"""What each figure in a sentence measures, and in which layer. Names have been blanked to `§` by now."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vescheck.prose import cues
from vescheck.prose.assertions import Assertion, Context, Stance, Subject
from vescheck.prose.cues import Cue, LayerName, Topic
from vescheck.prose.quotes import Kind, Quote
from vescheck.prose.subjects import BRACKETS

_JOINED = re.compile(r",? (?:and|or|&|to|down to)(?: an?| about| type)? |[,;] ?| ?[-–—/] ?")
_INTRODUCES = re.compile(r"(?:\b(?:of|is|was|are|were|as|has|had|reads?|gives|gave|from|between|about)|[=:§(]) ?$")
_ENDS = re.compile(r"$|[.,;)–-]| \(| (?:and|or|to|at|for|in|while|whereas|but|respectively|which|against)\b")
_CELL_OF_NUMBERS = re.compile(rf"(?:[\d\s.,;/~≈<>*†‡–-]|to|and|about|{BRACKETS})+")
_DISTANT = re.compile(
    r" (?:away|apart|from(?! \d| (?:the )?(?:surface|ground|top))|(?:to the )?(?:north|south|east|west)\w*"
    r"|long|wide|above (?:mean )?sea|a\.?m?\.?s\.?l"
    r"|of (?:§|cable|the (?:site|road|station|point))|(?:up|down)(?:hill|slope|stream))"
)
_TOPIC_FOLLOWS = re.compile(r"[ -](?:in |of |\()?")
_LAYER_FOLLOWS = re.compile(r"(?:[ -](?:thick|deep|thickness|depth|resistivity))?(?: (?:of|in|for|at))?(?: the| its)? ")
_CITATION = re.compile(rf" ?{BRACKETS}")
_DERIVED = re.compile(
    r"\b(?:mean|average\w*|median|typical\w*|usual\w*|interval|threshold|limit|overburden|cover|combined|total|sum)\b",
    re.I,
)
_DENIED = re.compile(r"(?:\bnot|n['’]t|\brather than|\binstead of|\bnever) (?:an? |the )?(?:type[ -])?$", re.I)
_AFFIRMED = re.compile(
    r"(?<!not )\b(?:(?:correct|true|actual|right|real)(?:ly)?|should (?:be|read)|in fact)\b[^,;.]{0,40}$", re.I
)
_BOUND = re.compile(
    r"(?:\b(?:over|under|above|below|(?:more|less|greater|fewer) than|at least|at most|up to|exceed\w*|in excess of|by"
    r"|within)|[<>≤≥±]) ?$",
    re.I,
)
_DIFFERENCE = re.compile(r" (?:higher|lower|more|less|greater|deeper|shallower|thicker|thinner|or (?:more|less))\b")
_LEAST_BARE_RESISTIVITY = 200


def runs_of(text: str, quotes: Sequence[Quote]) -> Iterator[list[Quote]]:
    """Figures of one kind that are listed together, or that make a range."""
    run: list[Quote] = []
    for quote in quotes:
        if run and not (quote.kind == run[-1].kind and _JOINED.fullmatch(text, run[-1].end, quote.start)):
            yield run
            run = []
        run.append(quote)
    if run:
        yield run


def with_implied_units(text: str, quotes: Sequence[Quote], topics: Sequence[Cue[Topic]], cell: Context) -> list[Quote]:
    """A number without a unit takes one from its column, or from words such as "a resistivity of"."""
    if cell.topic and cell.topic != "curve label" and _CELL_OF_NUMBERS.fullmatch(text):
        kind = _kind(cell.topic)
        return [replace(quote, kind=kind, scale=cell.scale) if quote.kind == "bare" else quote for quote in quotes]
    read: list[Quote] = []
    for quote in quotes:
        if quote.kind == "bare" and not quote.spelled and _ENDS.match(text, quote.end):
            quote = replace(quote, kind=_implied(text, quote, topics, read[-1] if read else None))  # noqa: PLW2901
        read.append(quote)
    return read


def _implied(text: str, quote: Quote, topics: Sequence[Cue[Topic]], previous: Quote | None) -> Kind:
    listed = previous and text[previous.end - 1].isdigit() and _JOINED.fullmatch(text, previous.end, quote.start)
    if previous and listed and previous.kind in ("resistivity", "length"):
        return previous.kind
    before = text[max(0, quote.start - 12) : quote.start]
    cue = next((cue for cue in reversed(topics) if cue.end <= quote.start), None)
    if not (_INTRODUCES.search(before) or (cue and quote.start - cue.end == 1)):
        return "bare"
    if before.endswith("(") and re.fullmatch(r"(?:19|20)\d\d", text[quote.start : quote.end]):
        return "bare"
    if cue and not re.search(r"\b(?:factor|ratio|misfit|pH|error|year|survey|study)\b", text[cue.end : quote.start]):
        return _kind(cue.meaning)
    named = re.search(r"§(?:['’]s)?(?: \w+){0,2}:? \(?$", text[: quote.start])
    return "resistivity" if named and quote.written >= _LEAST_BARE_RESISTIVITY and " of " not in before else "bare"


def _kind(topic: Topic) -> Kind:
    return "resistivity" if topic in ("resistivity", "apparent") else "length"


class Meanings:
    """The cues of one sentence. Hand it each run in turn."""

    def __init__(self, text: str, context: Context) -> None:
        self._text, self._context = text, context
        self.topics = cues.topics(text)
        self._layers = cues.layers(text)
        self._first_used_for: dict[Cue[Topic] | Cue[LayerName], tuple[Subject, LayerName | None]] = {}
        self._last_end = 0

    @property
    def last_layer(self) -> LayerName | None:
        return self._layers[-1].meaning if self._layers else self._context.layer

    def assertions(self, sentence: str, run: Sequence[Quote], subjects: Sequence[Subject]) -> Iterator[Assertion]:
        text = self._text
        lead = text[self._last_end : run[0].start]
        layer = self._layer(run, subjects[0])
        topics = self._topics(run, subjects[0], layer)
        stance = _stance(lead, text[run[-1].end :])
        self._last_end = run[-1].end
        for quote, subject, topic in zip(run, subjects, topics, strict=True):
            whose = replace(subject, loose=True) if _DERIVED.search(lead) else subject
            yield Assertion(quote, sentence, whose, topic, layer, stance=stance)

    def _layer(self, run: Sequence[Quote], subject: Subject) -> LayerName | None:
        text, end = self._text, run[-1].end
        citation = _CITATION.match(text, end)
        for cue in (cue for cue in self._layers if cue.start >= end):
            cited = citation and cue.end < citation.end() and not re.search(r"\d ?(?:m\b|Ω|ohm)", citation[0])
            follows = _LAYER_FOLLOWS.fullmatch(text, end, cue.start) and not re.match(r":? \d", text[cue.end :])
            if cited or (follows and not re.match(r"above|below|beneath|under|over|rests", text[cue.start :])):
                self._layers.remove(cue)
                return cue.meaning
        before = [cue for cue in self._layers if cue.end <= run[0].start]
        if not before:
            return self._context.layer
        cue = before[-1]
        if cue.meaning == "aquifer" and len(before) > 1 and isinstance(before[-2].meaning, int):
            cue = before[-2] if before[-2].start >= self._last_end else cue
        first, _ = self._first_used_for.setdefault(cue, (subject, None))
        return cue.meaning if cue.meaning == "aquifer" or first.stations == subject.stations else None

    def _topics(self, run: Sequence[Quote], subject: Subject, layer: LayerName | None) -> list[Topic | None]:
        if run[0].kind == "label":
            return ["curve label"] * len(run)
        before = [cue for cue in self.topics if cue.end <= run[0].start and _kind(cue.meaning) == run[0].kind]
        if run[0].kind == "resistivity":
            apparent = (before[-1].meaning if before else self._context.topic) == "apparent"
            return ["apparent" if apparent else "resistivity"] * len(run)
        listed = self._listed(before)
        if len(listed) == len(run) > 1:
            return [cue.meaning for cue in listed]
        topic = self._length_topic(run, before, subject, layer)
        if len(run) == 2 and run[0].part and topic not in ("works", "distance") and not subject.ambiguous:
            varies = re.search(r"\b(?:rang|var[yi])", self._text[: run[0].start])
            if not varies and (topic != "thickness" or (before[-1:] and before[-1].end < self._last_end)):
                return ["depth to top", "depth to base"]
        return [topic] * len(run)

    def _listed(self, before: Sequence[Cue[Topic]]) -> list[Cue[Topic]]:
        """`depth and thickness`, when they come together before their figures."""
        listed = list(before[-1:])
        for cue in reversed(before[:-1]):
            if not re.fullmatch(r"(?:,|,? and) (?:an? |the |its )?", self._text[cue.end : listed[0].start]):
                break
            listed.insert(0, cue)
        return listed

    def _take_topic_after(self, end: int) -> Topic | None:
        """`108 m thick`, but not `108 m depth 111 m`, where the word opens the next figure."""
        text = self._text
        cue = next((cue for cue in self.topics if cue.start >= end), None)
        if cue is None or _kind(cue.meaning) != "length" or not _TOPIC_FOLLOWS.fullmatch(text, end, cue.start):
            return None
        if re.match(r":? \d| to \d", text[cue.end :]) or text.startswith(("down", "ext"), cue.start):
            return None
        self.topics.remove(cue)
        return cue.meaning

    def _length_topic(
        self, run: Sequence[Quote], before: Sequence[Cue[Topic]], subject: Subject, layer: LayerName | None
    ) -> Topic | None:
        text, end = self._text, run[-1].end
        fresh = [cue.meaning for cue in before if cue.start >= self._last_end]
        if after := self._take_topic_after(end):
            if after != "depth":
                return after
            fresh = [*(topic for topic in fresh if topic != "thickness"), after]
        if _DISTANT.match(text, end) and not (fresh and text[end:].startswith(" of")):
            return "distance"
        if fresh:
            self._first_used_for.update(dict.fromkeys(before[-1:], (subject, layer)))
            precise = [topic for topic in fresh if topic not in ("thickness", "depth", "distance")]
            return "works" if "works" in fresh else precise[-1] if precise and fresh[-1] == "depth" else fresh[-1]
        if not before:
            return self._context.topic if self._context.topic and _kind(self._context.topic) == "length" else None
        parallel = self._first_used_for.get(before[-1]) != (subject, layer)
        contrasted = re.search(r"\b(?:but|not|against|than|or)\b", text[self._last_end : run[0].start])
        return before[-1].meaning if parallel or contrasted or before[-1].meaning in ("works", "distance") else None


def _stance(lead: str, rest: str) -> Stance:
    lead = lead[-80:]
    if _DENIED.search(lead):
        return "denied"
    if _BOUND.search(lead) or _DIFFERENCE.match(rest):
        return "bound"
    return "affirmed" if _AFFIRMED.search(lead) else "stated"
