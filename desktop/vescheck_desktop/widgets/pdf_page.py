"""One page of a PDF, as wide as its view, with a figure ringed."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QScrollArea

from vescheck.app.papers import ShownPage

_MARKER, _RING = QColor(255, 214, 0, 90), QColor("#b3261e")


class PdfPageView(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.shown: ShownPage | None = None
        self._image = QImage()
        self._sheet = QLabel()
        self.setWidget(self._sheet)
        self.setAccessibleName("The paper's page")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_page(self, shown: ShownPage) -> None:
        page = shown.image
        image = QImage(page.rgb, page.width, page.height, page.width * 3, QImage.Format.Format_RGB888)
        self.shown, self._image = shown, image.convertToFormat(QImage.Format.Format_RGB32)
        if box := shown.highlight:
            with QPainter(self._image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(_RING, 3))
                painter.setBrush(_MARKER)
                around = QRectF(box.left, box.top, box.right - box.left, box.bottom - box.top)
                painter.drawRoundedRect(around.adjusted(-7, -5, 7, 5), 6, 6)
        self._fit()
        QTimer.singleShot(0, self, self._scroll_to_figure)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        if not self._image.isNull():
            ratio = self.devicePixelRatioF()
            width = round(self.viewport().width() * ratio)
            pixmap = QPixmap.fromImage(self._image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation))
            pixmap.setDevicePixelRatio(ratio)
            self._sheet.setPixmap(pixmap)
            self._sheet.adjustSize()

    def _scroll_to_figure(self) -> None:
        top = self.shown.highlight.top / self._image.height() if self.shown and self.shown.highlight else 0
        self.verticalScrollBar().setValue(round(top * self._sheet.height() - self.viewport().height() / 2))
