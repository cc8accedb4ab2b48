"""A job's fields as people type them. Blank means not given."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from vescheck.earth.limits import ELEVATION_M, LAYER_LENGTH_M, LAYER_RESISTIVITY_OHM_M, MAX_TEXT, MAX_TYPED
from vescheck.errors import InputError
from vescheck.jobs.model import ACCURACY_M, DISTANCE_M, Distance
from vescheck.jobs.soundings import JobSounding
from vescheck.parsing.typed import parse_length_within, parse_measure
from vescheck.soundings.sounding import Array, Reading, geometric_factor
from vescheck.wording import OHM_M, number, ohm_m

ReadingPart = Literal["ab2_m", "mn2_m", "apparent_resistivity_ohm_m"]
_AS_RESISTANCE = re.compile(r"\s*R\s*[=:]?(.*)", re.I | re.S)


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


def parse_reading(
    array: Array, spacing: str, mn2: str, resistance: str, apparent: str, voltage: str = "", current: str = ""
) -> Reading:
    """A typed row, with one of ρa, R, or V and I. `spacing` is AB/2, or a for Wenner."""
    mn2_m: float | None
    if array == "wenner":
        a_m = _spacing(spacing, "spacing a")
        ab2_m, mn2_m = 1.5 * a_m, 0.5 * a_m
    else:
        ab2_m, mn2_m = _spacing(spacing, "AB/2"), _mn2(mn2)
    _check_spacings(ab2_m, mn2_m)
    return Reading(ab2_m, mn2_m, _apparent_resistivity(ab2_m, mn2_m, resistance, apparent, voltage, current))


def parse_correction(array: Array, reading: Reading, part: ReadingPart, typed: str) -> Reading:
    """The reading with one part typed anew. A new spacing leaves ρa as it is, and keeps a Wenner array's shape.

    ρa may also be typed as `R 0.52` or `12 mV / 40 mA`.
    """
    ab2_m, mn2_m = reading.ab2_m, reading.mn2_m
    if part == "apparent_resistivity_ohm_m":
        return replace(reading, apparent_resistivity_ohm_m=_apparent_resistivity(ab2_m, mn2_m, *_as_cells(typed)))
    if part == "ab2_m":
        ab2_m = _spacing(typed, "AB/2")
        mn2_m = ab2_m / 3 if array == "wenner" else mn2_m
    elif array == "wenner":
        mn2_m = _spacing(typed, "MN/2")
        ab2_m = 3 * mn2_m
    else:
        mn2_m = _mn2(typed)
    _check_spacings(ab2_m, mn2_m)
    return replace(reading, ab2_m=ab2_m, mn2_m=mn2_m)


def correcting(index: int, part: ReadingPart, typed: str) -> Callable[[JobSounding], JobSounding]:
    """The change that corrects one part of the reading at this index, from 0."""

    def change(sounding: JobSounding) -> JobSounding:
        measured = sounding.measured
        if index >= len(measured.readings):
            raise InputError("That reading has been taken back.")
        return sounding.corrected(index, parse_correction(measured.array, measured.readings[index], part, typed))

    return change


def _as_cells(typed: str) -> tuple[str, str, str, str]:
    """As R, ρa, V and I."""
    if resistance := _AS_RESISTANCE.fullmatch(typed):
        return resistance[1], "", "", ""
    voltage, slash, current = typed.partition("/")
    return ("", "", voltage, current) if slash else ("", typed, "", "")


def _spacing(typed: str, what: str) -> float:
    return parse_measure(typed, what, "length", "m")


def _mn2(typed: str) -> float | None:
    return _spacing(typed, "MN/2") if typed.strip() else None


def _check_spacings(ab2_m: float, mn2_m: float | None) -> None:
    if ab2_m <= 0 or (mn2_m is not None and not 0 < mn2_m < ab2_m):
        raise InputError("Spacings must be above zero, and MN/2 must be shorter than AB/2.")
    if ab2_m > LAYER_LENGTH_M.high:
        raise InputError(f"AB/2 cannot be longer than {number(LAYER_LENGTH_M.high)} m.")


def _apparent_resistivity(
    ab2_m: float, mn2_m: float | None, resistance: str, apparent: str, voltage: str, current: str
) -> float:
    if sum(bool(text.strip()) for text in (resistance, apparent, voltage + current)) != 1:
        raise InputError("Type either the apparent resistivity, the resistance R, or V and I.")
    if apparent.strip():
        value = parse_measure(apparent, "apparent resistivity", "resistivity", OHM_M)
    elif mn2_m is None:
        typed = "A resistance needs its" if resistance.strip() else "V and I need their"
        raise InputError(f"{typed} MN/2 to give an apparent resistivity.")
    else:
        value = geometric_factor(ab2_m, mn2_m) * _resistance(resistance, voltage, current)
    if not abs(value) <= LAYER_RESISTIVITY_OHM_M.high:
        raise InputError(f"That gives more than {ohm_m(LAYER_RESISTIVITY_OHM_M.high)}. Check the figures and units.")
    return value


def _resistance(resistance: str, voltage: str, current: str) -> float:
    if resistance.strip():
        return parse_measure(resistance, "resistance", "resistance", "Ω")
    volts = parse_measure(voltage, "voltage", "voltage", "mV")
    amperes = parse_measure(current, "current", "current", "mA")
    if not amperes:
        raise InputError("The current cannot be zero.")
    return volts / amperes
