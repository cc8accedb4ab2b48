"""Where running text names a station, an area or a setting. Each mention says how exact it is; the caller decides."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from vescheck.earth.setting import Setting
from vescheck.language.places import GENERIC_WORDS, Named, names_of
from vescheck.language.towns import known_places
from vescheck.language.vocabulary import Token, is_ordinary, tokens, word_set
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station

WHOLE = 1.0
"""A whole name or alias, whatever its case, hyphens, spaces and short forms: `court rd`."""
PART = 0.9
"""Part of a name, with a word that is a name in itself: `BMGS`, `Kenpoly arena`."""
PLAIN_PART = 0.8
"""Several ordinary words of a name, in order: `police station`."""
LIKELY = 0.7
"""The least that a question is answered on. Each misspelt word costs `SLIP`."""
HINT = 0.5
"""Worth offering, never worth assuming: `the market`, `Old Bank Road`, `Bori Road`, a bare `VES 1`."""
SLIP = 0.1

WAYS = word_set("road street avenue lane close crescent drive way expressway junction")
SETTLEMENTS = word_set("state town village city lga island estate community kingdom county district")
LOCATIVES = word_set("at in for near around on inside within from of behind beside along opposite to")
_GENERIC = GENERIC_WORDS | WAYS | word_set("a and of at in area lga state community new old")
_VAGUE = _GENERIC | word_set("secondary primary government")
_ANOTHER = word_set("old new upper lower first central high main union access magistrate customary another different")
_JOINS = re.compile(r"[ \t\u00a0]*[-‐‑–_/]?\s?[ \t]*")
_STOP = re.compile(r"[.?!;]\s|\n\n")
_REACH = 4
"""How many words away a mention looks for what tells it from its namesakes."""


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    places: tuple[Named, ...]
    """More than one when the words fit several equally well, as a bare `Kenpoly` does."""
    score: float

    @property
    def place(self) -> Named | None:
        return self.places[0] if len(self.places) == 1 else None


class _Match(NamedTuple):
    length: int
    score: float
    places: frozenset[int]


class MentionFinder:
    """Build one for a reference and keep it. Finding takes time in proportion to the text."""

    def __init__(self, reference: Reference) -> None:
        areas: list[Named] = [*reference.areas.values(), *reference.surveyed_settings]
        self._places: list[Named] = [*areas, *reference.stations.values()]
        self._first_station = len(areas)
        self._names = [[_words(name) for name in {*names_of(place)}] for place in self._places]
        whole, holding, context = defaultdict(set), defaultdict(set), defaultdict(set)
        for index, place in enumerate(self._places):
            for name in self._names[index]:
                if not all(word in _GENERIC for word in name) and not "".join(name).isdigit():
                    whole["".join(name)].add(index)
                # Part of the name of a site or a region, as in `Pompo, Minna`, is some other place.
                for word in () if isinstance(place, Area) and place.only_regional else name:
                    holding[word].add(index)
            for word in _context(place):
                context[word].add(index)
        self._whole, self._holding, self._context = (
            {word: frozenset(indexes) for word, indexes in table.items()} for table in (whole, holding, context)
        )
        self._keys = sorted(whole)
        self._area_words = {word for word, indexes in holding.items() if min(indexes) < len(areas)}
        self._by_initial = defaultdict(list)
        for word in sorted({*holding, *whole}):
            self._by_initial[word[:1]].append(word)
        self._respelt = lru_cache(4096)(self._respell)
        self._partial = lru_cache(4096)(self._part)

    def find(self, text: str, least: float = LIKELY) -> list[Mention]:
        """The mentions that score at least `least`, in order. They never overlap."""
        words, mentions, at = tokens(text), [], 0
        while at < len(words):
            match = max(self._matches(text, words, at), key=lambda match: match[:2], default=None)
            if match is None:
                at += 1
                continue
            mention = self._in_context(text, words, at, match)
            if mention.score >= least:
                mentions.append(mention)
            at += match.length
        return mentions

    def _matches(self, text: str, words: Sequence[Token], at: int) -> Iterator[_Match]:
        key = ""
        for length, token in enumerate(_run(text, words, at), 1):
            if key[-1:].isdigit() and token.word[:1].isdigit():
                break
            key += token.word
            if key in self._whole:
                yield self._whole_match(length, key, words[at : at + length])
            elif length == 2 and key in self._holding and not is_ordinary(key):
                yield from (match._replace(length=2) for match in self._partial((key,)))
            after = bisect_left(self._keys, key)
            if length > 1 and not (after < len(self._keys) and self._keys[after].startswith(key)):
                break
        spelt: tuple[str, ...] = ()
        cost = 0.0
        for token in _run(text, words, at):
            word, slip = self._respelt(token.word)
            if not word or word in spelt or (not spelt and word in ("the", "a", "at", "in", "of", "and")):
                break
            spelt, cost = (*spelt, word), cost + slip
            if (key := "".join(spelt)) in self._whole and cost:
                yield _Match(len(spelt), round(WHOLE - cost, 2), self._whole[key])
            elif key not in self._whole:
                yield from (match._replace(score=round(match.score - cost, 2)) for match in self._partial(spelt))

    def _whole_match(self, length: int, key: str, typed: Sequence[Token]) -> _Match:
        """Ordinary words that only happen to run together into a name, as in `a bor i`, are no more than a hint."""
        places, words = self._whole[key], tuple(token.word for token in typed)
        respaced = length > 1 and not any(len(name) > 1 for index in places for name in self._names[index])
        return _Match(length, HINT if respaced and all(map(is_ordinary, words)) else WHOLE, places)

    def _part(self, words: tuple[str, ...]) -> tuple[_Match, ...]:
        telling = [word for word in words if word not in _VAGUE and not word[0].isdigit() and len(word) > 2]
        if not telling or not all(word in self._holding for word in words):
            return ()
        places = _common([self._holding[word] for word in words])
        if all(word in self._area_words for word in telling):
            places = frozenset(index for index in places if index < self._first_station)
        if not places:
            return ()
        named = [word for word in telling if not is_ordinary(word) and word not in known_places()]
        if named:
            anchored = _common([self._holding[word] for word in words if word not in _GENERIC])
            one_generic_decides = sum(word in _GENERIC for word in words) == 1 and anchored != places
            stations_only = min(places) >= self._first_station
            return (_Match(len(words), PART, anchored if one_generic_decides and stations_only else places),)
        places = frozenset(index for index in places if any(_in_order(words, name) for name in self._names[index]))
        return (_Match(len(words), PLAIN_PART if len(words) > 1 else HINT, places),) if places else ()

    def _respell(self, word: str) -> tuple[str, float]:
        """The word of a name that it stands for, if any, and what that costs."""
        if word in self._holding or word in self._whole:
            return word, 0
        if len(word) < 3 or word in known_places() or not word.isalpha():
            return "", 0
        known = self._by_initial.get(word[0], [])
        if len(word) == 3 or is_ordinary(word):
            clipped = [name for name in known if name[:-1] == word and not is_ordinary(name)]
            return (clipped[0], WHOLE - HINT) if len(clipped) == 1 else ("", 0)

        close = process.extract(word, known, scorer=OSA.distance, score_cutoff=1 + (len(word) > 9), limit=2)
        if not close:
            longer = [name for name in known if name.startswith(word) and name in self._holding]
            return (longer[0], 2 * SLIP) if len(longer) == 1 and len(word) > 3 else ("", 0)
        name, edits, _ = close[0]
        rivalled = len(close) > 1 and close[1][1] == edits
        # One changed letter in a short name, as in Egwu or Bari, is as likely to be another village.
        short = len(name) <= 4 and set(word) != set(name) and not is_ordinary(name)
        return name, WHOLE - HINT if rivalled or short else SLIP * edits

    def _in_context(self, text: str, words: Sequence[Token], at: int, match: _Match) -> Mention:
        end = at + match.length
        own = [token.word for token in words[at:end]]
        before = [token.word for token in _clause(text, words, at, -1)]
        after = [token.word for token in _clause(text, words, end - 1, 1)]
        places = self._narrowed(match.places, own, before + after)
        previous = before[0] if before and _joined(text, words[at - 1], words[at]) else ""
        following = after[0] if after and _joined(text, words[end - 1], words[end]) else ""
        plain = _is_plain(own)
        in_its_area = any(
            word in self._area_words and word not in _VAGUE and not places.isdisjoint(self._context.get(word, ()))
            for word in before + after
        )
        score = match.score
        any_such = previous in ("a", "some") and not LOCATIVES.isdisjoint(before[1:2])
        another_of_the_name = any_such or (previous in _ANOTHER and (previous != "high" or own[0] == "court"))
        if self._begins_another_name(own, following, match, places) or (plain and len(own) > 1 and another_of_the_name):
            score = min(score, HINT)
        elif all(word in _VAGUE or word[0].isdigit() for word in own):
            score = score if in_its_area else HINT
        elif len(own) == 1 and own[0] in known_places() and score == HINT and in_its_area:
            score = PLAIN_PART
        elif len(own) == 1 and plain:
            pointed_at = previous in LOCATIVES and (own[0] not in self._holding or score == WHOLE)
            score = (WHOLE if score == WHOLE else LIKELY) if pointed_at else HINT
        named = tuple(self._places[index] for index in sorted(places))
        return Mention(words[at].start, words[end - 1].end, named, score)

    def _begins_another_name(self, own: Sequence[str], following: str, match: _Match, places: frozenset[int]) -> bool:
        """`Etche Road`, `Bori Camp`; or `Umuokem village`, which is another village rather than a slip."""
        if following and "".join(own) + following in known_places():
            return True
        if following in WAYS and own[-1] not in WAYS:
            return _is_plain(own) or match.score == WHOLE or min(places) < self._first_station
        return following in SETTLEMENTS and not self._holding.keys() >= {*own} and "".join(own) not in self._whole

    def _narrowed(self, places: frozenset[int], own: Sequence[str], near: Sequence[str]) -> frozenset[int]:
        """Among namesakes, those that the words around single out: `the school field at Kenpoly`, `VES 1 in Bori`."""
        if len(places) == 1:
            return places
        areas = frozenset(index for index in places if index < self._first_station)
        if areas and all(self._area_of(index) in {self._places[area] for area in areas} for index in places):
            places = areas
        if {"not", "or", "other"}.intersection(near):
            return places
        fresh = [word for word in dict.fromkeys(near) if word not in own]
        generic = [self._holding[word] for word in fresh if word in GENERIC_WORDS - {"the"} and word in self._holding]
        clues = [_common(generic)] if len(generic) > 1 else []
        for word in (word for word in fresh if word not in _GENERIC):
            clues += [self._context.get(word, frozenset())]
            clues += [self._holding.get(word, frozenset())] if word.isalpha() else []
        fitting = [fit for clue in clues if (fit := places & clue)]
        return (_common(fitting) if fitting else None) or places

    def _area_of(self, index: int) -> Named:
        place = self._places[index]
        return place.area if isinstance(place, Station) else place


@lru_cache(1024)
def _words(name: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name)))


def _is_plain(words: Sequence[str]) -> bool:
    return all(is_ordinary(word) or word[0].isdigit() for word in words)


def _context(place: Named) -> tuple[str, ...]:
    if isinstance(place, Station):
        return (*_words(place.area.name), *_words(place.source.short))
    return () if isinstance(place, Setting) else _words(place.state or "")


def _common(sets: Sequence[frozenset[int]]) -> frozenset[int]:
    smallest, *others = sorted(sets, key=len)
    return smallest.intersection(*others) if others else smallest


def _in_order(words: Sequence[str], name: Sequence[str]) -> bool:
    remaining = iter(name)
    return all(word in remaining for word in words)


def _joined(text: str, one: Token, other: Token) -> bool:
    gap = text[one.end : other.start]
    if gap[:1] == "." and len(one.word) > one.end - one.start and one.word not in WAYS:
        gap = gap[1:]  # The point after a short form, as in `Sec. Sch.`
    return gap == " " or _JOINS.fullmatch(gap[:9]) is not None


def _run(text: str, words: Sequence[Token], at: int, most: int = 12) -> Iterator[Token]:
    """The words from `at` that no punctuation parts."""
    yield words[at]
    for index in range(at + 1, min(at + most, len(words))):
        if not _joined(text, words[index - 1], words[index]):
            return
        yield words[index]


def _clause(text: str, words: Sequence[Token], at: int, step: int) -> Iterator[Token]:
    """The few words before or after one, nearest first, within its sentence."""
    for index in range(at + step, at + step * (_REACH + 1), step):
        if not 0 <= index < len(words):
            return
        first, second = sorted((index, index - step))
        if _STOP.search(text, words[first].end, words[second].start):
            return
        yield words[index]
