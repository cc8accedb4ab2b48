"""A job's date and surveyor, from its sheets. What a person typed is never changed."""

from collections.abc import Iterable

from vescheck.jobs.draft import JobDraft
from vescheck.jobs.model import UNFILED, Point
from vescheck.wording import folded

_BLANK = {"surveyed_on": None, "surveyor": ""}
_CALLED = {"surveyed_on": "date", "surveyor": "surveyor"}


def take_details_from_sheets(draft: JobDraft) -> list[str]:
    """Fill in a blank on which the sheets agree, and take it back once they no longer do. Returns notes on that."""
    job = draft.before
    if job.site == UNFILED:
        return []
    earlier, now = _agreed(job.points), _agreed(draft.points.values())
    notes, from_sheets = [], []
    for name, blank in _BLANK.items():
        value = getattr(job, name)
        taken_earlier = name in job.from_sheets and value == earlier[name]
        if not (taken_earlier or (value == blank and now[name] != earlier[name])):
            continue
        if now[name]:
            from_sheets.append(name)
        if now[name] != value:
            draft.fields[name] = now[name]
            done = "was taken from the sheets" if now[name] else "is blank again, since the sheets differ"
            notes.append(f"The job's {_CALLED[name]} {done}.")
    if tuple(from_sheets) != job.from_sheets:
        draft.fields["from_sheets"] = from_sheets
    return notes


def _agreed(points: Iterable[Point]) -> dict[str, object]:
    """A sheet that does not say does not disagree."""
    details = [sounding.details for point in points for sounding in point.soundings]
    days = {one.surveyed_on for one in details if one.surveyed_on}
    operators = {one.operator for one in details if one.operator}
    return {
        "surveyed_on": days.pop() if len(days) == 1 else None,
        "surveyor": min(operators) if len(set(map(folded, operators))) == 1 else "",
    }
