"""A job's fields as people type them. Blank means not given."""

import re

from vescheck.errors import InputError
from vescheck.jobs.model import MAX_NAME, Datum, Distance, Location
from vescheck.questions.positions import parse_position
from vescheck.wording import number, quoted

_LENGTH = re.compile(
    r"(?P<sign>[-−]?)(?:(?P<grouped>[1-9]\d{0,2}(?:[, ]\d{3})+)|(?P<plain>\d{1,9}(?:[.,]\d{1,9})?)) ?(?P<unit>k?m|ft|)"
)
_METRES_PER = {"": 1.0, "m": 1.0, "km": 1000.0, "ft": 0.3048}


def parse_name(typed: str, what: str = "point") -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= MAX_NAME:
        raise InputError(f"The {what} needs a name{f' of at most {MAX_NAME} characters' if name else ''}.")
    return name


def parse_location(typed: str, datum: Datum = "WGS 84") -> Location | None:
    if not typed.strip():
        return None
    latitude, longitude = parse_position(typed)
    return Location(latitude=latitude, longitude=longitude, datum=datum, typed=typed.strip())


def parse_elevation(typed: str) -> float | None:
    return _metres(typed, "elevation", -500, 9000)


def parse_accuracy(typed: str) -> float | None:
    return _metres(typed.strip().removeprefix("±"), "GPS accuracy", 0.001, 100_000)


def parse_distance(typed: str) -> Distance | None:
    """`35`, `1.2 km`, or `>100` for none found within 100 m."""
    text = typed.strip()
    hint = " If there is none, say how far you looked, as in >100."
    metres = _metres(text[1:] or text if text.startswith(">") else text, "distance", 0, 1e6, hint)
    return None if metres is None else Distance(metres=metres, beyond=text.startswith(">"))


def _metres(typed: str, what: str, low: float, high: float, hint: str = "") -> float | None:
    text = " ".join(typed[:MAX_NAME].casefold().split())
    if not text:
        return None
    parts = _LENGTH.fullmatch(text)
    # 1,200 km is either 1.2 km or 1200 km.
    if parts is None or (parts["grouped"] and parts["unit"] == "km"):
        raise InputError(f"{quoted(typed)} cannot be read as the {what}. Type one number, in metres.{hint}")
    digits = re.sub("[, ]", "", parts["grouped"]) if parts["grouped"] else parts["plain"].replace(",", ".")
    metres = round(float(digits) * _METRES_PER[parts["unit"]] * (-1 if parts["sign"] else 1), 6)
    if not low <= metres <= high:
        raise InputError(f"The {what} must be between {number(low)} and {number(high)} m.")
    return metres
