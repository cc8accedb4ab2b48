"""A published range in words."""

from vescheck.reference.stations import PublishedRange
from vescheck.rules.answer import Statement
from vescheck.wording import count


def how_recorded(published: PublishedRange) -> str:
    return "recorded in-house" if published.source.kind == "own" else "published"


def range_statement(published: PublishedRange, away: str = "") -> Statement:
    """With what its source calls the layer, and any doubt about it. `away` follows the area's name."""
    soundings = f" from {count(published.soundings, 'sounding')}" if published.soundings else ""
    opening = f"The range {how_recorded(published)} for {published.area.name}{away}{soundings} is "
    layer = f", for the {published.aquifer}" if published.aquifer else ""
    held = published.doubt and f"It is held out until it is confirmed, since {published.doubt}."
    notes = "".join(f" {note}" for note in (held, published.note, published.water_warning) if note)
    return (opening, published.low, " to ", published.high, f"{layer}.{notes}")
