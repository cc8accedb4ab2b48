"""The one function that turns the stored parts into the reference."""

from vescheck.reference import office
from vescheck.reference.assembly import Assembly
from vescheck.reference.model import Reference
from vescheck.reference.parts import Parts
from vescheck.reference.upstream import UpstreamReader


def compose(parts: Parts) -> Reference:
    """Never raises: what no longer fits becomes a flag for a person to review."""
    into = Assembly(parts)
    for source in parts.curated.sources:
        into.add_source(source.id, source)
    for area in parts.curated.areas:
        into.add_area(area.id, area)
    office.add_sources_and_areas(into)
    UpstreamReader(parts, into).read()
    for published in parts.curated.ranges:
        into.add_range(f"{published.source}/{published.area}", published)
    office.add_surveys(into)
    office.annotate_stations(into)
    office.flag_rival_edits(into)
    drillings = list(office.drillings(into))
    return Reference(
        parts, into.sources, into.areas, into.stations, into.ranges, drillings, into.flags, into.filed_under
    )
