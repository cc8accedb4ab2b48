"""Stations, areas and sources, each searchable, and the map."""

from pathlib import Path

from PySide6.QtWidgets import QTabWidget

from vescheck.reference.areas import Area
from vescheck.reference.figures import Source
from vescheck.reference.stations import Station
from vescheck.reports.document import Block
from vescheck.reports.library import area_blocks, area_in_words, source_blocks, station_blocks
from vescheck.wording import count, listing
from vescheck_desktop.office.mounts import add_survey, mount_on_library
from vescheck_desktop.pages.library.map import MapTab
from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.browser import Browser, ListItem
from vescheck_desktop.widgets.parts import column, panel, row

_NO_MATCH = "Nothing matches. Clear the search or the filter."


class LibraryPage(Page):
    """`tools` is a row for buttons that apply to the whole library."""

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
        self.tabs = QTabWidget()
        for tab, title in (
            (self.stations, "Stations"),
            (self.areas, "Areas"),
            (self.sources, "Sources"),
            (self.map, "Map"),
        ):
            self.tabs.addTab(tab, title)
        self.tools = row()
        mount_on_library(self)
        self.tabs.setCornerWidget(panel(self.tools))
        self.setLayout(column(self.tabs))
        self.setFocusProxy(self.stations.search)

    def refresh(self) -> None:
        reference = self.session.library.reference
        self.stations.set_items(
            sorted(reference.stations.values(), key=lambda station: (station.area.name, station.title))
        )
        self.areas.set_items(sorted(reference.areas.values(), key=lambda area: area.name))
        self.sources.set_items(sorted(reference.sources.values(), key=lambda source: source.short))
        self.map.outdate()

    def reveal(self, target: object) -> None:
        if isinstance(target, Station | Area | Source):
            tab = (
                self.stations
                if isinstance(target, Station)
                else self.areas
                if isinstance(target, Area)
                else self.sources
            )
            self.tabs.setCurrentWidget(tab)
            tab.choose(target.id)

    def open_file(self, path: Path) -> None:
        add_survey(self, path)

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
        badge = count(stations, "station") if stations or not reference.ranges_in(area) else "range only"
        return ListItem(area.id, area.name, area_in_words(area), badge, more=" ".join(area.aliases))


def _station_entry(station: Station) -> ListItem:
    detail = f"{station.area.name} · {station.source.short}"
    return ListItem(station.id, station.title, detail, listing(station.marks), "bad", " ".join(station.aliases))


def _source_entry(source: Source) -> ListItem:
    return ListItem(source.id, source.short, source.title, more=f"{' '.join(source.authors)} {source.doi or ''}")
