"""A white sheet to draw on, in points from its top left. It is cut to length when the drawing is done."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Bbox, TransformedBbox

from vescheck_desktop.drawing.plates.box import Box, Point, around
from vescheck_desktop.drawing.plates.lettering import INK, PLAIN, Lettering, printable

A = TypeVar("A", bound=Artist)
Dashes = tuple[float, ...]
DASHED, DOTTED = (4.0, 2.5), (1.0, 2.0)
EDGE = 3.0
"""Nothing is drawn nearer the edge of the sheet."""
_CAPITAL_HEIGHT = 0.73
_TEXT_LAYER = 1e6


class Symbol(NamedTuple):
    shape: str
    """One of matplotlib's markers."""
    size: float
    fill: str
    edge: str = INK


class Drawn(NamedTuple):
    rgba: bytes
    pixels: tuple[int, int]
    size: Point
    """In points."""
    texts: Sequence[tuple[str, Box]]
    """Everything that is written on it."""
    points: Mapping[str, Point]
    """Where each of a job's points is, by its id."""


class Sheet:
    """What is drawn later lies on top, and text lies on top of all. `height` is the one to aim for."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.clip: Box | None = None
        """Lines and shapes are cut to this."""
        self.texts: list[tuple[str, Box]] = []
        self.points: dict[str, Point] = {}
        self._figure = Figure(facecolor="white")
        self.axes: Axes = self._figure.add_axes((0, 0, 1, 1), autoscale_on=False)
        self.axes.set_axis_off()
        self._layer = 0

    def add(self, artist: A, within: Path | None = None) -> A:
        if artist.axes is None:
            self.axes.add_artist(artist)
        self._layer += 1
        artist.set_zorder(self._layer)
        if self.clip:
            left, top, right, bottom = self.clip
            artist.set_clip_box(TransformedBbox(Bbox.from_extents(left, bottom, right, top), self.axes.transData))
        if within is not None:
            artist.set_clip_path(within, self.axes.transData)
        return artist

    def lines(
        self,
        lines: Iterable[Sequence[Point]],
        colour: str = INK,
        width: float = 0.6,
        dashes: Dashes = (),
        within: Path | None = None,
    ) -> None:
        if paths := [Path(np.array(line)) for line in lines if len(line) > 1]:
            style: Any = (0, [length / width for length in dashes]) if dashes else "solid"
            path = Path.make_compound_path(*paths)
            patch = PathPatch(path, fill=False, edgecolor=colour, linewidth=width, linestyle=style, joinstyle="round")
            self.add(patch, within)

    def line(self, *points: Point, colour: str = INK, width: float = 0.6, dashes: Dashes = ()) -> None:
        self.lines([points], colour, width, dashes)

    def shapes(self, outlines: Iterable[Sequence[Point]], fill: str, edge: str = "none", width: float = 0.6) -> None:
        if shapes := list(outlines):
            self.add(PathPatch(region(shapes), facecolor=fill, edgecolor=edge, linewidth=width, snap=False))

    def box(self, box: Box, fill: str = "none", edge: str = INK, width: float = 0.6) -> None:
        self.shapes([box.corners], fill, edge, width)

    def symbols(self, points: Sequence[Point], symbol: Symbol, edge_width: float = 0.7) -> None:
        if points:
            marks = Line2D(*zip(*points, strict=True), linestyle="none", marker=symbol.shape, markersize=symbol.size)
            marks.set(markerfacecolor=symbol.fill, markeredgecolor=symbol.edge, markeredgewidth=edge_width)
            self.add(marks)

    def text(
        self, at: Point, text: str, style: Lettering = PLAIN, anchor: Point = (0, 0.5), *, halo: bool = False
    ) -> Box:
        """`anchor` is the part of the text that lies at the point: (0, 0) is its top left, (1, 1) its bottom right."""
        width, height = style.width(text), style.height(text)
        left, top = at[0] - anchor[0] * width, at[1] - anchor[1] * height
        for index, line in enumerate(text.split("\n")):
            self._write(
                (left + anchor[0] * (width - style.width(line)), top + (index + 0.5) * style.leading), line, style, halo
            )
        self.texts.append((text, Box(left, top, left + width, top + height)))
        return self.texts[-1][1]

    def upright_text(self, middle: Point, text: str, style: Lettering = PLAIN) -> None:
        """One line, to be read from the right of the page."""
        start = middle[0] + style.size * _CAPITAL_HEIGHT / 2, middle[1] + style.width(text) / 2
        self._text(start, text, style).set(rotation=90, rotation_mode="anchor")
        self.texts.append((text, around(middle, style.leading, style.width(text))))

    def drawn(self, bottom: float, pixels_per_point: float) -> Drawn:
        """The picture, down to `bottom`. The sheet cannot be used again."""
        width, height = round(self.width * pixels_per_point), round((bottom + EDGE) * pixels_per_point)
        dpi, size = 72 * pixels_per_point, (width / pixels_per_point, height / pixels_per_point)
        self._figure.set_dpi(dpi)
        self._figure.set_size_inches(width / dpi, height / dpi)
        self.axes.set(xlim=(0, size[0]), ylim=(size[1], 0))
        renderer = RendererAgg(width, height, dpi)
        self._figure.draw(renderer)
        # Artists refer to each other, and the collector that would free them is held back while a task runs.
        for artist in self._figure.findobj():
            vars(artist).clear()
        return Drawn(bytes(renderer.buffer_rgba()), (width, height), size, self.texts, self.points)

    def _write(self, left_middle: Point, line: str, style: Lettering, halo: bool) -> None:
        text = self._text((left_middle[0], left_middle[1] + style.size * _CAPITAL_HEIGHT / 2), line, style)
        if halo:
            text.set_path_effects([withStroke(linewidth=2.2, foreground="white", joinstyle="round")])

    def _text(self, start: Point, line: str, style: Lettering) -> Text:
        text = Text(*start, printable(line), color=style.colour, fontproperties=style.font, parse_math=False)
        text.set_zorder(_TEXT_LAYER)
        self.axes.add_artist(text)
        return text


def region(outlines: Iterable[Sequence[Point]]) -> Path:
    """One path of several outlines, all wound one way so that no seam shows where they touch."""
    paths = []
    for outline in outlines:
        corners = np.array([*outline, outline[0]], dtype=float)
        area = np.sum(corners[:-1, 0] * corners[1:, 1] - corners[1:, 0] * corners[:-1, 1])
        paths.append(Path(corners if area > 0 else corners[::-1], closed=True))
    return Path.make_compound_path(*paths)
