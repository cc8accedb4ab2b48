"""One sounding being worked on: its plot and layers, and the panels of its verdict, readings and notes."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QStackedWidget, QWidget

from vescheck.app.fitting import saved_interpretation
from vescheck.app.soundings import (
    WorkedOut,
    blank_point,
    change_sounding,
    place_of,
    take_as_position,
    with_unsaved,
    work_out,
)
from vescheck.earth.layers import LayerModel, Quantity
from vescheck.earth.limits import MAX_INVERTED_LAYERS
from vescheck.earth.lithology import lithologies_of
from vescheck.earth.setting import Setting, terrain_of
from vescheck.errors import VesCheckError
from vescheck.jobs.model import Point
from vescheck.jobs.profile import profile_of
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.store import SoundingChange
from vescheck.jobs.typed import ReadingPart, correcting, parse_reading
from vescheck.parsing.typed import parse_number
from vescheck.reports.soundings import Drawn, fit_in_words, model_blocks, model_table
from vescheck.soundings.interpretation import Interpretation
from vescheck.soundings.segments import JOINING_METHOD
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.pages.jobs.sounding.curve import CurveView
from vescheck_desktop.pages.jobs.sounding.layers import LITHOLOGY, LayersTable, LithologyEditor
from vescheck_desktop.pages.jobs.sounding.readings import ReadingsPanel
from vescheck_desktop.pages.jobs.sounding.verdict import VerdictPanel
from vescheck_desktop.session import Session
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.cell_table import table_view
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Copyable, Text, button, column, row

_EARLIER_MODEL_KEPT = (
    "This version fits these readings with other layers, so the model whose layers you named is kept. "
    "Choose Best fit for the new one, and then check which layer is the aquifer."
)


class SoundingView(QWidget):
    """It keeps no copy of its own: each change goes to the store, and the page then shows what is stored.

    Its owner gives `verdict`, `readings` and `notes` their places, and may put another picture in `pictures`.
    """

    edited = Signal()
    flagged = Signal(int)
    """How many readings are doubtful."""
    width_wanted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.point = session, blank_point("No point", "schlumberger")
        self.sounding = self._stored = self.point.soundings[0]
        """As it is shown, which includes any change that the disk has refused."""
        self._setting: Setting | None = None
        self.result: Interpretation | None = None
        """None while it is being worked out, or if the sounding has none."""
        self.curve, self.layers = CurveView(session), LayersTable(self)
        self.readings, self.verdict, self.notes = ReadingsPanel(session), VerdictPanel(session), DocumentView(session)
        self.layer_count, self.join = QComboBox(), QCheckBox("Join segments")
        self.layer_count.setAccessibleName("Number of layers")
        self.layer_count.addItems(["Fewest layers", *(count(n, "layer") for n in range(1, MAX_INVERTED_LAYERS + 1))])
        self.join.setToolTip(tooltip(JOINING_METHOD))
        self.refit = button("Best fit", lambda: self.edit(JobSounding.freed), "link")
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
            button("Copy plot", self._copy_picture, "link"),
        )
        self._lithologies = LithologyEditor(self)
        self._layers_view.setItemDelegateForColumn(LITHOLOGY, self._lithologies)
        self.pictures = QStackedWidget()
        self.pictures.addWidget(self.curve)
        layout = column(self.pictures, controls, self.summary, self._layers_view, self.message, spacing=5)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._connect()

    def _connect(self) -> None:
        self.layer_count.activated.connect(lambda index: self.edit(lambda one: one.with_layer_count(index or None)))
        self.join.clicked.connect(lambda joined: self.edit(lambda one: one.joining(joined)))
        self.readings.table.ticked.connect(lambda index, used: self.edit(lambda one: one.using(index, used)))
        self.readings.keep_spikes.clicked.connect(lambda keep: self.edit(lambda one: one.keeping_spikes(keep)))
        self.readings.table.corrected.connect(self._correct_reading, Qt.ConnectionType.QueuedConnection)
        self.readings.typed.connect(self._add_reading)
        self.readings.taken_back.connect(lambda: self.edit(JobSounding.undone))
        self.layers.ticked.connect(lambda index, on: self._name_aquifer(index + 1, on))
        self.layers.described.connect(self._describe, Qt.ConnectionType.QueuedConnection)
        self.layers.typed.connect(self._lock, Qt.ConnectionType.QueuedConnection)
        self.verdict.suggestion_taken.connect(self._take_suggestion)
        self.verdict.edited.connect(self._set_field)
        self._session.appearance_changed.connect(self._fit_layers_view, Qt.ConnectionType.QueuedConnection)
        self.curve.dragging.connect(self._follow_drag)
        self.curve.dragged.connect(self._keep_model, Qt.ConnectionType.QueuedConnection)

    def show_sounding(self, point: Point, stored: JobSounding, setting: Setting | None) -> None:
        """Redo only what the difference from the sounding in sight calls for."""
        before, judged = self.sounding, self._to_judge()
        self.point, self._stored, self._setting = point, stored, setting
        self.sounding = with_unsaved(self._session.unsaved, stored)
        if stored.id != before.id:
            self._begin()
        elif _to_invert(self.sounding) != _to_invert(before):
            self._invert()
        elif self._to_judge() != judged:
            self.show_result()
        else:
            self._keep_result()

    def edit(self, change: SoundingChange) -> bool:
        """Make a change, or say why it cannot be made."""
        session = self._session
        try:
            change_sounding(session.unsaved, session.work.store, self._stored, self.point.name, change)
        except VesCheckError as error:
            self._show_controls()
            self.message.say(str(error))
            return False
        self.message.say("")
        self.edited.emit()
        return True

    def focus_layers(self) -> None:
        self._layers_view.setFocus()

    def show_result(self) -> None:
        result, sounding = self.result, self.sounding
        self.verdict.show_verdict(self.point, sounding, result, self._setting)
        if result is None:
            self.notes.show_blocks(())
            return
        model, locks = result.fit.model, sounding.settings.locks
        aquifer = sounding.aquifer_in(model)
        others = [fit for fit in (result.one_fewer, result.one_more) if fit]
        misfits = ", ".join(f"{fit.rms_percent:.1f}% with {fit.model.layer_count}" for fit in others)
        given = "Your own model: " if sounding.settings.model else ""
        self.summary.say(f"{given}{fit_in_words(result)} (best fits: {misfits or 'no other'})")
        self.layers.show(profile_of(sounding, saved_interpretation(result), self._setting), locks)
        self._lithologies.offered = [one.name for one in lithologies_of(terrain_of(self._setting))]
        self._fit_layers_view()
        if self.curve.plot:
            self.curve.show_plot(replace(self.curve.plot, aquifer_layer=aquifer), locks)
        table = model_table(model, result.ranges, aquifer, self.point.name, self._setting)
        self.notes.show_blocks([table, *model_blocks(result, aquifer, self._setting)])
        self._keep_result()

    def _copy_picture(self) -> None:
        if isinstance(picture := self.pictures.currentWidget(), Copyable):
            picture.copy()

    def _keep_result(self) -> None:
        if self.result and self.sounding.basis and self._session.ready:
            self._session.work.jobs.keep_interpretation(self.point, self.sounding, saved_interpretation(self.result))

    def _begin(self) -> None:
        self.readings.type_for(self.sounding.id, self.point.name)
        self.message.say("")
        self.layers.show(None)
        self._invert()

    def _invert(self) -> None:
        sounding, self.result = self.sounding, None
        self._show_controls()
        self.readings.show_readings(sounding, None)
        self.summary.say("Inverting…")
        work = partial(work_out, sounding)
        self._session.tasks.run(work, self._worked_out, self._failed, title="Inverting", key=self, owner=self)
        self.show_result()

    def _worked_out(self, worked: WorkedOut) -> None:
        stored = self.sounding.interpretation
        if worked.result and stored and not self.sounding.choices_hold_in(worked.result.fit.model):
            if self.edit(lambda one: one.with_model(stored.model)):
                self.message.say(_EARLIER_MODEL_KEPT)
            return
        self.result, check = worked.result, worked.plot.check
        self.readings.show_readings(self.sounding, check)
        self.flagged.emit(len({flag.reading for flag in check.flags}))
        self.join.setEnabled(check.largest_offset > 1 or self.sounding.settings.joined)
        self.curve.show_plot(worked.plot, self.sounding.settings.locks)
        if worked.result is None:
            self.layers.show(None)
            self.summary.say(worked.why_none or "")
        self.show_result()

    def _failed(self, error: VesCheckError) -> None:
        self.layers.show(None)
        self.summary.say("")
        self.message.say(str(error))

    def _show_controls(self) -> None:
        settings = self.sounding.settings
        self.layer_count.setCurrentIndex(settings.layer_count or 0)
        self.join.setChecked(settings.joined)
        self.refit.setText("Unlock all" if settings.locks and not settings.model else "Best fit")
        self.refit.setVisible(bool(settings.model or settings.locks))
        self.take_overlay.setVisible(self.sounding.overlay not in (None, settings.model))

    def _fit_layers_view(self) -> None:
        """Large text takes width from the verdict rather than hide the depths."""
        view, header = self._layers_view, self._layers_view.horizontalHeader()
        view.verticalHeader().setDefaultSectionSize(theme.em(1.85))
        rows = min(self.layers.rowCount(), 6) * view.verticalHeader().defaultSectionSize()
        figures = sum(max(view.sizeHintForColumn(c), header.sectionSizeHint(c)) for c in range(LITHOLOGY))
        self.width_wanted.emit(figures + theme.em(5))
        whole = figures + max(view.sizeHintForColumn(LITHOLOGY), header.sectionSizeHint(LITHOLOGY))
        scroll_bar = view.horizontalScrollBar().sizeHint().height() if self.width() - 4 < whole else 0
        view.setFixedHeight(rows + header.sizeHint().height() + scroll_bar + 4)

    def _correct_reading(self, index: int, part: ReadingPart, typed: str) -> None:
        self.edit(correcting(index, part, typed))

    def _add_reading(self, *cells: str) -> None:
        if self.edit(lambda one: one.with_reading(parse_reading(one.measured.array, *cells))):
            self.readings.ready_for_next()

    def _set_field(self, name: str, text: str) -> None:
        if name == "place" and take_as_position(self._session.work.store, self.point, text):
            text = ""
        self.edit(lambda one: one.changed(**{name: text}))

    def _name_aquifer(self, layer: int, is_one: bool) -> None:
        if self.result:
            self.edit(partial(JobSounding.naming_aquifer, layer=layer, is_one=is_one, model=self.result.fit.model))

    def _take_suggestion(self) -> None:
        if self.result and (layer := self.result.suggested_aquifer(self._setting).layer):
            self._name_aquifer(layer, True)

    def _describe(self, layer: int, lithology: str) -> None:
        if self.result:
            self.edit(partial(JobSounding.with_lithology, layer=layer, name=lithology, model=self.result.fit.model))

    def _take_overlay(self) -> None:
        if self.sounding.overlay:
            self._keep_model(self.sounding.overlay)

    def _lock(self, quantity: Quantity, layer: int, text: str) -> None:
        layers = self.layers.rowCount()
        self.edit(
            lambda one: one.locking(quantity, layer, parse_number(text, quantity) if text.strip() else None, layers)
        )

    def _follow_drag(self, drawn: Drawn) -> None:
        self.layers.show_dragged(drawn.model)
        self.summary.say(f"Your own model: RMS misfit {drawn.rms_percent:.1f}%")

    def _keep_model(self, model: LayerModel) -> None:
        self.edit(lambda one: one.with_model(model))

    def _to_judge(self) -> object:
        """What the verdict and the notes follow from, beside the model."""
        point, sounding = self.point, self.sounding
        said = sounding.aquifer, sounding.lithologies, sounding.water_level
        return said, place_of(point, sounding), self._setting, point.name, point.position


def _to_invert(sounding: JobSounding) -> object:
    """What the plot and the model follow from."""
    return sounding.measured, sounding.settings, sounding.overlay
