"""The fields of a question about a reading."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from vescheck.wording import number
from vescheck_desktop.widgets.parts import Field, button, column, labelled, row
from vescheck_desktop.widgets.place_fields import GroundBox, PlaceField

if TYPE_CHECKING:
    from vescheck.app.library import Library
    from vescheck.rules.question import ReadingQuestion, Use

_EVIDENCE: "dict[Use, str]" = {
    "all": "Published and in-house",
    "published": "Published only",
    "in-house": "In-house only",
}
_MORE, _FEWER = "▶ LGA, date and evidence", "▼ LGA, date and evidence"


class ReadingForm(QWidget):
    submitted = Signal()
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.value, self.place = Field("Ω·m, from your inversion"), PlaceField()
        self.top, self.base, self.water_level = Field("optional"), Field("optional"), Field("optional")
        for field in (self.value, self.place, self.top, self.base, self.water_level):
            field.returnPressed.connect(self.submitted)
            field.textEdited.connect(self.edited)
        self.ground = GroundBox()
        self.ground.activated.connect(self._ground_chosen)
        self.place.textChanged.connect(self._forget_overrules)
        self.more = _More(self)
        self.more.hide()
        self._opener = button(_MORE, lambda: self._show_more(self.more.isHidden()), "link")
        self.submit = button("Check", self.submitted.emit, "primary")
        self.setLayout(
            column(
                labelled("Aquifer resistivity", self.value),
                labelled("Place", self.place),
                labelled("Ground", self.ground),
                row(
                    labelled("Top (m)", self.top),
                    labelled("Base (m)", self.base),
                    labelled("Water (m)", self.water_level),
                ),
                row(self._opener, None),
                self.more,
                self.submit,
            )
        )
        for field, tip in (
            (self.top, "The layer's depth to top"),
            (self.base, "The layer's depth to base"),
            (self.water_level, "The depth to the water level"),
        ):
            field.setToolTip(tip)

    def offer_places(self, library: "Library") -> None:
        self.place.complete, self.more.lga.complete = library.places.completions, library.places.lga_completions
        self.ground.offer(library.reference.settings)

    def question(self, library: "Library") -> "ReadingQuestion":
        return library.question(
            self.value.text(),
            self.place.text(),
            setting=self.ground.chosen,
            lga=self.more.lga.text(),
            top=self.top.text(),
            base=self.base.text(),
            water_level=self.water_level.text(),
            as_of=self.more.as_of.text().strip(),
            use=list(_EVIDENCE)[self.more.evidence.currentIndex()],
        )

    def fill(self, value: str, place: str, depths_m: Sequence[float | None] = (None, None, None)) -> None:
        """`depths_m` are the top, the base and the water level."""
        self.value.setText(value)
        self.place.setText(place)
        for field, depth in zip((self.top, self.base, self.water_level), depths_m, strict=True):
            field.setText("" if depth is None else number(depth))

    def set_date(self, as_of: str) -> None:
        """With all the evidence, and in sight unless it is today."""
        self.more.as_of.setText(as_of)
        self.more.evidence.setCurrentIndex(0)
        self._show_more(bool(as_of))

    def _ground_chosen(self) -> None:
        self.edited.emit()
        if self.value.text().strip():
            self.submitted.emit()

    def _forget_overrules(self) -> None:
        """What was said of one place must not be taken to hold for the next."""
        self.ground.choose("")
        self.more.lga.clear()

    def _show_more(self, shown: bool) -> None:
        self.more.setVisible(shown)
        self._opener.setText(_FEWER if shown else _MORE)


class _More(QWidget):
    def __init__(self, form: ReadingForm) -> None:
        super().__init__()
        self.as_of, self.evidence = Field("today, or a date"), QComboBox()
        self.lga = PlaceField("if the map has it wrong")
        for field in (self.lga, self.as_of):
            field.returnPressed.connect(form.submitted)
            field.textEdited.connect(form.edited)
        self.evidence.addItems(list(_EVIDENCE.values()))
        self.evidence.activated.connect(form.edited)
        self.setLayout(
            column(labelled("LGA", self.lga), labelled("As of", self.as_of), labelled("Evidence", self.evidence))
        )
