import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QLabel, QMenu, QMessageBox

from tests.support.generated import area, library_of, paper, parts_of, reading, site
from tests.support.papers import bori_pdf
from tests.support.window import click, open_window, settle, visible_text
from vescheck.app.snapshots import bundled
from vescheck.app.workspace import Workspace
from vescheck.reports.library import station_blocks
from vescheck_desktop import theme
from vescheck_desktop.drawing.chart import Chart
from vescheck_desktop.pages.catalogue import PAGES


def check(qtbot, window, value, place):
    page = window.page("Check")
    page.form.fill("", "")
    qtbot.keyClicks(page.form.value, value)
    qtbot.keyClicks(page.form.place, place)
    qtbot.keyClick(page.form.value, Qt.Key.Key_Return)
    return page


def follow(view, text):
    """Follow the link that reads `text`."""
    assert text.replace("&nbsp;", " ") in visible_text(view)
    label = next(
        label for label in view.findChildren(QLabel) if label.isVisibleTo(view) and f">{text}</a>" in label.text()
    )
    label.linkActivated.emit(label.text().split(f">{text}</a>")[0].rpartition('href="')[2].partition('"')[0])


def test_it_opens_ready_to_type_and_gives_a_cited_verdict_with_a_picture(qtbot, window):
    assert window.focusWidget() is window.page("Check").form.value
    assert "signed by VES Check (bundled)" in window.status.snapshot.text()
    page = check(qtbot, window, "2,950", "BMGS Bori Field")
    text = visible_text(page)
    assert all(words in text for words in ("✓ Normal", "Figure 2(c)", "3706 Ω·m", "PDF page 7", "Issue 14"))
    assert page.view.findChild(Chart) and "Market Road" not in text
    click(page, "▶ Rules and records used")
    assert "Market Road" in visible_text(page)


def test_a_verdict_goes_when_its_question_is_edited(qtbot, window):
    page = check(qtbot, window, "5", "Court Road")
    assert "✗ Anomalous" in visible_text(page.view)
    qtbot.keyClicks(page.form.value, "00")
    assert page.answer is None and not page.view.isVisible()


@pytest.mark.parametrize(
    ("value", "place", "cause", "choice"),
    [("3488", "Kenpoly", "ambiguous", "Kenpoly Convocation Arena"), ("2.950", "Bori", "could mean", "2950")],
)
def test_candidates_are_one_click_from_an_answer(qtbot, window, value, place, cause, choice):
    page = check(qtbot, window, value, place)
    assert cause in page.message.text() and page.answer is None
    click(page, choice)
    assert page.answer.verdict == "normal"


def test_examples_answer(window):
    page = window.page("Check")
    click(page, "120 Ω·m, Ibadan")
    assert "? Typical of the region" in visible_text(page)


def test_ctrl_c_copies_formatted_and_plain_text_with_references(qtbot, window):
    with qtbot.waitActive(window):
        window.activateWindow()
    window.session.settings.update("reports", {"style": "harvard"})
    page = check(qtbot, window, "2950", "BMGS")
    qtbot.keyClick(page.form.value, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    copied = QGuiApplication.clipboard().mimeData()
    assert "set aside" in copied.text() and "Available at: https://doi.org/10.30574" in copied.text()
    assert "<" not in copied.text()
    assert all(markup in copied.html() for markup in ("<table", "<i>World Journal", "data:image/png"))


def test_the_library_searches_and_a_copied_table_keeps_its_warning(qtbot, window):
    page = window.show_page("Library")
    qtbot.keyClicks(page.stations.search, "akporku")
    assert page.stations.tally.text() == "1 of 22 stations" and "AKHA" in visible_text(page.stations.view)
    page.stations.view.copy([page.stations.view.blocks[3]])
    assert all(words in QGuiApplication.clipboard().text() for words in ("0.45729", "Disputed", "Nwankwoala, H. O."))
    page.stations.view.copy([page.stations.view.blocks[4]])
    assert QGuiApplication.clipboard().image().width() > 1000


def test_findings_filter_and_link_to_their_station(qtbot, window):
    page = window.show_page("Findings")
    settle(qtbot, window)
    assert page.summary.text() == "11 errors, 8 cautions and 3 notes"
    qtbot.keyClicks(page.findings.search, "egwi depths")
    assert "6.2935 + 37.957 = 44.2505 m" in visible_text(page.findings.view)
    follow(page.findings.view, "Egwi")
    assert window.current == "Library" and window.page("Library").stations.current.name == "Egwi"


def test_a_figure_opens_its_source_and_then_its_page(qtbot, window, library, tmp_path):
    follow(check(qtbot, window, "2950", "BMGS").view, "2950&nbsp;Ω·m")
    view = window.links.source_view
    assert all(words in visible_text(view) for words in ("Figure 2(c)", "Not known", "as transcribed", "10.30574"))
    (tmp_path / "bori.pdf").write_bytes(bori_pdf(library))
    view.attach(tmp_path / "bori.pdf")
    settle(qtbot, window)
    assert view.page_view.shown.number == 4 and view.page_view.shown.highlight
    assert "241 of 241" in visible_text(view.tables)
    assert "layer 5, PDF page 4" in visible_text(window.page("Check").view)


def test_a_changed_snapshot_gives_a_refusal_and_no_verdict(qtbot, tmp_path, monkeypatch):
    (tmp_path / "cut").write_bytes(bundled.SNAPSHOT.read_bytes()[:-40])
    monkeypatch.setattr(bundled, "SNAPSHOT", tmp_path / "cut")
    window = open_window(qtbot)
    page = check(qtbot, window, "2950", "Bori")
    assert page.answer is None and "changed or damaged" in page.message.text()
    assert window.show_page("Library") is None and window.findChild(QMessageBox)


def test_a_name_that_looks_like_markup_is_shown_as_typed(window):
    name = "<h1>Big</h1> & <img src=x>"
    document = {**reading("x", [(10, 1, 1), (20, None, None)], 1), "station": name}
    library = library_of(parts_of([paper(), site(), document], [area("s", name)]))
    view = window.page("Check").view
    view.show_blocks(station_blocks(library.engine, *library.reference.stations.values(), library.today()))
    assert visible_text(view).count(name) >= 4


@pytest.mark.parametrize("text_scale", [1.0, 1.3])
def test_every_page_fits_a_small_laptop(qtbot, window, text_scale):
    window.appearance.choose("dark", text_scale)
    for name in PAGES:
        window.show_page(name)
        settle(qtbot, window)
        least = window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 700, name
    assert theme.colours() is theme.DARK
    assert open_window(qtbot, Workspace()).appearance.text_scale == text_scale


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_has_the_contrast_for_sunlight(colours):
    def luminance(name):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]]
        return 0.05 + sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    for ink in (colours.text, colours.quiet, colours.accent, colours.good, colours.doubt, colours.bad):
        for ground in (colours.surface, colours.window, colours.selected, colours.good_tint, colours.bad_tint):
            darker, lighter = sorted(map(luminance, (ink, ground)))
            assert lighter / darker >= 4.5, (ink, ground)


def test_preferences_are_chosen_from_their_menu(window):
    click(window, "Preferences")
    menu = next(menu for menu in window.findChildren(QMenu) if menu.isVisible())
    next(action for action in menu.actions() if action.text() == "Cite in Harvard").trigger()
    menu.close()
    assert window.session.citation_style == "harvard"


def test_slow_work_runs_elsewhere_can_be_cancelled_and_is_dropped_when_outdated(qtbot, window):
    tasks, results = window.session.tasks, []
    tasks.run(lambda progress: progress.wait(60), results.append, results.append, key="same")
    tasks.run(lambda _: threading.current_thread() is threading.main_thread(), results.append, key="same")
    settle(qtbot, window)
    assert results == [False]
    tasks.run(lambda progress: progress.wait(60), results.append, results.append, title="Waiting")
    click(window.status, "Cancel")
    settle(qtbot, window)
    assert "Cancelled" in str(results[1]) and "Cancel" not in visible_text(window.status)
