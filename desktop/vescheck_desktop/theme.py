"""Colours, the typeface and the style sheet. Light and dark both keep text at a contrast of 4.5 or more."""

from html import escape
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from vescheck.paths import shipped

SCHEMES = ("system", "light", "dark")
TEXT_SCALES = (0.9, 1.0, 1.15, 1.3, 1.5)
_FAMILY = "Inter"
_PIXELS = 13


class Colours(NamedTuple):
    window: str
    surface: str
    sidebar: str
    text: str
    quiet: str
    border: str
    outline: str
    accent: str
    on_accent: str
    tint: str
    selected: str
    good: str
    good_tint: str
    doubt: str
    doubt_tint: str
    bad: str
    bad_tint: str


LIGHT = Colours(
    *("#f1f4f5", "#ffffff", "#0f3d4c", "#15222a", "#4e5d66", "#d8dfe3", "#97a4ab", "#0a6480", "#ffffff"),
    *("#e9f3f6", "#d7eaf0", "#14632f", "#e6f4ea", "#7a4d00", "#fdf3dc", "#a31d1d", "#fceaea"),
)
DARK = Colours(
    *("#131a1e", "#1c252b", "#0b2a35", "#e6edf0", "#a5b3bb", "#313e46", "#66767f", "#6cc4e0", "#08242e"),
    *("#22323a", "#27434f", "#7fd69a", "#1a3324", "#f2c46b", "#3a2f16", "#ff9d96", "#3e2122"),
)


def colours() -> Colours:
    """Those now in use."""
    return DARK if QGuiApplication.palette().window().color() == QColor(DARK.window) else LIGHT


def base_font(text_scale: float = 1.0) -> QFont:
    """The shipped typeface, which has Ω and ρ on every system."""
    application = QGuiApplication.instance()
    if application and not application.property("fonts_loaded"):
        for path in shipped("resources", "fonts").glob("*.otf"):
            # By its bytes: with no display, Qt on Windows cannot open a path that has letters such as ọ.
            QFontDatabase.addApplicationFontFromData(path.read_bytes())
        application.setProperty("fonts_loaded", True)
    font = QFont(_FAMILY)
    font.setPixelSize(round(_PIXELS * text_scale))
    return font


def scaled_font(scale: float, *, bold: bool = False) -> QFont:
    """Relative to the user's text size."""
    font = QApplication.font()
    font.setPixelSize(em(scale))
    font.setBold(bold)
    return font


def em(times: float = 1.0) -> int:
    """A length in pixels that grows with the user's text size."""
    pixels = QApplication.font().pixelSize()
    return round((pixels if pixels > 0 else _PIXELS) * times)


def apply(scheme: str = "system", text_scale: float = 1.0) -> None:
    """Set the font and the colours. `apply_style_sheet` must follow."""
    application = _application()
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if scheme == "dark" or (scheme == "system" and system_is_dark) else LIGHT
    if not application.styleSheet():
        application.setStyle("Fusion")
    application.setFont(base_font(text_scale))
    application.setPalette(_palette(chosen))


def apply_style_sheet() -> None:
    """Best called once the widgets are built: with a sheet in place, each is styled anew whenever it is moved."""
    sheet = Template(shipped("resources", "style.qss").read_text(encoding="utf-8"))
    _application().setStyleSheet(sheet.safe_substitute(colours()._asdict(), resources=shipped("resources").as_posix()))


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), chosen.text),
        ((role.Base, role.Button, role.ToolTipBase), chosen.surface),
        ((role.AlternateBase,), chosen.window),
        ((role.PlaceholderText,), chosen.quiet),
        ((role.Highlight, role.Link, role.Accent), chosen.accent),
        ((role.HighlightedText,), chosen.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.outline))
    return palette


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that shows the text as it is."""
    return f"<qt>{escape(text)}</qt>"
