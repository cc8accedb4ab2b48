"""Shows a document's blocks. Every figure in it is a link, and every part of it can be copied."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QPushButton, QVBoxLayout, QWidget

from vescheck.disk import write_atomically
from vescheck.reference.figures import Source
from vescheck.reports.citations import ris
from vescheck.reports.document import (
    Banner,
    Block,
    Folded,
    Heading,
    Illustration,
    Paragraph,
    References,
    TableBlock,
    Tone,
)
from vescheck.reports.html import Html
from vescheck.reports.runs import is_web_address
from vescheck_desktop import theme
from vescheck_desktop.drawing.pictures import picture_widget
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.clipboard import copy_blocks
from vescheck_desktop.widgets.file_dialogs import choose_where_to_save
from vescheck_desktop.widgets.parts import (
    Copyable,
    Slot,
    Text,
    button,
    column,
    heading,
    panel,
    row,
    scrolling,
    stretched,
)

_MARKS: dict[Tone, str] = {"good": "✓", "doubt": "?", "bad": "✗"}
_HEADING_SCALES = {1: 1.5, 2: 1.2}


class DocumentView(Copyable):
    """`under_banner` is a place for widgets beneath a verdict."""

    def __init__(self, session: Session, empty: str = "") -> None:
        super().__init__()
        self._session, self._empty = session, empty
        self._targets: list[object] = []
        self.blocks: Sequence[Block] = ()
        self.copy_button = button("Copy", self.copy)
        self.copy_button.setToolTip("Copy with citations and references (Ctrl+C)")
        self._tools = row(None, self.copy_button)
        self._tools.setContentsMargins(12, 8, 14, 0)
        self.under_banner = Slot(spacing=2)
        self._top, self._body = Slot(), Slot()
        sheet = column(self._top, self.under_banner, self._body, None)
        sheet.setContentsMargins(20, 6, 16, 16)
        self._scroll = scrolling(panel(sheet, "sheet"))
        self._scroll.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setProperty("role", "card")
        self.setLayout(column(self._tools, self._scroll, spacing=2, margin=3))
        session.appearance_changed.connect(self._rebuild)
        self._rebuild()

    def add_tool(self, tool: QWidget, *, at_left: bool = False) -> None:
        """Put a button in the row above the document, before Copy."""
        self._tools.insertWidget(0 if at_left else self._tools.count() - 1, tool)
        QWidget.setTabOrder(self.copy_button, tool)
        QWidget.setTabOrder(tool, self.copy_button)

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self._rebuild()
        self._scroll.verticalScrollBar().setValue(0)

    def copy(self, blocks: Sequence[Block] | None = None) -> None:
        if blocks := blocks or self.blocks:
            copy_blocks(blocks, self._session.citation_style)
            self._session.notified.emit("Copied, with its citations.")

    def _rebuild(self) -> None:
        self._targets = []
        self.copy_button.setVisible(bool(self.blocks))
        blocks = list(self.blocks)
        if blocks and isinstance(blocks[0], Banner):
            self._top.fill(_banner(blocks[0]))
            del blocks[0]
        else:
            self._top.clear()
        self._body.fill(self._laid_out(blocks if self.blocks else [Paragraph([self._empty], "quiet")]))

    def _laid_out(self, blocks: Sequence[Block]) -> QVBoxLayout:
        into, colours = column(spacing=8), theme.colours()
        tones: dict[Tone, str] = {
            "quiet": colours.quiet,
            "good": colours.good,
            "doubt": colours.doubt,
            "bad": colours.bad,
        }
        html = Html(self._session.citation_style, tones, colours.border, colours.accent, self._href)
        for index, block in enumerate(blocks):
            match block:
                case Banner():
                    into.addWidget(_banner(block))
                case Heading(text, level):
                    into.addSpacing(8 if index and level < 3 else 2)
                    title = heading(text, _HEADING_SCALES.get(level, 1.0))
                    into.addLayout(self._copyable(title, _section(blocks, index)) if level > 2 else row(title))
                case Illustration(subject, caption):
                    picture = picture_widget(subject, self._session.revealed.emit, self._session.tasks)
                    picture.setAccessibleName(caption)
                    into.addWidget(picture)
                    into.addLayout(self._copyable(Text(caption, "quiet"), [block]))
                case TableBlock(header, rows, caption, numeric) if caption:
                    into.addSpacing(6)
                    into.addLayout(self._copyable(self._rich(html.line(caption)), [block]))
                    into.addWidget(self._rich(html.block(TableBlock(header, rows, (), numeric))))
                case References(sources):
                    into.addWidget(self._rich(html.block(block)))
                    into.addLayout(row(button("Save as RIS…", partial(self._save_ris, sources), "link"), None))
                case Folded():
                    into.addLayout(self._folded(block))
                case _:
                    into.addWidget(self._rich(html.block(block)))
        return into

    def _save_ris(self, sources: Sequence[Source]) -> None:
        def write(path: Path) -> None:
            write_atomically(path, ris(sources).encode())
            self._session.notified.emit(f"Saved {path.name}, for a reference manager.")

        choose_where_to_save(self, "References as RIS", "References", ".ris", write)

    def _copyable(self, title: QWidget, blocks: Sequence[Block]) -> QLayout:
        return stretched(title, button("Copy", partial(self.copy, blocks), "link"))

    def _folded(self, block: Folded) -> QLayout:
        inside = Slot()

        def toggle() -> None:
            if inside.is_empty:
                inside.fill(self._laid_out(block.blocks))
                opener.setText(f"▼ {block.title}")
            else:
                inside.clear()
                opener.setText(f"▶ {block.title}")

        opener: QPushButton = button(f"▶ {block.title}", toggle, "link")
        return column(row(opener, None), inside, spacing=4)

    def _rich(self, html: str) -> QLabel:
        label = _RichText(html)
        label.linkActivated.connect(self._follow)
        return label

    def _href(self, target: object) -> str:
        self._targets.append(target)
        return f"#{len(self._targets) - 1}"

    def _follow(self, address: str) -> None:
        if is_web_address(address):
            QDesktopServices.openUrl(QUrl(address))
        else:
            self._session.revealed.emit(self._targets[int(address.removeprefix("#"))])


class _RichText(QLabel):
    """As wide as its column. A plain label would lay its text out several times over to guess at a width."""

    def __init__(self, html: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._heights: dict[tuple[int, int], int] = {}
        self.setText(html)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if "<a " in html else Qt.FocusPolicy.NoFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def heightForWidth(self, width: int, /) -> int:
        """Layouts ask again and again, and a long table takes tens of milliseconds each time."""
        key = width, self.font().pixelSize()
        if key not in self._heights:
            self._heights[key] = super().heightForWidth(width)
        return self._heights[key]

    def sizeHint(self) -> QSize:
        return QSize(1, 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)


def _section(blocks: Sequence[Block], start: int) -> Sequence[Block]:
    """A heading and what stands under it."""
    end = next((i for i in range(start + 1, len(blocks)) if isinstance(blocks[i], Heading | Folded)), len(blocks))
    return blocks[start:end]


def _banner(banner: Banner) -> QFrame:
    word = Text(f"{_MARKS.get(banner.tone, '')} {banner.word}".strip(), banner.tone, scale=1.7, bold=True)
    layout = column(word, Text(banner.text, scale=1.1), spacing=4)
    layout.setContentsMargins(16, 10, 14, 12)
    frame = panel(layout)
    frame.setProperty("banner", banner.tone)
    return frame
