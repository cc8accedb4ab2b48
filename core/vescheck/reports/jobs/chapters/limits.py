"""What the report cannot say."""

from collections.abc import Iterator

from vescheck.reports.document import Block, Bullets, Line
from vescheck.reports.jobs.chapters.material import Material


def default_prose(material: Material) -> str:
    return (
        "- A resistivity survey lowers the risk of a dry or poor borehole, but cannot promise water, its yield or its "
        "quality.\n"
        "- Different layered models can fit one sounding equally well, and each assumes flat layers. Depths and "
        "materials are estimates until drilling confirms them.\n"
        "- The recommendations are the signatory's own. This report claims compliance with no standard."
    )


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    limits: list[Line] = [[limit] for limit in dict.fromkeys(advice.limit for advice in material.advice)]
    if material.answers:
        limits.append(
            [
                "Published figures are as transcribed from their sources, and come from models as uncertain as ours. "
                "The thresholds behind a verdict are those of the VES Check program, not the findings of any paper."
            ]
        )
    yield from prose
    yield Bullets(limits)
