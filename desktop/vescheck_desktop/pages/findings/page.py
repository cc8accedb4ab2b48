"""Every inconsistency in the sources, and the record of how conflicts were settled."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget

from vescheck.reference.model import Flag
from vescheck.reports.document import Block, Link, Paragraph, section, spaced, with_references
from vescheck.reports.findings import SEVERITY_TONES, finding_blocks, history_blocks, history_lines, tally
from vescheck.rules.findings import KINDS, Finding
from vescheck.rules.history import ASSESSMENTS, HistoryItem
from vescheck.wording import listing
from vescheck_desktop.office.mounts import mount_on_findings
from vescheck_desktop.pages.findings.knowledge import KnowledgeTab
from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.browser import Browser, ListItem
from vescheck_desktop.widgets.parts import Text, column, panel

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
        self.waiting = mount_on_findings(self)
        self.tabs.setCornerWidget(self.summary)
        self.setLayout(column(self.tabs))
        self.setFocusProxy(self.findings.search)

    def refresh(self) -> None:
        library = self.session.library
        states = library.history.availability()
        unavailable = any(state == "unavailable" for state, _ in states)
        self.availability.say(" ".join(text for _, text in states), "doubt" if unavailable else "quiet")
        self.history.set_items(library.history.items(library.today()))
        self.knowledge.refresh()
        self.session.tasks.run(lambda _: library.findings(), self._show, title="Auditing", key="audit", owner=self)

    def reveal(self, target: object) -> None:
        if isinstance(target, Flag):
            self.tabs.setCurrentWidget(self.waiting)
            self.waiting.choose(target.id)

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
