"""The report's chapters, in order."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from vescheck.jobs.model import Job
from vescheck.reports.document import Block
from vescheck.reports.jobs.chapters import (
    comparison,
    conclusions,
    cover,
    curves,
    geology,
    hazards,
    limits,
    location,
    method,
    photographs,
    readings,
    results,
    sign_off,
    sources,
    summary,
)
from vescheck.reports.jobs.chapters.material import Material


def _no_prose(material: Material) -> str:
    return ""


class Chapter(NamedTuple):
    key: str
    """Its name in a job and in the firm's settings."""
    title: str
    blocks: Callable[[Material, list[Block]], Iterable[Block]] | None
    """Given its prose, all that stands under its heading. None where that follows from the other chapters."""
    default_prose: Callable[[Material], str] = _no_prose
    kind: Literal["front", "numbered", "unnumbered", "appendix"] = "numbered"
    required: bool = False
    in_short_form: bool = True
    starts_a_page: bool = False
    """In the full form."""

    def is_in(self, job: Job, short: bool) -> bool:
        chosen = job.chapters.get(self.key)
        return self.required or (chosen == "in" if chosen else self.in_short_form or not short)


COVER = Chapter("cover", "Cover", cover.blocks, kind="front", in_short_form=False)
CONTENTS = Chapter("contents", "Contents", None, kind="front", in_short_form=False)
SUMMARY = Chapter("summary", "Summary", summary.blocks, summary.default_prose, required=True)
GEOLOGY = Chapter("geology", "Geology and hydrogeology", geology.blocks, geology.default_prose)
COMPARISON = Chapter("comparison", "Comparison with the record", comparison.blocks, comparison.default_prose)
REFERENCES = Chapter("references", "References", None, kind="unnumbered", required=True, starts_a_page=True)
PHOTOGRAPHS = Chapter("photographs", "Photographs", photographs.blocks, kind="unnumbered", starts_a_page=True)
STATIONS = Chapter("stations", "Stations compared with", sources.stations, kind="appendix", in_short_form=False)
CHAPTERS = (
    COVER,
    CONTENTS,
    SUMMARY,
    Chapter("location", "Location", location.blocks, starts_a_page=True),
    GEOLOGY,
    Chapter("method", "Method", method.blocks, method.default_prose),
    Chapter("results", "Results", results.blocks),
    COMPARISON,
    Chapter("hazards", "Hazards", hazards.blocks, hazards.default_prose),
    Chapter("conclusions", "Conclusions and recommendations", conclusions.blocks, conclusions.default_prose),
    Chapter("limits", "Limits of this report", limits.blocks, limits.default_prose),
    Chapter("sign_off", "Sign-off", sign_off.blocks, kind="unnumbered", required=True),
    REFERENCES,
    PHOTOGRAPHS,
    Chapter(
        "curves", "Curves and layers at the other points", curves.other_curves, kind="appendix", starts_a_page=True
    ),
    Chapter("readings", "Field readings", readings.blocks, kind="appendix"),
    STATIONS,
)


def chapter_with(key: str) -> Chapter | None:
    return next((chapter for chapter in CHAPTERS if chapter.key == key), None)
