"""The one answer that the window, the command line, the clipboard and reports all render."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple

from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.reference.areas import Area
from vescheck.reference.figures import Figure, Source
from vescheck.reference.stations import Station
from vescheck.rules.evidence import Member
from vescheck.rules.findings import Finding
from vescheck.rules.history import HistoryItem
from vescheck.rules.locality import Locality
from vescheck.rules.policy import CLAY_OHM_M, RULES_VERSION
from vescheck.rules.question import ReadingQuestion
from vescheck.rules.regional import Region, Standing
from vescheck.rules.verdict import Verdict

Intent = Literal["reading", "label", "depths", "source", "lookup", "compare", "unclear"]
Basis = Literal["station", "local", "regional", "none"]
Statement = tuple[str | Figure | Source, ...]
"""Running text. A figure is shown with its unit and citation; a source, as an in-text citation."""

MOST_LISTED = 60
"""An answer lists and cites this many of its stations one by one; past that, only their sources."""


class Edition(NamedTuple):
    """The data that an answer was drawn from."""

    id: str
    sequence: int
    created_at: datetime
    signer: str
    local_records: int = 0
    """Records made on this computer that the snapshot does not hold."""
    notices: tuple[str, ...] = ()
    """What every answer must say about it, such as that it is a fallback."""
    other_signers: tuple[str, ...] = ()
    """Those whose snapshots add records to it."""


class Bar(NamedTuple):
    label: str
    span: Range
    kind: Literal["observed", "predicted", "station", "missed"]
    """`missed` is a survey of the region that does not hold the reading."""


class Highlight(NamedTuple):
    label: str
    value: float
    kind: Literal["station", "set aside"]


class Picture(NamedTuple):
    """What the log-scale picture shows: the reading among the stations and the bands."""

    reading_ohm_m: float | None
    range_ohm_m: Range | None
    bars: tuple[Bar, ...]
    members: Sequence[Member]
    members_label: str
    highlights: tuple[Highlight, ...] = ()


class LayerRow(NamedTuple):
    number: int
    figures: tuple[Figure | None, ...]
    """Resistivity, thickness and depth to base."""
    note: str
    """With any warning, so that no copy of the row loses it."""


class LayerTable(NamedTuple):
    station: Station
    rows: tuple[LayerRow, ...]


class Restatement(NamedTuple):
    """How a question in plain words was taken."""

    sentence: str = ""
    """Empty where it was not understood."""
    assumed: tuple[str, ...] = ()
    """What had to be taken for granted."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    verdict: Verdict | None
    intent: Intent
    headline: str
    snapshot: Edition
    as_of: date
    rules_version: int = RULES_VERSION
    word: str | None = None
    """The banner's word, where the usual one for its intent and verdict would mislead."""
    question: ReadingQuestion | None = None
    restatement: Restatement | None = None
    """Only where the question was in plain words."""
    value: float | None = None
    stations: tuple[Station, ...] = ()
    area: Area | None = None
    locality: Locality | None = None
    basis: Basis = "none"
    region: Region | None = None
    """The surveys that the reading was set against, where none is local or the local ones are too thin."""
    warnings: tuple[str, ...] = ()
    """The headline's sentences about bad ground or bad water."""
    because: str = ""
    """The headline's clause that gives the reason for a verdict on a reading."""
    remarks: tuple[str, ...] = ()
    """The sentences that follow the headline's warnings."""
    candidates: tuple[str, ...] = ()
    """Places to ask about instead, each written so that typing it finds that place alone."""
    possible_settings: tuple[Setting, ...] = ()
    """Where the ground is not known, what the user is asked to choose from."""
    reasons: tuple[Statement, ...] = ()
    depths: tuple[Statement, ...] = ()
    """Where surveys here or nearby found their aquifers."""
    layers: tuple[LayerTable, ...] = ()
    picture: Picture | None = None
    cautions: tuple[Statement, ...] = ()
    """Said beside the verdict, without changing it."""
    findings: tuple[Finding, ...] = ()
    history: tuple[HistoryItem, ...] = ()
    causes: tuple[Statement, ...] = ()
    next_steps: tuple[Statement, ...] = ()
    rules: tuple[str, ...] = ()
    records: Sequence[Member] = ()
    """The stations that were compared with, lowest first."""
    record_sources: tuple[Source, ...] = ()

    @property
    def warned(self) -> bool:
        """Whether there is a warning, or the aquifer may be as low as clay. Nothing may then look reassuring."""
        return bool(self.warnings) or (self.question is not None and self.question.lowest_ohm_m < CLAY_OHM_M)

    @property
    def standing(self) -> Standing | None:
        """How the reading stands in its region, if it was set against one."""
        return self.region.standing(self.value) if self.region and self.value else None

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Every figure that it cites, once, in the order it is met."""
        cited = [part for part in self._parts() if isinstance(part, Figure)]
        cited += [cell for table in self.layers for row in table.rows for cell in row.figures if cell]
        cited += [cell for finding in self.findings for side in finding.sides for cell in side.figures]
        cited += [amendment.figure for finding in self.findings for _, amendment in finding.amendments]
        cited += [member.figure for member in self.records] if len(self.records) <= MOST_LISTED else []
        return tuple(dict.fromkeys(cited))

    @property
    def sources(self) -> tuple[Source, ...]:
        """Its reference list: each source once, those of its figures first."""
        cited = [figure.source for figure in self.figures] + list(self.record_sources)
        cited += [part for part in self._parts() if isinstance(part, Source)]
        unique: dict[str, Source] = {}
        for source in cited:
            unique.setdefault(source.identity, source)
        return tuple(unique.values())

    def _parts(self) -> Iterator[str | Figure | Source]:
        for statement in (*self.reasons, *self.depths, *self.cautions, *self.causes, *self.next_steps):
            yield from statement


def plain(statement: Statement) -> str:
    """A statement as plain text, with its citations in brackets."""
    return "".join(
        f"{part.shown} ({part.source.short}, {part.locator})"
        if isinstance(part, Figure)
        else f"({part.short})"
        if isinstance(part, Source)
        else part
        for part in statement
    )
