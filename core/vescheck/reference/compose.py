"""The one function that turns the three stored parts into the reference."""

from vescheck.reference import office
from vescheck.reference.assembly import Assembly
from vescheck.reference.model import Reference
from vescheck.reference.parts import Parts
from vescheck.reference.upstream import UpstreamReader


def compose(parts: Parts) -> Reference:
    """Pure, and for validated parts total: what no longer fits becomes a flag, never an error."""
    into = Assembly(parts)
    for spec in parts.curated.get("sources", ()):
        into.add_source(spec["id"], spec)
    for spec in parts.curated.get("areas", ()):
        into.add_area(spec["id"], spec)
    office.add_sources_and_areas(into)
    UpstreamReader(parts, into).read()
    for spec in parts.curated.get("ranges", ()):
        into.add_range(f"{spec['source']}/{spec['area']}", spec)
    office.add_surveys(into)
    office.annotate_stations(into)
    office.flag_rival_edits(into)
    drillings = list(office.drillings(into))
    return Reference(
        parts, into.sources, into.areas, into.stations, into.ranges, drillings, into.flags, into.filed_under
    )
