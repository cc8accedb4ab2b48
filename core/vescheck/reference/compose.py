"""The one function that turns the stored parts into the reference."""

from collections import Counter
from dataclasses import replace

from vescheck.places.nigeria import BASE_MAP, GAZETTEER
from vescheck.reference import office
from vescheck.reference.assembly import Assembly
from vescheck.reference.doubts import hold_out_doubtful
from vescheck.reference.model import Reference
from vescheck.reference.parts import Parts
from vescheck.reference.records import without_declined
from vescheck.reference.upstream import UpstreamReader


def compose(parts: Parts) -> Reference:
    """Never raises: what no longer fits becomes a flag for a person to review."""
    parts = replace(parts, office=without_declined(parts.with_published_records().office))
    into = Assembly(parts)
    office.add_settings(into)
    for source in parts.curated.sources:
        into.add_source(source.id, source)
    for area in parts.curated.areas:
        into.add_area(area.id, area)
    office.add_sources_and_areas(into)
    upstream = UpstreamReader(parts, into)
    upstream.read()
    _add_shipped_ranges(parts, into)
    office.add_surveys(into)
    upstream.file_copies_under_their_originals()
    office.annotate_stations(into)
    hold_out_doubtful(into)
    office.flag_rival_edits(into)
    office.flag_undescribed_settings(into)
    drillings = list(office.drillings(into))
    return Reference(
        parts,
        into.settings,
        into.sources,
        into.areas,
        into.stations,
        into.ranges,
        drillings,
        into.flags,
        into.filed_under,
        GAZETTEER,
        BASE_MAP,
    )


def _add_shipped_ranges(parts: Parts, into: Assembly) -> None:
    """A source's first range for an area is known by those two, and any other by its number as well."""
    seen: Counter[str] = Counter()
    for published in parts.curated.ranges:
        name = f"{published.source}/{published.area}"
        seen[name] += 1
        into.add_range(name if seen[name] == 1 else f"{name}/{seen[name]}", published)
