"""Places that a text names and the snapshot does not hold, such as the town in `Market Road, Onitsha`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vescheck.language.ask.lexicon import known_words, respelt
from vescheck.language.mentions import LOCATIVES, SETTLEMENTS, WAYS
from vescheck.language.towns import REGIONS, known_places
from vescheck.language.vocabulary import Token, is_ordinary, tokens


class OtherPlace(NamedTuple):
    start: int
    end: int
    key: str
    """Its name, folded."""
    certain: bool
    """It is a known town or state, or is called one. Otherwise it is only a word that may be a name."""
    street: bool = False


def other_places(text: str, skip: Iterable[tuple[int, int]] = ()) -> Iterator[OtherPlace]:
    """Those outside the spans to skip, which are the text's mentions and numbers. Letter case is only a help."""
    spans = list(skip)
    taken = {at for start, end in spans for at in range(start, end)}
    ends, starts = {end for _, end in spans}, {start for start, _ in spans}
    words, at = tokens(text), 0
    while at < len(words):
        free = [token for token in words[at : at + 2] if token.start not in taken and token.word.isalpha()]
        place = None
        if free and free[0] is words[at]:
            previous = words[at - 1] if at else None
            pointed_at = previous is not None and (previous.word in LOCATIVES or previous.end in ends)
            pointed_at |= words[at].word in known_places() and words[at].end + 1 in starts
            place = _place(text, free, pointed_at=pointed_at)
        if place:
            yield place
        at += 2 if place and place.end > words[at].end else 1


def _place(text: str, ahead: Sequence[Token], *, pointed_at: bool) -> OtherPlace | None:
    first, last = ahead[0], ahead[-1]
    word = first.word
    following = last.word if len(ahead) > 1 and text[first.end : last.start] in (" ", "-", "/") else ""
    capitalised = re.match(r"[A-Z][a-z]", text[first.start : first.end]) is not None and not text.istitle()
    if min(len(word), len(following)) > 2 and word + following in known_places():
        return OtherPlace(first.start, last.end, word + following, certain=True)
    if word in REGIONS:
        return None
    if following in WAYS and word not in known_words():
        return OtherPlace(first.start, last.end, word, certain=False, street=True)
    if following in SETTLEMENTS and word not in known_words():
        return OtherPlace(first.start, last.end, word, certain=word in known_places() or following == "state")
    if word in known_places():
        is_town = pointed_at or capitalised or not (is_ordinary(word) or word == "ph")
        return OtherPlace(first.start, first.end, word, certain=True) if is_town else None
    unknown = len(word) > 2 and respelt(word) == word
    if is_ordinary(word):
        unknown = pointed_at and capitalised and word not in known_words()
    return OtherPlace(first.start, first.end, word, certain=False) if unknown else None
