"""Where a question is, in words."""

from dataclasses import replace

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.places.model import Lga, Town, state_title
from vescheck.reference.stations import Station
from vescheck.rules import policy
from vescheck.rules.locality import Locality
from vescheck.rules.question import Place
from vescheck.wording import distance, listing

_SETTING_FROM = {
    "user": "as given",
    "stations": f"as at the stations within {distance(policy.NEARBY_M)}",
    "survey": "as recorded for its survey",
    "map": "from the national geological map, which cannot place a boundary within several kilometres",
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


def region_in_words(here: Locality) -> str:
    """As `place_in_words`, but the same for all the points of one survey."""
    return place_in_words(replace(here, name=f"near {here.name}", near_m=None) if here.near_m is not None else here)


def ground_in_words(here: Locality) -> str:
    if here.setting and here.setting_from:
        return f"Ground: {here.setting}, {_SETTING_FROM[here.setting_from]}."
    return f"Ground: not known. The map shows {mapped_in_words(here)} there." if here.mapped else "Ground: not known."


def reach_in_words(here: Locality) -> str:
    return f"Local evidence: {listing(area.name for area in here.areas)}." if here.areas else "No survey is local."


def mapped_in_words(here: Locality) -> str:
    return listing(f"{share.setting} ({share.percent}%)" for share in here.mapped)
