"""Positions as people type them: decimal degrees, degrees-minutes-seconds, or UTM. Always WGS 84."""

import re

from vescheck.errors import InputError
from vescheck.questions.values import MAX_TYPED
from vescheck.reference.geography import Position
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


def looks_like_position(typed: str) -> bool:
    """Whether text is an attempt at coordinates rather than a name, such as `VES 12`."""
    text = _normalised(typed[:MAX_TYPED])
    named = [word for word in re.findall(r"[A-Z]{2,}", text) if word not in ("ZONE", "ME", "MN", "SOUTH", "MINNA")]
    return len(re.findall(r"\d+(?:\.\d+)?", text)) >= 2 and not named


def parse_position(typed: str) -> Position:
    if len(typed) > MAX_TYPED:
        raise InputError(f"The position is longer than the limit of {MAX_TYPED} characters.")
    text = _normalised(typed)
    if "MINNA" in text:
        raise InputError("Positions must be on WGS 84. Convert Minna coordinates first, or set the GPS to WGS 84.")
    is_utm = re.search(r"(?<![\d.,])\d{6}|(?<=[,;])\d{6}(?:\.\d+)?\D+\d{6}", text)
    return _from_utm(text, typed) if is_utm else _from_degrees(text.replace("SOUTH", "S"), typed)


def on_earth(latitude: float, longitude: float) -> Position:
    if abs(latitude) <= 90 and abs(longitude) <= 180:
        return Position(latitude, longitude)
    hint = " Latitude comes first: these look swapped." if abs(longitude) <= 90 < abs(latitude) <= 180 else ""
    raise InputError(f"Latitude must be within ±90° and longitude within ±180°, not {latitude:g}, {longitude:g}.{hint}")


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
    degrees, *smaller = map(float, numbers)
    if any(not 0 <= part < 60 for part in smaller) or any("." in part for part in numbers[:-1]):
        raise InputError(f"In {quoted(typed)}, minutes and seconds must be under 60 and follow whole numbers.")
    negative = numbers[0].startswith("-")
    if negative and letters & set("NE"):
        raise InputError(f"{quoted(typed)} has both a minus sign and N or E. Give one or the other.")
    size = abs(degrees) + sum(part / 60**place for place, part in enumerate(smaller, 1))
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

    import utm

    try:
        latitude, longitude = utm.to_latlon(
            easting, northing, int(zone[1]), northern=zone[2] != "SOUTH" and zone[2] >= "N"
        )
    except ValueError as error:
        raise InputError(f"{quoted(typed)} is not a UTM position: {error}.") from error
    return on_earth(float(latitude), float(longitude))
