"""The towns, LGAs and states that a question names, and the one place that they come to together."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from vescheck.language import town_names
from vescheck.language.ask.elsewhere import OtherPlace
from vescheck.language.ask.sentence import Sentence
from vescheck.language.mentions import Mention
from vescheck.places.gazetteer import Gazetteer, likeliest
from vescheck.places.model import Lga, Town
from vescheck.wording import words

_LONGEST_ADDRESS = 10


class Address(NamedTuple):
    """A run of words that the gazetteer knows, such as `Rumuokoro, Port Harcourt` or `Oyo State`."""

    at: int
    start: int
    typed: str
    places: Sequence[Town | Lga]
    state: str | None
    """The state that it is the name of. `Kaduna` has both a state and a place."""

    def covers(self, offset: int) -> bool:
        return self.start <= offset < self.start + len(self.typed)


def addresses(sentence: Sentence, gazetteer: Gazetteer, is_denied: Callable[[int], bool]) -> Iterator[Address]:
    """Where an unknown place begins, the longest run of words from there that the gazetteer has."""
    reached = 0
    for at, piece in enumerate(sentence.pieces):
        is_unknown = isinstance(piece.thing, OtherPlace) and not piece.thing.street
        is_qualified = isinstance(piece.thing, Mention) and sentence.precedes(at, "(?:,|in) TOWN")
        if piece.start < reached or not (is_unknown or is_qualified) or is_denied(at):
            continue
        for last in reversed(sentence.pieces[at : at + _LONGEST_ADDRESS]):
            typed = sentence.text[piece.start : last.end]
            if not typed[-1].isalpha() or (is_qualified and last is piece):
                continue
            places, state = town_names.meant(gazetteer, typed), gazetteer.state_named(typed)
            if places or state:
                reached = last.end
                yield Address(at, piece.start, typed, places, state)
                break


def narrowest(gazetteer: Gazetteer, named: Sequence[Address]) -> Address | None:
    """The one that all the others are the state of, with only its places in that state."""
    for address in named:
        states = {other.state for other in named if other is not address}
        if not states:
            return address
        if len(states) == 1 and None not in states:
            namesakes = address.places if address.state else town_names.namesakes(gazetteer, address.typed)
            if places := likeliest([place for place in namesakes if place.state in states]):
                return address._replace(places=places)
    return None


def is_well_known(sentence: Sentence, address: Address) -> bool:
    """Whether its one place is large and plainly meant as a place, or is followed by where it is."""
    [place] = address.places
    other = sentence.pieces[address.at].thing
    is_large = isinstance(place, Lga) or place.population is not None or place.name == place.lga.name
    is_meant = (isinstance(other, OtherPlace) and other.certain) or sentence.follows(address.at, "at|in")
    added = set(words(address.typed)) - set(words(place.name))
    return (is_large and is_meant) or "," in address.typed or not added.isdisjoint(("in", *words(place.state)))
