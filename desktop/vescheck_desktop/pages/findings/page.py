"""Every inconsistency in the sources, and the record of how conflicts were settled."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget

from vescheck.app.office.settling import facts_in_doubt, ways_to_settle
from vescheck.reference.model import Flag
from vescheck.reports.document import Block, Heading, Link, Paragraph, Span, section, spaced, with_references
from vescheck.reports.findings import SEVERITY_TONES, finding_blocks, history_blocks, history_lines, tally
from vescheck.rules.findings import KINDS, Finding
from vescheck.rules.history import ASSESSMENTS, HistoryItem
from vescheck.wording import listing
from vescheck_desktop.office import settling
from vescheck_desktop.pages.findings.knowledge import KnowledgeTab
from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.browser import Browser, ListItem
from vescheck_desktop.widgets.parts import Text, column, panel

_WAITING = "Waiting for review"
_OF_AMENDMENT = "#amendment"
_SHORT_ASSESSMENTS = {"paper_error": "Paper's error", "entry_error": "Knowledge Base fault"}


class FindingsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        nothing = "No finding to show. Clear the search and the filters to see them all."
        self.findings = Browser(session, "finding", _finding_entry, self._finding, nothing)
        self.findings.add_filter(
            "Any severity", {f"{name.capitalize()}s": _has("severity", name) for name in SEVERITY_TONES}
        )
        self.findings.add_filter("Any kind", {title: _has("kind", kind) for kind, (_, title) in KINDS.items()})
        self.history = Browser(session, "item", _history_entry, _history_item, "Nothing on record matches.")
        self.history.add_filter(
            "Any assessment", {title: _has("assessment", name) for name, title in ASSESSMENTS.items()}
        )
        self.summary, self.availability = Text(role="quiet", wrap=False), Text(role="quiet")
        history_layout = column(self.availability, self.history)
        history_layout.setStretch(1, 1)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.findings, "Inconsistencies")
        self.tabs.addTab(panel(history_layout), "Conflict history")
        self.knowledge = KnowledgeTab(session)
        self.tabs.addTab(self.knowledge, "Knowledge Base")
        nothing_waits = "Nothing is waiting. An addition comes here when the figures that it relied on change."
        self.waiting = Browser(session, "item", self._flag_entry, self._flag, nothing_waits)
        self.tabs.addTab(self.waiting, _WAITING)
        self._add_actions()
        self.tabs.setCornerWidget(self.summary)
        self.setLayout(column(self.tabs))
        self.first_focus = self.findings.search

    def refresh(self) -> None:
        library = self.session.library
        states = library.history.availability()
        unavailable = any(state == "unavailable" for state, _ in states)
        self.availability.say(" ".join(text for _, text in states), "doubt" if unavailable else "quiet")
        self.history.set_items(library.history.items(library.today()))
        self.knowledge.refresh()
        flags = library.reference.flags
        self.waiting.set_items(flags)
        self.tabs.setTabText(self.tabs.indexOf(self.waiting), f"{_WAITING} ({len(flags)})" if flags else _WAITING)
        self.session.tasks.run(lambda _: library.findings(), self._show, title="Auditing", key="audit", owner=self)

    def reveal(self, target: object) -> None:
        if isinstance(target, Flag):
            self.tabs.setCurrentWidget(self.waiting)
            self.waiting.choose(target.id)

    def _add_actions(self) -> None:
        self.findings.add_tool("Settle…", self._settle, lambda finding: bool(finding.facts))
        self.history.add_tool("Withdraw…", self._withdraw, lambda item: item.status == "in force")
        self.waiting.add_tool("Confirm…", self._confirm, lambda flag: flag.relies_on is not None)
        self.waiting.add_tool("Withdraw…", self._withdraw, lambda flag: flag.id.endswith(_OF_AMENDMENT))

    def _settle(self, finding: Finding) -> None:
        title = f"Settle: {finding.title.lower()}, {finding.where}"
        settling.settle(self.session, self, title, facts_in_doubt(finding), ways_to_settle(finding))

    def _withdraw(self, item: HistoryItem | Flag) -> None:
        settling.withdraw(self.session, self, item.id.removesuffix(_OF_AMENDMENT))

    def _confirm(self, flag: Flag) -> None:
        settling.confirm(self.session, self, flag)

    def _flag_entry(self, flag: Flag) -> ListItem:
        station = self.session.library.reference.station_of(flag.station_id or "")
        return ListItem(flag.id, station.title if station else "No station", flag.text)

    def _flag(self, flag: Flag) -> list[Block]:
        station = self.session.library.reference.station_of(flag.station_id or "")
        advice = "Confirm it only if it still holds." if flag.relies_on else "See Office records, in the library."
        look: list[Span] = ["Look at ", Link(station.title, station), " as it now is. "] if station else []
        return [Heading(self._flag_entry(flag).title, 1), Paragraph([flag.text]), Paragraph([*look, advice], "quiet")]

    def _show(self, findings: tuple[Finding, ...]) -> None:
        self.summary.setText(tally(findings).capitalize())
        self.findings.set_items(findings)

    def _finding(self, finding: Finding) -> list[Block]:
        library = self.session.library
        links = spaced((Link(station.title, station) for station in finding.stations), " and ")
        history = history_lines(library.history.items(library.today(), finding.stations))
        blocks = [*finding_blocks(finding, level=1), Paragraph(["This concerns ", *links, "."])]
        return with_references([*blocks, *section("Conflict history", history)])


def _has(attribute: str, value: str) -> Callable[[object], bool]:
    return lambda item: getattr(item, attribute) == value


def _finding_entry(finding: Finding) -> ListItem:
    badge = "Amended" if finding.amendments else finding.severity.capitalize()
    tone = "plain" if finding.amendments else SEVERITY_TONES[finding.severity]
    areas = listing(dict.fromkeys(station.area.name for station in finding.stations))
    more = " ".join(station.source.short for station in finding.stations)
    return ListItem(finding.key, finding.where, f"{finding.title} · {areas}", badge, tone, f"{more} {finding.text}")


def _history_entry(item: HistoryItem) -> ListItem:
    about = ": ".join(filter(None, [listing(station.title for station in item.stations), item.about])) or item.summary
    badge = _SHORT_ASSESSMENTS.get(item.assessment, ASSESSMENTS[item.assessment])
    return ListItem(
        item.id, item.title, about, badge, "bad" if item.assessment == "paper_error" else "quiet", item.summary
    )


def _history_item(item: HistoryItem) -> list[Block]:
    return with_references(history_blocks(item, level=1))
