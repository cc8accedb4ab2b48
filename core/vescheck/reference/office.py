"""What a firm's own records add to the reference."""

import re
from collections.abc import Iterator
from datetime import date

from vescheck.reference.assembly import Assembly, coordinates
from vescheck.reference.figures import Figure, Source, Table
from vescheck.reference.geography import SCOPE_LEVELS, Position
from vescheck.reference.model import Flag
from vescheck.reference.parts import Json
from vescheck.reference.stations import Amendment, AquiferRow, Drilling, Station, title_of
from vescheck.wording import day


def add_sources_and_areas(into: Assembly) -> None:
    for subject, record in into.records["source"].items():
        into.add_source(subject, {"transcriber": record["by"], **record["body"]}, record["body"]["kind"])
    for subject, record in into.records["area"].items():
        into.add_area(subject, record["body"])


def add_surveys(into: Assembly) -> None:
    for subject, body in _with_source_and_area(into, "range"):
        into.add_range(subject, body)
    for subject, body in _with_source_and_area(into, "station"):
        into.stations[subject] = _station(into, subject, body)


def annotate_stations(into: Assembly) -> None:
    for subject, record in into.records["merge"].items():
        _merge(into, subject, record["body"]["into"])
    if into.records["merge"]:
        into.filed_under = {record_id: _owner(into, record_id) for record_id in into.filed_under}
    # A warning of bad ground is lifted only by someone who has seen it.
    unseen = [record for record in into.rivals if record["kind"] == "mark" and record["body"]]
    for record in (*into.records["mark"].values(), *unseen):
        if station := _target(into, record, record["subject"]):
            station.marks = tuple(dict.fromkeys([*station.marks, *record["body"]["marks"]]))
            station.why_marked = "; ".join(filter(None, [station.why_marked, record["body"].get("why")])) or None
    for subject, record in into.records["amendment"].items():
        station_id = record["body"]["station"]
        withdrawn = subject in into.records["withdrawal"]
        if station := into.stations.get(_owner(into, station_id)) if withdrawn else _target(into, record, station_id):
            _amend(into, station, subject, record)


def flag_rival_edits(into: Assembly) -> None:
    for record in into.rivals:
        if record["kind"] in ("source", "area", "station", "range", "drilling"):
            body = record["body"] or into.records[record["kind"]].get(record["subject"], {}).get("body", {})
            text = (
                f"The {record['kind']} {body.get('name') or body.get('title') or 'of an area'} was changed on two "
                f"computers at once. The change by {record['by']} of {day(_day(record))} is not used."
            )
            into.holds(Flag(f"{record['id']}#rival", text, record["subject"]), None, None)


def drillings(into: Assembly) -> Iterator[Drilling]:
    for subject, record in into.records["drilling"].items():
        body = record["body"]
        station = into.stations.get(_owner(into, body.get("station", "")))
        position = station.position if station else None
        if written := body.get("position"):
            position = Position(float(written["latitude"]), float(written["longitude"]))
        yield Drilling(
            subject,
            body["name"],
            body["outcome"],
            date.fromisoformat(body["drilled_on"]),
            position,
            station.id if station else None,
            station.area.id if station else body.get("area"),
            *(body.get(name) for name in ("depth_m", "yield_l_per_s", "water_test")),
        )


def amended_figures(station: Station) -> list[object]:
    """What an amendment relies on: if any of it changes, whoever decided was looking at something else."""
    rows = [[cell.text for cell in row.figures] for row in station.rows]
    return [station.cells, station.label.text if station.label else None, rows]


def _with_source_and_area(into: Assembly, kind: str) -> Iterator[tuple[str, Json]]:
    for subject, record in into.records[kind].items():
        body = record["body"]
        if body["source"] in into.sources and body["area"] in into.areas:
            yield subject, body
        else:
            text = f"The {kind} {body.get('name', 'of an area')} is not used, because its source or area is gone."
            into.flags.append(Flag(f"{subject}#orphan", text))


def _station(into: Assembly, subject: str, body: Json) -> Station:
    table = into.table(subject, into.sources[body["source"]], body["printed_in"], body.get("page"))
    name, label, position = body["name"], body.get("curve_label"), body.get("position")
    return Station(
        subject,
        name,
        title_of(name),
        into.areas[body["area"]],
        table,
        body["layers"],
        printed=True,
        aquifer_layer=body.get("aquifer_layer"),
        inferred=body.get("inferred", False),
        label=Figure(table, name, "curve label", label, printed=True) if label else None,
        coordinates=coordinates(table, name, position) if position else (),
        rms_percent=body.get("rms_percent"),
        lithology=body.get("lithology"),
        note=body.get("note"),
        made_from=body.get("made_from"),
    )


def _owner(into: Assembly, record_id: str) -> str:
    while record_id not in into.stations and record_id in into.filed_under:
        record_id = into.filed_under[record_id]
    return record_id


def _target(into: Assembly, record: Json, station_id: str) -> Station | None:
    station = into.stations.get(_owner(into, station_id))
    if station is None:
        text = f"The {record['kind']} recorded by {record['by']} is not used, because its station is gone."
        into.holds(Flag(f"{record['subject']}#{record['kind']}", text), None, None)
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


def _amend(into: Assembly, station: Station, subject: str, record: Json) -> None:
    body, recorded_on = record["body"], _day(record)
    stated = date.fromisoformat(body["date"])
    start = max(stated, recorded_on) if body["type"] == "decision" else stated
    withdrawal = into.records["withdrawal"].get(subject)
    text = (
        f"The figures of {station.title} have changed since the {body['type']} by {body['who']} on its "
        f"{body['fact']}, so that {body['type']} settles nothing until it is confirmed."
    )
    flag = Flag(f"{subject}#amendment", text, station.id)
    layer = re.match(r"layer (\d+)", body["fact"])
    if layer and int(layer[1]) > len(station.cells):
        into.flags += [] if withdrawal else [flag]
        return
    suspended = not withdrawal and not into.holds(flag, body["relies_on"], amended_figures(station))
    title = body.get("published_in") or f"{body['type'].capitalize()} on the {body['fact']} of {station.title}"
    source = Source(subject, body["type"], title, (body["who"],), start.year, start, transcriber=record["by"])
    station.amendments += (
        Amendment(
            subject,
            body["fact"],
            Figure(Table(subject, source, body["type"]), "", body["quantity"], body["value"], printed=True),
            tuple(body["supersedes"]),
            station.scope[: SCOPE_LEVELS.index(body["scope"]) + 1],
            body["precedence"],
            body["why"],
            start,
            recorded_on,
            _day(withdrawal) if withdrawal else None,
            withdrawal["body"]["why"] if withdrawal else None,
            suspended,
        ),
    )


def _day(record: Json) -> date:
    """The day on the recorder's own calendar: `recorded_at` carries that computer's UTC offset."""
    return date.fromisoformat(record["recorded_at"][:10])
