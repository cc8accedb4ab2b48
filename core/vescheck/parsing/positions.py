"""Positions as people write them: in degrees, or as an easting and a northing, on WGS 84 or the Minna datum."""

import re
from dataclasses import replace

from vescheck.earth.limits import MAX_TYPED
from vescheck.earth.position import Datum, Location, Position, on_earth
from vescheck.earth.projections import Projection
from vescheck.errors import InputError
from vescheck.parsing.eastings import has_two_figures, parse_eastings, running_text_patterns
from vescheck.parsing.reference_systems import MINNA, Systems, systems_in
from vescheck.wording import quoted

_FORMS = "such as 4.6759, 7.3751 or 4°40'33\"N 7°22'30\"E or 32N 319770 517050"
_SPELLINGS = (
    (r"\bUTM\b|[()\[\]:=]", " "),
    (r"[−–]", "-"),
    (r"\bNORTH(ING)?\b", "N"),
    (r"\bEAST(ING)?\b", "E"),
    (r"\bWEST\b", "W"),
    (r"\bLAT(ITUDE)?\b\.?", "Y"),
    (r"\bLO?NG?(ITUDE)?\b\.?", "X"),
    (r"DEG(REES?)?|[°º˚]", "°"),
    (r"(?<=\d)D\s*(\d+)M\s*([\d.]+)S(?=\s*[NSEW])", r"°\1'\2'"),
    (r"MIN(UTES?)?(?!NA)|SEC(ONDS?)?|[′″’”‘“´'\"]", "'"),
)
_NUMBER = r"[-+]?\d+(?:\.\d+)?"
_TOKEN = re.compile(rf"{_NUMBER}|[A-Z]+|[,;/]")
_SIX_DIGITS = re.compile(r"(?<![\d.,])\d{6}|(?<=[,;])\d{6}(?:\.\d+)?\D+\d{6}")
_POSITION_WORDS = ("ZONE", "ME", "MN", "SOUTH", "MINNA", "EASTINGS", "NORTHINGS", "NTM")
_MINNA_TOWN = Position(9.61, 6.55)
_AROUND_MINNA_TOWN_M = 50_000

_DMS = (
    r"\d{1,3}(?:\.\d+)? ?(?:°|deg(?:rees?)?)"
    r"(?: ?\d{1,2}(?:\.\d+)? ?(?:['′’]|min)(?: ?\d{1,2}(?:\.\d+)? ?(?:[\"″”]|['′’]{2}|sec)?)?)?"
)
_DECIMAL = r"-?\d{1,3}\.\d+°?"
_AXIS = r"\b(?:lat(?:itude)?|lo?ng?(?:itude)?)\b[ .:=]{0,3}"
_BETWEEN = r"(?: ?[,;/] ?| and | )"
_HALF = rf"(?:{_DMS}|{_DECIMAL}|0?\d\d? (?:\d\d? \d\d?(?:\.\d+)?|\d\d\.\d+))"
_LONE_ANGLE_PART = r"(\d{1,3}(?:[.,]\d+)?)"
_LONE_ANGLE = re.compile(
    rf"([NSEWO-]?)\s*{_LONE_ANGLE_PART}"
    rf"(?:[°º˚o?:\s]+(?:{_LONE_ANGLE_PART}(?:['′’ʹ?:\s]+(?:{_LONE_ANGLE_PART}[\"″”'′’ʺ?\s]*)?)?)?)?([NSEWO]?)"
)
"""A sheet's cell may be in French or Spanish, where O is west, and may have lost its symbols to an old encoding."""


def position_patterns(no_unit: str) -> tuple[str, ...]:
    """Find positions in lower-case running text. `no_unit` matches where no unit follows two bare numbers."""
    return (
        rf"{_AXIS}(?:{_HALF}|\d+)(?: ?[nsew]\b)?{_BETWEEN}{_AXIS}(?:{_HALF}|\d+)(?: ?[nsew]\b)?",
        rf"{_HALF} ?(?:[ns]|north|south){_BETWEEN}?{_HALF} ?(?:[ew]|east|west)\b",
        rf"{_HALF} ?(?:[ew]|east|west){_BETWEEN}?{_HALF} ?(?:[ns]|north|south)\b",
        rf"\b[ns] ?{_HALF}{_BETWEEN}?[ew] ?{_HALF}",
        rf"\b[ew] ?{_HALF}{_BETWEEN}?[ns] ?{_HALF}",
        rf"{_DMS}{_BETWEEN}{_DMS}",
        rf"-?\d{{1,2}}\.\d{{3,}}{_BETWEEN}-?\d{{1,3}}\.\d{{3,}}{no_unit}",
        rf"(?<!\w)-?\d{{1,2}}\.\d\d+ ?, ?-?\d{{1,2}}\.\d\d+{no_unit}",
        rf"(?:(?<=gps )|(?<=at )|(?<=\())-?\d\d?\.\d+{_BETWEEN}-?\d\d?\.\d+{no_unit}",
        *running_text_patterns(),
    )


def looks_like_position(typed: str) -> bool:
    """Whether text is an attempt at coordinates rather than a name, such as `VES 12`."""
    text = _normalised(_without_datum_words(systems_in(typed[:MAX_TYPED]).rest))
    named = [word for word in re.findall(r"[A-Z]{2,}", text) if word not in _POSITION_WORDS]
    return len(re.findall(r"\d+(?:\.\d+)?", text)) >= 2 and not named


def parse_position(typed: str) -> Position:
    """On WGS 84, converted if need be. Raises `InputError` naming what is wrong or unclear."""
    position = _location(typed, "WGS 84").position
    if position is None:
        raise InputError(f"{quoted(typed)} is on an unknown datum, so it cannot be placed.")
    return position


def parse_location(typed: str, datum: Datum = "WGS 84") -> Location | None:
    """A position together with how it was typed. None if nothing was. Raises `InputError`.

    `datum` is that of text which names none. Unless it is WGS 84, the text may not name another.
    """
    return _location(typed, datum) if typed.strip() else None


def names_datum(typed: str) -> bool:
    """Whether a typed position says for itself which datum it is on."""
    return bool(_datums_named(systems_in(typed)))


def location_in(place: str) -> Location | None:
    """The position that was typed as a place. None for a name, and for what cannot be read."""
    try:
        return parse_location(place) if looks_like_position(place) else None
    except InputError:
        return None


def is_angle(cell: str) -> bool:
    return _LONE_ANGLE.fullmatch(cell) is not None


def position_in_cells(latitude: str, longitude: str) -> Position | None:
    """From a sheet's two cells of degrees, or None if they cannot be read."""
    north, east = _lone_angle(latitude, "NS"), _lone_angle(longitude, "EWO")
    if north is None or east is None or abs(north) > 90 or abs(east) > 180:
        return None
    return Position(north, east)


def require_in_nigeria(location: Location) -> None:
    """Raises `InputError`, with a clause, for a point on the Minna datum where that datum is not used."""
    degrees = Position(location.latitude, location.longitude)
    if location.datum == "Minna" and not degrees.is_near_nigeria:
        raise InputError(f"the Minna datum is used only in Nigeria, and {degrees} is outside it")


def _location(typed: str, usual: Datum) -> Location:
    if len(typed) > MAX_TYPED:
        raise InputError(f"The position is longer than the limit of {MAX_TYPED} characters.")
    systems = systems_in(typed)
    datum = _datum(systems, usual, typed)
    if len(systems.projections) > 1:
        raise InputError(f"{quoted(typed)} names more than one zone or belt.")
    projection = next(iter(systems.projections), None)
    location = _coordinates(_without_datum_words(systems.rest), projection, datum, typed)
    try:
        require_in_nigeria(location)
    except InputError as error:
        raise InputError(f"{quoted(typed)} cannot be converted: {error}.") from error
    only_the_word = datum == "Minna" and usual != "Minna" and not (systems.datums or projection)
    if only_the_word and _MINNA_TOWN.distance_m(Position(location.latitude, location.longitude)) < _AROUND_MINNA_TOWN_M:
        raise InputError(
            f"In {quoted(typed)}, Minna may be the town or the datum. Write “Minna datum”, or for WGS 84 leave it out."
        )
    return replace(location, typed=typed.strip())


def _datums_named(systems: Systems) -> set[Datum]:
    named = set(systems.datums)
    if MINNA.search(systems.rest) or any(projection.is_belt for projection in systems.projections):
        named.add("Minna")
    return named


def _datum(systems: Systems, usual: Datum, typed: str) -> Datum:
    if systems.unsupported:
        raise InputError(
            f"{quoted(systems.unsupported[0])} cannot be converted. Give degrees or UTM on WGS 84 or the Minna datum, "
            "or a Nigerian belt."
        )
    named = _datums_named(systems)
    if not named and re.search(r"\bdatum\b", systems.rest, re.I):
        raise InputError(f"The datum in {quoted(typed)} is not known. It must be WGS 84 or Minna.")
    if usual != "WGS 84":
        named.add(usual)
    if len(named) > 1:
        datums = " and ".join(sorted(named))
        raise InputError(f"{quoted(typed)} is given two datums, {datums}. Keep only the one that it is on.")
    return named.pop() if named else usual


def _without_datum_words(text: str) -> str:
    return re.sub(r"\bdatum\b", " ", MINNA.sub(" ", text), flags=re.I).strip(" ,;/")


def _coordinates(text: str, projection: Projection | None, datum: Datum, typed: str) -> Location:
    plain = _normalised(text).strip(" ,;/")
    if projection or _SIX_DIGITS.search(plain):
        return parse_eastings(text, projection, datum, typed)
    try:
        return Location(*_from_degrees(plain.replace("SOUTH", "S"), typed), datum)
    except InputError:
        if not has_two_figures(text):
            raise
    return parse_eastings(text, projection, datum, typed)


def _lone_angle(cell: str, hemispheres: str) -> float | None:
    parts = _LONE_ANGLE.fullmatch(cell.strip().replace("−", "-")[:40])
    if parts is None:
        return None
    side = parts[1] or parts[5]
    numbers = [float(part.replace(",", ".")) for part in parts.group(2, 3, 4) if part]
    size = _in_degrees(numbers)
    if size is None or side not in hemispheres + "-":
        return None
    return -size if side and side in "-SWO" else size


def _in_degrees(parts: list[float]) -> float | None:
    """The size of an angle given as degrees and perhaps minutes and seconds. None if those are not under 60."""
    degrees, *smaller = parts
    if any(not 0 <= part < 60 for part in smaller):
        return None
    return abs(degrees) + sum(part / 60**place for place, part in enumerate(smaller, 1))


def _normalised(typed: str) -> str:
    text = typed.upper()
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    return text.strip()


def _from_degrees(text: str, typed: str) -> Position:
    unreadable = InputError(f"{quoted(typed)} is not a position. Give latitude and longitude, {_FORMS}.")
    if "." not in text and len(re.findall(r"\d,\d", text)) == 2:
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    halves = _halves(_TOKEN.findall(text))
    if halves is None or re.search(r"[^\w\s,;/°'.+-]|\.\d+\.", text):
        raise unreadable
    angles = {}
    for default_axis, half in zip("YX", halves, strict=True):
        letters = {token for token in half if token.isalpha()}
        numbers = [token for token in half if re.fullmatch(_NUMBER, token)]
        axes = {"Y" if letter in "NSY" else "X" for letter in letters}
        if not letters <= set("NSEWXY") or len(axes) > 1 or not 1 <= len(numbers) <= 3:
            raise unreadable
        angles[axes.pop() if axes else default_axis] = _angle(numbers, letters, typed)
    if len(angles) < 2:
        raise unreadable
    return on_earth(angles["Y"], angles["X"])


def _halves(tokens: list[str]) -> tuple[list[str], list[str]] | None:
    """Split at the one separator; else where the letters say; else down the middle of the numbers."""
    separators = [index for index, token in enumerate(tokens) if token in ",;/"]
    if len(separators) == 1:
        return tokens[: separators[0]], tokens[separators[0] + 1 :]
    tokens = [token for token in tokens if token not in ",;/"]
    for marks in ("XY", "NSEW"):
        at = [index for index, token in enumerate(tokens) if token in tuple(marks)]
        if len(at) == 2:
            cut = at[1] if at[0] == 0 else at[0] + 1
            return tokens[:cut], tokens[cut:]
    if separators or len(tokens) % 2 or any(token.isalpha() for token in tokens):
        return None
    return tokens[: len(tokens) // 2], tokens[len(tokens) // 2 :]


def _angle(numbers: list[str], letters: set[str], typed: str) -> float:
    size = _in_degrees(list(map(float, numbers)))
    if size is None or any("." in part for part in numbers[:-1]):
        raise InputError(f"In {quoted(typed)}, minutes and seconds must be under 60 and follow whole numbers.")
    negative = numbers[0].startswith("-")
    if negative and letters & set("NE"):
        raise InputError(f"{quoted(typed)} has both a minus sign and N or E. Give one or the other.")
    return -size if negative or letters & set("SW") else size
