"""Where the site and its points are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from vescheck.earth.position import Location, conversion_from
from vescheck.earth.projections import PROJECTIONS
from vescheck.jobs.model import Point
from vescheck.places.model import state_title
from vescheck.reports.document import Block, Line, Paragraph, Strong
from vescheck.reports.jobs import figures
from vescheck.reports.jobs.chapters.for_client import after_a_comma, for_client
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.parts import as_a_set, paragraphs, table_of
from vescheck.reports.jobs.measures import UNKNOWN
from vescheck.rules.locality import Locality
from vescheck.wording import distance, folded, listing, number


def place_of(material: Material) -> str:
    """`Yenagoa LGA, Bayelsa State`, after the job's own place if that says more."""
    here, typed = material.assessment.locality, material.job.place
    name = here.name if typed and here.name and folded(here.name) != folded(here.lga or "") else ""
    return ", ".join(filter(None, [name, _region(here)]))


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    assessment, reference = material.assessment, material.engine.reference
    points = [candidate.point for candidate in material.by_name]
    if said := " ".join(filter(None, [*_regions(material), _extent(material)])):
        yield Paragraph([said])
    yield from prose
    maps = [] if material.short else [figures.location_map(assessment, reference)]
    yield from as_a_set([*maps, figures.site_map(assessment, reference)])
    if any(point.location or point.elevation_m is not None for point in points):
        yield _positions(points)
    elif points:
        yield Paragraph(["No positions were recorded."])
    yield from _conversions(points)
    for candidate in material.by_name:
        if query := assessment.far.get(candidate.id):
            yield Paragraph([f"The position of {candidate.name} is in doubt: {after_a_comma(for_client(query))}"])
    for point in points:
        if point.notes:
            opening, _, rest = point.notes.strip().partition("\n")
            yield from (Paragraph([Strong(f"{point.name}. "), opening]), *paragraphs(rest))


def _region(here: Locality) -> str:
    return ", ".join(filter(None, [here.lga and f"{here.lga} LGA", here.state and state_title(here.state)]))


def _regions(material: Material) -> Iterator[str]:
    points = defaultdict(list)
    for candidate in material.by_name:
        if region := _region(candidate.locality):
            points[region].append(candidate)
    if len(points) > 1:
        yield from (f"The map places {material.names(these)} in {region}." for region, these in points.items())
    elif place := place_of(material) or next(iter(points), ""):
        yield f"The site is in {place}."


def _extent(material: Material) -> str:
    points = [one.point for one in material.by_name if one.id not in material.assessment.far]
    positions = [position for point in points if (position := point.position)]
    elevations = [point.elevation_m for point in points if point.elevation_m is not None]
    said = []
    if positions[1:]:
        end = max(positions, key=positions[0].distance_m)
        said.append(
            f"The points are spread over about {distance(round(max(map(end.distance_m, positions)), -1) or 10)}."
        )
    if len(set(elevations)) > 1:
        said.append(f"Their elevations run from {number(min(elevations))} to {number(max(elevations))} m.")
    return " ".join(said)


def _positions(points: Sequence[Point]) -> Block:
    datums = [_datum(point.location) if point.location else UNKNOWN for point in points]
    on_wgs_84 = set(datums) <= {"WGS 84", UNKNOWN}

    def given(value: float | None, sign: str = "") -> Line:
        return [UNKNOWN if value is None else f"{sign}{number(value)}"]

    return table_of(
        [
            ("Point", [[point.name] for point in points], False),
            ("Position", [[str(point.location or "Not recorded")] for point in points], False),
            ("Datum", [] if on_wgs_84 else [[datum] for datum in datums], False),
            ("Elevation (m)", [given(point.elevation_m) for point in points], True),
            ("GPS accuracy (m)", [given(point.accuracy_m, "±") for point in points], True),
        ],
        f"Positions of our points{', on WGS 84' if on_wgs_84 else ''}.",
    )


def _datum(location: Location) -> str:
    """That of the position as it is printed."""
    return "WGS 84, converted from Minna" if location.datum == "Minna" else location.datum


def _conversions(points: Sequence[Point]) -> Iterator[Block]:
    """What was recorded at each point whose position was converted, and each transformation once."""
    converted = defaultdict(list)
    for point in points:
        if (location := point.location) and location.conversion:
            projection = PROJECTIONS.get(location.projection)
            how = f"in {projection.name if projection else 'degrees'} {conversion_from(location.datum, projection)}"
            converted[how].append(f"{point.name} ({location.typed or location.text})")
    for how, names in converted.items():
        yield Paragraph([f"Recorded {how}: {listing(names, most=len(names))}."], "quiet")
