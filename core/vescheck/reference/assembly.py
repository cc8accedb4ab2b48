"""The reference while it is being put together from the three parts."""

from collections import defaultdict
from datetime import date
from typing import Literal

from vescheck.reference.figures import DOI, Figure, Source, Table, figure
from vescheck.reference.geography import Area, bare_name
from vescheck.reference.model import Flag
from vescheck.reference.parts import Json, Parts, fingerprint, latest, rivals
from vescheck.reference.stations import PublishedRange, Station


class Assembly:
    def __init__(self, parts: Parts) -> None:
        self.sources: dict[str, Source] = {}
        self.areas: dict[str, Area] = {}
        self.stations: dict[str, Station] = {}
        self.ranges: list[PublishedRange] = []
        self.flags: list[Flag] = []
        self.filed_under: dict[str, str] = {}
        self.records: defaultdict[str, dict[str, Json]] = defaultdict(dict)
        """The office's current records, by kind and then by subject."""
        for (kind, subject), record in latest(parts.office).items():
            if record["body"] is not None:
                self.records[kind][subject] = record
        self.rivals = rivals(parts.office)

    def add_source(self, source_id: str, fields: Json, kind: Literal["paper", "own"] = "paper") -> None:
        doi = DOI.search(fields.get("doi") or "")
        published = date.fromisoformat(fields["published"]) if fields.get("published") else None
        self.sources[source_id] = Source(
            source_id,
            kind,
            fields["title"],
            tuple(fields.get("authors") or ()),
            fields.get("year") or (published.year if published else None),
            published,
            doi=doi[0] if doi else None,
            **{name: fields.get(name) for name in ("journal", "volume", "issue", "pages", "licence", "transcriber")},
        )

    def add_area(self, area_id: str, fields: Json) -> Area:
        area = self.areas[area_id] = Area(
            area_id,
            fields["name"],
            fields.get("setting"),
            bare_name(fields.get("state"), "state"),
            bare_name(fields.get("lga"), "lga"),
            tuple(fields.get("aliases") or ()),
        )
        return area

    def add_range(self, range_id: str, fields: Json) -> None:
        table = self.table(range_id, self.sources[fields["source"]], fields["printed_in"], fields.get("page"))
        low = figure(table, "lowest value", "resistivity", fields["low"], printed=True)
        high = figure(table, "highest value", "resistivity", fields["high"], printed=True)
        self.ranges.append(PublishedRange(range_id, self.areas[fields["area"]], low, high, fields.get("soundings")))

    def table(
        self, table_id: str, source: Source, name: str, page: int | None = None, subject: str | None = None
    ) -> Table:
        """A table, on the page where the office has found it if it has."""
        if record := self.records["page"].get(table_id):
            found = record["body"].get("found")
            cells = None if found is None else frozenset(found.items())
            return Table(table_id, source, name, subject, record["body"]["page"], cells)
        return Table(table_id, source, name, subject, page)

    def holds(self, flag: Flag, relied_on: str | None, figures_now: object) -> bool:
        """Whether an addition's figures are unchanged, or confirmed as they now are. If not, raises the flag."""
        now = fingerprint(figures_now)
        confirmation = self.records["confirmation"].get(flag.id)
        if now == relied_on or (confirmation and confirmation["body"]["relies_on"] == now):
            return True
        self.flags.append(flag._replace(relies_on=now))
        return False


def coordinates(table: Table, row: str, fields: Json) -> tuple[Figure, ...]:
    return (
        figure(table, row, "latitude", fields["latitude"], printed=True),
        figure(table, row, "longitude", fields["longitude"], printed=True),
    )
