"""The review before records go to the firm's own Sanity dataset."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vescheck.app.publishing import sending
from vescheck.app.publishing.choices import ticked
from vescheck.app.publishing.plan import Plan, Prospect
from vescheck.wording import count
from vescheck_desktop.office.reviewing import fit
from vescheck_desktop.pages.sync.dialogs import WorkDialog
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.file_dialogs import choose_where_to_save
from vescheck_desktop.widgets.form import abreast
from vescheck_desktop.widgets.parts import Text, button, row
from vescheck_desktop.widgets.tick_list import TickList


class PublishDialog(WorkDialog):
    def __init__(self, parent: QWidget, session: Session, prospect: Prospect, done: Callable[[str], object]) -> None:
        super().__init__(parent, session, f"Publish to {prospect.connection.origin}", "Publish")
        self._prospect, self._done = prospect, done
        usual = ticked(prospect.offering.choices)
        lines = [
            (
                f"{one.title}\n{'Our own work' if one.is_own else 'Published work'}, {prospect.state_of(one)}",
                one.id in usual,
            )
            for one in prospect.offering.choices
        ]
        self.choices, self.review = TickList("Records to publish", lines), DocumentView(session)
        self.choices.toggled.connect(self._show_plan)
        as_file = button(
            "Save as NDJSON instead…",
            lambda: choose_where_to_save(self, "For Sanity's importer", "records", ".ndjson", self._save),
            "link",
        )
        self.lay_out(
            Text("The firm's own work goes only if you tick it. Each record names who made it."),
            abreast(self.choices, self.review),
            row(as_file, None),
        )
        fit(self, 78, 42)
        self._show_plan()

    @property
    def plan(self) -> Plan:
        pairs = zip(self._prospect.offering.choices, self.choices.ticks, strict=True)
        return Plan(self._prospect, {choice.id for choice, is_ticked in pairs if is_ticked})

    def submit(self) -> None:
        plan, origin = self.plan, self._prospect.connection.origin
        self.work(
            "Publishing…",
            lambda progress: sending.send(self.session.workspace, plan, progress),
            lambda sent: self._done(f"Sent {count(sent, 'document')} to {origin}."),
        )

    def _show_plan(self) -> None:
        plan = self.plan
        self.review.show_blocks([*plan.opening, *plan.conflict_blocks])
        self.go.setEnabled(bool(plan.mutations))

    def _save(self, path: Path) -> None:
        chosen = self.plan.ticked
        self.work(
            "Saving…",
            lambda _: sending.write_ndjson(self._prospect.offering, chosen, path),
            lambda written: self._done(f"Wrote {count(written, 'document')} to {path}."),
        )
