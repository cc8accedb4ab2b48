"""Is this printed figure the right one?"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from vescheck.reference.areas import Area
from vescheck.reference.figures import Figure, Quantity
from vescheck.reference.stations import LAYER_QUANTITIES, Station
from vescheck.rules.answer import Answer, Edition, Statement
from vescheck.rules.evidence import Engine, Selection
from vescheck.rules.inquiries.inquiry import Inquiry, failed_sum, layer_term, opening, stated, stations_of
from vescheck.rules.inquiries.source_checks import Outcome, not_on_record
from vescheck.rules.inquiries.station_lookups import station_cautions
from vescheck.rules.range_words import range_statement
from vescheck.wording import listing, number, ohm_m

_QUANTITIES: dict[str, Quantity] = {"thickness": "thickness", "depth": "depth to base"}
_MISQUOTED = "Not what the source gives"
_RULE = (
    "A printed figure holds when it is the one trusted for its station and layer, and no audit disputes it. "
    "Figures are compared as transcribed."
)


class _Cell(NamedTuple):
    """A station's figure, with those that were printed for the same fact and are not believed."""

    layer: int
    quantity: Quantity
    live: Sequence[Figure]
    set_aside: Sequence[Figure]


def answer_figure(engine: Engine, inquiry: Inquiry, snapshot: Edition) -> Answer:
    """About one station; or about an area, for the ends of its published range. With no value, the aquifer's."""
    subject = inquiry.subjects[0]
    on_record = isinstance(subject, Station) and stations_of(engine, [subject], inquiry.as_of)
    if isinstance(subject, Area):
        outcome = _of_range(engine, subject, inquiry)
    else:
        outcome = _at_station(engine, on_record[0], inquiry) if on_record else not_on_record(inquiry)
    return Answer(
        verdict=outcome.verdict,
        intent="source",
        word=outcome.word,
        headline=outcome.headline,
        snapshot=snapshot,
        as_of=inquiry.as_of,
        value=inquiry.value if inquiry.topic not in _QUANTITIES else None,
        stations=inquiry.named,
        area=inquiry.area,
        reasons=tuple(outcome.reasons),
        cautions=tuple(_cautions(on_record[0])) if on_record else (),
        findings=engine.facts.findings(inquiry.as_of, on_record or ()),
        rules=(_RULE,),
    )


def stations_printing(stations: Sequence[Station], inquiry: Inquiry) -> list[Station]:
    """Those under whose name the quoted figure is printed for the aquifer."""
    quantity = _quantity(inquiry)
    return [
        station
        for station in stations
        if any(
            cell and cell.quantity == quantity and _same(inquiry.value, cell)
            for cell in (
                station.cell(station.aquifer_layer, quantity) if station.aquifer_layer else None,
                *(cell for row in station.rows for cell in row.figures),
            )
        )
    ]


def _quantity(inquiry: Inquiry) -> Quantity:
    return _QUANTITIES.get(inquiry.topic, "resistivity")


def _shown(inquiry: Inquiry) -> str:
    value = inquiry.value or 0
    return f"{number(value)} m" if inquiry.topic in _QUANTITIES else ohm_m(value)


def _same(value: float | None, figure: Figure, *, rounded: bool = False) -> bool:
    """To the last place quoted. With `rounded`, trailing zeros may stand for lost digits, as 1700 does for 1658."""
    if value is None:
        return False
    quoted = Decimal(repr(value)).normalize()
    _, digits, place = quoted.as_tuple()
    place = int(place) if rounded and len(digits) > 1 else min(int(place), 0)
    return abs(quoted - Decimal(figure.text)) <= Decimal(5).scaleb(place - 1)


def _cell(engine: Engine, station: Station, layer: int, quantity: Quantity, inquiry: Inquiry) -> _Cell:
    resolution = engine.facts.resolve(station, layer, quantity, inquiry.as_of)
    aside = [claim.source for claim in resolution.put_aside if claim.value not in resolution.values]
    return _Cell(layer, quantity, [claim.source for claim in resolution.live], aside)


def _at_station(engine: Engine, station: Station, inquiry: Inquiry) -> Outcome:
    quantity, value = _quantity(inquiry), inquiry.value
    layer = inquiry.layer or station.aquifer_layer
    if layer is not None and layer > len(station.cells):
        return Outcome("uncertain", f"{station.title} has {len(station.cells)} layers, so there is no layer {layer}.")
    asked = _cell(engine, station, layer, quantity, inquiry) if layer else None
    if value is None:
        if asked is None or not asked.live:
            return Outcome(
                "uncertain", f"No {quantity} is on record for {layer_term(station, layer)} at {station.title}."
            )
        # After a swap is undone, the row that belongs to the station is the last claim, and the one that matters.
        return _judged(engine, station, asked, (asked.set_aside or asked.live)[-1], inquiry)
    kinds = [quantity] if quantity == "resistivity" else dict.fromkeys([quantity, *LAYER_QUANTITIES[1:]])
    numbers = dict.fromkeys([*([layer] if layer else []), *range(1, len(station.cells) + 1)])
    cells = [_cell(engine, station, other, kind, inquiry) for kind in kinds for other in numbers]
    for rounded, among in ((False, cells), (True, [asked] if asked else [])):
        for cell in among:
            for figure in (*cell.live, *cell.set_aside):
                if not _same(value, figure, rounded=rounded):
                    continue
                other_layer = cell.layer != layer and (inquiry.layer or (inquiry.of_aquifer and layer))
                is_top = cell.quantity == quantity == "depth to base" and cell.layer + 1 == layer and not inquiry.layer
                if (other_layer and not is_top) or (cell.quantity != quantity == "thickness"):
                    whose = f"it is the {cell.quantity} of {layer_term(station, cell.layer)}"
                    return _misquoted(engine, station, layer, inquiry, whose, ("It is printed as ", figure, "."))
                return _judged(engine, station, cell, figure, inquiry)
    owners = stations_printing(stations_of(engine, [station.area], inquiry.as_of), inquiry)
    whose = f"the source prints it for {listing(owner.title for owner in owners)}" if owners else ""
    return _misquoted(engine, station, layer, inquiry, whose or "no such figure is on record for this station")


def _misquoted(
    engine: Engine, station: Station, layer: int | None, inquiry: Inquiry, why: str, *reasons: Statement
) -> Outcome:
    quantity, term = _quantity(inquiry), layer_term(station, layer)
    holds = stated(engine, station, layer, quantity, inquiry.as_of)
    fact = f"{quantity} of {term} at {station.title}"
    headline = f"Do not cite {_shown(inquiry)} as the {fact}: {why}. What holds is {holds.brief}."
    return Outcome("anomalous", headline, [(f"The {fact} is ", *holds.cited, "."), *reasons], _MISQUOTED)


def _judged(engine: Engine, station: Station, cell: _Cell, figure: Figure, inquiry: Inquiry) -> Outcome:
    holds = stated(engine, station, cell.layer, cell.quantity, inquiry.as_of)
    fact = f"the {cell.quantity} of {layer_term(station, cell.layer)} at {station.title}"
    reasons: list[Statement] = [(f"{opening(fact)} is ", *holds.cited, ".")]
    reasons += [("It is also given as ", aside, ", which is set aside.") for aside in cell.set_aside]
    if holds.figure is None:
        return Outcome("uncertain", f"{opening(fact)} is {holds.brief}, and nothing settles which is right.", reasons)
    if figure in cell.set_aside:
        findings = engine.facts.findings(inquiry.as_of, [station])
        swaps = [
            found for found in findings if found.kind == "table_swap" and figure in found.figures(station, "set aside")
        ]
        owners = listing(other.title for found in swaps for other in found.stations if other is not station)
        why = f"two rows are swapped, and it belongs to {owners}" if owners else ""
        why = why or ("it has been amended" if holds.warning else "the layer table does not bear it out")
        return Outcome(
            "anomalous",
            f"Do not cite the {figure.shown} in {figure.table.locator()} for {station.title}: {why}. "
            f"{opening(fact)} is {holds.brief}, from {holds.figure.table.locator()}.",
            reasons,
        )
    if holds.warning and failed_sum(engine, station, cell.layer, cell.quantity, inquiry.as_of):
        return Outcome(
            "anomalous",
            f"{figure.shown} is printed as {fact}, but it is disputed: the depths there do not add up.",
            reasons,
        )
    exact = inquiry.value in (None, figure.value)
    subject = figure.shown if exact else f"{_shown(inquiry)} is a rounding of {figure.shown}, which"
    where = f"{figure.source.short}, {figure.locator}"
    avoid = "".join(
        f" Do not take it from {aside.table.locator()}, which gives {aside.shown} in error."
        for aside in cell.set_aside[:1]
    )
    if cell.quantity == "resistivity" and station.aquifer_layer not in (None, cell.layer) and not inquiry.layer:
        aquifer = stated(engine, station, station.aquifer_layer, "resistivity", inquiry.as_of)
        avoid += f" It is not that of the {station.aquifer_term}, which is {aquifer.brief}."
        reasons.append((f"The resistivity of the {station.aquifer_term} is ", *aquifer.cited, "."))
    pages = {found.table.page for found in cell.live}
    if inquiry.page and None not in pages and inquiry.page not in pages:
        avoid += f" It is not on page {inquiry.page}."
    return Outcome("normal", f"{subject} holds as {fact} ({where}).{avoid}", reasons)


def _of_range(engine: Engine, area: Area, inquiry: Inquiry) -> Outcome:
    ranges = engine.evidence(area, Selection(inquiry.as_of)).ranges
    reasons = [range_statement(published) for published in ranges]
    for published in ranges:
        for end, figure in (("lowest", published.low), ("highest", published.high)):
            if _quantity(inquiry) == "resistivity" and _same(inquiry.value, figure):
                where = f"{figure.source.short}, {figure.locator}"
                return Outcome(
                    "normal",
                    f"{figure.shown} is the {end} aquifer resistivity given for {area.name} ({where}).",
                    reasons,
                )
    known = listing(f"{published.low.text} to {published.high.shown}" for published in ranges)
    if not known:
        return not_on_record(inquiry)
    return Outcome(
        "uncertain", f"Only a range, {known}, is on record for {area.name}, so no other figure can be checked.", reasons
    )


def _cautions(station: Station) -> Iterator[Statement]:
    yield from station_cautions(station)
    if station.table.found is None and station.source.kind == "paper":
        yield ("The figures are as transcribed, and have not been checked against the paper's PDF.",)
