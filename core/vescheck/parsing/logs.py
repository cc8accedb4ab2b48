"""A driller's log, water strikes and a conductivity, as people type them."""

import re
from typing import NamedTuple

from vescheck.earth.limits import MAX_LOGGED, MAX_TYPED
from vescheck.errors import InputError
from vescheck.parsing.typed import parse_depth, parse_number
from vescheck.parsing.units import FEET, METRES
from vescheck.wording import number, quoted

_NUMBER, _UNIT = r"\d+(?:[.,]\d+)?", rf"(?:{METRES}|{FEET})\b\.?"
_DEPTHS = (
    rf"(?:(?:from\s+)?(?P<top>{_NUMBER})\s*(?P<top_unit>{_UNIT})?\s*(?:[-–—\t]|to)\s*|to\s+)?"
    rf"(?P<base>{_NUMBER})\s*(?P<unit>{_UNIT})?"
)
_WORDS, _BETWEEN = r"(?P<words>[^\W\d_].*?)", r"[\s:,|–—-]+"
_LINES = (
    re.compile(_DEPTHS + _BETWEEN + _WORDS, re.IGNORECASE),
    re.compile(_WORDS + _BETWEEN + _DEPTHS, re.IGNORECASE),
)
_ANOTHER_LAYER = re.compile(rf"\d\s*(?:{_UNIT})?\s*(?:[-–—]|to)\s*\d+(?![\d.]*\s*[cm]m)|, \d|\d\s*(?:{_UNIT})?, ")
_CONDUCTIVITY = re.compile(r"(?P<number>.*?)\s*(?P<unit>[uµμmd]?s/c?m)?", re.IGNORECASE)
_IN_US_PER_CM = {"us/cm": 1, "ms/cm": 1000, "ms/m": 10, "ds/m": 1000, "s/m": 10_000}


class LogLine(NamedTuple):
    top_m: float
    base_m: float
    lithology: str


def parse_log(typed: str) -> list[LogLine]:
    """A layer to a line, or between semicolons: `0-2 topsoil`, `clay, 2 to 12 m`, or only the base, as in `30 sand`."""
    plain = re.sub(r"(?<=\d)['’′]", " ft", re.sub(r"\bG\.?L\b\.?", "0", typed))  # The foot mark, and ground level.
    texts = [text.strip() for text in re.split(r"[\n;]", plain) if text.strip()]
    if len(texts) > MAX_LOGGED:
        raise InputError(f"The log has more than the limit of {MAX_LOGGED} lines.")
    log: list[LogLine] = []
    for text in texts:
        found = next(filter(None, (line.fullmatch(text) for line in _LINES)), None) if len(text) <= MAX_TYPED else None
        if found is None or _ANOTHER_LAYER.search(found["words"]):
            raise InputError(f"The log's line {quoted(text)} cannot be read. Give each layer a line: “2 to 12 m clay”.")
        unit = found["unit"] or found["top_unit"] or ""
        above_m = log[-1].base_m if log else 0.0
        top_m = _metres(f"{found['top']} {found['top_unit'] or unit}") if found["top"] else above_m
        base_m = _metres(f"{found['base']} {unit}")
        if base_m <= top_m:
            raise InputError(f"In the log's line {quoted(text)}, the base is not below the top, at {number(top_m)} m.")
        log.append(LogLine(top_m, base_m, " ".join(found["words"].split())))
    return log


def parse_strikes(typed: str) -> list[float]:
    """Depths in metres, shallowest first. A unit after the last is that of them all."""
    texts = [text.strip() for text in re.split(r";|,\s|\band\b", typed[:MAX_TYPED]) if text.strip()]
    if any("," in text for text in texts):
        raise InputError("Part the water strikes with a comma and a space, and use a point for decimals: 18.5, 32.")
    unit = texts[-1].lstrip("0123456789. ") if texts else ""
    return sorted(_metres(f"{text} {unit}" if text[-1].isdecimal() else text, "water strike") for text in texts)


def parse_conductivity(typed: str) -> float | None:
    """In µS/cm. None if nothing was typed."""
    found = _CONDUCTIVITY.fullmatch(" ".join(typed[:MAX_TYPED].split()))
    if not (found and found["number"]):
        return None
    factor = _IN_US_PER_CM.get(re.sub("[µμ]", "u", found["unit"] or "us/cm").lower())
    value = parse_number(found["number"], "conductivity")
    if factor is None or value <= 0:
        raise InputError(f"{quoted(typed)} is not a conductivity. Type a number in µS/cm, or add mS/cm or mS/m.")
    return round(value * factor, 6)


def _metres(typed: str, what: str = "logged depth") -> float:
    return round(parse_depth(typed.strip(), what) or 0, 2)
