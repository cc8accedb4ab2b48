"""How slow work reports to, and is stopped by, whoever started it."""

from collections.abc import Callable
from threading import Event

from vescheck.errors import Cancelled


class Progress:
    """Handed to slow functions. `cancel` may be called from any thread."""

    def __init__(self, on_step: Callable[[str, float | None], None] | None = None) -> None:
        self._on_step = on_step
        self._cancelled = Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        """Raise `Cancelled` if the user has asked to stop."""
        if self.cancelled:
            raise Cancelled

    def step(self, doing: str, fraction: float | None = None) -> None:
        """Say what is being done and, if known, how much of the whole is finished. Also checks."""
        self.check()
        if self._on_step:
            self._on_step(doing, fraction)

    def part(self, doing: str, fraction: float) -> "Progress":
        """For one piece of a longer task, whose steps are reported under this name and this much of the whole."""
        part = Progress(lambda step, _: self.step(f"{doing}: {step}", fraction))
        part._cancelled = self._cancelled
        return part

    def wait(self, seconds: float) -> None:
        """Sleep, waking at once to raise `Cancelled`."""
        self._cancelled.wait(seconds)
        self.check()
