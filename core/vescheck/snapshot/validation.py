"""The full check of all three parts, made when a snapshot is built or taken in."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from vescheck.errors import InputError
from vescheck.reference.limits import MAX_STATIONS
from vescheck.reference.parts import Parts, latest
from vescheck.snapshot.documents import Name, Text, first_problem, validate_documents
from vescheck.snapshot.knowledge import KnowledgeBase
from vescheck.snapshot.records import (
    AreaBody,
    Coordinates,
    Day,
    Id,
    NumberText,
    Page,
    RangeBody,
    SourceFields,
    Stored,
    validate_records,
)
from vescheck.wording import listing, number


class _Credit(Stored):
    origin: Id
    transcriber: Text


class _Source(SourceFields):
    id: Id


class _Area(AreaBody):
    id: Id
    sites: list[Id] = Field([])


class _Table(Stored):
    id: Id
    source: Id
    name: Name
    subject: Name | None = None
    page: Page | None = None


class _PrintedPosition(Coordinates):
    table: Id


class _Station(Stored):
    id: Id
    title: Name
    aliases: list[Name] = Field([])
    reported: Literal["summary", "stated", "inferred"]
    position: _PrintedPosition | None = None
    label_table: Id | None = None
    lithology: Text | None = None
    note: Text | None = None
    layers_in: Name
    aquifer_layer: Annotated[int, Field(ge=1)]
    layers: list[Annotated[list[NumberText], Field(min_length=1, max_length=3)]]
    relies_on: Annotated[dict[Literal["identity", "layers", "label"], Id], Field(min_length=3)]


class _SummaryRow(Stored):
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


class _Curated(Stored):
    revision: Annotated[int, Field(ge=0)] = 0
    datasets: list[_Credit] = Field([])
    sources: list[_Source] = Field([])
    areas: list[_Area] = Field([])
    tables: list[_Table] = Field([])
    stations: list[_Station] = Field([])
    summary_rows: list[_SummaryRow] = Field([])
    ranges: list[RangeBody] = Field([])
    issues: list[_ArchivedIssue] = Field([])

    @model_validator(mode="after")
    def _links_lead_somewhere(self) -> Self:
        _known("area", self.areas, [published.area for published in self.ranges])
        _known("source", self.sources, [published.source for published in self.ranges])
        _known("station", self.stations, [row.station for row in self.summary_rows])
        _known("station", self.stations, [name for issue in self.issues for name in issue.stations])
        _known("table", self.tables, [row.table for row in self.summary_rows])
        _known("table", self.tables, [station.label_table for station in self.stations])
        _known("table", self.tables, [station.position.table for station in self.stations if station.position])
        return self


def _known(what: str, defined: Iterable[_Area | _Source | _Station | _Table], used: Iterable[str | None]) -> None:
    if missing := set(filter(None, used)) - {item.id for item in defined}:
        raise ValueError(f"no {what} has the id {listing(sorted(missing), 'or')}")


class _Dataset(Stored):
    documents: list[dict[str, Any]]
    synced_on: Day | None = None


class _Upstream(Stored):
    datasets: dict[Annotated[str, Field(pattern=r"^[\w-]+/[\w-]+$")], _Dataset] = Field({})
    knowledge_bases: dict[str, dict[str, Any]] = Field({})


def validate_parts(parts: Parts) -> None:
    """Raises `InputError` naming the fault. Parts that pass can always be composed."""
    try:
        _Curated.model_validate(parts.curated)
        upstream = _Upstream.model_validate(parts.upstream)
        for knowledge_base in upstream.knowledge_bases.values():
            KnowledgeBase.model_validate(knowledge_base)
    except ValidationError as error:
        raise InputError(f"The reference data is not valid ({first_problem(error)}).") from error
    validate_records(parts.office)
    documents = [document for dataset in upstream.datasets.values() for document in dataset.documents]
    stations = sum(
        kind == "station" and record["body"] is not None for (kind, _), record in latest(parts.office).items()
    )
    stations += sum(document.get("_type") == "vesReading" for document in documents)
    if stations > MAX_STATIONS:
        raise InputError(f"{number(stations)} stations are more than the limit of {number(MAX_STATIONS)}.")
    for dataset in upstream.datasets.values():
        validate_documents(dataset.documents)
