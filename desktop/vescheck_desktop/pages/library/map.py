"""The map of Nigeria, with the surveys and boreholes on record. A click chooses a place."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from vescheck.app.library import Library, Where
from vescheck.earth.position import Position
from vescheck.errors import InputError
from vescheck.places.base_map import CREDIT
from vescheck.places.model import Lga, Town
from vescheck.reference.areas import Area
from vescheck.reference.drilling import Drilling
from vescheck.reference.stations import Station
from vescheck.reports.document import Illustration
from vescheck.reports.pictures import CountryMap, corners_of, country_map
from vescheck.rules.answer import plain
from vescheck.rules.neighbours import borehole_in_words
from vescheck.rules.place_words import locality_in_words, reach_in_words
from vescheck.rules.question import Place
from vescheck_desktop import theme
from vescheck_desktop.drawing import country_map as drawing
from vescheck_desktop.drawing.chart import Chart, Mark
from vescheck_desktop.drawing.map_parts import corners_in_view
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.clipboard import copy_blocks
from vescheck_desktop.widgets.parts import Copyable, Slot, Text, button, column, panel, row
from vescheck_desktop.widgets.place_fields import PlaceField

_HINT = "Drag to move, scroll to zoom, and click to choose a place."
_TOWN_VIEW_M, _LGA_VIEW_M, _STATION_VIEW_M = 25_000, 60_000, 2500


class MapTab(Copyable):
    """Drawn only when it is looked at."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._drawn: CountryMap | None = None
        self._pin: list[Mark] = []
        self._position: Position | Town | None = None
        self._record: Station | Area | None = None
        self.chart: Chart | None = None
        self.search = PlaceField("Go to a town, an LGA, a survey or a position")
        self.search.setAccessibleName("Go to")
        self.search.returnPressed.connect(self._go_to_typed)
        self.chosen = Text(_HINT, "quiet")
        self.chosen.setMinimumHeight(theme.em(2.8))
        self._open = button("Open its record", lambda: session.revealed.emit(self._record))
        self._check = button("Check a reading here", lambda: session.revealed.emit(self._position), "primary")
        self._holder = Slot()
        zoom_in, zoom_out = button("+", partial(self._zoom, 3)), button("−", partial(self._zoom, -3))
        zoom_in.setAccessibleName("Zoom in")
        zoom_out.setAccessibleName("Zoom out")
        tools = row(self.search, zoom_in, zoom_out, button("Show all", self._show_all), button("Copy", self.copy))
        choice = row(self.chosen, self._open, self._check)
        choice.setStretch(0, 1)
        card = column(self._holder, Text(CREDIT, "quiet", scale=0.8), spacing=2, margin=8)
        card.setStretch(0, 1)
        layout = column(tools, panel(card, "card"), choice, spacing=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._show_choice(_HINT)
        session.appearance_changed.connect(self.outdate)

    def outdate(self) -> None:
        """The map is drawn again, with the same ground in view."""
        corners = self._in_view().corners if self.chart else None
        self._drawn, self.chart = None, None
        self._show_choice(_HINT)
        if self.isVisible():
            self._draw(corners)

    def copy(self) -> None:
        if self.chart:
            picture = Illustration(self._in_view(), f"Surveys and boreholes on record. {CREDIT}")
            copy_blocks([picture], self._session.citation_style)
            self._session.notified.emit("Copied the map.")

    def showEvent(self, event: QShowEvent) -> None:
        if self.chart is None:
            self._draw()

    def _in_view(self) -> CountryMap:
        assert self.chart and self._drawn
        return self._drawn._replace(corners=corners_in_view(drawing.plane_of(self._drawn), self.chart.frame()))

    def _draw(self, corners: tuple[Position, Position] | None = None) -> None:
        if not self._session.ready:
            return
        library = self._session.library
        self.search.complete = library.places.completions
        whole = country_map(library.reference)
        self._drawn, self._pin = whole._replace(corners=corners or whole.corners), []
        if self.chart is None:
            self.chart = Chart(theme.colours(), theme.scaled_font(0.92))
            self.chart.setAccessibleName("Map. The arrows move it, plus and minus zoom, and Enter chooses its middle")
            self.chart.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.chart.on_pick = self._choose
            self._holder.fill(self.chart)
        drawing.draw(self.chart, self._drawn, zoomable=True)

    def _zoom(self, notches: int) -> None:
        if self.chart:
            self.chart.zoom(notches)

    def _show_all(self) -> None:
        self._draw()
        self._show_choice(_HINT)

    def _go_to_typed(self) -> None:
        library = self._session.library
        try:
            place = library.where(self.search.text()).place
        except InputError as error:
            self._show_choice(str(error))
            return
        if position := library.locality(Where(place)).position:
            width_m = _STATION_VIEW_M if isinstance(place, Station | Position) else _TOWN_VIEW_M
            self._draw(corners_of([position], _LGA_VIEW_M if isinstance(place, Lga) else width_m))
        self._choose(place)

    def _choose(self, picked: object) -> None:
        library = self._session.library
        if isinstance(picked, Drilling):
            self._show_choice(plain(borehole_in_words(picked, f"at {picked.position}")), picked.position)
        elif isinstance(picked, Place):
            position = library.locality(Where(picked)).position
            record = picked if isinstance(picked, Station | Area) else None
            self._show_choice(_described(library, picked), picked if isinstance(picked, Town) else position, record)

    def _show_choice(
        self, text: str, position: Position | Town | None = None, record: Station | Area | None = None
    ) -> None:
        self._position, self._record = position, record
        self.chosen.say(text, "" if position or record else "quiet")
        self._open.setVisible(record is not None)
        self._check.setEnabled(position is not None)
        if self.chart and self._drawn:
            self.chart.remove(self._pin)
            self._pin = []
            if position:
                x, y = drawing.plane_of(self._drawn).metres(
                    position.position if isinstance(position, Town) else position
                )
                self._pin = [self.chart.points([x], [y], self.chart.colours.doubt, "plus", 30)]


def _described(library: Library, place: Place) -> str:
    here = library.locality(Where(place))
    return f"{locality_in_words(here)} {reach_in_words(here)}"
