"""How fast is a paper read, and a folder of them? Run from the project's root: python -m tests.benchmarks.shelf"""

import gc
import tempfile
import time
import tracemalloc
from pathlib import Path

import pypdfium2 as pdfium

from tests.benchmarks.handover import best
from tests.support import shelf
from vescheck.app.inbox.inbox import Inbox
from vescheck.app.workspace import Workspace
from vescheck.files.read_stations import extract_of
from vescheck.files.sheets.options import ReadOptions
from vescheck.progress import Progress


def paper_of(pages):
    """About a fifth of it is tables."""
    surveys = [shelf.stations(seed, 9) for seed in range(pages // 15)]
    tables = [rows for survey in surveys for rows in (shelf.position_rows(survey), shelf.long_rows(survey))]
    return shelf.paper(1, *tables, pages_before=pages * 14 // 15)


def character_boxes(data):
    with pdfium.PdfDocument(data) as document:
        for page in document:
            text = page.get_textpage()
            text.get_text_range()
            for index in range(text.count_chars()):
                text.get_charbox(index)


def read(data):
    return extract_of(data, "paper.pdf", Progress()).contents(ReadOptions(), Progress())


def read_folder(documents, *, traced):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shelf.shelve(Path(scratch, "shelf"), map(shelf.clean_document, range(documents)))
        workspace = Workspace(Path(scratch, "home"))
        library, inbox = workspace.open_library(), Inbox(workspace)
        items, _ = inbox.add([folder], Progress())
        inbox.read(items[0], library, Progress())
        if traced:
            tracemalloc.start()
        start = time.process_time()
        for item in items:
            assert inbox.read(item, library, Progress()).is_clean
            if traced:
                gc.collect()
        took, peak = time.process_time() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak if traced else took


def main():
    short, long = paper_of(15), paper_of(150)
    pages = [len(pdfium.PdfDocument(data)) for data in (short, long)]
    floor, ours = best(lambda: character_boxes(short)), best(lambda: read(short))
    print(
        f"{pages[0]} pages, {len(read(short).models)} stations: {ours:.2f} s, {ours / floor:.1f}x PDFium's "
        "character boxes"
    )
    print(f"{pages[1]} pages: {best(lambda: read(long), 2) / ours:.1f}x the time")
    times, peaks = ([read_folder(size, traced=traced) for size in (12, 120)] for traced in (False, True))
    print(f"120 documents against 12: {times[1] / times[0]:.1f}x the time, {peaks[1] / peaks[0]:.2f}x the peak memory")


if __name__ == "__main__":
    main()
