"""The cover, and the few lines that stand in for it."""

from vescheck.reports.document import Block, Cover, Heading, PageBreak
from vescheck.reports.jobs.chapters.location import place_of
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.method import days_surveyed
from vescheck.reports.jobs.chapters.parts import facts
from vescheck.wording import day

TITLE = "Borehole siting report"


def blocks(material: Material, prose: list[Block]) -> list[Block]:
    job, firm = material.job, material.firm
    kind = "Geophysical survey by vertical electrical sounding" if material.soundings else ""
    details = facts(
        ("Prepared for", job.client),
        ("Prepared by", ", ".join(filter(None, [firm.signatory, firm.name]))),
        ("Our reference", job.reference),
        ("Surveyed", days_surveyed(material)),
        ("Date of this report", day(material.today)),
    )
    return [Cover(TITLE, job.site, [*filter(None, [place_of(material), kind])]), *details, *prose, PageBreak()]


def heading(material: Material) -> list[Block]:
    """For a report with no cover."""
    job = material.job
    dated = f"{day(material.today)}{f'. Our reference: {job.reference}' if job.reference else ''}"
    details = facts(
        ("Site", job.site), ("Client", job.client), ("Surveyed", days_surveyed(material)), ("Reported", dated)
    )
    return [Heading(TITLE, 1), *details]
