"""How reading grows with a table's size, and what it takes at the limits: `python tests/benchmarks/reading.py`."""

import csv
import math
import random
import tempfile
import time
import tracemalloc
from pathlib import Path

import openpyxl

from vescheck.files.grid import MAX_CELLS
from vescheck.files.sheets.field_sheet import MAX_TABLE_READINGS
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


def long_sheet(chance):
    """As many readings as a table may have, with other columns up to the limit of cells."""
    others = MAX_CELLS // MAX_TABLE_READINGS - 7
    yield ["Station", "AB/2", "MN/2", "K", "V (mV)", "I (mA)", "Rho", *(f"Window {n}" for n in range(others))]
    for row in range(MAX_TABLE_READINGS - 1):
        ab2, rho = round(1.5 * 1.3 ** (row % 20), 1), chance.uniform(10, 3000)
        factor = math.pi * (ab2**2 - 0.25)
        figures = (ab2, 0.5, factor, 100 * rho / factor, 100, rho, *(chance.uniform(0, 90) for _ in range(others)))
        yield [f"VES {row // 20}", *(f"{figure:.6g}" for figure in figures)]


def wide_layers(chance):
    layers = 10
    yield ["Station", *(f"ρ{n + 1}" for n in range(layers)), *(f"h{n + 1}" for n in range(layers - 1))]
    for station in range(MAX_CELLS // (2 * layers) - 1):
        yield [f"VES {station}", *(round(chance.uniform(1, 3000), 2) for _ in range(2 * layers - 1))]


def at_the_limit(path, table):
    """Against the csv module and `float`, which is the least that any reader must do."""
    path.write_text("\n".join(",".join(map(str, row)) for row in table(random.Random(1))), "utf-8")
    start = time.process_time()
    [[float(cell) for cell in row[1:]] for row in csv.reader(path.read_text("utf-8").splitlines()[1:])]
    bare = time.process_time() - start
    read_file(path)
    seconds = time.process_time() - start - bare
    print(f"{table.__name__}, {MAX_CELLS:,} cells: {seconds:.1f} s, {seconds / bare:.0f}× csv and float")


def main():
    with tempfile.TemporaryDirectory() as folder:
        for table in (long_sheet, wide_layers):
            at_the_limit(Path(folder) / "table", table)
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
