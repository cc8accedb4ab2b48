"""A job's points, layers and readings, for a spreadsheet, a GIS and a GPS."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.profile import Profile, ProfileLayer
from vescheck.reports.data_tables import Column, DataTable
from vescheck.reports.exports import Waypoint
from vescheck.reports.jobs.point_columns import (
    field,
    point_columns,
    range_columns,
    saved_verdicts,
    worded_distance_columns,
)
from vescheck.reports.jobs.points import DECISIONS, hazard_tally
from vescheck.soundings.aquifer import DarZarrouk, dar_zarrouk
from vescheck.soundings.checks import usable_readings
from vescheck.soundings.observations import Observations
from vescheck.soundings.sounding import Reading
from vescheck.wording import OHM_M

_RELEASED_CSV = (
    *("preference", "name", "latitude", "longitude", "datum", "position_as_recorded", "elevation_m", "accuracy_m"),
    *("saved_verdicts", "recommendation", "target_top_m", "target_base_m", "total_depth_m", "screen_top_m"),
    *("screen_base_m", "seal_base_m", "expected_lithology", "remarks", "breaches"),
    *("borehole", "dug_well", "other_well", "septic", "stream", "building", "dump", "burial", "coast", "pipeline"),
    *("wellhead", "spill", "refinery", "filling_station", "creek", "notes"),
)
"""The keys of the CSV's first columns. They keep their titles and their places for good."""


class LayerRow(NamedTuple):
    candidate: Candidate
    profile: Profile
    layer: ProfileLayer

    @property
    def dar_zarrouk(self) -> DarZarrouk | None:
        number = self.layer.number
        return None if self.layer.base_m is None else dar_zarrouk(self.profile.model, number, number)

    @property
    def top_elevation_m(self) -> float | None:
        ground_m = self.candidate.point.elevation_m
        return None if ground_m is None else ground_m - self.layer.top_m

    @property
    def aquifer_is_suggested(self) -> bool | None:
        return self.profile.aquifer_is_suggested if self.layer.is_aquifer else None


class ReadingRow(NamedTuple):
    candidate: Candidate
    number: int
    reading: Reading
    is_used: bool
    modelled_ohm_m: float | None
    first: Reading | None
    """As it first was, if it has been corrected since."""


_LAYER_COLUMNS: tuple[Column[LayerRow], ...] = (
    field("name", "Point", "name", "candidate.name"),
    field("layer", "Layer", "whole", "layer.number"),
    field("resistivity_ohm_m", f"Resistivity ({OHM_M})", "fitted", "layer.resistivity_ohm_m"),
    *range_columns("resistivity_{}_ohm_m", "Resistivity", OHM_M, "layer.ranges.resistivity_ohm_m"),
    field("thickness_m", "Thickness (m)", "fitted", "layer.thickness_m"),
    *range_columns("thickness_{}_m", "Thickness", "m", "layer.ranges.thickness_m"),
    field("depth_to_top_m", "Depth to top (m)", "fitted", "layer.top_m"),
    field("depth_to_base_m", "Depth to base (m)", "fitted", "layer.base_m"),
    *range_columns("depth_to_base_{}_m", "Depth to base", "m", "layer.ranges.depth_to_base_m"),
    field("lithology", "Lithology", "name", "layer.lithology.name"),
    field("lithology_is_suggested", "Lithology is only suggested", "flag", "layer.lithology_is_suggested"),
    field("is_aquifer", "Aquifer", "flag", "layer.is_aquifer"),
    field("aquifer_is_suggested", "Aquifer is only suggested", "flag", "aquifer_is_suggested"),
    field("conductance_siemens", "Conductance, S (siemens)", "small", "dar_zarrouk.conductance_siemens"),
    field(
        "transverse_resistance_ohm_m2",
        f"Transverse resistance, T ({OHM_M}²)",
        "fitted",
        "dar_zarrouk.transverse_resistance_ohm_m2",
    ),
    field("latitude", "Latitude", "degrees", "candidate.point.position.latitude"),
    field("longitude", "Longitude", "degrees", "candidate.point.position.longitude"),
    field("top_elevation_m", "Elevation of top (m)", "level", "top_elevation_m"),
    Column("notes", "Notes", "prose", lambda row: " ".join(row.layer.doubts)),
)
_READING_COLUMNS: tuple[Column[ReadingRow], ...] = (
    field("name", "Point", "name", "candidate.name"),
    field("reading", "Reading", "whole", "number"),
    field("ab2_m", "AB/2 (m)", "given", "reading.ab2_m"),
    field("mn2_m", "MN/2 (m)", "given", "reading.mn2_m"),
    field(
        "apparent_resistivity_ohm_m", f"Apparent resistivity ({OHM_M})", "given", "reading.apparent_resistivity_ohm_m"
    ),
    field("modelled_ohm_m", f"Model's apparent resistivity ({OHM_M})", "fitted", "modelled_ohm_m"),
    field("is_used", "In use", "flag", "is_used"),
    field("first_ab2_m", "AB/2 before correction (m)", "given", "first.ab2_m"),
    field("first_mn2_m", "MN/2 before correction (m)", "given", "first.mn2_m"),
    field(
        "first_ohm_m", f"Apparent resistivity before correction ({OHM_M})", "given", "first.apparent_resistivity_ohm_m"
    ),
    field("is_joined", "Segments were joined for the fit", "flag", "candidate.point.sounding.settings.joined"),
    field("is_computed", "Computed, not measured", "flag", "candidate.point.sounding.computed"),
)


def points_table(assessment: Assessment) -> DataTable[Candidate]:
    """In order of preference."""
    return DataTable("Points", point_columns(assessment), assessment.preferred)


def csv_table(assessment: Assessment) -> DataTable[Candidate]:
    """The points, with the released columns first."""
    columns = {one.key: one for one in (*point_columns(assessment), *worded_distance_columns(assessment.job))}
    columns["saved_verdicts"] = replace(columns["saved_verdicts"], title="Verdict")
    released = [columns.pop(key) for key in _RELEASED_CSV]
    return DataTable("Points", [*released, *columns.values()], assessment.preferred)


def layers_table(assessment: Assessment) -> DataTable[LayerRow]:
    rows = [
        LayerRow(one, one.profile, layer) for one in assessment.preferred if one.profile for layer in one.profile.layers
    ]
    return DataTable("Layers", _LAYER_COLUMNS, rows)


def readings_table(assessment: Assessment) -> DataTable[ReadingRow]:
    """Every reading as it stands, those left out included."""
    return DataTable("Readings", _READING_COLUMNS, [row for one in assessment.preferred for row in _readings(one)])


def _readings(candidate: Candidate) -> Iterator[ReadingRow]:
    sounding, profile = candidate.point.sounding, candidate.profile
    if sounding is None:
        return
    unused = sounding.settings.left_out.union(sounding.discounted)
    used = [index for index in usable_readings(sounding.measured) if index not in unused]
    modelled: dict[int, float] = {}
    if profile and used:
        modelled = dict(zip(used, Observations(sounding.measured, used).spread.curve(profile.model), strict=True))
    for index, reading in enumerate(sounding.measured.readings):
        first = next(iter(sounding.earlier_readings(index)), None)
        yield ReadingRow(candidate, index + 1, reading, index in used, modelled.get(index), first)


def waypoints(assessment: Assessment) -> list[Waypoint]:
    """The points that have a position on a known datum."""
    preference = "Suggested preference" if assessment.job.unranked else "Preference"
    return [
        Waypoint(
            candidate.name,
            position,
            candidate.point.elevation_m,
            f"{preference} {rank} of {len(assessment.candidates)}. {DECISIONS[candidate.decision]}. "
            f"Verdict: {saved_verdicts(candidate)}. Hazards: {hazard_tally(candidate.hazards)[0].lower()}.",
        )
        for rank, candidate in enumerate(assessment.preferred, 1)
        if (position := candidate.point.position)
    ]
