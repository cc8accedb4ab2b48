"""What kind of file some bytes are, whatever the file is called, and their text if they are text."""

import re
from typing import Literal

from charset_normalizer import from_bytes

from vescheck.errors import InputError

Kind = Literal["pdf", "word", "workbook", "old office", "rich text", "text"]

# The narrower the choice, the less there is to misjudge: given more code pages, the library mistakes plain UTF-8.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")


def kind_of_file(data: bytes) -> Kind:
    """`old office` is a .doc, an .xls, or any Office file that has a password."""
    if data.startswith(b"%PDF"):
        return "pdf"
    if data.startswith(b"PK\x03\x04"):
        # A ZIP's directory, at its end, names its members in plain letters.
        return "word" if re.search(rb"word/document\d*\.xml", data) else "workbook"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "old office"
    return "rich text" if data.startswith(b"{\\rtf") else "text"


def decode(data: bytes) -> str:
    """Raises `InputError` if the bytes are not text."""
    # A table of figures looks like a mess to the library, so no mess rules an encoding out.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    text = None if found is None else str(found).rstrip("\x00\x1a")
    if text is None or _CONTROLS.search(text):
        raise InputError("The file is neither text nor a spreadsheet: save the table as .xlsx, or as .csv in UTF-8.")
    return text
