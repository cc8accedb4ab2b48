"""What the Check page shows in place of an answer while a question's assumptions wait to be accepted."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QWidget

from vescheck_desktop.widgets.parts import Text, button, column, heading, panel, row, scrolling

if TYPE_CHECKING:
    from vescheck.rules.answer import Restatement


class Waiting(NamedTuple):
    restatement: "Restatement"
    accept: Callable[[], object]


def assumed_view(waiting: Waiting) -> QWidget:
    sentence, assumed = waiting.restatement
    layout = column(
        heading("Is this what you meant?", 1.7),
        Text(sentence, scale=1.25),
        Text("This had to be assumed:", "doubt", scale=1.1, bold=True),
        *(Text(f"•  {assumption}", scale=1.1) for assumption in assumed),
        Text("If all of it is true, press Enter. If not, change the fields or your words first.", "quiet"),
        row(button("Yes, answer it", waiting.accept, "primary"), None),
        None,
        spacing=12,
        margin=25,
    )
    return scrolling(panel(layout, "sheet"))
