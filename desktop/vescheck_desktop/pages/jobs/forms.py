"""The forms for a job and for a point's position. Each is saved as it is typed."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLayout, QLineEdit

from vescheck.app.library import Library
from vescheck.app.soundings import locality_of_job, position_of_job
from vescheck.earth.position import Datum, Location, Position
from vescheck.errors import InputError
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import Job, Point
from vescheck.jobs.typed import parse_accuracy, parse_elevation, parse_note
from vescheck.parsing.dates import parse_date
from vescheck.parsing.positions import location_in, names_datum, parse_location
from vescheck.rules.locality import Locality
from vescheck.rules.place_words import locality_in_words
from vescheck.wording import bare, day
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.widgets.autosave import Autosave, Shown
from vescheck_desktop.widgets.form import Form, abreast
from vescheck_desktop.widgets.parts import Text, column, panel, row, scrolling, stretched
from vescheck_desktop.widgets.place_fields import GroundBox, PlaceField

_DATUMS = {"WGS 84": "WGS 84", "Minna": "Minna", "unknown": "Not known"}

Values = Mapping[str, Any]


class StoredForm(Form):
    """Fields of a job or a point."""

    def __init__(self, open_job: OpenJob) -> None:
        super().__init__()
        self._open, self._session = open_job, open_job.session

    def changes(self, name: str, typed: Values) -> Values:
        """What to change in the store, given what all the fields hold. Raises `InputError`."""
        raise NotImplementedError

    def write(self, item: Job | Point, name: str, typed: Values) -> None:
        """`item` is as it was shown when the typing began."""
        self._open.store.edit(item.id, self.changes(name, typed), seen=item)

    def start_typing(self, name: str) -> None:
        if isinstance(field := self.inputs[name], QLineEdit):
            field.setFocus()
            field.selectAll()

    def _finish(self, content: QLayout) -> None:
        content.setContentsMargins(14, 12, 14, 12)
        self.lay_out(scrolling(panel(content, "sheet")))
        self.autosave = Autosave(self._session, self)
        self.autosave.saved.connect(self._open.load)

    def _show(self, item: Job | Point, name: str, values: Values) -> None:
        self.autosave.show(Shown(item.id, name, values, partial(self.write, item)))


class JobForm(StoredForm):
    def __init__(self, open_job: OpenJob) -> None:
        super().__init__(open_job)
        self._near: Position | None = None
        who = row(self.line("site", "Site"), self.line("client", "Client"), spacing=14)
        survey = row(
            self.line("reference", "Your reference"),
            self.line("surveyor", "Surveyed by"),
            self.line("surveyed_on", "Date of survey", "21/12/2026"),
            spacing=14,
        )
        self.place, self.lga = PlaceField("Town or LGA"), PlaceField("If the map has it wrong")
        self.ground, self._placed = GroundBox(), Text(role="quiet")
        where = abreast(
            self.adopt("place", "Place", self.place),
            self.adopt("lga", "LGA", self.lga),
            self.adopt("setting", "Ground", self.ground),
        )
        where.setSpacing(14)
        notes = self.paragraphs("notes", "Notes", "Printed in the report's summary", 6)
        self._finish(column(who, column(where, self._placed, spacing=4), survey, notes, None, spacing=14))

    def show_job(self, assessment: Assessment) -> None:
        job = assessment.job
        self._show_place(self._session.library, job)
        values = {name: getattr(job, name) for name in self.inputs}
        self._show(job, job.site, values | {"surveyed_on": day(job.surveyed_on) if job.surveyed_on else ""})

    def changes(self, name: str, typed: Values) -> Values:
        text = parse_note(typed[name])
        if name == "surveyed_on":
            return {name: parse_date(text) if text else None}
        if name == "place" and text:
            self._session.library.where(text)
        if name == "lga" and text:
            self._session.library.places.lga(text, near=self._near)
        return {name: text}

    def _show_place(self, library: Library, job: Job) -> None:
        self.place.complete, self.lga.complete = library.places.completions, library.places.lga_completions
        self._near = position_of_job(library, job)
        here = locality_of_job(library, job)
        with QSignalBlocker(self):
            self.ground.offer(library.reference.settings)
            self.ground.choose(job.setting)
        self.ground.show_found(here.setting)
        hint = "It gives the ground, and stands in for the position of any point that has none."
        self._placed.say(
            hint if here == Locality() else locality_in_words(here),
            "doubt" if here.mapped and not here.setting else "quiet",
        )


class PositionForm(StoredForm):
    def __init__(self, open_job: OpenJob) -> None:
        super().__init__(open_job)
        self._read_as, self._far = Text(role="quiet"), Text(role="doubt")
        self._datum_was_typed = False
        """Whether the box only follows a datum that the position's text named, and was not the user's choice."""
        name = self.line("name", "Name")
        position = self.line("location", "Position", "4.6759, 7.3751 or 32N 319770 517050")
        place = column(stretched(position, self.choice("datum", "Datum", _DATUMS)), self._read_as, self._far, spacing=4)
        heights = row(
            self.line("elevation_m", "Elevation (m)"), self.line("accuracy_m", "GPS accuracy (m)"), spacing=14
        )
        notes = self.paragraphs("notes", "Field notes", "How to find the peg, access for a rig", 4)
        self._finish(column(name, place, heights, notes, None, spacing=14))

    def show_point(self, assessment: Assessment, candidate: Candidate) -> None:
        point, location = candidate.point, candidate.point.location
        values = {
            "name": point.name,
            "location": _as_typed(location) if location else "",
            "datum": location.datum if location else "WGS 84",
            "elevation_m": bare(point.elevation_m),
            "accuracy_m": bare(point.accuracy_m),
            "notes": point.notes,
        }
        self._show(point, point.name, values)
        self._datum_was_typed = location is not None and names_datum(_as_typed(location))
        self._read_as.setText(_how_it_was_read(location))
        self._far.say(assessment.far.get(point.id, ""))

    def changes(self, name: str, typed: Values) -> Values:
        if name == "location":
            datum: Datum = "WGS 84" if self._datum_was_typed else typed["datum"]
            return {"location": parse_location(typed["location"], datum)}
        if name == "datum":
            location = parse_location(typed["location"], typed["datum"])
            if location and location.datum != typed["datum"]:
                raise InputError(f"The position itself says that its datum is {location.datum}. Change it there.")
            return {"location": location}
        parsers: dict[str, Callable[[str], object]] = {"elevation_m": parse_elevation, "accuracy_m": parse_accuracy}
        return {name: parsers.get(name, parse_note)(typed[name])}


def _as_typed(location: Location) -> str:
    """Without an added datum, which has a box of its own."""
    return location.typed or location.text


def _how_it_was_read(location: Location | None) -> str:
    if location is None:
        return "Degrees, UTM or a Nigerian belt, on WGS 84 or the Minna datum."
    position = location.position
    if position is None:
        return "Kept as typed. A position on an unknown datum does not go on the map, or into KML and GPX."
    words = f"{location.conversion} That is {position}." if location.conversion else f"Read as {position}."
    today = location_in(location.text)
    if today and today.position and today.position.distance_m(position) > 5:
        words += f" An earlier version misread it: the text means {today.position}. Type it again to correct it."
    return words
