"""Turns an illustration's subject into a widget or an image, so that screen and paper share one drawing."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from vescheck.reports.jobs.comparison_picture import ComparisonPicture
from vescheck.reports.paper import Bitmap
from vescheck.reports.pictures import CountryMap, DepthProfile, Plate, PointMap
from vescheck.rules.answer import Picture
from vescheck_desktop import theme
from vescheck_desktop.drawing import comparison, country_map, point_map, profile, verdict
from vescheck_desktop.drawing.chart import Chart
from vescheck_desktop.tasks import Tasks

PAPER_WIDTH = 760
_PAPER_SCALE = 2


class _Drawing(NamedTuple):
    draw: Callable[[Chart], object]
    height_em: float


def picture_widget(
    subject: object, on_pick: Callable[[object], object] | None = None, tasks: Tasks | None = None
) -> QWidget:
    """With `tasks`, a plate is drawn in the background."""
    if isinstance(subject, Plate):
        from vescheck_desktop.drawing.plates.view import PlateView  # noqa: PLC0415

        return PlateView(tasks, subject)
    if isinstance(subject, Bitmap):
        return _photograph(subject)
    chart, drawing = Chart(theme.colours(), theme.scaled_font(0.92)), _drawing(subject)
    chart.on_pick = on_pick
    chart.setFixedHeight(theme.em(drawing.height_em))
    drawing.draw(chart)
    return chart


def render(subject: object) -> QImage:
    """For paper: always light, at the standard text size, and sharp enough to print.

    Only a plate may be drawn off the main thread.
    """
    if isinstance(subject, Bitmap):
        return QImage.fromData(subject.data)
    if isinstance(subject, Plate):
        from vescheck_desktop.drawing.plates.view import paper_image  # noqa: PLC0415

        return paper_image(subject)
    font, drawing = theme.base_font(), _drawing(subject)
    chart = Chart(theme.LIGHT, font)
    drawing.draw(chart)
    image = chart.image(PAPER_WIDTH, round(font.pixelSize() * drawing.height_em), _PAPER_SCALE)
    chart.deleteLater()
    return image


def render_png(subject: object) -> tuple[bytes, tuple[int, int]]:
    """The image as PNG, with its width and height in pixels."""
    image, buffer = render(subject), QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data()), (image.width(), image.height())


def _photograph(picture: Bitmap) -> QLabel:
    label, size = QLabel(), map(round, picture.fitted(theme.em(24), theme.em(16)))
    image = QImage.fromData(picture.data).scaled(QSize(*size), mode=Qt.TransformationMode.SmoothTransformation)
    label.setPixmap(QPixmap.fromImage(image))
    return label


def _drawing(subject: object) -> _Drawing:
    match subject:
        case Picture():
            return _Drawing(lambda chart: verdict.draw(chart, subject), verdict.height_em(subject))
        case ComparisonPicture():
            return _Drawing(lambda chart: comparison.draw(chart, subject), comparison.height_em(subject))
        case DepthProfile():
            return _Drawing(lambda chart: profile.draw(chart, subject), profile.height_em(subject))
        case PointMap():
            return _Drawing(lambda chart: point_map.draw(chart, subject), point_map.height_em(subject))
        case CountryMap():
            return _Drawing(lambda chart: country_map.draw(chart, subject), country_map.height_em(subject))
    return _drawing_of_soundings(subject)


def _drawing_of_soundings(subject: object) -> _Drawing:
    """Apart from the others, since it loads numpy, which a verdict's picture must not wait for."""
    from vescheck.reports.soundings import SoundingPlot  # noqa: PLC0415
    from vescheck_desktop.drawing import sounding  # noqa: PLC0415

    assert isinstance(subject, SoundingPlot)
    return _Drawing(lambda chart: sounding.draw(chart, subject), sounding.height_em(subject))
