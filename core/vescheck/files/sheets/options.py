"""What the reader asks when a file does not say enough, and how the answers come back."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from vescheck.errors import InputError
from vescheck.parsing.numbers import DecimalMark
from vescheck.soundings.sounding import Array
from vescheck.wording import listing, quoted

Option = Literal["array", "length_unit", "columns", "ab", "mn", "decimal_mark"]
LengthUnit = Literal["m", "cm", "ft"]
Span = Literal["half", "full"]
Role = Literal[
    "ab2", "ab", "mn2", "mn", "a", "k", "v", "i", "resistance", "resistivity",
    "station", "layer", "thickness", "depth", "top", "lithology", "curve", "rms", "aquifer",
    "latitude", "longitude", "elevation", "table", "page", "skip",
]  # fmt: skip

CHOICES: dict[Option, tuple[str, ...]] = {
    "array": get_args(Array),
    "length_unit": get_args(LengthUnit),
    "columns": get_args(Role),
    "ab": get_args(Span),
    "mn": get_args(Span),
    "decimal_mark": get_args(DecimalMark),
}
LABELS = {
    "schlumberger": "Schlumberger",
    "wenner": "Wenner",
    "m": "Metres",
    "cm": "Centimetres",
    "ft": "Feet",
    "half": "Half the spacing",
    "full": "The full spacing",
    "point": "Point (1,234.5)",
    "comma": "Comma (1.234,5)",
    "ab2": "AB/2",
    "ab": "AB (full)",
    "mn2": "MN/2",
    "mn": "MN (full)",
    "a": "Wenner spacing a",
    "k": "Geometric factor K",
    "v": "Voltage V",
    "i": "Current I",
    "resistance": "Resistance R",
    "resistivity": "Resistivity",
    "station": "Station",
    "layer": "Layer number",
    "thickness": "Thickness",
    "depth": "Depth to base",
    "top": "Depth to top",
    "lithology": "Lithology",
    "curve": "Curve type",
    "rms": "RMS error",
    "aquifer": "Aquifer layer",
    "latitude": "Latitude",
    "longitude": "Longitude",
    "elevation": "Elevation",
    "table": "Table",
    "page": "Page",
    "skip": "Leave out",
}
"""The words to show for each choice."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The user's answers. Each one overrides what the file seems to say."""

    array: Array | None = None
    length_unit: LengthUnit | None = None
    columns: tuple[Role, ...] | None = None
    """A role for every column, from the left."""
    ab: Span | None = None
    mn: Span | None = None
    decimal_mark: DecimalMark | None = None

    def answered(self, option: Option, answer: str) -> "ReadOptions":
        """These options with one more answer. Column roles are separated by commas."""
        parts = answer.split(",") if option == "columns" else [answer]
        chosen = tuple(part.strip().casefold().replace("/", "") for part in parts)
        for choice in chosen:
            if choice not in CHOICES[option]:
                choices = listing(CHOICES[option], "or", most=30)
                subject = option.replace("_", " ")
                raise InputError(f"{quoted(choice)} is not a choice for {subject}: use {choices}.")
        change: dict[str, Any] = {option: chosen if option == "columns" else chosen[0]}
        return replace(self, **change)


class NeedsAnswer(InputError):
    """The file can be read once `option` is given, as one of `candidates` (for `columns`, one a column).

    `preview` is the top of the table, headings first (empty if there are none), all rows of one length.
    `roles` holds what was recognised of each of its columns.
    """

    def __init__(
        self, message: str, option: Option, preview: tuple[tuple[str, ...], ...], roles: tuple[str, ...]
    ) -> None:
        super().__init__(message, CHOICES[option])
        self.option = option
        self.preview = preview
        self.roles = roles
