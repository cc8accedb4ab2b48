"""All six audits over a reference. Each station is audited when first asked about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from vescheck.reference.stations import AquiferRow, Station
from vescheck.rules.findings import KINDS, Finding
from vescheck.rules.layer_audits import aquifer_mixed_layers, curve_label, depth_arithmetic
from vescheck.rules.summary_audits import Labelled, Swap, find_swaps, summary_mismatch, table_swap
from vescheck.wording import listing

_ORDER = {kind: rank for rank, kind in enumerate(KINDS)}


class Audit:
    def __init__(self, stations: Iterable[Station]) -> None:
        self._stations = tuple(stations)
        self._findings: dict[str, tuple[Finding, ...]] = {}
        self._swaps: dict[str, dict[str, tuple[Swap, Finding]]] = {}

    def of(self, station: Station) -> tuple[Finding, ...]:
        """The findings that name a station, gravest first."""
        if station.id not in self._findings:
            own = (curve_label(station), depth_arithmetic(station), aquifer_mixed_layers(station))
            found = [*self._about_rows(station), *filter(None, own)]
            self._findings[station.id] = _gravest_first(map(_as_our_doubt, found) if station.machine_read else found)
        return self._findings[station.id]

    def of_all(self, stations: Iterable[Station] | None = None) -> tuple[Finding, ...]:
        """Each finding once, though a swap names two stations."""
        stations = self._stations if stations is None else stations
        return _gravest_first({id(found): found for station in stations for found in self.of(station)}.values())

    def rows_of(self, station: Station) -> Sequence[AquiferRow]:
        """The summary rows that carry a station's figures, once any swap is undone."""
        swaps = self._swaps_of(station)
        return [swaps[row.id][0].row_of(station) if row.id in swaps else row for row in station.rows]

    def _about_rows(self, station: Station) -> list[Finding]:
        if not station.rows:
            return []
        mismatch = summary_mismatch(station, self.rows_of(station))
        return [finding for _, finding in self._swaps_of(station).values()] + ([mismatch] if mismatch else [])

    def _swaps_of(self, station: Station) -> dict[str, tuple[Swap, Finding]]:
        return {row.id: swap for row in station.rows if (swap := self._swaps_in(row.table.source.id).get(row.id))}

    def _swaps_in(self, source_id: str) -> dict[str, tuple[Swap, Finding]]:
        if source_id not in self._swaps:
            swaps = [(swap, table_swap(swap)) for swap in find_swaps(self._rows_by_source[source_id])]
            self._swaps[source_id] = {row.id: (swap, finding) for swap, finding in swaps for _, row in swap}
        return self._swaps[source_id]

    @cached_property
    def _rows_by_source(self) -> dict[str, list[Labelled]]:
        rows = defaultdict(list)
        for station in self._stations:
            for row in station.rows:
                rows[row.table.source.id].append(Labelled(station, row))
        return rows


def _as_our_doubt(finding: Finding) -> Finding:
    """What is amiss in figures that a program read from a picture says nothing against their source."""
    if finding.severity != "error":
        return finding
    layers = (
        f" in {'layers' if finding.layers[1:] else 'layer'} {listing(map(str, finding.layers))}"
        if finding.layers
        else ""
    )
    return replace(
        finding,
        kind="likely_misread",
        text=f"A figure of {finding.where}{layers} is likely to have been misread. Compare it with the picture.",
        trust="These figures were machine-read, so this is no finding against the source.",
    )


def _gravest_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: _ORDER[finding.kind]))
