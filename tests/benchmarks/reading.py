"""How reading a layer table grows with its size: `python tests/benchmarks/reading.py`."""

import random
import tempfile
import time
import tracemalloc
from pathlib import Path

import openpyxl

from vescheck.files.sheets.read import read_file

HEADINGS = ["Station", "Layer", "Resistivity (Ωm)", "Thickness (m)", "Depth (m)", "Lithology"]
LAYERS = 5


def rows(form, stations):
    chance = random.Random(stations)
    if form == "wide":
        yield ["Station", *(f"ρ{n + 1}" for n in range(LAYERS)), *(f"h{n + 1}" for n in range(LAYERS - 1))]
    elif form != "titled":
        yield HEADINGS
    for station in range(stations):
        name, depth = f"VES {station + 1}", 0
        if form == "wide":
            yield [name, *(round(chance.uniform(1, 3000), 1) for _ in range(2 * LAYERS - 1))]
            continue
        if form == "titled":
            yield from ([name], HEADINGS[1:])
        for layer in range(1, LAYERS + 1):
            thickness = round(chance.uniform(1, 30), 2)
            depth = round(depth + thickness, 2)
            lengths = [thickness, depth] if layer < LAYERS else ["–", "–"]
            yield [name, layer, round(chance.uniform(10, 3000), 1), *lengths, "Fine sand"][form == "titled" :]


def write(path, form, stations):
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows(form, stations):
            book.active.append(row)
        book.save(path)
    else:
        separator = " " if form == "pasted" else ","
        path.write_text("\n".join(separator.join(map(str, row)) for row in rows(form, stations)), "utf-8")


def measure(path, stations):
    start = time.process_time()
    assert len(read_file(path).models) == stations
    seconds = time.process_time() - start
    tracemalloc.start()
    read_file(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def main():
    with tempfile.TemporaryDirectory() as folder:
        for form in ("long", "wide", "titled", "pasted", "xlsx"):
            results = []
            for stations in (1_000, 10_000):
                write(path := Path(folder) / "table", form, stations)
                results.append(measure(path, stations))
            (small_s, small_mb), (seconds, megabytes) = results
            print(
                f"{form:7} 10,000 stations: {seconds:.1f} s, {megabytes:.0f} MB; "
                f"{seconds / small_s:.1f}× the time and {megabytes / small_mb:.1f}× the memory of 1,000"
            )


if __name__ == "__main__":
    main()
