"""The firm's details, and a job's report and exports."""

import struct
from dataclasses import asdict, fields
from pathlib import Path

from vescheck.app.jobs import Jobs
from vescheck.app.photographs import Photographs
from vescheck.app.workspace import Workspace
from vescheck.disk import MEGABYTE, read_capped, write_atomically
from vescheck.errors import InputError, StorageError
from vescheck.jobs.assessment import Assessment
from vescheck.progress import Progress
from vescheck.reports.citations import Style, ris
from vescheck.reports.document import cited_sources
from vescheck.reports.exports import tables_zip
from vescheck.reports.jobs.chapters.cover import TITLE
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.firm import Firm
from vescheck.reports.jobs.gaps import record_gaps
from vescheck.reports.jobs.report_gaps import report_gaps
from vescheck.reports.jobs.siting import siting_report
from vescheck.reports.jobs.table_files import job_tables
from vescheck.reports.paper import Bitmap, Printable
from vescheck.wording import listing

FORMATS = {
    ".docx": "Report for Word",
    ".pdf": "Report as PDF",
    ".xlsx": "Points, layers and readings for Excel",
    ".csv": "Points as CSV",
    ".zip": "Tables as CSV, zipped",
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
    def prose(self) -> dict[str, str]:
        """The firm's own text for chapters, by `prose.firm_key`."""
        return {key: text for key, text in self._settings.get("prose").items() if isinstance(text, str)}

    def keep_prose(self, key: str, text: str | None) -> None:
        """None brings back the default."""
        self._settings.update("prose", {key: text})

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


def material_for(jobs: Jobs, assessment: Assessment, *, short: bool = False) -> Material:
    """In the job's own form, unless the short one is asked for."""
    letterhead, library, workspace = Letterhead(jobs.workspace), jobs.library, jobs.workspace
    return Material(
        assessment,
        letterhead.firm,
        library.engine,
        library.edition,
        workspace.today(),
        short or assessment.job.short_report,
        Photographs(workspace.home, jobs.store).picture,
        letterhead.prose,
    )


def gaps_in(jobs: Jobs, material: Material) -> list[str]:
    """What the user should know before sending the report."""
    return [*report_gaps(material), *record_gaps(material.assessment, len(jobs.store.clashes(material.job.id)))]


class SitingReport:
    def __init__(self, jobs: Jobs, job_id: str, progress: Progress | None = None, *, short: bool = False) -> None:
        letterhead, progress = Letterhead(jobs.workspace), progress or Progress()
        material = material_for(jobs, jobs.assessed(job_id, progress), short=short)
        self._material = material
        self._gaps = gaps_in(jobs, material)
        self._record_gaps = record_gaps(material.assessment, len(jobs.store.clashes(job_id)))
        self.paper = Printable(
            f"{TITLE}: {material.job.site}",
            siting_report(material, progress),
            jobs.workspace.now(),
            letterhead.style,
            material.firm.name,
            material.firm.contact,
            letterhead.logo,
        )

    def undrawn(self, suffix: str) -> bytes:
        """The file in any of `FORMATS` but those that are `DRAWN` and the `DATA_FORMATS`."""
        if suffix == ".zip":
            return tables_zip(job_tables(self._material), self.paper.style)
        return ris(cited_sources(self.paper.blocks)).encode()

    def gaps(self, suffix: str) -> list[str]:
        """What the user should know before sending the file."""
        return self._gaps if suffix in DRAWN else self._record_gaps
