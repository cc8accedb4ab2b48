"""The sounding's plot, with handles to drag the layers by."""

from functools import partial

from PySide6.QtCore import Signal

from vescheck.earth.layers import LayerModel
from vescheck.reports.document import Illustration
from vescheck.reports.soundings import Drawn, SoundingPlot
from vescheck.soundings.curves import Curves
from vescheck.soundings.model import Lock
from vescheck_desktop import theme
from vescheck_desktop.drawing import sounding
from vescheck_desktop.drawing.chart import Chart, Mark
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.clipboard import copy_blocks
from vescheck_desktop.widgets.parts import Copyable, column


class CurveView(Copyable):
    dragging = Signal(object)
    """The `Drawn` model under the pointer."""
    dragged = Signal(object)
    """The `LayerModel` that was let go."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.plot: SoundingPlot | None = None
        self.handles: dict[tuple[str, int], Mark] = {}
        self._locks: tuple[Lock, ...] = ()
        self._marks: list[Mark] = []
        self._model: LayerModel | None = None
        self.chart = Chart(theme.colours(), theme.scaled_font(0.92))
        self.chart.setAccessibleName("The sounding curve and its layers")
        self.chart.setMinimumHeight(theme.em(12))
        self.setProperty("role", "card")
        self.setLayout(column(self.chart, margin=6))
        session.appearance_changed.connect(self._draw)

    def show_plot(self, plot: SoundingPlot, locks: tuple[Lock, ...] = ()) -> None:
        self.plot, self._locks = plot, locks
        self._draw()

    def copy(self) -> None:
        if self.plot:
            copy_blocks([Illustration(self.plot, "The sounding curve and its layers.")], self._session.citation_style)
            self._session.notified.emit("Copied the plot.")

    def _draw(self) -> None:
        if self.plot is None:
            return
        self.chart.colours, self.chart.text_font = theme.colours(), theme.scaled_font(0.92)
        self._marks, self.handles = sounding.draw(self.chart, self.plot), {}
        if self.plot.fitted:
            self._model = self.plot.fitted.model
            self._add_handles(self.plot, self._model)

    def _add_handles(self, plot: SoundingPlot, model: LayerModel) -> None:
        """One on each level and one on each boundary, unless a lock holds it."""
        across, up = sounding.axes(plot)
        curves = Curves(plot.sounding, plot.check, plot.joined)
        locked = {(lock.quantity, lock.layer) for lock in self._locks}
        edges = [across.low, *model.depths_to_base_m, across.high]
        levels = [min(max(value, up.low), up.high) for value in model.resistivities_ohm_m]
        places = {
            ("resistivity", layer): ((edges[layer - 1] * edges[layer]) ** 0.5, levels[layer - 1])
            for layer in range(1, model.layer_count + 1)
        }
        for layer in range(1, model.layer_count):
            if not locked & {("thickness", layer), ("thickness", layer + 1)}:
                places["depth", layer] = edges[layer], (levels[layer - 1] * levels[layer]) ** 0.5
        for (quantity, layer), (x, y) in places.items():
            if (quantity, layer) not in locked:
                moved = partial(self._move, plot, curves, quantity, layer)
                self.handles[quantity, layer] = self.chart.handle(x, y, self.chart.colours.doubt, moved, self._let_go)

    def _move(self, plot: SoundingPlot, curves: Curves, quantity: str, layer: int, x: float, y: float) -> None:
        if self._model is None:
            return
        across, up = sounding.axes(plot)
        if quantity == "resistivity":
            self._model = self._model.with_resistivity(layer, min(max(y, up.low), up.high))
        else:
            self._model = self._model.with_depth_to_base(layer, min(max(x, across.low), across.high))
        drawn = Drawn(self._model, curves.lines(self._model), curves.fit(self._model).rms_percent)
        self.chart.remove(self._marks)
        colours = self.chart.colours
        self._marks = sounding.draw_model(
            self.chart, drawn, across, colours.accent, colours.doubt, aquifer=plot.aquifer_layer
        )
        self.dragging.emit(drawn)

    def _let_go(self) -> None:
        self.dragged.emit(self._model)
