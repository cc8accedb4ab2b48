"""What a firm's own records add to the reference."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from vescheck.earth.lithology import described_as
from vescheck.earth.setting import Setting
from vescheck.reference.areas import SCOPE_LEVELS
from vescheck.reference.assembly import Assembly, coordinates
from vescheck.reference.drilling import Drilling
from vescheck.reference.figures import Figure, Source, Table
from vescheck.reference.model import Flag
from vescheck.reference.records import (
    AmendmentBody,
    AnyRecord,
    AreaBody,
    DrillingBody,
    MarkBody,
    MergeBody,
    PrintedIn,
    RangeBody,
    Record,
    SettingBody,
    SourceBody,
    StationBody,
    WithdrawalBody,
    name_in,
)
from vescheck.reference.stations import (
    CURVE_LABEL,
    Amendment,
    AquiferRow,
    Station,
    aquifer_figures,
    fact_parts,
    layer_fact,
    title_of,
)
from vescheck.spots import spot_from
from vescheck.wording import day, quoted


def add_settings(into: Assembly) -> None:
    for subject, body in sorted(into.records.bodies(SettingBody).items()):
        into.settings.append(Setting(subject, body.name, body.family, tuple(body.other_names), body.coastal))


def flag_undescribed_settings(into: Assembly) -> None:
    """Also forgets any that only an area's earlier description had."""
    used = {area.setting for area in into.areas.values()}
    into.settings = [setting for setting in into.settings if setting.family or setting in used]
    for setting in into.settings:
        if setting.family is None:
            text = (
                f"The setting {quoted(setting.name)} is not built in, so it is kept as the office's own. "
                "Give its areas a known setting, or say which family of ground it is. Until then no aquifer or "
                "lithology is suggested there."
            )
            into.flag_unless_confirmed(Flag(f"{setting.id}#setting", text))


def add_sources_and_areas(into: Assembly) -> None:
    for source in into.records.all(SourceBody):
        into.add_source(source.subject, source.body, source.body.kind, source.by)
    into.letter_sources(into.in_order_of_entry(SourceBody))
    for area in into.records.all(AreaBody):
        into.add_area(area.subject, area.body)


def add_surveys(into: Assembly) -> None:
    for subject, published in into.records.bodies(RangeBody).items():
        if _has_source_and_area(into, subject, published):
            into.add_range(subject, published)
    for subject, station in into.records.bodies(StationBody).items():
        if _has_source_and_area(into, subject, station):
            into.stations[subject] = _station(into, subject, station)
    _file_repeats(into)


def annotate_stations(into: Assembly) -> None:
    """Apply the office's merges, marks and amendments, in that order."""
    if merges := into.records.bodies(MergeBody):
        for subject, merge in merges.items():
            _merge(into, subject, merge.into)
        into.filed_under = {record_id: _owner(into, record_id) for record_id in into.filed_under}
    # A warning of bad ground is lifted only by someone who has seen it, so a mark that lost to a rival still counts.
    for record in (*into.records.all(MarkBody), *into.rivals):
        if isinstance(record.body, MarkBody) and (station := _target(into, record, record.subject)):
            station.marks = tuple(dict.fromkeys([*station.marks, *record.body.marks]))
            station.why_marked = "; ".join(filter(None, [station.why_marked, record.body.why])) or None
    for amendment in sorted(into.records.all(AmendmentBody), key=lambda one: (one.recorded_at, one.id)):
        if into.records.get(WithdrawalBody, amendment.subject):
            station = into.stations.get(_owner(into, amendment.body.station))
        else:
            station = _target(into, amendment, amendment.body.station)
        if station:
            _amend(into, station, amendment)


def flag_rival_edits(into: Assembly) -> None:
    for record in into.rivals:
        if record.kind in ("source", "setting", "area", "station", "range", "drilling"):
            standing = into.records.newest(record.kind, record.subject)
            name = name_in(record.body or (standing.body if standing else None))
            text = (
                f"The {record.kind} {name} was changed on two computers at once. "
                f"The change by {record.by} of {day(record.recorded_on)} is not used."
            )
            into.flag_unless_confirmed(Flag(f"{record.id}#rival", text, record.subject))


def drillings(into: Assembly) -> Iterator[Drilling]:
    for subject, body in into.records.bodies(DrillingBody).items():
        hole = body.drilling(subject)._replace(station_id=None)
        if station := into.stations.get(_owner(into, body.station or "")):
            hole = hole._replace(
                position=hole.position or station.position, station_id=station.id, area_id=station.area.id
            )
        yield hole


def amended_figures(station: Station) -> list[object]:
    """What an amendment relies on: if any of it changes, whoever decided was looking at something else."""
    rows = [[cell.text for cell in row.figures] for row in station.rows]
    return [station.cells, station.label.text if station.label else None, rows]


def _has_source_and_area(into: Assembly, subject: str, body: RangeBody | StationBody) -> bool:
    """Flags the record if it does not."""
    if body.source in into.sources and body.area in into.areas:
        return True
    text = f"The {body.KIND} {name_in(body)} is not used, because its source or area is gone."
    into.flags.append(Flag(f"{subject}#orphan", text))
    return False


def _file_repeats(into: Assembly) -> None:
    """A sounding that two computers each recorded under a source of their own counts once, as the first recorded."""
    alike = defaultdict(list)
    for station in into.recorded_models():
        alike[station.area.id, station.likeness, station.aquifer_layer].append(station)
    repeated = [stations for stations in alike.values() if len({station.source.id for station in stations}) > 1]
    order = {subject: place for place, subject in enumerate(into.in_order_of_entry(StationBody))} if repeated else {}
    for first, *later in (sorted(stations, key=lambda station: order[station.id]) for stations in repeated):
        for station in later:
            del into.stations[station.id]
            into.filed_under[station.id] = first.id
            first.made_from = first.made_from or station.made_from
            text = (
                f"{station.title} of {quoted(station.source.title)} repeats {first.title} of "
                f"{quoted(first.source.title)}, so they count once."
            )
            into.flag_unless_confirmed(Flag(f"{station.id}#repeat", text, first.id))


def _station(into: Assembly, subject: str, body: StationBody) -> Station:
    def table_at(table_id: str, where: StationBody | PrintedIn) -> Table:
        table = into.table(table_id, into.sources[body.source], where.printed_in, where.page)
        return table._replace(read_from=body.read_from) if body.read_from else table

    name, table = body.name, table_at(subject, body)
    station = Station(
        subject,
        name,
        title_of(name),
        into.areas[body.area],
        table,
        body.written_layers,
        printed=True,
        aquifer_layer=body.aquifer_layer,
        inferred=body.inferred,
        rms_percent=body.rms_percent,
        lithology=described_as(body.lithology),
        note=body.note,
        made_from=body.made_from,
        spots={fact: spot_from(numbers) for fact, numbers in body.spots.items()} if body.spots else {},
        converted=body.converted or (),
    )
    if body.curve_label:
        station.label = station.placed(Figure(table, name, "curve label", body.curve_label, printed=True), CURVE_LABEL)
    if body.position:
        listed_in = table_at(f"{subject}#position", body.position_in) if body.position_in else table
        station.coordinates = tuple(
            station.placed(one, one.quantity) for one in coordinates(listed_in, name, body.position)
        )
    if row := body.aquifer_row:
        cells = aquifer_figures(table_at(f"{subject}#aquifer", row), name, row.written)
        figures = tuple(station.placed(cell, layer_fact(None, cell.quantity)) for cell in cells)
        station.rows = (AquiferRow(f"{subject}#aquifer", figures),)
    if body.machine_read:
        _hold_until_compared(into, station)
    return station


def _hold_until_compared(into: Assembly, station: Station) -> None:
    text = (
        f"{station.title}, in {station.area.name}, was machine-read from a picture, and is held out of every verdict. "
        "Compare each figure with the page. Then confirm it or correct it."
    )
    if not into.holds(Flag(f"{station.id}#machine-read", text, station.id), None, amended_figures(station)):
        station.machine_read, station.doubt = True, "it was machine-read, and nobody has compared it with the page"


def _owner(into: Assembly, record_id: str) -> str:
    while record_id not in into.stations and record_id in into.filed_under:
        record_id = into.filed_under[record_id]
    return record_id


def _target(into: Assembly, record: AnyRecord, station_id: str) -> Station | None:
    station = into.stations.get(_owner(into, station_id))
    if station is None:
        text = f"The {record.kind} recorded by {record.by} is not used, because its station is gone."
        into.flag_unless_confirmed(Flag(f"{record.subject}#{record.kind}", text))
    return station


def _merge(into: Assembly, other_id: str, kept_id: str) -> None:
    """Two records of one place count once: the other's aquifer becomes a claim about the kept station."""
    other, kept = into.stations.get(other_id), into.stations.get(_owner(into, kept_id))
    if other is None or kept is None or other is kept or other.area.id != kept.area.id:
        return
    del into.stations[other_id]
    into.filed_under[other_id] = kept.id
    kept.made_from = kept.made_from or other.made_from
    kept.aliases += (other.title, *other.aliases)
    kept.coordinates = kept.coordinates or other.coordinates
    kept.rows += other.rows + ((AquiferRow(other_id, other.aquifer.figures),) if other.aquifer else ())


def _amend(into: Assembly, station: Station, record: Record[AmendmentBody]) -> None:
    subject, body, recorded_on = record.subject, record.body, record.recorded_on
    stated = date.fromisoformat(body.date)
    start = max(stated, recorded_on) if body.type == "decision" else stated
    withdrawal = into.records.get(WithdrawalBody, subject)
    text = (
        f"The figures of {station.title} have changed since the {body.type} by {body.who} on its "
        f"{body.fact}, so that {body.type} settles nothing until it is confirmed."
    )
    flag = Flag(f"{subject}#amendment", text, station.id)
    if (fact_parts(body.fact)[0] or 0) > len(station.cells):
        if not withdrawal:
            into.flags.append(flag)
        return
    suspended = not withdrawal and not into.holds(flag, body.relies_on, amended_figures(station))
    title = body.published_in or f"{body.type.capitalize()} on the {body.fact} of {station.title}"
    source = Source(subject, body.type, title, (body.who,), start.year, start, transcriber=record.by)
    station.amendments += (
        Amendment(
            subject,
            body.fact,
            Figure(Table(subject, source, body.type), "", body.quantity, body.value, printed=True),
            tuple(body.supersedes),
            station.scope[: SCOPE_LEVELS.index(body.scope) + 1],
            body.precedence,
            body.why,
            start,
            recorded_on,
            withdrawal.recorded_on if withdrawal else None,
            withdrawal.body.why if withdrawal else None,
            suspended,
        ),
    )
