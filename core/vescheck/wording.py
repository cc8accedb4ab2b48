"""How numbers, counts and lists are written, so that every page and report agrees."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

OHM_M = "Ω·m"
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
ABBREVIATIONS = {
    "rd": "road",
    "st": "street",
    "str": "street",
    "stn": "station",
    "sch": "school",
    "ave": "avenue",
}
_WORD = re.compile(r"[^\W_]+")
_RUNS = re.compile(r"0*(\d+)|([^\d ]+)")
_BETWEEN_WORDS = re.compile(r"[^\w\n]+|_")


def number(value: float, significant: int = 10) -> str:
    """A number without exponent or trailing zeros, with commas from 10,000 up.

    Whole digits are never rounded away: `number(13105.4, 3)` is `13,105`.
    """
    magnitude = math.floor(math.log10(abs(value))) if value else 0
    decimals = max(0, significant - 1 - magnitude)
    text = f"{value:{',' if magnitude >= 4 else ''}.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def range_in_words(low: float, high: float) -> str:
    return " to ".join(rounded_outwards(low, high))


def rounded_outwards(low: float, high: float) -> tuple[str, str]:
    """To two significant figures, keeping every whole digit, so that the range never looks narrower than it is."""

    def rounded(value: float, way: str) -> str:
        exact = Decimal(f"{value:.6g}")
        return number(float(exact.quantize(Decimal(10) ** min(0, exact.adjusted() - 1), way)))

    return rounded(low, ROUND_FLOOR), rounded(high, ROUND_CEILING)


def measured(value: float) -> str:
    """A resistivity or a length from a fit. Every page and report rounds it so: no sounding gives centimetres."""
    return number(value, 3 if abs(value) >= 10 else 2)


def bare(value: float | None) -> str:
    """A number as a form or a spreadsheet holds it."""
    return "" if value is None else number(value).replace(",", "")


def ohm_m(value: float, significant: int = 10) -> str:
    return f"{number(value, significant)} {OHM_M}"


def distance(metres: float) -> str:
    return f"{metres:.0f} m" if metres < 999.5 else f"{number(metres / 1000, 2)} km"


def day(value: date) -> str:
    """`25 December 2026`, whatever the computer's locale."""
    return f"{value.day} {MONTHS[value.month - 1]} {value.year}"


def count(how_many: int, singular: str, plural: str | None = None) -> str:
    return f"{number(how_many)} {singular if how_many == 1 else plural or singular + 's'}"


def ordinal(place: int) -> str:
    """`8th`, for a place in order that must not be taken for a printed number."""
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def listing(items: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`. Past `most` items, the rest are counted."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{number(len(words) - most + 1)} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(text: str, most: int = 60) -> str:
    """A user's text, on one line and shortened, for use inside a message."""
    line = "".join(letter for letter in " ".join(text[: most * 4].split()) if letter.isprintable())
    return f"“{line if len(line) <= most else line[:most] + '…'}”"


def words(text: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return _WORD.findall(text.casefold())


def folded(text: str) -> str:
    """A name reduced for comparison: `Kor-road` and `KOR ROAD` are the same."""
    return "".join(words(text))


def each_folded(names: Sequence[str]) -> list[str]:
    """`folded` for each of many one-line names, several times faster."""
    return _BETWEEN_WORDS.sub("", unicodedata.normalize("NFKD", "\n".join(names)).casefold()).split("\n")


def natural_key(name: str) -> list[tuple[int, str]]:
    """Puts `VES 2` before `VES 10`."""
    return [(len(digits), digits) if digits else (99, word) for digits, word in _RUNS.findall(" ".join(words(name)))]


def name_words(text: str) -> list[str]:
    """The words of a place's name, with its abbreviations written out."""
    return [ABBREVIATIONS.get(word, word) for word in words(text)]


def name_key(text: str) -> str:
    """The same for `Court Rd` and `court-road`."""
    return "".join(name_words(text))
