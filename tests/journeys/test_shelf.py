"""An office drops a folder of twenty documents, and ends with cited verdicts in a town that had none."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.support import shelf, typeset
from tests.support.user import User
from vescheck.app.documents import ShownPage
from vescheck.app.workspace import Workspace


def twenty_documents():
    slipped = shelf.long_rows(shelf.stations(21))
    slipped[3][4] = "99.9"
    return [
        *map(shelf.clean_document, range(15)),
        ("a slip.pdf", shelf.paper(21, slipped, pages_before=1)),
        ("b no aquifer.pdf", shelf.paper(22, shelf.long_rows(shelf.stations(22), ["Topsoil", "Clay", "Sand", "Clay"]))),
        (
            "c no cover.docx",
            shelf.report(shelf.long_rows(shelf.stations(23)), cover=["Soundings at Omoku, Rivers State"]),
        ),
        ("x prose.pdf", shelf.paper(24)),
        ("y cut short.pdf", shelf.paper(25)[:2000]),
    ]


def press_enter(user):
    user.qtbot.keyClick(user.window.focusWidget(), Qt.Key.Key_Return)
    user.wait()


def test_a_folder_of_twenty_documents_becomes_cited_verdicts(qtbot, home, tmp_path):
    user = User(qtbot, Workspace(home))
    assert user.library.answer(user.library.question(1500, "Omoku")).verdict != "normal"
    user.go_to("Library")
    user.drop(shelf.shelve(tmp_path / "shelf", twenty_documents()))
    user.sees("17 ready, 1 needs an answer, 1 no tables and 1 unreadable")
    user.window.close()

    user = User(qtbot, Workspace(home))
    inbox = user.go_to("Library").inbox
    user.open_tab("Inbox (20)")
    user.sees("Depths do not add up at VES 1")
    figures = user.field("Stations found")
    figures.setCurrentIndex(slip := figures.model().index(3, 3))
    user.wait()
    shown = inbox.document.view.shown
    assert (slip.data(), shown.number, bool(shown.highlight)) == ("✗ 99.9", 2, True)
    survey = shelf.stations(21)[0]
    figures.model().setData(slip, f"{sum(map(float, survey[3])):.1f}")
    user.wait()
    assert "do not add up" not in user.text
    user.press("Accept")

    user.sees("the ticked layers are suggestions")
    press_enter(user)

    user.sees("Say whether it is a published paper")
    user.pick("Whose work is it?", "The firm's own")
    user.type("Authors, or the firm", "Test Geophysics")
    user.type("Year, or date", "2019")
    user.sees("Ready: 3 stations at Omoku.")
    user.press("Accept")

    # A clean document takes one key, or a share of two presses.
    user.sees("Geoelectric survey 0 of")
    press_enter(user)
    user.press("Accept 14 clean…")
    user.sees("42 stations added")
    user.press("Accept them")
    user.sees("1 no tables and 1 unreadable")

    answer = user.library.answer(user.library.question(1500, "Omoku"))
    assert (answer.verdict, len(answer.records)) == ("normal", 54)
    published = next(
        station for station in user.library.reference.stations.values() if station.source.doi == "10.5555/made-up.21"
    )
    user.window.reveal(published)
    user.wait()
    user.follow(published.layers[0].resistivity.text)
    shown = user.dialog.page_view.shown
    assert (type(shown), shown.number, bool(shown.highlight)) == (ShownPage, 2, True)


def test_a_missed_table_is_boxed_by_hand(qtbot, home, tmp_path, monkeypatch):
    monkeypatch.setattr("vescheck.files.read_stations.tables_of", lambda _: [])
    story = [*typeset.filler(), typeset.table(shelf.long_rows(shelf.stations(1)))]
    user = User(qtbot, Workspace(home))
    user.drop(shelf.shelve(tmp_path / "shelf", [("a.pdf", typeset.typeset(story))]) / "a.pdf")
    user.sees("No table of layers or aquifers was found.")
    user.press("Box a table")
    sheet = user.field("The document's page")
    start, end = (sheet.mapFromScene(QPoint(2 * x, 2 * y)) for x, y in ((40, 88), (570, 330)))
    qtbot.mousePress(sheet.viewport(), Qt.MouseButton.LeftButton, pos=start)
    held = Qt.MouseButton.NoButton, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(sheet.viewport(), QMouseEvent(QMouseEvent.Type.MouseMove, end, end, *held))
    qtbot.mouseRelease(sheet.viewport(), Qt.MouseButton.LeftButton, pos=end)
    user.sees("Say whether it is a published paper")
    assert user.page.inbox.found.stations.model().rowCount() == 15
