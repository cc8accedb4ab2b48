"""Settling a conflict by an author's erratum or the office's decision. Either supersedes, and never overwrites."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from vescheck.app.library import Library
from vescheck.app.office.forms import checked, figure_text, past_day, required
from vescheck.app.records import Draft
from vescheck.errors import InputError
from vescheck.parsing.typed import parse_whole_number
from vescheck.places.model import state_title
from vescheck.reference.areas import SCOPE_LEVELS
from vescheck.reference.figures import Figure, Quantity
from vescheck.reference.office import amended_figures
from vescheck.reference.parts import fingerprint
from vescheck.reference.records import AmendmentBody, WithdrawalBody
from vescheck.reference.stations import CURVE_LABEL, LAYER_QUANTITIES, Amendment, Station, layer_fact
from vescheck.rules.curves import label_letters
from vescheck.rules.facts import trusted
from vescheck.rules.findings import Finding
from vescheck.wording import day, folded, listing, quoted


class Fact(NamedTuple):
    station: Station
    layer: int | None
    quantity: Quantity

    @property
    def name(self) -> str:
        return CURVE_LABEL if self.quantity == CURVE_LABEL else layer_fact(self.layer, self.quantity)

    def amendments(self, on: date) -> list[Amendment]:
        return [made for made in self.station.amendments if made.fact == self.name and made.in_force(on)]


@dataclass(frozen=True)
class AmendmentForm:
    type: str = "decision"
    value: str = ""
    who: str = ""
    dated: str = ""
    """Today for a decision, if left blank."""
    why: str = ""
    scope: str = "station"
    precedence: str = ""
    """Needed only where the fact has been amended already."""
    published_in: str = ""
    overrules: bool = False
    """It takes the place of any earlier amendment of the fact, so it needs no precedence."""


class Way(NamedTuple):
    """One way of settling a whole finding."""

    words: str
    values: Mapping[Fact, str]


def facts_of(station: Station) -> list[Fact]:
    """Everything about a station that can be amended. The half-space has only a resistivity."""
    facts = [
        Fact(station, layer.number, quantity)
        for layer in station.layers
        for quantity in LAYER_QUANTITIES
        if layer.number < len(station.cells) or station.cell(layer.number, quantity) or station.rows
    ]
    if station.rows and not station.aquifer_layer:
        facts += [Fact(station, None, quantity) for quantity in LAYER_QUANTITIES]
    return [*facts, Fact(station, None, "curve label")]


def find_fact(station: Station, typed: str) -> Fact:
    """By its name. `aquifer` may stand for the aquifer's layer."""
    facts, layer = facts_of(station), station.aquifer_layer
    wanted = folded(typed).replace("aquifer", f"layer{layer}") if layer else folded(typed)
    for fact in facts:
        if folded(fact.name) == wanted:
            return fact
    examples = listing((quoted(fact.name) for fact in (*facts[:3], facts[-1])), "or")
    raise InputError(f"{station.title} has no figure called {quoted(typed)}. Name one such as {examples}.")


def facts_in_doubt(finding: Finding) -> list[Fact]:
    return [find_fact(station, name) for station, name in finding.facts]


def values_on_record(library: Library, fact: Fact) -> dict[str, str]:
    """Each value that is printed or can be worked out for a fact, with where it comes from."""
    facts, station = library.engine.facts, fact.station
    values: dict[str, str] = {}
    for claim in facts.claims(*fact):
        values.setdefault(claim.source.text, claim.source.locator)
    for side in (side for finding in facts.findings(library.today(), [station]) for side in finding.sides):
        added = fact.quantity == "depth to base" and side.figures[-1:] == (station.cell(fact.layer or 1, "thickness"),)
        derived = fact.quantity == CURVE_LABEL and side.figures[:1] == tuple(
            one.resistivity for one in station.layers[:1]
        )
        if side.computed and (added or derived):
            values.setdefault(side.computed.removesuffix(" m"), side.label.lower())
    return values


def ways_to_settle(finding: Finding) -> dict[str, Way]:
    """For a summary that disagrees with its layers: `layers` or `summary`. Any other is settled figure by figure."""
    if finding.kind not in ("table_swap", "summary_mismatch"):
        return {}
    layers: dict[Fact, str] = {}
    summary: dict[Fact, str] = {}
    for fact in facts_in_doubt(finding):
        own = fact.station.cell(fact.layer, fact.quantity) if fact.layer else None
        sides = (side for side in finding.sides if side.station is fact.station)
        stated = [cell for side in sides for cell in side.figures if cell.quantity == fact.quantity and cell != own]
        if own and stated:
            layers[fact], summary[fact] = own.text, stated[0].text
    ways = {"layers": Way("The layer tables are right", layers), "summary": Way("The summary is right", summary)}
    return ways if layers else {}


def way_at(library: Library, station: Station, side: str) -> Way:
    """For all of a station's findings. Where two are about one figure, a swap of rows has the last word."""
    findings = sorted(
        library.engine.facts.findings(library.today(), [station]), key=lambda one: one.kind == "table_swap"
    )
    ways = [each[side] for each in map(ways_to_settle, findings) if each]
    if not ways:
        raise InputError(f"No summary disagrees with the layers of {station.title}.")
    return Way(ways[0].words, {fact: value for way in ways for fact, value in way.values.items()})


def settle_whole(library: Library, draft: Draft, way: Way | None, form: AmendmentForm) -> list[str]:
    """Amends every figure of a finding at once, in place of any earlier amendments of them."""
    if way is None:
        raise InputError("Say which is right: the layer tables or the summary.")
    today = library.today()
    open_ones = {
        fact: value
        for fact, value in way.values.items()
        if [one.figure.text for one in fact.amendments(today)] != [value]
    }
    forms = ((fact, replace(form, value=value, overrules=True)) for fact, value in open_ones.items())
    return [outcome for fact, each in forms for outcome in settle(library, draft, fact, each)]


def scopes_of(station: Station) -> dict[str, str]:
    """The scopes that an amendment can have there, narrowest first, each with its name."""
    area = station.area
    names = (area.setting_name, area.state and state_title(area.state), area.lga and f"{area.lga} LGA", area.name)
    wider = [(level, name) for level, name in zip(SCOPE_LEVELS, names, strict=False) if name]
    return dict([("station", station.title), *reversed(wider)])


def settle(library: Library, draft: Draft, fact: Fact, form: AmendmentForm) -> list[str]:
    """Supersedes what the sources claim. Earlier amendments stand, and are outranked or not by precedence.

    Returns what would then hold, in words.
    """
    station, today, erratum = fact.station, library.today(), form.type == "erratum"
    value = _value(required(form.value, f"Give the {fact.name} that holds."), fact.quantity)
    who = required(form.who, "Name the erratum's author." if erratum else "Say who decided.")
    dated = past_day(form.dated or ("" if erratum else today.isoformat()), today, f"{form.type}'s date")
    if erratum and station.source.start and dated < station.source.start:
        raise InputError(f"An erratum cannot be older than its source, of {day(station.source.start)}.")
    if form.scope not in scopes_of(station):
        raise InputError(f"The scope at {station.title} can be {listing(scopes_of(station), 'or')}.")
    precedence, rivals = parse_whole_number(form.precedence, "precedence"), fact.amendments(today)
    highest = max((rival.precedence for rival in rivals), default=0)
    if form.overrules:
        precedence = highest + 1
    if precedence is None and rivals:
        raise InputError(
            f"The {fact.name} of {station.title} has been amended already, with precedence {highest}. "
            "Withdraw that, or give this one a precedence: the higher wins."
        )
    amendments = {amendment.id for amendment in station.amendments}
    body = checked(
        AmendmentBody,
        f"The {form.type}",
        type=form.type,
        station=station.id,
        fact=fact.name,
        quantity=fact.quantity,
        value=value,
        supersedes=[claim.id for claim in library.engine.facts.claims(*fact) if claim.id not in amendments],
        scope=form.scope,
        precedence=precedence,
        who=who,
        date=dated.isoformat(),
        why=required(form.why, "Say why, for whoever reads this later."),
        published_in=form.published_in if erratum else None,
        relies_on=fingerprint(amended_figures(station)),
    )
    draft.put(body)
    return [_outcome(library, fact, body)]


def withdraw(draft: Draft, amendment_id: str, why: str) -> None:
    """It ends today. Answers as of the days when it was in force keep it."""
    if amendment_id not in draft.current.bodies(AmendmentBody):
        raise InputError("Only an erratum or a decision can be withdrawn.")
    if amendment_id in draft.current.bodies(WithdrawalBody):
        raise InputError("That has been withdrawn already.")
    draft.put(checked(WithdrawalBody, why=required(why, "Say why it is withdrawn.")), amendment_id)


def _outcome(library: Library, fact: Fact, body: AmendmentBody) -> str:
    """Asks the resolver, so that what is promised here is what answers will say."""
    station, today = fact.station, library.today()
    start = date.fromisoformat(body.date) if body.type == "erratum" else today
    figure = Figure(station.table, "", fact.quantity, body.value)
    scope = station.scope[: SCOPE_LEVELS.index(body.scope) + 1]
    made = Amendment("", fact.name, figure, tuple(body.supersedes), scope, body.precedence, "", start, today)
    amended = replace(station, amendments=(*station.amendments, made))
    resolution = library.engine.facts.resolve(amended, fact.layer, fact.quantity, today)
    opening, holds = f"The {fact.name} of {station.title}", trusted(resolution)
    if holds is None:
        sides = listing(claim.source.shown for claim in resolution.live)
        return f"{opening} will be in conflict between {sides}, which rank equally, and neither will be used."
    if all(claim.id != made.id for claim in resolution.live):
        return f"{opening} will stay {holds.shown}: an earlier {holds.source.kind} outranks this one."
    return f"{opening} will be {holds.shown} from {day(start)}. Answers as of earlier dates stay as they were."


def _value(typed: str, quantity: Quantity) -> str:
    if quantity != CURVE_LABEL:
        return figure_text(typed, quantity)
    letters = label_letters(typed)
    if not letters or not set(letters) <= set("AHKQ"):
        raise InputError(f"{quoted(typed)} is not a curve type, which is made of the letters A, H, K and Q.")
    return letters
