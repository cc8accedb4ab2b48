"""Turns an illustration's subject into a widget or an image, so that screen and paper share one drawing."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Protocol, cast

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from vescheck_desktop import theme
from vescheck_desktop.drawing.chart import Chart

PAPER_WIDTH = 760
_PAPER_SCALE = 2
_DRAWINGS = {
    "Picture": "verdict",
    "DepthProfile": "profile",
    "PointMap": "point_map",
    "SoundingPlot": "sounding",
    "Section": "section",
}
"""For each type of subject, the module here that draws it."""


class _Drawing(Protocol):
    def draw(self, chart: Chart, subject: Any) -> object: ...

    def height_em(self, subject: Any) -> float: ...


def picture_widget(subject: object, on_pick: Callable[[object], object] | None = None) -> Chart:
    chart, drawing = Chart(theme.colours(), theme.scaled_font(0.92)), _drawing(subject)
    chart.on_pick = on_pick
    chart.setFixedHeight(theme.em(drawing.height_em(subject)))
    drawing.draw(chart, subject)
    return chart


def render(subject: object) -> QImage:
    """For paper: always light, at the standard text size, and sharp enough to print. Main thread only."""
    font, drawing = theme.base_font(), _drawing(subject)
    chart = Chart(theme.LIGHT, font)
    drawing.draw(chart, subject)
    image = chart.image(PAPER_WIDTH, round(font.pixelSize() * drawing.height_em(subject)), _PAPER_SCALE)
    chart.deleteLater()
    return image


def render_png(subject: object) -> tuple[bytes, tuple[int, int]]:
    """The image as PNG, with its width and height in pixels."""
    image, buffer = render(subject), QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data()), (image.width(), image.height())


def _drawing(subject: object) -> _Drawing:
    return cast(_Drawing, import_module(f"{__package__}.{_DRAWINGS[type(subject).__name__]}"))
