"""The shipped typeface at a plate's sizes: measuring text, and breaking it into lines."""

import warnings
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

from vescheck.paths import shipped

INK, QUIET, WATER, WARNING = "#111111", "#4a4a4a", "#0b55a8", "#a31d1d"
Face = Literal["Regular", "Bold", "Italic"]
_MEASURING_DPI = 720
_LEADING = 1.25

# A letter that Inter lacks is drawn as a box, which says so well enough.
warnings.filterwarnings("ignore", r"Glyph \d+ .*missing from")


class Lettering(NamedTuple):
    size: float = 7.5
    face: Face = "Regular"
    colour: str = INK

    @property
    def font(self) -> FontProperties:
        return _font(self.face, self.size)

    @property
    def leading(self) -> float:
        return self.size * _LEADING

    def width(self, text: str) -> float:
        """Of its longest line."""
        return max(_width(line, self.face) for line in text.split("\n")) * self.size

    def height(self, text: str) -> float:
        return (text.count("\n") + 1) * self.leading

    def wrapped(self, text: str, width: float) -> str:
        """With line breaks. A word that is too long is broken too, and nothing is left out."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            elif self.width(word) <= width:
                lines.append(word)
            else:
                lines.append(word[0])
                for letter in word[1:]:
                    if self.width(lines[-1] + letter) > width:
                        lines.append("")
                    lines[-1] += letter
        return "\n".join(lines)


PLAIN, BOLD = Lettering(), Lettering(face="Bold")
SMALL, NOTE = Lettering(6.5), Lettering(6.5, colour=QUIET)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


@cache
def _font(face: Face, size: float) -> FontProperties:
    return FontProperties(fname=shipped("resources", "fonts", f"Inter-{face}.otf"), size=size)


@lru_cache(4096)
def _width(line: str, face: Face) -> float:
    """At a size of one point."""
    ruler = RendererAgg(1, 1, _MEASURING_DPI)
    pixels: float = ruler.get_text_width_height_descent(printable(line), _font(face, 10), ismath=False)[0]
    return pixels * 72 / _MEASURING_DPI / 10
