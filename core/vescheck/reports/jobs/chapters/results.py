"""What the soundings show: the points side by side, then curves, logs, sections and maps."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vescheck.jobs.candidates import Candidate
from vescheck.reports.document import Block, Heading, Line, Paragraph
from vescheck.reports.jobs import figures, measures
from vescheck.reports.jobs.chapters.curves import curves_of
from vescheck.reports.jobs.chapters.for_client import after_a_comma
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.parts import (
    SUGGESTED_MEANS,
    aquifer_is_suggested,
    as_a_set,
    marked,
    spread,
    table_of,
)
from vescheck.reports.jobs.measures import UNKNOWN, Measure
from vescheck.rules.policy import MAX_MISFIT_PERCENT
from vescheck.wording import OHM_M, count, listing

_CURVE_TYPES = (
    "A curve's type has a letter for each three layers in turn: H where the middle one reads lowest, K where it reads "
    "highest, A where they rise and Q where they fall."
)
_COVER_AND_CAPACITY = (
    "Two further figures help to compare the points. The conductance of the cover, S, adds up thickness divided by "
    "resistivity for the layers above the aquifer. It is high where they are thick and clayey, and so slow pollution "
    "from the surface; the classes of protection are ones in common use, and only a guide. The transverse resistance, "
    "T, is the aquifer's thickness times its resistivity. It is higher for a thicker or less clayey aquifer, but it "
    "is not a measure of yield."
)


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    assessment, reference = material.assessment, material.engine.reference
    fitted = [candidate for candidate in material.by_name if candidate.profile]
    yield from prose
    if fitted:
        yield Heading("The points compared", 3)
        yield from _compared(material, fitted)
    yield from _under("Curves and layers", list(curves_of(material, material.featured)))
    shortlist = material.shortlist[:1] if material.short else material.shortlist
    logged = [candidate for candidate in shortlist if candidate.profile or candidate.plan.screen_top_m]
    yield from _under("Borehole logs", [*filter(None, map(figures.borehole_log, logged))])
    sections = figures.sections(assessment, reference)
    if not material.short:
        sections = [one for pair in zip(sections, figures.pseudosections(assessment), strict=True) for one in pair]
    yield from _under("Sections", sections)
    if not material.short:
        yield from _under("Maps", as_a_set(figures.contour_maps(assessment)))


def _under(title: str, contents: Sequence[Block]) -> list[Block]:
    return [Heading(title, 3), *contents] if contents else []


def _compared(material: Material, fitted: Sequence[Candidate]) -> Iterator[Block]:
    profiles = [candidate.profile for candidate in fitted if candidate.profile]
    note = SUGGESTED_MEANS if any(map(aquifer_is_suggested, fitted)) else ""
    over_bedrock = any(profile.is_over_bedrock for profile in profiles)
    has_blanks = any(measures.THICKNESS.value(candidate) is None for candidate in fitted)
    dashes = " A dash is a value that the sounding does not give." if has_blanks else ""
    yield Paragraph([" ".join([*_fits(material, fitted), *_aquifers(material, fitted)])])
    yield table_of(
        [
            ("Point", [[candidate.name] for candidate in fitted], False),
            ("Curve type", [[profile.curve_type or UNKNOWN] for profile in profiles], False),
            *(
                _column(one, fitted)
                for one in (measures.MISFIT, measures.RESISTIVITY, measures.TOP, measures.THICKNESS)
            ),
            *([_column(measures.OVERBURDEN, fitted)] if over_bedrock else []),
        ],
        f"Our results at each point.{dashes}{note}",
    )
    yield Paragraph([_CURVE_TYPES], "quiet")
    for candidate in fitted:
        for query in material.assessment.unlike.get(candidate.id, ()):
            yield Paragraph([f"{candidate.name} stands apart: {after_a_comma(query)}"])
    covered = [(one, cover) for one in fitted if one.profile and (cover := one.profile.cover)]
    if covered and not material.short:
        points = [candidate for candidate, _ in covered]
        protection: list[Line] = [
            [marked(cover.protection.capitalize(), aquifer_is_suggested(one))] for one, cover in covered
        ]
        yield Paragraph([_COVER_AND_CAPACITY])
        yield table_of(
            [
                ("Point", [[candidate.name] for candidate in points], False),
                _column(measures.CONDUCTANCE, points),
                ("Protection", protection, False),
                _column(measures.TRANSVERSE_RESISTANCE, points),
            ],
            f"Our figures for the cover and the aquifer at each point that has one.{note}",
        )


def _column(measure: Measure, points: Sequence[Candidate]) -> tuple[str, list[Line], bool]:
    def cell(candidate: Candidate) -> Line:
        is_bedrock = measure is measures.OVERBURDEN and candidate.profile and candidate.profile.is_over_bedrock
        follows = measure.follows_the_aquifer and not is_bedrock
        return [marked(measure.text(candidate), follows and aquifer_is_suggested(candidate))]

    return measure.title, [cell(candidate) for candidate in points], True


def _fits(material: Material, fitted: Sequence[Candidate]) -> Iterator[str]:
    profiles = [candidate.profile for candidate in fitted if candidate.profile]
    misfits = sorted(profile.rms_percent for profile in profiles)
    misfit = " to ".join(dict.fromkeys(map(measures.MISFIT.in_words, (misfits[0], misfits[-1]))))
    layers = spread(len(profile.layers) for profile in profiles)
    subject = f"Our {count(len(profiles), 'sounding')} are" if profiles[1:] else "Our sounding is"
    yield f"{subject} fitted by {layers} layer{'' if layers == '1' else 's'}, with a misfit of {misfit}%."
    if poor := [one for one in fitted if one.profile and one.profile.rms_percent > MAX_MISFIT_PERCENT]:
        yield f"It is over {MAX_MISFIT_PERCENT:g}% at {material.names(poor)}, which puts the layers there in doubt."


def _aquifers(material: Material, fitted: Sequence[Candidate]) -> Iterator[str]:
    aquifers = [one.profile.aquifer for one in fitted if one.profile and one.profile.aquifer]
    if aquifers:
        kinds = Counter(layer.lithology.name for layer in aquifers if layer.lithology)
        made_of = f", interpreted as {listing((name for name, _ in kinds.most_common()), 'or', 4)}," if kinds else ""
        resistivity, top = spread(one.resistivity_ohm_m for one in aquifers), spread(one.top_m for one in aquifers)
        yield f"Our aquifer{made_of} reads {resistivity} {OHM_M} and begins at a depth of {top} m."
    if bedrock := [
        depth for one in fitted if (ground := one.profile) and ground.is_over_bedrock and (depth := ground.overburden_m)
    ]:
        yield f"Our models put the overburden, all that lies above the bedrock, at {spread(bedrock, 'm')} thick."
    if dry := [one for one in fitted if one.profile and not one.profile.aquifer]:
        yield f"We identified no aquifer at {material.names(dry)}."
