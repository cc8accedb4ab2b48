"""Where a link leads."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtWidgets import QWidget

from vescheck.earth.position import Position
from vescheck.jobs.soundings import JobSounding
from vescheck.places.model import Town
from vescheck.reference.areas import Area
from vescheck.reference.figures import Figure, Source
from vescheck.reference.model import Flag
from vescheck.reference.stations import Station
from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session
from vescheck_desktop.updates import UpdateOffer
from vescheck_desktop.widgets.source_view import SourceView

_PAGE_BY_TYPE: dict[type, str] = {
    JobSounding: "Jobs",
    Position: "Check",
    Town: "Check",
    Station: "Library",
    Area: "Library",
    Source: "Library",
    Flag: "Findings",
    UpdateOffer: "Sync",
}


class Links:
    def __init__(self, session: Session, window: QWidget, show_page: Callable[[str], Page | None]) -> None:
        self._session, self._window, self._show_page = session, window, show_page

    @cached_property
    def source_view(self) -> SourceView:
        return SourceView(self._session, self._window)

    def follow(self, target: object) -> None:
        if isinstance(target, Figure):
            self.source_view.show_figure(target)
        elif (name := _PAGE_BY_TYPE.get(type(target))) and (page := self._show_page(name)):
            page.reveal(target)
