"""Putting a document on the clipboard: formatted for a word processor, and plain for an editor."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from vescheck.reports.citations import Style
from vescheck.reports.document import Block, Illustration, References, with_references
from vescheck.reports.html import Html
from vescheck.reports.text import to_text
from vescheck_desktop.drawing.pictures import PAPER_WIDTH, render, render_png


def copy_blocks(blocks: Sequence[Block], style: Style) -> None:
    """Whatever is cited brings its reference list. A picture by itself is copied as an image too."""
    if not any(isinstance(block, References) for block in blocks):
        blocks = with_references(blocks)
    contents = QMimeData()
    body = Html(style, image=_embedded).blocks(blocks)
    contents.setHtml(f'<html><head><meta charset="utf-8"></head><body>{body}</body></html>')
    if len(blocks) == 1 and isinstance(blocks[0], Illustration):
        contents.setImageData(render(blocks[0].subject))
        contents.setText(blocks[0].caption)
    else:
        contents.setText(to_text(blocks, style))
    QGuiApplication.clipboard().setMimeData(contents)


def _embedded(illustration: Illustration) -> str:
    png, (width, height) = render_png(illustration.subject)
    shown = round(PAPER_WIDTH * 0.8)
    size = f'width="{shown}" height="{round(shown * height / width)}"'
    return f'<img {size} alt="{escape(illustration.caption)}" src="data:image/png;base64,{b64encode(png).decode()}">'
