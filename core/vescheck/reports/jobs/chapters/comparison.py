"""How the job's aquifers stand against earlier surveys. Every verdict is the active snapshot's, whatever was saved.

A published figure appears only inside an answer's own sentences, a finding, or a table row that cites it.
"""

from collections import defaultdict
from collections.abc import Iterator

from vescheck.jobs.candidates import Candidate
from vescheck.reports.document import (
    Block,
    Bullets,
    Heading,
    Illustration,
    Line,
    Paragraph,
    TableBlock,
    Value,
    Where,
    section,
    spaced,
)
from vescheck.reports.jobs.chapters.for_client import (
    after_a_comma,
    client_line,
    each_once,
    sentence,
    shared,
    why,
)
from vescheck.reports.jobs.chapters.material import Judged, Material
from vescheck.reports.jobs.chapters.parts import SUGGESTED_MEANS, marked, range_of, table_of, value_of, verdict_of
from vescheck.reports.jobs.chapters.sources import problems
from vescheck.reports.jobs.comparison_picture import ComparisonPicture, OurValue
from vescheck.reports.jobs.measures import UNKNOWN
from vescheck.reports.jobs.points import history_in_words
from vescheck.rules.answer import Answer, Bar, Statement
from vescheck.rules.regional import Region, SurveyAway
from vescheck.rules.regional_reasons import bars_in_words, survey_statements
from vescheck.rules.verdict import poor_data
from vescheck.wording import count, distance

_MOST_SURVEYS, _MOST_BARS, _MOST_ROWS = 15, 16, 6


def default_prose(material: Material) -> str:
    return (
        "A resistivity is called normal when it is like those on record for the place, anomalous when it is far from "
        "them, and uncertain when the evidence does not decide. The comparison guards against a faulty reading or "
        "unusual ground. It says nothing of yield or of the water's quality."
    )


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    if not material.judged:
        return
    answers, regions = [answer for _, answer in material.answers], _regions(material)
    yield from prose
    yield from (Paragraph([text]) for text in _why_by_region(material))
    yield _verdicts(material)
    if reasons := [*_reasons(material)]:
        yield Bullets(reasons)
    yield from _histories(material)
    yield from _picture(material)
    on_record = each_once(statement for answer in answers for statement in _local_reasons(answer))
    yield from section("What is on record", on_record, 4)
    yield from map(_surveys, regions)
    yield from section("To bear in mind", [*_cautions(material)], 4)
    causes = each_once(statement for answer in answers for statement in answer.causes)
    yield from section("What may cause an unusual reading", causes, 4)
    if found := [*problems(material)]:
        yield from (Heading("Problems in the sources", 3), *found)


def _regions(material: Material) -> list[Region]:
    """Each setting's surveys once, with their distances from the best point that was compared with them."""
    regions: dict[object, Region] = {}
    for _, answer in material.answers:
        if answer.region and answer.region.surveys:
            regions.setdefault(answer.region.setting, answer.region)
    return list(regions.values())


def _is_by_region(answer: Answer) -> bool:
    return answer.basis == "regional"


def _why_by_region(material: Material) -> Iterator[str]:
    regions = {
        answer.region.setting: answer.region
        for _, answer in material.answers
        if answer.region and _is_by_region(answer)
    }
    for setting, region in regions.items():
        yield (
            f"Where no local survey is on record, we compare with the {count(len(region.surveys), 'survey')} of the "
            f"{setting} that we hold. A value inside half of them or more is typical of the region, though only "
            "a local survey could show it to be normal. Any other is uncertain, or anomalous if far outside them all."
        )


def _verdicts(material: Material) -> Block:
    places = {candidate: place for place, candidate in enumerate(material.by_name)}
    judged = sorted(material.judged, key=lambda one: places[one.candidate])
    suggested = SUGGESTED_MEANS if any(one.saved is None for one in judged) else ""
    warned = any(one.answer and one.answer.warned for one in judged)
    warning = " A warning is one in the summary, or a range that reaches as low as clay." if warned else ""
    return table_of(
        [
            ("Point", [[one.candidate.name] for one in judged], False),
            ("Our value (Ω·m)", [[marked(value_of(one), one.saved is None)] for one in judged], True),
            ("Range that fits (Ω·m)", [[range_of(one) or UNKNOWN] for one in judged], True),
            ("Surveys that hold it", [[_holding(one)] for one in judged], True),
            ("Verdict", [[word if word.tone == "bad" else word.text] for word in map(verdict_of, judged)], False),
        ],
        f"Our aquifer resistivities and their verdicts.{warning}{suggested}",
    )


def _holding(judged: Judged) -> str:
    region = judged.answer.region if judged.answer else None
    return (
        f"{region.holding(judged.resistivity_ohm_m)} of {len(region.surveys)}" if region and region.surveys else UNKNOWN
    )


def _reasons(material: Material) -> Iterator[Line]:
    """Those that the table does not give already."""
    by_reason: dict[tuple[object, str], list[Candidate]] = defaultdict(list)
    for candidate, answer in material.answers:
        is_poor = answer.question and poor_data(answer.question.fit)
        if is_poor or not _is_by_region(answer) or answer.verdict == "anomalous":
            by_reason[answer.verdict, why(answer)].append(candidate)
    for (verdict, because), points in by_reason.items():
        yield [f"At {material.names(points)}, our value is {verdict}: {because}."]
    for remark in shared((one, text) for one, answer in material.answers for text in answer.remarks):
        yield [f"At {material.names(remark.points)}, {after_a_comma(remark.text)}"]


def _histories(material: Material) -> Iterator[Block]:
    doubted = [
        (one.candidate, history_in_words(one.saved)) for one in material.judged if one.saved and one.saved.needs_a_look
    ]
    for history in shared(doubted):
        yield Paragraph([f"The verdict at {material.names(history.points)} was {after_a_comma(history.text)}"], "quiet")
    judged = {one.candidate for one in material.judged}
    if unjudged := [candidate for candidate in material.by_name if candidate not in judged]:
        yield Paragraph([f"There is no aquifer resistivity to compare at {material.names(unjudged)}."])


def _picture(material: Material) -> Iterator[Block]:
    pictures = [answer.picture for _, answer in material.answers if answer.picture]
    if not pictures:
        return
    bars: dict[object, Bar] = {}
    for bar in (bar for picture in pictures for bar in picture.bars):
        bars.setdefault(bar.span, bar._replace(kind="observed") if bar.kind == "missed" else bar)
    stations = {picture.members_label: picture.members for picture in pictures if picture.members}
    named = set(material.featured[:_MOST_ROWS])
    ours = [
        OurValue(one.candidate.name, one.resistivity_ohm_m, one.range_ohm_m)
        for one in material.judged
        if one.candidate in named
    ]
    others = [one.resistivity_ohm_m for one in material.judged if one.candidate not in named]
    values = {label: [member.value for member in members] for label, members in stations.items()}
    caption = "Our aquifer resistivities, above those on record, on a log scale."
    caption += " A line through a value is the range that fits." if any(one.range_ohm_m for one in ours) else ""
    caption += f" Only the first {_MOST_BARS} ranges are drawn." if len(bars) > _MOST_BARS else ""
    yield Illustration(ComparisonPicture(ours, others, values, list(bars.values())[:_MOST_BARS]), caption)


def _local_reasons(answer: Answer) -> list[Statement]:
    """A region's surveys have a table of their own."""
    regional = {*survey_statements(answer.region), (bars_in_words(answer.region),)} if answer.region else set()
    return [statement for statement in answer.reasons if statement not in regional]


def _surveys(region: Region) -> TableBlock:
    rows = [row for away in region.surveys[:_MOST_SURVEYS] for row in _survey_rows(away)]
    more = len(region.surveys) - _MOST_SURVEYS
    caption = f"Published and recorded ranges for the {region.setting}, nearest first."
    caption += f" {count(more, 'survey')} farther away counted too." if more > 0 else ""
    return TableBlock(
        ("Survey", "Resistivity (Ω·m)", "Layer, and notes", "Printed in"), rows, [caption], frozenset({1})
    )


def _survey_rows(away: SurveyAway) -> Iterator[list[Line]]:
    far = f" ({distance(away.distance_m)} away)" if away.distance_m and away.distance_m >= 1000 else ""
    for one in away.survey.ranges:
        notes = " ".join(filter(None, [one.aquifer and f"{sentence(one.aquifer)}.", one.note, one.water_warning]))
        ends: Line = [Value(one.low, unit=False), " to ", Value(one.high, unit=False)]
        yield [[one.area.name, far], ends, [notes], [Where(one.low, row=False)]]
    if not away.survey.ranges:
        members = away.survey.members
        low, high = members[0].figure, members[-1].figure
        inferred = " The aquifer is inferred." if all(member.station.inferred for member in members) else ""
        figures = [low, high] if members[1:] else [low]
        ends, cited = spaced((Value(one, unit=False) for one in figures), " to "), spaced(map(Where, figures), "; ")
        yield [[away.area.name, far], ends, [f"{count(len(members), 'station')}.{inferred}"], cited]


def _cautions(material: Material) -> Iterator[Line]:
    """Those that hold at only some of the points name them."""
    cautions = [(one, line) for one, answer in material.answers for line in map(client_line, answer.cautions) if line]
    plain = [(one, line[0]) for one, line in cautions if len(line) == 1 and isinstance(line[0], str)]
    everywhere = {candidate for candidate, _ in material.answers}
    for caution in shared(plain):
        is_general = set(caution.points) == everywhere
        yield [caution.text if is_general else f"At {material.names(caution.points)}, {after_a_comma(caution.text)}"]
    yield from {line[1:]: line for _, line in reversed(cautions) if len(line) > 1}.values()
