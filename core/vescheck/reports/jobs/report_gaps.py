"""What a report still lacks, beyond what its job does."""

from collections.abc import Iterator

from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.outline import CHAPTERS
from vescheck.reports.jobs.gaps import applying, ground_gaps, point_gaps
from vescheck.reports.jobs.prose import prose_of, unfilled
from vescheck.wording import count, listing


def report_gaps(material: Material) -> list[str]:
    job, firm, assessment = material.job, material.firm, material.assessment
    undecided = material.first and not assessment.decided("drill")
    unknown = listing(one.name for one in material.by_name if not one.locality.setting)
    unplaced = listing(one.name for one in material.shortlist if not one.point.location)
    unchecked = listing(one.name for one in material.shortlist if any(not check.distance for check in one.hazards))
    lost = len(job.shown_photographs.keys() - material.pictures.keys())
    gaps = (
        (unknown, f"The ground is not known at {unknown}. Give the job's place, or choose its ground."),
        (unplaced, f"There is no position for {unplaced}."),
        (unchecked, f"Some hazards have not been checked at {unchecked}."),
        (lost, f"{count(lost, 'photograph is', 'photographs are')} missing or damaged, and left out."),
        (not (firm.name and firm.registration), "The firm's name or registration number is missing."),
    )
    return [
        *applying([(undecided, "No point has been chosen for drilling.")]),
        *ground_gaps(assessment),
        *point_gaps(assessment),
        *applying(gaps),
        *_unfilled(material),
        *material.edition.notices,
    ]


def _unfilled(material: Material) -> Iterator[str]:
    for chapter in CHAPTERS:
        fields = unfilled(prose_of(chapter, material).text, material)
        if fields and chapter.is_in(material.job, material.short):
            yield f"The text of “{chapter.title}” has {listing(fields)}, for which the job has no value."
