"""The labelled questions, and what counts as a right answer to one."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "benchmarks" / "labelled-questions"
PARTS = ("tuning", "held-out", "field", "later", "hurried", "chatty", "mixed")
"""Ask gets every one of these right."""
AWKWARD_PARTS = ("anywhere", "wordy", "varied")
"""These also hold questions that are best refused, but that Ask answers with what it assumed."""
UNSEEN_PARTS = ("unseen-a", "unseen-b")
"""Ask has not been tuned on these, but for one question."""


class Case(NamedTuple):
    text: str
    intents: list[str]
    verdict: str | None
    stations: list[str]
    area: str | None
    value: float | None

    @property
    def answerable(self):
        return "unclear" not in self.intents


def cases(name):
    return cases_in(FOLDER / f"{name}.txt")


def cases_in(path):
    """Each line is `text | intents | verdict | stations | area | value`. An empty verdict or area is not compared."""
    lines = [line for line in Path(path).read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    rows = [[cell.strip() for cell in line.rsplit("|", 5)] for line in lines if not line.startswith("#")]
    return [
        Case(
            text,
            intents.split(),
            verdict or None,
            [name.strip() for name in stations.split(",")] if stations else [],
            area or None,
            float(value) if value else None,
        )
        for text, intents, verdict, stations, area, value in rows
    ]


def outcome(case, answer):
    """`right`; `refused`, where it could have been answered; or `wrong`, where it was answered otherwise."""
    if answer.intent == "unclear":
        kept = case.value is None or answer.value == case.value
        return "right" if not case.answerable and kept else "refused"
    names = [station.name for station in answer.stations]
    same_stations = names == case.stations if answer.intent == "compare" else sorted(names) == sorted(case.stations)
    same_area = case.area is None or (answer.area is not None and answer.area.name == case.area)
    agrees = answer.intent in case.intents and answer.value == case.value and case.verdict in (None, answer.verdict)
    return "right" if agrees and same_stations and same_area else "wrong"


class Score(NamedTuple):
    """A question is clear unless `unclear` is among its intents. The wrong answers are counted over all questions."""

    questions: int
    clear: int
    clear_right: int
    clear_right_unassumed: int
    clear_refused: int
    unclear_refused: int
    wrong_assumed: int
    wrong_unassumed: int


def score(labelled, answers):
    marks = [
        (case.answerable, outcome(case, answer), bool(answer.restatement.assumed), answer.intent == "unclear")
        for case, answer in zip(labelled, answers, strict=True)
    ]
    return Score(
        questions=len(marks),
        clear=sum(clear for clear, *_ in marks),
        clear_right=sum(clear and mark == "right" for clear, mark, _, _ in marks),
        clear_right_unassumed=sum(clear and mark == "right" and not assumed for clear, mark, assumed, _ in marks),
        clear_refused=sum(clear and refused for clear, _, _, refused in marks),
        unclear_refused=sum(refused and not clear for clear, _, _, refused in marks),
        wrong_assumed=sum(mark == "wrong" and assumed for _, mark, assumed, _ in marks),
        wrong_unassumed=sum(mark == "wrong" and not assumed for _, mark, assumed, _ in marks),
    )
