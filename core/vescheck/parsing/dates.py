"""Dates as people write them: `2026-12-21`, `21/12/2026`, `8th December, 2015`, `Dec 8 2015`."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date

from vescheck.earth.limits import MAX_TYPED
from vescheck.errors import InputError
from vescheck.wording import MONTHS, day, quoted

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
DAY_OF_MONTH = r"\d\d?(?:st|nd|rd|th)?"
YEAR = r"(?:19|20)\d\d"
DATE_IN_FIGURES = r"\b(?:\d{4}(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d\d?|\d\d?(?:-\d\d?-|/\d\d?/|\.\d\d?\.)(?:\d{4}|\d\d))\b"
"""These four find the parts of a date in lower-case running text."""

_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day|s|rs?)?\b"
_FILLER = re.compile(rf"\b{_WEEKDAY}|\b(?:the|of)\b|(?<=\d)(?:st|nd|rd|th)\b")
_PART = re.compile(r"[0-9]+|[^\s0-9,./-]+")
_MONTH_NUMBERS = {name[:3].casefold(): number for number, name in enumerate(MONTHS, 1)}
_FIRST_SHORT_YEAR = 1969
"""A year of two digits lies in the hundred years from this one."""


def parse_date(typed: str | date) -> date:
    """Raises `InputError`. One that could be two dates, such as `01/02/2026`, is refused, naming both."""
    if isinstance(typed, date):
        return date(typed.year, typed.month, typed.day)
    with suppress(ValueError):
        return date.fromisoformat(typed.strip())
    meanings = possible_dates(typed)
    if not meanings:
        raise InputError(f"{quoted(typed)} is not a date. Type one such as 31/03/2026, 31 March 2026 or 2026-03-31.")
    if len(meanings) > 1:
        first, second = map(day, meanings)
        raise InputError(f"{quoted(typed)} could be {first} or {second}. Type the one you mean.")
    return meanings[0]


def possible_dates(typed: str) -> list[date]:
    """None, one, or two where the day and the month could change places."""
    return _meanings(_parts(typed)) if len(typed) <= MAX_TYPED else []


def parse_last_day(typed: str) -> date:
    """A date, or the last day of a month or a year, as in `March 2024` or `2019`."""
    *month_name, year = _parts(typed) or [""]
    month = _month_named(month_name[0]) if len(month_name) == 1 else None
    if re.fullmatch(YEAR, year) and (month or not month_name):
        month = month or 12
        return date(int(year), month, monthrange(int(year), month)[1])
    return parse_date(typed)


def _parts(typed: str) -> list[str]:
    return _PART.findall(_FILLER.sub(" ", typed.casefold()))


def _month_named(part: str) -> int | None:
    return _MONTH_NUMBERS[part[:3]] if re.fullmatch(MONTH, part) else None


def _meanings(parts: list[str]) -> list[date]:
    """Each date that three parts could be, with the day first before the month first."""
    if len(parts) != 3:
        return []
    first, second, third = parts
    year_first = len(first) == 4 and first.isdecimal()
    orders = [(first, second, third)] if year_first else [(third, second, first), (third, first, second)]
    found = (_date(*order) for order in orders)
    return list(dict.fromkeys(filter(None, found)))


def _date(year: str, month: str, day_of_month: str) -> date | None:
    if len(year) not in (2, 4) or len(day_of_month) > 2:
        return None
    try:
        full_year = int(year)
        if len(year) == 2:
            full_year = _FIRST_SHORT_YEAR + (full_year - _FIRST_SHORT_YEAR) % 100
        return date(full_year, _month_named(month) or int(month), int(day_of_month))
    except (ValueError, OverflowError):
        return None
