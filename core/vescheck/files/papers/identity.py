"""Whether a PDF is a given paper, and not a neighbour's that cites it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from rapidfuzz import fuzz

from vescheck.files.papers.search import Identity, Match, Paper
from vescheck.files.pdf.layout import Run, lay_out, runs_of
from vescheck.files.pdf.page import Page
from vescheck.files.pdf.pdfium import Pdf
from vescheck.progress import Progress
from vescheck.wording import folded, quoted

# Repositories put a cover sheet or two before a paper's own first page.
_FRONT_PAGES = 3
_SUBTITLE_WORDS = 9
_REFERENCES = re.compile(r"\d*(?:references?|bibliography|workscited|literaturecited)")
_ABOUT_ANOTHER = re.compile(r"(?:comments? on|reply to|erratum|corrigendum|correction|review of)\b", re.I)


def identify(pdf: Pdf, paper: Paper, progress: Progress | None = None) -> Identity:
    """Yes needs the title set as a title, and the DOI or the first author on the same page.

    Survey titles often differ by one place name, so only a letter or two may differ, and only with both.
    """
    pages = pdf.pages(progress, most=_FRONT_PAGES)
    title = folded(paper.title)
    doi = re.sub(r"^.*?(?=10\.)", "", paper.doi or "").strip()
    surname = paper.authors[0].partition(",")[0] if paper.authors else ""
    reason = f"The title {quoted(paper.title, 200)} does not head its opening pages."
    for page in pages:
        runs = runs_of(lay_out([page])[0])
        front = list(takewhile(lambda run: not _REFERENCES.fullmatch(folded(run.text)), runs))
        text = " ".join(run.text for run in front)
        has_doi = bool(doi) and _prints_doi(text, doi)
        has_author = folded(surname) in folded(text)
        likeness = max((fuzz.ratio(title, heading) for heading in _headings(front, page)), default=0)
        if has_doi and (likeness == 100 or (likeness >= 98.5 and has_author and _prints_doi(text, doi, first=True))):
            return Identity(Match.YES, f"Page {page.number} has the paper's title and DOI.")
        if likeness == 100 and has_author:
            also = " and first author" if surname else ""
            return Identity(Match.YES, f"Page {page.number} has the paper's title{also}.")
        if likeness == 100:
            reason = f"Page {page.number} has the paper's title, but neither its DOI nor {surname}'s name."
        elif title in folded(" ".join(run.text for run in runs)) or has_doi:
            reason = f"Page {page.number} mentions the paper, but the PDF has another title."
        if len(front) < len(runs):
            break
    if _may_hide_the_title(pages):
        return Identity(Match.CANNOT_TELL, f"{pdf.name} opens with a scan. Look at its title yourself.")
    return Identity(Match.NO, f"{pdf.name} is not this paper. {reason}")


def _may_hide_the_title(pages: list[Page]) -> bool:
    """A scan, even one with recognised text, comes before any full page of real text."""
    opening = takewhile(lambda page: page.is_scan or page.covered() > 0.9 or len(page.words) < 150, pages)
    return any(page.is_scan or page.covered() > 0.9 for page in opening)


def _prints_doi(text: str, doi: str, first: bool = False) -> bool:
    """The whole DOI, even if a line breaks it. With `first`, no other DOI may come before it."""
    found = re.search(" ?".join(map(re.escape, doi)) + r"(?!\w|[./-]\w)", text, re.IGNORECASE)
    return found is not None and not (first and re.search(r"10\.\d{4,}/", text[: found.start()]))


def _headings(runs: list[Run], page: Page) -> Iterator[str]:
    """Whole lines that stand where a title can: first on the page, or larger or bolder."""
    sizes = sorted(word.size for word in page.words)
    for at, first in enumerate(runs[:200]):
        above = runs[at - 1] if at else None
        if above and (_ABOUT_ANOTHER.match(above.text) or (above.looks_like(first) and 0 < first.drop(above) < 1.5)):
            continue
        if not (first.bold or first.size > 1.1 * sizes[len(sizes) // 2] or (at < 5 and page.number == 1)):
            continue
        text = ""
        for run in runs[at : at + 12]:
            # A cover may set the rest of a title smaller, on short lines of its own.
            if abs(run.size - first.size) > 0.1 * first.size and len(run.words) > _SUBTITLE_WORDS:
                break
            text += folded(re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+$", "", run.text))
            yield text
