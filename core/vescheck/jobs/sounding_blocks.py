"""A saved sounding in the siting report."""

from vescheck.jobs.model import SavedSounding
from vescheck.reports.document import Block, Grid, Line, Paragraph, Strong
from vescheck.rules.bands import Span
from vescheck.wording import count, number


def sounding_blocks(saved: SavedSounding, point_name: str) -> list[Block]:
    """The layered model as it was saved."""
    model = saved.model
    thicknesses, bases = (*model.thicknesses_m, None), (*model.depths_to_base_m, None)
    rows: list[list[Line]] = [
        [
            [str(layer)],
            _with_range(model.resistivities_ohm_m[layer - 1], ranges.resistivity_ohm_m),
            _with_range(thicknesses[layer - 1], ranges.thickness_m),
            _with_range(bases[layer - 1], ranges.depth_to_base_m),
            [Strong("Aquifer")] if layer == saved.aquifer_layer else [],
        ]
        for layer, ranges in enumerate(saved.ranges, 1)
    ]
    header = ("Layer", "Resistivity (Ω·m)", "Thickness (m)", "Depth to base (m)", "Note")
    caption = f"Our layered model for {point_name}. In brackets is the range of models that fit about as well."
    summary = (
        f"Our {saved.sounding.array.capitalize()} sounding has {count(len(saved.sounding.readings), 'reading')}, "
        f"listed in the appendix. A model of {count(model.layer_count, 'layer')} fits them with an RMS misfit of "
        f"{saved.rms_percent:.1f}%. They say nothing about the ground below about {number(saved.depth_reached_m, 2)} m."
    )
    return [Paragraph([summary]), Grid(header, rows, [caption], frozenset({1, 2, 3}))]


def readings_grid(saved: SavedSounding, point_name: str) -> Grid:
    """Every reading as it was measured, those left out included."""
    rows = [
        [
            [str(position + 1)],
            [number(reading.ab2_m)],
            [number(reading.mn2_m) if reading.mn2_m else "–"],
            [number(reading.apparent_resistivity_ohm_m, 6)],
            ["Left out of the fit"] if position in saved.settings.left_out else [],
        ]
        for position, reading in enumerate(saved.sounding.readings)
    ]
    joined = " The segments were joined for the fit." if saved.settings.joined else ""
    caption = f"Our readings for {point_name}, as measured with the {saved.sounding.array.capitalize()} array.{joined}"
    header = ("Reading", "AB/2 (m)", "MN/2 (m)", "Apparent resistivity (Ω·m)", "Note")
    return Grid(header, rows, [caption], frozenset({1, 2, 3}))


def _with_range(value: float | None, span: Span | None) -> Line:
    if value is None:
        return ["–"]
    return [number(value, 3), f" ({number(span.low, 2)} to {number(span.high, 2)})" if span else ""]
