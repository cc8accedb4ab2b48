"""The tab that shows a job's figures and picks its traverses."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMessageBox

from tests.support.made_up_ground import survey
from tests.support.whole_surveys import yenagoa_job
from tests.support.window import PATIENCE_MS, click, visible_text
from vescheck.reports.jobs.figures import borehole_log
from vescheck_desktop.drawing.plates.view import PlateView
from vescheck_desktop.pages.jobs.maps import MapsTab
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView


@pytest.fixture
def session(qtbot):
    session = Session()
    session.reload()
    qtbot.waitUntil(lambda: session.ready, timeout=PATIENCE_MS)
    yield session
    session.close()


class Maps:
    def __init__(self, qtbot, session):
        self._qtbot, self._session = qtbot, session
        self._job_id = yenagoa_job(session.work.jobs)
        self.tab = MapsTab(session)
        qtbot.addWidget(self.tab)
        self.tab.resize(1180, 600)
        self.tab.show()
        self.follow()

    @property
    def job(self):
        return self._session.work.store.job(self._job_id)

    @property
    def traverses(self):
        job = self.job
        return {one.name: [job.point(key).name for key in one.point_ids] for one in job.traverses.values()}

    def follow(self):
        """As the page does when the job has changed."""
        self.tab.show_job(self._session.work.jobs.assessed(self._job_id))
        self.settle()

    def settle(self):
        self._qtbot.waitUntil(lambda: self.tab.view.is_drawn and not self._session.tasks.running, timeout=PATIENCE_MS)


@pytest.fixture
def maps(qtbot, session):
    return Maps(qtbot, session)


def test_figures_are_listed_copied_and_saved(maps, tmp_path):
    tab = maps.tab
    assert [tab.titles.item(row).text() for row in range(4)] == [
        "Location map",
        "Site map",
        "Geoelectric section along Traverse 1",
        "Pseudosection along Traverse 1",
    ]
    assert "No contour maps are drawn" in visible_text(tab)
    assert (tab.width(), tab.height()) == (1180, 600)
    click(tab, "Copy")
    maps.settle()
    assert QGuiApplication.clipboard().image().width() > 1500
    click(tab, "Save as PNG…")
    dialog = tab.findChild(QFileDialog)
    dialog.filesSelected.emit([str(tmp_path / "map")])
    dialog.reject()
    maps.settle()
    assert QImage(tmp_path / "map.png").width() > 1500


def test_a_traverse_is_picked_on_the_map_then_renamed_and_deleted(qtbot, maps):
    tab = maps.tab
    click(tab, "New traverse")
    click(tab, "Save traverse")
    assert "at least two points" in visible_text(tab)
    maps.settle()
    first, second, third = (tab.view.places()[point.id].toPoint() for point in maps.job.points)
    for spot in (third, second, QPoint(2, 2), first + QPoint(4, 4), second):
        qtbot.mouseClick(tab.view, Qt.MouseButton.LeftButton, pos=spot)
    tab.traverses.name.setText("Fence")
    click(tab, "Save traverse")
    maps.follow()
    assert maps.traverses == {"Fence": ["VES 3", "VES 1"]}
    assert tab.figure.caption.startswith("Geoelectric section along Fence, from VES 3 to VES 1.")

    click(tab, "Rename")
    dialog = tab.findChild(QInputDialog)
    dialog.setTextValue("Road")
    dialog.accept()
    maps.follow()
    assert list(maps.traverses) == ["Road"]
    click(tab, "Delete")
    click(tab.findChild(QMessageBox), "Delete")
    assert maps.traverses == {}


def test_the_proposed_traverse_is_kept_and_changed_by_keyboard(qtbot, maps):
    tab = maps.tab
    assert tab.traverses.names.currentItem().text() == "Traverse 1 (proposed, 3 points)"
    click(tab, "Keep")
    maps.follow()
    for last_key, names in ((Qt.Key.Key_Escape, ["VES 1", "VES 2", "VES 3"]), (Qt.Key.Key_Return, ["VES 1", "VES 3"])):
        click(tab, "Points")
        for key in (Qt.Key.Key_Home, Qt.Key.Key_Down, Qt.Key.Key_Space, last_key):
            qtbot.keyClick(tab.focusWidget(), key)
        assert not tab.traverses.is_picking
        assert maps.traverses == {"Traverse 1": names}


def test_the_section_follows_the_job_and_stays_chosen(maps, session):
    maps.tab.titles.setCurrentRow(2)
    first = maps.job.points[0]
    with session.work.store.editing(first.id) as editor:
        editor.delete(first.id)
    maps.follow()
    assert [heading.name for heading in maps.tab.view.plate.headings] == ["VES 2", "VES 3"]
    assert maps.tab.figure.caption.startswith("Geoelectric section")


def test_a_document_draws_only_the_plates_in_sight_and_follows_its_width(qtbot, session):
    view = DocumentView(session)
    qtbot.addWidget(view)
    view.show_blocks(list(map(borehole_log, survey(6).candidates)))
    view.resize(800, 400)
    view.show()
    first, *_, last = view.findChildren(PlateView)
    qtbot.waitUntil(lambda: first.is_drawn, timeout=PATIENCE_MS)
    assert not last.is_drawn
    tall = first.height()
    with qtbot.waitSignal(first.drawn, timeout=PATIENCE_MS):
        view.resize(420, 400)
    QApplication.processEvents()
    assert first.width() < 420
    assert first.height() < tall
