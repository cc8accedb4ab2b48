"""A question as it was understood, in one sentence."""

from collections.abc import Sequence

from vescheck.language.ask.understanding import TOPICS, Understanding
from vescheck.wording import day, listing, number, ohm_m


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
    resistivity = understood.resistivity_ohm_m
    figure = ohm_m(resistivity) if resistivity else f"{number(understood.value)} m" if understood.value else ""
    match understood.kind:
        case "reading":
            return f"Is an aquifer resistivity of {ohm_m(understood.value or 0)} normal for {where}?"
        case "source" if understood.topic == "findings":
            return f"Is anything wrong with what is printed for {where}?"
        case "source":
            return f"Is {figure or 'what is printed'} the right {about} for {where}?"
        case "label":
            return f"Is {understood.label or 'the printed label'} the right curve type for {where}?"
        case "depths":
            return f"Do the printed thicknesses add up to the depths for {where}?"
        case "compare" if understood.order and figure:
            return f"Which stations in {where} are {'above' if understood.order == 'highest' else 'below'} {figure}?"
        case "compare":
            return f"Where is the {about} {understood.order or 'highest'}, within {where}?"
    return f"What is on record for {where} ({about})?"
