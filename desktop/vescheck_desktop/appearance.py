"""The user's choice of light or dark, text size and citation style, and the menu that changes them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import Text

T = TypeVar("T")
_SECTION = "appearance"


class Appearance(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.scheme, self.text_scale = self._saved()
        theme.apply(self.scheme, self.text_scale)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        session.settings_changed.connect(self._follow_settings)

    def choose(self, scheme: str | None = None, text_scale: float | None = None) -> None:
        self.scheme, self.text_scale = scheme or self.scheme, text_scale or self.text_scale
        self._apply()
        self._session.settings.update(_SECTION, {"scheme": self.scheme, "text_scale": self.text_scale})

    def add_shortcuts(self, window: QWidget) -> None:
        for keys, step in (("Ctrl++", 1), ("Ctrl+=", 1), ("Ctrl+-", -1)):
            QShortcut(QKeySequence(keys), window, partial(self._step_text, step))

    def add_choices(self, menu: QMenu) -> None:
        schemes = dict(zip(theme.SCHEMES, ("Follow the system", "Light", "Dark"), strict=True))
        _choices(menu, schemes, self.scheme, lambda scheme: self.choose(scheme=scheme))
        sizes = {scale: f"Text at {scale:.0%}" for scale in theme.TEXT_SCALES}
        _choices(menu, sizes, self.text_scale, lambda scale: self.choose(text_scale=scale))
        _choices(
            menu, {"apa": "Cite in APA", "harvard": "Cite in Harvard"}, self._session.citation_style, self._cite_in
        )

    def _saved(self) -> tuple[str, float]:
        saved = self._session.settings.preferences(_SECTION)
        scheme, scale = saved.get("scheme"), saved.get("text_scale")
        return scheme if scheme in theme.SCHEMES else "system", scale if scale in theme.TEXT_SCALES else 1.0

    def _follow_settings(self) -> None:
        if (saved := self._saved()) != (self.scheme, self.text_scale):
            self.scheme, self.text_scale = saved
            self._apply()

    def _cite_in(self, style: str) -> None:
        self._session.settings.update("reports", {"style": style})
        self._session.appearance_changed.emit()

    def _step_text(self, step: int) -> None:
        index = theme.TEXT_SCALES.index(self.text_scale) + step
        if 0 <= index < len(theme.TEXT_SCALES):
            self.choose(text_scale=theme.TEXT_SCALES[index])

    def _apply(self) -> None:
        theme.apply(self.scheme, self.text_scale)
        theme.apply_style_sheet()
        for widget in QApplication.allWidgets():
            if isinstance(widget, Text):
                widget.rescale()
        self._session.appearance_changed.emit()


def _choices(menu: QMenu, names: Mapping[T, str], current: T, choose: Callable[[T], None]) -> None:
    group = QActionGroup(menu)
    for value, name in names.items():
        action = group.addAction(menu.addAction(name, partial(choose, value)))
        action.setCheckable(True)
        action.setChecked(value == current)
    menu.addSeparator()
