"""The office's records as Sanity documents: one for each thing, with fields that Context can read."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from vescheck.reference.fields import Coordinates
from vescheck.reference.model import Reference
from vescheck.reference.records import (
    AmendmentBody,
    AnyRecord,
    Body,
    CurrentRecords,
    DoubtBody,
    DrillingBody,
    MarkBody,
    MergeBody,
    RangeBody,
    SettingBody,
    StationBody,
    Thing,
    WithdrawalBody,
    latest,
    owner_of,
    rivals,
    union,
)
from vescheck.reference.sanity import IN_HOUSE, OWN_PREFIX, RECORDS_FIELD, fingerprint_of
from vescheck.wording import listing, ohm_m

Fields = dict[str, Any]
_TYPES = {
    "source": "surveyPaper",
    "area": "surveySite",
    "station": "vesReading",
    "range": "vesRange",
    "amendment": "vesDecision",
    "drilling": "vesBorehole",
}
_NOTE = "vesNote"
_MACHINE_READ = "Machine-read from a picture: do not rely on it unless a note confirms it."


class Outgoing(NamedTuple):
    thing: Thing
    described: Fields
    records: Sequence[AnyRecord]
    """The one that stands, and its rivals. None for a source or an area that the office did not record."""

    @property
    def id(self) -> str:
        return document_id(self.thing)

    @property
    def is_a_removal(self) -> bool:
        return "removed" in self.described

    @property
    def fields(self) -> Fields:
        return self.described | {
            "vescheckSubject": self.thing[1],
            RECORDS_FIELD: json.dumps([record.to_json() for record in self.records]),
            "vescheckFingerprint": fingerprint_of(self.described),
        }

    @property
    def document(self) -> Fields:
        return {"_id": self.id, "_type": _TYPES.get(self.thing[0], _NOTE), **self.fields}


def document_id(thing: Thing) -> str:
    """Sanity keeps an id for ever, so it holds no name."""
    kind, subject = thing
    return f"{OWN_PREFIX}{kind}-{hashlib.sha256(subject.encode()).hexdigest()[:32]}"


class Publisher:
    """Writes the documents for the dataset at `origin`."""

    def __init__(self, reference: Reference, origin: str) -> None:
        self._reference = reference
        self._origin = origin if origin in reference.parts.own_datasets else None
        office = reference.parts.office
        self._current = CurrentRecords(office)
        self._heads: defaultdict[Thing, list[AnyRecord]] = defaultdict(list)
        for record in union(latest(office).values(), rivals(office)):
            self._heads[record.kind, record.subject].append(record)

    def outgoing(self, thing: Thing) -> Outgoing:
        record = self._current.newest(*thing)
        body = record.body if record else None
        if record and body is None:
            return Outgoing(thing, {"removed": True}, [record])
        return Outgoing(thing, _filled(self._described(thing, body)), self._heads.get(thing, ()))

    def needs(self, body: Body) -> Iterator[Thing]:
        """The source, area and setting whose documents must go with a record's."""
        if isinstance(body, StationBody | RangeBody) and body.source in self._reference.sources:
            yield from (thing for thing in [("source", body.source)] if not self._theirs(thing))
        if area := self._reference.areas.get(getattr(body, "area", None) or ""):
            yield from (thing for thing in [("area", area.id)] if not self._theirs(thing))
            if area.setting and self._current.get(SettingBody, area.setting.id):
                yield "setting", area.setting.id

    def _theirs(self, thing: Thing) -> str | None:
        """The id of the document that this came from, if that is in this dataset and we have not changed it."""
        origin, _, name = thing[1].rpartition("/")
        return name if origin == self._origin and thing not in self._heads else None

    def _link(self, kind: str, subject: str | None) -> Fields | None:
        """Weak, since what it names may not have been published."""
        if subject is None:
            return None
        return {
            "_type": "reference",
            "_ref": self._theirs((kind, subject)) or document_id((kind, subject)),
            "_weak": True,
        }

    def _described(self, thing: Thing, body: Body | None) -> Fields:
        kind, subject = thing
        match body:
            case StationBody():
                return self._station(body)
            case RangeBody():
                return self._range(body)
            case AmendmentBody():
                return self._decision(body)
            case DrillingBody():
                return self._borehole(body)
        if kind == "source":
            return self._paper(subject)
        return self._site(subject) if kind == "area" else self._note(kind, subject, body)

    def _paper(self, source_id: str) -> Fields:
        source = self._reference.sources[source_id]
        return {
            "title": source.title,
            "authors": list(source.authors),
            "year": source.year,
            "journal": source.journal,
            "doi": source.doi,
            "license": source.licence,
            "evidence": IN_HOUSE if source.kind == "own" else "published",
        }

    def _site(self, area_id: str) -> Fields:
        area = self._reference.areas[area_id]
        return {
            "name": area.name,
            "state": area.state,
            "lga": area.lga,
            "setting": area.setting.name if area.setting else None,
            "location": _point(*area.centre) if area.centre else None,
        }

    def _station(self, body: StationBody) -> Fields:
        row = body.aquifer_row
        aquifer = (
            (row.resistivity, row.thickness, row.depth if row.depth_to == "base" else None) if row else (None,) * 3
        )
        if body.aquifer_layer and not body.inferred and not row:
            aquifer = body.layers[body.aquifer_layer - 1]
        layers = [
            {"_key": f"layer{at}", "_type": "layer", "layerIndex": at}
            | _numbers(("resistivityOhmM", "thicknessM", "cumulativeDepthM"), layer)
            for at, layer in enumerate(body.layers, 1)
        ]
        return {
            "station": body.name,
            "site": self._link("area", body.area),
            "paper": self._link("source", body.source),
            "location": _located(body.position),
            "layers": layers,
            "rmsPercent": body.rms_percent,
            "curveTypePublished": body.curve_label,
            "aquiferLithology": body.lithology,
            "sourceLocation": body.printed_in,
            "transcriptionNote": " ".join(filter(None, [_MACHINE_READ if body.machine_read else None, body.note])),
        } | _numbers(("reportedAquiferResistivityOhmM", "reportedAquiferThicknessM", "reportedAquiferDepthM"), aquifer)

    def _range(self, body: RangeBody) -> Fields:
        return {
            "title": f"Aquifer resistivity of {ohm_m(float(body.low))} to {ohm_m(float(body.high))}",
            "site": self._link("area", body.area),
            "paper": self._link("source", body.source),
            "soundings": body.soundings,
            "sourceLocation": body.printed_in,
            "note": " ".join(filter(None, (body.note, body.water_warning))),
        } | _numbers(("lowestResistivityOhmM", "highestResistivityOhmM"), (body.low, body.high))

    def _decision(self, body: AmendmentBody) -> Fields:
        return {
            "title": f"The {body.fact} of {self._named(body.station)} is {body.value}",
            "reading": self._link("station", body.station),
            "kind": body.type,
            "fact": body.fact,
            "value": body.value,
            "decidedBy": body.who,
            "decidedOn": body.date,
            "reason": body.why,
        }

    def _borehole(self, body: DrillingBody) -> Fields:
        return {
            "name": body.name,
            "site": self._link("area", body.area),
            "reading": self._link("station", body.station),
            "location": _located(body.position),
            "outcome": body.outcome,
            "drilledOn": body.drilled_on,
            "depthM": body.depth_m,
            "yieldLPerS": body.yield_l_per_s,
            "staticLevelM": body.static_level_m,
            "waterStrikes": listing(f"{depth_m:g} m" for depth_m in body.strikes_m or ()),
            "log": "\n".join(map(str, body.log or ())),
            "conductivityUsPerCm": body.conductivity_us_per_cm,
            "water": body.water,
            "waterTest": body.water_test,
        }

    def _note(self, kind: str, subject: str, body: Body | None) -> Fields:
        amendment = self._current.get(AmendmentBody, subject)
        station = amendment.body.station if amendment else owner_of(subject)
        name, note = self._named(station), None
        match body:
            case MarkBody():
                title, note = f"{name} is marked {listing(body.marks)}", body.why
            case DoubtBody():
                title = f"{ohm_m(body.resistivity_ohm_m)} at {name} is doubted until it is confirmed: {body.why}"
            case MergeBody():
                title = f"A second record of {self._named(body.into)} is merged into it"
            case WithdrawalBody():
                title, note = (
                    f"The decision on {amendment.body.fact if amendment else 'a figure'} of {name} is withdrawn",
                    body.why,
                )
            case SettingBody():
                return {"title": f"The setting {body.name} is of the family {body.family}", "kind": kind}
            case _:
                title = f"A {kind} was recorded for {name}"
        return {"title": title, "reading": self._link("station", station), "kind": kind, "note": note}

    def _named(self, station_id: str) -> str:
        station = self._reference.stations.get(station_id)
        return f"{station.title} ({station.area.name})" if station else "a record"


def _filled(fields: Mapping[str, Any]) -> Fields:
    return {name: value for name, value in fields.items() if value not in (None, "", [])}


def _numbers(names: Sequence[str], figures: Sequence[str | float | None]) -> Fields:
    return {name: float(figure) for name, figure in zip(names, figures, strict=True) if figure is not None}


def _point(latitude: float, longitude: float) -> Fields:
    return {"_type": "geopoint", "lat": latitude, "lng": longitude}


def _located(coordinates: Coordinates | None) -> Fields | None:
    return _point(*coordinates.position) if coordinates else None
