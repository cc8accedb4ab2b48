"""A bar that says what has just happened, until it is dismissed or replaced."""

from collections.abc import Callable

from vescheck.reports.document import Tone
from vescheck_desktop.widgets.parts import Slot, Text, button, panel, stretched

Offer = tuple[str, Callable[[], object]]
"""A button's words, and what it does."""


class Notice(Slot):
    def tell(self, text: str, offer: Offer | None = None, tone: Tone = "plain") -> None:
        line = stretched(Text(text))
        line.setContentsMargins(12, 4, 8, 4)
        if offer:
            line.addWidget(button(*offer))
        line.addWidget(button("Dismiss", self.clear, "link"))
        bar = panel(line)
        bar.setProperty("banner", tone)
        self.fill(bar)
