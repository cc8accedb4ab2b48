"""Numbers as people write them: either decimal mark, grouped thousands, an exponent, a unit, or in words."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from vescheck.parsing.units import Unit, unit_of

DecimalMark = Literal["point", "comma"]

DIGITS = r"(?:\d+(?:[.,]\d+|['’]\d{3}(?!\d))*|(?<![\w.])\.\d+)"
"""Finds a number in running text. Spaces are left to the caller, since one may group thousands or part two numbers."""

_PARTS = re.compile(
    r"(?P<sign>[+-]?)\s*(?P<digits>[.,]?[0-9](?:[0-9.,']| (?=[0-9]{3}))*)"
    r"(?:[eE](?P<exponent>[+-]?[0-9]{1,3}))?\s*(?P<rest>.*)",
    re.DOTALL,
)
_WELL_FORMED: dict[DecimalMark, re.Pattern[str]] = {
    "point": re.compile(r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?:[, '][0-9]{3})+)(?:\.(?P<decimals>[0-9]*))?"),
    "comma": re.compile(r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?:[. '][0-9]{3})+)(?:,(?P<decimals>[0-9]+))?"),
}
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_PLAIN = re.compile(rf"(?!{_EITHER_WAY.pattern}$)(?:0|[1-9][0-9]{{0,15}})(?P<decimals>\.[0-9]{{1,20}})?")
_LONG_AFTER_COMMA = re.compile(r"(?!0,)[0-9]*,[0-9]{3,}")
_LONGEST = 40
_LARGEST_EXPONENT = 30

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
SCALE_WORDS = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}


class Numeral(NamedTuple):
    """Text that begins with a number, in its parts."""

    sign: str
    digits: str
    """With their marks, as in `2,950.5`."""
    exponent: int | None
    rest: str

    def plain(self, mark: DecimalMark) -> str | None:
        """As a plain decimal with a point, if `mark` is the decimal mark. None if it cannot be."""
        parts = _WELL_FORMED[mark].fullmatch(self.digits)
        if parts is None:
            return None
        whole = re.sub(r"\D", "", parts["whole"]) or "0"
        return format(Decimal(f"{self.sign}{whole}.{parts['decimals'] or ''}e{self.exponent or 0}"), "f")

    @property
    def value(self) -> Decimal | None:
        """What it means where no other number shows the decimal mark, as in a form or a sentence.

        The mark is a point unless it cannot be. `2950,500` is None: it may be a slip, or two numbers.
        """
        text = self.plain("point")
        if text is None and not _LONG_AFTER_COMMA.fullmatch(self.digits):
            text = self.plain("comma")
        return None if text is None else Decimal(text)


class Number(NamedTuple):
    """A table's cell, read with a decimal point and with a decimal comma. Only `1,234` and its like differ."""

    point: str
    comma: str
    shows: DecimalMark | None
    """The decimal mark that this cell proves."""
    unit: Unit | None

    def text(self, mark: DecimalMark) -> str:
        return self.point if mark == "point" else self.comma


def has_raised_digit(text: str) -> bool:
    """Whether there is a power, a footnote mark or a fraction, which must not become one more digit."""
    return not text.isascii() and any(unicodedata.category(letter) == "No" for letter in text)


def split_number(text: str) -> Numeral | None:
    """The number that the text begins with, and what follows it. None if it begins with none."""
    if not text.isascii():
        if has_raised_digit(text):
            return None
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")
        text = "".join(str(unicodedata.decimal(letter, letter)) for letter in text)  # Other scripts' digits.
    parts = _PARTS.fullmatch(text)
    if parts is None:
        return None
    exponent = int(parts["exponent"]) if parts["exponent"] else None
    return Numeral(parts["sign"], parts["digits"], exponent, parts["rest"])


def value_of(text: str) -> Decimal | None:
    """The value of text that is one number and nothing else, such as `1'658`, `2,950.5` or `474,3`."""
    numeral = split_number(text)
    return numeral.value if numeral and not numeral.rest else None


@lru_cache(maxsize=65_536)
def read_number(cell: str) -> Number | None:
    """A cell that holds one number, perhaps with a unit. Its column decides between the two readings."""
    if plain := _PLAIN.fullmatch(cell):  # Nearly every cell, so it is spared the grammar.
        return Number(cell, cell, "point" if plain["decimals"] else None, None)
    # A spreadsheet keeps a number as text by putting an apostrophe before it.
    numeral = split_number(cell.lstrip("'’")) if len(cell) <= _LONGEST else None
    if numeral is None or abs(numeral.exponent or 0) > _LARGEST_EXPONENT:
        return None
    if numeral.sign and cell[1:2].isspace():
        return None  # A dash that stands apart marks an empty cell or an item of a list.
    unit = unit_of(numeral.rest) if numeral.rest else None
    if numeral.rest and unit is None:
        return None
    point, comma = numeral.plain("point"), numeral.plain("comma")
    if point and comma and _EITHER_WAY.fullmatch(numeral.digits) and numeral.exponent is None:
        return Number(point, comma, None, unit)
    if point and (not comma or "." in numeral.digits):
        return Number(point, point, "point", unit)
    if comma:
        return Number(comma, comma, None if comma == point else "comma", unit)
    return None


def spelled_value(text: str) -> Decimal:
    """The value of a number in lower-case words: `two thousand nine hundred and fifty`, `four point five`."""
    whole, _, decimals = text.partition(" point ")
    total = group = 0
    for word in re.findall(r"\w+", whole):
        if word in NUMBER_WORDS:
            group += NUMBER_WORDS[word]
        elif SCALE_WORDS.get(word, 0) >= 1000:
            total, group = total + (group or 1) * SCALE_WORDS[word], 0
        elif word in SCALE_WORDS:
            group = (group or 1) * SCALE_WORDS[word]
    places = "".join(str(NUMBER_WORDS.get(word, "")) for word in decimals.split())
    return Decimal(f"{total + group}.{'5' if text.endswith('half') else places}")


ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
ROMAN_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
