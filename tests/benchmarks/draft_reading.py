"""Is a draft read in linear time? Run from the project's root: python -m tests.benchmarks.draft_reading"""

import tempfile
import time
from pathlib import Path

import docx

from tests.support.typeset import FILLER, filler, table, typeset
from vescheck.files.read_document import read_document

ROWS = [["Station", "Resistivity", "Base"], ["Kor Road", "1658", "111"], ["BMGS", "2950", "66.5"]]


def write(path, pages):
    if path.suffix == ".pdf":
        path.write_bytes(typeset([part for _ in range(pages) for part in (*filler(21), table(ROWS))]))
    elif path.suffix == ".md":
        page = f"{FILLER}\n\n" * 21 + "".join(f"| {' | '.join(row)} |\n" for row in ROWS) + "\n"
        path.write_text(page * pages, encoding="utf-8")
    else:
        document = docx.Document()
        for _ in range(pages * 21):
            document.add_paragraph(FILLER)
        document.save(path)


def seconds(path, pages):
    write(path, pages)
    start = time.process_time()
    read_document(path)
    return time.process_time() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in ("draft.pdf", "draft.docx", "draft.md"):
            short, long = (seconds(Path(folder, name), pages) for pages in (100, 400))
            print(f"{name}: 100 pages in {short:.2f} s; 400 take {long / short:.1f} times as long")
