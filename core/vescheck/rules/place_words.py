"""Where a question is, in words."""

from collections.abc import Iterator

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.places.model import Lga, Town, state_title
from vescheck.reference.stations import Station
from vescheck.rules import policy
from vescheck.rules.locality import Locality
from vescheck.rules.question import Place
from vescheck.wording import distance, listing

_MAP_MAKER = "British Geological Survey"
_SETTING_FROM = {
    "user": "as given",
    "stations": f"as at the stations within {distance(policy.NEARBY_M)}",
    "survey": "as recorded for its survey",
    "map": f"from the national geological map ({_MAP_MAKER}), which cannot place a boundary within several kilometres",
}


def where(place: Place, here: Locality) -> str:
    """`in Warri, Delta State`, for a headline."""
    state = f", {state_title(here.state)}" if here.state else ""
    match place:
        case Station():
            return f"at {place.title}"
        case Position():
            return f"at {place}, near {here.name}{state}" if here.name else f"at {place}"
        case Setting():
            return f"for {here.setting} as a whole"
        case Town() | Lga():
            return f"in {place.title}{state}"
    return f"in {place.name}"


def locality_in_words(here: Locality) -> str:
    """The place and the ground that were taken, and on whose word, so that the user can overrule them."""
    return " ".join(filter(None, [place_in_words(here), ground_in_words(here)]))


def place_in_words(here: Locality) -> str:
    name = None if here.whole_lga and here.name == here.lga else here.name
    if here.near_m is not None:
        name = f"near {name} ({distance(here.near_m)})"
    levels = [name, here.lga and f"{here.lga} LGA", here.state and state_title(here.state)]
    if any(levels):
        return f"Place: {', '.join(filter(None, levels))}."
    return "Place: not near any town in Nigeria." if here.position else ""


def ground_in_words(here: Locality) -> str:
    if here.setting and here.setting_from:
        return f"Ground: {here.setting}, {_SETTING_FROM[here.setting_from]}."
    if here.mapped:
        return f"Ground: not known. The map shows {mapped_in_words(here)} there, after the {_MAP_MAKER}."
    return "Ground: not known."


def doubts_of_the_ground(here: Locality) -> Iterator[str]:
    """For the headline: the ground that was taken is not what is known there, or may not be that of the evidence."""
    if known := _known_otherwise(here):
        surveys = listing((area.name for area in here.other_ground), most=4)
        aside = f" What is on record for {surveys} is set aside." if surveys else ""
        yield f"Warning: the ground is taken to be {here.setting}, but {known}.{aside}"
    if here.areas and here.areas[0].setting is None and len(here.mapped) > 1:
        surveys = listing((area.name for area in here.areas), most=4)
        yield (
            f"Warning: the ground in {here.lga} LGA is mixed, and what is on record for {surveys} is of unknown "
            "ground, which may not be yours."
        )


def _known_otherwise(here: Locality) -> str | None:
    usual = here.otherwise
    if usual and usual.setting_from == "stations":
        return f"the stations within {distance(policy.NEARBY_M)} are on {usual.setting}"
    if usual and usual.setting_from == "survey":
        return f"it is recorded here as {usual.setting}"
    if here.is_against_the_map:
        return f"the national geological map shows {listing(share.setting.name for share in here.mapped)} here"
    return None


def reach_in_words(here: Locality) -> str:
    return f"Local evidence: {listing(area.name for area in here.areas)}." if here.areas else "No survey is local."


def mapped_in_words(here: Locality) -> str:
    return listing(f"{share.setting} ({share.percent}%)" for share in here.mapped)
