"""One sounding being worked on: its plot and layers on the left; verdict, readings and notes on the right."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QSplitter, QTabWidget

from vescheck.app.studies import Outcome, Study, work_out
from vescheck.earth.layers import LayerModel, Quantity
from vescheck.earth.limits import MAX_INVERTED_LAYERS
from vescheck.errors import VesCheckError
from vescheck.reports.soundings import Drawn, fit_in_words, layer_ranges, model_blocks, model_grid
from vescheck.soundings.interpretation import Interpretation
from vescheck.soundings.segments import JOINING_METHOD
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.pages.soundings.curve import CurveView
from vescheck_desktop.pages.soundings.panels import ReadingsPanel, VerdictPanel
from vescheck_desktop.pages.soundings.tables import LayersTable, table_view
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Text, button, column, panel, row, tooltip


class Bench(QSplitter):
    changed = Signal(object)
    """The `Study` as it now is."""

    def __init__(self, session: Session, study: Study) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=12)
        self._session, self.study = session, study
        self.result: Interpretation | None = None
        """None while the study's own is being worked out, or if it has none."""
        self.curve, self.layers = CurveView(session), LayersTable(self)
        self.readings, self.verdict, self.notes = ReadingsPanel(session), VerdictPanel(session), DocumentView(session)
        self.layer_count, self.join = QComboBox(), QCheckBox("Join segments")
        self.layer_count.setAccessibleName("Number of layers")
        self.layer_count.addItems(["Fewest layers", *(count(n, "layer") for n in range(1, MAX_INVERTED_LAYERS + 1))])
        self.join.setToolTip(tooltip(JOINING_METHOD))
        self.refit = button("Best fit", lambda: self.edit(Study.freed), "link")
        self.take_overlay = button("Use other", self._take_overlay, "link")
        self.take_overlay.setToolTip("Judge the other program's model in place of the best fit")
        self.summary, self.message = Text(role="quiet"), Text(role="bad")
        self._layers_view = table_view(self.layers, "Layers")
        controls = row(
            self.layer_count,
            self.join,
            self.refit,
            self.take_overlay,
            None,
            button("Copy plot", self.curve.copy, "link"),
        )
        left = column(self.curve, controls, self.summary, self._layers_view, self.message, spacing=5)
        left.setStretch(0, 1)
        self.tabs = QTabWidget()
        for tab, title in ((self.verdict, "Verdict"), (self.readings, "Readings"), (self.notes, "Model notes")):
            self.tabs.addTab(tab, title)
        self.addWidget(panel(left))
        self.addWidget(self.tabs)
        self.setFocusProxy(self._layers_view)
        self.setSizes([theme.em(46), theme.em(44)])
        self._connect()

    def _connect(self) -> None:
        self.layer_count.activated.connect(lambda index: self.edit(lambda study: study.with_layers(index or None)))
        self.join.clicked.connect(lambda joined: self.edit(lambda study: study.joining(joined)))
        self.readings.table.ticked.connect(lambda at, used: self.edit(lambda study: study.using(at, used)))
        self.readings.typed.connect(self._add_reading)
        self.readings.taken_back.connect(lambda: self.edit(Study.without_last_typed))
        self.layers.ticked.connect(lambda index, on: self._name_aquifer(index + 1 if on else None))
        self.layers.typed.connect(self._lock, Qt.ConnectionType.QueuedConnection)
        self.verdict.suggestion_taken.connect(self._take_suggestion)
        self.verdict.edited.connect(self._place_edited)
        self.curve.dragging.connect(self._follow_drag)
        self.curve.dragged.connect(self._keep_model, Qt.ConnectionType.QueuedConnection)

    def show_study(self, study: Study) -> None:
        self.verdict.place.setText(study.place)
        self.verdict.water_level.setText(study.water_level)
        self._adopt(study, recompute=True)
        if not study.sounding.readings:
            self.tabs.setCurrentWidget(self.readings)
            self.readings.ready_for_next()

    def edit(self, change: Callable[[Study], Study]) -> bool:
        """Apply a change, or say why it cannot be made."""
        try:
            study = change(self.study)
        except VesCheckError as error:
            self._show_controls()
            self.message.say(str(error))
            return False
        if study != self.study:
            inputs = [(each.sounding, each.settings, each.overlay) for each in (study, self.study)]
            self._adopt(study, recompute=inputs[0] != inputs[1])
            self.changed.emit(study)
        return True

    def show_result(self) -> None:
        result, study = self.result, self.study
        self.verdict.show_verdict(study, result)
        if result is None:
            self.notes.show_blocks(())
            return
        aquifer, ranges = study.aquifer_layer(result), layer_ranges(result)
        others = (
            f"{fit.rms_percent:.1f}% with {fit.model.layer_count}" for fit in (result.one_fewer, result.one_more) if fit
        )
        given = "Your own model: " if study.settings.model else ""
        self.summary.say(f"{given}{fit_in_words(result)} (best fits: {', '.join(others) or 'no other'})")
        self.layers.show(result.fit.model, ranges, study.settings.locks, aquifer)
        self._fit_layers_view()
        if self.curve.plot:
            self.curve.show_plot(replace(self.curve.plot, aquifer_layer=aquifer), study.settings.locks)
        self.notes.show_blocks(
            [model_grid(result.fit.model, ranges, aquifer, study.name), *model_blocks(result, aquifer)]
        )

    def _adopt(self, study: Study, *, recompute: bool) -> None:
        self.study = study
        self.message.say("")
        self._show_controls()
        if recompute:
            self.result = None
            self.readings.show_readings(study, None)
            self.summary.say("Inverting…")
            tasks = self._session.tasks
            tasks.run(
                lambda progress: work_out(study, progress), self._worked_out, self._failed, title="Inverting", key=self
            )
        self.show_result()

    def _worked_out(self, outcome: Outcome) -> None:
        self.result = outcome.result
        self.readings.show_readings(self.study, outcome.plot.check)
        doubtful = len({flag.reading for flag in outcome.plot.check.flags})
        self.tabs.setTabText(1, f"Readings ({doubtful} flagged)" if doubtful else "Readings")
        self.join.setEnabled(outcome.plot.check.largest_offset > 1 or self.study.settings.joined)
        self.curve.show_plot(outcome.plot, self.study.settings.locks)
        if outcome.result is None:
            self.layers.show(None, (), (), None)
            self.summary.say(outcome.why_none or "")
        self.show_result()

    def _failed(self, error: VesCheckError) -> None:
        self.layers.show(None, (), (), None)
        self.summary.say("")
        self.message.say(str(error))

    def _show_controls(self) -> None:
        settings = self.study.settings
        self.layer_count.setCurrentIndex(settings.layer_count or 0)
        self.join.setChecked(settings.joined)
        self.refit.setText("Unlock all" if settings.locks and not settings.model else "Best fit")
        self.refit.setVisible(bool(settings.model or settings.locks))
        self.take_overlay.setVisible(self.study.overlay not in (None, settings.model))

    def _fit_layers_view(self) -> None:
        """Large text takes width from the verdict rather than hide the depths."""
        view, header = self._layers_view, self._layers_view.horizontalHeader()
        view.verticalHeader().setDefaultSectionSize(theme.em(1.85))
        rows = min(self.layers.rowCount(), 6) * view.verticalHeader().defaultSectionSize()
        left, right = self.sizes()
        wanted = sum(max(view.sizeHintForColumn(c), header.sectionSizeHint(c)) for c in range(header.count())) + 16
        if 0 < left < wanted:
            self.setSizes([wanted, max(1, left + right - wanted)])
        scroll_bar = view.horizontalScrollBar().sizeHint().height() if 0 < self.sizes()[0] < wanted else 0
        view.setFixedHeight(rows + header.sizeHint().height() + scroll_bar + 4)

    def _add_reading(self, *cells: str) -> None:
        if self.edit(lambda study: study.with_reading(*cells)):
            self.readings.ready_for_next()

    def _name_aquifer(self, layer: int | None) -> None:
        layers = self.layers.rowCount()
        self.edit(lambda study: replace(study, aquifer=(layer, layers) if layer else None))

    def _take_suggestion(self) -> None:
        if self.result:
            self._name_aquifer(self.result.suggested_aquifer.layer)

    def _take_overlay(self) -> None:
        if self.study.overlay:
            self._keep_model(self.study.overlay)

    def _lock(self, quantity: Quantity, layer: int, text: str) -> None:
        self.edit(lambda study: study.locking(quantity, layer, text, self.layers.rowCount()))

    def _place_edited(self) -> None:
        place, level = self.verdict.place.text(), self.verdict.water_level.text()
        self.edit(lambda study: replace(study, place=place, water_level=level))

    def _follow_drag(self, drawn: Drawn) -> None:
        aquifer = self.curve.plot.aquifer_layer if self.curve.plot else None
        self.layers.show(drawn.model, (), self.study.settings.locks, aquifer)
        self.summary.say(f"Your own model: RMS misfit {drawn.rms_percent:.1f}%")

    def _keep_model(self, model: LayerModel) -> None:
        self.edit(lambda study: study.with_model(model))
