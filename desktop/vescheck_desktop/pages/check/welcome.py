"""What the Check page shows until there is an answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout

from vescheck_desktop.widgets.parts import Text, button, column, heading, row

_EXAMPLES = (
    ("2,950", "BMGS Bori Field", "at a published station"),
    ("120", "Ibadan", "in any town or LGA"),
    ("12", "4.6700, 7.3700", "at a GPS position"),
)
_QUESTION = "Do the depths at Egwi add up?"
_VERDICTS = (
    ("✓ Normal", "good", "Typical of the published values here. It says nothing of yield or safety."),
    ("? Uncertain", "doubt", "The evidence does not decide. The answer says what is missing."),
    ("✗ Anomalous", "bad", "Well outside what is on record here. Find the cause before drilling."),
)


def welcome(try_reading: Callable[[str, str], object], try_question: Callable[[str], object]) -> QLayout:
    layout = column(
        heading("Is this aquifer resistivity normal here?", 1.7),
        Text(
            "Type the inverted resistivity of your aquifer layer and where you measured it, then press Enter. "
            "The answer comes from signed, published surveys, cites the table behind every number, and needs "
            "no network.",
            scale=1.1,
        ),
        spacing=8,
        margin=28,
    )
    layout.addSpacing(14)
    layout.addWidget(heading("Try an example"))
    for value, place, kind in _EXAMPLES:
        example = button(f"{value} Ω·m, {place}", partial(try_reading, value, place), "link")
        layout.addLayout(row(example, Text(kind, "quiet", wrap=False), None))
    example = button(_QUESTION, partial(try_question, _QUESTION), "link")
    layout.addLayout(row(example, Text("in plain words", "quiet", wrap=False), None))
    layout.addSpacing(14)
    layout.addWidget(heading("The three answers"))
    meanings = row(spacing=24)
    for word, tone, meaning in _VERDICTS:
        meanings.addLayout(column(Text(word, tone, scale=1.1, bold=True), Text(meaning, "quiet"), None, spacing=3), 1)
    layout.addLayout(meanings)
    layout.addStretch(1)
    return layout
