"""What is on record at a station: the one thing that was asked for, and then its layers."""

from collections.abc import Iterator
from datetime import date

from vescheck.reference.figures import Quantity
from vescheck.reference.stations import LAYER_QUANTITIES, Station
from vescheck.rules.answer import LayerRow, LayerTable, Statement
from vescheck.rules.curves import check_label, station_curve_type
from vescheck.rules.evidence import Engine
from vescheck.rules.inquiries.inquiry import Inquiry, Topic, layer_term, opening, stated
from vescheck.wording import count, listing, number

Told = tuple[str, Statement]
"""A sentence for the headline, and the same with its citations."""

DETAILS: tuple[Topic, ...] = ("curve label", "coordinates", "lithology", "misfit", "citation")
"""The topics that are not figures of a layer."""


def tell(engine: Engine, station: Station, inquiry: Inquiry) -> Told:
    if inquiry.topic == "curve label":
        return _curve(station)
    if inquiry.topic == "coordinates" and station.coordinates:
        latitude, longitude = station.coordinates
        text = f"{station.title}, in {station.area.name}, is at latitude {latitude.text}, longitude {longitude.text}."
        return text, (f"{station.title}: latitude ", latitude, ", longitude ", longitude, ".")
    if inquiry.topic in DETAILS:
        text = _detail(station, inquiry.topic)
        return f"{text}.", (f"{text} ", station.source, ".")
    return _of_layer(engine, station, inquiry)


def layer_table(engine: Engine, station: Station, on: date) -> LayerTable:
    rows = []
    for layer in range(1, len(station.cells) + 1):
        cells = {quantity: stated(engine, station, layer, quantity, on) for quantity in LAYER_QUANTITIES}
        notes = [opening(station.aquifer_term)] if layer == station.aquifer_layer else []
        for warning in dict.fromkeys(cell.warning for cell in cells.values() if cell.warning):
            warned = listing(quantity for quantity, cell in cells.items() if cell.warning == warning)
            notes.append(f"{opening(warned)} {warning}")
        figures = tuple(cell.figure or station.cell(layer, quantity) for quantity, cell in cells.items())
        rows.append(LayerRow(layer, figures, ". ".join(notes)))
    return LayerTable(station, tuple(rows))


def station_cautions(station: Station) -> Iterator[Statement]:
    if station.inferred:
        yield (f"The source names no aquifer at {station.title}: cite it as the {station.aquifer_term}.",)
    if station.marks:
        yield (f"{station.title} is marked {listing(station.marks)}, and is not counted in verdicts.",)
    if station.note:
        yield (station.note,)


def _detail(station: Station, topic: Topic) -> str:
    title = station.title
    if topic == "citation":
        return f"The layers of {title} are in {station.table.locator()} of {station.source.short}"
    if topic == "lithology" and station.lithology:
        return f"The {station.aquifer_term} at {title} is recorded as {station.lithology}"
    if topic == "misfit" and station.rms_percent is not None:
        return f"The model at {title} has an RMS misfit of {number(station.rms_percent)}%"
    return f"No {topic} {'are' if topic == 'coordinates' else 'is'} on record for {title}, in {station.area.name}"


def _curve(station: Station) -> Told:
    derived, label = station_curve_type(station), station.label
    text = f"The layers at {station.title} give {f'curve type {derived}' if derived else 'no curve type'}."
    if label is None:
        return f"{text} No label is on record.", (f"{text} They are in {station.table.locator()} ", station.source, ".")
    text += f" The source {'wrongly labels' if check_label(label.text, derived) == 'wrong' else 'labels'} it "
    return f"{text}{label.text}.", (text, label, ".")


def _of_aquifer_row(engine: Engine, station: Station, on: date) -> Told:
    quantities = dict.fromkeys(cell.quantity for row in station.rows for cell in row.figures)
    facts = {quantity: stated(engine, station, None, quantity, on) for quantity in quantities}
    text = f"The aquifer at {station.title} has {listing(f'a {name} of {fact.brief}' for name, fact in facts.items())}."
    cited = [part for name, fact in facts.items() for part in ("; ", f"{name} ", *fact.cited)]
    only = "" if station.cells else " Its source gives no other layer."
    return text + only, (f"The aquifer at {station.title}: ", *cited[1:], ".")


def _of_layer(engine: Engine, station: Station, inquiry: Inquiry) -> Told:
    layer, layers = inquiry.layer or station.aquifer_layer, len(station.cells)
    if not layers or (layer is None and station.rows):
        return _of_aquifer_row(engine, station, inquiry.as_of)
    if layer is None or layer > layers:
        lacking = "none is named as the aquifer" if layer is None else f"no layer {layer}"
        text = f"{station.title} has {count(layers, 'layer')}, and {lacking}"
        return f"{text}.", (f"{text} ", station.source, ".")
    wanted: list[tuple[str, int, Quantity]] = []
    if inquiry.topic == "thickness":
        wanted = [("thickness", layer, "thickness")]
    elif inquiry.topic != "depth":
        wanted = [("resistivity", layer, "resistivity")]
    if inquiry.topic in ("depth", "layers"):
        wanted += [("depth to top", layer - 1, "depth to base"), ("depth to base", layer, "depth to base")]
    facts = {name: stated(engine, station, row, quantity, inquiry.as_of) for name, row, quantity in wanted}
    known = {name: fact for name, fact in facts.items() if fact.figure or fact.rivals}
    subject = f"{opening(layer_term(station, layer))} at {station.title}"
    sentences = [f"{station.title} has {count(layers, 'layer')}, listed below."] if inquiry.topic == "layers" else []
    if known:
        sentences.append(f"{subject} has {listing(f'a {name} of {fact.brief}' for name, fact in known.items())}.")
    if lacking := listing((name for name in facts if name not in known and (name, layer) != ("depth to top", 1)), "or"):
        why = " is the last layer, and so" if layer == layers and "resistivity" not in lacking else ""
        sentences.append(f"{'It' if known else subject}{why} has no {lacking} on record.")
    if aside := [cell for fact in list(known.values())[:1] for cell in fact.set_aside]:
        wrong = listing(cell.shown for cell in aside)
        sentences.append(f"Do not use the {wrong} in {listing(dict.fromkeys(cell.table.locator() for cell in aside))}.")
    cited = [part for name, fact in known.items() for part in ("; ", f"{name} ", *fact.cited)]
    return " ".join(sentences), (f"{subject}: ", *(cited[1:] or ["see its layers in ", station.source]), ".")
