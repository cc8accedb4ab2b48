"""The verdict on a sounding's aquifer, with the place and the water level that it needs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vescheck.app.fitting import saved_interpretation
from vescheck.app.soundings import aquifer_question, locality_of, place_of
from vescheck.earth.setting import Setting
from vescheck.errors import InputError, VesCheckError
from vescheck.jobs.candidates import judged_elsewhere
from vescheck.jobs.model import Point
from vescheck.jobs.soundings import JobSounding
from vescheck.parsing.positions import location_in
from vescheck.reports.answers import answer_blocks
from vescheck.reports.document import Banner, Block, Paragraph, section
from vescheck.reports.soundings import layer_doubts
from vescheck.rules.answer import Answer
from vescheck.rules.locality import Locality, possible_settings
from vescheck.rules.place_words import locality_in_words
from vescheck.soundings.interpretation import Interpretation
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Field, button, column, link, row
from vescheck_desktop.widgets.place_fields import PLACE_HINT, GroundBox, PlaceField, ground_links

_PLACES = "A GPS position is best. Without one, name the nearest town or the LGA."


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

    def show_verdict(
        self, point: Point, sounding: JobSounding, result: Interpretation | None, setting: Setting | None
    ) -> None:
        """`setting` is the ground that the point is taken to be on."""
        for name, field in self._fields.items():
            if sounding.id != self._sounding_id or not field.isModified():
                field.setText(getattr(sounding, name))
        self._sounding_id = sounding.id
        here = self._show_place(point, sounding)
        self.answer, layer = None, sounding.aquifer_in(result.fit.model) if result else None
        suggested = result.suggested_aquifer(setting).layer if result and not layer else None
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
