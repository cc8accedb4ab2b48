"""The ground, and how it holds water. No formation is named, since neither the map's summary nor a sounding has one."""

from collections import defaultdict
from collections.abc import Iterator

from vescheck.earth.setting import Terrain
from vescheck.reports.document import Block, Bullets, Paragraph
from vescheck.reports.jobs.chapters.for_client import each_once, sentence
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.parts import spread
from vescheck.rules.advice import advice_for
from vescheck.rules.answer import Answer
from vescheck.rules.locality import Locality
from vescheck.rules.place_words import mapped_in_words
from vescheck.rules.policy import NEARBY_M
from vescheck.wording import distance

_MAP = "the British Geological Survey's map of Nigeria in the Africa Groundwater Atlas"
_KNOWN_FROM = {
    "user": "That is our own assessment.",
    "stations": f"That is the ground recorded at earlier soundings within {distance(NEARBY_M)}.",
    "survey": "That is the ground recorded for an earlier survey here.",
    "map": f"That is from {_MAP}, which at 1:5,000,000 cannot place a boundary within several kilometres.",
}
_IN_SANDS = (
    "In a sounding, sand with fresh water reads higher than clay. The target is a thick sand below the water table, "
    "best of all under a clay that shields it from the surface."
)
_TARGETS: dict[Terrain | None, str] = {
    "coastal sediments": f"{_IN_SANDS} Salty water reads as low as clay, so a screen is kept clear of any low layer.",
    "loose sediments": _IN_SANDS,
    "sedimentary rock": (
        "In a sounding, sand and sandstone read higher than clay and shale, and highest where they are dry or "
        "cemented. The target is a thick sand or sandstone below the water table."
    ),
    "crystalline": (
        "In a sounding, the weathered layer reads low and the curve rises as the current reaches fresh rock. The "
        "target is a place where the weathering is deep and not too clayey. Bedrock that reads lower than fresh rock "
        "may be fractured. The depth of weathering can change over a short distance, so each sounding speaks only for "
        "its own point."
    ),
}


def default_prose(material: Material) -> str:
    texts = (text for one in material.settings for text in (advice_for(one).ground, _TARGETS.get(one.terrain, "")))
    return "\n\n".join(filter(None, dict.fromkeys(texts)))


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    yield from (Paragraph([text]) for text in _ground(material))
    yield from prose
    if levels := {one: level for one in material.by_name if one.profile and (level := one.profile.water_level_m)}:
        where = material.names(list(levels))
        yield Paragraph([f"We took the water level to be {spread(levels.values(), 'm')} below ground at {where}."])
    elif any(one.profile and one.profile.aquifer for one in material.by_name):
        yield Paragraph(["We have no water level for the site, so the upper part of an aquifer may prove to be dry."])
    if depths := each_once(statement for answer in _one_for_each_place(material) for statement in answer.depths):
        yield Paragraph(["Earlier surveys in the same kind of ground report these depths."])
        yield Bullets(depths)


def _ground(material: Material) -> Iterator[str]:
    by_setting = defaultdict(list)
    for candidate in material.assessment.preferred:
        by_setting[candidate.locality.setting].append(candidate)
    if len(by_setting) <= 1:
        here = next((one for one in material.localities if one.setting_from), material.localities[0])
        yield sentence(_known("at the site", here))
        return
    yield from (sentence(_known(f"at {material.names(these)}", these[0].locality)) for these in by_setting.values())


def _known(where: str, here: Locality) -> str:
    if here.setting:
        return f"the geological setting {where} is the {here.setting}. {_KNOWN_FROM.get(here.setting_from or '', '')}"
    mapped = f" In {here.lga} LGA, {_MAP} shows {mapped_in_words(here)}." if here.mapped else ""
    return f"the geological setting {where} has not been established.{mapped}"


def _one_for_each_place(material: Material) -> list[Answer]:
    """The answers of one place differ only in how far away they say its surveys are."""
    answers: dict[object, Answer] = {}
    for candidate, answer in material.answers:
        here = answer.locality or candidate.locality
        answers.setdefault((here.setting, tuple(area.id for area in here.areas)), answer)
    return list(answers.values())
