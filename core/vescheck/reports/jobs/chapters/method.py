"""What was done, in the field and afterwards. Each sentence is printed only if it is true of this job."""

from collections.abc import Callable, Iterator

from vescheck.jobs.ranking import METHOD
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.document import Block, Paragraph
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.parts import facts
from vescheck.wording import day, listing, number

_SOUNDING = (
    "A vertical electrical sounding (VES) passes a current into the ground between two electrodes, A and B, and "
    "measures the voltage between two others, M and N. Each reading gives an apparent resistivity, in ohm-metres "
    "(Ω·m). The wider A and B are set, the deeper the current goes, so the curve of readings against half their "
    "spacing (AB/2) shows how the ground changes with depth."
)
_DEPARTURES: tuple[tuple[Callable[[JobSounding], object], str], ...] = (
    (lambda one: one.computed, "the readings were computed from a model, and not measured"),
    (
        lambda one: one.interpretation and not all(reading.mn2_m for reading in one.measured.readings),
        "we took M and N to be very close together where their spacing was not recorded",
    ),
    (lambda one: one.corrections, "we corrected some readings"),
    (lambda one: one.settings.left_out, "we left some readings out of the fit"),
    (lambda one: one.settings.joined, "we shifted the parts of the curve to meet where the spacing of M and N changes"),
    (lambda one: one.settings.layer_count and not one.settings.model, "we chose the number of layers ourselves"),
    (lambda one: one.settings.locks, "we held some of the layers' values fixed"),
    (lambda one: one.settings.model, "the model is one that we supplied or adjusted, and not the program's best fit"),
    (lambda one: not one.interpretation, "no model could be fitted"),
)


def default_prose(material: Material) -> str:
    return _SOUNDING if material.soundings else ""


def days_surveyed(material: Material) -> str:
    """The sheets' dates, unless the user has typed another for the job."""
    job = material.job
    days = sorted({on for _, sounding in material.soundings if (on := sounding.details.surveyed_on)})
    if job.surveyed_on and job.surveyed_on not in days and "surveyed_on" not in job.from_sheets:
        days = [job.surveyed_on]
    return " to ".join(dict.fromkeys(map(day, [*days[:1], *days[-1:]])))


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    yield from prose
    yield from _fieldwork(material)
    for said in (_fitting(material), _departures(material), _judging(material)):
        if text := " ".join(said):
            yield Paragraph([text])


def _fieldwork(material: Material) -> list[Block]:
    soundings = [sounding for _, sounding in material.soundings]
    if not soundings:
        return facts(("Surveyed", days_surveyed(material)), ("Surveyor", material.job.surveyor))
    arrays = listing(sorted({one.measured.array.capitalize() for one in soundings}))
    readings = [len(one.measured.readings) for one in soundings]
    each = f"{_span(readings)} readings{' each' if soundings[1:] else ''}"
    longest = [max(reading.ab2_m for reading in one.measured.readings) for one in soundings]
    operators = listing(
        dict.fromkeys(filter(None, [material.job.surveyor, *(one.details.operator for one in soundings)]))
    )
    return facts(
        ("Soundings", f"{len(soundings)} with the {arrays} array, of {each}"),
        ("Longest spacing, AB/2", f"{_span(longest)} m"),
        ("Instrument", listing(dict.fromkeys(filter(None, (one.details.instrument for one in soundings))))),
        ("Surveyed", ", by ".join(filter(None, [days_surveyed(material), operators]))),
    )


def _span(values: list[int] | list[float]) -> str:
    return " to ".join(dict.fromkeys(number(end, 5) for end in (min(values), max(values))))


def _fitting(material: Material) -> Iterator[str]:
    fitted = [sounding for _, sounding in material.soundings if sounding.interpretation]
    if not fitted:
        return
    if any(not one.settings.model for one in fitted):
        yield "We fitted a model of flat layers to each curve by damped least squares, with the VES Check program."
    if any(not (one.settings.model or one.settings.layer_count) for one in fitted):
        yield "It takes the fewest layers that the readings support."
    if any(one.discounted for one in fitted):
        yield "A lone reading that no layers can explain is a spike. Those that the fit discounts are marked."
    yield (
        "The misfit is the root-mean-square difference between the readings used and the model's curve. The ranges in "
        "brackets come from fitting the readings many times over with noise added, and show what else fits about as "
        "well. Where one says “or more” or “or less”, the readings set no limit on that side."
    )
    if any(one.profile and any(layer.lithology for layer in one.profile.layers) for one in material.by_name):
        yield "What each layer is made of, and which bears water, is interpreted from its resistivity and its depth."


def _departures(material: Material) -> Iterator[str]:
    for applies, what in _DEPARTURES:
        if points := [candidate for candidate, sounding in material.soundings if applies(sounding)]:
            yield f"At {material.names(points)}, {what}."
    if typed := [
        one.candidate for one in material.judged if one.saved and one.saved.check in one.candidate.point.saved_checks
    ]:
        yield f"At {material.names(typed)}, we entered an aquifer resistivity whose readings are not in this report."


def _ordering(material: Material) -> str:
    """Only the rule for the job's own ground."""
    over_bedrock = {setting.terrain == "crystalline" for setting in material.settings}
    if len(over_bedrock) != 1:
        return METHOD
    return f"{METHOD.rpartition(':')[0]}: the thicker {'overburden' if over_bedrock.pop() else 'aquifer'}."


def _judging(material: Material) -> Iterator[str]:
    assessment = material.assessment
    if material.answers:
        yield "We compared each aquifer's resistivity with those on record from earlier surveys."
    if len(assessment.candidates) < 2:
        return
    if assessment.preferred == tuple(one.candidate for one in assessment.suggested_order) and material.soundings:
        yield _ordering(material)
    elif material.job.unranked:
        yield f"Our decisions come first, where we have made them. {_ordering(material)}"
    else:
        yield "The order of preference is our own judgement."
