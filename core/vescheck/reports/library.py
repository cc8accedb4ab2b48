"""A station, an area or a source as a document."""

from collections.abc import Iterator, Sequence
from datetime import date

from vescheck.earth.setting import Setting
from vescheck.places.model import Town, state_title
from vescheck.reference.areas import Area
from vescheck.reference.figures import Figure, Source
from vescheck.reference.model import Reference
from vescheck.reference.stations import LAYER_QUANTITIES, Station
from vescheck.reports.document import (
    Block,
    Heading,
    Illustration,
    Line,
    Link,
    Paragraph,
    References,
    Span,
    Strong,
    TableBlock,
    Value,
    Where,
    section,
    spaced,
    with_references,
)
from vescheck.reports.findings import STANDING_TONES, finding_blocks, history_lines, tally
from vescheck.reports.pictures import DepthProfile, PointMap, station_points
from vescheck.rules.curves import station_curve_type
from vescheck.rules.depths import depths_in
from vescheck.rules.evidence import Engine, Member, Selection
from vescheck.rules.facts import trusted
from vescheck.rules.findings import Finding
from vescheck.rules.history import HistoryItem
from vescheck.rules.locality import town_reach_m
from vescheck.rules.neighbours import borehole_in_words
from vescheck.rules.policy import NEARBY_M
from vescheck.rules.range_words import range_statement
from vescheck.rules.reasons import evidence_statements
from vescheck.wording import count, distance, listing, number, ohm_m

_MOST_ROWS = 100


def area_in_words(area: Area) -> str:
    lga = f"{area.lga} LGA" if area.lga else None
    state = state_title(area.state) if area.state else None
    return ", ".join(filter(None, [lga, state, area.setting_name or "geological setting not known"]))


def station_blocks(engine: Engine, station: Station, on: date, history: Sequence[HistoryItem] = ()) -> list[Block]:
    findings = engine.facts.findings(on, [station])
    blocks: list[Block] = [
        Heading(station.title, 1),
        Paragraph([f"{station.area.name}: {area_in_words(station.area)}. ", station.source], "quiet"),
        TableBlock((), [([name], line) for name, line in _station_facts(engine, station, on, findings)]),
        layer_grid(engine, station, on),
    ]
    if profile := _profile(station, findings):
        blocks.append(Illustration(profile, f"Resistivity with depth at {station.title} ({station.source.short})."))
    if findings:
        blocks += [Heading("Findings"), *(block for finding in findings for block in finding_blocks(finding))]
    holes = [hole for hole in engine.reference.drillings if hole.station_id == station.id]
    blocks += section("Boreholes", [borehole_in_words(hole, "at this station") for hole in holes])
    blocks += section(
        "Waiting for review", [[flag.text] for flag in engine.reference.flags if flag.station_id == station.id]
    )
    return with_references([*blocks, *section("Conflict history", history_lines(history))])


def layer_grid(engine: Engine, station: Station, on: date) -> TableBlock:
    """The layers as transcribed. Each row carries its own warnings, so that no copy of the table loses them."""
    if not station.cells:
        return aquifer_grid(station)
    findings = engine.facts.findings(on, [station])
    rows = []
    for layer in station.layers:
        notes: list[Span] = [station.aquifer_term.capitalize()] if layer.number == station.aquifer_layer else []
        for standing in ("disputed", "set aside"):
            doubted = {cell for found in findings for cell in found.figures(station, standing)}
            if quantities := listing(cell.quantity for cell in layer.figures if cell in doubted):
                notes.append(Strong(f"{standing.capitalize()}: {quantities}", STANDING_TONES[standing]))
        for quantity in LAYER_QUANTITIES if station.amendments else ():
            holds = trusted(engine.facts.resolve(station, layer.number, quantity, on))
            if holds and holds.source.kind in ("erratum", "decision"):
                notes.append(Strong(f"{quantity.capitalize()} amended to {holds.shown} by {holds.source.kind}"))
        cells = [
            [Value(cell, unit=False)] if cell else ["–"] for cell in (layer.resistivity, layer.thickness, layer.base)
        ]
        rows.append([[str(layer.number)], *cells, spaced(notes, ". ")])
    caption: Line = [
        Strong(f"Layers at {station.title}"),
        ", as transcribed from ",
        Where(station.layers[0].resistivity, False),
    ]
    header = ("Layer", "Resistivity (Ω·m)", "Thickness (m)", "Depth to base (m)", "Note")
    return TableBlock(header, rows, caption, numeric=frozenset({1, 2, 3}))


def aquifer_grid(station: Station) -> TableBlock:
    figures = station.rows[0].figures
    caption: Line = [Strong(f"The aquifer at {station.title}"), ", as transcribed from ", Where(figures[0], False)]
    return TableBlock([cell.quantity.capitalize() for cell in figures], [[[Value(cell)] for cell in figures]], caption)


def _station_facts(
    engine: Engine, station: Station, on: date, findings: Sequence[Finding]
) -> Iterator[tuple[str, Line]]:
    if figure := trusted(engine.facts.aquifer(station, on)):
        yield station.aquifer_term.capitalize(), [figure, f", {station.lithology}" if station.lithology else ""]
    standing = engine.standing(station, Selection(on))
    if not isinstance(standing, Member):
        why = f": {station.why_marked}" if station.why_marked else ""
        yield "In verdicts", [Strong(f"Not counted, {standing.why}", "doubt"), why]
    derived = station_curve_type(station)
    curve: list[Span] = [f"{derived}, derived from the layers" if derived else "None: under three distinct layers"]
    if station.label:
        wrong = any(finding.kind == "curve_label" for finding in findings)
        curve += ["; ", Strong("wrongly labelled ", "bad") if wrong else "labelled ", station.label]
    if station.cells:
        yield "Curve type", curve
    if station.coordinates:
        where: list[Span] = spaced(Value(cell) for cell in station.coordinates)
        yield "Latitude, longitude", [*where, " (", Where(station.coordinates[0], False), ")"]
    if station.rms_percent is not None:
        yield "RMS misfit", [f"{number(station.rms_percent, 3)}%"]
    if station.note:
        yield "Note", [station.note]
    yield "Audit", [tally(findings).capitalize()]


def _profile(station: Station, findings: Sequence[Finding]) -> DepthProfile | None:
    bases: list[float] = []
    for layer in station.layers[:-1]:
        if layer.base:
            bases.append(layer.base.value)
        elif layer.thickness:
            bases.append(sum(bases[-1:]) + layer.thickness.value)
        else:
            return None
    disputed = any(finding.kind == "depth_arithmetic" for finding in findings)
    warning = "Drawn from the printed depths, which do not add up" if disputed else None
    resistivities = [layer.resistivity.value for layer in station.layers]
    return DepthProfile(resistivities, bases, station.aquifer_layer, station.aquifer_term, warning) if bases else None


def area_blocks(engine: Engine, area: Area, on: date) -> list[Block]:
    evidence, stations = engine.evidence(area, Selection(on)), engine.reference.stations_in(area.scope)
    ranges = [one for one in engine.reference.ranges_in(area.scope) if one not in evidence.held_ranges]
    statements = [*evidence_statements(evidence), *map(range_statement, ranges)]
    blocks: list[Block] = [
        Heading(area.name, 1),
        Paragraph([f"{area_in_words(area)}. {_reach(engine, area)}"], "quiet"),
    ]
    blocks += section("What is on record", statements) or [Paragraph(["Nothing is on record here yet."])]
    blocks += section("Depths on record", list(depths_in(engine, evidence, on)))
    if points := station_points(stations):
        blocks.append(Illustration(PointMap(points), f"Stations in {area.name} that have coordinates."))
    holes = [hole for hole in engine.reference.drillings if hole.area_id == area.id]
    blocks += section("Boreholes", [borehole_in_words(hole, f"in {area.name}") for hole in holes[:_MOST_ROWS]])
    return with_references([*blocks, *_station_grid(engine, stations, on, f"Stations in {area.name}")])


def _reach(engine: Engine, area: Area) -> str:
    """Where an area's evidence counts as local."""
    extent, near = engine.reference.extents[area.id], distance(NEARBY_M)
    if area.only_regional:
        return f"As a {area.extent}, it is regional evidence only."
    reaches = [f"within {near} of its stations"] if extent.stations else []
    if isinstance(extent.place, Town):
        reaches.append(f"within {distance(town_reach_m(extent.place))} of the town's centre")
    elif extent.place:
        reaches.append("throughout the LGA")
    return f"It is local evidence {listing(reaches) or 'only when it is asked about by name'}."


def setting_blocks(reference: Reference, setting: Setting) -> list[Block]:
    areas = [[area.name] for area in reference.areas.values() if area.setting == setting]
    floor = f" No reading below {ohm_m(setting.floor_ohm_m)} is normal in it." if setting.floor_ohm_m else ""
    family = f"Its family is {setting.terrain or 'not known'}.{floor}"
    return [Heading(setting.name, 1), Paragraph([family]), *section("Its areas", areas)]


def source_blocks(engine: Engine, source: Source, on: date) -> list[Block]:
    stations = [station for station in engine.reference.stations.values() if station.source.id == source.id]
    ranges = [published for published in engine.reference.ranges if published.source.id == source.id]
    tables = [station.table for station in stations] + [published.low.table for published in ranges]
    searched = sum(table.found is not None for table in tables)
    in_pdf = f"{searched} of {count(len(tables), 'table')} checked against it" if searched else "Not checked against it"
    facts = [
        ("Kind", "The firm's own survey" if source.kind == "own" else "Published paper"),
        ("Transcribed by", source.transcriber),
        ("Licence", source.licence),
        ("PDF", in_pdf),
        ("Audit", tally(engine.facts.findings(on, stations)).capitalize() if stations else None),
    ]
    return [
        Heading(source.short, 1),
        References([source]),
        TableBlock((), [([name], [text]) for name, text in facts if text]),
        *section("What is on record", [range_statement(published) for published in ranges]),
        *_station_grid(engine, stations, on, "Its stations"),
    ]


def _station_grid(engine: Engine, stations: Sequence[Station], on: date, title: str) -> list[Block]:
    rows: list[list[Line]] = []
    for station in stations[:_MOST_ROWS]:
        standing = engine.standing(station, Selection(on))
        figure: Figure | None = standing.figure if isinstance(standing, Member) else None
        note = station.aquifer_term if isinstance(standing, Member) else f"not counted: {standing.why}"
        value, where = ([Value(figure, unit=False)], [Where(figure)]) if figure else (["–"], ["–"])
        rows.append([[Link(station.title, station)], value, [note], where])
    shown = f", the first {_MOST_ROWS} of {number(len(stations))}" if len(stations) > _MOST_ROWS else ""
    header = ("Station", "Resistivity (Ω·m)", "Layer", "Printed in")
    return [TableBlock(header, rows, [Strong(title), shown], numeric=frozenset({1}))] if rows else []
