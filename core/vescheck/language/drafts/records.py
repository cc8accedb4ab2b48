"""Everything on record for one station, each value with the standing that the resolver and the audits give it."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from vescheck.reference.figures import Figure, Quantity
from vescheck.reference.stations import LAYER_QUANTITIES, Station, layer_fact
from vescheck.rules.facts import Facts
from vescheck.rules.findings import Finding
from vescheck.rules.layer_audits import depth_sums
from vescheck.rules.precision import Precision

Measure = Literal["resistivity", "thickness", "depth to base", "depth to top", "depth", "curve label"]
"""What a text says that a figure is. A plain `depth` may be to the top or to the base."""
Standing = Literal["holds", "disputed", "set aside"]


class RecordedValue(NamedTuple):
    layer: int | None
    """None for an aquifer that a summary gives without saying which layer it is."""
    measure: Measure
    value: Decimal
    figure: Figure
    standing: Standing
    finding: Finding | None = None


def station_record(facts: Facts, station: Station, on: date) -> list[RecordedValue]:
    findings = facts.findings(on, [station])
    numbers: list[int | None] = [layer.number for layer in station.layers]
    entries = [
        entry
        for number in numbers + ([None] if station.rows and not station.aquifer_layer else [])
        for quantity in LAYER_QUANTITIES
        for entry in _entries(facts, station, number, quantity, on, findings)
    ]
    entries += list(_by_addition(station, entries))
    tops = [entry for entry in entries if entry.measure == "depth to base" and entry.layer]
    return entries + [entry._replace(layer=(entry.layer or 0) + 1, measure="depth to top") for entry in tops]


def _entries(
    facts: Facts, station: Station, layer: int | None, quantity: Quantity, on: date, findings: Sequence[Finding]
) -> Iterator[RecordedValue]:
    measure: Measure = quantity  # type: ignore[assignment]
    resolution = facts.resolve(station, layer, quantity, on)
    about = [found for found in findings if (station, layer_fact(layer, quantity)) in found.facts]
    for claim in resolution.live:
        doubts = (found for found in about if claim.source in found.figures(station, "disputed"))
        doubt = next((found for found in doubts if not _settled(found, station, layer)), None)
        standing: Standing = "disputed" if doubt or len(resolution.values) > 1 else "holds"
        yield RecordedValue(layer, measure, Decimal(claim.source.text), claim.source, standing, doubt)
    for claim in resolution.put_aside:
        why = next((found for found in about if claim.source in found.figures(station, "set aside")), None)
        yield RecordedValue(layer, measure, Decimal(claim.source.text), claim.source, "set aside", why)


def _by_addition(station: Station, entries: Sequence[RecordedValue]) -> Iterator[RecordedValue]:
    """The other side of a depth that does not add up. Once that is settled, it holds only if it was the side taken."""
    for fault in (depth for depth in depth_sums(station) if not depth.holds):
        for entry in entries:
            if entry[:2] == (fault.layer.number, "depth to base") and entry.standing != "set aside":
                stands = entry.standing == "disputed" or fault.total.agrees(Precision(station).of(entry.figure))
                yield entry._replace(value=fault.total.value, standing=entry.standing if stands else "set aside")


def _settled(finding: Finding, station: Station, layer: int | None) -> bool:
    """Amending either a layer's depth or its thickness says which of the two was at fault."""
    lengths = (layer_fact(layer, "thickness"), layer_fact(layer, "depth to base"))
    amended = any(its is station and amendment.fact in lengths for its, amendment in finding.amendments)
    return finding.kind == "depth_arithmetic" and amended
