"""A typed question about what is on record, and the one way that its answers state a figure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.reference.areas import Area
from vescheck.reference.figures import Figure, Quantity
from vescheck.reference.stations import Station, layer_fact
from vescheck.rules.answer import MOST_LISTED, Statement
from vescheck.rules.evidence import Engine, Evidence, Selection
from vescheck.rules.facts import trusted
from vescheck.rules.findings import Finding
from vescheck.wording import listing

Subject = Station | Area | Setting
Order = Literal["highest", "lowest"]
Topic = Literal[
    "overview",
    "resistivity",
    "thickness",
    "depth",
    "layers",
    "curve label",
    "coordinates",
    "lithology",
    "misfit",
    "citation",
    "findings",
    "stations",
]


@dataclass(frozen=True)
class Inquiry:
    subjects: tuple[Subject, ...]
    """With none, it is about the whole snapshot."""
    as_of: date
    topic: Topic = "overview"
    layer: int | None = None
    """With none, the aquifer is meant."""
    value: float | None = None
    """A figure that it quotes, or the limit of a ranking."""
    of_aquifer: bool = False
    label: str | None = None
    page: int | None = None
    order: Order | None = None
    near: Position | None = None
    """Where the asker is, when a whole setting answers for a place."""

    @property
    def where(self) -> str:
        """`at Egwi`, `in Bori and Etche`, `in the snapshot`."""
        at = self.subjects and all(isinstance(subject, Station) for subject in self.subjects)
        return f"{'at' if at else 'in'} {listing(map(title_of, self.subjects)) or 'the snapshot'}"

    @property
    def named(self) -> tuple[Station, ...]:
        return tuple(subject for subject in self.subjects if isinstance(subject, Station))

    @property
    def area(self) -> Area | None:
        """The one area that all its subjects are in, if there is one."""
        areas = {subject.area if isinstance(subject, Station) else subject for subject in self.subjects}
        return next((area for area in areas if isinstance(area, Area) and len(areas) == 1), None)


class Stated(NamedTuple):
    """What holds for one cell of a station's table, with any warning that must go wherever it does."""

    figure: Figure | None
    warning: str = ""
    rivals: tuple[Figure, ...] = ()
    """The figures in conflict, where none holds."""
    set_aside: tuple[Figure, ...] = ()
    """Others that were printed for the same fact, and are not believed."""

    @property
    def brief(self) -> str:
        """For a headline, whose figures are cited beneath it."""
        shown = listing((cell.shown for cell in self.rivals), "or") or (
            self.figure.shown if self.figure else "not on record"
        )
        return f"{shown} ({self.warning})" if self.warning else shown

    @property
    def cited(self) -> Statement:
        cells = self.rivals or ((self.figure,) if self.figure else ())
        parts: list[str | Figure] = [part for cell in cells for part in (" or ", cell)]
        return (*(parts[1:] or ["not on record"]), *([f" [{self.warning}]"] if self.warning else []))


def stated(engine: Engine, station: Station, layer: int | None, quantity: Quantity, on: date) -> Stated:
    if layer is not None and not 1 <= layer <= len(station.cells):
        return Stated(None)
    resolution = engine.facts.resolve(station, layer, quantity, on)
    if resolution.status == "conflicting":
        rivals = {claim.value: claim.source for claim in reversed(resolution.live)}
        return Stated(None, "in conflict", tuple(reversed(rivals.values())))
    figure = trusted(resolution)
    if figure is None:
        return Stated(None)
    warning = {"erratum": "as amended by an erratum", "decision": "as amended by a decision"}.get(
        figure.source.kind, ""
    )
    if not warning and quantity != "resistivity" and failed_sum(engine, station, layer, quantity, on):
        warning = "disputed: the depths do not add up"
    aside = {claim.value: claim.source for claim in resolution.put_aside if claim.value not in resolution.values}
    return Stated(figure, warning, set_aside=tuple(aside.values()))


def failed_sum(engine: Engine, station: Station, layer: int | None, quantity: Quantity, on: date) -> Finding | None:
    """The depth arithmetic that puts this length in doubt, unless an amendment has settled its layer."""
    for finding in engine.facts.findings(on, [station]):
        if finding.kind == "depth_arithmetic" and (station, layer_fact(layer, quantity)) in finding.facts:
            settled = any(amendment.fact.startswith(f"layer {layer} ") for _, amendment in finding.amendments)
            return None if settled else finding
    return None


def title_of(subject: Subject) -> str:
    return subject.title if isinstance(subject, Station) else subject.name


def stations_of(engine: Engine, subjects: Sequence[Subject], on: date) -> list[Station]:
    """The stations named, and those inside the places named, that were on record by a date."""
    reference, selection = engine.reference, Selection(on)
    stations = [] if subjects else list(reference.stations.values())
    for subject in subjects:
        if isinstance(subject, Station):
            stations.append(subject)
        else:
            stations += reference.stations_in(subject.scope if isinstance(subject, Area) else (subject.id,))
    return [station for station in dict.fromkeys(stations) if selection.has_begun(station.source)]


def evidence_of(engine: Engine, place: Area | Setting, on: date) -> Evidence:
    selection = Selection(on)
    return engine.evidence(place, selection) if isinstance(place, Area) else engine.in_setting(place, selection)


def findings_on(engine: Engine, stations: Iterable[Station], quantity: str, on: date) -> tuple[Finding, ...]:
    """The findings that put a figure of this quantity in doubt at any of the stations."""
    findings = engine.facts.findings(on, stations)
    return tuple(found for found in findings if any(fact.endswith(quantity) for _, fact in found.facts))[:MOST_LISTED]


def layer_term(station: Station, layer: int | None) -> str:
    """`the aquifer`, `the deepest layer (inferred)` or `layer 2`."""
    return f"the {station.aquifer_term}" if layer in (None, station.aquifer_layer) else f"layer {layer}"


def opening(text: str) -> str:
    """With a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]
