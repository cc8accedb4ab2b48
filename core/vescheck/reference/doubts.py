"""Holding a doubtful station out of the evidence until a person confirms it, corrects it or marks it."""

from vescheck.reference.assembly import Assembly
from vescheck.reference.model import Flag
from vescheck.reference.records import Doubt, DoubtBody
from vescheck.reference.stations import Station, layer_fact
from vescheck.wording import ohm_m

_IN_WORDS: dict[Doubt, str] = {
    "anomalous": "is anomalous against the evidence that was already there",
    "below the floor": "is as low as clay or brackish water",
    "unlike its survey": "is ten times beyond every other of its survey",
}


def aquifer_ohm_m(station: Station) -> float | None:
    """As it was entered, before any amendment."""
    return float(station.cells[station.aquifer_layer - 1].resistivity) if station.aquifer_layer else None


def hold_out_doubtful(into: Assembly) -> None:
    """Those that were doubted when they came in, and any that is below its setting's floor."""
    doubted = into.records.bodies(DoubtBody)
    for station in into.stations.values():
        value = aquifer_ohm_m(station)
        if value is None:
            continue
        setting, recorded = station.area.setting, doubted.get(station.id)
        if recorded and recorded.resistivity_ohm_m == value:
            _hold_out(into, station, value, recorded.why)
        elif setting and setting.coastal and value < (setting.floor_ohm_m or 0):
            _hold_out(into, station, value, "below the floor")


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
