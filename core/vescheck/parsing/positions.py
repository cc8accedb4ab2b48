"""Positions as people write them: decimal degrees, degrees-minutes-seconds, or UTM. Always WGS 84."""

import re

from vescheck.earth.limits import MAX_TYPED
from vescheck.earth.position import Datum, Location, Position, on_earth
from vescheck.errors import InputError
from vescheck.wording import quoted

_FORMS = "such as 4.6759, 7.3751 or 4°40'33\"N 7°22'30\"E or 32N 319770 517050"
_SPELLINGS = (
    (r"WGS\s*-?84|\bUTM\b|[()\[\]:=]", " "),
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
_METRES = r"(\d{4,8}(?:\.\d+)?)"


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
        r"(?:\b(?:zone ?)?\d\d ?(?:north|south|[c-x])?[ ,:]+)?(?:e(?:asting)?[ :=]*)?\d{6}(?:\.\d+)?(?: ?m?e\b)?[ ,;]+"
        r"(?:n(?:orthing)?[ :=]*)?\d{6,7}(?:\.\d+)?(?: ?m?n\b)?(?:[ ,]+zone ?\d\d ?(?:north|south|[c-x])?\b)?",
    )


def looks_like_position(typed: str) -> bool:
    """Whether text is an attempt at coordinates rather than a name, such as `VES 12`."""
    text = _normalised(typed[:MAX_TYPED])
    named = [word for word in re.findall(r"[A-Z]{2,}", text) if word not in ("ZONE", "ME", "MN", "SOUTH", "MINNA")]
    return len(re.findall(r"\d+(?:\.\d+)?", text)) >= 2 and not named


def parse_position(typed: str) -> Position:
    """Raises `InputError` naming what is wrong or unclear."""
    if len(typed) > MAX_TYPED:
        raise InputError(f"The position is longer than the limit of {MAX_TYPED} characters.")
    text = _normalised(typed)
    if "MINNA" in text:
        raise InputError("Positions must be on WGS 84. Convert Minna coordinates first, or set the GPS to WGS 84.")
    is_utm = re.search(r"(?<![\d.,])\d{6}|(?<=[,;])\d{6}(?:\.\d+)?\D+\d{6}", text)
    return _from_utm(text, typed) if is_utm else _from_degrees(text.replace("SOUTH", "S"), typed)


def parse_location(typed: str, datum: Datum = "WGS 84") -> Location | None:
    """A position together with how it was typed. None if nothing was."""
    if not typed.strip():
        return None
    return Location(*parse_position(typed), datum, typed.strip())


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


def position_in_utm_cells(zone: str, easting: float, northing: float) -> Position | None:
    """From a sheet's cells, or None if they cannot be read or the zone does not give the hemisphere."""
    # S is left out: it may be the southern hemisphere or the band that crosses North Africa.
    parts = re.fullmatch(r"(\d{1,2})\s*([C-HJ-NP-RT-X])", zone.upper())
    if parts is None:
        return None
    try:
        latitude, longitude = _unprojected(easting, northing, int(parts[1]), northern=parts[2] >= "N")
    except ValueError:
        return None
    return Position(round(latitude, 6), round(longitude, 6))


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


def _unprojected(easting: float, northing: float, zone: int, *, northern: bool) -> Position:
    """Raises `ValueError` for figures that lie outside the zone."""
    import utm  # noqa: PLC0415 (it loads numpy)

    latitude, longitude = utm.to_latlon(easting, northing, zone, northern=northern)
    return Position(float(latitude), float(longitude))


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


def _from_utm(text: str, typed: str) -> Position:
    zone = re.search(r"(?<![\d.])(\d{1,2})(?![\d.])\s*(SOUTH|[C-HJ-NP-X](?![A-Z]))?", text)
    if zone is None:
        raise InputError("A UTM position needs its zone, as in 32N 319770 517050. The Niger Delta spans 31N and 32N.")
    if zone[2] in (None, "S"):
        choices = f"{zone[1]} north or {zone[1]} south"
        raise InputError(f"In {quoted(typed)} the hemisphere is unclear. Write the zone as {choices}.")
    rest = f"{text[: zone.start()]} {text[zone.end() :]}"
    metres = [float(found) for found in re.findall(_METRES, rest)]
    if len(metres) != 2:
        raise InputError(f"{quoted(typed)} is not a position. Give the zone, easting and northing, {_FORMS}.")
    northing_first = re.search(r"N.*E|Y.*X", rest.replace("ZONE", ""))
    easting, northing = reversed(metres) if northing_first else metres

    try:
        position = _unprojected(easting, northing, int(zone[1]), northern=zone[2] != "SOUTH" and zone[2] >= "N")
    except ValueError as error:
        raise InputError(f"{quoted(typed)} is not a UTM position: {error}.") from error
    return on_earth(*position)
