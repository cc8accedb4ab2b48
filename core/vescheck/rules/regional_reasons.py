"""A regional standing in words, and as bars."""

from collections.abc import Iterator

from vescheck.rules import policy
from vescheck.rules.answer import Bar, Statement
from vescheck.rules.range_words import range_statement
from vescheck.rules.regional import Region, SurveyAway
from vescheck.wording import count, distance, number, ohm_m

TYPICAL = "Typical of the region"
_MOST_SHOWN = 15


def because_of_region(region: Region, value: float, *, whole_setting: bool) -> str:
    """The clause that ends the headline."""
    total, inside = len(region.surveys), region.holding(value)
    surveys = f"{count(total, 'survey')} of {region.setting}"
    opening = "only a local survey can show it to be normal" if whole_setting else "no local survey is on record"
    match region.standing(value):
        case None if not total:
            return f"no survey of {region.setting} is on record, here or elsewhere"
        case None:
            return f"{opening}, and the {surveys} {'is' if total == 1 else 'are'} too few to judge by"
        case "typical":
            return f"{opening}, but it is inside {number(inside)} of the {surveys}"
        case "uncommon" if value < (region.floor_ohm_m or 0):
            floor = ohm_m(region.floor_ohm_m or 0)
            return (
                f"{opening}, and it is uncommon in the region, being below {floor} and inside {inside} of the {surveys}"
            )
        case "uncommon":
            return f"{opening}, and it is uncommon in the region, inside only {number(inside)} of the {surveys}"
    if region.extremes.holds(value):
        return f"{opening}, and it is inside none of the {surveys}"
    side = "below" if value < region.extremes.low else "above"
    return f"{opening}, and it is {'just' if region.not_anomalous.holds(value) else 'well'} {side} all {surveys}"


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
