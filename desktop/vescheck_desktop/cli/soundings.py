"""`vescheck read` and `vescheck invert`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

import typer

from vescheck.app.library import Library
from vescheck.app.workspace import Workspace
from vescheck.earth.layers import Quantity, thicknesses_of
from vescheck.earth.limits import MAX_INVERTED_LAYERS
from vescheck.earth.position import Location
from vescheck.errors import InputError
from vescheck.files.sheets.contents import Contents
from vescheck.parsing.typed import parse_number
from vescheck.reports.document import Block, Heading, Paragraph, TableBlock, section
from vescheck.reports.sounding_json import contents_json, interpretation_json
from vescheck.reports.soundings import field_blocks, fit_in_words, fit_warnings, model_blocks, model_table
from vescheck.reports.surveys import front_blocks, model_in_words
from vescheck.rules.locality import Locality
from vescheck.rules.place_words import ground_in_words, locality_in_words
from vescheck.soundings.interpretation import interpret
from vescheck.soundings.model import InversionSettings, Lock
from vescheck.soundings.sounding import FieldDetails, Sounding
from vescheck.wording import count, day, number
from vescheck_desktop.cli.output import AsJson, SettingFlag, show, show_json
from vescheck_desktop.cli.reading import (
    AbFlag,
    ArrayFlag,
    ColumnsFlag,
    DatumFlag,
    DecimalMarkFlag,
    LengthUnitFlag,
    MnFlag,
    ZoneFlag,
    read_answering,
)

_NO_PLACE = "The ground is not known. Give --at or --setting for lithologies and a suggested aquifer."
_QUANTITIES: dict[str, Quantity] = {"resistivity": "resistivity", "thickness": "thickness", "depth": "depth"}


def read(
    file: Annotated[
        Path, typer.Argument(help="A field sheet, a layer table, a list of positions, a PDF or a Word file.")
    ],
    array: ArrayFlag = None,
    ab: AbFlag = None,
    mn: MnFlag = None,
    length_unit: LengthUnitFlag = None,
    decimal_mark: DecimalMarkFlag = None,
    columns: ColumnsFlag = None,
    zone: ZoneFlag = None,
    datum: DatumFlag = None,
    as_json: AsJson = False,
) -> None:
    """Show the readings, layer models and positions in a file, as they were understood."""
    contents = read_answering(
        file,
        array=array,
        ab=ab,
        mn=mn,
        length_unit=length_unit,
        decimal_mark=decimal_mark,
        columns=columns,
        zone=zone,
        datum=datum,
    )
    if as_json:
        show_json(contents_json(contents))
    else:
        show(_contents_blocks(contents, file.stem))


def invert(
    files: Annotated[list[Path], typer.Argument(help="Field sheets.")],
    layers: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_INVERTED_LAYERS, help="Without it, the fewest that the readings support."),
    ] = None,
    join: Annotated[bool, typer.Option("--join", help="Shift MN segments to meet before fitting.")] = False,
    keep_spikes: Annotated[
        bool, typer.Option("--keep-spikes", help="Fit spikes too, instead of discounting them.")
    ] = False,
    keep: Annotated[
        list[int] | None,
        typer.Option(metavar="ROW", help="Fit the reading in this row, even if it is a spike or was rejected."),
    ] = None,
    leave_out: Annotated[
        list[int] | None, typer.Option(metavar="ROW", help="Do not fit the reading in this row of the file.")
    ] = None,
    lock: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT:LAYER=VALUE", help="Keep a resistivity, thickness or depth, as in depth:2=14.5."),
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="POSITION", help="Where they were made, or a town. It gives the ground.")
    ] = None,
    setting: SettingFlag = None,
    array: ArrayFlag = None,
    ab: AbFlag = None,
    mn: MnFlag = None,
    length_unit: LengthUnitFlag = None,
    decimal_mark: DecimalMarkFlag = None,
    columns: ColumnsFlag = None,
    zone: ZoneFlag = None,
    datum: DatumFlag = None,
    as_json: AsJson = False,
) -> None:
    """Find the layers under each sounding, and how well they are known."""
    settings = InversionSettings(
        joined=join, layer_count=layers, locks=tuple(map(_lock, lock or ())), keep_spikes=keep_spikes
    )
    rows_left_out, rows_kept = set(leave_out or ()), set(keep or ())
    places = _Places(at, setting)
    printed, warnings, unreliable = [], [], []
    blocks: list[Block] = []
    for file in files:
        contents = read_answering(
            file,
            array=array,
            ab=ab,
            mn=mn,
            length_unit=length_unit,
            decimal_mark=decimal_mark,
            columns=columns,
            zone=zone,
            datum=datum,
        )
        if not contents.soundings:
            held = "layer models" if contents.models else "a list of positions"
            raise InputError(f"{file.name} holds {held}, but no readings to invert.")
        warnings += [f"{file.name}: {warning}" for warning in contents.warnings]
        _require_rows(rows_left_out | rows_kept, contents, file)
        refusals = []
        for index, sheet in enumerate(contents.sheets, 1):
            sounding, here = sheet.sounding, places.of(sheet.location)
            name = sounding.name or (f"{file.stem} {index}" if len(contents.soundings) > 1 else file.stem)
            kept = _in_rows(sounding, rows_kept)
            left_out = (sheet.left_out - kept) | _in_rows(sounding, rows_left_out)
            try:
                result = interpret(sounding, replace(settings, left_out=left_out, kept=kept))
            except InputError as error:
                refusals.append(f"{name}, in {file.name}, was not inverted. {error}")
                continue
            printed.append(interpretation_json(name, result, here.setting))
            unreliable += [f"{name}: {warning}" for warning in fit_warnings(result)]
            if here.mapped and not here.setting:
                warnings.append(f"{name}: {ground_in_words(here)} Say which with --setting.")
            blocks += [
                Heading(f"{name}: {fit_in_words(result)}"),
                Paragraph([locality_in_words(here) if here != Locality() else _NO_PLACE], "quiet"),
                model_table(result.fit.model, result.ranges, None, name, here.setting),
                *model_blocks(result, None, here.setting),
            ]
            blocks += field_blocks(sounding, result.check)
        if len(refusals) == len(contents.soundings):
            raise InputError(refusals[0])
        warnings += refusals  # One abandoned station does not hold up the others on its sheet.
    if as_json:
        show_json({"soundings": printed, "warnings": [*unreliable, *warnings]})
    else:
        show([*blocks, *section("Warnings", [[warning] for warning in warnings])])


def _in_rows(sounding: Sounding, rows: set[int]) -> frozenset[int]:
    return frozenset(position for position, reading in enumerate(sounding.readings) if reading.row in rows)


def _require_rows(rows: set[int], contents: Contents, file: Path) -> None:
    if missing := rows - {reading.row for sounding in contents.soundings for reading in sounding.readings}:
        raise InputError(
            f"{file.name} has no reading in row {min(missing)}. `vescheck read --json` gives each one's row."
        )


class _Places:
    """Where each sounding was made: where the flags say, or else where its sheet does."""

    def __init__(self, at: str | None, setting: str | None) -> None:
        self._setting = setting
        self._given = self._library.locality(self._library.where(at, setting)) if at else None

    def of(self, on_its_sheet: Location | None) -> Locality:
        placed = on_its_sheet if on_its_sheet and on_its_sheet.position else ""
        if self._given or not (placed or self._setting):
            return self._given or Locality()
        return self._library.locality(self._library.where(placed, self._setting))

    @cached_property
    def _library(self) -> Library:
        return Workspace().open_library()


def _lock(text: str) -> Lock:
    parts = re.fullmatch(r"(resistivity|thickness|depth):([0-9]{1,3})=([0-9].*)", text)
    if parts is None:
        raise typer.BadParameter("write a lock as resistivity:3=900, thickness:1=2 or depth:2=14.5.")
    return Lock(_QUANTITIES[parts[1]], int(parts[2]), parse_number(parts[3], parts[1]))


def _position_blocks(location: Location | None) -> Iterator[Block]:
    if location:
        yield Paragraph([f"At {location}. {location.conversion}".strip()])


def _details_blocks(details: FieldDetails) -> Iterator[Block]:
    told = {
        "Date": day(details.surveyed_on) if details.surveyed_on else "",
        "Operator": details.operator,
        "Instrument": details.instrument,
        "Azimuth": "" if details.azimuth_degrees is None else f"{number(details.azimuth_degrees)}°",
    }
    if any(told.values()):
        yield Paragraph(["; ".join(f"{label}: {text}" for label, text in told.items() if text)])


def _contents_blocks(contents: Contents, file_name: str) -> Iterator[Block]:
    def grid(header: tuple[str, ...], rows: Iterator[tuple[float | None, ...]]) -> TableBlock:
        cells = [[["–" if value is None else number(value, 7)] for value in row] for row in rows]
        return TableBlock(header, cells, numeric=frozenset(range(len(header))))

    for sheet in contents.sheets:
        sounding, readings = sheet.sounding, sheet.sounding.readings
        yield Paragraph(
            [f"{sounding.name or file_name}: {sounding.array.capitalize()}, {count(len(readings), 'reading')}"]
        )
        yield from _position_blocks(sheet.location)
        yield from _details_blocks(sheet.details)
        yield grid(
            ("AB/2 (m)", "MN/2 (m)", "Apparent resistivity (Ω·m)"),
            ((reading.ab2_m, reading.mn2_m, reading.apparent_resistivity_ohm_m) for reading in readings),
        )
        for reading in (readings[index] for index in sorted(sheet.left_out)):
            yield Paragraph([f"Left out of the fit: row {reading.row}, at AB/2 = {number(reading.ab2_m)} m."])
    if contents.front:
        yield from front_blocks(contents.front, len(contents.models))
    for model in contents.models:
        yield Paragraph([f"{model.name or file_name}: {model_in_words(model)}"])
        yield from _position_blocks(model.location)
        resistivities = (float(layer.resistivity) for layer in model.layers)
        if model.layers:
            yield grid(
                ("Resistivity (Ω·m)", "Thickness (m)"), zip(resistivities, thicknesses_of(model.layers), strict=True)
            )
    if contents.positions:
        rows = [
            [[one.name or "–"], [str(one.location)], ["–" if one.elevation_m is None else number(one.elevation_m, 7)]]
            for one in contents.positions
        ]
        yield Paragraph([f"{file_name}: {count(len(rows), 'position')}"])
        yield TableBlock(("Name", "Position (WGS 84)", "Elevation (m)"), rows, numeric=frozenset({2}))
    yield from section("Warnings", [[warning] for warning in contents.warnings])
