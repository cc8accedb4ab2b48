"""What ships on top of the synced documents: coordinates, table numbers, ranges and archived issues."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from vescheck.earth.layers import WrittenLayer
from vescheck.reference.fields import Coordinates, Day, Id, Name, NumberText, Page, Stored, Text
from vescheck.reference.records import AreaBody, RangeBody, SourceFields
from vescheck.wording import listing

Addition = Literal["identity", "layers", "label"]
"""The additions to a station that each rely on some of its document's figures."""


class _Credit(Stored):
    origin: Id
    transcriber: Text


class _Source(SourceFields):
    id: Id


class _Area(AreaBody):
    id: Id
    sites: list[Id] = Field(default=[])


class _Table(Stored):
    id: Id
    source: Id
    name: Name
    subject: Name | None = None
    page: Page | None = None


class _PrintedPosition(Coordinates):
    table: Id


class CuratedStation(Stored):
    id: Id
    title: Name
    aliases: list[Name] = Field(default=[])
    reported: Literal["summary", "stated", "inferred"]
    position: _PrintedPosition | None = None
    label_table: Id | None = None
    lithology: Text | None = None
    note: Text | None = None
    layers_in: Name
    aquifer_layer: Annotated[int, Field(ge=1)]
    layers: list[Annotated[list[NumberText], Field(min_length=1, max_length=3)]]
    relies_on: Annotated[dict[Addition, Id], Field(min_length=3)]

    @property
    def written_layers(self) -> list[WrittenLayer]:
        return [WrittenLayer(*layer) for layer in self.layers]


class SummaryRow(Stored):
    table: Id
    station: Id
    documents: list[Id] = Field(min_length=1)
    cells: list[NumberText] = Field(min_length=3, max_length=3)
    position: Coordinates | None = None
    cells_hash: Id


class _ArchivedIssue(Stored):
    knowledge_base: Id
    number: int
    stations: list[Id]
    about: Name
    sides: list[Name]
    assessment: Literal["paper_error", "false_alarm", "entry_error"]
    kept: Name | None = None
    recorded_by: Day
    summary: Text


class Curated(Stored):
    revision: Annotated[int, Field(ge=0)] = 0
    datasets: list[_Credit] = Field(default=[])
    sources: list[_Source] = Field(default=[])
    areas: list[_Area] = Field(default=[])
    tables: list[_Table] = Field(default=[])
    stations: list[CuratedStation] = Field(default=[])
    summary_rows: list[SummaryRow] = Field(default=[])
    ranges: list[RangeBody] = Field(default=[])
    issues: list[_ArchivedIssue] = Field(default=[])

    @model_validator(mode="after")
    def _links_lead_somewhere(self) -> Self:
        _known("area", self.areas, [published.area for published in self.ranges])
        _known("source", self.sources, [published.source for published in self.ranges])
        _known("source", self.sources, [published.same_survey_as for published in self.ranges])
        _known("station", self.stations, [row.station for row in self.summary_rows])
        _known("station", self.stations, [name for issue in self.issues for name in issue.stations])
        _known("table", self.tables, [row.table for row in self.summary_rows])
        _known("table", self.tables, [station.label_table for station in self.stations])
        _known("table", self.tables, [station.position.table for station in self.stations if station.position])
        return self


def _known(what: str, defined: Iterable[_Area | _Source | CuratedStation | _Table], used: Iterable[str | None]) -> None:
    if missing := set(filter(None, used)) - {item.id for item in defined}:
        raise ValueError(f"no {what} has the id {listing(sorted(missing), 'or')}")
