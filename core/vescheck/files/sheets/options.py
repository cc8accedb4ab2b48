"""What the reader asks when a file does not say enough, and how the answers come back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, NamedTuple, get_args

from vescheck.earth.position import Datum, Position
from vescheck.earth.projections import NIGERIAN_PROJECTIONS, PROJECTIONS, Projection
from vescheck.errors import InputError
from vescheck.parsing.numbers import DecimalMark
from vescheck.soundings.sounding import Array
from vescheck.wording import folded, listing, quoted

Option = Literal["array", "length_unit", "columns", "ab", "mn", "decimal_mark", "zone", "datum"]
LengthUnit = Literal["m", "cm", "ft"]
Span = Literal["half", "full"]
Role = Literal[
    "ab2", "ab", "mn2", "mn", "a", "k", "v", "i", "resistance", "resistivity", "xa", "xb", "xm", "xn",
    "multiplier", "exclude",
    "station", "layer", "thickness", "depth", "top", "lithology", "curve", "rms", "aquifer",
    "aquifer_resistivity", "aquifer_thickness", "aquifer_top", "aquifer_base", "aquifer_depth",
    "latitude", "longitude", "easting", "northing", "zone", "datum", "elevation", "table", "page", "skip",
]  # fmt: skip

LEAVE_OUT: Final = "none"
"""The answer that does without the positions whose zone or datum is not clear."""
_DATUMS: dict[str, Datum] = {"wgs84": "WGS 84", "minna": "Minna"}


def zone_answer(projection: Projection, datum: Datum | None = None) -> str:
    """How a zone or belt is written as an answer: `32n`, `36-south`, `mid-belt`, or with a datum `32n-minna`."""
    name = projection.name.lower().removeprefix("utm zone ").removeprefix("nigeria ").replace(" ", "-")
    return f"{name}-{folded(datum)}" if datum else name


_ZONES = {folded(zone_answer(projection)): projection for projection in PROJECTIONS.values()}

CHOICES: dict[Option, tuple[str, ...]] = {
    "array": get_args(Array),
    "length_unit": get_args(LengthUnit),
    "columns": get_args(Role),
    "ab": get_args(Span),
    "mn": get_args(Span),
    "decimal_mark": get_args(DecimalMark),
    "zone": (*map(zone_answer, NIGERIAN_PROJECTIONS), LEAVE_OUT),
    "datum": (*_DATUMS, LEAVE_OUT),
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
    "xa": "Position of A",
    "xb": "Position of B",
    "xm": "Position of M",
    "xn": "Position of N",
    "multiplier": "Multiplies the reading",
    "exclude": "Marks rejected rows",
    "station": "Station",
    "layer": "Layer number",
    "thickness": "Thickness",
    "depth": "Depth to base",
    "top": "Depth to top",
    "lithology": "Lithology",
    "curve": "Curve type",
    "rms": "RMS error",
    "aquifer": "Aquifer layer",
    "aquifer_resistivity": "Aquifer's resistivity",
    "aquifer_thickness": "Aquifer's thickness",
    "aquifer_top": "Depth to the aquifer's top",
    "aquifer_base": "Depth to the aquifer's base",
    "aquifer_depth": "Aquifer's depth, not said to where",
    "latitude": "Latitude",
    "longitude": "Longitude",
    "easting": "Easting",
    "northing": "Northing",
    "zone": "Zone or belt",
    "datum": "Datum",
    "elevation": "Elevation",
    "table": "Table",
    "page": "Page",
    "skip": "Leave out",
    "wgs84": "WGS 84",
    "minna": "Minna",
    LEAVE_OUT: "I do not know: leave these positions out",
}
"""The words to show for each choice."""


FOR_THE_WHOLE_FILE: tuple[Option, ...] = ("zone", "datum")


class PartAnswer(NamedTuple):
    part: str
    """A sheet's name, or `table 2` where that would not tell a file's tables apart."""
    option: Option
    answer: str


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The user's answers. Each one overrides what the file seems to say, except `zone` and `datum`."""

    array: Array | None = None
    length_unit: LengthUnit | None = None
    columns: tuple[Role, ...] | None = None
    """A role for every column, from the left."""
    ab: Span | None = None
    mn: Span | None = None
    decimal_mark: DecimalMark | None = None
    zone: Projection | Literal["none"] | None = None
    """For eastings and northings whose zone or belt the file does not make clear."""
    datum: Datum | Literal["none"] | None = None
    """For positions whose datum the file does not make clear."""
    near: Position | None = None
    """Roughly where the job or area is. It orders the zones that are offered, and never chooses one."""
    for_parts: tuple[PartAnswer, ...] = ()
    """Answers for one table each, which come before those for the whole file."""

    def answered_for(self, parts: Sequence[str], option: Option, answer: str) -> "ReadOptions":
        """With one more answer for these tables alone or, if none is named, for the whole file."""
        for_all = self.answered(option, answer)
        if not parts:
            return for_all
        return replace(self, for_parts=(*self.for_parts, *(PartAnswer(part, option, answer) for part in parts)))

    @property
    def answers(self) -> list[PartAnswer]:
        """Everything that has been answered, as it would be typed. One for the whole file names no part."""
        zone = zone_answer(self.zone) if isinstance(self.zone, Projection) else self.zone
        typed = {"zone": zone, "columns": ",".join(self.columns or ())}
        given = ((option, typed.get(option, getattr(self, option))) for option in CHOICES)
        return [*(PartAnswer("", option, answer) for option, answer in given if answer), *self.for_parts]

    @classmethod
    def of(cls, answers: Iterable[PartAnswer]) -> "ReadOptions":
        options = cls()
        for part, option, answer in answers:
            options = options.answered_for([part] if part else [], option, answer)
        return options

    def of_part(self, part: str) -> "ReadOptions":
        options = self
        for each in self.for_parts:
            if each.part.casefold() == part.casefold():
                options = options.answered(each.option, each.answer)
        return options

    def answered(self, option: Option, answer: str) -> "ReadOptions":
        """These options with one more answer. Column roles are separated by commas."""
        if option == "zone":
            return self._with_zone(answer)
        if option == "datum" and folded(answer) in _DATUMS:
            return replace(self, datum=_DATUMS[folded(answer)])
        parts = answer.split(",") if option == "columns" else [answer]
        chosen = tuple(part.strip().casefold().replace("/", "") for part in parts)
        for choice in chosen:
            if choice not in CHOICES[option]:
                choices = listing(CHOICES[option], "or", most=40)
                subject = option.replace("_", " ")
                raise InputError(f"{quoted(choice)} is not a choice for {subject}: use {choices}.")
        change: dict[str, Any] = {option: chosen if option == "columns" else chosen[0]}
        return replace(self, **change)

    def _with_zone(self, answer: str) -> "ReadOptions":
        """The answer may end in a datum."""
        if folded(answer) == LEAVE_OUT:
            return replace(self, zone=LEAVE_OUT)
        name, datum = folded(answer), self.datum
        if ending := re.search(f"(?:{'|'.join(_DATUMS)})$", name):
            name, datum = name[: ending.start()], _DATUMS[ending[0]]
        projection = _ZONES.get(name.removeprefix("utm").removeprefix("zone").replace("north", "n"))
        if projection is None:
            choices = listing([*CHOICES["zone"][:-1], "another zone such as 30n or 36-south", LEAVE_OUT], "or")
            raise InputError(f"{quoted(answer)} is not a choice for zone: use {choices}.")
        if projection.is_belt and ending and datum != "Minna":
            raise InputError(f"{projection.name} is only on the Minna datum.")
        return replace(self, zone=projection, datum=datum)


class NeedsAnswer(InputError):
    """The file can be read once `option` is given, as one of `candidates` (for `columns`, one a column).

    `preview` is the top of the table, headings first (empty if there are none), all rows of one length.
    `roles` holds what was recognised of each of its columns, or nothing where that is in doubt.
    `labels` has the words to show for each candidate.
    Any other UTM zone also answers `zone`. In a file of several tables, `parts` names the one that is asked
    about, and then the others that are laid out like it.
    """

    def __init__(
        self,
        message: str,
        option: Option,
        preview: tuple[tuple[str, ...], ...],
        roles: tuple[str, ...],
        labels: Mapping[str, str] | None = None,
        parts: tuple[str, ...] = (),
    ) -> None:
        self.labels = labels or {choice: LABELS.get(choice, choice) for choice in CHOICES[option]}
        super().__init__(message, self.labels)
        self.option = option
        self.preview = preview
        self.roles = roles
        self.parts = parts
