"""The labelled questions, and what counts as a right answer to one."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "benchmarks" / "labelled-questions"
PARTS = ("tuning", "held-out", "field", "later", "hurried", "chatty", "mixed")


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
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    rows = [[cell.strip() for cell in line.split("|")] for line in lines if not line.startswith("#")]
    return [
        Case(
            text,
            intents.split(),
            verdict or None,
            stations.split(", ") if stations else [],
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
    agrees = answer.intent in case.intents and (answer.verdict, answer.value) == (case.verdict, case.value)
    return "right" if agrees and same_stations and same_area else "wrong"
