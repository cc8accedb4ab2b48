"""A document in the inbox, as it is stored: where it stands, what was read from it, and what the user has said."""

from dataclasses import fields
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from vescheck.files.grid import Grid
from vescheck.files.read_stations import Extract
from vescheck.files.sheets.contents import Front
from vescheck.files.sheets.options import PartAnswer
from vescheck.spots import spot_from, spot_numbers

State = Literal[
    "not read yet", "being read", "ready", "needs an answer", "no tables", "already in the library", "unreadable"
]


class _Kept(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Edits(_Kept):
    """Whatever is left out stays as it was read or proposed."""

    source: dict[str, str] = {}
    area: dict[str, str] = {}
    """Each by the names of its form's fields."""
    known_source: str = ""
    """The id of a source in the library that it is part of, in place of a new one."""
    answers: list[PartAnswer] = []
    stations: dict[str, dict[str, str]] = {}
    """By each station's key: its `name`, `position`, `aquifer` or `left out`, or a fact such as `layer 2 thickness`."""
    aquifer: str = "suggested"
    """For the stations whose document names none: `suggested`, `deepest`, `none` or a layer. Blank leaves it open."""
    aquifers_stated: bool = False
    """Whether the layers that the user names are the document's own aquifers, and not an inference."""
    suggestions_accepted: bool = False
    with_range: bool = False
    compared: bool = False
    """Whether a person has compared any machine-read figures with the picture."""

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def with_station(self, key: str, field: str, typed: str) -> Self:
        return self.changed(stations={**self.stations, key: {**self.stations.get(key, {}), field: typed}})


class Item(_Kept):
    id: str
    name: str
    """Its path within the folder that was given."""
    origin: str
    state: State = "not read yet"
    detail: str = ""
    """What was found in it, or what it waits for."""
    is_clean: bool = False
    """It is ready, and nothing about it calls for a look."""
    digest: str | None = None
    """Once it has been read."""
    suffix: str = ""
    edits: Edits = Edits()

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class _KeptGrid(_Kept):
    rows: list[list[str]]
    caption: str | None
    location: str
    titles: list[str]
    machine_read: bool
    spots: list[tuple[int, int, list[float]]]

    @classmethod
    def of(cls, grid: Grid) -> Self:
        spots = [(*place, spot_numbers(spot)) for place, spot in grid.printed_at.items()]
        plain = {field.name: getattr(grid, field.name) for field in fields(Grid) if field.name in cls.model_fields}
        return cls(**plain, spots=spots)

    @property
    def grid(self) -> Grid:
        printed_at = {(row, column): spot_from(numbers) for row, column, numbers in self.spots}
        return Grid(**self.model_dump(exclude={"spots"}), printed_at=printed_at)


class KeptExtract(_Kept):
    front: Front
    grids: list[_KeptGrid]
    notes: list[str]

    @classmethod
    def of(cls, extract: Extract) -> Self:
        return cls(front=extract.front, grids=list(map(_KeptGrid.of, extract.grids)), notes=extract.notes)

    @property
    def extract(self) -> Extract:
        return Extract(self.front, [kept.grid for kept in self.grids], self.notes)
