"""What a PDF page holds, as plain values. Lengths are in points."""

from dataclasses import dataclass

from vescheck.spots import Box


@dataclass(frozen=True, slots=True)
class Word:
    """`left`, `right` and `baseline` are measured with the page turned so that the word is upright."""

    text: str
    box: Box
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    turns: int
    after_space: bool


@dataclass(frozen=True)
class Page:
    """`width` and `height` are measured with the page turned so that most of its text is upright."""

    number: int
    width: float
    height: float
    words: tuple[Word, ...]
    pictures: tuple[Box, ...]
    much_drawn: bool
    turns: int = 0
    """The clockwise quarter turns that it is shown with."""
    recognised: bool = False
    """Whether its words were recognised in a picture here."""

    def covered(self) -> float:
        """The share of the page that pictures take up."""
        return sum(box.area for box in self.pictures) / (self.width * self.height)

    @property
    def is_machine_read(self) -> bool:
        """Text that lies under a picture of the whole page was recognised by whoever scanned it."""
        return self.recognised or self.covered() > 0.9

    @property
    def is_scan(self) -> bool:
        """The page shows something but has no text to read, beyond a stamp or a caption.

        Text turned into outlines, and fonts that do not say which letters they draw, count too.
        """
        if self.recognised:
            return False
        text = "".join(word.text for word in self.words)
        legible = sum(letter.isprintable() and letter != "\ufffd" for letter in text)
        if legible < len(text) / 2:
            return True
        return (self.covered() > 0.6 and legible < 200) or (not text and bool(self.pictures or self.much_drawn))
