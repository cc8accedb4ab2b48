"""How many of a folder's stations are read right? python -m tests.benchmarks.documents FOLDER [--each]

The folder's `expected.json` gives, by file name, the `title`, `year`, `doi`, `town` and `stations` of each document.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from tests.support.generated import TODAY
from tests.support.shelf import differences
from vescheck.app.inbox.place import proposed_area
from vescheck.app.library import Library
from vescheck.app.snapshots.bundled import open_bundled
from vescheck.errors import InputError
from vescheck.files.read_stations import read_any
from vescheck.files.sheets.contents import Aside
from vescheck.files.sheets.options import ReadOptions
from vescheck.parsing.station_names import ByName
from vescheck.wording import folded


def outcomes(contents, expected):
    """One for each station that is printed, and one for each that is made up."""
    doubts = [warning for warning in contents.warnings if not isinstance(warning, Aside)]
    is_flagged = bool(doubts) or any(model.machine_read for model in contents.models)
    by_name, matched = ByName((model.name or "", model) for model in contents.models), []
    for station in expected["stations"]:
        found = by_name.matching(station["name"]) or [
            model for model in contents.models if _resistivities(model) == station.get("resistivity_ohm_m")
        ]
        if not found:
            yield ("asked about" if is_flagged else "silently missed"), station["name"]
            continue
        matched.append(found[0])
        wrong, missed = differences(found[0], station)
        if wrong:
            yield ("wrong, but flagged" if is_flagged else "silently wrong"), f"{station['name']}: {wrong}"
        else:
            yield ("right, with a part left blank" if missed else "right"), f"{station['name']}: {missed}"
    for model in (model for model in contents.models if model not in matched):
        yield ("wrong, but flagged" if is_flagged else "silently wrong"), f"{model.name}: made up"


def _resistivities(model):
    return [float(layer.resistivity) for layer in model.layers]


def proposals(library, contents, expected):
    front = contents.front
    positions = [model.location.position for model in contents.models if model.location]
    yield "title", folded(front.title or "") == folded(expected["title"])
    yield "year", front.year == expected["year"]
    yield "DOI", front.doi == expected["doi"]
    yield "authors", len(front.authors) == len(expected["authors"])
    yield "town", folded(proposed_area(library, front, positions).name) == folded(expected["town"])


def main(folder, each=False):
    library, stations, proposed = Library(open_bundled(), lambda: TODAY), Counter(), Counter()
    documents = json.loads((folder / "expected.json").read_text())
    for name, expected in documents.items():
        try:
            contents = read_any(folder / name, ReadOptions())
            results, right = list(outcomes(contents, expected)), dict(proposals(library, contents, expected))
            remarks = contents.warnings[:2]
        except InputError as error:
            results, right, remarks = [("asked about", "")] * len(expected["stations"]), {}, [str(error)]
        stations.update(outcome for outcome, _ in results)
        proposed.update(part for part, is_right in right.items() if is_right)
        faults = [result for result in results if result[0] != "right"]
        if each and (faults or remarks or not all(right.values())):
            print(name, len(faults), faults[:2], remarks, [part for part, is_right in right.items() if not is_right])
    print(f"{len(documents)} documents. Stations: {dict(stations)}. Proposed right: {dict(proposed)}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), each="--each" in sys.argv)
