"""A verified snapshot with this computer's own records on top: what every question is asked of."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from vescheck.app.records import Draft
from vescheck.earth.position import Location, Position
from vescheck.earth.setting import Setting
from vescheck.errors import InputError
from vescheck.language.mentions import MentionFinder
from vescheck.language.places import Places
from vescheck.parsing.dates import parse_date
from vescheck.parsing.positions import location_in
from vescheck.parsing.typed import parse_depth, parse_resistivity
from vescheck.places.model import Lga, Town
from vescheck.reference.compose import compose
from vescheck.reference.model import Reference
from vescheck.reference.parts import Parts, combined
from vescheck.reference.records import AnyRecord, union
from vescheck.rules.answer import Answer, Edition
from vescheck.rules.doubts import new_doubts
from vescheck.rules.evidence import Engine, Selection
from vescheck.rules.findings import Finding
from vescheck.rules.history import History
from vescheck.rules.locality import Locality, locate
from vescheck.rules.question import Place, ReadingQuestion, Use
from vescheck.rules.reading import answer_reading
from vescheck.rules.review import Review, review
from vescheck.snapshot.archive import Snapshot

Typed = str | float


class Where(NamedTuple):
    """A place as a person gave it, once it has been found."""

    place: Place
    setting: Setting | None = None
    lga: Lga | None = None
    conversion: str = ""
    """How a position was converted from what was typed."""


class Library:
    """It never changes once made, so any thread may use it. A change makes a new one."""

    def __init__(
        self,
        snapshot: Snapshot,
        today: Callable[[], date],
        local: Sequence[AnyRecord] = (),
        notices: Sequence[str] = (),
        beside: Sequence[Snapshot] = (),
    ) -> None:
        """`beside` are other signers' snapshots, whose data adds to that of `snapshot`."""
        self.snapshot, self.beside, self.today = snapshot, beside, today
        self.signed = parts = combined(snapshot.parts, [other.parts for other in beside])
        """All that the snapshots hold."""
        stamp = snapshot.stamp
        office = union(parts.office, local) if local else parts.office
        self.reference = compose(replace(parts, office=office))
        self.engine = Engine(self.reference)
        self.places = Places(self.reference)
        added = len(office) - len(parts.office)
        held = {record.id for record in snapshot.parts.office} if beside else set()
        others = tuple(one.stamp.signer for one in beside if any(record.id not in held for record in one.parts.office))
        self.edition = Edition(stamp.id, stamp.sequence, stamp.created_at, stamp.signer, added, tuple(notices), others)

    def with_records(self, records: Sequence[AnyRecord]) -> "Library":
        """As it would be with more records, which need not have been saved."""
        return Library(
            self.snapshot, self.today, [*self.reference.parts.office, *records], self.edition.notices, self.beside
        )

    @cached_property
    def mentions(self) -> MentionFinder:
        return MentionFinder(self.reference)

    @cached_property
    def history(self) -> History:
        return History(self.reference, self.engine.facts)

    def question(
        self,
        value: Typed,
        place: Place | Location | str,
        *,
        setting: str | None = None,
        lga: str | None = None,
        as_of: str | date | None = None,
        top: Typed | None = None,
        base: Typed | None = None,
        water_level: Typed | None = None,
        use: Use = "all",
        leave_out: Sequence[str] = (),
    ) -> ReadingQuestion:
        """A typed question from what a person typed. Raises `InputError` naming what is wrong."""
        resistivity = parse_resistivity(value)
        top_m, base_m = parse_depth(top, "depth to top"), parse_depth(base, "depth to base")
        if top_m is not None and base_m is not None and base_m <= top_m:
            raise InputError("The layer's depth to base must be greater than its depth to top.")
        where = self.where(place, setting, lga)
        return ReadingQuestion(
            resistivity,
            where.place,
            self.day(as_of),
            top_m=top_m,
            base_m=base_m,
            water_level_m=parse_depth(water_level, "water level"),
            use=use,
            leave_out=frozenset(self.places.station(name).id for name in leave_out),
            setting=where.setting,
            lga=where.lga,
            conversion=where.conversion,
        )

    def where(self, place: Place | Location | str, setting: str | None = None, lga: str | None = None) -> Where:
        """A place, with any setting and LGA that overrule the map's. A setting alone stands for all of it.

        Raises `InputError`.
        """
        chosen = self.reference.setting(setting) if setting and setting.strip() else None
        found: Place | Location | None = place if not isinstance(place, str) else None
        if isinstance(place, str):
            named = chosen if chosen and not place.strip() else self.places.find(place)
            found = location_in(place) if isinstance(named, Position) else named
        conversion = found.conversion if isinstance(found, Location) else ""
        if (placed := found.position if isinstance(found, Location) else found) is None:
            raise InputError("The position's datum is not known, so it cannot be placed. Choose the datum, or a town.")
        near = placed if isinstance(placed, Position) else placed.position if isinstance(placed, Town) else None
        return Where(placed, chosen, self.places.lga(lga, near) if lga and lga.strip() else None, conversion)

    def locality(self, where: Where) -> Locality:
        return locate(self.reference, where.place, Selection(self.today()), where.setting, where.lga)

    def day(self, as_of: str | date | None) -> date:
        return parse_date(as_of) if as_of else self.today()

    def answer(self, question: ReadingQuestion) -> Answer:
        return self.with_history(answer_reading(self.engine, question, self.edition))

    def with_history(self, answer: Answer) -> Answer:
        """The answer with the conflict history of the stations that it is about."""
        if not answer.stations:
            return answer
        return replace(answer, history=self.history.items(answer.as_of, answer.stations))

    def findings(self, as_of: str | date | None = None) -> tuple[Finding, ...]:
        return self.engine.facts.findings(self.day(as_of))

    def review(self, parts: Parts) -> Review:
        """What would change if these parts, this computer's records included, took the place of ours."""
        return review(self.engine, Engine(compose(parts)), self.today())

    def review_doubting(self, parts: Parts, draft: Draft) -> Review:
        """The review of these parts with the draft on top, once a doubt is drafted for whatever is new and doubtful."""

        def composed() -> Reference:
            return compose(replace(parts, office=union(parts.office, draft.records)))

        after, drafted = composed(), len(draft.records)
        for doubted, doubt in new_doubts(self.engine, after, self.today()):
            draft.put(doubt, doubted.id)
        return review(self.engine, Engine(after if len(draft.records) == drafted else composed()), self.today())
