"""The reference while it is being put together from its parts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from string import ascii_lowercase
from typing import Literal

from vescheck.earth.setting import BUILT_IN, Setting, own_setting_id, setting_meant
from vescheck.reference.areas import Area, bare_name
from vescheck.reference.fields import Coordinates
from vescheck.reference.figures import Figure, Quantity, Source, Table, bare_doi, depth_quantity, figure
from vescheck.reference.model import Flag
from vescheck.reference.parts import Parts, fingerprint
from vescheck.reference.records import (
    AreaBody,
    Body,
    ConfirmationBody,
    CurrentRecords,
    PageBody,
    RangeBody,
    SourceFields,
    StationBody,
    rivals,
    union,
)
from vescheck.reference.stations import PublishedRange, Station


class Assembly:
    def __init__(self, parts: Parts) -> None:
        self.sources: dict[str, Source] = {}
        self.settings: list[Setting] = list(BUILT_IN)
        self.areas: dict[str, Area] = {}
        self.stations: dict[str, Station] = {}
        self.ranges: list[PublishedRange] = []
        self.flags: list[Flag] = []
        self.filed_under: dict[str, str] = {}
        self.records = CurrentRecords(parts.office)
        self.rivals = rivals(parts.office)
        self._office = parts.office

    def in_order_of_entry(self, body: type[Body]) -> list[str]:
        """The subjects that stand, by their first records, so that an edit does not change the order."""
        records = union(record for record in self._office if record.kind == body.KIND)
        return [subject for subject in dict.fromkeys(one.subject for one in records) if self.records.get(body, subject)]

    def recorded_models(self) -> list[Station]:
        """The office's stations that have layers enough to be told from any other sounding."""
        recorded = (self.stations.get(subject) for subject in self.records.bodies(StationBody))
        return [station for station in recorded if station and len(station.cells) > 1]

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

    def letter_sources(self, later: Sequence[str]) -> None:
        """Of the sources that would be cited alike, the first stays as it is and these others become 2024b, 2024c."""
        lettered = set(later)
        seen = Counter(source.short for source_id, source in self.sources.items() if source_id not in lettered)
        for source_id in later:
            source = self.sources[source_id]
            seen[source.short] += 1
            if (place := seen[source.short]) > 1:
                self.sources[source_id] = replace(source, letter=ascii_lowercase[place - 1 : place] or f"-{place}")

    def add_area(self, area_id: str, fields: AreaBody) -> None:
        self.areas[area_id] = Area(
            area_id,
            fields.name,
            self.setting(fields.setting) if fields.setting else None,
            bare_name(fields.state, "state"),
            bare_name(fields.lga, "lga"),
            tuple(fields.aliases),
            fields.extent,
            fields.centre.position if fields.centre else None,
        )

    def setting(self, name: str) -> Setting:
        """The setting of that name. A name that matches none becomes the office's own, of no known family."""
        setting = setting_meant(name, self.settings)
        if setting is None:
            setting = Setting(own_setting_id(name), name)
            self.settings.append(setting)
        return setting

    def add_range(self, range_id: str, fields: RangeBody) -> None:
        table = self.table(range_id, self.sources[fields.source], fields.printed_in, fields.page)
        table = table._replace(read_from=fields.read_from)

        def ends(quantity: Quantity, low: str, high: str) -> tuple[Figure, Figure]:
            return (
                figure(table, "lowest value", quantity, low, printed=True),
                figure(table, "highest value", quantity, high, printed=True),
            )

        published = PublishedRange(
            range_id,
            self.areas[fields.area],
            *ends("resistivity", fields.low, fields.high),
            soundings=fields.soundings,
            aquifer=fields.aquifer,
            inferred=fields.inferred,
            depths=ends(depth_quantity(fields.depths_to), *fields.depths) if fields.depths else None,
            thicknesses=ends("thickness", *fields.thicknesses) if fields.thicknesses else None,
            note=fields.note,
            water_warning=fields.water_warning,
            same_survey_as=self.sources.get(fields.same_survey_as or ""),
        )
        self.ranges.append(published)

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
