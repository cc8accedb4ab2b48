"""What a layer table says in words: each layer's lithology, and which layer is the aquifer."""

import re

from vescheck.earth.lithology import Lithology, described_as
from vescheck.files.grid import one_line
from vescheck.files.sheets.cells import is_nothing
from vescheck.files.sheets.layer_rows import StationRows, is_wide, layer_number
from vescheck.files.sheets.tables import HeadedTable
from vescheck.wording import folded

_YES = ("yes", "y", "x", "true", "aquifer", "oui", "si", "✓", "✔", "*")
AQUIFER = re.compile(r"\baquifer(?:s|ous)?\b|\bwater[- ]?bearing\b", re.I)
_DENIED = re.compile(r"\b(?:non|no|not|above|below|over|under|protect\w*|confining|cover\w*|cap\w*)\b", re.I)
_CHIEF = re.compile(r"\b(?:main|major|principal|target)\b", re.I)
_RATING = re.compile(r"\b(?:potential|prospect\w*|yield\w*|good|poor|fair|moderate|high|low|weak|excellent)\b", re.I)


def lithologies_of(table: HeadedTable, station: StationRows) -> tuple[Lithology | None, ...]:
    """From their own column or, failing one, from remarks that mostly name materials."""
    texts = [row.at(places.get("lithology")) for row, places in station.layers]
    if not any(texts) and not is_wide(table):
        remarks = [row.at(table.first("remark")) for row, _ in station.layers]
        if sum(Lithology(remark).material != "other" for remark in remarks if remark) > len(remarks) / 2:
            texts = remarks
    return tuple(None if is_nothing(text) else described_as(one_line(text)) for text in texts)


def named_aquifer(table: HeadedTable, station: StationRows) -> int | None:
    """The layer that a column of aquifers names, or else the one that is described as the aquifer."""
    return _in_its_column(table, station) or _described(table, station)


def _in_its_column(table: HeadedTable, station: StationRows) -> int | None:
    """From a layer number, or from a mark on the layer's own row."""
    at, wide = table.first("aquifer"), is_wide(table)
    cells = [(row, row.at(at)) for row, _ in (station.layers[:1] if wide else station.layers)]
    marked = [index for index, (_, cell) in enumerate(cells, 1) if cell.casefold() in _YES and not wide]
    given = {cell for _, cell in cells if not is_nothing(cell) and folded(cell) not in ("no", "n", "false")}
    if given == {"0", "1"}:
        marked = [index for index, (_, cell) in enumerate(cells, 1) if cell == "1"]
    named = marked or [layer_number(re.sub(r"(?i)\s+layer$", "", cell)) or 0 for cell in given]
    if len(named) == 1 and 1 <= named[0] <= len(station.layers):
        return named[0]
    if named:
        table.warn("the aquifer column does not name one of this station's layers.", cells[0][0].number)
    return None


def _described(table: HeadedTable, station: StationRows) -> int | None:
    """A lone remark such as "Good aquifer" may be merged over all the layers, and so stand beside any of them."""
    remarks = [] if is_wide(table) else table.having("remark", "lithology")
    columns = [[row.at(places.get("lithology")) for row, places in station.layers]]
    columns += ([row.at(at) for row, _ in station.layers] for at in remarks)
    named = {
        number: text
        for texts in columns
        if len(set(texts)) > 1
        for number, text in enumerate(texts, 1)
        if AQUIFER.search(text) and not _DENIED.search(text)
        if sum(map(bool, texts)) > 1 or (number > 1 and not _RATING.search(text))
    }
    chosen = [number for number, text in named.items() if len(named) == 1 or _CHIEF.search(text)]
    if len(named) > 1 and len(chosen) != 1:
        table.pass_over("more than one layer is called an aquifer, so none was taken.", station.layers[0][0].number)
    return chosen[0] if len(chosen) == 1 else None
