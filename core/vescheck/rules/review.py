"""What would change between two references. A sync, an import and a new survey all pass through it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date
from operator import attrgetter
from typing import Literal, NamedTuple

from vescheck.earth.setting import Setting
from vescheck.reference.areas import Area
from vescheck.reference.drilling import Drilling
from vescheck.reference.figures import Source
from vescheck.reference.model import Flag, Reference
from vescheck.reference.stations import Amendment, PublishedRange, Station, fact_parts, layer_fact
from vescheck.rules.bands import Bands
from vescheck.rules.evidence import Engine, Selection
from vescheck.rules.facts import trusted
from vescheck.rules.findings import Finding
from vescheck.wording import day, listing, ordinal

MUCH_SMALLER_SHARE = 0.75
"""A result that keeps less than this share of the stations, of all or of one dataset, needs an explicit yes."""

_Item = Source | Setting | Area | Station | PublishedRange | Drilling


class Change(NamedTuple):
    action: Literal["added", "changed", "removed"]
    noun: str
    name: str
    details: tuple[str, ...] = ()


class BandMove(NamedTuple):
    area: Area
    stations: tuple[int, int]
    before: Bands | None
    after: Bands | None


@dataclass(frozen=True)
class Review:
    changes: tuple[Change, ...]
    new_findings: tuple[Finding, ...]
    gone_findings: tuple[Finding, ...]
    moved_bands: tuple[BandMove, ...]
    new_flags: tuple[Flag, ...]
    stations: tuple[int, int]
    """How many there are before and after."""
    much_smaller: bool

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.new_findings or self.gone_findings or self.moved_bands or self.new_flags)


def review(before: Engine, after: Engine, on: date) -> Review:
    old, new = before.reference, after.reference
    known = set(old.flags)
    untouched = _untouched(old, new)
    was, now = (_findings(engine, on, untouched) for engine in (before, after))
    return Review(
        changes=tuple(_changes(before, after, untouched, on)),
        new_findings=tuple(found for key, found in now.items() if key not in was),
        gone_findings=tuple(found for key, found in was.items() if key not in now),
        moved_bands=tuple(_moved_bands(before, after, Selection(on))),
        new_flags=tuple(flag for flag in new.flags if flag not in known),
        stations=(len(old.stations), len(new.stations)),
        much_smaller=_much_smaller(old, new),
    )


def _untouched(old: Reference, new: Reference) -> set[str]:
    """The stations that need no second look. One with summary rows always does: its findings depend on others."""
    stored = attrgetter(*(field.name for field in fields(Station)))
    pairs = ((station, old.stations.get(station_id)) for station_id, station in new.stations.items())
    return {now.id for now, was in pairs if was and not now.rows and stored(was) == stored(now)}


def _findings(engine: Engine, on: date, untouched: set[str]) -> dict[object, Finding]:
    stations = [station for station in engine.reference.stations.values() if station.id not in untouched]
    return {(found.key, found.text): found for found in engine.facts.findings(on, stations)}


def _much_smaller(old: Reference, new: Reference) -> bool:
    def sizes(reference: Reference) -> dict[str, int]:
        synced = {origin: dataset.station_count for origin, dataset in reference.parts.datasets.items()}
        return {"": len(reference.stations), **synced}

    now = sizes(new)
    return any(now.get(origin, 0) < size * MUCH_SMALLER_SHARE for origin, size in sizes(old).items())


def _changes(before: Engine, after: Engine, untouched: set[str], on: date) -> Iterator[Change]:
    for (noun, was), now in zip(_items(before.reference).items(), _items(after.reference).values(), strict=True):
        for item_id, item in now.items():
            if noun == "station" and item_id in untouched:
                continue
            if item_id not in was:
                yield Change("added", noun, _name(item))
            elif details := _details(before, after, was[item_id], item, on):
                yield Change("changed", noun, _name(item), details)
        yield from (Change("removed", noun, _name(item)) for item_id, item in was.items() if item_id not in now)


def differences(before: Engine, after: Engine, item_id: str, on: date) -> tuple[str, ...]:
    """How a source, an area or a station that is in both has changed."""
    for kind in ("sources", "areas", "stations"):
        was, now = (getattr(engine.reference, kind).get(item_id) for engine in (before, after))
        if was and now:
            return _details(before, after, was, now, on)
    return ()


def what_holds(engine: Engine, station: Station, fact: str, on: date) -> str:
    """What answers will take for a fact, by the resolver that they ask."""
    resolution = engine.facts.resolve(station, *fact_parts(fact), on)
    if holds := trusted(resolution):
        return holds.shown
    sides = listing(dict.fromkeys(claim.source.shown for claim in resolution.live))
    return f"in conflict between {sides}, so that neither is used" if sides else "not on record"


def _details(before: Engine, after: Engine, was: _Item, now: _Item, on: date) -> tuple[str, ...]:
    """For a station, what answers will use comes first: a changed cell may be outranked, or start a conflict."""
    details = list(_differences(_described(was), _described(now)))
    if isinstance(was, Station) and isinstance(now, Station) and (now.rows or now.amendments):
        aquifers = [layer_fact(one.aquifer_layer, "resistivity") for one in (was, now)]
        amended = [(one.fact, one.fact) for one in now.amendments if one.fact != aquifers[1] and _has(was, one.fact)]
        for earlier, fact in dict.fromkeys([(aquifers[0], aquifers[1]), *amended]):
            held, holds = what_holds(before, was, earlier, on), what_holds(after, now, fact, on)
            if held != holds or (details and fact == aquifers[1] and "conflict" in holds):
                details.insert(0, f"the {fact} that answers use: {held} → {holds}")
    return tuple(details)


def _has(station: Station, fact: str) -> bool:
    return (fact_parts(fact)[0] or 0) <= len(station.cells)


def _items(reference: Reference) -> dict[str, Mapping[str, _Item]]:
    return {
        "source": reference.sources,
        "setting": {setting.id: setting for setting in reference.settings},
        "area": reference.areas,
        "station": reference.stations,
        "range": {published.id: published for published in reference.ranges},
        "borehole": {hole.id: hole for hole in reference.drillings},
    }


def _name(item: _Item) -> str:
    if isinstance(item, Station):
        return f"{item.title}, {item.area.name}"
    if isinstance(item, PublishedRange):
        return f"{item.area.name}, {item.low.text} to {item.high.shown}"
    return item.short if isinstance(item, Source) else item.name


def _described(item: _Item) -> dict[str, object]:
    """What a reviewer would want to be told has changed, by the name they know it by."""
    if isinstance(item, Source):
        names = ("kind", "title", "year", "published", "journal", "volume", "issue", "pages", "doi", "licence")
        return {"authors": listing(item.authors), **{name: getattr(item, name) for name in names}}
    if isinstance(item, Area):
        return {
            "name": item.name,
            "setting": item.setting_name,
            "state": item.state,
            "LGA": item.lga,
            "extent": item.extent,
        }
    if isinstance(item, Setting):
        return {"family": item.family, "coastal": item.coastal, "other names": listing(item.other_names) or None}
    if isinstance(item, PublishedRange):
        return {
            "range": _name(item),
            "printed in": item.low.table.locator(),
            "soundings": item.soundings,
            "depths": item.depths and f"{item.depths[0].text} to {item.depths[1].shown}",
            "note": item.note,
            "held out": item.doubt,
        }
    if isinstance(item, Drilling):
        shown = item._asdict() | {
            "log": "; ".join(map(str, item.log)) or None,
            "strikes_m": listing(map(str, item.strikes_m)) or None,
        }
        return {
            name.replace("_", " "): value
            for name, value in shown.items()
            if not name.endswith(("id", "from", "predicted"))
        }
    return {
        "name": item.name,
        "area": item.area.name,
        "source": item.source.short,
        "printed in": item.table.locator(),
        "position": item.position,
        "aquifer layer": item.aquifer_layer,
        "aquifer is inferred": item.inferred,
        "lithology": item.lithology and item.lithology.name,
        "RMS misfit": item.rms_percent,
        "note": item.note,
        "marked": listing(item.marks) or None,
        "held out": item.doubt,
        "curve label": item.label.text if item.label else None,
        **{cell.cell: cell.value for layer in item.layers for cell in layer.figures},
        **{f"summary {cell.quantity}": cell.value for row in item.rows for cell in row.figures},
        **{
            _amendment_name(amendment, item.amendments[:place]): amendment.figure.shown
            + (" (withdrawn)" if amendment.withdrawn_on else " (suspended)" if amendment.suspended else "")
            for place, amendment in enumerate(item.amendments)
        },
    }


def _amendment_name(amendment: Amendment, earlier: Sequence[Amendment]) -> str:
    """Two of one day on one fact are rivals, and must not look like one that was changed."""
    alike = sum((one.start, one.fact) == (amendment.start, amendment.fact) for one in earlier)
    which = f"{ordinal(alike + 1)} " if alike else ""
    return f"{which}{amendment.figure.source.kind} of {day(amendment.start)} on {amendment.fact}"


def _differences(was: Mapping[str, object], now: Mapping[str, object]) -> Iterator[str]:
    def shown(value: object) -> str:
        return "none" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)

    for name in {**was, **now}:
        if was.get(name) != now.get(name):
            yield f"{name}: {shown(was.get(name))} → {shown(now.get(name))}"


def _moved_bands(before: Engine, after: Engine, selection: Selection) -> Iterator[BandMove]:
    for area_id, area in {**before.reference.areas, **after.reference.areas}.items():
        was, now = (engine.evidence(engine.reference.areas.get(area_id, area), selection) for engine in (before, after))
        if was.bands != now.bands:
            yield BandMove(area, (len(was.members), len(now.members)), was.bands, now.bands)
