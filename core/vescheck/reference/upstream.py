"""Stations from synced documents, with the curated additions that still hold."""

import re
from collections.abc import Sequence

from vescheck.earth.layers import Written, WrittenLayer
from vescheck.earth.lithology import described_as
from vescheck.reference.areas import Area, bare_name
from vescheck.reference.assembly import Assembly, coordinates
from vescheck.reference.curated import Addition, CuratedStation, SummaryRow
from vescheck.reference.figures import Figure, Source, Table, bare_doi, figure
from vescheck.reference.model import Flag
from vescheck.reference.parts import Parts, fingerprint
from vescheck.reference.records import AreaBody, RangeBody, StationBody
from vescheck.reference.sanity import (
    IN_HOUSE,
    Carrier,
    Document,
    PaperDocument,
    SiteDocument,
    StationDocument,
    fingerprint_of,
)
from vescheck.reference.stations import LAYER_QUANTITIES, AquiferRow, Station
from vescheck.wording import name_key

_VOLUME = re.compile(r", (\w+)\((\w+)\), (\d+[-–]\d+)\.?$")
_Reported = Sequence[Written | None]
"""An aquifer's resistivity, thickness and depth to base, any of which may be missing."""
_NOTHING = (None, None, None)
_LOST: dict[Addition, str] = {
    "identity": "our coordinates and other names for it are not used",
    "label": "it is no longer cited to the table that we had for it",
    "layers": "our table number and choice of aquifer layer are not used",
}


def relied_on(document: StationDocument) -> dict[Addition, object]:
    """What each kind of curated addition to a station relies on."""
    return {
        "identity": [document.name, document.paper.id, document.site.id],
        "layers": [document.paper.id, document.written_layers],
        "label": [document.paper.id, document.curve_label],
    }


class UpstreamReader:
    def __init__(self, parts: Parts, into: Assembly) -> None:
        self._into = into
        self._curated = parts.curated
        self._sites: dict[str, Area] = {}
        self._papers: dict[str, Source] = {}
        self._documents: dict[str, tuple[str, StationDocument]] = {}
        self._by_name: dict[tuple[str, str, str], Station] = {}
        self._own = parts.own_datasets
        self._several_origins = len(parts.datasets) > 1
        self._by_layers: dict[tuple[str, str], Station] = {}
        for origin, dataset in sorted(parts.datasets.items()):
            self._index(origin, dataset.documents)
        self._tables = {
            spec.id: into.table(spec.id, source, spec.name, spec.page, spec.subject)
            for spec in self._curated.tables
            if (source := into.sources.get(spec.source))
        }

    def read(self) -> None:
        for spec in self._curated.stations:
            if spec.id in self._documents:
                self._add_curated(spec)
            else:
                text = f"{spec.title} is no longer in its dataset, so our additions to it are not used."
                self._into.flag_unless_confirmed(Flag(f"{spec.id}#station", text))
        for row in self._curated.summary_rows:
            self._add_summary_row(row)
        # A summary row never becomes a station, even when the station that it names has gone.
        rows = {listed for spec in self._curated.summary_rows for listed in spec.documents}
        for document_id in self._documents:
            if document_id not in self._into.stations and document_id not in rows:
                self._add_unmapped(document_id)
        if self._several_origins:
            self._drop_copied_areas()

    def file_copies_under_their_originals(self) -> None:
        """A station in the firm's dataset with the very layers of one that the office recorded is that station."""
        into = self._into
        synced = [
            name for name, (origin, _) in self._documents.items() if origin in self._own and name in into.stations
        ]
        originals = {station.likeness: station for station in into.recorded_models()} if synced else {}
        copies = {name: first for name in synced if (first := originals.get(into.stations[name].likeness))}
        papers = {into.stations[name].source.id for name in copies}
        for name, first in copies.items():
            copy = into.stations.pop(name)
            first.coordinates = first.coordinates or copy.coordinates
            into.filed_under[name] = first.id
        if copies:
            into.filed_under = {name: copies[to].id if to in copies else to for name, to in into.filed_under.items()}
            cited = {one.source.id for ones in (into.stations.values(), into.ranges) for one in ones}
            for source_id in papers - cited:
                del into.sources[source_id]
            self._drop_copied_areas()

    def _index(self, origin: str, documents: Sequence[Document]) -> None:
        credits = {credit.origin: credit.transcriber for credit in self._curated.datasets}
        transcriber = credits.get(origin, f"the maintainers of the Sanity dataset {origin}")
        for document in documents:
            full_id = f"{origin}/{document.id}"
            if isinstance(document, StationDocument):
                self._documents[full_id] = origin, document
            elif isinstance(document, SiteDocument):
                self._sites[full_id] = self._area_of(full_id, document)
            elif isinstance(document, PaperDocument):
                self._papers[full_id] = self._into.sources[full_id] = _source(full_id, document, transcriber)
            elif isinstance(document, Carrier):
                self._index_carrier(full_id, document)

    def _index_carrier(self, full_id: str, document: Carrier) -> None:
        """Its records speak for it. A station that was made in the Studio may still name it as its paper or site."""
        into = self._into
        if document.type == PaperDocument.TYPE and (source := into.sources.get(document.subject)):
            self._papers[full_id] = source
        if document.type == SiteDocument.TYPE and (area := into.areas.get(document.subject)):
            self._sites[full_id] = area
        if document.was_edited:
            text = (
                f"{document.title} was edited in Sanity, and that edit is not used. If it is right, make it here too."
            )
            into.holds(Flag(f"{full_id}#edited", text, document.subject), None, fingerprint_of(document.described))

    def _area_of(self, site_id: str, site: SiteDocument) -> Area:
        """The area that lists the site, else one of its name in its state, else a new one of no setting."""
        areas = self._into.areas
        listed = (spec.id for spec in self._curated.areas if site_id in spec.sites)
        if area := areas.get(next(listed, site_id)):
            return area
        state = bare_name(site.state, "state")
        for area in areas.values():
            if state and area.state == state and area.is_called(site.name):
                return area
        setting = self._into.setting(site.setting) if site.setting else None
        areas[site_id] = Area(site_id, site.name, setting, state, bare_name(site.lga, "lga"))
        return areas[site_id]

    def _plain_station(self, document_id: str) -> Station:
        """A station as its document alone describes it."""
        origin, document = self._documents[document_id]
        source = self._papers[f"{origin}/{document.paper.id}"]
        table = self._into.table(document_id, source, document.printed_in or "table not recorded")
        name, cells, reported = document.name, document.written_layers, document.reported_aquifer
        station = Station(document_id, name, name, self._sites[f"{origin}/{document.site.id}"], table, cells)
        station.aquifer_layer = _reported_layer(cells, reported)
        station.rms_percent = document.rms_percent
        station.lithology = described_as(document.lithology)
        station.note = document.note
        if at := document.location:
            station.coordinates = (
                figure(table, name, "latitude", at.latitude),
                figure(table, name, "longitude", at.longitude),
            )
        if label := document.curve_label:
            station.label = Figure(table, name, "curve label", label, printed=True)
        # A half-space has no thickness, so fields that give it one were not read from the paper.
        if station.aquifer_layer == len(cells) > 1 and cells[-1][1] is None and reported[1] == cells[-2][1]:
            station.inferred, station.inferred_thickness_m = True, document.aquifer_thickness_m
        return station

    def _add_curated(self, spec: CuratedStation) -> None:
        station = self._plain_station(spec.id)
        document, reported_layer = self._documents[station.id][1], station.aquifer_layer
        now = relied_on(document)

        def holds(addition: Addition, text: str) -> bool:
            flag = Flag(
                f"{station.id}#{addition}", f"{text} has changed in the dataset, so {_LOST[addition]}.", station.id
            )
            return self._into.holds(flag, spec.relies_on[addition], now[addition])

        if holds("identity", f"The name, paper or site of {spec.title}"):
            station.title, station.aliases = spec.title, tuple(spec.aliases)
            if (position := spec.position) and (table := self._tables.get(position.table)):
                station.coordinates = coordinates(table, f"row {station.title}", position)
        label_table = self._tables.get(spec.label_table or "")
        if label_table and station.label and holds("label", f"The curve label of {station.title}"):
            station.label = station.label._replace(table=label_table, row=station.title)
        self._keep(station)

        station.inferred = spec.reported == "inferred"
        if holds("layers", f"The layer table of {station.title}"):
            station.table = self._into.table(station.id, station.source, spec.layers_in)
            station.note = spec.note or station.note
            station.lithology = described_as(spec.lithology) or station.lithology
            if spec.aquifer_layer <= len(station.cells):
                station.aquifer_layer = spec.aquifer_layer
            if fingerprint(now["layers"]) == spec.relies_on["layers"]:
                station.cells = spec.written_layers
        elif station.inferred:
            station.aquifer_layer = len(station.cells)
        station.inferred_thickness_m = document.aquifer_thickness_m if station.inferred else None
        if station.inferred:
            self._check_inference(station, document, reported_layer)
        elif spec.reported == "stated":
            self._add_reported_if_different(station, document.written_layers, document.reported_aquifer)

    def _check_inference(self, station: Station, document: StationDocument, reported_layer: int | None) -> None:
        """Where the dataset now infers another aquifer than ours, the two compete until a person confirms its."""
        resistivity = document.reported_aquifer[0]
        if resistivity is None or (station.aquifer and station.aquifer.resistivity.value == resistivity):
            return
        text = f"The dataset no longer takes the deepest layer as the aquifer of {station.title}, so it is in conflict."
        if self._into.holds(Flag(f"{station.id}#aquifer", text, station.id), None, resistivity) and reported_layer:
            station.aquifer_layer = reported_layer
        self._add_reported_if_different(station, document.written_layers, (resistivity, None, None))

    def _add_summary_row(self, spec: SummaryRow) -> None:
        """Copies of the row that still agree are one row. A copy that has changed speaks for itself."""
        into = self._into
        labelled, table = into.stations.get(spec.station), self._tables.get(spec.table)
        if labelled is None or table is None:
            return
        unchanged = False
        for document_id in (listed for listed in spec.documents if listed in self._documents):
            if document_id not in into.stations:
                into.filed_under[document_id] = labelled.id
            cells = self._documents[document_id][1].reported_aquifer
            if fingerprint(cells) == spec.cells_hash:
                unchanged = True
                continue
            owner = into.stations.get(document_id, labelled)
            text = (
                f"The aquifer figures of {owner.title} have changed in the dataset, so they are no longer "
                f"cited to {table.locator()}."
            )
            confirmed = into.holds(Flag(f"{document_id}#summary", text, owner.id), None, cells)
            printed_in = table if confirmed else self._dataset_fields(document_id, owner)
            _add_row(owner, f"{document_id}#reported", printed_in, cells)
        if unchanged:
            position = spec.position
            printed_at = coordinates(table, f"row {labelled.title}", position) if position else ()
            _add_row(labelled, f"{table.id}#{labelled.id}", table, spec.cells, printed_at)

    def _add_unmapped(self, document_id: str) -> None:
        origin, document = self._documents[document_id]
        if f"{origin}/{document.paper.id}" not in self._papers or f"{origin}/{document.site.id}" not in self._sites:
            text = f"The station {document.name} in {origin} is not used, because its source or area is gone."
            self._into.flag_unless_confirmed(Flag(f"{document_id}#orphan", text))
            return
        station = self._plain_station(document_id)
        reported = self._documents[document_id][1].reported_aquifer
        first = self._keep(station)
        if first is station:
            if not station.inferred:
                self._add_reported_if_different(station, station.cells, reported)
            return
        self._into.filed_under[document_id] = first.id
        text = f"The document {document_id} repeats {first.title}. It counts as a competing claim, not a station."
        self._into.holds(Flag(f"{document_id}#repeat", text, first.id), None, [reported, station.cells])
        claimed: _Reported = (reported[0], None, None) if station.inferred else reported
        if reported == _NOTHING and first.aquifer_layer and len(station.cells) == len(first.cells):
            claimed = station.cells[first.aquifer_layer - 1]
        if fingerprint(reported) not in {spec.cells_hash for spec in self._curated.summary_rows}:
            _add_row(first, document_id, station.table, claimed)

    def _keep(self, station: Station) -> Station:
        """Add the station unless it repeats one of its paper. Returns the one that stands.

        A repeat has one of a station's names in its area or, in another dataset, the very same layers.
        """
        source = station.table.source
        paper = source.identity
        first = self._by_name.setdefault((paper, station.area.id, name_key(station.name)), station)
        if first is station and self._several_origins:
            twin = self._by_layers.setdefault((paper, fingerprint(station.cells)), station)
            first = twin if twin.source is not source else station
        if first is station:
            self._into.stations[station.id] = station
            for alias in station.aliases:
                self._by_name.setdefault((paper, station.area.id, name_key(alias)), station)
        return first

    def _drop_copied_areas(self) -> None:
        """A site whose every station repeats another dataset's is not an area of its own."""
        repeats = (self._documents[document_id] for document_id in self._into.filed_under)
        copied = {f"{origin}/{document.site.id}" for origin, document in repeats}
        records = self._into.records
        used = {station.area.id for station in self._into.stations.values()} | set(records.bodies(AreaBody))
        used |= {record.body.area for record in records.all(StationBody)}
        used |= {record.body.area for record in records.all(RangeBody)}
        for site_id in copied - used:
            self._into.areas.pop(site_id, None)

    def _add_reported_if_different(self, station: Station, cells: Sequence[WrittenLayer], reported: _Reported) -> None:
        layer = cells[station.aquifer_layer - 1] if station.aquifer_layer else _NOTHING
        if reported != layer and any(a is not None and a != b for a, b in zip(reported, layer, strict=True)):
            _add_row(station, f"{station.id}#reported", self._dataset_fields(station.id, station), reported)

    def _dataset_fields(self, document_id: str, station: Station) -> Table:
        return self._into.table(f"{document_id}#reported", station.source, "aquifer summary in the dataset")


def _source(source_id: str, paper: PaperDocument, transcriber: str) -> Source:
    where = _VOLUME.search(paper.citation or "")
    volume, issue, pages = where.groups() if where else (None, None, None)
    return Source(
        source_id,
        "own" if paper.evidence == IN_HOUSE else "paper",
        paper.title,
        authors=tuple(paper.authors or ()),
        year=paper.year,
        journal=paper.journal,
        volume=volume,
        issue=issue,
        pages=pages,
        doi=bare_doi(paper.doi),
        licence=paper.licence,
        transcriber=transcriber,
    )


def _reported_layer(cells: Sequence[WrittenLayer], reported: _Reported) -> int | None:
    """The layer that the reported aquifer is: the one it equals, else by resistivity, else by depth."""
    for number, layer in enumerate(cells, 1):
        if layer == reported:
            return number
    for column in (0, 2):
        matches = [number for number, layer in enumerate(cells, 1) if layer[column] == reported[column]]
        if reported[column] is not None and len(matches) == 1:
            return matches[0]
    return None


def _add_row(
    station: Station, row_id: str, table: Table, cells: _Reported, printed_at: tuple[Figure, ...] = ()
) -> None:
    figures = tuple(
        figure(table, f"row {station.title}", quantity, written)
        for quantity, written in zip(LAYER_QUANTITIES, cells, strict=True)
        if written is not None
    )
    if figures:
        station.rows += (AquiferRow(row_id, figures, printed_at),)
