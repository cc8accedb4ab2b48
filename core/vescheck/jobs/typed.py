"""A job's fields as people type them. Blank means not given."""

from vescheck.earth.limits import ELEVATION_M, MAX_TYPED
from vescheck.errors import InputError
from vescheck.jobs.model import ACCURACY_M, DISTANCE_M, Distance
from vescheck.parsing.typed import parse_length_within


def parse_name(typed: str, what: str = "point") -> str:
    name = " ".join(typed.split())
    if not name:
        raise InputError(f"The {what} needs a name.")
    if len(name) > MAX_TYPED:
        raise InputError(f"The {what} needs a name of at most {MAX_TYPED} characters.")
    return name


def parse_elevation(typed: str) -> float | None:
    return parse_length_within(typed, "elevation", ELEVATION_M)


def parse_accuracy(typed: str) -> float | None:
    return parse_length_within(typed.strip().removeprefix("±"), "GPS accuracy", ACCURACY_M)


def parse_distance(typed: str) -> Distance | None:
    """`35`, `1.2 km`, or `>100` for none found within 100 m."""
    text = typed.strip()
    beyond = len(text) > 1 and text.startswith(">")
    hint = " If there is none, say how far you looked, as in >100."
    metres = parse_length_within(text[1:] if beyond else text, "distance", DISTANCE_M, hint)
    return None if metres is None else Distance(metres=metres, beyond=beyond)
