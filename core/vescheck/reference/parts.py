"""What the reference is composed from, as typed records, and their stored form."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from pydantic import Field, ValidationError

from vescheck.earth.limits import MAX_STATIONS
from vescheck.errors import InputError
from vescheck.reference.curated import Curated
from vescheck.reference.fields import Day, Stored, first_problem
from vescheck.reference.knowledge import KnowledgeBase
from vescheck.reference.records import AnyRecord, CurrentRecords, StationBody, parse_records, union
from vescheck.reference.sanity import Carrier, Document, StationDocument, from_sanity, to_sanity
from vescheck.wording import number

T = TypeVar("T")


@dataclass(frozen=True)
class Dataset:
    documents: Sequence[Document]
    synced_on: date | None = None
    """None for the copy that ships with the program."""

    @property
    def edited_at(self) -> str:
        """When Sanity last changed it, by Sanity's clock. A computer's own may be wrong."""
        return max((str(document.updated_at or "") for document in self.documents), default="")

    @property
    def station_count(self) -> int:
        return sum(isinstance(document, StationDocument) for document in self.documents)


class StoredParts(NamedTuple):
    """The three sections of a snapshot, as JSON."""

    upstream: dict[str, Any]
    curated: dict[str, Any]
    office: list[dict[str, Any]]


class _StoredDataset(Stored):
    documents: list[dict[str, Any]]
    synced_on: Day | None = None


class _StoredUpstream(Stored):
    datasets: dict[Annotated[str, Field(pattern=r"^[\w-]+/[\w-]+$")], _StoredDataset] = Field(default={})
    knowledge_bases: dict[str, dict[str, Any]] = Field(default={})


@dataclass(frozen=True)
class Parts:
    datasets: Mapping[str, Dataset] = field(default_factory=dict)
    """By `project/dataset`. A sync replaces one dataset and one Knowledge Base, and nothing else."""
    knowledge_bases: Mapping[str, KnowledgeBase] = field(default_factory=dict)
    curated: Curated = field(default_factory=Curated)
    """What ships on top. A higher `revision` replaces it."""
    office: Sequence[AnyRecord] = ()
    """A firm's append-only records."""

    @classmethod
    def from_json(cls, stored: StoredParts) -> Self:
        """Raises `InputError` naming the fault. Parts that pass can always be composed."""
        try:
            curated = Curated.model_validate(stored.curated)
            upstream = _StoredUpstream.model_validate(stored.upstream)
            bases = {name: KnowledgeBase.model_validate(base) for name, base in upstream.knowledge_bases.items()}
        except ValidationError as error:
            raise InputError(f"The reference data is not valid ({first_problem(error)}).") from error
        datasets = {origin: _dataset(fields) for origin, fields in upstream.datasets.items()}
        parts = cls(datasets, bases, curated, parse_records(stored.office))
        parts.check_size()
        return parts

    def to_json(self) -> StoredParts:
        upstream = {
            "datasets": {origin: _dataset_json(dataset) for origin, dataset in self.datasets.items()},
            "knowledge_bases": {name: base.model_dump(mode="json") for name, base in self.knowledge_bases.items()},
        }
        curated = self.curated.model_dump(exclude_unset=True)
        return StoredParts(upstream, curated, [record.to_json() for record in self.office])

    @property
    def own_datasets(self) -> list[str]:
        """The origins of those that do not ship with the program."""
        shipped = {credit.origin for credit in self.curated.datasets}
        return [origin for origin in self.datasets if origin not in shipped]

    def with_published_records(self) -> Self:
        """With the records that were published to the firm's datasets. They keep their ids, so each counts once."""
        documents = (document for origin in self.own_datasets for document in self.datasets[origin].documents)
        carried = [record for document in documents if isinstance(document, Carrier) for record in document.records]
        return replace(self, office=union(self.office, carried)) if carried else self

    def check_size(self) -> None:
        """Raises `InputError` if they hold more stations than the limit."""
        stations = len(CurrentRecords(self.office).all(StationBody))
        stations += sum(dataset.station_count for dataset in self.datasets.values())
        if stations > MAX_STATIONS:
            raise InputError(f"{number(stations)} stations are more than the limit of {number(MAX_STATIONS)}.")


def combined(first: Parts, others: Sequence[Parts]) -> Parts:
    """The records of them all, with the newest copy of each dataset, of each Knowledge Base and of what ships."""
    if not others:
        return first
    every = (first, *others)
    datasets = _newest([parts.datasets for parts in every], lambda one: (one.edited_at, one.synced_on or date.min))
    bases = _newest([parts.knowledge_bases for parts in every], lambda one: one.issues_read_on or date.min)
    curated = max((parts.curated for parts in every), key=lambda one: one.revision)
    return Parts(datasets, bases, curated, union(*(parts.office for parts in every)))


def _newest(copies: Sequence[Mapping[str, T]], age: Callable[[T], Any]) -> dict[str, T]:
    names = dict.fromkeys(name for each in copies for name in each)
    return {name: max((each[name] for each in copies if name in each), key=age) for name in names}


def _dataset(stored: _StoredDataset) -> Dataset:
    return Dataset(from_sanity(stored.documents), date.fromisoformat(stored.synced_on) if stored.synced_on else None)


def _dataset_json(dataset: Dataset) -> dict[str, Any]:
    synced = {"synced_on": dataset.synced_on.isoformat()} if dataset.synced_on else {}
    return {"documents": to_sanity(dataset.documents), **synced}


def fingerprint(figures: object) -> str:
    """A short hash of the figures that an addition relies on. `"2.50"` and `2.5` hash alike."""
    return hashlib.sha256(json.dumps(_as_numbers(figures)).encode()).hexdigest()[:16]


def _as_numbers(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_as_numbers(item) for item in value]
    if isinstance(value, str | int):
        try:
            return float(value)
        except ValueError:
            return value
    return value
