"""How well, and how fast, are drafts read? Run from the project's root.

python -m tests.benchmarks.draft_reading [--misses] FILE...   scores drafts marked as in tests/support/drafts.py
python -m tests.benchmarks.draft_reading                      asks whether a draft is read in linear time
"""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

import docx

from tests.support.drafts import marked_figures
from tests.support.generated import TODAY
from tests.support.typeset import FILLER, filler, table, typeset
from vescheck.app.library import Library
from vescheck.app.snapshots.bundled import open_bundled
from vescheck.files.read_document import read_document
from vescheck.rules.answer import plain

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


def time_reading():
    with tempfile.TemporaryDirectory() as folder:
        for name in ("draft.pdf", "draft.docx", "draft.md"):
            short, long = (seconds(Path(folder, name), pages) for pages in (100, 400))
            print(f"{name}: 100 pages in {short:.2f} s; 400 take {long / short:.1f} times as long")


def outcome(mark, checked):
    """`checked` is None for a figure that was not found."""
    status = checked.status if checked else "unverified"
    if mark == "W":
        if checked and checked.needs_correcting:
            return "caught"
        return "error passed" if status == "supported" else "error missed"
    if status == "wrong":
        return "false alarm"
    if mark == "S":
        return "supported" if status == "supported" else f"true but {status}"
    return "uncheckable but supported" if mark == "U" and status == "supported" else "left"


def drafts_in(path):
    """A .txt file has a line of notes, and then one draft a line."""
    text = path.read_text(encoding="utf-8")
    return [line.replace("\\n", "\n") for line in text.splitlines()[1:]] if path.suffix == ".txt" else [text]


def score(library, path, *, misses):
    tally = Counter()
    for draft in drafts_in(path):
        for mark, before, checked in marked_figures(library, draft):
            result = outcome(mark, checked)
            tally.update([mark, result])
            if misses and result not in ("caught", "supported", "left"):
                print(f"  {result}: …{before}{{{mark}}} | {plain(checked.why) if checked else 'Not found.'}")
    return tally


def in_words(tally):
    return (
        f"{tally['false alarm']} false alarms, {tally['error passed']} errors passed, "
        f"{tally['caught']} of {tally['W']} errors caught, "
        f"{tally['supported']} of {tally['S']} true figures supported, "
        f"{tally['uncheckable but supported']} of {tally['U']} uncheckable figures supported"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--misses", action="store_true", help="list each figure whose outcome is not its mark")
    given = parser.parse_args()
    if given.files:
        bundled, total = Library(open_bundled(), lambda: TODAY), Counter()
        for file in given.files:
            total += (found := score(bundled, file, misses=given.misses))
            print(f"{file.name}: {in_words(found)}")
        print(f"All: {in_words(total)}")
    else:
        time_reading()
