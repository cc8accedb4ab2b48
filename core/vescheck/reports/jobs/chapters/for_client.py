"""Sentences that were written for the user at the screen, as a client should read them, and said once."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vescheck.jobs.candidates import Candidate
from vescheck.reference.figures import Figure
from vescheck.reports.document import Line, Span, Value, Where
from vescheck.rules.answer import Answer, Statement

_REWORDED = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Instructions to the user.
        (r" (Correct one of them|Check (its position|both positions)|The library lists them)\.", ""),
        (r" (Sync, or import|Set its clock|Review them on|Import or sync again)[^.]*\.", ""),
        (r", so say which kind (you are on|it is)", ""),
        (r": repeat the overlap before relying on it", ""),
        ("The library has", "Our records hold"),
        ("may not be yours", "may not be this site's"),
        (r" on the base map, which leaves out the smaller tidal creeks", ", not counting the smaller tidal creeks"),
        # Figures that the report gives elsewhere, in its own rounding.
        (r"(The range that fits the readings), .+? Ω·m, (cannot exclude)", r"\1 \2"),
        (r"The range that fits the readings, .+ throughout\.", ""),
        (r"(the readings reach) \(about [^)]*\)", r"\1"),
        (r"the model's misfit of [\d.]+% is", "the model's misfit is"),
        # Terms of the trade.
        ("the inversion may", "the model may"),
        (
            r"For layer (\d+) only h[·/]ρ \([^)]*\) is well known: a thinner, (\w+) resistive layer also fits,",
            r"The readings cannot separate the thickness of layer \1 from its resistivity: a thinner, \2 resistive "
            r"layer also fits,",
        ),
        (r"^Warning: below (.+? Ω·m) the layer may", r"the aquifer reads below \1, and may"),
        (
            r"^Warning: the layer just beneath reads (.+?), and below .+? the layer may",
            r"the layer beneath the aquifer "
            r"reads \1, and may",
        ),
        (r"^Warning: ", ""),
        (r"^Warning from ", "there is a warning from "),
        (r"^The (top of the )?layer (is|lies) ", r"The \1aquifer \2 "),
    )
]
_NOT_FOR_CLIENTS = ("Typed and published values come from", "The position is ")
"""The limits say the first. The second differs at every point, and changes nothing."""
_NUMBER = r"\d[\d,]*(?:\.\d+)?"
_OWN_FIGURE = re.compile(rf"(?<=reads ){_NUMBER} Ω·m|(?<![\w.,]){_NUMBER} k?m(?= away)")
"""What may differ from point to point in one and the same warning."""


def for_client(text: str) -> str:
    for pattern, replacement in _REWORDED:
        text = pattern.sub(replacement, text)
    return text


def client_line(statement: Statement) -> tuple[Span, ...]:
    """Nothing, if it is not for a client. A range from one table is cited once."""
    if isinstance(statement[0], str) and statement[0].startswith(_NOT_FOR_CLIENTS):
        return ()
    line: list[Span] = []
    for part in statement:
        match line[-2:], part:
            case [Figure() as low, " to "], Figure() as high if low.table == high.table:
                line[-2:] = [Value(low), " to ", Value(high), " (", Where(low, row=False), ")"]
            case _:
                line.append(for_client(part) if isinstance(part, str) else part)
    return tuple(line)


def each_once(statements: Iterable[Statement]) -> list[Line]:
    """Of two that quote a figure in the same words, only the one that goes on to say more."""
    distinct = list(dict.fromkeys(statements))
    continued = {statement[:-1] for statement in distinct if statement[-1] != "."}
    kept = (statement for statement in distinct if statement[-1] != "." or statement[:-1] not in continued)
    return [line for line in map(client_line, kept) if line]


def why(answer: Answer) -> str:
    """The reason for a verdict, away from the headline that names its station."""
    because = for_client(answer.because)
    return because.replace("this station", answer.stations[0].title) if answer.stations else because


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def after_a_comma(text: str) -> str:
    """A sentence as the rest of one that begins "At VES 1, "."""
    return re.sub(r"^(The|Its?|A|No|Our|There|Farther|Latitude|Saved)\b", lambda word: word[0].lower(), text)


class Shared(NamedTuple):
    """One thing that is said of several points, with each point's own words for it."""

    texts: dict[Candidate, str]

    @property
    def points(self) -> list[Candidate]:
        return list(self.texts)

    @property
    def text(self) -> str:
        """For them all. A figure that differs between them is given from its least to its greatest."""
        texts = list(self.texts.values())
        spans = (_from_least_to_greatest(figures) for figures in zip(*map(_OWN_FIGURE.findall, texts), strict=True))
        return _OWN_FIGURE.sub(lambda _: next(spans), texts[0])


def shared(said: Iterable[tuple[Candidate, str]]) -> Iterator[Shared]:
    groups: dict[str, dict[Candidate, str]] = defaultdict(dict)
    for candidate, text in said:
        if reworded := for_client(text):
            key = _OWN_FIGURE.sub("\0", reworded)
            # Two readings at one point may each have it, with figures of their own.
            is_taken = groups[key].get(candidate, reworded) != reworded
            groups[reworded if is_taken else key][candidate] = reworded
    return map(Shared, groups.values())


def _from_least_to_greatest(figures: Iterable[str]) -> str:
    def size(figure: str) -> float:
        digits, unit = figure.split()
        return float(digits.replace(",", "")) * (1000 if unit == "km" else 1)

    least, *others = sorted(set(figures), key=size)
    return f"{least} to {others[-1]}" if others else least
