"""The panels beside the plot: readings with a row to type in, the verdict, and the section."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSplitter, QWidget

from vescheck.app.fitting import saved_interpretation
from vescheck.app.soundings import aquifer_question, locality_of, place_of
from vescheck.app.unsaved import FieldKey
from vescheck.earth.setting import Setting
from vescheck.errors import InputError, VesCheckError
from vescheck.jobs.candidates import judged_elsewhere
from vescheck.jobs.model import Point
from vescheck.jobs.soundings import JobSounding
from vescheck.parsing.positions import location_in
from vescheck.reports.answers import answer_blocks
from vescheck.reports.document import Banner, Block, Illustration, Paragraph, section
from vescheck.reports.soundings import Section, SectionColumn, field_blocks, layer_doubts
from vescheck.rules.answer import Answer
from vescheck.rules.locality import Locality, possible_settings
from vescheck.rules.place_words import locality_in_words
from vescheck.soundings.checks import FieldCheck
from vescheck.soundings.interpretation import Interpretation
from vescheck_desktop import theme
from vescheck_desktop.pages.soundings.tables import ReadingsTable, table_view
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Field, Text, button, column, link, panel, row
from vescheck_desktop.widgets.place_fields import PLACE_HINT, GroundBox, PlaceField, ground_links

_NEXT_READING = "next reading"
_PLACES = "A GPS position is best. Without one, name the nearest town or the LGA."


class ReadingsPanel(QSplitter):
    typed = Signal(str, str, str, str)
    taken_back = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        self._unsaved = session.unsaved
        self._key, self._name, self._is_waiting = FieldKey("", _NEXT_READING), "", False
        """Whose entry row this is, and whether what it holds is among the unsaved changes."""
        session.saving_typed.connect(self._keep_typed)
        session.unsaved_changed.connect(self._clear_if_let_go)
        self.table = ReadingsTable(self)
        self._view = table_view(self.table, "Readings")
        self.spacing, self.mn2, self.resistance, self.apparent = Field(), Field("MN/2"), Field("R (Ω)"), Field("or ρa")
        self._fields = (self.spacing, self.mn2, self.resistance, self.apparent)
        for field, name in zip(self._fields, ("Spacing", "MN/2", "Resistance", "Apparent resistivity"), strict=True):
            field.setAccessibleName(name)
            field.returnPressed.connect(self._add)
        self.undo = button("Undo", self.taken_back.emit)
        self.undo.setToolTip("Take back the last reading that you typed")
        self.advice = DocumentView(session)
        self.addWidget(
            panel(column(self._view, row(*self._fields, button("Add", self._add), self.undo, spacing=4), spacing=6))
        )
        self.addWidget(self.advice)
        self.setSizes([theme.em(26), theme.em(18)])

    def show_readings(self, sounding: JobSounding, check: FieldCheck | None) -> None:
        wenner = sounding.measured.array == "wenner"
        self.table.show(sounding.measured, sounding.settings.left_out, check)
        self.spacing.setPlaceholderText("a (m)" if wenner else "AB/2")
        self.mn2.setVisible(not wenner)
        self.undo.setEnabled(sounding.typed > 0)
        if check:
            self.advice.show_blocks(field_blocks(sounding.measured, check, sounding.warnings))

    def type_for(self, sounding_id: str, name: str) -> None:
        """Give the entry row to another sounding. A row that was typed and not added waits for its own."""
        self._keep_typed()
        self._key, self._name = FieldKey(sounding_id, _NEXT_READING), name
        waiting = self._unsaved.get(self._key)
        self._is_waiting = waiting is not None
        cells = waiting.typed if waiting and isinstance(waiting.typed, tuple) else ("",) * len(self._fields)
        for field, text in zip(self._fields, cells, strict=True):
            field.setText(text)

    def ready_for_next(self) -> None:
        """MN/2 stays, since it changes only now and then."""
        self._clear_row()
        self._unsaved.let_go(self._key)
        self.spacing.setFocus()
        self._view.scrollToBottom()

    def _clear_row(self) -> None:
        self._is_waiting = False
        for field in (self.spacing, self.resistance, self.apparent):
            field.clear()

    def _keep_typed(self) -> None:
        cells = tuple(field.text() for field in self._fields)
        self._is_waiting = any(field.text().strip() for field in self._fields if field is not self.mn2)
        if self._is_waiting:
            title = f"The reading {', '.join(filter(None, cells))} ({self._name})"
            self._unsaved.keep(self._key, title, cells, "Choose Add, beside it, to make it part of the sounding.")
        else:
            self._unsaved.let_go(self._key)

    def _clear_if_let_go(self) -> None:
        if self._is_waiting and not self._unsaved.get(self._key):
            self._clear_row()

    def _add(self) -> None:
        self.typed.emit(*(field.text() for field in self._fields))


class VerdictPanel(QWidget):
    edited = Signal(str, str)
    """The name of a field of the sounding, and the text that it is to have."""
    suggestion_taken = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.answer: Answer | None = None
        self._sounding_id = ""
        self.place, self.water_level = PlaceField(), Field("Water level (m)")
        self.ground = GroundBox()
        self.ground.activated.connect(lambda: self.edited.emit("setting", self.ground.chosen))
        self.setting: Setting | None = None
        """The ground that the sounding in sight is on, as far as that is known."""
        self._fields = {"place": self.place, "water_level": self.water_level}
        for field in self._fields.values():
            field.setAccessibleName(field.placeholderText())
            field.editingFinished.connect(self.save_typed)
        session.saving_typed.connect(self.save_typed)
        self.suggestion = button("", self.suggestion_taken.emit, "primary")
        self.view = DocumentView(session, "The verdict appears here once there is a model.")
        self.view.add_tool(self.suggestion, at_left=True)
        fields = row(self.ground, self.water_level)
        fields.setStretch(0, 5)
        fields.setStretch(1, 2)
        self.setLayout(column(self.place, fields, self.view, spacing=6))

    def show_verdict(self, point: Point, sounding: JobSounding, result: Interpretation | None) -> None:
        for name, field in self._fields.items():
            if sounding.id != self._sounding_id or not field.isModified():
                field.setText(getattr(sounding, name))
        self._sounding_id = sounding.id
        here = self._show_place(point, sounding)
        self.answer, layer = None, sounding.aquifer_in(result.fit.model) if result else None
        suggested = result.suggested_aquifer(self.setting).layer if result and not layer else None
        self.suggestion.setText(f"Take layer {suggested} as the aquifer")
        self.suggestion.setVisible(suggested is not None)
        self.view.under_banner.clear()
        self.view.show_blocks(self._blocks(point, sounding, result, layer, here) if result else ())

    def save_typed(self) -> None:
        for name, field in self._fields.items():
            if field.isModified():
                field.setModified(False)
                self.edited.emit(name, field.text())

    def _show_place(self, point: Point, sounding: JobSounding) -> Locality:
        library = self._session.library
        here = locality_of(library, point, sounding)
        self.setting = here.setting
        self.place.complete = library.places.completions
        if point.position:
            self.place.setPlaceholderText(f"Its position, {point.position}")
        else:
            self.place.setPlaceholderText(f"Its job's place, {name}" if (name := point.job_place.place) else PLACE_HINT)
        self.ground.offer(library.reference.settings)
        self.ground.choose(sounding.setting)
        self.ground.show_found(here.setting)
        return here

    def _blocks(
        self, point: Point, sounding: JobSounding, result: Interpretation, layer: int | None, here: Locality
    ) -> list[Block]:
        library, (place, setting, lga) = self._session.library, place_of(point, sounding)
        example = [Paragraph([warning], "doubt") for warning in sounding.warnings if sounding.computed]
        advice = section("Before the crew packs up", [[line] for line in result.check.advice])
        if not (place or setting):
            purpose = f"To judge layer {layer}" if layer else "For a suggested aquifer and a verdict"
            asking = Banner("Where was it made?", f"{purpose}, type the place above. {_PLACES}", "plain")
            return [asking, *example, *advice]
        try:
            library.where(place, setting, lga)
            self.answer = (
                library.answer(aquifer_question(library, point, sounding, saved_interpretation(result)))
                if layer
                else None
            )
        except VesCheckError as error:
            self._offer(error.candidates if isinstance(error, InputError) else ())
            return [Banner("No verdict yet", str(error), "plain")]
        if self.answer is None or layer is None:
            self._offer((), possible_settings(library.reference, here))
            return [*example, *_choosing(result, here), *advice]
        self._offer(self.answer.candidates, self.answer.possible_settings, "Compare with ")
        banner, *rest = answer_blocks(self.answer)
        typed = location_in(sounding.place)
        doubts = [*judged_elsewhere(point, typed.position if typed else None), *layer_doubts(result, layer)]
        return [banner, *example, *(Paragraph([doubt], "doubt") for doubt in doubts), *rest]

    def _offer(self, places: Sequence[str], settings: Sequence[Setting] = (), prefix: str = "") -> None:
        links = [link(f"{prefix}{place}", partial(self._take, place)) for place in places]
        links += ground_links(settings, self._take_ground)
        self.view.under_banner.fill(*(row(one, None) for one in links))

    def _take_ground(self, name: str) -> None:
        self.ground.setFocus()
        self.edited.emit("setting", name)

    def _take(self, place: str) -> None:
        self.place.setText(place)
        self.place.setFocus()
        self.edited.emit("place", place)


def _choosing(result: Interpretation, here: Locality) -> list[Block]:
    """What is shown until the aquifer is named."""
    place = Paragraph([locality_in_words(here)], "quiet")
    if here.setting is None:
        return [Banner("Which ground?", "The layer to suggest as the aquifer depends on it.", "plain"), place]
    return [
        Paragraph(["Tick the layer that is the aquifer in the table, and its resistivity will be judged."]),
        *section("A suggestion", [[result.suggested_aquifer(here.setting).reason]]),
        place,
    ]


class SectionPanel(QWidget):
    chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._offered: Sequence[Point] = ()
        self.list = QListWidget()
        self.list.setAccessibleName("Soundings in the section")
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.itemChanged.connect(self.chosen)
        self.list.model().rowsMoved.connect(self.chosen)
        self.view = DocumentView(session, "Tick two or more of the job's soundings to show side by side.")
        left = panel(
            column(Text("Tick the soundings, and drag them into their order along the line.", "quiet"), self.list)
        )
        left.setMaximumWidth(theme.em(18))
        self.setLayout(row(left, self.view, spacing=12))

    def offer(self, points: Sequence[Point], most_ticked: int = 12) -> bool:
        """Those that were listed keep their order and their ticks. False if nothing differs from the last offer."""
        if points == self._offered:
            return False
        self._offered, ticked = points, set(self.ticked())
        places = {self.list.item(index).data(Qt.ItemDataRole.UserRole): index for index in range(self.list.count())}
        self.list.blockSignals(True)
        self.list.clear()
        for index, point in enumerate(sorted(points, key=lambda point: places.get(point.id, len(places)))):
            item = QListWidgetItem(point.name, self.list)
            item.setData(Qt.ItemDataRole.UserRole, point.id)
            is_ticked = point.id in ticked if point.id in places else index < most_ticked
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.list.blockSignals(False)
        return True

    def ticked(self) -> list[str]:
        """The ids of the points, in their order along the line."""
        items = map(self.list.item, range(self.list.count()))
        return [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]

    def show_section(self, columns: Sequence[SectionColumn], without_model: Sequence[str]) -> None:
        caption = "Layer resistivities in Ω·m, each sounding down to the depth that its readings reach."
        picture = [Illustration(Section(columns), caption)] if len(columns) > 1 else []
        self.view.show_blocks([*picture, *section("Not shown", [[f"{name} has no model."] for name in without_model])])
