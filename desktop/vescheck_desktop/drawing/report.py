"""A report with its pictures. They are drawn on the main thread; the file can then be made on any."""

from vescheck.reports.document import Illustration, unfolded
from vescheck.reports.paper import Png, Printable
from vescheck_desktop.drawing.pdf import to_pdf
from vescheck_desktop.drawing.pictures import render_png


def subjects_of(paper: Printable) -> list[object]:
    return [block.subject for block in unfolded(paper.blocks) if isinstance(block, Illustration)]


def drawn(subject: object) -> Png:
    return Png(*render_png(subject))


def rendered(paper: Printable, suffix: str, pictures: list[Png]) -> bytes:
    """`pictures` are those of `subjects_of(paper)`, in order."""
    by_subject = dict(zip(map(id, subjects_of(paper)), pictures, strict=True))
    if suffix == ".pdf":
        return to_pdf(paper, lambda subject: by_subject[id(subject)])
    from vescheck.reports.word import to_docx  # noqa: PLC0415 (python-docx is slow to load)

    return to_docx(paper, lambda subject: by_subject[id(subject)])
