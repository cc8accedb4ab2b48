"""Where the focus goes, and that no order of clicks, keys and tabs breaks the window."""

import gc
import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTabBar,
    QWidget,
    QWidgetItem,
)
from shiboken6 import Shiboken

from tests.support.jobs import bori_job, etche_job, open_jobs
from tests.support.user import User
from vescheck.errors import VesCheckError
from vescheck_desktop.pages.catalogue import PAGES

STEPS_PER_PAGE = 60
TYPED = ("2950", "Bori", "5 or 6", "0", "-1", "21/12/2026", "4.68, 7.36", "<b>&", "Is 300 normal at Etche?", " ")
KEYS = (*[Qt.Key.Key_Tab] * 4, Qt.Key.Key_Backtab, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Space)


@pytest.fixture
def user(qtbot, home):
    jobs = open_jobs(home)
    etche_job(jobs)
    bori_job(jobs)
    user = User(qtbot)
    user.window.activateWindow()
    qtbot.waitUntil(user.window.isActiveWindow)
    return user


def press_key(user, key):
    user.qtbot.keyClick(QApplication.focusWidget(), key)
    user.wait()
    return QApplication.focusWidget()


def button(user, text):
    return next(each for each in user.page.findChildren(QPushButton) if each.isVisible() and each.text() == text)


def test_the_focus_stays_on_move_up_however_often_it_is_pressed(user):
    page = user.go_to("Jobs")
    user.select_row("VES 3")
    button(user, "Move up").setFocus()
    assert [press_key(user, Qt.Key.Key_Space).text() for _ in range(4)] == ["Move up"] * 4
    assert [point.name for point in page.open.job.points] == ["VES 3", "VES 1", "VES 2"]


def test_a_second_press_after_delete_point_deletes_nothing(user):
    page = user.go_to("Jobs")
    user.select_row("VES 3")
    button(user, "Delete point").setFocus()
    assert press_key(user, Qt.Key.Key_Space) is page.chooser
    press_key(user, Qt.Key.Key_Space)
    close_everything(user)
    assert [each.what for each in user.window.session.work.store.deleted()] == ["Point: VES 3, Community school, Bori"]


@pytest.mark.parametrize("tab", ["Details", "One point", "Site hazards", "Maps", "Report"])
def test_tab_reaches_every_control_of_a_job(user, tab):
    page = user.go_to("Jobs")
    user.open_tab(tab)
    assert_tab_reaches_all(user, page)


@pytest.mark.parametrize("name", PAGES)
def test_tab_reaches_every_control_of_a_page(user, name):
    assert_tab_reaches_all(user, user.go_to(name))


def assert_tab_reaches_all(user, page):
    kinds = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit, QTabBar)
    wanted = {
        each
        for each in page.findChildren(QWidget)
        if isinstance(each, kinds) and each.isVisible() and each.isEnabled()
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus
    }
    for _ in range(300):
        wanted.discard(QApplication.focusWidget())
        user.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    assert [(type(each).__name__, each.accessibleName()) for each in wanted] == []


def act_at_random(user, chance):
    """One click, some typing or one key. A file dialog is closed unused, so that no file outside is touched."""
    popup, dialog = QApplication.activePopupWidget(), user.dialog
    if popup:
        actions = [action for action in popup.actions() if action.isEnabled() and not action.menu()]
        popup.close()
        if actions:
            chance.choice(actions).trigger()
        return
    if dialog and (dialog.inherits("QFileDialog") or chance.random() < 0.2):
        dialog.reject()
        return
    front = dialog or user.page
    usable = [each for each in front.findChildren(QWidget) if each.isVisible() and each.isEnabled()]
    controls = [
        each for each in usable if each.focusPolicy() != Qt.FocusPolicy.NoFocus and not isinstance(each, QLabel)
    ]
    target = chance.choice(controls or [front])
    if chance.random() < 0.35:
        target = QApplication.focusWidget() or target
        if not (isinstance(target, QPushButton) and target.menu()):
            user.qtbot.keyClick(target, chance.choice(KEYS))
    elif isinstance(target, QLineEdit | QPlainTextEdit):
        target.setFocus()
        target.selectAll()
        user.qtbot.keyClicks(target, chance.choice(TYPED))
    elif isinstance(target, QPushButton) and target.menu():
        target.menu().popup(target.pos())  # A click would wait until the menu was closed.
    else:
        surface = target.viewport() if isinstance(target, QAbstractItemView) else target
        spot = surface.rect().bottomRight()
        spot.setX(int(spot.x() * chance.random()))
        spot.setY(int(min(spot.y(), 200) * chance.random()))
        user.qtbot.mouseClick(surface, Qt.MouseButton.LeftButton, pos=spot)


@pytest.mark.parametrize("seed", range(3))
def test_random_clicks_typing_and_tabs_break_no_page(user, qtbot, monkeypatch, seed):
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda _: True)
    monkeypatch.setattr("socket.getaddrinfo", no_network)
    chance = random.Random(seed)
    with qtbot.capture_exceptions() as raised:
        for name in chance.sample(list(PAGES), len(PAGES)):
            for step in range(STEPS_PER_PAGE):
                if user.window.current != name and not user.dialog:
                    user.go_to(name)
                act_at_random(user, chance)
                if step % 4:
                    qtbot.wait(1)
                else:
                    user.wait()
            close_everything(user)
            gc.collect()
    for change in user.window.session.unsaved:
        user.window.session.unsaved.let_go(change.key)
    # The running program shows a refusal that no page caught. Anything else is a fault.
    assert [error for _, error, _ in raised if not isinstance(error, VesCheckError)] == []
    # A wrapper of a layout's item outlives the item, and is what crashes Qt for Python later.
    assert not [each for each in Shiboken.getAllValidWrappers() if isinstance(each, QWidgetItem)]


def no_network(*_, **__):
    raise OSError("There is no network in this test.")


def close_everything(user):
    user.wait()
    while popup := QApplication.activePopupWidget():
        popup.close()
    for dialog in user.window.findChildren(QDialog):
        dialog.reject()
    user.wait()
