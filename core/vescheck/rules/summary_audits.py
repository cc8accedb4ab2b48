"""The audits that compare summary rows with layer tables."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from vescheck.reference.figures import Figure, Quantity
from vescheck.reference.stations import AquiferRow, Station, layer_fact
from vescheck.rules.findings import Finding, Side, Standing
from vescheck.rules.precision import Precision, Rounded
from vescheck.wording import listing

_MIN_MATCHES = 2
_WIDEST_ROUNDING = 1.0


class Labelled(NamedTuple):
    """A row, and the station that its label names."""

    station: Station
    row: AquiferRow


class Swap(NamedTuple):
    one: Labelled
    other: Labelled

    def row_of(self, station: Station) -> AquiferRow:
        """The row that carries the station's figures."""
        return self.other.row if station is self.one.station else self.one.row


def own_figure(station: Station, quantity: Quantity) -> Figure | None:
    return station.cell(station.aquifer_layer, quantity) if station.aquifer_layer else None


def find_swaps(rows: Sequence[Labelled]) -> Iterator[Swap]:
    """Pairs among one source's rows that each fit the other's station on two figures, and better than their own."""
    fit_own = [len(_matching(row, station)) for station, row in rows]
    suspects = [index for index, (_, row) in enumerate(rows) if fit_own[index] < len(row.figures)]
    # Two matches among three figures always include the resistivity or the depth.
    lookups = [_Lookup(quantity, rows, suspects) for quantity in ("resistivity", "depth to base")]
    taken: set[int] = set()
    for index in suspects:
        near = {other for lookup in lookups for other in lookup.near(rows[index].row)}
        for other in sorted(near - taken) if index not in taken else ():
            one, two = rows[index], rows[other]
            if (
                one.station is not two.station
                and len(_matching(one.row, two.station)) >= max(_MIN_MATCHES, fit_own[index] + 1)
                and len(_matching(two.row, one.station)) >= max(_MIN_MATCHES, fit_own[other] + 1)
            ):
                taken |= {index, other}
                yield Swap(one, two)
                break


class _Lookup:
    """Finds the stations whose own figure is near a row's, without comparing every pair."""

    def __init__(self, quantity: Quantity, rows: Sequence[Labelled], indexes: Sequence[int]) -> None:
        self._quantity = quantity
        owned = [(own_figure(rows[index].station, quantity), index) for index in indexes]
        self._sorted = sorted((cell.value, index) for cell, index in owned if cell)

    def near(self, row: AquiferRow) -> Iterator[int]:
        for cell in (cell for cell in row.figures if cell.quantity == self._quantity):
            start = bisect_left(self._sorted, cell.value - _WIDEST_ROUNDING, key=itemgetter(0))
            stop = bisect_right(self._sorted, cell.value + _WIDEST_ROUNDING, key=itemgetter(0))
            yield from (index for _, index in self._sorted[start:stop])


def table_swap(swap: Swap) -> Finding:
    crossed = [(swap.one, swap.other.station), (swap.other, swap.one.station)]
    placed = [(labelled, other) for labelled, other in crossed if _same_place(labelled.row, other)]
    settled = bool(placed) and not any(_same_place(row, station) for station, row in swap)
    sides, working, facts, values = [], [], [], []
    for (station, row), other in crossed:
        own = station.aquifer.figures if station.aquifer else ()
        sides += [
            Side(station, f"{station.title}: layer table", own, "trusted" if settled else "disputed"),
            Side(station, f"{station.title}: summary row", row.figures, "set aside" if settled else "disputed"),
        ]
        matched = listing(cell.quantity for cell in _matching(row, other))
        working.append(f"The row labelled {station.title} matches the layer table of {other.title} on {matched}.")
        facts += [(station, layer_fact(station.aquifer_layer, cell.quantity)) for cell in row.figures]
        values.append(
            f"{station.title} has {own[0].shown} in {station.table.locator()}, but its row "
            f"{'wrongly gives' if settled else 'gives'} {row.figures[0].shown}"
        )
    working += [
        f"The coordinates in the row labelled {station.title} ({', '.join(cell.text for cell in row.coordinates)}) "
        f"are those that {other.coordinates[0].table.locator()} gives for {other.title}."
        for (station, row), other in placed
    ]
    stations = (swap.one.station, swap.other.station)
    text = f"Two rows are swapped in {swap.one.row.table.locator()}: {'; '.join(values)}."
    return Finding(
        "table_swap",
        stations,
        tuple(sorted({station.aquifer_layer for station in stations if station.aquifer_layer})),
        text,
        tuple(sides),
        tuple(working),
        "The layer tables are trusted: the coordinates printed in the summary rows belong to the other "
        "station too, so it is the row labels that were exchanged."
        if settled
        else "Neither is trusted: no independent evidence, such as coordinates, shows which version is right.",
        tuple(facts),
    )


def summary_mismatch(station: Station, rows: Sequence[AquiferRow]) -> Finding | None:
    """`rows` are those that carry the station's figures, once any swap is undone."""
    precision = Precision(station)
    sides: list[Side] = []
    details, working, trust, facts = [], [], [], []
    for own, stated in _disagreements(station, rows, precision):
        standings: tuple[Standing, Standing] = ("disputed", "disputed")
        verdict = f"Neither {own.quantity} is trusted: nothing else in the source confirms one of them."
        if check := _by_arithmetic(station, own.quantity, precision):
            expected, sum_in_words = check
            working.append(f"The other lengths give a {own.quantity} of {sum_in_words} = {expected.value:f} m.")
            confirmed = [cell for cell in (own, stated) if expected.agrees(precision.of(cell))]
            if len(confirmed) == 1:
                standings = ("trusted", "set aside") if confirmed[0] is own else ("set aside", "trusted")
                verdict = f"{confirmed[0].shown} is trusted, because the layer table's other lengths confirm it."
        else:
            working.append(f"{own.text} and {stated.text} differ by more than rounding can explain.")
        for cell, standing in zip((own, stated), standings, strict=True):
            where = "layer table" if cell.table == station.table else "summary"
            sides.append(Side(station, f"{cell.quantity.capitalize()}: {where}", (cell,), standing))
        details.append(
            f"{own.quantity} is {own.shown} in {own.table.locator()}, but {stated.shown} in {stated.table.locator()}"
        )
        trust.append(verdict)
        facts.append((station, layer_fact(station.aquifer_layer, own.quantity)))
    if not sides:
        return None
    return Finding(
        "summary_mismatch",
        (station,),
        (station.aquifer_layer,) if station.aquifer_layer else (),
        f"The figures for {station.title} disagree: the aquifer's {'; its '.join(details)}.",
        tuple(sides),
        tuple(working),
        " ".join(dict.fromkeys(trust)),
        tuple(dict.fromkeys(facts)),
    )


def _disagreements(
    station: Station, rows: Sequence[AquiferRow], precision: Precision
) -> Iterator[tuple[Figure, Figure]]:
    stated = [cell for row in rows for cell in row.figures]
    pairs = [(own, cell) for cell in stated if (own := own_figure(station, cell.quantity))]
    if not station.aquifer_layer:
        pairs = [(one, other) for one, other in combinations(stated, 2) if one.quantity == other.quantity]
    return (pair for pair in pairs if not precision.agree(*pair))


def _by_arithmetic(station: Station, quantity: Quantity, precision: Precision) -> tuple[Rounded, str] | None:
    """What the aquifer's thickness or depth must be, going by the table's other lengths."""
    aquifer = station.aquifer
    if aquifer is None or aquifer.thickness is None or aquifer.base is None or quantity == "resistivity":
        return None
    above = [layer.base for layer in station.layers[: aquifer.number - 1][-1:] if layer.base]
    if aquifer.number > 1 and not above:
        return None
    top, top_text = precision.total(above), above[0].text if above else "0"
    if quantity == "thickness":
        return precision.of(aquifer.base).minus(top), f"{aquifer.base.text} − {top_text}"
    return top.plus(precision.of(aquifer.thickness)), f"{top_text} + {aquifer.thickness.text}"


def _matching(row: AquiferRow, station: Station) -> list[Figure]:
    precision = Precision(station)
    return [cell for cell in row.figures if (own := own_figure(station, cell.quantity)) and precision.agree(own, cell)]


def _same_place(row: AquiferRow, station: Station) -> bool:
    if not (row.coordinates and station.coordinates):
        return False
    return all(map(Precision(station).agree, row.coordinates, station.coordinates))
