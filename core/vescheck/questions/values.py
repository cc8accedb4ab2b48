"""Resistivities, depths and dates as people type them. What could mean two things is refused."""

import math
import re
import unicodedata
from datetime import date
from decimal import Decimal

from vescheck.errors import InputError
from vescheck.wording import number, ohm_m, quoted

MAX_TYPED = 200
RESISTIVITY_LIMITS_OHM_M = (0.001, 1e7)
MAX_DEPTH_M = 5000.0

OHM_METRE = r"(?:ω|ohms?)[\s.·⋅•*x×-]*(?:m|met(?:re|er)s?)"
"""The unit in lower case, however it is spelled."""
_PARTS = re.compile(
    r"(?P<sign>[-+−–]?)\s*(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.])?)(?:e(?P<power>[-+]?[0-9]{1,3}))?\s*(?P<unit>.*)"
)
_UNIT = re.compile(rf"(?P<kilo>k|kilo)?[\s-]*(?:{OHM_METRE})?\.?")
_GROUPED = re.compile(
    r"[1-9]\d{0,2}(?:(?P<mark>[,' .])\d{3})(?:(?P=mark)\d{3})*(?:(?!(?P=mark))[.,](?P<decimals>\d+))?"
)
_METRES_PER = {
    **dict.fromkeys(("", "m", "metre", "metres", "meter", "meters"), 1.0),
    **dict.fromkeys(("ft", "feet"), 0.3048),
}


def parse_resistivity(typed: str | float) -> float:
    """In Ω·m, from `2,950`, `2 950`, `2950 ohm-m` or `2.95 kΩm`."""
    if not isinstance(typed, str):
        return _usable_resistivity(float(typed))
    sign, digits, power, unit = _split(typed, "resistivity", "2950")
    known = _UNIT.fullmatch(unit)
    if known is None:
        if re.fullmatch(r"k?\s*(ω|ohms?)", unit):
            raise InputError(f"{quoted(typed)} is a resistance. Give the layer's inverted resistivity, in Ω·m.")
        raise InputError(f"{quoted(typed)} is not a resistivity. Type one number, in Ω·m or kΩ·m.")
    scale = 1000 if known["kilo"] else 1
    readings = [float(sign * value.scaleb(power) * scale) for value in _resistivity_readings(digits, scale, typed)]
    if len(readings) > 1 and min(readings) > 0:
        meant = [number(value).replace(",", "") for value in readings]
        raise InputError(f"{quoted(typed)} could mean {meant[0]} or {meant[1]} Ω·m. Type the one you mean.", meant)
    return _usable_resistivity(readings[0])


def parse_depth(typed: str | float | None, what: str = "depth") -> float | None:
    """In metres below ground; feet are converted. None if nothing was typed."""
    if typed is None or (isinstance(typed, str) and not typed.strip()):
        return None
    if isinstance(typed, str):
        sign, digits, power, unit = _split(typed, what, "45")
        if unit not in _METRES_PER:
            raise InputError(f"{quoted(typed)} is not a {what}. Type one number, in metres.")
        typed = round(float(sign * _plain(digits, typed).scaleb(power)) * _METRES_PER[unit], 6)
    if not 0 <= typed <= MAX_DEPTH_M:
        raise InputError(f"The {what} must be between 0 and {number(MAX_DEPTH_M)} m below ground.")
    return float(typed)


def parse_number(typed: str, what: str) -> float:
    """A bare number of either sign, for a cell whose heading gives the unit."""
    sign, digits, power, unit = _split(typed, what, "12.5")
    value = float(sign * _plain(digits, typed).scaleb(power))
    if unit or not math.isfinite(value):
        raise InputError(f"{quoted(typed)} is not a number. Type the {what} without its unit.")
    return value


def parse_date(typed: str | date) -> date:
    """ISO only, since 01/02/2026 means different days to different people."""
    if isinstance(typed, date):
        return date(typed.year, typed.month, typed.day)
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise InputError(f"{quoted(typed)} is not a date. Type year, month and day, as in 2026-03-31.") from None


def _split(typed: str, what: str, example: str) -> tuple[int, str, int, str]:
    if len(typed) > MAX_TYPED:
        raise InputError(f"The {what} is longer than the limit of {MAX_TYPED} characters.")
    if re.search("[⁰¹²³⁴-⁹₀-₉¼-¾]", typed):
        raise InputError(f"{quoted(typed)} has a raised digit or a fraction. Write the number out, as in {example}.")
    text = " ".join(unicodedata.normalize("NFKC", typed).casefold().replace("’", "'").split())
    if not text:
        raise InputError(f"Type the {what}, such as {example}.")
    if re.match(r"[-+]?(inf|nan|∞)", text):
        raise InputError(f"The {what} must be a finite number, and {quoted(typed)} is not.")
    parts = _PARTS.fullmatch(text)
    if parts is None:
        raise InputError(f"{quoted(typed)} is not a number. Type the {what}, such as {example}.")
    return 1 if parts["sign"] in "+" else -1, parts["digits"], int(parts["power"] or 0), parts["unit"]


def _resistivity_readings(digits: str, scale: int, typed: str) -> list[Decimal]:
    """Each thing that the digits could fairly mean. A slip here moves a reading a thousandfold."""
    if scale == 1 and re.fullmatch(r"[1-9]\d?\.\d\d0", digits):
        return [Decimal(digits.replace(".", "")), Decimal(digits)]
    if scale == 1 and re.fullmatch(r"[1-9]\d?,\d\d", digits):
        return [Decimal(digits.replace(",", "") + "0"), Decimal(digits.replace(",", "."))]
    if scale > 1 and re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        return [Decimal(digits.replace(",", ".")), Decimal(digits.replace(",", ""))]
    return [_plain(digits, typed)]


def _plain(digits: str, typed: str) -> Decimal:
    if re.fullmatch(r"\d+\.?\d*|\.\d+", digits):
        return Decimal(digits)
    if grouped := _GROUPED.fullmatch(digits):
        whole = digits[: grouped.start("decimals")] if grouped["decimals"] else digits
        return Decimal(f"{re.sub(r'[^0-9]', '', whole)}.{grouped['decimals'] or 0}")
    if re.fullmatch(r"\d+,\d{1,2}|0,\d+", digits):
        return Decimal(digits.replace(",", "."))
    raise InputError(f"{quoted(typed)} cannot be read as one number. Use a point for decimals, as in 2950.5.")


def _usable_resistivity(value: float) -> float:
    low, high = RESISTIVITY_LIMITS_OHM_M
    if not math.isfinite(value):
        raise InputError("The resistivity must be a finite number.")
    if value <= 0:
        raise InputError(f"The resistivity must be above zero, and this one is {'negative' if value else 'zero'}.")
    if not low <= value <= high:
        raise InputError(f"No ground has that resistivity: the limits are {number(low)} and {ohm_m(high)}.")
    return value
