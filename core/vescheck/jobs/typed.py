"""A job's fields as people type them. Blank means not given."""

from vescheck.earth.limits import ELEVATION_M, LAYER_LENGTH_M, MAX_TEXT, MAX_TYPED
from vescheck.errors import InputError
from vescheck.jobs.model import ACCURACY_M, DISTANCE_M, Distance
from vescheck.parsing.typed import parse_length_within, parse_number
from vescheck.soundings.sounding import Array, Reading, geometric_factor
from vescheck.wording import number


def parse_name(typed: str, what: str = "point") -> str:
    name = " ".join(typed.split())
    if not name:
        raise InputError(f"The {what} needs a name.")
    if len(name) > MAX_TYPED:
        raise InputError(f"The {what} needs a name of at most {MAX_TYPED} characters.")
    return name


def parse_note(typed: str) -> str:
    text = typed.strip()
    if len(text) > MAX_TEXT:
        raise InputError(f"It has {number(len(text))} characters, and the limit is {number(MAX_TEXT)}.")
    return text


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


def parse_reading(array: Array, spacing: str, mn2: str, resistance: str, apparent: str) -> Reading:
    """A typed row. `spacing` is AB/2, or a for Wenner. Without an apparent resistivity, that is K·R."""
    mn2_m: float | None = None
    if array == "wenner":
        a_m = parse_number(spacing, "spacing a")
        ab2_m, mn2_m = 1.5 * a_m, 0.5 * a_m
    else:
        ab2_m = parse_number(spacing, "AB/2")
        if mn2.strip():
            mn2_m = parse_number(mn2, "MN/2")
    if ab2_m <= 0 or (mn2_m is not None and not 0 < mn2_m < ab2_m):
        raise InputError("Spacings must be above zero, and MN/2 must be shorter than AB/2.")
    if ab2_m > LAYER_LENGTH_M.high:
        raise InputError(f"AB/2 cannot be longer than {number(LAYER_LENGTH_M.high)} m.")
    if bool(apparent.strip()) == bool(resistance.strip()):
        raise InputError("Type either the resistance R or the apparent resistivity.")
    if apparent.strip():
        return Reading(ab2_m, mn2_m, parse_number(apparent, "apparent resistivity"))
    if mn2_m is None:
        raise InputError("A resistance needs its MN/2 to give an apparent resistivity.")
    return Reading(ab2_m, mn2_m, geometric_factor(ab2_m, mn2_m) * parse_number(resistance, "resistance"))
