"""`vescheck audit`."""

from pathlib import Path
from typing import Annotated

import typer

from vescheck.app.office.layer_tables import audit_entries, entries_of
from vescheck.app.workspace import Workspace
from vescheck.reports.as_json import audit_json
from vescheck.reports.document import Paragraph, with_references
from vescheck.reports.findings import finding_blocks, tally
from vescheck.reports.surveys import table_audit_blocks
from vescheck.wording import count
from vescheck_desktop.cli.output import AsJson, show, show_json
from vescheck_desktop.cli.reading import (
    ColumnsFlag,
    DatumFlag,
    DecimalMarkFlag,
    LengthUnitFlag,
    ZoneFlag,
    read_answering,
)


def audit(
    file: Annotated[
        Path | None, typer.Argument(help="A layer table, a PDF or a Word file. Without it, the snapshot.")
    ] = None,
    columns: ColumnsFlag = None,
    length_unit: LengthUnitFlag = None,
    decimal_mark: DecimalMarkFlag = None,
    zone: ZoneFlag = None,
    datum: DatumFlag = None,
    as_json: AsJson = False,
) -> None:
    """List the inconsistencies in the snapshot's sources, or in any layer table."""
    if file is None:
        if columns or length_unit or decimal_mark:
            raise typer.BadParameter("--columns, --length-unit and --decimal-mark describe a FILE.")
        if zone or datum:
            raise typer.BadParameter("--zone and --datum describe a FILE.")
        _audit_snapshot(as_json)
        return
    contents = read_answering(
        file, columns=columns, length_unit=length_unit, decimal_mark=decimal_mark, zone=zone, datum=datum
    )
    stations, findings, _ = audit_entries(entries_of(contents, file.stem), file.name)
    if as_json:
        show_json(audit_json(stations, findings, contents.warnings))
    else:
        show(table_audit_blocks(stations, findings, contents.warnings))


def _audit_snapshot(as_json: bool) -> None:
    library = Workspace().open_library()
    stations, findings = library.reference.stations.values(), library.findings()
    if as_json:
        show_json(audit_json(stations, findings))
        return
    summary = Paragraph([f"{count(len(stations), 'station')}: {tally(findings)}."])
    show(with_references([summary, *(block for finding in findings for block in finding_blocks(finding))]))
