"""Holding a doubtful station or range out of the evidence until a person confirms it, corrects it or marks it."""

from vescheck.earth.setting import SALT_OHM_M, Setting
from vescheck.reference.assembly import Assembly
from vescheck.reference.model import Flag
from vescheck.reference.records import Doubt, DoubtBody, RangeBody
from vescheck.reference.stations import PublishedRange, Station, layer_fact
from vescheck.wording import ohm_m

_IN_WORDS: dict[Doubt, str] = {
    "anomalous": "is anomalous against the evidence that was already there",
    "below the floor": "is as low as clay or brackish water",
    "very low": f"is below {ohm_m(SALT_OHM_M)}, which a fresh-water aquifer seldom is",
    "unlike its survey": "is ten times beyond the rest of its survey",
    "unlike any survey": "is far beyond every survey that can speak for its place",
}


def aquifer_ohm_m(station: Station) -> float | None:
    """As it was entered, before any amendment."""
    if station.aquifer_layer:
        return float(station.cells[station.aquifer_layer - 1].resistivity)
    return next((cell.value for row in station.rows for cell in row.figures if cell.quantity == "resistivity"), None)


def hold_out_doubtful(into: Assembly) -> None:
    """Those that were doubted when they came in, and any that is too low. A range that ships is never held out."""
    doubted, own_ranges = into.records.bodies(DoubtBody), into.records.bodies(RangeBody)
    for station in into.stations.values():
        value = aquifer_ohm_m(station)
        if value is not None and (why := _doubt(value, station.area.setting, doubted.get(station.id))):
            _hold_out(into, station, value, why)
    into.ranges = [_with_doubt(into, one, doubted.get(one.id)) if one.id in own_ranges else one for one in into.ranges]


def _doubt(value: float, setting: Setting | None, recorded: DoubtBody | None) -> Doubt | None:
    if recorded and recorded.resistivity_ohm_m == value:
        return recorded.why
    if setting and setting.coastal and value < (setting.floor_ohm_m or 0):
        return "below the floor"
    return "very low" if value < SALT_OHM_M else None


def _with_doubt(into: Assembly, published: PublishedRange, recorded: DoubtBody | None) -> PublishedRange:
    ends = [(end, _doubt(end, published.area.setting, recorded)) for end in dict.fromkeys(published.span)]
    doubt = ", and ".join(f"its {ohm_m(end)} {_IN_WORDS[why]}" for end, why in ends if why)
    if not doubt:
        return published
    text = (
        f"The range {published.low.text} to {published.high.shown}, for {published.area.name}, is held out of every "
        f"verdict: {doubt}. Check both figures for a slip. Then confirm it or correct it."
    )
    is_confirmed = into.holds(Flag(f"{published.id}#doubt", text), None, published.span)
    return published if is_confirmed else published._replace(doubt=doubt)


def _hold_out(into: Assembly, station: Station, value: float, why: Doubt) -> None:
    fact = layer_fact(station.aquifer_layer, "resistivity")
    if station.marks or any(one.fact == fact and not one.withdrawn_on for one in station.amendments):
        return
    doubt = f"its aquifer's {ohm_m(value)} {_IN_WORDS[why]}"
    text = (
        f"{station.title}, in {station.area.name}, is held out of every verdict: {doubt}. Check the figure for a "
        "slip. Then confirm it, correct it, or mark the station as bad ground."
    )
    if not into.holds(Flag(f"{station.id}#doubt", text, station.id), None, value):
        station.doubt = doubt
