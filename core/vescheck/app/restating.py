"""A question as it was understood, in one sentence."""

from collections.abc import Sequence

from vescheck.language.ask.understanding import TOPICS, Understanding
from vescheck.wording import day, listing, number, ohm_m, quoted


def restated(understood: Understanding, places: Sequence[str]) -> str:
    """`places` are the names of its places. It has no doubt left, so a reading has its value."""
    where = listing(places) or "the whole snapshot"
    if understood.setting:
        where += f", on {understood.setting}"
    if understood.as_of:
        where += f", as of {day(understood.as_of)}"
    about = TOPICS.get(understood.kind, {}).get(understood.topic, "").lower()
    if understood.layer:
        about += f" of layer {understood.layer}"
    match understood.kind:
        case "reading":
            return f"Is an aquifer resistivity of {ohm_m(understood.value or 0)} normal for {where}?"
        case "source":
            return _of_a_source(understood, about, where)
        case "label":
            label = f"letters that you give, {quoted(understood.label)}" if understood.label else "printed letters"
            return f"Do the layers for {where} fit the curve's {label}?"
        case "depths":
            return f"Do the printed thicknesses add up to the depths for {where}?"
        case "compare" if understood.value:
            side = "above" if understood.order == "highest" else "below"
            return f"Which stations in {where} are {side} {ohm_m(understood.value)}?"
        case "compare" if not understood.order:
            return f"How do {where} compare in {about}?"
        case "compare":
            return f"Where is the {about} {understood.order} in {where}?"
    return f"What is on record for {where} ({about})?"


def _of_a_source(understood: Understanding, about: str, where: str) -> str:
    if understood.topic == "findings":
        return f"Is anything wrong with what is printed for {where}?"
    if understood.value is None:
        return f"Is the printed {about} right for {where}?"
    return f"Is the {about} that you quote, {quoted(number(understood.value))}, the one on record for {where}?"
