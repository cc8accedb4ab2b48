"""Each figure of a sentence tied to a station, a layer and a quantity, with a doubt unless the words leave no choice.

A tie holds only through words that are known. One that is not may be what makes the figure a mean, a borehole's
depth or somebody else's measurement.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from vescheck.language.drafts import words
from vescheck.language.drafts.assertions import AUTHOR, Assertion, Context, Stance, Subject
from vescheck.language.drafts.phrases import clauses_of
from vescheck.language.drafts.terms import BLANK, Term, is_a_name, term_at
from vescheck.language.drafts.words import LayerName, Topic
from vescheck.reference.stations import Station
from vescheck.wording import quoted

Clause = Sequence[Term]
MAY_BE_OWN = "It may be the author's own figure."
WHICH_STATION = "The sentence does not make plain which station it belongs to."
_IN_A_LIST = "It is one of a list or a range, and the words do not say what each stands for."
_RELATIVE = ("where", "whose", "which")
_AWAY = ("from", "off")
_AGAINST = ("against", "versus", "vs")
_TIED = ("place", "layer", "quantity", "figure")
_BEARINGS = ("north", "south", "east", "west", "away")
_AFTER_ITS_FIGURE = ("thick", "deep", "thicker", "thinner")


def unknown_word(terms: Sequence[Term]) -> str | None:
    """The doubt that the first unknown word raises."""
    word = next((term.text for term in terms if term.kind == "unknown"), None)
    return word and f"The word {quoted(word)} may change what it means."


def together(subjects: Sequence[Subject]) -> Subject:
    if len({(subject.stations, subject.own) for subject in subjects}) == 1:
        return subjects[-1]
    stations = tuple(dict.fromkeys(station for subject in subjects for station in subject.stations))
    return Subject(stations, doubt=WHICH_STATION)


def _has(terms: Sequence[Term], *kinds: str) -> bool:
    return any(term.kind in kinds for term in terms)


def _says(terms: Sequence[Term], *texts: str) -> bool:
    return any(term.text in texts for term in terms)


class Sentence:
    """Reads the clauses in turn. `known` is what has been said so far, and what the next sentence inherits."""

    def __init__(self, text: str, terms: Sequence[Term], context: Context) -> None:
        self._text, self._clauses = text, clauses_of(terms, context.layer)
        self._terms = [term for clause in self._clauses for term in clause]
        self._cited = _has(terms, "cited")
        self._narrates = _says(terms, *words.PAST) or any(t.text.endswith("ed") for t in terms if t.kind == "unknown")
        self._inherited = context
        self._named = [subject for term in self._terms for subject in term.subjects]
        self._subjects: tuple[Subject, ...] = (context.subject,)
        self._layers: tuple[LayerName | None, ...] = (context.layer,)
        self._topics: tuple[Topic | None, ...] = (context.topic,)
        self._passing: tuple[Subject, ...] = ()
        self._is_named = self._is_own = False
        self._aside: str | None = None
        self._filled: set[tuple[tuple[Station, ...], LayerName | None, Topic | None]] = set()
        self.assertions = list(self._read())

    @property
    def known(self) -> Context:
        subjects = [subject for subject in self._named if subject.stations and subject not in self._passing]
        subject = together([*subjects, *self._subjects])
        if self._is_own and not subject.own:
            subject = replace(subject, doubt=MAY_BE_OWN) if self._is_named else AUTHOR
        layers: set[LayerName | None] = {layer for term in self._terms for layer in term.layers}
        layers = layers or set(self._layers)
        return replace(self._inherited, subject=subject, layer=layers.pop() if len(layers) == 1 else "unnamed")

    def _read(self) -> Iterator[Assertion]:
        outside = (self._subjects, self._layers)
        for index, clause in enumerate(self._clauses):
            opener = clause[0]
            following = self._clauses[index + 1] if index + 1 < len(self._clauses) else [BLANK]
            if opener.text == "(" or opener.kind == "compare":
                outside = (self._subjects, self._layers)
            if opener.text == ")":
                self._subjects, self._layers = outside
            self._open(clause)
            for at, term in enumerate(clause):
                if term.kind == "figure":
                    yield from self._figures(clause, at, following)
                else:
                    self._meet(clause, at)
            self._close(clause, following)
            if opener.kind == "compare" and following[0].text != "(":
                self._subjects, self._layers = outside

    def _open(self, clause: Clause) -> None:
        opener = clause[0]
        if opener.kind == "next" or opener.text == "then":
            self._layers = ("unnamed",)
        if opener.text in _RELATIVE and self._passing:
            self._subjects, self._is_named, self._is_own, self._aside = self._passing, True, False, None
            self._passing = ()
        if opener.text in ("since", "because", "given that") or (opener.kind == "compare" and _has(clause, "place")):
            self._is_own = False
        if opener.text in (";", "since", "because") or term_at(clause, 1).text in words.VERBS:
            self._aside = None

    def _meet(self, clause: Clause, at: int) -> None:
        term = clause[at]
        if term.kind == "cited" or (term.kind == "own" and not _is_passing(clause, at)):
            self._is_own = term.kind == "own"
        elif term.kind == "layer":
            self._layers = term.layers
        elif term.kind == "place" and _is_passing(clause, at):
            self._passing = term.subjects
        elif term.kind == "place" and not self._only_locates(term):
            self._subjects, self._is_named = term.subjects, True
            self._is_own |= AUTHOR in term.subjects
        elif is_a_name(term):
            # Some other place, as in `Market Road in Owerri`.
            self._subjects = tuple(replace(one, doubt=unknown_word([term])) for one in self._subjects)

    def _only_locates(self, place: Term) -> bool:
        """`The thickest in Bori` does not turn from the station that the sentence has named there."""
        area = place.subjects[0].area
        return self._is_named and any(station.area is area for one in self._subjects for station in one.stations)

    def _close(self, clause: Clause, following: Clause) -> None:
        """Unknown words may have turned the sentence to something else, unless they describe what it is about."""
        doubt = unknown_word(clause)
        if not doubt or _has(clause, "cited") or clause[0].kind == "compare":
            return
        is_set_off = term_at(following, 1).text in words.VERBS and following[0].text == ","
        opening = next((term for term in clause[1:] if term.text not in words.DESCRIBING), BLANK)
        if is_set_off or (opening.kind == "place" and not _says(clause, "was", "were")):
            return
        if not (_has(clause, "layer") or opening.kind == "it" or opening.text in words.VERBS):
            self._layers = ("unnamed",) if self._layers != (None,) else self._layers
        if opening.kind in ("layer", "it"):
            return
        is_fronted = not (self._filled or _has(clause, "figure", "place") or _says(clause, *words.VERBS))
        is_qualified = is_fronted and any(term.text.lower() in words.QUALIFIERS for term in clause)
        is_conditional = opening.text.lower() in ("if", "assuming") or (is_fronted and opening.text == "in")
        if is_qualified or is_conditional or (self._narrates and not (self._cited or self._inherited.cited)):
            self._aside = doubt
        has_turned = opening.kind == "unknown" and not (self._named or _has(self._terms, "layer", "figure"))
        if self._aside or has_turned or (is_fronted and _says(clause, *words.AT)):
            self._subjects = tuple(replace(subject, doubt=doubt) for subject in self._subjects)

    def _figures(self, clause: Clause, at: int, following: Clause) -> Iterator[Assertion]:
        quotes, count = clause[at].quotes, len(clause[at].quotes)
        lead, tail = _lead(clause, at), _tail(clause, at)
        subjects = self._subjects_of(clause, at, tail)
        layers = self._layers_of(clause[at], lead, tail, subjects[0])
        topics = self._topics_of(clause, at, lead, tail, (subjects[0].stations, layers[0]))
        lists = [len(items) for items in (subjects, layers, topics) if len(items) > 1]
        doubt = self._doubt(clause, at, tail, following, subjects[0], layers[0])
        subjects = (AUTHOR,) if self._is_own and not (self._named or subjects[0].own) else subjects
        if quotes[0].kind == "label" and count == 1 and not any(subject.doubt for subject in subjects):
            subjects, lists = (replace(together(subjects), doubt=None),), []
        if lists not in ([], [count]) or (count > 1 and not lists) or (quotes[0].part and len(topics) == 1):
            doubt = doubt or (_IN_A_LIST if subjects[0].stations else None)
        spoken = [*takewhile(lambda term: term is not clause[at], self._terms), *tail]
        is_carried = not _has(spoken, "layer", "it")
        named = [station for one in self._named for station in one.stations]
        for index, quote in enumerate(quotes):
            subject = subjects[index] if len(subjects) == count else together(subjects)
            layer = layers[index] if len(layers) == count else layers[0] if len(layers) == 1 else "unnamed"
            topic = topics[index] if len(topics) == count else topics[0]
            slot = (subject.stations, layer, topic)
            again = "The sentence has already given this figure another value." if slot in self._filled else None
            self._filled |= {slot} if subject.stations and doubt != MAY_BE_OWN and quote.kind != "label" else set()
            rivals = () if _has(clause, "place") else tuple(one for one in named if one not in subject.stations)
            why = doubt if doubt == MAY_BE_OWN else subject.doubt or doubt or again
            stance = _stance(clause, at, following)
            yield Assertion(quote, self._text, subject, topic, layer, why, rivals, is_carried, stance=stance)

    def _doubt(
        self, clause: Clause, at: int, tail: Clause, following: Clause, subject: Subject, layer: LayerName | None
    ) -> str | None:
        span = [*clause[:at], *tail]
        if tail[:1] and tail[0].text == ")" and _has(clause[:at], "place"):
            span = list(clause[:at])
        if _has(span, "cited"):
            # Before the first place, layer or quantity, the words only say how the authors reported it.
            span = list(dropwhile(lambda term: term.kind not in _TIED and term.text not in words.QUALIFIERS, span))
        afterthought = following if following[0].text in (",", "–", "—") and not _has(following, "figure") else []
        sources = [term.kind for term in (*tail, *afterthought[:5]) if term.kind in ("own", "cited")]
        is_own = sources[-1] == "own" if sources else self._is_own
        is_bare = layer is None and clause[at].quotes[0].kind != "label"
        if not subject.own and (is_own or self._reports_fieldwork(clause, is_bare=is_bare)):
            return MAY_BE_OWN
        if _says(span, *words.GENERAL) and (subject.area if _has(clause, "place") else not self._is_named):
            return WHICH_STATION if subject.stations else None
        if self._passing and self._is_named and clause[0].text == "," and clause[1].text == "at" and at == 2:
            return WHICH_STATION  # `Thicker than at Court Road, at 108 m`
        if clause[0].text == "than" and at == 1:
            return "It is a limit, not a value."
        return unknown_word(span) or self._aside

    def _reports_fieldwork(self, clause: Clause, *, is_bare: bool) -> bool:
        """`Opiro gave 2900 Ω·m` is anybody's result, unless it is said to be published."""
        if _has(clause, "cited") or not _says(clause, *words.FIELDWORK):
            return False
        if _says(self._terms, "we", "our", "i", "my"):
            return True
        return not self._cited and (self._inherited.own or (is_bare and not self._inherited.cited))

    def _subjects_of(self, clause: Clause, at: int, tail: Clause) -> tuple[Subject, ...]:
        """The place that follows the figure in its clause, or else the one that the sentence is about."""
        after = next((index for index, term in enumerate(tail, at + 1) if term.kind == "place"), None)
        before = [index for index in range(at) if clause[index].kind == "place"]
        is_fresh = bool(before) and not _has(clause[: before[-1]], "figure")
        if any(_is_passing(clause, index) for index in before):
            return (replace(together([*self._subjects, *self._passing]), doubt=WHICH_STATION),)
        if is_fresh and term_at(tail, 0).text == ")":
            return self._subjects
        if after is not None and not self._only_locates(clause[after]):
            subjects = clause[after].subjects
            if is_fresh and self._subjects[0].stations:
                return (together([*self._subjects, *subjects]),)
            return (replace(together(subjects), doubt=WHICH_STATION),) if _is_passing(clause, after) else subjects
        later = [subject for subject in self._named if subject.stations and subject not in self._passing]
        if self._is_named or not later or later[0] in self._subjects:
            return self._subjects
        if len(later) == 1 and any(later[0] in term.subjects for term in clause):
            return (later[0],)
        return (replace(self._subjects[0] if self._subjects[0].stations else later[0], doubt=WHICH_STATION),)

    def _layers_of(self, figure: Term, lead: Clause, tail: Clause, subject: Subject) -> tuple[LayerName | None, ...]:
        """The layer that follows the figure, as in `3 m of topsoil`, or else the last one named."""
        if figure.quotes[0].kind == "label":
            return (None,)
        layers = self._layers
        index = next((index for index, term in enumerate(tail) if term.kind == "layer"), None)
        if index is not None:
            after = tail[index].layers
            is_tied = not _says(tail[:index], ")", "to", "from", "with")
            if is_tied and not (_has(lead, "layer") and layers != ("unnamed",)):
                layers = after
            elif (is_tied and after != layers) or not _has(lead, "layer"):
                layers = ("unnamed",)
        if len(subject.stations) == 1 and len(layers) == 1 and not figure.quotes[0].part:
            every = len(subject.stations[0].cells) - (figure.quotes[0].kind == "length")
            if len(figure.quotes) == every > 2 and layers[0] in (None, "unnamed") and len(self._subjects) == 1:
                return tuple(range(1, every + 1))
        near = takewhile(lambda term: term.text != ";" or term.start < figure.start, self._terms)
        others = {layer for term in near for layer in term.layers} - {"aquifer"}
        return ("unnamed",) if layers == (None,) and others else layers

    def _topics_of(
        self, clause: Clause, at: int, lead: Clause, tail: Clause, whose: tuple[object, ...]
    ) -> tuple[Topic | None, ...]:
        quotes = clause[at].quotes
        if quotes[0].kind == "label":
            return ("curve label",)
        if not _has(lead, "quantity") and not _has(clause[:at], "figure"):
            lead = [*self._unspent(clause), *lead]
        if quotes[0].kind == "resistivity":
            is_elsewhere = _says([*lead, *tail], "top", "base", "bottom", "curve")
            return (None,) if is_elsewhere else ("resistivity",)
        said = _said_of_length(lead, tail)
        is_parallel = not _has(lead, "quantity") and all(slot[:2] != whose for slot in self._filled)
        goes_on = term_at(clause, at - 1).text in ("to", "from") and not _says(self._terms, *words.VARIES)
        if not said and is_parallel and self._topics[0] not in (None, "resistivity", "curve label"):
            said = self._topics
        if quotes[0].part and len(quotes) == 2 and said in ((), ("depth",), ("level",)):
            is_interval = quotes[0].value < quotes[1].value and not _says(self._terms, *words.VARIES)
            return ("depth to top", "depth to base") if is_interval else (None,)
        if goes_on and said in ((), ("level",)):
            said = ("depth to base",) if clause[at - 1].text == "to" else ("depth to top",)
        self._topics = said or (None,)
        return self._topics

    def _unspent(self, clause: Clause) -> list[Term]:
        """The quantities of the figureless clauses that lead up to this one: `the greatest thickness, 108 m`."""
        unspent: list[Term] = []
        for other in self._clauses:
            if other is clause:
                break
            nouns = [term for term in other if term.kind == "quantity" and term.text not in _AFTER_ITS_FIGURE]
            unspent = [] if _has(other, "figure") else nouns or unspent
        return unspent if clause[0].text in (",", ":", "–", "-", "—", "(") else []


def _lead(clause: Clause, at: int) -> Clause:
    """The terms since the last figure, without a quantity that ended it."""
    last = max((index for index in range(at) if clause[index].kind == "figure"), default=None)
    if last is None:
        return clause[:at]
    spent = _trailing_quantity(_tail(clause, last))
    return [term for term in clause[last + 1 : at] if term is not spent]


def _tail(clause: Clause, at: int) -> Clause:
    end = next((index for index in range(at + 1, len(clause)) if clause[index].kind == "figure"), len(clause))
    return clause[at + 1 : end]


def _trailing_quantity(tail: Clause) -> Term | None:
    """`108 m thick` and `108 m in thickness`, but not `108 m down to`."""
    term = term_at(tail, 1 if term_at(tail, 0).text == "in" else 0)
    return term if term.topics and term.topics[0] in ("thickness", "depth", "level", "distance") else None


def _said_of_length(lead: Clause, tail: Clause) -> tuple[Topic | None, ...]:
    """The quantity that the words around a length give it. An adjective, as in `a thick aquifer`, gives none."""
    first, second = term_at(tail, 0), term_at(tail, 1)
    target = term_at(tail, 2) if second.text == "the" else second
    leads_away = target.kind in ("place", "own", "unknown") and target.text != "surface" and first.text in _AWAY
    if first.text in _BEARINGS or target.text in _BEARINGS or leads_away:
        return ("distance",)
    nouns: list[tuple[Topic, ...]] = [
        term.topics
        for index, term in enumerate(lead)
        if term.kind == "quantity"
        and term.topics != ("resistivity",)
        and (term.text not in _AFTER_ITS_FIGURE or [one.text for one in lead[index + 1 :]] in (["("], ["at"]))
    ]
    is_a_part = [term.text for term in lead[-2:]] in (["the", "top"], ["the", "bottom"])
    if is_a_part or first.text in ("thicker", "thinner"):
        return (None,)
    if after := _trailing_quantity(tail):
        nouns.append(after.topics)
    elif not nouns and first.text == "of" and (second.kind == "layer" or second.text in words.DESCRIBING - {"the"}):
        return ("thickness",)
    if not nouns:
        return ()
    ends: list[tuple[Topic, ...]] = [topics for topics in nouns if topics in (("depth to top",), ("depth to base",))]
    said = ends[-1] if ends and nouns[-1] in (("depth",), ("level",)) else nouns[-1]
    return tuple(topic for topic in said if topic != "resistivity")


def _is_passing(clause: Clause, at: int) -> bool:
    """Whether a place, or the author's site, is only a landmark or a comparison, as after "near" and "unlike"."""
    if clause[at].kind == "place" and term_at(clause, at + 1).text in ("(", "s"):
        return False
    lead = [term for term in clause[:at] if term.text not in ("the", "nearby", "neighbouring") and term.kind != "own"]
    before = lead[-1] if lead else BLANK
    if clause[0].kind == "compare" and not _has(clause, "figure"):
        return True
    if before.text == "of":
        return term_at(lead, len(lead) - 2).text in _BEARINGS
    if clause[at].kind == "own":
        return before.text in ("to", "from", "near", "nearest") and not _has(clause[at:], "figure")
    return before.text.lower() in words.NEAR or (before.kind == "unknown" and _has(lead, "place"))


def _stance(clause: Clause, at: int, following: Clause) -> Stance:
    lead = {term.text for term in _lead(clause, at)}
    is_opposed = at == len(clause) - 1 and following[0].text in _AGAINST and term_at(following, 1).kind == "figure"
    if is_opposed or lead & {"not", "instead"} or (at == 1 and clause[0].text in _AGAINST):
        return "denied"
    return "affirmed" if lead & {"correct", "true", "actual", "should"} else "stated"
