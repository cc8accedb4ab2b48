"""Getting newer data, from Sanity or from the office, and handing it on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QProgressBar, QTabWidget, QWidget

from vescheck.app.publishing import sending
from vescheck.app.publishing.plan import Prospect
from vescheck.app.snapshots import handover, syncing
from vescheck.app.snapshots.proposals import Proposal, described, propose_switch
from vescheck.disk import write_atomically
from vescheck.errors import Cancelled, VesCheckError
from vescheck.progress import Progress
from vescheck.snapshot.archive import SUFFIX
from vescheck.snapshot.trust import Rollback, UnknownSigner
from vescheck.wording import count, day, listing
from vescheck_desktop.pages.page import Page
from vescheck_desktop.pages.sync.connection import ConnectionTab
from vescheck_desktop.pages.sync.dialogs import FingerprintDialog, KeyDialog, ReviewDialog
from vescheck_desktop.pages.sync.export import ExportDialog
from vescheck_desktop.pages.sync.lists import KeyList, SnapshotList, card
from vescheck_desktop.pages.sync.publishing import PublishDialog
from vescheck_desktop.pages.sync.vetting import SendWorkDialog, VettingDialog
from vescheck_desktop.session import Session
from vescheck_desktop.tasks import Task
from vescheck_desktop.updates import SETTING
from vescheck_desktop.widgets.file_dialogs import choose_file, choose_where_to_save
from vescheck_desktop.widgets.parts import Field, Item, Text, button, column, confirm, heading, panel, row, scrolling


@dataclass(frozen=True)
class _Import:
    """A file on its way in, with what the user has answered so far."""

    data: bytes
    records_only: bool
    waiting: Sequence[str]
    """The other snapshots in its folder."""
    fingerprint: str | None = None
    go_back: bool = False


class SyncPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._task: Task | None = None
        self.in_use, self.notices, self.origin = Text(), Text(role="doubt"), Text(role="quiet")
        self.message, self._bar = Text(bold=True), QProgressBar(textVisible=False)
        self.cancel = button("Cancel", lambda: self._task.cancel() if self._task else None)
        self.sync_button = button("Sync now", self.sync, "primary")
        self.watch = QCheckBox("Check for updates when the network returns")
        self.watch.setChecked(bool(session.settings.preferences("sync").get(SETTING)))
        self.watch.clicked.connect(self._set_watching)
        self.source = Field(
            "A stick, folder or web address", str(session.settings.preferences("sync").get("import_from", ""))
        )
        self.source.setAccessibleName("Import from")
        self.source.returnPressed.connect(lambda: self.import_from(self.source.text()))
        self.records_only = QCheckBox("Vet its surveys and decisions one by one, and keep the snapshot in use")
        newer = Text("This release of VES Check came with newer reference data than the snapshot in use.")
        self.release = card(newer, button("Review…", self._take_release))
        self._waiting = Text(role="doubt")
        see = button("See them in Findings", lambda: session.revealed.emit(session.library.reference.flags[0]))
        self.flagged = card(self._waiting, see)
        self.snapshots, self.keys = SnapshotList(session, self._switch), KeyList(session)
        self.connection = ConnectionTab(session, self._show_origin)
        self.tabs = QTabWidget()
        self.tabs.addTab(self._first_tab(), "Update")
        self.tabs.addTab(self.snapshots, "Stored snapshots")
        self.tabs.addTab(self.keys, "Keys and signers")
        self.tabs.addTab(self.connection, "Connection")
        self.setLayout(column(self.tabs))
        self.first_focus = self.sync_button
        self.message.hide()
        session.settings_changed.connect(self._follow_settings)
        session.tasks.changed.connect(self._show_progress)
        self._show_progress()

    def refresh(self) -> None:
        library = self.session.library
        added = library.edition.local_records
        others = library.edition.other_signers
        own = f", with {count(added, 'record')} from this computer on top" if added else ""
        beside = f", beside that of {listing(others)}" if others else ""
        stations = count(len(library.reference.stations), "station")
        self.in_use.setText(f"Answers come from {described(library.snapshot.stamp)}{beside}{own}: {stations} in all.")
        self.notices.say(" ".join(library.edition.notices))
        self.release.setVisible(syncing.release_is_newer(library))
        flags = library.reference.flags
        self._waiting.setText(f"Set aside until someone reviews them: {count(len(flags), 'item')}.")
        self.flagged.setVisible(bool(flags))
        self._show_origin()
        for cards in (self.snapshots, self.keys):
            cards.refresh()

    def reveal(self, target: object) -> None:
        """The user has taken up the offer of an update."""
        self.sync()

    def open_file(self, path: Path) -> None:
        self.import_from(str(path))

    def sync(self) -> None:
        workspace = self.session.workspace
        self._propose(
            "Syncing", lambda progress: syncing.propose_sync(workspace, syncing.saved_connection(workspace), progress)
        )

    def import_from(self, source: str) -> None:
        self.source.setText(source)
        self._import_first(lambda: handover.sources_at(self.session.workspace, source))

    def publish(self) -> None:
        workspace, library = self.session.workspace, self.session.library
        self._task = self.session.tasks.run(
            lambda progress: sending.look(workspace, library, syncing.saved_connection(workspace), progress),
            self._offer_to_publish,
            self._refused,
            title="Looking at the dataset",
            key="proposal",
            owner=self,
        )
        self._show_progress()

    def _offer_to_publish(self, prospect: Prospect) -> None:
        self.message.say("")
        PublishDialog(self, self.session, prospect, partial(self._say, role="good")).open()

    def _save_schema(self, path: Path) -> None:
        self.session.tasks.run(
            lambda _: write_atomically(path, sending.STUDIO_SCHEMA.read_bytes()),
            lambda _: self._say(f"Wrote the schema to {path}.", "good"),
            self._refused,
        )

    def _import_first(self, sources: Callable[[], Sequence[str]]) -> None:
        """The rest of a folder's snapshots follow, each when the one before has been taken in."""
        records_only = self.records_only.isChecked()

        def read(progress: Progress) -> _Import:
            first, *rest = sources()
            return _Import(handover.fetch(first, progress), records_only, rest)

        self._task = self.session.tasks.run(
            read,
            self._import,
            self._refused,
            title="Reading the snapshot",
            key="proposal",
            owner=self,
        )
        self._show_progress()

    def export(self) -> None:
        if key := self.session.workspace.keys.office():
            self.keys.refresh()
            ExportDialog(self, self.session, key, self._exported).open()
        else:
            KeyDialog(self, self.session, self.export).open()

    def _first_tab(self) -> QWidget:
        from_sanity = _section(
            "Sync with Sanity",
            "Fetch the latest published surveys. You see what would change before anything does.",
            self.origin,
            row(self.sync_button, self.watch, None, spacing=14),
        )
        from_office = _section(
            "Import from your office",
            "Drop a .vessnap file on this window, or say where it is. A file or stick needs no network.",
            row(
                self.source,
                button("Import", lambda: self.import_from(self.source.text())),
                button(
                    "Choose a file…",
                    lambda: choose_file(self, "Import a snapshot", f"Snapshots (*{SUFFIX})", self.open_file),
                ),
            ),
            self.records_only,
        )
        to_field = _section(
            "Hand over to other computers",
            "Sign the data in use, and save it to a file, a USB stick or a folder that any web host can serve.",
            row(
                button("Export…", self.export),
                button(
                    "Send my work to the office…", lambda: SendWorkDialog(self, self.session, self._exported).open()
                ),
                None,
            ),
        )
        save_schema = partial(
            choose_where_to_save, self, "Schema for Sanity Studio", "vescheck-schema", ".mjs", self._save_schema
        )
        to_sanity = _section(
            "Publish to your firm's Sanity dataset",
            "Let Context and its Knowledge Base see your surveys, ranges, decisions and boreholes. A review "
            "comes first.",
            row(button("Publish…", self.publish), button("Save the Studio schema…", save_schema, "link"), None),
        )
        progress = row(self.message, self._bar, self.cancel)
        progress.setStretch(0, 3)
        progress.setStretch(1, 1)
        actions = scrolling(
            panel(column(self.release, self.flagged, from_sanity, from_office, to_field, to_sanity, None))
        )
        layout = column(self.in_use, self.notices, progress, actions)
        layout.setStretchFactor(actions, 1)
        return panel(layout)

    def _import(self, arrival: _Import) -> None:
        workspace = self.session.workspace

        def propose(_: Progress) -> Proposal:
            data, go_back, records_only = arrival.data, arrival.go_back, arrival.records_only
            return handover.propose_import(
                workspace, data, arrival.fingerprint, go_back=go_back, records_only=records_only
            )

        def ask(error: VesCheckError) -> None:
            self._refused(error)
            if isinstance(error, UnknownSigner):
                self.message.say("")
                FingerprintDialog(
                    self,
                    self.session,
                    error,
                    lambda typed: handover.verify(workspace, arrival.data, typed),
                    lambda typed: self._import(replace(arrival, fingerprint=typed)),
                ).open()
            elif isinstance(error, Rollback):
                confirm(self, str(error), "Go back to it", lambda: self._import(replace(arrival, go_back=True)))

        self._propose("Verifying the snapshot", propose, ask, arrival.waiting)

    def _switch(self, snapshot_id: str) -> None:
        self._propose("Verifying the snapshot", lambda _: propose_switch(self.session.workspace, snapshot_id))

    def _take_release(self) -> None:
        self._propose("Working out what would change", lambda _: syncing.propose_release(self.session.workspace))

    def _propose(
        self,
        title: str,
        work: Callable[[Progress], Proposal],
        failed: Callable[[VesCheckError], None] | None = None,
        waiting: Sequence[str] = (),
    ) -> None:
        self._task = self.session.tasks.run(
            work, partial(self._review, waiting), failed or self._refused, title=title, key="proposal", owner=self
        )
        self._show_progress()

    def _review(self, waiting: Sequence[str], proposal: Proposal) -> None:
        if self._task and self._task.progress.cancelled:
            self._refused(Cancelled())
        elif proposal.action == "nothing" and waiting:
            self._import_first(lambda: waiting)
        elif proposal.action == "nothing":
            self._say(" ".join(["Already up to date.", *proposal.warnings]), "doubt" if proposal.warnings else "good")
        else:
            self.message.say("")
            dialog = VettingDialog if proposal.offers else ReviewDialog
            dialog(self, self.session, proposal, partial(self._applied, proposal, waiting)).open()

    def _applied(self, proposal: Proposal, waiting: Sequence[str], text: str) -> None:
        self._say(text, "good")
        self.session.reload(lambda: self._import_first(lambda: waiting) if waiting else None)
        if proposal.action == "import":
            self.session.settings.update("sync", {"import_from": self.source.text()})

    def _exported(self, text: str) -> None:
        self._say(text, "good")
        self.snapshots.refresh()

    def _refused(self, error: VesCheckError) -> None:
        self._say(str(error), "quiet" if isinstance(error, Cancelled) else "bad")

    def _say(self, text: str, role: str) -> None:
        self.tabs.setCurrentIndex(0)
        self.message.say(text, role)
        if not self.isVisible():
            self.session.notified.emit(text)

    def _show_progress(self) -> None:
        task = self._task if self._task in self.session.tasks.running else None
        self._bar.setVisible(task is not None)
        self.cancel.setVisible(task is not None)
        self.sync_button.setEnabled(task is None)
        if task:
            self.message.say(f"{task.title}…", "quiet")
            self._bar.setMaximum(0 if task.fraction is None else 100)
            self._bar.setValue(round(100 * (task.fraction or 0)))

    def _show_origin(self) -> None:
        try:
            origin = syncing.saved_connection(self.session.workspace).origin
        except VesCheckError as error:
            self.origin.say(str(error), "bad")
            return
        dataset = self.session.library.signed.datasets.get(origin)
        when = f"last synced on {day(dataset.synced_on)}" if dataset and dataset.synced_on else "not synced yet"
        self.origin.say(f"Dataset {origin}, {when}.", "quiet")

    def _follow_settings(self) -> None:
        self.watch.setChecked(bool(self.session.settings.preferences("sync").get(SETTING)))
        if self.session.ready:
            self._show_origin()
            self.keys.refresh()

    def _set_watching(self, on: bool) -> None:
        self.session.settings.update("sync", {SETTING: on})
        self.session.follow_changes()


def _section(title: str, about: str, *items: Item) -> QWidget:
    return panel(column(heading(title), Text(about), *items, spacing=8, margin=14), "card")
