"""The inbox: the queue of documents, beside the chosen one and what was found in it."""

import gc
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from vescheck.app.inbox.inbox import Inbox, Opened
from vescheck.app.inbox.items import Edits, Item
from vescheck.app.office.recording import Change, prepare, recorder
from vescheck.errors import Cancelled, VesCheckError
from vescheck.progress import Progress
from vescheck.spots import Box
from vescheck.wording import count, listing, natural_key, number
from vescheck_desktop import theme
from vescheck_desktop.office.reviewing import ChangeDialog
from vescheck_desktop.pages.library.inbox.document_pane import DocumentPane
from vescheck_desktop.pages.library.inbox.found_pane import FoundPane, tone_of
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.browser import ItemList, ListItem
from vescheck_desktop.widgets.file_dialogs import choose_folder, choose_together
from vescheck_desktop.widgets.parts import Text, button, column, heading, menu_button, panel, row, show_refusal

_INVITATION = (
    "Drop a folder of papers and old reports here, as PDF or Word files. Each is read in the background, and waits "
    "with its page beside the stations that were found. Nothing enters the library until you accept it."
)


class InboxTab(QWidget):
    counted = Signal(int)
    """How many documents it holds."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._inbox = session, Inbox(session.workspace)
        self._items: list[Item] = []
        self._change: Change | None = None
        self._is_reading = False
        self.list, self._tally, self._why = ItemList("Documents"), Text(role="quiet"), Text()
        self.list.selectionModel().currentChanged.connect(self._open_current)
        self.document, self.found = DocumentPane(session), FoundPane(session)
        self._connect_the_panes()
        self._accept = button("Accept", self.accept, "primary")
        self._accept.setToolTip("Enter in the list of documents, or Ctrl+Enter anywhere")
        self._accept_clean, self._read_rest = button("", self._review_the_clean), button("", self._read_next)
        self.list.returned.connect(self.accept)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._shown: Item | None = None
        self._right = QStackedWidget()
        self._right.addWidget(self._unopened())
        self._right.addWidget(self._opened_pane())
        queue = column(self._menu(), self.list, self._tally, self._read_rest, self._accept_clean, spacing=6)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(panel(queue))
        splitter.addWidget(self._right)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([theme.em(15), theme.em(70)])
        self.setLayout(row(splitter))
        self._show_items(self._inbox.store.items())

    @property
    def current(self) -> Item | None:
        index = self.list.currentIndex()
        return self._items[index.row()] if index.isValid() else None

    def add(self, paths: Sequence[Path]) -> None:
        def queued(found: tuple[list[Item], list[str]]) -> None:
            items, refused = found
            self._show_items(self._inbox.store.items(), items[0].id if items else None)
            self.list.setFocus()
            if refused or not items:
                show_refusal(self, "\n".join(refused) or "There is no PDF or Word file there.")
            self._read_next()

        self._session.tasks.run(partial(self._inbox.add, paths), queued, title="Looking for documents", owner=self)

    def refresh(self) -> None:
        self._show_items(self._inbox.store.items())
        self._open_current()

    def accept(self) -> None:
        """Add the chosen document, as it is shown, and move on to the next."""
        self.found.flush()
        item, change = self.current, self._change
        if item is None or change is None or item.state != "ready":
            return
        self._outdate()

        def accepted(_: None) -> None:
            self._session.notified.emit(f"Added {item.detail}, from {item.name}.")
            self._session.reload(partial(self._move_on, item))

        self._session.tasks.run(lambda _: self._inbox.accept([item], change), accepted, title="Recording", owner=self)

    def _connect_the_panes(self) -> None:
        self.found.stations.pointed_at.connect(self.document.point_at)
        self.found.typing.connect(self._outdate)
        self.found.edited.connect(self._edit)
        self.found.retyped.connect(self._retype)
        self.document.boxed.connect(self._box)

    def _menu(self) -> QWidget:
        menu = QMenu(self)
        menu.addAction("Add a folder…", partial(choose_folder, self, "Add a folder", lambda path: self.add([path])))
        menu.addAction(
            "Add files…", partial(choose_together, self, "Add documents", "Documents (*.pdf *.docx)", self.add)
        )
        menu.addSeparator()
        menu.addAction("Clear those with nothing to add", self._clear)
        return menu_button("Documents", menu)

    def _unopened(self) -> QWidget:
        self._heading = heading("")
        self._remedies = panel(row(button("Read it now", self._read_again), button("Remove", self._remove), None))
        return panel(column(self._heading, self._why, self._remedies, None, margin=24), "card")

    def _opened_pane(self) -> QWidget:
        beside = column(self.found, row(button("Remove", self._remove), None, self._accept), spacing=6)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(self.document)
        splitter.addWidget(panel(beside))
        splitter.setSizes([theme.em(34), theme.em(36)])
        return splitter

    def _show_items(self, items: list[Item], chosen: str | None = None) -> None:
        was = self.current
        self._items = items
        entries = [ListItem(one.id, Path(one.name).name, _in_words(one), detail_tone=tone_of(one)) for one in items]
        self.list.show_entries(entries, chosen or (was and was.id), quietly=True)
        states = Counter(item.state for item in items)
        self._tally.say(listing(f"{number(total)} {state}" for state, total in states.items()))
        clean, unread = sum(item.is_clean for item in items), states["not read yet"]
        self._accept_clean.setText(f"Accept {number(clean)} clean…")
        self._accept_clean.setVisible(clean > 1)
        self._read_rest.setText(f"Read the other {number(unread)}")
        self._read_rest.setVisible(bool(unread) and not self._is_reading)
        self.counted.emit(len(items))
        now = self.current
        if not (was and now and (was.id, was.digest) == (now.id, now.digest) and now.digest):
            self._open_current()

    def _show_item(self, item: Item) -> None:
        self._show_items([item if other.id == item.id else other for other in self._items])

    def _read_next(self) -> None:
        waiting = [item for item in self._items if item.state == "not read yet"]
        if self._is_reading or not waiting or not self._session.ready:
            return
        item, library, done = waiting[0], self._session.library, 1 - len(waiting) / len(self._items)

        def read(progress: Progress) -> Item:
            return self._inbox.read(item, library, progress.part(f"{item.name}, {len(waiting)} to go", done))

        self._is_reading = True
        self._read_rest.hide()
        self._session.tasks.run(read, self._was_read, self._stopped, title=f"Reading {item.name}", owner=self)

    def _was_read(self, item: Item) -> None:
        gc.collect()  # The collector is held back while tasks run, and here one follows another.
        self._is_reading = False
        if any(waiting.id == item.id for waiting in self._items):
            self._show_item(item)
        else:
            self._inbox.store.remove(item)  # It was removed while it was being read.
        self._read_next()

    def _stopped(self, error: VesCheckError) -> None:
        self._is_reading = False
        self._show_items(self._inbox.store.items())
        if not isinstance(error, Cancelled):
            show_refusal(self, error)

    def _outdate(self) -> None:
        self._session.tasks.drop(self)
        self._change = None
        self._accept.setEnabled(False)

    def _open_current(self) -> None:
        self.found.flush()
        item = self.current
        if item and item.digest and self._session.ready:
            self._work_on(item, lambda _: item)
            return
        self._outdate()
        self._right.setCurrentIndex(0)
        self._heading.setText(item.name if item else "Load a shelf of papers and reports")
        self._why.setText(_in_words(item) if item else _INVITATION)
        self._remedies.setVisible(item is not None)

    def _work_on(self, item: Item, first: Callable[[Progress], Item], title: str | None = None) -> None:
        """Do something to a document, and then show it afresh with its review."""
        workspace, library = self._session.workspace, self._session.library

        def opened(progress: Progress) -> tuple[Opened, Change | None]:
            now = self._inbox.open(first(progress), library)
            if now.item.state != "ready":
                return now, None
            return now, prepare(workspace, library, recorder(workspace), self._inbox.accepting([now.item]))

        self._outdate()
        self._session.tasks.run(
            opened, self._show_opened, partial(self._failed, item), title=title, key=self, owner=self
        )

    def _show_opened(self, result: tuple[Opened, Change | None]) -> None:
        opened, self._change = result
        self._shown = opened.item
        self._show_item(opened.item)
        self.found.show_opened(opened, self._change)
        self.document.open(self._inbox.store.document(opened.item), opened.proposal.spots)
        self._accept.setEnabled(self._change is not None)
        self._right.setCurrentIndex(1)

    def _failed(self, item: Item, error: VesCheckError) -> None:
        self._heading.setText(item.name)
        self._why.setText(str(error))
        self._remedies.show()
        if self._shown and self._shown.id == item.id:
            self.document.message.say(str(error), "bad")
        else:
            self._right.setCurrentIndex(0)

    def _edit(self, item_id: str, edits: Edits) -> None:
        """Stored at once, since the user may already have moved on to another document."""
        for item in (item for item in self._items if item.id == item_id):
            self._show_item(self._inbox.edit(item, edits))
            if self.current and self.current.id == item_id:
                self._open_current()

    def _retype(self, table: int, row_at: int, column_at: int, text: str) -> None:
        if item := self._shown:
            self._work_on(item, lambda _: self._inbox.retype(item, table, row_at, column_at, text))

    def _box(self, page: int, box: Box) -> None:
        if item := self._shown:
            self._work_on(item, partial(self._inbox.box, item, page, box), "Reading the box")

    def _move_on(self, accepted: Item) -> None:
        """To the next that is ready or needs an answer."""
        waiting = [item for item in self._inbox.store.items() if item.state in ("ready", "needs an answer")]
        later = [item for item in waiting if natural_key(item.name) > natural_key(accepted.name)]
        self._show_items(self._inbox.store.items(), next((item.id for item in (*later, *waiting)), None))
        self.list.setFocus()

    def _review_the_clean(self) -> None:
        self.found.flush()
        clean = [item for item in self._items if item.is_clean]
        title = f"Accept {count(len(clean), 'clean document')}"
        edit, store = self._inbox.accepting(clean), partial(self._inbox.accept, clean)
        ChangeDialog(self._session, self, title, None, lambda: edit, "Accept them", store)

    def _read_again(self) -> None:
        if item := self.current:
            self._show_item(self._inbox.store.put(item.changed(state="not read yet", detail="", digest=None)))
            self._read_next()

    def _remove(self) -> None:
        if item := self.current:
            self._outdate()
            self._inbox.store.remove(item)
            self._move_on(item)

    def _clear(self) -> None:
        for item in self._items:
            if item.state in ("no tables", "already in the library", "unreadable"):
                self._inbox.store.remove(item)
        self._show_items(self._inbox.store.items())


def _in_words(item: Item) -> str:
    if item.state == "being read":
        return "Being read. If VES Check stopped on it, it is not tried again until you ask."
    if item.state == "no tables":
        return item.detail
    look = "" if item.is_clean or item.state != "ready" else ", after a look"
    return ": ".join(filter(None, [item.state.capitalize() + look, item.detail]))
