"""A question reduced to an outline, such as `we got VALUE at PLACE`, with the thing that each capital stands for."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from vescheck.earth.setting import Setting
from vescheck.language.ask.elsewhere import OtherPlace, other_places
from vescheck.language.ask.grounds import GroundFinder
from vescheck.language.ask.lexicon import known_words, respelt
from vescheck.language.ask.quantities import Quantity, find_quantities
from vescheck.language.mentions import LIKELY, WHOLE, Mention, MentionFinder
from vescheck.language.towns import known_places
from vescheck.language.vocabulary import tokens
from vescheck.reference.stations import Station
from vescheck.wording import folded

T = TypeVar("T")
_CAPITALS = {"resistivity": "VALUE", "bare": "VALUE"}
_INITIALS = re.compile(r"(?i)\b(?:[a-z]\.){2,}[a-z]\b\.?")
_MARK = re.compile(r"[,;:(){}\[\]—]|[.?!]+(?= |$)|(?<= )[-–](?= )|[<>]|(?<=[\dm]) ?\+(?= ?\d)(?! ?234)")
_SIGNS = {"<": "below", ">": "above", "+": "add"}
_QUOTE = "[\"“”']?"
_LETTERS = (
    rf"(?i:\btype[ :=-]*(?:is |of |na )?{_QUOTE}(?!a (?:good|correct|right|wrong|mistake|problem)\b)([AHKQ]{{1,6}})\b)",
    rf"(?i:\b(?!a (?:type of|curve))([AHKQ]{{1,6}}){_QUOTE}[ -](?:type|curve)\b)",
    rf"(?i:\b(?:label(?:l?ed)?|called|classified|curve)(?: as| an?| is| na)* "
    rf"{_QUOTE}([HKQ]|[AHKQ]{{2,6}}|a(?!\s\w))\b)",
    r"(?<=[a-z] )[\"“']?(A)\b(?<!ρ A)(?![/-])",
    r"\b(?!HA+\b|AH+\b|HQ\b)([AHKQ]{2,6})\b|\b(kh|hk|ak|kq|qh|kha|akh|hkh|khk)\b",
)


class Letters(NamedTuple):
    """A curve type that the question states."""

    text: str


class Piece(NamedTuple):
    start: int
    end: int
    word: str
    thing: Mention | Quantity | OtherPlace | Letters | None = None
    is_respelt: bool = False


@dataclass(frozen=True)
class Sentence:
    text: str
    pieces: tuple[Piece, ...]
    hints: tuple[Mention, ...]
    """Mentions too weak to be taken."""

    @cached_property
    def outline(self) -> str:
        return " ".join(piece.word for piece in self.pieces)

    def each(self, kind: type[T]) -> Iterator[tuple[int, T]]:
        return ((at, piece.thing) for at, piece in enumerate(self.pieces) if isinstance(piece.thing, kind))

    def word(self, at: int) -> str:
        """One word of the outline. Beyond either end there is a full stop."""
        return self.pieces[at].word if 0 <= at < len(self.pieces) else "."

    def clause(self, at: int) -> range:
        """The pieces between the punctuation on either side of one."""
        marks = [other for other in range(-1, len(self.pieces) + 1) if self.word(other) in (",", ".")]
        return range(max(mark for mark in marks if mark < at) + 1, min(mark for mark in marks if mark > at))

    def has(self, *wanted: re.Pattern[str]) -> bool:
        return any(cue.search(self.outline) for cue in wanted)

    def typed(self, at: int) -> str:
        return self.text[self.pieces[at].start : self.pieces[at].end]

    def between(self, start: int, end: int) -> str:
        return " ".join(piece.word for piece in self.pieces[max(start, 0) : end])

    def gap(self, one: int, other: int) -> str:
        """The outline between two pieces, whichever comes first."""
        return self.between(min(one, other) + 1, max(one, other))

    def follows(self, at: int, pattern: str) -> bool:
        """Whether the outline just before a piece matches."""
        return re.search(rf"(?<!\S)(?:{pattern})$", self.between(at - 8, at)) is not None

    def precedes(self, at: int, pattern: str) -> bool:
        return re.match(rf"(?:{pattern})(?!\S)", self.between(at + 1, at + 9)) is not None


def read_sentence(typed: str, finder: MentionFinder, grounds: GroundFinder, authors: Container[str]) -> Sentence:
    text = unicodedata.normalize("NFKC", typed.replace("º", "°").replace("˚", "°"))
    text = " ".join("".join(_plain(letter) for letter in text).split())
    text = _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)
    mentions = _with_grounds(finder.find(text, 0), list(grounds.find(text)))
    mentions = [replace(found, score=LIKELY) if _is_the_street(text, found) else found for found in mentions]
    pieces = [Piece(found.start, found.end, "PLACE", found) for found in mentions if found.score >= LIKELY]
    for amount in find_quantities(text, _spans(pieces)):
        pieces.append(Piece(amount.start, amount.end, _CAPITALS.get(amount.kind, amount.kind.upper()), amount))
    words = tokens(text)
    for piece in (*_curve_types(text), *(Piece(start, end, "AUTHOR") for word, start, end in words if word in authors)):
        if not any(other.start < piece.end and piece.start < other.end for other in pieces):
            pieces.append(piece)
    for other in other_places(text, _spans(pieces)):
        pieces.append(Piece(other.start, other.end, "TOWN" if other.certain else "NAME", other))
    taken = {at for piece in pieces for at in range(piece.start, piece.end)}
    pieces += [
        Piece(start, end, respelt(word), None, respelt(word) != word)
        for word, start, end in words
        if start not in taken
    ]
    pieces += [mark for mark in _marks(text) if mark.start not in taken]
    hints = tuple(found for found in mentions if found.score < LIKELY)
    return Sentence(text, tuple(sorted(pieces, key=lambda piece: piece.start)), hints)


def _with_grounds(mentions: list[Mention], grounds: list[Mention]) -> list[Mention]:
    """A setting's whole name beats whatever it overlaps, except the whole name of a station or an area."""

    def is_clear(one: Mention, others: list[Mention]) -> bool:
        return not any(other.start < one.end and one.start < other.end for other in others)

    whole = [found for found in mentions if found.score == WHOLE and not isinstance(found.place, Setting)]
    grounds = [ground for ground in grounds if is_clear(ground, whole)]
    return [*(found for found in mentions if is_clear(found, grounds)), *grounds]


def _curve_types(text: str) -> Iterator[Piece]:
    for pattern in _LETTERS:
        for match in re.finditer(pattern, text):
            group = match.lastindex or 0
            yield Piece(*match.span(group), "LETTERS", Letters(match[group].upper()))


def _marks(text: str) -> Iterator[Piece]:
    """Punctuation as a comma or a full stop, and signs as words."""
    for mark in _MARK.finditer(text):
        yield Piece(*mark.span(), _SIGNS.get(mark[0].strip(), "." if mark[0][0] in ".?!;" else ","))


def _is_the_street(text: str, hint: Mention) -> bool:
    """Whether a bare `Gokana` means Gokana Street, and not the place that the street is named after.

    It does after `at`, which points to a spot, or where no value is given that could be judged in the wrong place.
    """
    place, state = hint.place, known_places().get(folded(text[hint.start : hint.end]))
    if hint.score >= LIKELY or not isinstance(place, Station) or state is None or state != place.area.state:
        return False
    is_alone = all(token.word in known_words() or token.word[0].isdigit() for token in tokens(text[hint.end :])[:1])
    if (
        not is_alone
        or re.search(r"(?i)\bin $", text[: hint.start])
        or re.match(r"(?i) (lga|area|town)", text[hint.end :])
    ):
        return False
    return bool(re.search(r"(?i)(?:\bat|@) ?$", text[: hint.start])) or not re.search(r"\d\d", text)


def _plain(letter: str) -> str:
    if letter.isdecimal():
        return str(unicodedata.decimal(letter))
    return letter if letter.isprintable() else "" if unicodedata.category(letter) == "Cf" else " "


def _spans(pieces: list[Piece]) -> list[tuple[int, int]]:
    return [(piece.start, piece.end) for piece in pieces]
