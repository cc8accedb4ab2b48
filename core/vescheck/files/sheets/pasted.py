"""What was copied from a word processor or a browser, as text that can still be edited."""

import csv
import io

from vescheck.errors import InputError
from vescheck.files.grid import MAX_BYTES, Grid
from vescheck.files.sheets.wrapped import unwrapped
from vescheck.files.web_page import web_page_blocks


def pasted_text(html: str, plain: str) -> str:
    """The clipboard's tables with a tab between cells or, if it holds none, its plain text.

    Its plain text loses merged cells, and runs the lines within a cell into the rows.
    """
    try:
        blocks = web_page_blocks(html) if len(html) <= MAX_BYTES else []
    except InputError:
        return plain
    if not any(isinstance(block, Grid) for block in blocks):
        return plain
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for block in blocks:
        if isinstance(block, Grid):
            writer.writerows([*([[block.caption]] if block.caption else []), *unwrapped(block).rows, []])
        else:
            writer.writerow([block.text])
    return text.getvalue()
