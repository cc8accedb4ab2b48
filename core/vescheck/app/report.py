"""The firm's details, and a job's report and exports."""

import struct
from dataclasses import asdict, fields
from pathlib import Path

from vescheck.app.data_files import record_gaps
from vescheck.app.jobs import Jobs
from vescheck.app.workspace import Workspace
from vescheck.disk import MEGABYTE, read_capped, write_atomically
from vescheck.errors import InputError, StorageError
from vescheck.progress import Progress
from vescheck.reports.citations import Style, ris
from vescheck.reports.document import cited_sources
from vescheck.reports.exports import tables_zip
from vescheck.reports.jobs.firm import Firm
from vescheck.reports.jobs.siting import TITLE, siting_report
from vescheck.reports.paper import Bitmap, Printable
from vescheck.wording import listing

FORMATS = {
    ".docx": "Report for Word",
    ".pdf": "Report as PDF",
    ".xlsx": "Points, layers and readings for Excel",
    ".csv": "Points as CSV",
    ".zip": "Every table as CSV, zipped",
    ".geojson": "Points as GeoJSON, for QGIS",
    ".kml": "Points as KML, for Google Earth",
    ".gpx": "Points as GPX, for a GPS",
    ".ris": "References as RIS",
}
DRAWN = (".docx", ".pdf")
"""The formats with pictures, which the front end renders from `SitingReport.paper`."""
MAX_LOGO_BYTES = 10 * MEGABYTE
_PNG_START = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"


class Letterhead:
    def __init__(self, workspace: Workspace) -> None:
        self._settings, self._logo = workspace.settings, workspace.home / "logo.png"

    @property
    def firm(self) -> Firm:
        saved = self._settings.get("firm")
        return Firm(**{field.name: str(saved.get(field.name) or "") for field in fields(Firm)})

    @firm.setter
    def firm(self, firm: Firm) -> None:
        self._settings.update("firm", asdict(firm))

    @property
    def style(self) -> Style:
        return "harvard" if self._settings.preferences("reports").get("style") == "harvard" else "apa"

    @style.setter
    def style(self, style: Style) -> None:
        self._settings.update("reports", {"style": style})

    @property
    def logo(self) -> Bitmap | None:
        if not self._logo.exists():
            return None
        data = read_capped(self._logo, MAX_LOGO_BYTES, StorageError)
        size = struct.unpack_from(">II", data.ljust(24, b"\0"), len(_PNG_START))
        if not (data.startswith(_PNG_START) and data.endswith(b"IEND\xaeB`\x82") and all(size)):
            raise StorageError(f"{self._logo} is damaged. Choose the firm's logo again.")
        return Bitmap(data, size)

    def set_logo(self, png: bytes | None) -> None:
        if png:
            write_atomically(self._logo, png)
            return
        try:
            self._logo.unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"{self._logo} cannot be removed: {error.strerror or error}.") from error


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"The name {path.name} must end in {listing(FORMATS, 'or')}, which says what to write.")
    return path.suffix.lower()


class SitingReport:
    def __init__(self, jobs: Jobs, job_id: str, progress: Progress | None = None) -> None:
        letterhead, library, now = Letterhead(jobs.workspace), jobs.library, jobs.workspace.now()
        self.assessment, self._firm = jobs.assessed(job_id, progress), letterhead.firm
        self.job, self._clashes = self.assessment.job, len(jobs.store.clashes(job_id))
        blocks = siting_report(self.assessment, self._firm, library.engine, library.edition, now.date())
        title = f"{TITLE}: {self.job.site}"
        self.paper = Printable(
            title, blocks, now, letterhead.style, self._firm.name, self._firm.contact, letterhead.logo
        )

    def undrawn(self, suffix: str) -> bytes:
        """The file in any of `FORMATS` but those that are `DRAWN` and the `DATA_FORMATS`."""
        if suffix == ".zip":
            return tables_zip(self.paper.blocks, self.paper.style)
        return ris(cited_sources(self.paper.blocks)).encode()

    def gaps(self, suffix: str) -> list[str]:
        """What the user should know before sending the file."""
        points, firm, drawn = self.job.points, self._firm, suffix in DRAWN
        candidates = self.assessment.candidates
        undecided = listing(point.name for point in points if point.recommendation.decision is None)
        unfitted = listing(point.name for point in points if point.sounding and not point.sounding.interpretation)
        unknown = listing(one.name for one in candidates if not one.locality.setting)
        gaps = (
            (drawn and undecided, f"There is no recommendation for {undecided}."),
            (drawn and unknown, f"The ground is not known at {unknown}. Give the job's place, or choose its ground."),
            (drawn and unfitted, f"No model could be fitted to the sounding at {unfitted}."),
            (drawn and not (firm.name and firm.registration), "The firm's name or registration number is missing."),
        )
        return [*(gap for applies, gap in gaps if applies), *record_gaps(self.assessment, self._clashes)]
