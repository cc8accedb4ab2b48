"""The audits that need only one station's own table."""

from collections.abc import Iterator
from typing import NamedTuple

from vescheck.reference.figures import Figure
from vescheck.reference.stations import CURVE_LABEL, CitedLayer, Station, layer_fact
from vescheck.rules.curves import check_label, label_letters, shape_in_words, station_curve_type
from vescheck.rules.findings import Finding, Kind, Side
from vescheck.rules.precision import Precision, Rounded
from vescheck.wording import listing


class DepthSum(NamedTuple):
    """A printed depth beside the printed depth above it plus the thicknesses between."""

    layer: CitedLayer
    base: Figure
    terms: tuple[Figure, ...]
    total: Rounded
    gap: Rounded

    @property
    def holds(self) -> bool:
        return abs(self.gap.value) <= self.gap.slack

    @property
    def working(self) -> str:
        total = f"{self.total.value:f} m"
        added = f"{' + '.join(term.text for term in self.terms)} = {total}" if len(self.terms) > 1 else total
        return (
            f"Layer {self.layer.number}: {added}, against {self.base.shown} printed. The gap is "
            f"{abs(self.gap.value):f} m; rounding explains up to {self.gap.slack.normalize():f} m."
        )


def depth_sums(station: Station) -> Iterator[DepthSum]:
    """Every depth that can be checked. Each starts from the printed depth above, so one slip does not spread."""
    precision = Precision(station)
    terms: tuple[Figure, ...] | None = ()
    for layer in station.layers:
        terms = (*terms, layer.thickness) if terms is not None and layer.thickness else None
        if layer.base:
            if terms:
                total = precision.total(terms)
                yield DepthSum(layer, layer.base, terms, total, precision.of(layer.base).minus(total))
            terms = (layer.base,)


def depth_arithmetic(station: Station) -> Finding | None:
    faults = [depth for depth in depth_sums(station) if not depth.holds]
    if not faults:
        return None
    sides, facts = [], []
    for fault in faults:
        number = fault.layer.number
        sides += [
            Side(station, f"Layer {number} as printed", (fault.base,), "disputed"),
            Side(
                station,
                f"Layer {number} by addition",
                fault.terms[-1:],
                "disputed",
                f"{fault.total.value:f} m",
            ),
        ]
        facts += [(station, layer_fact(number, "depth to base")), (station, layer_fact(number, "thickness"))]
    details = "; ".join(
        f"layer {fault.layer.number} has a printed depth to base of {fault.base.shown}, but adding its "
        f"thickness to the depth above gives {fault.total.value:f} m"
        for fault in faults
    )
    return Finding(
        "depth_arithmetic",
        (station,),
        tuple(fault.layer.number for fault in faults),
        f"The depths at {station.title} do not add up ({station.table.locator()}): {details}.",
        tuple(sides),
        tuple(fault.working for fault in faults),
        f"Neither is trusted: the {'record' if station.source.kind == 'own' else 'paper'} does not tell whether "
        "the depth or the thickness is wrong. The resistivities are not affected.",
        tuple(facts),
    )


def curve_label(station: Station) -> Finding | None:
    label = station.label
    if label is None or (derived := station_curve_type(station)) is None:
        return None
    outcome = check_label(label.text, derived)
    if outcome not in ("wrong", "abbreviated"):
        return None
    resistivities = tuple(layer.resistivity for layer in station.layers)
    sides = (
        Side(station, "Label as printed", (label,), "set aside" if outcome == "wrong" else "stands"),
        Side(station, "Derived from the layers", resistivities, "trusted", derived),
    )
    working = (
        f"From the top the resistivity {shape_in_words(derived)} "
        f"({', '.join(cell.text for cell in resistivities)}), which is {derived}.",
        f"A curve labelled {label.text} {shape_in_words(label_letters(label.text))}.",
    )
    if outcome == "wrong":
        text = f"{station.title} is wrongly labelled {label.text} ({label.locator}): its layers give {derived}."
        trust = "The layers are trusted, because a curve type is only a description of them."
    else:
        text = f"{station.title} is labelled {label.text} ({label.locator}), short for the {derived} of its layers."
        trust = "Both stand: the label has the right rises and falls, with fewer or other letters."
    kind: Kind = "curve_label" if outcome == "wrong" else "curve_label_abbreviated"
    return Finding(kind, (station,), (), text, sides, working, trust, ((station, CURVE_LABEL),))


def aquifer_mixed_layers(station: Station) -> Finding | None:
    if station.inferred_thickness_m is None or (aquifer := station.aquifer) is None:
        return None
    owners = [
        (layer, layer.thickness)
        for layer in station.layers
        if layer.thickness and layer.thickness.value == station.inferred_thickness_m
    ]
    if not owners or any(layer is aquifer for layer, _ in owners):
        return None
    other, thickness = owners[-1]
    numbers = tuple(sorted((other.number, aquifer.number)))
    disputed = any(depth.layer is other and not depth.holds for depth in depth_sums(station))
    warning = " That thickness is disputed, because the layer's depths do not add up." if disputed else ""
    return Finding(
        "aquifer_mixed_layers",
        (station,),
        numbers,
        f"The dataset's inferred aquifer at {station.title} mixes layers {listing(map(str, numbers))}: it pairs "
        f"the {aquifer.resistivity.shown} of layer {aquifer.number} with the {thickness.shown} thickness of "
        f"layer {other.number}.{warning}",
        (
            Side(station, f"Resistivity, from layer {aquifer.number}", (aquifer.resistivity,), "stands"),
            Side(station, f"Thickness, from layer {other.number}", (thickness,), "disputed" if disputed else "stands"),
        ),
        (f"The thickness belongs to layer {other.number}, whose resistivity is {other.resistivity.shown}.",),
        f"Each figure is that of its own layer, and the two are never combined. The resistivity is used as that "
        f"of the {station.aquifer_term}; the paper does not report it as the aquifer.",
    )
