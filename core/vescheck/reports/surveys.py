"""A layer table that is not yet in the library, as a document."""

from collections.abc import Sequence

from vescheck.earth.layers import written_text
from vescheck.files.sheets.contents import Front, StationModel
from vescheck.reference.stations import AquiferRow, Station
from vescheck.reports.document import Block, Bullets, Line, Paragraph, Strong, TableBlock, section
from vescheck.reports.findings import SEVERITY_TONES, tally
from vescheck.rules.curves import check_label, station_curve_type
from vescheck.rules.findings import Finding
from vescheck.rules.layer_audits import depth_sums
from vescheck.wording import OHM_M, count, listing, number


def table_audit_blocks(
    stations: Sequence[Station], findings: Sequence[Finding], warnings: Sequence[str]
) -> list[Block]:
    return [
        Paragraph([Strong(f"{count(len(stations), 'station')}: {tally(findings)}."), f" {_checked(stations)}"]),
        *(block for finding in findings for block in _finding(finding)),
        *section("While reading", [[warning] for warning in warnings]),
    ]


def front_blocks(front: Front, stations: int) -> list[Block]:
    """What a document seems to be."""
    stated = front.range and f"{front.range.low} to {front.range.high} {OHM_M}: “{front.range.sentence}”"
    facts = {
        "Title": front.title,
        "Authors": "; ".join(front.authors),
        "Year": front.year,
        "DOI": front.doi,
        "Range": stated,
    }
    rows: list[list[Line]] = [[[name], [str(value)]] for name, value in facts.items() if value]
    found = f"{count(stations, 'station')} found." if stations else "No table of layers or aquifers was found."
    return [*([TableBlock((), rows, ["Proposed from the document"])] if rows else []), Paragraph([found])]


def model_in_words(model: StationModel) -> str:
    words = [f"a model of {count(len(model.layers), 'layer')}"] if model.layers else []
    if aquifer := model.aquifer:
        which = f"layer {model.aquifer_layer} is the aquifer," if model.aquifer_layer else "an aquifer of"
        words.append(f"{which} {written_text(aquifer.resistivity)} {OHM_M}")
    if model.printed:
        words.append(", ".join(filter(None, [model.table, model.page and f"PDF page {model.page}"])))
    return "; ".join([*words, *(["machine-read, so compare it with the picture"] if model.machine_read else [])])


def entry_blocks(station: Station, findings: Sequence[Finding], notes: Sequence[str]) -> list[Block]:
    """What is wrong with a station, then its layers as they were read, to hold against the page."""
    doubted = {cell for finding in findings for cell in finding.figures(station, "disputed")}
    rows: list[list[Line]] = [
        [
            [str(layer.number)],
            *(
                [Strong(f"✗ {cell.text}", "bad") if cell in doubted else cell.text] if cell else ["–"]
                for cell in (layer.resistivity, layer.thickness, layer.base)
            ),
            [station.aquifer_term.capitalize() if layer.number == station.aquifer_layer else ""],
        ]
        for layer in station.layers
    ]
    header = ("Layer", "Resistivity (Ω·m)", "Thickness (m)", "Depth to base (m)", "")
    return [
        *(Paragraph([Strong(f"{found.title}. ", SEVERITY_TONES[found.severity]), found.text]) for found in findings),
        *(Paragraph([note], "doubt") for note in notes),
        *(
            [TableBlock(header, rows, [Strong(f"{station.title}, as it was read")], numeric=frozenset({1, 2, 3}))]
            if rows
            else []
        ),
        *(Paragraph([Strong(f"The aquifer at {station.title}: "), _row_in_words(row)]) for row in station.rows),
    ]


def _row_in_words(row: AquiferRow) -> str:
    return f"{listing(f'{cell.quantity} {cell.shown}' for cell in row.figures)}."


def _finding(finding: Finding) -> list[Block]:
    opening = Strong(f"{finding.severity.capitalize()}. ", SEVERITY_TONES[finding.severity])
    return [Paragraph([opening, finding.text]), Bullets([[line] for line in (*finding.working, finding.trust)])]


def _checked(stations: Sequence[Station]) -> str:
    """A table that leaves nothing to check has no findings either, which must not pass for a clean one."""
    depths = sum(any(depth_sums(station)) for station in stations)
    labels = sum(
        check_label(station.label.text, derived) != "cannot be checked"
        for station in stations
        if station.label and (derived := station_curve_type(station))
    )
    return (
        f"Depths could be checked against thicknesses at {number(depths) if depths else 'none'} of them, "
        f"and a curve label at {number(labels) if labels else 'none'}."
    )
