"""The layer table: each layer's values, how well they are known, and that in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from vescheck.earth.layers import LayerRanges, OpenEnd, Quantity
from vescheck.earth.ranges import Range
from vescheck.soundings.aquifer import DarZarrouk, dar_zarrouk
from vescheck.soundings.family import Family, Members, central_range
from vescheck.soundings.inversion import Fit
from vescheck.soundings.model import Lock
from vescheck.soundings.ranges import layer_ranges
from vescheck.soundings.sensitivity import Sensitivity
from vescheck.wording import OHM_M, number

_LOOSE_FACTOR = 2.0


@dataclass(frozen=True, slots=True)
class Equivalence:
    """Only h/ρ (`conductance`, in siemens) or h·ρ (`resistance`, in Ω·m²) is well known."""

    kind: Literal["conductance", "resistance"]
    range: Range

    @property
    def open_ends(self) -> tuple[OpenEnd, OpenEnd]:
        """A still thinner layer, of still greater contrast, would fit as well."""
        return OpenEnd("thickness", upper=False), OpenEnd("resistivity", upper=self.kind == "resistance")


@dataclass(frozen=True, slots=True)
class InterpretedLayer:
    """One row of the table. The half-space has None for whatever needs a base."""

    number: int
    resistivity_ohm_m: float
    resistivity_range_ohm_m: Range
    thickness_m: float | None
    thickness_range_m: Range | None
    depth_to_top_m: float
    depth_to_base_m: float | None
    depth_to_base_range_m: Range | None
    dar_zarrouk: DarZarrouk | None
    equivalence: Equivalence | None
    locked: tuple[Quantity, ...]
    below_reach: bool
    """Its top lies deeper than the readings reach."""
    notes: tuple[str, ...]
    open_ends: tuple[OpenEnd, ...] = ()

    @property
    def ranges(self) -> LayerRanges:
        spans = self.resistivity_range_ohm_m, self.thickness_range_m, self.depth_to_base_range_m
        return LayerRanges(*spans, self.open_ends)


def layer_table(
    fit: Fit, family: Family, locks: Sequence[Lock], sensitivity: Sensitivity, reach_m: float
) -> tuple[InterpretedLayer, ...]:
    """Every range holds the fit's own value, and every note agrees with the ranges."""
    model = fit.model
    table = []
    for index, sampled in enumerate(layer_ranges(model, family, locks, sensitivity, reach_m)):
        layer, top = index + 1, model.depths_to_top_m[index]
        locked = tuple(sorted({lock.quantity for lock in locks if lock.layer == layer}))
        thickness = base = sums = equivalence = None
        if layer < model.layer_count:
            thickness, base = model.thicknesses_m[index], model.depths_to_base_m[index]
            sums = dar_zarrouk(model, layer, layer)
            equivalence = _equivalence(family.alike, index, sums, sampled)
        at_bounds = [OpenEnd(bound.quantity, bound.upper) for bound in fit.at_bounds if bound.layer == layer]
        open_ends = {*sampled.open_ends, *at_bounds, *(equivalence.open_ends if equivalence else ())}
        ranges = sampled._replace(open_ends=tuple(sorted(end for end in open_ends if end.quantity not in locked)))
        table.append(
            InterpretedLayer(
                number=layer,
                resistivity_ohm_m=model.resistivities_ohm_m[index],
                resistivity_range_ohm_m=ranges.resistivity_ohm_m,
                thickness_m=thickness,
                thickness_range_m=ranges.thickness_m,
                depth_to_top_m=top,
                depth_to_base_m=base,
                depth_to_base_range_m=ranges.depth_to_base_m,
                dar_zarrouk=sums,
                equivalence=equivalence,
                locked=locked,
                below_reach=top > reach_m,
                notes=(
                    *_reach_notes(layer, top, base, ranges, reach_m),
                    *_value_notes(layer, fit, equivalence, ranges.is_open("resistivity")),
                ),
                open_ends=ranges.open_ends,
            )
        )
    return tuple(table)


def _equivalence(alike: Members, index: int, own: DarZarrouk, ranges: LayerRanges) -> Equivalence | None:
    """Found when h and ρ are both loose, and h/ρ or h·ρ has under half their log range.

    Each is first widened until every resistivity in the table's range goes with some thickness in the table's.
    """
    rho, h = ranges.resistivity_ohm_m, ranges.thickness_m
    if h is None:
        return None
    resistivities, thicknesses = alike.resistivities[:, index], alike.thicknesses[:, index]
    conductance = central_range(thicknesses / resistivities).including(own.conductance_siemens)
    conductance = Range(min(conductance.low, h.high / rho.high), max(conductance.high, h.low / rho.low))
    resistance = central_range(thicknesses * resistivities).including(own.transverse_resistance_ohm_m2)
    resistance = Range(min(resistance.low, h.high * rho.low), max(resistance.high, h.low * rho.high))
    tightest = min(
        Equivalence("conductance", conductance),
        Equivalence("resistance", resistance),
        key=lambda equivalence: equivalence.range.factor,
    )
    loose = min(rho.factor, h.factor)
    return tightest if loose > _LOOSE_FACTOR and tightest.range.factor**2 < loose else None


def _reach_notes(layer: int, top_m: float, base_m: float | None, ranges: LayerRanges, reach_m: float) -> Iterator[str]:
    reach = f"the depth that the readings reach (about {number(reach_m, 2)} m)"
    if top_m > reach_m:
        yield f"Layer {layer} lies below {reach}, so they say nothing reliable about it."
    elif base_m is not None and base_m > reach_m:
        yield f"The base of layer {layer} lies below {reach}."
    elif OpenEnd("depth", upper=True) in ranges.open_ends:
        yield f"The base of layer {layer} may lie below {reach}."


def _value_notes(layer: int, fit: Fit, equivalence: Equivalence | None, open_ends: tuple[bool, bool]) -> Iterator[str]:
    for bound in fit.at_bounds:
        if bound.layer == layer:
            side = "upper" if bound.upper else "lower"
            yield (
                f"The {bound.quantity} of layer {layer} stopped at the {side} limit of the search, "
                "so it is not a measured value."
            )
    if equivalence:
        span = f"{number(equivalence.range.low, 2)} to {number(equivalence.range.high, 2)}"
        known, twin = f"h/ρ ({span} S)", "less"
        if equivalence.kind == "resistance":
            known, twin = f"h·ρ ({span} {OHM_M}²)", "more"
        yield (
            f"For layer {layer} only {known} is well known: a thinner, {twin} resistive layer also fits, "
            "even beyond the ranges shown."
        )
    if all(open_ends):
        yield f"The readings barely sense layer {layer}: its resistivity could lie well outside its range."
    elif any(open_ends) and not equivalence:
        limit, way = ("an upper", "lower") if open_ends[0] else ("a lower", "higher")
        yield (
            f"The readings give only {limit} limit for the resistivity of layer {layer}: "
            f"it could be far {way} than its range."
        )
