"""What each figure in a sentence measures, and in which layer. Names have been blanked to `§` by now."""

import re
from bisect import insort
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat

from vescheck.language.drafts import cues
from vescheck.language.drafts.assertions import Assertion, Context, Stance, Subject
from vescheck.language.drafts.cues import Cue, LayerName, Topic
from vescheck.language.drafts.quotes import Kind, Quote
from vescheck.language.drafts.subjects import BRACKETS

_JOINED = re.compile(r",? (?:and|or|&|to|down to)(?: an?| about| type)? |[,;] ?| ?[-–—/] ?")
_INTRODUCES = re.compile(r"(?:\b(?:of|is|was|are|were|as|has|had|reads?|gives|gave|from|between|about)|[=:§(]) ?$")
_ENDS = re.compile(r"$|[.,;)–-]| \(| (?:and|or|to|at|for|in|while|whereas|but|respectively|which|against)\b")
_CELL_OF_NUMBERS = re.compile(rf"(?:[\d\s.,;/~≈<>*†‡–-]|to|and|about|{BRACKETS})+")
_DISTANT = re.compile(
    r" (?:away|apart|off\b|from(?! \d| (?:the )?(?:surface|ground|top))|(?:to the )?(?:north|south|east|west)\w*"
    r"|long|wide|above (?:mean )?sea|a\.?m?\.?s\.?l"
    r"|of (?:§|cable|the (?:site|road|station|point))|(?:up|down)(?:hill|slope|stream))"
)
_TOPIC_FOLLOWS = re.compile(r"[ -](?:in |of |\()?")
_LAYER_FOLLOWS = re.compile(
    r"(?:[ -](?:thick|deep|thickness|depth|resistivity)|\)(?= in ))?(?: (?:of|in|for|at))?(?: the| its)? "
)
_OF_GROUND = re.compile(
    r" (?:of (?:\w+ ){0,2}(?:sand|gravel|clay|laterite|topsoil|aquifer)|(?:sand )?aquifer)\b(?! depth)"
)
_DOWN_TO = re.compile(r"\)?,? to (?:about )?")
_ADVISED = re.compile(r"(?: depth)? (?:is|was|are|would be) (?:\w+ )?(?:recommended|advis\w+|suggested|proposed)")
_ASIDE = re.compile(r", (?:which|overlain|underlain|resting|beneath|below|under|above)\b[^,\d]*,")
_TOP = re.compile(r"\btop\b(?! ?(?:soil|layer))")
_UNIT = re.compile(r"\d ?(?:m\b|Ω|ohm)")
_SAME_LAYER = re.compile(r"(?:\(|,| is| forms| as)(?: the| an| in)? ?$")
_VERB = re.compile(r"\b(?:is|was|are|were|has|had|have|gives?|gave|shows?|reads?|records?)\b")
_DOWN_THE_SECTION = re.compile(
    r"\b(?:with depth|persists below|layer resistivities|resistivity (?:rises|falls|(?:in|de)creases))\b", re.I
)
_POSITIONS = ("above", "below", "beneath", "under", "over", "rests", "cover", "cap")
_CITATION = re.compile(rf" ?{BRACKETS}")
_DERIVED = re.compile(
    r"\b(?:mean|average\w*|median|typical\w*|usual\w*|interval|threshold|limit|normally|commonly|generally|often"
    r"|measured|overburden|cover|combined|total|sum)\b",
    re.I,
)
_OVERBURDEN = re.compile(r"\boverburden\b(?!.*\b(?:layer|clay|topsoil|and|with)\b)", re.I)
_DENIED = re.compile(
    r"(?:\bnot|n['’]t|\brather than|\binstead of|\bnever) (?:(?:cite|use|quote) )?(?:an? |the )?(?:type[ -])?$", re.I
)
_AFFIRMED = re.compile(
    r"(?<!not )\b(?:(?:correct|true|actual|right|real)(?:ly)?|should (?:be|read)|in fact)\b[^,;.]{0,40}$", re.I
)
_BOUND = re.compile(
    r"(?:\b(?:over|under|above|below|(?:more|less|greater|fewer) than|at least|at most|up to|exceed\w*|in excess of"
    r"|(?<!ed )(?<!ain )by|within)|[<>≤≥±]) ?$",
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
    in_parallel = before.endswith((", ", "and ")) and re.match(r" (?:at|for|in) (?:the )?§", text[quote.end :])
    if previous and in_parallel and previous.kind in ("resistivity", "length"):
        return previous.kind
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
        loose = _DERIVED.search(lead) and not cues.PUBLISHED.search(lead)
        if topics == ["thickness"] and _OVERBURDEN.search(lead):
            topics, layer = ["depth to top"], "aquifer"
        in_turn = self._in_turn(run, subjects, topics, layer)
        layers: Sequence[LayerName | None] = in_turn if in_turn else list(repeat(layer, len(run)))
        for quote, subject, topic, its_layer in zip(run, subjects, topics, layers, strict=True):
            whose = replace(subject, loose=True) if loose else subject
            yield Assertion(quote, sentence, whose, topic, its_layer, stance=stance)

    def _in_turn(
        self, run: Sequence[Quote], subjects: Sequence[Subject], topics: Sequence[Topic | None], layer: LayerName | None
    ) -> Sequence[LayerName] | None:
        """A list follows `layers 1, 2 and 3`, or runs from the top down if it has a figure for every layer."""
        stations = subjects[0].stations
        if len(set(subjects)) > 1 or len(set(topics)) > 1 or len(stations) != 1 or topics[0] in (None, "curve label"):
            return None
        if numbers := cues.listed_layers(self._text[: run[0].start]):
            return numbers if len(numbers) == len(run) and not run[0].part else None
        every = len(stations[0].cells) - (run[0].kind == "length")
        return range(1, every + 1) if len(run) == every > 2 and layer in (None, "another", "aquitard") else None

    def _layer(self, run: Sequence[Quote], subject: Subject) -> LayerName | None:
        """A layer that is called the aquifer is checked as the aquifer, whatever number it is given."""
        text, start, end = self._text, run[0].start, run[-1].end
        before = self._layers_before(start)
        fresh = [cue for cue in before if cue.start >= self._last_end]
        following = next((cue for cue in self._layers if cue.start >= end), None)
        if following and self._is_cited(following, end):
            self._layers.remove(following)
            # A depth to top is printed in the row above, and is cited by that row.
            if not (_TOP.search(text, self._last_end, start) or (fresh and fresh[-1].meaning == "aquifer")):
                return following.meaning
        elif following and self._describes(following, end, alone=not before):
            if following.meaning != "aquifer" and not re.match(r" (?:at|with) \d", text[following.end :]):
                self._layers.remove(following)
            return following.meaning
        if not before:
            in_section = _DOWN_THE_SECTION.search(text) or (following and following.meaning == "another")
            return self._context.layer or ("another" if in_section and not subject.loose else None)
        cue = before[-1]
        if len(fresh) > 1 and "aquifer" in (fresh[-2].meaning, cue.meaning):
            numbered = isinstance(fresh[-2].meaning, int) or isinstance(cue.meaning, int)
            if numbered and _SAME_LAYER.search(text, fresh[-2].end, cue.start):
                return "aquifer"
            cue = fresh[-2] if isinstance(fresh[-2].meaning, int) else cue
        first, _ = self._first_used_for.setdefault(cue, (subject, None))
        return (
            cue.meaning
            if cue.meaning == "aquifer" or first.stations == subject.stations or self._elides(start)
            else None
        )

    def _elides(self, at: int) -> bool:
        """Whether a clause has no verb of its own, as in `layer 3 is 701 Ω·m at §, and 284 Ω·m at §`."""
        return not _VERB.search(self._text, self._last_end, at)

    def _layers_before(self, at: int) -> list[Cue[LayerName]]:
        """Without those in an aside that has ended, such as `, which rests on clay,`."""
        asides = [range(*found.span()) for found in _ASIDE.finditer(self._text, 0, at)]
        brackets = (found for found in _CITATION.finditer(self._text, 0, at) if found.end() > self._last_end)
        asides += [range(*found.span()) for found in brackets if _UNIT.search(found[0])]
        return [cue for cue in self._layers if cue.end <= at and not any(cue.start in aside for aside in asides)]

    def _is_cited(self, cue: Cue[LayerName], end: int) -> bool:
        citation = _CITATION.match(self._text, end)
        return citation is not None and cue.end < citation.end() and not _UNIT.search(citation[0])

    def _describes(self, cue: Cue[LayerName], end: int, *, alone: bool) -> bool:
        """`1658 Ω·m in layer 3`; or, with no layer named before it, an aquifer later in the figure's clause."""
        text = self._text
        if re.match(r":? \d", text[cue.end :]) or text.startswith(_POSITIONS, cue.start):
            return False
        if (
            alone
            and cue.meaning == "aquifer"
            and not re.search(r"[\d,;:.]|\b(?:and|but|while|than)\b", text[end : cue.start])
        ):
            return True
        return bool(_LAYER_FOLLOWS.fullmatch(text, end, cue.start))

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
        if (
            len(run) == 2
            and run[0].part
            and run[0].value < run[1].value
            and topic not in ("works", "distance")
            and not subject.ambiguous
        ):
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
        if _ADVISED.match(text, end):
            return "works"
        if len(run) == 1 and self._last_end and _DOWN_TO.fullmatch(text, self._last_end, run[0].start):
            return "depth to base"
        of_ground = not fresh and len(run) == 1 and _OF_GROUND.match(text, end)
        after: Topic | None = "thickness" if of_ground else self._take_topic_after(end)
        if after:
            # As though it had stood before its figure, so that it carries to a parallel one.
            moved: Cue[Topic] = Cue(run[0].start, run[0].start, after)
            insort(self.topics, moved)
            self._first_used_for[moved] = (subject, layer)
            if after != "depth":
                return after
            fresh = [*(topic for topic in fresh if topic != "thickness"), after]
        if _DISTANT.match(text, end) and not (fresh and text[end:].startswith(" of")):
            return "distance"
        if fresh:
            self._first_used_for.update(dict.fromkeys(before[-1:], (subject, layer)))
            precise = [topic for topic in fresh if topic not in ("thickness", "depth", "distance")]
            works = [cue for cue in before if cue.meaning == "works" and cue.start >= self._last_end]
            if works and not any(works[-1].end <= cue.start < before[-1].start for cue in self._layers):
                return "works"
            precise = [topic for topic in precise if topic != "works"]
            return precise[-1] if precise and fresh[-1] == "depth" else fresh[-1]
        if not before:
            return self._context.topic if self._context.topic and _kind(self._context.topic) == "length" else None
        if before[-1].meaning == "works" and any(before[-1].end <= cue.start < end for cue in self._layers):
            return None  # `drill to layer 4, which spans…` has turned from the borehole to the layer.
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
