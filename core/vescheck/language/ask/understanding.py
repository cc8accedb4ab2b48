"""How a question was understood: fields that a person can read, correct and ask again."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.rules.inquiries.inquiry import Order, Topic
from vescheck.rules.question import Place

Kind = Literal["reading", "source", "label", "depths", "lookup", "compare"]

KINDS: dict[Kind, str] = {
    "reading": "Is my reading normal?",
    "source": "Is a printed figure right?",
    "label": "Is the curve label right?",
    "depths": "Do the depths add up?",
    "lookup": "What is on record?",
    "compare": "Which is higher?",
}
_FIGURES: dict[Topic, str] = {"resistivity": "Resistivity", "thickness": "Thickness", "depth": "Depth"}
TOPICS: dict[Kind, dict[Topic, str]] = {
    "source": {**_FIGURES, "findings": "Every audit"},
    "compare": _FIGURES,
    "lookup": {
        "overview": "In brief",
        **_FIGURES,
        "layers": "Every layer",
        "curve label": "Curve type",
        "coordinates": "Coordinates",
        "lithology": "Lithology",
        "misfit": "Misfit",
        "citation": "Where it is printed",
        "findings": "Problems",
        "stations": "Stations",
    },
}
"""What each kind of question can be about."""


class Unclear(NamedTuple):
    """Why a question is not answered as it stands, and what would settle it."""

    word: str
    text: str
    places: tuple[Place, ...] = ()
    """Any one of these, added to those already understood."""
    values: tuple[float, ...] = ()
    kinds: tuple[Kind, ...] = ()
    is_resistivity: bool = True
    """Whether the question's value may be a layer's resistivity, so that a low one deserves its warning."""
    instead: tuple[str, ...] = ()
    """What can be asked or done instead, where the question is not one that VES Check answers."""


@dataclass(frozen=True, kw_only=True)
class Understanding:
    kind: Kind
    places: tuple[Place, ...] = ()
    conversion: str = ""
    """How a position was converted from what was typed."""
    setting: Setting | None = None
    """The user's own word for the ground, which overrules the map's."""
    unsurveyed: tuple[Place, ...] = ()
    """Places that were asked about and have no survey. Their settings stand for them in `places`."""
    everywhere: bool = False
    """With no place, it is about the whole snapshot rather than missing one."""
    value: float | None = None
    """A resistivity in Ω·m; or, where the topic is a thickness or a depth, a quoted length in metres."""
    range_ohm_m: Range | None = None
    only_range: bool = False
    """No single value was given, and `value` is the middle of the range."""
    top_m: float | None = None
    base_m: float | None = None
    water_level_m: float | None = None
    beneath_ohm_m: float | None = None
    misfit_percent: float | None = None
    topic: Topic = "overview"
    layer: int | None = None
    of_aquifer: bool = False
    """The question calls its quoted figure the aquifer's."""
    label: str | None = None
    page: int | None = None
    order: Order | None = None
    """With an order, the stations inside the places are ranked. With a value too, only those beyond it."""
    as_of: date | None = None
    assumed: tuple[str, ...] = ()
    """Each thing that the answer rests on and the question did not say."""
    notes: tuple[str, ...] = ()
    """What to bear in mind about how it was read. None of it can change a verdict."""
    unanswerable: str = ""
    """A part of the question that no verdict speaks to."""
    unclear: Unclear | None = None

    @property
    def resistivity_ohm_m(self) -> float | None:
        """The one resistivity that the question states."""
        is_length = self.topic in ("thickness", "depth") and self.kind != "reading"
        return None if is_length or self.only_range else self.value
