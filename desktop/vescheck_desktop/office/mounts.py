"""The office's buttons and tabs on the pages. Dialogs load on first use, to keep the pages quick to open."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vescheck.reference.areas import Area
from vescheck.reference.figures import Source
from vescheck.reference.model import Flag
from vescheck.reference.records import BODIES
from vescheck.reference.stations import Station
from vescheck.reports.document import Block, Heading, Link, Paragraph, Span
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.browser import Browser, ListItem
from vescheck_desktop.widgets.parts import button

if TYPE_CHECKING:
    from vescheck.app.office.on_record import OnRecord
    from vescheck_desktop.pages.findings.page import FindingsPage
    from vescheck_desktop.pages.library.page import LibraryPage
    from vescheck_desktop.pages.reports.jobs_tab import JobsTab

Actions = Iterator[tuple[str, Callable[[], object] | None]]
"""A menu's entries. One with no action is shown, but cannot be chosen."""


def add_survey(page: "LibraryPage", path: Path | None = None, **chosen: str) -> None:
    from vescheck_desktop.office.add_survey import AddSurvey

    dialog = AddSurvey(page.session, page, **chosen)
    if path:
        dialog.open_file(path)


def mount_on_library(page: "LibraryPage") -> None:
    adding = button("Add a survey…", partial(add_survey, page), "primary")
    for tool in (button("Record a borehole…", partial(_borehole, page)), adding):
        tool.setStyleSheet("padding: 4px 14px")  # A tab bar's corner is lower than a whole button.
        page.tools.addWidget(tool)
    records = _Records(page.session)
    page.tabs.addTab(records, "Office records")
    _menu(page.stations, partial(_station_actions, page))
    _menu(page.areas, partial(_area_actions, page))
    _menu(page.sources, partial(_source_actions, page))
    _menu(records, partial(_record_actions, page))


def mount_on_findings(page: "FindingsPage") -> Browser[Flag]:
    """Returns the tab of what waits for review."""
    session = page.session
    waiting: Browser[Flag] = Browser(
        session,
        "item",
        lambda flag: ListItem(flag.id, _flagged(session, flag), flag.text),
        partial(_flag_blocks, session),
        "Nothing is waiting. An addition comes here when the figures that it relied on change.",
    )
    tab = page.tabs.addTab(waiting, "")

    def refresh() -> None:
        flags = session.library.reference.flags if session.ready else ()
        waiting.set_items(flags)
        page.tabs.setTabText(tab, f"Waiting for review ({len(flags)})" if flags else "Waiting for review")

    def settle() -> None:
        from vescheck.app.office.settling import facts_in_doubt
        from vescheck_desktop.office import settling

        if finding := page.findings.current:
            settling.settle(session, page, f"Settle: {finding.title.lower()}, {finding.where}", facts_in_doubt(finding))

    def confirm() -> None:
        from vescheck_desktop.office import settling

        if flag := waiting.current:
            settling.confirm(session, page, flag)

    def withdraw(browser: Browser[Any]) -> None:
        _withdraw(session, page, browser.current.id.removesuffix("#amendment") if browser.current else "")

    _tool(page.findings, "Settle…", settle, lambda finding: bool(finding.facts))
    _tool(page.history, "Withdraw…", partial(withdraw, page.history), lambda item: item.status == "in force")
    _tool(waiting, "Confirm…", confirm, lambda flag: flag.relies_on is not None)
    _tool(waiting, "Withdraw…", partial(withdraw, waiting), lambda flag: flag.id.endswith("#amendment"))
    session.library_changed.connect(refresh)
    refresh()
    return waiting


def promote_button(session: Session, tab: "JobsTab") -> QPushButton:
    """Shown with a job that has a saved sounding."""

    def promote() -> None:
        from vescheck_desktop.office.add_survey import AddSurvey

        tab.flush()
        if tab.job:
            AddSurvey(session, tab, job=tab.job.id)

    def show() -> None:
        sounded = tab.job is not None and any(point.sounding for point in tab.job.points)
        made.setVisible(sounded and tab.point is None and session.ready)

    made = button("Add to the library…", promote)
    made.setToolTip("Use this job's soundings as in-house evidence")
    made.hide()
    tab.chosen.connect(show)
    return made


class _Records(Browser["OnRecord"]):
    """Filled when it comes into sight."""

    def __init__(self, session: Session) -> None:
        empty = "What the office records is listed here. Begin with Add a survey, or clear the search."
        super().__init__(session, "record", _record_entry, self._blocks, empty)
        self._session, self._fresh = session, False
        kinds = {"Sources": "source", "Areas": "area", "Stations": "station", "Ranges": "range"}
        kinds |= {"Boreholes": "drilling", "Errata and decisions": "amendment"}
        self.add_filter("All records", {title: partial(_is_of, kind) for title, kind in kinds.items()})
        session.library_changed.connect(self._outdate)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _outdate(self) -> None:
        self._fresh = False
        if self.isVisible():
            self._fill()

    def _fill(self) -> None:
        from vescheck.app.office.on_record import on_record

        if not self._fresh and self._session.ready:
            self._fresh, library, workspace = True, self._session.library, self._session.workspace

            def listed(_: object) -> list["OnRecord"]:
                library.findings()  # The first record is a source, whose page tallies the audit of all its stations.
                return on_record(library, workspace.draft(library, ""))

            self._session.tasks.run(listed, self.set_items, title="Listing the records", key=self, owner=self)

    def _blocks(self, record: "OnRecord") -> list[Block]:
        from vescheck.app.office.on_record import record_blocks

        return record_blocks(self._session.library, record)


def _is_of(kind: str, record: "OnRecord") -> bool:
    return record.kind == kind


def _record_entry(record: "OnRecord") -> ListItem:
    detail = f"By {record.by}, {record.recorded_at[:10]}"
    return ListItem((record.kind, record.id), record.name, detail, record.noun.capitalize())


def _tool(
    browser: Browser[Any], text: str, action: Callable[[], object], applies: Callable[[Any], bool]
) -> QPushButton:
    made = button(text, action)
    made.hide()
    browser.view.tools.insertWidget(browser.view.tools.count() - 1, made)
    browser.chosen.connect(lambda: made.setVisible(browser.current is not None and applies(browser.current)))
    return made


def _menu(browser: Browser[Any], actions: Callable[[Any], Actions]) -> None:
    opener = _tool(browser, "Change", lambda: None, lambda _: True)
    menu = QMenu(opener)

    def fill() -> None:
        menu.clear()
        for text, action in actions(browser.current):
            entry = menu.addAction(text)
            entry.setEnabled(action is not None)
            entry.triggered.connect(lambda _checked=False, action=action: action())

    menu.aboutToShow.connect(fill)
    opener.setMenu(menu)


def _station_actions(page: "LibraryPage", station: Station) -> Actions:
    from vescheck.app.office.corrections import merged_into
    from vescheck.app.office.settling import facts_of
    from vescheck_desktop.office import editing, settling

    session = page.session
    yield "Mark as bad ground or poorly fitted…", partial(editing.mark, session, page, station)
    yield "Record a borehole here…", partial(_borehole, page, station=station.id)
    title = f"Amend a figure of {station.title}"
    yield "Record an erratum or a decision…", partial(settling.settle, session, page, title, facts_of(station))
    yield "Merge into another station…", partial(editing.merge, session, page, station)
    if merged_into(session.library, session.workspace.draft(session.library, ""), station):
        yield "Undo the merge…", partial(editing.separate, session, page, station)
    yield from _edit_and_remove(page, "station", station.id)


def _area_actions(page: "LibraryPage", area: Area) -> Actions:
    yield "Add a survey here…", partial(add_survey, page, area=area.id)
    yield "Record a borehole here…", partial(_borehole, page, area=area.id)
    yield from _edit_and_remove(page, "area", area.id)


def _source_actions(page: "LibraryPage", source: Source) -> Actions:
    yield "Add another table of it…", partial(add_survey, page, source=source.id)
    yield from _edit_and_remove(page, "source", source.id)


def _record_actions(page: "LibraryPage", record: "OnRecord") -> Actions:
    if record.kind == "amendment":
        yield "Withdraw…", partial(_withdraw, page.session, page, record.id)
    else:
        yield from _edit_and_remove(page, record.kind, record.id)


def _edit_and_remove(page: "LibraryPage", kind: str, subject: str) -> Actions:
    from vescheck_desktop.office import editing

    session = page.session
    edit, remove = (partial(dialog, session, page, kind, subject) for dialog in (editing.edit, editing.remove))
    if session.workspace.draft(session.library, "").current.get(BODIES[kind], subject):
        yield from (("Edit…", edit), ("Remove…", remove))
    elif kind == "area":
        yield "Edit its setting and names…", edit
    else:
        yield "Only the office's own records can be edited or removed", None


def _borehole(page: "LibraryPage", **where: str) -> None:
    from vescheck.app.office.forms import BoreholeForm
    from vescheck_desktop.office import editing

    editing.borehole(page.session, page, BoreholeForm(**where))


def _withdraw(session: Session, parent: QWidget, amendment_id: str) -> None:
    from vescheck_desktop.office import settling

    settling.withdraw(session, parent, amendment_id)


def _flagged(session: Session, flag: Flag) -> str:
    station = session.library.reference.station_of(flag.station_id or "")
    return station.title if station else "No station"


def _flag_blocks(session: Session, flag: Flag) -> list[Block]:
    station = session.library.reference.station_of(flag.station_id or "")
    advice = "Confirm it only if it still holds." if flag.relies_on else "See Office records, in the library."
    look: list[Span] = ["Look at ", Link(station.title, station), " as it now is. "] if station else []
    return [Heading(_flagged(session, flag), 1), Paragraph([flag.text]), Paragraph([*look, advice], "quiet")]
