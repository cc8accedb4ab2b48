"""A chapter's own words: the job's, else the firm's, else the default."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from vescheck.errors import InputError
from vescheck.places.model import state_title
from vescheck.reports.document import Block, Bullets, Paragraph
from vescheck.reports.jobs.chapters.location import place_of
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.method import days_surveyed
from vescheck.reports.jobs.chapters.outline import GEOLOGY, Chapter
from vescheck.reports.jobs.measures import MEASURES, MISFIT
from vescheck.wording import listing, measured, number, quoted

Origin = Literal["job", "firm", "default"]
FIELDS = ("site", "client", "reference", "surveyor", "surveyed", "place", "firm")
"""Each is written in braces, and stands for the value in whichever job the text is printed for."""
_ONLY_THIS_JOBS = ("site", "client", "reference", "surveyor", "surveyed")
_FIELD = re.compile(r"\{(\w+)\}")
_BULLET = re.compile(r"\s*[-•]\s+")
_FIGURE = re.compile(
    r"(?<![\w.,])(\d[\d,]*(?:\.\d+)?) ?(?:(?:to|and|[-–]) ?(\d[\d,]*(?:\.\d+)?) ?)?(?:m\b|metres?\b|Ω|ohm)[^\s,.;)]*",
    re.I,
)
_COORDINATE = re.compile(r"\d\.\d{4,}|\b\d{6,7}\b")


class Written(NamedTuple):
    text: str
    origin: Origin


def prose_of(chapter: Chapter, material: Material) -> Written:
    if own := material.job.prose.get(chapter.key):
        return Written(own.text, "job")
    return inherited_prose(chapter, material)


def inherited_prose(chapter: Chapter, material: Material) -> Written:
    """What it has when the job has no text of its own."""
    firms = material.firm_prose.get(firm_key(chapter, material) or "")
    return Written(chapter.default_prose(material), "default") if firms is None else Written(firms, "firm")


def firm_key(chapter: Chapter, material: Material) -> str | None:
    """What the firm's text is kept under. Geology belongs to a setting, so it has none unless the job has just one."""
    if chapter is not GEOLOGY:
        return chapter.key
    return f"{chapter.key}.{material.settings[0].id}" if len(material.settings) == 1 else None


def prose_blocks(text: str, material: Material) -> list[Block]:
    """Each line is a paragraph, or a bullet if it begins with a dash."""
    values = _values(material)
    lines = [
        _FIELD.sub(lambda field: values.get(field[1]) or field[0], line) for line in text.splitlines() if line.strip()
    ]
    blocks: list[Block] = []
    for is_list, these in groupby(lines, lambda line: bool(_BULLET.match(line))):
        if is_list:
            blocks.append(Bullets([[_BULLET.sub("", line, count=1)] for line in these]))
        else:
            blocks += [Paragraph([line.strip()]) for line in these]
    return blocks


def unfilled(text: str, material: Material) -> list[str]:
    """The fields that would be printed in their braces, since the job has no such value."""
    values = _values(material)
    return list(dict.fromkeys(field[0] for field in _FIELD.finditer(text) if not values.get(field[1])))


def for_any_job(text: str, material: Material) -> str:
    """With fields in place of this job's names. Raises `InputError` if anything else of this job would remain."""
    values = _values(material)
    for name in sorted(_ONLY_THIS_JOBS, key=lambda name: -len(values[name])):
        if values[name]:
            text = _mention(values[name]).sub(f"{{{name}}}", text)
    if leaks := list(dict.fromkeys(_leaks(_FIELD.sub("", text), material))):
        raise InputError(
            f"This text cannot go into other jobs, since it holds {listing(map(quoted, leaks))} from this one. "
            "Take that out first. For the place, write {place}."
        )
    return text


def figures_in(text: str) -> list[str]:
    """Its depths and resistivities, which the user should look at before the text is used again."""
    return list(dict.fromkeys(figure[0] for figure in _FIGURE.finditer(text)))


def _values(material: Material) -> dict[str, str]:
    job = material.job
    values = (
        job.site,
        job.client,
        job.reference,
        job.surveyor,
        days_surveyed(material),
        place_of(material),
        material.firm.name,
    )
    return dict(zip(FIELDS, values, strict=True))


def _mention(name: str) -> re.Pattern[str]:
    """However it is spaced or hyphenated. A name of one letter or digit is too like an ordinary word to look for."""
    parts = re.findall(r"[^\W\d_]+|\d+", name)
    if len("".join(parts)) < 2:
        return re.compile(r"(?!)")
    return re.compile(r"(?<![\w{])" + r"[^\w\n]*".join(map(re.escape, parts)) + r"(?![\w}])", re.I)


def _leaks(text: str, material: Material) -> Iterator[str]:
    job = material.job
    places = [one for here in (material.assessment.locality, *material.localities) for one in (here.name, here.lga)]
    states = [state_title(here.state) for here in material.localities if here.state]
    site_names = [part for part in job.site.split(",") if part.strip()][1:]
    for name in dict.fromkeys(
        filter(None, [job.place, *site_names, *places, *states, *(one.name for one in job.points)])
    ):
        if found := _mention(name).search(text):
            yield found[0]
    own = set(_own_figures(material))
    yield from (figure[0] for figure in _FIGURE.finditer(text) if own.intersection(figure.groups()))
    yield from _COORDINATE.findall(text)


def _own_figures(material: Material) -> Iterator[str]:
    """As they are printed, and in whole numbers. A seal's depth is the firm's practice, not a finding."""
    for candidate in material.assessment.candidates:
        fitted = [measure.value(candidate) for measure in MEASURES if measure is not MISFIT]
        layers = candidate.profile.layers if candidate.profile else ()
        fitted += [layer.base_m for layer in layers if layer.is_aquifer]
        yield from (text for value in fitted if value for text in (measured(value), number(round(value))))
        yield from (number(value) for name, value in candidate.plan.depths.items() if name != "seal_base_m")
    yield from (number(one.resistivity_ohm_m, 6) for one in material.judged)
