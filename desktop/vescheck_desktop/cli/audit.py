"""`vescheck audit`."""

from vescheck.app.workspace import Workspace
from vescheck.reports.as_json import finding_json, station_json
from vescheck.reports.document import Paragraph, with_references
from vescheck.reports.findings import finding_blocks, tally
from vescheck.wording import count
from vescheck_desktop.cli.output import AsJson, show, show_json


def audit(as_json: AsJson = False) -> None:
    """List the inconsistencies in the snapshot's sources."""
    library = Workspace().open_library()
    stations, findings = library.reference.stations.values(), library.findings()
    if as_json:
        show_json({"stations": list(map(station_json, stations)), "findings": list(map(finding_json, findings))})
        return
    summary = Paragraph([f"{count(len(stations), 'station')}: {tally(findings)}."])
    show(with_references([summary, *(block for finding in findings for block in finding_blocks(finding))]))
