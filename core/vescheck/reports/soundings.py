"""An interpreted sounding as pictures and as a document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import NamedTuple

from vescheck.earth.layers import QUANTITIES, LayerModel, LayerRanges, Quantity
from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.reports.document import Block, Heading, Line, Paragraph, Span, Strong, TableBlock, section, spaced
from vescheck.rules.curves import curve_type
from vescheck.rules.policy import MAX_MISFIT_PERCENT, MAX_SEGMENT_FACTOR
from vescheck.soundings import curves
from vescheck.soundings.aquifer import cover
from vescheck.soundings.checks import FieldCheck
from vescheck.soundings.interpretation import Interpretation
from vescheck.soundings.segments import JOINING_METHOD
from vescheck.soundings.sounding import Sounding
from vescheck.soundings.suggestions import suggest_lithologies
from vescheck.wording import count, measured, number, rounded_outwards


class Drawn(NamedTuple):
    """A model with its curve and misfit."""

    model: LayerModel
    lines: Sequence[curves.Line]
    rms_percent: float


@dataclass(frozen=True)
class SoundingPlot:
    """The customary log-log plot. Depth shares the axis of AB/2."""

    sounding: Sounding
    check: FieldCheck
    joined: bool
    fitted: Drawn | None = None
    overlay: Drawn | None = None
    band: Sequence[tuple[float, Range]] = ()
    family: Sequence[LayerModel] = ()
    depth_reached_m: float | None = None
    aquifer_layer: int | None = None
    compact: bool = False
    """Low enough to share a page with another."""
    ranges: Sequence[LayerRanges] = ()
    """Those of the fitted model's layers, for their open ends."""

    def drawn(self, model: LayerModel) -> Drawn:
        computed = curves.Curves(self.sounding, self.check, self.joined)
        return Drawn(model, computed.lines(model), computed.fit(model).rms_percent)


def interpreted_plot(
    sounding: Sounding, result: Interpretation, aquifer_layer: int | None, overlay: LayerModel | None = None
) -> SoundingPlot:
    fitted = Drawn(result.fit.model, result.lines, result.fit.rms_percent)
    plot = SoundingPlot(sounding, result.check, result.settings.joined, fitted, None, result.band, result.family)
    compared = plot.drawn(overlay) if overlay else None
    return replace(
        plot,
        overlay=compared,
        ranges=result.ranges,
        depth_reached_m=result.depth_reached_m,
        aquifer_layer=aquifer_layer,
    )


def layer_range_in_words(ranges: LayerRanges, quantity: Quantity, unit: str = "") -> str:
    """With its open ends, as in "900 to 4,000 or more". Nothing if the layer has no such range."""
    span = ranges.of(quantity)
    if span is None:
        return ""
    below, above = ranges.is_open(quantity)
    low, high = rounded_outwards(*span)
    return f"{low}{' or less' * below} to {high}{unit}{' or more' * above}"


def model_table(
    model: LayerModel, ranges: Iterable[LayerRanges], aquifer_layer: int | None, name: str, setting: Setting | None
) -> TableBlock:
    values = zip(model.resistivities_ohm_m, (*model.thicknesses_m, None), (*model.depths_to_base_m, None), strict=True)
    lithologies = suggest_lithologies(model, setting)
    rows: list[list[Line]] = []
    for layer, (cells, ends, lithology) in enumerate(zip(values, ranges, lithologies, strict=True), 1):
        notes: list[Span] = [lithology.name.capitalize()] if lithology else []
        notes += [Strong("Aquifer")] if layer == aquifer_layer else []
        rows.append([[str(layer)], *map(with_range, cells, repeat(ends), QUANTITIES), spaced(notes, ". ")])
    last = "Likely lithology" if any(lithologies) else "Note"
    header = ("Layer", "Resistivity (Ω·m)", "Thickness (m)", "Depth to base (m)", last)
    caption = f"Our layered model for {name}. In brackets is the range of models that fit about as well."
    if any(lithologies):
        caption += f" Each lithology is suggested from resistivity, for {setting}."
    return TableBlock(header, rows, [caption], frozenset({1, 2, 3}))


def with_range(value: float | None, ranges: LayerRanges, quantity: Quantity) -> Line:
    span = layer_range_in_words(ranges, quantity)
    return ["–"] if value is None else [measured(value), f" ({span})" if span else ""]


def fit_in_words(result: Interpretation) -> str:
    letters = curve_type(result.fit.model.resistivities_ohm_m)
    shape = f", curve type {letters}" if letters else ""
    poor = ", a poor fit" if result.fit.rms_percent > MAX_MISFIT_PERCENT else ""
    spikes = len(result.check.discounted)
    without = f", with {count(spikes, 'spike')} discounted" if spikes else ""
    return f"{count(len(result.layers), 'layer')}{shape}, RMS misfit {result.fit.rms_percent:.1f}%{poor}{without}"


def fit_warnings(result: Interpretation) -> list[str]:
    """What makes the whole model unreliable."""
    warnings = []
    if result.fit.rms_percent > MAX_MISFIT_PERCENT:
        warnings.append(
            f"The fit is poor: its misfit of {result.fit.rms_percent:.1f}% is over the limit of "
            f"{MAX_MISFIT_PERCENT:g}%. Do not rely on these layers."
        )
    if result.check.largest_offset > MAX_SEGMENT_FACTOR:
        warnings.append(
            f"The curve jumps by a factor of {number(result.check.largest_offset, 3)} where MN changes. "
            "Repeat the overlap before relying on these layers."
        )
    return warnings


def layer_doubts(result: Interpretation, layer: int) -> list[str]:
    """What must be read beside a verdict on this layer."""
    offset = result.check.largest_offset
    joined = (
        f"The verdict rests on joining segments that were a factor of {number(offset, 2)} apart. A step that large "
        "usually means a faulty reading or uneven ground: repeat the overlap before relying on it."
    )
    large = result.settings.joined and offset > MAX_SEGMENT_FACTOR
    return [*([joined] if large else []), *result.layers[layer - 1].notes]


def model_blocks(result: Interpretation, aquifer_layer: int | None, setting: Setting | None) -> list[Block]:
    """Everything that is said about a model, apart from its table."""
    others = [
        [f"With {count(fit.model.layer_count, 'layer')} the misfit is {fit.rms_percent:.1f}%."]
        for fit in (result.one_fewer, result.one_more)
        if fit
    ]
    return [
        *(Paragraph([warning], "doubt") for warning in fit_warnings(result)),
        *section("How well the layers are known", [[note] for layer in result.layers for note in layer.notes]),
        *section("How the model was found", [*([note] for note in result.notes), *others]),
        *section("Suggested aquifer", [] if aquifer_layer else [[result.suggested_aquifer(setting).reason]]),
        *_dar_zarrouk(result, aquifer_layer),
    ]


def _dar_zarrouk(result: Interpretation, aquifer_layer: int | None) -> list[Block]:
    sums = [(str(layer.number), layer.dar_zarrouk) for layer in result.layers if layer.dar_zarrouk]
    if not sums:
        return []
    rows = [
        [[name], [number(values.conductance_siemens, 3)], [number(values.transverse_resistance_ohm_m2, 3)]]
        for name, values in [*sums, ("All", result.dar_zarrouk)]
    ]
    header = ("Layer", "S = h/ρ (siemens)", "T = h·ρ (Ω·m²)")
    words = "T is transverse resistance, not transmissivity."
    if aquifer_layer:
        above = cover(result.fit.model, aquifer_layer)
        words += (
            f" The {number(above.thickness_m, 3)} m of cover above the aquifer has S = "
            f"{number(above.dar_zarrouk.conductance_siemens, 2)} siemens, which is commonly classed as "
            f"{above.protection} protection. We know those classes second-hand."
        )
    return [Heading("Dar-Zarrouk values"), TableBlock(header, rows, numeric=frozenset({1, 2})), Paragraph([words])]


def field_blocks(sounding: Sounding, check: FieldCheck, warnings: Sequence[str] = ()) -> list[Block]:
    """What the crew should know before packing up."""
    flags: list[Line] = [
        [
            Strong(f"Reading {flag.reading + 1}"),
            f" (row {flag.row}, " if flag.row else " (",
            f"AB/2 = {number(sounding.readings[flag.reading].ab2_m, 5)} m): ",
            flag.text,
        ]
        for flag in check.flags
    ]
    offsets: list[Line] = [
        [
            f"Segment {index}{f' (MN/2 = {number(segment.mn2_m, 4)} m)' if segment.mn2_m else ''} "
            + (f"stands at {segment.offset:.2f} times the one before." if segment.offset else "has no overlap.")
        ]
        for index, segment in enumerate(check.segments[1:], 2)
    ]
    return [
        *section("Before the crew packs up", [[line] for line in check.advice]),
        *section("Doubtful readings", flags),
        *section("About the sheet", [[warning] for warning in warnings]),
        *section("MN segments", [*offsets, [f"If you join them: {JOINING_METHOD}"]] if offsets else []),
    ]
