"""What `read` and `invert` print as JSON. A key that has been released keeps its meaning for good."""

from collections.abc import Iterable

from vescheck.earth.layers import LayerRanges, thicknesses_of
from vescheck.earth.lithology import Lithology
from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.files.sheets.contents import Contents, FieldSheet, Front, StationModel, StationPosition
from vescheck.reports.as_json import JsonObject
from vescheck.rules.curves import curve_type
from vescheck.soundings.interpretation import Interpretation
from vescheck.soundings.suggestions import suggest_lithologies


def contents_json(contents: Contents) -> JsonObject:
    return {
        "soundings": list(map(_sheet, contents.sheets)),
        "models": list(map(_model, contents.models)),
        "positions": list(map(_position, contents.positions)),
        "warnings": list(contents.warnings),
        "source": _source(contents.front) if contents.front else None,
    }


def _sheet(sheet: FieldSheet) -> JsonObject:
    sounding, details = sheet.sounding, sheet.details
    keys = ("ab2_m", "mn2_m", "apparent_resistivity_ohm_m", "row")
    readings = [
        {key: getattr(reading, key) for key in keys} | {"left_out": index in sheet.left_out}
        for index, reading in enumerate(sounding.readings)
    ]
    return {
        "name": sounding.name,
        "array": sounding.array,
        "readings": readings,
        "surveyed_on": details.surveyed_on.isoformat() if details.surveyed_on else None,
        "operator": details.operator or None,
        "instrument": details.instrument or None,
        "azimuth_degrees": details.azimuth_degrees,
    }


def _position(station: StationPosition) -> JsonObject:
    latitude, longitude = station.location.position or (None, None)
    return {"name": station.name, "latitude": latitude, "longitude": longitude, "elevation_m": station.elevation_m}


def _model(model: StationModel) -> JsonObject:
    layers: list[JsonObject] = [
        {
            "resistivity_ohm_m": float(layer.resistivity),
            "thickness_m": thickness,
            "depth_to_base_m": None if layer.depth_to_base is None else float(layer.depth_to_base),
        }
        for layer, thickness in zip(model.layers, thicknesses_of(model.layers), strict=True)
    ]
    for layer, lithology in zip(layers, model.lithologies, strict=False):
        layer["lithology"] = lithology.name if lithology else None
    latitude, longitude = (model.location and model.location.position) or (None, None)
    return {
        "name": model.name,
        "rms_percent": model.rms_percent,
        **({"layers": layers} if layers else {}),
        "page": int(model.page) if model.page and model.page.isdecimal() else None,
        "table": model.table,
        "latitude": latitude,
        "longitude": longitude,
        "aquifer": _aquifer(model),
        "machine_read": model.machine_read,
    }


def _aquifer(model: StationModel) -> JsonObject | None:
    if (aquifer := model.aquifer) is None:
        return None
    resistivity, thickness, depth = (None if figure is None else float(figure) for figure in aquifer[:3])
    figures = {"resistivity_ohm_m": resistivity, "thickness_m": thickness, "depth_m": depth}
    return {"layer": model.aquifer_layer, **figures, "depth_to": aquifer.depth_to}


def _source(front: Front) -> JsonObject:
    stated = front.range
    return {
        "title": front.title,
        "authors": list(front.authors),
        "year": front.year,
        "doi": front.doi,
        "range": stated
        and {"low_ohm_m": float(stated.low), "high_ohm_m": float(stated.high), "sentence": stated.sentence},
    }


def interpretation_json(name: str, result: Interpretation, setting: Setting | None) -> JsonObject:
    lithologies = suggest_lithologies(result.fit.model, setting)
    return {
        "name": name,
        "rms_percent": result.fit.rms_percent,
        "curve_type": curve_type(result.fit.model.resistivities_ohm_m),
        "depth_reached_m": result.depth_reached_m,
        "joined": result.settings.joined,
        "discounted_readings": [position + 1 for position in result.check.discounted],
        "suggested_aquifer_layer": result.suggested_aquifer(setting).layer,
        "layers": [
            layer_json(
                layer.resistivity_ohm_m, layer.thickness_m, layer.depth_to_base_m, ranges, lithology, layer.notes
            )
            for layer, ranges, lithology in zip(result.layers, result.ranges, lithologies, strict=True)
        ],
        "flags": [
            {"reading": flag.reading + 1, "row": flag.row, "kind": flag.kind, "text": flag.text}
            for flag in result.check.flags
        ],
        "advice": list(result.check.advice),
        "notes": list(result.notes),
    }


def layer_json(
    resistivity_ohm_m: float,
    thickness_m: float | None,
    base_m: float | None,
    ranges: LayerRanges,
    lithology: Lithology | None,
    notes: Iterable[str],
) -> JsonObject:
    return {
        "resistivity_ohm_m": resistivity_ohm_m,
        "resistivity_range_ohm_m": _ends(ranges.resistivity_ohm_m),
        "thickness_m": thickness_m,
        "thickness_range_m": _ends(ranges.thickness_m),
        "depth_to_base_m": base_m,
        "depth_to_base_range_m": _ends(ranges.depth_to_base_m),
        "open_ends": [{"quantity": end.quantity, "end": "high" if end.upper else "low"} for end in ranges.open_ends],
        "lithology": lithology.name if lithology else None,
        "notes": list(notes),
    }


def _ends(span: Range | None) -> list[float] | None:
    return [span.low, span.high] if span else None
