"""Stations, areas and sources, each searchable, and the map."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QTabWidget

from vescheck.app.inbox.inbox import SUFFIXES
from vescheck.app.office.boreholes import BoreholeForm
from vescheck.app.office.corrections import merged_into
from vescheck.app.office.on_record import OnRecord
from vescheck.app.office.settling import facts_of
from vescheck.reference.areas import Area
from vescheck.reference.figures import Source
from vescheck.reference.records import BODIES
from vescheck.reference.stations import Station
from vescheck.reports.document import Block
from vescheck.reports.drilling import track_record_blocks
from vescheck.reports.library import area_blocks, area_in_words, source_blocks, station_blocks
from vescheck.rules.track_record import track_records
from vescheck.wording import count, listing
from vescheck_desktop.office import editing, settling
from vescheck_desktop.office.add_survey import AddSurvey
from vescheck_desktop.pages.library.inbox.tab import InboxTab
from vescheck_desktop.pages.library.map import MapTab
from vescheck_desktop.pages.library.office_records import OfficeRecords
from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.browser import Browser, ListItem, MenuActions
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import button, column, panel, row

_NO_MATCH = "Nothing matches. Clear the search or the filter."


class LibraryPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stations = Browser(session, "station", _station_entry, self._station, _NO_MATCH)
        self.stations.add_filter(
            "All stations",
            {
                "Published": lambda station: station.source.kind != "own",
                "In-house": lambda station: station.source.kind == "own",
                "Marked": lambda station: bool(station.marks),
            },
        )
        self.areas = Browser(session, "area", self._area_entry, self._area, _NO_MATCH)
        self.sources = Browser(session, "source", _source_entry, self._source, _NO_MATCH)
        self.map = MapTab(session)
        self.records = OfficeRecords(session)
        self.inbox = InboxTab(session)
        self.track_record = DocumentView(session)
        self.stations.add_menu("Change", self._station_actions)
        self.areas.add_menu("Change", self._area_actions)
        self.sources.add_menu("Change", self._source_actions)
        self.records.add_menu("Change", self._record_actions)
        self.tabs = QTabWidget()
        tools = (
            button("Record a borehole…", self._record_borehole),
            button("Add a survey…", self._add_survey, "primary"),
        )
        for tool in tools:
            tool.setStyleSheet("padding: 4px 14px")  # A tab bar's corner is lower than a whole button.
        self.tabs.setCornerWidget(panel(row(*tools)))
        for tab, title in (
            (self.stations, "Stations"),
            (self.areas, "Areas"),
            (self.sources, "Sources"),
            (self.map, "Map"),
            (self.records, "Office records"),
            (self.inbox, "Inbox"),
            (self.track_record, "Track record"),
        ):
            self.tabs.addTab(tab, title)
        self.inbox.counted.connect(self._count_the_inbox)
        self.setLayout(column(self.tabs))
        self.first_focus = self.stations.search

    def refresh(self) -> None:
        reference = self.session.library.reference
        self.stations.set_items(
            sorted(reference.stations.values(), key=lambda station: (station.area.name, station.title))
        )
        self.areas.set_items(sorted(reference.areas.values(), key=lambda area: area.name))
        self.sources.set_items(sorted(reference.sources.values(), key=lambda source: source.short))
        self.map.outdate()
        self.inbox.refresh()
        self.track_record.show_blocks(track_record_blocks(track_records(reference)))

    def reveal(self, target: object) -> None:
        if isinstance(target, Station | Area | Source):
            tabs: dict[type, Browser[Any]] = {Station: self.stations, Area: self.areas, Source: self.sources}
            self.tabs.setCurrentWidget(tabs[type(target)])
            tabs[type(target)].choose(target.id)

    def open_files(self, paths: Sequence[Path]) -> None:
        documents = [path for path in paths if path.is_dir() or path.suffix.lower() in SUFFIXES]
        if documents:
            self.tabs.setCurrentWidget(self.inbox)
            self.inbox.add(documents)
        super().open_files([path for path in paths if path not in documents])

    def open_file(self, path: Path) -> None:
        self._add_survey().open_file(path)

    def _count_the_inbox(self, documents: int) -> None:
        self.tabs.setTabText(self.tabs.indexOf(self.inbox), f"Inbox ({documents})" if documents else "Inbox")

    def _add_survey(self, **chosen: str) -> AddSurvey:
        return AddSurvey(self.session, self, **chosen)

    def _record_borehole(self, station: str = "", area: str = "") -> None:
        editing.borehole(self.session, self, BoreholeForm(station=station, area=area))

    def _station_actions(self, station: Station) -> MenuActions:
        session, title = self.session, f"Amend a figure of {station.title}"
        yield "Mark as bad ground or poorly fitted…", partial(editing.mark, session, self, station)
        yield "Record a borehole here…", partial(self._record_borehole, station=station.id)
        yield "Record an erratum or a decision…", partial(settling.settle, session, self, title, facts_of(station))
        yield "Merge into another station…", partial(editing.merge, session, self, station)
        if merged_into(session.library, session.workspace.draft(session.library, ""), station):
            yield "Undo the merge…", partial(editing.separate, session, self, station)
        yield from self._edit_and_remove("station", station.id)

    def _area_actions(self, area: Area) -> MenuActions:
        yield "Add a survey here…", partial(self._add_survey, area=area.id)
        yield "Record a borehole here…", partial(self._record_borehole, area=area.id)
        yield from self._edit_and_remove("area", area.id)

    def _source_actions(self, source: Source) -> MenuActions:
        yield "Add another table of it…", partial(self._add_survey, source=source.id)
        yield from self._edit_and_remove("source", source.id)

    def _record_actions(self, record: OnRecord) -> MenuActions:
        if record.kind == "amendment":
            yield "Withdraw…", partial(settling.withdraw, self.session, self, record.id)
        elif record.kind in ("setting", "declined"):
            if record.kind == "setting":
                yield "To change its family, edit one of its areas", None
            yield "Remove…", partial(editing.remove, self.session, self, record.kind, record.id)
        else:
            yield from self._edit_and_remove(record.kind, record.id)

    def _edit_and_remove(self, kind: str, subject: str) -> MenuActions:
        session = self.session
        edit = partial(editing.edit, session, self, kind, subject)
        if session.workspace.draft(session.library, "").current.get(BODIES[kind], subject):
            yield "Edit…", edit
            yield "Remove…", partial(editing.remove, session, self, kind, subject)
        elif kind == "area":
            yield "Edit its setting and names…", edit
        else:
            yield "Only the office's own records can be edited or removed", None

    def _station(self, station: Station) -> list[Block]:
        library = self.session.library
        return station_blocks(
            library.engine, station, library.today(), library.history.items(library.today(), [station])
        )

    def _area(self, area: Area) -> list[Block]:
        return area_blocks(self.session.library.engine, area, self.session.library.today())

    def _source(self, source: Source) -> list[Block]:
        return source_blocks(self.session.library.engine, source, self.session.library.today())

    def _area_entry(self, area: Area) -> ListItem:
        reference = self.session.library.reference
        stations = len(reference.stations_in(area.scope))
        badge = count(stations, "station") if stations or not reference.ranges_in(area.scope) else "range only"
        return ListItem(area.id, area.name, area_in_words(area), badge, more=" ".join(area.aliases))


def _station_entry(station: Station) -> ListItem:
    detail = f"{station.area.name} · {station.source.short}"
    return ListItem(station.id, station.title, detail, listing(station.marks), "bad", " ".join(station.aliases))


def _source_entry(source: Source) -> ListItem:
    return ListItem(source.id, source.short, source.title, more=f"{' '.join(source.authors)} {source.doi or ''}")
