"""Stations from synced documents, with the curated additions that still hold."""

import re
from collections.abc import Sequence

from vescheck.reference.assembly import Assembly, coordinates
from vescheck.reference.figures import Figure, Table, figure
from vescheck.reference.geography import Area, bare_name
from vescheck.reference.model import Flag
from vescheck.reference.parts import Json, Parts, fingerprint
from vescheck.reference.stations import LAYER_QUANTITIES, AquiferRow, LayerCells, Station
from vescheck.wording import folded, name_key

_VOLUME = re.compile(r", (\w+)\((\w+)\), (\d+[-–]\d+)\.?$")
_NOTHING = (None, None, None)
_LOST = {
    "identity": "our coordinates and other names for it are not used",
    "label": "it is no longer cited to the table that we had for it",
    "layers": "our table number and choice of aquifer layer are not used",
}


def layer_cells(document: Json) -> list[LayerCells]:
    return [
        (layer["resistivityOhmM"], layer.get("thicknessM"), layer.get("cumulativeDepthM"))
        for layer in document["layers"]
    ]


def reported_cells(document: Json) -> LayerCells:
    get = document.get
    return (
        get("reportedAquiferResistivityOhmM"),
        get("reportedAquiferThicknessM"),
        get("reportedAquiferDepthM"),
    )


def relied_on(document: Json) -> dict[str, object]:
    """What each kind of curated addition to a station relies on."""
    paper = document["paper"]["_ref"]
    return {
        "identity": [document["station"], paper, document["site"]["_ref"]],
        "layers": [paper, layer_cells(document)],
        "label": [paper, document.get("curveTypePublished")],
    }


def padded(cells: LayerCells) -> LayerCells:
    """A curated layer with the cells that a half-space lacks filled in."""
    return (*cells, *_NOTHING)[:3]


class UpstreamReader:
    def __init__(self, parts: Parts, into: Assembly) -> None:
        self._into = into
        self._curated = parts.curated
        self._sites: dict[str, Area] = {}
        self._readings: dict[str, tuple[str, Json]] = {}
        self._by_name: dict[tuple[str, str, str], Station] = {}
        self._several_origins = len(parts.upstream.get("datasets", ())) > 1
        self._by_layers: dict[tuple[str, str], Station] = {}
        for origin, dataset in sorted(parts.upstream.get("datasets", {}).items()):
            self._index(origin, dataset["documents"])
        self._tables = {
            spec["id"]: into.table(spec["id"], source, spec["name"], spec.get("page"), spec.get("subject"))
            for spec in self._curated.get("tables", ())
            if (source := into.sources.get(spec["source"]))
        }

    def read(self) -> None:
        for spec in self._curated.get("stations", ()):
            if spec["id"] in self._readings:
                self._add_curated(spec)
            else:
                text = f"{spec['title']} is no longer in its dataset, so our additions to it are not used."
                self._into.holds(Flag(f"{spec['id']}#station", text), None, None)
        for spec in self._curated.get("summary_rows", ()):
            self._add_summary_row(spec)
        # A summary row never becomes a station, even when the station that it names has gone.
        rows = {listed for spec in self._curated.get("summary_rows", ()) for listed in spec["documents"]}
        for reading_id in self._readings:
            if reading_id not in self._into.stations and reading_id not in rows:
                self._add_unmapped(reading_id)
        if self._several_origins:
            self._drop_copied_areas()

    def _index(self, origin: str, documents: Sequence[Json]) -> None:
        credits = {spec["origin"]: spec["transcriber"] for spec in self._curated.get("datasets", ())}
        transcriber = credits.get(origin, f"the maintainers of the Sanity dataset {origin}")
        for document in documents:
            full_id = f"{origin}/{document['_id']}"
            if document["_type"] == "vesReading":
                self._readings[full_id] = origin, document
            elif document["_type"] == "surveySite":
                self._sites[full_id] = self._area_of(full_id, document)
            else:
                fields = {name: document.get(name) for name in ("title", "authors", "year", "journal", "doi")}
                if where := _VOLUME.search(document.get("citation") or ""):
                    fields |= zip(("volume", "issue", "pages"), where.groups(), strict=True)
                fields |= {"licence": document.get("license"), "transcriber": transcriber}
                self._into.add_source(full_id, fields)

    def _area_of(self, site_id: str, site: Json) -> Area:
        """The area that lists the site, else one of its name in its state, else a new one of no setting."""
        areas = self._into.areas
        listed = (spec["id"] for spec in self._curated.get("areas", ()) if site_id in spec.get("sites", ()))
        if area := areas.get(next(listed, site_id)):
            return area
        state, name = bare_name(site.get("state"), "state"), folded(site["name"])
        for area in areas.values():
            if state and area.state == state and name in map(folded, (area.name, *area.aliases)):
                return area
        return self._into.add_area(site_id, {key: site.get(key) for key in ("name", "state", "lga")})

    def _plain_station(self, reading_id: str) -> Station:
        """A station as its document alone describes it."""
        origin, document = self._readings[reading_id]
        source = self._into.sources[f"{origin}/{document['paper']['_ref']}"]
        table = self._into.table(reading_id, source, document.get("sourceLocation") or "table not recorded")
        name, cells, reported = document["station"], layer_cells(document), reported_cells(document)
        station = Station(reading_id, name, name, self._sites[f"{origin}/{document['site']['_ref']}"], table, cells)
        station.aquifer_layer = _reported_layer(cells, reported)
        station.rms_percent = document.get("rmsPercent")
        station.lithology = document.get("aquiferLithology")
        station.note = document.get("transcriptionNote")
        if label := document.get("curveTypePublished"):
            station.label = Figure(table, name, "curve label", label, printed=True)
        # A half-space has no thickness, so fields that give it one were not read from the paper.
        if station.aquifer_layer == len(cells) > 1 and cells[-1][1] is None and reported[1] == cells[-2][1]:
            station.inferred, station.inferred_thickness_m = True, document.get("reportedAquiferThicknessM")
        return station

    def _add_curated(self, spec: Json) -> None:
        station = self._plain_station(spec["id"])
        document, reported_layer = self._readings[station.id][1], station.aquifer_layer
        now = relied_on(document)

        def holds(addition: str, text: str) -> bool:
            flag = Flag(
                f"{station.id}#{addition}", f"{text} has changed in the dataset, so {_LOST[addition]}.", station.id
            )
            return self._into.holds(flag, spec["relies_on"][addition], now[addition])

        if holds("identity", f"The name, paper or site of {spec['title']}"):
            station.title, station.aliases = spec["title"], tuple(spec.get("aliases", ()))
            if (position := spec.get("position")) and (table := self._tables.get(position["table"])):
                station.coordinates = coordinates(table, f"row {station.title}", position)
        label_table = self._tables.get(spec.get("label_table"))
        if label_table and station.label and holds("label", f"The curve label of {station.title}"):
            station.label = station.label._replace(table=label_table, row=station.title)
        self._keep(station)

        station.inferred = spec["reported"] == "inferred"
        if holds("layers", f"The layer table of {station.title}"):
            station.table = self._into.table(station.id, station.source, spec["layers_in"])
            station.note = spec.get("note") or station.note
            station.lithology = spec.get("lithology") or station.lithology
            if spec["aquifer_layer"] <= len(station.cells):
                station.aquifer_layer = spec["aquifer_layer"]
            if fingerprint(now["layers"]) == spec["relies_on"]["layers"]:
                station.cells = [padded(layer) for layer in spec["layers"]]
        elif station.inferred:
            station.aquifer_layer = len(station.cells)
        station.inferred_thickness_m = document.get("reportedAquiferThicknessM") if station.inferred else None
        if station.inferred:
            self._check_inference(station, document, reported_layer)
        elif spec["reported"] == "stated":
            self._add_reported_if_different(station, layer_cells(document), reported_cells(document))

    def _check_inference(self, station: Station, document: Json, reported_layer: int | None) -> None:
        """Where the dataset now infers another aquifer than ours, the two compete until a person confirms its."""
        resistivity = reported_cells(document)[0]
        if resistivity is None or (station.aquifer and station.aquifer.resistivity.value == resistivity):
            return
        text = f"The dataset no longer takes the deepest layer as the aquifer of {station.title}, so it is in conflict."
        if self._into.holds(Flag(f"{station.id}#aquifer", text, station.id), None, resistivity) and reported_layer:
            station.aquifer_layer = reported_layer
        self._add_reported_if_different(station, layer_cells(document), (resistivity, None, None))

    def _add_summary_row(self, spec: Json) -> None:
        """Copies of the row that still agree are one row. A copy that has changed speaks for itself."""
        into = self._into
        labelled, table = into.stations.get(spec["station"]), self._tables.get(spec["table"])
        if labelled is None or table is None:
            return
        unchanged = False
        for reading_id in (listed for listed in spec["documents"] if listed in self._readings):
            if reading_id not in into.stations:
                into.filed_under[reading_id] = labelled.id
            cells = reported_cells(self._readings[reading_id][1])
            if fingerprint(cells) == spec["cells_hash"]:
                unchanged = True
                continue
            owner = into.stations.get(reading_id, labelled)
            text = (
                f"The aquifer figures of {owner.title} have changed in the dataset, so they are no longer "
                f"cited to {table.locator()}."
            )
            confirmed = into.holds(Flag(f"{reading_id}#summary", text, owner.id), None, cells)
            printed_in = table if confirmed else self._dataset_fields(reading_id, owner)
            _add_row(owner, f"{reading_id}#reported", printed_in, cells)
        if unchanged:
            position = spec.get("position")
            printed_at = coordinates(table, f"row {labelled.title}", position) if position else ()
            _add_row(labelled, f"{table.id}#{labelled.id}", table, spec["cells"], printed_at)

    def _add_unmapped(self, reading_id: str) -> None:
        station = self._plain_station(reading_id)
        reported = reported_cells(self._readings[reading_id][1])
        first = self._keep(station)
        if first is station:
            if not station.inferred:
                self._add_reported_if_different(station, station.cells, reported)
            return
        self._into.filed_under[reading_id] = first.id
        text = f"The document {reading_id} repeats {first.title}. It counts as a competing claim, not a station."
        self._into.holds(Flag(f"{reading_id}#repeat", text, first.id), None, [reported, station.cells])
        claimed = (reported[0], None, None) if station.inferred else reported
        if reported == _NOTHING and first.aquifer_layer and len(station.cells) == len(first.cells):
            claimed = station.cells[first.aquifer_layer - 1]
        if fingerprint(reported) not in {spec["cells_hash"] for spec in self._curated.get("summary_rows", ())}:
            _add_row(first, reading_id, station.table, claimed)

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
        """A site whose every reading repeats another dataset's is not an area of its own."""
        repeats = (self._readings[reading_id] for reading_id in self._into.filed_under)
        copied = {f"{origin}/{document['site']['_ref']}" for origin, document in repeats}
        used = {station.area.id for station in self._into.stations.values()} | set(self._into.records["area"])
        used |= {
            record["body"]["area"] for kind in ("station", "range") for record in self._into.records[kind].values()
        }
        for site_id in copied - used:
            self._into.areas.pop(site_id, None)

    def _add_reported_if_different(self, station: Station, cells: Sequence[LayerCells], reported: LayerCells) -> None:
        layer = cells[station.aquifer_layer - 1] if station.aquifer_layer else _NOTHING
        if reported != layer and any(a is not None and a != b for a, b in zip(reported, layer, strict=True)):
            _add_row(station, f"{station.id}#reported", self._dataset_fields(station.id, station), reported)

    def _dataset_fields(self, reading_id: str, station: Station) -> Table:
        return self._into.table(f"{reading_id}#reported", station.source, "aquifer summary in the dataset")


def _reported_layer(cells: Sequence[LayerCells], reported: LayerCells) -> int | None:
    """The layer that the reported aquifer is: the one it equals, else by resistivity, else by depth."""
    if reported in cells:
        return cells.index(reported) + 1
    for column in (0, 2):
        matches = [number for number, layer in enumerate(cells, 1) if layer[column] == reported[column]]
        if reported[column] is not None and len(matches) == 1:
            return matches[0]
    return None


def _add_row(
    station: Station, row_id: str, table: Table, cells: LayerCells, printed_at: tuple[Figure, ...] = ()
) -> None:
    figures = tuple(
        figure(table, f"row {station.title}", quantity, written)
        for quantity, written in zip(LAYER_QUANTITIES, cells, strict=True)
        if written is not None
    )
    if figures:
        station.rows += (AquiferRow(row_id, figures, printed_at),)
