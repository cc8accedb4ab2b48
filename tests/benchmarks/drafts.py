"""Is a draft checked in linear time? Run from the project's root: python -m tests.benchmarks.drafts"""

import random
import time

from tests.support.generated import TODAY, generated_parts, library_of
from vescheck.app.drafts import check_text
from vescheck.app.library import Library
from vescheck.app.snapshots.bundled import open_bundled

FILLER = "The ground was dry on the day, and the line ran along the edge of the field without crossing a fence. "
AWKWARD = {
    "one sentence": "Kor Road 1658 Ω·m and ",
    "numbers alone": "1658, ",
    "open brackets": "(Kor Road (1658 Ω·m ",
    "one table": "| Kor Road | 1658 Ω·m |\n",
}


def draft(library, pages):
    """About 500 words and 20 figures to the page."""
    rng, parts = random.Random(1), []
    stations = [station for station in library.reference.stations.values() if station.aquifer.thickness]
    for _ in range(pages):
        chosen = rng.choices(stations, k=10)
        for station in chosen[:5]:
            aquifer = station.aquifer
            said = f"The aquifer at {station.title} has {aquifer.resistivity.shown}."
            parts.append(f"{FILLER * 4}{said} It is {aquifer.thickness.shown} thick.")
        rows = [f"| {s.title} | {s.aquifer.resistivity.text} | {s.aquifer.thickness.text} |" for s in chosen[5:]]
        parts.append("\n".join(["| Station | Resistivity (Ω·m) | Thickness (m) |", *rows]))
    return "\n\n".join(parts)


def timed(library, text):
    start = time.process_time()
    result = check_text(library, text)
    return time.process_time() - start, result


if __name__ == "__main__":
    bundled = Library(open_bundled(), lambda: TODAY)
    for library in (bundled, library_of(generated_parts(10_000))):
        first, _ = timed(library, draft(library, 1))
        (short, result), (long, _) = (timed(library, draft(library, pages)) for pages in (100, 400))
        print(
            f"{len(library.reference.stations)} stations: first page {first:.2f} s; 100 pages in {short:.2f} s "
            f"({dict(result.tally)}); 400 take {long / short:.1f} times as long"
        )
    for name, piece in AWKWARD.items():
        short, long = (timed(bundled, piece * (size // len(piece)))[0] for size in (25_000, 100_000))
        print(f"{name}: 25,000 characters in {short:.2f} s; 100,000 take {long / short:.1f} times as long")
