"""The list of what the office has recorded."""

from functools import partial

from PySide6.QtGui import QShowEvent

from vescheck.app.office.on_record import OnRecord, on_record, record_blocks
from vescheck.reports.document import Block
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.browser import Browser, ListItem


class OfficeRecords(Browser[OnRecord]):
    """Filled when it comes into sight."""

    def __init__(self, session: Session) -> None:
        empty = "What the office records is listed here. Begin with Add a survey, or clear the search."
        super().__init__(session, "record", _record_entry, self._blocks, empty)
        self._session, self._fresh = session, False
        kinds = {"Sources": "source", "Areas": "area", "Stations": "station", "Ranges": "range"}
        kinds |= {"Boreholes": "drilling", "Errata and decisions": "amendment", "Declined": "declined"}
        self.add_filter("All records", {title: partial(_is_of, kind) for title, kind in kinds.items()})
        session.library_changed.connect(self._outdate)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _outdate(self) -> None:
        self._fresh = False
        if self.isVisible():
            self._fill()

    def _fill(self) -> None:
        if not self._fresh and self._session.ready:
            self._fresh, library, workspace = True, self._session.library, self._session.workspace

            def listed(_: object) -> list[OnRecord]:
                library.findings()  # The first record is a source, whose page tallies the audit of all its stations.
                return on_record(library, workspace.draft(library, ""))

            self._session.tasks.run(listed, self.set_items, title="Listing the records", key=self, owner=self)

    def _blocks(self, record: OnRecord) -> list[Block]:
        return record_blocks(self._session.library, record)


def _is_of(kind: str, record: OnRecord) -> bool:
    return record.kind == kind


def _record_entry(record: OnRecord) -> ListItem:
    detail = f"By {record.by}, {record.recorded_at[:10]}"
    return ListItem((record.kind, record.id), record.name, detail, record.noun.capitalize())
