"""Sources, ranges and stations as a person types them, and the record that each becomes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Self

from pydantic import ValidationError

from vescheck.app.office.layer_tables import NO_AQUIFER, StationEntry
from vescheck.earth.layers import Written, WrittenLayer, written_text
from vescheck.earth.lithology import described_as
from vescheck.earth.position import degrees_text, on_earth
from vescheck.errors import InputError
from vescheck.parsing.authors import author_names
from vescheck.parsing.dates import parse_date
from vescheck.parsing.positions import parse_position
from vescheck.parsing.typed import parse_depth, parse_resistivity, parse_whole_number
from vescheck.reference.fields import Coordinates, first_problem
from vescheck.reference.figures import DOI, Quantity, depth_quantity
from vescheck.reference.records import B, PrintedIn, RangeBody, SourceBody, StationBody
from vescheck.reference.stations import LAYER_QUANTITIES, layer_fact
from vescheck.spots import spot_from, spot_numbers
from vescheck.wording import bare, quoted

NEEDS_AQUIFER = "Say which layer is the aquifer."
NEEDS_KIND = "Say whether it is a published paper or the firm's own work, which exports can leave out."
NEEDS_TABLE = "Say where the layers are printed, such as “Table 2”."

_DECIMAL = re.compile(r"[0-9]+(\.[0-9]+)?")
_DEGREES = re.compile(r"(-?[0-9]{1,3}\.[0-9]{1,20})\s*,\s*(-?[0-9]{1,3}\.[0-9]{1,20})")


def checked(body: type[B], called: str = "", **given: object) -> B:
    """A record's body from its fields, leaving out the blank ones. Raises `InputError`."""
    tidied = {name: value.strip() if isinstance(value, str) else value for name, value in given.items()}
    try:
        return body.model_validate({name: value for name, value in tidied.items() if value not in (None, "")})
    except ValidationError as error:
        problem = first_problem(error).replace("_", " ").replace(": Field required", " is missing")
        raise InputError(f"{called or f'The {body.KIND}'} cannot be recorded ({problem}).") from error


def required(typed: str, message: str) -> str:
    if not any(letter.isalnum() for letter in typed):
        raise InputError(message)
    return " ".join(typed.split())


def figure_text(typed: str, quantity: Quantity) -> str:
    """A plain decimal. One that was typed as such keeps its trailing zeros."""
    value = parse_resistivity(typed) if quantity == "resistivity" else parse_depth(typed, quantity)
    if not value:
        raise InputError(f"The {quantity} must be a number above zero.")
    return typed.strip() if _DECIMAL.fullmatch(typed.strip()) else bare(value)


def coordinates_of(typed: str) -> Coordinates | None:
    """Decimal degrees keep their digits. Any other form is converted."""
    if not typed.strip():
        return None
    if plain := _DEGREES.fullmatch(typed.strip()):
        on_earth(float(plain[1]), float(plain[2]))
        return Coordinates(latitude=plain[1], longitude=plain[2])
    latitude, longitude = map(degrees_text, parse_position(typed))
    return Coordinates(latitude=latitude, longitude=longitude)


def past_day(typed: str, today: date, what: str) -> date:
    day = parse_date(required(typed, f"Give the {what}, as in {today}."))
    if day > today:
        raise InputError(f"The {what}, {day}, is in the future.")
    return day


def _text(value: object) -> str:
    """A stored value as a form shows it."""
    return "" if value is None else str(value)


@dataclass(frozen=True)
class SourceForm:
    kind: str = ""
    """`paper` or `own`."""
    title: str = ""
    authors: str = ""
    dated: str = ""
    """A year, or a day."""
    journal: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    licence: str = ""

    @classmethod
    def of(cls, body: SourceBody) -> Self:
        details = (body.journal, body.volume, body.issue, body.pages, body.doi, body.licence)
        dated = _text(body.published or body.year)
        return cls(body.kind, body.title, "; ".join(body.authors), dated, *map(_text, details))

    @property
    def bare_doi(self) -> str | None:
        doi = DOI.search(self.doi)
        if self.doi.strip() and not doi:
            raise InputError(f"{quoted(self.doi)} is not a DOI, which looks like 10.3390/hydrology4030042.")
        return doi[0].rstrip(".,;") if doi else None

    def body(self, today: date) -> SourceBody:
        own = required(self.kind, NEEDS_KIND) == "own"
        title = required(self.title, "Name the job." if own else "Give the paper's title.")
        authors = required(self.authors, "Name the firm or the surveyor." if own else "Name the paper's authors.")
        dated = required(self.dated, "Give the source's year or date: its figures count only from then.")
        only_year = dated.isdecimal() and len(dated) == 4
        start = past_day(f"{dated}-01-01" if only_year else dated, today, "source's date")
        details = {name: getattr(self, name) for name in ("journal", "volume", "issue", "pages", "licence")}
        return checked(
            SourceBody,
            kind=self.kind,
            title=title,
            authors=[name.strip() for name in authors.split(";") if name.strip()] if own else author_names(authors),
            year=start.year,
            published=None if only_year else start.isoformat(),
            **({} if own else {"doi": self.bare_doi, **details}),
        )


@dataclass(frozen=True)
class RangeForm:
    low: str = ""
    high: str = ""
    soundings: str = ""
    printed_in: str = ""
    page: str = ""
    shallowest: str = ""
    deepest: str = ""
    depths_to: str = ""
    note: str = ""
    read_from: str = ""

    @classmethod
    def of(cls, body: RangeBody) -> Self:
        where = (body.soundings, body.printed_in, body.page, *(body.depths or (None, None)), body.depths_to, body.note)
        return cls(body.low, body.high, *map(_text, (*where, body.read_from)))

    def body(self, source_id: str, area_id: str) -> RangeBody:
        depths = [figure_text(typed, "depth") for typed in (self.shallowest, self.deepest) if typed.strip()]
        if len(depths) == 1:
            raise InputError("Give both the least and the greatest depth, or neither.")
        return checked(
            RangeBody,
            source=source_id,
            area=area_id,
            low=figure_text(required(self.low, "Give the lowest aquifer resistivity."), "resistivity"),
            high=figure_text(required(self.high, "Give the highest aquifer resistivity."), "resistivity"),
            soundings=parse_whole_number(self.soundings, "number of soundings"),
            printed_in=required(self.printed_in, "Say where the range is printed, such as “Abstract” or “Table 2”."),
            page=parse_whole_number(self.page, "page"),
            depths=depths or None,
            depths_to=self.depths_to if depths else None,
            note=self.note,
            read_from=self.read_from,
        )


def station_body(entry: StationEntry, source_id: str, area_id: str) -> StationBody:
    if entry.needs_aquifer:
        raise InputError(NEEDS_AQUIFER)
    layer, described = entry.aquifer_layer or 0, (entry.aquifer_layer or 0) if entry.cells else 1
    printed_in, page = required(entry.printed_in, NEEDS_TABLE), parse_whole_number(entry.page, "page")
    aquifer_in = entry.aquifer_in.model_dump() if entry.aquifer_in else {"printed_in": printed_in, "page": page}
    is_converted = entry.position.strip() and not _DEGREES.fullmatch(entry.position.strip())
    converted = dict.fromkeys([*entry.converted, *(("latitude", "longitude") if is_converted else ())])
    return checked(
        StationBody,
        "It",
        name=required(entry.name, "It needs a name."),
        source=source_id,
        area=area_id,
        printed_in=printed_in,
        page=page,
        layers=list(entry.cells),
        aquifer_layer=layer or None,
        inferred=entry.inferred and bool(layer),
        curve_label=entry.curve_label,
        position=coordinates_of(entry.position),
        rms_percent=entry.rms_percent,
        lithology=_text(entry.lithologies[described - 1]) if 0 < described <= len(entry.lithologies) else None,
        note=entry.note,
        made_from=entry.made_from,
        aquifer_row=entry.aquifer_row and entry.aquifer_row._asdict() | aquifer_in,
        position_in=entry.position_in,
        converted=list(converted) or None,
        read_from=entry.read_from,
        spots={fact: spot_numbers(spot) for fact, spot in entry.spots.items()} if entry.read_from else None,
        machine_read=entry.machine_read or None,
    )


def entry_of(body: StationBody) -> StationEntry:
    """A station's record, ready to edit."""
    layer, row = body.aquifer_layer or NO_AQUIFER, body.aquifer_row
    return StationEntry(
        body.name,
        body.written_layers,
        layer,
        body.inferred,
        position=_text(body.position),
        printed_in=body.printed_in,
        page=_text(body.page),
        curve_label=body.curve_label,
        rms_percent=body.rms_percent,
        lithologies=[*[None] * (layer - 1), described_as(body.lithology)] if layer or row else (),
        note=body.note,
        made_from=body.made_from,
        aquifer_row=row.written if row else None,
        aquifer_in=PrintedIn(printed_in=row.printed_in, page=row.page) if row and body.layers else None,
        position_in=body.position_in,
        converted=body.converted or (),
        read_from=body.read_from,
        spots={fact: spot_from(numbers) for fact, numbers in (body.spots or {}).items()},
        machine_read=bool(body.machine_read),
    )


def aquifer_facts(entry: StationEntry) -> dict[str, str]:
    """The resistivity, thickness and depth of its aquifer's row, if it has one, by the name of each fact."""
    if (row := entry.aquifer_row) is None:
        return {}
    quantities: tuple[Quantity, ...] = ("resistivity", "thickness", depth_quantity(row.depth_to))
    return {layer_fact(None, name): written_text(figure) for name, figure in zip(quantities, row[:3], strict=True)}


def with_typed_figure(entry: StationEntry, fact: str, typed: str) -> StationEntry:
    """With one figure corrected, such as `layer 2 thickness` or `aquifer resistivity`. A blank length is none."""
    if entry.aquifer_row and fact.startswith("aquifer "):
        name = fact.split()[1]
        is_blank = not typed.strip() and name != "resistivity"
        quantity: Quantity = "resistivity" if name == "resistivity" else "depth"
        change: dict[str, Any] = {name: None if is_blank else figure_text(typed, quantity)}
        return replace(entry, aquifer_row=entry.aquifer_row._replace(**change))
    rows = [
        [
            typed if fact == layer_fact(number, quantity) else written_text(cell)
            for quantity, cell in zip(LAYER_QUANTITIES, layer, strict=True)
        ]
        for number, layer in enumerate(entry.cells, 1)
    ]
    return with_typed_layers(entry, rows)


def with_typed_layers(entry: StationEntry, rows: Sequence[Sequence[str]]) -> StationEntry:
    """Blank rows are dropped. A bare number that was left as it is does not become printed text."""
    unprinted = {written_text(cell): cell for cells in entry.cells for cell in cells if isinstance(cell, float)}

    def written(text: str, quantity: Quantity) -> Written:
        return unprinted.get(text) or figure_text(text, quantity)

    layers: list[WrittenLayer] = []
    for row in rows:
        resistivity, thickness_text, base_text = (text.strip().strip("–—∞") for text in row)
        if not (resistivity or thickness_text or base_text):
            continue
        try:
            layers.append(
                WrittenLayer(
                    written(resistivity, "resistivity"),
                    written(thickness_text, "thickness") if thickness_text else None,
                    written(base_text, "depth to base") if base_text else None,
                )
            )
        except InputError as error:
            raise InputError(f"Layer {len(layers) + 1}: {error}") from error
    for layer, (_, thickness, base) in enumerate(layers[:-1], 1):
        if thickness is None and base is None:
            raise InputError(f"Layer {layer} has neither a thickness nor a depth to base, but is not the last.")
    return replace(entry, cells=layers, spots=entry.spots if len(layers) == len(entry.cells) else {})
