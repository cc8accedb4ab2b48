"""A searchable list beside the chosen item's document. It stays smooth with tens of thousands of items."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QListView,
    QMenu,
    QPushButton,
    QSplitter,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from vescheck.reports.document import Block, Tone
from vescheck.wording import count, folded, number, words
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Field, Text, button, column, panel, row

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
MenuActions = Iterator[tuple[str, Callable[[], object] | None]]
"""A menu's entries. One with no action is shown, but cannot be chosen."""


class ListItem(NamedTuple):
    """How an item appears in the list. `id` finds it again after a refresh; `more` is searched but not shown."""

    id: object
    title: str
    detail: str
    badge: str = ""
    tone: Tone = "quiet"
    more: str = ""
    detail_tone: Tone = "quiet"


class ItemList(QListView):
    returned = Signal()
    """Enter was pressed. A double click, which may be a slip, does not count."""

    def __init__(self, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self._model = _EntryModel(self)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setModel(self._model)
        self.setItemDelegate(_TwoLines(self))

    @property
    def current_id(self) -> object:
        index = self.currentIndex()
        return self._model.entries[index.row()].id if index.isValid() else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.returned.emit()
        else:
            super().keyPressEvent(event)

    def show_entries(self, entries: Sequence[ListItem], chosen: object, *, quietly: bool = False) -> None:
        """`chosen` is the id of the one to select, or else the first is. `quietly` announces no choice."""
        scrolled = self.verticalScrollBar().value()
        self._model.replace(entries)
        index = self._model.index(next((at for at, entry in enumerate(entries) if entry.id == chosen), 0))
        self.selectionModel().blockSignals(quietly)
        self.setCurrentIndex(index)
        self.selectionModel().blockSignals(False)
        if quietly:
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)


class Browser(QWidget, Generic[T]):
    chosen = Signal()

    def __init__(
        self,
        session: Session,
        noun: str,
        entry: Callable[[T], ListItem],
        document: Callable[[T], Sequence[Block]],
        empty: str,
    ) -> None:
        super().__init__()
        self._noun, self._entry, self._document = noun, entry, document
        self._items: Sequence[T] = ()
        self._entries: list[ListItem] = []
        self._searchable: list[str] = []
        self._shown: list[int] = []
        self._filters: list[tuple[QComboBox, list[Callable[[T], bool]]]] = []
        self.search = Field(f"Search {noun}s")
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.setClearButtonEnabled(True)
        self.list = ItemList(f"{noun}s".capitalize())
        self.search.textChanged.connect(lambda: self._filter(self.list.current_id))
        self.list.selectionModel().currentChanged.connect(self._show_current)
        QShortcut(QKeySequence("Down"), self.search, self.list.setFocus, context=Qt.ShortcutContext.WidgetShortcut)
        self.tally = Text(role="quiet")
        self.view = DocumentView(session, empty)
        self._filter_row = row()
        splitter = QSplitter(childrenCollapsible=False, handleWidth=12)
        splitter.addWidget(panel(column(self.search, self._filter_row, self.list, self.tally, spacing=6)))
        splitter.addWidget(self.view)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([theme.em(27), theme.em(60)])
        self.setLayout(row(splitter))

    @property
    def current(self) -> T | None:
        index = self.list.currentIndex()
        return self._items[self._shown[index.row()]] if index.isValid() else None

    def add_filter(self, everything: str, choices: Mapping[str, Callable[[T], bool]]) -> QComboBox:
        box = QComboBox(minimumContentsLength=6)
        box.setAccessibleName(everything)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItems([everything, *choices])
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + theme.em(2))
        box.currentIndexChanged.connect(lambda: self._filter(self.list.current_id))
        self._filters.append((box, [lambda _: True, *choices.values()]))
        self._filter_row.addWidget(box)
        QWidget.setTabOrder(self._filters[-2][0] if len(self._filters) > 1 else self.search, box)
        return box

    def add_tool(self, text: str, action: Callable[[T], object], applies: Callable[[T], bool]) -> QPushButton:
        """A button above the document, shown while the chosen item is one that it applies to."""
        tool = button(text, lambda: None if self.current is None else action(self.current))
        tool.hide()
        self.view.add_tool(tool)
        self.chosen.connect(lambda: tool.setVisible(self.current is not None and applies(self.current)))
        return tool

    def add_menu(self, text: str, actions: Callable[[T], MenuActions]) -> None:
        """A button above the document, whose menu holds what can be done to the chosen item."""
        opener = self.add_tool(text, lambda _: None, lambda _: True)
        menu = QMenu(opener)

        def fill() -> None:
            menu.clear()
            for label, action in () if self.current is None else actions(self.current):
                menu.addAction(label, action or (lambda: None)).setEnabled(action is not None)

        menu.aboutToShow.connect(fill)
        opener.setMenu(menu)

    def set_items(self, items: Sequence[T]) -> None:
        keep = self.list.current_id
        self._items, self._entries, self._searchable = items, list(map(self._entry, items)), []
        self._filter(keep)

    def choose(self, item_id: object) -> None:
        """Show an item, clearing whatever search or filter hides it."""
        if all(self._entries[index].id != item_id for index in self._shown):
            self.search.clear()
            for box, _ in self._filters:
                box.setCurrentIndex(0)
        self._filter(item_id)

    def _filter(self, keep: object) -> None:
        shown: Sequence[int] = range(len(self._items))
        for word in words(self.search.text()):
            self._searchable = self._searchable or [
                folded(f"{entry.title}{entry.detail}{entry.badge}{entry.more}") for entry in self._entries
            ]
            shown = [index for index in shown if word in self._searchable[index]]
        for box, tests in self._filters:
            shown = [index for index in shown if tests[box.currentIndex()](self._items[index])]
        self._shown = list(shown)
        entries = [self._entries[index] for index in shown]
        of = f"{number(len(entries))} of " if len(entries) < len(self._items) else ""
        self.tally.setText(of + count(len(self._items), self._noun))
        self.list.show_entries(entries, keep)
        if not entries:
            self._show_current()

    def _show_current(self) -> None:
        item = self.current
        self.view.show_blocks(() if item is None else self._document(item))
        self.chosen.emit()


class _EntryModel(QAbstractListModel):
    entries: Sequence[ListItem] = ()

    def replace(self, entries: Sequence[ListItem]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        entry = self.entries[index.row()]
        return f"{entry.title}. {entry.detail}. {entry.badge}" if role == Qt.ItemDataRole.DisplayRole else None


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(theme.em(10), theme.em(3.9))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, colours = index.model(), theme.colours()
        assert isinstance(model, _EntryModel)
        entry, whole = model.entries[index.row()], option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(whole, QColor(colours.selected))
            painter.fillRect(whole.x(), whole.y(), 3, whole.height(), QColor(colours.accent))
        painter.fillRect(whole.x(), whole.bottom(), whole.width(), 1, QColor(colours.border))
        inner = whole.adjusted(12, theme.em(0.55), -10, -theme.em(0.55))
        small = theme.scaled_font(0.92)
        beside_badge = inner.width() - QFontMetrics(small).horizontalAdvance(entry.badge) - 8
        align = Qt.AlignmentFlag
        for text, font, colour, width, where in (
            (entry.title, theme.scaled_font(1, bold=True), colours.text, beside_badge, align.AlignTop),
            (entry.badge, small, getattr(colours, entry.tone, colours.text), inner.width(), align.AlignRight),
            (entry.detail, small, getattr(colours, entry.detail_tone, colours.text), inner.width(), align.AlignBottom),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = QFontMetrics(font).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width)
            painter.drawText(inner, where, shown)
