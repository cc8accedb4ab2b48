"""Whose each figure in a sentence is: a published station's, an area's, the author's own, or nobody's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from vescheck.language.drafts import cues
from vescheck.language.drafts.assertions import AUTHOR, NOBODY, Subject
from vescheck.language.drafts.quotes import Quote
from vescheck.language.mentions import PLAIN_PART, Mention, MentionFinder
from vescheck.language.vocabulary import is_ordinary
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.wording import folded

BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
CLAUSE_END = re.compile(r";|\b(?:while|whereas|although|though)\b|, (?:but|and)\b")
_NEW_THOUGHT = re.compile(r";|\b(?:since|because|given that)\b")
_LISTED = re.compile(r"(?:,? (?:and|&)|,) (?:at |in |for )?(?:the )?")
_LEADS_TO = re.compile(
    rf"[,)]?(?: ?{BRACKETS})?(?: (?:thick|deep|thickness|depth|resistivity|curves?|values?|was|were|is|are"
    r"|has|have|been|reported|published|recorded|obtained|found|measured|given|printed|quoted|observed|seen|occurs?"
    r"|respectively|as|only|of|in|for|the|aquifer|layer|\d|by \w+(?: et al\.?)?(?: \(\d{4}\))?)){0,7}"
    r",? (?:at|for|in|of|beneath|under|on|along)"
    r"(?: the)?(?: nearby| neighbouring)?(?: (?:station|sounding|VES)(?: \d+)?(?: at)?)? \(?"
)
_LOCATES = re.compile(r"\b(?:at|on|along|in|near|beside|behind|opposite|off|from|of|to|around)(?: the)? $", re.I)
_NEAR = re.compile(
    r"\b(?:near|beside|behind|opposite|off|around|close to|next to|(?:north|south|east|west) of)(?: the)? $", re.I
)
_BEARING = re.compile(
    r"(?:(?:\dk?m| k?m|metres|away) (?:from|off)|(?:north|south|east|west) of|\bnear|\bbeside"
    r"|\b(?:near(?:er|est)|close(?:r|st)?|next|adjacent)(?: \w+)? to)(?: the)? $",
    re.I,
)
_THE_STATION = re.compile(r"(?:It|Th(?:is|at|e) (?:published )?station) ")
_A_PLACE = re.compile(r"\b(?:site|plot|point|location|compound|borehole|VES)\b", re.I)
_LANDMARK = re.compile(r" (?:gate|entrance|junction|end|corner|side|frontage|plot|farm|compound|premises)\b")
_THAN = re.compile(r"\bthan(?: that| those)?(?: at| of)?(?: the)? $")
_VERSUS = re.compile(r"(?: \(|[,:] )[\d,.]+[^(),]{0,8} (?:vs\.?|versus|against) ")
_IN_ORDER = re.compile(r"\b(?:respective|correspond|their\b|in (?:that|the same) order)", re.I)
_ASIDE = re.compile(r"\b(?:than|unlike|like|from|with|to|near|beside|after|as)(?: that| those)?(?: at| of)? $", re.I)
_TAKES_OVER = re.compile(r"['’]s\b|,? \(?(?:where|whose|which)\b")
_RESUMES = re.compile(r"[,)]? (?:and |but )?(?:it |its |has|had|is|was|gives|gave|shows|records|reads)")
_NAME = re.compile(r"(?:^|(?<=[,;] )|\b(?:[Aa]t|[Ii]n|[Ff]or|near|and|while|whereas|but) )((?:[A-Z][a-z][\w-]*+ ?)++)")
_NOT_A_PLACE = re.compile(
    r"\b(?:Tables?|Fig\w*|Layers?|Section|Appendix|State|Formation|Nigeria|Delta|Schlumberger|Wenner|Ohm\S*|Type)\b"
)
_AUTHORS = re.compile(r",? ?(?:et al|(?:and|&) [A-Z]\w+,? \(?\d{4}|\(?(?:19|20)\d\d[a-z]?[),;.]|\d{4}\b(?! ?[Ωo]))")
_ACTS = re.compile(r"(?:['’]s|has|had|gave|gives|shows|showed|recorded|returned|yielded)\b")
_FORMER_OR_LATTER = re.compile(r"\bthe (?:(former|first(?= (?:is|has) ))|latter|second(?= (?:is |has |\d)))\b", re.I)


@dataclass(frozen=True)
class Actor:
    start: int
    end: int
    subject: Subject


class Names:
    """Finds everyone in a sentence to whom a figure could belong."""

    def __init__(self, reference: Reference, finder: MentionFinder) -> None:
        self._reference, self._finder = reference, finder
        self._sole_stations: dict[str, tuple[Station, ...]] = {}
        self._by_name: dict[str, dict[str, Station]] = {}

    def places(self, text: str, *, cited: bool = False) -> list[Actor]:
        actors: list[Actor] = []
        for found in self._finder.find(text, least=PLAIN_PART):
            mention = replace(found, end=found.end - 2) if text.endswith(("'s", "’s"), 0, found.end) else found
            before = text[max(0, mention.start - 24) : mention.start]
            subject = self._subject(mention, before, cited or bool(_TAKES_OVER.match(text, mention.end)))
            if _LANDMARK.match(text, mention.end) and not cited:
                subject = replace(subject, loose=True)
            last = actors[-1] if actors else None
            if (
                last
                and re.fullmatch(r",? (?:in |\()?", text[last.end : mention.start])
                and _holds(subject, last.subject)
            ):
                actors[-1] = replace(last, end=mention.end + (text[mention.start - 1] == "("))  # `Kor Road, Bori`
            elif not before.endswith(", row "):
                actors.append(Actor(mention.start, mention.end, subject))
        return actors

    def actors(self, text: str, earlier: Subject, *, cited: bool) -> list[Actor]:
        actors = self.places(text, cited=cited)
        subjects = [*(actor.subject for actor in actors), earlier]
        areas = (subject.area or subject.stations[0].area for subject in subjects if subject.area or subject.stations)
        area = next(areas, None)
        for point in cues.POINT.finditer(text):
            station = self._numbered(area).get(folded(point[0])) if area else None
            _add_point(actors, point, text, Subject((station,), loose=not cited) if station else AUTHOR, cited)
        for stranger in _strangers(text):
            _add_stranger(actors, stranger, text)
        actors += [Actor(*found.span(), AUTHOR) for found in cues.OWN.finditer(text)]
        actors = [actor for actor in actors if not _places_a_station(actor, actors, text)]
        for found in _FORMER_OR_LATTER.finditer(text) if len(earlier.stations) == 2 else ():
            actors.append(Actor(*found.span(), Subject((earlier.stations[0 if found[1] else -1],))))
        return sorted(actors, key=lambda actor: actor.start)

    def _subject(self, mention: Mention, before: str, cited: bool) -> Subject:
        if isinstance(area := mention.place, Area):
            vague = not cited and bool(re.search(r"\b(?:in|across|of) $", before, re.I) or _NEAR.search(before))
            vague |= bool(re.search(r"(?:aquifers|stations|values)(?: on record)? in $", before))
            return Subject(self._sole_station(area), area, loose=vague)
        stations = tuple(place for place in mention.places if isinstance(place, Station))
        nearby = _NEAR.search(before) or _BEARING.search(before)
        return Subject(stations, loose=bool(nearby) and not cited, ambiguous=len(stations) > 1)

    def _numbered(self, area: Area) -> dict[str, Station]:
        """Many papers call their stations `VES 1` and so on, which names one only where its area is being discussed."""
        if area.id not in self._by_name:
            self._by_name[area.id] = {
                folded(station.name): station for station in self._reference.stations_in(area.scope)
            }
        return self._by_name[area.id]

    def _sole_station(self, area: Area) -> tuple[Station, ...]:
        """An area with one published station, as Choba is, lends that station its name."""
        if area.id not in self._sole_stations:
            published = [station for station in self._reference.stations_in(area.scope) if station.source.kind != "own"]
            self._sole_stations[area.id] = tuple(published) if len(published) == 1 else ()
        return self._sole_stations[area.id]


def _places_a_station(actor: Actor, actors: Sequence[Actor], text: str) -> bool:
    """`Kor Road, 350 m from our site` is still about Kor Road."""
    if not (actor.subject.own and _BEARING.search(text, max(0, actor.start - 32), actor.start)):
        return False
    earlier = [other for other in actors if other.end <= actor.start]
    spoken_of = any(other.subject.stations for other in earlier) or _THE_STATION.match(text)
    return bool(spoken_of and _A_PLACE.search(text, actor.start, actor.end + 20))


def _holds(outer: Subject, inner: Subject) -> bool:
    return outer.area is not None and any(station.area is outer.area for station in inner.stations)


def _add_point(actors: list[Actor], point: re.Match[str], text: str, alone: Subject, cited: bool) -> None:
    """`VES 4 (Kor Road)` is the station. `VES 4 at Kor Road` may be. Otherwise it is `alone`."""
    for index, actor in enumerate(actors):
        if actor.start < point.end() and point.start() < actor.end:
            return
        gap = text[point.end() : actor.start] if point.start() < actor.start else text[actor.end : point.start()]
        if actor.subject.stations and (joined := re.fullmatch(r",? ?(?:[(:–—-] ?|(at|on|along) )?", gap)):
            loose = actor.subject.loose or (bool(joined[1]) and not cited)
            start, end = min(actor.start, point.start()), max(actor.end, point.end())
            actors[index] = Actor(start, end + ("(" in gap), replace(actor.subject, loose=loose))
            return
    actors.append(Actor(*point.span(), alone))


def _strangers(text: str) -> Iterator[Actor]:
    """Names that the snapshot does not know, so that their figures are not laid at the last station's service."""
    for found in _NAME.finditer(text):
        name = found[1].rstrip()
        if _NOT_A_PLACE.search(name) or _AUTHORS.match(text, found.start(1) + len(name)):
            continue
        if found.start(1) or (_ACTS.match(text, found.end()) and not all(map(is_ordinary, name.casefold().split()))):
            yield Actor(found.start(1), found.start(1) + len(name), NOBODY)


def _add_stranger(actors: list[Actor], stranger: Actor, text: str) -> None:
    if any(actor.start < stranger.end and stranger.start < actor.end for actor in actors):
        return
    for index, actor in enumerate(actors):
        gap = text[actor.end : stranger.start]
        if gap == " in " or (gap == ", " and re.match(r",|$|\.| (?:has|had|is|was|the)\b", text[stranger.end :])):
            # `Market Road in Owerri` is probably not the Market Road on record.
            actors[index] = Actor(actor.start, stranger.end, replace(actor.subject, loose=True))
            return
    actors.append(stranger)


def together(subjects: Sequence[Subject], *, ambiguous: bool = True) -> Subject:
    stations = tuple(dict.fromkeys(station for subject in subjects for station in subject.stations))
    if len(subjects) == 1:
        return subjects[0]
    loose = any(subject.loose or not subject.stations for subject in subjects)
    ambiguous = len(stations) > 1 and (ambiguous or any(subject.ambiguous for subject in subjects))
    return Subject(stations, loose=loose, ambiguous=ambiguous)


class Attribution:
    """Gives each run of figures in one sentence to its subjects. A run is a list or a range of one kind."""

    def __init__(self, text: str, actors: Sequence[Actor], inherited: Subject) -> None:
        self._text, self._inherited = text, inherited
        self._groups: list[list[Actor]] = []
        for actor in actors:
            last = self._groups[-1][-1] if self._groups else None
            if last and not (last.subject.own or actor.subject.own) and _LISTED.fullmatch(text, last.end, actor.start):
                self._groups[-1].append(actor)
            else:
                self._groups.append([actor])
        self._taken: set[Actor] = set()
        self._last_end = 0

    def subjects(self, run: Sequence[Quote]) -> list[Subject]:
        """Call it for each run in turn."""
        start, end = run[0].start, run[-1].end
        before, own = self._before(start)
        after = None if own else self._after(start, end, len(run), before)
        self._last_end = end
        if own:
            return [AUTHOR] * len(run)
        self._taken.update(after or ())
        group = [actor.subject for actor in after or before or self._later(end)] or [self._inherited]
        if len(group) == 1 and len(group[0].stations) == len(run) > 1 and _IN_ORDER.search(self._text):
            group = [Subject((station,), loose=group[0].loose) for station in group[0].stations]
        if len(group) == len(run) and not any(quote.part for quote in run):
            return group
        if len(group) * 2 == len(run) and all(quote.part for quote in run):
            return [subject for subject in group for _ in "ft"]
        each = len(run) == 1 and (run[0].kind == "label" or not re.search(r"\b(?:reach|max|up to|or\b)", self._text))
        return [together(group, ambiguous=not each)] * len(run)

    def _before(self, at: int) -> tuple[list[Actor], bool]:
        """The subject in force at a point, and whether the author is still speaking of their own work."""
        text = self._text
        current: list[Actor] = []
        named: list[Actor] = []
        own_from = 0 if self._inherited.own and not self._groups else None
        for group in self._groups:
            first, last = group[0], group[-1]
            if first.start >= at or _closes(text, first.start, last.end, at):
                continue
            if first.subject.own:
                own_from = last.end
                continue
            named = [actor for actor in group if actor not in self._taken] or group
            lead = text[max(0, first.start - 24) : first.start]
            takes_over = _TAKES_OVER.match(text, last.end) or (
                text[last.end : last.end + 2] == " (" and re.search(r"\b(?:from|of|to) $", lead)
            )
            if own_from is not None and not takes_over and not self._turns(own_from, first.start):
                if _NEW_THOUGHT.search(text, own_from, first.start):
                    named = [replace(actor, subject=replace(actor.subject, loose=True)) for actor in named]
                elif _LOCATES.search(lead) or text[own_from : first.start] in ("", " ", " the "):
                    continue
            elif current and not takes_over and _ASIDE.search(lead) and _RESUMES.match(text, last.end):
                continue
            else:
                named = self._compared(current, named, group, lead, takes_over=bool(takes_over))
            current, own_from = named, None
        return (current, False) if own_from is None else self._after_own_work(named, own_from, at)

    def _compared(
        self, current: list[Actor], named: list[Actor], group: list[Actor], lead: str, *, takes_over: bool
    ) -> list[Actor]:
        """The subject once a group is named. A comparison or a bearing leaves it as it was."""
        text, first, last = self._text, group[0], group[-1]
        if current and _THAN.search(lead) and _VERSUS.match(text, last.end):
            return named if self._last_end > last.end else current
        if current and not takes_over and self._weighs_both(lead, last.end):
            both = together([actor.subject for actor in (*current, *named)])
            return [replace(first, subject=replace(both, loose=True))]
        if not takes_over and _BEARING.search(lead) and _is_set_off(text, first.start, last.end):
            return current or [replace(first, subject=NOBODY)]
        return named

    def _after_own_work(self, named: list[Actor], own_from: int, at: int) -> tuple[list[Actor], bool]:
        """As `_before`, for a point that follows a mention of the author's own work."""
        text = self._text
        if cues.PUBLISHED.search(text, own_from, at) or re.match(
            r" \(?(?:published|reported)", text[at:].lstrip("0123456789,. Ω·m")
        ):
            return named, False
        if self._turns(own_from, at):
            return [Actor(at, at, replace(together([a.subject for a in named]), loose=True))] if named else [], False
        return [], True

    def _weighs_both(self, lead: str, end: int) -> bool:
        """After `thicker at one than at the other`, only a figure that is tied to the second name is plainly its."""
        untied = self._last_end > end or self._text.startswith(", at ", end) or _IN_ORDER.search(self._text, end)
        return bool(untied and _THAN.search(lead))

    def _turns(self, own_from: int, at: int) -> bool:
        """Whether the sentence has turned from the author's own figures to somebody else's."""
        text = self._text
        if cues.PUBLISHED.search(text, own_from, at):
            return True
        return bool(cues.CONTRAST.search(text, own_from, at))

    def _after(self, start: int, at: int, count: int, before: Sequence[Actor]) -> list[Actor] | None:
        """`1658 Ω·m at Kor Road`, or `1658 Ω·m (Kor Road)`."""
        text = self._text
        group = next((group for group in self._groups if group[0].start >= at), None)
        if group is None:
            return None
        gap, rest = text[at : group[0].start], text[group[-1].end :]
        if not (_LEADS_TO.fullmatch(gap) or (gap == " (" and rest[:1] in (")", ","))):
            in_new_clause = before and CLAUSE_END.search(text, before[-1].end, start)
            runs_on = not (CLAUSE_END.search(gap) or cues.CONTRAST.search(gap) or re.search(r"\d|, |\band\b", gap[2:]))
            if not (in_new_clause and runs_on and _LOCATES.search(gap)):
                return None
        fresh = bool(before) and before[-1].start >= self._last_end and before[-1] not in self._taken
        if fresh and before[-1].subject.stations and (", " in gap[-8:] or not group[0].subject.stations):
            return None
        if len(group) != count and not re.match(r"$|[.,;)]| respectively| alike", rest):
            return group[:1]
        return group

    def _later(self, at: int) -> list[Actor]:
        """A subject named only after its figure, unless it is there to be compared with."""
        group = next((group for group in self._groups if group[0].start >= at), [])
        if not group or cues.CONTRAST.search(self._text, at, group[0].start):
            return []
        if self._inherited.stations and not (self._inherited.loose or group[0].subject.own):
            return []
        in_its_clause = not re.search(r"[,;]", self._text[at : group[0].start])
        return group if in_its_clause else [replace(a, subject=replace(a.subject, loose=True)) for a in group]


def _is_set_off(text: str, start: int, end: int) -> bool:
    """Whether a name ends a phrase between commas, as in `The sounding, 3 km from Okehi, gave`."""
    return text.startswith(", ", end) and ", " in text[max(0, start - 40) : start]


def _closes(text: str, start: int, end: int, at: int) -> bool:
    """Whether a name stands in brackets that have closed again before `at`, with more in them than the name."""
    between = text[end:at]
    return between.count(")") > between.count("(") and not (text[start - 1 : start] == "(" and between[:1] == ")")
