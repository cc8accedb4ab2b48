"""Answers, findings and history as JSON. A key that has been released keeps its meaning for good."""

from collections.abc import Iterable
from typing import Any

from vescheck.reference.figures import Figure
from vescheck.reference.stations import Station
from vescheck.reports.citations import entry
from vescheck.rules.answer import Answer, Edition, Restatement, plain
from vescheck.rules.curves import station_curve_type
from vescheck.rules.findings import Finding
from vescheck.rules.history import HistoryItem
from vescheck.rules.locality import Locality

JsonObject = dict[str, Any]


def answer_json(answer: Answer) -> JsonObject:
    conversion = answer.question.conversion if answer.question else ""
    sentence, assumed = answer.restatement or Restatement()
    return {
        **({"assumed": list(assumed), "understood": sentence or None} if answer.restatement else {}),
        "verdict": answer.verdict,
        "intent": answer.intent,
        "headline": answer.headline,
        "value": answer.value,
        "stations": [station.name for station in answer.stations],
        "area": answer.area.name if answer.area else None,
        "place": place_json(answer.locality or Locality()),
        "basis": answer.basis,
        "regional": _regional_json(answer),
        "warned": answer.warned,
        "candidates": [*answer.candidates, *map(str, answer.possible_settings)],
        "reasons": [plain(statement) for statement in (*answer.reasons, *answer.depths)],
        "bands": [
            {"label": bar.label, "low_ohm_m": bar.span.low, "high_ohm_m": bar.span.high}
            for bar in (answer.picture.bars if answer.picture else ())
        ],
        "cautions": [*assumed, *map(plain, answer.cautions), *([conversion] if conversion else [])],
        "findings": [finding_json(finding) for finding in answer.findings],
        "history": [history_json(item) for item in answer.history],
        "causes": [plain(statement) for statement in answer.causes],
        "next_steps": [plain(statement) for statement in answer.next_steps],
        "citations": [citation_json(figure) for figure in answer.figures],
        "references": [str(entry(source)) for source in answer.sources],
        "snapshot": edition_json(answer.snapshot),
        "rules_version": answer.rules_version,
        "as_of": answer.as_of.isoformat(),
    }


def place_json(here: Locality) -> JsonObject:
    latitude, longitude = here.position or (None, None)
    return {
        "name": here.name,
        "lga": here.lga,
        "state": here.state,
        "setting": here.setting.name if here.setting else None,
        "latitude": latitude,
        "longitude": longitude,
    }


def _regional_json(answer: Answer) -> JsonObject | None:
    if answer.region is None or answer.value is None or answer.standing is None:
        return None
    surveys = [
        {
            "area": away.area.name,
            "source": away.survey.source.short,
            "distance_m": None if away.distance_m is None else round(away.distance_m),
            "ranges_ohm_m": [list(span) for span in away.spans],
            "inside": away.holds(answer.value),
        }
        for away in answer.region.surveys
    ]
    return {"standing": answer.standing, "surveys": surveys}


def audit_json(stations: Iterable[Station], findings: Iterable[Finding], warnings: Iterable[str] = ()) -> JsonObject:
    return {
        "stations": list(map(station_json, stations)),
        "findings": list(map(finding_json, findings)),
        "warnings": list(warnings),
    }


def conflicts_json(items: Iterable[HistoryItem], availability: Iterable[tuple[str, str]]) -> JsonObject:
    states = [{"state": state, "text": text} for state, text in availability]
    return {"issues": list(map(history_json, items)), "knowledge_bases": states}


def edition_json(edition: Edition) -> JsonObject:
    return {
        "id": edition.id,
        "sequence": edition.sequence,
        "created_at": edition.created_at.isoformat(),
        "signer": edition.signer,
        "local_records": edition.local_records,
        "notices": list(edition.notices),
    }


def station_json(station: Station) -> JsonObject:
    return {
        "name": station.name,
        "area": station.area.name or None,
        "curve_type": station_curve_type(station),
        "curve_label": station.label.text if station.label else None,
    }


def citation_json(figure: Figure) -> JsonObject:
    return {
        "text": figure.text,
        "quantity": figure.quantity,
        "source": figure.source.short,
        "doi": figure.source.doi,
        "locator": figure.locator,
        "page": figure.table.page,
        "found_in_pdf": figure.found_in_pdf,
    }


def finding_json(finding: Finding) -> JsonObject:
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "stations": [station.name for station in finding.stations],
        "layers": list(finding.layers),
        "text": finding.text,
        "sides": [
            {
                "label": side.label,
                "standing": side.standing,
                "computed": side.computed,
                "figures": [citation_json(figure) for figure in side.figures],
            }
            for side in finding.sides
        ],
        "working": list(finding.working),
        "trust": finding.trust,
        "amendments": [amendment.id for _, amendment in finding.amendments],
    }


def history_json(item: HistoryItem) -> JsonObject:
    return {
        "id": item.id,
        "number": item.number,
        "origin": item.origin,
        "stations": [station.name for station in item.stations],
        "about": item.about,
        "summary": item.summary,
        "sides": list(item.sides),
        "status": item.status,
        "assessment": item.assessment,
        "decision": item.decision,
        "decision_holds": item.decision_holds,
        "figures_say": item.figures_say,
        "locator": item.figure.locator if item.figure else None,
        "instruction": item.instruction,
        "dates": [{"on": event.on.isoformat(), "what": event.what} for event in item.events],
    }
