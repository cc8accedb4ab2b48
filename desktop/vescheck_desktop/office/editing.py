"""Editing, marking, merging and removing, and recording a borehole."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from vescheck.app.library import Library
from vescheck.app.office import corrections
from vescheck.app.office.areas import AreaForm
from vescheck.app.office.boreholes import BoreholeForm, record_borehole
from vescheck.app.office.forms import (
    RangeForm,
    SourceForm,
    aquifer_facts,
    entry_of,
    with_typed_figure,
    with_typed_layers,
)
from vescheck.app.office.on_record import noun
from vescheck.app.office.recording import Edit
from vescheck.app.records import Draft
from vescheck.earth.layers import written_text
from vescheck.reference.records import BODIES, DrillingBody, RangeBody, SourceBody, StationBody
from vescheck.reference.stations import Station
from vescheck.wording import folded
from vescheck_desktop import theme
from vescheck_desktop.office.entry_table import aquifer_choices, aquifer_key, chosen_aquifer
from vescheck_desktop.office.fields import AreaFields, RangeFields, SourceFields
from vescheck_desktop.office.reviewing import ChangeDialog
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.form import Form, abreast
from vescheck_desktop.widgets.parts import Text

_SPARE_LAYERS = 1
_WATER = {"": "Not known", "passed": "Passed its test", "saline": "Saline", "contaminated": "Contaminated"}


def edit(session: Session, parent: QWidget, kind: str, subject: str) -> ChangeDialog:
    """One of the office's records, or any area."""
    library = session.library
    if kind == "area":
        area = AreaFields(library.reference, AreaForm.of(library.reference.areas[subject]))
        describe = partial(corrections.describe_area, area_id=subject)
        return ChangeDialog(session, parent, "Edit the area", area, lambda: partial(describe, form=area.form()), "Save")
    body = corrections.own_body(session.workspace.draft(library, ""), BODIES[kind], subject)
    if isinstance(body, DrillingBody):
        return borehole(session, parent, BoreholeForm.of(body), subject)
    if isinstance(body, StationBody):
        station = _StationFields(library, subject, body)
        return ChangeDialog(session, parent, "Edit the station", station, station.edit, "Save")
    assert isinstance(body, SourceBody | RangeBody)
    fields = SourceFields(SourceForm.of(body)) if isinstance(body, SourceBody) else RangeFields(RangeForm.of(body))

    def make_edit() -> Edit:
        form = fields.form()
        if isinstance(form, SourceForm):
            return partial(corrections.edit_source, source_id=subject, form=form)
        return lambda _, draft: corrections.edit_range(draft, subject, form)

    return ChangeDialog(session, parent, f"Edit the {kind}", fields, make_edit, "Save")


def remove(session: Session, parent: QWidget, kind: str, subject: str) -> ChangeDialog:
    removal = partial(corrections.remove, kind=kind, subject=subject)
    return ChangeDialog(session, parent, f"Remove the {noun(kind)}", None, lambda: removal, "Remove")


def mark(session: Session, parent: QWidget, station: Station) -> ChangeDialog:
    form = Form({"why": station.why_marked or ""})
    boxes = {name: QCheckBox(name.capitalize()) for name in corrections.MARKS}
    for name, box in boxes.items():
        box.setChecked(name in station.marks)
        box.toggled.connect(form.changed)
    purpose = (
        "A marked station stays out of the bands, and answers nearby warn of it. Clear every mark to count it again."
    )
    form.lay_out(Text(purpose, "quiet"), *boxes.values(), form.line("why", "Why", "Shown in the warning"))

    def make_edit() -> Edit:
        marks = [name for name, box in boxes.items() if box.isChecked()]
        return partial(corrections.mark, station=station, marks=marks, why=form.value("why"))

    return ChangeDialog(session, parent, f"Mark {station.title}", form, make_edit, "Save")


def merge(session: Session, parent: QWidget, station: Station) -> ChangeDialog:
    library = session.library
    others = [other for other in library.reference.stations_in(station.area.scope) if other is not station]
    namesakes = [other for other in others if folded(other.name) == folded(station.name)]
    form = Form({"into": library.places.label(namesakes[0]) if namesakes else ""})
    labels = {other.id: library.places.label(other) for other in (*namesakes, *others)}
    purpose = (
        f"For two records of one place. {station.title} stops counting by itself, and its aquifer becomes a claim "
        "about the station that stays. If the two differ, that is a conflict to settle. A merge can be undone."
    )
    form.lay_out(Text(purpose, "quiet"), form.choice("into", "The station that stays", labels, or_type="Its name"))

    def make_edit() -> Edit:
        into = form.value("into")
        return lambda library, draft: corrections.merge(draft, station, library.places.station(into))

    return ChangeDialog(session, parent, f"Merge {station.title}", form, make_edit, "Merge")


def separate(session: Session, parent: QWidget, station: Station) -> ChangeDialog:
    undo = partial(corrections.separate, station=station)
    return ChangeDialog(session, parent, f"Undo the merge into {station.title}", None, lambda: undo, "Separate")


def borehole(session: Session, parent: QWidget, start: BoreholeForm, subject: str | None = None) -> ChangeDialog:
    reference, form = session.library.reference, Form(vars(start))
    station = reference.station_of(start.station)
    areas = {"": "None: by its position alone", **_areas(session.library)}
    form.lay_out(
        Text("It changes no verdict, but a dry hole or bad water is a warning on every answer nearby.", "quiet"),
        form.line("name", "Borehole"),
        abreast(
            form.choice("outcome", "Outcome", {"productive": "Productive", "dry": "Dry"}),
            form.line("drilled_on", "Drilled on", "2026-03-31"),
        ),
        Text(f"At {station.title}, {station.area.name}.") if station else form.choice("area", "Area", areas),
        form.line("position", "Position", "Optional: degrees, UTM or a belt"),
        abreast(form.line("depth", "Drilled depth (m)", "Optional"), form.line("flow", "Yield (L/s)", "Or 9 m3/h")),
        form.paragraphs("log", "Log", "A layer to a line:\n0 to 2 m topsoil\n2 to 12 m clay", 4),
        abreast(
            form.line("strikes", "Water strikes (m)", "18, 32"),
            form.line("static_level", "Static level (m)", "Optional"),
        ),
        abreast(
            form.choice("water", "Its water", _WATER), form.line("conductivity", "Conductivity (µS/cm)", "Optional")
        ),
        form.line("water_test", "Water test", "What the laboratory found"),
    )

    def make_edit() -> Edit:
        return partial(record_borehole, form=replace(start, **form.values()), borehole_id=subject)

    return ChangeDialog(
        session, parent, "Edit the borehole" if subject else "Record a borehole", form, make_edit, "Save"
    )


def _areas(library: Library) -> dict[str, str]:
    areas = sorted(library.reference.areas.values(), key=lambda area: area.name)
    return {area.id: library.places.label(area) for area in areas}


class _StationFields(Form):
    def __init__(self, library: Library, station_id: str, body: StationBody) -> None:
        self._id, self._entry = station_id, entry_of(body)
        entry = self._entry
        texts = {name: getattr(entry, name) or "" for name in ("name", "position", "printed_in", "page", "curve_label")}
        super().__init__({**texts, "note": entry.note or "", "area": body.area, "aquifer": aquifer_key(entry)})
        rows = len(entry.cells) + _SPARE_LAYERS
        stated = [self._aquifer_line(name, figure) for name, figure in aquifer_facts(entry).items()]
        self.layers = QTableWidget(rows, 3)
        self.layers.setAccessibleName("Layers")
        self.layers.setHorizontalHeaderLabels(["Resistivity (Ω·m)", "Thickness (m)", "Depth to base (m)"])
        self.layers.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.layers.setMinimumHeight(theme.em(15))
        for index, cells in enumerate([*entry.cells, *[(None, None, None)] * _SPARE_LAYERS]):
            for at, cell in enumerate(cells):
                self.layers.setItem(index, at, QTableWidgetItem(written_text(cell)))
        self.layers.itemChanged.connect(self.changed)
        self.lay_out(
            abreast(self.line("name", "Station"), self.choice("area", "Area", _areas(library))),
            self.layers,
            abreast(*stated),
            abreast(
                aquifer := self.choice("aquifer", "Aquifer", aquifer_choices(rows)), self.line("position", "Position")
            ),
            abreast(
                self.line("printed_in", "Printed in"),
                self.line("page", "PDF page"),
                self.line("curve_label", "Curve label"),
            ),
            self.line("note", "Note", "Shown beside answers at this station"),
        )
        for widget in () if entry.cells else (self.layers, aquifer):
            widget.hide()

    def _aquifer_line(self, fact: str, figure: str) -> QWidget:
        line = self.line(fact, fact.capitalize())
        self.fill(**{fact: figure})
        return line

    def edit(self) -> Edit:
        typed: dict[str, Any] = self.values()
        table = self.layers
        stated = {fact: typed.pop(fact) for fact in aquifer_facts(self._entry)}
        area, aquifer = typed.pop("area"), chosen_aquifer(typed.pop("aquifer"))
        rows = [
            [item.text() if (item := table.item(at, i)) else "" for i in range(3)] for at in range(table.rowCount())
        ]

        def edited(_: Library, draft: Draft) -> None:
            entry = with_typed_layers(replace(self._entry, **typed), rows)
            for fact, text in stated.items():
                entry = with_typed_figure(entry, fact, text)
            corrections.edit_station(draft, self._id, entry.with_aquifer(aquifer[0], inferred=aquifer[1]), area)

        return edited
