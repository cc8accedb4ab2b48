"""The manual, as files and in the window."""

import re

import pytest
from PySide6.QtCore import QUrl

from tests.support.user import User
from vescheck.app import manual

DOCS = manual.CONTENTS.parent
PAGES = [*sorted(DOCS.rglob("*.md")), DOCS.parent / "README.md"]


def test_the_contents_list_every_page():
    assert {page.path for page in manual.pages()} == set(DOCS.rglob("*.md"))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(DOCS.parent)))
def test_every_link_leads_somewhere(path):
    for link in (link for link in manual.page_at(path).links if not link.startswith("https://")):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        assert not anchor or f'id="{anchor}"' in manual.page_at(target).html, link


def test_help_opens_searches_and_follows_links(qtbot):
    user = User(qtbot)
    user.press("Help")
    window = user.dialog
    window.view.anchorClicked.emit(QUrl("office.md"))
    assert window.titles.currentItem().text() == "For the office"
    [picture, *_] = re.findall(r'<img src="([^"]+)"', window.page.html)
    assert window.view.loadResource(2, QUrl(picture))
    user.type("Search the manual", "tesseract")
    assert "tesseract" in window.view.textCursor().selectedText().lower() and window.titles.count() < 8
    user.type("Search the manual", "xylophone")
    assert "No page has" in window.view.toPlainText()
