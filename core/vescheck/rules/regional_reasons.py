"""A regional standing in words, and as bars."""

from collections.abc import Iterator

from vescheck.rules import policy
from vescheck.rules.answer import Bar, Statement
from vescheck.rules.locality import Locality
from vescheck.rules.range_words import range_statement
from vescheck.rules.regional import Region, SurveyAway
from vescheck.wording import count, distance, listing, number, ohm_m

TYPICAL = "Typical of the region"
_MOST_SHOWN = 15


def because_of_region(region: Region, value: float, here: Locality) -> str:
    """The clause that ends the headline."""
    total = len(region.surveys)
    if not total:
        return f"no survey of {region.setting} is on record, here or elsewhere"
    opening = "only a local survey can show it to be normal"
    if here.name or here.position:
        opening = f"no local survey{f' of {region.setting}' if here.other_ground else ''} is on record"
    joiner = "but" if region.standing(value) == "typical" else "and"
    return f"{opening}, {joiner} {_standing(region, value, 'survey')}"


def standing_elsewhere(region: Region, value: float) -> str:
    """A sentence on the other surveys of the setting, where the local ones are too thin to decide."""
    typical = ", and so is typical of the region" if region.standing(value) == "typical" else ""
    return f"Farther afield, {_standing(region, value, 'other survey')}{typical}."


def _standing(region: Region, value: float, noun: str) -> str:
    total, inside = len(region.surveys), region.holding(value)
    surveys = f"{count(total, noun)} of {region.setting}"
    match region.standing(value):
        case None:
            return f"the {surveys} {'is' if total == 1 else 'are'} too few to judge by"
        case "typical":
            return f"it is inside {number(inside)} of the {surveys}"
        case "uncommon" if value < (region.floor_ohm_m or 0):
            floor = ohm_m(region.floor_ohm_m or 0)
            return f"it is uncommon in the region, being below {floor} and inside {inside} of the {surveys}"
        case "uncommon":
            return f"it is uncommon in the region, inside only {number(inside)} of the {surveys}"
    if region.extremes.holds(value):
        return f"it is inside none of the {surveys}"
    side = "below" if value < region.extremes.low else "above"
    return f"it is {'just' if region.not_anomalous.holds(value) else 'well'} {side} all {surveys}"


def bars_in_words(region: Region) -> str:
    """Why the bars and the surveys differ in number. Empty if they do not."""
    said = []
    if several := [away.area.name for away in region.surveys[:_MOST_SHOWN] if len(away.spans) > 1]:
        said.append(f"A survey with several ranges has a bar for each, but counts once: {listing(several)}.")
    if len(region.surveys) > _MOST_SHOWN:
        said.append(f"Only the nearest {_MOST_SHOWN} surveys are drawn.")
    return " ".join(said)


def survey_statements(region: Region) -> Iterator[Statement]:
    """One for each bar, in the same order, with its citation."""
    for away in region.surveys[:_MOST_SHOWN]:
        survey = away.survey
        if survey.ranges:
            yield from (range_statement(published, _away(away)) for published in survey.ranges)
            continue
        where = f"{away.area.name}{', and elsewhere' if len(survey.areas) > 1 else ''}{_away(away)}"
        low, high = survey.members[0], survey.members[-1]
        inferred = " The aquifer is inferred." if all(member.station.inferred for member in survey.members) else ""
        if low is high:
            matched = f", taken as a factor of {policy.STATION_FACTOR} either way.{inferred}"
            yield (f"The one station in {where} has ", low.figure, matched)
        else:
            stations = count(len(survey.members), "station")
            yield (f"The {stations} in {where} run from ", low.figure, " to ", high.figure, f".{inferred}")
    if (more := len(region.surveys) - _MOST_SHOWN) > 0:
        yield (f"{count(more, 'survey')} farther away counted too. The library lists them.",)


def survey_bars(region: Region, value: float) -> Iterator[Bar]:
    for away in region.surveys[:_MOST_SHOWN]:
        sources = [published.source for published in away.survey.ranges] or [away.survey.source]
        far = f", {distance(away.distance_m)}" if away.distance_m and away.distance_m >= 1000 else ""
        for source, span in zip(sources, away.spans, strict=True):
            yield Bar(f"{away.area.name}{far} ({source.short})", span, "observed" if span.holds(value) else "missed")


def _away(away: SurveyAway) -> str:
    """A survey is placed only by its town's centre, so nothing nearer than a kilometre is claimed."""
    if away.distance_m is None:
        return ""
    return " (nearby)" if away.distance_m < 1000 else f" ({distance(away.distance_m)} away)"
