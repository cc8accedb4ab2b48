"""The job's photographs, two to a page. One whose file cannot be read is passed over."""

from vescheck.reports.document import Block, Illustration
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.parts import HALF_A_PAGE_PT


def blocks(material: Material, prose: list[Block]) -> list[Block]:
    plates: list[Block] = []
    for photograph_id, photograph in material.job.shown_photographs.items():
        if picture := material.pictures.get(photograph_id):
            point = material.job.point(photograph.point)
            caption = _caption(photograph.caption, point.name if point else "")
            plates.append(Illustration(picture, caption, HALF_A_PAGE_PT))
    return [*prose, *plates] if plates else []


def _caption(typed: str, point_name: str) -> str:
    text = ": ".join(filter(None, [point_name, typed])) or "The site"
    return text if text.endswith((".", "!", "?")) else f"{text}."
