"""What a report still lacks. None of it stops the report, and none of it is said to the client."""

from collections.abc import Iterator

from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.outline import CHAPTERS
from vescheck.reports.jobs.prose import prose_of, unfilled
from vescheck.wording import count, listing


def report_gaps(material: Material) -> list[str]:
    job, firm, points = material.job, material.firm, material.by_name
    decided = any(one.decision == "drill" for one in points)
    undecided = listing(one.name for one in points if one.decision is None)
    suggested = listing(one.name for one in points if one.has_suggestions)
    unknown = listing(one.name for one in points if not one.locality.setting)
    unfitted = listing(one.name for one in points if one.point.sounding and not one.profile)
    far = listing(one.name for one in points if one.id in material.assessment.far)
    unplaced = listing(one.name for one in material.shortlist if not one.point.location)
    unchecked = listing(one.name for one in material.shortlist if any(not check.distance for check in one.hazards))
    lost = len(job.shown_photographs.keys() - material.pictures.keys())
    gaps = (
        (not decided and material.first, "No point has been chosen for drilling."),
        (decided and undecided, f"There is no recommendation for {undecided}."),
        (suggested, f"Suggestions have not been accepted, and are marked as such, at {suggested}."),
        (job.unranked and points[1:], "The order of preference is only suggested."),
        (unknown, f"The ground is not known at {unknown}. Give the job's place, or choose its ground."),
        (unfitted, f"No model could be fitted to the sounding at {unfitted}."),
        (far, f"Far from the job's other points: {far}."),
        (unplaced, f"There is no position for {unplaced}."),
        (unchecked, f"Some hazards have not been checked at {unchecked}."),
        (lost, f"{count(lost, 'photograph is', 'photographs are')} missing or damaged, and left out."),
        (not (firm.name and firm.registration), "The firm's name or registration number is missing."),
    )
    return [*(gap for applies, gap in gaps if applies), *_unfilled(material), *material.edition.notices]


def _unfilled(material: Material) -> Iterator[str]:
    for chapter in CHAPTERS:
        fields = unfilled(prose_of(chapter, material).text, material)
        if fields and chapter.is_in(material.job, material.short):
            yield f"The text of “{chapter.title}” has {listing(fields)}, for which the job has no value."
