"""What a text asserts with one figure, and the context that it is read in."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from vescheck.language.drafts.quotes import Quote
from vescheck.language.drafts.words import LayerName, Topic
from vescheck.reference.areas import Area
from vescheck.reference.stations import Station

Stance = Literal["stated", "affirmed", "denied"]
"""`affirmed` is given as the correct one. `denied` is rejected, or is one side of "this against that"."""


@dataclass(frozen=True)
class Subject:
    """Whom figures are attributed to. With nothing set, nobody on record."""

    stations: tuple[Station, ...] = ()
    """Several where a name is ambiguous."""
    area: Area | None = None
    own: bool = False
    """The author's own work. It has a station only if it is a point of the job that the draft is checked against."""
    doubt: str | None = None
    """Why the text may mean something else."""


NOBODY, AUTHOR = Subject(), Subject(own=True)


@dataclass(frozen=True)
class Context:
    """What a heading, a table's headers or the words before have already said."""

    subject: Subject = NOBODY
    layer: LayerName | None = None
    topic: Topic | None = None
    scale: Decimal = Decimal(1)
    warned: bool = False
    cited: bool = False
    """It is about published work."""
    own: bool = False
    """It is about the author's work."""


@dataclass(frozen=True)
class Assertion:
    """With a `doubt`, its subject, topic and layer are only the likeliest reading."""

    quote: Quote
    text: str
    """The sentence or the cell that `quote` points into."""
    subject: Subject = NOBODY
    topic: Topic | None = None
    layer: LayerName | None = None
    doubt: str | None = None
    rivals: tuple[Station, ...] = ()
    """Other stations in the sentence, where its own clause names none."""
    layer_is_carried: bool = False
    """Its sentence does not speak of the layer, which was named before."""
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
