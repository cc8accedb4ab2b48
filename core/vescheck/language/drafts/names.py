"""Where a text names a station, an area or a numbered point."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from vescheck.language.drafts.assertions import AUTHOR, Subject
from vescheck.language.mentions import PLAIN_PART, Mention, MentionFinder
from vescheck.parsing.station_names import station_key
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.wording import words

_POINT = re.compile(
    r"\b(?:(?i:ves|bh|point|site|sounding|borehole|station)[ #-]?(?i:no\.? ?)?(?:\d{1,3}|[A-Z]\d{0,2})|[PS]\d{1,2})\b"
)
_BESIDE = re.compile(r",? ?(?:[(:–—-] ?|(?P<located>at|on|along|in) )?")
_MAY_BE_OWN = "The numbered point may be the author's own."


class Name(NamedTuple):
    start: int
    end: int
    subject: Subject


class Names:
    """`points` are the soundings of the job that the draft is checked against."""

    def __init__(self, reference: Reference, finder: MentionFinder, points: Sequence[Station] = ()) -> None:
        self._reference, self._finder = reference, finder
        self._points = [(_spellings(point.title), point) for point in points]
        self._in_area: dict[str, dict[object, Station]] = {}
        papers = (source for source in reference.sources.values() if source.kind == "paper")
        self.authors = {word for paper in papers for name in paper.authors for word in words(name.split(",")[0])}

    def find(self, text: str, earlier: Subject, *, cited: bool) -> list[Name]:
        """In order. Two names for one place, as in `Kor Road, Bori` and `VES 4 (Kor Road)`, are one."""
        found = [self._named(mention, text) for mention in self._finder.find(text, least=PLAIN_PART)]
        areas = (_area_of(subject) for subject in (*(name.subject for name in found), earlier))
        area = next(filter(None, areas), None)
        names: list[Name] = []
        every = [*found, *self._own(text, cited), *self._numbered(text, area, cited)]
        for name in sorted(every, key=lambda name: (name.start, -name.end)):
            if names and (both := _as_one(names[-1], name, text, cited)):
                names[-1] = both
            elif not text.endswith(", row ", 0, name.start):
                names.append(name)
        return names

    def _named(self, mention: Mention, text: str) -> Name:
        end = mention.end - 2 if text.endswith(("'s", "’s"), 0, mention.end) else mention.end
        if isinstance(area := mention.place, Area):
            # An area with one published station, as Choba is, lends that station its name.
            published = [station for station in self._stations(area).values() if station.source.kind != "own"]
            return Name(mention.start, end, Subject(tuple(published) if len(published) == 1 else (), area))
        return Name(mention.start, end, Subject(tuple(one for one in mention.places if isinstance(one, Station))))

    def _own(self, text: str, cited: bool) -> Iterator[Name]:
        doubt = "The point may be a paper's, of the same name." if cited else None
        for spellings, point in self._points:
            yield from (Name(*at.span(), Subject((point,), own=True, doubt=doubt)) for at in spellings.finditer(text))

    def _numbered(self, text: str, area: Area | None, cited: bool) -> Iterator[Name]:
        """Many papers call their stations `VES 1` and so on, which names one only where its area is being discussed."""
        for found in _POINT.finditer(text):
            station = self._stations(area).get(station_key(found[0])) if area else None
            yield Name(*found.span(), Subject((station,), doubt=None if cited else _MAY_BE_OWN) if station else AUTHOR)

    def _stations(self, area: Area) -> dict[object, Station]:
        if area.id not in self._in_area:
            self._in_area[area.id] = {station_key(one.name): one for one in self._reference.stations_in(area.scope)}
        return self._in_area[area.id]


def _spellings(title: str) -> re.Pattern[str]:
    """`VES 1`, `VES-01` and `ves1`. A name of one letter is a name only after a word such as `point`."""
    parts = (re.escape(part.lstrip("0") or part) for part in re.findall(r"\d+|[^\W\d]+", title) or [title])
    opening = "(?:point|ves) " if len(title) == 1 else ""
    return re.compile(rf"(?<!\w){opening}{'[ .#-]{0,2}0*'.join(parts)}(?!\w|[.,]\d)", re.I)


def _area_of(subject: Subject) -> Area | None:
    return subject.area or (subject.stations[0].area if subject.stations and not subject.own else None)


def _as_one(first: Name, second: Name, text: str, cited: bool) -> Name | None:
    one, other = first.subject, second.subject
    beside = _BESIDE.fullmatch(text, first.end, second.start) if first.end <= second.start else None
    if first.end <= second.start and not beside:
        return None
    closed = bool(beside and "(" in beside[0] and text.startswith(")", second.end))
    whole = Name(first.start, max(first.end, second.end + closed), one)
    if other.area and one.stations and (one.own or _area_of(one) is other.area) and not (one.own and cited):
        return whole
    if one.stations and other.stations and one.own != other.own:
        return whole._replace(subject=Subject(one.stations + other.stations))
    if not beside or (other == AUTHOR and one.stations and "," not in beside[0]):
        return whole
    if one == AUTHOR and other.stations and not other.own:
        return whole._replace(subject=replace(other, doubt=_MAY_BE_OWN) if beside["located"] and not cited else other)
    return None
