"""A saved sounding in the siting report."""

from dataclasses import replace

from vescheck.jobs.model import SavedSounding
from vescheck.reports.document import Block, Illustration, Paragraph, TableBlock
from vescheck.reports.soundings import SoundingPlot, model_grid
from vescheck.soundings.checks import check_sounding
from vescheck.wording import count, number


def sounding_blocks(saved: SavedSounding, point_name: str) -> list[Block]:
    """The layered model as it was saved."""
    model, check = saved.model, check_sounding(saved.sounding, saved.settings.left_out)
    plot = SoundingPlot(saved.sounding, check, saved.settings.joined, aquifer_layer=saved.aquifer_layer)
    plot = replace(plot, fitted=plot.drawn(model) if check.used else None, depth_reached_m=saved.depth_reached_m)
    ranges = [(layer.resistivity_ohm_m, layer.thickness_m, layer.depth_to_base_m) for layer in saved.ranges]
    summary = (
        f"Our {saved.sounding.array.capitalize()} sounding has {count(len(saved.sounding.readings), 'reading')}, "
        f"listed in the appendix. A model of {count(model.layer_count, 'layer')} fits them with an RMS misfit of "
        f"{saved.rms_percent:.1f}%. They say nothing about the ground below about {number(saved.depth_reached_m, 2)} m."
    )
    return [
        Paragraph([summary]),
        model_grid(model, ranges, saved.aquifer_layer, point_name),
        *(Paragraph([doubt], "doubt") for doubt in saved.doubts),
        Illustration(plot, f"Our readings, fitted curve and layers for {point_name}."),
    ]


def readings_grid(saved: SavedSounding, point_name: str) -> TableBlock:
    """Every reading as it was measured, those left out included."""
    flags = check_sounding(saved.sounding, saved.settings.left_out).flags
    notes = {flag.reading: "Doubtful" for flag in flags if flag.kind != "no_overlap"}
    notes |= dict.fromkeys(saved.settings.left_out, "Left out of the fit")
    rows = [
        [
            [str(position + 1)],
            [number(reading.ab2_m)],
            [number(reading.mn2_m) if reading.mn2_m else "–"],
            [number(reading.apparent_resistivity_ohm_m, 6)],
            [notes[position]] if position in notes else [],
        ]
        for position, reading in enumerate(saved.sounding.readings)
    ]
    joined = " The segments were joined for the fit." if saved.settings.joined else ""
    caption = f"Our readings for {point_name}, as measured with the {saved.sounding.array.capitalize()} array.{joined}"
    header = ("Reading", "AB/2 (m)", "MN/2 (m)", "Apparent resistivity (Ω·m)", "Note")
    return TableBlock(header, rows, [caption], frozenset({1, 2, 3}))
