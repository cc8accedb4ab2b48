"""Ask against labelled questions, beside a keyword search: `python -m tests.benchmarks.questions [FILE] [--misses]`.

With files in the format of `labelled-questions/`, it scores Ask on those alone.

The baseline is BM25 over one paragraph for each station and area. It cannot give a verdict, so it is marked only on
finding the right records. It refuses below the score that suits the tuning questions best.
"""

import argparse
import time
from collections import Counter
from statistics import median, quantiles

from rank_bm25 import BM25Okapi

from tests.support.generated import TODAY, generated_parts, library_of, made_up_name
from tests.support.questions import AWKWARD_PARTS, PARTS, cases, cases_in, outcome, score
from vescheck.app.ask import ask, parser_of
from vescheck.app.library import Library
from vescheck.app.snapshots.bundled import open_bundled
from vescheck.reports.library import area_blocks, station_blocks
from vescheck.reports.text import to_text
from vescheck.wording import words

OUTCOMES = ("right", "refused", "wrong")


class KeywordSearch:
    def __init__(self, library):
        engine, reference = library.engine, library.reference
        pages = {station.name: station_blocks(engine, station, TODAY) for station in reference.stations.values()}
        pages |= {area.name: area_blocks(engine, area, TODAY) for area in reference.areas.values()}
        self.names = list(pages)
        self.area_of = {station.name: station.area.name for station in reference.stations.values()}
        self.index = BM25Okapi([words(to_text(blocks, width=200)) for blocks in pages.values()])

    def ranked(self, text):
        return sorted(zip(self.index.get_scores(words(text)), self.names, strict=True), reverse=True)

    def outcome(self, case, least):
        ranked = self.ranked(case.text)
        if ranked[0][0] <= least:
            return "refused" if case.answerable else "right"
        found = [name for _, name in ranked[: len(case.stations) or 1]]
        if case.stations:
            return "right" if set(found) == set(case.stations) else "wrong"
        in_area = case.area in (None, self.area_of.get(found[0], found[0]))
        return "right" if case.answerable and in_area else "wrong"


def milliseconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def report(part, method, outcomes):
    totals = Counter(outcomes)
    shares = "  ".join(f"{name} {totals[name]:3} ({totals[name] / totals.total():4.0%})" for name in OUTCOMES)
    print(f"{part:9} {method:5} {shares}")


def report_ask(library, name, labelled, *, misses):
    answers = [ask(library, case.text) for case in labelled]
    total = score(labelled, answers)
    print(f"{name}: {total.questions} questions, of which {total.clear} are clear")
    for title, count, among in (
        ("clear questions right", total.clear_right, total.clear),
        ("right with nothing assumed", total.clear_right_unassumed, total.clear),
        ("clear questions refused", total.clear_refused, total.clear),
        ("other questions refused", total.unclear_refused, total.questions - total.clear),
        ("wrong with something assumed", total.wrong_assumed, total.questions),
        ("wrong with nothing assumed", total.wrong_unassumed, total.questions),
    ):
        print(f"  {title:29}{count:4} of {among:3} ({count / max(among, 1):4.0%})")
    for case, answer in zip(labelled, answers, strict=True):
        if misses and outcome(case, answer) != "right":
            print(f"  {outcome(case, answer)}: {case.text}\n    {answer.intent}, {answer.verdict}: {answer.headline}")
            if answer.intent != "unclear":
                print(f"    assumed: {' '.join(answer.restatement.assumed) or 'NOTHING'}")


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("files", nargs="*", metavar="FILE")
    arguments.add_argument("--misses", action="store_true", help="list each question that is not right")
    given = arguments.parse_args()
    library = Library(open_bundled(), lambda: TODAY)
    for file in given.files:
        report_ask(library, file, cases_in(file), misses=given.misses)
    if not given.files:
        report_all(library, misses=given.misses)


def report_all(library, *, misses):
    print(f"first question, with the word list and index: {milliseconds(ask, library, '300 ohm-m at Kor raod'):.0f} ms")
    parts = {name: cases(name) for name in (*PARTS, *AWKWARD_PARTS)}
    times = [milliseconds(ask, library, case.text) for part in parts.values() for case in part]
    print(f"{len(times)} new questions: median {median(times):.2f} ms, 95% under {quantiles(times, n=20)[-1]:.2f} ms")

    search = KeywordSearch(library)
    least = max(range(20), key=lambda cut: sum(search.outcome(case, cut) == "right" for case in parts["tuning"]))
    for name, part in parts.items():
        report_ask(library, name, part, misses=misses)
        report(name, "BM25", (search.outcome(case, least) for case in part))

    large = library_of(generated_parts(10_000))
    built = milliseconds(parser_of, large)
    asked = [milliseconds(ask, large, f"is 900 ohm-m normal at {made_up_name(n)}?") for n in range(0, 10_000, 10)]
    print(f"10,000 stations: index {built:.0f} ms, then a median of {median(asked):.2f} ms")


if __name__ == "__main__":
    main()
