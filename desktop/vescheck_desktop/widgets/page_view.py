"""A document where a figure is printed: a PDF's page with the figure ringed, or a Word file's table."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QSpinBox, QStackedWidget, QTableWidget, QTableWidgetItem

from vescheck.app.documents import ShownPage, ShownTable
from vescheck.spots import Box

_MARKER, _RING = QColor(255, 214, 0, 90), QColor("#b3261e")
_STEP = 1.25
_LEAST_BOX_PIXELS = 20


class PageView(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: ShownPage | ShownTable | None = None
        self.sheet, self.table = Sheet(), QTableWidget()
        self.table.setAccessibleName("The document's table")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.horizontalHeader().hide()
        self.table.verticalHeader().hide()
        self.addWidget(self.sheet)
        self.addWidget(self.table)

    def show_place(self, shown: ShownPage | ShownTable | None) -> None:
        self.shown = shown
        self.setCurrentWidget(self.table if isinstance(shown, ShownTable) else self.sheet)
        if not isinstance(shown, ShownTable):
            self.sheet.show_page(shown)
            return
        fill_table(self.table, shown.grid.rows)
        if marked := self.table.item(shown.row, shown.column):
            marked.setBackground(_MARKER)
            self.table.scrollToItem(marked)


def show_page_number(box: QSpinBox, shown: ShownPage) -> None:
    with QSignalBlocker(box):
        box.setRange(1, shown.page_count)
        box.setSuffix(f" of {shown.page_count}")
        box.setValue(shown.number)


def fill_table(table: QTableWidget, rows: Sequence[Sequence[str]]) -> None:
    table.setRowCount(len(rows))
    table.setColumnCount(max(map(len, rows), default=0))
    for at, cells in enumerate(rows):
        for column, text in enumerate(cells):
            table.setItem(at, column, QTableWidgetItem(text))
    table.resizeColumnsToContents()
    table.resizeRowsToContents()


class Sheet(QGraphicsView):
    """It opens as wide as the figure's table, or else as the page. Ctrl and the wheel zoom."""

    boxed = Signal(object)
    """A `Box` on the page, in points."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: ShownPage | None = None
        self._zoom, self._turns, self._dragged = 1.0, 0, QRectF()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("The document's page")
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.rubberBandChanged.connect(self._follow_the_box)

    def show_page(self, shown: ShownPage | None) -> None:
        self._shown, self._zoom, self._turns = shown, 1.0, shown.turns if shown else 0
        self.scene().clear()
        if shown is None:
            return
        page = shown.image
        image = QImage(page.rgb, page.width, page.height, page.width * 3, QImage.Format.Format_RGB888)
        self.scene().addPixmap(QPixmap.fromImage(image)).setTransformationMode(
            Qt.TransformationMode.SmoothTransformation
        )
        self.scene().setSceneRect(0, 0, page.width, page.height)
        if shown.highlight:
            self.scene().addRect(_rectangle(shown.highlight).adjusted(-6, -4, 6, 4), QPen(_RING, 3), _MARKER)
        self._fit()

    def zoom(self, steps: float) -> None:
        self._zoom = min(max(self._zoom * _STEP**steps, 0.2), 6)
        self._fit(self.mapToScene(self.viewport().rect().center()))

    def turn(self) -> None:
        self._turns += 1
        self._fit()

    def take_a_box(self) -> None:
        """Show the whole page, and let the next drag draw a box on it."""
        self.show_page(self._shown and self._shown._replace(table=None))
        self.setDragMode(QGraphicsView.DragMode.RubberBandDrag)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)

    def _fit(self, middle: QPointF | None = None) -> None:
        if (shown := self._shown) is None:
            return
        page, turned = self.sceneRect(), QTransform().rotate(90 * self._turns)
        margin = 0.025 * page.width()
        focus = _rectangle(shown.table).adjusted(-margin, -margin, margin, margin) & page if shown.table else page
        scale = self._zoom * (self.viewport().width() - 2) / turned.mapRect(focus).width()
        self.setTransform(turned.scale(scale, scale))
        self.centerOn(middle or (focus.center() if shown.table else QPointF()))
        if shown.highlight and middle is None:
            self.ensureVisible(_rectangle(shown.highlight), 40, self.viewport().height() // 4)

    def _follow_the_box(self, band: QRect) -> None:
        if not band.isNull():
            self._dragged = self.mapToScene(band).boundingRect() & self.sceneRect()
            return
        drawn, self._dragged = self._dragged, QRectF()
        if self._shown and min(drawn.width(), drawn.height()) > _LEAST_BOX_PIXELS:
            self.viewport().unsetCursor()
            self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
            self.boxed.emit(
                Box(drawn.left(), drawn.top(), drawn.right(), drawn.bottom()).scaled(1 / self._shown.image.scale)
            )


def _rectangle(box: Box) -> QRectF:
    return QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom))
