"""In-text citations and reference lists in APA and Harvard, and RIS for reference managers."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple
from urllib.parse import quote

from vescheck.reference.figures import Source
from vescheck.wording import day, listing

Style = Literal["apa", "harvard"]
_UNPUBLISHED = {
    "own": "Unpublished in-house survey",
    "decision": "Unpublished office decision",
    "erratum": "Erratum",
}


class Citation(NamedTuple):
    """One reference: plain text, then what is set in italics, then plain text, then its address."""

    before: str
    italic: str
    after: str
    url: str | None

    def __str__(self) -> str:
        return f"{self.before}{self.italic}{self.after} {self.url or ''}".rstrip()


def in_text(source: Source, style: Style = "apa") -> str:
    return source.short if style == "apa" else source.short.replace(" & ", " and ")


def doi_url(source: Source) -> str | None:
    return f"https://doi.org/{quote(source.doi, safe='/():;')}" if source.doi else None


def entries(sources: Iterable[Source], style: Style = "apa") -> list[Citation]:
    """In alphabetical order. What is not known of a source is left out, never made up."""
    return sorted((entry(source, style) for source in sources), key=lambda item: item.before.casefold())


def entry(source: Source, style: Style = "apa") -> Citation:
    title, url = source.title.rstrip("."), doi_url(source)
    issue = f"({source.issue})" if source.issue else ""
    pages = source.pages.replace("-", "–") if source.pages else None
    note = _UNPUBLISHED.get(source.kind)
    dated = f", {day(source.published)}" if source.published else ""
    if style == "apa":
        opening = f"{_apa_authors(source)} ({source.year or 'n.d.'}{source.letter}). ".lstrip()
        if not title:
            return Citation(opening.rstrip(), "", "", url)
        if not source.journal:
            return Citation(opening, title, f" [{note}{dated}]." if note else ".", url)
        journal = ", ".join(filter(None, [source.journal, source.volume]))
        return Citation(f"{opening}{title}. ", journal, f"{issue}{f', {pages}' if pages else ''}.", url)
    opening = f"{listing(source.authors, most=200)} ({source.year or 'no date'}{source.letter}) ".lstrip()
    available = " Available at:" if url else ""
    if not title:
        return Citation(opening.rstrip(), "", available, url)
    if not source.journal:
        return Citation(opening, title, f". {note}{dated}.{available}" if note else f".{available}", url)
    where = [f"{source.volume or ''}{issue}", pages and f"{'pp.' if '–' in pages else 'p.'} {pages}"]
    after = "".join(f", {part}" for part in where if part)
    return Citation(f"{opening}‘{title}’, ", source.journal, f"{after}.{available}", url)


def ris(sources: Iterable[Source]) -> str:
    lines = []
    for source in sources:
        first, _, last = (source.pages or "").replace("–", "-").partition("-")
        fields = [
            ("TY", "JOUR" if source.kind in ("paper", "erratum") else "UNPB"),
            *(("AU", author) for author in source.authors),
            *zip(
                ("TI", "PY", "JO", "VL"),
                (source.title, source.year, source.journal, source.volume),
                strict=True,
            ),
            *zip(
                ("IS", "SP", "EP", "DO", "UR"),
                (source.issue, first, last, source.doi, doi_url(source)),
                strict=True,
            ),
        ]
        lines += [f"{tag}  - {' '.join(str(value).split())}" for tag, value in fields if value] + [
            "ER  - ",
            "",
        ]
    return "\r\n".join(lines)


def _apa_authors(source: Source) -> str:
    names = [re.sub(r"(?<=\b[A-Z]\.)(?=[A-Z]\.)", " ", author) for author in source.authors]
    return f"{', '.join(names[:-1])}, & {names[-1]}" if len(names) > 1 else "".join(names)
