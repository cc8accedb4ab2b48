"""Where one figure comes from, and what was found in a paper's PDF."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from vescheck.reference.figures import Figure, Source, Table
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.reports.citations import doi_url
from vescheck.reports.document import Block, Heading, Line, Link, Paragraph, References, Strong, TableBlock
from vescheck.reports.findings import STANDING_TONES
from vescheck.rules.evidence import Engine
from vescheck.spots import InTable
from vescheck.wording import count, listing


def printed_figures(reference: Reference, source: Source) -> dict[Figure, Station | None]:
    """Every figure transcribed from a source, with the station that it is printed under."""
    figures: dict[Figure, Station | None] = {}
    for station in reference.stations.values():
        if station.source.id == source.id or station.rows or station.amendments:
            amended = (amendment.figure for amendment in station.amendments)
            figures |= {cell: station for cell in (*station.figures, *amended) if cell.source.id == source.id}
    ranges = (published for published in reference.ranges if published.source.id == source.id)
    return figures | {cell: None for published in ranges for cell in (published.low, published.high)}


def by_table(figures: Iterable[Figure]) -> dict[str, tuple[Table, list[Figure]]]:
    """Each table with its figures, by the table's id."""
    tables: dict[str, tuple[Table, list[Figure]]] = {}
    for figure in figures:
        tables.setdefault(figure.table.id, (figure.table, []))[1].append(figure)
    return tables


def figure_blocks(engine: Engine, figure: Figure, station: Station | None, on: date) -> list[Block]:
    source, table = figure.source, figure.table
    address, has_pages = doi_url(source), not isinstance(figure.spot, InTable)
    facts: list[tuple[str, Line]] = [
        ("Value", [Strong(figure.shown), f", {figure.quantity}"]),
        ("Station", [Link(station.title, station)] if station else []),
        ("Printed in", [table.title]),
        ("Row", [figure.row.removeprefix("row ")] if figure.row else []),
        ("PDF page", [str(figure.page) if figure.page else "Not known"] if has_pages else []),
        ("Transcribed by", [source.transcriber or "Not recorded"]),
        ("Found in the PDF" if has_pages else "Found in the document", _found(figure)),
        ("DOI", [Link(source.doi or "", address)] if address else ["None recorded"]),
    ]
    return [
        Heading(f"{figure.shown} in {source.short}", 1),
        *(_warnings(engine, figure, station, on) if station else ()),
        TableBlock((), [([name], line) for name, line in facts if line]),
        Heading("Source"),
        References([source]),
    ]


def _found(figure: Figure) -> Line:
    if figure.converted:
        return ["It is printed in other units or another form, and was converted."]
    if figure.found_in_pdf is None:
        return ["Not checked. It is as transcribed."]
    return [Strong("Yes", "good")] if figure.found_in_pdf else [Strong("No", "bad"), ": not found on that page."]


def _warnings(engine: Engine, figure: Figure, station: Station, on: date) -> Iterator[Block]:
    for finding in engine.facts.findings(on, [station]):
        for standing in ("set aside", "disputed"):
            if any(figure in finding.figures(named, standing) for named in finding.stations):
                opening = Strong(f"{standing.capitalize()}. ", STANDING_TONES[standing])
                yield Paragraph([opening, f"{finding.text} {finding.trust}"])


def search_blocks(figures: Mapping[Figure, Station | None], questions: Mapping[str, str]) -> list[Block]:
    """For each table of a paper: its page, and which figures were found there. `questions` is by table id."""
    rows: list[list[Line]] = []
    for table, cells in by_table(figures).values():
        owners = {figures[cell] for cell in cells}
        owner = owners.pop() if len(owners) == 1 else None
        page = str(table.page) if table.page else "–"
        outcome = _outcome(table, cells, questions.get(table.id))
        rows.append([[Link(table.title, cells[0]), f", {owner.title}" if owner else ""], [page], outcome])
    sought = [figure for figure in figures if figure.spot or not figure.converted]
    found = sum(bool(figure.found_in_pdf) for figure in sought)
    summary = Strong(f"{found} of {count(len(sought), 'transcribed figure')} found in the PDF.")
    return [
        Paragraph([summary, " Choose a table to see its page, or to set it."]),
        TableBlock(("Table", "Page", "Found"), rows),
    ]


def _outcome(table: Table, cells: Sequence[Figure], question: str | None) -> Line:
    converted = [cell for cell in cells if cell.converted and not cell.spot]
    cells = [cell for cell in cells if cell not in converted]
    also = [f" {count(len(converted), 'converted figure')} not sought."] if converted else []
    if table.found is None and not any(cell.spot for cell in cells):
        if question:
            return [Strong("Needs you. ", "doubt"), question]
        return ["Not searched: the page may be a picture." if table.page else "The page is not known."]
    missing = [f"{cell.cell} ({cell.text})" for cell in cells if not cell.found_in_pdf]
    if not missing:
        return [Strong(f"All {len(cells)}{'.' * bool(also)}", "good"), *also]
    return [Strong(f"{len(cells) - len(missing)} of {len(cells)}. ", "bad"), f"Not found: {listing(missing)}.", *also]
