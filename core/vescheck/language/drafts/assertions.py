"""What a text asserts with one figure, and the context that it is read in."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from vescheck.language.drafts.cues import LayerName, Topic
from vescheck.language.drafts.quotes import Quote
from vescheck.reference.areas import Area
from vescheck.reference.stations import Station

Stance = Literal["stated", "affirmed", "denied", "contested", "bound"]
"""`affirmed` is given as the correct one, `contested` as one side of "this against that", and `bound` as a limit or
a difference, as in "over 100 m"."""


@dataclass(frozen=True)
class Subject:
    """Whom figures are attributed to. With nothing set, nobody that the snapshot knows."""

    stations: tuple[Station, ...] = ()
    """Several where a name is ambiguous, or where one figure is given for them all."""
    area: Area | None = None
    own: bool = False
    loose: bool = False
    """The text may mean these stations, or something else, so a figure that matches nothing is not called wrong."""
    ambiguous: bool = False


NOBODY, AUTHOR = Subject(), Subject(own=True)


@dataclass(frozen=True)
class Context:
    """What a heading, a table's headers or the sentence before has already said."""

    subject: Subject = NOBODY
    layer: LayerName | None = None
    topic: Topic | None = None
    scale: Decimal = Decimal(1)
    warned: bool = False
    cited: bool = False


@dataclass(frozen=True)
class Assertion:
    quote: Quote
    text: str
    """The sentence or the cell that `quote` points into."""
    subject: Subject
    topic: Topic | None
    layer: LayerName | None
    warned: bool = False
    stance: Stance = "stated"
    offset: int = 0
    """Where `text` begins in its paragraph."""

    @property
    def written(self) -> str:
        return self.text[self.quote.start : self.quote.end]

    @property
    def is_measurement(self) -> bool:
        """Whether it is a resistivity, a depth, a thickness or a curve label."""
        return self.quote.kind not in ("other", "bare") and self.topic != "distance"
