"""A station's figures as claims, so that every value in an answer comes through the resolver."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from datetime import date

from vescheck.reference.figures import Figure, Quantity
from vescheck.reference.model import Reference
from vescheck.reference.stations import CURVE_LABEL, Station, layer_fact
from vescheck.rules.audit import Audit
from vescheck.rules.claims import Claim, Link, Resolution, resolve
from vescheck.rules.curves import label_letters
from vescheck.rules.findings import Finding
from vescheck.rules.precision import Precision

_AUDIT_PRECEDENCE = -1
"""Below any that an erratum or a decision can state."""


class Facts:
    def __init__(self, reference: Reference) -> None:
        self._audit = Audit(reference.stations.values())

    def findings(self, on: date, stations: Iterable[Station] | None = None) -> tuple[Finding, ...]:
        """The findings about some stations, or all, each with the amendments in force on that date."""
        return tuple(_with_amendments(finding, on) for finding in self._audit.of_all(stations))

    def aquifer(self, station: Station, on: date, quantity: Quantity = "resistivity") -> Resolution[Figure]:
        return resolve(self.claims(station, station.aquifer_layer, quantity), station.scope, on)

    def resolve(self, station: Station, layer: int | None, quantity: Quantity, on: date) -> Resolution[Figure]:
        """What holds for a layer's figure or, with no layer, for the curve label."""
        return resolve(self.claims(station, layer, quantity), station.scope, on)

    def printed(self, station: Station, layer: int | None, quantity: Quantity, on: date) -> Resolution[Figure]:
        """What the sources and the audits alone give, with errata and decisions left out."""
        claims = self.claims(station, layer, quantity)
        amendments = {amendment.id for amendment in station.amendments}
        return resolve([claim for claim in claims if claim.id not in amendments], station.scope, on)

    def claims(self, station: Station, layer: int | None, quantity: Quantity) -> list[Claim[Figure]]:
        is_label = quantity == CURVE_LABEL
        own = station.label if is_label else station.cell(layer, quantity) if layer else None
        claims = [Claim(station.id, _value(own), own, station.scope, own.source.start)] if own else []
        if station.rows and layer == station.aquifer_layer and not is_label:
            claims = self._with_audit_links(station, claims + self._row_claims(station, quantity, own))
        for amendment in station.amendments:
            if amendment.fact == (CURVE_LABEL if is_label else layer_fact(layer, quantity)):
                scope, cell = amendment.scope, amendment.figure
                links = tuple(Link(claim_id, scope) for claim_id in amendment.supersedes)
                period = amendment.start, amendment.withdrawn_on
                claim = Claim(amendment.id, _value(cell), cell, scope, *period, links, amendment.precedence)
                rival = claim._replace(scope=station.scope, supersedes=(), precedence=None)
                claims.append(rival if amendment.suspended else claim)
        return claims

    def _row_claims(self, station: Station, quantity: Quantity, own: Figure | None) -> list[Claim[Figure]]:
        """A row that agrees with the layer table within rounding claims the same value, not a rival one."""
        precision = Precision(station)
        rows = {row.id: row for row in (*station.rows, *self._audit.rows_of(station))}
        cells = [(row.id, cell) for row in rows.values() for cell in row.figures if cell.quantity == quantity]
        first = own or next((cell for _, cell in cells), None)
        return [
            Claim(
                row_id,
                (first if precision.agree(first, cell) else cell).value,
                cell,
                station.scope,
                cell.source.start,
            )
            for row_id, cell in cells
            if first
        ]

    def _with_audit_links(self, station: Station, claims: list[Claim[Figure]]) -> list[Claim[Figure]]:
        """The side that an audit trusts supersedes the side it sets aside. These links are never stored."""
        linked = []
        for claim in claims:
            links = tuple(
                Link(rival.id, station.scope)
                for finding in self._audit.of(station)
                if claim.source in finding.figures(station, "trusted")
                for rival in claims
                if rival.source in finding.figures(station, "set aside") and rival.value != claim.value
            )
            linked.append(claim._replace(supersedes=links, precedence=_AUDIT_PRECEDENCE) if links else claim)
        return linked


def trusted(resolution: Resolution[Figure]) -> Figure | None:
    """The one figure that holds, if there is one."""
    return resolution.live[0].source if resolution.status in ("supported", "superseded") else None


def _value(figure: Figure) -> Hashable:
    return label_letters(figure.text) if figure.quantity == CURVE_LABEL else figure.value


def _with_amendments(finding: Finding, on: date) -> Finding:
    amendments = tuple(
        (station, amendment)
        for station, fact in finding.facts
        for amendment in station.amendments
        if amendment.fact == fact and amendment.in_force(on)
    )
    return replace(finding, amendments=amendments) if amendments else finding
