"""One chapter as the window shows it: only its start, if the whole would be slow to lay out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from vescheck.progress import Progress
from vescheck.reports.document import Block, Heading, Illustration, Paragraph, TableBlock, spelt_out
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.outline import Chapter
from vescheck.reports.jobs.siting import body_of, written_chapters

_MOST_BLOCKS, _MOST_PICTURES, _MOST_ROWS = 60, 4, 30


def preview(chapter: Chapter, material: Material, progress: Progress) -> list[Block]:
    if not chapter.is_in(material.job, material.short):
        return [Paragraph(["This is left out of the report."], "quiet")]
    if chapter.blocks is None:
        blocks = written_chapters(material, progress).get(chapter, [])
    elif (blocks := body_of(chapter, material)) and chapter.kind != "front":
        blocks = [Heading(chapter.title), *blocks]
    return list(_start_of(spelt_out(blocks))) or [
        Paragraph(["This job has nothing for it, so it is not printed."], "quiet")
    ]


def _start_of(blocks: Iterable[Block]) -> Iterator[Block]:
    pictures = 0
    for shown, block in enumerate(blocks):
        pictures += isinstance(block, Illustration)
        if shown >= _MOST_BLOCKS or pictures > _MOST_PICTURES:
            yield Paragraph(["The chapter goes on in the report."], "quiet")
            return
        if isinstance(block, TableBlock) and len(block.rows) > _MOST_ROWS:
            yield replace(block, rows=block.rows[:_MOST_ROWS])
            yield Paragraph(["The table goes on in the report."], "quiet")
        else:
            yield block
