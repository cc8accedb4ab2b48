"""A report with its pictures. They are drawn on the main thread; the file can then be made on any."""

from collections.abc import Sequence

from vescheck.progress import Progress
from vescheck.reports.document import Illustration, unfolded
from vescheck.reports.paper import Bitmap, Printable
from vescheck_desktop.drawing.pdf import pages_in_word, to_pdf
from vescheck_desktop.drawing.pictures import render_png


def subjects_of(paper: Printable) -> list[object]:
    return [block.subject for block in unfolded(paper.blocks) if isinstance(block, Illustration)]


def drawn(subject: object) -> Bitmap:
    return subject if isinstance(subject, Bitmap) else Bitmap(*render_png(subject))


def rendered(paper: Printable, suffix: str, pictures: Sequence[Bitmap], progress: Progress | None = None) -> bytes:
    """`pictures` are those of `subjects_of(paper)`, in order."""
    by_subject = dict(zip(map(id, subjects_of(paper)), pictures, strict=True))
    progress = progress or Progress()

    def draw(subject: object) -> Bitmap:
        return by_subject[id(subject)]

    if suffix == ".pdf":
        return to_pdf(paper, draw, progress)
    from vescheck.reports.word import to_docx  # noqa: PLC0415 (python-docx is slow to load)

    return to_docx(paper, draw, pages_in_word(paper, draw, progress), progress)
