"""Each sounding's curve and layers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vescheck.jobs.as_fitted import check_as_fitted
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.profile import Profile, ProfileLayer, profile_of
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.document import Block, Heading, Illustration, Line, Paragraph, Span, Strong, section, spaced
from vescheck.reports.jobs.chapters.for_client import after_a_comma, for_client, sentence, shared
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.parts import SUGGESTED_MEANS, marked, table_of
from vescheck.reports.jobs.measures import MISFIT
from vescheck.reports.soundings import SoundingPlot, with_range
from vescheck.wording import count, measured


def curves_of(material: Material, candidates: Sequence[Candidate]) -> Iterator[Block]:
    for candidate in candidates:
        for sounding in candidate.point.soundings:
            if sounding.measured.readings:
                name = sounding_name(candidate, sounding)
                yield Heading(name, 4)
                yield from _sounding(candidate, sounding, name)
    doubts = shared((candidate, text) for candidate in candidates for text in _doubts(candidate))
    said = [[f"At {material.names(doubt.points)}, {after_a_comma(doubt.text)}"] for doubt in doubts]
    yield from section("How well the aquifer is known", said, 4)


def other_curves(material: Material, prose: list[Block]) -> list[Block]:
    featured = set(material.featured)
    others = list(curves_of(material, [one for one in material.by_name if one not in featured]))
    return [*prose, *others] if others else []


def sounding_name(candidate: Candidate, sounding: JobSounding) -> str:
    soundings = candidate.point.soundings
    return f"{candidate.name}, sounding {soundings.index(sounding) + 1}" if soundings[1:] else candidate.name


def _sounding(candidate: Candidate, sounding: JobSounding, name: str) -> Iterator[Block]:
    readings, found = sounding.measured, sounding.interpretation
    if found is None:
        yield Paragraph([f"No layered model has been fitted to its {count(len(readings.readings), 'reading')}."])
        return
    profile = profile_of(sounding, found, candidate.locality.setting)
    check = check_as_fitted(sounding)
    plot = SoundingPlot(readings, check, sounding.settings.joined, depth_reached_m=found.depth_reached_m, compact=True)
    plot = replace(
        plot,
        fitted=plot.drawn(found.model) if check.used else None,
        ranges=found.ranges,
        aquifer_layer=profile.aquifer.number if profile.aquifer else None,
    )
    caption = f"Our readings, fitted curve and layers at {name}. {_fit(sounding, profile)}"
    yield Illustration(plot, caption, with_next=True)
    yield _layers(profile, name)
    if sounding.computed and sounding.warnings:
        yield Paragraph([" ".join(sounding.warnings)], "doubt")


def _doubts(candidate: Candidate) -> Iterator[str]:
    """A lone aquifer is not called by its number, so that the same doubt at several points is said once."""
    aquifers = candidate.profile.aquifers if candidate.profile else []
    for layer in aquifers:
        for doubt in map(for_client, layer.doubts):
            yield doubt if aquifers[1:] else re.sub(rf"\b[Ll]ayer {layer.number}\b", "the aquifer", doubt)


def _fit(sounding: JobSounding, profile: Profile) -> str:
    azimuth = sounding.details.azimuth_degrees
    said = [
        f"curve type {profile.curve_type}" if profile.curve_type else "",
        f"misfit {MISFIT.in_words(profile.rms_percent)}%",
        f"depth reached {measured(profile.depth_reached_m)} m",
        "" if azimuth is None else f"line on a bearing of {azimuth:03.0f}°",
    ]
    return sentence(f"{'; '.join(filter(None, said))}.")


def _layers(profile: Profile, name: str) -> Block:
    layers = profile.layers
    return table_of(
        [
            ("Layer", [[str(layer.number)] for layer in layers], False),
            (
                "Resistivity (Ω·m)",
                [with_range(one.resistivity_ohm_m, one.ranges, "resistivity") for one in layers],
                True,
            ),
            ("Thickness (m)", [with_range(one.thickness_m, one.ranges, "thickness") for one in layers], True),
            ("Depth to base (m)", [with_range(one.base_m, one.ranges, "depth") for one in layers], True),
            ("Interpretation", [_interpretation(profile, layer) for layer in layers], False),
        ],
        f"Our layers at {name}, with their ranges.{SUGGESTED_MEANS if profile.has_suggestions else ''}",
    )


def _interpretation(profile: Profile, layer: ProfileLayer) -> Line:
    said: list[Span] = [marked(sentence(layer.lithology.name), layer.lithology_is_suggested)] if layer.lithology else []
    said += [Strong(marked("Aquifer", profile.aquifer_is_suggested))] if layer.is_aquifer else []
    return spaced(said, ". ")
