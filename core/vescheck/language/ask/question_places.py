"""Which of a question's places it is about, and whether anything else in it puts that in doubt."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import permutations

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.errors import InputError
from vescheck.language import town_names
from vescheck.language.ask import cues
from vescheck.language.ask.elsewhere import OtherPlace
from vescheck.language.ask.quantities import Quantity
from vescheck.language.ask.question_towns import addresses, is_well_known, narrowest
from vescheck.language.ask.sentence import Sentence
from vescheck.language.ask.understanding import Unclear
from vescheck.language.mentions import WHOLE, Mention
from vescheck.language.places import Named
from vescheck.language.towns import chief_cities, known_places
from vescheck.language.vocabulary import is_ordinary, tokens
from vescheck.parsing.positions import parse_location
from vescheck.parsing.reference_systems import MINNA_DATUM
from vescheck.places.gazetteer import Gazetteer
from vescheck.places.model import Lga, Town, state_title
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules.evidence import Selection
from vescheck.rules.inquiries.inquiry import title_of
from vescheck.rules.locality import locate
from vescheck.rules.question import Place
from vescheck.wording import folded, listing, number, quoted, words

_AT = r"(?: (?:in|at|for|on|from|near|the))*"
_DENIED = rf"(?:not|no be|isnt|outside(?: of)?|except|rather than|instead of|similar to){_AT}"
_FAR = ("km", "kilomet", "mile")
_POINTED_AT = r"(?:at|in|for|near|around|on|inside|within|of|along|vs|versus|than|with|and|or|to|PLACE)(?: (?:the|,))*"
_WITHIN = {"", ",", "in", "at", "for", ", in", "inside", "of", "area", "area of", "side", ", at"}
_AS_A_LAYER = r"(?:to|no|without|than)(?: (?:the|fresh))*"
"""`depth to basement` says nothing of what the ground is."""


@dataclass
class QuestionPlaces:
    places: list[Place] = field(default_factory=list)
    """Those that are not in doubt."""
    conversion: str = ""
    setting: Setting | None = None
    """The ground that is stated for them."""
    assumed: list[str] = field(default_factory=list)
    assumed_of_a_reading: list[str] = field(default_factory=list)
    """A reading may have been taken anywhere, where a question about the record must mean one of its places."""
    taken: set[int] = field(default_factory=set)
    """The pieces, besides the library's own names, that say where it is."""
    doubt: Unclear | None = None
    lookalike: Unclear | None = None
    """A doubt for a reading only."""


def read_places(sentence: Sentence, reference: Reference) -> QuestionPlaces:
    found = QuestionPlaces()
    mentions = {at: mention for at, mention in sentence.each(Mention) if not _denied(sentence, at)}
    grounds = _grounds(sentence, mentions)
    mentions = {at: mention for at, mention in mentions.items() if at not in grounds}
    found.places += _named(sentence, mentions, found)
    denied = [mention.place for at, mention in sentence.each(Mention) if at not in mentions]
    found.places = [place for place in found.places if not (isinstance(place, Station) and place.area in denied)]
    try:
        _take_position(sentence, reference, found)
    except InputError as error:
        found.doubt = Unclear("Which place?", str(error))
    if not any(isinstance(place, Position) for place in found.places) and found.doubt is None:
        found.doubt = next(_other_places(sentence, reference, mentions, found), None)
        _take_town(sentence, reference.gazetteer, found)
    _take_ground(sentence, grounds, found)
    if sentence.hints and not found.places and found.doubt is None:
        hint = sentence.hints[0]
        found.doubt = _did_you_mean(sentence.text[hint.start : hint.end], hint.places)
    if found.doubt and not found.places:
        found.assumed.clear()  # Nothing was assumed after all.
    if len(mentions) == 1 and "POSITION" not in sentence.outline:
        found.lookalike = _lookalike(sentence, reference.gazetteer, *mentions.popitem())
    return found


def _grounds(sentence: Sentence, mentions: dict[int, Mention]) -> dict[int, Setting]:
    """The settings that say what ground a place is on, as against those that are compared with it."""
    settings = {at: mention.place for at, mention in mentions.items() if isinstance(mention.place, Setting)}
    if not sentence.has(cues.COMPARING):
        return settings
    others = [at for at, _ in (*sentence.each(OtherPlace), *mentions.items()) if at not in settings]
    return {
        at: setting
        for at, setting in settings.items()
        if any(sentence.gap(at, other).removesuffix("the").strip() in {*_WITHIN, "on"} for other in others)
    }


def _take_ground(sentence: Sentence, grounds: dict[int, Setting], found: QuestionPlaces) -> None:
    """A setting is the ground of the place that is named or, with no other, the place itself."""
    if not found.places and found.doubt is None:
        found.places += dict.fromkeys(grounds.values())
        return
    stated = list(dict.fromkeys(ground for at, ground in grounds.items() if not sentence.follows(at, _AS_A_LAYER)))
    if len(stated) == 1:
        found.setting = stated[0]
    elif stated and found.doubt is None:
        found.doubt = Unclear("Which ground?", f"The question names {listing(map(str, stated))}. Give only one ground.")


def _lookalike(sentence: Sentence, gazetteer: Gazetteer, at: int, mention: Mention) -> Unclear | None:
    """Villages' names lie close together, so `Okohi` may be another one, where `Okeih` and `Okehhi` are slips."""
    place, typed = mention.place, folded(sentence.typed(at))
    if place is None or mention.score == WHOLE or len(words(title_of(place))) > 1:
        return None
    name = folded(title_of(place))
    if len(typed) < len(name) or set(typed) == set(name) or name in chief_cities():
        return None
    return _did_you_mean(sentence.typed(at), [*town_names.meant(gazetteer, sentence.typed(at)), place])


def _denied(sentence: Sentence, at: int) -> bool:
    """`not in Bori`, or `20 km from Bori`."""
    is_far = any(0 < at - before <= 3 and amount.unit.startswith(_FAR) for before, amount in sentence.each(Quantity))
    return is_far or (sentence.follows(at, _DENIED) and not sentence.follows(at, f"(?:or|why) not{_AT}"))


def _named(sentence: Sentence, mentions: dict[int, Mention], found: QuestionPlaces) -> list[Named]:
    """Each mention's place, without those that only say where another one is."""
    named = {at: mention.place for at, mention in mentions.items() if mention.place}
    all_of: list[Named] = []
    for at, mention in mentions.items():
        typed = quoted(sentence.typed(at))
        if mention.place:
            _note_name(sentence, at, mention.place, mention.score, named.values(), found)
        elif sentence.follows(at, "(?:both|all)(?: the)?|two|each") or sentence.precedes(at, "stations|sites"):
            all_of += mention.places
        elif len(set(mention.places) & set(named.values())) != 1 or sentence.has(cues.COMPARING):
            titles = list(dict.fromkeys(map(title_of, mention.places)))
            namesakes = f"{number(len(mention.places))} places have that name"
            which = namesakes if len(titles) == 1 else f"it could be {listing(titles, 'or', 8)}"
            found.doubt = Unclear("Which place?", f"{typed} is ambiguous: {which}.", mention.places)
            around = {place.area for place in mention.places if isinstance(place, Station)}
            named = {other: place for other, place in named.items() if place not in around}
    comparing = sentence.has(cues.COMPARING)
    dropped: set[int] = set()
    for (at, place), (other_at, other) in permutations(named.items(), 2):
        within = sentence.gap(at, other_at) in _WITHIN
        if isinstance(place, Station) and isinstance(other, Area):
            if place.area == other and (within or not comparing or len(set(named.values())) > 2):
                dropped.add(other_at)
            elif place.area != other and within and not comparing:
                text = f"The {place.title} in the snapshot is in {place.area.name}, not in {other.name}."
                found.doubt = Unclear("Which place?", text, (other, place))
                dropped |= {at, other_at}
    return list(dict.fromkeys([*(place for at, place in named.items() if at not in dropped), *all_of]))


def _note_name(
    sentence: Sentence, at: int, place: Named, score: float, named: Container[Named], found: QuestionPlaces
) -> None:
    typed, title = quoted(sentence.typed(at)), title_of(place)
    if score < WHOLE and isinstance(place, Station) and folded(typed) in known_places():
        found.assumed.append(f"{typed} was read as {_with_area(place)}, and not as the place that it is named after.")
    elif score < WHOLE and not {token.word for token in tokens(typed)} <= {token.word for token in tokens(title)}:
        found.assumed.append(f"{typed} was read as {title}.")
    is_any_towns = all(map(is_ordinary, words(typed))) and "POSITION" not in sentence.outline
    if isinstance(place, Station) and place.area not in named and is_any_towns:
        found.assumed_of_a_reading.append(f"No town was named, so {typed} is the one in {place.area.name}.")
    if isinstance(place, Area) and sentence.word(at + 1) == "lga" and folded(place.lga or "") == folded(place.name):
        found.taken.add(at + 1)


def _take_position(sentence: Sentence, reference: Reference, found: QuestionPlaces) -> None:
    typed = [quantity.text for _, quantity in sentence.each(Quantity) if quantity.kind == "position"]
    if not typed:
        return
    # Minna is a town as well as a datum.
    datum = " Minna datum" if MINNA_DATUM.search(sentence.text) else ""
    locations = [location for text in typed if (location := parse_location(text.replace(" and ", ", ") + datum))]
    positions = [location.position for location in locations if location.position]
    found.conversion = " ".join(dict.fromkeys(location.conversion for location in locations if location.conversion))
    if "minna" in words(sentence.text) and not datum:
        found.assumed.append("Minna was taken for the town. If the position is on the Minna datum, say “Minna datum”.")
    if found.doubt and not found.places and len(positions) == 1:
        found.assumed.append(f"{found.doubt.text} The position was used instead.")
        found.doubt = None
    if len(positions) == 1 and len(found.places) == 1:
        _reconcile(reference, positions[0], found)
    else:
        found.places += positions


def _reconcile(reference: Reference, position: Position, found: QuestionPlaces) -> None:
    """Keep the position or the one place that is named beside it, if they agree."""
    [place] = found.places
    assert isinstance(place, Station | Area | Setting)
    here = locate(reference, position, Selection(date.max))
    named = place.area if isinstance(place, Station) else place
    if named in here.areas or named == here.setting:
        found.places = [place if isinstance(place, Station) else position]
    elif isinstance(named, Area) and reference.extents[named.id].centre is None:
        found.assumed.append(f"The name was used, as nothing says where {named.name} is, to check {position} by.")
    else:
        where = f"near {here.name}" if here.name else "far from any town in Nigeria"
        text = f"The position {position} is {where}, but the question names {title_of(place)}."
        found.places, found.doubt = [], Unclear("Which place?", text, (position, place))


def _take_town(sentence: Sentence, gazetteer: Gazetteer, found: QuestionPlaces) -> None:
    """Where the snapshot lacks the place, take the town or LGA that the question names, or else offer it.

    Many villages have ordinary words or people's names for theirs, so a small one is taken only as an assumption.
    """
    if found.doubt is None or found.places:
        return
    named = list(addresses(sentence, gazetteer, partial(_denied, sentence)))
    if not named:
        return
    others: list[OtherPlace | Mention] = [other for _, other in sentence.each(OtherPlace)]
    others += [mention for _, mention in sentence.each(Mention) if not isinstance(mention.place, Setting)]
    others += [hint for hint in sentence.hints if not is_ordinary(folded(sentence.text[hint.start : hint.end]))]
    besides = [other for other in others if not any(address.covers(other.start) for address in named)]
    is_contested = any(isinstance(other, Mention) for other in besides)
    address = None if is_contested else narrowest(gazetteer, named)
    if address is None:
        apart = f"The question names {listing(quoted(one.typed) for one in named)}, which are not one place."
        offered = dict.fromkeys([*(place for one in named for place in one.places), *found.doubt.places])
        found.doubt = found.doubt._replace(text=found.doubt.text if is_contested else apart, places=(*offered,))
    elif not address.places:
        state = state_title(address.state or "")
        text = f"{state} is too wide to judge by. Name a town or an LGA there, or give a position."
        found.doubt = Unclear("Which place?", text, found.doubt.places)
    elif len(address.places) == 1 and (is_well_known(sentence, address) or not (besides or found.doubt.places)):
        found.places, found.doubt = [address.places[0]], None
        found.taken |= {at for at, piece in enumerate(sentence.pieces) for one in named if one.covers(piece.start)}
        if not is_well_known(sentence, address):
            found.assumed.append(f"{quoted(address.typed)} is {town_names.spellings(address.places[0])[0]}.")
        elif address.state and len(named) == 1 and not sentence.precedes(address.at, "town|city|metropolis"):
            found.assumed.append(f"{quoted(address.typed)} was read as the town, and not as the whole state.")
    else:
        states = listing(dict.fromkeys(state_title(place.state) for place in address.places), most=8)
        text = f"Which place is {quoted(address.typed)}? That name is known in {states}."
        found.doubt = Unclear("Which place?", text, (*address.places,))


def _other_places(
    sentence: Sentence, reference: Reference, mentions: dict[int, Mention], found: QuestionPlaces
) -> Iterator[Unclear]:
    areas = [place.area if isinstance(place, Station) else place for place in found.places]
    levels = [level for area in areas if isinstance(area, Area) for level in (area.state, area.lga) if level]
    around = {*map(folded, levels), *(word for level in levels for word in words(level))}
    # Every town has a Market Road, so a name made of ordinary words is not enough to say which town is meant.
    pinned = any(not all(map(is_ordinary, words(sentence.typed(at)))) for at in mentions)
    for at, other in sorted(sentence.each(OtherPlace), key=lambda entry: not entry[1].certain):
        if other.key in around and not other.street:
            found.taken |= {at, at + 1} if sentence.word(at + 1) in ("state", "lga") else {at}
            continue
        beside = any(sentence.gap(at, own) in _WITHIN for own in mentions if other.certain or own < at or not pinned)
        is_placed = beside or other.street or sentence.follows(at, _POINTED_AT)
        is_a_person = sentence.precedes(at, "client|office|got|said")
        is_in_passing = is_a_person or (not other.certain and (pinned or (sentence.has(cues.MEASURED) and mentions)))
        if sentence.follows(at, _DENIED) or (is_in_passing and not is_placed):
            continue
        # A street or a quarter may lie in the area that is named, and the area may lie in its state's chief city.
        is_its_city = other.key in chief_cities() and folded(known_places()[other.key] or "") in around
        is_inside = not (other.certain or sentence.has(cues.COMPARING))
        areas_at = [own for own, mention in mentions.items() if isinstance(mention.place, Area)]
        if not any(is_its_city or (is_inside and (other.street or at < own)) for own in areas_at):
            yield _not_held(sentence, reference.gazetteer, other, found)


def _not_held(sentence: Sentence, gazetteer: Gazetteer, other: OtherPlace, found: QuestionPlaces) -> Unclear:
    known, found.places = tuple(found.places), []
    touching = [hint for hint in sentence.hints if hint.start <= other.end + 1 and other.start < hint.end]
    name = sentence.text[other.start : max([other.end, *(hint.end for hint in touching)])]
    if known and sentence.has(cues.COMPARING):
        text = f"Only stations and surveyed areas are compared. Ask about {quoted(name)} by itself."
        return Unclear("Which place?", text, known)
    if known and isinstance(place := known[0], Station | Area):
        where = place.area.name if isinstance(place, Station) else state_title(place.state or "another")
        title = title_of(place)
        text = f"The snapshot has no {title} in {quoted(name)}. The {title} that it has is in {where}."
        return Unclear("Not in the snapshot", text, known)
    if hinted := [place for hint in touching for place in hint.places]:
        return _did_you_mean(name, hinted)
    if fuller := town_names.fuller(gazetteer, name):
        return _did_you_mean(name, fuller)
    if town_names.namesakes(gazetteer, name) or gazetteer.state_named(name):
        return Unclear("Which place?", f"{quoted(name)} is on the map, but the question may mean another place.")
    text = f"The snapshot has nothing for {quoted(name)}. Name the nearest town or the LGA, or give a position."
    return Unclear("Not in the snapshot", text)


def _did_you_mean(typed: str, places: Sequence[Named | Town | Lga]) -> Unclear:
    titles = listing(dict.fromkeys(map(_with_area, places)), "or", 8)
    return Unclear("Which place?", f"{quoted(typed)} is not enough to go on. Did you mean {titles}?", tuple(places))


def _with_area(place: Named | Town | Lga) -> str:
    return f"{place.title} in {place.area.name}" if isinstance(place, Station) else place.name
