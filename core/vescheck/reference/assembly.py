"""The reference while it is being put together from its parts."""

from datetime import date
from typing import Literal

from vescheck.earth.setting import Setting
from vescheck.reference.areas import Area, bare_name
from vescheck.reference.fields import Coordinates
from vescheck.reference.figures import Figure, Source, Table, bare_doi, figure
from vescheck.reference.model import Flag
from vescheck.reference.parts import Parts, fingerprint
from vescheck.reference.records import (
    AreaBody,
    ConfirmationBody,
    CurrentRecords,
    PageBody,
    RangeBody,
    SourceFields,
    rivals,
)
from vescheck.reference.stations import PublishedRange, Station


class Assembly:
    def __init__(self, parts: Parts) -> None:
        self.sources: dict[str, Source] = {}
        self.areas: dict[str, Area] = {}
        self.stations: dict[str, Station] = {}
        self.ranges: list[PublishedRange] = []
        self.flags: list[Flag] = []
        self.filed_under: dict[str, str] = {}
        self.records = CurrentRecords(parts.office)
        self.rivals = rivals(parts.office)

    def add_source(
        self, source_id: str, fields: SourceFields, kind: Literal["paper", "own"] = "paper", by: str | None = None
    ) -> None:
        """`by` is credited with the transcription if the fields name nobody."""
        published = date.fromisoformat(fields.published) if fields.published else None
        self.sources[source_id] = Source(
            source_id,
            kind,
            fields.title,
            authors=tuple(fields.authors),
            year=fields.year or (published.year if published else None),
            published=published,
            journal=fields.journal,
            volume=fields.volume,
            issue=fields.issue,
            pages=fields.pages,
            doi=bare_doi(fields.doi),
            licence=fields.licence,
            transcriber=fields.transcriber or by,
        )

    def add_area(self, area_id: str, fields: AreaBody) -> None:
        self.areas[area_id] = Area(
            area_id,
            fields.name,
            Setting(fields.setting) if fields.setting else None,
            bare_name(fields.state, "state"),
            bare_name(fields.lga, "lga"),
            tuple(fields.aliases),
        )

    def add_range(self, range_id: str, fields: RangeBody) -> None:
        table = self.table(range_id, self.sources[fields.source], fields.printed_in, fields.page)
        low = figure(table, "lowest value", "resistivity", fields.low, printed=True)
        high = figure(table, "highest value", "resistivity", fields.high, printed=True)
        self.ranges.append(PublishedRange(range_id, self.areas[fields.area], low, high, fields.soundings))

    def table(
        self, table_id: str, source: Source, name: str, page: int | None = None, subject: str | None = None
    ) -> Table:
        """A table, on the page where the office has found it if it has."""
        if record := self.records.get(PageBody, table_id):
            found = None if record.body.found is None else frozenset(record.body.found.items())
            return Table(table_id, source, name, subject, record.body.page, found)
        return Table(table_id, source, name, subject, page)

    def holds(self, flag: Flag, relied_on: str | None, figures_now: object) -> bool:
        """Whether an addition's figures are unchanged, or confirmed as they now are. If not, raises the flag."""
        now = fingerprint(figures_now)
        confirmation = self.records.get(ConfirmationBody, flag.id)
        if now == relied_on or (confirmation and confirmation.body.relies_on == now):
            return True
        self.flags.append(flag._replace(relies_on=now))
        return False

    def flag_unless_confirmed(self, flag: Flag) -> None:
        self.holds(flag, None, None)


def coordinates(table: Table, row: str, printed: Coordinates) -> tuple[Figure, ...]:
    return (
        figure(table, row, "latitude", printed.latitude, printed=True),
        figure(table, row, "longitude", printed.longitude, printed=True),
    )
