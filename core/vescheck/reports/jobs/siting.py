"""The siting report as a document: its chapters, numbered, with their contents and references."""

from collections.abc import Iterator, Mapping
from itertools import count
from string import ascii_uppercase

from vescheck.progress import Progress
from vescheck.reports.document import Block, Contents, Heading, PageBreak, References, cited_sources
from vescheck.reports.jobs.chapters import cover
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.outline import (
    CHAPTERS,
    COMPARISON,
    CONTENTS,
    COVER,
    REFERENCES,
    STATIONS,
    SUMMARY,
    Chapter,
)
from vescheck.reports.jobs.prose import prose_blocks, prose_of

Chapters = dict[Chapter, list[Block]]


def siting_report(material: Material, progress: Progress) -> list[Block]:
    written = written_chapters(material, progress)
    blocks = [] if COVER in written else cover.heading(material)
    before = None
    for chapter, its_blocks in written.items():
        # The summary has a page to itself, so that it can be handed on alone.
        if before in (CONTENTS, SUMMARY) or (before and chapter.starts_a_page and not material.short):
            blocks.append(PageBreak())
        blocks += its_blocks
        before = chapter
    return blocks


def written_chapters(material: Material, progress: Progress) -> Chapters:
    """Those that are in the report and have something to say, in order, each under its heading."""
    included = [chapter for chapter in CHAPTERS if chapter.is_in(material.job, material.short)]
    bodies: Chapters = {}
    for done, chapter in enumerate(included):
        progress.step("Writing the chapters", done / len(included))
        bodies[chapter] = body_of(chapter, material)
    bodies[REFERENCES] = _references(material, bodies)
    written = dict(_headed(bodies))
    if CONTENTS in written:
        listed = [one for blocks in written.values() for one in blocks if isinstance(one, Heading) and one.level <= 3]
        written[CONTENTS] = [Contents(listed)]
    return written


def body_of(chapter: Chapter, material: Material) -> list[Block]:
    if chapter.blocks is None:
        return []
    return list(chapter.blocks(material, prose_blocks(prose_of(chapter, material).text, material)))


def _references(material: Material, bodies: Mapping[Chapter, list[Block]]) -> list[Block]:
    """What is cited, and the sources of any stations that are drawn or counted."""
    blocks = [block for body in bodies.values() for block in body]
    if COMPARISON in bodies or STATIONS in bodies:
        blocks += [References(answer.record_sources) for _, answer in material.answers]
    sources = cited_sources(blocks)
    return [References(sources)] if sources else []


def _headed(bodies: Mapping[Chapter, list[Block]]) -> Iterator[tuple[Chapter, list[Block]]]:
    numbers, letters = count(1), iter(ascii_uppercase)
    for chapter, body in bodies.items():
        if chapter.kind == "front":
            yield chapter, body
        elif body and chapter.kind == "numbered":
            yield chapter, list(_numbered(next(numbers), chapter.title, body))
        elif body:
            label = f"Appendix {next(letters)}. " if chapter.kind == "appendix" else ""
            yield chapter, [Heading(label + chapter.title), *body]


def _numbered(number: int, title: str, body: list[Block]) -> Iterator[Block]:
    sections = count(1)
    yield Heading(f"{number}. {title}")
    for block in body:
        is_section = isinstance(block, Heading) and block.level == 3
        yield (
            Heading(f"{number}.{next(sections)} {block.text}", 3)
            if isinstance(block, Heading) and is_section
            else block
        )
