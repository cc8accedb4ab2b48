"""A sounding in the siting report."""

from dataclasses import replace

from vescheck.earth.setting import Setting
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.document import Block, Illustration, Paragraph, TableBlock
from vescheck.reports.soundings import SoundingPlot, model_table
from vescheck.soundings.checks import check_sounding
from vescheck.wording import count, number


def sounding_blocks(sounding: JobSounding, point_name: str, setting: Setting | None) -> list[Block]:
    """The layered model or, for a sounding that has none, a sentence that says so."""
    measured, found = sounding.measured, sounding.interpretation
    computed = [Paragraph([warning], "doubt") for warning in sounding.warnings if sounding.computed]
    has = f"Our {measured.array.capitalize()} sounding has {count(len(measured.readings), 'reading')}"
    if found is None:
        return [*computed, Paragraph([f"{has}, and no layered model has been fitted to it."], "doubt")]
    check, aquifer_layer = check_sounding(measured, sounding.settings.left_out), sounding.aquifer_layer
    plot = SoundingPlot(measured, check, sounding.settings.joined, aquifer_layer=aquifer_layer)
    plot = replace(plot, fitted=plot.drawn(found.model) if check.used else None, depth_reached_m=found.depth_reached_m)
    summary = (
        f"{has}, listed in the appendix. A model of {count(found.model.layer_count, 'layer')} fits them with an RMS "
        f"misfit of {found.rms_percent:.1f}%. They say nothing about the ground below about "
        f"{number(found.depth_reached_m, 2)} m."
    )
    return [
        *computed,
        Paragraph([summary]),
        model_table(found.model, found.ranges, aquifer_layer, point_name, setting),
        *(Paragraph([doubt], "doubt") for doubt in (found.doubts[aquifer_layer - 1] if aquifer_layer else ())),
        Illustration(plot, f"Our readings, fitted curve and layers for {point_name}."),
    ]


def readings_table(sounding: JobSounding, point_name: str) -> TableBlock:
    """Every reading as it was measured, those left out included."""
    flags = check_sounding(sounding.measured, sounding.settings.left_out).flags
    notes = {flag.reading: "Doubtful" for flag in flags if flag.kind != "no_overlap"}
    notes |= dict.fromkeys(sounding.settings.left_out, "Left out of the fit")
    rows = [
        [
            [str(position + 1)],
            [number(reading.ab2_m)],
            [number(reading.mn2_m) if reading.mn2_m else "–"],
            [number(reading.apparent_resistivity_ohm_m, 6)],
            [notes[position]] if position in notes else [],
        ]
        for position, reading in enumerate(sounding.measured.readings)
    ]
    joined = " The segments were joined for the fit." if sounding.settings.joined else ""
    caption = (
        f"Our readings for {point_name}, as measured with the {sounding.measured.array.capitalize()} array.{joined}"
    )
    header = ("Reading", "AB/2 (m)", "MN/2 (m)", "Apparent resistivity (Ω·m)", "Note")
    return TableBlock(header, rows, [caption], frozenset({1, 2, 3}))
